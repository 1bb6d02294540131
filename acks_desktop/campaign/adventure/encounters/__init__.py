"""Encounters: rolling one, and how the party gets out of it."""
