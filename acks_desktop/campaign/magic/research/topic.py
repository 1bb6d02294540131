"""What magic research adds to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.day_order import MonthEnd, Stage
from acks_desktop.campaign.base.happenings import ClockStarts
from acks_desktop.campaign.base.links import Notice, Subject
from acks_desktop.campaign.base.searches import Search, Standing, name_in, owned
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
from acks_desktop.campaign.magic.research.coming import coming


class Research(Topic):
    def phases(self) -> Phases:
        from acks_desktop.campaign.magic.research import arrivals, phases, sanctums

        return {
            Stage.RESEARCH_ENDS: phases.FINISH,
            Stage.STUDENTS_FACE_TRIAL: sanctums.TRIALS,
            Stage.DUNGEONS_LURE: arrivals.ARRIVALS,
            Stage.RESEARCH_STARTS: phases.START,
        }

    def month_ends(self) -> MonthEnds:
        from acks_desktop.campaign.magic.research import congregations, dungeons

        return {
            MonthEnd.DUNGEONS_WEIGH: lambda tx, _: dungeons.weigh_on_domains(tx),
            MonthEnd.CONGREGATIONS: lambda tx, _: congregations.close_month(tx),
        }

    def choices(self) -> Sequence[Choice]:
        from acks_desktop.campaign.magic.research import arrivals, phases

        return [phases.RETRY, *arrivals.CHOICES]

    def coming(self, view: View) -> list[Notice]:
        return coming(view)

    def warnings(self, view: View) -> list[Notice]:
        from acks_desktop.campaign.magic.research import notices

        return notices.notices(view)

    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.magic.research.invariants import INVARIANTS

        return INVARIANTS

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.magic.research.queue import catch_up, start_work
        from acks_desktop.campaign.magic.research.reactions import leave_records_to_assistants
        from acks_desktop.campaign.people.parties.adventuring import PartyLeftOrReturned
        from acks_desktop.campaign.people.roster.happenings import Died, Revived
        from acks_desktop.store.tables.delves import Delve
        from acks_desktop.store.tables.roster import Character
        from acks_desktop.store.tables.travel import Journey

        return [
            on(Died, lambda tx, _: start_work(tx)),
            on(Revived, lambda tx, _: start_work(tx)),
            on(ClockStarts, lambda tx, _: catch_up(tx)),
            on(PartyLeftOrReturned, lambda tx, _: start_work(tx)),
            before_removing(Character, leave_records_to_assistants),
            *(after_removing(table, start_work) for table in (Character, Delve, Journey)),
        ]

    def searches(self) -> Sequence[Search]:
        progress = f"{name_in('character', 'caster_id')} || ', ' || state"
        return [
            Search(
                "Dungeon",
                Subject.SANCTUM_DUNGEON,
                "sanctumdungeon",
                "'of a sanctum'",
                target="character_id",
                only="character_id",
            ),
            Search("Project", Subject.PROJECT, "project", progress, standing=Standing.MINOR),
            owned("Student", Subject.STUDENT, "student", "of "),
            owned("Creature", Subject.CREATURE, "creature", "of "),
            owned("Formula", Subject.FORMULA, "formula", "of "),
            owned("Monster parts", Subject.MONSTER_PARTS, "component", "kept by "),
        ]


TOPIC = Research()
