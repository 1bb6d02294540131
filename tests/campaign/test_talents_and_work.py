"""Daily uses, healers, reactions, work on the clock, familiars and ammunition. Figures are from chapters 3 and 4."""

import pytest

from acks_desktop.campaign.adventure.casting import spells
from acks_desktop.campaign.adventure.casting.actions import use
from acks_desktop.campaign.adventure.casting.offer import User
from acks_desktop.campaign.adventure.casting.talents import key_of
from acks_desktop.campaign.adventure.combat import effect_actions, turn_actions
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.setup_actions import end_fight
from acks_desktop.campaign.adventure.combat.striking import strike
from acks_desktop.campaign.adventure.encounters.actions import roll_encounter
from acks_desktop.campaign.adventure.encounters.parley_actions import parley
from acks_desktop.campaign.adventure.encounters.queries import standing
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.land.markets.actions import add_market
from acks_desktop.campaign.magic.treasure.queries import item_label
from acks_desktop.campaign.people.health.actions import hurt
from acks_desktop.campaign.people.hirelings.actions import hire, make_offer, seek_hirelings
from acks_desktop.campaign.people.proficiencies import familiar_actions, work_actions
from acks_desktop.campaign.people.proficiencies.pursuits import pursuits_of
from acks_desktop.campaign.people.proficiencies.queries import attempts
from acks_desktop.campaign.people.roster import item_actions
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.core.money import GP
from acks_desktop.rules.combat.blows import Tactics
from acks_desktop.rules.roster.build import Rank
from acks_desktop.rules.roster.occupations import trades_of
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.proficiencies import TrainedAnimal
from acks_desktop.store.tables.roster import Character, Condition, Item
from tests.fights import Fray, recruit


def talent(tx, who, name, *targets, way="", real=()):
    use(tx, User(who), key_of(name), way, targets or None, real=real)


def wounded(tx, points=20, name="Bo"):
    who = recruit(tx, name)
    hurt(tx, who, points)
    return tx.get(Character, who)


def warned(tx):
    told = " ".join(tx.outcome.warnings)
    tx.outcome.warnings.clear()
    return told


def gold(tx, who):
    return balance(tx, tx.get(Character, who).purse_id) / GP


def conditions(tx, who):
    return {each.name: each.rounds_left for each in tx.all(Condition, character_id=who)}


def test_laying_on_hands_heals_two_a_level_once_a_day_for_each_rank(tx):
    cleric = recruit(tx, "Cy", "cleric", level=3, proficiencies=["Laying on Hands"] * 2)
    bo = wounded(tx)
    for _ in range(2):
        talent(tx, cleric, "Laying on Hands")
    assert (bo.damage, "used up" in warned(tx)) == (20 - 12, False)
    talent(tx, cleric, "Laying on Hands")
    assert "used up today" in warned(tx)


@pytest.mark.parametrize(
    ("ranks", "way", "dice", "healed", "herbs"),
    [
        (2, "Cure Light Wounds", [17], 0, 2),
        (2, "Cure Light Wounds", [18, 4], 5, 2),
        (2, "Cure Light Wounds, with woundwart (+2)", [16, 4], 5, 1),
        (3, "Cure Serious Wounds", [14, 9], 9 + 2, 2),
    ],
)
def test_a_healers_cure_takes_a_throw_once_a_day_for_each_patient(tx, ranks, way, dice, healed, herbs):
    healer = recruit(tx, "Ada", level=2, proficiencies=["Healing"] * ranks)
    herb = item_actions.add_item(tx, healer, "Woundwart", key="woundwart", quantity=2)
    bo = wounded(tx)
    talent(tx, healer, "Healing", bo.id, way=way, real=dice)
    assert (20 - bo.damage, tx.get(Item, herb).quantity, "used up" in warned(tx)) == (healed, herbs, False)
    talent(tx, healer, "Healing", bo.id, way=way)
    assert "used up today for: Bo" in warned(tx)


def test_comfrey_heals_1d3_and_is_used_up(tx):
    healer = recruit(tx, "Ada", proficiencies=["Healing"], equipment=["Comfrey"])
    bo = wounded(tx)
    talent(tx, healer, "Comfrey poultice", real=[3])
    assert (bo.damage, tx.all(Item, character_id=healer)) == (17, [])


def test_animal_husbandry_cures_an_animal_and_no_person(tx):
    recruit(tx, "Ada", proficiencies=["Animal Husbandry"] * 2)
    fray = Fray(tx, Foe("mule", hp=(10,), name="Mule"))
    fray.to("Mule", effect_actions.deal_damage, "8")
    fray.use("Ada", key_of("Animal Husbandry"), "Mule", "Ada", dice=[18, 4])
    assert (fray["Mule"].hp, "Ada is not of a kind" in fray.log) == (7, True)


def test_a_hired_physicker_tends_four_for_two_gold_each_and_tries_a_cure(tx):
    patients = [wounded(tx, 20 - place, f"P{place}") for place in range(5)]
    payer = patients[0].id
    hire(tx, payer, "physicker", 1)
    talent(tx, payer, "Physicker", payer, real=[18, 1])
    assert (patients[0].damage, gold(tx, payer)) == (18, -2)
    advance_days(tx, 1)
    dice = {each.key.subject: each.sides for each in tx.outcome.rolls if each.key.purpose == "healing"}
    assert [dice[each.id] for each in patients] == [(3, 3)] * 4 + [(3,)]
    assert gold(tx, payer) == -8


def test_contemplation_restores_a_casting_in_six_turns(tx):
    cleric = recruit(tx, "Cy", "cleric", level=4, proficiencies=["Contemplation"])
    use(tx, User(cleric), spells.key_of("Bless"))
    talent(tx, cleric, "Contemplation")
    assert (tx.get(Character, cleric).spells_cast, conditions(tx, cleric)) == ([0, 0], {})
    use(tx, User(cleric), spells.key_of("Bless"))
    talent(tx, cleric, "Contemplation")
    assert "used up today for: A 2nd-level spell" in warned(tx)


@pytest.mark.parametrize(("name", "told"), [("Prophecy", "Commune, for 3 turns"), ("Soothsaying", "Sanity")])
def test_visions_come_once_a_week(tx, name, told):
    seer = recruit(tx, "Cy", "cleric", level=11, proficiencies=[name])
    talent(tx, seer, name)
    assert told in warned(tx)
    advance_days(tx, 7)
    talent(tx, seer, name)
    assert "used up" not in warned(tx)
    advance_days(tx, 6)
    talent(tx, seer, name)
    assert "used up this week" in warned(tx)


def test_magical_music_lulls_a_beast_on_a_performance_throw(tx):
    recruit(tx, "Ada", "bard", proficiencies=["Magical Music"])
    fray = Fray(tx, Foe("mule", name="Mule"))
    for face, is_asleep in ((10, False), (11, True)):
        fray.use("Ada", key_of("Magical Music"), "Mule", way="Lull beasts", dice=[face])
        assert bool(fray["Mule"].mark("sleep")) == is_asleep
    assert fray["Ada"].mark("concentrating")


def test_a_rage_lasts_for_the_fight(tx):
    ada = recruit(tx, "Ada", proficiencies=["Berserkergang"])
    fray = Fray(tx, Foe("orc"))
    calm = fray.blow("Ada", "Orc").needs.value
    fray.use("Ada", key_of("Berserkergang"))
    raging = fray["Ada"].stance
    assert (fray.blow("Ada", "Orc").needs.value, raging.armor_class().value) == (calm - 2, -2)
    assert raging.has("immune.fear")
    fray.to("Ada", turn_actions.declare, "retreating")
    assert "cannot retreat" in warned(tx)
    fray.do(end_fight)
    assert conditions(tx, ada) == {}


def test_a_bard_inspires_each_ally_once_a_day_for_each_level(tx):
    bard = recruit(tx, "Cy", "bard", level=2)
    ada = recruit(tx, "Ada")
    for _ in range(2):
        talent(tx, bard, "Inspire Courage")
    assert (conditions(tx, ada), "used up" in warned(tx)) == ({"Inspire Courage": 60}, False)
    assert attempts(tx, [ada], "attack.melee")[0].needs.value == 10 - 1
    talent(tx, bard, "Inspire Courage")
    assert "used up today for: Ada" in warned(tx)


def meet(tx, speaker, monster="orc", reaction=7):
    party = tx.get(Character, speaker).party_id
    return roll_encounter(tx, party, level=1, monster=monster, number=1, in_lair=False, real={"reaction": [reaction]})


@pytest.mark.parametrize("name", ["Diplomacy", "Intimidation", "Mystic Aura", "Seduction"])
def test_an_approach_adds_two_in_an_encounter_and_in_hiring(tx, name):
    ada = recruit(tx, "Ada", proficiencies=[name])
    key = name.lower().replace(" ", "_")
    met = meet(tx, ada, reaction=10)
    parley(tx, met, ada, [key])
    now = standing(tx, met)
    assert (now.reaction_roll.value, "charmed" in now.encounter.latest) == (12, name == "Mystic Aura")
    search = seek_hirelings(tx, ada, add_market(tx, "Port", inhabitants=200_000), "light_infantry")
    assert "9 with +2" in make_offer(tx, ada, search, real=[7], approaches=[key])


def test_a_bribe_buys_one_new_roll_and_threats_do_not_move_the_mighty(tx):
    ada = recruit(tx, "Ada", proficiencies=["Bribery", "Intimidation"])
    met = meet(tx, ada, "troll", 3)
    parley(tx, met, ada, bribe="a week's pay", paid=5 * GP, real=[8])
    assert (standing(tx, met).reaction_roll.value, gold(tx, ada)) == (10, -5)
    parley(tx, met, ada, ["intimidation"], bribe="a day's pay")
    told = warned(tx)
    assert ("Only one bribe" in told, "more than 5 Hit Dice" in told) == (True, True)


@pytest.mark.parametrize(("dice", "total"), [([2, 6], 7 + 2), ([20, 4], 7 - 1)])  # Charisma 16, or 6
def test_fellowship_changes_the_charisma_that_they_see(tx, dice, total):
    dancer = recruit(tx, "Ada", "bladedancer", level=2)
    use(tx, User(dancer), spells.key_of("Fellowship"))
    met = meet(tx, dancer)
    parley(tx, met, dancer, real=dice)
    assert standing(tx, met).reaction_roll.value == total
    search = seek_hirelings(tx, dancer, add_market(tx, "Port", inhabitants=200_000), "light_infantry")
    assert f"{total} with" in make_offer(tx, dancer, search, real=[7, *dice])


@pytest.mark.parametrize(("dice", "paid", "hired"), [([9], 0, 3), ([1, 1, 7], 420, 3), ([8, 3], 420, 0)])
def test_a_bribe_in_hiring_is_paid_only_for_a_second_roll(tx, dice, paid, hired):
    """A week's pay of three at 6 gp a month is 4.2 gp, and gives +2."""
    ada = recruit(tx, "Ada", proficiencies=["Bribery"])
    search = seek_hirelings(tx, ada, add_market(tx, "Port", inhabitants=200_000), "light_infantry")
    before = gold(tx, ada)
    make_offer(tx, ada, search, 3, real=dice, bribe="a week's pay")
    assert round((before - gold(tx, ada)) * GP) == paid
    assert (tx.value("SELECT total(quantity) FROM hireling"), tx.value("SELECT count(*) FROM slander")) == (hired, 0)


@pytest.mark.parametrize(
    ("ranks", "trade", "earns"),
    [
        (["Art (painting)"], Rank("art", "painting"), "10"),
        (["Craft (smith)"] * 2, Rank("craft", "smith"), "20"),
        (["Performance (dance)"] * 3, Rank("performance", "dance"), "40"),
        (["Profession (scribe)"] * 2, Rank("profession", "scribe"), "50"),
        (["Healing"] * 3, Rank("healing"), "100"),
        (["Manual of Arms"] * 2, Rank("manual_of_arms"), "60"),
        (["Gambling"] * 3, Rank("gambling"), "3d6"),
        (["Labor (mining)"], Rank("labor", "mining"), "3d4"),
    ],
)
def test_a_trade_earns_by_rank(tx, ranks, trade, earns):
    ada = recruit(tx, "Ada", proficiencies=ranks)
    assert str(trades_of(influences_on(tx, tx.get(Character, ada)))[trade]) == earns


def test_a_trade_is_paid_for_the_days_worked(tx):
    ada = recruit(tx, "Ada", proficiencies=["Profession (scribe)"] * 2)
    trade = work_actions.ply_trade(tx, ada, Rank("profession", "scribe"))
    advance_days(tx, 45)
    assert gold(tx, ada) == 50
    work_actions.stop_work(tx, trade)
    assert gold(tx, ada) == 75


def test_light_cavalry_take_three_months_and_riding(tx):
    ada = recruit(tx, "Ada", proficiencies=["Manual of Arms"])
    work_actions.drill_troops(tx, ada, "light_cavalry", 61)
    told = warned(tx)
    assert ("needs Riding" in told, "Only 60" in told) == (True, True)
    advance_days(tx, 89)
    assert tx.all(Hireling) == []
    advance_days(tx, 1)
    assert [(each.kind, each.quantity, each.employer_id) for each in tx.all(Hireling)] == [("light_cavalry", 61, ada)]


def test_a_siege_engineer_builds_a_ballista(tx):
    ada = recruit(tx, "Ada", proficiencies=["Siege Engineering"] * 2)
    work_actions.build_engine(tx, ada, "ballista")
    advance_days(tx, 16)  # 80 gp, at 5 gp a day
    assert ([each.key for each in tx.all(Item, character_id=ada)], gold(tx, ada)) == (["ballista"], -80)


def test_taming_and_the_first_trick_take_a_month_and_later_ones_half(tx):
    ada = recruit(tx, "Ada", proficiencies=["Animal Training (dogs)"])
    rex = tx.get(TrainedAnimal, work_actions.take_animal(tx, ada, "Rex", real=[2]))
    for trick, day in (("Sit", 30), ("Fetch", 60), ("", 75)):
        assert rex.until_day == day
        advance_days(tx, day - tx.today)
        if trick:
            work_actions.train_animal(tx, rex.id, trick)
    (listed,) = pursuits_of(tx, tx.get(Character, ada))
    assert listed.state == "Tame. Knows: Sit, Fetch. It can learn no more."


def test_a_familiar_helps_saves_fights_and_is_mourned(tx):
    ida = recruit(tx, "Ida", "mage", level=4, hp=12, proficiencies=["Familiar"])
    alone = attempts(tx, [ida], "save.poison_death")[0].needs.value
    familiar_actions.gain_familiar(tx, ida, "Pip", "hawk_ordinary")
    assert attempts(tx, [ida], "save.poison_death")[0].needs.value == alone - 1
    fray = Fray(tx, Foe("orc"))
    assert (fray["Pip"].hp, fray["Pip"].profile.hit_dice, fray["Pip"].side) == (6, 2, "party")
    fray.to("Pip", effect_actions.deal_damage, "6")
    fray.do(turn_actions.answer_prompt, real=[alone - 1])
    assert (fray["Ida"].hp, conditions(tx, ida)) == (6, {})
    familiar_actions.gain_familiar(tx, ida, "Pop", "hawk_ordinary")
    assert "until the next level" in warned(tx)


def test_shots_come_off_the_sheet_while_they_are_counted(tx):
    ada = recruit(tx, "Ada", equipment=["Shortbow"])
    quiver = tx.get(Item, item_actions.add_item(tx, ada, "Arrows", key="quiver_with_20_arrows", quantity=2))
    fray = Fray(tx, Foe("orc", hp=(99,)))

    def shoot():
        strike(edit := FightEdit(tx, fray.id), edit[fray["Ada"].id], edit[fray["Orc"].id], Tactics())
        edit[fray["Ada"].id].row.strikes = 0
        return item_label(quiver)

    assert shoot() == "Arrows (19 shots left in one)"
    item_actions.count_shots(tx, quiver.id, 21)
    assert (shoot(), quiver.quantity) == ("Arrows", 1)
    item_actions.count_shots(tx, quiver.id, 1)
    assert (shoot(), "last shot" in warned(tx)) == ("Arrows (0 shots left)", True)
    assert (shoot(), "no ammunition" in warned(tx)) == ("Arrows (0 shots left)", True)
    item_actions.set_ammunition_counted(tx, False)
    assert (shoot(), "ammunition" in warned(tx)) == ("Arrows (0 shots left)", False)
