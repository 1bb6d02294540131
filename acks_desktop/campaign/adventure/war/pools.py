"""Who can be mustered. Whoever is in an army, or is absent, is in no pool."""

from collections.abc import Iterator
from typing import NamedTuple

from acks_desktop.campaign.adventure.war.sides import Sides
from acks_desktop.campaign.adventure.war.troops import name_in_the_field
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.holdings import FLAT_GARRISON
from acks_desktop.campaign.land.slavery.upkeep import SLAVE_TROOPS
from acks_desktop.core.money import WHOLE, share
from acks_desktop.rules.domains import morale
from acks_desktop.rules.war.campaigning import garrison_of_worth
from acks_desktop.rules.war.troops import troop_name
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.hirelings import Hireling

# SQL, of a `domain`, with today as ?1.
_ABSENT = "SELECT total(men * wage) FROM absence WHERE domain_id = domain.id AND origin = 'garrison' AND until_day > ?1"
_UNLISTED = f"max(0, {FLAT_GARRISON} - ({_ABSENT} AND kind = ''))"
_GONE = (
    "((SELECT total(men * wage) FROM unit WHERE domain_id = domain.id AND origin = 'garrison')"
    f" + ({_ABSENT} AND kind != ''))"
)
_HAVE_SENT_THEIR_VASSALS = (
    "SELECT domain_id FROM unit WHERE origin = 'realm'"
    " UNION SELECT domain_id FROM absence WHERE origin = 'realm' AND until_day > ?1"
)


class Pool(NamedTuple):
    origin: str
    domain_id: int | None
    hireling_id: int | None
    kind: str
    race: str
    name: str
    men: int
    wage: int

    @property
    def key(self) -> str:
        return f"{self.origin} {self.hireling_id or self.kind}"


def _gone(view: View, domain_id: int, origin: str) -> dict[str, int]:
    """By kind."""
    query = (
        "SELECT kind, sum(men) FROM (SELECT kind, men, origin, domain_id FROM unit UNION ALL SELECT kind, men, origin,"
        " domain_id FROM absence WHERE until_day > ?) WHERE domain_id = ? AND origin = ? GROUP BY 1"
    )
    return dict(view.rows(query, view.today, domain_id, origin))


def _hired(view: View, bands: list[Hireling]) -> Iterator[Pool]:
    """Slave soldiers are kept by their own rules, and do not take the field."""
    for band in bands:
        kind = view.book.hirelings.kinds[band.kind]
        is_serving = kind.role == "mercenary" and not band.dismissed and band.name != SLAVE_TROOPS
        if is_serving and not view.value("SELECT 1 FROM unit WHERE hireling_id = ?", band.id):
            query = "SELECT total(men) FROM absence WHERE hireling_id = ? AND until_day > ?"
            men = band.quantity - int(view.value(query, band.id, view.today))
            name = name_in_the_field(band, troop_name(kind, band.race))
            yield Pool("hired", band.domain_id, band.id, band.kind, band.race, name, men, band.wage)


def _of_worth(view: View, domain: Domain, origin: str, worth: float) -> Iterator[Pool]:
    gone = _gone(view, domain.id, origin)
    for kind, race, men, wage in garrison_of_worth(int(worth), domain.race, view.book):
        name = troop_name(view.book.hirelings.kinds[kind], race)
        yield Pool(origin, domain.id, None, kind, race, name, men - gone.get(kind, 0), wage)


def _is_drawn_on(view: View, domain: Domain) -> bool:
    """Whether one of its lords has taken a share of its garrison to answer a call to arms."""
    lords = {row for (row,) in view.rows(_HAVE_SENT_THEIR_VASSALS, view.today)}
    return bool(lords) and not lords.isdisjoint(Sides(view).line_of(domain.liege_id))


def _some(pools: Iterator[Pool] | list[Pool]) -> list[Pool]:
    return [each for each in pools if each.men > 0]


def garrison_pools(view: View, domain: Domain) -> list[Pool]:
    """Its listed troops, and those whom the rest of its flat rate pays for."""
    worth = int(view.value(f"SELECT {_UNLISTED} FROM domain WHERE id = ?2", view.today, domain.id))
    if _is_drawn_on(view, domain):
        worth = share(worth, WHOLE - view.book.war.muster.call_to_arms)
    listed = _hired(view, view.all(Hireling, domain_id=domain.id))
    return _some([*listed, *_of_worth(view, domain, "garrison", worth)])


def retinue_pools(view: View, employer_id: int | None) -> list[Pool]:
    """Mercenaries who garrison nothing."""
    return _some(_hired(view, view.all(Hireling, employer_id=employer_id, domain_id=None))) if employer_id else []


def outlaws_of(view: View, domain: Domain) -> int:
    return morale.bandits(domain.families, domain.morale, view.book.domains.morale)


def levy_pools(view: View, domain: Domain) -> list[Pool]:
    rules = view.book.war.muster
    kind = view.book.hirelings.kinds[rules.levy]
    race = rules.garrisons[domain.race].race if domain.race in rules.garrisons else "human"
    loyal = domain.families - outlaws_of(view, domain)
    men = share(loyal, rules.most_levied) - sum(_gone(view, domain.id, "levy").values())
    wage = next(iter(kind.wages.values()), 0)
    return _some([Pool("levy", domain.id, None, rules.levy, race, troop_name(kind, race), men, wage)])


def pools_for(view: View, domain_id: int | None, commander_id: int | None) -> list[Pool]:
    """All that an army of this domain and commander can draw on without a call to arms."""
    if domain_id is None:
        return retinue_pools(view, commander_id)
    domain = view.get(Domain, domain_id)
    retinues = [pool for each in dict.fromkeys((domain.ruler_id, commander_id)) for pool in retinue_pools(view, each)]
    return [*garrison_pools(view, domain), *retinues, *levy_pools(view, domain)]


def has_answered(view: View, vassal: Domain) -> bool:
    query = "SELECT 1 FROM unit JOIN army ON army.id = army_id WHERE unit.domain_id = ? AND army.domain_id = ?"
    return bool(view.value(query, vassal.id, vassal.liege_id))


def answer_of(view: View, vassal: Domain) -> list[Pool]:
    """Its share of its own garrison, and of the flat garrisons of all who hold of it."""
    if has_answered(view, vassal):
        return []
    rate = view.book.war.muster.call_to_arms
    own = [each._replace(men=share(each.men, rate)) for each in garrison_pools(view, vassal)]
    if _is_drawn_on(view, vassal):
        return _some(own)
    worth = view.value(
        "WITH RECURSIVE under(id) AS (SELECT id FROM domain WHERE liege_id = ?2 UNION ALL SELECT domain.id FROM domain"
        f" JOIN under ON liege_id = under.id WHERE under.id NOT IN ({_HAVE_SENT_THEIR_VASSALS}))"
        f" SELECT total(max(0, min(worth * ?3 / {WHOLE}, worth - gone)))"
        f" FROM (SELECT {_UNLISTED} AS worth, {_GONE} AS gone FROM under CROSS JOIN domain USING (id))",
        view.today,
        vassal.id,
        rate,
    )
    return _some([*own, *_of_worth(view, vassal, "realm", worth)])


def bandits_at_large(view: View, domain: Domain) -> int:
    """Those who are in no band yet, and have not just been scattered."""
    return outlaws_of(view, domain) - _gone(view, domain.id, "bandit").get(view.book.war.frontier.bandits, 0)
