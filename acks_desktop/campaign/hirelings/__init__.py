"""Henchmen, mercenaries and specialists."""
