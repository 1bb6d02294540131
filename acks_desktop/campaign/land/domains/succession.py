"""A domain changing hands, and the XP of a stronghold that is lost or taken back (ruling R79)."""

from acks_desktop.campaign.base import decisions
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.domains import news
from acks_desktop.campaign.people.roster.earning import gain_xp
from acks_desktop.core.numbers import figure
from acks_desktop.rules.roster.levels import level_for_xp
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.strongholds import Works

VACANT = "vacant seat"
LEVEL_LOST = "level lost"


def note_death(tx: Tx, ruler: Character) -> None:
    """Or a return to life. The seat is kept until the estate is settled."""
    for domain in tx.all(Domain, ruler_id=ruler.id):
        decisions.withdraw(tx, VACANT, domain.id)
        if others := [each for each in news.realm_of(tx, domain) if each.subject == Subject.DOMAIN]:
            told = f"{ruler.name}, ruler of {domain.name}, {'is dead' if ruler.dead else 'lives again'}"
            tx.tell("domains", told, Link(Subject.DOMAIN, domain.id), also=others)


def forfeit(tx: Tx, domain: Domain, loser: Character) -> None:
    built = tx.all(Works, domain_id=domain.id, builder_id=loser.id, state="finished")
    for works in built:
        works.sqlmodel_update({"state": "lost", "lost_with": domain.stronghold})
    if lost := min(loser.xp, sum(works.xp for works in built)):
        loser.xp -= lost
        tx.tell(
            "roster",
            f"{loser.name} lost {figure(lost)} XP with the stronghold of {domain.name}",
            Link(Subject.CHARACTER, loser.id),
        )
        level = level_for_xp(tx.book.classes[loser.class_key], loser.xp)
        decisions.withdraw(tx, LEVEL_LOST, loser.id)
        if level < loser.level:
            question = f"Without the stronghold of {domain.name}, {loser.name} has the XP for only level {level}."
            decisions.ask(tx, LEVEL_LOST, loser.id, question)


def regain(tx: Tx, domain: Domain, ruler: Character) -> None:
    """In proportion to the value that has survived."""
    lost = tx.all(Works, domain_id=domain.id, builder_id=ruler.id, state="lost")
    for works in lost:
        works.state = "finished"
        works.xp = works.xp * min(domain.stronghold, works.lost_with) // max(1, works.lost_with)
    if regained := sum(works.xp for works in lost):
        told = f"{ruler.name} regained {figure(regained)} XP with the stronghold of {domain.name}"
        tx.tell("roster", told, Link(Subject.CHARACTER, ruler.id))
        gain_xp(tx, ruler, regained)


def forget_ruler(tx: Tx, ruler: Character) -> None:
    """A domain whose dead ruler is struck off the roster simply has none."""
    for domain in tx.all(Domain, ruler_id=ruler.id):
        decisions.withdraw(tx, VACANT, domain.id)
        domain.adventuring = False
