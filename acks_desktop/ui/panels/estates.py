"""Settling an estate, in one dialog."""

from contextlib import suppress
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.adventure.aftermath import estates
from acks_desktop.campaign.adventure.aftermath.estate_actions import settle_estate
from acks_desktop.campaign.base.naming import living_names
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.roster.creation_actions import generate_npc
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import percent
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import prose
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form

_NEW = "new"


class Estate(Dialog):
    def __init__(self, desk: Desk, parent: QWidget, character_id: int) -> None:
        self._desk = desk
        self._character_id = character_id
        book = desk.book
        with desk.read() as view:
            self._late = late = view.get(Character, character_id)
            parts = estates.bequests(view, character_id)
            people: dict[Any, str] = {_NEW: "Someone new", **living_names(view)}
            likely = estates.likely_heir(view, character_id) or _NEW
            henchmen = [each.name for each in view.all(Character, employer_id=character_id, dead=False)]
        everything = Choice("everything", "Everything to", {None: "Nobody", **people}, searchable=True)
        self._everything = Form([everything], 1)
        self._heirs = Form(
            [
                Choice(each.key, each.title, {None: each.otherwise, **people}, hint=each.holds, searchable=True)
                for each in parts
            ],
            3,
        )
        classes = {key: kind.name for key, kind in book.classes.items() if kind.first_level}
        self._newcomer = Form(
            [
                Typed("name", "The new heir's name", placeholder="Invent one"),
                Choice("class_key", "Class", classes),
                whole_field("level", "Level"),
            ],
            3,
        )
        bank = Tick("through_bank", "Left with a bank", hint=f"It takes {percent(book.combat.bank_fee)} of the purse.")
        loyalty = real_dice_field(book.hirelings.reaction_roll, title="Real dice for loyalty")
        loyalty.hint = f"In order: {', '.join(henchmen)}. One who inherits does not roll."
        self._terms = Form([bank, loyalty] if henchmen else [bank], 2)
        intro = "Choose who takes each part. Gear arrives stored, and each henchman rolls for loyalty to the heir."
        super().__init__(
            parent,
            f"The estate of {late.name}",
            "Settle",
            self._settle,
            prose(intro, "muted"),
            self._everything,
            self._heirs,
            self._newcomer,
            self._terms,
            width=760,
        )
        self._newcomer.show_values({"class_key": late.class_key, "level": 1})
        self._terms.show_values({"through_bank": bool(late.player)})
        self._everything.show_values({"everything": likely})
        everything.finished.connect(self._leave_everything)
        for field in self._heirs.fields.values():
            field.finished.connect(self._show_newcomer)
        self._chosen: object = ()
        self._leave_everything()

    def _leave_everything(self) -> None:
        with suppress(Refusal):
            heir = self._everything.values()["everything"]
            if heir != self._chosen:
                self._chosen = heir
                self._heirs.reset(dict.fromkeys(self._heirs.fields, heir))
        self._show_newcomer()

    def _show_newcomer(self) -> None:
        with suppress(Refusal):
            self._newcomer.setVisible(_NEW in self._heirs.values().values())

    def _settle(self) -> None:
        chosen = self._heirs.values()
        terms = {key: value for key, value in self._terms.values().items() if value is not None}
        newcomer = self._newcomer.values() if _NEW in chosen.values() else None

        def settle(tx: Tx) -> None:
            new_id = generate_npc(tx, alignment=self._late.alignment, **newcomer) if newcomer else None
            heirs = {key: new_id if heir == _NEW else heir for key, heir in chosen.items()}
            settle_estate(tx, self._character_id, heirs, **terms)

        self._desk.act(f"Settle the estate of {self._late.name}", settle)
