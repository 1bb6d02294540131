"""Every derived number of a character, each with its arithmetic."""

from collections import Counter
from dataclasses import dataclass, replace

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import ordinal
from acks_desktop.core.schema import step_at
from acks_desktop.rules.roster import combat, levels
from acks_desktop.rules.roster.build import ABILITIES, Build, Rank
from acks_desktop.rules.roster.influences import Influences, rank_name
from acks_desktop.rules.roster.load import Burden, Movement, movement
from acks_desktop.rules.roster.throws import Turning, throws, turning
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.effects import Save, Score
from acks_desktop.rules.tables.roster import CharacterClass, Power, Training


@dataclass(frozen=True, slots=True)
class Held:
    """A proficiency with all of its ranks."""

    rank: Rank
    name: str
    ranks: int
    granted: int  # how many of them are free
    summary: str


@dataclass(frozen=True, slots=True)
class Statistics:
    kind: CharacterClass
    training: Training
    title: str
    scores: dict[Score, Line]
    modifiers: dict[Score, int]
    hp: Line
    ac: Line
    attack: Line
    melee: Line
    missile: Line
    attacks: list[combat.Attack]
    saves: dict[Save, Line]
    against_magic: Line
    initiative: Line
    surprise: Line
    cleaves: Line
    backstab: Line
    movement: Movement
    throws: dict[str, Line]
    turning: Turning | None
    situational: list[tuple[str, Line]]
    powers: list[Power]
    proficiencies: list[Held]
    class_slots: Line
    general_slots: Line
    extra_languages: Line
    henchmen: Line
    xp_adjustment: Line
    xp_for_next_level: int | None
    spell_slots: tuple[Line, ...]  # spells a day, from spell level 1
    repertoire: tuple[int, ...]  # an arcane caster's places, from spell level 1
    open_slots: dict[str, int]  # "class" and "general"; negative if overspent
    is_literate: bool
    is_hampered: bool  # by forbidden armor: no spells and no XP
    warnings: list[str]

    @property
    def spells_per_day(self) -> tuple[int, ...]:
        return tuple(line.value for line in self.spell_slots)


def statistics(build: Build, book: Rulebook) -> Statistics:
    who = Influences(build, book)
    kind = who.kind
    level = build.level
    rules = book.characters
    slots = levels.spells_per_day(kind, level)
    if kind.magic and kind.magic.kind == "divine":
        slots = tuple(max(0, number + who.total("divine_spells")) for number in slots)
    wits = Line("Intelligence bonus", max(0, who.modifier("int")))
    henchmen = [Line("Anyone", rules.henchmen, Unit.PLAIN), who.ability_line("cha"), *who.lines("henchmen")]
    years = [at for at in rules.level_zero_slot_years if not level and at <= build.years_worked]
    class_slots = _slots("Class proficiencies", kind.class_slots, level)
    general_slots = _slots("General proficiencies", kind.general_slots, level, wits, Line("Years of work", len(years)))
    spent = Counter(rank.slot for rank in build.ranks)
    moving = movement(who)
    standing = f"{kind.name}, level {level}"
    backstab = max((step_at(power.backstab, level) for power in who.powers), default=0)
    return Statistics(
        kind=kind,
        training=who.training,
        title=levels.title(kind, level),
        scores={
            key: tally(
                name,
                who.score_parts(key),
                rule="Character Abilities",
            )
            for key, name in ABILITIES.items()
        },
        modifiers={key: who.modifier(key) for key in ABILITIES},
        hp=hit_points(who),
        ac=combat.armor_class(who),
        attack=combat.base_attack(who),
        melee=combat.attack_throw(who, missile=False),
        missile=combat.attack_throw(who, missile=True, style="missile"),
        attacks=combat.attacks(who),
        saves=combat.saving_throws(who),
        against_magic=combat.save_against_magic(who),
        initiative=combat.initiative(who),
        surprise=combat.surprise(who),
        cleaves=combat.cleaves(who),
        backstab=Line("Backstab multiplier", backstab, Unit.PLAIN, standing, kind.name),
        movement=moving,
        throws=throws(who),
        turning=turning(who),
        situational=[each for each in who.situational() if not each[0].startswith("hurled")],  # its attack says it
        powers=who.powers,
        proficiencies=[
            Held(
                rank,
                name=rank_name(rank, book),
                ranks=held,
                granted=who.granted[rank],
                summary=getattr(book.proficiencies.get(rank.key), "summary", ""),
            )
            for rank, held in who.ranks.items()
        ],
        class_slots=class_slots,
        general_slots=general_slots,
        open_slots={"class": class_slots.value - spent["class"], "general": general_slots.value - spent["general"]},
        is_literate=who.scores["int"] >= rules.literate_from,
        is_hampered=who.forbidden is not None,
        extra_languages=tally("Extra languages", [wits, *who.lines("languages")], rule="Character Abilities"),
        henchmen=who.ruled(tally("Henchman limit", henchmen, key="henchmen", rule="Henchmen")),
        xp_adjustment=xp_adjustment(who),
        xp_for_next_level=levels.xp_for_next_level(kind, level, rules),
        spell_slots=tuple(
            Line(f"{ordinal(at)} level", number, Unit.PLAIN, standing, kind.name) for at, number in enumerate(slots, 1)
        ),
        repertoire=tuple(n + wits.value for n in slots) if kind.magic and kind.magic.kind == "arcane" else (),
        warnings=warnings_of(who, moving),
    )


def xp_adjustment(who: Influences) -> Line:
    """Percentages are added, and applied once (ruling X3)."""
    base = levels.xp_adjustment(who.kind, who.scores, who.book.characters)
    if who.cannot("xp"):
        return Line(base.label, -100, Unit.PERCENT, "A curse stops all experience.", "Cursed Scroll", base.key)
    others = [Line(line.label, line.value, Unit.PERCENT) for line in who.lines("xp") if line.value]
    if not others:
        return who.ruled(base)
    parts = [Line("Prime requisite", base.value, Unit.PERCENT, base.why), *others]
    return who.ruled(tally(base.label, parts, Unit.PERCENT, key=base.key, rule="Adjustments to XP"))


def hit_points(who: Influences) -> Line:
    build = who.build
    parts = levels.hit_point_parts(who.kind, build.level, build.hit_dice, who.modifier("con"), who.book.characters)
    lent = [
        Line(name, each.amount)
        for name, effects in build.conditions
        for each in effects
        if each.target == "hp" and each.amount > 0
    ]
    parts = [*who.fixed("hp", parts), *lent] if who.settings("hp") else [*parts, *who.lines("hp")]
    line = who.ruled(tally("Hit points", parts, key="hp", rule="Hit Points"))
    if line.is_overridden:  # a spell adds to the judge's figure too
        return replace(line, value=line.value + sum(each.value for each in lent))
    return line


def rule_over_domains(who: Influences) -> Line:
    """What a ruler adds to a domain's base morale (ruling R28)."""
    return tally(
        "Base morale", [who.ability_line("cha"), *who.lines("domain_morale")], Unit.SIGNED, rule="Keeping the Peace"
    )


def _slots(label: str, gained_at: tuple[int, ...], level: int, *extra: Line) -> Line:
    reached = [at for at in gained_at if at <= level]
    by_level = Line("By level", len(reached), Unit.PLAIN, f"at {', '.join(map(str, reached))}" if any(reached) else "")
    return tally(label, [by_level, *extra], rule="Gaining Proficiencies")


def warnings_of(who: Influences, moving: Burden | Movement) -> list[str]:
    found = []
    if unmet := levels.unmet_minimums(who.kind, who.build.scores, who.book.characters):
        found.append(f"The {who.kind.name} class needs {' and '.join(unmet)} (Classes and Ability Scores).")
    if who.forbidden:
        found.append(
            f"{who.forbidden.name} is forbidden to the {who.kind.name} class: no bonuses, "
            "powers or XP while it is worn "
            "(Purchasing Equipment)."
        )
    if who.has_too_many_rings:
        found.append(f"More than {who.book.characters.most_rings} magic rings are worn, so none of them works (Rings).")
    if moving.load.value > moving.most_load.value:
        found.append(
            f"A load of {moving.load.text} is more than {moving.most_load.text}, and cannot be moved (Encumbrance)."
        )
    if moving.on_mounts.value > moving.mounts_carry:
        found.append(f"{moving.on_mounts.text} is on mounts. {moving.on_mounts.why}")
    return found
