"""The sheet's first page: what is needed in play.

Its fixed boxes come first, so that no long list can push them off.
"""

from reportlab.platypus import Flowable

from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.core.explain import Line
from acks_desktop.core.line_search import lines_in
from acks_desktop.core.numbers import signed
from acks_desktop.pdf.parts import Box, Parts
from acks_desktop.rules.roster.build import ALIGNMENTS
from acks_desktop.rules.roster.combat import Attack
from acks_desktop.rules.tables.effects import target_name

ADVENTURING = ("open_doors", "secret_doors", "hear_noise", "find_traps")
ATTACK_COLUMNS = (("Weapon", 5), ("Use", 2.4), (">Throw", 1.3), (">Damage", 1.8), ("", 0.3), ("Notes", 7))


def shown(line: Line) -> str:
    return line.text + _marks(line)


def _marks(line: Line) -> str:
    return ("*" if line.is_overridden else "") + ("†" if line.house_rules else "")


def footnotes(parts: Parts, *numbers: object) -> list[Flowable]:
    """What the marks on these numbers mean. The reason for an override is the judge's own, and is left out."""
    lines = list(lines_in(numbers))
    notes = {
        "* Set by the judge": ", ".join(dict.fromkeys(line.label for line in lines if line.is_overridden)),
        "† House rules": " ".join(dict.fromkeys(mark for line in lines for mark in line.house_rules)),
    }
    return [parts.entry(name, text) for name, text in notes.items() if text]


def damage_of(attack: Attack) -> str:
    return attack.damage + (_marks(attack.bonus) or _marks(attack.rolled))


def heading(parts: Parts, sheet: Sheet, portraits: bool) -> list[Flowable]:
    who = sheet.character
    stats = sheet.stats
    about = [f"{stats.kind.name}, level {who.level}", stats.title, ALIGNMENTS[who.alignment]]
    if who.dead:
        about.append("dead")
    about += [f"ruler of {domain.name}" for domain in sheet.domains[:1]]
    if sheet.employer:
        about.append(f"in the service of {sheet.employer.name}")
    if who.player:
        about.append(f"played by {who.player[:120]}")
    return parts.title(who.name, " · ".join(about), sheet.portrait if portraits else None)


def _statistics(parts: Parts, sheet: Sheet) -> list[Flowable]:
    who = sheet.character
    stats = sheet.stats
    move = sheet.stats.movement

    def changes(save: Line) -> str:
        return f"includes {signed(-total)}" if (total := sum(part.value for part in save.parts[1:])) else ""

    speeds = {
        "Base, a turn": move.exploration,
        "Combat": move.combat,
        "Charge or run": move.running,
        "Climb": move.climbing,
        "Stealth": move.stealth,
    }
    fighting = [
        Box("Hit points", shown(stats.hp)),
        Box("Wounds", str(who.damage or "")),
        Box("Armor Class", shown(stats.ac)),
        Box("Attack throw", shown(stats.attack), f"melee {stats.melee.text}, missile {stats.missile.text}"),
        Box("Initiative", shown(stats.initiative), f"surprise {shown(stats.surprise)}"),
        Box("Cleaves", shown(stats.cleaves), f"backstab ×{shown(stats.backstab)}" if stats.backstab.value else ""),
    ]
    return [
        parts.boxes(
            [
                Box(line.label, line.text, f"modifier {signed(stats.modifiers[key])}")
                for key, line in stats.scores.items()
            ]
        ),
        parts.boxes(fighting),
        *parts.heading("Saving throws", f"modifier against spells and magic items: {stats.against_magic.text}"),
        parts.boxes([Box(line.label, shown(line), changes(line)) for line in stats.saves.values()], 14),
        *parts.heading("Adventuring"),
        parts.boxes([Box(stats.throws[key].label, shown(stats.throws[key])) for key in ADVENTURING], 14),
        *parts.heading("Movement", f"carrying {move.load.text} of at most {move.most_load.text}"),
        parts.boxes(
            [*(Box(name, shown(line)) for name, line in speeds.items()), Box("Daily", f"{move.miles.text} miles")], 12
        ),
    ]


def _attacks(parts: Parts, sheet: Sheet) -> list[Flowable]:
    rows = [
        (each.weapon, each.use, shown(each.throw), damage_of(each), "", "; ".join(each.notes))
        for each in sheet.stats.attacks
    ]
    return [
        *parts.heading("Weapons and attacks", "the d20 needed against AC 0"),
        parts.table(ATTACK_COLUMNS, rows, max(1, 3 - len(rows))),
    ]


def _throws(parts: Parts, sheet: Sheet) -> list[Flowable]:
    stats = sheet.stats
    lines = [line for key, line in stats.throws.items() if key not in ADVENTURING]
    if stats.turning:
        lines += stats.turning.lines
    return (
        [
            *parts.heading("Class and proficiency throws"),
            parts.pairs([(line.label, shown(line)) for line in lines], 2, 0.2),
        ]
        if lines
        else []
    )


def _footnotes(parts: Parts, sheet: Sheet) -> list[Flowable]:
    return footnotes(parts, sheet.stats, sheet.research)


def _abilities(parts: Parts, sheet: Sheet) -> list[Flowable]:
    stats = sheet.stats
    flowables = []
    sometimes = "; ".join(f"{target_name(target)} {line.text} {line.why}" for target, line in stats.situational)
    powers = [("Arms and armor", stats.training.arms_summary), *((each.name, each.summary) for each in stats.powers)]
    proficiencies = [
        (each.name + (f" × {each.ranks}" if each.ranks > 1 else ""), each.summary) for each in stats.proficiencies
    ]
    now = [("Conditions", ", ".join(each.label for each in sheet.conditions)), ("Sometimes", sometimes)]
    for title, entries in (
        ("Modifiers", [each for each in now if each[1]]),
        ("Proficiencies", proficiencies),
        ("Pursuits", [(each.name, each.state) for each in sheet.pursuits]),
        ("Class and race abilities", powers),
    ):
        if entries:
            flowables += [*parts.heading(title), *(parts.entry(*each) for each in entries)]
    return flowables


SECTIONS = (_statistics, _attacks, _throws, _footnotes, _abilities)
