"""What a lord would know: all that befalls the domain, and the great events of its liege and its vassals."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.store.tables.domains import Domain


def lords_of(domain: Domain) -> list[Link]:
    """Its ruler and its liege as they now are, who are told though the news is that they are so no longer."""
    lords = (Link(Subject.CHARACTER, domain.ruler_id), Link(Subject.DOMAIN, domain.liege_id))
    return [each for each in lords if each.id]


def realm_of(view: View, domain: Domain) -> list[Link]:
    """Its lords, and those of its own vassals whose rulers are on the roster."""
    vassals = view.rows("SELECT id FROM domain WHERE liege_id = ? AND ruler_id IS NOT NULL", domain.id)
    return [*lords_of(domain), *(Link(Subject.DOMAIN, each) for (each,) in vassals)]


def tell_realm(tx: Tx, domain: Domain, text: str) -> None:
    tx.tell("domains", text, Link(Subject.DOMAIN, domain.id), also=realm_of(tx, domain))


def tell_lords(tx: Tx, domain: Domain, text: str, detail: str = "") -> None:
    tx.tell("domains", text, Link(Subject.DOMAIN, domain.id), detail, also=lords_of(domain))


def tell_of_unrest(tx: Tx, domain: Domain, before: int, after: int) -> None:
    """A liege hears when a vassal's people rise, and when they are quiet again."""
    levels = tx.book.domains.morale.levels
    was = levels[before]
    mood = levels[after]
    if mood.revolt and not was.revolt:
        tell_lords(tx, domain, f"{domain.name} is in revolt")
    elif mood.revenue_lost and not was.revenue_lost:
        tell_lords(tx, domain, f"There is unrest in {domain.name}, and its revenue falls")
    elif was.revenue_lost and not mood.revenue_lost:
        tell_lords(tx, domain, f"Order is restored in {domain.name}")
