"""Journeys on the map."""
