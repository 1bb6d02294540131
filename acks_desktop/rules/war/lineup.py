"""Two hosts drawn up in companies, with every blow that they can strike worked out as the tracker would."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np

from acks_desktop.core.columns import Ints
from acks_desktop.core.dice import Expression, parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import divide_up
from acks_desktop.core.odds import average, odds
from acks_desktop.core.schema import step_at
from acks_desktop.rules.combat.blows import AttackSetting, Blow, Dealings, Tactics, most_cleaves, plan_blow
from acks_desktop.rules.combat.defences import damage_taken, immunity_to
from acks_desktop.rules.combat.monsters import monster_profile
from acks_desktop.rules.combat.profile import Stance, Strike
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Special
from acks_desktop.rules.war.troops import Band

MOST_MEN = 200_000  # a side
MOST_BANDS = 100
FACES = 720  # of the one die that stands for any roll, which is exact for all the usual ones
_D20 = 20
_MOST_POINTS = 30_000


class Way(IntEnum):
    """Of fighting. The three ranges follow one another."""

    IDLE = 0
    MELEE = 1
    CHARGE = 2
    SET = 3
    BREATH = 4
    SHORT = 5
    MEDIUM = 6
    LONG = 7


class Host(NamedTuple):
    name: str
    bands: Sequence[Band]
    morale: int = 0
    initiative: int = 0


class Ground(NamedTuple):
    frontage: int
    yards: Expression
    cover: int = 0  # of the defenders, to their Armor Class
    is_walled: bool = False  # the defenders stand fast, nobody charges, and those who break have nowhere to go


def open_ground(sighting: str, book: Rulebook) -> Ground:
    """By its row of the Encounter Distance table."""
    rules = book.war.battle
    return Ground(rules.frontage.get(sighting, rules.usual_frontage), parse_dice(book.maps.distance[sighting].yards))


@cache
def faces_of(dice: Expression) -> Ints:
    chances = odds(dice)
    places = np.searchsorted(np.cumsum(list(chances.values())), (np.arange(FACES) + 0.5) / FACES)
    return np.array(list(chances))[places]


class _Odds(NamedTuple):
    """Of one attack against one band."""

    hits: float
    hits_if_open: float  # when the target has charged
    halves: float
    fells: float  # outright, by a poison or the like


class _Attack(NamedTuple):
    way: Way
    times: int
    cleaves: int
    damage: Ints
    against: list[_Odds]  # each band of the enemy


def _chance(needs: int) -> float:
    return min(_D20 - 1, max(1, _D20 + 1 - needs)) / _D20


def _fails(special: Special, target: Stance) -> float:
    if not special.save:
        return 1
    return 1 - _chance(target.save(special.save).value - special.save_bonus)


def _is_spared(special: Special, target: Stance) -> bool:
    is_chosen = not special.affects or target.is_among(special.affects)
    return bool(immunity_to(special.nature, target)) or target.is_among(special.spares) or not is_chosen


class _Arms:
    """What one band can do to the enemy."""

    def __init__(self, stance: Stance, band: Band, foes: Sequence[Stance], cover: int, book: Rulebook) -> None:
        self._stance = stance
        self._foes = foes
        self._cover = cover
        self._book = book
        routines = [each.strikes for each in stance.profile.routines[: len(band.block.routines)] if each.strikes]
        self.melee = [each for each in routines if not each[0].missile]
        self.missile = next((each for each in routines if each[0].missile and each[0].ranges), ())
        actions = (each.special for each in stance.profile.routines if each.special)
        self.breath = next((each for each in actions if each.damage and each.uses), None)

    @property
    def volleys(self) -> int:
        listed = self.missile[0].listed if self.missile else None
        return divide_up(listed.supply, len(self.missile)) or self._book.war.battle.volleys if listed else 0

    def attacks(self) -> Iterator[_Attack]:
        for way in (Way.MELEE, Way.CHARGE, Way.SET):
            choices = [[self._attack(strike, way) for strike in routine] for routine in self.melee]
            yield from max(choices, key=lambda routine: sum(each.damage.mean() for each in routine), default=[])
        for way in (Way.SHORT, Way.MEDIUM, Way.LONG):
            yield from (self._attack(strike, way) for strike in self.missile)
        if self.breath and self.breath.damage:
            victims = max(1, self.breath.reach // self._book.war.battle.feet_a_victim)
            damage = faces_of(self.breath.damage.at(self._stance.profile.hit_dice))
            yield _Attack(Way.BREATH, victims, 0, damage, [_breathed_on(self.breath, foe) for foe in self._foes])

    def _attack(self, strike: Strike, way: Way) -> _Attack:
        rules = self._book.combat
        tactics = Tactics(charge=way == Way.CHARGE, braced=way == Way.SET, modifier=-self._cover)
        distance = strike.ranges[way - Way.SHORT] if strike.ranges and way >= Way.SHORT else 0
        scene = AttackSetting(distance, outdoors=True, dark=False, sunlit=True)
        blows = [plan_blow(self._stance, strike, foe, tactics, scene, Dealings(), rules) for foe in self._foes]
        damage = np.zeros(FACES, np.int64)
        if dice := blows[0].dice:
            own = dice.bonus if dice.times == 1 and dice.dice else 0
            damage = np.maximum(rules.least_damage, (faces_of(dice) - own) * blows[0].times + own)
        against = [self._odds(blow, foe) for blow, foe in zip(blows, self._foes, strict=True)]
        return _Attack(way, 1, most_cleaves(self._stance.profile, strike), damage, against)

    def _deadliness(self, special: Special, foe: Stance) -> float:
        """A drain of levels fells as often as it would use up the target's Hit Dice."""
        if special.inflicts in self._book.war.battle.fells:
            return 1
        return min(1, special.levels / max(1, foe.profile.hit_dice))

    def _odds(self, blow: Blow, foe: Stance) -> _Odds:
        if blow.harmless:
            return _Odds(0, 0, 0, 0)
        riders = [
            self._deadliness(each, foe) * _fails(each, foe) * each.chance / 100
            for each in self._stance.profile.brought_by(blow.strike)
            if not (each.on_roll or each.by_margin or each.hits > 1 or _is_spared(each, foe))
        ]
        opening = sum(each.amount for each in self._book.combat.conditions["charging"].effects if each.target == "ac")
        needs = blow.needs.value
        return _Odds(_chance(needs), _chance(needs + opening), blow.is_halved, max(riders, default=0))


def _breathed_on(breath: Special, foe: Stance) -> _Odds:
    if _is_spared(breath, foe) or not damage_taken(2, 0, breath.nature, foe):
        return _Odds(0, 0, 0, 0)
    fails = _fails(breath, foe)
    return _Odds(1, 1, 1 - fails, 0) if breath.half else _Odds(fails, fails, 0, 0)


def _company_sizes(host: Host, book: Rulebook) -> Iterator[list[int]]:
    """For each band, as even as can be."""
    rules = book.war.battle
    men = sum(band.men for band in host.bands)
    if not 0 < men <= MOST_MEN or len(host.bands) > MOST_BANDS:
        raise Refusal(f"A side has from 1 to {MOST_MEN:,} who fight, in at most {MOST_BANDS} units.")
    largest = max(rules.company, divide_up(men, rules.most_companies))
    for band in host.bands:
        companies = divide_up(band.men, largest)
        yield [(band.men + place) // companies for place in range(companies)]


class Lineup:
    """Arrays with an entry for each company, the attackers' first; and others with one for each attack of a company."""

    def __init__(
        self, hosts: Sequence[Host], ground: Ground, book: Rulebook, sizes: Sequence[Sequence[int]] = ()
    ) -> None:
        """`sizes` are those of each band's companies, in a battle that has begun."""
        self.hosts = hosts
        self.ground = ground
        self.book = book
        self.bands = [band for host in hosts for band in host.bands]
        self.band_sides = [side for side, host in enumerate(hosts) for _ in host.bands]
        self.sizes = sizes or [each for host in hosts for each in _company_sizes(host, book)]
        self.band = np.repeat(np.arange(len(self.bands)), [len(each) for each in self.sizes])
        self.size = np.concatenate(self.sizes).astype(np.int64)
        self.side = self._by_company(self.band_sides)
        self.starts = np.searchsorted(self.side, [0, 1])  # of each side's companies
        stances = [Stance(monster_profile(band.block, book), (), 0, book) for band in self.bands]
        foes = [stances[len(hosts[0].bands) :], stances[: len(hosts[0].bands)]]
        arms = [
            _Arms(stance, band, foes[side], 0 if side else ground.cover, book)
            for stance, band, side in zip(stances, self.bands, self.band_sides, strict=True)
        ]
        self._describe_companies(stances, arms)
        self._list_attacks(arms)

    def _by_company(self, by_band: Sequence[object]) -> Ints:
        return np.array(by_band)[self.band]

    def _describe_companies(self, stances: Sequence[Stance], arms: Sequence[_Arms]) -> None:
        book = self.book
        never = book.combat.morale.never_breaks
        blocks = [band.block for band in self.bands]
        self.points = [faces_of(each.hit_dice.points).clip(1, _MOST_POINTS).astype(np.int16) for each in blocks]
        self.usual_points = self._by_company([round(average(each.hit_dice.points)) for each in blocks])
        self.weight = self._by_company([max(1, each.hit_dice.dice) for each in blocks])
        self.regenerates = self._by_company([each.regenerates for each in blocks])
        self.run = self._by_company([each.speed * book.characters.load.combat_divisor for each in stances])
        self.on_one = self._by_company([step_at(book.war.battle.on_one, each.hit_dice.dice, 1) for each in blocks])
        self.is_fearless = self._by_company([each.morale is None or each.morale >= never for each in blocks])
        led = np.array([host.morale for host in self.hosts])[self.side]
        self.morale = self._by_company([each.morale or 0 for each in blocks]) + led
        self.volleys = self._by_company([each.volleys for each in arms])
        self.ranges = self._by_company([each.missile[0].ranges if each.missile else (0, 0, 0) for each in arms])
        self.breaths = self._by_company([each.breath.uses if each.breath else 0 for each in arms])
        self.is_archer = self._by_company([band.are_archers for band in self.bands])
        self.is_mounted = self._by_company([band.are_mounted for band in self.bands])
        spears = [any(each.charges and not each.is_bare for routine in own.melee for each in routine) for own in arms]
        self.has_spears = self._by_company(spears) & ~self.is_mounted

    def _list_attacks(self, arms: Sequence[_Arms]) -> None:
        by_band = [list(each.attacks()) for each in arms]
        listed = [(company, attack) for company, band in enumerate(self.band) for attack in by_band[band]]
        self.owner = np.array([company for company, _ in listed], np.int64)
        self.way = np.array([each.way for _, each in listed], np.int64)
        self.times = np.array([each.times for _, each in listed], np.int64)
        self.cleaves = np.array([each.cleaves for _, each in listed], np.int16)
        self.damage = np.array([each.damage.clip(0, _MOST_POINTS) for _, each in listed], np.int16).ravel()
        figures = np.zeros((len(listed), len(self.bands), len(_Odds._fields)), np.float32)
        for row, (company, attack) in enumerate(listed):
            figures[row, np.array(self.band_sides) != self.side[company]] = attack.against
        self.hits, self.hits_if_open, self.halves, self.fells = np.moveaxis(figures[:, self.band], 2, 0).copy()
