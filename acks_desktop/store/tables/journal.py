"""The Journal."""

from sqlalchemy import Index
from sqlmodel import Field

from acks_desktop.store.tables.row import Row, owned_by, secret, secret_rows, table_args


class Event(Row, table=True):
    """A line of the Journal. Its subject may since have been deleted."""

    __table_args__ = table_args(Index("ix_event_subject", "subject", "subject_id"), known="known IN ('', 'own', 'all')")
    __secrets__ = (secret_rows("known = ''"), secret("detail", when="topic != 'note'"))

    day: int = Field(index=True)
    topic: str = Field(index=True)
    text: str
    detail: str = ""
    subject: str = ""
    subject_id: int | None = None
    known: str = ""  # to the judge alone, to the player whose "own" its subject is, or to "all"


class Mention(Row, table=True):
    """Something else that a line of the Journal is about, which also may have been deleted."""

    __table_args__ = table_args(Index("ix_mention_subject", "subject", "subject_id"))

    event_id: int = owned_by("event")
    words: str  # of a note's link
    subject: str
    subject_id: int


class DismissedWarning(Row, table=True):
    """Today leaves it out for as long as its words stay the same."""

    __table_args__ = table_args()
    __secrets__ = (secret_rows(),)

    text: str


class GivenOrder(Row, table=True):
    """What a line of a player's orders said, so that a form which is read twice is carried out once."""

    __table_args__ = table_args()

    month: int = Field(index=True)
    key: str
    typed: str
