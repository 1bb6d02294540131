"""A divine caster's power and congregation, and the congregation's month."""

from functools import lru_cache

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import count, signed
from acks_desktop.rules.research import divine
from acks_desktop.rules.roster.levels import spells_per_day
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.research import Congregation
from acks_desktop.store.tables.roster import Character

WORSHIP = "coalesce(congregants, 0), realm_id = domain_id, families, morale"
WITH_WORSHIPPERS = "LEFT JOIN congregation ON character_id = caster_id LEFT JOIN domain ON domain.id = domain_id"


def congregation_of(view: View, character_id: int) -> Congregation:
    """An empty one, which is not saved, for a caster who has none."""
    return view.first(Congregation, character_id=character_id) or Congregation(character_id=character_id)


@lru_cache(1000)
def weekly_power(congregants: int, same_people: bool, families: int | None, morale: int, book: Rulebook) -> Line:
    """From the columns of `WORSHIP`. The same people are never counted twice (ruling R48)."""
    rules = book.research.divine
    sources = [divine.congregation_power(congregants, rules)]
    if families is not None:
        sources.append(divine.worship_power(families, morale, rules))
    return divine.weekly_power(sources, same_people=bool(same_people))


@marks_house_rules
def power_of(view: View, character_id: int) -> Line:
    (row,) = view.rows(f"SELECT {WORSHIP} FROM (SELECT ? AS caster_id) {WITH_WORSHIPPERS}", character_id)
    congregants, same_people, families, morale = row
    return weekly_power(congregants, same_people, families, morale, view.book)


@marks_house_rules
def proselytizing_of(view: View, flock: Congregation) -> Line:
    caster = view.get(Character, flock.character_id)
    daily = divine.daily_charity(spells_per_day(view.book.classes[caster.class_key], caster.level), view.book)
    return divine.proselytizing(daily, flock.charity_days, flock.missionaries, flock.works, view.book.research.divine)


def most_congregants(view: View, flock: Congregation) -> int | None:
    """Everyone in the realm, if one is named."""
    if flock.realm_id is None:
        return None
    families = view.value(
        "WITH RECURSIVE realm(id, families) AS (SELECT id, families FROM domain WHERE id = ? UNION"
        " SELECT domain.id, domain.families FROM domain JOIN realm ON liege_id = realm.id)"
        " SELECT total(families) FROM realm",
        flock.realm_id,
    )
    return int(families) * view.book.research.divine.people_a_family


def _month(tx: Tx, flock: Congregation, caster: Character) -> list[tuple[int, int, str]]:
    """Gives the entries for the caster's purse."""
    rules = tx.book.research.divine
    link = Link(Subject.CASTER, caster.id)
    cup = tx.cup("congregation", flock.id)
    before = flock.congregants
    value = 0 if caster.dead else proselytizing_of(tx, flock).value
    bills = {"The congregation's upkeep": divine.upkeep(before, rules).value if flock.pays_upkeep else 0}
    bills["Missionaries"] = flock.missionaries
    if caster.dead or not flock.pays_upkeep:
        flock.congregants -= divine.lapsed(before, cup, rules)
    if divine.convert_dice(value, rules):
        won = divine.converts(value, max(0, influences_on(tx, caster).modifier("cha")), cup, rules)
        most = most_congregants(tx, flock)
        flock.congregants += won if most is None else min(won, max(0, most - flock.congregants))
    flock.works = 0
    if cup.faces:
        result = f"{signed(flock.congregants - before)}, to {count(flock.congregants, 'congregant')}"
        tx.offer_roll("congregation", flock.id, cup, f"{caster.name}: congregation", result)
        tx.log_roll(cup, f"The congregation of {caster.name}", link)
        tx.tell("research", f"The congregation of {caster.name}: {result}", link)
    return [(caster.purse_id, -amount, memo) for memo, amount in bills.items() if amount and not caster.dead]


def close_month(tx: Tx) -> None:
    """Upkeep is for those who were there at the month's opening (ruling R49)."""
    if not (flocks := tx.all(Congregation)):
        return
    casters = tx.many(Character, (flock.character_id for flock in flocks))
    entries = [entry for flock in flocks for entry in _month(tx, flock, casters[flock.character_id])]
    paying = {purse_id for purse_id, _, _ in entries}
    payers = {each.purse_id: each.name for each in casters.values() if each.purse_id in paying}
    purses.post_many(tx, entries)
    for purse_id, name in payers.items():
        purses.warn_of_debt(tx, purse_id, name)
