"""How many are met, who is with them, and what treasure is due."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from acks_desktop.core.dice import Cup, parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.bestiary.dragons import roll_dragons
from acks_desktop.rules.bestiary.leaders import companion_block
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Companion, Monster, Setting
from acks_desktop.rules.tables.monster_notation import Band, Numbers, plural, spoken


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    number: int
    monster: Monster | None  # None for those that do not fight
    note: str = ""
    class_key: str = ""
    level: int = 0  # in that class
    hp: tuple[int, ...] = ()  # of each, if a module gives them; the last serves for the rest

    @property
    def text(self) -> str:
        return count(self.number, self.name, plural(self.name))


def head_count(members: Iterable[Member], names: Iterable[str] = ()) -> str:
    """Those of one name are counted together, though each dragon is a member of its own. `names` follow them."""
    numbers = Counter[str]()
    for member in members:
        numbers[member.name] += member.number
    return ", ".join([*(count(number, name, plural(name)) for name, number in numbers.items()), *names])


@dataclass(frozen=True, slots=True)
class Group:
    monster: Monster
    noun: str
    in_lair: bool
    members: tuple[Member, ...]  # the rank and file first
    treasure: tuple[str, ...]  # a letter for each roll that is due (ruling M8)
    account: tuple[str, ...]

    @property
    def fighters(self) -> int:
        return sum(member.number for member in self.members if member.monster)

    @property
    def xp(self) -> int:
        return sum(member.number * member.monster.xp for member in self.members if member.monster)

    @property
    def text(self) -> str:
        return head_count(self.members)


def bands_of(monster: Monster) -> dict[str, Band]:
    """What each noun stands for, where another band is counted in it."""
    met = [numbers.wandering for numbers in (monster.wilderness, monster.dungeon) if numbers]
    return {band.noun: band for band in met} | {noun: Band(noun, dice) for noun, dice in monster.units.items()}


def most_met(monster: Monster, band: Band, book: Rulebook, within: tuple[str, ...] = ()) -> int:
    """The largest number that a band can come to. It refuses one that is counted in bands which it cannot explain."""
    bands = bands_of(monster)
    if not band.of or (not within and band.unit not in bands and book.monsters.family(band.of)):
        return band.number.highest
    if band.unit not in bands or band.unit in within:
        raise Refusal(f"Nothing says how many are in one {band.unit}. Name it as the group that wanders.")
    return band.number.highest * most_met(monster, bands[band.unit], book, (*within, band.unit))


def _muster(band: Band, bands: dict[str, Band], counts: Counter[str], cup: Cup) -> int:
    counts[band.noun] += 1
    number = band.number.roll(cup)
    return sum(_muster(bands[band.unit], bands, counts, cup) for _ in range(number)) if band.of else number


def _is_male(companion: Companion) -> bool:
    return bool(companion.hit_dice or companion.like or companion.level) and not companion.percent


def _how_many(companion: Companion, counts: Counter[str], rank: int, males: int, cup: Cup) -> int:
    if not counts[companion.per] or not companion.at_least <= rank <= (companion.at_most or rank):
        return 0
    if companion.percent:
        return males * companion.percent // 100 + (companion.number.roll(cup) if companion.number.number.dice else 0)
    times = counts[companion.per]
    if companion.every:
        times = (counts[companion.counting] if companion.counting else rank) // companion.every
    return sum(companion.number.roll(cup) for _ in range(times))


def _company(monster: Monster, counts: Counter[str], rank: int, cup: Cup, book: Rulebook) -> Iterator[Member]:
    males = rank
    number = 0
    for companion in monster.company:
        number = 0 if companion.otherwise and number else _how_many(companion, counts, rank, males, cup)
        if _is_male(companion):
            males += number
        levels = Counter(companion.level.roll(cup) if companion.level else 0 for _ in range(number))
        for level, alike in sorted(levels.items(), reverse=True):
            block = companion_block(companion, monster, level, cup, book)
            name = companion.name
            note = companion.note
            if calling := companion.casts or (companion.class_key and book.classes[companion.class_key].name.lower()):
                name = f"{name} ({'level' if name in calling else calling} {level})"
            if block and companion.monster and name not in block.name.lower():
                note = f"fights as {block.name.lower()}"
                block = block.but(name=f"{monster.name} {name}", kin=monster.key if companion.per == "lair" else "")
            yield Member(
                name,
                number=alike,
                monster=block,
                note=note,
                class_key=companion.class_key,
                level=level if companion.class_key else 0,
            )


def _dragons(monster: Monster, lair: bool, number: int, cup: Cup, book: Rulebook) -> Iterator[Member]:
    for dragon in roll_dragons(monster, number, cup, book):
        assert dragon.dragon
        notes = ["asleep"] if lair and cup.roll(100) <= book.dragons.ages[dragon.dragon[1]].asleep else []
        notes += [dragon.alignment, *(special.name.lower() for special in dragon.specials[1:])]
        yield Member(dragon.name.lower(), 1, dragon, ", ".join(notes))


def roll_group(
    monster: Monster,
    setting: Setting,
    cup: Cup,
    book: Rulebook,
    *,
    in_lair: bool | None = None,
    scale: Fraction = Fraction(1),
) -> Group:
    """Out of its usual setting a monster comes in the numbers of the other. `scale` rounds down, to at least one."""
    numbers: Numbers = (
        getattr(monster, setting) or monster.dungeon or monster.wilderness or Numbers(Band("solitary", parse_dice("1")))
    )
    account = []
    if in_lair is None and numbers.lair and monster.in_lair:
        face = cup.roll(100)
        in_lair = face <= monster.in_lair
        account.append(f"In lair on {monster.in_lair}% or less: rolled {face}")
    lair = bool(in_lair)
    band = numbers.lair if lair and numbers.lair else numbers.wandering
    bands = bands_of(monster)
    if band.of and band.unit not in bands:  # the lair is that of another monster, as a bat's is a swarm
        monster = book.monsters[cup.choose(book.monsters.family(band.of))]
        band = Band(band.noun, band.number)
    counts = Counter({"group": 1, "lair": lair, "settlement": lair and setting == "wilderness"})
    own: Counter[str] = Counter()
    rank = _muster(band, bands, own, cup)
    letters = monster.treasure
    others = []
    counts |= own
    if monster.vessels:
        vessel = cup.choose(monster.vessels)
        ships = vessel.ships.roll(cup)
        rank = ships * vessel.crew
        letters = vessel.treasure
        others = [Member(vessel.name, ships, None), Member("slave rower", ships * vessel.rowers, None)]
    within = "".join(f"{count(number, noun, plural(noun))}, " for noun, number in own.items() if noun != band.noun)
    account.append(f"{str(band).capitalize()} came to {within}{figure(rank)} in all")
    rank = max(1, int(rank * scale))
    if scale != 1:
        account.append(f"Multiplied by {scale}: {figure(rank)}")
    if monster.dragon:
        dragons = tuple(_dragons(monster, lair, rank, cup, book))
        hoards = tuple(letter for each in dragons if lair and each.monster for letter in each.monster.treasure)
        return Group(monster, band.noun, in_lair=lair, members=dragons, treasure=hoards, account=tuple(account))
    if lair and "lair" in monster.morale_when:
        monster = monster.but(morale=monster.morale_when["lair"])
    rolls = rank if monster.treasure_per == "each" else counts[monster.treasure_per] or 1
    members = [Member(spoken(monster.name), rank, monster), *_company(monster, counts, rank, cup, book), *others]
    treasure = letters * rolls if lair or monster.carries else ()
    return Group(
        monster,
        band.noun,
        in_lair=lair,
        members=tuple(each for each in members if each.number),
        treasure=treasure,
        account=tuple(account),
    )
