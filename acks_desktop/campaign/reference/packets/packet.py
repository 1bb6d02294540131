"""Everything in one player's packet. What is secret, or another player's, is left out here, at the source."""

from dataclasses import dataclass, replace

from acks_desktop.campaign.adventure.war.queries import ArmiesKnown, armies_known
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.report import PrintedReport
from acks_desktop.campaign.qualities import queries as qualities
from acks_desktop.campaign.records.journal.players import Player, players
from acks_desktop.campaign.records.maps.charts import Chart, around_the_explored, load_chart
from acks_desktop.campaign.records.maps.layers import Fog, places, read_layer
from acks_desktop.campaign.reference.orders.sheets import OrderSheet, order_sheet
from acks_desktop.campaign.reference.packets.accounts import Account, account_of
from acks_desktop.campaign.reference.packets.letter import Foreseen, Standing, foreseen_by, lands_changed, standing_of
from acks_desktop.campaign.reference.packets.news import News, news_for
from acks_desktop.campaign.reference.packets.reckonings import start_for
from acks_desktop.campaign.reference.packets.ventures import PrintedVenture, venture_paper
from acks_desktop.campaign.reference.sheets import Sheet, printed_sheets
from acks_desktop.store.tables.maps import FogBlock, HexMap
from acks_desktop.store.tables.roster import Character


@dataclass(frozen=True, slots=True)
class Packet:
    player: str
    campaign: str
    date: str
    since: str  # the first day of the news
    orders_for: str  # the month that closes next
    orders: OrderSheet
    news: list[News]
    standings: list[Standing]
    lands_changed: list[str]
    coming: list[Foreseen]
    accounts: list[Account]
    sheets: list[Sheet]
    heroes: list[qualities.HeroSheet]  # in the other game
    domains: list[PrintedReport]
    ventures: list[PrintedVenture]
    armies: ArmiesKnown
    charts: list[Chart]
    fogged: int  # hexes of the player's own domains that the map leaves out


def _without_others(sheet: Sheet, others: set[Link]) -> Sheet:
    """A player's own sheet may list fellow characters; a packet does not. Its domains have reports of their own."""

    def is_own(character_id: int | None) -> bool:
        return Link(Subject.CHARACTER, character_id) not in others

    held = sheet.holdings
    return replace(
        sheet,
        companions=[],
        reports=(),
        henchmen=[each for each in sheet.henchmen if is_own(each.character.id)],
        holdings=held and replace(held, apprentices=[each for each in held.apprentices if is_own(each.id)]),
        guilds=tuple(
            replace(paper, crews=[crew for crew in paper.crews if is_own(crew[0].crew.character_id)])
            for paper in sheet.guilds
        ),
    )


def _own_report(printed: PrintedReport, others: set[Link]) -> PrintedReport:
    """Of another player's vassal, the liege knows the name, the ruler, the tax and the duties."""
    vassals = [
        each._replace(families=None) if Link(Subject.DOMAIN, each.id) in others else each for each in printed.vassals
    ]
    return replace(printed, vassals=vassals)


def _known_charts(view: View) -> list[Chart]:
    """A map on which nothing is explored is not so much as named."""
    charts = (load_chart(view, each.id) for each in view.all(HexMap))
    return [around_the_explored(each) for each in charts if each.fog.any()]


def _fogged(view: View, domain_ids: list[int]) -> int:
    fogged = 0
    held = ", ".join(map(str, domain_ids))
    for hexmap in view.all(HexMap):
        if cells := view.rows(f"SELECT col, row FROM claim WHERE map_id = ? AND domain_id IN ({held})", hexmap.id):
            fogged += int((read_layer(view, hexmap, FogBlock)[places(hexmap, cells)] == Fog.UNEXPLORED).sum())
    return fogged


def packet_for(view: View, player: Player, months: int = 1, *, with_map: bool = True) -> Packet:
    """The news and the statements run from the start of so many closed months ago."""
    view = view.as_players_see_it()
    calendar = view.calendar
    month = view.settings.open_month
    others = {link for each in players(view) for link in each.own} - set(player.own)
    living = [each for each in player.ids(Subject.CHARACTER) if not view.get(Character, each).estate_settled]
    sheets = printed_sheets(view, living)
    start = start_for(view, player, max(0, month - months))
    strangers = [view.get(Character, each.id).name for each in others if each.subject == Subject.CHARACTER and each.id]
    owners = [Link(Subject.CHARACTER, each) for each in living]
    owners += [each for each in player.own if each.subject in (Subject.DOMAIN, Subject.VENTURE)]
    serving = {Link(Subject.CHARACTER, each.character.id) for each in sheets if not each.character.player}
    owners.sort(key=serving.__contains__)
    accounts = [account_of(view, each, start, strangers) for each in owners]
    departed = (Link(Subject.CHARACTER, each) for each in player.ids(Subject.CHARACTER) if each not in living)
    accounts += [account for each in departed if (account := account_of(view, each, start, strangers)).postings]
    return Packet(
        player=player.name,
        campaign=view.settings.title,
        date=calendar.show(view.today),
        since=calendar.show(calendar.first_day(start.month)),
        orders_for=calendar.show_month(month),
        orders=order_sheet(view, player),
        news=news_for(view, player, start.month),
        standings=[standing_of(view, each, start) for each in accounts],
        lands_changed=lands_changed(view, player, accounts, start.month),
        coming=foreseen_by(view, player),
        accounts=accounts,
        sheets=[_without_others(each, others) for each in sheets],
        heroes=[qualities.sheet(view, each) for each in player.ids(Subject.HERO)],
        domains=[_own_report(report, others) for each in sheets for report in each.reports],
        ventures=[venture_paper(view, each) for each in player.ids(Subject.VENTURE)],
        armies=armies_known(view, player.ids(Subject.DOMAIN), player.ids(Subject.CHARACTER)),
        charts=_known_charts(view) if with_map else [],
        fogged=_fogged(view, player.ids(Subject.DOMAIN)) if with_map else 0,
    )
