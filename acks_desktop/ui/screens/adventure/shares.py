"""Each one's share of the spoils, which can be typed over."""

from functools import partial

from acks_desktop.campaign.adventure.aftermath import actions
from acks_desktop.campaign.adventure.aftermath.queries import Portion
from acks_desktop.campaign.people.hirelings.henchman_actions import set_terms
from acks_desktop.core.money import WHOLE, gp, parse_rate, percent
from acks_desktop.core.numbers import figure, parse_decimal
from acks_desktop.ui.panels.subjects import SubjectPage
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table

HOW_TO_SHARE = "Type over a share to change it. A percentage is of the employer's."


def _shares(rate: int) -> str:
    return figure(rate / WHOLE)


def _set(page: SubjectPage[int], kind: str, portion: Portion, typed: str) -> None:
    if typed.strip().endswith("%") and kind == "treasure" and portion.cut:
        page.do(f"The share of {portion.name}", set_terms, portion.id, treasure_share=parse_rate(typed))
        return
    shares = int(parse_decimal(typed.replace("½", ".5")) * WHOLE) if typed.strip() else None
    page.do(f"Shares for {portion.name}", actions.set_shares, page.subject, portion.id, **{kind: shares})


def shares_table(page: SubjectPage[int]) -> Table[Portion]:
    """For the party that is the page's subject."""
    shared: list[Column[Portion]] = [
        Column("Name", lambda each: each.name, width=152),
        Column(
            "Shares",
            lambda each: percent(each.cut) if each.cut else _shares(each.treasure_shares),
            str,
            56,
            True,
            edit=partial(_set, page, "treasure"),
        ),
        Column("Treasure", lambda each: each.treasure.value or None, gp, 100, True),
        Column("XP shares", lambda each: each.xp_shares, _shares, 72, True, edit=partial(_set, page, "xp")),
        figure_column("XP", lambda each: each.xp.value or None if each.xp else None, 60),
        Column("", lambda each: each.note, ink=lambda each: "good" if each.note.startswith("Rea") else "muted"),
    ]
    return Table("Shares", Layout(shared, lambda each: each.id), sortable=False)
