"""The floor plans of dungeons: keeping, drawing and importing them."""
