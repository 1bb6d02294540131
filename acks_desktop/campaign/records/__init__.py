"""What everything else is written in: overrides, purses, maps, the Journal and the calendar."""
