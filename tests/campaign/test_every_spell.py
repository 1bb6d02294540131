"""Each spell is cast in a real step, by a caster of level 11. The figures are those of chapter 5."""

from typing import NamedTuple

import pytest

from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.rules.roster.magic import listed_form, listed_forms, ways_to_cast
from acks_desktop.store.tables.roster import Character
from tests.fights import Fray, recruit

TURN = 60
DAY = 8640
FAILS = 1
SAVES = 20
CLASSES = {"arcane": "mage", "cleric": "cleric", "bladedancer": "bladedancer"}


class Case(NamedTuple):
    """`on` is the caster, an ally, or a monster with 100 hit points. `then` is what is expected of that one."""

    spell: str
    on: str
    dice: tuple
    then: dict
    way: str = ""
    first: tuple = ()  # a spell that is cast on it beforehand, and its dice


def case(spell, on, *dice, way="", first=(), **then):
    return Case(spell, on, dice, then, way, first)


def timed(spell, rounds, *dice):
    return case(spell, "Caster", *dice, rounds=rounds)


SEEN = {
    "damage": lambda who: who.most - who.hp,
    "hp": lambda who: who.hp,
    "out": lambda who: who.out,
    "side": lambda who: who.side,
    "marks": lambda who: [each.name for each in who.marks],
    "mark": lambda who: who.marks[-1].name,
    "rounds": lambda who: who.marks[-1].rounds,
    "number": lambda who: who.marks[-1].number,
    "ac": lambda who: who.stance.armor_class().value,
    "save": lambda who: who.stance.save("spells").value,
    "blast": lambda who: who.stance.save("blast_breath").value,
    "throw": lambda who: who.next_strike.throw.value - who.stance.total("attack"),
    "bonus": lambda who: who.next_strike.bonus.value + who.stance.total("damage"),
    "strikes": lambda who: len(who.stance.routine.strikes),
    "speed": lambda who: who.stance.speed,
    "effects": lambda who: {each.target: each.becomes or each.amount for each in who.marks[-1].effects},
}

# An orc has AC 3, throws at 10+, saves against spells at 17+ and moves 40' a round. The ally is a fighter of level 1
# with no armor, who punches at 10+ for +1, saves as the orc does, and has lost 20 of 30 hit points.
CASES = [
    case("Animate Dead", "Caster", number=22, rounds=DAY),
    case("Animate Dead", "Caster", way="Zombies, with unholy water", number=11, rounds=None),
    timed("Anti-Magic Shell", 12 * TURN),
    case("Augury", "Caster", 81, log="The omen is true"),
    case("Augury", "Caster", 82, log="The omen is false"),
    case("Bless", "Ally", throw=9, bonus=1 + 1, rounds=6 * TURN),
    case("Bane", "Orc", throw=11, bonus=-1, rounds=6 * TURN),
    case("Charm Animal", "Wolf", side="party"),
    case("Charm Monster", "Troll", FAILS, side="party", rounds=None),
    case("Charm Person", "Orc", 11, side="party"),
    case("Charm Person", "Orc", 12, side="foes"),
    timed("Clairvoyance", 12 * TURN),
    case("Cloudkill", "Orc", FAILS, out="dead"),
    case("Cloudkill", "Orc", SAVES, damage=1, rounds=6 * TURN),
    case("Cloudkill", "Troll", damage=1),
    case("Command Word", "Orc", rounds=1),
    case("Command Word", "Troll", SAVES, marks=[]),
    timed("Commune", 3 * TURN),
    case("Confusion", "Orc", mark="Confused", rounds=12),
    case("Conjure Elemental", "Caster", way="Fire", mark="Conjure Elemental: Fire Elemental (16 HD)"),
    case("Contact Other Plane", "Caster", *[1] * 6, 95, marks=[]),
    case("Contact Other Plane", "Caster", *[1] * 6, 96, mark="Insane", rounds=21 * DAY),
    case("Continual Light", "Caster", effects={"light": 30}, rounds=None),
    case("Continual Darkness", "Orc", FAILS, way="In the eyes", throw=14),
    case("Control Weather", "Orc", speed=20),
    case("Create Food", "Caster", effects={"feeds": 48}),
    case("Create Water", "Caster", effects={"waters": 48}),
    case("Cure Blindness", "Orc", first=("Light", FAILS), marks=[]),
    case("Cure Disease", "Orc", first=("Cause Disease", FAILS), marks=[]),
    case("Cause Disease", "Orc", FAILS, 3, 4, throw=12, rounds=7 * DAY),
    case("Cure Light Wounds", "Ally", 4, hp=15),
    case("Cure Light Wounds", "Zombie", 20, 4, damage=5),
    case("Cause Light Wounds", "Orc", 20, 4, damage=5),
    case("Cause Light Wounds", "Orc", 2, damage=0),
    case("Cure Serious Wounds", "Ally", 1, 2, hp=24),
    case("Cause Serious Wounds", "Orc", 20, 1, 2, damage=14),
    case("Death Spell", "Troll", 1, 1, 2, 2, FAILS, out="dead"),
    case("Death Spell", "Troll", 1, 1, 1, 2, out=""),
    case("Delay Poison", "Ally", rounds=11 * TURN),
    timed("Detect Evil", 6 * TURN),
    timed("Detect Good", 6 * TURN),
    timed("Detect Invisible", 6 * TURN),
    timed("Detect Magic", 2 * TURN),
    case("Dimension Door", "Orc", FAILS, way="Someone unwilling", out="fled"),
    case("Disintegrate", "Troll", FAILS, out="dead"),
    case("Dispel Evil", "Zombie", 15, out="dead"),
    case("Dispel Evil", "Zombie", 16, mark="Turned", rounds=TURN),
    case("Dispel Magic", "Orc", first=("Bane",), marks=[]),
    case("Divination", "Caster", 71, log="The advice is sound"),
    case("Divination", "Caster", 72, log="The advice is false"),
    timed("ESP", 12 * TURN),
    case("Faerie Fire", "Orc", ac=1, rounds=11),
    case("Feeblemind", "Orc", FAILS, mark="Feebleminded", rounds=None),
    case("Feign Death", "Ally", rounds=17),
    case("Fellowship", "Orc", FAILS, 2, 3, mark="Impressed by the caster", number=5, rounds=11 * TURN),
    timed("Find Traps", 3 * TURN),
    case("Fireball", "Orc", FAILS, *[3] * 11, damage=33),
    case("Fireball", "Orc", SAVES, *[3] * 11, damage=16),
    case("Flame Strike", "Orc", FAILS, *[5] * 6, damage=30),
    case("Flame Strike", "Orc", SAVES, 1, 2, 4, damage=7),
    case("Flesh to Stone", "Orc", FAILS, mark="Petrified", rounds=None),
    case("Stone to Flesh", "Orc", first=("Flesh to Stone", FAILS), marks=[]),
    case("Floating Disc", "Caster", effects={"bag": 50}, rounds=6 * TURN),
    case("Fly", "Ally", effects={"flying": 360}, rounds=11 * TURN),
    case("Geas", "Orc", FAILS, mark="Under a geas or quest"),
    case("Remove Geas", "Orc", first=("Geas", FAILS), marks=[]),
    case("Glyph of Warding", "Orc", SAVES, damage=11),
    case("Growth of Animals", "Wolf", ac=4, rounds=12 * TURN),
    case("Haste", "Orc", strikes=2, speed=80, rounds=3 * TURN),
    case("Slow", "Orc", FAILS, speed=20, rounds=3 * TURN),
    case("Slow", "Orc", first=("Haste",), marks=[]),
    case("Hold Monster", "Troll", FAILS, 2, 3, mark="Paralyzed", rounds=5 * TURN),
    case("Hold Person", "Orc", 16, mark="Paralyzed", rounds=9 * TURN),
    case("Hold Person", "Orc", 17, marks=[]),
    timed("Hold Portal", 7 * TURN, 3, 4),
    case("Holy Chant", "Orc", throw=11, save=18),
    case("Infravision", "Ally", rounds=DAY),
    case("Insect Plague", "Orc", mark="Driven off"),
    case("Invisibility", "Ally", mark="Invisible", rounds=DAY),
    case("Invisibility 10' Radius", "Ally", mark="Invisible", rounds=DAY),
    case("Invisible Stalker", "Caster", number=1, rounds=None),
    case("Levitate", "Ally", rounds=17 * TURN),
    case("Light", "Caster", effects={"light": 30}, rounds=17 * TURN),
    case("Darkness", "Orc", FAILS, way="In the eyes", throw=14, rounds=17 * TURN),
    case("Light", "Other", way="Against darkness", first=("Darkness",), marks=[]),
    case("Darkness", "Other", way="Against light", first=("Light",), marks=[]),
    case("Lightning Bolt", "Orc", FAILS, *[2] * 11, damage=22),
    timed("Locate Object", 6 * TURN),
    timed("Lower Water", 10 * TURN),
    case("Magic Jar", "Orc", FAILS, side="party"),
    case("Magic Missile", "Orc", 1, 2, 3, damage=9),
    case("Massmorph", "Ally", mark="Concealed"),
    case("Mirror Image", "Caster", 3, number=3, rounds=6 * TURN),
    timed("Move Earth", 6 * TURN),
    case("Neutralize Poison", "Orc", first=("Poison", 20, FAILS), out="", hp=1),
    case("Poison", "Orc", 20, FAILS, out="dead"),
    timed("Passwall", 3 * TURN),
    case("Phantasmal Force", "Orc", FAILS, mark="Deceived by an illusion"),
    case("Polymorph Other", "Orc", FAILS, ac=2, speed=60, hp=100, rounds=None),
    case("Polymorph Self", "Caster", ac=2, speed=60, hp=30, rounds=17 * TURN),
    case("Prayer", "Ally", throw=9, save=16, rounds=11),
    timed("Projected Image", 6 * TURN),
    case("Protection from Evil", "Caster", marks=["Concentrating", "Protected from evil"]),
    case("Protection from Good", "Caster", marks=["Concentrating", "Protected from good"]),
    timed("Protection from Evil, Sustained", 12 * TURN),
    timed("Protection from Good, Sustained", 12 * TURN),
    case("Protection from Normal Missiles", "Ally", rounds=12 * TURN),
    case("Purify Food and Water", "Caster", effects={"feeds": 1, "waters": 6}),
    case("Quest", "Orc", FAILS, mark="Under a geas or quest"),
    case("Remove Quest", "Orc", first=("Quest", FAILS), marks=[]),
    timed("Read Languages", 2 * TURN),
    case("Reincarnate", "The dead ally", 10, 4, hp=30, mark="Reincarnate: Centaur"),
    case("Remove Curse", "Orc", first=("Bestow Curse", FAILS), marks=[]),
    case("Bestow Curse", "Orc", FAILS, throw=14, save=21),
    case("Remove Fear", "Orc", 3, first=("Cause Fear", FAILS), marks=[]),
    case("Remove Fear", "Orc", 2, first=("Cause Fear", FAILS), marks=["Afraid"]),
    case("Cause Fear", "Orc", FAILS, rounds=2 * TURN),
    case("Cause Fear", "Troll", marks=[]),
    case("Resist Cold", "Ally", effects={"ward.cold": 2, "resist.cold": 1}, rounds=6 * TURN),
    case("Fireball", "Orc", FAILS, *[3] * 11, first=("Resist Fire",), damage=22),
    case("Fireball", "Orc", FAILS, first=("Resist Fire",), log="takes 1 less from each die of fire (Resist Fire)"),
    case("Resist Fire", "Ally", rounds=6 * TURN),
    case("Restore Life and Limb", "The dead ally", 20, 6, out=""),
    case("Restore Life and Limb", "Zombie", FAILS, out="dead"),
    case("Finger of Death", "Troll", FAILS, out="dead"),
    case("Sanctuary", "Ally", rounds=13),
    case("Shield", "Caster", effects={"ac.missile": 7, "ac.melee": 5, "immune.magic_missile": 1}, rounds=3 * TURN),
    case("Shimmer", "Caster", effects={"ac": 2, "save": 2}, rounds=11 * TURN),
    case("Silence 15' Radius", "Orc", mark="Silenced", rounds=12 * TURN),
    case("Sleep", "Ogre", 1, 2, 3, 4, mark="Asleep", rounds=10 * TURN),
    case("Sleep", "Skeleton", marks=[]),
    case("Sleep", "Troll", marks=[]),
    case("Smite Undead", "Zombie", out="dead"),
    case("Snake Charm", "Pit viper", 2, mark="Calmed", rounds=3 * TURN),
    timed("Speak with Animals", 6 * TURN),
    timed("Speak with Dead", TURN),
    timed("Speak with Plants", 3 * TURN),
    case("Spiritual Weapon", "Caster", bonus=3, rounds=11),
    case("Sticks to Snakes", "Caster", 1, 1, 2, 3, 4, number=10, rounds=6 * TURN),
    case("Strength of Mind", "Ally", save=13, blast=16, rounds=12 * TURN),
    case("Weakness of Mind", "Orc", save=21),
    case("Striking", "Ally", rounds=3 * TURN),
    case("Sword of Fire", "Caster", throw=1, rounds=12 * TURN),
    case("Telekinesis", "Orc", FAILS, speed=0, rounds=6),
    case("Teleport", "Ally", 95, out="fled", log="On target"),
    case("Teleport", "Ally", 66, way="Viewed once", out="dead"),
    timed("Tongues", TURN),
    case("Garble", "Orc", mark="Garbled", rounds=TURN),
    case("Transmute Rock to Mud", "Orc", FAILS, *[2] * 8, 1, 1, 1, way="A cave's roof", damage=16, ac=1, speed=4),
    case("Transmute Mud to Rock", "Orc", first=("Transmute Rock to Mud",), marks=[]),
    case("True Seeing", "Ally", rounds=TURN + 11),
    timed("Ventriloquism", 2 * TURN),
    case("Vigor", "Ally", 7, 3, hp=17, save=15, throw=9, rounds=11 * TURN),
    timed("Wall of Fire", 2 * TURN),
    case("Wall of Fire", "Spectre", 3, way="Those who pass through", damage=6),
    case("Wall of Fire", "Wight", way="Those who pass through", damage=0),  # with 3 Hit Dice it cannot pass
    case("Wall of Ice", "Troll", 3, way="Those who break through", damage=3),
    case("Wall of Iron", "Orc", FAILS, *[4] * 10, way="Those on whom it falls", damage=40),
    case("Water Breathing", "Ally", rounds=DAY),
    case("Web", "Orc", 1, 2, mark="Webbed", rounds=3 * TURN),
    case("Web", "Ogre", rounds=4),
    timed("Wizard Eye", 6 * TURN),
]
LEFT_TO_THE_JUDGE = {
    "Atonement",
    "Growth of Plants",
    "Hallucinatory Terrain",
    "Knock",
    "Magic Mouth",
    "Shrink Plants",
    "Wall of Stone",
    "Wizard Lock",
}


def caster_of(tx, name, spell):
    """Of the first class that has it."""
    lists = tx.book.spells[listed_form(spell, tx.book).key].levels
    caster = recruit(tx, name, CLASSES[next(iter(lists))], level=11)
    add_spell(tx, caster, spell)


@pytest.mark.parametrize("case", CASES, ids=lambda each: f"{each.spell} on {each.on}")
def test_a_spell_does_what_the_book_says(tx, case):
    caster_of(tx, "Caster", case.spell)
    target = case.on.replace("The dead ally", "Ally")
    if case.first:
        caster_of(tx, "Other", case.first[0])
    if target == "Ally":
        ally = recruit(tx, "Ally")
        tx.get(Character, ally).damage = 20
    monster = "Orc" if target in ("Caster", "Ally", "Other") else target
    fray = Fray(tx, Foe(monster, name=monster, hp=(100,)), distance=5)
    if case.on == "The dead ally":
        set_dead(tx, ally, True)
    if case.first:
        way = "In the eyes" if case.first == ("Light", FAILS) else ""
        fray.cast("Other", case.first[0], target, dice=case.first[1:], way=way)
    fray.cast("Caster", case.spell, target, dice=case.dice, way=case.way, form="wolf_ordinary")
    who = fray[target]
    expected = dict(case.then)
    assert expected.pop("log", "") in fray.log
    assert {what: SEEN[what](who) for what in expected} == expected


def test_every_spell_has_a_case_or_is_left_to_the_judge(book):
    worked_out = {each.name for each in listed_forms(book) if ways_to_cast(book.spells[each.key], each.reversed)}
    assert worked_out == {each.spell for each in CASES}
    assert {each.name for each in listed_forms(book)} - worked_out == LEFT_TO_THE_JUDGE
