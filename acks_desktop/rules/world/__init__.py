"""Chapter 10: making a setting, its region and its dungeons."""
