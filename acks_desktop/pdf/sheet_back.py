"""The sheet's later pages: possessions, description, magic, retinue, domains and notes."""

from collections.abc import Sequence

from reportlab.platypus import Flowable

from acks_desktop.campaign.magic.treasure.queries import item_label
from acks_desktop.campaign.reference.sheets import Possession, Sheet
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import COIN_NAMES, COINS, gold, gp, percent
from acks_desktop.core.numbers import count, figure
from acks_desktop.pdf.domain_report import sheet_pages
from acks_desktop.pdf.parts import Box, Parts
from acks_desktop.pdf.sheet_front import damage_of, footnotes, shown
from acks_desktop.pdf.sheet_hijinks import hijinks
from acks_desktop.pdf.sheet_magic import magic
from acks_desktop.rules.roster.build import PLACES
from acks_desktop.rules.roster.statistics import Statistics
from acks_desktop.store.tables.roster import Character

ITEM_COLUMNS = (("Item", 10), (">Number", 1.4), (">Encumbrance", 2), ("", 0.3), ("Where", 2.2))
FOLLOWER_COLUMNS = (
    ("Follower", 4),
    ("Class", 4),
    *((f">{name}", 1.1) for name in ("HP", "AC", "Move", "Attack")),
    (">XP", 1.4),
    ("", 0.3),
    ("Proficiencies", 6),
)
TROOP_COLUMNS = (
    ("Who", 4.6),
    (">Number", 1.2),
    (">Wages, gp", 1.5),
    (">AC", 0.7),
    (">Morale", 1.2),
    ("", 0.3),
    ("Equipment and duties", 7),
)


def _item_rows(possessions: Sequence[Possession]) -> list[tuple[str, ...]]:
    def described(each: Possession) -> str:
        asides = (each.item.known_as and f"known to the players as {each.item.known_as}", each.about, each.item.notes)
        return " — ".join(filter(None, (item_label(each.item), *asides)))

    return [
        (
            described(each),
            figure(each.item.quantity),
            Unit.STONE.show(each.weight) if each.weight else "",
            "",
            PLACES[each.item.place],
        )
        for each in possessions
    ]


def _possessions(parts: Parts, sheet: Sheet) -> list[Flowable]:
    who = sheet.character
    move = sheet.stats.movement
    magic, plain = ([each for each in sheet.possessions if each.item.magic == wanted] for wanted in (True, False))
    carried = sum(COINS[coin] * number for coin, number in who.coins.items())
    coins = [
        Box(name, figure(who.coins[coin]) if coin in who.coins else "") for coin, name in reversed(COIN_NAMES.items())
    ]
    flowables: list[Flowable] = [
        *(parts.heading("Equipment", f"total encumbrance {move.load.text}")),
        parts.table(ITEM_COLUMNS, _item_rows(plain), 2),
    ]
    if magic:
        flowables += [*(parts.heading("Magic items")), parts.table(ITEM_COLUMNS, _item_rows(magic), 1)]
    flowables += [
        *(
            parts.heading(
                "Loot",
                f"{sheet.purse.text} in the purse"
                + (f"; starting wealth {gp(who.starting_wealth)}" if who.starting_wealth else ""),
            )
        ),
        parts.boxes([*coins, Box("Other, or stored", gp(max(0, sheet.purse.value - carried)))], 11),
    ]
    return flowables


def _description(parts: Parts, sheet: Sheet) -> list[Flowable]:
    who = sheet.character
    stats = sheet.stats
    needed = figure(stats.xp_for_next_level) if stats.xp_for_next_level else "top level"
    boxes = [Box("Experience", figure(who.xp)), Box("Needed", needed), Box("XP bonus", shown(stats.xp_adjustment))]
    boxes += [
        Box("Age", str(sheet.age or "")),
        Box("Sex", who.sex),
        Box("Height", who.height),
        Box("Weight", who.weight),
    ]
    flowables = [*parts.heading("Experience and description"), parts.boxes(boxes, 11), *parts.prose(who.description)]
    flowables.append(
        parts.entry("Languages", ", ".join(sheet.languages) + ("" if stats.is_literate else " (cannot read)"))
    )
    if sheet.morale:
        flowables.append(parts.entry("Loyalty", sheet.morale.text))
    if sheet.party:
        flowables += parts.heading("Party", sheet.party.name)
        if sheet.companions:
            flowables.append(parts.pairs(sheet.companions, 2, 0.48))
    return flowables


def card(
    parts: Parts,
    who: Character,
    stats: Statistics,
    equipment: Sequence[str],
    morale: Line | None,
    terms: str = "",
    spells: Sequence[str] = (),
) -> Flowable:
    """A whole character in a few lines."""
    boxes = [
        Box("HP", shown(stats.hp)),
        Box("AC", shown(stats.ac)),
        Box("Move", shown(stats.movement.exploration)),
        Box("Attack", shown(stats.attack)),
    ]
    boxes += [Box("Initiative", shown(stats.initiative)), Box("XP", figure(who.xp))]
    if morale:
        boxes.append(Box("Loyalty", morale.text))
    entries = {
        "Scores": ", ".join(f"{key.upper()} {line.text}" for key, line in stats.scores.items()),
        "Saves": ", ".join(f"{line.label} {shown(line)}" for line in stats.saves.values()),
        "Attacks": "; ".join(
            f"{each.weapon}, {each.use}, {shown(each.throw)} for {damage_of(each)}" for each in stats.attacks
        ),
        "Proficiencies": ", ".join(
            each.name + (f" × {each.ranks}" if each.ranks > 1 else "") for each in stats.proficiencies
        ),
        "Equipment": ", ".join(equipment),
        f"Spells ({'/'.join(map(shown, stats.spell_slots))} a day)": ", ".join(spells),
    }
    about = parts.entry(who.name, f"{stats.kind.name}, level {who.level}. {terms}")
    lines = [parts.entry(name, text) for name, text in entries.items() if text]
    return parts.card([about, parts.boxes(boxes, 11), *lines, *footnotes(parts, stats)])


def _follower(who: Character, stats: Statistics) -> tuple[str, ...]:
    numbers = (stats.hp, stats.ac, stats.movement.exploration, stats.attack)
    skills = ", ".join(each.name for each in stats.proficiencies)
    return who.name, f"{stats.kind.name} {who.level}", *(line.text for line in numbers), figure(who.xp), "", skills


def _retinue(parts: Parts, sheet: Sheet) -> list[Flowable]:
    flowables = []
    henchmen = [each for each in sheet.henchmen if each.serving]
    if henchmen or sheet.followers:
        number = f"{count(len(henchmen), 'henchman', 'henchmen')}, of at most {sheet.stats.henchmen.text}"
        flowables += parts.heading("Henchmen and followers", number, 170 if henchmen else 70)
        for each in henchmen:
            terms = f"{gp(each.wage)} a month, and {percent(each.share)} of treasure."
            flowables.append(card(parts, each.character, each.stats, each.equipment, each.morale, terms))
    if sheet.followers:
        flowables.append(parts.table(FOLLOWER_COLUMNS, [_follower(*each) for each in sheet.followers]))
    rows = [
        (
            band.name,
            figure(band.hireling.quantity),
            gold(band.wages),
            str(band.kind.ac) if band.kind.kit else "",
            band.morale.text if band.morale else "",
            "",
            band.kind.kit.capitalize() + (f". Garrison of {band.garrison}" if band.garrison else "")
            or band.kind.summary,
        )
        for band in sheet.bands
        if not band.hireling.dismissed
    ]
    if rows:
        flowables += [*parts.heading("Specialists and mercenaries"), parts.table(TROOP_COLUMNS, rows, 1)]
    return flowables


def _domains(parts: Parts, sheet: Sheet) -> list[Flowable]:
    return [piece for report in sheet.reports for piece in sheet_pages(parts, report)]


def _notes(parts: Parts, sheet: Sheet) -> list[Flowable]:
    who = sheet.character
    secret = [*parts.heading("The judge's notes"), *parts.prose(who.judge_notes)] if who.judge_notes.strip() else []
    return [*parts.heading("Notes", room=44), *parts.prose(who.notes), parts.lines(3), *secret]


SECTIONS = (_possessions, _description, _notes, magic, _retinue, _domains, hijinks)
