"""What the rules need to know of a syndicate's members: their throws, their wages, and how a court sees them."""

from functools import cached_property, lru_cache

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.builds import build_of, influences_on
from acks_desktop.campaign.records.overrides.queries import Overrides, overrides_of
from acks_desktop.core.explain import Line
from acks_desktop.rules.guilds.hijinks import Order, against_domain, hijink_throw, ordinary, out_of_armor
from acks_desktop.rules.guilds.syndicates import table_income, usual_wage
from acks_desktop.rules.guilds.trials import Accused, Defence, accused, plea_of
from acks_desktop.rules.roster.combat import saving_throws
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.guilds import Crew, Syndicate
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.roster import Character, Condition


def order_of(crew: Crew) -> Order:
    return Order(crew.hijink, crew.extra, crew.goods, crew.victim_level, crew.victim)


def throw_key(crew: Crew) -> str:
    """Among its syndicate's overrides."""
    return f"throw.{crew.id}.{crew.hijink}"


def superiors(view: View, character_id: int | None) -> list[int]:
    """Employer first."""
    chain: list[int] = []
    while character_id := view.value("SELECT employer_id FROM character WHERE id = ?", character_id):
        chain.append(character_id)
    return chain


def living_boss(view: View, syndicate: Syndicate) -> Character | None:
    boss = view.get(Character, syndicate.boss_id) if syndicate.boss_id else None
    return None if boss is None or boss.dead else boss


def title_among_namesakes(view: View, syndicate: Syndicate) -> str:
    """With its town, if another has the same name."""
    is_shared = view.value("SELECT 1 FROM syndicate WHERE name = ? AND id != ?", syndicate.name, syndicate.id)
    town = is_shared and view.value("SELECT name FROM market WHERE id = ?", syndicate.market_id)
    return f"{syndicate.name} ({town})" if town else syndicate.name


def head_count(view: View, syndicate_id: int) -> int:
    """Prisoners too."""
    free = "SELECT total(json_array_length(xp)) FROM crew WHERE syndicate_id = ?1"
    return int(view.value(f"SELECT ({free}) + count(*) FROM arrest WHERE syndicate_id = ?1 AND crew_id", syndicate_id))


@marks_house_rules
def defence_with(
    view: View, attorney: int, bribe: int, payment: str, interpleader_id: int | None, other: int = 0
) -> Defence:
    friend = view.get(Character, interpleader_id) if interpleader_id else None
    plea = plea_of(friend.name, influences_on(view, friend)) if friend and not friend.dead else ()
    return Defence(attorney, bribe, payment, plea, other)


def _before_the_court(who: Influences, marks: list[str]) -> Accused:
    return accused(who, marks, saving_throws(who)["poison_death"].value)


@lru_cache(512)
def _ordinary_throw(
    class_key: str, level: int, marks: str, order: Order, against: tuple[Line, ...], book: Rulebook
) -> Line:
    return hijink_throw(ordinary(class_key, level, marks.split(), book), order, against)


@lru_cache(512)
def _ordinary_accused(class_key: str, level: int, marks: str, book: Rulebook) -> Accused:
    return _before_the_court(ordinary(class_key, level, marks.split(), book), marks.split())


class Membership:
    """One reading of a syndicate. It remembers what its members have in common."""

    def __init__(self, view: View, syndicate: Syndicate) -> None:
        self.view = view
        self.syndicate = syndicate
        self.book = view.book
        self._boss_id = syndicate.boss_id
        self._hijinks = view.book.rulings.hijinks
        self._against: dict[int | None, tuple[Line, ...]] = {None: ()}
        self._wages: dict[tuple[str, int], int] = {}

    @cached_property
    def superiors(self) -> list[int]:
        return superiors(self.view, self._boss_id)

    @cached_property
    def overrides(self) -> Overrides:
        return overrides_of(self.view, Link(Subject.SYNDICATE, self.syndicate.id))

    @cached_property
    def market(self) -> Market | None:
        return self.view.get(Market, self.syndicate.market_id) if self.syndicate.market_id else None

    @cached_property
    def defence(self) -> Defence:
        own = self.syndicate
        return defence_with(self.view, own.attorney, own.bribe, own.payment, own.interpleader_id)

    def patron_of(self, patron_id: int | None) -> int | None:
        """Who has the take, and pays the courts: whoever gave the orders, if he is still over the boss."""
        return patron_id if patron_id in self.superiors else self._boss_id

    def goes_by_table(self, crew: Crew) -> bool:
        """A roster character is always rolled, and so is anyone whom the table does not reach (ruling R51)."""
        wanted = self._hijinks == "table" or (self._hijinks == "chosen" and bool(crew.by_table))
        return wanted and not crew.character_id and table_income(crew.level, self.book.guilds) is not None

    def wage(self, crew: Crew) -> int:
        """What the syndicate pays each. The table is net of wages, and a henchman's employer pays him already."""
        if self.goes_by_table(crew):
            return 0
        if crew.character_id and (
            crew.character_id == self._boss_id or self.view.get(Character, crew.character_id).employer_id
        ):
            return 0
        if (kind := (crew.class_key, crew.level)) not in self._wages:
            self._wages[kind] = usual_wage(*kind, self.book)
        return self._wages[kind] if crew.wage is None else crew.wage

    def throw(self, crew: Crew) -> Line:
        line = self._throw_by_the_book(crew)
        override = self.overrides.get(throw_key(crew)) if self.overrides else None
        return line.overridden(*override) if override else line

    def _throw_by_the_book(self, crew: Crew) -> Line:
        if crew.domain_id not in self._against:
            domain = self.view.get(Domain, crew.domain_id or 0)
            self._against[domain.id] = tuple(against_domain(domain.name, domain.morale, domain.race, self.book))
        order = order_of(crew)
        against = self._against[crew.domain_id]
        if crew.character_id:
            build = build_of(self.view, self.view.get(Character, crew.character_id))
            return hijink_throw(out_of_armor(build, self.book), order, against)
        return _ordinary_throw(crew.class_key, crew.level, crew.marks, order, against, self.book)

    def accused(self, crew: Crew) -> Accused:
        """A roster character's prior crimes are the marks that are still on the sheet."""
        if not crew.character_id:
            return _ordinary_accused(crew.class_key, crew.level, crew.marks, self.book)
        conditions = self.view.all(Condition, character_id=crew.character_id)
        marks = [
            key
            for key, penalty in self.book.guilds.court.penalties.items()
            if penalty.prior and any(penalty.mark in (each.name, each.note) for each in conditions)
        ]
        return _before_the_court(influences_on(self.view, self.view.get(Character, crew.character_id)), marks)
