"""Parties: who is in one, where it is, and how fast it goes."""
