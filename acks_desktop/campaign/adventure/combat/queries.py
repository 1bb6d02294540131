"""A fight, as the tracker shows it."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from acks_desktop.campaign.adventure.combat import rounds
from acks_desktop.campaign.adventure.combat.field import SIDES, Field, Fighter
from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.repertoire import spell_rows
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.names import capitalized
from acks_desktop.rules.bestiary.casters import allowances
from acks_desktop.rules.combat.lasting import spoken
from acks_desktop.rules.combat.profile import combat_conditions
from acks_desktop.rules.combat.ships import vessel_speed
from acks_desktop.rules.health import Treatment, mortal_modifier
from acks_desktop.rules.house_rules.marks import with_marks
from acks_desktop.rules.rulebook import Rulebook

COUNTINGS = {
    "routed": "All but those who are still fighting",
    "beaten": "Only the slain, the captured and the helpless",
    "all": "All of the foes",
    "none": "None of them",
}


class TrackerRow(NamedTuple):
    """A row of the tracker."""

    id: int
    name: str
    side: str
    initiative: int | None
    hp: int | None
    most: int
    ac: int | None
    state: str
    is_out: bool
    is_acting: bool
    has_acted: bool


def fight_of(view: View, party_id: int) -> int | None:
    """The party's fight, or else one that belongs to no party."""
    fight_id: int | None = view.value(
        "SELECT id FROM fight WHERE party_id = ? OR party_id IS NULL ORDER BY party_id DESC, id", party_id
    )
    return fight_id


def log_of(view: View, fight_id: int, most: int) -> list[tuple[int, str, str, str]]:
    """The latest lines, oldest first: each one's id, text, tone and dice."""
    return view.rows(
        "SELECT id, text, tone, dice FROM moment WHERE fight_id = ? ORDER BY id DESC LIMIT ?", fight_id, most
    )[::-1]


def speed_of(field: Field, who: Fighter) -> Line:
    if who.profile.kind == "vessel":
        rowers = field.book.travel.vessels[who.profile.key].rowers
        return vessel_speed(who.profile.speed, who.row.damage, who.most, who.row.absent, rowers, field.rules.ships)
    mount = field.mount_of(who)
    feet = (mount or who).stance.speed
    run = (mount or who).profile.runs_for
    scene = field.scene
    why = f"{'Yards' if scene.outdoors else 'Feet'} a round{f', on {mount.name}' if mount else ''}."
    why += f" A charge or a run is up to {scene.show(feet * field.book.characters.load.combat_divisor)}"
    why += f", for {run} rounds at most."
    return Line("Speed", feet, Unit.FEET, why, "Movement", word=f"{feet} yd" if scene.outdoors else "")


def _conditions_in_words(field: Field, who: Fighter) -> list[str]:
    """Of those on a sheet, only what bears on a fight or will soon end. The worst comes first."""
    listed = combat_conditions(field.book)
    shown = (
        mark
        for mark in who.marks
        if not mark.is_on_sheet or mark.key in listed or mark.rounds or mark.ability or mark.kind == "rest"
    )
    helpless = who.stance.having("helpless")
    ranked = sorted(shown, key=lambda mark: (mark.name != helpless, bool(mark.ability and mark.ability.helps)))
    return _counted(tuple((mark.name, mark.rounds, mark.number if mark.ability else 1) for mark in ranked), field.book)


@lru_cache(500)
def _counted(marks: tuple[tuple[str, int | None, int], ...], book: Rulebook) -> list[str]:
    alike = Counter(marks)
    return [
        name
        + (f" × {many * number}" if many * number > 1 else "")
        + (f" ({spoken(rounds, book)})" if rounds and rounds > 1 else "")
        for (name, rounds, number), many in alike.items()
    ]


def state_in_words(field: Field, who: Fighter) -> str:
    row = who.row
    words = [who.out] if who.out else []
    if who.out and who.out != "down":
        return who.out.capitalize()
    if who.will_rise:
        words.append("regenerating")
    if row.seared:
        words.append(f"{row.seared} burned")
    if row.declared == "spell":
        words.append(f"casting {row.spell}".strip())
    if who.marks:
        words += _conditions_in_words(field, who)
    if carrier := field.by_id.get(row.mount_id or 0):
        words.append(f"{'on' if carrier.profile.is_creature else 'aboard'} {carrier.name}")
    if who.profile.kind == "vessel":
        words.append(f"makes {speed_of(field, who).text}")
    if nonlethal := (who.character or row).nonlethal:
        words.append(f"{nonlethal} nonlethal")
    return capitalized(", ".join(words))


def standings(field: Field) -> list[TrackerRow]:
    rows = []
    actor = field.actor
    for who in rounds.in_order(field):
        row = who.row
        is_engine = who.profile.kind == "engine"
        number = row.initiative if actor or not row.die else row.die + rounds.initiative_bonus(field, who).value
        rows.append(
            TrackerRow(
                id=who.id,
                name=who.name,
                side=row.side,
                initiative=number,
                hp=None if is_engine else who.hp,
                most=who.most,
                ac=None if is_engine else who.stance.armor_class().value,
                state=state_in_words(field, who),
                is_out=bool(who.out),
                is_acting=who is actor,
                has_acted=row.acted,
            )
        )
    return rows


def spells_of(view: View, who: Fighter) -> list[str]:
    """Those that it can declare."""
    if who.character:
        return [each.name for each in spell_rows(view, who.character) if each.can_cast]
    return list(allowances(who.profile.casts))


def tally_of_sides(field: Field) -> str:
    sides = {name: [who for who in field.fighters if who.row.side == side] for side, name in SIDES.items()}
    return "  ·  ".join(
        f"{name}: {sum(who.is_fighting for who in some)} of {len(some)}" for name, some in sides.items()
    )


def tending_modifier(field: Field, who: Fighter, care: Treatment) -> Line:
    nonlethal = (who.character or who.row).nonlethal
    return with_marks(
        lambda book: mortal_modifier(who.hp, who.most, who.profile.constitution, nonlethal, care, book.health),
        field.book,
    )


def defeated(field: Field, counting: str) -> list[Fighter]:
    def counts(who: Fighter) -> bool:
        is_beaten = (who.out and who.out != "fled") or who.stance.having("helpless") or who.row.side != "foes"
        is_routed = not who.is_fighting or who.mark("retreating") or who.mark("withdrawing") or who.mark("charm")
        return bool({"all": True, "none": False, "beaten": is_beaten}.get(counting, is_beaten or is_routed))

    return [who for who in field.fighters if who.row.is_foe and who.profile.is_creature and counts(who)]


def notices(view: View) -> list[Notice]:
    return [
        Notice(f"A fight is under way, in round {number}: {title}.", Link(Subject.COMBAT, party_id))
        for party_id, title, number in view.rows("SELECT party_id, title, round FROM fight")
    ]
