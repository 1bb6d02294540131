import csv
import json
import shutil

import pytest

from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.exchange.sheets.importing import import_source
from acks_desktop.exchange.source import Source
from acks_desktop.store.tables.roster import Item, Learned
from tests.exchange.files import DOMAINS, ROSTER, workbook
from tests.support import ask, character, do, domain, warnings_from

AS_TYPED = """\
Spring accounts;;;;;;;;;;

Domain;Lord;Type;6-mile hexes;Peasant Families;Land Revenue;Tax;Garrison (gp/family);Stronghold Value;Morale;Treasury
Birch End; ASHBY;Wild;1;90;4,5;3;4;30.000 gp;−2;
;;;;;;;;;;
Ashby;;Borderlands.;3;600;7;2;3;70.000 gp;+1;8.250,50
Total;;;4;690;;;;;;
"""
HEADER = DOMAINS.partition("\n")[0].split(",")
NUMBERS = [
    ["Ashby", None, "borderlands", 3, 600.0, 7, 2, 3, 70000, 1, 8250.500000000002],
    ["Birch End", "Ashby", "wilderness", 1, 90, 4.5, 3, 4, 30000, -2, 0],
]


def import_domains(tx, path):
    import_source(tx, "domains", Source.of_file(path, 10**6))


def import_roster(tx, path):
    return import_source(tx, "roster", Source.of_file(path, 10**6))["roster"].added


@pytest.fixture
def dump_of(acks, empty_file, tmp_path):
    def dump(kind, source):
        copy = shutil.copy(empty_file, tmp_path / "copy.acks")
        acks("import", kind, copy, source)
        return acks("dump", copy).stdout

    return dump


def test_a_domain_sheet_gives_its_figures(acks, campaign, empty_file, saved):
    assert json.loads(acks("import", "domains", empty_file, saved(DOMAINS), "--json").stdout) == {"domains": 2}
    listed = json.loads(acks("list", "domains", empty_file, "--json").stdout)
    assert [(each["name"], each["families"], each["morale"], each["treasury_gp"]) for each in listed] == [
        ("Ashby", 600, 1, 8250.5),
        ("Birch End", 90, -2, 0),
    ]
    birch = ask(campaign, domain, "Birch End")
    assert (birch.liege_id, birch.classification) == (ask(campaign, domain, "Ashby").id, "wilderness")
    assert (birch.land_rate, birch.tax_rate, birch.garrison_rate, birch.stronghold) == (450, 300, 400, 3_000_000)


@pytest.mark.parametrize(
    "content",
    [
        AS_TYPED,
        AS_TYPED.replace("\n", "\r\n").encode("utf-8-sig"),
        DOMAINS.replace(",", "\t").encode("utf-16"),
        DOMAINS.replace("8250.5", '"8 250,5"').replace("4.5", '"4,5"'),
        DOMAINS.replace("70000", "7E+04").replace("8250.5", "8.2505e3"),
        DOMAINS.replace("600", "６００"),
        f"```csv\n{DOMAINS}```\n",
        workbook([["About this book"]], [["Domains"], HEADER, *NUMBERS]),
    ],
    ids=["as typed", "Windows", "tabs", "spaced thousands", "exponents", "full width", "fenced", "xlsx"],
)
def test_a_domain_sheet_gives_the_same_campaign_however_it_was_saved(dump_of, saved, content):
    assert dump_of("domains", saved(content)) == dump_of("domains", saved(DOMAINS))


def test_the_march_as_typed_is_the_march_clean(dump_of, samples):
    clean = dump_of("domains", samples / "sheets/march-clean.csv")
    assert "Saltmere" in clean
    assert dump_of("domains", samples / "sheets/march-as-typed.csv") == clean


@pytest.mark.parametrize(
    ("content", "stronghold_gp"),
    [
        ('name,families,stronghold\nA,1,"22,500"\n', 22_500),
        ("name;families;stronghold\nA;1;22.500\n", 22_500),
        ("name;families;stronghold;land\nA;1;22.500;6.5\n", 22.5),
        ("name;families;stronghold\nA;1;1.022.500\n", 1_022_500),
        (workbook([["name", "families", "stronghold"], ["A", 1, "22.500"]]), 22_500),
        (workbook([["name", "families", "stronghold"], ["A", 1, 22.5]]), 22.5),
        (workbook([["name", "families", "stronghold", "land"], ["A", 1, "1.234", 6.125]]), 1234),
    ],
    ids=range(7),
)
def test_a_separator_is_read_as_the_rest_of_the_sheet_shows(campaign, saved, content, stronghold_gp):
    do(campaign, import_domains, saved(content))
    assert ask(campaign, domain, "A").stronghold == stronghold_gp * 100


def test_a_workbooks_percentage_is_what_it_shows(dump_of, saved):
    stored = workbook([["name", "families", "liege tax"], ["A", 1, 0.15]], formats={"C2": "0%"})
    assert dump_of("domains", saved(stored)) == dump_of("domains", saved("name,families,liege tax\nA,1,15%\n"))


BAD_DOMAINS = [
    ("name,families\nA,10\nB,lots\n", "row 3, column “families”: “lots” is not a number"),
    ("Title\n\nDomain,Peasants\nA,10\n\nB,-5\n", "row 6, column “Peasants”: Families cannot be negative"),
    ("name,families\nA,10\nB,\n", "row 3, column “families”: this cell cannot be empty"),
    ("name,families\nA,10\na,20\n", "row 3, column “name”"),
    ("name,families,type\nA,10,swampy\n", "row 2, column “type”: “swampy” is not a classification"),
    ("name,families,liege\nAshby,10,\nB,10,Ashbu\n", "row 3, column “liege”: The liege “Ashbu” is not known"),
    ("name,families,liege\nA,10,A\n", "row 2, column “liege”"),
    ("name,families\nA,1.200\n", "row 2, column “families”: “1.200” could mean 1200 or 1.2"),
    ("name;families;land\nA;10;6,200\n", "row 2, column “land”: “6,200” could mean 6200 or 6.2"),
    ("name;families;land;tax;treasury\nA;10;6,5;2.5;1.200\n", "row 2, column “treasury”: “1.200” could mean"),
    ("name,families,liege tax\nA,1,0.2\n", "column “liege tax”: “0.2” could mean 20% or 0.2%"),
    ("name,families\nA,1,200\n", "row 2: there are more cells than columns"),
    ('name,families\n"A,10\nB,20\n', "row 2: a quotation mark is not closed"),
    ("name,families,population\nA,1,2\n", "row 1, column “families”: “population” means the same"),
    ("name,land\nA,6\n", "row 1: there is no “families” column"),
    ("name,families\n", "no rows under it"),
    (workbook([["name", "families"], ["A", 1], ["B", "#REF!"]]), "row 3, column “families”"),
    (b"\xd0\xcf\x11\xe0old", "old or locked Excel workbook"),
]


@pytest.mark.parametrize(("content", "cause"), BAD_DOMAINS, ids=range(len(BAD_DOMAINS)))
def test_a_bad_domain_sheet_names_the_row_and_column_and_changes_nothing(refused, content, cause):
    assert cause in refused("domains", content)


def test_a_circle_of_lieges_is_refused_by_name(refused):
    said = refused("domains", "name,families,liege\nFree,1,\nAsh,1,Cedar\nBirch,1,Ash\nCedar,1,Birch\n")
    assert "column “liege”" in said
    assert "Ash" in said and "Free" not in said


def test_a_liege_may_be_in_the_campaign_already_and_unused_columns_are_reported(campaign, saved):
    do(campaign, import_domains, saved(DOMAINS))
    warnings = warnings_from(campaign, import_domains, saved("name,families,lord,motto\n<b>Côte</b>,9,ashby,Ho\n"))
    assert ask(campaign, domain, "<b>Côte</b>").liege_id == ask(campaign, domain, "Ashby").id
    assert "The column “motto” is not one that is imported." in warnings


@pytest.mark.parametrize(
    "content",
    [ROSTER, ROSTER.encode("cp1252"), workbook(list(csv.reader(ROSTER.splitlines())))],
    ids=["UTF-8", "Windows", "xlsx"],
)
def test_a_roster_gives_its_characters_and_nothing_unasked(campaign, saved, content):
    assert do(campaign, import_roster, saved(content)) == 2
    with campaign.read() as view:
        zoe = character(view, "Zoë")
        pip = character(view, "Pip")
        assert (zoe.class_key, zoe.level, zoe.strength, zoe.charisma) == ("fighter", 3, 16, 11)
        assert sum(zoe.hit_dice) == 15  # 18, less 1 a die for Constitution 14
        assert pip.employer_id == zoe.id
        assert [each.key for each in view.all(Learned)] == ["alertness", "riding"]
        assert [each.name for each in view.all(Item, character_id=pip.id)] == ["Dagger", "Glass eye"]
        assert [view.value("SELECT balance FROM purse WHERE id = ?", each.purse_id) for each in (zoe, pip)] == [
            125_000,
            325,
        ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Fighter", "Paladin", "row 3, column “class”"),
        ("Fighter,3", "Fighter,30", "row 3, column “level”"),
        ("3,16,9", "3,18/00,9", "row 3, column “str”: “18/00” is not a number"),
        ("18,,", "18,Pip,", "column “employer”"),
        ("3.25", "3.250", "row 2, column “gold”: “3.250” could mean 3250 or 3.25"),
    ],
)
def test_a_bad_roster_names_the_row_and_column_and_changes_nothing(refused, old, new, cause):
    assert cause in refused("roster", ROSTER.replace(old, new))


@pytest.mark.parametrize(("kind", "content"), [("domains", DOMAINS), ("roster", ROSTER)], ids=["domains", "roster"])
def test_a_sheet_is_one_undo_step(acks, empty_file, saved, kind, content):
    before = acks("dump", empty_file).stdout
    acks("import", kind, empty_file, saved(content))
    assert acks("dump", empty_file).stdout != before
    acks("undo", empty_file)
    assert acks("dump", empty_file).stdout == before


def test_a_missing_level_follows_from_the_xp(campaign, tmp_path):
    (tmp_path / "roster.csv").write_text("name,class,level,xp\nAda,Fighter,,4500\nBo,Mage,,\nCy,Thief,1,1300\n")
    do(campaign, import_roster, tmp_path / "roster.csv")
    assert [ask(campaign, character, name).level for name in ("Ada", "Bo", "Cy")] == [3, 1, 1]


def test_no_hit_points_are_those_that_are_left(campaign, saved):
    do(campaign, import_roster, saved(b"Name,Class,Level,HP\nAda,Fighter,1,0\nBo,Fighter,1,-2\n"))
    with campaign.read() as view:
        fallen = [character(view, name) for name in ("Ada", "Bo")]
        assert [statistics_of(view, each).hp.value - each.damage for each in fallen] == [0, -2]


def test_clipped_headings_a_titled_ruler_and_a_row_of_npcs_are_read(campaign, saved):
    told = warnings_from(campaign, import_roster, saved("name,class,level,player\nAldric Vane,fighter,9,Tom\n"))
    assert "No cost of living is given for 1 player character" in told
    sheet = "Domain,Ruler,Type,Families,Land Rev,Tax/fam\nMark,Count Aldric Vane,B,100,7,3\nNPCs,,,,,\nFen,,W,50,5,1\n"
    do(campaign, import_domains, saved(sheet))
    mark = ask(campaign, domain, "Mark")
    assert (mark.ruler_id, mark.classification, mark.land_rate, mark.tax_rate) == (1, "borderlands", 700, 300)


def test_a_titled_ruler_is_linked_when_the_roster_comes_later(campaign, saved):
    do(campaign, import_domains, saved("name,ruler,families\nMark,Count Aldric,100\nFen,Sir Bo,50\n"))
    do(campaign, import_roster, saved("name,class\nAldric,fighter\nBo Vane,thief\n"))
    assert [ask(campaign, domain, name).ruler_id for name in ("Mark", "Fen")] == [1, None]
