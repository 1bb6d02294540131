"""The overrides in force."""

from collections import defaultdict
from dataclasses import replace

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.core.explain import Line

Overrides = dict[str, tuple[int, str]]  # by key: the value and the reason


def overrides_by_subject(view: View, subject: Subject) -> dict[int, Overrides]:
    found: dict[int, Overrides] = defaultdict(dict)
    for row, key, value, reason in view.rows_again(
        "SELECT subject_id, key, value, reason FROM override WHERE subject = ?", subject
    ):
        found[row][key] = (value, reason)
    return dict(found)


def overrides_of(view: View, link: Link) -> Overrides:
    query = "SELECT key, value, reason FROM override WHERE subject = ? AND subject_id = ?"
    return {key: (value, reason) for key, value, reason in view.rows(query, link.subject, link.id)}


def as_overridden(line: Line, key: str, overrides: Overrides) -> Line:
    keyed = replace(line, key=key)
    return keyed.overridden(*overrides[key]) if key in overrides else keyed
