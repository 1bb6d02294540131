"""The region, its dungeons, and the judge's further rules."""
