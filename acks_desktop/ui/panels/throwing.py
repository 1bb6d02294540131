"""Rolling any throw or save on a sheet, for one character or for several."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.proficiencies.queries import Attempt, attempts, living_members, throws_open_to
from acks_desktop.campaign.people.proficiencies.throw_actions import Thrown, make_throws
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import capitalized
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.working import Counter
from acks_desktop.ui.widgets.fields import Choice, Ticks, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_MOST_THROWING = 100


class ThrowDialog(Counter):
    """`groups` are those who can be chosen to throw, by name."""

    def __init__(self, desk: Desk, parent: QWidget, groups: Mapping[str, Sequence[int]], throw: str = "") -> None:
        self._groups = groups
        self._results: dict[int, Thrown] = {}
        self._who = Choice("who", "Who", {name: name for name in groups})
        self._throw = Choice("throw", "Throw", {}, searchable=True)
        self._modifier = whole_field("modifier", "Modifier", placeholder="+1 helps")
        self._dice = real_dice_field("a d20 each, from the top")
        self._situations = Ticks("situations", "Circumstances", {}, 3)
        self._form = Form([self._throw, self._who, self._modifier, self._dice])
        self._when = Form([self._situations], 1)
        self.table = Table("Throwing", self._layout(), sortable=False, empty="Nobody has that throw.")
        super().__init__(desk, parent, "Throw or save", "Roll", self._form, self._when, (self.table, 1), width=600)
        self.resize(600, 540)
        self.catch_up()
        self._throw.show_value(throw)
        self.catch_up()
        for field in (self._who, self._throw, self._modifier, self._situations):
            field.typing.connect(self._start_afresh)
        (self._dice if throw else self._throw).widget.setFocus()

    def _layout(self) -> Layout[Attempt]:
        def face(each: Attempt) -> int | None:
            return thrown.face if (thrown := self._results.get(each.character_id)) else None

        def saying(made: str, failed: str, each: Attempt) -> str:
            thrown = self._results.get(each.character_id)
            return (made if thrown.is_made else failed) if thrown else ""

        columns: list[Column[Attempt]] = [
            Column("Character", lambda each: each.name),
            Column("Needs", lambda each: each.needs.text, width=72, right=True),
            Column("Roll", face, width=64, right=True),
            Column(
                "Result",
                partial(saying, "Succeeds", "Fails"),
                width=136,
                symbol=partial(saying, "check-bold", "close-thick"),
                ink=partial(saying, "accent", "muted"),
            ),
        ]
        return Layout(columns, lambda each: each.character_id, hint=lambda each: each.needs.account())

    def _start_afresh(self) -> None:
        self._results = {}
        self.catch_up()

    def refresh(self, view: View) -> None:
        ids = self._groups[self._who.value()]
        self._throw.set_options(throws_open_to(view, ids))
        try:
            tried = attempts(view, ids, self._throw.value(), self._situations.value(), self._modifier.value() or 0)
        except Refusal:  # half typed
            return
        situations = [line.why for each in tried for line in each.circumstances]
        self._situations.set_options({each: capitalized(each) for each in situations})
        self._when.setVisible(bool(situations))
        self.table.show_rows(tried)
        self.table.viewport().update()

    def act(self) -> None:
        given = {key: value for key, value in self._form.values().items() if value is not None}
        who = given.pop("who")
        throw = partial(make_throws, character_ids=self._groups[who], situations=self._situations.value(), **given)
        self._results = self.desk.act(f"{who}: {self._throw.text()}", throw)
        self._dice.show_value(None)
        self.catch_up()


def ask_to_throw(parent: QWidget, desk: Desk, character_ids: Sequence[int], throw: str = "") -> None:
    """For these, or else for the party of the first."""
    if len(character_ids) > _MOST_THROWING:
        raise Refusal(f"At most {_MOST_THROWING} can throw at once.")
    with desk.read() as view:
        first = view.get(Character, character_ids[0])
        groups = {first.name if len(character_ids) == 1 else "Those selected": character_ids}
        if party := living_members(view, first.party_id):
            groups["The whole party"] = party
    ThrowDialog(desk, parent, groups, throw).open()


def ask_party_to_throw(parent: QWidget, desk: Desk, party_id: int) -> None:
    with desk.read() as view:
        party = living_members(view, party_id)
        singly = {view.get(Character, each).name: [each] for each in party}
    if not party:
        raise Refusal("Choose a party with someone in it.")
    ThrowDialog(desk, parent, {"The whole party": party, **singly}).open()
