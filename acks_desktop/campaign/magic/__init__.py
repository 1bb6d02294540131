"""Treasure and magic items, and the research that makes them."""
