"""The marching order."""

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.parties.company import Company, Fellow


def _usual_order(view: View, fellows: list[Fellow]) -> list[Fellow]:
    """The toughest lead and thieves follow; the frailest hold the middle (Marching and Mapping)."""
    abreast = view.book.travel.dungeon.abreast
    toughest = sorted(fellows, key=lambda each: (-each.who.armor_class, -each.most_hit_points))
    rest = toughest[abreast:][::-1]
    return toughest[:abreast] + sorted(rest, key=lambda each: not removes_traps(each))


def removes_traps(fellow: Fellow) -> bool:
    throws = (throw for power in fellow.who.powers for throw in power.throws)
    return "find_traps" in (throw.as_thief for throw in throws) and "find_traps" in fellow.throws


def marching_order(view: View, company: Company) -> list[Fellow]:
    """From the front. Whoever has been given no place follows those who have."""
    places = dict(view.rows("SELECT character_id, place FROM marchingplace"))
    placed = sorted((each for each in company.fellows if each.id in places), key=lambda each: places[each.id])
    return placed + _usual_order(view, [each for each in company.fellows if each.id not in places])
