"""A day's travel, hex by hex. The party follows its route in belief, and its heading in truth (ruling T7)."""

from fractions import Fraction

from acks_desktop.campaign.adventure.aftermath.stashes import lying_here
from acks_desktop.campaign.adventure.travel.bearings import recover_bearings
from acks_desktop.campaign.adventure.travel.day import Day
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.parties.adventuring import Cups, afflict, lift_fog, set_away, toil
from acks_desktop.campaign.people.parties.pacing import (
    hull_of,
    is_forced,
    is_master_mariner,
    navigation_throw,
    pace_of,
    stamina_of,
)
from acks_desktop.campaign.records.maps.country import exact, ground_at
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.core.numbers import count, signed
from acks_desktop.rules.travel import sea
from acks_desktop.rules.travel.country import Country, HexStep
from acks_desktop.rules.travel.pace import RULE, day_length
from acks_desktop.store.tables.travel import Footstep

WEARY = "travel_weariness"


class March(Day):
    def __init__(self, tx: Tx, party_id: int, cups: Cups, country: Country) -> None:
        super().__init__(tx, party_id, cups)
        self.country = country
        self.pace = pace_of(tx, self.journey, self.company)
        self.length = day_length(is_forced(tx, self.journey), self.rules)
        self._miles = Fraction(0)
        self._seen = [] if self.journey.is_lost else [self.journey.cell]
        self._has_entered = False
        self._was_lost = self.journey.is_lost
        self._revelation: tuple[str, Cell] | None = None  # how a lost party learns of it, and where it was bound
        if not self.journey.route:
            raise Refusal("There is no route. Click the hex that the party is making for.")
        for warning in self.pace.warnings:
            tx.warn(warning)

    def set_out(self) -> bool:
        """What happens once a day, before the first step. Gives whether a gale has just risen."""
        journey = self.journey
        rules = self.rules.sea
        if journey.doing in self.rules.food.finding:
            journey.spent = float(self.length)
        elif journey.doing != "travel":
            journey.doing = "travel"
            self._tire()
        on_water = self.country.is_water(journey.cell) or self.country.is_water(journey.ahead[0])
        if not self.vessel or journey.wind or not (self.vessel.sailing_miles or on_water):
            return False
        journey.wind, journey.wind_from = sea.roll_wind(journey.prevailing, self.cups["wind"], rules)
        wind = sea.wind_of(journey.wind, rules)
        self.mention(f"Wind: {wind.name} ({journey.wind} on 1d20), from the {journey.wind_from}")
        return wind.gale

    def _tire(self) -> None:
        journey = self.journey
        tx = self.tx
        stamina = stamina_of(tx, journey, self.company)
        toil(tx, journey)
        if self.vessel:
            journey.marched = journey.forced_days = 0
            return
        if stamina.owes_rest(self.rules):
            journey.weariness += 1
            penalty = journey.weariness * self.rules.weariness
            everyone = (each.id for each in self.company.fellows)
            afflict(tx, everyone, WEARY, "Weary from travel", {"attack": penalty, "damage": penalty}, tx.today + 2)
            tx.warn(f"{self.company.name} pressed on without rest: {signed(penalty)} to attack and damage ({RULE}).")
        journey.marched = journey.marched + 1
        journey.forced_days = journey.forced_days + journey.forced
        for each in self.company.fellows if journey.forced else ():
            if each.who.total("no.forced_march") > 0:
                tx.warn(f"{each.name} is not fit for a forced march.")

    def go(self, length: Fraction | None = None) -> None:
        """Until the day's travel, or so much of it, is done, or something happens."""
        journey = self.journey
        length = self.length if length is None else length
        while journey.route and exact(journey.spent) < length and not (self.halted or self.met or self._revelation):
            if (step := self._next_step()) is None:
                continue
            days = self._days_for(step)
            left = length - exact(journey.spent)
            needed = days and days * (1 - exact(journey.progress))
            covered = min(needed, left) / days if days and needed else Fraction(0)
            self._miles += covered * self.country.miles
            if needed is None or needed > left:
                journey.spent = float(length)
                journey.progress = float(exact(journey.progress) + covered)
                set_away(self.tx, journey, journey.away or bool(covered))
            else:
                journey.spent = float(exact(journey.spent) + needed)
                journey.progress = 0
                self._enter(step.cell)

    def _next_step(self) -> HexStep | None:
        """None if the way is barred, which shows a lost party its mistake."""
        journey = self.journey
        country = self.country
        means = self.pace.means
        aim = journey.ahead[0]
        beside = country.grid.neighbours
        if not journey.is_lost:
            intended = country.step(means, journey.cell, aim, landing=True)
            if intended.way and means.mode == "land":
                return intended
        face = beside(journey.believed).index(aim)
        if not journey.navigated:
            self._navigate(beside(journey.cell)[face])
        target = beside(journey.cell)[face if journey.astray is None else journey.astray]
        try:
            return country.step(means, journey.cell, target, landing=target == aim)
        except Refusal:
            if journey.is_lost:
                self._revelation = " where the way was barred", journey.ahead[-1]
            else:
                self.mention("There is no going that way, so the mistake was seen at once")
            journey.astray = None
            return None

    def _navigate(self, toward: Cell) -> None:
        journey = self.journey
        country = self.country
        cup = self.cups["navigation"]
        terrain = country.terrain_at(toward) or self.ground.terrain
        row = self.rules.sea.river if self.vessel and not country.is_water(toward) else terrain.navigation
        throw = navigation_throw(self.tx, journey, self.company, country.maps.navigation[row])
        face = cup.roll(20)
        journey.navigated = True
        told = f"Navigation: {face} against {throw.text} ({', '.join(part.label for part in throw.parts).lower()})"
        if face < throw.value:
            beside = country.grid.neighbours(journey.cell)
            clockwise = sorted(beside, key=lambda cell: round(sea.bearing(country.grid, journey.cell, cell), 6))
            heading = clockwise[cup.roll(len(beside)) - 1]
            journey.astray = beside.index(heading)
            point = sea.point_of(sea.bearing(country.grid, journey.cell, heading), self.rules.sea)
            told += f". Lost: heading {point} ({cup.faces[-1]} on 1d6)"
        self.mention(told)

    def _days_for(self, step: HexStep) -> Fraction | None:
        """None if the wind allows no headway."""
        journey = self.journey
        vessel = self.vessel
        rules = self.rules.sea
        if not vessel or not journey.wind:
            return step.days
        wind = sea.wind_of(journey.wind, rules)
        if sea.is_against(sea.bearing(self.country.grid, journey.cell, step.cell), journey.wind_from, rules):
            wind = sea.tacking(wind, rules, master=is_master_mariner(self.tx, self.company))
            self.mention(f"Against the wind: {f'tacking, as in {wind.name}' if wind.multiplier else 'no sailing'}")
        miles = sea.vessel_miles(vessel, wind, rules, by_night=step.times > 1)
        miles *= sea.soundness(hull_of(journey, vessel), journey.hull_damage, rules)
        return self.country.miles / miles if miles else None

    def _enter(self, cell: Cell) -> None:
        journey = self.journey
        tx = self.tx
        goal = self.journey.ahead[-1]
        (journey.col, journey.row) = cell
        (journey.believed_col, journey.believed_row) = journey.ahead[0]
        journey.route = journey.route[1:]
        self._has_entered = True
        tx.add(Footstep(map_id=journey.map_id, col=cell[0], row=cell[1], party_id=journey.party_id, day=tx.today))
        self.ground = ground = ground_at(tx, journey.map_id, cell, afloat=bool(self.vessel))
        set_away(tx, journey, True)
        if not ground.dry:
            journey.watered = True
        if not journey.is_lost:
            self._seen += [cell, *((col, row) for col, row in journey.unmapped)]
            journey.unmapped = []
        else:
            journey.unmapped = [*journey.unmapped, list(cell)]
            if self._has_landmark(cell):
                self._revelation = " by a landmark", goal
            elif self._has_landmark(journey.believed):
                self._revelation = " when a landmark was not where it should be", goal
        self._check_for_monsters()
        self.halted |= any(site.secret for site in ground.sites)

    def _has_landmark(self, cell: Cell) -> bool:
        on_road = not self.vessel and any(
            (cell, each) in self.country.roads for each in self.country.grid.neighbours(cell)
        )
        return on_road or any(not site.secret for site in ground_at(self.tx, self.journey.map_id, cell).sites)

    def _check_for_monsters(self) -> None:
        journey = self.journey
        each = self.rules.miles_a_throw
        if journey.throws != "book":
            return
        if self.ground.settled:
            if not journey.thrown:
                self.throw_for_encounter()
            return
        miles = exact(journey.unthrown) + self.country.miles
        while miles >= each and not self.met:
            miles -= each
            self.throw_for_encounter()
        journey.unthrown = float(miles % each)

    def finish(self) -> None:
        """A party that stops at a settlement stops for the night. Anywhere else it may go on while the day lasts."""
        journey = self.journey
        name = self.company.name
        ground = self.ground
        lift_fog(self.tx, journey.map_id, self._seen)
        miles = count(round(float(self._miles), 1), "mile")
        arrived = not journey.route and not self._revelation
        told = f"{name} went {miles}, {'and arrived at' if arrived else 'as far as'} {ground.name}"
        if not self._miles:
            told = f"{name} went no further than {ground.name}"
        if journey.is_lost:
            believes = (
                f"believes that it {'has reached' if arrived else 'is at'} {self.country.number(journey.believed)}"
            )
            told = f"{name} went {miles}, and is lost at {ground.name}. It {believes}"
        hidden = [each.name or self.country.maps.sites[each.kind].name for each in ground.sites if each.secret]
        self.halted |= arrived or (journey.is_lost and not self._was_lost)
        if hidden and self._has_entered:
            self.events.append(f"Here, known only to the judge: {', '.join(hidden)}")
        if self._has_entered and (left := lying_here(self.tx, journey.party_id)):
            self.events.append(f"Treasure was left here: {', '.join(each.name for each in left)}")
        if self._revelation:
            self.halted = True
            self.tell(told)
            recover_bearings(self.tx, journey, *self._revelation)
            told = ""
        is_home = not journey.route and ground.haven
        is_over = exact(journey.spent) >= self.length and not (hidden and self._has_entered)
        self.close(told, nightfall=is_over or is_home)
        set_away(self.tx, journey, journey.away and not is_home)
