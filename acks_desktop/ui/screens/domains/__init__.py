"""The Domains screen."""
