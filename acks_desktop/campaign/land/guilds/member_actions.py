"""Taking on members, giving them their orders, and letting them go."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, money, one_of, optional, whole
from acks_desktop.campaign.land.guilds import bosses, queries
from acks_desktop.campaign.land.guilds.actions import MOST_MEMBERS
from acks_desktop.campaign.land.guilds.crews import Muster, crews_of, title_of
from acks_desktop.campaign.land.guilds.members import Membership, living_boss
from acks_desktop.campaign.land.guilds.punishment import leave_mark
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.people.roster.creation_actions import generate_npc
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import figure, signed
from acks_desktop.rules.guilds.hijinks import barred
from acks_desktop.rules.hirelings import LOYALTY_RESULTS, result_of
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.guilds import Arrest, Crew, Syndicate
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.roster import Character


class CrewOrders(TypedDict, total=False):
    name: str
    wage: int | None
    by_table: bool
    hijink: str
    extra: int
    goods: str
    victim_level: int | None
    victim: str
    stance: str
    domain_id: int | None
    patron_id: int | None


def _checks(tx: Tx) -> dict[str, Check]:
    return {
        "quantity": whole("The number", 1, MOST_MEMBERS),
        "name": lambda name: clean_name(name) if name.strip() else "",
        "wage": optional(money("The wage", 0, 10**9)),
        "by_table": bool,
        "hijink": one_of("a hijink", ("", *tx.book.guilds.hijinks)),
        "extra": whole("The penalty", 0, 20),
        "goods": one_of("a kind of merchandise", ("", *tx.book.trade.wares)),
        "victim_level": optional(whole("The victim's level", 0, 36)),
        "victim": line,
        "stance": one_of("an attitude", ("", "betray", "elan")),
        "domain_id": lambda row_id: row_id and tx.get(Domain, row_id).id,
        "patron_id": lambda row_id: row_id and tx.get(Character, row_id).id,
    }


def _tended(tx: Tx, syndicate_id: int) -> Syndicate:
    syndicate = tx.get(Syndicate, syndicate_id)
    if syndicate.members:
        raise Refusal(f"{syndicate.name} is only a line of figures. Open it first.")
    return syndicate


def _warn_of_size(tx: Tx, syndicate: Syndicate) -> None:
    if warning := queries.oversize(tx, syndicate):
        tx.warn(warning)


def enlist(
    tx: Tx, syndicate_id: int, class_key: str, level: int, quantity: int = 1, **traits: Unpack[CrewOrders]
) -> int:
    """Followers or hired ruffians, as a group or, with a `name`, one by one. Gives their crew."""
    syndicate = _tended(tx, syndicate_id)
    class_key = tx.book.classes.key_of(class_key, "class_key")
    kind = tx.book.classes[class_key]
    allowed = _checks(tx) | {"level": whole("The level", kind.first_level, kind.top_level)}
    checked({"level": level, "quantity": quantity}, allowed)
    crew_id = bosses.enrol(tx, syndicate, class_key, level, quantity, **checked(traits, allowed))
    told = f"{syndicate.name} took on: {title_of(tx.get(Crew, crew_id), tx.book)} × {figure(quantity)}"
    tx.note("guilds", told, Link(Subject.SYNDICATE, syndicate_id))
    _warn_of_size(tx, syndicate)
    return crew_id


def enlist_hirelings(tx: Tx, syndicate_id: int, hireling_id: int) -> int:
    """Ruffians who were hired on the roster leave its payroll for the syndicate's, so that they are paid once."""
    band = tx.get(Hireling, hireling_id)
    if (ruffian := tx.book.guilds.ruffians.get(band.kind)) is None or band.dismissed:
        raise Refusal("Only ruffians who are in service can join a syndicate.")
    wage = None if band.wage in tx.book.hirelings.kinds[band.kind].wages.values() else band.wage
    quantity = band.quantity
    name = band.name
    tx.delete(band)
    return enlist(tx, syndicate_id, ruffian.class_key, ruffian.level, quantity, name=name, wage=wage)


def enlist_character(tx: Tx, syndicate_id: int, character_id: int) -> int:
    syndicate = _tended(tx, syndicate_id)
    who = tx.get(Character, character_id)
    if who.dead:
        raise Refusal(f"{who.name} is dead.", field="character_id")
    if crew := tx.first(Crew, character_id=character_id):
        raise Refusal(f"{who.name} is already in {tx.get(Syndicate, crew.syndicate_id).name}.", field="character_id")
    tx.note("guilds", f"{who.name} joined {syndicate.name}", Link(Subject.SYNDICATE, syndicate_id))
    crew_id = bosses.enrol(tx, syndicate, who.class_key, who.level, 1, character_id=character_id)
    _warn_of_size(tx, syndicate)
    return crew_id


def give_orders(tx: Tx, crew_ids: Sequence[int], **orders: Unpack[CrewOrders]) -> None:
    """They stand until they are changed. `name`, `wage` and `stance` can be changed with them."""
    values = checked(orders, _checks(tx))
    crews = [tx.get(Crew, each) for each in crew_ids]
    for crew in crews:
        crew.sqlmodel_update(values)
        if crew.victim and crew.victim_level is None:
            raise Refusal("Give the level of the victim.", field="victim_level")
    for syndicate in (tx.get(Syndicate, each) for each in dict.fromkeys(crew.syndicate_id for crew in crews)):
        members = Membership(tx, syndicate)
        changed = set(crew_ids)
        for crew in (each for each in crews_of(tx, syndicate.id) if each.id in changed):
            if crew.by_table and not members.goes_by_table(crew):
                tx.warn(f"The hijinks of {title_of(crew, tx.book)} are always rolled (Monthly Hijink Income).")
            if crew.hijink and not members.goes_by_table(crew):
                members.throw(crew)
                if warning := barred(tx.book.guilds.hijinks[crew.hijink], crew.class_key, tx.book):
                    tx.warn(warning)
        if values.get("patron_id") and (warning := queries.overreach(tx, syndicate)):
            tx.warn(warning)


def _take_from(tx: Tx, crew_id: int, quantity: int) -> tuple[Crew, list[int]]:
    """Those with the least XP."""
    crew = tx.get(Crew, crew_id)
    if not crew.xp:
        raise Refusal("They are all in custody.")
    checked({"quantity": quantity}, {"quantity": whole("The number", 1, len(crew.xp))})
    ranked = sorted(crew.xp)
    crew.xp = ranked[quantity:]
    return crew, ranked[:quantity]


def move_members(tx: Tx, crew_id: int, quantity: int = 1, syndicate_id: int | None = None, name: str = "") -> int:
    """To a crew of their own, which can have other orders: here, or in another syndicate."""
    crew, xp = _take_from(tx, crew_id, quantity)
    origin = crew.syndicate_id
    syndicate = _tended(tx, syndicate_id or crew.syndicate_id)
    changes = checked({"name": name}, _checks(tx)) | {"xp": xp, "syndicate_id": syndicate.id}
    if syndicate.id != origin:
        changes |= {"domain_id": bosses.home_domain(tx, syndicate), "patron_id": None}
    moved = crew.sqlmodel_update(changes) if crew.character_id else tx.add(crew.but(id=None, **changes))
    moved_id = moved.id
    Muster(tx, origin).save()
    _warn_of_size(tx, syndicate)
    return moved_id


def dismiss_members(tx: Tx, crew_id: int, quantity: int = 1) -> None:
    crew, _ = _take_from(tx, crew_id, quantity)
    syndicate = tx.get(Syndicate, crew.syndicate_id)
    who = tx.get(Character, crew.character_id).name if crew.character_id else title_of(crew, tx.book)
    tx.note("guilds", f"{syndicate.name} let go: {who} × {figure(quantity)}", Link(Subject.SYNDICATE, syndicate.id))
    Muster(tx, syndicate.id).save()


def put_on_roster(tx: Tx, crew_id: int) -> int:
    """The most experienced of a crew becomes a full character, with the same orders. Gives the character."""
    crew = tx.get(Crew, crew_id)
    if crew.character_id or not crew.xp:
        raise Refusal("Choose a member who is free, and not yet on the roster.")
    *rest, xp = sorted(crew.xp)
    is_alone = not rest and not tx.first(Arrest, crew_id=crew_id)
    who = tx.get(Character, generate_npc(tx, crew.class_key, crew.level, crew.name if is_alone else ""))
    who.xp = max(who.xp, xp)
    crew.xp = rest
    tx.add(crew.but(id=None, character_id=who.id, name="", xp=[xp], marks="", by_table=False))
    for mark in crew.marks.split():
        leave_mark(tx, who, tx.book.guilds.court.penalties[mark], tx.free_cup())
    Muster(tx, crew.syndicate_id).save()
    return who.id


def try_loyalty(tx: Tx, syndicate_id: int, modifier: int = 0, real: Sequence[int] = ()) -> str:
    """One roll for each crew, for a boss who abandons members. Those who resign or turn hostile are gone."""
    checked({"modifier": modifier}, {"modifier": whole("The modifier", -20, 20)})
    syndicate = tx.get(Syndicate, syndicate_id)
    rules = tx.book.hirelings
    cup = tx.free_cup(real)
    if (boss := living_boss(tx, syndicate)) is None:
        raise Refusal(f"{syndicate.name} has no boss to be loyal to.")
    who = influences_on(tx, boss)
    muster = Muster(tx, syndicate_id)
    told = []
    left = 0
    bonus = who.modifier("cha") + who.total("hireling_morale") + modifier
    link = Link(Subject.SYNDICATE, syndicate_id)
    for crew in (each for each in muster.crews.values() if each.xp and not each.character_id):
        total = rules.reaction_roll.roll(cup) + bonus + (rules.elan if crew.stance == "elan" else 0)
        result = result_of(total, rules.loyalty_results)
        told.append(f"{title_of(crew, tx.book)} × {figure(len(crew.xp))}: {total}. {LOYALTY_RESULTS[result]}")
        if result in ("hostility", "resignation"):
            left = left + len(crew.xp)
            crew.xp = []
    syndicate.abandoned = 0
    summary = f"{syndicate.name} rolled for loyalty at {signed(bonus)}, and {figure(left)} left"
    muster.save()
    tx.log_roll(cup, f"The loyalty of {syndicate.name}: {rules.reaction_roll} for each crew", link)
    tx.note("guilds", summary, link, "\n".join(told))
    return summary
