"""The letter that opens a packet, on one page: what changed, the news, and what is coming."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from acks_desktop.campaign.reference.packets.letter import Change, Standing
from acks_desktop.campaign.reference.packets.news import News, Weight
from acks_desktop.campaign.reference.packets.packet import Packet
from acks_desktop.core.money import gold, gp
from acks_desktop.core.numbers import count, figure, signed
from acks_desktop.pdf import ornament
from acks_desktop.pdf.column import Column, Strip, height_of
from acks_desktop.pdf.fonts import BOLD, REGULAR
from acks_desktop.pdf.leaves import GUTTER, Leaves
from acks_desktop.pdf.pen import INK, SOFT, WHITE, Area, Pen

_SIZE = 9.5
_ASIDE = 158  # the width of what is coming
_MOST_STANDINGS = 9
_STANDINGS = (("", 3.4), (">Money, gp", 3.1), (">Families", 2), (">Morale", 1.6), (">Experience", 2.9))
_TITLES = {
    Weight.GRAVE: "Grave tidings",
    Weight.WRITTEN: "Word reaches you",
    Weight.NOTABLE: "Of note",
    Weight.ROUTINE: "In the ordinary course",
}
_HANG = 9


def _draw_change(
    pen: Pen, cell: Area, change: Change, show: Callable[[int], str], amount: Callable[[int], str]
) -> None:
    """Today's figure, over how far it has risen or fallen."""
    pen.text(show(change.now), cell.right, cell.top + 11.5, 10.5, BOLD, align="right", room=cell.width)
    if change.by is None:
        return
    words = f"{'up' if change.by > 0 else 'down'} {amount(abs(change.by))}" if change.by else "no change"
    used = pen.text(
        words, cell.right, cell.top + 21, 8, align="right", room=cell.width - 9, grey=INK if change.by else SOFT
    )
    if change.by:
        x = cell.right - used - 6
        tip, base = (cell.top + 15.5, cell.top + 21) if change.by > 0 else (cell.top + 21, cell.top + 15.5)
        pen.shape([(x, tip), (x + 3, base), (x - 3, base)], 0.5, INK, INK if change.by > 0 else WHITE)


def _draw_standing(standing: Standing, pen: Pen, area: Area) -> None:
    name, *cells = (each.inset(2.5) for each in area.split([share for _, share in _STANDINGS]))
    pen.label(standing.name, name, 11, REGULAR if standing.is_minor else BOLD, "left")
    changes = (standing.money, standing.families, standing.morale, standing.xp)
    shows: tuple[Callable[[int], str], ...] = (gold, figure, signed, figure)
    for cell, change, show in zip(cells, changes, shows, strict=True):
        if change:
            _draw_change(pen, cell, change, show, figure if show is signed else show)
    pen.underline(area)


def _summary(column: Column, packet: Packet) -> list[Strip]:
    """The month in a few sentences."""
    standings = packet.standings
    if not standings:
        return []
    money = sum(each.money.by or 0 for each in standings)
    families = sum(each.families.by or 0 for each in standings if each.families)
    total = gp(sum(each.money.now for each in standings))
    moved = f"has {'risen' if money > 0 else 'fallen'} by {gp(abs(money))}, to" if money else "has stayed at"
    sentences = [f"Since {packet.since}, all that you and yours hold in coin {moved} {total}."]
    if families:
        sentences.append(
            f"Your lands have {'gained' if families > 0 else 'lost'} {count(abs(families), 'family', 'families')}."
        )
    sentences += packet.lands_changed[:3]
    earners = [each for each in standings if each.xp and not each.is_minor][:3]
    sentences += [
        f"{each.name} has earned {figure(by)} XP." for each in earners if each.xp and (by := each.xp.by or 0) > 0
    ]
    rising = [each for each in standings if each.level_earned][:3]
    sentences += [f"{each.name} has the experience for level {each.level_earned}." for each in rising]
    owing = [each.name for each in standings if each.money.now < 0][:3]
    sentences += [f"{name} is in debt." for name in owing]
    strips = column.prose(" ".join(sentences))
    strips[0].lead = 5
    return strips


def _changes(column: Column, packet: Packet) -> list[Strip]:
    """Those who only serve come last, and are left to their statements if nothing has changed, or there is no room."""
    standings = packet.standings
    changed = [each for each in standings if not each.is_minor or each.money.by or (each.xp and each.xp.by)]
    strips = [Strip(25, partial(_draw_standing, each)) for each in changed[:_MOST_STANDINGS]]
    if not strips:
        return []
    others = len(standings) - len(strips)
    unchanged = "" if len(changed) > len(strips) else ", with no change"
    more = column.prose(f"And {count(others, 'other')}{unchanged}.", grey=SOFT) if others else []
    return column.section("How you stand", [column.headings(_STANDINGS), *strips, *more], f"against {packet.since}")


def _line_of_news(column: Column, news: News) -> list[Strip]:
    font = BOLD if news.weight <= Weight.WRITTEN else REGULAR
    if news.weight == Weight.ROUTINE:
        column = Column(column.setter, column.width, min(column.size, 8.5))
    date = news.date + (", common talk" if news.is_common else "")
    size = column.size - 1.8
    stop = "" if news.text.endswith((".", "!", "?", "…", "”")) else "."
    lines = column.setter.wrap(news.text + stop, font, column.size, column.width - _HANG)
    if column.setter.width(lines[-1], font, column.size) + column.setter.width(date, REGULAR, size) > column.width - 20:
        lines.append("")

    def draw(place: int, pen: Pen, area: Area) -> None:
        baseline = area.top + column.size * 0.92
        pen.text(lines[place], area.x + _HANG, baseline, column.size, font)
        if not place:
            ornament.lozenge(pen, area.x + 3, baseline - 3, 1.7, INK if font == BOLD else WHITE)
        if place == len(lines) - 1:
            pen.text(date, area.right, baseline, size, align="right", room=area.width - _HANG, grey=SOFT)

    strips = [Strip(column.leading, partial(draw, place), keeps=True) for place in range(len(lines))]
    strips[0].lead = 4
    body = column.prose(news.body, indent=_HANG)
    strips[-1].keeps = bool(body)
    return [*strips, *body]


def news_strips(column: Column, news: Sequence[News]) -> list[Strip]:
    strips = []
    for weight, lines in groupby(news, lambda each: each.weight):
        strips.append(column.subheading(_TITLES[weight]))
        strips[-1].lead = 5
        strips += [strip for each in lines for strip in _line_of_news(column, each)]
    return strips


def _what_fits(column: Column, news: Sequence[News], room: float) -> tuple[list[News], list[News]]:
    """Those for the letter, and the rest. One that would take most of the page is passed over."""
    taken: list[News] = []
    passed: list[News] = []
    for place, each in enumerate(news):
        height = height_of(news_strips(column, [each]))
        if not taken or taken[-1].weight != each.weight:
            height += 5
        else:
            height -= column.leading + 1.5
        if height <= room:
            taken.append(each)
            room -= height
        elif height > 200:
            passed.append(each)
        else:
            return taken, [*passed, *news[place:]]
    return taken, passed


def _coming(column: Column, packet: Packet, room: float) -> list[Strip]:
    """The later ones wait for another month's letter."""
    strips: list[Strip] = []
    for place, each in enumerate(packet.coming):
        is_first = not place or packet.coming[place - 1].date != each.date
        lines = [*column.prose(each.date if is_first else "", font=BOLD), *column.prose(f"{each.text.rstrip('.')}.")]
        lines[0].lead = 7 if is_first else 2
        if strips and height_of([*strips, *lines]) > room:
            strips += column.prose(f"And {figure(len(packet.coming) - place)} more.", grey=SOFT)
            break
        strips += lines
    return column.section("What is coming", strips or column.prose("Nothing that you know of.", grey=SOFT))


def write_letter(leaves: Leaves, packet: Packet) -> list[News]:
    """Gives the news for which the page had no room."""
    whole = leaves.column(_SIZE)
    subtitle = " · ".join(filter(None, (packet.campaign, packet.date)))
    leaves.flow(
        [
            whole.masthead(f"For {packet.player[:120]}", subtitle),
            *_summary(leaves.column(11.5), packet),
            *_changes(whole, packet),
        ]
    )
    wide = whole.narrowed(whole.width - _ASIDE - GUTTER)
    room = leaves.room - ornament.HEADING - 30
    taken, rest = _what_fits(wide, packet.news, room)
    last = f"The letter goes on overleaf, with {count(len(rest), 'more piece')} of news." if rest else ""
    strips = [*news_strips(wide, taken), *wide.prose(last if packet.news else "Nothing that you know of.", grey=SOFT)]
    columns = [
        wide.section("What happened", strips, f"since {packet.since}"),
        _coming(leaves.column(9).narrowed(_ASIDE), packet, room),
    ]
    if not leaves.abreast(columns, (wide.width, _ASIDE)):
        leaves.flow([strip for each in columns for strip in each])
    return rest
