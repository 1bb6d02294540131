import pytest

from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.qualities import combat_actions as combat
from acks_desktop.campaign.qualities import table_actions as table
from acks_desktop.campaign.qualities.gap_actions import edit_jewel, edit_monster, fill_gap
from acks_desktop.campaign.qualities.gaps import monsters, source_of
from acks_desktop.campaign.qualities.item_actions import add_item, use_item
from acks_desktop.campaign.qualities.queries import conditions, foes, latest, odds, sheet
from acks_desktop.campaign.qualities.roster_actions import add_weapon
from acks_desktop.campaign.qualities.table_actions import pass_minutes
from acks_desktop.campaign.records.calendar.actions import set_start_date
from acks_desktop.campaign.records.journal.queries import happenings
from acks_desktop.core.errors import Refusal
from tests.qualities_support import hero, monster


def use(tx, key, holder, made=None, **how):
    item = add_item(tx, key, holder, **made or {})
    use_item(tx, item, **how)
    return item


def quality(tx, who, key):
    return sheet(tx, who).stats.qualities[key].value


@pytest.mark.parametrize(
    ("key", "difficulty", "highest"),
    [
        ("courage", 0, 10),
        ("courage", 3, 7),
        ("courage", -4, 14),
        ("courage", 12, 0),
        ("strength", 0, 18),
        ("strength", -9, 18),
        ("agility", 1, 6),
    ],
)
def test_the_odds_shown_are_the_faces_that_pass(tx, key, difficulty, highest):
    wat = hero(tx, strength=20, armour_penalty=3)
    passing = [face for face in range(1, 21) if table.try_quality(tx, wat, key, difficulty, [face])]
    assert passing == list(range(1, highest + 1))
    assert [line.value for line in odds(sheet(tx, wat), key, difficulty)[1:]] == [highest, 5 * highest]


def test_a_dwarf_senses_on_at_least_the_difficulty_and_a_miss_looks_like_nothing_there(tx):
    dwarf = hero(tx, "Borin", "dwarf")
    found = [table.use_sense(tx, dwarf, "door", difficulty, [3, 3, 4]) for difficulty in (9, 10, 11, None)]
    assert found == [True, True, False, False]
    nothing, missed = happenings(tx, 2)
    assert nothing[1:] == missed[1:]
    with pytest.raises(Refusal, match="from 6 to 16"):
        table.use_sense(tx, dwarf, "door", 17)
    with pytest.raises(Refusal, match="Only a Dwarf"):
        table.use_sense(tx, hero(tx), "door", 9)


def test_an_11_carat_topaz_is_worth_88_and_other_prices_are_marked(tx):
    wat = hero(tx)
    topaz = table.find_jewel(tx, 11, real=[2, 3], hero_id=wat)
    assert (topaz.value, topaz.why, sheet(tx, wat).hero.silver) == (88, "11 carats × 8 silver", 88)
    assert "The kind for a roll of 5 is assumed" in latest(tx)
    assert table.find_jewel(tx, 2, 7).why.endswith("(assumed)")
    edit_jewel(tx, 7, name="Jet", silver=3)
    assert table.find_jewel(tx, 2, 7).why == "2 carats × 3 silver (your own)"
    with pytest.raises(Refusal, match="from 1 to 20"):
        table.find_jewel(tx, 21)


def test_monsters_keep_the_figures_that_survive(tx):
    courage = {each.name: each.courage for each in monsters(tx)}
    assert courage == {"Orc": 8, "Goblin": 5, "Ogre": 22, "Troll": 25, "Kobold": 10, "Dragon": 20}
    dragon = monsters(tx)[-1]
    edit_monster(tx, dragon.id, courage=21)
    assert [source_of(dragon, key) for key in ("attacks", "attack", "courage")] == [
        "From the game",
        "Second-hand",
        "Your own",
    ]
    edit_monster(tx, dragon.id, monster_level=None)
    with pytest.raises(Refusal, match="Type the Monster Level"):
        combat.add_foes(tx, dragon.id)


def test_a_dragon_keeps_elves_off_and_its_hoard_costs_charisma_for_the_adventure(tx):
    elf = hero(tx, "Sael", "elf")
    table.begin_adventure(tx, "The lair")
    combat.add_foes(tx, monster(tx, "Dragon"), 1, 200)
    assert "Sael cannot close with the Dragon" in tx.outcome.warnings[0]
    combat.end_combat(tx)
    for _ in range(2):
        table.take_from_hoard(tx, elf, 3, 100)
    advance_days(tx, 3)
    assert (quality(tx, elf, "charisma"), sheet(tx, elf).hero.silver) == (7, 200)
    table.end_adventure(tx)
    assert quality(tx, elf, "charisma") == 10


def test_the_belt_adds_7_strength_past_20_for_5_minutes_once(tx):
    wat = hero(tx, strength=18)
    belt = use(tx, "belt", wat)
    pass_minutes(tx, 4)
    assert (quality(tx, wat, "strength"), sheet(tx, wat).stats.melee.value) == (25, 13)
    pass_minutes(tx, 1)
    assert (quality(tx, wat, "strength"), latest(tx)) == (18, "Worn off by 08:05: Hero's Belt (Wat)")
    with pytest.raises(Refusal, match="spent"):
        use_item(tx, belt)


def test_the_belt_can_last_a_combat(tx):
    wat = hero(tx)
    use(tx, "belt", wat, in_combat=True)
    pass_minutes(tx, 20)
    assert quality(tx, wat, "strength") == 17
    combat.end_combat(tx)
    assert quality(tx, wat, "strength") == 10


def test_a_potion_of_agility_turns_a_penalty_into_a_bonus_for_35_minutes_across_midnight(tx):
    wat = hero(tx, agility=8)
    pass_minutes(tx, 15 * 60 + 50)
    use(tx, "quality_potion", wat, {"quality": "agility"})
    pass_minutes(tx, 34)
    assert (tx.today, quality(tx, wat, "agility"), sheet(tx, wat).stats.attack.value) == (1, 15, 11)
    pass_minutes(tx, 1)
    assert sheet(tx, wat).stats.attack.value == 9


def test_the_ring_charms_without_a_number_and_the_calendar_ends_it(tx):
    wat = hero(tx)
    use(tx, "ring", wat)
    assert [(each.name, each.lasts) for each in conditions(tx)] == [("Charming", "35 minutes left")]
    assert quality(tx, wat, "charisma") == 10
    advance_days(tx, 1)
    assert conditions(tx) == []


def test_an_effect_runs_on_when_the_date_is_set(tx):
    use(tx, "ring", hero(tx))
    set_start_date(tx, 14, 2, 9)
    assert [(each.name, each.lasts) for each in conditions(tx)] == [("Charming", "35 minutes left")]


def test_the_eye_stays_put_serves_casters_and_rests_100_minutes_after_its_5(tx):
    wat = hero(tx)
    elf = hero(tx, "Sael", "elf")
    eye = add_item(tx, "eye", place="The crypt")
    with pytest.raises(Refusal, match="only a Magician or an Elf"):
        use_item(tx, eye, hero_id=wat)
    use_item(tx, eye, hero_id=elf, words="the king")
    pass_minutes(tx, 104)
    with pytest.raises(Refusal, match="ready at 09:45"):
        use_item(tx, eye, hero_id=elf)
    pass_minutes(tx, 1)
    use_item(tx, eye, hero_id=elf)
    assert conditions(tx)[0].lasts == "5 minutes left"
    with pytest.raises(Refusal, match="nobody can carry it"):
        add_item(tx, "eye", elf)


def test_the_cornucopia_feeds_five_each_evening_until_it_is_used_needlessly(tx):
    bag = add_item(tx, "cornucopia", hero(tx))
    pass_minutes(tx, 10 * 60)
    with pytest.raises(Refusal, match="from 1 to 5"):
        use_item(tx, bag, people=6)
    use_item(tx, bag, people=5)
    with pytest.raises(Refusal, match="tomorrow"):
        use_item(tx, bag)
    advance_days(tx, 1)
    use_item(tx, bag, food_nearby=True)
    advance_days(tx, 1)
    with pytest.raises(Refusal, match="spent"):
        use_item(tx, bag)
    assert tx.outcome.warnings == []


def test_the_key_works_once_and_the_mirror_as_often_as_the_game_master_says(tx):
    wat = hero(tx)
    fill_gap(tx, "uses_mirror", 3)
    use(tx, "key", wat, words="the vault")
    use(tx, "mirror", wat, words="Is he lying?", yes=False)
    assert latest(tx) == "Mirror of truth was asked “Is he lying?”, and answered no"
    assert [(each.name, each.state) for each in sheet(tx, wat).items] == [("Mirror of truth", "2 uses")]


def test_ointment_adds_1_to_one_weapon_for_the_adventure(tx):
    wat = hero(tx)
    sword, _ = (add_weapon(tx, wat, name, "1d6+2") for name in ("Sword", "Mace"))
    table.begin_adventure(tx, "The barrow")
    use(tx, "weapon_ointment", wat, weapon_id=sword)
    assert [(each.damage.text, each.notes) for each in sheet(tx, wat).weapons] == [
        ("1d6+3", "unbreakable"),
        ("1d6+2", ""),
    ]
    table.end_adventure(tx)
    assert combat.roll_damage(tx, Link(Subject.HERO_WEAPON, sword), [4]) == 6


def test_a_blow_ends_sleep_but_not_fear(tx):
    wat = hero(tx)
    ogre = Link(Subject.FOE, 1)
    combat.add_foes(tx, monster(tx, "Ogre"), 1, 30, 10)
    for ointment in ("sleep_ointment", "fear_ointment"):
        use(tx, ointment, wat, target=ogre)
    assert [each.lasts for each in conditions(tx)] == ["35 minutes left"] * 2
    combat.wound(tx, ogre, 4)
    assert ([each.name for each in conditions(tx)], foes(tx)[0].foe.defeated) == (["Terrified"], False)
    combat.wound(tx, ogre, 9)
    assert (foes(tx)[0].foe.vitality, foes(tx)[0].foe.defeated) == (0, True)


def test_weakness_halves_four_scores_and_damage_rounding_up(tx):
    wat = hero(tx, agility=13, protection=3)
    goblin = monster(tx, "Goblin")
    edit_monster(tx, goblin, attack=7, defence=6, protection=1, damage="1d6+2")
    combat.add_foes(tx, goblin, 1, 5)
    for victim in (Link(Subject.FOE, 1), Link(Subject.HERO, wat)):
        use(tx, "weakness_ointment", wat, target=victim)
    assert [line.value for line in foes(tx)[0].scores.values()] == [3, 4, 3, 1]
    assert combat.roll_damage(tx, Link(Subject.FOE, 1), [5]) == 4
    stats = sheet(tx, wat).stats
    assert [line.value for line in (stats.attack, stats.defence, stats.protection)] == [6, 4, 2]
    assert (quality(tx, wat, "courage"), quality(tx, wat, "strength")) == (5, 10)


@pytest.mark.parametrize(("heals", "after"), [(4, 24), (15, 30)])
def test_a_healing_potion_stops_at_the_maximum(tx, heals, after):
    wat = hero(tx, vitality=20)
    use(tx, "healing_potion", wat, {"heals": heals})
    assert sheet(tx, wat).hero.vitality == after


def test_transformation_takes_the_weapons_and_only_the_scores_that_are_filled_in(tx):
    wat = hero(tx)
    sword = Link(Subject.HERO_WEAPON, add_weapon(tx, wat, "Sword", "1d6"))
    fill_gap(tx, "small_strength", 1)
    use(tx, "transformation_potion", wat)
    assert (quality(tx, wat, "strength"), quality(tx, wat, "agility")) == (1, 10)
    assert "blank" in sheet(tx, wat).stats.qualities["agility"].why
    with pytest.raises(Refusal, match="while transformed"):
        combat.roll_damage(tx, sword)
    pass_minutes(tx, 35)
    assert combat.roll_damage(tx, sword, [3]) == 3
