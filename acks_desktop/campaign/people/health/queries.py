"""Who is hurt, how badly, and what is to be done."""

from collections.abc import Sequence
from dataclasses import dataclass

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.builds import influences_on, load_influences
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import count
from acks_desktop.rules.combat.lasting import rounds_in, spoken
from acks_desktop.rules.combat.profile import TACTICAL
from acks_desktop.rules.health import Soul, Treatment, mortal_modifier, tampering_modifier
from acks_desktop.rules.roster.statistics import hit_points
from acks_desktop.rules.tables.effects import Effect, describe
from acks_desktop.store.tables.roster import Character, Condition

MOST_NOTICES = 20
_DAYS_MOURNED = 30
KINDS = {
    "condition": "Condition",
    "wound": "Wound",
    "side_effect": "Side effect",
    "boon": "Boon",
    "rest": "Recovery",
    "dying": "Dying",
    "spell": "Spell",
    "potion": "Potion",
    "curse": "Curse",
    "disease": "Disease",
    "poison": "Poison",
    TACTICAL: "Condition",
}


@dataclass(frozen=True, slots=True)
class Patient:
    character: Character
    most: Line
    conditions: list[Condition]

    @property
    def id(self) -> int:
        return self.character.id

    @property
    def hp(self) -> int:
        return self.most.value - self.character.damage

    def having(self, kind: str) -> Condition | None:
        return next((each for each in self.conditions if each.kind == kind), None)

    @property
    def is_untreated(self) -> bool:
        return self.hp <= 0 and not self.character.dead and not self.having("dying")


@marks_house_rules
def patients(view: View, characters: Sequence[Character]) -> list[Patient]:
    influences = load_influences(view, characters)
    return [
        Patient(who, hit_points(influences[who.id]), view.all(Condition, character_id=who.id)) for who in characters
    ]


@marks_house_rules
def ward(view: View, party_id: int) -> list[Patient]:
    """A party, and anyone who is in none and has lately fallen."""
    strays = view.rows(
        "SELECT id FROM character WHERE party_id IS NULL AND CASE WHEN dead THEN fell_day >= ? ELSE damage > 0 END"
        " ORDER BY dead, damage DESC LIMIT ?",
        view.today - _DAYS_MOURNED,
        MOST_NOTICES,
    )
    fallen = patients(view, [view.get(Character, row_id) for (row_id,) in strays])
    return patients(view, view.all(Character, party_id=party_id)) + [
        who for who in fallen if who.hp <= 0 or who.character.dead
    ]


@marks_house_rules
def patient(view: View, character_id: int) -> Patient:
    return patients(view, [view.get(Character, character_id)])[0]


@marks_house_rules
def living(view: View, character_id: int) -> Patient:
    who = patient(view, character_id)
    if who.character.dead:
        raise Refusal(f"{who.character.name} is dead.")
    return who


@marks_house_rules
def untreated(view: View, character_id: int) -> Patient:
    who = living(view, character_id)
    if not who.is_untreated:
        why = "has been treated, and now needs healing" if who.hp <= 0 else "is not down"
        raise Refusal(f"{who.character.name} {why}.")
    return who


def state_of(view: View, who: Patient) -> str:
    """Why the character cannot act, or nothing."""
    if who.character.dead:
        return "dead"
    if dying := who.having("dying"):
        return dying.name.lower()
    if who.hp <= 0:
        return "down, and not yet treated"
    resting = who.having("rest")
    return f"in bed until {view.calendar.show(resting.until_day or 0)}" if resting else ""


def unfit(view: View, character: Character) -> str:
    if character.damage or character.dead or view.first(Condition, character_id=character.id, kind="rest"):
        return state_of(view, patient(view, character.id))
    return ""


def summary_of(view: View, condition: Condition) -> str:
    told = () if condition.key == "transformed" else condition.effects  # its note has the form's figures
    effects = "; ".join(filter(None, (describe(Effect.model_validate(each)) for each in told)))
    has_end = condition.until_day is not None and condition.kind != "dying"
    until = f"Until {view.calendar.show(condition.until_day or 0)}." if has_end else ""
    if condition.rounds_left is not None and condition.rounds_left < rounds_in("day", view.book):
        until = f"{spoken(condition.rounds_left, view.book).capitalize()} left."
    source = f"From {condition.source}." if condition.source else ""
    return " ".join(filter(None, (until, source, condition.note, effects and f"{effects}.")))


def healing_ranks(view: View, party_id: int | None) -> list[int]:
    """Those of each member who is fit to tend the others."""
    rows = view.rows(
        "SELECT c.id, count(*) FROM learned JOIN character c ON c.id = character_id"
        " WHERE key = 'healing' AND party_id = ? GROUP BY c.id",
        party_id,
    )
    return [ranks for healer, ranks in rows if not unfit(view, view.get(Character, healer))]


@marks_house_rules
def treatment_modifier(view: View, who: Patient, care: Treatment) -> Line:
    con = influences_on(view, who.character).modifier("con")
    return mortal_modifier(min(0, who.hp), who.most.value, con, who.character.nonlethal, care, view.book.health)


def timing_after_a_fight(view: View, fallen: Character) -> str:
    return "fight" if fallen.fell_day in (None, view.today) else "day"


def days_dead(view: View, character: Character) -> int:
    return view.today - character.fell_day if character.dead and character.fell_day is not None else 0


@marks_house_rules
def restoring_modifier(view: View, who: Patient, caster_level: int, in_temple: bool, modifier: int = 0) -> Line:
    character = who.character
    rules = view.book.health
    soul = Soul(
        wisdom=influences_on(view, character).modifier("wis"),
        days_dead=days_dead(view, character),
        side_effects=sum(each.kind == "side_effect" for each in who.conditions),
        wounds=[
            (each.key, each.number) for each in who.conditions if each.kind == "wound" and each.key in rules.wounds
        ],
        killed_instantly=character.dead and character.killed_instantly,
        earlier_attempt=character.further_attempts or 0,
    )
    return tampering_modifier(soul, caster_level, in_temple, modifier, rules)


def notices(view: View) -> list[Notice]:
    hurt = view.rows("SELECT id FROM character WHERE damage > 0 AND NOT dead ORDER BY damage DESC LIMIT 200")
    found = []
    for who in patients(view, [view.get(Character, row_id) for (row_id,) in hurt]):
        name = who.character.name
        link = Link(Subject.AFTERMATH, who.character.party_id)
        if who.is_untreated:
            found.append(Notice(f"{name} is down, and must be treated on the Mortal Wounds table.", link))
        elif who.hp <= 0:
            found.append(Notice(f"{name} is dying, and needs {count(1 - who.hp, 'hit point')} of healing.", link))
    return found[:MOST_NOTICES]
