"""Whom the party meets."""
