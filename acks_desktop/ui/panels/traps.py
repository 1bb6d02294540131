"""Springing a trap on some of a party."""

from collections.abc import Sequence

from acks_desktop.campaign.adventure.delves.trap_actions import spring_trap
from acks_desktop.campaign.people.parties.company import company_of
from acks_desktop.campaign.people.parties.marching import marching_order
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.world.traps import trap_in, trap_text
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import STRETCH, column, label, prose, scrolled
from acks_desktop.ui.widgets.fields import Choice, Tick, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form


def ask_to_spring(page: Acting, party_id: int, level: int, feature: str = "", caught: Sequence[int] = ()) -> None:
    """`feature` is the description of the room, which may name the trap."""
    book = page.desk.book
    traps = {each.name: each for each in book.dungeons.traps}
    with page.desk.read() as view:
        members = {each.id: each.name for each in marching_order(view, company_of(view, party_id))}
    if not members:
        raise Refusal("Nobody is in that party.")
    trap = Choice("trap", "Trap", {name: name for name in traps})
    depth = whole_field("level", "Dungeon level")
    which = Form([trap, depth])
    victims = Form([Tick(str(each), name) for each, name in members.items()], 1)
    rolls = Form(
        [
            real_dice_field("any attack, saves, then damage"),
            whole_field("modifier", "Modifier to saves", placeholder="0"),
        ]
    )
    about = prose("", "muted")
    named = trap_in(feature, book)
    which.show_values({"trap": named and named.name, "level": level})
    victims.show_values({str(each): True for each in caught or (members if named and named.does.aim == "all" else ())})

    def describe() -> None:
        try:
            about.setText(trap_text(traps[trap.value()], max(1, depth.value()), book))
        except Refusal:  # half typed
            about.clear()

    def submit() -> None:
        ids = [int(each) for each, is_caught in victims.values().items() if is_caught]
        given = {key: value for key, value in (which.values() | rolls.values()).items() if value is not None}
        page.do(f"Spring a trap: {trap.text().lower()}", spring_trap, character_ids=ids, **given)

    which.typing.connect(describe)
    describe()
    body = (which, about, label("Whom it catches", "heading"), scrolled(column(victims, STRETCH)), rolls)
    Dialog(page, "Spring a trap", "Spring", submit, *body, width=560).open()
