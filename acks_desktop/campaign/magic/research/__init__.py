"""Casters' queues of research."""
