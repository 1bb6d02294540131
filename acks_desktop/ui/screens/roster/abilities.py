"""Proficiencies, class powers and conditions."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from acks_desktop.campaign.adventure.casting import talents
from acks_desktop.campaign.adventure.casting.offer import User, situation_of
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.health.queries import KINDS, summary_of
from acks_desktop.campaign.people.roster.advance_actions import forget_proficiency, learn_proficiency
from acks_desktop.campaign.people.roster.item_actions import add_condition, end_condition
from acks_desktop.core.names import Matcher
from acks_desktop.core.numbers import count
from acks_desktop.rules.roster.build import SLOTS
from acks_desktop.rules.roster.creation import on_list
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.roster.page import CharacterPage, effect_fields, take_effects
from acks_desktop.ui.widgets.basics import STRETCH, button, column, prose, row
from acks_desktop.ui.widgets.fields import Choice, whole_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table


class _Ability(NamedTuple):
    key: tuple[str, object]
    name: str
    kind: str
    summary: str
    remove: Callable[[], object] | None = None


class AbilitiesPage(CharacterPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        self._cards = why.cards(3)
        columns: list[Column[_Ability]] = [
            Column("Name", lambda each: each.name, width=232),
            Column("Kind", lambda each: each.kind, width=96),
            Column("What it does", lambda each: each.summary, ink=lambda _: "muted"),
        ]
        self.table = Table("Abilities", Layout(columns, lambda each: each.key), empty="No proficiencies yet.")
        self._summary = prose()
        self._remove = button("Remove", self._remove_current, "delete-outline", "quiet")
        self._use = button("Use…", self._use_current, "creation", hint="A power, a cure or a hired healer")
        buttons = row(
            self._use,
            button("Learn a proficiency…", self._learn, "plus"),
            button("Add a condition…", self._add_condition, "plus"),
            STRETCH,
            self._remove,
        )
        self.setLayout(column(row(*((card, 1) for card in self._cards)), buttons, (self.table, 1), self._summary))
        self.table.picked.connect(self._show_current)

    def fill(self, view: View) -> None:
        stats = self.sheet.stats
        for card, (slot, line) in zip(
            self._cards, (("class", stats.class_slots), ("general", stats.general_slots)), strict=False
        ):
            left = stats.open_slots[slot]
            card.show_line(
                line,
                f"{count(left, 'slot')} open" if left > 0 else f"{-left} too many" if left else "all spent",
                f"{line.value - left} of {line.value}",
            )
        self._cards[2].show_line(stats.extra_languages, "literate" if stats.is_literate else "cannot read")
        rows = [
            _Ability(
                ("condition", each.id),
                each.label,
                KINDS[each.kind],
                summary_of(view, each),
                partial(self.do, f"End {each.name}", end_condition, each.id),
            )
            for each in self.sheet.conditions
        ]
        for held in stats.proficiencies:
            forget = partial(
                self.do, f"Remove {held.name}", forget_proficiency, self.who, held.rank.key, held.rank.choice
            )
            name = held.name + (f" × {held.ranks}" if held.ranks > 1 else "")
            rows.append(
                _Ability(
                    ("rank", held.name),
                    name,
                    "Granted" if held.granted else SLOTS[held.rank.slot],
                    held.summary,
                    forget if held.ranks > held.granted else None,
                )
            )
        rows += [_Ability(("power", each.name), each.name, "Power", each.summary) for each in stats.powers]
        rows.append(_Ability(("arms", 0), "Arms and armor", "Training", stats.training.arms_summary))
        self._talents = {each.key: each.name for each in talents.offers(view, situation_of(view, User(self.who)))}
        self._use.setVisible(bool(self._talents))
        self.table.show_rows(rows)
        self._show_current()

    def _show_current(self) -> None:
        current = self.table.current()
        self._summary.setText(current.summary if current else "")
        self._remove.setEnabled(bool(current and current.remove))

    def _use_current(self) -> None:
        from acks_desktop.ui.panels.casting import CastDialog

        current = self.table.current()
        meant = (key for key, name in self._talents.items() if current and current.name.startswith(name))
        key = next(meant, None) or next(iter(self._talents))
        CastDialog(self, self.desk, {User(self.who): self.sheet.character.name}, key).open()

    def _remove_current(self) -> None:
        if (current := self.table.current()) and current.remove:
            current.remove()

    def _learn(self) -> None:
        book = self.desk.book
        class_key = self.sheet.character.class_key
        open_slots = self.sheet.stats.open_slots
        slot = Choice(
            "slot",
            "Slot",
            {
                key: f"{name} ({max(0, open_slots[key])} open)" if key in open_slots else "Free, from any list"
                for key, name in SLOTS.items()
            },
        )
        key = Choice("key", "Proficiency", {}, free=True)
        choice = Choice("choice", "Choice", {}, free=True)
        first = next((each for each, left in open_slots.items() if left > 0), "free")
        form = self.ask_to(
            "Learn a proficiency", "Learn", [slot, key, choice], learn_proficiency, self.who, values={"slot": first}
        )

        about = form.add_note()

        def follow_slot() -> None:
            key.set_options(
                {each: book.proficiencies[each].name for each in sorted(on_list(class_key, slot.value(), book))}
            )
            key.show_value(None)
            follow_key()

        def follow_key() -> None:
            listed = book.proficiencies.get(key.value())
            offered = (on_list(class_key, slot.value(), book).get(key.value()) or listed.choices) if listed else ()
            choice.set_options({each: each for each in offered})
            choice.show_value(next(iter(offered), None))
            choice.widget.setEnabled(bool(listed and listed.choose))
            about.setText(listed.summary if listed else "")

        def complete_key() -> None:
            names = {each: book.proficiencies[each].name for each in on_list(class_key, slot.value(), book)}
            if (
                len(meant := Matcher((name, each) for each, name in names.items()).complete(key.text())) == 1
                and key.value() != meant[0]
            ):
                key.show_value(meant[0])
                follow_key()

        slot.typing.connect(follow_slot)
        key.finished.connect(complete_key)
        key.typing.connect(follow_key)
        follow_slot()

    def _add_condition(self) -> None:
        def submit(given: dict[str, Any]) -> None:
            add = partial(add_condition, days=given.get("days"))
            self.do("Add a condition", add, self.who, given["name"], take_effects(given))

        listed = {key: each.name for key, each in self.desk.book.characters.conditions.items()}
        fields = [
            Choice("name", "Condition", listed, free=True, completes=True),
            whole_field("days", "Days", placeholder="Until it is removed"),
            *effect_fields(),
        ]
        intro = (
            "A listed condition brings its own effects. For a spell, wound or curse of yours, type a "
            "name and say what it changes."
        )
        ask(self, "Add a condition", "Add", fields, submit, intro=intro)
