"""What the letter of the month says besides the news: what has changed, and what is coming."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from acks_desktop.campaign.adventure.ventures.coming import arrivals
from acks_desktop.campaign.adventure.war import coming as war
from acks_desktop.campaign.adventure.war.queries import armies_of
from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import coming as domains
from acks_desktop.campaign.land.domains.statements import closed_ledger, history
from acks_desktop.campaign.land.guilds import coming as guilds
from acks_desktop.campaign.land.markets import coming as markets
from acks_desktop.campaign.magic.research import coming as research
from acks_desktop.campaign.magic.treasure import coming as treasure
from acks_desktop.campaign.people.health import coming as health
from acks_desktop.campaign.people.hirelings import coming as hirelings
from acks_desktop.campaign.people.proficiencies import coming as proficiencies
from acks_desktop.campaign.records.calendar import coming as reminders
from acks_desktop.campaign.records.journal.players import Player
from acks_desktop.campaign.records.journal.subjects import main_link
from acks_desktop.campaign.reference.packets.accounts import Account
from acks_desktop.campaign.reference.packets.reckonings import Start, experience_at
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count
from acks_desktop.rules.roster.levels import level_for_xp
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.packets import PastPeople
from acks_desktop.store.tables.roster import Character

# What its owner can foresee. When old age, a poison or the restless dead will strike is the judge's to know.
_FORESEEN = (
    domains.coming,
    guilds.coming,
    markets.coming,
    research.coming,
    treasure.coming,
    hirelings.coming,
    proficiencies.coming,
    partial(health.coming, only="rest"),
    arrivals,
    war.coming,
)
_MONTHS_AHEAD = 6


class Change(NamedTuple):
    now: int
    by: int | None = None  # None where nothing says what it was


class Standing(NamedTuple):
    name: str
    money: Change
    xp: Change | None = None
    families: Change | None = None
    morale: Change | None = None
    is_minor: bool = False  # one who only serves
    level_earned: int = 0  # and not yet taken


class Foreseen(NamedTuple):
    date: str
    text: str


def _people_at(view: View, domain_id: int, month: int) -> tuple[int, int] | None:
    """Its families and morale as a month began."""
    if told := view.first(PastPeople, month=month, domain_id=domain_id):
        return told.families, told.morale
    for closed, families, morale, _ in history(view, domain_id):
        if closed == month - 1:
            return families, morale
        if closed >= month:
            holding = closed_ledger(view, domain_id, closed).holding
            return int(holding.families), int(holding.morale)
    return None


def standing_of(view: View, account: Account, start: Start) -> Standing:
    row = account.owner.id or 0
    standing = Standing(account.name, Change(account.closing, account.change))
    if account.owner.subject == Subject.CHARACTER:
        who = view.get(Character, row)
        was = experience_at(view, row, start.month)
        level = level_for_xp(view.book.classes[who.class_key], who.xp)
        return standing._replace(
            xp=Change(who.xp, None if was is None else who.xp - was),
            is_minor=not who.player,
            level_earned=level if 0 < who.level < level and not who.dead else 0,
        )
    if account.owner.subject == Subject.DOMAIN:
        domain = view.get(Domain, row)
        families, morale = _people_at(view, row, start.month) or (domain.families, domain.morale)
        return standing._replace(
            families=Change(domain.families, domain.families - families),
            morale=Change(domain.morale, domain.morale - morale),
        )
    return standing


def _newly_held(view: View, account: Account) -> str:
    families = count(view.get(Domain, account.owner.id or 0).families, "family", "families")
    return f"Besides this, {account.name} is newly yours, with {families} and {gp(account.opening)} brought forward."


def lands_changed(view: View, player: Player, accounts: Sequence[Account], month: int) -> list[str]:
    """Why the totals do not follow from the last letter's."""
    past = view.all(PastPeople, month=month)
    if not past:
        return []
    had = {each.domain_id for each in past if each.ruler_id in player.ids(Subject.CHARACTER)}
    has = {each.owner.id: each for each in accounts if each.owner.subject == Subject.DOMAIN}
    gained = [_newly_held(view, account) for row, account in has.items() if row not in had]
    lost = [f"{view.get(Domain, row).name} is no longer yours, and is not counted." for row in sorted(had - set(has))]
    return [*gained, *lost]


def _concerns(notice: Notice, own: Sequence[Link]) -> bool:
    """One that is about every domain concerns whoever has any."""
    if notice.link is None:
        return False
    if notice.link.id is None:
        return any(each.subject == notice.link.subject for each in own)
    return main_link(notice.link) in own


def foreseen_by(view: View, player: Player) -> list[Foreseen]:
    """The soonest first. Of the judge's own events, only those that are known are in the players' view."""
    view = view.as_players_see_it()
    armies = armies_of(view, player.ids(Subject.DOMAIN), player.ids(Subject.CHARACTER))
    own = [*player.own, *(Link(Subject.ARMY, each.id) for each in armies)]
    notices = [each for coming in _FORESEEN for each in coming(view) if _concerns(each, own)]
    horizon = view.calendar.months_later(view.today, _MONTHS_AHEAD)
    days = [(each.day, each.text) for each in (*notices, *reminders.coming(view)) if each.day is not None]
    return [Foreseen(view.calendar.show(day), text) for day, text in sorted(days) if day <= horizon]
