"""The rule data as entries to read, for the Library and for `acks rules`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from acks_desktop.core.explain import Unit
from acks_desktop.core.money import gp, gp_number
from acks_desktop.core.numbers import figure, signed
from acks_desktop.rules.library.entry import LibraryEntry
from acks_desktop.rules.library.magic_items import item_entries
from acks_desktop.rules.library.monsters import monster_entries, monster_entry
from acks_desktop.rules.reference.articles import Article, article_named, articles
from acks_desktop.rules.reference.page import in_plain
from acks_desktop.rules.reference.setting import paragraphs_of, ruling_in_plain
from acks_desktop.rules.reference.tables import tables_of
from acks_desktop.rules.research.spells import casting_work, ritual_work
from acks_desktop.rules.roster import levels
from acks_desktop.rules.roster.build import SAVES, Gear, Rank
from acks_desktop.rules.roster.influences import rank_name
from acks_desktop.rules.roster.load import weight_of
from acks_desktop.rules.roster.magic import ways_to_cast
from acks_desktop.rules.rulebook import Rulebook, standard_rulebook
from acks_desktop.rules.tables.roster import CharacterClass, Equipment, Pick, Training

RULES = "rules"


def _picks(picks: tuple[Pick, ...], book: Rulebook) -> str:
    return ", ".join(rank_name(Rank(each.proficiency, ", ".join(each.choices)), book) for each in picks)


def _level_table(kind: CharacterClass) -> tuple[tuple[str, ...], ...]:
    headings = ["Level", "Title", "XP", "Attack", "Saves"]
    rows = [
        [
            str(level),
            levels.title(kind, level).split(",")[0],
            figure(kind.xp[level - 1]),
            f"{kind.attack[level - 1]}+",
            "/".join(str(kind.saves[save][level - 1]) for save in SAVES),
        ]
        for level in range(1, kind.top_level + 1)
    ]
    if kind.magic:
        headings.append("Spells")
        for level, row in enumerate(rows, 1):
            row.append("/".join(map(str, levels.spells_per_day(kind, level))))
    return tuple(map(tuple, [headings, *rows]))


def _template(training: Training, book: Rulebook) -> dict[str, str]:
    if not (template := training.template):
        return {}
    kit = [
        f"{each.name or book.equipment[each.item].name}{f' × {each.quantity}' if each.quantity > 1 else ''}"
        for each in template.kit
    ]
    kit += [book.spells[key].name for key in template.spells]
    if template.coins:
        kit.append(gp(template.coins))
    return {f"Template: {template.name}": f"{_picks(template.proficiencies, book)}. {', '.join(kit)}."}


def _classes(book: Rulebook) -> Iterator[LibraryEntry]:
    for key, kind in book.classes.items():
        training = book.powers.classes[key]
        needs = levels.minimum_scores(kind, book.characters)
        if not kind.first_level:
            continue
        last_die = book.characters.most_hit_dice
        primes = " and ".join(each.upper() for each in kind.prime_requisites)
        facts = {
            "Prime requisite": primes,
            "Needs": ", ".join(f"{ability.upper()} {least}" for ability, least in needs.items()),
            "Hit Dice": f"d{kind.hit_die}, then {signed(kind.hp_a_level_after_dice)} a level after {last_die}",
            "Arms and armor": training.arms_summary,
            "Languages": ", ".join(training.languages),
            "Starting age": str(training.starting_age),
            **{
                each.name + (f" (level {each.from_level})" if each.from_level > 1 else ""): each.summary
                for each in training.powers
            },
            "Class proficiencies": _picks(training.proficiency_list, book),
            **_template(training, book),
            "Order of saves": ", ".join(SAVES.values()),
        }
        data = {
            "max_level": kind.top_level,
            "hit_die": kind.hit_die,
            "prime_requisites": list(kind.prime_requisites),
            "xp": list(kind.xp),
        }
        yield LibraryEntry(
            shelf="classes",
            name=kind.name,
            brief=f"{primes}, d{kind.hit_die}",
            summary=training.summary,
            facts=facts,
            data=data,
            table=_level_table(kind),
        )


def _proficiencies(book: Rulebook) -> Iterator[LibraryEntry]:
    for key, each in book.proficiencies.items():
        classes = [
            book.classes[name].name
            for name, training in book.powers.classes.items()
            if any(pick.proficiency == key for pick in training.proficiency_list)
        ]
        ranks = {0: "Any number", 1: ""}.get(each.most_ranks, f"Up to {each.most_ranks}")
        facts = {
            "Class lists": ", ".join(classes),
            "Ranks": ranks,
            f"Choose the {each.choose}": ", ".join(each.choices),
        }
        yield LibraryEntry(
            shelf="proficiencies",
            name=each.name,
            brief="General" if each.general else "Class",
            summary=each.summary,
            facts=facts,
            data={"general": each.general, "classes": classes},
        )


def spell_lists(levels: Mapping[Any, int]) -> str:
    return ", ".join(f"{name.title()} {level}" for name, level in levels.items())


def _spells(book: Rulebook) -> Iterator[LibraryEntry]:
    for each in book.spells.values():
        facts = {"Range": each.range, "Duration": each.duration}
        facts |= {f"Reversed: {each.reverse.name}": each.reverse.summary} if each.reverse else {}
        data = {
            "levels": each.levels,
            "range": each.range,
            "duration": each.duration,
            "reverse": each.reverse and each.reverse.name,
            "worked_out": bool(ways_to_cast(each, False)),
        }
        yield LibraryEntry(
            shelf="spells", name=each.name, brief=spell_lists(each.levels), summary=each.summary, facts=facts, data=data
        )


def _rituals(book: Rulebook) -> Iterator[LibraryEntry]:
    for each in book.research.rituals.listed.values():
        works = {"To learn": ritual_work(each.level, book.research), "To cast": casting_work(each.level, book.research)}
        facts = {name: f"{work.cost.text} and {work.days.text} days" for name, work in works.items()}
        data = {"magic": each.magic, "level": each.level}
        yield LibraryEntry(
            shelf="rituals",
            name=each.name,
            brief=f"{each.magic.title()} {each.level}",
            summary=each.summary,
            facts=facts,
            data=data,
        )


def _gear_facts(item: Equipment, book: Rulebook) -> dict[str, str]:
    weight = weight_of(Gear(item.name, listed=item, place="worn"), book.characters.load)
    facts = {
        "Price": gp(item.price) + (f" to {gp(item.highest_price)}" if item.highest_price else ""),
        "Weight": Unit.STONE.show(weight) if weight else "",
        "Armor Class": signed(item.shield) if item.shield else str(item.armor or item.barding or ""),
        "Holds": f"{figure(item.holds)} stone" if item.holds else "",
    }
    if weapon := item.weapon:
        facts["Damage"] = "; ".join(
            f"{dice} in {hands}"
            for dice, hands in ((weapon.damage, "one hand"), (weapon.damage_two_handed, "two hands"))
            if dice
        )
        facts["Ranges"] = "/".join(map(str, weapon.ranges)) + "′" if weapon.ranges else ""
    for each in item.carrier:
        speed = f", at {each.speed}′ or half that" if each.speed else ""
        facts[f"Load with {each.team}" if each.team else "Load"] = (
            f"{figure(each.normal_load)} stone, or {figure(each.maximum_load)} at most{speed}"
        )
    return facts


def _equipment(book: Rulebook) -> Iterator[LibraryEntry]:
    for each in book.equipment.values():
        data = {"category": each.category, "price_gp": gp_number(each.price)}
        yield LibraryEntry(
            shelf="equipment",
            name=each.name,
            brief=f"{each.category}, {gp(each.price)}",
            summary=each.summary,
            facts=_gear_facts(each, book),
            data=data,
        )


def _hirelings(book: Rulebook) -> Iterator[LibraryEntry]:
    for each in book.hirelings.kinds.values():
        wages = {"human": book.hirelings.henchman_wages[each.level]} if each.role == "henchman" else each.wages
        facts = {
            "Wage a month": ", ".join(
                gp(wage) + (f" ({race})" if each.role == "mercenary" else "") for race, wage in wages.items()
            ),
            "Fee": f"{gp(each.fee)} a {each.fee_for}" if each.fee else "",
            "Kit": each.kit,
            "Morale": signed(each.morale) if each.role == "mercenary" else "",
            "Found": "; ".join(
                f"class {name}: {supply}" for name, supply in zip(book.markets.classes, each.found, strict=False)
            ),
            "Only in": f"{each.only_in} settlements" if each.only_in else "",
        }
        data = {"role": each.role, "wages_gp": {race: gp_number(wage) for race, wage in wages.items()}}
        yield LibraryEntry(
            shelf="hirelings", name=each.name, brief=each.role.title(), summary=each.summary, facts=facts, data=data
        )


def _merchandise(book: Rulebook) -> Iterator[LibraryEntry]:
    for key, good in book.trade.goods.items():
        wares = [ware for ware in book.trade.wares.values() if ware.good == key]
        loads = [(each.name, each.load, figure(each.stone), gp(each.price), gp(each.fodder)) for each in wares]
        table = (("Kind", "A load", "Stone", "Base price", "Fodder a week"), *loads) if good.animals else ()
        summary = f"A load is {good.load}, weighs {good.stone} stone, and has a base price of {gp(good.price)}."
        data = {
            "precious": good.precious,
            "price_gp": None if good.animals else gp_number(good.price),
            "stone": good.stone or None,
            "kinds": [{"name": each.name, "price_gp": gp_number(each.price), "stone": each.stone} for each in wares],
        }
        facts = {"Merchants who deal in it": f"{figure(100 * sum(each.chance for each in wares))}%"}
        brief = f"{'Precious' if good.precious else 'Common'} merchandise"
        yield LibraryEntry(
            shelf="merchandise",
            name=good.name,
            brief=brief,
            summary="By the kind of animal." if table else summary,
            facts=facts,
            data=data,
            table=table,
        )


def article_heading(article: Article) -> LibraryEntry:
    """Enough to list it, without the work of filling in its figures."""
    return LibraryEntry(shelf=RULES, name=article.name, brief=article.chapter, summary="", facts={}, data={})


@lru_cache(1000)
def article_entry(name: str, book: Rulebook) -> LibraryEntry:
    """Tables that come in sets, such as those of encounters, would only crowd a search."""
    article = article_named(name)
    assert article
    tables = [table for recipe in article.tables if not recipe.each for table in tables_of(recipe, book)]
    rulings = [ruling_in_plain(each, book) for each in article.rulings]
    names = dict.fromkeys([article.name, *article.also, *(table.name for table in tables)])
    return article_heading(article)._replace(
        summary=" ".join(in_plain(each.words) for each in paragraphs_of(article, book)),
        also=tuple(names)[1:],
        asked=article.asked,
        fine_print=" ".join([*(table.in_plain() for table in tables), *rulings]),
    )


def _articles(book: Rulebook) -> Iterator[LibraryEntry]:
    return (article_entry(each.name, book) for each in articles())


SHELVES: dict[str, Callable[[Rulebook], Iterable[LibraryEntry]]] = {
    RULES: _articles,
    "classes": _classes,
    "proficiencies": _proficiencies,
    "spells": _spells,
    "rituals": _rituals,
    "equipment": _equipment,
    "hirelings": _hirelings,
    "merchandise": _merchandise,
    "monsters": monster_entries,
    "magic-items": item_entries,
}


@lru_cache(4 * len(SHELVES))
def entries_on(shelf: str, book: Rulebook) -> tuple[LibraryEntry, ...]:
    return tuple(SHELVES[shelf](book))


def book_entries(book: Rulebook) -> list[LibraryEntry]:
    return [entry for shelf in SHELVES for entry in entries_on(shelf, book)]


def as_printed(entry: LibraryEntry) -> LibraryEntry | None:
    """With no house rules. A monster of several sizes is found by the name of the one that is shown."""
    book = standard_rulebook()
    if entry.shelf == "monsters" and (key := book.monsters.find(entry.name)):
        return monster_entry(book.monsters[key], book)
    listed = entries_on(entry.shelf, book) if entry.shelf in SHELVES else ()
    return next((each for each in listed if each.name == entry.name), None)
