"""A campaign's house rules, and the packs that carry them."""
