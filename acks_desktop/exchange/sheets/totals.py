"""Leaving out the rows that add up the others."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from acks_desktop.core.names import Fit
from acks_desktop.exchange.sheets.table import Column, Table

_WORD = r"(?:(?:grand|sub)\W?)?(?:totals?|totale?s?|totaal|sum|summe?|suma|gesamt|razem|итого|всего|σ|∑)"
_PLAINLY = re.compile(
    rf"\W*(?:{_WORD}|all domains|in all|altogether|averages?)\W*(?:[(\[:–-].*|(?:of|for|all) .*)?", re.I
)
_PERHAPS = re.compile(rf"\b(?:{_WORD}|all|overall|whole|entire|combined|realm|everyone|party)\b", re.IGNORECASE)
_ENDS_IN_TOTAL = re.compile(r"\b(?:sub)?totals?\W*$", re.IGNORECASE)
_SURE_AGREEMENTS = 3  # columns


def is_named_a_total(name: str) -> bool:
    return bool(_PLAINLY.fullmatch(name))


def ends_in_total(name: str) -> bool:
    return bool(_ENDS_IN_TOTAL.search(name))


def without_totals(table: Table, drafts: dict[int, dict[str, Any]], columns: Sequence[Column]) -> None:
    """One that is not named as a total is known by its arithmetic. Where that could be chance, the judge is told."""
    summed = [
        each.field
        for each in columns
        if each.key in table.places and (each.numeric == "large" or each.measure == "area")
    ]
    worded = [each.field for each in columns if each.key in table.places and not each.numeric and each.key != "name"]
    if not summed:
        return
    whole: Counter[str] = Counter()
    part: Counter[str] = Counter()  # since the last subtotal
    last = max(drafts, default=0)
    for number, draft in list(drafts.items()):
        name = draft.get("name", "")
        given = [field for field in summed if draft.get(field)]
        sums = next((each for each in (part, whole) if given and _agree(draft, each, given)), None)
        if given and not any(field in draft for field in worded):
            is_total = ends_in_total(name)  # though its sums may be out of date
            if sums:
                is_bare = any(sums[field] == sums["rows"] for field in worded)
                is_likely = sums["rows"] > 1 and (is_bare or len(given) >= _SURE_AGREEMENTS) and number == last
                is_total = not name or bool(_PERHAPS.search(name)) or is_likely
            elif number == last and whole["rows"] > 1 and _PERHAPS.search(name):
                is_total |= sum(_agree(draft, whole, [field]) for field in given) > 1
            if is_total:
                table.account.warnings.append(f"Row {number} is a total, and was skipped.")
                table.account.bad.pop(number, None)
                del drafts[number]
                part.clear()
                continue
            if sums and sums["rows"] > 1 and number == last:
                table.remark(
                    number, "name", Fit.DOUBT, name, "its figures are the sums of the rows above. Is it a total?"
                )
        for each in (whole, part):
            each.update({field: draft[field] for field in given})
            each.update(["rows", *(field for field in worded if field in draft)])


def _agree(draft: dict[str, Any], sums: Counter[str], fields: list[str]) -> bool:
    return all(math.isclose(draft[field], sums[field], rel_tol=0.002) for field in fields)
