"""A dungeon level as a place: its squares, the ways through it, and making one up."""
