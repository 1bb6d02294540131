"""Generated realms, and their regions and dungeons."""
