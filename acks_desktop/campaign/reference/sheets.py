"""The sheet that the screen, the PDF and the command line share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.report import PrintedReport, printed_reports
from acks_desktop.campaign.land.guilds.sheet import PrintedSyndicate, guild_papers, in_guilds
from acks_desktop.campaign.magic.research.holdings import Holdings, holdings_of, who_has_holdings
from acks_desktop.campaign.magic.research.quotes import researcher
from acks_desktop.campaign.magic.treasure.queries import item_text, magic_items
from acks_desktop.campaign.people.effects.creatures import creatures_of
from acks_desktop.campaign.people.hirelings.queries import (
    Henchman,
    HirelingBand,
    bands_of,
    followers_of,
    henchmen_of,
    morale_of,
)
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.campaign.people.proficiencies.pursuits import Pursuit, pursuits_of
from acks_desktop.campaign.people.roster.ammunition import bundle_of, shots_in
from acks_desktop.campaign.people.roster.builds import languages_of, load_builds
from acks_desktop.campaign.people.roster.repertoire import SpellRow, cast_today, spell_rows
from acks_desktop.campaign.people.transformations.forms import form_taken
from acks_desktop.campaign.records.ledger.queries import explain_balance
from acks_desktop.core.explain import Line
from acks_desktop.rules.combat.forms import natural_attacks
from acks_desktop.rules.research.throws import research_throw
from acks_desktop.rules.roster.build import Build
from acks_desktop.rules.roster.combat import Attack, exposed
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.roster.load import Pace, paces, weight_of
from acks_desktop.rules.roster.statistics import Statistics, statistics
from acks_desktop.rules.tables.effects import Effect, describe
from acks_desktop.rules.tables.health import Lasting
from acks_desktop.store import pictures
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.roster import Character, Condition, Item, Party, Portrait

_MOST_SUPPLIES = 60  # tick boxes, beyond which whole packs are ticked off
_MOST_USES = 100


class Uses(NamedTuple):
    """What is left of an item, to be ticked off."""

    noun: str
    number: int


@dataclass(frozen=True, slots=True)
class Possession:
    item: Item
    weight: int  # of the whole quantity
    about: str = ""  # what its magic does
    uses: Uses | None = None

    @property
    def id(self) -> int:
        return self.item.id


@dataclass(frozen=True, slots=True)
class Sheet:
    character: Character
    build: Build
    stats: Statistics
    ac_without_shield: Line
    ac_surprised: Line
    paces: list[Pace]
    next_xp: int | None  # for a level, or for a Hit Die if transformed
    age: int | None
    languages: list[str]
    purse: Line
    possessions: list[Possession]
    conditions: list[Condition]
    afflictions: str  # the conditions in brief
    harms: dict[str, str]  # what its wounds, side effects, curses and diseases do, by name
    spells: list[SpellRow]
    cast: list[int]
    research: Line | None  # the throw, for a caster who can research
    employer: Character | None
    morale: Line | None  # as a henchman
    henchmen: list[Henchman]
    followers: list[tuple[Character, Statistics]]
    bands: list[HirelingBand]
    party: Party | None
    companions: list[tuple[str, str]]  # each one's name, and class with level
    domains: list[Domain]
    portrait: bytes | None
    holdings: Holdings | None = None  # for research, on paper
    reports: tuple[PrintedReport, ...] = ()  # of the domains, on paper
    guilds: tuple[PrintedSyndicate, ...] = ()  # on paper too
    pursuits: tuple[Pursuit, ...] = ()  # likewise


def _attacks_in_its_form(view: View, who: Character, stats: Statistics) -> list[Attack]:
    (body,) = creatures_of(view, [who])
    keeps_its_gear = any(each in body.profile.routines for each in body.own.routines)
    return [*natural_attacks(body.profile, body.own), *(stats.attacks if keeps_its_gear else ())]


def _in_one_pack(view: View, item: Item) -> Uses | None:
    travel = view.book.travel
    listed = view.book.equipment.get(item.key)
    if listed is None:
        return Uses("doses", 1) if item.category == "potion" else None
    if item.key in travel.food.rations:
        return Uses("days", travel.food.days_a_ration)
    for light in travel.dungeon.lights.values():
        if light.fuel == item.key:
            return Uses("to burn", light.uses)
    is_flask = listed.weapon and listed.category != "Weapons"
    return Uses("to throw", 1) if is_flask else None


def _uses(view: View, item: Item) -> Uses | None:
    if item.charges is not None:
        left = Uses("doses" if item.category == "potion" else "charges", item.charges * item.quantity)
    elif bundle_of(view, item):
        left = Uses("shots", shots_in(view, item))
    elif item.key in view.book.equipment and view.book.equipment[item.key].shots:
        left = Uses("shots", item.quantity)
    elif pack := _in_one_pack(view, item):
        left = Uses(pack.noun, pack.number * item.quantity)
    else:
        return None
    if left.number > _MOST_SUPPLIES and item.quantity > 1:
        left = Uses("packs", item.quantity)
    least = 2 if item.charges is None else 1
    return left if least <= left.number <= _MOST_USES else None


def _in_brief(view: View, condition: Condition) -> str:
    until = condition.until_day if condition.kind == "rest" else None
    return condition.label + (f" until {view.calendar.show(until)}" if until else "")


def _harms(view: View, conditions: Sequence[Condition]) -> dict[str, str]:
    health = view.book.health
    tables: dict[str, Mapping[str, Lasting]] = {"wound": health.wounds}
    tables |= dict.fromkeys(("side_effect", "boon"), health.side_effects)
    harms = {}
    for each in (each for each in conditions if each.kind in (*tables, "curse", "disease") and not each.known_as):
        listed = tables.get(each.kind, {}).get(each.key)
        effects = "; ".join(filter(None, (describe(Effect.model_validate(effect)) for effect in each.effects)))
        harms[each.name] = f"{listed.summary if listed else ''} {effects and f'{effects}.'}".strip()
    return harms


def _sheet(view: View, who: Character, build: Build) -> Sheet:
    stats = statistics(build, view.book)
    book = view.book
    items = view.all(Item, character_id=who.id)
    conditions = view.all(Condition, character_id=who.id)
    if any("form" in each.ability for each in conditions):
        stats = replace(stats, attacks=_attacks_in_its_form(view, who, stats))
    form = form_taken(view, who.id)
    magic = magic_items(view) if any(item.magic_key or item.lore for item in items) else None
    party = view.rows(
        "SELECT name, class_key, level FROM character WHERE party_id = ? AND id != ? AND NOT dead", who.party_id, who.id
    )
    influences = Influences(build, book)
    ac_without_shield, ac_surprised = exposed(influences, stats.ac)
    scholar = stats.kind.magic and researcher(influences)
    portrait = view.first(Portrait, character_id=who.id)
    return Sheet(
        character=who,
        build=build,
        stats=stats,
        ac_without_shield=ac_without_shield,
        ac_surprised=ac_surprised,
        paces=paces(influences, stats.movement),
        next_xp=form.next_xp.value if form else stats.xp_for_next_level,
        age=None if who.born_day is None else (view.today - who.born_day) // view.calendar.days_in_year,
        languages=languages_of(who, stats),
        purse=explain_balance(view, who.purse_id, "Purse"),
        possessions=[
            Possession(
                item,
                weight=weight_of(gear, book.characters.load),
                about=item_text(item, magic) if magic else "",
                uses=_uses(view, item),
            )
            for item, gear in zip(items, build.gear, strict=True)
        ],
        conditions=conditions,
        afflictions=", ".join(_in_brief(view, each) for each in conditions),
        harms=_harms(view, conditions),
        spells=spell_rows(view, who),
        cast=cast_today(view, who),
        research=research_throw(scholar, book.research)
        if scholar and scholar.level >= book.research.spells.from_level
        else None,
        employer=view.get(Character, who.employer_id) if who.employer_id else None,
        morale=morale_of(view, who) if who.employer_id and not view.for_players else None,
        henchmen=henchmen_of(view, who),
        followers=followers_of(view, who.id),
        bands=bands_of(view, who),
        party=view.get(Party, who.party_id) if who.party_id else None,
        companions=[(name, f"{book.classes[key].name} {level}") for name, key, level in party],
        domains=view.all(Domain, ruler_id=who.id),
        portrait=pictures.content_of(view.db, portrait.digest) if portrait else None,
    )


@marks_house_rules
def sheets(view: View, ids: Sequence[int]) -> list[Sheet]:
    characters = [view.get(Character, each) for each in ids]
    builds = load_builds(view, characters)
    for party_id in {each.party_id for each in characters if each.party_id}:  # who may be carrying its fallen
        builds |= {each.id: each.who.build for each in company_of(view, party_id).fellows}
    return [_sheet(view, each, builds[each.id]) for each in characters]


def sheet(view: View, character_id: int) -> Sheet:
    return sheets(view, [character_id])[0]


def printed_sheets(view: View, ids: Sequence[int]) -> list[Sheet]:
    """With each one's domains worked out."""
    found = sheets(view, ids)
    scholars = who_has_holdings(view)
    found = [
        replace(each, holdings=holdings_of(view, each.character.id)) if each.character.id in scholars else each
        for each in found
    ]
    found = [replace(each, pursuits=tuple(pursuits_of(view, each.character))) for each in found]
    crooks = in_guilds(view)
    found = [
        replace(each, guilds=tuple(guild_papers(view, each.character.id))) if each.character.id in crooks else each
        for each in found
    ]
    return [
        replace(each, reports=tuple(printed_reports(view, [domain.id for domain in each.domains]))) for each in found
    ]
