"""Journeys: routes, pace, wind, supplies, and turns in a dungeon."""
