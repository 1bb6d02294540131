"""A character's henchmen, mercenaries and specialists."""

from functools import partial
from typing import Any, NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.naming import names_by_id
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.hirelings import actions, henchman_actions
from acks_desktop.campaign.people.hirelings.queries import Henchman, HirelingBand, explain_bills, staff_report
from acks_desktop.core.explain import Line
from acks_desktop.core.money import gp, percent
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.roster.page import CharacterPage
from acks_desktop.ui.screens.roster.recruiting import RACES, Recruiting
from acks_desktop.ui.widgets import choices
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    Entries,
    button,
    column,
    menu_button,
    prose,
    row,
    set_entries,
    show_lines,
)
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed, money_field, rate_field, real_dice_field, whole_field
from acks_desktop.ui.widgets.models import Column, Layout, figure_column, gold_column
from acks_desktop.ui.widgets.tables import Table


class _Retainer(NamedTuple):
    key: tuple[str, int]
    name: str
    number: int
    standing: str
    wages: int | None
    morale: Line | None
    entries: Entries


_COLUMNS: list[Column[_Retainer]] = [
    Column("Who", lambda each: each.name, ink=lambda each: "muted" if each.wages is None else ""),
    figure_column("Number", lambda each: each.number, 60),
    Column("Standing", lambda each: each.standing, width=192),
    gold_column("Wages", lambda each: each.wages, 76),
    Column("Morale", lambda each: each.morale and each.morale.text, width=56, right=True),
]


class HirelingsPage(CharacterPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        self._cards = why.cards(2)
        self.table = Table("Hirelings", Layout(_COLUMNS, lambda each: each.key), empty="Nobody serves this character.")
        why.watch(self.table, lambda: current.morale if (current := self.table.current()) else None)
        self._notice = prose("", "notice")
        self._chosen = menu_button("Hireling", {})
        hire = menu_button(
            "Hire directly",
            {"A henchman from the roster…": self._hire_henchman, "Mercenaries or specialists…": self._hire_band},
        )
        recruit = button("Recruit…", lambda: Recruiting(desk, self, self.who).open(), "bullhorn-outline")
        self._shares = button("Pay shares…", self._pay_shares, "cash-multiple")
        self.setLayout(
            column(
                row(*((card, 1) for card in self._cards)),
                row(recruit, hire, self._shares, STRETCH, self._chosen),
                (self.table, 1),
                self._notice,
            )
        )
        self.table.picked.connect(self._offer)

    def fill(self, view: View) -> None:
        sheet = self.sheet
        serving = sum(each.serving for each in self.sheet.henchmen)
        self._cards[0].show_line(
            sheet.stats.henchmen, "by Charisma", f"{serving} of {sheet.stats.henchmen.text}", "Henchmen"
        )
        self._cards[1].show_line(explain_bills(view, self.who), "wages and living")
        self._shares.setEnabled(serving > 0)
        followers = (self._follower(who) for who, _ in sheet.followers)
        self.table.show_rows([*map(self._henchman, sheet.henchmen), *followers, *map(self._band, sheet.bands)])
        show_lines(self._notice, staff_report(view, sheet.bands))
        self._offer()

    def _offer(self) -> None:
        current = self.table.current()
        set_entries(self._chosen, current.entries if current else {})

    def _henchman(self, each: Henchman) -> _Retainer:
        who = each.character
        entries: Entries = {"Open the sheet": partial(self.desk.go, Link(Subject.CHARACTER, who.id))}
        if each.serving:
            standing = (
                "Loyalty roll due"
                if who.loyalty_due
                else "Grudging"
                if who.grudging
                else f"Henchman, {percent(each.share)} share"
            )
            entries |= {
                "Terms…": partial(self._set_terms, each),
                "Roll loyalty…": partial(self._roll_loyalty, each),
                "Suffers a calamity": partial(
                    self.do, f"A calamity for {who.name}", henchman_actions.suffer_calamity, who.id
                ),
                "Dismiss": partial(self.do, f"Dismiss {who.name}", henchman_actions.dismiss_henchman, who.id),
            }
        elif who.dead:
            standing = "Dead"
            entries["Settle the estate…"] = partial(self.desk.go, Link(Subject.ESTATE, who.id))
        else:
            standing = "Left, as an enemy" if who.hostile else "Left"
            entries["Rehire"] = partial(self.do, f"Rehire {who.name}", henchman_actions.hire_henchman, self.who, who.id)
        return _Retainer(
            ("henchman", who.id),
            who.name,
            number=1,
            standing=standing,
            wages=each.wage if each.serving else None,
            morale=each.morale,
            entries=entries,
        )

    def _follower(self, who: Character) -> _Retainer:
        entries: Entries = {"Open the sheet": partial(self.desk.go, Link(Subject.CHARACTER, who.id))}
        return _Retainer(
            ("follower", who.id), who.name, number=1, standing="Follower", wages=0, morale=None, entries=entries
        )

    def _band(self, band: HirelingBand) -> _Retainer:
        row_id = band.hireling.id
        gone = band.hireling.dismissed
        entries: Entries = {"Rehire": partial(self.do, f"Rehire {band.name}", actions.rehire, row_id)}
        if not gone:
            entries = {"Terms and garrison…": partial(self._edit_band, band), "Split…": partial(self._split, band)}
        entries["Strike off" if gone else "Dismiss"] = partial(
            self.do, f"Dismiss {band.name}", actions.dismiss_hirelings, row_id
        )
        standing = "Dismissed" if gone else f"Garrison of {band.garrison}" if band.garrison else band.kind.role.title()
        if band.kind.healing_ranks and not gone:
            standing = f"{gp(band.kind.fee)} a {band.kind.fee_for}"
        return _Retainer(
            ("band", row_id),
            band.name,
            number=band.hireling.quantity,
            standing=standing,
            wages=None if gone else band.wages,
            morale=band.morale,
            entries=entries,
        )

    def _advanced(self) -> list[Tick]:
        return (
            [Tick("advanced", "Pay as an advanced character", hint="For service before play began.")]
            if self.sheet.character.tier
            else []
        )

    def _hire_henchman(self) -> None:
        with self.desk.read() as view:
            others = {key: name for key, name in names_by_id(view, "character").items() if key != self.who}
        who = Choice("henchman_id", "Who", others or {self.who: self.sheet.character.name}, searchable=True)
        self.ask_to("Hire a henchman", "Hire", [who, *self._advanced()], henchman_actions.hire_henchman, self.who)

    def _hire_band(self) -> None:
        kinds = {key: each.name for key, each in self.desk.book.hirelings.kinds.items() if each.role != "henchman"}
        fields = [
            Choice("kind", "Kind", kinds),
            whole_field("quantity", "Number"),
            Choice("race", "People", RACES),
            money_field("wage", "Wage each", placeholder="The usual"),
            *self._advanced(),
        ]
        intro = "Without a search or a reaction roll."
        self.ask_to(
            "Hire mercenaries or specialists",
            "Hire",
            fields,
            actions.hire,
            self.who,
            values={"quantity": 1},
            intro=intro,
        )

    def _set_terms(self, each: Henchman) -> None:
        rules = self.desk.book.hirelings
        who = each.character
        fields = [
            money_field("wage", "Wage a month", placeholder=f"{gp(rules.henchman_wages[who.level])}, by level"),
            rate_field("treasure_share", "Share of treasure", placeholder=percent(rules.treasure_share)),
            Tick("draws_wage", "Draws a wage", hint="Switch it off for a landed vassal."),
            whole_field("morale", "Morale for treatment"),
            whole_field("levels_in_service", "Levels gained in service"),
            whole_field("calamities", "Calamities"),
        ]
        set_terms = partial(
            henchman_actions.set_terms, wage=None, treasure_share=None
        )  # an emptied field means the usual
        self.ask_to(f"The terms of {who.name}", "Apply", fields, set_terms, who.id, values=who.model_dump())

    def _roll_loyalty(self, each: Henchman) -> None:
        def roll(tx: Tx, **given: Any) -> None:
            tx.warn(henchman_actions.roll_loyalty(tx, each.character.id, **given))

        fields = [
            whole_field("modifier", "Modifier", placeholder="None"),
            real_dice_field(self.desk.book.hirelings.reaction_roll),
        ]
        intro = (
            f"Morale of {each.morale.text if each.morale else 0} is "
            f"added{', less 1 for grudging loyalty' if each.character.grudging else ''}."
        )
        self.ask_to(f"The loyalty of {each.character.name}", "Roll", fields, roll, intro=intro)

    def _pay_shares(self) -> None:
        intro = "Each henchman's share of it moves from this purse to the henchman's."
        self.ask_to(
            "Pay shares",
            "Pay",
            [money_field("treasure", "The employer's treasure")],
            henchman_actions.pay_shares,
            self.who,
            intro=intro,
        )

    def _edit_band(self, band: HirelingBand) -> None:
        with self.desk.read() as view:
            domains: dict[int | None, str] = choices.domains(view, "Nowhere")
        fields = [
            Typed("name", "Name", placeholder=band.kind.name),
            whole_field("quantity", "Number"),
            money_field("wage", "Wage each"),
            whole_field("morale", "Morale for treatment"),
            Tick("paid", "They are paid", hint="Unpaid followers still count toward a garrison."),
            Choice("domain_id", "Garrison of", domains, searchable=True, hint="That domain then pays them."),
        ]
        edit = partial(actions.edit_hirelings, domain_id=None)
        self.ask_to(band.name, "Apply", fields, edit, band.hireling.id, values=band.hireling.model_dump())

    def _split(self, band: HirelingBand) -> None:
        self.ask_to(
            f"Split {band.name}",
            "Split",
            [whole_field("quantity", "How many to detach")],
            actions.split_hirelings,
            band.hireling.id,
        )
