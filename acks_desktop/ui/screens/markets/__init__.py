"""Markets, ventures and the trade advisor."""
