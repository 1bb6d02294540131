"""No house rule that is accepted can break play, and none that is harmless is refused."""

import ast
import tomllib
from contextlib import suppress

import pytest

from acks_desktop.core.errors import Refusal
from acks_desktop.core.overlay import everything_in, flattened
from acks_desktop.core.schema import read_table
from acks_desktop.rules.house_rules.cross_checks import check_tables
from acks_desktop.rules.house_rules.guide import guide
from acks_desktop.rules.house_rules.precedent import precedent
from acks_desktop.rules.house_rules.vetting import vet
from acks_desktop.rules.rulebook import Rulebook
from tests.conftest import ROOT

NOTHING = {"whole": 0, "number": 0, "money": "0gp", "rate": "0%"}


def book_with(text):
    tables = tomllib.loads(text)
    return Rulebook(dict(pair for name in tables for pair in flattened(tables[name], read_table(name), (name,))))


def divisors_in(source):
    """And the sides of dice."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div | ast.FloorDiv | ast.Mod):
            yield node.right
        elif isinstance(node, ast.Call) and node.args:
            called = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            if called in ("divmod", "divide_up", "roll"):
                yield node.args[-1]


def is_never_zero(usual):
    """A figure that is zero somewhere in the book only shares a divisor's name."""
    return usual.kind in NOTHING and min(usual.sizes) > 0


def test_no_figure_that_the_code_divides_by_can_be_zero():
    paths = [path for layer in ("rules", "campaign") for path in (ROOT / "acks_desktop" / layer).rglob("*.py")]
    divisors = [each for path in paths for each in divisors_in(path.read_text("utf-8"))]
    named = [ast.unparse(each) for each in divisors if isinstance(each, ast.Attribute)]
    fields = {each.rpartition(".")[2] for each in named if "rules." in each or "book." in each}
    values = (key for table in guide().tables for key, _ in everything_in(read_table(table), (table,)))
    keys = {precedent(key): key for key in values if key[-1] in fields and is_never_zero(precedent(key))}
    accepted = []
    for usual, key in keys.items():
        with suppress(Refusal):
            check_tables(Rulebook({key: NOTHING[usual.kind]}))
            accepted.append(key)
    assert len(keys) > 40
    assert accepted == []


def test_the_books_own_tables_fit_together():
    check = Rulebook({(table,): read_table(table) for table in guide().tables})
    check_tables(check)
    assert check.research.items.uses["once"].times == 1


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("research.items.uses.once.times = 0", "once.times is wrong: it must be more than zero"),
        ("trade.goods.dye.price = '0gp'", "dye.price is wrong: it must be more than zero"),
        ("domains.races.elf.room = '0%'", "elf.room is wrong: it must be at least 1%"),
        ("strongholds.followers_a_roll = 0", "followers_a_roll is wrong: it must be more than zero"),
        ("hirelings.kinds.heavy_infantry.wages.human = '0gp'", "wages.human is wrong: it must be more than zero"),
        ("dungeons.region.lair_xp.2 = 0", "lair_xp.2 is wrong: it must be more than zero"),
        ("characters.load.feet_a_mile = 400", "carriers.wagon is wrong: it would travel less than a mile a day"),
        ("travel.food.finding.foraging.feeds = '1d6-3'", "feeds is wrong: no roll of it can be below zero"),
        ("treasure.grades.gem.roll = '1d200'", "gem.roll is wrong: the table of values stops at 180"),
        ("treasure.scavenging.again_from = 1", "again_from is wrong: it must be at least 2"),
        ("treasure.scavenging.loses = '60%'", "loses is wrong: it must be from 0% to 50%"),
        ("research.sanctums.least_intelligence = 19", "least_intelligence is wrong: no one rolls more than 18"),
        ("demand.land.3 = [30, 30]", "land.3 is wrong: only"),
        ("world.tiers.barony.pattern = 'Hold'", "pattern is wrong: it needs {} where the name goes"),
        ("realms.table.2 = 'feast'", "table.2 is wrong: “feast” is not in realms.bonds"),
        ("encounters.wilderness.clear.1 = 'men.moon'", "clear.1 is wrong: “men.moon” is not in encounters.tables"),
        ("monsters.monsters.ogre.treasure = ['Z']", "ogre.treasure.1 is wrong: “Z” is not in treasure.types"),
        ("guilds.court.verdicts.3 = 'hanged'", "verdicts.3 is wrong"),
        ("markets.from_people.6 = 10", "from_people is wrong: one of the six classes must start from 0"),
        ("combat.initiative = '3'", "initiative is wrong: it needs a die"),
        ("dragons.breath_die = 0", "breath_die is wrong: it must be from 1"),
    ],
)
def test_a_rule_that_would_break_play_is_refused_by_its_key(text, told):
    with pytest.raises(Refusal) as refused:
        vet(book_with(text))
    assert told in str(refused.value)


@pytest.mark.parametrize(
    "text",
    [
        "research.items.uses.once.days = 0",
        "domains.tithe = '0%'",
        "domains.growth.families_a_die = 1_000_000",
        "equipment.equipment.dagger.weapon.damage = '1d4-2'",
        "dungeons.region.quirks = ['It always rains.']",
    ],
)
def test_a_harmless_extreme_is_accepted(text):
    book = book_with(text)
    vet(book)
    assert len(book.changes) == 1
