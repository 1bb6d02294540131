"""What is held and run by the month: markets, domains and guilds."""
