"""Caravans and ships: outfits, deals, freight and advice."""
