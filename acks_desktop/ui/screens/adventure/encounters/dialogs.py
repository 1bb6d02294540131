"""The questions that the Encounter tab asks."""

from typing import Any

from acks_desktop.campaign.adventure.encounters import actions, chase_actions
from acks_desktop.campaign.adventure.encounters.escape import our_speed, their_speed
from acks_desktop.campaign.adventure.encounters.fight_actions import fight
from acks_desktop.campaign.adventure.encounters.met_creatures import fighters
from acks_desktop.campaign.adventure.encounters.parley_actions import parley
from acks_desktop.campaign.adventure.encounters.queries import OpenEncounter
from acks_desktop.campaign.adventure.encounters.sources import scene_of
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.encounters.opening import WATCHES, sneaking_chance
from acks_desktop.rules.roster.parleying import approach_titles, bribe_titles
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.screens.adventure.sidebar import dice_fields
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, Ticks, Typed, money_field, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import ask

_ROLLS = {
    "table": "Real dice: tables",
    "count": "Lair (d100), numbers",
    "distance": "Distance",
    "surprise": "Surprise (ours, theirs)",
    "reaction": "Reaction (2d6)",
}
_CHASE = {"pursuit": "Real dice to pursue (2d6)", "evasion": "To evade, to catch up (d20s)"}


def _real(given: dict[str, Any], purposes: dict[str, str]) -> dict[str, Any]:
    return {key: given.pop(key) for key in purposes if key in given}


def ask_roll(tab: PartyTab) -> None:
    def submit(given: dict[str, Any]) -> None:
        where = given.pop("where")
        real = _real(given, _ROLLS)
        given["level" if isinstance(where, int) else "column"] = where
        tab.do("Roll an encounter", actions.roll_encounter, tab.party_id, real=real, **given)

    book = tab.desk.book
    with tab.desk.read() as view:
        here = scene_of(view, tab.party_id)
        known = bestiary(view)
    places: dict[Any, str] = {"": f"Here: {here.name}"} if here else {}
    places |= {key: each.name for key, each in book.maps.encounters.items()}
    places |= {level: f"Dungeon level {level}" for level in book.encounters.monster_levels}
    monsters = dict(sorted(((key, each.name) for key, each in known.items()), key=lambda each: each[1]))
    fields = [
        Choice("where", "Where", places),
        Choice(
            "monster", "What", {"": "Roll on the table", actions.NPC_PARTY: "An NPC party", **monsters}, searchable=True
        ),
        Choice("in_lair", "Lair", {None: "By the book", True: "In its lair", False: "Wandering"}),
        whole_field("number", "How many", placeholder="The app rolls"),
        whole_field("npc_level", "An NPC party's base level", placeholder="By the place"),
        Tick("prehistoric", "Prehistoric animals"),
        *dice_fields(_ROLLS),
    ]
    ask(tab, "Roll an encounter", "Roll", fields, submit, across=3)


def ask_adjustments(tab: PartyTab, now: OpenEncounter) -> None:
    encounter = now.encounter
    speakers = {0: "Whoever does best", **{each.id: each.name for each in now.company.able}}
    fields: list[Field] = [
        whole_field("party_die", "The party's surprise die"),
        whole_field("party_modifier", "Modifier to the party's"),
        Choice("speaker", "Who speaks", speakers),
        whole_field("foe_die", "Their surprise die"),
        whole_field("foe_modifier", "Modifier to theirs"),
        whole_field("distance_roll", f"Distance ({encounter.distance_dice})"),
        whole_field("reaction_roll", "Reaction roll (2d6)"),
        whole_field("reaction_modifier", "Modifier to the reaction"),
    ]
    if encounter.setting != "dungeon":
        fields += [whole_field("height", "Their height, feet"), whole_field("elevation", "The party's elevation, feet")]
    values = encounter.model_dump()
    tab.ask_to("Adjust the encounter", "Apply", fields, actions.adjust_encounter, encounter.id, values=values)


def ask_parley(tab: PartyTab, now: OpenEncounter) -> None:
    def follow_speaker() -> None:
        who = able[speaker.value()].who
        approaches.set_options(approach_titles(who))
        bribes = bribe_titles(who)
        bribe.set_options({"": "None" if bribes else "It takes Bribery", **bribes})

    able = {each.id: each for each in now.company.able}
    if not able:
        raise Refusal("Nobody in the party is in a state to speak.")
    best = max(able.values(), key=lambda each: (each.who.modifier("cha"), len(approach_titles(each.who))))
    speaker = Choice("speaker", "Who speaks", {key: each.name for key, each in able.items()})
    speaker.show_value(now.encounter.speaker or best.id)
    approaches = Ticks("approaches", "Bringing to bear", {})
    bribe = Choice("bribe", "A bribe, for a new roll", {})
    follow_speaker()
    speaker.typing.connect(follow_speaker)
    paid = money_field("paid", "Paid from the speaker's purse", placeholder="Nothing")
    dice = real_dice_field("2d6 after a bribe; then, for Fellowship, a d20 and its d4s")
    fields = [speaker, approaches, bribe, paid, dice]
    intro = f"The roll of {now.encounter.reaction_roll} stands, with the speaker's Charisma and any Fellowship spell."
    values = {"approaches": now.encounter.approaches}
    tab.ask_to(
        "Parley",
        "Speak",
        fields,
        parley,
        now.encounter.id,
        values=values,
        intro=intro,
        wide=["speaker", "approaches", "real"],
    )


def ask_flight(tab: PartyTab, now: OpenEncounter) -> None:
    def submit(given: dict[str, Any]) -> None:
        real = _real(given, _CHASE)
        tab.do("Flee", chase_actions.flee, now.encounter.id, real=real, **given)

    with tab.desk.read() as view:
        ours = our_speed(view, now)
        theirs = their_speed(view, now)
    unit = "feet a round" if now.encounter.setting == "sea" else "feet a turn"
    fields = [
        whole_field("modifier", "Modifier", placeholder="+5 in thick woods"),
        whole_field("speed", f"Their speed, {unit}"),
        *dice_fields(_CHASE),
    ]
    ask(tab, "Flee", "Flee", fields, submit, {"speed": theirs}, intro=f"The party moves {ours} {unit}.")


def ask_skirmish(tab: PartyTab, now: OpenEncounter) -> None:
    def submit(given: dict[str, Any]) -> None:
        tab.do(
            "Start the fight", fight, now.encounter.id, [given.get(str(place), 0) for place in range(len(now.members))]
        )
        tab.desk.go(Link(Subject.COMBAT, tab.party_id))

    fields = [
        whole_field(str(place), f"{each.name.capitalize()}, of {each.number:,}", placeholder="None")
        for place, each in enumerate(now.members)
    ]
    intro = "The rest stay in this encounter with the treasure, and can join the fight later."
    ask(tab, "Fight some of them", "Fight", fields, submit, intro=intro, across=3)


def ask_sneaking(tab: PartyTab, now: OpenEncounter) -> None:
    rules = tab.desk.book.encounters
    listeners = max(1, fighters(now.encounter))
    watches = {
        key: f"{name} ({float(sneaking_chance(key, False, rules, listeners)):.0%} unnoticed)"
        for key, name in WATCHES.items()
    }
    fields = [
        Choice("watch", "They are", watches),
        Tick("alert", "They have Alertness"),
        real_dice_field("any d20s, then a d6"),
    ]
    intro = "For one round. The distracted each throw a d20 to hear; then comes their surprise die."
    tab.ask_to("Sneak past", "Sneak", fields, chase_actions.sneak_past, now.encounter.id, intro=intro)


def ask_lure(tab: PartyTab, now: OpenEncounter) -> None:
    intro = "Treasure may stop those who like it, and food the hungry or witless. Take it off a sheet yourself."
    tab.ask_to("Drop a lure", "Drop", [real_dice_field("1d6")], chase_actions.drop_lure, now.encounter.id, intro=intro)


def ask_pin(tab: PartyTab, now: OpenEncounter) -> None:
    fields = [Typed("name", "Name"), Tick("known", "Show it to the players")]
    values = {"name": f"{now.encounter.title} lair"}
    intro = f"It becomes a site at {now.encounter.place}, and stays in this list to be met again."
    tab.ask_to("Pin the lair", "Pin", fields, actions.pin_lair, now.encounter.id, values=values, intro=intro)
