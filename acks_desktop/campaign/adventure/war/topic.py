"""What war adds to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.adventure.war.coming import coming, to_fight
from acks_desktop.campaign.base.day_order import MonthEnd, Stage
from acks_desktop.campaign.base.links import Notice, Subject
from acks_desktop.campaign.base.searches import Search, Standing, name_in
from acks_desktop.campaign.base.topic import (
    Choice,
    Invariant,
    MonthEnds,
    Phases,
    Reaction,
    Topic,
    after_removing,
    before_removing,
    on,
)
from acks_desktop.campaign.base.view import View


class War(Topic):
    is_urgent = True

    def phases(self) -> Phases:
        from acks_desktop.campaign.adventure.war import marching, sieges, upkeep

        return {Stage.ARMIES_MARCH: marching.MARCH, Stage.ARMIES_EAT: upkeep.EAT, Stage.SIEGES_GO_ON: sieges.GO_ON}

    def month_ends(self) -> MonthEnds:
        from acks_desktop.campaign.adventure.war import month, plunder

        return {
            MonthEnd.OCCUPIERS_COLLECT: lambda tx, _: plunder.collect_from_the_occupied(tx),
            MonthEnd.ARMIES: lambda tx, _: month.turn_for_armies(tx),
            MonthEnd.FRONTIER: month.turn_for_the_frontier,
        }

    def choices(self) -> Sequence[Choice]:
        from acks_desktop.campaign.adventure.war import battle_actions, frontier_actions, siege_actions

        frontier = (frontier_actions.RAIDERS, frontier_actions.BANDITS, frontier_actions.EVENTS)
        return [battle_actions.MEETING, siege_actions.FALLEN, *frontier]

    def coming(self, view: View) -> list[Notice]:
        return coming(view)

    def to_play(self, view: View) -> list[Notice]:
        return to_fight(view)

    def warnings(self, view: View) -> list[Notice]:
        if not view.value("SELECT 1 FROM army"):
            return []
        from acks_desktop.campaign.adventure.war import queries

        return queries.notices(view)

    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.adventure.war.invariants import INVARIANTS

        return INVARIANTS

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.adventure.war import (
            army_actions,
            battle_actions,
            battles,
            frontier_actions,
            marching,
            mustering,
            siege_actions,
            sieges,
        )
        from acks_desktop.campaign.records.maps.happenings import HexesMoved, MapCropped, MapEdited
        from acks_desktop.store.tables.domains import Domain
        from acks_desktop.store.tables.war import Army, Siege, Unit

        redrawn = (MapEdited, HexesMoved, MapCropped)
        return [
            army_actions.SERVICE_ENDS,
            battle_actions.HEROES_RETURN,
            siege_actions.CONQUEST,
            frontier_actions.RAIDERS_PREVAIL,
            before_removing(Domain, mustering.forget_troops),
            after_removing(Domain, mustering.stand_down),
            before_removing(Army, battles.call_off),
            before_removing(Unit, mustering.bring_home),
            before_removing(Siege, sieges.end_occupation),
            *(on(each, lambda tx, _: marching.drop_broken_routes(tx)) for each in redrawn),
        ]

    def searches(self) -> Sequence[Search]:
        commander = name_in("character", "commander_id", "led by ")
        return [
            Search("Army", Subject.ARMY, "army", commander, standing=Standing.FOREMOST),
            Search("Battle", Subject.BATTLE, "battle"),
        ]


TOPIC = War()
