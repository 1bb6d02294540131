"""A party's journey, day by day."""
