"""The terrains of a campaign: those of the rules, and the judge's own."""

from acks_desktop.campaign.base.validation import one_of
from acks_desktop.campaign.base.view import View
from acks_desktop.rules.tables.maps import MapRules, Terrain
from acks_desktop.store.tables.maps import OwnTerrain

OWN_CODES = range(100, 256)


class PicturedTerrain(Terrain):
    picture: bytes = b""  # a square PNG, shown in place of its glyph


def own_key(code: int) -> str:
    return f"own_{code}"


def map_rules(view: View) -> MapRules:
    rules = view.book.maps
    own = {own_key(each.code): PicturedTerrain(**each.model_dump(exclude={"id"})) for each in view.all(OwnTerrain)}
    if not own:
        return rules
    return MapRules(
        **{name: getattr(rules, name) for name in MapRules.model_fields} | {"terrains": rules.terrains | own}
    )


def terrain_code(view: View, key: str) -> int:
    """An empty key is a blank hex."""
    terrains = map_rules(view).terrains
    return terrains[one_of("a terrain", terrains)(key)].code if key else 0
