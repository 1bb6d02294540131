"""A caravan or a fleet that meets something on its way, and stands as a party until the clock moves."""
