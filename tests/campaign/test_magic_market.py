import pytest

from acks_desktop.campaign.base.agenda import coming
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.base.tx import RollKey
from acks_desktop.campaign.land.markets.actions import add_market
from acks_desktop.campaign.magic.treasure import actions, market, queries
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.magic.treasure.market_actions import buy_magic, commission_magic, sell_item, sell_lot
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import GP
from acks_desktop.rules.treasure.finds import specimen
from acks_desktop.rules.treasure.prices import base_cost
from acks_desktop.store.tables.roster import Character, Item
from acks_desktop.store.tables.treasure import HoardLot, MagicOrder
from tests.support import ask, do, scores, warnings_from


@pytest.fixture
def hero(campaign):
    return do(campaign, create_character, "Hild", "fighter", level=9, **scores())


def state(campaign, who):
    with campaign.read() as view:
        person = view.get(Character, who)
        names = [(each.name, each.quantity) for each in view.all(Item, character_id=who)]
        return purses.balance(view, person.purse_id) // GP, person.xp - 250_000, names


@pytest.mark.parametrize(
    ("name", "gold"),
    [
        ("Potion of Healing", 500),
        ("Potion of Extra-Healing", 2000),
        ("Scroll of Fly", 1500),
        ("Wand of Fire Balls", 30_000),
        ("Ring of Invisibility", 33_000),
        ("Sword +1", 5000),
        ("Sword +2", 15_000),
        ("Sword +1, +2 versus spell casters", 10_000),
        ("Armor +1", 5000),
        ("Arrows +1 (quantity 2d6)", 250),
        ("Sword -1 (cursed)", 0),
    ],
)
def test_base_costs_are_those_of_the_sample_items(book, name, gold):
    key = book.magic_items.key_of(name)
    item = book.magic_items[key]
    assert base_cost(specimen(key, item, book), item, book).value == gold * GP


def test_the_selling_example(campaign, hero):
    town = do(campaign, add_market, "Town", market_class=3)
    scrolls = do(campaign, give_magic_item, hero, "Scroll of Fireball", quantity=4, made=True)
    sword = do(campaign, give_magic_item, hero, "Sword +2")
    assert [ask(campaign, market.item_sale, each).price.value for each in (scrolls, sword)] == [3000 * GP, 15_000 * GP]
    for item, needs in ((scrolls, 25), (sword, 2)):
        assert "will buy no" in warnings_from(campaign, sell_item, item, market_id=town, real=[needs + 1])
        campaign.undo()
        assert do(campaign, sell_item, item, market_id=town, real=[needs]) == 1
    do(campaign, sell_item, scrolls)
    assert state(campaign, hero) == (27_000, 0, [])


def test_a_buyer_who_is_missing_stays_missing_for_the_month(campaign, hero):
    town = do(campaign, add_market, "Town", market_class=3)
    sword = do(campaign, give_magic_item, hero, "Sword +2")
    assert [do(campaign, sell_item, sword, market_id=town, real=[face]) for face in (3, 1)] == [0, 0]
    do(campaign, advance_days, 31)
    assert do(campaign, sell_item, sword, market_id=town, real=[1]) == 1


def test_the_buying_example(campaign, hero):
    capital = do(campaign, add_market, "Capital", market_class=1)
    wares = {
        each.item.name: (each.price.value // GP, each.availability)
        for each in ask(campaign, market.magic_wares, capital)
    }
    assert (wares["Potion of Healing"], wares["Potion of Extra-Healing"]) == ((1000, "7"), (4000, "2"))
    assert "can sell only 7" in warnings_from(campaign, buy_magic, hero, "Potion of Healing", 9, capital)
    assert state(campaign, hero) == (-7000, 0, [("Potion of Healing", 7)])


@pytest.mark.parametrize(("face", "spent", "owned"), [(1, 135_000, [("Plate Armor +3", 1)]), (100, 65_000, [])])
def test_the_commission_example(campaign, hero, face, spent, owned):
    order = do(campaign, commission_magic, hero, "Armor +3", equipment="plate_armor", materials=30_000 * GP)
    due = ask(campaign, lambda view: (view.today, view.get(MagicOrder, order).due_day))
    assert (state(campaign, hero)[0], due[1] - due[0]) == (-65_000, 8 * 30)
    assert any("Plate Armor +3, for 70,000 gp" in each.text for each in ask(campaign, coming))
    with campaign.step("Wait", real_dice={RollKey(due[1], "magic order", order): [face]}) as tx:
        advance_days(tx, 8 * 30)
    assert state(campaign, hero) == (-spent, 0, owned)


def test_only_what_has_a_cost_can_be_commissioned_and_only_in_a_great_city(campaign, hero):
    with pytest.raises(Refusal, match="no base cost"):
        do(campaign, commission_magic, hero, "Ring of Weakness")
    town = do(campaign, add_market, "Town", market_class=2)
    assert "Only a class I market" in warnings_from(campaign, commission_magic, hero, "Potion of Healing", town)


def test_an_unused_find_sells_for_xp(campaign, hero):
    do(campaign, sell_item, do(campaign, give_magic_item, hero, "Potion of Flying"))
    assert state(campaign, hero) == (1500, 1500, [])


def test_an_item_sold_from_a_hoard_becomes_its_coin(campaign):
    hoard = do(campaign, actions.save_hoard, "Crypt")
    do(campaign, actions.add_magic, hoard, "Shield +1")
    lot = ask(campaign, lambda view: view.first(HoardLot).id)
    assert "Only an identified item" in warnings_from(campaign, sell_lot, lot)
    assert ask(campaign, queries.treasure_in, hoard).text == "5,000 gp"
