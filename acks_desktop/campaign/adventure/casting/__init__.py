"""Using a spell, an item or a power, wherever its user is: in a fight, in a dungeon, on the road or at home."""
