"""Settling an estate (Character Death)."""

from collections.abc import Mapping, Sequence

from acks_desktop.campaign.adventure.aftermath.estates import PLAYER, bequests
from acks_desktop.campaign.adventure.aftermath.reserves import reserve_of
from acks_desktop.campaign.base.decisions import withdraw
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.domains.actions import edit_domain
from acks_desktop.campaign.land.guilds.management_actions import appoint_boss
from acks_desktop.campaign.land.guilds.members import superiors
from acks_desktop.campaign.magic.research import queue
from acks_desktop.campaign.magic.research.kinds import KINDS
from acks_desktop.campaign.people.hirelings.henchman_actions import roll_loyalty
from acks_desktop.campaign.people.hirelings.payroll import pay_off
from acks_desktop.campaign.people.hirelings.service import leave_service, release_everyone
from acks_desktop.campaign.people.roster import repertoire
from acks_desktop.campaign.people.roster.actions import MOST_XP, edit_character
from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.ledger.queries import commitments
from acks_desktop.core.dice import Hand
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import percent, share
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.research.work import FACILITIES
from acks_desktop.rules.roster.levels import level_for_xp
from acks_desktop.rules.roster.magic import SpellForm
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.guilds import Syndicate
from acks_desktop.store.tables.ledger import Debt
from acks_desktop.store.tables.research import OPEN_STATES, Project, Sanctum
from acks_desktop.store.tables.roster import Character, Item, KnownSpell
from acks_desktop.store.tables.strongholds import Works
from acks_desktop.store.tables.ventures import Venture, VenturePartner


def settle_estate(
    tx: Tx, character_id: int, heirs: Mapping[str, int | None], *, through_bank: bool = False, real: Sequence[int] = ()
) -> None:
    """`heirs` has who takes each part, by its key. A part that it leaves out goes to nobody.

    Each henchman who passes to an heir rolls for loyalty. The bank takes its fee from the purse.
    """
    late = tx.get(Character, character_id)
    if not late.dead:
        raise Refusal(f"{late.name} is still alive.")
    takers = {key: tx.get(Character, heir_id) for key, heir_id in heirs.items() if heir_id}
    for key, heir in takers.items():
        if heir.dead:
            raise Refusal(f"{heir.name} is dead, and can inherit nothing.", field=key)
    parts = bequests(tx, character_id)
    for heir in {each.id: each for each in takers.values()}.values():
        if taken := [part.title for part in parts if part.key != PLAYER and heirs.get(part.key) == heir.id]:
            told = f"{heir.name} inherited from {late.name}: {', '.join(taken)}"
            tx.tell("roster", told, Link(Subject.CHARACTER, heir.id), also=[Link(Subject.CHARACTER, late.id)])
    pay_off(tx, late.purse_id)
    if late.player and PLAYER in takers:
        _take_up_player(tx, late, takers[PLAYER])
    for domain in tx.all(Domain, ruler_id=late.id):
        _pass_domain(tx, late, domain, heirs.get(f"domain {domain.id}"))
    _pass_debts(tx, late, takers.get("debts"))
    _pass_purse(tx, late, takers.get("purse") or takers.get("debts"), through_bank, is_heir="purse" in takers)
    if "gear" in takers:
        _pass_gear(tx, late, takers["gear"])
    if "business" in takers:
        _pass_business(tx, late, takers["business"])
    if "retinue" in takers:
        _pass_retinue(tx, late, takers["retinue"], tx.hand(real))
    _pass_research(tx, late, takers.get("research"))
    release_everyone(tx, late)
    leave_service(late)
    late.estate_settled = True


def _hand_on(tx: Tx, late: Character, heir: Character, column: str, *tables: str) -> None:
    for table in tables:
        tx.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", heir.id, late.id)


def _take_up_player(tx: Tx, late: Character, heir: Character) -> None:
    """The heir starts with the player's reserve."""
    reserve = reserve_of(tx, late.player)
    told = f"{heir.name} is the heir of {late.name}"
    if reserve.xp > heir.xp:
        level = max(heir.level, level_for_xp(tx.book.classes[heir.class_key], reserve.xp))
        edit_character(tx, heir.id, xp=min(MOST_XP, reserve.xp), level=level)
        told += f", and begins with {figure(reserve.xp)} XP"
        if tx.book.rulings.heir_spends_reserve:  # ruling X8
            reserve.xp = 0
    leave_service(heir)
    heir.leader_id = None
    edit_character(tx, heir.id, player=late.player)
    heir.party_id = heir.party_id or late.party_id
    tx.tell("roster", told, Link(Subject.CHARACTER, heir.id))


def _pass_domain(tx: Tx, late: Character, domain: Domain, heir_id: int | None) -> None:
    """With the building that is under way."""
    edit_domain(tx, domain.id, ruler_id=heir_id)
    for works in tx.all(Works, domain_id=domain.id, builder_id=late.id):
        if works.state in ("building", "paused"):
            works.builder_id = heir_id


def _pass_debts(tx: Tx, late: Character, heir: Character | None) -> None:
    """What the heir owed the dead, or was owed by them, is at an end."""
    for commitment in commitments(tx, late.purse_id):
        row = commitment.row
        sides = ("purse_id", "creditor_purse" if isinstance(row, Debt) else "other_purse")
        if heir is None or heir.purse_id in (getattr(row, side) for side in sides):
            tx.note(
                "money", f"Ended with the estate of {late.name}: {commitment.text}", Link(Subject.CHARACTER, late.id)
            )
            tx.delete(row)
        else:
            setattr(row, next(side for side in sides if getattr(row, side) == late.purse_id), heir.purse_id)


def _pass_purse(tx: Tx, late: Character, heir: Character | None, through_bank: bool, *, is_heir: bool) -> None:
    """An overdrawn purse that nobody takes goes with the debts."""
    estate = purses.balance(tx, late.purse_id)
    if heir is None or not (is_heir or estate < 0):
        return
    late.coins = {}
    purses.post(tx, late.purse_id, -estate, f"Left to {heir.name}")
    purses.post(tx, heir.purse_id, estate, f"From {late.name}")
    if through_bank and estate > 0:
        fee = tx.book.combat.bank_fee
        purses.post(tx, heir.purse_id, -share(estate, fee), f"The bank's {percent(fee)} of the inheritance")
        reserve = reserve_of(tx, late.player) if late.player else None
        if reserve and reserve.has_inherited:
            tx.warn(f"{late.player} has already left one inheritance (Character Death).")
        elif reserve:
            reserve.has_inherited = True
    purses.warn_of_debt(tx, heir.purse_id, heir.name)


def _pass_gear(tx: Tx, late: Character, heir: Character) -> None:
    """It is stored, so that the heir is not weighed down by a second suit of armor."""
    for item in tx.all(Item, character_id=late.id):
        item.sqlmodel_update({"character_id": heir.id, "place": "stored", "made": False})
    _hand_on(tx, late, heir, "character_id", "commission", "magicorder")


def _pass_business(tx: Tx, late: Character, heir: Character) -> None:
    for syndicate in tx.all(Syndicate, boss_id=late.id):
        appoint_boss(tx, syndicate.id, heir.id)
    for venture in tx.all(Venture, leader_id=late.id):
        tx.delete(*tx.all(VenturePartner, venture_id=venture.id, character_id=heir.id))
        venture.leader_id = heir.id
    _hand_on(tx, late, heir, "patron_id", "crew")


def _pass_retinue(tx: Tx, late: Character, heir: Character, real: Hand) -> None:
    """A henchman keeps the record of service, and tests it against the new master."""
    if heir.employer_id == late.id or late.id in superiors(tx, heir.id):
        leave_service(heir)
    if heir.leader_id == late.id:
        heir.leader_id = None
    _hand_on(tx, late, heir, "leader_id", "character", "wave")
    _hand_on(tx, late, heir, "employer_id", "hireling", "search")
    _hand_on(tx, late, heir, "owner_id", "slaves")
    for henchman in tx.all(Character, employer_id=late.id, dead=False):
        henchman.employer_id = heir.id
        tx.warn(roll_loyalty(tx, henchman.id, real=real))
    limit = statistics_of(tx, heir).henchmen.value
    if len(tx.all(Character, employer_id=heir.id, dead=False)) > limit:
        tx.warn(f"{heir.name} can keep only {count(limit, 'henchman', 'henchmen')} (Henchmen).")


def _pass_research(tx: Tx, late: Character, heir: Character | None) -> None:
    """An heir who casts takes up the work where it was left. What the dead were learning is lost."""
    magic = tx.book.classes[heir.class_key].magic if heir else None
    projects = {each.id: each for side in ("caster_id", "owner_id") for each in tx.all(Project, **{side: late.id})}
    for project in projects.values():
        withdraw(tx, queue.RETRY_KIND, project.id)
        if project.state not in OPEN_STATES:
            continue
        is_assisted = project.caster_id != late.id
        if heir and project.owner_id == late.id and (is_assisted or (magic and project.kind in KINDS)):
            _take_up(tx, project, heir, is_assisted=is_assisted)
        elif project.paid:
            queue.end(tx, project, "cancelled", f"Given up at the death of {late.name}.")
        else:
            tx.delete(project)
    if heir:
        _pass_study(tx, late, heir)
    if heir and magic and magic.kind == "arcane":
        for spell in tx.all(KnownSpell, character_id=late.id, in_book=True):
            form = SpellForm(spell.key, spell.reversed, spell.name, spell.level, spell.description)
            repertoire.write_spell(tx, heir, form, in_repertoire=False)
    queue.start_work(tx)


def _take_up(tx: Tx, project: Project, heir: Character, *, is_assisted: bool) -> None:
    project.owner_id = heir.id
    if not is_assisted:
        last = tx.value("SELECT max(position) FROM project WHERE caster_id = ?", heir.id) or 0
        project.position = last + 1
        project.caster_id = heir.id


def _pass_study(tx: Tx, late: Character, heir: Character) -> None:
    for place in (*FACILITIES, "precious"):
        setattr(heir, place, getattr(heir, place) + getattr(late, place))
        setattr(late, place, 0)
    _hand_on(tx, late, heir, "character_id", "component", "creature", "student", "sanctumdungeon")
    tx.execute("UPDATE formula SET character_id = ? WHERE character_id = ? AND kind != 'ritual'", heir.id, late.id)
    if tx.first(Sanctum, character_id=heir.id):
        tx.delete(*tx.all(Sanctum, character_id=late.id))
    _hand_on(tx, late, heir, "character_id", "sanctum")
