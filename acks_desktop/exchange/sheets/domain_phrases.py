"""A domain's towns, troops, debts and monthly lines as a judge writes them in a cell, and back."""

import re
from typing import Any

from acks_desktop.campaign.base.validation import checked, line, money, whole
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import MOST, WHOLE, gp, parse_money, parse_rate, percent
from acks_desktop.core.names import Fit, Matcher, clean_name, fold
from acks_desktop.core.numbers import divide_up, parse_whole, plain_signs
from acks_desktop.rules.roster.phrases import counted, fit_of, read_phrase, split_outside_brackets, write_phrase
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.domains import Town
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.ledger import Debt, Recurring

Fields = dict[str, Any]

_MONEY = r"[+-]?\d[\d,.]*(?: ?[pgesc]p)?(?: \d+ ?[sc]p)*"
_MONTHLY = r"(?: a month| monthly| per month|/month)"
_PEOPLES = {"elven": "elf", "elvish": "elf", "dwarven": "dwarf", "dwarvish": "dwarf"}
_TROOP_WORDS = {"archers": "bowmen", "militia": "peasants", "levy": "peasants", "knights": "heavy_cavalry"}
_HEX = re.compile(r"-?\d{4}|\d{6}|-?\d{1,6}\.-?\d{1,6}")
_RUN = re.compile(r"\b(\d\d)(\d\d)(?:[-–]| [-–] | to )(\d\d)(\d\d)\b")


def phrases_in(text: str) -> list[str]:
    """At semicolons, and at commas or a plus where each part has a figure of its own."""
    text = re.sub(r"(?<=[a-z]) (?:\+|&|and) (?=\d[\d,]* [A-Za-z]{3})", "; ", text)
    parts = [(part, split_outside_brackets(part, ",")) for part in split_outside_brackets(text, ";\n")]
    return [
        each
        for part, pieces in parts
        for each in (pieces if all(re.search(r"\d", piece) and "%" not in piece[:6] for piece in pieces) else [part])
    ]


def _name_and_details(text: str) -> tuple[str, list[str]]:
    """Its details may be in round brackets too, with commas between."""
    name, details, _ = read_phrase(plain_signs(text))
    bracketed = re.fullmatch(r"(.+?) ?\(([^()]*\d[^()]*|unpaid|away)\)", name[:500])
    if bracketed and not details:
        return bracketed[1], split_outside_brackets(bracketed[2], ",;")
    return name, list(details)


def _run_of_hexes(run: re.Match[str]) -> str:
    """Only along a column or a row, since two corners could mean a line or a block."""
    column, row, last_column, last_row = map(int, run.groups())
    if (column != last_column and row != last_row) or column > last_column or row > last_row:
        return run[0]
    return " ".join(f"{x:02}{y:02}" for x in range(column, last_column + 1) for y in range(row, last_row + 1))


def hex_numbers(text: str) -> str:
    """With the zeros that a spreadsheet has dropped."""
    text = _RUN.sub(_run_of_hexes, text)
    numbers = [each.zfill(4) if len(each) == 3 and each.isdigit() else each for each in re.findall(r"[^\s,;]+", text)]
    numbers = [each for each in numbers if each.lower() not in ("hex", "hexes", "and")]
    if wrong := next((each for each in numbers if not _HEX.fullmatch(each)), None):
        raise Refusal(f"“{wrong}” is not a hex number, such as 0102.")
    return "; ".join(dict.fromkeys(numbers))


def read_town(text: str, book: Rulebook) -> Fields:
    name, details = _name_and_details(text)
    if not details and (sized := re.fullmatch(r"(.+?):? (\d[\d,]*(?: \w+)?)", name[:500])):
        name = sized[1]
        details = [sized[2]]
    town: Fields = {"name": name}
    for detail in map(fold, details):
        if given := re.fullmatch(r"(\d[\d,]*)(?: (?:urban )?famil(?:y|ies))?", detail):
            town["families"] = parse_whole(given[1])
        elif given := re.fullmatch(r"(\d[\d,]*) (?:people|inhabitants|souls)", detail):
            town["families"] = divide_up(parse_whole(given[1]), book.world.demographics.people_a_family)
        elif given := re.fullmatch(rf"({_MONEY}){_MONTHLY}", detail):
            town["investment"] = parse_money(given[1])
        elif given := re.fullmatch(rf"(?:invested |investment )?({_MONEY})(?: invested| investment)?", detail):
            town["invested"] = parse_money(given[1])
        elif given := re.fullmatch(r"morale (.+)", detail):
            town["morale"] = parse_whole(given[1])
        elif given := re.fullmatch(r"garrison (.+)", detail):
            town["garrison_rate"] = parse_money(given[1])
        elif given := re.fullmatch(r"(?:at |in )?hex (.+)", detail):
            town["hex"] = hex_numbers(given[1])
        else:
            raise Refusal(f"“{detail}” is not known of a town. Try Brill (200 families, 10,000 gp invested, hex 0102).")
    if "families" not in town:
        raise Refusal(f"{name} needs its number of families, as in {name} (200 families).")
    return town


def town_phrase(town: Town, hex_number: str) -> str:
    return write_phrase(
        town.name,
        f"{town.families} families",
        f"{gp(town.invested)} invested",
        f"{gp(town.investment)} a month" if town.investment else "",
        f"morale {town.morale}",
        f"garrison {gp(town.garrison_rate)}",
        f"hex {hex_number}" if hex_number else "",
    )


def read_troops(text: str, people: str, book: Rulebook) -> tuple[Fields, Fit]:
    """They are of the domain's `people`, where the book has such troops."""
    name, details = _name_and_details(re.sub(r"\((\d+)\)", r"x\1", text))
    quantity, name = counted(re.sub(r"(?<=[a-z]) (\d+)$", r" x\1", name))
    kinds = {key: each for key, each in book.hirelings.kinds.items() if each.role == "mercenary"}
    names = Matcher(
        [
            *((each.name, key) for key, each in kinds.items()),
            *((word, key) for word, key in _TROOP_WORDS.items() if key in kinds),
        ]
    )
    first, _, rest = fold(name).partition(" ")
    race = _PEOPLES.get(first, first)
    if any(race in each.wages for each in kinds.values()):
        name = rest
    else:
        race = ""
    key = names.match(name).key
    if key is None:
        raise Refusal(f"“{name}” is not a kind of troop.{names.hint(name) or ' Try 60 heavy infantry.'}")
    listed = kinds[key]
    race = race or (people if people in listed.wages else next(iter(listed.wages)))
    band = {"kind": key, "race": race, "quantity": quantity, "wage": listed.wages.get(race), "paid": True, "name": ""}
    for detail in details:
        label, _, rest = detail.partition(" ")
        if fold(detail) in ("unpaid", "away"):
            band |= {"paid": False} if fold(detail) == "unpaid" else {"away": True}
        elif label in ("wage", "morale"):
            band[label] = parse_money(rest) if label == "wage" else parse_whole(rest)
        else:
            band["name"] = clean_name(detail.removeprefix("named "))
    if band["wage"] is None:
        raise Refusal(f"The book has no wage for {race} {listed.name.lower()}. Give one, as in [wage 12 gp].")
    checks = {
        "quantity": whole("The number", 1, 1_000_000),
        "wage": money("The wage", 0, 10**8),
        "morale": whole("Morale", -20, 20),
    }
    checked({field: band[field] for field in checks if field in band}, checks)
    return band, fit_of(name, listed.name)


def troops_phrase(band: Hireling, book: Rulebook) -> str:
    listed = book.hirelings.kinds[band.kind]
    return write_phrase(
        f"{band.quantity} {band.race} {listed.name}",
        f"named {band.name}" if band.name else "",
        "" if band.paid else "unpaid",
        "away" if band.away else "",
        f"wage {gp(band.wage)}" if band.wage != listed.wages.get(band.race) else "",
        f"morale {band.morale}" if band.morale else "",
    )


def read_debt(text: str) -> Fields:
    name, details = _name_and_details(text)
    owed = re.fullmatch(
        rf"({_MONEY})(?:,? (?:owed )?to (.+?))?(?:,? (?:at |@ ?)?([\d.]+ ?%){_MONTHLY}?)?", name[:500], re.I
    )
    if not owed:
        raise Refusal(f"“{text}” is not a debt. Try 5,000 gp to Harrowmark at 3%.")
    debt = {"owed": money("The debt")(parse_money(owed[1])), "creditor": owed[2] or "", "memo": ""}
    for detail in filter(None, (owed[3], *details)):
        if rate := re.fullmatch(rf"([\d.]+ ?%){_MONTHLY}?", detail):
            debt["interest"] = whole("The interest", 0, WHOLE, percent)(parse_rate(rate[1]))
        elif payment := re.fullmatch(rf"(?:repays )?({_MONEY}){_MONTHLY}", detail):
            debt["payment"] = money("The payment", 0, 10**11)(parse_money(payment[1]))
        else:
            debt["memo"] = line(detail.removeprefix("note "))
    return debt


def debt_phrase(debt: Debt, creditor: str) -> str:
    return write_phrase(
        f"{gp(debt.owed)} to {creditor}" if creditor else gp(debt.owed),
        f"{percent(debt.interest)} a month" if debt.interest else "",
        f"repays {gp(debt.payment)} a month" if debt.payment else "",
        f"note {debt.memo}",
    )


def read_line(text: str) -> Fields:
    name, details, _ = read_phrase(plain_signs(text))
    given = re.fullmatch(rf"({_MONEY})(?: (?:for|from) (.+))?", name[:500], re.IGNORECASE)
    if not given:
        raise Refusal(f"“{text}” is not a monthly line. Try 150 gp from the mill, or -20 gp for alms.")
    months = next((left[1] for each in details if (left := re.fullmatch(r"([1-9]\d{0,2}) months?", each))), None)
    return {
        "amount": money("The amount", -MOST // 100, MOST // 100)(parse_money(given[1])),
        "memo": clean_name(given[2] or "Other income"),
        "months_left": months and int(months),
        "in_statement": "outside the statement" not in details,
    }


def line_phrase(each: Recurring) -> str:
    return write_phrase(
        f"{gp(each.amount)} for {each.memo.replace(';', ',')}",
        f"{each.months_left} months" if each.months_left else "",
        "" if each.in_statement else "outside the statement",
    )
