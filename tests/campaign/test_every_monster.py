"""Each monster's abilities are used in a real step. The figures are those of chapter 8.

“Hero” is a fighter of level 1 with 200 hit points, a sword and no armor, who saves against Paralysis on 15+ and
against Poison on 14+. The monster is called “It”.
"""

from typing import NamedTuple

import pytest

from acks_desktop.campaign.adventure.casting.monsters import key_of
from acks_desktop.campaign.adventure.combat import effect_actions as effects
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.setup_actions import edit_fight, join_fight
from acks_desktop.rules.bestiary.dragons import roll_dragon
from acks_desktop.store.tables.combat import Combatant
from acks_desktop.store.tables.roster import Item
from tests.fights import Fray, recruit

TURN = 60
DAY = 8640
FAILS = 1
SAVES = 20


def hits(attack, *dice, throw=17, **tactics):
    """It makes that attack of its routine."""

    def step(fray):
        fray.turn_of("It", attack)
        row = fray.tx.get(Combatant, fray["It"].id)
        row.strikes = max(row.strikes, [each.name for each in fray["It"].stance.routine.strikes].index(attack))
        fray.attack("Hero", throw, *dice, **tactics)

    return step


def struck(weapon, *dice):
    def step(fray):
        fray.turn_of("Hero", weapon)
        fray.attack("It", *dice)

    return step


def uses(special, *dice, on="Hero", **how):
    return lambda fray: fray.use("It", key_of(special), on, dice=dice, **how)


def rolls(*dice):
    return lambda fray: fray.answer(*dice)


def next_round(fray):
    fray.finish_round()


def given(condition):
    return lambda fray: fray.to("Hero", effects.mark, condition)


def joined_by(**foe):
    return lambda fray: fray.do(join_fight, Foe(name="Other", hp=(100,), **foe), "party")


def blasted(nature, dice):
    return lambda fray: fray.to("It", effects.call_for_saves, "", damage=dice, nature=nature)


def sunrise(fray):
    fray.do(edit_fight, sunlit=True)


def the_rest(fray, what):
    return [what(who) for who in fray.field.fighters if who.name != "Hero"]


SEEN = {
    "damage": lambda fray, who: who.most - who.hp,
    "out": lambda fray, who: who.out,
    "side": lambda fray, who: who.side,
    "marks": lambda fray, who: [each.name for each in who.marks],
    "rounds": lambda fray, who: who.marks[0].rounds,
    "helpless": lambda fray, who: bool(who.stance.having("helpless")),
    "throw": lambda fray, who: fray.blow("Hero", "It").needs.value - fray["It"].stance.armor_class().value,
    "speed": lambda fray, who: who.stance.speed,
    "strength": lambda fray, who: who.stance.score("str"),
    "wisdom": lambda fray, who: who.stance.score("wis"),
    "level": lambda fray, who: who.profile.hit_dice,
    "ac": lambda fray, who: who.stance.armor_class().value,
    "gear": lambda fray, who: sorted(each.name for each in fray.tx.all(Item, character_id=who.character.id)),
    "hit_dice": lambda fray, who: the_rest(fray, lambda each: each.profile.hit_dice),
    "foes": lambda fray, who: len(the_rest(fray, id)),
    "due": lambda fray, who: fray.due,
}


class Case(NamedTuple):
    monster: str
    special: str
    steps: tuple
    then: dict


def case(monster, special, *steps, **then):
    """`then` is what is seen of the Hero, or of whoever `of` names. `hero` changes how the Hero is made."""
    return Case(monster, special, steps, then)


def slow_poison(monster, attack, *onset, turns):
    return case(monster, "Poison", hits(attack), rolls(FAILS, *onset), out="", rounds=turns * TURN)


def breath(monster, damage, special="Breath"):
    """With every die a 2, and the save made."""
    return case(monster, special, uses(special, SAVES, *[2] * damage), damage=damage)


def drinks(monster, attack, *dice, special="Blood drain"):
    """The bite, and one more round."""
    return case(monster, special, hits(attack, *dice), next_round, rolls(*dice), damage=2 * sum(dice), due=[])


def swallows(monster, throw, bite, gut):
    steps = hits("bite", *bite, throw=throw), rolls(*gut)
    return case(monster, "Swallow", *steps, damage=sum(bite) + sum(gut) + (monster == "toad_giant"), throw=14)


def dives(monster, special, attack, *talon, save=(FAILS,)):
    """Two talons at double damage, and then both again without a throw."""
    swoop = hits(attack, *talon, charge=True)
    steps = swoop, swoop, rolls(*save), next_round, rolls(*talon, *talon)
    return case(monster, special, *steps, damage=6 * sum(talon), helpless=True, due=["escape"])


def drains(monster, levels):
    return case(monster, "Energy drain", hits("touch"), rolls(), hero={"level": 5}, level=5 - levels)


def calls(kind):
    steps = uses("Call beasts", 1, on="It"), next_round, rolls(2)
    return case(f"lycanthrope_{kind}", "Call beasts", *steps, foes=3)


def rams(monster, special, *dice, damage):
    steps = joined_by(vessel="small_galley"), uses(special, *dice, on="Other")
    return case(monster, special, *steps, of="Other", damage=damage)


IN_CHAIN = {"equipment": ["Sword", "Chain Mail"]}
FRAIL = {"hp": 20}
CASES = [
    case("ankheg", "Grab", hits("bite"), rolls(FAILS), helpless=True, due=["escape"]),
    breath("ankheg", 4, "Acid spit"),
    case("basilisk", "Petrifying gaze", struck("sword", 2), rolls(FAILS), marks=["Petrified"]),
    case("basilisk", "Petrifying gaze", given("averting"), struck("sword", 2), due=[], ac=-2),
    case("basilisk", "Petrifying bite", given("mirror"), hits("bite"), rolls(FAILS), helpless=True),
    case("bat_giant_vampire", "Paralysis", hits("bite", 1), rolls(FAILS, 7), next_round, rolls(4), damage=5),
    case("bear_black", "Hug", hits("claw", 1), hits("claw", 1), rolls(8, 7), damage=17),
    case("bear_black", "Hug", hits("claw", 1), hits("claw", throw=1), due=[]),
    case("bee_giant_killer", "Poison", hits("sting", 1), rolls(SAVES), next_round, rolls(), damage=2),
    case(
        "bee_giant_killer", "Poison", hits("sting"), rolls(FAILS), next_round, next_round, rolls(), of="It", out="dead"
    ),
    case("beetle_giant_bombardier", "Blisters", hits("spray"), rolls(), throw=12, rounds=DAY),
    case("black_pudding", "Only fire harms it", blasted("cold", "3d6"), of="It", damage=0, helpless=True, rounds=3),
    case("black_pudding", "Splitting", struck("sword", 19), rolls(), hit_dice=[5, 5]),
    case("blink_dog", "Blink", uses("Blink", 3, on="It"), log="30′ away"),
    swallows("caecilian", 19, [1], [8]),
    case("caecilian", "Swallow", hits("bite", throw=18), due=[]),
    case("carcass_scavenger", "Paralysis", hits("stinger"), rolls(FAILS, 2, 3), helpless=True, rounds=5 * TURN),
    case("centipede_giant", "Poison", hits("bite"), rolls(FAILS), speed=20, rounds=10 * DAY),
    breath("chimera", 3),
    case("cockatrice", "Petrification", hits("beak"), rolls(FAILS), marks=["Petrified"]),
    case("cockatrice", "Petrification", struck("punch", 19), rolls(FAILS), marks=["Petrified"]),
    case("cockatrice", "Petrification", struck("sword", 19), due=[]),
    case("demon_boar", "Charm", uses("Charm", 18), side="foes"),
    case("demon_boar", "Lycanthropy", hits("gore", 5, 5), rolls(3, 4), hero=FRAIL, rounds=7 * DAY),
    case("djinni", "Whirlwind", uses("Whirlwind", 3, 4, FAILS), damage=7, marks=["Flung 10′"]),
    breath("dragon_turtle", 30),
    case("efreeti", "Pillar of flame", uses("Pillar of flame", 8), damage=8),
    case("elemental_air_8", "Whirlwind", uses("Whirlwind", FAILS), helpless=True),
    case("elemental_air_8", "Buffeting", hits("blow", 1), damage=1, due=[]),
    case("elemental_earth_8", "Crushing", hits("blow", 1), rolls(8), damage=9),
    case("elemental_fire_8", "Searing", hits("blow", 1), damage=1, due=[]),
    case("elemental_water_8", "Swamping", given("swimming"), hits("blow", 1), rolls(8), damage=9),
    case("faerie_sprite", "Curse", uses("Curse"), marks=["Curse"], rounds=None),
    case("fish_giant_rockfish", "Poison", hits("spine"), rolls(13), out="dead"),
    case("fish_giant_sturgeon", "Swallow", hits("bite", 1, 1, throw=18), rolls(6, 6), damage=14, throw=14 + 2 - 9),
    case("ghoul", "Paralysis", hits("claw"), rolls(14, 4, 4), helpless=True, rounds=8 * TURN),
    breath("giant_storm", 15, "Lightning"),
    case("golem_bronze", "Molten blood", struck("sword", 20), rolls(FAILS, 6, 6), damage=12),
    case("golem_bronze", "Molten blood", struck("mace", 20), hero={"equipment": ["Mace"]}, due=[]),
    case("gorgon", "Breath", uses("Breath", FAILS), marks=["Petrified"]),
    drinks("gray_ooze", "envelop", 3, 4, special="Acid"),
    case("gray_ooze", "Acid", hits("envelop"), hero=IN_CHAIN, gear=["Sword"], ac=0),
    case("gray_ooze", "Dissolves weapons", struck("sword", 19), gear=[], marks=["Disarmed"]),
    case("green_slime", "Digestion", hits("envelop", 3), rounds=9),
    dives("griffon", "Dive", "talon", 2),
    case("harpy", "Song", uses("Song", FAILS), marks=["Enthralled"]),
    case("harpy", "Song", uses("Song", SAVES), uses("Song", FAILS), marks=["Heedless of the song"]),
    breath("hell_hound_lesser", 3),
    breath("hell_hound_greater", 7),
    case("herd_animals_3", "Stampede", uses("Stampede", 8, 20), damage=20),
    case("lamia", "Wisdom drain", hits("hoof"), rolls(), wisdom=9, rounds=None, side="party"),
    case("lamia", "Wisdom drain", hits("hoof"), rolls(), hero={"wisdom": 4}, side="foes"),
    case("lammasu", "Protection", uses("Protection"), marks=["Protection"]),
    drinks("leech_giant", "bite", 5),
    case("lizard_giant_horned_chameleon", "Tail lash", hits("tail"), rolls(), throw=14),
    case("locust_cavern", "Spit", hits("spit", throw=9), rolls(FAILS), hero=IN_CHAIN, rounds=TURN),
    case("locust_cavern", "Shriek", uses("Shriek", 6, 3, on="It"), of="It", rounds=3),
    case("lycanthrope_werewolf", "Lycanthropy", hits("bite", 4, 4), hero=FRAIL, due=[]),
    case(
        "lycanthrope_werewolf",
        "Lycanthropy",
        *[hits("bite", 3, 2), next_round] * 2,
        rolls(6, 6),
        hero=FRAIL,
        rounds=12 * DAY,
    ),
    case("lycanthrope_werewolf", "Wolfsbane", uses("Wolfsbane", FAILS, on="It"), of="It", marks=["Afraid"]),
    *map(calls, ("werebear", "wereboar", "wererat", "weretiger", "werewolf")),
    case("lycanthrope_wereboar", "Rage", uses("Rage", on="It"), of="It", marks=["Victory or death"]),
    slow_poison("medusa", "snakes", turns=1),
    case("mummy", "Dread", rolls(FAILS), helpless=True),
    case("mummy", "Mummy rot", rolls(SAVES), hits("fist"), rolls(), marks=["Mummy rot"]),
    case("nymph_dryad", "Charm", uses("Charm", FAILS), marks=["Enthralled"]),
    case("nymph_naiad", "Charm", uses("Charm", FAILS), rounds=364 * DAY),
    case("ochre_jelly", "Splitting", blasted("lightning", "1d6"), rolls(2), hit_dice=[2] * 4),
    case("octopus_giant", "Constriction", *[hits("tentacle", 1)] * 4, next_round, throw=14, due=["ability"] * 4),
    swallows("purple_worm", 4, [1, 1], [1, 2, 3]),
    swallows("remorhaz_10", 20, [1, 1], [5] * 10),
    case("remorhaz_10", "Furnace heat", struck("punch", 20), rolls(*[3] * 10), damage=30),
    case("remorhaz_10", "Melts weapons", struck("sword", 20), gear=[]),
    case(
        "rhagodessa_giant",
        "Suckers",
        hits("leg"),
        rolls(),
        next_round,
        rolls(FAILS),
        hits("bite", 8, throw=8),
        damage=16,
    ),
    dives("roc_large", "Dive", "talon", 3, save=()),
    case("rot_grub", "Burrowing", uses("Burrowing", 2), rounds=2 * TURN),
    case("rot_grub", "Burning it out", uses("Burrowing"), uses("Burning it out", 4), damage=4, marks=[]),
    case("rust_monster", "Rust", hits("antenna"), hero=IN_CHAIN, gear=["Sword"]),
    case(
        "rust_monster",
        "Rusting hide",
        struck("dagger", 20, 1, 21),
        hero={"equipment": ["Dagger +2"]},
        gear=["Dagger +1"],
    ),
    case(
        "rust_monster",
        "Rusting hide",
        struck("dagger", 20, 1, 20),
        hero={"equipment": ["Dagger +2"]},
        gear=["Dagger +2"],
    ),
    case("salamander_flame", "Heat", rolls(8), next_round, rolls(1), damage=9),
    case("salamander_frost", "Cold", rolls(8), damage=8),
    rams("sea_serpent", "Constrict a ship", 10, damage=10),
    case("shadow", "Strength drain", *[hits("touch"), rolls()] * 2, strength=8, throw=11, helpless=False),
    case("shadow", "Strength drain", hits("touch"), rolls(), hero={"strength": 3}, helpless=True),
    case("shrieker", "Shriek", uses("Shriek", 2, 3, 4, on="It"), of="It", rounds=7),
    slow_poison("skittering_maw", "bite", turns=1),
    case("snake_spitting_cobra", "Spittle", hits("spit"), rolls(FAILS), marks=["Blinded"], throw=14),
    slow_poison("snake_pit_viper", "bite", 1, turns=3),
    case("snake_giant_python", "Constriction", hits("bite", 1), rolls(8, 8), damage=17, marks=["Held"]),
    drains("spectre", 2),
    case("spider_giant_black_widow", "Web", uses("Web", 1, 2), speed=0, rounds=3 * TURN),
    case("spider_giant_crab_spider", "Poison", hits("bite"), rolls(12), marks=[]),
    slow_poison("spider_giant_crab_spider", "bite", 4, turns=4),
    case("spider_giant_tarantula", "Barbs", hits("barbs", 4), rolls(), damage=4, throw=12),
    drinks("squid_giant", "tentacle", 4, special="Constriction"),
    rams("squid_giant", "Crush a ship", 10, damage=12),
    case("statue_animated_iron", "Traps weapons", struck("sword", 20), rolls(FAILS), marks=["Disarmed"]),
    drinks("stirge", "proboscis", 2),
    case("swarm_bat_2", "Confusion", uses("Confusion", 13), marks=["Confused"]),
    case("swarm_bat_2", "Confusion", given("warding"), uses("Confusion", 13), marks=["Warding off a swarm"]),
    case("swarm_insect_2", "Stings", uses("Stings"), damage=4),
    case("swarm_insect_2", "Stings", given("warding"), uses("Stings"), hero=IN_CHAIN, damage=1),
    case("swarm_rat_2", "Overrun", uses("Overrun", FAILS, 6, 20, FAILS), damage=6, marks=["Diseased", "Prone"]),
    swallows("toad_giant", 20, [1], [6]),
    case("treant", "Animate trees", uses("Animate trees", on="It"), hit_dice=[8, 8, 8]),
    case("troglodyte", "Stench", hits("claw"), rolls(13), hits("claw"), throw=12, due=[]),
    drains("vampire_7", 2),
    case("vampire_7", "Charming gaze", uses("Charming gaze", 18), side="foes"),
    case(
        "vampire_7",
        "Summoning",
        uses("Summoning", 1, 1, on="It", way="Dire wolves"),
        *[next_round] * 2,
        rolls(4, 4),
        foes=9,
    ),
    case("vampire_7", "Weaknesses", uses("Weaknesses", 3, on="It", way="Garlic"), of="It", rounds=3),
    case("vampire_7", "Hard to kill", sunrise, next_round, rolls(FAILS), of="It", out="dead"),
    case("vampire_7", "Change shape", uses("Change shape", on="It", way="Dire wolf"), of="It", ac=3),
    case("varmint_giant_rat", "Disease", hits("bite", 1, 6), due=[]),
    case("varmint_giant_rat", "Disease", hits("bite", 1, 5), rolls(FAILS, 4), rounds=4 * DAY),
    case("varmint_giant_rat", "Disease", hits("bite", 1, 5), rolls(SAVES), rounds=30 * DAY),
    drinks("varmint_giant_weasel", "bite", 3, 4),
    swallows("whale_killer", 20, [1], [6]),
    swallows("whale_sperm", 2, [1, 1, 1], [1, 2, 3]),
    rams("whale_sperm", "Ram a ship", *[2] * 6, damage=12),
    drains("wight", 1),
    drains("wraith", 1),
    case("yellow_mold", "Spores", struck("sword", 50), rolls(FAILS), rounds=6 + 1),
    case("yellow_mold", "Acid", struck("punch", 51), rolls(6), damage=6),
    *(
        breath(f"dragon_{kind}_adult", 10)
        for kind in ("black", "blue", "brown", "green", "metallic", "red", "sea", "white", "wyrm")
    ),
    case("dragon_white_adult", "Breath", uses("Breath"), marks=["In a haze"], ac=2),
]
CHAOTIC_RED = "dragon_red_adult"  # whose claws do 2d3, and whose bite 2d10
DRAGON_CASES = [
    dives(CHAOTIC_RED, "Clutching claws", "claw", 1, 2, save=()),
    case(CHAOTIC_RED, "Decapitating bite", hits("bite", 1, 1, throw=19), rolls(FAILS), out="dead"),
    case(CHAOTIC_RED, "Decapitating bite", hits("bite", 2, 2, throw=19), rolls(SAVES, *[2] * 6), damage=4 * 4),
    case(CHAOTIC_RED, "Elemental aura", struck("sword", 2), rolls(4), damage=4),
    case(CHAOTIC_RED, "Fear aura", uses("Fear aura", FAILS), helpless=True),
    case(CHAOTIC_RED, "Fear aura", uses("Fear aura", FAILS), hero={"level": 4}, throw=8 + 1),
    case(CHAOTIC_RED, "Gem-encrusted hide", of="It", ac=7 + 2),
    case(CHAOTIC_RED, "Horrific stench", rolls(FAILS), throw=13),
    case(CHAOTIC_RED, "Invulnerable", struck("sword", 20), of="It", damage=0),
    case(CHAOTIC_RED, "Massive size", uses("Breath", FAILS, *[1] * 12), damage=12),
    case(CHAOTIC_RED, "Paralyzing blows", hits("claw"), rolls(FAILS, 4, 4, 4), rounds=12 * TURN),
    case(CHAOTIC_RED, "Poisonous blood", struck("sword", 20), rolls(FAILS), out="dead"),
    case(CHAOTIC_RED, "Polymorph self", uses("Polymorph self", on="It", form="orc"), of="It", ac=3),
    case(CHAOTIC_RED, "Tail lash", hits("tail", 10, 10), damage=20),
    case(CHAOTIC_RED, "Wing claws", *[hits("wing claw", 3, 3)] * 2, damage=12),
]
# These only put into words what the stat block's own figures do, which test_monster_fights.py covers.
ONLY_WORDS = {
    "Creation", "Displacement", "Heads", "Invisible", "Magic", "Magic resistance", "Regeneration", "Spells", "Tongue",
    "Trample",
}  # fmt: skip


class Choosing:
    """A cup for a dragon that speaks, and has the ability that is asked for."""

    def __init__(self, name):
        self.name = name

    def roll(self, sides):
        return 1

    def sample(self, options, number):
        return [each for each in options if getattr(each, "name", "") == self.name] or options[:number]


def play(tx, monster, case):
    expected = dict(case.then)
    recruit(tx, "Hero", **{"hp": 200, "equipment": ["Sword"]} | expected.pop("hero", {}))
    fray = Fray(tx, Foe(monster, name="It", hp=(100,)), distance=5)
    for step in case.steps:
        step(fray)
    who = fray[expected.pop("of", "Hero")]
    assert expected.pop("log", "") in fray.log
    assert {what: SEEN[what](fray, who) for what in expected} == expected


@pytest.mark.parametrize("case", CASES, ids=lambda each: f"{each.monster}, {each.special}")
def test_an_ability_does_what_the_book_says(tx, case):
    play(tx, tx.book.monsters[case.monster], case)


@pytest.mark.parametrize("case", DRAGON_CASES, ids=lambda each: each.special)
def test_a_dragons_ability_does_what_the_book_says(tx, case):
    play(tx, roll_dragon(tx.book.monsters[case.monster], "chaotic", Choosing(case.special), tx.book), case)


def test_every_ability_has_a_case_or_is_only_words(book):
    """A case serves for every monster that has the very same ability, and for a dragon of any age."""
    tried = [each for case in CASES for each in book.monsters[case.monster].specials if each.name == case.special]
    monsters = [each for each in book.monsters.values() if not each.dragon or each.dragon[1] == "adult"]
    untried = [special for monster in monsters for special in monster.specials if special not in tried]
    assert {each.name for each in untried} == ONLY_WORDS
    assert not any(each.parts or each.ways or each.ruins or each.splits for each in untried)
    assert {each.special for each in DRAGON_CASES} == {each.name for each in book.dragons.abilities}
