"""Dividing treasure and XP; reserves and heirs."""

import pytest

from acks_desktop.campaign.adventure.aftermath import actions
from acks_desktop.campaign.adventure.aftermath.estate_actions import settle_estate
from acks_desktop.campaign.adventure.aftermath.queries import PURSE, division, reserves
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.setup_actions import end_fight
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.magic.treasure.actions import add_coins, add_magic, delete_hoard, save_hoard
from acks_desktop.campaign.magic.treasure.queries import hoards
from acks_desktop.campaign.people.roster.advance_actions import level_up, set_dead
from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.campaign.people.roster.creation_actions import rename_player
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import WHOLE
from acks_desktop.store.tables.roster import Character, Learned
from tests.fights import Fray, recruit

US = 1
STRENGTH = {0: 10, 5: 13, 10: 16}


def company(tx, *members):
    """Each is a bonus in percent, and whether a henchman of the first."""
    for number, (bonus, is_henchman) in enumerate(members):
        recruit(tx, f"M{number}", level=5, strength=STRENGTH[bonus], **{"employer": "M0"} if is_henchman else {})


def awards(tx):
    return [each.xp.value for each in division(tx, US).portions[:-1]]


def gold(tx):
    return [balance(tx, each.purse_id) / 100 for each in tx.all(Character)]


def test_the_pool_is_monsters_and_gold(tx):
    recruit(tx, "Ada")
    actions.add_defeated(tx, US, "A beast of 5 HD", 200)
    actions.add_treasure(tx, US, "A statue", 500_00)
    actions.add_treasure(tx, US, "A gem", 250_00)
    assert division(tx, US).xp.value == 950


def test_henchmen_take_half_shares_and_the_dead_none(tx):
    company(tx, (10, False), (5, False), (0, False), (10, True), (0, True), (5, True), (10, False))
    set_dead(tx, 7, True)
    actions.add_defeated(tx, US, "Foes", 4500)
    assert awards(tx) == [1100, 1050, 1000, 550, 500, 525, 0]


def test_shares_and_then_bonuses_round_down(tx):
    company(tx, (5, False), (10, False), (0, False), (5, True))
    actions.add_defeated(tx, US, "Foes", 1000)
    assert awards(tx) == [299, 313, 285, 149]


def test_nobody_gains_two_levels_in_one_adventure(tx):
    recruit(tx, "Ari", "elven_spellsword")
    actions.add_treasure(tx, US, "A hoard", 50_000_00)
    assert division(tx, US).portions[0].note == "Reaches level 2, capped"
    actions.share_out(tx, US)
    assert (tx.get(Character, 1).xp, gold(tx)) == (7999, [50_000])


def test_a_henchman_is_paid_out_of_the_employers_share_and_no_copper_is_lost(tx):
    company(tx, (0, False), (0, False), (0, False), (0, True))
    actions.add_treasure(tx, US, "Coin", 3000_02)
    assert division(tx, US).portions[-1].treasure.value == 2
    actions.share_out(tx, US)
    assert (gold(tx), problems(tx)) == ([850, 1000, 1000, 150], [])
    with pytest.raises(Refusal, match="nothing to share"):
        actions.share_out(tx, US)


def test_a_henchman_whose_employer_died_takes_half_a_share(tx):
    company(tx, (0, False), (0, False), (0, True))
    set_dead(tx, 1, True)
    actions.add_treasure(tx, US, "Coin", 900_00)
    actions.share_out(tx, US)
    assert (gold(tx), [each.xp - 16_000 for each in tx.all(Character)]) == ([0, 600, 300], [0, 600, 300])


def test_the_judge_can_change_any_share(tx):
    company(tx, (0, False), (0, True))
    actions.set_shares(tx, US, 1, treasure=2 * WHOLE)
    actions.set_shares(tx, US, 2, treasure=WHOLE, xp=WHOLE)
    actions.set_shares(tx, US, PURSE, treasure=WHOLE)
    actions.add_treasure(tx, US, "Coin", 1000_00)
    assert [each.treasure.value for each in division(tx, US).portions] == [500_00, 250_00, 250_00]
    assert awards(tx) == [500, 500]


def test_a_hoard_is_shared_once_and_keeps_its_magic(tx):
    recruit(tx, "Ada")
    kept = save_hoard(tx, "A tomb")
    lost = save_hoard(tx, "A well")
    for hoard_id in (kept, kept, lost):
        add_coins(tx, hoard_id, gp=100, sp=500)
        actions.take_hoard(tx, US, hoard_id)
    add_magic(tx, kept, "Potion of Healing")
    delete_hoard(tx, lost)
    actions.share_out(tx, US)
    assert (gold(tx), [(each.value, each.magic) for each in hoards(tx)]) == ([300], [(0, 1)])


def test_only_the_slain_yield_parts(tx):
    ida = recruit(tx, "Ida", "mage")
    fray = Fray(tx, Foe("hell_hound_lesser", 3))
    for who in fray.field.fighters[1:3]:
        fray.hurt(who.name, 99)
    fray.do(end_fight, "all")
    with pytest.raises(Refusal, match="from 1 to 2"):
        actions.take_parts(tx, 1, ida, 3)
    actions.take_parts(tx, 1, ida, 2)
    assert tx.rows("SELECT character_id, monster_key, number FROM component") == [(ida, "hell_hound_lesser", 2)]


def test_squandered_gold_starts_the_heir_and_is_not_used_up(tx):
    old = recruit(tx, "Old", level=5, player="Pat", gold=4400_00, strength=18)
    actions.squander(tx, old, 3400_00, "carousing")
    rename_player(tx, "Pat", "Patricia")
    set_dead(tx, old, True)
    heir = tx.get(Character, recruit(tx, "Young", strength=18))
    settle_estate(tx, old, {"player": heir.id, "purse": heir.id}, through_bank=True)
    assert (heir.xp, heir.level, heir.player, gold(tx)) == (3060, 2, "Patricia", [0, 900])
    assert [(each.player, each.xp, each.has_inherited) for each in reserves(tx)] == [("Patricia", 3060, True)]


def test_a_normal_man_becomes_a_fighter_forgets_old_skills_and_learns_adventuring(tx):
    ned = recruit(tx, "Ned", "normal_human", 0, hp=4, proficiencies=["Gambling"])
    actions.add_defeated(tx, US, "Foes", 5000)
    actions.share_out(tx, US)
    level_up(tx, ned, [2])
    stats = statistics_of(tx, who := tx.get(Character, ned))
    assert (who.class_key, who.xp, stats.hp.value, stats.attack.value) == ("fighter", 1999, 4, 10)
    for _ in range(3):
        assert not tx.first(Learned, key="adventuring")
        tx.outcome.warnings.clear()
        level_up(tx, ned)
        assert "gives up a general proficiency" in tx.outcome.warnings[-1]
    assert tx.first(Learned, key="adventuring")
