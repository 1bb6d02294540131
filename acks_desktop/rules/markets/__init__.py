"""What markets sell and want, and the routes between them."""
