"""Fighting, on land and at sea."""
