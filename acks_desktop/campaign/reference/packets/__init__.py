"""What each player is handed between games."""
