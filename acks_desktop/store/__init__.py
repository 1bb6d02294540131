"""The campaign file: its tables, undo journal, backups and migrations."""
