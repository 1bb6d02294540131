"""How fast a party goes by the means that it has chosen, and how well it keeps its way."""

from dataclasses import dataclass
from fractions import Fraction

from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.parties.bodies import body_warning
from acks_desktop.campaign.people.parties.company import Company, once_each
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import STONE, Line, Unit, tally
from acks_desktop.core.numbers import count
from acks_desktop.rules.roster.influences import easing
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.maps import Throw
from acks_desktop.rules.tables.travel import Vessel
from acks_desktop.rules.travel import sea, teams
from acks_desktop.rules.travel.country import Means
from acks_desktop.rules.travel.pace import RULE, Stamina, adults_flown, air_miles, land_miles, outdoor_feet
from acks_desktop.store.tables.travel import Journey

OVERLAND = {"foot": "On foot", "mounted": "Mounted", "wagons": "With carts or wagons", "air": "Flying"}
THROWS = {"book": "By the book", "daily": "Once a day", "none": "Never"}


@dataclass(frozen=True, slots=True)
class Pace:
    means: Means
    miles: Line
    feet: int  # a turn; a round, for a vessel
    warnings: tuple[str, ...] = ()


def means_names(book: Rulebook) -> dict[str, str]:
    return OVERLAND | {key: vessel.name for key, vessel in book.travel.vessels.items()}


def vessel_of(view: View, journey: Journey) -> Vessel | None:
    return view.book.travel.vessels.get(journey.means)


def hull_of(journey: Journey, vessel: Vessel) -> int:
    return journey.hull or vessel.shp[1]


def is_forced(view: View, journey: Journey) -> bool:
    return journey.forced and not vessel_of(view, journey)


def in_gale(view: View, journey: Journey) -> bool:
    """Whether one has risen today, and has yet to be faced."""
    blowing = journey.wind if journey.day == view.today and not journey.spent and vessel_of(view, journey) else None
    return bool(blowing and sea.wind_of(blowing, view.book.travel.sea).gale)


@marks_house_rules
def pace_of(view: View, journey: Journey, company: Company) -> Pace:
    """A party that cannot move is refused, with the reason."""
    if not company.fellows:
        raise Refusal(f"{company.name} has no living member. Add some on the Roster, under Selected.")
    if vessel := vessel_of(view, journey):
        return _afloat(view, journey, company, vessel)
    if journey.means == "air":
        return _aloft(view, journey, company)
    book = view.book
    wheeled = journey.means == "wagons"
    if journey.feet:
        miles = land_miles(journey.feet, book)
        feet = journey.feet
        parts = []
        why = f"The judge's own speed: {feet}′ ÷ {book.characters.load.feet_a_mile}."
    else:
        speeds = _speeds(view, journey, company)
        feet, slowest = min(speeds, key=lambda speed: speed[1].value)
        miles = slowest.value
        parts = [line for _, line in speeds]
        yards = f"{feet} yards ({outdoor_feet(feet, book)}′)"
        why = f"That of the slowest, in open country. Out of doors it covers {yards} a turn."
        if miles <= 0:
            raise Refusal(f"{slowest.label} cannot move: {slowest.why}.")
    warnings = tuple(f"{each.name} cannot walk, and must be carried." for each in company.fellows if not each.is_up)
    warnings += tuple(body_warning(each.name) for each in company.dead)
    return Pace(
        Means("land", miles, wheeled),
        Line("Miles a day", miles, Unit.PLAIN, why, RULE, parts=tuple(parts)),
        feet,
        warnings,
    )


def _baggage(company: Company) -> int:
    return sum(each.movement.on_mounts.value for each in company.fellows)


def _speeds(view: View, journey: Journey, company: Company) -> list[tuple[int, Line]]:
    """The feet a turn and miles a day of each who walks, and of the animals. With nothing to carry, they stay home."""
    rules = view.book.travel.teams
    baggage = _baggage(company)
    walkers = company.able or company.fellows
    weights = {each.id: each.weight for each in company.fellows}
    bearers = teams.animals_in(company.gear)
    if company.fallen_on == "animals":
        baggage += sum(each.weight for each in (company.fallen if journey.means == "foot" else company.dead))
    riders = []
    if journey.means == "mounted":
        walkers = []
        riders = list(weights.values())
    elif journey.means == "wagons":
        bearers = teams.harnessed(company.gear, rules)
        walkers = [each for each in walkers if each.movement.exploration.value >= bearers[0].carrier.speed]
        baggage += sum(weights.values()) - sum(weights[each.id] for each in walkers)
    elif baggage and not bearers:
        raise Refusal(f"{Unit.STONE.show(baggage)} of gear is kept on a mount, and the party has no animal.")
    speeds = []
    for each in walkers:
        feet = each.movement.exploration
        load = each.movement.load
        most = each.movement.most_load
        why = f"{feet.text} with {load.text}" + (
            f", over the greatest load of {most.text}" if load.value > most.value else ""
        )
        speeds.append((feet.value, Line(each.name, each.movement.miles.value, Unit.PLAIN, why)))
    if baggage or journey.means != "foot":
        team = teams.team_speed(bearers, riders, baggage, rules)
        speeds.append(
            (team.value, Line(team.label, land_miles(team.value, view.book), Unit.PLAIN, f"{team.text}: {team.why}"))
        )
    return speeds


def _aloft(view: View, journey: Journey, company: Company) -> Pace:
    if not journey.feet:
        raise Refusal("Give the speed of flight, under Orders.")
    people = len(company.fellows) + company.followers
    book = view.book
    if journey.flyer_dice and (seats := journey.flyers * adults_flown(journey.flyer_dice, book)) < people:
        mounts = f"{count(journey.flyers, 'winged mount')} of {journey.flyer_dice} HD"
        raise Refusal(f"{mounts} can carry {count(seats, 'adult')}, and the party is {people} (Air Travel).")
    miles = air_miles(journey.feet, book)
    why = f"{journey.feet}′ ÷ {book.characters.load.feet_a_mile} × {book.travel.air_times}, over any terrain."
    return Pace(Means("air", miles), Line("Miles a day", miles, Unit.PLAIN, why, "Air Travel"), journey.feet)


def _afloat(view: View, journey: Journey, company: Company, vessel: Vessel) -> Pace:
    rules = view.book.travel.sea
    hull = hull_of(journey, vessel)
    name = vessel.name.lower()
    if journey.hull_damage >= hull:
        raise Refusal(f"The {name} has no structural hit points left.")
    if (cargo := _baggage(company)) > vessel.cargo * STONE:
        raise Refusal(f"The {name} holds {vessel.cargo:,} st, and the baggage is {Unit.STONE.show(cargo)}.")
    hands = len(company.fellows) + company.followers
    sound = sea.soundness(hull, journey.hull_damage, rules)
    navigator = journey.navigator or any(each.ranks("navigation") for each in company.able)
    by_night = bool(vessel.sailing_miles) and navigator and hands >= vessel.crew
    best = max(vessel.sailing_miles, vessel.rowing_miles)
    parts = [
        Line("Under sail" if best == vessel.sailing_miles else "Under oars", best, Unit.PLAIN),
        Line("Damage", int(best * sound) - best, why=f"{journey.hull_damage} of {hull} structural hit points"),
    ]
    why = f"In {rules.hours} hours of average winds." + (
        f" On the open sea it sails by night too: ×{rules.night_times}." if by_night else ""
    )
    short = f"The {name} needs a crew of {vessel.crew}, and has {hands}. Add followers under Orders (Sea Vessels)."
    return Pace(
        Means("water", Fraction(best) * sound, by_night=by_night),
        tally("Miles a day", parts, why=why, rule="Sea Movement"),
        int(max(vessel.sailing_feet, vessel.rowing_feet) * sound),
        (short,) if hands < vessel.crew else (),
    )


def is_master_mariner(view: View, company: Company) -> bool:
    return any(each.ranks("seafaring") >= view.book.travel.sea.master_ranks for each in company.able)


@marks_house_rules
def navigation_throw(view: View, journey: Journey, company: Company, row: Throw) -> Line:
    bonuses = [line for each in company.able for line in each.who.lines("throw.navigation")]
    if journey.navigator and vessel_of(view, journey):
        hired = view.book.proficiencies["navigation"]
        bonuses += [Line(hired.name, effect.amount) for effect in hired.effects]
    if journey.familiar:
        bonuses += [line for each in company.able for line in each.sometimes("throw.navigation")]
    parts = [Line(row.name, row.throw, Unit.THROW), *easing(once_each(bonuses))]
    return tally("Navigation", parts, Unit.THROW, why="Thrown once a day, off roads and trails.", rule="Getting Lost")


def stamina_of(view: View, journey: Journey, company: Company) -> Stamina:
    """Any full day without toil is a rest (ruling T3). Endurance counts only if everyone has it (ruling T4)."""
    days = (1 + max(0, each.who.modifier("con")) if each.ranks("endurance") else 0 for each in company.fellows)
    endurance = 0 if company.followers else min(days, default=0)
    if journey.toiled_day is None or journey.toiled_day < view.today - 1:
        return Stamina(endurance=endurance)
    if company.fellows and not company.followers and all(each.who.cannot("weariness") for each in company.fellows):
        return Stamina(0, journey.forced_days, endurance)
    return Stamina(journey.marched, journey.forced_days, endurance)


def keep_damage(tx: Tx, party_id: int | None, vessel_key: str, hit_points: int) -> None:
    """What a fight left of the vessel in which the party travels."""
    if journey := tx.first(Journey, party_id=party_id, means=vessel_key):
        journey.hull_damage = max(0, hull_of(journey, tx.book.travel.vessels[vessel_key]) - hit_points)
