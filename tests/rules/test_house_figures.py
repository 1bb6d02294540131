"""The shares and multipliers that the book gives in words, such as half, follow a house rule too."""

from acks_desktop.core.money import GP
from acks_desktop.core.overlay import undotted
from acks_desktop.rules.aftermath import treasure_xp
from acks_desktop.rules.domains.strongholds import first_wave_day, waves
from acks_desktop.rules.hirelings import arrivals
from acks_desktop.rules.research.designs import Enchantment, ItemDesign
from acks_desktop.rules.research.items import item_work
from acks_desktop.rules.research.spells import spell_work
from acks_desktop.rules.roster.experience import most_xp
from acks_desktop.rules.rulebook import Rulebook


def ruled(key, value):
    return Rulebook({undotted(key): value})


def test_treasure_can_be_worth_less_experience():
    assert treasure_xp(1000 * GP, ruled("treasure.xp_a_gp", 0.3).treasure) == 300


def test_an_adventure_can_give_two_levels():
    book = ruled("characters.levels_at_once", 2)
    assert most_xp(book.classes["fighter"], 1, book) == 7999


def test_hirelings_and_followers_can_come_sooner():
    assert arrivals(20, ruled("hirelings.arrivals.1", "90%").hirelings.arrivals) == (18, 2, 0)
    assert waves(20, ruled("strongholds.waves.1", "70%").strongholds) == (14, 5, 1)
    assert first_wave_day(30, ruled("strongholds.first_wave_at", "10%").strongholds) == 3


def test_a_formula_can_save_less_and_a_known_spell_be_harder():
    scroll = ItemDesign(name="Scroll", form="scroll", effects=(Enchantment(spell="Fireball", level=3, use="once"),))
    assert item_work(scroll, ruled("research.items.with_pattern", "80%"), pattern="formula").cost.value == 1200 * GP
    assert spell_work(4, False, ruled("research.spells.known_level", "75%").research).trials[0].harder.value == 3


def test_a_lone_monster_can_hold_out_longer():
    rules = ruled("combat.morale.hit_points_lost", "75%").combat.morale
    assert [rules.is_badly_hurt(hp, 20) for hp in (10, 6, 5)] == [False, False, True]
