"""A campaign of the Qualities rules: its roster, its table and its lost numbers."""
