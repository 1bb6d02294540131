"""The Monsters screen."""
