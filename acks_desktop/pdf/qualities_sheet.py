"""The character sheet of the Qualities rules."""

from collections.abc import Sequence

from reportlab.platypus import Flowable

from acks_desktop.campaign.qualities.queries import HeroSheet
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import figure
from acks_desktop.pdf.document import Document, bind, parts_for
from acks_desktop.pdf.parts import Box, Parts


def hero_sheets(sheets: Sequence[HeroSheet], paper: str = "letter") -> Document:
    parts = parts_for(paper)
    chapters = [(each.hero.name, hero_pages(parts, each)) for each in sheets]
    title = sheets[0].hero.name if len(sheets) == 1 else "Character sheets"
    return bind(title, paper, parts, chapters, sheets[0].game.rules.credit)


def hero_pages(parts: Parts, sheet: HeroSheet) -> list[Flowable]:
    return [*_scores(parts, sheet), *_kit(parts, sheet), *_rest(parts, sheet)]


def _box(line: Line, note: str = "") -> Box:
    """A score that something has changed shows the character's own beneath it."""
    own = line.parts[0]
    notes = [f"own score {own.text}" if own.value != line.value else "", note]
    return Box(line.label, line.text, ", ".join(filter(None, notes)))


def _scores(parts: Parts, sheet: HeroSheet) -> list[Flowable]:
    hero = sheet.hero
    stats = sheet.stats
    tests = sheet.game.rules.tests
    about = f"{sheet.class_name}, level {hero.level}" + (f" · played by {hero.player}" if hero.player else "")
    notes = {
        "agility": f"{stats.tested['agility'].text} in a test" if hero.armour_penalty else "",
        "strength": f"{stats.melee.text} damage" if stats.melee.value else "",
    }
    pools = [Box("Vitality", sheet.vitality.text, f"of {hero.max_vitality}"), Box("Vitality lost", "")]
    if hero.max_astral:
        pools += [Box("Astral Energy", sheet.astral.text, f"of {hero.max_astral}"), Box("Energy spent", "")]
    rule = f"to pass, d{tests.die} + difficulty is at most the Quality; {tests.fails_from} and {tests.die} fail"
    return [
        *parts.title(hero.name, about),
        *parts.heading("Qualities", rule),
        parts.boxes([_box(line, notes.get(key, "")) for key, line in stats.qualities.items()]),
        *parts.heading("Combat"),
        parts.boxes(
            [
                *map(_box, (stats.attack, stats.defence)),
                _box(stats.protection, hero.armour),
                Box("Armour's Agility penalty", figure(-hero.armour_penalty)),
            ]
        ),
        parts.boxes(pools),
        parts.boxes([Box("Adventure Points", sheet.points.text, sheet.next_level), Box("Silver", figure(hero.silver))]),
    ]


def _kit(parts: Parts, sheet: HeroSheet) -> list[Flowable]:
    weapons = [(each.weapon.name, each.damage.text, each.notes) for each in sheet.weapons]
    items = [(each.name, each.state, each.kind.summary) for each in sheet.items]
    return [
        *parts.heading("Weapons", "damage includes Strength, hand to hand"),
        parts.table((("Weapon", 4), ("Damage", 2.5), ("Notes", 9)), weapons, max(1, 3 - len(weapons))),
        *parts.heading("Magic items"),
        parts.table((("Item", 4), ("Uses", 2.5), ("Power", 9)), items, max(1, 3 - len(items))),
    ]


def _rest(parts: Parts, sheet: HeroSheet) -> list[Flowable]:
    entries = [parts.entry(*gift) for gift in sheet.gifts]
    entries += [parts.entry(f"{each.name}, {each.lasts}", each.what) for each in sheet.conditions]
    flowables: list[Flowable] = []
    if entries:
        flowables += [*(parts.heading("Gifts and effects")), *(entries)]
    flowables += [*(parts.heading("Notes")), *(parts.prose(sheet.hero.notes)), parts.table((("", 1),), [], 4)]
    return flowables
