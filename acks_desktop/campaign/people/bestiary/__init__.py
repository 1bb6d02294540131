"""The monsters of a campaign: the book's, and the judge's own."""
