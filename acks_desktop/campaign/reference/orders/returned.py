"""An order form that has come back filled in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from acks_desktop.campaign.base import validation
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.links import Link
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.players import players
from acks_desktop.campaign.reference.orders.actions import Untaken, carry_out
from acks_desktop.campaign.reference.orders.lines import OrderLine, difference_in
from acks_desktop.campaign.reference.orders.sheets import (
    REWORDED,
    Change,
    Stamp,
    campaign_mark,
    change_for,
    given_this_month,
    order_sheet,
    pieces_of,
    player_mark,
)
from acks_desktop.core.errors import ItemRefusal, Refusal

_FIELD_NAME = re.compile(r"orders-(\w+)-(\d{1,9})-(\w+)-(.+)")
_LONGEST_ORDER = 300  # but for free text


class Filled(NamedTuple):
    name: str
    tooltip: str
    typed: str


class Unread(NamedTuple):
    text: str
    line: OrderLine | None = None  # if other words on it could be read
    typed: str = ""
    untaken: Untaken | None = None
    change: Change | None = None  # if it was read, but could not be done


def _unread(line: OrderLine, typed: str, text: str, why: str, cause: str = "") -> Unread:
    return Unread(text, line, typed, Untaken.of(line, typed, why, cause))


@dataclass
class ReturnedForm:
    player: str
    about: Link | None = None  # whose news it is, when a line's own subject is gone
    changes: list[Change] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    doubt: str = ""  # why none of it should be carried out unless the judge says so


def read_form(view: View, file_name: str, fields: Sequence[Filled]) -> ReturnedForm:
    """A form that is not this campaign's is refused. A line that makes no sense is only left unread."""
    ours = [(found, each) for each in fields if (found := _FIELD_NAME.fullmatch(each.name))]
    if not ours:
        raise Refusal(f"{file_name} has fields, but none is a line of a packet's order form.")
    stamps = {Stamp(found[1], int(found[2]), found[3]) for found, _ in ours}
    if len(stamps) > 1:
        raise Refusal(f"{file_name} holds more than one order form. Save each as a file of its own.")
    (stamp,) = stamps
    if stamp.campaign != campaign_mark(view):
        raise Refusal(f"{file_name} is an order form of another campaign.")
    player = next((each for each in players(view) if player_mark(each) == stamp.player), None)
    if player is None:
        raise Refusal(f"{file_name} was made for a player whom the campaign no longer has by that name.")
    form = ReturnedForm(player.name, player.own[0])
    if stamp.month != view.settings.open_month:
        months = map(view.calendar.show_month, (stamp.month, view.settings.open_month))
        form.doubt = "{} is for another month: {}, and not {}.".format(file_name, *months)
    lines = order_sheet(view, player).lines
    order = {key: line.place for key, line in lines.items()}
    given = given_this_month(view)
    for found, filled in sorted(ours, key=lambda pair: order.get(pair[0][4], 0)):
        if filled.typed.strip():
            _read_line(
                view, form, lines.get(found[4]), filled, [*given.get(found[4], []), *given.get(found[4] + REWORDED, [])]
            )
    return form


def _read_line(view: View, form: ReturnedForm, line: OrderLine | None, filled: Filled, given: list[str]) -> None:
    typed = validation.text(filled.typed[: validation.LONGEST_TEXT]).replace("\r\n", "\n").replace("\r", "\n")
    if line is None:
        if typed.strip() not in given:
            why = f"is about something that {form.player} no longer has"
            untaken = form.about and Untaken(form.about, filled.tooltip, typed, "came too late")
            form.unread.append(Unread(f"{filled.tooltip}: “{typed[:80]}” {why}.", untaken=untaken))
        return
    if filled.tooltip and not filled.tooltip.startswith(f"{line.subject}: "):
        why = f"was written before this became {line.subject}"
        form.unread.append(_unread(line, typed, f"{filled.tooltip}: “{typed[:80]}” {why}.", "came too late"))
        return
    if line.kind != "text" and len(typed) > _LONGEST_ORDER:
        form.unread.append(
            _unread(
                line, typed, f"{line.title}: An order can have at most {_LONGEST_ORDER} characters.", "was too long"
            )
        )
        return
    for piece in pieces_of(view, line, typed):
        if piece in given and (line.kind != "standing" or difference_in(piece)):
            given.remove(piece)
            continue
        try:
            if change := change_for(view, line, piece):
                form.changes.append(change)
        except Refusal as refusal:
            cause = "" if line.secretive else str(refusal)
            if piece not in given:  # as it is once it has been reworded
                form.unread.append(
                    _unread(line, piece, f"{line.title}: {refusal}", "was unclear, or not possible", cause)
                )


def try_out(campaign: Campaign, form: ReturnedForm) -> list[str]:
    """Rehearse it, and leave unread whatever the campaign refuses. Gives the warnings of the rest."""
    while True:
        try:
            with campaign.step("Try orders", rehearsal=True) as tx:
                carry_out(tx, form.changes)
        except ItemRefusal as refusal:
            refused = form.changes.pop(refusal.index)
            text = f"{refused.line.title}: “{refused.typed[:80]}” cannot be done. {refusal}"
            cause = "" if refused.line.secretive == "always" else str(refusal)
            unread = _unread(refused.line, refused.typed, text, "could not be done", cause)
            form.unread.append(unread._replace(change=refused))
        else:
            return tx.outcome.warnings
