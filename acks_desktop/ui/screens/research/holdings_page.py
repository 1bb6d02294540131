"""What a caster owns: rooms and materials, formulas and samples, and monster parts."""

from functools import partial

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research import stock_actions
from acks_desktop.campaign.magic.research.holdings import Pattern, patterns_of
from acks_desktop.campaign.magic.research.offered_designs import stored_rituals
from acks_desktop.campaign.people.roster.actions import edit_character
from acks_desktop.rules.research.work import FACILITIES
from acks_desktop.store.tables.research import Component
from acks_desktop.store.tables.roster import Character, Item
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.research.page import CasterPage, components_choice
from acks_desktop.ui.screens.research.planner import DESIGN_FORMS
from acks_desktop.ui.widgets import choices
from acks_desktop.ui.widgets.basics import STRETCH, button, column, label, menu_button, row, scrolled
from acks_desktop.ui.widgets.choices import character_choice, domain_choice
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, money_field, whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table

_FORMULAS = {"item": "An item's formula", "construct": "A construct's formula", "ritual": "A ritual"}


class HoldingsPage(CasterPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        fields = [money_field(place, f"Own {place}") for place in FACILITIES]
        fields.append(money_field("precious", "Precious materials"))
        fields += [money_field(f"borrowed_{place}", f"Borrowed {place}") for place in FACILITIES]
        self.rooms = Form(fields, len(FACILITIES) + 1, self.editor(edit_character, lambda: (self.who, self.name)))
        known: list[Column[Pattern]] = [
            Column("Name", lambda each: each.name),
            Column("Kind", lambda each: each.kind, width=132),
            Column("Components", lambda each: each.components, width=180),
        ]
        self.patterns = Table(
            "Formulas", Layout(known, lambda each: each), empty="Each item that is made leaves its formula."
        )
        lots: list[Column[Component]] = [
            Column("Monster", lambda each: each.name),
            Column("Abilities", lambda each: each.abilities, width=72, right=True),
            figure_column("Number", lambda each: each.number, 72),
            figure_column("XP each", lambda each: each.xp_each, 76),
            figure_column("XP in all", lambda each: each.number * each.xp_each, 84),
        ]
        self.parts = Table(
            "Monster parts", Layout(lots, lambda each: each.id), empty="Items, rituals and undead use these up."
        )
        self._forget = button("Forget", self._remove_formula, "delete-outline")
        self._take = button("Give or discard…", self._remove_parts, "minus")
        self._release = button("Use a stored ritual…", self._release_ritual, "script-text-outline")
        adders = {f"{title}…": partial(self._add_formula, kind) for kind, title in _FORMULAS.items()}
        note = label("The better of own and borrowed counts. Typing a value costs nothing.", "caption")
        self.setLayout(
            column(
                self.rooms,
                row(note, STRETCH, button("Invest…", self._invest, "cash-minus", hint="Buy more, out of the purse")),
                row(
                    label("Formulas, samples and rituals", "heading"),
                    STRETCH,
                    self._release,
                    menu_button("Add", adders, "plus"),
                    self._forget,
                ),
                (self.patterns, 1),
                row(
                    label("Monster parts", "heading"),
                    STRETCH,
                    button("Add parts…", self._add_parts, "plus"),
                    self._take,
                ),
                (self.parts, 1),
            )
        )
        self.patterns.enables(self._forget, when=lambda pattern: pattern.id)
        self.parts.enables(self._take)

    def fill(self, view: View) -> None:
        caster = self.subject
        self.rooms.show_values(caster.model_dump(), caster.id)
        self.patterns.show_rows(patterns_of(view, caster.id))
        self.parts.show_rows(view.all(Component, character_id=caster.id))
        self._release.setVisible(bool(stored_rituals(view, caster.id)))

    def _invest(self) -> None:
        fields = [Choice("what", "In", stock_actions.PURCHASES), money_field("amount", "Amount")]
        self.ask_to("Invest", "Pay", fields, stock_actions.invest, self.who)

    def _add_formula(self, kind: str) -> None:
        with self.desk.read() as view:
            design = DESIGN_FORMS[kind](view, view.get(Character, self.who), kind)
            fields: list[Field] = [] if kind == "construct" else [components_choice(view, "Not recorded")]
        if kind != "ritual":
            fields = [*fields, Tick("is_sample", "It is only a sample")]
        more = Form(fields)

        def add() -> None:
            self.do(
                f"Add {_FORMULAS[kind].lower()}",
                stock_actions.add_formula,
                self.who,
                kind,
                **design.values(),
                **more.values(),
            )

        dialog = Dialog(self, _FORMULAS[kind], "Add", add, (scrolled(column(design, more, STRETCH)), 1), width=660)
        dialog.resize(660, 520)
        dialog.open()
        design.first_field.setFocus()

    def _remove_formula(self) -> None:
        if pattern := self.patterns.current():
            self.do(f"Forget {pattern.name}", stock_actions.remove_formula, pattern.id)

    def _add_parts(self) -> None:
        with self.desk.read() as view:
            names = {name: name for name in choices.monsters(view).values()}
        fields = [
            Choice("name", "Monster", names, free=True, completes=True),
            whole_field("number", "Number"),
            whole_field("xp_each", "XP each", placeholder="From the bestiary"),
            money_field("price", "Price of them all", placeholder="Nothing"),
        ]
        self.ask_to("Add monster parts", "Add", fields, stock_actions.add_parts, self.who, values={"number": 1})

    def _remove_parts(self) -> None:
        if parts := self.parts.current():
            with self.desk.read() as view:
                takers = choices.characters(view, "Nobody")
            fields = [whole_field("number", "Number"), Choice("to_id", "To", takers, searchable=True)]
            self.ask_to(
                f"Part with {parts.name}",
                "Part with them",
                fields,
                stock_actions.remove_parts,
                parts.id,
                values={"number": parts.number},
            )

    def _release_ritual(self) -> None:
        with self.desk.read() as view:
            fields = [
                Choice(
                    "item_id",
                    "Item",
                    {row_id: view.get(Item, row_id).name for row_id in stored_rituals(view, self.who)},
                ),
                domain_choice(view, "domain_id", "In the domain", "None"),
                character_choice(view, "subject_id", "Cast on", "Nobody"),
            ]
        self.ask_to("Use a stored ritual", "Cast it", fields, stock_actions.release_ritual)
