"""Turns in a dungeon."""
