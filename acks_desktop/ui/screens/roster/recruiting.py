"""Seeking hirelings in a market, week by week, and making offers."""

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.hirelings import actions
from acks_desktop.campaign.people.hirelings.candidates import Candidate, candidates
from acks_desktop.campaign.people.hirelings.queries import Prospect, offer_modifier, prospects
from acks_desktop.campaign.people.roster.builds import SCORE_FIELDS, influences_on
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp
from acks_desktop.rules.hirelings import WEEKS
from acks_desktop.rules.roster.parleying import approaches_of, bribe_titles
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.markets import MarketPicker
from acks_desktop.ui.panels.working import Counter
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    holding,
    prose,
    retitle,
    row,
    show_lines,
    tip,
)
from acks_desktop.ui.widgets.fields import Choice, Ticks, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table

RACES = {"": "The usual", "human": "Human", "dwarf": "Dwarf", "elf": "Elf", "goblin": "Goblin", "orc": "Orc"}


def _progress(each: Prospect) -> str:
    return f"Week {each.search.weeks} of {WEEKS}{', seeking' if each.search.continuing else ''}" if each.search else ""


def _candidates_table(book: Rulebook) -> Table[Candidate]:
    def score(ability: str, field: str) -> Column[Candidate]:
        return figure_column(ability.upper(), lambda each: each.scores[field], 46)

    columns: list[Column[Candidate]] = [
        Column("Candidate", lambda each: each.name),
        Column("Class", lambda each: book.classes[each.class_key].name, width=150),
        *(score(ability, field) for ability, field in SCORE_FIELDS.items()),
    ]
    return Table("Candidates", Layout(columns, lambda each: each.number))


class Recruiting(Counter):
    def __init__(self, desk: Desk, parent: QWidget, employer_id: int) -> None:
        self._employer_id = employer_id
        rules = desk.book.hirelings
        self._market = MarketPicker(desk, "None", employer_id)

        def pay(each: Prospect) -> int:
            return (
                rules.henchman_wages[each.kind.level]
                if each.kind.role == "henchman"
                else each.kind.fee or next(iter(each.kind.wages.values()))
            )

        columns: list[Column[Prospect]] = [
            Column("Kind", lambda each: each.kind.name),
            Column("Pay", pay, gp, 80, True),
            Column("In the market", lambda each: str(each.supply), width=104, right=True),
            Column("Search", _progress, width=152),
            Column("Waiting", lambda each: each.waiting if each.search else None, width=64, right=True),
        ]
        layout = Layout(
            columns,
            lambda each: each.key,
            hint=lambda each: each.kind.summary,
            words=lambda each: f"{each.kind.name} {each.kind.role} {each.kind.family}",
        )
        self.table = Table("Prospects", layout, empty="Choose a market, or add one under Markets.")
        self.candidates = _candidates_table(desk.book)
        self._who = Choice("who", "Class or people", {})
        self._approaches = Ticks("approaches", "Bringing to bear", {})
        self._approaches.has_label = False
        self._bribe = Choice("bribe", "A bribe, if they balk", {})
        dice = real_dice_field("for this roll")
        dice.hint = "Then Fellowship’s, and then a bribe’s."
        self.form = Form(
            [
                whole_field("quantity", "Number"),
                self._who,
                whole_field("terms", "For the terms", placeholder="+1 or −1"),
                self._approaches,
                self._bribe,
                dice,
            ],
            1,
        )
        self._name, self._about = (prose("", role) for role in ("heading", "muted"))
        self._seek = button("Seek", self._seek_or_stop, "magnify")
        side = holding(column(self._name, self._seek, self._about, self.form, STRETCH))
        side.setFixedWidth(232)
        tools = row((self.table.filter_box(), 1), self._market)
        super().__init__(
            desk,
            parent,
            "Recruiting",
            "Make an offer",
            tools,
            (row((column((self.table, 3), (self.candidates, 2)), 1), side, gap=16), 1),
            width=980,
        )
        self.form.show_values({"quantity": 1})
        self._market.changed.connect(self.catch_up)
        self.table.picked.connect(self.catch_up)
        self._who.finished.connect(self.catch_up)
        self.catch_up()

    def refresh(self, view: View) -> None:
        employer = view.get(Character, self._employer_id)
        rules = view.book.hirelings
        self.heading.setText(f"{employer.name} recruits")
        who = influences_on(view, employer)
        bribes = bribe_titles(who)
        self._bribe.set_options({"": "None" if bribes else "It takes Bribery", **bribes})
        approaches = approaches_of(who)
        self._approaches.set_options({key: f"{line.label} {line.text}" for key, line in approaches.items()})
        self._market.refresh(view)
        market_id = self._market.market_id
        self.table.show_rows(prospects(view, market_id) if market_id else [])
        each = self.table.current()
        self._name.setText(each.kind.name if each else "Choose a kind")
        self.main_button.setEnabled(bool(each and each.waiting))
        self._seek.setEnabled(
            bool(each and each.supply.certain != 0 and (not each.search or each.search.weeks < WEEKS))
        )
        retitle(self._seek, "Stop seeking" if each and each.search and each.search.continuing else "Seek")
        if each and market_id:
            fee = rules.search_fees[view.get(Market, market_id).market_class - 1]
            reaction = offer_modifier(view, employer, market_id, 0)
            self._about.setText(
                f"A search costs {fee} gp a week, for up to {WEEKS} weeks. An offer is "
                f"{rules.reaction_roll}, with {reaction.text}."
            )
            self._about.setToolTip(tip(reaction.account()))
            classes = {
                key: kind.name for key, kind in view.book.classes.items() if kind.first_level == min(each.kind.level, 1)
            }
            self._who.set_options(
                {"": "Any"} | classes
                if each.kind.role == "henchman"
                else {race: RACES[race] for race in each.kind.wages or [""]}
            )
        found = candidates(view, each.search, self._who.value()) if each and each.search else []
        self.candidates.show_rows(found)
        self.candidates.setVisible(bool(found))
        if found and self.candidates.current() is None:
            self.candidates.select(found[0].number)

    def _seek_or_stop(self) -> None:
        each = self.table.current()
        market_id = self._market.market_id
        try:
            if each and each.search and each.search.continuing:
                search_id = each.search.id
                self.desk.act("Stop seeking", lambda tx: actions.stop_seeking(tx, search_id))
            elif each and market_id:
                real = self.form.values()["real"] or ()
                self.desk.act(
                    f"Seek: {each.kind.name}",
                    lambda tx: actions.seek_hirelings(tx, self._employer_id, market_id, each.key, real),
                )
        except Refusal as refusal:
            return self.show_refusal(refusal)
        self.show_refusal(None)
        return self.form.reset({"real": None})

    def act(self) -> None:
        given = {key: value for key, value in self.form.values().items() if value is not None}
        each = self.table.current()
        if each and (search := each.search):
            given["class_key" if each.kind.role == "henchman" else "race"] = given.pop("who")
            if candidate := self.candidates.current():
                given["candidate"] = candidate.number
            told = self.desk.act(
                f"Offer: {each.kind.name}", lambda tx: actions.make_offer(tx, self._employer_id, search.id, **given)
            )
            show_lines(self.notice, [told, *filter(None, self.notice.text().splitlines())], 3)
            self.form.reset({"real": None})
