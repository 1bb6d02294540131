"""What guilds add to the whole."""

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
    after_removing,
    before_removing,
)
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.guilds.coming import coming


class Guilds(Topic):
    def phases(self) -> Phases:
        from acks_desktop.campaign.land.guilds.phases import BUILD

        return {Stage.HIDEOUTS_ARE_BUILT: BUILD}

    def month_ends(self) -> MonthEnds:
        from acks_desktop.campaign.land.guilds.month import close_month

        return {MonthEnd.HIJINKS: close_month}

    def choices(self) -> Sequence[Choice]:
        from acks_desktop.campaign.land.guilds import bosses, court

        return [court.TRIAL, bosses.UNDERBOSS]

    def coming(self, view: View) -> list[Notice]:
        return coming(view)

    def warnings(self, view: View) -> list[Notice]:
        from acks_desktop.campaign.land.guilds import queries

        return queries.notices(view)

    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.land.guilds.invariants import INVARIANTS

        return INVARIANTS

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.land.guilds import reactions
        from acks_desktop.store.tables.guilds import Arrest, Crew
        from acks_desktop.store.tables.markets import Market
        from acks_desktop.store.tables.roster import Character

        return [
            before_removing(Character, reactions.remember_boss),
            before_removing(Market, reactions.close_untended_guilds),
            after_removing(Crew, reactions.forget_crews),
            after_removing(Arrest, reactions.drop_empty_trials),
        ]

    def searches(self) -> Sequence[Search]:
        base = name_in("market", "market_id", "in ")
        return [
            Search("Guild", Subject.SYNDICATE, "syndicate", base, standing=Standing.FOREMOST),
            Search(
                "Guild boss",
                Subject.SYNDICATE,
                "syndicate",
                "'of ' || it.name",
                words="boss_name",
                name="boss_name",
                only="boss_id IS NULL",
                standing=Standing.MINOR,
            ),
            Search(
                "Guild member",
                Subject.CREW,
                "crew",
                name_in("syndicate", "syndicate_id", "of "),
                only="character_id IS NULL",
            ),
        ]


TOPIC = Guilds()
