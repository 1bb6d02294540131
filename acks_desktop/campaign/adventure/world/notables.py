"""Minor rulers and townsfolk, who are a line of figures until the judge opens them."""

from acks_desktop.campaign.base.view import View
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.world import Notable


def figures_of(view: View, who: Notable | Character) -> str:
    if isinstance(who, Notable) and who.character_id:
        who = view.get(Character, who.character_id)
    if not who.class_key:
        return who.name
    return f"{who.name}, {view.book.classes[who.class_key].name.lower()} {who.level}"


def minor_ruler(view: View, domain: Domain) -> Notable | None:
    return None if domain.ruler_id else view.first(Notable, domain_id=domain.id)


def ruler_line(view: View, domain: Domain) -> str:
    """Empty if nobody is named."""
    ruler = view.get(Character, domain.ruler_id) if domain.ruler_id else minor_ruler(view, domain)
    return figures_of(view, ruler) if ruler else ""
