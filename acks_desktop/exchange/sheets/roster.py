"""Reading a roster's rows as characters."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from acks_desktop.campaign.base import naming
from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.validation import checked, money, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.treasure.queries import magic_items
from acks_desktop.campaign.people.roster.actions import CharacterDraft, character_checker
from acks_desktop.campaign.people.roster.builds import SCORE_FIELDS
from acks_desktop.campaign.people.roster.item_actions import ItemChanges, checked_item
from acks_desktop.campaign.people.roster.typed_items import ItemReader, TypedItem
from acks_desktop.campaign.people.roster.typed_kit import TypedSpell, level_heading, read_spell
from acks_desktop.campaign.records.overrides.actions import can_override
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import COINS, GP, gp, parse_money
from acks_desktop.core.names import Fit, capitalized, clean_name, fold
from acks_desktop.core.numbers import count, figure
from acks_desktop.exchange.sheets.columns import OTHER_COINS
from acks_desktop.exchange.sheets.exporting import roster_records
from acks_desktop.exchange.sheets.plans import Plan, taken
from acks_desktop.rules.roster import levels
from acks_desktop.rules.roster.build import ALIGNMENTS, Rank
from acks_desktop.rules.roster.phrases import (
    TypedRank,
    fit_of,
    in_quotes,
    rank_phrase,
    read_phrase,
    read_rank,
    split_list,
    split_outside_brackets,
)
from acks_desktop.store.tables.roster import Character

COPY_OF = "A copy of "
OWN_FIELDS = frozenset({"name", "class_key", *CharacterDraft.__annotations__})
ITEM_COLUMNS = ("weapons", "armor", "equipment", "magic_items", "stored")
_CLEARABLE = (
    *("player", "employer", "proficiencies", "equipment", "notes", "judge_notes", "spells", "languages", "party"),
    *("sex", "height", "weight", "appearance", "coins", "overrides"),
)
_ROLLED = {"hp", *SCORE_FIELDS.values()}
_NORMAL_HUMAN = "normal_human"
_TRADES = ("labor", "craft", "profession")  # the proficiencies, of which the last takes any other
_LABORERS = re.compile(r"peasant|farm|serf|labou?rer|porter|miner|herd|servant|bearer", re.IGNORECASE)
_CRAFTERS = re.compile(r"smith|wright|maker|mason|carpenter|weaver|potter|brewer|baker|tanner|cooper|fletcher", re.I)
_WITH_LEVEL = re.compile(
    r"(?:(?:level |lvl? ?|l)?(\d\d?)(?:st|nd|rd|th)?(?:[- ]level)? )?(.+?)(?:[ ,/(]+(?:level |lvl? ?|l)?(\d\d?)\)?)?",
    re.I,
)
_COINS = re.compile(
    r"(?:\d[\d,.]* ?(?:[pgesc]p|(?:gold|silver|copper|electrum|platinum)(?: pieces| coins)?)\.? ?)+", re.I
)
_NOTHING = ("none", "nothing", "-")
_NO_PLAYER = ("npc", "gm", "dm", "judge", "referee")
_VAST_PURSE = 50_000_000 * GP
_GREAT_AGE = 500


class RosterReader:
    def __init__(self, view: View, plan: Plan) -> None:
        self._view = view
        self._book = book = view.book
        self._plan = plan
        self._table = plan.table
        self._check = character_checker(book)
        self._items = ItemReader(book, magic_items(view))
        self._rank = cache(partial(read_rank, book=book))
        self._spell = cache(partial(read_spell, book=book))
        self._is_item = cache(lambda text: self._items.is_known(text) or bool(_COINS.fullmatch(text)))
        self._vetted = set[str]()
        self._read_before: dict[tuple[str, str], tuple[TypedItem, str]] = {}
        self._dead = {key for (key,) in view.rows("SELECT name_key FROM character WHERE dead")}
        self._customs: list[tuple[int, str]] = []

    def read(self) -> None:
        plan = self._plan
        view = self._view
        plan.pair_up(naming.ids_by_name(view, "character"), ["class"])
        if plan.ids:
            plan.keep_what_differs(roster_records(view), _CLEARABLE)
        for row, draft in plan.drafts.items():
            with plan.checking(row):
                self._read_row(row, draft)
        employers = dict(view.rows("SELECT id, employer_id FROM character"))
        plan.check_masters("employer", naming.names_by_id(view, "character"), employers)
        account = self._table.account
        account.unmatched |= dict.fromkeys(name for row, name in self._customs if row not in account.bad)
        if rolled := sum(not draft.keys() >= _ROLLED for draft in plan.added.values()):
            account.warnings.append(f"Missing scores and hit points are rolled, for {count(rolled, 'character')}.")
        own_masters = (each for each in plan.added.values() if each.get("player") and not each.get("employer"))
        if frugal := sum("living_cost" not in each for each in own_masters):
            who = count(frugal, "player character")
            account.warnings.append(f"No cost of living is given for {who}, who will pay none. Set it under Details.")
        if any(draft.get("notes") for draft in plan.good.values()):
            account.warnings.append(
                f"The column “{self._table.headings['notes']}” prints on the sheet, and in the player's packet. "
                "If it holds secrets, read it as the judge's notes (judge_notes)."
            )

    def _read_row(self, row: int, draft: dict[str, Any]) -> None:
        old = self._view.get(Character, self._plan.ids[row]) if row in self._plan.ids else None
        if "class_key" in draft:
            self._read_class(row, draft)
        if "alignment" in draft:
            draft["alignment"] = self._plan.respell(row, "alignment", draft["alignment"], ALIGNMENTS)
        if fold(draft.get("player", "")) in _NO_PLAYER:
            self._table.remark(row, "player", Fit.CONVERTED, draft["player"], "no player")
            draft["player"] = ""
        if points := draft.pop("hp", None):
            if points.most is None:
                self._table.remark(row, "hp", Fit.CONVERTED, str(points.left), "the hit points that are left")
            else:
                draft["hp"] = points.most
            if points.left is not None:
                draft.setdefault("current_hp", points.left)
        known = {"class_key": old.class_key, "level": old.level} if old else {}
        if old and "class_key" in draft and "level" not in draft:
            del known["level"]
        lists: dict[str, Any] = {"proficiencies": [], "equipment": []}
        person = self._check(known | taken(draft, OWN_FIELDS) | lists)
        draft |= {field: person[field] for field in person.keys() & draft.keys() - lists.keys()}
        if "class_key" not in person:
            return
        self._check_the_rest(row, draft)
        self._read_proficiencies(row, draft)
        self._read_items(row, draft)
        self._read_spells(row, draft, person["class_key"])
        self._read_coins(row, draft)
        self._read_overrides(row, draft)
        self._raise_doubts(row, draft, person)

    def _read_class(self, row: int, draft: dict[str, Any]) -> None:
        classes = self._book.classes
        typed = draft["class_key"]
        if not classes.find(typed) and (parts := _WITH_LEVEL.fullmatch(typed)) and (level := parts[1] or parts[3]):
            typed = parts[2]
            if draft.setdefault("level", int(level)) != int(level):
                raise Refusal(f"“{draft['class_key']}” is not of level {draft['level']}.", field="class_key")
        meant = self._plan.meant(typed)
        is_copy = fold(meant).removeprefix("a ").startswith("copy of ")
        key = classes.names.match(re.sub(r"(?i)^(a )?copy of ", "", meant)).key
        names = [each.name for each in classes.values()]
        options = [*names, *(COPY_OF + each.name for each in classes.values() if each.first_level)]
        if key and is_copy and not classes.find(typed):
            self._plan.copies.setdefault(clean_name(typed), key)
            draft["copied_class"] = clean_name(typed)
            self._customs.append((row, typed))
            self._table.remark_on_name(row, "class", Fit.CUSTOM, typed, COPY_OF + classes[key].name, options)
        elif key and fit_of(typed, classes[key].name) and fold(typed) != key:
            self._table.remark_on_name(row, "class", Fit.LOOSE, typed, classes[key].name, options)
        elif not key and draft.get("level") == 0:
            key = _NORMAL_HUMAN
            draft.setdefault("trade", typed)
            self._table.remark_on_name(
                row, "class", Fit.CONVERTED, typed, f"{classes[key].name}, of that trade", options
            )
        elif not key:
            self._table.remark_on_name(row, "class", Fit.DOUBT, typed, "Which class is it?", options)
            hint = classes.names.hint(meant) or " Match it to a class, add it as a copy of one, or skip the row."
            raise Refusal(f"“{meant}” is not a known class.{hint}", field="class_key")
        draft["class_key"] = key

    def _check_the_rest(self, row: int, draft: dict[str, Any]) -> None:
        checks: dict[str, Callable[[Any], Any]] = {
            "current_hp": whole("Hit points", -10_000, draft.get("hp", 10_000)),
            "wage": money("The wage", 0, 10**10),
            "loyalty": whole("Loyalty", -10, 10),
            "party": lambda name: name and clean_name(name, "The party's name"),
            "trade": lambda name: clean_name(name, "The trade"),
            **dict.fromkeys(OTHER_COINS, whole("The number of coins", 0, 10**9)),
        }
        draft |= checked(taken(draft, checks), checks)
        if fold(draft.get("employer", "")) in self._dead:
            raise Refusal(f"{draft['employer']} is dead, and can employ nobody.", field="employer")

    def _phrases(self, row: int, key: str, text: str, is_known: Callable[[str], bool]) -> list[tuple[str, str]]:
        """Each as it was typed, and as the judge has said to read it."""
        found = []
        for typed in split_list(text, is_known):
            if not (meant := self._plan.meant(typed)):
                self._table.remark_on_name(row, key, Fit.LEFT_OUT, typed, "as you chose")
            elif fold(meant) not in _NOTHING:
                found.append((typed, meant))
        return found

    def _tell(self, row: int, key: str, typed: str, name: str, read: TypedItem | TypedRank | TypedSpell) -> None:
        fit = read.fit or (Fit.LOOSE if self._plan.meant(typed) != typed else Fit.EXACT)
        if fit is Fit.CUSTOM:
            self._customs.append((row, name))
            hint = f". Did you mean {read.suggestions[0]}?" if read.suggestions else ""
            name = f"it is not in the book, and is kept by name{hint}"
        if fit:
            self._table.remark_on_name(row, key, fit, typed, name, (*read.suggestions, in_quotes(typed)))

    def _read_proficiencies(self, row: int, draft: dict[str, Any]) -> None:
        def is_known(text: str) -> bool:
            return self._rank(text).fit is not Fit.CUSTOM and len(split_outside_brackets(text, ",")) == 1

        ranks = []
        for typed, meant in self._phrases(row, "proficiencies", draft.get("proficiencies", ""), is_known):
            ranks.append(read := self._rank(meant))
            checked({"proficiencies": read.rank.key}, {"proficiencies": clean_name})
            name = read.rank.key if read.fit is Fit.CUSTOM else rank_phrase(read.rank, self._book)
            self._tell(row, "proficiencies", typed, name, read)
        if "proficiencies" in draft:
            draft["proficiencies"] = ranks
        if (trade := draft.pop("trade", "")) and row not in self._plan.ids:
            key = _TRADES[0 if _LABORERS.search(trade) else 1 if _CRAFTERS.search(trade) else 2]
            draft.setdefault("description", f"{capitalized(trade)}.")
            if key in self._book.proficiencies and not any(each.rank.key in _TRADES for each in ranks):
                draft["proficiencies"] = [*ranks, TypedRank(Rank(key, trade.lower()), 1, "", Fit.EXACT)]

    def _read_items(self, row: int, draft: dict[str, Any]) -> None:
        items = []
        given = [key for key in ITEM_COLUMNS if key in draft]
        for key in given:
            for typed, meant in self._phrases(row, key, draft.pop(key), self._is_item):
                if _COINS.fullmatch(meant):
                    self._take_coins(row, draft, key, meant)
                elif meant.isdigit():
                    self._table.remark_on_name(row, key, Fit.LEFT_OUT, typed, "a number is no item")
                else:
                    items.append(self._read_item(row, key, typed, meant))
        if given:
            draft["equipment"] = items
            draft["item_columns"] = given

    def _take_coins(self, row: int, draft: dict[str, Any], key: str, text: str) -> None:
        with self._plan.checking(row, key):
            amount = parse_money(re.sub(r"(?i) (pieces|coins)|\.(?!\d)", "", text))
            if row not in self._plan.ids:
                draft["gold"] = draft.get("gold", 0) + amount
            became = (
                "the purse is changed only by its own column" if row in self._plan.ids else f"{gp(amount)} in the purse"
            )
            self._table.remark_on_name(row, key, Fit.LEFT_OUT if row in self._plan.ids else Fit.CONVERTED, text, became)

    def _read_item(self, row: int, key: str, typed: str, meant: str) -> TypedItem:
        """It is read and vetted once, however many have it."""
        if (key, typed) not in self._read_before:
            self._read_before[key, typed] = self._read_new_item(key, meant)
        read, name = self._read_before[key, typed]
        if meant not in self._vetted:
            with self._plan.checking(row, key):
                checked_item(self._view, taken(read.columns, ItemChanges.__annotations__.keys() - {"effects"}))
                self._vetted.add(meant)
        self._tell(row, key, typed, name, read)
        if read.columns.get("category") == "rod" and read.columns.get("charges") is None:
            question = "How many charges has it? Add them, as in (7 charges)"
            self._table.remark_on_name(row, key, Fit.DOUBT, typed, question)
        return read

    def _read_new_item(self, key: str, meant: str) -> tuple[TypedItem, str]:
        """With the words that say what it became."""
        read = self._items.read(meant)
        columns = read.columns
        listed = self._book.equipment.get(columns.get("key", ""))
        name = columns["name"]
        if read.fit is not Fit.CUSTOM:
            is_described = listed and not columns.get("magic_key") and not name.startswith(listed.name)
            name = f"{name}, which counts as {listed.name}" if listed and is_described else name
            name = (
                f"{figure(columns['quantity'])} × {name}"
                if columns["quantity"] > 1 or read.fit is Fit.CONVERTED
                else name
            )
        if key == "magic_items":
            columns = columns | {"magic": True}
        return read._replace(columns={"place": "stored"} | columns if key == "stored" else columns), name

    def _read_spells(self, row: int, draft: dict[str, Any], class_key: str) -> None:
        def is_known(text: str) -> bool:
            return self._spell(text).fit is not Fit.CUSTOM

        kind = self._book.classes[class_key]
        spells = []
        given = [key for key in ("spells", "spell_book") if key in draft]
        for key in given:
            text = draft.pop(key)
            if text and (not kind.magic or re.fullmatch(r"[\d/ ,-]+", text)):
                why = "spells a day follow from the level" if kind.magic else f"the {kind.name} class casts no spells"
                self._table.remark(row, key, Fit.LEFT_OUT, text, why)
                continue
            level = 1
            for typed, meant in self._phrases(row, key, text, is_known):
                read = self._spell(meant)
                level = level_heading(typed) or level
                if read.fit is Fit.CUSTOM and read.form.level == 1:
                    read = read._replace(form=read.form._replace(level=level))
                checked({key: read.form.name}, {key: clean_name})
                self._tell(row, key, typed, read.form.name, read)
                spells.append(read._replace(in_repertoire=False) if key == "spell_book" and "spells" in given else read)
        if given:
            draft["spells"] = spells

    def _read_coins(self, row: int, draft: dict[str, Any]) -> None:
        for coin in OTHER_COINS:
            if (number := draft.pop(coin, 0)) and row in self._plan.ids:
                self._table.remark(row, coin, Fit.LEFT_OUT, str(number), "the purse is changed only by its own column")
            elif number:
                draft["gold"] = draft.get("gold", 0) + number * COINS[coin]
                self._table.remark(
                    self._table.header_row, coin, Fit.CONVERTED, self._table.headings[coin], "added to the purse"
                )
        if "coins" in draft:
            text = draft.pop("coins")
            carried: Counter[str] = Counter()
            for number, coin in re.findall(r"(\d[\d,]{0,10}) ?([pgesc]p)", text.lower()):
                carried[coin] += int(number.replace(",", ""))
            if re.sub(r"\d[\d,]{0,10} ?[pgesc]p|[\s,;]", "", text.lower()) or max(carried.values(), default=0) > 10**9:
                self._table.remark(
                    row, "coins", Fit.LEFT_OUT, text, "write the coins that are carried as 40 gp; 200 sp"
                )
                return
            draft["carried"] = dict(carried)
            if row not in self._plan.ids:
                draft.setdefault("gold", sum(COINS[coin] * number for coin, number in carried.items()))

    def _read_overrides(self, row: int, draft: dict[str, Any]) -> None:
        if "overrides" not in draft:
            return
        overrides = {}
        for typed in split_outside_brackets(draft["overrides"], ";\n"):
            name, details, _ = read_phrase(typed)
            given = re.fullmatch(r"(\S+) (-?\d{1,3}|\d{4})", name)
            if given and can_override(Subject.CHARACTER, given[1]):
                overrides[given[1]] = (int(given[2]), " ".join(details) or "imported")
            else:
                self._table.remark(row, "overrides", Fit.LEFT_OUT, typed, "write it as ac 7 [the reason]")
        draft["overrides"] = overrides

    def _raise_doubts(self, row: int, draft: dict[str, Any], person: dict[str, Any]) -> None:
        kind = self._book.classes[person["class_key"]]
        rules = self._book.characters
        level = person["level"]
        faces = tuple(kind.hit_die for _ in range(levels.hit_dice_at(level, rules)))
        most = levels.hit_point_total(kind, level, faces, levels.modifier(18, rules), rules)
        if draft.get("hp", 0) > most:
            self._plan.doubt(row, "hp", f"{kind.name} {level} has at most {most} by the book. Is it right?")
        if kind.first_level and levels.level_for_xp(kind, draft.get("xp", 0)) > level + 1:
            self._plan.doubt(
                row, "xp", f"it is enough for level {levels.level_for_xp(kind, draft['xp'])}. Is it right?"
            )
        if abs(draft.get("gold", 0)) > _VAST_PURSE:
            self._plan.doubt(row, "gold", "that is more than an emperor holds. Is it gold?")
        if draft.get("age", 0) > _GREAT_AGE:
            self._plan.doubt(row, "age", "that is older than any elf. Is it a year of birth?")
