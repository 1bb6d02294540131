"""Today's warnings, kept short: each player's first, like ones together, and none that the judge has dismissed."""

import re
from typing import NamedTuple

from acks_desktop.campaign.base import agenda
from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.players import players
from acks_desktop.campaign.records.journal.subjects import main_link, name_of
from acks_desktop.store.tables.journal import DismissedWarning

_PARTICULARS = re.compile(r"[−+]?\d[\d,.]*|\b[A-Z][\w'’-]*")


class Matters(NamedTuple):
    player: str  # empty for the rest of the world
    groups: list[list[Notice]]


class Attention(NamedTuple):
    matters: list[Matters]
    dismissed: int


def _pattern(view: View, notice: Notice) -> str:
    """Its words without its names and figures, which is what like warnings share."""
    holder = notice.link and main_link(notice.link)
    name = name_of(view, holder) if holder and holder.id else ""
    text = notice.text.replace(name, "") if name else notice.text
    return " ".join(_PARTICULARS.sub("", text).split()[:4])


def _holder(view: View, link: Link) -> Link:
    """What a player could hold: for a town, its domain."""
    if link.subject == Subject.TOWN:
        return Link(Subject.DOMAIN, view.value("SELECT domain_id FROM town WHERE id = ?", link.id))
    return main_link(link)


def attention(view: View) -> Attention:
    dismissed = {text for (text,) in view.rows("SELECT text FROM dismissedwarning")}
    everyone = players(view)
    holders = {link: each.name for each in reversed(everyone) for link in each.own}
    grouped: dict[str, dict[str, list[Notice]]] = {name: {} for name in (*(each.name for each in everyone), "")}
    notices = agenda.warnings(view)
    shown = [each for each in notices if each.text not in dismissed]
    for notice in shown:
        player = holders.get(_holder(view, notice.link), "") if notice.link else ""
        grouped[player].setdefault(_pattern(view, notice), []).append(notice)
    matters = [Matters(player, list(groups.values())) for player, groups in grouped.items() if groups]
    return Attention(matters, len(notices) - len(shown))


def forget_dismissals(tx: Tx) -> None:
    """Of warnings that no longer stand, so that one is shown if it comes back."""
    if dismissed := tx.all(DismissedWarning):
        standing = {each.text for each in agenda.warnings(tx)}
        tx.delete(*(each for each in dismissed if each.text not in standing))
