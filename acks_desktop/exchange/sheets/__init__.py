"""Spreadsheets of domains and characters."""
