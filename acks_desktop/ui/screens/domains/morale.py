"""A domain's morale: the coming roll with its odds, unrest, and lasting effects."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.actions import edit_domain
from acks_desktop.campaign.land.domains.morale_outlook import Outlook
from acks_desktop.campaign.land.domains.order_actions import add_effect, remove_effect
from acks_desktop.campaign.land.domains.queries import effect_rows
from acks_desktop.rules.domains import morale
from acks_desktop.rules.tables.domains import MoraleRules
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.domains.page import DomainPage
from acks_desktop.ui.widgets.basics import STRETCH, button, prose, row, scrolled_page
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed, money_field, whole_field
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table


def morale_choice(rules: MoraleRules) -> Choice:
    scores = sorted(rules.levels, reverse=True)
    return Choice("morale", "Morale now", {score: morale.morale_name(score, rules) for score in scores})


class NextRoll(QWidget):
    """Each modifier, beside the chance of each result."""

    def __init__(self, why: WhyPanel) -> None:
        super().__init__()
        self._modifiers = why.lines_table("The season's roll", bold=("total",), value_width=48)
        self._odds = why.lines_table("Odds of the result", value_width=56)
        self.setLayout(row(self._modifiers, self._odds))

    def show_outlook(self, outlook: Outlook) -> None:
        total = replace(outlook.modifier, label="Added to the dice", key="total")
        self._modifiers.show_rows([*total.parts, total, outlook.base])
        self._odds.show_rows(outlook.odds)
        for table in (self._modifiers, self._odds):
            table.fit_height(max(len(total.parts) + 2, len(outlook.odds)))


class MoralePage(DomainPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        form = self.own_fields(
            2, morale_choice(desk.book.domains.morale), Tick("new_religion", "A new religion this season")
        )
        self._next = NextRoll(why)
        self._effects = prose()
        self._slay = button("Fight the bandits", self._fight_bandits, "sword")
        self._defeat = button("The rebel hero is defeated", self._defeat_hero, "flag-outline")
        columns: list[Column[tuple[int, str, str]]] = [
            Column("Lasting effect", lambda each: each[1], width=200),
            Column("What it does", lambda each: each[2]),
        ]
        self._lasting = Table("Lasting effects", Layout(columns, lambda each: each[0]), sortable=False)
        self._end = button("End it", self._end_effect, "close")
        self._lasting.enables(self._end)
        self.setLayout(
            scrolled_page(
                form,
                self._effects,
                self._next,
                self._lasting,
                row(button("Add an effect…", self._add_effect, "plus"), self._end, self._slay, self._defeat, STRETCH),
            )
        )

    def fill(self, view: View) -> None:
        report = self.subject
        domain = report.domain
        lasting = effect_rows(view, report.domain.id)
        self._next.show_outlook(Outlook(report.base_morale, report.next_morale_roll, report.morale_odds))
        self._effects.setText(" ".join(report.morale_effects))
        bandits = morale.bandits(domain.families, domain.morale, view.book.domains.morale)
        self._slay.setVisible(bool(bandits or domain.rebel_hero))
        self._defeat.setVisible(domain.rebel_hero > 0)
        self._lasting.show_rows(lasting)
        self._lasting.fit_height()
        for widget in (self._lasting, self._end):
            widget.setVisible(bool(lasting))

    def _fight_bandits(self) -> None:
        from acks_desktop.campaign.adventure.war.frontier_actions import hunt_bandits

        self.desk.go(Link(Subject.BATTLE, self.do("Fight the bandits", hunt_bandits, self.domain.id)))

    def _defeat_hero(self) -> None:
        self.do("Defeat the rebel hero", edit_domain, self.domain.id, rebel_hero=0)

    def _add_effect(self) -> None:
        fields = [
            Typed("label", "What it is", placeholder="Such as a blight"),
            whole_field("months", "Months", placeholder="Until it is ended"),
            money_field("land", "Land revenue a family", placeholder="No change", hint="Such as −1"),
            whole_field("morale", "Morale", placeholder="No change", hint="Shifts the score and its base"),
            money_field("garrison", "More garrison needed a family", placeholder="None"),
        ]
        self.ask_to("Add a lasting effect", "Add", fields, add_effect, self.domain.id)

    def _end_effect(self) -> None:
        if chosen := self._lasting.current():
            self.do(f"End {chosen[1]}", remove_effect, chosen[0])
