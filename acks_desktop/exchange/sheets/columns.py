"""The columns of a sheet of domains, of a roster, of monsters and of equipment."""

import re
from dataclasses import replace
from typing import NamedTuple

from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import COIN_NAMES, parse_money
from acks_desktop.core.numbers import parse_whole
from acks_desktop.exchange.sheets.cells import as_number, as_rate, as_text, as_word, as_yes_or_no
from acks_desktop.exchange.sheets.table import Column
from acks_desktop.rules.roster.build import ABILITIES

FOR_A_FAMILY = re.compile(r" ?(?:(?:a|per|each) |/ ?)fam(?:ily)?\.?$", re.IGNORECASE)
OTHER_COINS = tuple(coin for coin in COIN_NAMES if coin != "gp")

_ALIGNMENT = as_word(
    {"law": "lawful", "l": "lawful", "n": "neutral", "neutrality": "neutral", "chaos": "chaotic", "c": "chaotic"}
)
_CLASSIFICATION = as_word(
    {
        "civilised": "civilized",
        "civ": "civilized",
        "borderland": "borderlands",
        "border": "borderlands",
        "wild": "wilderness",
        "c": "civilized",
        "b": "borderlands",
        "w": "wilderness",
    }
)
_RACE = as_word(
    {"elven": "elf", "elves": "elf", "dwarven": "dwarf", "dwarves": "dwarf", "beastmen": "beastman", "humans": "human"}
)


class HitPoints(NamedTuple):
    left: int | None
    most: int | None


def _as_hit_points(cell: str, mark: str) -> HitPoints:
    both = re.fullmatch(r"([+-]?\d+) ?(?:/|of) ?(\d+)(?: ?hp)?", cell, re.IGNORECASE)
    if not both:
        points = parse_whole(cell.removesuffix("hp"), mark)
        return HitPoints(None, points) if points > 0 else HitPoints(points, None)
    left = parse_whole(both[1])
    most = parse_whole(both[2])
    if left > most:
        raise Refusal(f"“{cell}” has more hit points left than in all. Write those that are left first.")
    return HitPoints(left, most)


def _as_score(cell: str, mark: str) -> int:
    """Its modifier may follow it."""
    return parse_whole(re.sub(r"(?<=\d) ?\([+-]?\d\)$", "", cell), mark)


def _as_level(cell: str, mark: str) -> int:
    return parse_whole(re.sub(r"(?i)^(?:level|lvl?|l)\.? ?(?=\d)|(?<=\d)(?:st|nd|rd|th)$", "", cell), mark)


def _as_years(cell: str, mark: str) -> int:
    return parse_whole(re.sub(r"(?i) ?(?:years?|yrs?)(?: old)?$", "", cell), mark)


def _as_money_a_family(cell: str, mark: str) -> int:
    return parse_money(FOR_A_FAMILY.sub("", cell), mark)


def _words(key: str, headings: str = "", field: str = "", *, lenient: bool = True) -> Column:
    return Column(key, field or key, headings, as_text, lenient=lenient)


def _money(key: str, headings: str = "", field: str = "", *, lenient: bool = True) -> Column:
    return Column(key, field or key, headings, parse_money, numeric="large", measure="money", lenient=lenient)


def _rate(key: str, headings: str, field: str) -> Column:
    likely = f"{key}_rev {key}_fam {key}_per_fam"
    return Column(key, field, headings, _as_money_a_family, numeric="small", measure="rate", likely=likely)


def _whole(key: str, headings: str = "", field: str = "", *, lenient: bool = True) -> Column:
    return Column(key, field or key, headings, parse_whole, numeric="small", lenient=lenient)


_PRIVATE = "judge_notes judges_notes gm_notes dm_notes referee_notes secret_notes secrets secret private_notes"
_INITIALS = {"str": "s st", "int": "i", "wis": "w", "dex": "d dx", "con": "c co cn", "cha": "ch"}
_LIEGES = "liege_lord overlord vassal_of parent liege_domain"
_FEALTY = "owes_fealty_to fealty_to fealty sworn_to held_of held_from suzerain answers_to"
_NOTES = _words("notes", "note description comments comment", lenient=False)

DOMAIN_COLUMNS = (
    Column("name", "name", "domain domain_name", as_text, required=True, likely="holding fief barony province realm"),
    Column(
        key="liege",
        field="liege",
        headings=f"lord {_LIEGES}",
        read=as_text,
        likely=_FEALTY,
    ),
    Column("classification", "classification", "type class domain_type kind", _CLASSIFICATION),
    Column(
        key="hexes",
        field="unplaced_hexes",
        headings="6_mile_hexes size hex_count area",
        read=as_number,
        numeric="small",
        measure="area",
        likely="sq_mi sq_miles square_miles sq_km km2 acres acreage territory land_area 24_mile_hexes",
    ),
    Column(
        key="families",
        field="families",
        headings="peasant_families family peasants population",
        read=parse_whole,
        numeric="large",
        required=True,
        measure="families",
        likely="inhabitants persons souls households rural_families pop fams peasant_fams peasant_pop",
        if_like=("people", r"\d.*"),
    ),
    _rate("land", "land_revenue land_value land_rate", "land_rate"),
    _rate("tax", "taxes tax_rate tax_revenue", "tax_rate"),
    _rate("garrison", "garrison_rate garrison_cost", "garrison_rate"),
    replace(_money("stronghold", "stronghold_value", lenient=False), likely="castle castle_value keep_value fortress"),
    _whole("morale", "morale_score domain_morale", lenient=False),
    _money("treasury", "gold cash balance coffers", lenient=False),
    Column("race", "race", "people", _RACE),
    Column("alignment", "alignment", "", _ALIGNMENT),
    Column(key="liege_tax", field="liege_rate", headings="lieges_share", read=as_rate, numeric="small"),
    Column("pays_tithe", "pays_tithe", "tithe_paid", as_yes_or_no),
    _whole("festivals", "festivals_a_season", lenient=False),
    _money("monthly_investment", "investment_a_month investment_per_month", "investment", lenient=False),
    Column("adventuring", "adventuring", "ruler_adventures", as_yes_or_no),
    Column("followed", "followed", "", as_yes_or_no),
    Column(
        key="ruler",
        field="ruler",
        headings="ruled_by",
        read=as_text,
        likely="held_by holder owner run_by",
        if_beside=("lord", f"liege {_LIEGES} {_FEALTY}"),
    ),
    _words("title", lenient=False),
    Column("town", "town", "town_name", as_text, likely="settlement city village capital chief_town main_town seat"),
    Column(
        key="urban_families",
        field="urban_families",
        headings="town_families urban_population",
        read=parse_whole,
        numeric="large",
        measure="families",
        likely="town_population town_people town_inhabitants townsfolk urban town_pop urban_pop town_fams urban_fams",
    ),
    replace(_NOTES, likely=_PRIVATE),
    _money("urban_investment", "town_investment town_invested urban_invested total_urban_investment"),
    _money("town_monthly_investment"),
    _whole("town_morale", "urban_morale"),
    Column("town_garrison", "town_garrison", "", _as_money_a_family, numeric="small", lenient=True),
    _words("town_hex", "town_location"),
    _words("towns", "other_towns settlements"),
    Column(
        key="map_hexes",
        field="map_hexes",
        headings="hex hex_numbers hex_list claimed_hexes claims location hexes_on_map hexes_on_the_map",
        read=as_text,
        lenient=True,
        likely="hex_s hex_nos hex_no",
        if_like=("hexes", r"0\d{5}|\d{4}|(\d{4}|\d\d\.\d\d)([ ,;]+(\d{4}|\d\d\.\d\d))+"),
    ),
    _words("troops", "garrison_troops army forces mercenaries soldiers"),
    _words("debts", "debt loans loan owes"),
    _words("other_lines", "other_income"),
)

ROSTER_COLUMNS = (
    Column("name", "name", "character character_name pc", as_text, required=True),
    Column("class", "class_key", "character_class", as_text, required=True, likely="class_level class_and_level"),
    Column(key="level", field="level", headings="lvl lv", read=_as_level, numeric="small"),
    *(
        Column(
            key,
            name.lower(),
            name.lower() + (" chr" if key == "cha" else ""),
            _as_score,
            numeric="small",
            likely=_INITIALS[key],
        )
        for key, name in ABILITIES.items()
    ),
    Column(key="hp", field="hp", headings="hit_points max_hp hps", read=_as_hit_points, numeric="small"),
    Column("xp", "xp", "experience exp experience_points", parse_whole, numeric="large", measure="count"),
    Column("alignment", "alignment", "al align", _ALIGNMENT),
    _words("player", "played_by player_name", lenient=False),
    Column(
        "employer",
        "employer",
        "henchman_of",
        as_text,
        likely="master boss serves retainer_of hench_of works_for hired_by",
    ),
    _words("proficiencies", "proficiency profs", lenient=False),
    _words("equipment", "gear items inventory", lenient=False),
    replace(_money("gold", "gp purse money wealth", lenient=False), likely="cash funds savings"),
    _NOTES,
    replace(_words("judge_notes", _PRIVATE), likely="private hidden gm_only dm_only judge_only"),
    replace(_whole("current_hp", "hp_current hp_left hp_now cur_hp current_hit_points"), if_beside=("hp", "max_hp")),
    _words("spells", "spells_known known_spells repertoire spell_repertoire spell_list"),
    _words("spell_book", "spellbook"),
    replace(_words("magic_items", "magical_items magic_item magic_gear"), likely="magic magic_stuff magicals"),
    _words("weapons", "weapon"),
    _words("armor", "armour"),
    _words("stored", "storage stored_items at_home"),
    _words("languages", "language"),
    Column("age", "age", "", _as_years, numeric="small", lenient=True),
    _words("trade", "occupation profession job"),
    _whole("years_worked"),
    _money("living_cost", "living_costs cost_of_living living_expenses upkeep"),
    _words("party", "group"),
    _words("sex", "gender"),
    _words("height"),
    _words("weight"),
    _words("appearance", "looks", "description"),
    _words("coins", "coins_carried carried_coins"),
    *(Column(coin, coin, COIN_NAMES[coin].lower(), parse_whole, numeric="large", lenient=True) for coin in OTHER_COINS),
    _money("wage", "wages"),
    replace(_whole("loyalty", "henchman_morale"), likely="morale"),
    _money("library"),
    _money("workshop"),
    _money("laboratory"),
    _money("mortuary"),
    Column("dead", "dead", "", as_yes_or_no, lenient=True),
    _words("overrides"),
    _whole("ac", "armor_class armour_class"),
)

MONSTER_COLUMNS = (
    Column("name", "name", "monster creature", as_text, required=True),
    Column("hit_dice", "hit_dice", "hd", as_text, required=True),
    _words("ac", "armor_class armour_class"),
    _words("attacks", "attack at"),
    _words("damage", "dmg d"),
    _words("movement", "move mv speed"),
    _words("save", "saves sv save_as"),
    _words("morale", "ml"),
    Column("alignment", "alignment", "al", _ALIGNMENT),
    _words("xp"),
    _words("treasure", "treasure_type tt"),
    _words("in_lair", "lair"),
    _words("dungeon", "dungeon_enc number_appearing"),
    _words("wilderness", "wilderness_enc"),
    _words("notes", "special description", "summary"),
)

EQUIPMENT_COLUMNS = (
    Column("name", "name", "", as_text, required=True),
    Column("kind", "kind", "", as_word({})),
    _money("price"),
    Column("stone", "stone", "", as_number, numeric="small", lenient=True),
    _whole("ac"),
    _words("damage"),
    _words("ranges"),
    Column("melee", "melee", "", as_yes_or_no, lenient=True),
    _words("notes", field="summary"),
)
