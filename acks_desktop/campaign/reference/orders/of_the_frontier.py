"""What a ruler can answer when raiders, bandits, an event or a grant of land have come."""

from dataclasses import replace
from functools import partial

from acks_desktop.campaign.adventure.war import frontier
from acks_desktop.campaign.base.clock import decide
from acks_desktop.campaign.base.topics import choice_of
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.fealty import LAND
from acks_desktop.campaign.reference.orders.lines import Lines, OrderLine
from acks_desktop.core.money import gp
from acks_desktop.store.tables.campaign import Decision
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.war import Army, Incident

_TITLES = {frontier.RAID: "The monsters", frontier.BANDITRY: "The bandits", frontier.EVENT: "The trouble"}
_WAITING = (
    "SELECT decision.id, kind, incident.id, due_day FROM decision JOIN incident ON incident.id = subject_id"
    " WHERE domain_id = ? AND kind IN (?, ?, ?) ORDER BY decision.id"
)


def incident_lines(view: View, domain: Domain) -> list[OrderLine]:
    lines = []
    for decision_id, kind, incident_id, due_day in view.rows(_WAITING, domain.id, *_TITLES):
        title, price = _title_and_price(view, domain, kind, view.get(Incident, incident_id))
        answers = {words: partial(decide, option=key) for key, words in choice_of(kind).options.items()}
        order = f"{title}, by {view.calendar.show(due_day)}"
        now = f"Would cost {gp(price)}" if price else ""
        line = Lines("decision", decision_id, domain.name).choice("answer", order, now, answers)
        lines.append(replace(line, secretive="always"))
    for grant in view.all(Decision, kind=LAND.kind, subject_id=domain.id):
        answers = {words: partial(decide, option=key) for key, words in LAND.options.items()}
        lines.append(Lines("decision", grant.id, domain.name).choice("answer", "The grant of land", "", answers))
    return lines


def _title_and_price(view: View, domain: Domain, kind: str, incident: Incident) -> tuple[str, int]:
    """The judge's own question may tell secrets, such as where the raiders lair."""
    if event := view.book.war.frontier.events.get(incident.event):
        return event.name, event.cost * domain.families
    army = view.first(Army, id=incident.army_id) if kind == frontier.RAID else None
    return _TITLES[kind], frontier.tribute_for(view, army, domain) if army else 0
