"""The roster, beside one character."""

from functools import partial
from typing import Any

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.qualities.game_in_play import game_of
from acks_desktop.campaign.qualities.queries import HeroSheet, latest, sheet, sheets
from acks_desktop.campaign.qualities.roster_actions import create_hero, delete_hero, roll_up
from acks_desktop.qualities.creation import open_classes
from acks_desktop.store.tables.qualities import Weapon
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.chronicle import Chronicle
from acks_desktop.ui.panels.screen import Belonging, ListScreen, Pages
from acks_desktop.ui.screens.qualities.printing import preview_sheets
from acks_desktop.ui.screens.qualities.roster.details import DetailsPage, new_hero_fields
from acks_desktop.ui.screens.qualities.roster.downtime import BetweenPage
from acks_desktop.ui.screens.qualities.roster.levelling import LevelDialog
from acks_desktop.ui.screens.qualities.roster.sheet import SheetPage
from acks_desktop.ui.widgets import basics
from acks_desktop.ui.widgets.basics import STRETCH, button, column, label, prose, row, yielding
from acks_desktop.ui.widgets.fields import real_dice_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_COLUMNS: list[Column[HeroSheet]] = [
    Column("Name", lambda each: each.hero.name, symbol=lambda each: "arrow-up-bold" if each.levels_due else ""),
    Column("Class", lambda each: each.class_name, width=104),
    Column("Level", lambda each: each.hero.level, width=46, right=True),
]


_BELONGINGS = {Subject.OWN_WEAPON: Belonging(Weapon, "hero_id", "Sheet", "Weapons")}


class HeroesScreen(ListScreen[HeroSheet]):
    subject = Subject.HERO
    belongings = _BELONGINGS

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Table("Roster", Layout(_COLUMNS, lambda each: each.id)))
        self._name = yielding(label("", "title"))
        self._about = yielding(label("", "muted"))
        self._warnings, self._latest = (prose("", role) for role in ("notice", "muted"))
        self._level = button("Gain a level…", self._gain_level, "arrow-up-bold", "primary")
        self.pages = Pages[HeroSheet](
            {
                "Sheet": partial(SheetPage, desk, self.why),
                "Details": partial(DetailsPage, desk),
                "Between adventures": partial(BetweenPage, desk, self.why),
                "History": partial(Chronicle, desk, lambda shown: Link(Subject.HERO, shown.id)),
            },
            self.refresh_detail,
        )
        new = partial(button, "New character…", lambda: self._create({}), "plus")
        rolled = partial(button, "Roll up…", self._roll_up, "dice-6-outline")
        export = button("PDF sheet…", self._export, "file-pdf-box", hint="Of every selected character")
        self.arrange(
            column(
                self.table.filter_box(),
                self.table,
                row(new(), rolled(), STRETCH, button("", self._delete, "delete-outline", "quiet", "Delete"), gap=4),
            ),
            column(
                column(row((self._name, 1), self._level, export), self._about, gap=0),
                self._warnings,
                (self.pages, 1),
                self._latest,
            ),
            basics.empty_page(
                "account-group-outline",
                "Nobody on the roster yet",
                "Roll a character up, or type one in. Damage, odds and levels are worked out from there.",
                rolled("primary"),
                new(),
            ),
            304,
        )

    def load_rows(self, view: View) -> list[HeroSheet]:
        return sheets(view)

    def show_detail(self, view: View, row_id: int) -> None:
        shown = sheet(view, row_id)
        hero = shown.hero
        about = [
            f"{shown.class_name}, level {hero.level}",
            hero.player,
            "not with the party" if not hero.in_party else "",
        ]
        self._name.setText(hero.name)
        self._about.setText(" · ".join(filter(None, about)))
        self._level.setVisible(bool(shown.levels_due))
        self._latest.setText(latest(view, row_id)[:240])
        basics.show_lines(self._warnings, shown.warnings, 2)
        self.pages.show_subject(view, shown)
        self.why.refresh(None)

    def _roll_up(self) -> None:
        def submit(given: dict[str, Any]) -> None:
            self._create(self.desk.act("Roll Qualities", lambda tx: roll_up(tx, **given)))

        fields = [real_dice_field("one for each Quality")]
        ask(self, "Roll up a character", "Roll", fields, submit, intro="The five Qualities are rolled in order.")

    def _create(self, rolled: dict[str, int]) -> None:
        def submit(given: dict[str, Any]) -> None:
            hero_id = self.desk.act(f"Create {given['name']}", lambda tx: create_hero(tx, **given))
            self.desk.go(Link(Subject.HERO, hero_id))

        def show_starting_figures() -> None:
            key = form.fields["class_key"].value()
            for field, usual in (("max_vitality", game.starting_vitality), ("max_astral", game.starting_astral_energy)):
                start = usual(key)
                known = f"{start.value}{start.mark}" if start.value else "None"
                form.fields[field].widget.setProperty("placeholderText", known)

        with self.desk.read() as view:
            game = game_of(view)
        values = {"level": 1, "armour_penalty": 0, "silver": 0, "armed": bool(rolled), **rolled}
        intro = "Type Attack and Defence without the effect of Agility, which is added for you."
        if rolled:
            allowed = ", ".join(game.rules.classes[key].name for key in open_classes(rolled, game))
            intro = f"These Qualities allow: {allowed}. {intro}"
        form = ask(self, "New character", "Create", new_hero_fields(game), submit, values, intro=intro, across=4)
        form.typing.connect(show_starting_figures)
        show_starting_figures()

    def _gain_level(self) -> None:
        with self.desk.read() as view:
            shown = sheet(view, self.current_id)
        LevelDialog(self.desk, self, shown).open()

    def _delete(self) -> None:
        self.desk.act(f"Delete {self._name.text()}", lambda tx: delete_hero(tx, self.current_id))

    def _export(self) -> None:
        preview_sheets(self.desk, self, [each.hero.name for each in self.table.selected()] or [self._name.text()])


create = HeroesScreen
