"""The one clock, and the order of a day's events."""
