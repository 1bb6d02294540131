"""The judge's own values for derived numbers."""
