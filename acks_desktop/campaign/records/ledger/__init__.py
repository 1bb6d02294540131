"""Purses. Only the ledger moves money, so a purse always equals the sum of its entries."""
