"""Drawing a dungeon's floor plans, on the screen and into files."""
