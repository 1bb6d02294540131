"""The rules of ACKS, as pure functions over a frozen Rulebook."""
