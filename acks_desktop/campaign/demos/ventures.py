"""The demo campaign's ventures, from data/demo_trade.toml."""

from acks_desktop.campaign.adventure.ventures.actions import fit_out, refit
from acks_desktop.campaign.adventure.ventures.journey_actions import add_cargo, choose_destination
from acks_desktop.campaign.adventure.ventures.market_actions import enter_market
from acks_desktop.campaign.base.naming import ids_named
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.core.money import parse_money
from acks_desktop.core.schema import read_table


def add_demo_ventures(tx: Tx) -> None:
    recipe = read_table("demo_trade")
    markets = dict(tx.rows("SELECT name, id FROM market"))
    caravan = recipe["caravan"]
    ship = recipe["ship"]
    (leader_id,) = ids_named(tx, "character", [caravan["leader"]])
    venture_id = fit_out(
        tx, caravan["name"], "", leader_id, markets[caravan["market"]], parse_money(caravan["capital"])
    )
    refit(tx, venture_id, caravan["outfit"])
    for lot in caravan["cargo"]:
        add_cargo(tx, venture_id, lot["ware"], lot["loads"], parse_money(lot["cost"]), lot["source"])
    enter_market(tx, venture_id)
    choose_destination(tx, venture_id, markets[caravan["bound"]])
    fit_out(tx, ship["name"], ship["kind"], market_id=markets[ship["market"]], quick=True)
