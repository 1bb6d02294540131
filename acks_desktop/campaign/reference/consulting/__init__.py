"""Reading the Library beside the work: its pages, what is pinned, and rolling on any table."""
