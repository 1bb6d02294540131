import json

import pytest
from pypdf import PdfReader

from acks_desktop.campaign.land.domains import listing

DOMAINS = "name,liege,families,land,stronghold,treasury\nLow,High,160,6.2,22500,450.5\nHigh,,320,6,45000,0\n"
ROSTER = "name,class,level,str,int,wis,dex,con,cha,hp,equipment\nAda,Fighter,1,16,9,8,13,14,11,6,Chain mail; Shield\n"


@pytest.fixture
def played(acks, tmp_path):
    path = tmp_path / "ours.acks"
    acks("new", path, "--seed", 5)
    for kind, text in (("domains", DOMAINS), ("roster", ROSTER)):
        (tmp_path / "sheet.csv").write_text(text)
        acks("import", kind, path, tmp_path / "sheet.csv")
    return path


def test_domains_are_listed_with_their_lieges(acks, played):
    listed = json.loads(acks("list", "domains", played, "--json").stdout)
    assert [
        (each["name"], each["liege"], each["families"], each["morale"], each["treasury_gp"]) for each in listed
    ] == [
        ("High", None, 320, 0, 0),
        ("Low", "High", 160, 0, 450.5),
    ]


def test_a_statement_has_signed_lines_that_explain_themselves(acks, played):
    assert json.loads(acks("statement", played, "--json").stdout) == []
    acks("advance", played, "--months", 1)
    (low,) = json.loads(acks("statement", played, "LOW", "--json").stdout)
    amounts = {line["key"]: line["gp"] for line in low["lines"]}
    assert amounts == {
        "land": 992,
        "services": 640,
        "taxes": 320,
        "garrison": -320,
        "upkeep": -112.5,
        "liege_tax": -390.4,
        "tithe": -195.2,
    }
    assert (low["domain"], low["gross_gp"], low["cash_gp"], low["xp_income_gp"]) == ("Low", 1952, 933.9, 933.9)
    assert low["lines"][0]["why"] == "160 families × 6.20 gp"
    assert "20% of 1,952 gp gross revenue" in acks("statement", played).stdout
    assert "Did you mean High?" in acks("statement", played, "Hihg", exits=1).stderr


def test_a_character_has_the_public_fields(acks, played):
    (ada,) = json.loads(acks("character", played, "ada", "--json").stdout)
    saves = {"petrification_paralysis": 15, "poison_death": 14, "blast_breath": 16, "staffs_wands": 16, "spells": 17}
    expected = {"name": "Ada", "class": "Fighter", "level": 1, "title": "Man-at-Arms", "hp": 6, "ac": 6, "saves": saves}
    expected |= {"base_attack_throw": 10, "xp_adjustment_pct": 10, "xp_for_next_level": 2000, "spells_per_day": []}
    assert {key: ada[key] for key in expected} == expected


def test_undo_and_redo_work_across_runs(acks, played):
    before = acks("dump", played).stdout
    acks("advance", played, "--days", 95)
    after = acks("dump", played).stdout
    acks("undo", played)
    assert acks("dump", played).stdout == before != after
    acks("redo", played)
    assert acks("dump", played).stdout == after
    assert "nothing to redo" in acks("redo", played, exits=1).stderr


def test_the_demo_is_the_same_wherever_it_is_made(acks, demo_file, tmp_path):
    acks("demo", tmp_path / "another name.acks")
    assert acks("dump", tmp_path / "another name.acks").stdout == acks("dump", demo_file).stdout
    assert json.loads(acks("check", demo_file, "--json").stdout) == {"ok": True, "problems": []}


@pytest.mark.parametrize(
    ("kind", "name"), [("domains", "Harrowmark"), ("characters", "Saelith"), ("projects", "Teleport")]
)
def test_each_list_prints_for_people_and_as_json(acks, demo_file, kind, name):
    assert name in acks("list", kind, demo_file).stdout
    assert name in [each["name"] for each in json.loads(acks("list", kind, demo_file, "--json").stdout)]


def test_a_seeded_roll_repeats(acks):
    first, second = (json.loads(acks("roll", "4d6+2", "--seed", 9, "--json").stdout) for _ in range(2))
    assert (first, len(first["dice"]), first["total"]) == (second, 4, sum(first["dice"]) + 2)
    assert "too many dice" in acks("roll", "99999999d6", exits=1).stderr


def test_sheets_are_exported_for_the_named_or_for_all(acks, demo_file, tmp_path):
    out = tmp_path / "out.pdf"
    acks("export", "sheet", demo_file, "wick tallow", "Saelith", "-o", out)
    assert [mark.title for mark in PdfReader(out).outline] == ["Wick Tallow", "Saelith"]
    acks("export", "sheet", demo_file, "-o", out)
    assert len(PdfReader(out).outline) == len(json.loads(acks("list", "characters", demo_file, "--json").stdout))


@pytest.mark.parametrize("flags", [[], ["--days", 1, "--months", 1], ["--days", 0], ["--days", "many"]])
def test_wrong_usage_exits_with_two(acks, demo_file, flags):
    assert "Usage:" in acks("advance", demo_file, *flags, exits=2).stderr


def test_a_bug_is_logged_and_prints_no_traceback(acks, demo_file, home, monkeypatch):
    monkeypatch.setattr(listing, "domain_rows", lambda view: 1 / 0)
    said = acks("list", "domains", demo_file, exits=1).stderr
    assert ("acks-desktop.log" in said, "Traceback" in said) == (True, False)
    assert "ZeroDivisionError" in (home / "log" / "acks-desktop.log").read_text()


def test_a_number_of_hundreds_of_digits_is_refused_with_the_limit(acks, empty_file):
    assert "must be from 1 to 36,600, not 999,999" in acks("advance", empty_file, "--days", "9" * 402, exits=1).stderr
