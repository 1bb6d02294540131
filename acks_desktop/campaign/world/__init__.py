"""Generated worlds, their regions and dungeons, and the judge's further rules."""
