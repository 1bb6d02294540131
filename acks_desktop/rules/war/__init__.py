"""Battles, sieges and the frontier: chapter 6 in bulk, and our own few additions."""
