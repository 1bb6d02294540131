"""Monsters: their stat blocks, and the groups and lairs in which they are met."""
