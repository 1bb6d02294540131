"""What research warns of on Today."""

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research import components
from acks_desktop.campaign.magic.research.absence import ABSENT, absence_of
from acks_desktop.campaign.magic.research.coming import WITH_CASTERS
from acks_desktop.campaign.magic.research.dungeons import burden_on
from acks_desktop.campaign.magic.research.kinds import doing
from acks_desktop.campaign.magic.research.queue import NEXT_UP
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import signed
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.research import Project, SanctumDungeon
from acks_desktop.store.tables.roster import Character


def _lacking_gold(view: View) -> list[Notice]:
    rows = view.rows(
        f"SELECT caster_id, character.name, owner.name, kind, project.name, lacking {WITH_CASTERS}"
        f" JOIN character AS owner ON owner.id = owner_id JOIN ({NEXT_UP}) AS next ON next.id = project.id"
        " WHERE lacking > 0"
    )
    return [
        Notice(
            f"{owner} needs {gp(short)} more {f'for {caster} ' if caster != owner else ''}"
            f"to begin {doing(kind, name)}.",
            Link(Subject.CASTER, row),
        )
        for row, caster, owner, kind, name, short in rows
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
    return [*_lacking_gold(view), *_lacking_components(view), *_unattended(view), *_dungeons(view)]
