"""Sinkholes of evil."""
