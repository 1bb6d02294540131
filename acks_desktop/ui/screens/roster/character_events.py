"""What can happen to a character: experience, levels, wounds, energy drain and death."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.health.actions import heal, hurt, rest
from acks_desktop.campaign.people.roster import advance_actions as actions
from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.campaign.people.roster.queries import xp_awards
from acks_desktop.campaign.people.transformations.forms import form_taken
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.roster.aging import ask_for_years
from acks_desktop.ui.screens.roster.page import CharacterPage, class_choice
from acks_desktop.ui.screens.roster.poisons import ask_to_poison
from acks_desktop.ui.screens.roster.transformations import ask_for_hit_die, ask_to_transform
from acks_desktop.ui.widgets.basics import menu_button, row, set_entries
from acks_desktop.ui.widgets.fields import Field, Typed, real_dice_field, whole_field

_MOST_PREVIEWED = 16


class CharacterEvents(CharacterPage):
    """Two menu buttons."""

    def __init__(self, desk: Desk, selected: Callable[[], Sequence[int]]) -> None:
        super().__init__(desk)
        self._selected = selected
        self._menu = menu_button("Advance", {}, "trending-up")
        self._health = menu_button("Health", {}, "heart-pulse")
        self.setLayout(row(self._menu, self._health))

    def fill(self, view: View) -> None:
        who = self.sheet.character
        entries: dict[str, Callable[[], object]] = {"Award XP…": lambda: self.award_xp(self._selected())}
        if form_taken(view, who.id):
            entries["Gain a Hit Die…"] = partial(ask_for_hit_die, self, who.id)
        elif self.sheet.stats.xp_for_next_level is not None:
            entries["Gain a level…"] = self._level_up
        set_entries(self._menu, entries)
        entries = {
            "Take damage…": partial(self._wound, 1),
            "Heal…": partial(self._wound, -1),
            "Rest for a day…": self._rest,
            "Energy drain…": self._drain,
            "Grow older…": partial(ask_for_years, self, who.id),
            "Poison…": partial(ask_to_poison, self, who.id),
            "Transform…": partial(ask_to_transform, self, who.id),
        }
        title = "Restore to life" if who.dead else "Dies"
        set_entries(
            self._health,
            entries | {title: partial(self.do, f"{who.name}: {title.lower()}", actions.set_dead, who.id, not who.dead)},
        )

    def award_xp(self, ids: Sequence[int]) -> None:
        intro = (
            f"Shared among {len(ids)}, with half shares for henchmen."
            if len(ids) > 1
            else "To share it out, select several characters, or their party."
        )
        xp = whole_field("xp", "XP")
        form = self.ask_to("Award XP", "Award", [xp, Typed("reason", "For")], actions.award_xp, ids, intro=intro)

        def preview() -> None:
            try:
                with self.desk.read() as view:
                    awards = xp_awards(view, ids, max(0, xp.value())) if len(ids) <= _MOST_PREVIEWED else []
            except Refusal:
                awards = []
            form.set_hint(
                "xp",
                "\n".join(
                    f"{who.name}: {award.text}{' (capped)' if any(part.value < 0 for part in award.parts) else ''}"
                    for who, award in awards
                ),
            )

        xp.typing.connect(preview)

    def _level_up(self) -> None:
        who = self.sheet.character
        stats = self.sheet.stats
        rules = self.desk.book.characters
        rolls = who.level < rules.most_hit_dice
        fields: list[Field] = [real_dice_field(f"d{stats.kind.hit_die}" if who.level else "the new Hit Die")]
        if not (who.level):
            fields.append(class_choice(self.desk.book, 1))

        def advance(tx: Tx, **given: Any) -> None:
            actions.level_up(tx, who.id, **given)
            tx.warn(_gains(tx, who.id, stats.hp.value))

        if rolls:
            self.ask_to(f"{who.name} reaches level {who.level + 1}", "Gain the level", fields, advance)
        else:
            self.do(f"{who.name} reaches level {who.level + 1}", advance)

    def _wound(self, sign: int) -> None:
        who = self.sheet.character
        verb = "Take damage" if sign > 0 else "Heal"

        self.ask_to(verb, "Apply", [whole_field("points", "Hit points")], hurt if sign > 0 else heal, who.id)

    def _rest(self) -> None:
        fields = [real_dice_field(self.desk.book.characters.natural_healing)]
        self.ask_to(
            "Rest for a day",
            "Rest",
            fields,
            partial(rest, full_day=True),
            self.who,
            intro="Heals, and restores spells. The clock does not move.",
        )

    def _drain(self) -> None:
        intro = (
            "The latest levels go, with their hit points and proficiencies. Drained of every level, a character dies."
        )
        self.ask_to(
            "Energy drain",
            "Drain",
            [whole_field("drained", "Levels")],
            actions.drain_energy,
            self.who,
            values={"drained": 1},
            intro=intro,
        )


def _gains(view: View, character_id: int, hp_before: int) -> str:
    """What a new level brought, and what is now to be chosen."""
    who = view.get(Character, character_id)
    stats = statistics_of(view, who)
    gains = [
        f"{who.name} is now {stats.title.split(',')[0]}, with {count(stats.hp.value - hp_before, 'more hit point')}."
    ]
    gains += [f"New: {each.name}." for each in stats.powers if each.from_level == who.level]
    gains += [
        f"Choose {count(left, f'{slot} proficiency', f'{slot} proficiencies')} under Abilities."
        for slot, left in stats.open_slots.items()
        if left > 0
    ]
    if stats.repertoire and who.level < view.book.characters.spell_books.masters_below:
        gains.append(
            "A master will teach spells, up to the number cast a day: add their formulas under Magic, and learn them."
        )
    return " ".join(gains)
