"""One room of a dungeon."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from acks_desktop.campaign.adventure.delves.move_actions import enter_room
from acks_desktop.campaign.adventure.world import room_actions as actions
from acks_desktop.campaign.adventure.world.memory import has_a_trap
from acks_desktop.campaign.adventure.world.queries import stat_lines
from acks_desktop.campaign.adventure.world.rooms import stock_of
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.naming import names_by_id
from acks_desktop.campaign.base.view import View
from acks_desktop.rules.tables.monster_notation import plural
from acks_desktop.rules.world.traps import TRAP_STATES
from acks_desktop.store.tables.world import Room
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets import choices
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    Part,
    button,
    column,
    holding,
    label,
    menu_button,
    prose,
    refill,
    row,
    scrolled,
    set_entries,
    tip,
)
from acks_desktop.ui.widgets.fields import Choice, Field, Notes, Tick, Typed, money_field, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Form, ask


class RoomPanel(Acting):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._room: Room | None = None
        self._forms = (
            Form([Typed("name", "Room"), whole_field("number", "Number")], 2, self._apply),
            Form(
                [
                    Notes("feature", "Trap or wonder", height=76),
                    Notes("notes", "Notes", height=60),
                    Tick("cleared", "Cleared"),
                ],
                1,
                self._apply,
            ),
            Form([Choice("trap_state", "Its trap is", TRAP_STATES)], 1, self._apply),
        )
        self._stock = column(gap=3)
        rerolls = {"On the stocking table": partial(self._reroll, "")}
        rerolls |= {
            f"As: {each.name.lower()}": partial(self._reroll, key) for key, each in desk.book.dungeons.contents.items()
        }
        rerolls["With real dice…"] = self._ask_to_reroll  # type: ignore[assignment]
        delete = button(
            "", lambda: self._do("Delete a room", actions.delete_room), "trash-can-outline", "quiet", "Delete the room"
        )
        self._enter = menu_button("Enter", {}, "door-open")
        self._enter.setToolTip("Put a party in this room, and go on with its delve.")
        self.buttons = row(menu_button("Reroll", rerolls, "dice-multiple-outline"), self._enter, STRETCH, delete)
        self._body = scrolled(
            column(
                self._forms[0],
                self.buttons,
                self._stock,
                self._forms[1],
                self._forms[2],
                STRETCH,
                margin=12,
            )
        )
        self.setLayout(column(holding(column(self._body), "panel")))
        self.setFixedWidth(320)

    def _do(self, title: str, action: Any, *arguments: Any, **keywords: Any) -> Any:
        return self._room and self.do(title, action, self._room.id, *arguments, **keywords)

    def _apply(self, field: Field, value: Any) -> None:
        self._do(f"Change a room’s {field.title.lower()}", actions.edit_room, **{field.key: value})

    def _reroll(self, contents: str) -> None:
        self._do("Reroll a room", actions.reroll_room, contents)

    def _go_in(self, party_id: int) -> None:
        self._do("Enter a room", enter_room, party_id)
        self.desk.go(Link(Subject.DELVE, party_id))

    def show_room(self, view: View, room: Room | None, exits: Sequence[str]) -> None:
        self._room = room
        self._body.setVisible(room is not None)
        if room is None:
            return
        for form in self._forms:
            form.show_values(room.model_dump(), room.id)
        set_entries(
            self._enter,
            {f"With {name}": partial(self._go_in, each) for each, name in names_by_id(view, "party").items()},
        )
        self._forms[2].setVisible(has_a_trap(room, view.book))
        meeting = stock_of(room).meeting
        monsters = prose(room.monsters or "None", "strong" if room.monsters else "muted")
        monsters.setToolTip(tip("\n".join(meeting.account) if meeting else ""))
        figures: list[Part] = [prose(f"{name}: {line}", "caption") for name, line in stat_lines(view, room)]
        past = [f"{view.calendar.show_briefly(day)}: {text}" for day, text in room.history]
        refill(
            self._stock,
            _heading("Monsters", self._ask_for_monsters),
            monsters,
            *figures,
            _heading("Treasure", self._ask_for_treasure),
            prose(room.riches or "None", "" if room.riches else "muted"),
            label("Ways out", "heading"),
            prose("\n".join(exits) or "None is drawn", "" if exits else "muted"),
            *([label("What has happened here", "heading"), prose("\n".join(past), "muted")] if past else []),
        )

    def _ask_to_reroll(self) -> None:
        if self._room:
            intro = "The first is the d100 for Dungeon Stocking. The app rolls whatever else is needed."
            self.ask_to(
                "Reroll a room", "Reroll", [real_dice_field("d100")], actions.reroll_room, self._room.id, intro=intro
            )

    def _ask_for_monsters(self) -> None:
        assert self._room
        with self.desk.read() as view:
            monsters = {"": "None"} | choices.monsters(view)
            monsters |= {key: f"{each.name} (a class)" for key, each in view.book.classes.items() if each.first_level}
        meeting = stock_of(self._room).meeting
        members = meeting.group.members if meeting and meeting.group else ()
        kept = {str(place): each.number for place, each in enumerate(members)}
        fields: list[Field] = [
            whole_field(str(place), plural(each.name).capitalize()) for place, each in enumerate(members)
        ]
        fields += [
            Choice("monster", "Monster to add" if members else "Monster", monsters, searchable=True),
            whole_field("number", "Number", placeholder="Roll"),
            whole_field("level", "Level, for a class", placeholder="1"),
            Tick("in_lair", "In its lair"),
        ]

        def submit(given: dict[str, Any]) -> None:
            numbers = [given.pop(place) for place in kept]
            self._do("Set the monsters", actions.set_monsters, kept=numbers, **given)

        intro = "A number that you type is exact, and 0 removes a kind. A lair brings its leaders, young and treasure."
        ask(self, "Set the monsters", "Apply", fields, submit, kept, intro=intro)

    def _ask_for_treasure(self) -> None:
        assert self._room
        fields = [
            Typed("letters", "Roll treasure types", placeholder="Such as E, or Q N"),
            Tick("keep", "Keep what is there"),
            Typed("what", "Add coins, magic or things", placeholder="600 sp, sword +1"),
            money_field("value", "The thing’s worth", placeholder="Nothing"),
        ]
        intro = "A minus takes away, as in “-40 gp, -crown”. To remove it all, clear the tick and leave the rest empty."
        self.ask_to(
            "Set the treasure", "Apply", fields, actions.set_treasure, self._room.id, values={"keep": True}, intro=intro
        )


def _heading(title: str, change: Any) -> Part:
    edit = button("", change, "pencil-outline", "quiet", f"Set the {title.lower()}")
    return row(label(title, "heading"), STRETCH, edit)
