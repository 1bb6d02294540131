"""A party's encounters, beside the one that is being played."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QPushButton, QStackedLayout

from acks_desktop.campaign.adventure.encounters import actions, fight_actions
from acks_desktop.campaign.adventure.encounters.escape import evasion
from acks_desktop.campaign.adventure.encounters.met_creatures import fighters
from acks_desktop.campaign.adventure.encounters.queries import (
    EncounterRow,
    OpenEncounter,
    encounter_rows,
    hoard_of,
    standing,
    treasure_summary,
)
from acks_desktop.campaign.adventure.encounters.sources import scene_of
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count, parse_whole
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.adventure.encounters import dialogs
from acks_desktop.ui.screens.adventure.encounters.met import Met, met_rows, met_table
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    button,
    column,
    empty_page,
    holding,
    label,
    menu_button,
    prose,
    row,
    scrolled,
    set_entries,
    show_lines,
    yielding,
)
from acks_desktop.ui.widgets.folding import Folding
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_LIST_WIDTH = 232


class EncounterTab(PartyTab):
    _now: OpenEncounter

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._current = self._newest = 0
        self._has_scene = False
        columns: list[Column[EncounterRow]] = [
            Column("Met", lambda each: each.title, symbol=lambda each: "pin-outline" if each.pinned else ""),
            Column(
                "", lambda each: each.outcome or "Now", width=76, ink=lambda each: "muted" if each.outcome else "accent"
            ),
        ]
        layout = Layout(
            columns, lambda each: each.id, hint=lambda each: each.place, is_bold=lambda each: not each.outcome
        )
        self._list = Table("Encounters", layout, sortable=False)
        self._met = met_table(self._set_number)
        self._why = WhyPanel(desk, 212)
        self._cards = self._why.cards(5)
        self._title = yielding(label("", "title"))
        self._place, self._details, self._account = (prose("", role) for role in ("muted", "", "muted"))
        self._latest = prose("", "notice")
        self._treasure = prose()
        self._hoard = button(
            "Open it", lambda: desk.go(Link(Subject.HOARD, self._now.encounter.hoard_id)), "treasure-chest", "link"
        )
        self._fight = button("Fight", self._start_fight, "sword-cross", "primary", "Take them to the combat tracker")
        self._flee = button("Flee…", lambda: dialogs.ask_flight(self, self._now), "run-fast")
        self._parley = button("Parley…", lambda: dialogs.ask_parley(self, self._now), "forum-outline")
        self._again = button("Meet again", lambda: self._change("Meet again", actions.meet_again), "replay")
        self._pin = button("Pin the lair…", lambda: dialogs.ask_pin(self, self._now), "pin-outline")
        self._more = menu_button("More", {})
        answers = row(self._fight, self._flee, self._parley, self._again, self._pin)
        others = row(
            button("Adjust…", lambda: dialogs.ask_adjustments(self, self._now), "tune", hint="Real dice and modifiers"),
            self._more,
            STRETCH,
            button(
                "Carry on", self._carry_on, "arrow-right", hint="Part ways, and go back to the journey or the dungeon"
            ),
        )
        page = column(
            *(self._met, self._details),
            column(row(label("Treasure", "strong"), self._hoard, STRETCH), self._treasure, gap=2),
            column(label("How it was rolled", "strong"), self._account, gap=2),
            STRETCH,
        )
        detail = column(
            column(self._title, self._place, gap=0),
            row(*((card, 1) for card in self._cards)),
            Folding(answers, others),
            self._latest,
            (scrolled(page), 1),
        )
        listing = holding(column(row(*self._roll_buttons("")), self._list))
        listing.setFixedWidth(_LIST_WIDTH)
        self._pages = QStackedLayout(self)
        purpose = "What the party meets, how many, how far off, who is surprised and how they react, in one click."
        self._pages.addWidget(empty_page("paw-outline", "Nothing met yet", purpose, *self._roll_buttons("primary")))
        self._pages.addWidget(holding(row(listing, (detail, 1), self._why, gap=2 * GAP)))
        self._list.picked.connect(self._pick)
        self._met.picked.connect(self._describe)

    def _roll_buttons(self, role: str) -> tuple[QPushButton, QPushButton]:
        return (
            button(
                "Roll here",
                self._roll,
                "dice-multiple-outline",
                role,
                "On the table for the party's hex or dungeon level",
            ),
            button("Choose…", partial(dialogs.ask_roll, self), hint="Another table, a chosen monster, or real dice"),
        )

    def fill(self, view: View) -> None:
        rows = encounter_rows(view, self.party_id)
        self._has_scene = scene_of(view, self.party_id) is not None
        self._pages.setCurrentIndex(int(bool(rows)))
        self._list.show_rows(rows)
        if rows:
            newest = 0 if rows[0].outcome else rows[0].id
            if newest not in (0, self._newest) or all(each.id != self._current for each in rows):
                self._current = rows[0].id
            self._newest = newest
            self._list.select(self._current)
            self._show(view)

    def _pick(self, picked: EncounterRow | None) -> None:
        if picked:
            self._current = picked.id
            with self.desk.read() as view:
                self._show(view)

    def _show(self, view: View) -> None:
        self._now = now = standing(view, self._current)
        encounter = now.encounter
        caught = len(now.surprised)
        self._title.setText(encounter.title + (", in a lair" if encounter.in_lair else ""))
        self._place.setText(f"{view.calendar.show(encounter.day)} · {encounter.place}")
        party = "Ready" if not caught else "Surprised" if caught == len(now.company.able) else f"{caught} surprised"
        if now.followers_surprised and not caught:
            party = "Hands surprised" if now.company.able else "Surprised"
        distance, ours, theirs, reaction, escape = self._cards
        distance.show_line(now.distance, "feet" if encounter.setting == "dungeon" else "yards", caption="Distance")
        ours.show_line(now.party_surprise, f"surprise roll {now.party_surprise.text}", party, "The party")
        theirs.show_line(
            now.foe_surprise,
            f"surprise roll {now.foe_surprise.text}",
            "Surprised" if now.foes_surprised else "Ready",
            "They",
        )
        reaction.show_line(now.reaction_roll, f"rolled {now.reaction_roll.text}", now.reaction.name)
        escape.show_line(evasion(view, now), f"from {count(fighters(encounter), 'foe')}")
        self._why.refresh(None)
        show_lines(self._latest, [f"{encounter.latest}."] if encounter.latest else [])
        hoard = hoard_of(view, encounter)
        self._treasure.setText(treasure_summary(view, hoard))
        self._hoard.setVisible(hoard is not None)
        self._account.setText("\n".join(encounter.account))
        self._met.show_rows(met_rows(now, view.book))
        self._met.fit_height()
        if self._met.current() is None:
            self._met.select(0, reveal=False)
        self._describe()
        self._offer()

    def _describe(self) -> None:
        met = self._met.current()
        self._details.setText(met.details if met else "")

    def _offer(self) -> None:
        encounter = self._now.encounter
        for each in (self._fight, self._flee, self._parley):
            each.setVisible(not encounter.outcome)
        self._again.setVisible(bool(encounter.outcome))
        self._pin.setVisible(encounter.in_lair and encounter.map_id is not None and not encounter.pinned)
        entries: dict[str, Callable[[], object]] = {
            "Sneak past…": lambda: dialogs.ask_sneaking(self, self._now),
            "Drop a lure…": lambda: dialogs.ask_lure(self, self._now),
        }
        if not encounter.outcome:
            entries["Outwitted: award their XP"] = lambda: self._change("Outwit them", fight_actions.outwit)
        if encounter.members and not encounter.outcome:
            entries["Fight only some of them…"] = lambda: dialogs.ask_skirmish(self, self._now)
        if encounter.npcs:
            entries["Put this NPC on the roster"] = self._enrol
            entries["Make this NPC two henchmen"] = lambda: self._change(
                "Add henchmen", actions.split_into_henchmen, self._row()
            )
        entries["Discard the encounter"] = lambda: self._change("Discard the encounter", actions.discard_encounter)
        set_entries(self._more, entries)

    def _change(self, title: str, action: Callable[..., object], *arguments: object) -> Any:
        return self.do(title, action, self._current, *arguments)

    def _row(self) -> int:
        met = self._met.current()
        return met.place if met else -1

    def _roll(self) -> None:
        if self._has_scene:
            self.do("Roll an encounter", actions.roll_encounter, self.party_id)
        else:
            dialogs.ask_roll(self)

    def _set_number(self, met: Met, typed: str) -> None:
        if self._now.encounter.npcs:
            raise Refusal("There is only one of each NPC.")
        self._change("Change the number met", actions.set_number, met.place, parse_whole(typed))

    def _start_fight(self) -> None:
        self._change("Start the fight", fight_actions.fight)
        self.desk.go(Link(Subject.COMBAT, self.party_id))

    def _enrol(self) -> None:
        self.desk.go(
            Link(Subject.CHARACTER, self._change("Put an NPC on the roster", actions.put_on_roster, self._row()))
        )

    def _carry_on(self) -> None:
        if not self._now.encounter.outcome:
            self._change("Part ways", actions.part_ways)
        with self.desk.read() as view:
            scene = scene_of(view, self.party_id)
        self.desk.go(Link(Subject.DELVE if scene and scene.level else Subject.TRAVEL, self.party_id))


create = EncounterTab
