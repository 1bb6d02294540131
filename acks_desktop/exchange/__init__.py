"""Other tools' maps and sheets."""
