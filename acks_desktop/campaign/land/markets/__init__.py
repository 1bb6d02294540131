"""Markets: shopping and commissions, demand, and trade routes."""
