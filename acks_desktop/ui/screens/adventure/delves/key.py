"""What is where the party stands: whom it has met, the room's key, and what happened there before."""

from functools import partial

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.adventure.aftermath.stashes import lying_here
from acks_desktop.campaign.adventure.delves.move_actions import take_stairs
from acks_desktop.campaign.adventure.encounters import fight_actions
from acks_desktop.campaign.adventure.encounters.met_creatures import roll_call
from acks_desktop.campaign.adventure.encounters.queries import OpenEncounter, standing
from acks_desktop.campaign.adventure.floor_plans.queries import ShownLevel
from acks_desktop.campaign.adventure.world.memory import has_a_trap
from acks_desktop.campaign.adventure.world.queries import stat_lines
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.treasure.queries import treasure_in
from acks_desktop.rules.floor_plans.plan import Feature, Square
from acks_desktop.rules.treasure.hoards import gathered
from acks_desktop.rules.world.traps import TRAP_STATES, is_armed
from acks_desktop.store.tables.combat import Fight
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.encounters import Encounter
from acks_desktop.store.tables.world import Room
from acks_desktop.ui.screens.adventure.delves.tasks import Tasks
from acks_desktop.ui.screens.adventure.encounters import dialogs
from acks_desktop.ui.screens.adventure.loot import ask_to_carry
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.widgets.basics import STRETCH, Part, button, column, holding, label, prose, refill, row, scrolled

_LATEST = 8  # of the things that have happened in a room


def _opening_in_words(now: OpenEncounter) -> str:
    caught = len(now.surprised)
    words = [f"{now.feet}′ away, and {now.reaction.name.lower()} ({now.reaction_roll.text})."]
    if caught:
        words.append(
            "The party is surprised." if caught == len(now.company.able) else f"Surprised: {caught} of the party."
        )
    if now.foes_surprised:
        words.append("They are surprised.")
    if now.encounter.latest:
        words.append(f"{now.encounter.latest}.")
    return " ".join(words)


class RoomKey(QWidget):
    def __init__(self, tab: PartyTab, tasks: Tasks) -> None:
        super().__init__()
        self._tab = tab
        self._tasks = tasks
        self.room_id: int | None = None
        self._body = column(margin=12, gap=4)
        self.setLayout(column(holding(column(scrolled(self._body)), "panel")))

    def show_place(self, view: View, delve: Delve, level: ShownLevel | None, square: Square | None) -> None:
        room = view.get(Room, delve.room_id) if delve.room_id else None
        self.room_id = delve.room_id
        title = f"{room.number}. {room.name}".rstrip(". ") if room else "A passage" if square else delve.name
        parts: list[Part] = [prose(title, "heading"), *self._danger(view, delve)]
        if level and square and (feature := level.plan.features.get(square)):
            parts += self._underfoot(feature)
        if room:
            parts += self._contents(view, room)
        for hoard in lying_here(view, delve.party_id):
            take = button("Take it…", partial(ask_to_carry, self._tab, delve.party_id, hoard.id), "sack", "link")
            title = "Treasure" if room and room.hoard_id == hoard.id else "Lying here"
            parts += [
                4,
                row(label(title, "strong"), STRETCH, take),
                prose(gathered(treasure_in(view, hoard.id).lots).text),
            ]
        if room and level and (exits := level.exits_in_words(room.id)):
            parts += [4, label("Ways out", "strong"), prose("\n".join(exits))]
        if room and room.history:
            past = (f"{view.calendar.show_briefly(day)}: {text}" for day, text in room.history[-_LATEST:])
            parts += [4, label("What has happened here", "strong"), prose("\n".join(past), "muted")]
        refill(self._body, *parts, STRETCH)

    def _danger(self, view: View, delve: Delve) -> list[Part]:
        go = self._tab.desk.go
        if fight := view.first(Fight, party_id=delve.party_id):
            back = button(
                "Back to the fight", partial(go, Link(Subject.COMBAT, delve.party_id)), "sword-cross", "primary"
            )
            return [prose(f"A fight is under way: {fight.title}.", "notice"), row(back, STRETCH)]
        encounter = view.first(Encounter, party_id=delve.party_id, outcome="")
        if encounter is None:
            return []
        now = standing(view, encounter.id)
        buttons = row(
            button("Fight", partial(self._fight, encounter.id), "sword-cross", "primary"),
            button("Flee…", partial(dialogs.ask_flight, self._tab, now)),
            button("Parley…", partial(dialogs.ask_parley, self._tab, now)),
            button("", partial(go, Link(Subject.ENCOUNTER, delve.party_id)), "tune", "quiet", "The whole encounter"),
            STRETCH,
            gap=4,
        )
        return [prose(f"Met: {roll_call(encounter)}. {_opening_in_words(now)}", "notice"), buttons]

    def _fight(self, encounter_id: int) -> None:
        self._tab.do("Start the fight", fight_actions.fight, encounter_id)
        self._tab.desk.go(Link(Subject.COMBAT, self._tab.party_id))

    def _underfoot(self, feature: Feature) -> list[Part]:
        if feature.kind in ("up", "down"):
            climb = partial(self._tab.pass_time, "Take the stairs", take_stairs)
            return [row(button(f"Take the stairs {feature.kind}", climb, f"stairs-{feature.kind}"), STRETCH)]
        if feature.kind == "trap":
            return self._trap(feature.text, feature.state)
        return [prose(feature.text)] if feature.text else []

    def _trap(self, text: str, state: str) -> list[Part]:
        heading: list[Part] = [label(f"Trap: {TRAP_STATES[state].lower()}", "strong"), STRETCH]
        if state == "found":
            heading.append(button("Remove it", partial(self._tasks.attempt, "remove_traps"), role="link"))
        if is_armed(state):
            heading.append(button("Risk it", self._tasks.risk_trap, role="link", hint="Roll to see whether it springs"))
        return [4, row(*heading), prose(text, "" if is_armed(state) else "muted")]

    def _contents(self, view: View, room: Room) -> list[Part]:
        parts: list[Part] = [prose(room.notes)] if room.notes else []
        if has_a_trap(room, view.book):
            parts += self._trap(room.feature, room.trap_state)
        elif room.feature:
            parts.append(prose(room.feature))
        if room.monsters and not room.cleared:
            parts += [4, label("Monsters", "strong")]
            parts += [prose(f"{name}: {line}", "caption") for name, line in stat_lines(view, room)]
        return parts
