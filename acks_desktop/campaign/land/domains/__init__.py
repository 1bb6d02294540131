"""Domains, their months and their statements."""
