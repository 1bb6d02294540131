"""Hex maps, and the land that domains hold on them."""
