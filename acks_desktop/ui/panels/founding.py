"""The dialog that founds a domain, from the Domains screen or from a hex."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.domains.actions import found_domain
from acks_desktop.core.money import gp
from acks_desktop.rules.domains.limits import land_price
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.choices import characters, domain_choice, ruler_choice
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed, money_field, number_field, whole_field
from acks_desktop.ui.widgets.forms import ask


def ask_to_found(
    desk: Desk,
    parent: QWidget,
    founded: Callable[[int], object],
    values: dict[str, Any],
    intro: str = "",
    also: Callable[[Tx, int], object] = lambda _tx, _id: None,
) -> None:
    """`also` runs in the same step, with the new domain's id."""
    rules = desk.book.domains
    with desk.read() as view:
        fields = [
            Typed("name", "Name"),
            ruler_choice(characters(view, "Nobody")),
            domain_choice(view, "liege_id", "Liege", "Nobody"),
            Choice("classification", "Classification", {key: kind.name for key, kind in rules.classifications.items()}),
            number_field(
                "unplaced_hexes",
                f"Size, in {rules.hex_miles}-mile hexes",
                hint=f"Such as 0.25. A hex is {rules.hex_square_miles} square miles.",
            ),
            whole_field("families", "Families", placeholder="Roll for them"),
            money_field("land_rate", "Land revenue a family", placeholder=f"Roll {rules.land_roll}"),
            money_field("stronghold", "Stronghold value", placeholder="Just enough"),
            money_field("treasury", "Treasury", placeholder="Empty"),
            Choice("race", "People", {key: race.name for key, race in rules.races.items()}),
            Tick("unsettled", "New land", hint="No stronghold or families yet: they come as it is built."),
            Tick(
                "bought", "Bought by the ruler", hint=f"At {gp(rules.acre)} an acre: {land_price(1, rules).text} a hex."
            ),
        ]

    def found(tx: Tx, given: dict[str, Any]) -> int:
        domain_id = found_domain(tx, **given)
        also(tx, domain_id)
        return domain_id

    def submit(given: dict[str, Any]) -> None:
        founded(desk.act(f"Found {given['name']}", lambda tx: found(tx, given)))

    ask(parent, "Found a domain", "Found", fields, submit, {"unplaced_hexes": 1} | values, intro=intro, across=3)
