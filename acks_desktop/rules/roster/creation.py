"""Making a character: trading points, proficiency slots, and the random choices of an NPC."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from acks_desktop.core.dice import Cup
from acks_desktop.rules.roster import levels
from acks_desktop.rules.roster.build import ABILITIES, Rank
from acks_desktop.rules.roster.influences import rank_name
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.effects import Score
from acks_desktop.rules.tables.roster import CharacterClass, CharacterRules, NameParts, Pick

T = TypeVar("T")
Scores = Mapping[Score, int]
ADVENTURING = Rank("adventuring", slot="free")


def pick(options: Sequence[T], cup: Cup) -> T:
    return options[cup.roll(len(options)) - 1]


def points_to_trade(kind: CharacterClass, scores: Scores, rules: CharacterRules) -> dict[Score, int]:
    """How many prime requisite points each ability could pay for. Both of a pair come from one ability (ruling C1)."""
    return {
        ability: 0
        if ability in kind.prime_requisites
        else max(0, scores[ability] - rules.trade_floor) // rules.trade_cost
        for ability in ABILITIES
    }


def traded(scores: Scores, lower: Score, raised: Score, rules: CharacterRules) -> dict[Score, int]:
    return {**scores, lower: scores[lower] - rules.trade_cost, raised: scores[raised] + 1}


def can_qualify(kind: CharacterClass, scores: Scores, rules: CharacterRules) -> bool:
    """Whether trading points could meet the class's minimums."""
    short = {key: max(0, least - scores[key]) for key, least in levels.minimum_scores(kind, rules).items()}
    beyond_trade = any(points for key, points in short.items() if key not in kind.prime_requisites)
    return not beyond_trade and sum(short.values()) <= sum(points_to_trade(kind, scores, rules).values())


def rank_of(chosen: Pick, slot: str) -> Rank:
    return Rank(chosen.proficiency, chosen.choices[0] if chosen.choices else "", slot)


def on_list(class_key: str, slot: str, book: Rulebook) -> dict[str, tuple[str, ...]]:
    """What a class or general slot can be spent on, with the choices that the list allows (ruling C14)."""
    if slot == "class":
        return {each.proficiency: each.choices for each in book.powers.classes[class_key].proficiency_list}
    return {key: () for key, each in book.proficiencies.items() if each.general or slot == "free"}


def objections(class_key: str, rank: Rank, held: Mapping[Rank, int], book: Rulebook) -> list[str]:
    """The rules that taking this rank would break, other than a lack of slots."""
    listed = book.proficiencies.get(rank.key)
    name = rank_name(rank, book)
    allowed = on_list(class_key, rank.slot, book)
    if listed is None:
        return [f"“{rank.key}” is not a proficiency in the book. It is kept by name, and changes no number."]
    found = []
    if rank.key not in allowed or (allowed[rank.key] and rank.choice not in allowed[rank.key]):
        found.append(f"{name} is not on the {rank.slot} list (Proficiency Lists).")
    if listed.most_ranks and held.get(rank, 0) >= listed.most_ranks:
        found.append(
            f"{name} can be taken only "
            f"{'once' if listed.most_ranks == 1 else f'{listed.most_ranks} times'} (Gaining Proficiencies)."
        )
    return found


def repeats_allowed(class_key: str, level: int, general_slots: int, book: Rulebook) -> int | None:
    """A normal human's first proficiencies must all differ, so only wits and years give further ranks."""
    return None if level else general_slots - len(book.classes[class_key].general_slots)


def random_ranks(
    class_key: str, open_slots: Mapping[str, int], held: Mapping[Rank, int], cup: Cup, book: Rulebook
) -> list[Rank]:
    """Legal picks for the open slots."""
    taken = Counter(held) + Counter([ADVENTURING])
    chosen = []
    for slot, number in open_slots.items():
        offers = {
            key: [Rank(key, choice, slot) for choice in choices or book.proficiencies[key].choices or ("",)]
            for key, choices in on_list(class_key, slot, book).items()
        }
        for _ in range(number):
            fresh = [ranks for each in offers.values() if (ranks := [rank for rank in each if not taken[rank]])]
            chosen.append(pick(pick(fresh, cup), cup))
            taken[chosen[-1]] += 1
    return chosen


def slots_for(class_key: str, ranks: Sequence[Rank], class_slots: int, book: Rulebook) -> list[Rank]:
    """Slots for proficiencies that were listed without any. Those that only the class list has take its slots first."""
    class_list = on_list(class_key, "class", book)
    slots = []
    for rank in ranks:
        listed = book.proficiencies.get(rank.key)
        if listed is None or rank == ADVENTURING:
            slots.append("free")
        else:
            slots.append("general" if listed.general else "class")
    for place, rank in enumerate(ranks):
        if slots[place] == "general" and rank.key in class_list and slots.count("class") < class_slots:
            slots[place] = "class"
    return [Rank(rank.key, rank.choice, slot) for rank, slot in zip(ranks, slots, strict=True)]


def starting_spells(first: str, int_bonus: int, cup: Cup, book: Rulebook) -> list[str]:
    """The judge's pick, and a roll for each point of bonus. A duplicate is not rolled again."""
    first_level = book.spell_tables.lists["arcane"][0]
    return list(dict.fromkeys([first, *(pick(first_level, cup) for _ in range(int_bonus))]))


def random_name(parts: NameParts, sex: str, cup: Cup) -> str:
    given = pick(parts.starts, cup) + pick(parts.female if sex == "Female" else parts.male, cup)
    return f"{given} {pick(parts.byname_starts, cup)}{pick(parts.byname_ends, cup)}"
