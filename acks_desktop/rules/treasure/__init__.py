"""Hoards, magic items, scavenging, and the trade in magic."""
