"""What a line of orders is, and the kinds of line that every subject's are made from."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from acks_desktop.campaign.base.links import Link
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.actions import write_note
from acks_desktop.campaign.reference.orders.number_words import as_amount, in_figures
from acks_desktop.core.money import gp, read_money
from acks_desktop.core.names import Key, Matcher, fold, meant_by
from acks_desktop.core.numbers import counted, figure, parse_whole, parse_yes_or_no, yes_or_no

Action = Callable[[Tx], object]
_BETWEEN_ORDERS = re.compile(
    r"[;\n]|(?:,\s+and|,|\sand|\s&)\s+(?=\d[\d,.]*\s*[a-z×])(?!\d+\s*(?:(?:st|nd|rd|th)|charges?|months?|ft|f[eo]{2}t|[ecs]p)\b)"
    r"(?!\d[\d,.]* ?gp\.?$)",
    re.IGNORECASE,
)
_AS_NOW = re.compile(r"[-–—−]+|n/a|(?:the )?same|no changes?|unchanged|(?:same )?as (?:now|before|is|usual)")
# A dash with a space after it may only be the start of a line.
_DIFFERENCES = {
    1: (r"\+ ?(\d.*)", r"(.+) (?:more|extra)\.?", r"(?:add|another|(?:up|raise|increase)(?: it)? by) (.+)"),
    -1: (r"[-–−](\d.*)", r"(.+) (?:less|fewer)\.?", r"(?:dismiss(?! all)|(?:down|lower|cut|reduce)(?: it)? by) (.+)"),
}
_COURTESY = re.compile(r"^please,? +|,? +(?:please|thanks|thank you)[.!]?$", re.IGNORECASE)
_BEFORE_AMOUNT = re.compile(
    r"^(?:keep|(?:back|up|down|raise|increase|lower|cut|reduce|set)(?: it)? to) ", re.IGNORECASE
)
_AFTER_AMOUNT = re.compile(r"\s*(?:a|per|each|/)\s*(?:family|month)\.?$", re.IGNORECASE)


class Deed(NamedTuple):
    """What an order comes to. `words` follow its subject's name."""

    words: str
    do: Action


@dataclass(frozen=True, slots=True)
class OrderLine:
    """`read` gives None for an order that changes nothing, and refuses one that makes no sense."""

    key: str  # lasts from the printing of a form to its return
    subject: str
    order: str
    read: Callable[[View, str], Deed | None] = field(compare=False, repr=False)
    now: str = ""
    hint: str = ""
    options: tuple[str, ...] = field(default=(), repr=False)  # offered in the window
    kind: Literal["standing", "list", "text"] = "list"
    secretive: Literal["", "in reading", "always"] = ""  # when a refusal may name what the player does not know of
    about: Link | None = None  # whose news it is
    place: int = 0  # on the form, which is the order in which they are carried out

    @property
    def title(self) -> str:
        return f"{self.subject}: {self.order}"

    def pieces(self, typed: str) -> list[str]:
        """A list may hold several orders. Words such as "no change" are no order."""
        if self.kind != "text" and _AS_NOW.fullmatch(fold(typed).rstrip(".")):
            return []
        if self.kind == "list" and not self.now and means_nothing(typed):
            return []
        pieces = _BETWEEN_ORDERS.split(typed) if self.kind == "list" else [typed]
        pieces = [each.strip() for each in pieces if each.strip()]
        return pieces if self.kind == "text" else [_COURTESY.sub("", each) for each in pieces]


def means_nothing(typed: str) -> bool:
    """Where a list has something standing, such a word may mean either to leave it or to end it."""
    return fold(typed).rstrip(".") in ("none", "nothing", "no", "nil")


class Section(NamedTuple):
    title: str
    aside: str
    lines: list[OrderLine]
    link: Link | None = None

    def name_of(self, line: OrderLine) -> str:
        """With its subject, where the section's title does not say whose it is."""
        return line.order if line.subject in (self.title, self.title.partition(": ")[2]) else line.title


class Way(NamedTuple):
    """How a kind of value is written."""

    read: Callable[[str], Any]
    show: Callable[[Any], str]
    options: tuple[str, ...] = ()
    is_amount: bool = False

    def changed(self, now: Any, typed: str) -> Any:
        if self.is_amount and (difference := difference_in(typed)):
            sign, amount = difference
            return now + sign * self.read(amount)
        return self.read(_BEFORE_AMOUNT.sub("", typed) if self.is_amount else typed)


def difference_in(typed: str) -> tuple[int, str] | None:
    """The sign and the amount of `+10`, `10 fewer` or `raise by 1 gp`."""
    for sign, forms in _DIFFERENCES.items():
        if found := next(filter(None, (re.fullmatch(form, typed, re.IGNORECASE) for form in forms)), None):
            return sign, found[1]
    return None


MONEY = Way(lambda typed: read_money(_AFTER_AMOUNT.sub("", as_amount(typed))), gp, is_amount=True)
NUMBER = Way(lambda typed: parse_whole(as_amount(typed)), figure, is_amount=True)
YES_OR_NO = Way(parse_yes_or_no, yes_or_no, ("Yes", "No"))


def among(names: Mapping[Any, str], what: str) -> Way:
    return Way(lambda typed: meant_by(typed, names, what), names.__getitem__, tuple(names.values()))


class Lines(NamedTuple):
    """Makes the lines about one row of the campaign."""

    table: str
    id: int
    subject: str

    def line(self, key: str, order: str, read: Callable[[View, str], Deed | None], **more: Any) -> OrderLine:
        return OrderLine(f"{self.table}-{self.id}-{key}", self.subject, order, read, **more)

    def standing(
        self, key: str, order: str, way: Way, now: Any, edit: Callable[..., object], hint: str = ""
    ) -> OrderLine:
        """`edit` is an action that takes the row's id, and the new value by its `key`."""

        def read(_: View, typed: str) -> Deed | None:
            value = way.changed(now, typed)
            words = f"{order}, from {way.show(now)} to {way.show(value)}"
            return None if value == now else Deed(words, lambda tx: edit(tx, self.id, **{key: value}))

        return self.line(key, order, read, now=way.show(now), hint=hint, options=way.options, kind="standing")

    def choice(self, key: str, order: str, now: str, actions: Mapping[str, Callable[[Tx, int], object]]) -> OrderLine:
        """One of some actions on the row, by name."""

        def read(_: View, typed: str) -> Deed:
            begun = [name for name in actions if fold(typed).startswith((f"{fold(name)} the ", f"{fold(name)} off"))]
            chosen = (
                begun[0]
                if begun
                else meant_by(typed, {name: name for name in actions}, f"one of: {', '.join(actions)}")
            )
            return Deed(f"{order}: {chosen.lower()}", lambda tx: actions[chosen](tx, self.id))

        return self.line(key, order, read, now=now, hint=f"{', '.join(actions)}.", options=tuple(actions))

    def text(self, key: str, order: str, heading: str, about: Link | None) -> OrderLine:
        """Free words, which go to the Journal for the judge alone."""

        def read(_: View, typed: str) -> Deed:
            words = f"{order}, for the Journal: “{' '.join(typed.split())}”"
            return Deed(words, lambda tx: write_note(tx, f"{heading}\n{typed}", about=about))

        return self.line(key, order, read, kind="text")


def some_of(
    typed: str, names: Mapping[Key, str], what: str, aliases: Iterable[tuple[str, Key]] = ()
) -> tuple[int, Key]:
    """Such as `20 heavy infantry`. A name may itself begin with a number."""
    matcher = Matcher([*((name, key) for key, name in names.items()), *aliases])
    if (key := Matcher((name, key) for key, name in names.items()).find(typed)) is not None:
        return 1, key
    number, name = counted(in_figures(typed))
    key = matcher.find(name)
    return number, meant_by(name, names, what) if key is None else key
