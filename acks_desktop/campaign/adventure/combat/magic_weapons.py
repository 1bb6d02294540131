"""The magic of the weapons and ammunition that are brought to a fight."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from acks_desktop.campaign.base.view import View
from acks_desktop.rules.combat.enchantments import WeaponMagic
from acks_desktop.rules.combat.profile import Profile
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.treasure.finds import HiddenTraits

Arms = dict[str, WeaponMagic]  # by the item's name


def arms_of(view: View, character_ids: Sequence[int]) -> dict[int, Arms]:
    found: dict[int, Arms] = defaultdict(dict)
    for owner, name, key, stored in view.rows_again(
        "SELECT character_id, name, magic_key, lore FROM item WHERE magic AND key != ''"
        f" AND character_id IN ({', '.join(map(str, character_ids))})"
    ):
        found[owner][name] = _magic_of(key, stored, view.book)
    return found


@lru_cache(500)
def _magic_of(key: str, lore: str, book: Rulebook) -> WeaponMagic:
    listed = book.magic_items.get(key)
    traits = HiddenTraits.model_validate_json(lore)
    return WeaponMagic(
        beheads=bool(listed and listed.beheads),
        slays=traits.slays,
        mind=traits.mind,
        nature=listed.nature if listed else (),
    )


def arms_by_name(profile: Profile, book: Rulebook) -> Arms:
    """Of an NPC who is not on the roster, and so has no items."""
    names = {strike.name for routine in profile.routines for strike in routine.strikes if strike.magic}
    return {
        name: WeaponMagic(beheads=book.magic_items[key].beheads, nature=book.magic_items[key].nature)
        for name in names
        if (key := book.magic_items.find(name))
    }
