"""Armies, battles, sieges and the frontier."""
