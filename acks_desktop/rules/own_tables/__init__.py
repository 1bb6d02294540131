"""The judge's own tables: reading one as it is pasted, checking it, and rolling on it."""
