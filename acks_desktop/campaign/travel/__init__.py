"""Parties on the map, and their journeys."""
