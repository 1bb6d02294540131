"""What hirelings add to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.day_order import MonthEnd, Stage
from acks_desktop.campaign.base.happenings import DaysWillPass
from acks_desktop.campaign.base.links import Notice, Subject
from acks_desktop.campaign.base.searches import Search, name_in
from acks_desktop.campaign.base.topic import (
    MonthEnds,
    Phases,
    Reaction,
    Topic,
    before_removing,
    on,
)
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.hirelings.coming import coming


class Hirelings(Topic):
    def phases(self) -> Phases:
        from acks_desktop.campaign.people.hirelings.phases import SEARCH

        return {Stage.HIRELINGS_ARE_SOUGHT: SEARCH}

    def month_ends(self) -> MonthEnds:
        from acks_desktop.campaign.people.hirelings.phases import pay_wages

        return {MonthEnd.WAGES: pay_wages}

    def coming(self, view: View) -> list[Notice]:
        return coming(view)

    def warnings(self, view: View) -> list[Notice]:
        from acks_desktop.campaign.people.hirelings import queries

        return queries.notices(view)

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.people.hirelings.payroll import note_service
        from acks_desktop.campaign.people.hirelings.service import release_everyone
        from acks_desktop.store.tables.roster import Character

        return [on(DaysWillPass, lambda tx, _: note_service(tx)), before_removing(Character, release_everyone)]

    def searches(self) -> Sequence[Search]:
        employer = name_in("character", "employer_id", "serving ")
        domain = name_in("domain", "domain_id", "of ")
        return [
            Search("Hirelings", Subject.HIRELINGS, "hireling", employer, only="employer_id"),
            Search("Garrison", Subject.GARRISON, "hireling", domain, only="employer_id IS NULL"),
        ]


TOPIC = Hirelings()
