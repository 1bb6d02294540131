"""Turns underground."""
