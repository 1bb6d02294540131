"""What an enemy does to a domain: attacking it, pillaging it and occupying it."""

from acks_desktop.campaign.adventure.war.mustering import change_families, revenue_a_family
from acks_desktop.campaign.adventure.war.sides import Colours, Sides, enrich, is_players_domain, tell
from acks_desktop.campaign.adventure.war.troops import hit_dice_of
from acks_desktop.campaign.adventure.war.upkeep import days_in, feed
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import effects, news
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.money import WHOLE, gp, share
from acks_desktop.core.numbers import count
from acks_desktop.rules.war import campaigning
from acks_desktop.rules.war.account import in_a_sentence
from acks_desktop.store.tables.domains import Domain, DomainEffect
from acks_desktop.store.tables.war import Army, Siege

OCCUPIED = "occupied"
_PILLAGED = "pillaged"
_ON_HELD_LAND = (
    "SELECT claim.domain_id, army.id, kind, army.domain_id FROM army CROSS JOIN claim USING (map_id, col, row)"
)


def mark_attacked(tx: Tx, army: Army, domain: Domain, *, is_news: bool = True) -> None:
    """Until the month closes. Players see an army that is in their land."""
    if is_news and not domain.attacked:
        news.tell_lords(tx, domain, f"{domain.name} is under attack by {in_a_sentence(army.name)}")
    domain.attacked = True
    if is_players_domain(tx, domain.id):
        army.secret = False


def mark_the_invaded(tx: Tx, *, is_news: bool = True) -> None:
    """Wherever an enemy stands, or lays siege."""
    sides = Sides(tx)
    besieged = tx.rows("SELECT army_id, domain_id FROM siege")
    standing = tx.rows(f"{_ON_HELD_LAND} WHERE kind = 'monsters' OR EXISTS (SELECT 1 FROM war)")
    invaded = [(army[0], holder) for holder, *army in standing if sides.invades(Colours(*army), holder)]
    for army_id, domain_id in besieged + invaded:
        mark_attacked(tx, tx.get(Army, army_id), tx.get(Domain, domain_id), is_news=is_news)


def is_stripped(view: View, domain: Domain) -> bool:
    """Whether it has been pillaged this month."""
    effect = view.first(DomainEffect, domain_id=domain.id, key=_PILLAGED)
    return bool(effect and effect.last_month == view.settings.open_month + view.book.war.plunder.months - 1)


@marks_house_rules
def takings(view: View, army: Army, domain: Domain) -> campaigning.Pillage:
    return campaigning.pillage(hit_dice_of(view, army.id), domain.families, view.book.war.plunder)


def pillage(tx: Tx, army: Army, domain: Domain) -> None:
    """An army that holds the stronghold sacks that too."""
    rules = tx.book.war.plunder
    taken = takings(tx, army, domain)
    lost = share(revenue_a_family(tx, domain) * taken.families, rules.revenue_lost) // max(1, domain.families)
    label = f"Pillaged by {in_a_sentence(army.name)}"
    effects.set_effect(tx, domain.id, _PILLAGED, label, land=-lost, morale=rules.morale, months=rules.months)
    change_families(domain, -taken.lost)
    gold = taken.gold.value
    if tx.first(Siege, army_id=army.id, domain_id=domain.id, next_day=None):
        seized = share(max(0, purses.balance(tx, domain.purse_id)), rules.treasury)
        purses.post(tx, domain.purse_id, -seized, f"Sacked by {in_a_sentence(army.name)}")
        domain.stronghold -= share(domain.stronghold, rules.stronghold)
        gold += seized
    enrich(tx, army, gold, f"The plunder of {domain.name}")
    if army.fed_until is not None:
        feed(tx, army, days_in(tx, rules.weeks_of_food))
    mark_attacked(tx, army, domain, is_news=False)
    told = f"{army.name} pillaged {domain.name}: {gp(gold)} taken, and {count(taken.lost, 'family', 'families')} lost"
    tell(tx, army, told, taken.gold.why, [Link(Subject.DOMAIN, domain.id), *news.lords_of(domain)])


def occupy(tx: Tx, army: Army, domain: Domain) -> None:
    rules = tx.book.war.plunder
    due = min(share(revenue_a_family(tx, domain), rules.occupation), domain.land_rate)
    effects.set_effect(
        tx, domain.id, OCCUPIED, f"Occupied by {in_a_sentence(army.name)}", land=-due, morale=rules.occupation_morale
    )


def collect_from_the_occupied(tx: Tx) -> None:
    """The occupier has what the domain's land revenue falls by."""
    for siege in tx.all(Siege, next_day=None):
        domain = tx.get(Domain, siege.domain_id)
        army = tx.get(Army, siege.army_id)
        if effect := tx.first(DomainEffect, domain_id=domain.id, key=OCCUPIED):
            kept = WHOLE - tx.book.domains.morale.levels[domain.morale].revenue_lost
            a_family = min(-effect.land, domain.land_rate)
            enrich(tx, army, share(a_family * domain.families, kept), f"The occupation of {domain.name}")
