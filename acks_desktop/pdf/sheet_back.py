"""The sheet's back: possessions, proficiencies and powers, retinue, description and notes."""

from acks_desktop.campaign.magic.treasure.queries import item_label
from acks_desktop.campaign.reference.sheets import Possession, Sheet
from acks_desktop.core.explain import Unit
from acks_desktop.core.money import COIN_NAMES, COINS, gold, gp, percent
from acks_desktop.core.numbers import figure
from acks_desktop.pdf.column import Box, Column, Strip
from acks_desktop.pdf.fonts import BOLD, REGULAR
from acks_desktop.pdf.pen import SOFT
from acks_desktop.rules.roster.build import PLACES
from acks_desktop.rules.roster.load import LOOT, coins_carried
from acks_desktop.rules.roster.statistics import Statistics
from acks_desktop.store.tables.roster import Character

_ITEM_COLUMNS = (("", 8), (">", 1.7))
_TROOP_COLUMNS = (("Who", 6), (">Number", 1.6), (">Wages, gp", 2))


def _item(column: Column, held: Possession) -> list[Strip]:
    item = held.item
    name = item_label(item) + (f" × {figure(item.quantity)}" if item.quantity > 1 else "")
    weight = Unit.STONE.show(held.weight) if held.weight else ""
    asides = (item.known_as and f"Known to the players as {item.known_as}.", held.about, item.notes)
    below = column.prose(" ".join(filter(None, asides)), indent=8, grey=SOFT)
    if held.uses:
        below += column.ticks(item.name, held.uses.noun, held.uses.number)
    strips = column.row(_ITEM_COLUMNS, (name, weight), (BOLD if item.magic else REGULAR,), ruled=not below)
    if not below:
        return strips
    strips[-1].keeps = True
    below[-1].keeps = True
    return [*strips, *below, column.rule()]


def gear(column: Column, sheet: Sheet) -> list[Strip]:
    strips = []
    for place, title in PLACES.items():
        if kept := [each for each in sheet.possessions if each.item.place == place]:
            weight = sum(each.weight for each in kept)
            strips.append(column.subheading(title, Unit.STONE.show(weight) if weight else ""))
            strips += [strip for each in kept for strip in _item(column, each)]
    move = sheet.stats.movement
    if loot := sum(part.value for line in (move.load, move.on_mounts) for part in line.parts if part.label == LOOT):
        strips.append(column.subheading("The party’s loot, being carried home", Unit.STONE.show(loot)))
    aside = f"encumbrance {move.load.text}, of at most {move.most_load.text}"
    return column.section("Equipment", [*strips, column.pencil("More equipment", 1)], aside)


def coins(column: Column, sheet: Sheet) -> list[Strip]:
    who = sheet.character
    on_hand = coins_carried(who.coins, sheet.purse.value)
    carried = sum(COINS[coin] * number for coin, number in on_hand.items())
    boxes = [
        Box(name, figure(on_hand[coin]) if coin in on_hand else "", changes=True)
        for coin, name in reversed(COIN_NAMES.items())
    ]
    stored = Box("Other, or stored", gp(max(0, sheet.purse.value - carried)), changes=True)
    rows = [column.boxes(boxes, 10), column.boxes([stored, Box("Gems and jewelry", "", changes=True)], 10)]
    rows[0].keeps = True
    start = f"; starting wealth {gp(who.starting_wealth)}" if who.starting_wealth else ""
    return column.section("Coins", rows, f"{sheet.purse.text} in the purse{start}")


def proficiencies(column: Column, sheet: Sheet) -> list[Strip]:
    held = [
        (each.name + (f" × {each.ranks}" if each.ranks > 1 else ""), each.summary) for each in sheet.stats.proficiencies
    ]
    pursuits = [(each.name, each.state) for each in sheet.pursuits]
    return [
        *column.section("Proficiencies", column.entries(held)),
        *column.section("Pursuits", column.entries(pursuits)),
    ]


def powers(column: Column, sheet: Sheet) -> list[Strip]:
    stats = sheet.stats
    held = [("Arms and armor", stats.training.arms_summary), *((each.name, each.summary) for each in stats.powers)]
    return column.section("Class and race abilities", column.entries(held))


def _in_brief(who: Character, stats: Statistics) -> str:
    figures = f"{stats.hp.text} hp, AC {stats.ac.text}, attack {stats.attack.text}"
    return f"{stats.kind.name} {who.level}: {figures}, move {stats.movement.exploration.text}, {figure(who.xp)} XP."


def _henchmen(column: Column, sheet: Sheet) -> list[Strip]:
    serving = [each for each in sheet.henchmen if each.serving]
    entries = []
    for each in serving:
        terms = f"{gp(each.wage)} a month, and {percent(each.share)} of treasure."
        loyalty = f" Loyalty {each.morale.text}." if each.morale else ""
        entries.append((each.character.name, f"{_in_brief(each.character, each.stats)} {terms}{loyalty}"))
    entries += [(who.name, f"{_in_brief(who, stats)} A follower.") for who, stats in sheet.followers]
    aside = f"{len(serving)} of at most {sheet.stats.henchmen.text}"
    return column.section("Henchmen and followers", column.entries(entries), aside)


def _troops(column: Column, sheet: Sheet) -> list[Strip]:
    rows = []
    for band in sheet.bands:
        if not band.hireling.dismissed:
            about = (
                f"AC {band.kind.ac}" if band.kind.kit else "",
                f"morale {band.morale.text}" if band.morale else "",
                f"garrison of {band.garrison}" if band.garrison else "",
            )
            rows.append(
                (", ".join(filter(None, (band.name, *about))), figure(band.hireling.quantity), gold(band.wages))
            )
    return column.section("Specialists and mercenaries", column.table(_TROOP_COLUMNS, rows))


def retinue(column: Column, sheet: Sheet) -> list[Strip]:
    return [*_henchmen(column, sheet), *_troops(column, sheet)]


def description(column: Column, sheet: Sheet) -> list[Strip]:
    who = sheet.character
    looks = {"Age": str(sheet.age or ""), "Sex": who.sex, "Height": who.height, "Weight": who.weight}
    companions = "; ".join(f"{name}, {calling}" for name, calling in sheet.companions)
    party = sheet.party.name + (f", with {companions}" if companions else "") if sheet.party else ""
    entries = {
        "Languages": ", ".join(sheet.languages) + ("" if sheet.stats.is_literate else " (cannot read)"),
        "Loyalty": sheet.morale.text if sheet.morale else "",
        "Party": party,
    }
    boxes = column.boxes([Box(*each) for each in looks.items()], 9)
    return column.section("Description", [boxes, *column.prose(who.description), *column.entries(entries)])


def notes(column: Column, sheet: Sheet) -> list[Strip]:
    who = sheet.character
    return [
        *column.section("The judge's notes", column.prose(who.judge_notes)),
        *column.section("Notes", [*column.prose(who.notes), column.pencil("Notes")]),
    ]
