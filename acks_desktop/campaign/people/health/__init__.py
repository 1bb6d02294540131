"""Wounds, death and recovery."""
