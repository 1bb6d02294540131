"""Parts that several screens share, and that read or change the campaign through the desk."""
