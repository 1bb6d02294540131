"""Monsters and characters: who they are, whom they go with, and what befalls their bodies."""
