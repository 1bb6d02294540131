"""The rule data as entries to read."""
