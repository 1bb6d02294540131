"""A syndicate's crews, with their orders and their odds."""

from collections.abc import Callable
from typing import Any

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.guilds import member_actions as actions
from acks_desktop.campaign.land.guilds import queries, reports
from acks_desktop.campaign.land.guilds.reports import CrewRow
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import figure
from acks_desktop.rules.guilds.syndicates import usual_wage
from acks_desktop.store.tables.guilds import Syndicate
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.subjects import ExplainedPage
from acks_desktop.ui.screens.guilds.orders import OrdersDialog, odds_columns
from acks_desktop.ui.widgets.basics import STRETCH, button, column, menu_button, row
from acks_desktop.ui.widgets.fields import Choice, Field, Typed, money_field, whole_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout, figure_column, gold_column
from acks_desktop.ui.widgets.tables import Table

_STANCES = {"": "Loyal", "elan": "Loyal, with élan", "betray": "Means to betray"}


def _symbol(each: CrewRow) -> str:
    marks = {
        "knife": each.crew.stance == "betray",
        "gavel": each.held,
        "card-account-details-outline": each.crew.character_id,
        "account-outline": len(each.crew.xp) == 1,
    }
    return next((symbol for symbol, applies in marks.items() if applies), "account-group-outline")


def _hint(each: CrewRow) -> str:
    xp = each.crew.xp
    lines = [
        f"{each.title} ({each.rank})" if each.crew.name else each.title,
        f"{figure(each.held)} in custody" if each.held else "",
        _STANCES[each.crew.stance] if each.crew.stance else "",
        "XP: " + " to ".join(dict.fromkeys(map(figure, (min(xp), max(xp)))))
        if xp and not each.crew.character_id
        else "",
    ]
    return "\n".join(filter(None, lines))


class MembersPage(ExplainedPage[Syndicate]):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        odds: list[Column[CrewRow]] = odds_columns(lambda each: each.prospect.quote)
        columns: list[Column[CrewRow]] = [
            Column("Who", lambda each: each.title + (f" ({each.rank})" if each.crew.name else ""), symbol=_symbol),
            figure_column("No.", lambda each: each.size, 44),
            Column(
                "Orders",
                lambda each: each.orders,
                width=148,
                ink=lambda each: "bad" if each.orders == "None" or bool(each.prospect.bar) else "",
            ),
            *odds,
            gold_column("Expected", lambda each: round(each.expected, -2), 96),
        ]
        self.table = Table(
            "Members",
            Layout(columns, lambda each: each.id, hint=_hint),
            empty="Nobody has joined yet. Add members, and give them orders.",
        )
        self._is_on_odds = False
        self.table.clicked.connect(lambda index: setattr(self, "_is_on_odds", columns[index.column()] in odds))
        self.explains(self.table, self._figure_of)
        self.table.opened.connect(self._order)
        add: dict[str, Callable[[], object]] = {
            "Ruffians…": self._hire,
            "Followers of any class…": self._enlist,
            "From the roster…": self._bring_in,
        }
        more: dict[str, Callable[[], object]] = {
            "Split off or move…": self._move,
            "Name, wage and attitude…": self._edit,
            "Explain or override the throw": self._show_throw,
            "Open on the roster": self._open,
            "Dismiss…": self._dismiss,
        }
        orders = button("Orders…", self._order, "script-text-outline", "primary")
        others = menu_button("More", more)
        self.table.enables(orders, others)
        self.setLayout(
            column(row(orders, menu_button("Add", add, "account-plus-outline"), others, STRETCH), self.table)
        )

    def fill(self, view: View) -> None:
        self.table.show_rows(reports.crew_rows(view, self.subject))

    def _figure_of(self, each: CrewRow) -> Line:
        return each.throw if each.throw and self._is_on_odds else each.prospect.net

    def _show_throw(self) -> None:
        if (chosen := self.table.chosen()).throw is None:
            raise Refusal(f"{chosen.title} makes no throw on these orders.")
        self._is_on_odds = True
        self.why.follow(self, self._explained)

    def _order(self) -> None:
        OrdersDialog(self.desk, self, self.subject, self.table.selected() or [self.table.chosen()]).open()

    def _add(self, title: str, fields: list[Any], action: Callable[..., int], intro: str, **values: Any) -> None:
        """Their orders are the next thing to give, so they are left selected."""

        def submit(given: dict[str, Any]) -> None:
            self.table.select(self.do(title, action, self.subject.id, **given))
            self.table.picked.emit(self.table.current())

        ask(self, title, "Add", fields, submit, values, intro=intro)

    def _hire(self) -> None:
        def hire(tx: Tx, syndicate_id: int, kind: str, **given: Any) -> int:
            return actions.enlist(tx, syndicate_id, ruffians[kind].class_key, ruffians[kind].level, **given)

        book = self.book
        ruffians = self.book.guilds.ruffians
        kinds = {
            key: f"{book.hirelings.kinds[key].name}, at {gp(usual_wage(each.class_key, each.level, book))}"
            for key, each in ruffians.items()
        }
        fields = [
            Choice("kind", "Kind", kinds),
            whole_field("quantity", "Number"),
            Typed("name", "Name", placeholder="None"),
        ]
        self._add(
            "Hire ruffians",
            fields,
            hire,
            "To roll for who can be found, recruit them on the roster, and add them from there.",
            quantity=1,
        )

    def _enlist(self) -> None:
        fields = [
            Choice("class_key", "Class", {key: each.name for key, each in self.book.classes.items()}),
            whole_field("level", "Level"),
            whole_field("quantity", "Number"),
            Typed("name", "Name", placeholder="None"),
        ]
        intro = "They are paid a ruffian's rate where the book has one, and otherwise a henchman's."
        self._add(
            "Add members",
            fields,
            actions.enlist,
            intro,
            class_key=self.book.guilds.level_zero_becomes,
            level=1,
            quantity=1,
        )

    def _bring_in(self) -> None:
        def bring(tx: Tx, syndicate_id: int, who: tuple[str, int] | None = None) -> int:
            if who is None:
                raise Refusal("Nobody is left to add.")
            return (actions.enlist_hirelings if who[0] == "hireling" else actions.enlist_character)(
                tx, syndicate_id, who[1]
            )

        with self.desk.read() as view:
            field = Choice("who", "Who", queries.recruits(view, self.subject), searchable=True)
        self._add(
            "Add from the roster",
            [field],
            bring,
            "Hired ruffians move to the syndicate's payroll. A henchman stays on the employer's.",
        )

    def _move(self) -> None:
        chosen = self.table.chosen()
        with self.desk.read() as view:
            syndicates = {each.id: each.name for each in queries.tended(view)}
        fields = [
            whole_field("quantity", "Number"),
            Typed("name", "Name", placeholder="None"),
            Choice("syndicate_id", "To", syndicates),
        ]
        values = {"quantity": 1, "syndicate_id": self.subject.id}
        self.ask_to(
            "Split off or move",
            "Move",
            fields,
            actions.move_members,
            chosen.id,
            values=values,
            intro="They become a crew that can have orders of its own.",
        )

    def _edit(self) -> None:
        def edit(tx: Tx, wage: int | None = None, **given: Any) -> None:
            actions.give_orders(tx, [crew.id], wage=wage, **given)

        crew = self.table.chosen().crew
        fields: list[Field] = []
        if not crew.character_id:
            fields.append(Typed("name", "Name", placeholder="None"))
        fields += [
            money_field(
                "wage", "Wage a month, each", placeholder=gp(usual_wage(crew.class_key, crew.level, self.book))
            ),
            Choice("stance", "Attitude", _STANCES),
        ]
        self.ask_to("Change a crew", "Apply", fields, edit, values=vars(crew))

    def _open(self) -> None:
        crew = self.table.chosen().crew
        self.desk.go(
            Link(
                Subject.CHARACTER,
                crew.character_id or self.do("Put a member on the roster", actions.put_on_roster, crew.id),
            )
        )

    def _dismiss(self) -> None:
        crew = self.table.chosen().crew
        self.ask_to(
            "Dismiss members",
            "Dismiss",
            [whole_field("quantity", "Number")],
            actions.dismiss_members,
            crew.id,
            values={"quantity": len(crew.xp)},
        )
