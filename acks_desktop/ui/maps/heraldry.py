"""Coats of arms, as drawings."""

from acks_desktop.campaign.records.maps.drawing import TINCTURES, Arms

_SHIELD = "M16,8 L84,8 L84,50 Q84,80 50,96 Q16,80 16,50Z"
_DIVISIONS = {
    "": "",
    "per_pale": "M50,8 L84,8 L84,50 Q84,80 50,96Z",
    "per_fess": "M16,50 L84,50 Q84,80 50,96 Q16,80 16,50Z",
    "quarterly": "M50,8 L84,8 L84,50 L50,50Z M16,50 L50,50 L50,96 Q16,80 16,50Z",
    "chief": "M16,8 L84,8 L84,27 L16,27Z",
    "pale": "M38,8 L62,8 L62,89.4 L50,96 L38,89.4Z",
    "fess": "M16,34 L84,34 L84,50 L83,60 L17,60 L16,50Z",
    "bend": "M16,8 L29,8 L82,64 L78,73 L72,81 L16,22Z",
    "chevron": "M50,30 L82,64 L78,73 L74,78 L50,52 L26,78 L22,73 L18,64Z",
    "cross": "M42,8 L58,8 L58,36 L84,36 L84,52 L58,52 L58,91.8 L50,96 L42,91.8 L42,52 L16,52 L16,36 L42,36Z",
}
_CHARGES = {
    "": "",
    "star": "M50,24 L55.6,41 L74,41 L59,52 L65,69 L50,58.5 L35,69 L41,52 L26,41 L44.4,41Z",
    "roundel": "M67,47 C67,70 33,70 33,47 C33,24 67,24 67,47Z",
    "lozenge": "M50,22 L68,48 L50,74 L32,48Z",
    "crescent": "M40,28 C16,42 31,70 50,70 C69,70 84,42 60,28 C72,44 61,56 50,56 C39,56 28,44 40,28Z",
    "crown": "M31,63 L26,33 L40,46 L50,27 L60,46 L74,33 L69,63Z",
    "tower": "M35,72 L38,40 L33,36 L33,24 L41,24 L41,30 L46,30 L46,24 L54,24 L54,30 L59,30 L59,24 L67,24 L67,36 "
    "L62,40 L65,72 L55,72 L55,60 Q50,52 45,60 L45,72Z",
    "sword": "M50,14 L55,23 L55,58 L66,58 L66,65 L53.5,65 L53.5,80 L46.5,80 L46.5,65 L34,65 L34,58 L45,58 L45,23Z",
    "tree": "M45,76 L46,59 C22,64 22,38 36,37 C34,16 66,16 64,37 C78,38 78,64 54,59 L55,76Z",
}


def arms_drawing(arms: Arms) -> str:
    layers = (
        (_SHIELD, TINCTURES[arms.field].colour, 0),
        (_DIVISIONS[arms.division], TINCTURES[arms.second].colour, 1.5),
        (_CHARGES[arms.charge], TINCTURES[arms.charge_tincture].colour, 2),
        (_SHIELD, "none", 4),
    )
    paths = "".join(
        f'<path d="{outline}" fill="{fill}" stroke="{"#33291f" if width else "none"}" stroke-width="{width}"/>'
        for outline, fill, width in layers
        if outline
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><g stroke-linejoin="round">{paths}</g></svg>'
