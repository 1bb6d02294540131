"""Printed documents, drawn from query results."""
