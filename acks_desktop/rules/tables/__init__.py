"""The shape of each table in data/, and the notations that they are written in."""
