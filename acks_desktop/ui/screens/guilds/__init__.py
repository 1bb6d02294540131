"""Syndicates and criminal guilds."""
