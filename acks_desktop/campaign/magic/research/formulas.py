"""Writing down what a caster has learned to make or cast."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.magic.research.offered_designs import listed_rituals
from acks_desktop.campaign.magic.research.quotes import formula_for
from acks_desktop.rules.research.designs import Design, RitualDesign
from acks_desktop.store.tables.research import Formula


def write_formula(
    tx: Tx, owner_id: int, kind: str, design: Design, monster: str = "", *, is_sample: bool = False
) -> bool:
    """Gives whether it is new."""
    saved = design.model_dump(mode="json", exclude_defaults=True)
    known = formula_for(tx, owner_id, kind, design)
    if known and (is_sample or not known.is_sample):
        known.monster = known.monster or monster
        return False
    tx.add(
        Formula(character_id=owner_id, kind=kind, name=design.name, design=saved, is_sample=is_sample, monster=monster)
    )
    return True


def learn_ritual(tx: Tx, caster_id: int, design: RitualDesign, monster: str) -> None:
    """With its reverse."""
    listed = tx.book.research.rituals.listed
    pair = {design.key, listed[design.key].reverses} - {""} if design.key in listed else set()
    forms = [each for each in listed_rituals(tx).values() if pair & {each.key, listed[each.key].reverses}]
    for form in forms or [design]:
        write_formula(tx, caster_id, "ritual", form, monster)
