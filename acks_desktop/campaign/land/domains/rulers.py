"""A domain's living ruler, and what the ruler's class and station forbid."""

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count
from acks_desktop.rules.domains import towns
from acks_desktop.rules.domains.strongholds import RULE
from acks_desktop.rules.tables.domains import Custom
from acks_desktop.store.tables.domains import Bond, Domain, Town
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.roster import Character


def ruler_of(view: View, domain: Domain) -> Character | None:
    ruler = view.get(Character, domain.ruler_id) if domain.ruler_id else None
    return None if ruler is None or ruler.dead else ruler


def custom_of(view: View, domain: Domain) -> Custom:
    ruler = ruler_of(view, domain)
    return view.book.strongholds.custom_of(ruler.class_key if ruler else "")


def cautions(view: View, domain: Domain) -> list[str]:
    """Warnings about a domain's ruler, towns, troops and duties."""
    name = domain.name
    troops = view.all(Hireling, domain_id=domain.id)
    found = [
        f"The town of {town.name} cannot grow: it needs more investment ({towns.RULE})."
        for town in view.all(Town, domain_id=domain.id)
        if not town.investment and town.families >= towns.explain_limit(town.invested, view.book.domains.towns).value
    ]
    call = view.first(Bond, domain_id=domain.id, kind="arms")
    has_marched = view.value("SELECT 1 FROM unit WHERE domain_id = ?", domain.id)
    sent = sum(band.quantity * band.wage for band in troops if band.away)
    if call and troops and not has_marched and sent < call.amount:
        found.append(f"{name} is called to arms, and must send troops worth {gp(call.amount)} (Favors and Duties).")
    if (ruler := ruler_of(view, domain)) is None:
        return found
    custom = custom_of(view, domain)
    vassals = view.value("SELECT count(*) FROM domain WHERE liege_id = ?", domain.id)
    seat = custom.stronghold.lower()
    limit = statistics_of(view, ruler).henchmen.value if vassals > 1 else 1
    liege = view.get(Domain, domain.liege_id) if domain.liege_id else domain
    abroad = custom.people and domain.classification != "wilderness" and {domain.race, liege.race} != {custom.people}
    problems = {
        f"{name} has {count(vassals, 'vassal')}, and {ruler.name} can keep only {limit} (Realms and Vassals).": vassals
        > limit,
        f"A {seat} may not stand in {domain.classification} land, as {name} is ({RULE}).": domain.classification
        in custom.not_in,
        f"A {seat} may stand only in the wilderness or among its own people, and {name} is neither ({RULE}).": abroad,
        f"The garrison of a {seat} should be of its own people, and that of {name} is not ({RULE}).": custom.people
        and any(band.race != custom.people for band in troops),
        f"Only a chaotic ruler can hold beastmen, as {name} has (Chaotic Domains).": domain.race == "beastman"
        and ruler.alignment != "chaotic",
    }
    return found + [text for text, applies in problems.items() if applies]
