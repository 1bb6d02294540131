"""Trade routes follow the map by themselves."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.markets.route_actions import trace_routes
from acks_desktop.campaign.land.markets.routes import are_stale
from acks_desktop.store.tables.markets import RouteSurvey


def follow_changes(tx: Tx) -> None:
    if are_stale(tx):
        trace_routes(tx)


def follow_before_time(tx: Tx) -> None:
    """Only once they have been traced, since a generated realm's thousands of markets may never need routes."""
    if tx.first(RouteSurvey):
        follow_changes(tx)
