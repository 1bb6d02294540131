"""Each magic item that can be used is used in a real step. The figures are those of chapter 9."""

from typing import NamedTuple

import pytest

from acks_desktop.campaign.adventure.casting.items import can_be_used
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.magic.treasure.queries import hoards
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.magic_items import hidden_traits
from acks_desktop.rules.treasure.finds import table_of
from acks_desktop.store.secrecy import without_secrets
from acks_desktop.store.tables.roster import Character, Item
from tests.campaign.test_every_spell import DAY, FAILS, SAVES, SEEN, TURN
from tests.fights import Fray, recruit, use_item

HITS = 20
MISSES = 1
POTION = 8 * TURN  # 1d6+6 turns, with a 2


class Case(NamedTuple):
    """`on` is the user, or a monster with 100 hit points. `then` is what is expected of that one, or of the item."""

    key: str
    on: str
    dice: tuple
    use: str
    way: str
    then: dict


def case(key, on, *dice, use="", way="", **then):
    return Case(key, on, dice, use, way, then)


def own(key, *dice, **then):
    return case(key, "Ada", *dice, **then)


def powers_of(staff):
    return [
        case(staff, "Orc", FAILS, *[2] * 8, use="fire", damage=16, charges=9),
        case(staff, "Orc", SAVES, *[2] * 8, use="lightning", damage=8),
        case(staff, "Orc", FAILS, *[3] * 8, use="cold", damage=24),
        own(staff, use="light", effects={"light": 30}, rounds=None),
        case(staff, "Orc", FAILS, use="lift", speed=0),
        case(staff, "Orc", HITS, 2, 3, use="strike", damage=6, charges=9),
    ]


# Ada is a fighter of level 1 with a sword and no armor, who attacks at 10+ for +1, saves against spells at 17+, moves
# 40' a round, and has lost 20 of 30 hit points. An item with charges has 10. An orc saves against wands at 16+.
CASES = [
    *(
        own(f"potion_of_{name}", 2, rounds=POTION)
        for name in ("clairaudience", "clairvoyance", "climbing", "esp", "levitation", "treasure_finding")
    ),
    case("potion_of_animal_control", "Wolf", 2, side="party"),
    own("potion_of_animal_control", 2, rounds=POTION),
    own("potion_of_diminution", 2, effects={"no.heavy_blows": 1, "throw.hide_in_shadows": 3}),
    case("potion_of_dragon_control", "Dragon turtle", 2, FAILS, side="party"),
    own("potion_of_extra_healing", 1, 2, 3, hp=10 + 9, gone=True),
    own("potion_of_extra_healing", 4, way="1 dose", hp=15, charges=2),
    own("potion_of_fire_resistance", 2, effects={"save": 2, "resist.fire": 1, "immune.plain_fire": 1}),
    own("potion_of_flying", 2, effects={"flying": 360}, rounds=POTION),
    own("potion_of_gaseous_form", 2, ac=11, speed=30),
    case("potion_of_giant_control", "Hill giant", 2, FAILS, side="party"),
    case("potion_of_giant_control", "Orc", 2, side="foes"),
    own("potion_of_giant_strength", 2, throw=3),
    own("potion_of_growth", 2, effects={"damage_times": 1, "throw.open_doors": 16}),
    own("potion_of_healing", 4, hp=15, gone=True),
    own("potion_of_heroism", 1, 2, 3, 2, hp=16, throw=8, save=15, rounds=POTION),
    case("potion_of_human_control", "Orc", 2, 1, 1, 1, FAILS, side="party"),
    own("potion_of_invisibility", 2, rounds=POTION, gone=True),
    own("potion_of_invisibility", use="sip", rounds=TURN, charges=5),
    own("potion_of_invulnerability", 2, ac=2, save=15),
    own("potion_of_longevity", log="10 years younger"),
    own("oil_of_sharpness", way="Sword", throw=9, bonus=2, rounds=48 * TURN),
    own("oil_of_slipperiness", effects={"immune.held": 1, "immune.webbed": 1}, rounds=48 * TURN),
    own("philter_of_love", 2, rounds=POTION),
    case("potion_of_plant_control", "Shrieker", 2, side="party"),
    own("potion_of_poison", 13, out="dead"),
    own("potion_of_poison", 14, out=""),
    own("potion_of_polymorph", 2, ac=2, speed=60, rounds=POTION),
    own("potion_of_speed", 2, strikes=2, speed=80, rounds=POTION, log="1 year older"),
    own("potion_of_super_heroism", *[1] * 5, 2, hp=15, throw=7),
    case("potion_of_undead_control", "Zombie", 2, side="party"),
    own("potion_of_water_breathing", effects={"immune.drowning": 1}, rounds=24 * TURN),
    case("ring_of_command_animal", "Wolf", side="party"),
    case("ring_of_command_human", "Orc", 15, side="party"),
    case("ring_of_command_human", "Orc", 16, side="foes"),
    case("ring_of_command_plant", "Treant", FAILS, side="party"),
    own("ring_of_djinni_calling", rounds=DAY, log="Djinni"),
    own("ring_of_invisibility", mark="Invisible"),
    case("ring_of_telekinesis", "Orc", FAILS, speed=0, rounds=None),
    own("ring_of_wishes", charges=9),
    own("ring_of_x_ray_vision", rounds=TURN),
    case("scroll_of_ward_against_elementals", "elemental_air_8", mark="Kept out by a ward", gone=True),
    own("scroll_of_ward_against_elementals", rounds=2 * TURN),
    case("scroll_of_ward_against_lycanthropes", "Werewolf", mark="Kept out by a ward"),
    own("scroll_of_ward_against_magic", 3, effects={"immune.magic": 1}, rounds=3 * TURN),
    case("scroll_of_ward_against_undead", "Zombie", mark="Kept out by a ward"),
    own("scroll_of_ward_against_undead", rounds=6 * TURN),
    case("scroll_of_fireball", "Orc", FAILS, *[2] * 5, damage=10, gone=True),
    own("scroll_of_cure_serious_wounds", 1, 2, hp=10 + 3 + 6),
    own("rod_of_cancellation", 10, way="Something that a foe holds", log="magical no more", charges=9),
    own("rod_of_cancellation", 9, way="Something that a foe holds", log="misses", charges=10),
    case("rod_of_resurrection", "The dead", hp=30, out="", charges=7),
    case("staff_of_commanding", "Orc", FAILS, use="humans", side="party", charges=9),
    own("staff_of_healing", 4, hp=15),
    *powers_of("staff_of_power"),
    *powers_of("staff_of_wizardry"),
    case("staff_of_striking", "Orc", HITS, 2, 3, damage=6, charges=9),
    case("staff_of_striking", "Orc", MISSES, damage=0, charges=10),
    case("staff_of_withering", "Orc", HITS, 2, 3, use="age", damage=6, charges=8),
    case("staff_of_withering", "Orc", HITS, 2, 3, FAILS, use="wither", mark="A limb withered", charges=7),
    own("staff_of_wizardry", use="earth", log="Earth Elemental (8 HD)"),
    case("staff_of_wizardry", "Orc", FAILS, use="paralyze", rounds=6 * TURN),
    case("staff_of_wizardry", "Troll", 2, 3, use="whirlwind", damage=5),
    case("staff_of_wizardry", "Orc", use="final", damage=80, charges=None),
    case("staff_of_the_serpent", "Orc", HITS, 2, FAILS, 3, mark="Constricted", rounds=3 * TURN),
    case("wand_of_cold", "Orc", SAVES, *[3] * 6, damage=9, charges=9),
    own("wand_of_detecting_enemies", rounds=6 * TURN),
    own("wand_of_detecting_magic", rounds=2 * TURN),
    own("wand_of_detecting_metals", rounds=6 * TURN),
    own("wand_of_detecting_secret_doors", rounds=3 * TURN),
    own("wand_of_detecting_traps", rounds=1),
    case("wand_of_device_negation", "Orc", rounds=1),
    case("wand_of_fear", "Orc", 15, mark="Afraid", rounds=30),
    case("wand_of_fire_balls", "Orc", FAILS, *[3] * 6, damage=18),
    case("wand_of_illusion", "Orc", 16, marks=[]),
    case("wand_of_lightning_bolts", "Orc", SAVES, *[5] * 6, damage=15),
    case("wand_of_magic_missiles", "Orc", 3, 6, damage=11, charges=8),
    case("wand_of_magic_missiles", "Orc", 3, way="1 charge", damage=4, charges=9),
    case("wand_of_paralyzation", "Orc", FAILS, mark="Paralyzed", rounds=6 * TURN),
    case("wand_of_polymorphing", "Orc", 15, ac=2, speed=60),
    own("sword_plus_1_light_30_radius", effects={"light": 30}),
    own("sword_plus_1_flame_tongue", effects={"light": 30}),
    case("sword_plus_1_life_drinker", "Troll", HITS, 3, mark="Drained", number=1, charges=9),
    own("sword_plus_1_locate_objects", rounds=6 * TURN),
    own("sword_plus_1_luck_blade", charges=9, save=16),
    case("sword_plus_2_charm_person", "Orc", FAILS, side="party"),
    own("apparatus_of_the_crab", 2, hp=210, strikes=2, rounds=18 * TURN),
    own("bag_of_devouring", 3, way="Sword", log="Sword is gone for good in 9 turns"),
    own("boat_folding", use="ship", mark="Boat, Folding: a ship for fifteen"),
    own("boots_of_levitation", mark="Levitating", rounds=None),
    own("boots_of_speed", speed=80, rounds=72 * TURN),
    own("bowl_of_commanding_water_elementals", log="Water Elemental (12 HD)"),
    own("brazier_of_commanding_fire_elementals", log="Fire Elemental (12 HD)"),
    own("censer_of_controlling_air_elementals", log="Air Elemental (12 HD)"),
    own("stone_of_controlling_earth_elementals", log="Earth Elemental (12 HD)"),
    own("broom_of_flying", use="two", effects={"flying": 180}),
    own("chime_of_opening", charges=9),
    *(own(f"crystal_ball{kind}", rounds=TURN) for kind in ("", "_with_clairaudience", "_with_esp")),
    own("cube_of_force", use="all", speed=10, charges=4, rounds=TURN),
    case("decanter_of_endless_water", "Orc", FAILS, use="geyser", mark="Prone", out=""),
    case("decanter_of_endless_water", "Kobold", SAVES, use="geyser", out="dead"),
    case("drums_of_panic", "Orc", FAILS, mark="Afraid", rounds=30),
    case("dust_of_appearance", "Orc", 4, 5, rounds=9 * TURN),
    own("dust_of_disappearance", 4, 5, rounds=9 * TURN),
    own("efreeti_bottle", rounds=101 * DAY, log="Efreeti"),
    case("eyes_of_charming", "Orc", 13, side="party"),
    case("eyes_of_charming", "Orc", 10, use="one", side="foes"),
    case("eyes_of_petrification_gaze", "Orc", FAILS, mark="Petrified"),
    own("eyes_of_petrification_cursed", mark="Petrified"),
    own("flying_carpet", effects={"flying": 300}),
    case("girdle_of_giant_strength", "Orc", HITS, 1, 2, 3, damage=6),
    own("helm_of_teleportation", 95, out="fled", log="On target"),
    case("helm_of_teleportation", "Orc", HITS, FAILS, use="foe", out="fled", charges=0),
    case("horn_of_blasting", "Orc", 2, 3, FAILS, 4, 4, damage=5, mark="Deafened", rounds=8),
    own("medallion_of_esp", 1, log="All nearby hear"),
    own("medallion_of_esp_90", 2, log="The wearer hears"),
    case("mirror_of_life_trapping", "Orc", 15, mark="Trapped in a mirror"),
    case("mirror_of_opposition", "Orc", log="The double of Orc"),
]
ONLY_STRUCK_OFF = {"potion_of_delusion", "potion_of_sweet_water"}


def ada(tx):
    who = recruit(tx, "Ada", equipment=["Sword"])
    tx.get(Character, who).damage = 20
    return who


@pytest.mark.parametrize("case", CASES, ids=lambda each: f"{each.key} {each.use} on {each.on}")
def test_an_item_does_what_the_book_says(tx, case):
    who = ada(tx)
    listed = tx.book.magic_items[case.key]
    item = give_magic_item(tx, who, case.key, charges=10 if listed.charges else None, quantity=1, identified=False)
    target = case.on
    if target == "The dead":
        dead = recruit(tx, target)
    monster = "Orc" if target in ("Ada", "The dead") else target
    fray = Fray(tx, Foe(monster, name=monster, hp=(100,)), distance=5)
    if target == "The dead":
        set_dead(tx, dead, True)
    target = target[0].upper() + target[1:]
    use_item(tx, item, case.use, on=[fray[target].id], way=case.way, real=case.dice, form="wolf_ordinary")
    left = tx.first(Item, id=item)
    seen = SEEN | {"charges": lambda _: left.charges, "gone": lambda _: left is None}
    expected = dict(case.then)
    assert expected.pop("log", "") in fray.log
    assert {what: seen[what](fray[target]) for what in expected} == expected
    known = [tx.rows(without_secrets(f"SELECT * FROM {table}")) for table in ("condition", "event")]
    assert listed.name.lower() not in str(known).lower()


def test_every_other_item_is_used_up_or_changes_the_sheet_or_is_left_to_the_judge(tx):
    """Scrolls and maps are read. What guards its owner is tested in test_item_rules.py."""
    who = recruit(tx, "Ada", "mage", level=14)
    reader = tx.get(Character, who)
    cased = {each.key for each in CASES}
    idle = set()
    for key, listed in tx.book.magic_items.items():
        if key in cased or listed.parts or listed.spells or (table_of(key, tx.book) and not listed.spell_count):
            continue
        item = tx.get(Item, give_magic_item(tx, who, key))
        if can_be_used(item, listed):
            assert listed.spell_count or listed.leads_to or listed.curses or key in ONLY_STRUCK_OFF
            before = len(hoards(tx)), [each for each in hidden_traits(item).spells if not each.spent]
            use_item(tx, item.id, form="wolf_ordinary")
            left = tx.first(Item, id=item.id)
            assert len(hoards(tx)) == before[0] + bool(listed.leads_to)
            spells = [each for each in hidden_traits(left).spells if not each.spent] if left else []
            assert len(spells) == max(0, len(before[1]) - 1)
            reader.dead = False
        elif not (listed.effects or listed.plus or listed.guards or listed.realigns):
            idle.add(key)
        tx.execute("DELETE FROM condition")
        tx.execute("DELETE FROM item")
    assert idle == {
        "amulet_versus_crystal_balls_and_esp",
        "helm_of_comprehending_languages",
        "helm_of_telepathy",
        "ring_of_delusion",
        "ring_of_water_walking",
        "rope_of_climbing",
    }
