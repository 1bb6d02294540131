"""Wounds, spoils and experience."""
