"""A siege from week to week, and the fall of a stronghold."""

from acks_desktop.campaign.adventure.war import plunder
from acks_desktop.campaign.adventure.war.captives import take_captive
from acks_desktop.campaign.adventure.war.mustering import IN_BATTLE, disband, stand_down, stand_to
from acks_desktop.campaign.adventure.war.sides import commander_of, payer_of, tell
from acks_desktop.campaign.adventure.war.troops import fit_to_fight, troops_of
from acks_desktop.campaign.adventure.war.upkeep import days_in, roll_loyalty
from acks_desktop.campaign.base import decisions
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import effects, news
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.maps.placing import place_of
from acks_desktop.campaign.records.maps.queries import seat_of
from acks_desktop.core.money import share
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.roster import occupations
from acks_desktop.rules.war import campaigning
from acks_desktop.rules.war.account import in_a_sentence
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.war import Army, MarchStep, Siege

TAKEN = "stronghold taken"
_ENGINEERS = "Engineer"
_YIELDING = ("hostility", "resignation")


def tell_of(tx: Tx, siege: Siege, text: str, detail: str = "") -> None:
    domain = tx.get(Domain, siege.domain_id)
    tell(tx, tx.get(Army, siege.army_id), text, detail, [Link(Subject.DOMAIN, domain.id), *news.lords_of(domain)])


def garrison_under(view: View, siege: Siege) -> Army | None:
    return view.first(Army, domain_id=siege.domain_id, kind="garrison")


def defenders(view: View, siege: Siege) -> int:
    garrison = garrison_under(view, siege)
    return fit_to_fight(view, garrison.id) if garrison else 0


def is_besieged(view: View, domain_id: int | None) -> bool:
    return bool(view.value("SELECT 1 FROM siege WHERE domain_id = ?", domain_id))


def is_sallying(view: View, domain_id: int) -> bool:
    query = f"SELECT 1 FROM army WHERE kind = 'garrison' AND domain_id = ? AND id IN ({IN_BATTLE})"
    return bool(view.value(query, domain_id))


def is_at_the_gates(view: View, army: Army, domain_id: int) -> bool:
    """Where either is on no map, that is the judge's word."""
    seat = seat_of(view, domain_id)
    return not (seat and army.map_id) or seat == place_of(army)


def begin(tx: Tx, army: Army, domain: Domain) -> Siege:
    """A stronghold that nobody holds falls at once."""
    rules = tx.book.war.sieges
    tx.delete_where(MarchStep, "army_id = ?", army.id)
    siege = Siege(
        army_id=army.id,
        domain_id=domain.id,
        since_day=tx.today,
        next_day=tx.today + days_in(tx, 1),
        walls=campaigning.wall_points(domain.stronghold, rules),
        stores=rules.stores,
    )
    tx.add(siege)
    stand_to(tx, domain)
    plunder.mark_attacked(tx, army, domain, is_news=False)
    tell_of(tx, siege, f"{army.name} laid siege to {domain.name}")
    if not defenders(tx, siege):
        fall(tx, siege, "with nobody to hold it")
    return siege


def lift(tx: Tx, army: Army) -> None:
    """Its siege or occupation, if it has one."""
    if siege := tx.first(Siege, army_id=army.id):
        what = "siege" if siege.next_day else "occupation"
        tell_of(tx, siege, f"The {what} of {tx.get(Domain, siege.domain_id).name} is over")
        tx.delete(siege)
        stand_down(tx)


def end_occupation(tx: Tx, siege: Siege) -> None:
    """Whatever has removed it."""
    effects.end_effect(tx, siege.domain_id, plunder.OCCUPIED)


def fall(tx: Tx, siege: Siege, how: str) -> None:
    army = tx.get(Army, siege.army_id)
    domain = tx.get(Domain, siege.domain_id)
    siege.next_day = None
    tell_of(tx, siege, f"The stronghold of {domain.name} fell to {in_a_sentence(army.name)}, {how}")
    if garrison := garrison_under(tx, siege):
        for troops in troops_of(tx, garrison.id):
            take_captive(tx, army, troops, troops.men)
        disband(tx, garrison)
    plunder.occupy(tx, army, domain)
    decisions.ask(tx, TAKEN, siege.id, f"{army.name} has taken the stronghold of {domain.name}.")


def has_an_engineer(view: View, army: Army) -> bool:
    commander = commander_of(view, army)
    if commander and occupations.ranks_in(influences_on(view, commander), occupations.ENGINES):
        return True
    ruler_id = view.get(Domain, army.domain_id).ruler_id if army.domain_id else None
    query = "SELECT kind FROM hireling WHERE employer_id IN (?, ?) AND NOT dismissed"
    kinds = view.book.hirelings.kinds
    return any(kinds[kind].family == _ENGINEERS for (kind,) in view.rows(query, ruler_id, army.commander_id))


def weeks_shots(view: View, army: Army) -> dict[str, int]:
    men = fit_to_fight(view, army.id)
    return campaigning.shots(army.engines, men, days_in(view, 1), has_an_engineer(view, army), view.book)


def is_blockaded(view: View, siege: Siege) -> bool:
    needed = campaigning.blockade_needs(defenders(view, siege), view.book.war.sieges)
    return fit_to_fight(view, siege.army_id) >= needed.value


def _batter(tx: Tx, siege: Siege, army: Army, domain: Domain) -> None:
    rules = tx.book.war.sieges
    fired = weeks_shots(tx, army) if siege.damage < siege.walls else {}
    if not any(fired.values()):
        return
    cup = tx.cup("bombardment", siege.id)
    rolled = sum(tx.book.combat.engines[key].damage.roll(cup) for key, shots in fired.items() for _ in range(shots))
    damage = min(rolled, siege.walls - siege.damage)
    siege.damage += damage
    domain.stronghold = max(0, domain.stronghold - share(damage * rules.value_a_point, rules.ruin))
    shots = sum(fired.values())
    tx.log_roll(cup, f"{count(shots, 'shot')} at {domain.name}: {figure(damage)} shp", Link(Subject.SIEGE, siege.id))
    if payer := payer_of(tx, army):
        cost = shots * tx.book.equipment[rules.shot].price
        purses.spend(tx, payer.purse_id, payer.name, cost, f"Shot for the siege of {domain.name}")


def _pass_week(tx: Tx, siege: Siege) -> None:
    """A garrison's loyalty is tried at each new breach, and every week once its stores are gone."""
    rules = tx.book.war.sieges
    army = tx.get(Army, siege.army_id)
    domain = tx.get(Domain, siege.domain_id)
    garrison = stand_to(tx, domain)
    siege.next_day = tx.today + days_in(tx, 1)
    before = campaigning.breaches(siege.walls, siege.damage, rules)
    _batter(tx, siege, army, domain)
    cause = ""
    if campaigning.breaches(siege.walls, siege.damage, rules) > before:
        cause = "a breach"
        tell_of(tx, siege, f"The engines of {in_a_sentence(army.name)} opened a breach in the walls of {domain.name}")
        tx.halt(f"The walls of {domain.name} are breached.")
    if is_blockaded(tx, siege):
        siege.starved_weeks = 0 if siege.stores else siege.starved_weeks + 1
        siege.stores = max(0, siege.stores - days_in(tx, 1))
    garrison.hungry_weeks = siege.starved_weeks
    cause = "hunger" if siege.starved_weeks else cause
    modifier = (
        (siege.starved_weeks - 1) * tx.book.war.armies.hunger_loyalty if siege.starved_weeks else rules.walls_morale
    )
    if cause and roll_loyalty(tx, garrison, cause, modifier) in _YIELDING:
        fall(tx, siege, f"surrendered for {cause}")
        tx.halt(f"{domain.name} has surrendered.")


def _go_on(tx: Tx) -> None:
    """One that is being fought over waits a day."""
    tx.execute(f"UPDATE siege SET next_day = ?1 + 1 WHERE next_day <= ?1 AND army_id IN ({IN_BATTLE})", tx.today)
    for (siege_id,) in tx.rows("SELECT id FROM siege WHERE next_day <= ? ORDER BY id", tx.today):
        _pass_week(tx, tx.get(Siege, siege_id))


GO_ON = Phase(lambda view: view.value("SELECT min(next_day) FROM siege"), _go_on)
