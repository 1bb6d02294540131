"""Buying, making and suffering poison."""
