"""Syndicates, their hijinks and their trials."""
