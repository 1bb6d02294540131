"""Caravans and ships: their visits to markets, their journeys and their accounts."""
