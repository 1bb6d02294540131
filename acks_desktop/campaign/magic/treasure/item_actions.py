"""Magic items in characters' hands: getting, identifying and mastering them."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, one_of, optional, whole
from acks_desktop.campaign.magic.treasure.queries import item_label, magic_items
from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.campaign.people.roster.magic_items import (
    hand_over,
    hidden_traits,
    keep_hidden_traits,
    restore_alignment,
    warn_of_load,
    warn_of_touching,
)
from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit
from acks_desktop.rules.treasure.finds import KINDS, Find, make, roll_magic
from acks_desktop.rules.treasure.sentience import contest, roll_mind
from acks_desktop.store.tables.roster import Character, Item

COUNTS = {
    "charges": optional(whole("The number of charges", 0, 1_000_000)),
    "quantity": optional(whole("The number", 1, 1_000_000)),
}


def _receive(tx: Tx, owner: Character, finds: Sequence[Find], cup: Cup, **how: bool) -> list[int]:
    ids = [hand_over(tx, owner, find, **how).id for find in finds]
    if cup.faces:
        tx.log_roll(
            cup, f"{owner.name} has {'; '.join(find.text for find in finds)}", Link(Subject.CHARACTER, owner.id)
        )
    warn_of_load(tx, owner)
    return ids


def give_magic_item(
    tx: Tx,
    character_id: int,
    key: str,
    *,
    identified: bool = True,
    charges: int | None = None,
    quantity: int | None = None,
    equipment: str = "",
    made: bool = False,
    new: bool = False,
) -> int:
    """What is not given, such as the charges or the kind of armor, is rolled. Of a suit and shield, gives the suit.

    One that is `new` was bought rather than found, and one that is `made` is its owner's own work.
    """
    items = magic_items(tx)
    owner = tx.get(Character, character_id)
    cup = tx.free_cup()
    given = checked({"charges": charges, "quantity": quantity}, COUNTS)
    finds = make(key if key in items else items.key_of(key, "key"), items, cup, tx.book, equipment)
    finds = tuple(find.model_copy(update={k: v for k, v in given.items() if v is not None}) for find in finds)
    if made or new:
        finds = tuple(find.newly_made() for find in finds)
    return _receive(tx, owner, finds, cup, identified=identified, made=made, used=new or made)[0]


def give_random_item(
    tx: Tx, character_id: int, kind: str, *, identified: bool = True, cup: Cup | None = None, real: Sequence[int] = ()
) -> list[int]:
    checked({"kind": kind}, {"kind": one_of("a kind of magic item", KINDS)})
    cup = cup or tx.free_cup(real)
    return _receive(tx, tx.get(Character, character_id), roll_magic(kind, cup, tx.book), cup, identified=identified)


def identify_item(tx: Tx, item_id: int) -> None:
    item = tx.get(Item, item_id)
    if item.known_as:
        told = (
            f"{tx.get(Character, item.character_id).name} learned that {item.known_as.lower()} is: {item_label(item)}"
        )
        tx.note("roster", told, Link(Subject.CHARACTER, item.character_id))
        item.known_as = ""


def lift_curse(tx: Tx, item_id: int) -> None:
    """The owner is free of it, and it is put away. It is still cursed for whoever takes it up again."""
    item = tx.get(Item, item_id)
    if not item.cursed:
        raise Refusal(f"{item.name} is not cursed.")
    identify_item(tx, item_id)
    restore_alignment(tx, item)
    item.place = "stored"
    owner = tx.get(Character, item.character_id)
    tx.note("roster", f"{owner.name} was freed from {item.name}", Link(Subject.CHARACTER, owner.id))


def awaken_weapon(tx: Tx, item_id: int, real: Sequence[int] = ()) -> None:
    """Roll a mind for a weapon that the judge wants to be sentient."""
    item = tx.get(Item, item_id)
    cup = tx.free_cup(real)
    mind = roll_mind(cup, tx.book.treasure.sentience)
    keep_hidden_traits(item, hidden_traits(item).model_copy(update={"mind": mind}))
    tx.log_roll(cup, f"{item.name}: {mind.describe(item.plus)}", Link(Subject.CHARACTER, item.character_id))
    warn_of_touching(tx, item)


def contest_wills(tx: Tx, item_id: int, real: Sequence[int] = ()) -> bool:
    """The influence check of a sentient weapon. Gives whether its wielder keeps control, as on a tie."""
    item = tx.get(Item, item_id)
    cup = tx.free_cup(real)
    owner = tx.get(Character, item.character_id)
    mind = hidden_traits(item).mind
    if mind is None:
        raise Refusal(f"{item.name} has no will of its own.")
    stats = statistics_of(tx, owner)
    scores = [Line(stats.scores[key].label, stats.scores[key].value, Unit.PLAIN) for key in ("wis", "str")]
    hp = (stats.hp.value - owner.damage, stats.hp.value)
    own, its = contest(mind, owner.alignment, scores, owner.level, hp, cup, tx.book.treasure.sentience)
    keeps = own.value >= its.value
    told = (
        f"{owner.name} {'masters' if keeps else 'is mastered by'} {item.name}: willpower {own.text} against {its.text}"
    )
    detail = f"{own.label}\n{own.account()}\n{its.label}\n{its.account()}" + (f"\n{cup.account}" if cup.faces else "")
    tx.note("roster", told, Link(Subject.CHARACTER, owner.id), detail)
    tx.warn(f"{told}.")
    return keeps
