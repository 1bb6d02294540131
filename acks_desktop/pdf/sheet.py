"""The character sheet."""

from collections.abc import Sequence

from reportlab.platypus import Flowable

from acks_desktop.campaign.roster.queries import Sheet
from acks_desktop.core.explain import Line
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import figure, ordinal, signed
from acks_desktop.pdf.document import Document, bind, parts_for
from acks_desktop.pdf.parts import Box, Parts
from acks_desktop.rules.characters.build import ALIGNMENTS, PLACES


def character_sheets(sheets: Sequence[Sheet], paper: str = "letter") -> Document:
    parts = parts_for(paper)
    sections = (_front, _attacks, _throws, _magic, _abilities, _possessions, _notes)
    chapters = [
        (each.character.name, [piece for section in sections for piece in section(parts, each)]) for each in sheets
    ]
    return bind(chapters[0][0] if len(chapters) == 1 else "Character sheets", paper, parts, chapters)


def _shown(line: Line) -> str:
    return line.text + "*" * line.is_overridden


def _front(parts: Parts, sheet: Sheet) -> list[Flowable]:
    who, stats = sheet.character, sheet.stats
    about = [f"{stats.kind.name} {who.level}", stats.title, ALIGNMENTS[who.alignment]]
    about += [f"ruler of {domain.name}" for domain in sheet.domains[:3]]
    about += [f"in the service of {sheet.employer.name}"] if sheet.employer else []
    about += [f"played by {who.player}"] if who.player else []
    next_level = f"next level at {figure(stats.xp_for_next_level)}" if stats.xp_for_next_level else "top level"
    return [
        *parts.title(who.name, " · ".join(about)),
        parts.boxes([Box(line.label, line.text, signed(stats.modifiers[key])) for key, line in stats.scores.items()]),
        parts.boxes(
            [
                Box("Hit points", _shown(stats.hp)),
                Box("Wounds", ""),
                Box("Armor Class", _shown(stats.ac)),
                Box("Attack throw", _shown(stats.attack), f"melee {stats.melee.text}, missile {stats.missile.text}"),
                Box("Initiative", _shown(stats.initiative)),
                Box(f"Experience, +{stats.xp_adjustment.text}", figure(who.xp), next_level),
            ]
        ),
        *parts.heading("Saving throws", f"{stats.against_magic.text} against spells and magic items"),
        parts.boxes([Box(line.label, _shown(line)) for line in stats.saves.values()], 15),
    ]


def _attacks(parts: Parts, sheet: Sheet) -> list[Flowable]:
    rows = [
        (each.weapon, each.use, each.throw.text, each.damage, "", "; ".join(each.notes)) for each in sheet.stats.attacks
    ]
    columns = (("Weapon", 5), ("Use", 2.4), (">Throw", 1.3), (">Damage", 1.8), ("", 0.3), ("Notes", 7))
    return [*parts.heading("Attacks", "the d20 needed against AC 0"), parts.table(columns, rows, max(1, 3 - len(rows)))]


def _throws(parts: Parts, sheet: Sheet) -> list[Flowable]:
    return [*parts.heading("Throws"), parts.pairs([(line.label, _shown(line)) for line in sheet.stats.throws.values()])]


def _magic(parts: Parts, sheet: Sheet) -> list[Flowable]:
    slots = sheet.stats.spells_per_day
    if not slots:
        return []
    boxes = [Box(f"{ordinal(level)} level", str(number)) for level, number in enumerate(slots, 1)]
    known = [parts.entry(f"{spell.name} ({ordinal(spell.level)})", spell.description) for spell in sheet.spells]
    return [*parts.heading("Spells a day"), parts.boxes(boxes, 15), *known]


def _abilities(parts: Parts, sheet: Sheet) -> list[Flowable]:
    stats = sheet.stats
    entries = [parts.entry(power.name, power.summary) for power in stats.powers]
    entries += [
        parts.entry(held.name + f" × {held.ranks}" * (held.ranks > 1), held.summary) for held in stats.proficiencies
    ]
    return [*parts.heading("Class powers and proficiencies"), *entries] if entries else []


def _possessions(parts: Parts, sheet: Sheet) -> list[Flowable]:
    rows = [(item.name, str(item.quantity), "", PLACES[item.place]) for item in sheet.items]
    columns = (("Item", 10), (">Number", 1.5), ("", 0.3), ("Where", 3))
    return [*parts.heading("Equipment", f"purse: {gp(sheet.purse.value)}"), parts.table(columns, rows, 3)]


def _notes(parts: Parts, sheet: Sheet) -> list[Flowable]:
    return [*parts.heading("Notes"), *parts.prose(sheet.character.notes), parts.table((("", 1),), [], 3)]
