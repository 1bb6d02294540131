"""The judge's own tables, and where they take the place of the book's encounters."""
