"""Markets, shopping and commissions."""
