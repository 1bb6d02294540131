"""Finding anything in a campaign by its name."""
