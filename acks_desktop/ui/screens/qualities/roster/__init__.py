"""The Roster screen of the Qualities rules."""
