"""A domain's realm: its totals, its vassals, and the favors and duties above and below it."""

import re
from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import realm_actions as actions
from acks_desktop.campaign.land.domains.bonds import amount_for, loyalty_rolls
from acks_desktop.campaign.land.domains.estate import BondRow, bond_rows, realm_lines, vassal_rows
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gold
from acks_desktop.core.numbers import count, figure, parse_whole
from acks_desktop.ui.commands import Commands
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.domains.page import DomainPage
from acks_desktop.ui.widgets.basics import STRETCH, button, column, menu_button, row
from acks_desktop.ui.widgets.choices import characters, ruler_choice
from acks_desktop.ui.widgets.fields import (
    Choice,
    Field,
    Tick,
    Typed,
    money_field,
    number_field,
    real_dice_field,
    whole_field,
)
from acks_desktop.ui.widgets.models import Column, Layout, figure_column, gold_column
from acks_desktop.ui.widgets.tables import Table


class _Tie(NamedTuple):
    """The liege, a vassal, or a favor or duty under either. `vassal_id` is the lower of the two domains."""

    vassal_id: int
    text: str
    other_id: int = 0
    families: int | None = None
    tax: int | None = None
    bond: BondRow | None = None


_COLUMNS: list[Column[_Tie]] = [
    Column(
        "Liege, vassals, favors and duties",
        lambda tie: tie.text,
        symbol=lambda tie: "" if tie.bond is None else "hand-extended-outline" if tie.bond.is_duty else "gift-outline",
    ),
    figure_column("Families", lambda tie: tie.families, 68),
    gold_column("Tax", lambda tie: tie.tax, 92),
]
_LAYOUT = Layout(
    _COLUMNS,
    lambda tie: (tie.vassal_id, tie.bond.bond.id if tie.bond else 0),
    lambda tie: (tie.vassal_id, 0) if tie.bond else None,
    hint=lambda tie: f"{tie.text}\n{tie.bond.bond.why}".strip() if tie.bond else tie.text,
)


def _families(typed: str) -> list[int]:
    """Such as `160, 200, 320`, or `10 x 160`."""
    numbers = []
    for part in filter(None, re.split(r"[;\n]|,(?!\d{3}\b)", typed)):
        *times, each = map(parse_whole, re.split(r"[x×*]", part.lower(), maxsplit=1))
        if times and not 0 < times[0] <= actions.MOST_AT_ONCE:
            raise Refusal(f"Add from 1 to {figure(actions.MOST_AT_ONCE)} vassals at a time.")
        numbers += [each] * (times[0] if times else 1)
    return numbers


class RealmPage(DomainPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        self._cards = why.cards(4, notes=False)
        self._table = Table("Realm", _LAYOUT, sortable=False, empty="It has no liege and no vassals.")
        self._bonds = menu_button("Favor or duty", {"Choose one…": self._choose, "Roll on the table…": self._roll})
        self._revoke = button("Revoke", self._revoke_bond, "close")
        vassals = menu_button(
            "New vassals",
            {
                "By their families…": self._add_vassals,
                "By a grant of land…": self._grant,
                "A whole realm, generated…": lambda: Commands(desk, self).give_vassals(self.domain.id),
            },
            "plus",
        )
        self._spared = self.own_fields(1, Tick("spared", "Roll nothing monthly"))
        self._spared.setToolTip("A player's domain otherwise rolls for a favor or duty from its liege each month.")
        buttons = row(vassals, self._bonds, self._revoke, STRETCH, self._spared)
        self.setLayout(column(row(*((card, 1) for card in self._cards)), (self._table, 1), buttons))
        self._table.enables(self._bonds)
        self._table.enables(
            self._revoke, when=lambda tie: tie.bond and desk.book.realms.bonds[tie.bond.bond.kind].lasting
        )
        self._table.opened.connect(lambda tie: desk.go(Link(Subject.DOMAIN, tie.other_id)) if tie.other_id else None)

    def fill(self, view: View) -> None:
        report = self.subject
        lines = realm_lines(view, report)
        own = report.domain.id
        ties = []
        for card, line in zip(self._cards, lines, strict=True):
            card.show_line(line, figure=gold(round(line.value, -2)) + " gp" if line is lines[2] else "")
        if liege := report.liege:
            ties.append(
                _Tie(
                    vassal_id=own,
                    text=f"Its liege: {liege.name}",
                    other_id=liege.id,
                    families=liege.families,
                    tax=-report.ledger.accounts.liege_tax,
                )
            )
            ties += [_Tie(own, each.what, bond=each) for each in bond_rows(view, own)]
        for vassal in vassal_rows(view, report):
            rolls = loyalty_rolls(view, vassal.id).value if vassal.bonds else 0
            name = ", ".join(filter(None, (vassal.name, vassal.ruler))) + (" (too many duties)" if rolls else "")
            ties.append(
                _Tie(vassal_id=vassal.id, text=name, other_id=vassal.id, families=vassal.families, tax=vassal.tax)
            )
            ties += [_Tie(vassal.id, each.what, bond=each) for each in vassal.bonds]
        self._table.show_rows(ties)
        if ties and self._table.current() is None:
            self._table.select((ties[0].vassal_id, 0))
        self._spared.setVisible(bool(liege and report.ruler and report.ruler.player))

    def _vassal(self) -> tuple[int, str]:
        tie = self._table.current()
        assert tie
        with self.desk.read() as view:
            return tie.vassal_id, view.get(type(self.domain), tie.vassal_id).name

    def _choose(self) -> None:
        (vassal_id, name) = self._vassal()
        kinds = self.desk.book.realms.bonds
        kind = Choice(
            "kind",
            "Favor or duty",
            {key: f"{'Duty' if each.duty else 'Favor'}: {each.name.lower()}" for key, each in kinds.items()},
        )
        fields = [
            kind,
            money_field("amount", "Amount", placeholder="The book's"),
            whole_field("months", "Months", placeholder="The book's"),
        ]
        form = self.ask_to(f"A favor or duty for {name}", "Apply", fields, actions.add_bond, vassal_id)
        note = form.add_note()

        def explain() -> None:
            with self.desk.read() as view:
                due = amount_for(view, vassal_id, kind.value())
                asked = loyalty_rolls(view, vassal_id)
            note.setText(
                (f"{due.text}: {due.why}. " if due.value else "")
                + f"At present it makes {count(asked.value, 'loyalty roll')} a month."
            )

        kind.finished.connect(explain)
        explain()

    def _roll(self) -> None:
        vassal_id, name = self._vassal()

        def roll(tx: Tx, real: tuple[int, ...] = ()) -> None:
            tx.warn(f"{name}: {actions.roll_bond(tx, vassal_id, real)}.")

        self.ask_to(f"Favors and duties for {name}", "Roll", [real_dice_field(self.desk.book.realms.roll)], roll)

    def _revoke_bond(self) -> None:
        if (tie := self._table.current()) and tie.bond:
            self.do(f"Revoke: {tie.text}", actions.revoke_bond, tie.bond.bond.id)

    def _add_vassals(self) -> None:
        families = Typed("families", "Their families", _families, hint="Such as 160, 200, 320 or 10 x 160")
        intro = "Each is a background domain, with the land and stronghold that its families need."
        self.ask_to("Add vassals", "Add", [families], actions.add_vassals, self.domain.id, intro=intro)

    def _grant(self) -> None:
        with self.desk.read() as view:
            fields: list[Field] = [
                Typed("name", "The new domain's name"),
                ruler_choice(characters(view, "Nobody"), "Its ruler"),
                number_field("hexes", "Hexes"),
                whole_field("families", "Families", placeholder="In proportion"),
                money_field("stronghold", "Its stronghold's value", placeholder="Just enough"),
            ]
        intro = "Land that is not on a map goes first, then the hexes farthest from the seat. Redraw them with Claim."
        self.ask_to(
            "Grant land to a vassal",
            "Grant",
            fields,
            actions.grant_land,
            self.domain.id,
            values={"hexes": 1},
            intro=intro,
        )
