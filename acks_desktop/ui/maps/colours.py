"""Realms' colours. A sovereign has a hue, its vassals have shades of that, and no two neighbours are alike."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from colorsys import hls_to_rgb, rgb_to_hls
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from acks_desktop.core.figures import mixed

TINTS = ("#a8322d", "#2f5fa3", "#7b3f98", "#c07a12", "#1d7f78", "#b0457f", "#4a4fb0", "#6b4a23")
_SHADES = (  # hue, lightness
    (0.012, 0.2),
    (-0.025, -0.08),
    (-0.025, 0.32),
    (0.03, 0.08),
    (0.008, -0.11),
    (-0.035, 0.12),
)
_GOLDEN = 0.381966
_ALIKE = 0.06  # of the circle of hues


class Colouring(NamedTuple):
    land: str
    border: str  # the sovereign's, so that one line runs round a whole realm

    @property
    def line(self) -> str:
        return mixed(self.border, "#000000", 1 / 3)


@lru_cache(1024)
def _hls(colour: str) -> tuple[float, float, float]:
    red, green, blue = (each / 255 for each in bytes.fromhex(colour[1:]))
    return rgb_to_hls(red, green, blue)


@lru_cache(1024)
def _varied(colour: str, hue: float, lightness: float) -> str:
    own_hue, own_lightness, saturation = _hls(colour)
    light = min(max(own_lightness, 0.3), 0.55) + lightness
    return (
        "#"
        + bytes(round(255 * each) for each in hls_to_rgb((own_hue + hue) % 1, light, min(saturation * 1.45, 1))).hex()
    )


def _hues(domain_id: int) -> Iterator[str]:
    """Its own first, so that a realm keeps its colour from map to map and from month to month."""
    yield from (TINTS[(domain_id - 1 + shift) % len(TINTS)] for shift in range(len(TINTS)))
    yield from (_varied(TINTS[0], turn * _GOLDEN, 0) for turn in count(1))


def _shades(colour: str, first: int) -> Iterator[str]:
    yield from (_varied(colour, *_SHADES[(first + shift) % len(_SHADES)]) for shift in range(len(_SHADES)))
    yield from (_varied(colour, turn / 200, turn * _GOLDEN % 0.5 - 0.2) for turn in count(1))


def _is_like(colour: str, other: str) -> bool:
    return abs((_hls(colour)[0] - _hls(other)[0] + 0.5) % 1 - 0.5) < _ALIKE


def realm_colours(
    chains: Mapping[int, tuple[int, ...]], touching: Iterable[tuple[int, int]], chosen: Mapping[int, str]
) -> dict[int, Colouring]:
    """For the domains that are shown, each with its lieges from the sovereign down and then itself.

    A colour that the judge has `chosen` is kept, and the vassals under it are shades of it.
    """
    beside: dict[int, set[int]] = defaultdict(set)
    realms_beside: dict[int, set[int]] = defaultdict(set)
    for one, other in touching:
        beside[one].add(other)
        realms_beside[chains[one][0]].add(chains[other][0])
    colours = dict(chosen)
    for sovereign in sorted({chain[0] for chain in chains.values()} - colours.keys()):
        taken = {colours[other] for other in realms_beside[sovereign] if other in colours}
        unlike = (
            hue for hue, _ in zip(_hues(sovereign), TINTS, strict=False) if not any(_is_like(hue, t) for t in taken)
        )
        colours[sovereign] = next(unlike, "") or next(hue for hue in _hues(sovereign) if hue not in taken)
    for vassal in sorted(chains.keys() - colours.keys()):
        chain = chains[vassal]
        lord = next((each for each in reversed(chain) if each in chosen), chain[0])
        taken = {colours[other] for other in beside[vassal] if other in colours}
        colours[vassal] = next(shade for shade in _shades(colours[lord], vassal) if shade not in taken)
    return {each: Colouring(colours[each], colours[chain[0]]) for each, chain in chains.items()}
