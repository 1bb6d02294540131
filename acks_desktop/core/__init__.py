"""Dice, money, hexes, dates and explained numbers. Nothing here knows a game."""
