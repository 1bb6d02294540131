"""Answering the frontier: sending out the garrison, paying, or letting things be."""

from acks_desktop.campaign.adventure.war import frontier, mustering, plunder, sieges
from acks_desktop.campaign.adventure.war.battles import at_leisure, battle_of, join_battle
from acks_desktop.campaign.adventure.war.pools import garrison_pools
from acks_desktop.campaign.adventure.war.results import Prevailed
from acks_desktop.campaign.adventure.war.sides import land_under, tell
from acks_desktop.campaign.adventure.war.troops import troops_of
from acks_desktop.campaign.adventure.world.region_actions import add_lair
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topic import Choice, on
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import one_of
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import effects, news
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.maps.placing import hex_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import share
from acks_desktop.core.numbers import count
from acks_desktop.rules.war.account import in_a_sentence
from acks_desktop.rules.war.lineup import MOST_BANDS, MOST_MEN, Host, Lineup, open_ground
from acks_desktop.rules.war.odds import battle_odds
from acks_desktop.rules.war.troops import troop_band
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.war import Army, Incident
from acks_desktop.store.tables.world import Locale

_A_CAPTAINS_RUNS = 10


def send_garrison(tx: Tx, domain_id: int, enemy_id: int) -> int:
    """Against a force in its own land. Gives the battle."""
    domain = tx.get(Domain, domain_id)
    enemy = at_leisure(tx, enemy_id)
    if enemy.kind == "garrison" or (enemy.kind == "host" and enemy.domain_id == domain_id):
        raise Refusal(f"{enemy.name} is no enemy in the field.")
    if enemy.map_id and land_under(tx, enemy) != domain_id and not sieges.is_at_the_gates(tx, enemy, domain_id):
        raise Refusal(f"{enemy.name} is not in {domain.name}. Raise an army to go after it.")
    if sieges.is_besieged(tx, domain_id):
        raise Refusal(f"The garrison of {domain.name} is besieged, and can only sally out.")
    return join_battle(tx, at_leisure(tx, mustering.stand_to(tx, domain).id), enemy).id


def hunt_bandits(tx: Tx, domain_id: int) -> int:
    """The garrison goes out against them and any rebel hero. Gives the battle."""
    domain = tx.get(Domain, domain_id)
    bandits = frontier.gather_bandits(tx, domain)
    if bandits is None:
        raise Refusal(f"No bandits are at large in {domain.name}.")
    return send_garrison(tx, domain_id, bandits.id)


def stir_up(tx: Tx, domain_id: int, what: str) -> None:
    """A raid or an event, now, whatever the setting."""
    send = (
        frontier.send_raiders
        if one_of("a raid or an event", ("raid", "event"))(what) == "raid"
        else frontier.send_event
    )
    if not send(tx, tx.get(Domain, domain_id), tx.free_cup()):
        raise Refusal("The tables gave nothing that would trouble a domain. Try again.")


def _would_win(view: View, domain: Domain, enemy: Army) -> bool:
    own = [troop_band(each.kind, each.race, each.men, view.book) for each in garrison_pools(view, domain)]
    theirs = [each.band for each in troops_of(view, enemy.id) if each.band.men]
    is_free = not (sieges.is_besieged(view, domain.id) or sieges.is_sallying(view, domain.id))
    if not (own and theirs and is_free) or len(own) > MOST_BANDS or sum(each.men for each in own) > MOST_MEN:
        return False
    lineup = Lineup([Host("", own), Host("", theirs)], open_ground("plains", view.book), view.book)
    return 100 * battle_odds(lineup, _A_CAPTAINS_RUNS).wins[0] >= view.book.war.frontier.bold_from


def _have_their_way(tx: Tx, incident: Incident) -> None:
    """Raiders pillage and go, and settlers make a lair. Bandits stay as they are."""
    army = tx.get(Army, incident.army_id or 0)
    domain = tx.get(Domain, incident.domain_id)
    troops = troops_of(tx, army.id)
    if army.kind == "bandits" or not troops:
        tx.delete(incident)
        return
    if incident.will_settle and army.map_id and troops[0].band.block.key in tx.book.monsters:
        lair_id = add_lair(tx, troops[0].band.block.key, map_id=army.map_id, hex=hex_of(tx, army))
        told = f"{army.name} made a lair in {domain.name}"
        tell(tx, army, told, tx.get(Locale, lair_id).name, [Link(Subject.DOMAIN, domain.id)])
    elif not plunder.is_stripped(tx, domain):
        plunder.pillage(tx, army, domain)
    tx.delete(army)


def _answer_a_force(tx: Tx, incident_id: int, option: str) -> None:
    """One that is already in battle, or has been led away, needs no answer."""
    incident = tx.get(Incident, incident_id)
    army = tx.get(Army, incident.army_id or 0)
    domain = tx.get(Domain, incident.domain_id)
    is_there = not army.map_id or land_under(tx, army) == domain.id or sieges.is_at_the_gates(tx, army, domain.id)
    if battle_of(tx, army.id):
        return
    if not is_there:
        tx.delete(incident)
    elif option == "fight" or (option == "captain" and _would_win(tx, domain, army)):
        try:
            send_garrison(tx, domain.id, army.id)
        except Refusal:
            if option == "fight":
                raise
            mustering.stand_down(tx)
            _have_their_way(tx, incident)
    elif option == "pay":
        purses.spend(tx, domain.purse_id, domain.name, frontier.tribute_for(tx, army, domain), f"Tribute: {army.name}")
        news.tell_lords(tx, domain, f"{domain.name} paid {in_a_sentence(army.name)} to go away")
        tx.delete(army)
    else:
        _have_their_way(tx, incident)


def _prevail(tx: Tx, victory: Prevailed) -> None:
    for incident in tx.all(Incident, army_id=victory.army_id)[:1]:
        _have_their_way(tx, incident)


def _answer_an_event(tx: Tx, incident_id: int, option: str) -> None:
    """One that a house rule has since removed comes to nothing."""
    incident = tx.get(Incident, incident_id)
    domain = tx.get(Domain, incident.domain_id)
    key = incident.event
    tx.delete(incident)
    if (event := tx.book.war.frontier.events.get(key)) is None:
        return
    if option == "pay":
        purses.spend(tx, domain.purse_id, domain.name, event.cost * domain.families, event.name)
    what = event.paid if option == "pay" else event.unpaid
    if what.land or what.morale:
        effects.set_effect(
            tx, domain.id, f"event {key}", event.name, land=what.land, morale=what.morale, months=what.months
        )
    told = what.text.replace("{domain}", domain.name).removesuffix(".")
    if change := share(domain.families, abs(what.families)):
        mustering.change_families(domain, change if what.families > 0 else -change)
        told += f". It {'gains' if what.families > 0 else 'loses'} {count(change, 'family', 'families')}"
    tx.tell("domains", told, Link(Subject.DOMAIN, domain.id))


_FIGHT = {"fight": "Send the garrison"}
RAIDERS = Choice(
    frontier.RAID,
    Incident,
    {"captain": "Leave it to the captain", **_FIGHT, "pay": "Pay them", "leave": "Shut the gates"},
    _answer_a_force,
)
BANDITS = Choice(frontier.BANDITRY, Incident, {"leave": "Leave them be", **_FIGHT}, _answer_a_force)
EVENTS = Choice(frontier.EVENT, Incident, {"leave": "Let it be", "pay": "Pay"}, _answer_an_event)
RAIDERS_PREVAIL = on(Prevailed, _prevail)
