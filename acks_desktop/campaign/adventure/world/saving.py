"""Writing a plan into the campaign, in bulk. It only adds: nothing that the judge has drawn or claimed is changed."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from acks_desktop.campaign.adventure.world.plans import WorldPlan
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.domains.actions import add_domains
from acks_desktop.campaign.land.domains.town_actions import add_towns
from acks_desktop.campaign.land.guilds.actions import NpcGuild, add_npc_guilds
from acks_desktop.campaign.land.markets.settlements import take_over
from acks_desktop.campaign.records.maps.layers import Fog, read_layer, write_layer
from acks_desktop.core.money import GP
from acks_desktop.rules.world.lattice import Floats
from acks_desktop.store.tables.domains import Domain, Town
from acks_desktop.store.tables.maps import Claim, FogBlock, HexMap, MapLabel, MapPath, Site, TerrainBlock
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.world import Notable, Seat

_CLASSIFICATION = "civilized"  # as the book's realm tables assume
_ROOM_TO_GROW = 1.1


@contextmanager
def stage(tx: Tx, start: float, end: float) -> Iterator[None]:
    """Within it, progress from 0 to 1 is this part of the whole."""
    report = tx.progress
    tx.progress = lambda done: report(start + (end - start) * done)
    tx.progress(0)
    yield
    tx.progress = report


def save_drawing(tx: Tx, plan: WorldPlan, map_id: int) -> None:
    hexmap = tx.get(HexMap, map_id)
    chart = plan.chart()
    drawn = read_layer(tx, hexmap, TerrainBlock)
    write_layer(tx, hexmap, TerrainBlock, np.where(drawn > 0, drawn, chart.terrain))
    alike = {"map_id": map_id, "secret": False}
    tx.insert_rows(
        Site,
        [alike | {"col": col, "row": row, "kind": kind, "name": name} for (col, row), kind, name, *_ in plan.sites],
    )
    tx.insert_rows(MapLabel, [alike | {"col": col, "row": row, "text": text} for (col, row), text, *_ in plan.labels])
    tx.insert_rows(
        MapPath,
        [alike | {"kind": kind, "name": name, "cells": json.dumps(cells)} for kind, name, cells, _ in plan.paths],
    )


def reveal_realm(tx: Tx, plan: WorldPlan, map_id: int) -> None:
    """The players know their own country, and what can be seen from it."""
    assert plan.country and plan.realm.lands
    lattice = plan.country.lattice
    held = plan.realm.lands.holder >= 0
    known = lattice.steps_from(held) <= 1 + 2 * plan.country.water
    fog = (known * Fog.EXPLORED).astype(np.uint8).reshape(lattice.columns, lattice.rows)
    write_layer(tx, tx.get(HexMap, map_id), FogBlock, fog)


def save_domains(tx: Tx, plan: WorldPlan) -> list[int]:
    """Gives an id for each of the fiefs. One that claims no hex has its share of the land as unplaced."""
    realm = plan.realm
    rules = tx.book.domains
    tiers = list(tx.book.world.tiers.values())
    fiefs = realm.fiefs
    kind = rules.classifications[_CLASSIFICATION]
    first = int(bool(plan.lord_id))
    claimed: Floats = np.zeros(len(fiefs))
    if plan.country and realm.lands:
        claimed = np.bincount(realm.lands.holder + 1, minlength=len(fiefs) + 1)[1:] * np.float64(plan.country.hex_area)
    least = np.ceil(100 * fiefs.families * _ROOM_TO_GROW / kind.families) / 100
    hexes = np.maximum(np.where(claimed > 0, claimed, np.round(fiefs.families / realm.density, 2)), least)
    hexes = np.minimum(hexes, rules.most_hexes)
    usual = np.array([tier.stronghold for tier in tiers])[fiefs.tier]
    needed = np.round(hexes * kind.stronghold).astype(np.int64)
    if (needed > usual * tx.book.world.most_raised).any():
        tx.warn("This map’s hexes are larger than some domains can secure, so only part of their land counts.")
    names = [tx.get(Domain, plan.lord_id).name, *realm.names[1:]] if plan.lord_id else realm.names
    columns = {
        "families": fiefs.families,
        "unplaced_hexes": np.maximum(0, hexes - claimed).round(2),
        "stronghold": np.where(needed > usual * tx.book.world.most_raised, usual, np.maximum(usual, needed)),
        "land_rate": realm.land_values * GP,
        "treasury": (fiefs.families + realm.towns) * tx.book.world.opening_treasury,
    }
    rows = zip(names, fiefs.liege.tolist(), *(each.tolist() for each in columns.values()), strict=True)
    drafts = [
        {"name": name, "liege": names[liege] if liege >= 0 else "", "followed": False}
        | dict(zip(columns, figures, strict=True))
        for name, liege, *figures in rows
    ]
    ids = add_domains(tx, drafts[first:])
    if first:
        ids.insert(0, plan.lord_id or 0)
    people = dict(zip(("name", "sex", "class_key", "level"), zip(*realm.rulers[first:], strict=True), strict=True))
    tx.insert_many(Notable, {"domain_id": ids[first:], "role": [""] * (len(ids) - first), **people})
    return ids


def save_lands(tx: Tx, plan: WorldPlan, map_id: int, ids: list[int]) -> None:
    assert plan.country and plan.realm.lands
    lattice = plan.country.lattice
    lands = plan.realm.lands
    first = int(bool(plan.lord_id))
    held = np.flatnonzero(lands.holder >= 0)
    for table, cells, owners in (
        (Claim, held, np.array(ids)[lands.holder[held]].tolist()),
        (Seat, lands.seat[first:], ids[first:]),
    ):
        cols, rows = (lattice.col[cells] + lattice.first[0]).tolist(), (lattice.row[cells] + lattice.first[1]).tolist()
        tx.insert_many(table, {"map_id": [map_id] * len(cols), "col": cols, "row": rows, "domain_id": owners})


def save_towns(tx: Tx, plan: WorldPlan, map_id: int | None, ids: list[int]) -> None:
    """Each has a market and a criminal guild. Where the judge has a market already, the town takes that one."""
    realm = plan.realm
    drafts = list[dict[str, object]]()
    first = tx.next_id(Market)
    query = "SELECT col, row, market.id, town.id FROM market LEFT JOIN town ON market_id = market.id WHERE map_id = ?"
    standing = {(col, row): (market_id, town_id) for col, row, market_id, town_id in tx.rows(query, map_id)}
    taken_over: dict[int, int] = {}
    for row, name in realm.town_names.items():
        cell = plan.country.lattice.cell(realm.lands.seat[row]) if plan.country and realm.lands else None
        market_id, town_id = standing.pop(cell, (None, None)) if cell else (None, None)
        if not town_id:
            taken_over |= {len(drafts): market_id} if market_id else {}
            families = int(realm.towns[row])
            drafts.append({"domain_id": ids[row], "name": name, "families": families, "place": cell and (map_id, cell)})
    towns = add_towns(tx, drafts)
    take_over(tx, {market_id: tx.get(Market, first + place) for place, market_id in taken_over.items()})
    for place, market_id in taken_over.items():
        tx.get(Town, towns[place]).market_id = market_id
        tx.delete(tx.get(Market, first + place))
    infested = {market_id for (market_id,) in tx.rows("SELECT market_id FROM syndicate")}
    markets = (taken_over.get(place, first + place) for place in range(len(towns)))
    add_npc_guilds(tx, [NpcGuild(each) for each in markets if each not in infested])
