"""Merchandise, demand, trade routes and mercantile ventures."""
