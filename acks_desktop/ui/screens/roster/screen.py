"""The roster, beside one character."""

from functools import partial
from typing import Any

from acks_desktop.campaign.roster.actions import create_character, delete_character
from acks_desktop.campaign.roster.builds import SCORE_FIELDS
from acks_desktop.campaign.roster.queries import RosterRow, Sheet, roster_rows, sheet
from acks_desktop.campaign.view import Link, View
from acks_desktop.rules.characters.build import ALIGNMENTS
from acks_desktop.ui.commands import Commands
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.roster.details import DetailsPage, class_choice
from acks_desktop.ui.screens.roster.sheet import SheetPage
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    Part,
    button,
    column,
    empty_page,
    label,
    refill,
    row,
    show_lines,
    yielding,
)
from acks_desktop.ui.widgets.fields import Choice, Typed, money_field, whole_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.purse import PursePage
from acks_desktop.ui.widgets.screen import ListScreen, Pages
from acks_desktop.ui.widgets.tables import Table


class RosterScreen(ListScreen[RosterRow]):
    subject = "character"

    def __init__(self, desk: Desk) -> None:
        classes = desk.book.classes
        columns: list[Column[RosterRow]] = [
            Column("Name", lambda each: each.name),
            Column("Class", lambda each: classes[each.class_key].name.split()[-1], width=96),
            Column("Level", lambda each: each.level, width=46, right=True),
        ]
        layout = Layout(
            columns,
            lambda each: each.id,
            words=lambda each: f"{each.name} {classes[each.class_key].name} {each.player}",
        )
        super().__init__(desk, Table("Roster", layout))
        self._commands = Commands(desk, self)
        self._name = yielding(label("", "title"))
        self._links = row(gap=12)
        self._warnings = yielding(label("", "notice", wrap=True))
        self.pages = Pages[Sheet](
            {
                "Sheet": partial(SheetPage, self.why),
                "Details": partial(DetailsPage, desk),
                "Purse": partial(PursePage, desk, lambda shown: shown.character.purse_id),
            },
            self.refresh_detail,
        )
        actions = row(
            button("New character…", self._create, "plus"),
            STRETCH,
            button("Delete", self._delete, "delete-outline", "quiet"),
        )
        heading = row(
            (self._name, 1), button("PDF sheet…", self._export, "file-pdf-box", hint="Of every selected character")
        )
        self.arrange(
            column(self.table.filter_box("Filter by name, class or player…"), self.table, actions),
            column(column(heading, self._links, gap=0), self._warnings, (self.pages, 1)),
            empty_page(
                "account-group-outline",
                "Nobody on the roster yet",
                "Player characters, henchmen and rulers, with every throw worked out and a sheet ready to print.",
                button("New character…", self._create, "plus", "primary"),
                button("Import a sheet…", self._commands.import_roster, "table-arrow-left"),
            ),
            288,
        )

    def load_rows(self, view: View) -> list[RosterRow]:
        return roster_rows(view)

    def show_detail(self, view: View, row_id: int) -> None:
        shown = sheet(view, row_id)
        who, stats, go = shown.character, shown.stats, self.desk.go
        self._name.setText(who.name)
        parts: list[Part] = [label(f"{stats.kind.name} {who.level} · {stats.title.split(',')[0]}", "muted")]
        parts += [
            button(each.name[:20], partial(go, Link("domain", each.id)), "castle", "link", "Rules this domain")
            for each in shown.domains[:1]
        ]
        if shown.employer:
            parts.append(
                button(
                    shown.employer.name[:20],
                    partial(go, Link("character", shown.employer.id)),
                    "handshake-outline",
                    "link",
                    "The employer",
                )
            )
        if stats.kind.magic:
            parts.append(button("Research", partial(go, Link("caster", row_id)), "flask-outline", "link"))
        refill(self._links, *parts, STRETCH)
        show_lines(self._warnings, stats.warnings, 2)
        self.pages.show_subject(view, shown)
        self.why.refresh(Link("character", row_id))

    def _create(self) -> None:
        def submit(given: dict[str, Any]) -> None:
            self.desk.go(
                Link("character", self.desk.act(f"Create {given['name']}", lambda tx: create_character(tx, **given)))
            )

        fields = [
            Typed("name", "Name"),
            class_choice(self.desk.book),
            whole_field("level", "Level", placeholder="The lowest"),
            *(whole_field(name, name.title(), placeholder="Roll") for name in SCORE_FIELDS.values()),
            Choice("alignment", "Alignment", ALIGNMENTS),
            Typed("player", "Player", placeholder="The judge"),
            money_field("gold", "Purse", placeholder="Empty"),
        ]
        ask(
            self,
            "New character",
            "Create",
            fields,
            submit,
            {"alignment": "neutral"},
            intro="Hit points, and any score left empty, are rolled.",
            across=3,
        )

    def _delete(self) -> None:
        self.desk.act(f"Delete {self._name.text()}", lambda tx: delete_character(tx, self.current_id))

    def _export(self) -> None:
        self._commands.export_sheets([each.id for each in self.table.selected() if each.id > 0] or [self.current_id])


create = RosterScreen
