"""What looks across a whole campaign: house rules, the Library, search, sheets and packets."""
