"""What the judge can type about a character."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap

from acks_desktop.campaign.base.naming import names_by_id
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.actions import edit_character
from acks_desktop.campaign.people.roster.builds import SCORE_FIELDS
from acks_desktop.campaign.people.roster.item_actions import set_portrait
from acks_desktop.campaign.people.roster.queries import players
from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.core.dice import parse_faces, show_faces
from acks_desktop.core.files import read_bytes
from acks_desktop.core.money import gp
from acks_desktop.rules.roster.build import ALIGNMENTS
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.editing import EditPage
from acks_desktop.ui.pictures import decoded, encoded
from acks_desktop.ui.screens.roster.page import class_choice
from acks_desktop.ui.widgets import choices
from acks_desktop.ui.widgets.basics import STRETCH, button, column, label, row
from acks_desktop.ui.widgets.fields import Choice, Notes, Typed, money_field, whole_field
from acks_desktop.ui.widgets.messages import ask_to_open

_PORTRAIT = QSize(600, 750)
_LARGEST_FILE = 256 * 2**20


def portrait_from(path: Path) -> bytes:
    """Any picture, as a small upright JPEG."""
    picture = decoded(read_bytes(path, _LARGEST_FILE), path.name, _PORTRAIT.height())
    size = (
        picture.size()
        .scaled(_PORTRAIT.boundedTo(picture.size()), Qt.AspectRatioMode.KeepAspectRatio)
        .expandedTo(QSize(1, 1))
    )
    flat = QImage(size, QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(0, 0, picture.scaled(size, mode=Qt.TransformationMode.SmoothTransformation))
    return encoded(flat, "jpeg", 88)


class DetailsPage(EditPage):
    def __init__(self, desk: Desk) -> None:
        self._player = Choice("player", "Player", {}, free=True, proper_names=True)
        self._party = Choice("party_id", "Party", {})
        self._heir = Choice("heir_id", "Heir", {}, searchable=True)
        fields = [
            Typed("name", "Name"),
            class_choice(desk.book),
            whole_field("level", "Level"),
            *(whole_field(name, name.title()) for name in SCORE_FIELDS.values()),
            whole_field("xp", "XP"),
            whole_field("hp", "Hit points"),
            Typed("hit_dice", "Hit Dice, as rolled", parse_faces, show_faces),
            Choice("alignment", "Alignment", ALIGNMENTS),
            self._player,
            self._party,
            whole_field("age", "Age", placeholder="Unknown"),
            Typed("sex", "Sex"),
            Typed("languages", "Other languages"),
            Typed("height", "Height"),
            Typed("weight", "Weight"),
            whole_field("years_worked", "Years of work, at level 0"),
            money_field("living_cost", "Cost of living a month"),
            money_field("starting_wealth", "Starting wealth"),
            self._heir,
            Notes("description", "Description", height=64),
            Notes("notes", "Notes"),
            Notes("judge_notes", "The judge's notes", hint="Never on a player's sheet."),
        ]
        self._portrait = label()
        self._remove = button("Remove the portrait", lambda: self._set_portrait(None), role="quiet")
        choose = button("Choose a portrait…", self._choose_portrait, "image-outline")
        super().__init__(
            desk, edit_character, fields, 3, row(self._portrait, column(choose, self._remove, STRETCH), STRETCH)
        )

    def show_subject(self, view: View, sheet: Sheet) -> None:
        who = sheet.character
        self._player.set_options({name: name for name in players(view)})
        self._party.set_options({None: "None"} | names_by_id(view, "party"))
        self._heir.set_options(choices.characters(view, "Not named"))
        self.show_row(who.id, who.name, who.model_dump() | {"hp": sheet.stats.hp.value, "age": sheet.age})
        self.form.fields["years_worked"].widget.setEnabled(not who.level)
        standards = [each for each in view.book.characters.living.values() if each.cost <= who.living_cost]
        standard = f"{standards[-1].name}, from {gp(standards[-1].cost)}" if standards else "Nothing is paid"
        self.form.set_hint("living_cost", "Covered by a henchman's wage" if sheet.employer else standard)
        picture = QPixmap()
        if sheet.portrait and picture.loadFromData(sheet.portrait):
            picture = picture.scaled(
                128, 128, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
        self._portrait.setPixmap(picture)
        if sheet.portrait and picture.isNull():
            self._portrait.setText("The portrait cannot be read,\nso sheets are printed without it.")
        for widget in (self._portrait, self._remove):
            widget.setVisible(bool(sheet.portrait))

    def _choose_portrait(self) -> None:
        if path := ask_to_open(self, "Choose a portrait", "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"):
            self._set_portrait(portrait_from(path))

    def _set_portrait(self, jpeg: bytes | None) -> None:
        self.desk.act("Change the portrait", lambda tx: set_portrait(tx, self.row_id, jpeg))
