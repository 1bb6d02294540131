"""The window. No rule is computed here."""
