"""What the pages about one character share."""

from typing import Any

from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.effects import TARGET_NAMES
from acks_desktop.ui.panels.subjects import SubjectPage
from acks_desktop.ui.widgets.fields import Choice, Field, whole_field

EFFECTS = 2  # that one item or condition can be given in its form


class CharacterPage(SubjectPage[Sheet]):
    @property
    def sheet(self) -> Sheet:
        return self.subject

    @property
    def who(self) -> int:
        return self.subject.character.id


def class_choice(book: Rulebook, from_level: int = 0) -> Choice:
    return Choice(
        "class_key", "Class", {key: kind.name for key, kind in book.classes.items() if kind.first_level >= from_level}
    )


def effect_fields() -> list[Field]:
    titles = ("Changes", "Also changes")
    return [
        field
        for place in range(EFFECTS)
        for field in (
            Choice(f"target{place}", titles[place], {"": "Nothing", **TARGET_NAMES}),
            whole_field(f"amount{place}", "By" if not place else "And by", placeholder="+1 helps"),
        )
    ]


def take_effects(given: dict[str, Any]) -> dict[str, int]:
    """Remove the fields of `effect_fields` from a form's values, and give an amount for each target."""
    pairs = [(given.pop(f"target{place}"), given.pop(f"amount{place}", 1)) for place in range(EFFECTS)]
    return {target: amount for target, amount in pairs if target}
