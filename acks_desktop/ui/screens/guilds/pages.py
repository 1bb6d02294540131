"""A syndicate's months, treasure maps, underbosses and terms; and an untended guild's figures."""

from dataclasses import replace
from functools import partial
from typing import Any

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.guilds import actions, management_actions, queries, reports, trial_actions
from acks_desktop.campaign.land.guilds.bosses import Branch, strain_on
from acks_desktop.campaign.land.guilds.reports import MarkedHoard
from acks_desktop.campaign.land.markets.queries import market_names
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import signed
from acks_desktop.rules.guilds.syndicates import latitude
from acks_desktop.rules.house_rules.marks import with_marks
from acks_desktop.store.tables.guilds import Haul, Syndicate
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.editing import EditPage
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.subjects import ExplainedPage, aloud
from acks_desktop.ui.screens.guilds.trials import defence_fields
from acks_desktop.ui.widgets.basics import STRETCH, button, column, prose, row
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed, money_field, real_dice_field, whole_field
from acks_desktop.ui.widgets.models import Column, Layout, figure_column, gold_column
from acks_desktop.ui.widgets.tables import Table


class MonthsPage(ExplainedPage[Syndicate]):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        names = {key: each.name for key, each in desk.book.guilds.hijinks.items()} | {"": "None"}
        columns: list[Column[Haul]] = [
            Column("Who", lambda each: each.who),
            figure_column("No.", lambda each: each.members, 44),
            Column("Hijink", lambda each: "By the table" if each.by_table else names[each.hijink], width=132),
            figure_column("Succeeded", lambda each: each.successes if each.hijink else None, 80),
            figure_column("Caught", lambda each: each.caught if each.hijink else None, 60),
            gold_column("Take", lambda each: each.take),
            gold_column("Wages", lambda each: each.wages or None, 80),
        ]
        self.table = Table(
            "Hauls", Layout(columns, lambda each: each.id), empty="Hijinks are rolled when the month closes."
        )
        self.explains(self.table, reports.explain_haul)
        self._month = Choice("month", "Month", {})
        self._net = Line("Net", 0)
        self._month.widget.setMinimumWidth(200)
        self._month.finished.connect(self._turn)
        self._total = button(
            "", lambda: why.follow(self, lambda: self._net), "help-circle-outline", "link", "The month's net"
        )
        self._shown: tuple[int, int | None] = (0, None)
        self.setLayout(column(row(self._month.widget, STRETCH, self._total), self.table))

    def fill(self, view: View) -> None:
        """It turns to the latest month that has been rolled, whenever there is a new one."""
        months = reports.months_of(view, self.subject.id) or [view.settings.open_month]
        self._month.set_options({month: view.calendar.show_month(month) for month in months})
        latest = next((month for month in months if month < view.settings.open_month), months[0])
        if self._shown != (self.subject.id, latest):
            self._shown = (self.subject.id, latest)
            self._month.show_value(latest)
        self.table.show_rows(view.all(Haul, syndicate_id=self.subject.id, month=self._month.value()))
        self._net = reports.month_result(view, self.subject.id, self._month.value())
        self._total.setText(f"Net, with the courts: {self._net.text}")

    def _turn(self) -> None:
        with self.desk.read() as view:
            self.fill(view)


class HoardsPage(ExplainedPage[Syndicate]):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        columns: list[Column[MarkedHoard]] = [
            Column("Found by", lambda each: each.lead.finder),
            gold_column("Hoard", lambda each: each.lead.value),
            figure_column("Miles", lambda each: each.lead.miles),
            Column("Hex", lambda each: each.where, width=96, right=True),
        ]
        empty = "Treasure-hunters find maps. Each marks a hoard on your map, which pays nothing until it is looted."
        self.table = Table("Treasure maps", Layout(columns, lambda each: each.lead.id), empty=empty)
        show = button(
            "Show on the map",
            lambda: desk.go(Link(Subject.SITE, self.table.chosen().lead.site_id)),
            "map-marker-outline",
        )
        loot = button("Looted…", self._loot, "treasure-chest")
        forget = button(
            "Strike off",
            lambda: self.do("Strike off a map", trial_actions.close_lead, self.table.chosen().lead.id),
            "close",
        )
        self.table.enables(loot, forget)
        self.table.enables(show, when=lambda each: each.place)
        self.setLayout(column(row(show, loot, forget, STRETCH), self.table))

    def fill(self, view: View) -> None:
        self.table.show_rows(reports.hoards(view, self.subject.id))

    def _loot(self) -> None:
        lead = self.table.chosen().lead
        intro = (
            "It goes to the boss as this month's hijink income. If a party divided it as treasure, strike it "
            "off instead."
        )
        self.ask_to(
            "Loot a hoard",
            "Bank it",
            [money_field("amount", "Brought back")],
            trial_actions.close_lead,
            lead.id,
            values={"amount": lead.value},
            intro=intro,
        )


class GuildPage(ExplainedPage[Syndicate]):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        self._strains: dict[int, str] = {}
        columns: list[Column[Branch]] = [
            Column("Syndicate", lambda each: each.syndicate.name),
            figure_column("Members", lambda each: each.members, 72),
            figure_column("Controls", lambda each: each.controlled, 68),
            figure_column("Ordered", lambda each: each.ordered if each.superiors else None, 68),
            figure_column(
                "Will stand for",
                lambda each: latitude(each.controlled, desk.book.guilds) if each.superiors else None,
                100,
            ),
            Column(
                "Loyalty roll",
                lambda each: self._strains[each.syndicate.id],
                width=120,
                right=True,
                ink=lambda _: "bad",
            ),
        ]
        layout = Layout(columns, lambda each: each.syndicate.id, lambda each: each.over and each.over.syndicate.id)
        self.table = Table("Guild", layout, sortable=False)
        self.explains(self.table, self._explain)
        self.table.opened.connect(lambda each: desk.go(Link(Subject.SYNDICATE, each.syndicate.id)))
        roll = button("Roll for loyalty…", self._roll, "dice-multiple-outline")
        self.table.enables(roll, when=lambda each: each.syndicate.strain is not None)
        about = (
            "A syndicate is in the guild of its boss's employer. Found one for a henchman, appoint a henchman to one, "
            "or hire a boss as a henchman. Those above have the take only of the crews that they give orders to."
        )
        self.setLayout(column(row((prose(about, "muted"), 1), roll), (self.table, 1)))

    def _explain(self, branch: Branch) -> Line:
        """Another syndicate's figure is overridden on its own page."""
        line = with_marks(partial(reports.explain_control, branch), self.book)
        return line if branch.syndicate.id == self.subject.id else replace(line, key="")

    def fill(self, view: View) -> None:
        top = queries.branch_of(view, self.subject)
        while top.over:
            top = top.over
        for branch in top.family():
            owed = branch.syndicate.strain
            strain = strain_on(view, branch)
            due = "" if strain is None else f"Monthly, at {signed(strain)}"
            self._strains[branch.syndicate.id] = due if owed is None else f"Due now, at {signed(owed)}"
        self.table.show_rows(top.family())

    def _roll(self) -> None:
        fields = [real_dice_field(self.book.hirelings.reaction_roll)]
        syndicate = self.table.chosen().syndicate
        intro = "One who resigns or turns hostile takes the syndicate with him."
        self.ask_to(
            "Roll for loyalty", "Roll", fields, aloud(trial_actions.roll_underboss_loyalty), syndicate.id, intro=intro
        )


class TermsPage(EditPage):
    def __init__(self, desk: Desk, _: WhyPanel) -> None:
        self._market = Choice("market_id", "Base of operations", {}, searchable=True)
        fields = [Typed("name", "Name"), self._market, *defence_fields(desk.book.guilds.court, {})]
        fields.append(money_field("hideout", "The hideout's value", hint="Typing it here costs nothing"))
        days = desk.book.guilds.court.days_to_trial
        about = (
            "The attorney, bribe, interpleader and fine are the usual defence, which a prisoner gets after "
            f"{days} days."
        )
        super().__init__(desk, actions.edit_syndicate, fields, 2, prose(about, "muted"))

    def show_subject(self, view: View, syndicate: Syndicate) -> None:
        bases: dict[Any, str] = {None: "None", **market_names(view)}
        self._market.set_options(bases)
        if isinstance(friends := self.form.fields["interpleader_id"], Choice):
            friends.set_options(queries.rulers(view))
        self.show_row(syndicate.id, syndicate.name, syndicate.model_dump())


class UntendedPage(ExplainedPage[Syndicate]):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        self._cards = why.cards(3, notes=False)
        about = (
            "An untended guild is a line of the book's table, and the month passes it by. Opening it puts its boss on "
            "the roster and lists its members, who then earn by the income table."
        )
        fields = [
            Typed("name", "Name"),
            whole_field("members", "Members"),
            Typed("boss_name", "Boss"),
            whole_field("boss_level", "The boss's level"),
            Tick("independent", "The city is in no realm"),
        ]
        opening = button(
            "Open it",
            lambda: self.do("Open a guild", management_actions.open_guild, self.subject.id),
            "door-open",
            "primary",
        )
        self._edit = EditPage(desk, actions.edit_syndicate, fields, 2, prose(about, "muted"), row(opening, STRETCH))
        self.setLayout(column(row(*((card, 1) for card in self._cards)), (self._edit, 1), gap=12))

    def fill(self, view: View) -> None:
        guild = self.subject
        for card, line in zip(self._cards, reports.untended_figures(view, guild), strict=True):
            card.show_line(line)
        self._edit.show_row(guild.id, guild.name, guild.model_dump())
