"""The demo campaign, played from the recipes in data/."""
