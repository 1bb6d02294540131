"""Men joining an army, leaving it, and being lost to it. Nothing else changes their numbers."""

from math import ceil
from typing import Any

from acks_desktop.campaign.adventure.war.pools import Pool, garrison_pools
from acks_desktop.campaign.adventure.war.sides import is_players_domain, tell
from acks_desktop.campaign.adventure.war.troops import Troops, troops_of
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import effects
from acks_desktop.campaign.people.hirelings.actions import split_hirelings
from acks_desktop.campaign.people.parties.whereabouts import AWAY
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.campaign.records.maps.placing import place_of
from acks_desktop.campaign.records.maps.queries import seat_of
from acks_desktop.core.numbers import count
from acks_desktop.core.schema import step_at
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.tables.monster_notation import spoken
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.war import Absence, Army, Unit

IN_BATTLE = "SELECT army_id FROM battle JOIN battleunit ON battle_id = battle.id WHERE is_over = 0 AND army_id"
_LEVY = "levy"


def put_at(army: Army, place: Place | None) -> None:
    army.map_id, (army.col, army.row) = place or (None, (None, None))


def days_from_home(view: View, army: Army, domain_id: int | None) -> int:
    """As the crow flies."""
    here = place_of(army)
    home = seat_of(view, domain_id) if domain_id and here else None
    if not here or not home or home.map_id != here.map_id:
        return 0
    hexmap = view.get(HexMap, here.map_id)
    return ceil(hexmap.grid.distance(here.cell, home.cell) * hexmap.miles / view.book.war.muster.miles_a_day)


def revenue_a_family(view: View, domain: Domain) -> int:
    return domain.land_rate + view.book.domains.services + domain.tax_rate


def reckon_levy(tx: Tx, domain_id: int) -> None:
    """A family whose man is away pays nothing."""
    domain = tx.get(Domain, domain_id)
    men = int(tx.value("SELECT total(men) FROM unit WHERE origin = 'levy' AND domain_id = ?", domain_id))
    if not (men and domain.families):
        effects.end_effect(tx, domain_id, _LEVY)
        return
    lost = round(revenue_a_family(tx, domain) * min(1, men / domain.families))
    morale = step_at(tx.book.war.muster.levy_morale, 100 * men // domain.families)
    effects.set_effect(tx, domain_id, _LEVY, f"A levy of {count(men, 'man', 'men')}", land=-lost, morale=morale)


def enlist(tx: Tx, army: Army, pool: Pool, men: int) -> None:
    joins_day = tx.today + days_from_home(tx, army, pool.domain_id)
    source: dict[str, Any] = {"army_id": army.id, "origin": pool.origin, "domain_id": pool.domain_id}
    unit = Unit(**source, kind=pool.kind, race=pool.race, wage=pool.wage, joins_day=joins_day)
    if pool.hireling_id:
        is_whole = men == tx.get(Hireling, pool.hireling_id).quantity
        unit.hireling_id = pool.hireling_id if is_whole else split_hirelings(tx, pool.hireling_id, men)
        tx.get(Hireling, unit.hireling_id).away = True
        tx.add(unit)
        return
    alike = tx.all(Unit, **source, kind=pool.kind, race=pool.race)
    if fellows := next((each for each in alike if max(each.joins_day, tx.today) == joins_day), None):
        fellows.men += men
    else:
        unit.men = men
        tx.add(unit)
    if pool.origin == _LEVY and pool.domain_id:
        reckon_levy(tx, pool.domain_id)


def band_of(monster: Monster) -> str:
    return f"The {spoken(monster.name)} band"


def enlist_monsters(tx: Tx, army: Army, block: Monster, men: int, domain_id: int | None = None) -> None:
    """With a domain, it is a rebel hero who comes from there."""
    kept = block.model_dump(mode="json", exclude_defaults=True)
    tx.add(Unit(army_id=army.id, origin="bandit" if domain_id else "wild", domain_id=domain_id, block=kept, men=men))


def bring_home(tx: Tx, unit: Unit) -> None:
    """Whatever has removed their unit."""
    if unit.hireling_id:
        tx.execute("UPDATE hireling SET away = 0 WHERE id = ?", unit.hireling_id)


def forget_troops(tx: Tx, domain: Domain) -> None:
    """Before a domain is removed, so that none of them is sent home to it meanwhile."""
    tx.delete_where(Unit, "domain_id = ?", domain.id)


def _note_absence(tx: Tx, troops: Troops, men: int, until_day: int, hireling_id: int | None = None) -> None:
    unit = troops.unit
    if men and until_day > tx.today and (hireling_id or unit.domain_id):
        source: dict[str, Any] = {
            "origin": unit.origin,
            "domain_id": unit.domain_id,
            "hireling_id": hireling_id,
            "kind": unit.kind,
        }
        tx.add(Absence(**source, men=men, wage=troops.wage, until_day=until_day))


def _rejoin(tx: Tx, band: Hireling) -> int:
    """Hirelings who come home make one band again with the like who stayed. Gives its id."""
    alike = tx.all(Hireling, **band.model_dump(exclude={"id", "quantity", "away"}), away=False)
    if stayed := next((each for each in alike if each.id != band.id), None):
        stayed.quantity += band.quantity
        tx.delete(band)
        return stayed.id
    return band.id


def send_home(tx: Tx, army: Army, troops: Troops) -> None:
    """They can be mustered again when they have got there, and the wounded when they are healed."""
    unit = troops.unit
    days = days_from_home(tx, army, unit.domain_id)
    home_day = tx.today + max(0, days - max(0, unit.joins_day - tx.today))
    tx.delete(unit)
    hireling_id = _rejoin(tx, tx.get(Hireling, unit.hireling_id)) if unit.hireling_id else None
    _note_absence(tx, troops, troops.men - troops.wounded, home_day, hireling_id)
    _note_absence(tx, troops, troops.wounded, max(home_day, unit.healed_day), hireling_id)
    if unit.origin == _LEVY and unit.domain_id:
        reckon_levy(tx, unit.domain_id)


def disband(tx: Tx, army: Army, news: str = "") -> None:
    if news:
        tell(tx, army, news)
    for troops in troops_of(tx, army.id):
        send_home(tx, army, troops)
    tx.delete(army)


def change_families(domain: Domain, change: int) -> None:
    domain.families = domain.anchor = max(0, domain.families + change)


def lose(tx: Tx, troops: Troops, men: int, *, go_home: bool = False) -> None:
    """They are dead, taken or have deserted. A peasant's family is lost with him, unless he only goes home."""
    unit = troops.unit
    origin = unit.origin
    domain = tx.get(Domain, unit.domain_id) if unit.domain_id else None
    replaced_day = tx.today + tx.book.war.muster.replaced_in
    if not men:
        return
    if domain and origin == "bandit" and unit.block:
        domain.rebel_hero = 0
    elif domain and origin in (_LEVY, "bandit") and not go_home:
        change_families(domain, -men)
    if domain and origin == "hired":
        tx.add(Absence(origin="garrison", domain_id=domain.id, men=men, wage=troops.wage, until_day=replaced_day))
    elif origin != "bandit":
        _note_absence(tx, troops, men, replaced_day)
    if men >= troops.men:
        tx.delete(troops.hireling or unit)
    elif troops.hireling:
        troops.hireling.quantity -= men
    else:
        unit.men -= men
    if domain and origin == _LEVY:
        reckon_levy(tx, domain.id)


def stand_to(tx: Tx, domain: Domain) -> Army:
    """Its garrison as an army at its seat, with everyone who is at home. The ruler takes command only in a siege."""
    army = tx.first(Army, domain_id=domain.id, kind="garrison")
    if army is None:
        army = Army(name=f"The garrison of {domain.name}", kind="garrison", domain_id=domain.id)
        army.secret = not is_players_domain(tx, domain.id)
        put_at(army, seat_of(tx, domain.id))
        is_besieged = tx.value("SELECT 1 FROM siege WHERE domain_id = ?", domain.id)
        army.commander_id = domain.ruler_id if is_besieged and _is_at_home(tx, domain.ruler_id) else None
        tx.add(army)
    for pool in garrison_pools(tx, domain):
        if not (pool.hireling_id and tx.get(Hireling, pool.hireling_id).away):
            enlist(tx, army, pool, pool.men)
    return army


def _is_at_home(view: View, character_id: int | None) -> bool:
    query = f"SELECT 1 FROM character WHERE id = ? AND NOT dead AND id NOT IN ({AWAY})"
    return bool(view.value(query, character_id)) and not view.first(Army, commander_id=character_id)


def stand_down(tx: Tx) -> None:
    """Each garrison that is neither besieged nor in battle."""
    idle = tx.rows(
        "SELECT id FROM army WHERE kind = 'garrison' AND domain_id NOT IN (SELECT domain_id FROM siege WHERE next_day)"
        f" AND id NOT IN ({IN_BATTLE})"
    )
    for (army_id,) in idle:
        disband(tx, tx.get(Army, army_id))
