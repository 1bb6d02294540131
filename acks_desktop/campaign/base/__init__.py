"""The ground floor: the door, views, the clock, and what a topic can declare. It knows no topic but by name."""
