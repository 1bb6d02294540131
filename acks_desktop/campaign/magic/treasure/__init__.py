"""Hoards, and the magic items that characters own, use, buy and sell."""
