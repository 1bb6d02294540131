"""A packet's map, which gives up some of its page if the whole key will then fit below it."""

from acks_desktop.pdf.column import Strip, height_of
from acks_desktop.pdf.leaves import SIZES, Leaves
from acks_desktop.pdf.map import MapContents, map_page
from acks_desktop.pdf.parts import Parts

_MOST_YIELDED = 0.3  # of the page
_SLACK = 34  # for the second column's heading, and columns that cannot be made even


def map_leaves(parts: Parts, contents: MapContents, paper: str) -> Leaves:
    leaves = parts.leaves()
    column = leaves.column(SIZES[0], 2)
    strips = []
    for entry in contents.key:
        strips += [*column.entry(f"{entry.number} {entry.title}", entry.setting), *column.prose(entry.note, indent=8)]
    key = column.section("Hex key", strips)
    needed = height_of(key) / 2 + _SLACK if key else 0
    is_short = needed <= leaves.height * _MOST_YIELDED
    (picture,) = map_page(parts, contents, paper, needed if is_short else 0)
    leaves.flow([Strip(picture.height, lambda pen, area: pen.place(picture, area.x, area.top))])
    if not is_short:
        leaves.turn()
    leaves.flow(key, 2)
    leaves.rule_the_rest()
    return leaves
