"""What the tracker asks before it acts on the selected combatants."""

from collections.abc import Callable, Sequence
from typing import Any

from acks_desktop.campaign.adventure.casting.items import PREFIX
from acks_desktop.campaign.adventure.casting.monsters import key_in_hand
from acks_desktop.campaign.adventure.casting.offer import User, situation_of
from acks_desktop.campaign.adventure.casting.queries import offers_of
from acks_desktop.campaign.adventure.combat import effect_actions as effects
from acks_desktop.campaign.adventure.combat import setup_actions as setup
from acks_desktop.campaign.adventure.combat import ship_actions as ships
from acks_desktop.campaign.adventure.combat import turn_actions as turns
from acks_desktop.campaign.adventure.combat.field import SIDES, Field, Fighter, timing_in
from acks_desktop.campaign.adventure.combat.queries import (
    COUNTINGS,
    defeated,
    spells_of,
    tending_modifier,
)
from acks_desktop.campaign.adventure.combat.surroundings import grounds
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.combat.profile import combat_conditions
from acks_desktop.store.tables.delves import Delve
from acks_desktop.ui.panels.casting import CastDialog
from acks_desktop.ui.screens.adventure.combat.panel import SHORT_SAVES, outdoors_field
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.screens.adventure.treating import ask_treatment
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed, real_dice_field, whole_field
from acks_desktop.ui.widgets.fields import Field as FormField
from acks_desktop.ui.widgets.forms import ask, submit_of

_NATURES = ("fire", "cold", "lightning", "acid", "poison", "gas", "disease", "illusion", "sound", "gaze")
_WAYS = {"fled": "Flees", "surrendered": "Surrenders", "dead": "Dies", "": "Comes back"}


class Dialogs:
    """`real` is the dice that were typed before the dialog was asked for."""

    def __init__(self, page: PartyTab, field: Field, selected: Sequence[Fighter], real: Sequence[int]) -> None:
        self._page = page
        self._field = field
        self._selected = selected
        self._fight = field.fight.id
        self._ids = [who.id for who in selected]
        self._real = list(real) or None

    @property
    def _first(self) -> Fighter:
        if not self._selected:
            raise Refusal("Select someone first.")
        return self._selected[0]

    @property
    def _whom(self) -> str:
        return self._first.name if len(self._ids) < 2 else count(len(self._ids), "combatant")

    def _ask(
        self, title: str, verb: str, fields: list[FormField], action: Callable[..., object], /, *ids: Any, **values: Any
    ) -> None:
        self._page.ask_to(title, verb, fields, action, self._fight, *ids, values={"real": self._real, **values})

    def _conditions(self) -> dict[str, str]:
        offered = ((key, each.name) for key, each in combat_conditions(self._field.book).items() if not each.automatic)
        return dict(sorted(offered, key=lambda pair: pair[1]))

    def declare(self) -> None:
        with self._page.desk.read() as view:
            offers = offers_of(view, situation_of(view, User(combatant_id=self._first.id)))
            titles = {each.name: each.title for each in offers.values() if each.verb == "casts"}
            spells = {name: titles.get(name, name) for name in spells_of(view, self._first)}
        what = Choice("what", "Declares", turns.DECLARATIONS)
        spell = Choice("spell", "Spell", spells, free=True)
        values = {"what": "spell" if spells else "withdrawing", "spell": ""}
        fields = [spell, what] if spells else [what, spell]
        title = f"{self._whom}: declaration"
        self._page.ask_to(
            title, "Declare", fields, turns.declare, self._fight, self._ids, values=values, wide=["spell", "what"]
        )
        spell.entered.connect(submit_of(spell))

    def cast(self) -> None:
        """By whoever's turn it is or, before initiative, by the selected one."""
        who = self._field.actor or self._first
        key = key_in_hand(who)
        CastDialog(
            self._page, self._page.desk, {User(combatant_id=who.id): who.name}, key, self._ids, self._real or ()
        ).open()

    def save(self) -> None:
        fields: list[FormField] = [
            Choice("save", "Save", {**SHORT_SAVES, "": "None allowed"}),
            Typed("damage", "Damage", placeholder="None, or 6d6"),
            Tick("half", "A save halves it"),
            Choice(
                "inflicts",
                "On a failure",
                {"": "Nothing more", "death": "Death", "drain": "A level drained", **self._conditions()},
            ),
            Typed("lasts", "Lasts", placeholder="Until ended, or 2d4 turns"),
            Choice(
                "nature", "Its nature", {None: "None in particular"} | {each: each.capitalize() for each in _NATURES}
            ),
            Tick("magic", "From a spell or item"),
            Typed("name", "Against", placeholder="Such as a fireball"),
            whole_field("modifier", "Modifier", placeholder="0"),
            real_dice_field("a d20 each"),
        ]
        self._ask(f"{self._whom}: saving throw", "Roll", fields, effects.call_for_saves, self._ids, half=True)

    def condition(self) -> None:
        def mark(tx: Tx, fight_id: int, name: str, unit: int, lasting: int | None = None, **changes: int) -> None:
            effects.mark(tx, fight_id, self._ids, name, None if lasting is None else lasting * unit, changes)

        fields: list[FormField] = [
            Choice("name", "Condition", self._conditions(), free=True, completes=True),
            whole_field("lasting", "Lasts", placeholder="Until it is ended"),
            Choice("unit", "In", {1: "Rounds", self._field.rules.rounds_a_turn: "Turns"}),
            *(whole_field(key, title, placeholder="+1 helps") for key, title in effects.CHANGES.items()),
        ]
        self._ask(f"{self._whom}: condition", "Add", fields, mark, name="")

    def end_condition(self) -> None:
        names = {mark.name: mark.name for who in self._selected for mark in who.marks}
        if not names:
            raise Refusal(f"{self._whom}: there is no condition to end.")
        if len(names) == 1:
            self._page.do("End a condition", effects.unmark, self._fight, self._ids, *names)
        else:
            self._ask(
                f"{self._whom}: end a condition",
                "End it",
                [Choice("name", "Condition", names)],
                effects.unmark,
                self._ids,
            )

    def damage(self) -> None:
        fields = [Typed("points", "Damage", placeholder="7, or 2d6"), Tick("nonlethal", "Nonlethal")]
        self._ask(f"{self._whom}: damage", "Apply", fields, effects.deal_damage, self._ids)

    def heal(self) -> None:
        fields: list[FormField] = [Typed("points", "Hit points", placeholder="5, or 1d6+1")]
        self._ask(f"{self._whom}: healing", "Apply", fields, effects.give_healing, self._ids)

    def treat(self, healing: int | None = None) -> None:
        """The selected one, or else the first of the party who lies untreated."""
        field = self._field
        actor = self._field.actor
        fallen = (*self._selected[:1], *(each for each in field.fighters if each.character))
        lying = [each for each in fallen if each.is_untreated]
        if not lying:
            raise Refusal("Nobody is lying untreated. Select a fallen monster to treat it.")
        who = next((each for each in lying if each.out == "down"), lying[0])
        values = {
            "real": self._real,
            "timing": timing_in(field, who),
            "by_healer": bool(actor and "healing" in actor.profile.ranks),
            "magic_level": int(healing is not None),
            "healing": healing,
        }
        ask_treatment(
            self._page,
            who.name,
            who.hp,
            lambda care: tending_modifier(field, who, care),
            lambda given: self._page.do(f"Treat {who.name}", effects.tend, self._fight, who.id, **given),
            values,
        )

    def item(self) -> None:
        who = self._field.actor or self._first
        users = {User(combatant_id=who.id): who.name}
        CastDialog(self._page, self._page.desk, users, selected=self._ids, real=self._real or (), only=PREFIX).open()

    def leave(self) -> None:
        self._ask(f"{self._whom}: leaving", "Apply", [Choice("way", "What happens", _WAYS)], effects.leave, self._ids)

    def morale(self) -> None:
        fields: list[FormField] = [
            real_dice_field(self._field.rules.morale.roll),
            whole_field("modifier", "Modifier", placeholder="0"),
        ]
        self._ask(f"{self._whom}: morale", "Roll", fields, effects.check_morale, self._ids)

    def initiative(self) -> None:
        fields: list[FormField] = [whole_field("number", "Acts on" if self._field.actor else "Real die")]
        self._ask(f"{self._first.name}: initiative", "Set", fields, turns.set_initiative, self._first.id)

    def edit(self) -> None:
        who = self._first
        carriers = {
            each.id: each.name
            for each in self._field.fighters
            if each is not who and each.profile.kind in ("monster", "vessel")
        }
        fields: list[FormField] = (
            [] if who.character else [Typed("name", "Name"), whole_field("hp", "Hit points, unhurt")]
        )
        fields += [
            Choice("side", "Side", SIDES),
            Choice("mount_id", "Rides, or is aboard", {None: "Nothing", **carriers}),
        ]
        is_vessel = who.profile.kind == "vessel"
        fields.append(
            whole_field("absent", "Rowers away")
            if is_vessel
            else whole_field("morale", "Morale", placeholder="Never rolls")
        )
        if who.profile.is_creature and not who.character:
            fields.append(whole_field("ac", "Armor Class, for all of its kind"))
            fields.append(Typed("spells", "More spells, for all of its kind", placeholder="sleep, web"))
        emptied = {"mount_id": None, "morale": None}
        ask(
            self._page,
            f"Edit {who.name}",
            "Save",
            fields,
            lambda given: self._page.do(
                f"Edit {who.name}", effects.edit_combatant, self._fight, who.id, **(emptied | given)
            ),
            vars(who.row) | {"ac": who.own.ac.value},
        )

    def grapple(self) -> None:
        fields: list[FormField] = [
            real_dice_field("d20"),
            whole_field("modifier", "Modifier", placeholder="0"),
            Tick("willing", "Both crews want to"),
        ]
        self._ask(f"Grapple {self._first.name}", "Grapple", fields, ships.grapple, self._first.id)

    def repair(self) -> None:
        fields: list[FormField] = [
            whole_field("crew", "Crew"),
            whole_field("turns", "Turns"),
            Tick("at_dock", "At a dock"),
        ]
        self._ask(f"Repair {self._first.name}", "Repair", fields, ships.repair, self._first.id, turns=1)

    def douse(self) -> None:
        self._ask(
            f"Fight the fire on {self._first.name}",
            "Set to work",
            [whole_field("crew", "Crew")],
            ships.douse,
            self._first.id,
        )

    def setting(self) -> None:
        kinds = {key: each.name for key, each in grounds(self._field.book).items()}
        fields = [
            Typed("title", "Title"),
            Choice("sinkhole", "Ground", kinds),
            outdoors_field(),
            Tick("dark", "In the dark"),
            Tick("sunlit", "In sunlight", hint="It dazzles goblins, orcs and morlocks, and destroys a vampire."),
        ]
        self._ask("The fight", "Save", fields, setup.edit_fight, **self._field.fight.model_dump())

    def end(self) -> None:
        def submit(given: dict[str, Any]) -> None:
            self._page.do("End the fight", setup.end_fight, self._fight, **given)
            party_id = self._field.fight.party_id
            with self._page.desk.read() as view:
                is_below = party_id and view.first(Delve, party_id=party_id)
            has_fallen = any(who.character and who.is_untreated for who in self._field.fighters)
            self._page.desk.go(Link(Subject.DELVE if is_below and not has_fallen else Subject.AFTERMATH, party_id))

        def worth(counting: str) -> str:
            return f"{figure(sum(who.profile.xp for who in defeated(self._field, counting)))} XP"

        options = {key: f"{words}: {worth(key)}" for key, words in COUNTINGS.items()}
        intro = "Their XP is kept with the party's spoils, and the log goes to the Journal."
        if rising := [who.name for who in self._field.fighters if who.row.is_foe and who.will_rise]:
            intro += f"\n\nStill regenerating, and will rise unless burned first: {', '.join(rising[:6])}."
        ask(
            self._page,
            "End the fight",
            "End the fight",
            [Choice("counting", "Count as defeated", options)],
            submit,
            intro=intro,
        )
