"""Going out into the world: its regions and dungeons, journeys, and what is met and fought there."""
