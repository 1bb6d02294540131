"""The Lost rules screen."""
