"""Changing the layers of a market's demand."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, one_of, whole
from acks_desktop.campaign.land.markets.demand import layers_of, rolled, shift_demand, stored_demand, suggestions
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.markets.demand import LAYERS
from acks_desktop.store.tables.markets import Market

_MOST = 20


def choose_setting(tx: Tx, market_id: int, features: Sequence[str], land_value: int, race: str = "") -> None:
    """From then on it no longer follows the map."""
    rules = tx.book.demand
    row = stored_demand(tx, market_id)
    allowed = {
        "features": lambda keys: " ".join(dict.fromkeys(map(one_of("a feature", rules.feature_names), keys))),
        "land_value": whole("The land value", min(rules.land), max(rules.land)),
        "race": one_of("a people", ("", *rules.races)),
    }
    row.sqlmodel_update(checked({"features": features, "land_value": land_value, "race": race}, allowed))
    row.land = rolled(tx, market_id, land_value, row.draw)["land"]
    row.chosen = True
    shift_demand(tx)


def suggest_setting(tx: Tx, market_id: int) -> None:
    row = stored_demand(tx, market_id)
    setting = suggestions(tx, "market.id = ?", market_id)[market_id]
    choose_setting(tx, market_id, setting.features.split(), setting.land_value, setting.race)
    row.chosen = False


def reroll_demand(tx: Tx, market_id: int) -> None:
    """The dice, and the goods that the land affects. The judge's own figures stay."""
    row = stored_demand(tx, market_id)
    row.draw += 1
    row.sqlmodel_update(rolled(tx, market_id, row.land_value, row.draw))
    tx.note("trade", f"Demand in {tx.get(Market, market_id).name} was rolled again", Link(Subject.MARKET, market_id))
    shift_demand(tx)


def set_demand(tx: Tx, market_id: int, good: str, layer: str, value: float | None) -> None:
    """One figure of one layer, or None to go by the book. The layer "total" is reached through the judge's own."""
    allowed = {
        "good": one_of("a kind of merchandise", tx.book.trade.goods),
        "layer": one_of("a layer", (*LAYERS, "total")),
    }
    checked({"good": good, "layer": layer}, allowed)
    row = stored_demand(tx, market_id)
    steps = 2 if layer == "environment" else 1
    if value is not None and (abs(value) > _MOST or value * steps % 1):
        raise Refusal(
            f"Give a {'whole or half' if steps > 1 else 'whole'} number from −{_MOST} to +{_MOST}.", field="value"
        )
    if layer == "total":
        layers = layers_of(row, tx.book)
        place = list(tx.book.trade.goods).index(good)
        layer = "judge"
        value = None if value is None else value - layers.total[place] + layers.judge[place]
    own = {key: figure for key, figure in row.edits.get(layer, {}).items() if key != good}
    if value or (value == 0 and layer != "judge"):
        own[good] = int(value * steps)
    row.edits = {name: figures for name, figures in (row.edits | {layer: own}).items() if figures}
    shift_demand(tx)


def clear_demand(tx: Tx, market_id: int) -> None:
    """Every figure that the judge has typed."""
    stored_demand(tx, market_id).edits = {}
    shift_demand(tx)
