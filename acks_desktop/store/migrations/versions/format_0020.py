"""The undo journal keeps a write to very many rows as one row."""

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    """Every upgrade installs the journal afresh."""
