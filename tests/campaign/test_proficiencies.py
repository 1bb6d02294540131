"""Throws from the sheet, and the proficiencies that change something else. Figures are from chapter 4."""

from dataclasses import replace

import pytest

from acks_desktop.campaign.adventure.casting import queries as casting
from acks_desktop.campaign.adventure.casting.offer import User, situation_of
from acks_desktop.campaign.adventure.casting.spells import key_of
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.land.domains.actions import found_domain
from acks_desktop.campaign.land.domains.works import quote_for
from acks_desktop.campaign.magic.treasure.identifying_actions import examine_item, examiners
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.people.aging.lifespans import lives
from acks_desktop.campaign.people.effects.creatures import creatures_of
from acks_desktop.campaign.people.proficiencies.queries import attempts, throws_open_to
from acks_desktop.campaign.people.proficiencies.throw_actions import make_throws
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import GP
from acks_desktop.rules.combat.profile import Stance
from acks_desktop.rules.combat.prospects import Casting, immunity, magic_resistance, save_against
from acks_desktop.rules.domains.strongholds import Design
from acks_desktop.rules.roster.magic import ways_to_cast
from acks_desktop.store.tables.roster import Character, Item
from tests.fights import Fray, recruit


def stance(tx, who):
    return creatures_of(tx, [tx.get(Character, who)])[0].stance


def mage(tx, proficiency, *spells):
    who = recruit(tx, "Ida", "mage", level=9, proficiencies=[proficiency])
    for spell in spells:
        add_spell(tx, who, spell)
    return who


def offered(tx, who, spell):
    situation = situation_of(tx, User(who))
    return situation, casting.offers_of(tx, situation)[key_of(spell)]


def on_the_foe(tx, who, spell):
    situation, offer = offered(tx, who, spell)
    return casting.outlooks(situation, offer, next(iter(offer.ways.values())), [])[0].prospect


@pytest.mark.parametrize(
    ("proficiency", "throw", "needs"),
    [
        ("Acrobatics", "tumble", 18),
        ("Arcane Dabbling", "arcane_dabbling", 14),
        ("Cat Burglary", "balance", 5),
        ("Cat Burglary", "catch_a_fall", 9),
        ("Climbing", "climb_walls", 5),
        ("Contortionism", "contortionism", 18),
        ("Dwarven Brewing", "taste_potion", 11),
        ("Knowledge (history)", "knowledge:history", 11),
        ("Loremastery", "loremastery", 16),
        ("Mountaineering", "mountaineering", 5),
        ("Prestidigitation", "pick_pockets", 17),
        *((name, name.lower().replace(" ", "_"), 11) for name in (
            "Caving", "Collegiate Wizardry", "Disguise", "Land Surveying", "Mapping", "Military Strategy", "Mimicry",
            "Naturalism", "Theology", "Tracking", "Trapping",
        )),
    ],
)  # fmt: skip
def test_a_proficiency_is_thrown_from_the_sheet_at_third_level(tx, proficiency, throw, needs):
    who = recruit(tx, "Ada", level=3, proficiencies=[proficiency])
    results = [make_throws(tx, [who], f"throw.{throw}", real=[face])[who].is_made for face in (needs - 1, needs)]
    assert results == [False, True]


def test_a_party_saves_with_a_die_each_and_what_bears_on_it(tx):
    party = [recruit(tx, "Ada", wisdom=16), recruit(tx, "Bo")]  # each saves against Spells on 17
    results = make_throws(tx, party, "save.spells", ["against magic"], modifier=1, real=[14, 15])
    assert list(results.values()) == [(14, True), (15, False)]
    logged = tx.rows("SELECT text FROM event ORDER BY id DESC LIMIT 1")
    assert logged == [("Bo failed a save against Spells (15 against 16+)",)]
    with pytest.raises(Refusal, match="Nobody who is chosen"):
        make_throws(tx, party, "throw.tracking")


def test_a_weapons_attack_is_thrown_and_a_natural_one_misses(tx):
    who = recruit(tx, "Ada", equipment=["Sword"])
    key = next(key for key, name in throws_open_to(tx, [who]).items() if "Sword" in name)
    rolls = [
        make_throws(tx, [who], key, modifier=by, real=[face])[who].is_made for face, by in ((9, 0), (10, 0), (1, 20))
    ]
    assert rolls == [False, True, False]


def test_tracking_has_its_circumstances_and_tumbling_its_load(tx):
    who = recruit(tx, "Ada", proficiencies=["Tracking", "Acrobatics"], equipment=["Plate Armor"])
    assert attempts(tx, [who], "throw.tracking", ["9 to 16 creatures", "hard ground"])[0].needs.value == 11 - 6 + 8
    make_throws(tx, [who], "throw.tumble")
    assert "carries 6 stone or more" in tx.outcome.warnings[-1]


@pytest.mark.parametrize(
    ("proficiency", "item", "face", "known_as"),
    [
        ("Alchemy", "Potion of Healing", 11, ""),
        ("Dwarven Brewing", "Potion of Healing", 11, ""),
        ("Alchemy", "Potion of Healing", 10, None),
        ("Magical Engineering", "Elven Boots", 11, ""),
        ("Magical Engineering", "Sword +2", 11, "Sword, enchanted"),
        ("Magical Engineering", "Wand of Fear", 11, "Wand of Fear"),
    ],
)
def test_a_throw_identifies_an_item(tx, proficiency, item, face, known_as):
    who = recruit(tx, "Ada", proficiencies=[proficiency])
    give_magic_item(tx, who, item, identified=False)
    (found,) = tx.all(Item, character_id=who)
    found.lore = {}
    before = found.known_as
    (examiner,) = examiners(tx, found)
    examine_item(tx, found.id, examiner, real=[face])
    assert found.known_as == (before if known_as is None else known_as)


@pytest.mark.parametrize(
    ("proficiency", "monster", "nature"),
    [("Divine Health", "mummy", "disease"), ("Elven Bloodline", "ghoul", "a ghoul’s touch")],
)
def test_a_proficiency_gives_immunity(tx, proficiency, monster, nature):
    recruit(tx, "Ada", proficiencies=[proficiency])
    fray = Fray(tx, Foe(monster))
    touch = fray[monster.title()].profile.routines[0].strikes[0].special
    assert immunity(touch, fray["Ada"].stance, Casting()) == f"is immune to {nature}"


def test_elven_bloodline_trebles_a_life(tx):
    recruit(tx, "Ada", age=100, proficiencies=["Elven Bloodline"])
    (life,) = lives(tx)
    assert (life.stage, life.outlook.value) == ("Adult", 3 * 36)


def test_illusion_resistance_helps_against_an_illusion(tx):
    who = recruit(tx, "Ada", proficiencies=["Illusion Resistance"])
    (illusion,) = ways_to_cast(tx.book.spells["phantasmal_force"], False).values()
    assert save_against(illusion, stance(tx, who), Casting()).value == 17 - 4


def test_elementalism(tx):
    ida = mage(tx, "Elementalism (fire)", "Fireball", "Magic Missile", "Conjure Elemental")
    fray = Fray(tx, Foe("orc", hp=(200,)))  # which saves against Blast on 16
    assert on_the_foe(tx, ida, "Fireball").save.value == 16 + 2
    assert on_the_foe(tx, ida, "Magic Missile").mean_damage == pytest.approx(3 * (3.5 + 1 + 1))
    fray.use("Ida", key_of("Fireball"), "Orc", dice=[1, 30])
    assert fray["Orc"].hp == 200 - (30 + 9)
    assert offered(tx, ida, "Conjure Elemental")[1].ways["Water"].summons.hp_a_die == 0
    fray.use("Ida", key_of("Conjure Elemental"), way="Fire")
    assert "16d8+16" in tx.value("SELECT group_concat(profile) FROM squad")


def test_black_lore_hardens_saves_against_death(tx):
    ida = mage(tx, "Black Lore", "Death Spell")
    Fray(tx, Foe("orc"))
    assert on_the_foe(tx, ida, "Death Spell").save.value == 14 + 2


def test_transmogrification(tx):
    ida = mage(tx, "Transmogrification", "Polymorph Other")
    Fray(tx, Foe("orc"))
    assert (offered(tx, ida, "Polymorph Other")[1].level, on_the_foe(tx, ida, "Polymorph Other").save.value) == (11, 19)


def test_battle_magic_pierces_magic_resistance(tx):
    ida = mage(tx, "Battle Magic")
    target = Stance(replace(stance(tx, ida).profile, resists_magic=13), [], 0, tx.book)
    (sleep,) = ways_to_cast(tx.book.spells["sleep"], False).values()
    plain, skilled = (Casting(9, caster, is_spell=True) for caster in (None, stance(tx, ida)))
    assert [
        magic_resistance(sleep, target, each, tx.book).value - target.profile.resists_magic for each in (plain, skilled)
    ] == [2, 4]


def test_apostasy_allows_four_foreign_spells(tx):
    cleric = recruit(tx, "Cy", "cleric", level=9, proficiencies=["Apostasy"])
    foreign = [each.name for each in tx.book.spells.values() if set(each.levels) == {"bladedancer"}]
    for spell in foreign[:4]:
        add_spell(tx, cleric, spell)
    assert "Apostasy" not in " ".join(tx.outcome.warnings)
    add_spell(tx, cleric, foreign[4])
    assert "may have 4 spells" in tx.outcome.warnings[-1]


def test_each_rank_of_engineering_oversees_25000_gp(tx):
    ruler = recruit(tx, "Ada", level=9, proficiencies=["Engineering", "Engineering"])
    domain = found_domain(tx, name="Ash", families=100, ruler_id=ruler)
    wages = [quote_for(tx, domain, Design({}, other=value * GP)).wages.value for value in (50_000, 60_000)]
    assert wages == [0, 4 * 250 * GP]  # 120 days
