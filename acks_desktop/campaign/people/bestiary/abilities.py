"""What the judge's own spell, item or monster does, as the one form words it."""

from collections.abc import Mapping
from typing import Any, TypedDict, TypeVar, get_args

from pydantic import ValidationError

from acks_desktop.campaign.base.validation import Check, checked, one_of, whole
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.combat.profile import combat_conditions
from acks_desktop.rules.roster.build import SAVES
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.abilities import DEATH, DRAIN, Ability
from acks_desktop.rules.tables.amounts import parse_amount, parse_duration
from acks_desktop.rules.tables.effects import TARGET_NAMES, Effect, Nature

A = TypeVar("A", bound=Ability)
TARGETS = {
    "one": "One foe",
    "some": "Several foes, or an area",
    "enemies": "All foes",
    "one friend": "One friend",
    "some friend": "Several friends",
    "allies friend": "All friends",
    "self": "Its user",
    "all": "Everyone",
}
NATURES = {
    each: each.capitalize()
    for each in ("fire", "cold", "lightning", "acid", "poison", "gas", "disease", "curse", "sound", "gaze", "illusion")
}


class AbilityFields(TypedDict, total=False):
    targets: str
    most: str
    touch: bool
    save: str | None
    save_bonus: int
    half: bool
    damage: str
    nature: str
    ongoing: bool
    heals: str
    inflicts: str
    levels: int
    changes: Mapping[str, int]  # an amount for each statistic
    lasts: str


def harms(book: Rulebook) -> dict[str, str]:
    """What can be inflicted, by key."""
    offered = sorted((each.name, key) for key, each in combat_conditions(book).items() if not each.automatic)
    return {"": "None", DEATH: "Death", DRAIN: "Levels drained"} | {key: name for name, key in offered}


def _is_plain(effect: Effect) -> bool:
    return effect.target in TARGET_NAMES and effect == Effect(target=effect.target, amount=effect.amount)


def fields_of(ability: Ability) -> AbilityFields:
    friendly = f"{ability.aim} friend"
    return {
        "targets": friendly if friendly in TARGETS and (ability.helps or ability.aim == "allies") else ability.aim,
        "most": str(ability.most or ""),
        "touch": ability.touch,
        "save": ability.save or "",
        "save_bonus": ability.save_bonus,
        "half": ability.half,
        "damage": str(ability.damage or ""),
        "nature": next((each for each in ability.nature if each in NATURES), ""),
        "ongoing": ability.ongoing,
        "heals": str(ability.heals or ""),
        "inflicts": ability.inflicts,
        "levels": ability.levels,
        "changes": {each.target: each.amount for each in ability.effects if _is_plain(each)},
        "lasts": str(ability.lasts or ""),
    }


def unless_blank(parse: Check) -> Check:
    return lambda typed: parse(typed) if typed and typed.strip() else None


def _checks(old: Ability, book: Rulebook) -> dict[str, Check]:
    statistic = one_of("a statistic", TARGET_NAMES)
    change = whole("A change", -1000, 1000)
    return {
        "targets": one_of("a choice of targets", TARGETS),
        **dict.fromkeys(("most", "damage", "heals"), unless_blank(parse_amount)),
        "save": unless_blank(one_of("a saving throw", SAVES)),
        "save_bonus": whole("The modifier", -20, 20),
        "nature": one_of("a kind of harm", ("", *get_args(Nature))),
        "inflicts": one_of("a condition", {*harms(book), old.inflicts}),
        "levels": whole("The levels drained", 0, 20),
        "changes": lambda changes: [Effect(target=statistic(key), amount=change(by)) for key, by in changes.items()],
        "lasts": unless_blank(parse_duration),
        **dict.fromkeys(("touch", "half", "ongoing"), bool),
    }


def changed_ability(old: A, fields: Mapping[str, Any], book: Rulebook) -> A:
    """Whatever the form does not show is kept."""
    values = checked(fields, _checks(old, book))
    if targets := values.pop("targets", ""):
        values["aim"] = targets.removesuffix(" friend")
        values["helps"] = targets.endswith(" friend")
    if "nature" in values:
        unshown = (each for each in old.nature if each != fields_of(old)["nature"])
        values["nature"] = tuple(dict.fromkeys(filter(None, (values["nature"], *unshown))))
    if "changes" in values:
        values["effects"] = (*values.pop("changes"), *(each for each in old.effects if not _is_plain(each)))
    ability = old.but(**values)
    _refuse_nonsense(ability)
    return ability


def _refuse_nonsense(ability: Ability) -> None:
    faults = (
        (ability.heals and ability.damage, "heals", "It cannot both heal and do damage."),
        (ability.half and not ability.damage, "half", "There is no damage to halve."),
        (ability.half and not ability.save, "half", "It allows no save."),
        (ability.save_bonus and not ability.save, "save_bonus", "It allows no save."),
        (ability.ongoing and not (ability.damage or ability.latches), "ongoing", "It does no damage."),
        (ability.most and ability.aim in ("one", "self"), "most", "It has only one target."),
        (ability.levels and ability.inflicts != DRAIN, "levels", "Its condition must be “Levels drained”."),
        (ability.lasts and ability.inflicts in (DEATH, DRAIN), "lasts", "That does not wear off."),
    )
    for is_broken, field, cause in faults:
        if is_broken:
            raise Refusal(cause, field=field)
    try:
        type(ability).model_validate(ability.model_dump(mode="json", exclude_defaults=True))
    except ValidationError as error:
        cause = error.errors()[0].get("ctx", {}).get("error", "it makes no sense")
        raise Refusal(f"That does not fit the rest of what it does: {cause}.") from None
