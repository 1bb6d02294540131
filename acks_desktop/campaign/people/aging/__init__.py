"""Growing old."""
