"""The demo campaign: the recipe in data/demo.toml, played through the ordinary actions."""

from pathlib import Path
from typing import Any

from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.naming import ids_named
from acks_desktop.campaign.base.settings_actions import set_title
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.demos.calendar import add_demo_events
from acks_desktop.campaign.demos.combat import add_demo_fight
from acks_desktop.campaign.demos.domains import add_demo_towns, end_demo_months, play_demo_month
from acks_desktop.campaign.demos.guilds import add_demo_guilds
from acks_desktop.campaign.demos.maps import add_demo_arms, add_demo_map, cells_in
from acks_desktop.campaign.demos.markets import add_demo_routes
from acks_desktop.campaign.demos.research import add_demo_research
from acks_desktop.campaign.demos.travel import set_out
from acks_desktop.campaign.demos.treasure import add_demo_treasure
from acks_desktop.campaign.demos.ventures import add_demo_ventures
from acks_desktop.campaign.demos.war import add_demo_war
from acks_desktop.campaign.demos.world import add_demo_region
from acks_desktop.campaign.land.domains.actions import edit_domain, found_domain
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.land.markets.actions import add_market
from acks_desktop.campaign.magic.research.actions import queue_spell
from acks_desktop.campaign.people.hirelings.actions import edit_hirelings, hire
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.people.roster.builds import SCORE_FIELDS
from acks_desktop.campaign.people.roster.item_actions import add_item, carry_coins
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.campaign.records.journal.actions import write_note
from acks_desktop.campaign.records.ledger.actions import enter
from acks_desktop.core.money import parse_money
from acks_desktop.core.schema import read_table
from acks_desktop.store.tables.roster import Character

Recipe = dict[str, Any]


def play_demo(path: Path) -> Campaign:
    recipe = read_table("demo")

    def play(campaign: Campaign) -> None:
        with campaign.step("Play the demo") as tx:
            set_title(tx, recipe["title"])
            tx.change_settings(open_month=tx.calendar.number_of(recipe["year"], 0))
            tx.change_settings(today=tx.calendar.first_day(tx.settings.open_month))
            map_id = add_demo_map(tx)
            for market in recipe["markets"]:
                add_market(tx, **market)
            for person in map(_in_copper, recipe["characters"]):
                _bring_in(tx, person)
            for domain in map(_in_copper, recipe["domains"]):
                _found(tx, map_id, domain)
            add_demo_towns(tx, map_id)
            add_demo_arms(tx)
            for band in map(dict, recipe["hirelings"]):
                garrison = _named(tx, "domain", band.pop("garrison")) if "garrison" in band else None
                edit_hirelings(
                    tx, hire(tx, _named(tx, "character", band.pop("employer")), **band) or 0, domain_id=garrison
                )
            for number, month in enumerate(recipe["months"]):
                if month is recipe["months"][-1]:
                    add_demo_guilds(tx)
                    add_demo_routes(tx, map_id)
                    add_demo_research(tx)
                play_demo_month(tx, number)
                _play_month(tx, month)
            add_demo_treasure(tx)
            add_demo_region(tx, map_id)
            add_demo_ventures(tx)
            end_demo_months(tx)
            set_out(tx, map_id)
            add_demo_fight(tx)
            add_demo_war(tx)
            add_demo_events(tx)

    return Campaign.create(path, recipe["seed"], play)


def _in_copper(entry: Recipe) -> Recipe:
    return {
        key: parse_money(value) if isinstance(value, str) and value.endswith("gp") else value
        for key, value in entry.items()
    }


def _named(tx: Tx, table: str, name: str) -> int:
    return ids_named(tx, table, [name])[0]


def _bring_in(tx: Tx, person: Recipe) -> None:
    party, spells, items, coins = (person.pop(key, ()) for key in ("party", "spells", "items", "coins"))
    character_id = create_character(tx, **dict(zip(SCORE_FIELDS.values(), person.pop("scores"), strict=True)), **person)
    if party:
        form_party(tx, party, [character_id])
    for spell in spells:
        add_spell(tx, character_id, spell)
    for item in items:
        add_item(tx, character_id, **item)
    carry_coins(tx, character_id, **dict(coins))


def _found(tx: Tx, map_id: int, domain: Recipe) -> None:
    cells = cells_in(domain.pop("hexes"))
    for role, table in (("liege", "domain"), ("ruler", "character")):
        if role in domain:
            domain[f"{role}_id"] = _named(tx, table, domain.pop(role))
    claim_hexes(tx, map_id, cells, found_domain(tx, unplaced_hexes=len(cells), **domain))


def _play_month(tx: Tx, month: Recipe) -> None:
    for note in month.get("notes", ()):
        write_note(tx, **note)
    for orders in map(_in_copper, month.get("orders", ())):
        edit_domain(tx, _named(tx, "domain", orders.pop("domain")), **orders)
    for gift in map(_in_copper, month.get("treasure", ())):
        enter(tx, tx.get(Character, _named(tx, "character", gift.pop("to"))).purse_id, **gift)
    for project in map(dict, month.get("research", ())):
        queue_spell(tx, _named(tx, "character", project.pop("caster")), **project)
    advance_months(tx, 1)
