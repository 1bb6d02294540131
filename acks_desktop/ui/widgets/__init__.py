"""The pieces that screens are declared from."""
