"""Marking figures with the house rules that made them what they are. No rule function needs to know.

The work is tried again without some of the house rules, and a line is marked with each one without which it, or a
part of it, would have another value. The rules are dropped by halves, so those that have no bearing cost little.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from acks_desktop.core.explain import HouseMark, Line
from acks_desktop.core.line_search import differing, with_lines
from acks_desktop.core.overlay import Key, dotted
from acks_desktop.rules.rulebook import Rulebook

T = TypeVar("T")
_Trial = Callable[[Sequence[Key]], set[int] | None]


class _Blame(NamedTuple):
    causes: dict[int, list[Key]]  # by the `id` of a line
    inseparable: list[Key]  # rules that cannot be dropped alone, such as two lists that must be of one length


def with_marks(work: Callable[[Rulebook], T], book: Rulebook, reader: Hashable = None) -> T:
    """What `work` gives under this book, with every line in it marked. `work` must change nothing.

    Rules are tried only in the tables that work of the same `reader` has read.
    """
    if not book.changes or book.trial_of:
        return work(book)
    whole = book.without(frozenset(), reader)  # a trial too, so that nothing inside it marks the same lines again
    result = work(whole)

    def changed_without(keys: Sequence[Key]) -> set[int] | None:
        try:
            return set(map(id, differing(result, work(book.without(frozenset(keys))))))
        except Exception:  # nobody has vetted what is left, and the campaign may use an entry that it lacks
            return None

    suspects = sorted(key for key in book.changes if reader is None or key[0] in whole.tables_read)
    causes = _blame(suspects, changed_without).causes if suspects else {}
    return _marked(result, causes, book) if causes else result


def _blame(keys: Sequence[Key], changed_without: _Trial) -> _Blame:
    changed = changed_without(keys)
    if changed == set():
        return _Blame({}, [])
    if len(keys) == 1:
        return _Blame({}, [*keys]) if changed is None else _Blame({line: [*keys] for line in changed}, [])
    middle = len(keys) // 2
    first = _blame(keys[:middle], changed_without)
    second = _blame(keys[middle:], changed_without)
    causes = first.causes
    for line, found in second.causes.items():
        causes.setdefault(line, []).extend(found)
    inseparable = [*first.inseparable, *second.inseparable]
    if changed is None:
        return _Blame(causes, inseparable)
    if inseparable:
        for line in changed_without(inseparable) or ():
            causes.setdefault(line, []).extend(inseparable)
    return _Blame(causes, [])


def _marked(result: T, causes: dict[int, list[Key]], book: Rulebook) -> T:
    from acks_desktop.rules.house_rules.wording import change_in_words

    marks = {key: HouseMark(dotted(key), change_in_words(book, key)) for key in set().union(*causes.values())}

    def mark(line: Line) -> Line:
        if id(line) not in causes:
            return line
        own = (*line.marks, *(marks[key] for key in causes[id(line)]))
        return replace(line, marks=own, parts=tuple(map(mark, line.parts)))

    marked: T = with_lines(result, mark)
    return marked
