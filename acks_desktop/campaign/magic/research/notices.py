"""What research warns of on Today."""

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research import components
from acks_desktop.campaign.magic.research.absence import ABSENT, absence_of
from acks_desktop.campaign.magic.research.coming import WITH_CASTERS
from acks_desktop.campaign.magic.research.dungeons import burden_on
from acks_desktop.campaign.magic.research.kinds import doing, task
from acks_desktop.campaign.magic.research.queue import NEXT_UP, at_todays_price, gold_to_begin
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import signed
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.research import Project, SanctumDungeon
from acks_desktop.store.tables.roster import Character


def _lacking_gold(view: View) -> list[Notice]:
    found = []
    for (project_id,) in view.rows(f"SELECT id FROM ({NEXT_UP}) WHERE lacking > 0"):
        project = at_todays_price(view, view.get(Project, project_id))
        caster = view.get(Character, project.caster_id)
        owner = view.get(Character, project.owner_id)
        short = gold_to_begin(project, owner.precious) - max(0, purses.balance(view, owner.purse_id))
        if short > 0:
            whose = "" if caster is owner else f"for {caster.name} "
            text = f"{owner.name} needs {gp(short)} more {whose}to begin {doing(project.kind, project.name)}."
            found.append(Notice(text, Link(Subject.CASTER, caster.id)))
    return found


def _waiting(view: View) -> list[Notice]:
    query = f"SELECT caster_id, character.name, kind, project.name, awaits {WITH_CASTERS}"
    return [
        Notice(f"{caster} cannot {task(kind, name)} without {awaits}, so that work is held.", Link(Subject.CASTER, row))
        for row, caster, kind, name, awaits in view.rows(f"{query} WHERE state = 'paused' AND awaits != ''")
    ]


def _lacking_components(view: View) -> list[Notice]:
    """From when the caster knows what they are, so that there is time to hunt."""
    found = []
    for project in (*view.all(Project, state="held"), *view.all(Project, state="working", revealed=True)):
        short = components.missing(view, project)
        if project.state == "held" or (short and not project.power_use):
            name = view.get(Character, project.caster_id).name
            text = f"{name} is ready to make the throw for {project.name}."
            if short:
                verb = "cannot finish" if project.state == "held" else "will not be able to finish"
                text = f"{name} {verb} {project.name} without another {short}."
            found.append(Notice(text, Link(Subject.CASTER, project.caster_id)))
    return found


def _unattended(view: View) -> list[Notice]:
    absent = view.rows(
        f"SELECT DISTINCT caster_id, character.name {WITH_CASTERS} WHERE state = 'queued' AND caster_id IN ({ABSENT})"
    )
    alone = view.rows(
        f"SELECT caster_id, character.name, owner.name {WITH_CASTERS} JOIN character AS owner ON owner.id = owner_id"
        " WHERE state = 'working' AND caster_id != owner_id AND owner_id NOT IN"
        " (SELECT caster_id FROM project WHERE state IN ('working', 'held') AND kind = 'item')"
    )
    return [
        *(
            Notice(f"Research waits while {name} is {absence_of(view, row).lower()}.", Link(Subject.CASTER, row))
            for row, name in absent
        ),
        *(
            Notice(f"{name} assists {master}, who is not making an item.", Link(Subject.CASTER, row))
            for row, name, master in alone
        ),
    ]


def _dungeons(view: View) -> list[Notice]:
    found = []
    for dungeon in {each.domain_id: each for each in view.all(SanctumDungeon)}.values():
        domain = view.get(Domain, dungeon.domain_id)
        if (short := (load := burden_on(view, domain)).needed.value - load.covered) > 0:
            text = (
                f"{domain.name} needs {gp(short)} more garrison a family for its dungeons: morale is "
                f"{signed(load.morale)}."
            )
            found.append(Notice(text, Link(Subject.DOMAIN, domain.id)))
    return found


def notices(view: View) -> list[Notice]:
    return [*_lacking_gold(view), *_waiting(view), *_lacking_components(view), *_unattended(view), *_dungeons(view)]
