"""What the judge can type about a character."""

from acks_desktop.campaign.roster.actions import edit_character
from acks_desktop.campaign.roster.builds import SCORE_FIELDS
from acks_desktop.campaign.roster.queries import Sheet
from acks_desktop.campaign.view import View
from acks_desktop.core.dice import parse_faces, show_faces
from acks_desktop.rules.characters.build import ALIGNMENTS
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.editing import EditPage
from acks_desktop.ui.widgets.fields import Choice, Notes, Typed, whole_field
from acks_desktop.ui.widgets.founding import people


def class_choice(book: Rulebook) -> Choice:
    return Choice("class_key", "Class", {key: kind.name for key, kind in book.classes.items()})


class DetailsPage(EditPage):
    def __init__(self, desk: Desk) -> None:
        self._employer = Choice("employer_id", "Employer", {}, searchable=True)
        fields = [
            Typed("name", "Name"),
            class_choice(desk.book),
            whole_field("level", "Level"),
            *(whole_field(name, name.title()) for name in SCORE_FIELDS.values()),
            whole_field("xp", "XP"),
            whole_field("hp", "Hit points"),
            Typed("hit_dice", "Hit Dice, as rolled", parse_faces, show_faces),
            Choice("alignment", "Alignment", ALIGNMENTS),
            Typed("player", "Player", placeholder="The judge"),
            self._employer,
            Notes("notes", "Notes"),
        ]
        super().__init__(desk, edit_character, fields, 3)

    def show_subject(self, view: View, sheet: Sheet) -> None:
        self._employer.set_options(people(view))
        self.show_row(
            sheet.character.id, sheet.character.name, sheet.character.model_dump() | {"hp": sheet.stats.hp.value}
        )
