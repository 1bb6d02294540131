"""Characters who become monsters."""
