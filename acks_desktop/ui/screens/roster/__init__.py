"""The Roster screen."""
