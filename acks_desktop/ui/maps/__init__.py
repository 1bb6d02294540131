"""Drawing a hex map."""
