"""The one thing that a query does for its figures to name their house rules."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.rules.house_rules.marks import with_marks

P = ParamSpec("P")
T = TypeVar("T")


def marks_house_rules(query: Callable[Concatenate[View, P], T]) -> Callable[Concatenate[View, P], T]:
    """The query may be run several times. An action only uses the values, so it is given no marks."""

    @wraps(query)
    def marked(view: View, /, *given: P.args, **named: P.kwargs) -> T:
        if not view.book.changes or isinstance(view, Tx):
            return query(view, *given, **named)
        return with_marks(lambda book: query(view.under(book), *given, **named), view.book, query)

    return marked
