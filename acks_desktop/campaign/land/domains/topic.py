"""What domains add to the whole."""

from collections.abc import Sequence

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
    before_removing,
    on,
)
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.coming import coming


class Domains(Topic):
    def phases(self) -> Phases:
        from acks_desktop.campaign.land.domains import works

        return {Stage.BUILDING_ENDS: works.FINISH, Stage.BUILDERS_ARE_PAID: works.PAY}

    def month_ends(self) -> MonthEnds:
        from acks_desktop.campaign.land.domains import fealty, month

        return {
            MonthEnd.FAVORS_AND_DUTIES: lambda tx, _: fealty.pass_month(tx),
            MonthEnd.STATEMENTS: month.close_month,
            MonthEnd.FAVORS_LAPSE: lambda tx, _: fealty.end_month(tx),
        }

    def choices(self) -> Sequence[Choice]:
        from acks_desktop.campaign.land.domains import fealty, realm_actions

        return [fealty.RENOUNCED, fealty.LAND, realm_actions.SUCCESSION, realm_actions.LEVEL_LOSS]

    def coming(self, view: View) -> list[Notice]:
        return coming(view)

    def warnings(self, view: View) -> list[Notice]:
        from acks_desktop.campaign.land.domains import awaiting, queries

        return queries.notices(view) + awaiting.notices(view)

    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.base.hierarchy import without_loops
        from acks_desktop.campaign.land.domains.invariants import INVARIANTS

        return [without_loops("domain", "liege"), *INVARIANTS]

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.land.domains import awaiting, fealty, reactions, succession
        from acks_desktop.campaign.people.roster.happenings import Arrived, Died, LeftService, Revived
        from acks_desktop.campaign.records.maps.happenings import LandLifted, MapEdited
        from acks_desktop.store.tables.maps import HexMap
        from acks_desktop.store.tables.roster import Character

        return [
            on(Died, lambda tx, death: succession.note_death(tx, death.character)),
            on(Revived, lambda tx, revival: succession.note_death(tx, revival.character)),
            on(Arrived, lambda tx, _: awaiting.link_rulers(tx)),
            on(Arrived, lambda tx, _: awaiting.link_lenders(tx)),
            on(LeftService, fealty.follow_its_ruler),
            on(LandLifted, reactions.warn_of_lifted_land),
            on(MapEdited, reactions.warn_of_new_land),
            before_removing(Character, succession.forget_ruler),
            before_removing(HexMap, reactions.unplace_land),
        ]

    def searches(self) -> Sequence[Search]:
        liege = name_in("domain", "liege_id", "a vassal of ")
        domain = Search("Domain", Subject.DOMAIN, "domain", liege, standing=Standing.FOREMOST)
        where = name_in("domain", "domain_id", "in ")
        return [
            domain,
            domain.in_text("notes"),
            Search("Town", Subject.TOWN, "town", where, standing=Standing.FOREMOST),
            Search("Building", Subject.WORKS, "works", where, standing=Standing.MINOR),
        ]


TOPIC = Domains()
