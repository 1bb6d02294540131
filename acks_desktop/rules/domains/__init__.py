"""Chapter 7: Strongholds and Domains."""
