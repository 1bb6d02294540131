"""What an elementalist's spells become."""

from collections.abc import Mapping

from acks_desktop.rules.combat.profile import Stance
from acks_desktop.rules.tables.abilities import Ability

_ELEMENTS = ("air", "earth", "fire", "water")


def with_elements(ways: Mapping[str, Ability], caster: Stance) -> dict[str, Ability]:
    """A magic missile can be of the caster's element, which is then the usual way, and its elementals are hardier."""
    own = [element for element in _ELEMENTS if caster.has(f"damage_a_die.{element}")]
    found: dict[str, Ability] = {}
    for name, way in ways.items():
        if "magic_missile" in way.nature:
            found |= {f"Of {element}": way.but(nature=(*way.nature, element)) for element in own}
        found[name] = way
        if way.summons and (more := caster.total(*(f"hp_a_die.{nature}" for nature in way.nature))):
            found[name] = way.but(summons=way.summons.model_copy(update={"hp_a_die": more}))
    return found
