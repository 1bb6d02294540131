"""Hideouts, hijinks, trials and criminal guilds."""
