"""Hex maps from other tools."""
