"""Chapter 7: Magic Research."""
