"""Giving standing orders, with the odds and the expected take of every hijink side by side."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.naming import names_by_id
from acks_desktop.campaign.land.guilds import queries, reports
from acks_desktop.campaign.land.guilds.member_actions import give_orders
from acks_desktop.campaign.land.guilds.members import superiors
from acks_desktop.campaign.land.guilds.reports import CrewRow, Prospect
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.guilds.hijinks import HijinkQuote
from acks_desktop.store.tables.guilds import Syndicate
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import label, prose
from acks_desktop.ui.widgets.fields import Choice, Field, Typed, whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.models import Column, Layout, gold_column
from acks_desktop.ui.widgets.tables import Table

R = TypeVar("R")
Option = tuple[str, Prospect]
_OTHERS = {"table": "By the income table", "": "Nothing"}


def _aside(prospect: Prospect) -> str:
    return (
        " (not for this class)"
        if prospect.bar
        else (" (in maps)" if prospect.quote and not prospect.quote.is_cash else "")
    )


def odds_columns(quote: Callable[[R], HijinkQuote | None]) -> list[Column[R]]:
    def of(read: Callable[[HijinkQuote], float]) -> Callable[[R], float | None]:
        return lambda row: None if (found := quote(row)) is None else read(found)

    def throw(row: R) -> tuple[int, bool] | None:
        return None if (found := quote(row)) is None else (found.throw.value, found.throw.is_overridden)

    def chance(value: float) -> str:
        return f"{figure(value * 100, 1)}%"

    return [
        Column("Throw", throw, lambda each: f"{each[0]}+" + (" *" if each[1] else ""), 58, True),
        Column("Succeeds", of(lambda each: each.success), chance, 70, True),
        Column("Caught", of(lambda each: each.caught), chance, 60, True),
    ]


class OrdersDialog(Dialog):
    """The odds are those of the first crew."""

    def __init__(self, desk: Desk, parent: QWidget, syndicate: Syndicate, rows: Sequence[CrewRow]) -> None:
        self._desk = desk
        self._syndicate = syndicate
        self._rows = rows
        crew = rows[0].crew
        book = desk.book
        with desk.read() as view:
            above = superiors(view, syndicate.boss_id)
            domains = queries.targets(view, syndicate)
            names = names_by_id(view, "character") if above else {}
        fields: list[Field] = [
            Choice("domain_id", "Working against", domains, searchable=True, hint="Its morale hinders them"),
            whole_field("extra", "Penalty taken for extra loads", hint="Each is 1 stolen or 10 smuggled"),
            Choice(
                "goods",
                "Merchandise to steal",
                {"": "Whatever comes"} | {key: each.name for key, each in book.trade.wares.items()},
            ),
            whole_field("victim_level", "Level of the victim", placeholder="Whoever is paid for"),
            Typed("victim", "The boss's own victim", placeholder="Nobody", hint="Pays no bounty"),
        ]
        if above:
            fields.append(
                Choice(
                    "patron_id",
                    "On the orders of",
                    {None: "Their own boss"} | {each: names[each] for each in above},
                )
            )
        self._form = Form(
            fields,
            3,
        )
        self._form.show_values(vars(crew))
        titles = _OTHERS | {key: each.name for key, each in book.guilds.hijinks.items()}
        columns: list[Column[Option]] = [
            Column(
                "Hijink",
                lambda each: titles[each[0]] + _aside(each[1]),
                ink=lambda each: "muted" if each[1].bar else "",
            ),
            *odds_columns(lambda each: each[1].quote),
            gold_column(
                "Expected take", lambda each: round(each[1].quote.take.value, -2) if each[1].quote else None, 124
            ),
            gold_column("Net of costs", lambda each: round(each[1].net.value, -2), 116),
        ]
        self._options = Table("Hijinks", Layout(columns, lambda each: each[0]), sortable=False)
        self._account = prose("", "muted")
        self._account.setMinimumHeight(72)
        title = f"Orders for {rows[0].title if len(rows) == 1 else count(len(rows), 'crew')}"
        intro = label(f"For each {rows[0].rank.lower()}, a month. Orders stand until you change them.", "muted")
        super().__init__(
            parent, title, "Give the orders", self._give, intro, self._options, self._account, self._form, width=720
        )
        self._form.typing.connect(self._quote)
        self._options.picked.connect(self._explain)
        self._options.opened.connect(self.submit)
        self._quote()
        self._options.select("table" if crew.by_table else crew.hijink)
        self._explain()

    def _quote(self) -> None:
        with suppress(Refusal), self._desk.read() as view:
            self._options.show_rows(
                list(reports.choices(view, self._syndicate, self._rows[0].crew, self._form.values()).items())
            )
        self._options.fit_height()
        self._explain()

    def _explain(self) -> None:
        key, prospect = self._options.current() or ("", None)
        self._account.setText(prospect.net.account() if prospect else "")
        hijink = self._desk.book.guilds.hijinks.get(key)
        applies = {
            "extra": "loads",
            "goods": "chosen_goods",
            "victim_level": "bounty",
            "victim": "bounty",
            "domain_id": "skill",
        }
        for name, rule in applies.items():
            self._form.fields[name].widget.setEnabled(bool(hijink and getattr(hijink, rule)))

    def _give(self) -> None:
        if (option := self._options.current()) is None:
            raise Refusal("Choose a hijink from the list.")
        key = option[0]
        orders = self._form.values()
        orders |= {"hijink": key if key != "table" else "", "by_table": key == "table"}
        orders |= {} if self._form.fields["victim"].widget.isEnabled() else {"victim": "", "victim_level": None}
        self._desk.act("Give orders", lambda tx: give_orders(tx, [each.id for each in self._rows], **orders))
