"""The spells that someone can cast, with the slots that are left."""

from collections.abc import Iterator
from functools import partial

from acks_desktop.campaign.adventure.casting.offer import Offer, Situation
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.campaign.people.roster.repertoire import SpellRow, cast_today, spell_rows
from acks_desktop.campaign.people.roster.spell_actions import cast_spell
from acks_desktop.core.numbers import count, ordinal
from acks_desktop.rules.combat.elements import with_elements
from acks_desktop.rules.roster.magic import SpellForm, as_cast, level_for, ways_of, ways_to_cast
from acks_desktop.rules.sinkholes import level_shift
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.store.tables.roster import Character


def offers(view: View, situation: Situation) -> Iterator[Offer]:
    if situation.user.character:
        yield from _of_a_character(view, situation.user.character, situation)


def key_of(spell: str) -> str:
    return f"spell {spell}"


def _of_a_character(view: View, caster: Character, situation: Situation) -> Iterator[Offer]:
    magic = view.book.classes[caster.class_key].magic
    if magic is None:
        return
    slots = statistics_of(view, caster).spells_per_day
    cast = cast_today(view, caster)
    for row in spell_rows(view, caster):
        left = slots[row.level - 1] - cast[row.level - 1] if row.can_cast else 0
        level = magic.caster_level[caster.level - 1]
        text = row.description
        listed = view.book.spells.get(row.key)
        if listed and (shift := _shift(view, caster, row, situation.sinkhole)):
            level = max(1, level + shift)
            text = f"On this ground it is cast {count(abs(shift), 'level')} {'higher' if shift > 0 else 'lower'}. "
            text += as_cast(listed, row.reversed, level, situation.user.profile.ranks)
        yield Offer(
            key=key_of(row.name),
            name=row.name,
            left=f"{ordinal(row.level)} level, {max(0, left)} left" if row.can_cast else row.status.lower(),
            is_spent=left <= 0,
            text=text,
            ways=with_elements(ways_to_cast(listed, row.reversed) if listed else _invented(row), situation.user.stance),
            level=level_for(listed, row.reversed, level, situation.user.profile.ranks) if listed else level,
            reach=listed.range_of(row.reversed) if listed else "",
            spend=partial(cast_spell, character_id=caster.id, name=row.name),
            is_spell=True,
            spell_level=row.level,
            verb="casts",
        )


def _invented(row: SpellRow) -> dict[str, Ability]:
    return ways_of(row.name, [Ability.model_validate(each) for each in row.known.does] if row.known else [])


def _shift(view: View, caster: Character, row: SpellRow, sinkhole: str) -> int:
    magic = view.book.classes[caster.class_key].magic
    if not (magic and sinkhole):
        return 0
    form = SpellForm(row.key, row.reversed, row.name, row.level, "")
    return level_shift(sinkhole, caster.alignment, magic.kind == "divine", form, view.book.further.sinkholes)
