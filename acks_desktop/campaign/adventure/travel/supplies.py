"""Food and water: finding them, using them, and going without."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.health.actions import hurt
from acks_desktop.campaign.people.parties.adventuring import Cups, afflict
from acks_desktop.campaign.people.parties.company import Company, Fellow
from acks_desktop.campaign.people.parties.pacing import vessel_of
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.item_actions import remove_item
from acks_desktop.campaign.records.maps.country import HexSetting
from acks_desktop.core.dice import Cup
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.roster import Item
from acks_desktop.store.tables.travel import Journey, Privation

SCURVY = "scurvy"
Report = tuple[list[str], list[str]]  # details for the log, and troubles for the judge


def packed(view: View, company: Company, key: str) -> list[Item]:
    """The members' items of a kind, but not those that are stored."""
    items = (item for each in company.fellows for item in view.all(Item, character_id=each.id, key=key))
    return [item for item in items if item.place != "stored"]


def use_up(tx: Tx, company: Company, key: str, wanted: int = 1) -> int:
    """Take some off the sheets, each from whoever has most. Gives how many there were to take."""
    items = packed(tx, company, key)
    taken = 0
    left = {item.id: item.quantity for item in items}
    while taken < wanted and any(left.values()):
        left[max(left, key=lambda each: left[each])] -= 1
        taken += 1
    for item in items:
        if left[item.id] < item.quantity:
            remove_item(tx, item.id, item.quantity - left[item.id])
    return taken


def mouths(company: Company) -> int:
    return len(company.fellows) + company.followers


def drinkers(view: View, journey: Journey, company: Company) -> int:
    """In days of water for one. A rower needs more."""
    vessel = vessel_of(view, journey)
    everyone = mouths(company)
    return everyone + (view.book.travel.food.rower_water - 1) * min(vessel.rowers if vessel else 0, everyone)


def find_food(tx: Tx, journey: Journey, company: Company, how: str, cup: Cup) -> str:
    """One throw for each member who is up (ruling T10)."""
    way = tx.book.travel.food.finding[how]
    found = 0
    throws = []
    best = sorted(company.able, key=lambda each: -each.who.total(f"throw.{how}"))[:1]
    for each in best if tx.book.rulings.one_foraging_throw else company.able:
        face = cup.roll(20)
        throw = way.throw - each.who.total(f"throw.{how}")
        fed = way.feeds.roll(cup) if tx.book.rulings.makes(face, throw) else 0
        throws.append(f"{each.name} {face} against {throw}+{f', food for {fed}' if fed else ''}")
        found += fed
    journey.food += found
    return f"{way.name} found food for {found}: {'; '.join(throws)}"


def provide(tx: Tx, journey: Journey, company: Company, ground: HexSetting, cups: Cups) -> Report:
    """A day's food and drink. In a settlement they are part of the cost of living."""
    at_sea = bool(vessel_of(tx, journey)) and ground.dry
    yesterday = tx.all(Privation, journey_id=journey.id)
    hunger = {each.character_id: each.hungry_days for each in yesterday}
    tx.delete(*yesterday)
    if ground.haven or not journey.counts_supplies:
        journey.sqlmodel_update({"days_out": 0, "water": journey.water_carried})
        return [], _pass_salt_day(tx, journey, company, at_sea=False)
    details = []
    journey.days_out += 1
    if journey.foraging and not at_sea and journey.doing not in tx.book.travel.food.finding:
        details.append(find_food(tx, journey, company, "foraging", cups["finding"]))
    troubles = _eat(tx, journey, company, ground.dry, hunger, details)
    troubles += _drink(tx, journey, company, ground, cups["thirst"])
    for key, days in tx.book.travel.food.rations.items():
        if journey.days_out == days and (spoiled := use_up(tx, company, key, company.owned(key))):
            troubles.append(f"After {days} days, {spoiled} × {tx.book.equipment[key].name} spoiled")
    return details, troubles + _pass_salt_day(tx, journey, company, at_sea)


def _conjured(company: Company, what: str) -> int:
    """For so many people, today."""
    return sum(each.who.total(what) for each in company.fellows)


def _serve(tx: Tx, larder: Journey | Delve, company: Company, needed: int, details: list[str]) -> int:
    """Gives how many were fed."""
    rules = tx.book.travel.food
    if conjured := min(needed, _conjured(company, "feeds")):
        larder.food += conjured
        details.append(f"Magic fed {conjured}")
    for key in rules.rations:
        if opened := use_up(tx, company, key, -((larder.food - needed) // rules.days_a_ration)):
            larder.food += opened * rules.days_a_ration
            details.append(f"Opened {opened} × {tx.book.equipment[key].name}")
    fed = min(needed, larder.food)
    larder.food -= fed
    return fed


def provide_below(tx: Tx, delve: Delve, company: Company) -> Report:
    """A day's food in a dungeon, where rations soon spoil, and so does what is left of one that was opened."""
    journey = tx.first(Journey, party_id=delve.party_id)
    if journey and not journey.counts_supplies:
        return [], []
    keeps = tx.book.travel.dungeon.rations
    before = {key: company.owned(key) for key in keeps}
    details: list[str] = []
    if journey:
        yesterday = tx.all(Privation, journey_id=journey.id)
        hunger = {each.character_id: each.hungry_days for each in yesterday}
        tx.delete(*yesterday)
        troubles = _eat(tx, journey, company, True, hunger, details)
    else:
        troubles = _eat_off_the_map(tx, delve, company, details)
    left = {key: sum(item.quantity for item in packed(tx, company, key)) for key in keeps}
    spoiling = [key for key, days in keeps.items() if delve.turn // tx.book.travel.dungeon.turns_a_day >= days]
    opened = [key for key in tx.book.travel.food.rations if left.get(key) != before.get(key)]
    if len(spoiling) == len(keeps) or (opened and opened[-1] in spoiling):
        (journey or delve).food = 0
    for key in spoiling:
        if spoiled := use_up(tx, company, key, left[key]):
            troubles.append(f"{spoiled} × {tx.book.equipment[key].name} spoiled in the dungeon")
    return details, troubles


def _eat_off_the_map(tx: Tx, delve: Delve, company: Company, details: list[str]) -> list[str]:
    rules = tx.book.travel.food
    hungry = company.fellows[_serve(tx, delve, company, len(company.fellows), details) :]
    delve.hungry_days = delve.hungry_days + 1 if hungry else 0
    starving = hungry if delve.hungry_days > rules.days_without_food else []
    for each in starving:
        hurt(tx, each.id, rules.hunger.roll(tx.free_cup()), "hunger")
    told = f"{count(len(hungry), 'person', 'people')} went without food{_who_suffers(starving, 'hunger')}"
    return [told] if hungry else []


def _eat(
    tx: Tx, journey: Journey, company: Company, is_barren: bool, hunger: dict[int, int], details: list[str]
) -> list[str]:
    """The hungriest eat first, and followers last. Someone with Survival lives off fertile land."""
    rules = tx.book.travel.food
    eaters = [each for each in company.fellows if is_barren or not (each.ranks("survival") and each.is_up)]
    eaters.sort(key=lambda each: -hunger.get(each.id, 0))
    needed = len(eaters) + company.followers
    fed = _serve(tx, journey, company, needed, details)
    starving = []
    for each in eaters[fed:]:
        days = hunger.get(each.id, 0) + 1
        tx.add(Privation(journey_id=journey.id, character_id=each.id, hungry_days=days))
        if days > rules.days_without_food:
            starving.append(each)
    for each in starving:
        hurt(tx, each.id, rules.hunger.roll(tx.free_cup()), "hunger")
    told = f"{count(needed - fed, 'person', 'people')} went without food{_who_suffers(starving, 'hunger')}"
    return [told] if fed < needed else []


def _drink(tx: Tx, journey: Journey, company: Company, ground: HexSetting, cup: Cup) -> list[str]:
    if journey.watered or not ground.dry:
        journey.water = journey.water_carried
        return []
    needed = drinkers(tx, journey, company)
    journey.water += min(needed, _conjured(company, "waters"))
    drunk = min(needed, journey.water)
    journey.water -= drunk
    parched = company.fellows[drunk:]
    for each in parched:
        if hungry := tx.first(Privation, journey_id=journey.id, character_id=each.id):
            hungry.parched = True
        else:
            tx.add(Privation(journey_id=journey.id, character_id=each.id, parched=True))
        hurt(tx, each.id, tx.book.travel.food.thirst.roll(cup), "thirst")
    return [f"There was water for {drunk} of {needed}{_who_suffers(parched, 'thirst')}"] if drunk < needed else []


def _who_suffers(fellows: list[Fellow], cause: str) -> str:
    return f". Hurt by {cause}: {', '.join(each.name for each in fellows)}" if fellows else ""


def _pass_salt_day(tx: Tx, journey: Journey, company: Company, at_sea: bool) -> list[str]:
    rules = tx.book.travel.food
    before = journey.scurvy
    journey.salt_days = journey.salt_days + 1 if at_sea else 0
    journey.fresh_days = journey.fresh_days + 1 if journey.scurvy and not at_sea else 0
    late = journey.salt_days - rules.scurvy_after
    if late > 0 and not late % rules.scurvy_days:
        journey.scurvy += 1
    elif journey.fresh_days and not journey.fresh_days % rules.scurvy_days:
        journey.scurvy = max(0, journey.scurvy - rules.scurvy_mends)
    if journey.scurvy == before and not (journey.scurvy and journey.fresh_days == 1):
        return []
    weeks = -(-journey.scurvy // rules.scurvy_mends)
    until = None if at_sea else tx.today + 1 + weeks * rules.scurvy_days - journey.fresh_days % rules.scurvy_days
    effects = {"ability.str": -journey.scurvy, "ability.con": -journey.scurvy}
    afflict(tx, (each.id for each in company.fellows), SCURVY, "Scurvy", effects, until)
    doomed = [
        each for each in company.fellows if min(each.character.strength, each.character.constitution) <= journey.scurvy
    ]
    for each in doomed:
        set_dead(tx, each.id, True)
    told = f"Scurvy has cost everyone {count(journey.scurvy, 'point')} of Strength and Constitution"
    return (
        [told + (f". It killed {', '.join(each.name for each in doomed)}" if doomed else "")]
        if journey.scurvy > before
        else []
    )
