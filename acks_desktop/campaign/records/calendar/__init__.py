"""The campaign's calendar, and the judge's own events on it."""
