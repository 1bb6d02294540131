"""A house rule or pack of any release means what it meant, however the data has been restructured since."""

import json
import tomllib

import pytest

from acks_desktop.campaign.land.domains.statements import closed_ledger
from acks_desktop.campaign.reference.house_rules import queries
from acks_desktop.campaign.reference.house_rules.actions import set_rule
from acks_desktop.campaign.reference.house_rules.pack_actions import add_pack, remove_pack
from acks_desktop.core.overlay import dotted, undotted
from acks_desktop.rules.house_rules import moves
from acks_desktop.rules.house_rules.guide import fits, rule_at
from acks_desktop.rules.house_rules.moves import Move, moved
from acks_desktop.rules.house_rules.packs import pack_from
from tests.formats.recording import FOLDER, PROSE, recorded, rules
from tests.support import ask, do

# Keys, as they are today, whose value in the book has been corrected since a release. `*` stands for any one part.
# A rule that has a new key, unit or place in its list belongs in rules/house_rules/moves.py instead.
CORRECTED: tuple[str, ...] = (
    "encounters.dungeon.4.1.result",
    "dragons.abilities.1.inflicts",
    "characters.conditions.blessed.name",
    "monsters.common.dive.inflicts",
    *(
        f"monsters.monsters.{special}.inflicts"
        for special in (
            "ankheg.specials.1",
            "elemental.variants.air.specials.1",
            "harpy.specials.1",
            "mummy.specials.2",
            "nymph.variants.*.specials.1",
            "roc.specials.1",
        )
    ),
)


@pytest.mark.parametrize("release", [path.name.removesuffix(".json.xz") for path in FOLDER.glob("rules-*.json.xz")])
def test_every_released_rule_key_still_leads_to_its_value(release, book):
    wrong = []
    for old, was in recorded(release).items():
        ((key, value),) = moved(undotted(old), was).items()
        now = rule_at(book, key)
        if not (now == value or (was == PROSE and isinstance(now, str)) or fits(key, CORRECTED)):
            wrong.append(f"{old} was {was!r}, and {dotted(key)} is {now!r}")
    assert not wrong, "\n".join([f"{len(wrong)} keys need a Move, or to be listed as CORRECTED:", *wrong[:20]])


def test_no_rule_has_a_key_that_was_moved_away():
    old_keys = [move.old for move in moves.MOVES]
    assert [key for key in rules() if fits(undotted(key), old_keys)] == []


@pytest.fixture
def restructured(monkeypatch):
    """As if an earlier release had had other keys for some of today's rules."""
    pretended = (
        Move("domains.church.tenths", "domains.church.share", lambda tenths: f"{tenths * 10}%"),
        Move("domains.church.share", "domains.tithe"),
        Move("boroughs", "domains.towns"),
        Move("classes.classes.*.die", "classes.classes.*.hit_die"),
        Move("classes.classes.*.dotage", "class_powers.classes.*.starting_age"),
    )
    monkeypatch.setattr(moves, "MOVES", (*moves.MOVES, *pretended))


@pytest.mark.parametrize(
    ("key", "value", "today"),
    [
        ("domains.church.tenths", 2, {"domains.tithe": "20%"}),
        ("domains.church.tenths", None, {"domains.tithe": None}),
        ("domains.church", {"tenths": 2}, {"domains.tithe": "20%"}),
        ("boroughs.sizes.75.name", "Thorp", {"domains.towns.sizes.75.name": "Thorp"}),
        ("domains.services", "5gp", {"domains.services": "5gp"}),
        (
            "classes.classes.reeve",
            {"name": "Reeve", "die": 6, "dotage": "1d6+60"},
            {
                "classes.classes.reeve": {"name": "Reeve", "hit_die": 6},
                "class_powers.classes.reeve.starting_age": "1d6+60",
            },
        ),
    ],
)
def test_a_change_follows_its_rule(restructured, key, value, today):
    assert {dotted(new): each for new, each in moved(undotted(key), value).items()} == today


def test_a_pack_follows_its_rules(restructured, campaign):
    text = """
        remove = ["boroughs.sizes.100"]
        domains.church.tenths = 2
        boroughs.upkeep = "2gp"
        classes.classes.fighter.die = 10
    """
    do(campaign, add_pack, pack_from(tomllib.loads(text), "Old"))
    assert {dotted(key): value for key, value in campaign.book.changes.items()} == {
        "domains.tithe": "20%",
        "domains.towns.upkeep": "2gp",
        "domains.towns.sizes.100": None,
        "classes.classes.fighter.hit_die": 10,
    }


def test_a_stored_house_rule_follows_its_rule_and_stays_with_its_pack(restructured, played):
    with played.step("As an earlier release saved it") as tx:
        tx.execute("UPDATE houserule SET key = 'domains.church.tenths', value = '3' WHERE key = 'domains.tithe'")
    assert played.book.domains.tithe == 30_00
    do(played, set_rule, "domains.festival", "4gp")
    assert [each.pack for each in ask(played, queries.changes) if each.key == ("domains", "tithe")] == ["Lean years"]
    with played.step("Remove the pack") as tx:
        tx.execute("UPDATE houserule SET key = 'domains.church.share' WHERE key = 'domains.tithe'")
        remove_pack(tx, "Lean years")
    assert played.book.domains.tithe == 10_00


def test_a_stored_house_rule_that_is_no_longer_allowed_gives_way_to_the_book_and_is_reported(acks, played):
    with played.step("As an earlier release might have let it be") as tx:
        tx.execute("""INSERT INTO houserule (key, value) VALUES ('domains.growth.die', '"ten"')""")
    assert (played.book.domains.growth.die, played.book.domains.tithe) == (10, 5_00)
    assert "domains.growth.die is set aside" in acks("check", played.path, exits=1).stderr
    assert "ten" in acks("house-rules", "list", played.path).stdout
    acks("house-rules", "remove", played.path, "domains.growth.die")
    assert "is sound" in acks("check", played.path).stdout


def test_a_closed_month_follows_its_rules(restructured, played):
    def explained():
        return [line.account() for line in ask(played, closed_ledger, 1, 33).in_full()]

    before = explained()
    with played.step("As an earlier release saved it") as tx:
        kept = json.loads(tx.value("SELECT rules FROM closedmonth WHERE number = 33"))
        kept["church"] = {"share": kept.pop("tithe")}
        tx.execute("UPDATE closedmonth SET rules = ? WHERE number = 33", json.dumps(kept))
        tx.execute("UPDATE closedmonth SET house_rules = replace(house_rules, '.tithe', '.church.share')")
    assert explained() == before
