"""Sharing out what an adventure won."""
