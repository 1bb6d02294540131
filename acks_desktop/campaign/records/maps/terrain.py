"""The terrains of a campaign: those of the rules, and the judge's own."""

from acks_desktop.campaign.base.validation import one_of
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.tables.maps import MapRules, Terrain
from acks_desktop.store.tables.maps import OwnTerrain

OWN_CODES = range(100, 256)
_LARGEST_PICTURE = 512 * 2**10


class PicturedTerrain(Terrain):
    picture: bytes | None = None  # a square PNG, shown in place of its glyph


def square_picture(picture: bytes) -> bytes:
    """Of an icon or a terrain, as the window makes it from the judge's file."""
    if not picture.startswith(b"\x89PNG\r\n\x1a\n") or len(picture) > _LARGEST_PICTURE:
        raise Refusal(f"The picture must be a PNG file of at most {_LARGEST_PICTURE // 2**10} KB.")
    return picture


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
