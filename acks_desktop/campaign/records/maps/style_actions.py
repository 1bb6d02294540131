"""How things look: the style of a name, a site's symbol, and a domain's colour and arms."""

from typing import TypedDict, Unpack

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, colour, number, one_of
from acks_desktop.campaign.records.maps.drawing import CHARGES, DIVISIONS, LARGEST_LETTERS, TINCTURES, Arms
from acks_desktop.campaign.records.maps.happenings import redrawing_sites
from acks_desktop.campaign.records.maps.insets import match_copies, original_of
from acks_desktop.campaign.records.maps.looks import look_of, stored_look
from acks_desktop.campaign.records.maps.terrain import square_picture
from acks_desktop.core.figures import Face
from acks_desktop.core.hexes import Point
from acks_desktop.core.names import clean_name
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.maps import Heraldry, MapIcon, MapLabel, Site

_LOOK_CHECKS: dict[str, Check] = {
    "size": number("The size", 0, LARGEST_LETTERS),
    "angle": number("The angle", -360, 360),
    "curve": number("The curve", -180, 180),
    "shift": lambda shift: shift and tuple(round(number("The distance", -200, 200)(each), 2) for each in shift),
    "face": one_of("a style of lettering", ("", *map(str, Face))),
    "colour": lambda value: value.strip() and colour(value),
}
_TINCTURE = one_of("a tincture", TINCTURES)
_ARMS_CHECKS: dict[str, Check] = {
    "field": _TINCTURE,
    "division": one_of("a division of a shield", DIVISIONS),
    "second": _TINCTURE,
    "charge": one_of("a charge", CHARGES),
    "charge_tincture": _TINCTURE,
}


class LookChanges(TypedDict, total=False):
    size: float
    angle: float
    curve: float
    shift: Point | None
    face: str
    colour: str


def style_name(tx: Tx, table: type[Site | MapLabel], row_id: int, **changes: Unpack[LookChanges]) -> None:
    row = tx.get(table, row_id)
    row.look = stored_look(look_of(row.look)._replace(**checked(changes, _LOOK_CHECKS)))


def set_symbol(tx: Tx, site_id: int, kind: str, icon_id: int | None = None) -> None:
    """An icon changes only how a site is drawn: to the rules it is still of its kind."""
    site = original_of(tx, tx.get(Site, site_id))
    with redrawing_sites(tx):
        site.kind = one_of("a kind of site", tx.book.maps.sites)(kind)
        site.icon_id = icon_id and tx.get(MapIcon, icon_id).id
    match_copies(tx)


def add_icon(tx: Tx, name: str, picture: bytes) -> int:
    return tx.add(MapIcon(name=clean_name(name), picture=square_picture(picture))).id


def remove_icon(tx: Tx, icon_id: int) -> None:
    """Its sites go back to the symbols of their kinds."""
    tx.delete(tx.get(MapIcon, icon_id))


def set_livery(tx: Tx, domain_id: int, colour: str = "", arms: Arms | None = None) -> None:
    """With no colour, a vassal is a shade of its liege's, and a sovereign is unlike its neighbours."""
    chosen = checked({"colour": colour}, _LOOK_CHECKS)["colour"]
    blazon = checked(arms._asdict(), _ARMS_CHECKS) if arms else {}
    tx.delete(*tx.all(Heraldry, domain_id=tx.get(Domain, domain_id).id))
    if chosen or blazon:
        tx.add(Heraldry(domain_id=domain_id, colour=chosen, arms=blazon))
