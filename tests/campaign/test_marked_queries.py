"""A query that gives figures cannot be left without their house rules."""

import inspect
import pkgutil
from dataclasses import is_dataclass
from importlib import import_module
from typing import get_args, get_type_hints

import acks_desktop.campaign
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.core.explain import Line

MARKED = marks_house_rules(print).__code__
UNDER_THEIR_OWN_RULES = {"closed_ledger", "closed_ledgers"}
ONLY_GATHERING_MARKED_ONES = {"printed_reports", "packet_for", "printed_sheets", "sheet", "profiles_of"}
MARKED_ONE_AT_A_TIME = {"advise"}
FROM_NO_RULE = {"explain_balance", "open_details", "month_result"}


def holds_lines(kind, around=()):
    if kind is Line:
        return True
    if kind in around:
        return False
    is_record = isinstance(kind, type) and (is_dataclass(kind) or hasattr(kind, "_fields"))
    inner = get_type_hints(kind).values() if is_record else get_args(kind)
    return any(holds_lines(each, (*around, kind)) for each in inner)


def queries_of_figures():
    for found in pkgutil.walk_packages(acks_desktop.campaign.__path__, "acks_desktop.campaign."):
        if found.name.split(".")[2] in ("base", "qualities", "demos") or found.name.endswith(".topic"):
            continue
        for name, query in inspect.getmembers(import_module(found.name), inspect.isfunction):
            is_public = query.__module__ == found.name and not name.startswith("_")
            hints = query.__annotations__
            if is_public and hints.get("view") is View and holds_lines(hints["return"]):
                yield query


def test_every_query_that_gives_figures_marks_house_rules():
    queries = list(queries_of_figures())
    assert len(queries) > 50
    unmarked = {query.__name__ for query in queries if query.__code__ is not MARKED}
    assert unmarked == UNDER_THEIR_OWN_RULES | ONLY_GATHERING_MARKED_ONES | MARKED_ONE_AT_A_TIME | FROM_NO_RULE
