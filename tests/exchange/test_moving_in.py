"""Sheets and text as judges really keep them."""

import io
import json

import openpyxl
import pytest

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.land.domains.awaiting import notices
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.hirelings.queries import morale_of
from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.campaign.people.roster.item_actions import add_item
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.campaign.records.journal.attention import attention
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.reference.packets.accounts import account_of
from acks_desktop.campaign.reference.packets.reckonings import start_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import GP
from acks_desktop.exchange.maps.formats import read_source
from acks_desktop.exchange.maps.importing import import_map
from acks_desktop.exchange.recognising import what_is
from acks_desktop.exchange.sheets.exporting import domain_records, roster_records
from acks_desktop.exchange.sheets.importing import import_source
from acks_desktop.exchange.sheets.plans import Options
from acks_desktop.exchange.source import Source
from acks_desktop.store.tables.domains import Town
from acks_desktop.store.tables.roster import Item, KnownSpell
from tests.exchange import files
from tests.support import character, domain


@pytest.fixture
def bring(tx):
    """Gives the report."""

    def run(what, content, **options):
        source = Source("source", content.encode() if isinstance(content, str) else content)
        done = import_source(tx, what, source, options=Options(**options))
        return "\n".join(line for each in done.values() for line in each.account.report())

    return run


def record(view, records, name):
    return next(each for each in records(view).values() if each["name"] == name)


def purse(view, holder):
    return purses.balance(view, holder.purse_id) / GP


def stats(view, name):
    return statistics_of(view, character(view, name))


def monster(view, name):
    return next(each for each in bestiary(view).values() if each.name == name)


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("Sword, Shield, Plate Armor", [("sword", 1, 0), ("shield", 1, 0), ("plate_armor", 1, 0)]),
        ("long sword and chainmail", [("sword", 1, 0), ("chain_mail", 1, 0)]),
        ("Sword, 1H; Shield (Wooden)", [("sword", 1, 0), ("shield", 1, 0)]),
        ("daggers x3, 2x Javelin, lantren", [("dagger", 3, 0), ("javelin", 2, 0), ("lantern", 1, 0)]),
        ("x3 daggers; 2 dozen spikes", [("dagger", 3, 0), ("iron_spikes_12", 2, 0)]),
        ("+1 shield; two-handed sword +2", [("shield", 1, 1), ("two_handed_sword", 1, 2)]),
        ("40 arrows, 12 torches, 50' rope", [("quiver_with_20_arrows", 2, 0), ("torches_6", 2, 0), ("rope_50", 1, 0)]),
    ],
)
def test_a_list_of_gear_is_read_however_it_is_written(tx, bring, typed, items):
    bring("roster", f'name,class,equipment\nAda,Fighter,"{typed}"\n')
    assert [(each.key, each.quantity, each.plus) for each in tx.all(Item)] == items


def test_a_whole_character_comes_in(tx, bring):
    report = bring(
        "roster",
        "Name,Class,Level,HP,DEX,Player,Magic Items,Stored,Spells,Languages,Age,Cost of living,GM notes,Notes\n"
        "Ada,Magic-User,7,15/20,13,Na,Wand of Fear (12 charges); Bracers of Armor AC 3,Tent,"
        "magic missle; Fire Ball,Goblin,61,100,A spy,Tall\n",
    )
    ada = record(tx, roster_records, "Ada")
    fields = ("class_key", "player", "hp", "current_hp", "languages", "age", "living_cost", "judge_notes", "notes")
    assert [ada[field] for field in fields] == ["Mage", "Na", 20, 15, "Goblin", 61, 100, "A spy", "Tall"]
    assert [each.key for each in tx.all(KnownSpell)] == ["magic_missile", "fireball"]
    wand, bracers, tent = tx.all(Item)
    assert (wand.magic_key, wand.charges, bracers.place, tent.place) == ("wand_of_fear", 12, "worn", "stored")
    assert stats(tx, "Ada").ac.value == 3 + 1
    assert "“Fire Ball” is matched loosely: Fireball" in report
    assert "“Notes” prints on the sheet, and in the player's packet" in report


def test_what_the_book_lacks_is_listed_and_can_be_matched(acks, empty_file, saved):
    sheet = saved("name,class,equipment,proficiencies\nAda,Thief,Glass eye; Pig-sticker,Black Lore of Somewhere\n")
    result = acks("import", "roster", empty_file, sheet, "--match", "pig-sticker=Dagger", "--json")
    assert json.loads(result.stdout) == {"characters": 1, "unmatched": ["Glass eye"]}
    (ada,) = json.loads(acks("character", empty_file, "--json").stdout)
    assert ada["proficiencies"] == ["Black Lore"]
    assert ada["items"][1] == {"name": "Dagger", "count": 1, "magic": False, "charges": None}


def test_a_dialog_matches_names_as_an_import_does(tx, bring):
    bring("roster", "name,class,level\nAda,Mage,5\n")
    ada = character(tx, "Ada").id
    assert tx.get(KnownSpell, add_spell(tx, ada, "Fire Ball")).key == "fireball"
    assert tx.get(Item, add_item(tx, ada, "chainmail")).key == "chain_mail"
    with pytest.raises(Refusal, match="Did you mean Wall of Stone"):
        add_spell(tx, ada, "Wall of Smoke")


def test_a_trade_at_level_0_is_a_normal_human(tx, bring):
    bring("roster", "name,class,level,hp\nEdda,blacksmith,0,2\n")
    edda = record(tx, roster_records, "Edda")
    assert (edda["class_key"], edda["level"]) == ("Normal Human", 0)
    assert "Craft (blacksmith)" in edda["proficiencies"]


OTHER_CLASSES = "name,class,level\nAda,Fighter,4\nBors,Paladin,6\nDun,Venturer,3\n"


def test_every_bad_row_is_named_and_can_be_skipped(acks, empty_file, refused, saved):
    said = refused("roster", OTHER_CLASSES)
    assert "row 3, column “class”: “Paladin”" in said and "row 4, column “class”: “Venturer”" in said
    told = json.loads(acks("import", "roster", empty_file, saved(OTHER_CLASSES), "--skip-bad", "--json").stdout)
    assert (told["characters"], [each["row"] for each in told["skipped"]]) == (1, [3, 4])


def test_an_unknown_class_is_mapped_or_added_as_a_copy(tx, bring):
    bring("roster", OTHER_CLASSES, matches={"Paladin": "copy of Fighter", "Venturer": "Thief"})
    assert [stats(tx, name).kind.name for name in ("Bors", "Dun")] == ["Paladin", "Thief"]
    assert stats(tx, "Bors").kind.hit_die == 8


@pytest.mark.parametrize(
    ("heading", "cell", "field", "value"),
    [
        ("Treasury (sp)", "5000", "treasury", 500),
        ("Treasury in thousands", "12", "treasury", 12_000),
        ("Treasury", "1.5k gp", "treasury", 1500),
        ("Size (sq mi)", "64", "unplaced_hexes", 2),
        ("Size", "96 sq mi", "unplaced_hexes", 3),
        ("24-mile hexes", "1", "unplaced_hexes", 16),
        ("Taxes", "320", "tax_rate", 2),
        ("Tax (sp/family)", "30", "tax_rate", 3),
        ("Town population (people)", "500", "urban_families", 100),
        ("Urban families", "500 people", "urban_families", 100),
    ],
)
def test_a_unit_is_converted_and_reported(tx, bring, heading, cell, field, value):
    assert "is converted" in bring("domains", f"name,peasantFamilies,{heading}\nAshby,160,{cell}\n")
    assert record(tx, domain_records, "Ashby")[field] == value


@pytest.mark.parametrize(
    ("heading", "cell"), [("Tax", "45"), ("Hexes", "640"), ("Stronghold", "75"), ("Town population", "500")]
)
def test_a_figure_that_may_mean_something_else_is_asked_about(bring, heading, cell):
    assert "is in doubt" in bring("domains", f"name,families,{heading}\nAshby,1600,{cell}\n")


@pytest.mark.parametrize("wording", ["Total (all domains)", "GRAND TOTAL", "Whole realm", "Yhteensä", ""])
def test_a_total_of_any_wording_is_left_out(tx, bring, wording):
    sheet = f"name,hexes,families,treasury\nAshby,1,160,50\nWex,2,320,80\n{wording},3,480,130\n"
    assert "Row 4 is a total" in bring("domains", sheet)
    assert len(domain_records(tx)) == 2


PARTS = {
    "map": "Hex,Terrain,Settlement\n0101,Hills,Brill\n0102,Hills,\n0201,Forest,\n",
    "vassal": "Domain,Liege,Ruler,People,Hexes,Town,Urban families,Urban investment,Troops,Debts\n"
    'Ashby,Wex,Ada,2500,"0101, 0102",Brill,200,12000,"60 heavy infantry, 30 archers",5000 gp at 3%\n',
    "liege": "name,families\nWex,400\n",
    "ruler": "name,class,level,employer\nAda,Fighter,9,Odo\n",
    "employer": "name,class,level\nOdo,Fighter,11\n",
}


@pytest.mark.parametrize("order", [list(PARTS), list(PARTS)[::-1], ["vassal", "ruler", "employer", "map", "liege"]])
def test_a_whole_domain_links_up_in_any_order(tx, bring, order):
    for part in order:
        if part == "map":
            import_map(tx, read_source(Source.of_text(PARTS[part])))
        else:
            bring("domains" if part in ("vassal", "liege") else "roster", PARTS[part])
    ashby = domain(tx, "Ashby")
    assert (ashby.liege_id, ashby.ruler_id) == (domain(tx, "Wex").id, character(tx, "Ada").id)
    assert character(tx, "Ada").employer_id == character(tx, "Odo").id
    assert (ashby.families, ashby.unplaced_hexes) == (500, 0)
    assert tx.rows("SELECT col, row FROM claim ORDER BY row") == [(1, 1), (1, 2)]
    assert tx.rows("SELECT name, col, row FROM market") == tx.rows("SELECT name, col, row FROM site")
    assert tx.rows("SELECT name, col, row FROM market") == [("Brill", 1, 1)]
    assert (tx.first(Town).families, tx.first(Town).invested) == (200, 12_000 * GP)
    assert tx.rows("SELECT kind, quantity FROM hireling") == [("heavy_infantry", 60), ("bowmen", 30)]
    assert tx.rows("SELECT owed, interest FROM debt") == [(5000 * GP, 300)]
    assert [each.text for each in notices(tx)] == ["Wex is not on the map yet. Claim its 1 hex there."]


def test_an_update_changes_only_the_given_columns_and_adds_the_rest(tx, bring):
    bring("domains", files.DOMAINS)
    bring("roster", files.ROSTER)
    ashby = record(tx, domain_records, "Ashby")
    pip = record(tx, roster_records, "Pip")
    bring("domains", "name,families,treasury\nASHBY,650,100\nWex,90,\n", update=True)
    bring("roster", "name,xp,equipment\npip,900,Dagger; Lantern\n", update=True)
    assert record(tx, domain_records, "Ashby") == ashby | {"families": 650, "treasury": 100}
    assert record(tx, roster_records, "Pip") == pip | {"xp": 900, "equipment": "Dagger; Lantern"}
    assert len(domain_records(tx)) == 3


def test_an_exported_sheet_that_is_not_edited_changes_nothing(acks, demo_file, tmp_path):
    for what in ("roster", "domains"):
        acks("export", what, demo_file, "-o", tmp_path / "out.csv")
        told = json.loads(acks("import", what, demo_file, tmp_path / "out.csv", "--update", "--json").stdout)
        assert not any(told.get(key) for key in ("characters", "domains", "updated"))


def test_an_ods_workbook_is_read(tx, bring):
    bring("domains", files.ods(files.ods_xml([["Domain", "Families", "Land"], ["Côte", 480, 4.5]])))
    assert (domain(tx, "Côte").families, domain(tx, "Côte").land_rate) == (480, 450)


def test_stat_lines_give_characters_and_monsters_with_their_loose_words(tx, bring):
    bring("roster", files.STAT_LINES)
    marcus = stats(tx, "Marcus")
    assert (marcus.kind.name, marcus.hp.value, marcus.ac.value) == ("Fighter", 31, 7)
    assert [each.name for each in tx.all(Item)] == ["Plate Armor", "Shield", "Sword +1"]
    assert (character(tx, "Hilda").level, character(tx, "Hilda").damage) == (7, 8)
    horror = monster(tx, "Bog Horror")
    assert (horror.ac, horror.morale, horror.xp, horror.summary) == (5, 1, 980, "it regenerates")
    assert [(each.times, str(each.damage)) for each in horror.routines[0]] == [(2, "1d6"), (1, "2d8")]


def test_a_forums_modifiers_become_scores(tx, bring):
    bring("roster", "Ulf: Thief 2; Dex +2, Mv 120', AC 4 (Leather), hp 7, Equipment: 20 gp, crowbar\n")
    assert (character(tx, "Ulf").dexterity, stats(tx, "Ulf").ac.value, purse(tx, character(tx, "Ulf"))) == (16, 4, 20)


def test_a_block_with_a_list_and_a_paragraph_loses_nothing(tx, bring):
    scores = "S 12 I 9 W 16 D 10 C 11 Ch 13"
    bring("roster", f"Mira, Lawful Cleric 4; {scores}\nGear:\n- Mace\n- Shield\n\nShe owes the temple a new roof.\n")
    mira = character(tx, "Mira")
    assert (mira.alignment, mira.wisdom, mira.judge_notes) == ("lawful", 16, "She owes the temple a new roof.")
    assert [each.key for each in tx.all(Item)] == ["mace", "shield"]


def test_a_heading_or_a_figure_is_read_by_what_is_beside_it(tx, bring):
    bring("roster", "Name,Class,Level,HP,Max HP\nAda,Fighter,2,5,12\n")
    bring("domains", "name,families,morale,stronghold\nAshby,400,Loyal (+1),Keep (75000 gp)\n")
    assert (stats(tx, "Ada").hp.value, character(tx, "Ada").damage) == (12, 7)
    assert (domain(tx, "Ashby").morale, domain(tx, "Ashby").stronghold) == (1, 75_000 * GP)


def test_foundry_actors_come_in(tx, bring):
    bring("roster", "\n".join(map(json.dumps, files.FOUNDRY)))
    ysolde = record(tx, roster_records, "Ysolde")
    fields = ("class_key", "level", "xp", "current_hp", "intelligence", "equipment", "spells", "gold")
    assert [ysolde[field] for field in fields] == ["Mage", 3, 5200, 5, 16, "Staff", "Sleep", 40]
    strider = monster(tx, "Marsh Strider")
    assert (strider.ac, strider.morale, strider.routines[0][0].times) == (3, None, 2)


def test_a_foundry_pack_adds_to_the_price_list_only_what_it_lacks(tx, bring, book):
    bring("roster", json.dumps(files.FOUNDRY_GOODS))
    listed = tx.book.equipment
    assert listed.keys() - book.equipment.keys() == {"bec", "brigandine", "anvil"}
    assert (str(listed["bec"].weapon.damage), str(listed["bec"].weapon.damage_two_handed)) == ("1d6", "1d8")
    assert (listed["anvil"].price, listed["anvil"].stone, listed["sword"].price) == (250, 8, 10 * GP)
    bring("roster", "name,class,dex,equipment\nAda,Fighter,10,Brigandine\n")
    assert stats(tx, "Ada").ac.value == 3


@pytest.mark.parametrize(
    ("file", "kind", "number"),
    [
        ("foundry/foundry-monsters.db", "monsters", 44),
        ("foundry/foundry-weapons.db", "equipment", 37),
        ("foundry/foundry-armor.db", "equipment", 13),
        ("foundry/foundry-equipment.db", "equipment", 52),
        ("generators/gen-acksgen.txt", "roster", 12),
        ("generators/gen-ackstools.txt", "roster", 15),
    ],
)
def test_each_sample_imports_with_its_count(tx, samples, file, kind, number):
    done = import_source(tx, "roster", Source.of_file(samples / file, 10**7))
    assert {what: each.added for what, each in done.items()} == {kind: number}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (files.DOMAINS, "a sheet of domains"),
        (files.ROSTER.replace(",", "\t"), "a roster"),
        (files.HEX_KEY, "a hex key"),
        (files.PROSE_KEY, "a hex key"),
        (files.TEXT_MAPPER, "a Text Mapper map"),
        (files.STAT_LINES, "a list of stat lines"),
        (f"```json\n{json.dumps(files.FOUNDRY)}\n```", "a Foundry file"),
        (files.hex_kit("Ocean"), "a Hex Kit map"),
        ('{"rects": []}', "a dungeon"),
        ("%PDF-1.4", "a PDF"),
    ],
    ids=lambda each: each[:12],
)
def test_a_file_is_known_by_its_content(content, words):
    assert what_is(Source.of_text(content)).words == words


def test_a_workbook_with_one_far_cell_is_refused_before_it_is_laid_out(refused):
    book = openpyxl.Workbook()
    book.active["XFD1"] = book.active["A900000"] = "name"
    saved = io.BytesIO()
    book.save(saved)
    assert "more than 20,000,000 cells" in refused("roster", saved.getvalue())


def test_a_file_of_another_kind_is_named_for_what_it_is(refused):
    assert "is a roster, and not a sheet of domains. Import it as a roster." in refused("domains", files.ROSTER)


HOLDINGS = """Holding,Held by,Owes fealty to,Peasant fams.,Castle value (k gp),\
Chief town,Town pop,Hexes on map,Troops,Owes,GM notes
Duchy of Harrow,Duke Aldric,independent,"3,100",150,Harrowgate,620,0101-0103,120 hvy inf; 30 lt cav,,Poisoned
Stagfell,Brannoc,Harrow,~480,45,Stagford,90,,,"2,000gp to Wex @ 3%",
Mirewatch,Ysolde,Duke Aldric,110,30,,,,,,
Realm total,,,"3,500",225,,,,,,
"""


def test_a_judges_own_headings_short_names_and_abbreviations_are_understood(tx, bring):
    bring("roster", "Name,Class,Level\nBrannoc the Red,Ftr,9\nSister Ysolde,Clr,8\n")
    assert "Row 5 is a total" in bring("domains", HOLDINGS)
    duchy, barony, tower = (record(tx, domain_records, name) for name in ("Duchy of Harrow", "Stagfell", "Mirewatch"))
    assert [each["liege"] for each in (duchy, barony, tower)] == ["", "Duchy of Harrow", "Duchy of Harrow"]
    assert (barony["ruler"], tower["ruler"]) == ("Brannoc the Red", "Sister Ysolde")
    assert (barony["families"], barony["urban_families"], duchy["notes"]) == (480, 90, "Poisoned")
    assert duchy["troops"] == "120 human Heavy Infantry; 30 human Light Cavalry"
    assert duchy["map_hexes"] == "0101; 0102; 0103"
    assert barony["debts"] == "2,000 gp [3% a month] [note To Wex]"
    assert domain(tx, "Stagfell").stronghold == 45_000 * GP


def test_a_short_name_links_to_whoever_arrives_later_and_says_so(tx, bring):
    bring("roster", "Name,Class,Employer\nWil,Thief,Brannoc\nPip,Thief,Ann\n")
    bring("domains", "Name,Families,Ruler,Liege\nStagfell,100,Brannoc,Harrow\n")
    bring("roster", "Name,Class\nBrannoc the Red,Fighter\nAnn Grey,Mage\nAnn the Bold,Fighter\n")
    assert "The employer “Brannoc” is taken to be Brannoc the Red." in tx.outcome.warnings
    bring("domains", "Name,Families\nDuchy of Harrow,900\n")
    stagfell = domain(tx, "Stagfell")
    assert character(tx, "Wil").employer_id == stagfell.ruler_id == character(tx, "Brannoc the Red").id
    assert stagfell.liege_id == domain(tx, "Duchy of Harrow").id
    assert character(tx, "Pip").employer_id is None


def test_an_unplaced_town_is_a_matter_for_its_rulers_player(tx, bring):
    import_map(tx, read_source(Source.of_text("0101 forest\n0102 hills\n")))
    bring("roster", "Name,Class,Player\nAda,Mage,Pat\n")
    bring("domains", "Name,Families,Ruler,Chief town,Town pop\nAshby,500,Ada,Brill,200\n")
    told = {each.text: player for player, groups in attention(tx).matters for group in groups for each in group}
    assert told["The town of Brill, in Ashby, is not on the map yet."] == "Pat"


def test_a_short_name_that_two_share_is_not_guessed(tx, bring):
    bring("roster", "Name,Class,Hench of\nAnn Grey,Mage,\nAnn the Bold,Fighter,\nWil,Thief,Ann\nPip,Thief,Ann Grey\n")
    assert character(tx, "Wil").employer_id is None
    assert character(tx, "Pip").employer_id == character(tx, "Ann Grey").id


def test_a_roster_in_shorthand_makes_no_duds(tx, bring):
    report = bring(
        "roster",
        "Name|Player|Class|S|I|W|D|C|Ch|Gear|Magic|Spells|Cash|Private (DM only)\n"
        "Maelis|NPC|Mage 9|8|18|12|14|10|11|comp. bow, 2 wks iron rations"
        "|dagger+1, Ring of Prot +1, bracers AC 3, Boots of Elvenkind"
        "|1st: Sleep; 3rd: Fire Ball, Grasping Fog|56|A spy\n",
    )
    maelis = character(tx, "Maelis")
    assert report.count("made custom") == 1
    assert (maelis.player, maelis.judge_notes, maelis.constitution, maelis.charisma) == ("", "A spy", 10, 11)
    assert purse(tx, maelis) == 56
    assert stats(tx, "Maelis").ac.value == 3 + 1 + 1
    spells = [(each.name, each.level) for each in tx.all(KnownSpell)]
    assert spells == [("Sleep", 1), ("Fireball", 3), ("Grasping Fog", 3)]


def test_a_town_goes_to_the_hex_whose_entry_opens_with_its_name(tx, bring):
    bring("domains", HOLDINGS)
    key = "0101 Stagford Road. Ruts.\n\n0102 - Harrowgate. A walled town.\n\n0103 Stagford (village). A mill.\n"
    import_map(tx, read_source(Source.of_text(key)), "Key", 6)
    assert record(tx, domain_records, "Duchy of Harrow")["town_hex"] == "0102"
    assert tx.rows("SELECT name, secret FROM site") == [("Harrowgate", 0)]
    (unplaced,) = (each for each in notices(tx) if each.text.startswith("The town of"))
    assert unplaced.link == ("town", tx.first(Town, name="Stagford").id)  # its entry is on the duchy's land


REALMS = """Holding,Lord,Vassal of,Fams,Hexes,Coffers,Current morale
Barony of Ash,Sir Aldric,(independent),410 (was 380),"0101, 0102","1,200 gp?",+1 (loyal)
VASSALS,,,,,,
Birch,Udo,Ash,200,1003,?,0
Cedar,Wat,Ash,300,4,50 (sp),0
"""


def test_a_sheet_of_domains_with_notes_in_its_cells_and_headings_among_its_rows(tx, bring):
    bring("roster", "Name,Class,Player\nSir Aldric Vane,Fighter,Tom")
    report = bring("domains", REALMS)
    ash = domain(tx, "Barony of Ash")
    assert (ash.ruler_id, ash.families, ash.morale) == (character(tx, "Sir Aldric Vane").id, 410, 1)
    assert [purse(tx, domain(tx, name)) for name in ("Barony of Ash", "Birch", "Cedar")] == [1200, 0, 5]
    assert [domain(tx, name).unplaced_hexes for name in ("Barony of Ash", "Birch", "Cedar")] == [2, 1, 4]
    assert "“410 (was 380)” is in doubt: it is taken as 410." in report
    assert "Row 3, “VASSALS”, is a heading" in report
    assert not any("vassal of" in each.text for each in notices(tx))


def test_a_henchman_arrives_with_the_wage_and_loyalty_of_the_sheet(tx, bring):
    bring(
        "roster",
        "Name,Class,CHA,Henchman of,Wage/mo,Loyalty,Cash\nAda,Fighter,16,,,,10\nHenchmen:,,,,,,\n"
        "Bors,Thief,9,Ada,30 gp,-1,5\n,,,Party total,,,99",
    )
    bors = character(tx, "Bors")
    assert (bors.wage, morale_of(tx, bors).value) == (30 * GP, -1)


def test_a_key_can_say_what_the_players_know_and_two_hexes_are_not_read_as_one():
    key = "Hex,Feature,Players know?\n0101,Keep,yes\n0102,Lair,no\n0103,Tower,rumour\n0201-0202,Ruins,no"
    reading = read_source(Source("key", key.encode()))
    assert [site.secret for site in reading.drawing.sites] == [False, True, True]
    assert "“0201-0202” is two hexes" in reading.account.why(5)


def test_the_first_letter_tells_of_no_gain_and_no_news_for_what_was_only_entered(tx, bring):
    import_map(tx, read_source(Source("key", b"Hex,Terrain\n0101,Hills\n0102,Hills")), "Home")
    bring("roster", "Name,Class,Player,Gold\nAda,Fighter,Tom,500")
    bring("domains", "Name,Ruler,Families,Map hexes\nAsh,Ada,100,0101")
    account = account_of(tx, Link(Subject.CHARACTER, character(tx, "Ada").id), start_of(tx, 0), ())
    assert (account.opening, account.change) == (500 * GP, 0)
    assert tx.rows("SELECT known FROM event WHERE text = 'Ash claimed 1 hex'") == [("",)]


def test_a_debt_finds_its_lender_when_she_arrives(tx, bring):
    bring("domains", "Name,Families,Debts\nHold,100,900 gp to Ada\n")
    bring("roster", "Name,Class,Level\nAda Vane,Fighter,3\n")
    assert tx.rows("SELECT creditor_purse, memo FROM debt") == [(character(tx, "Ada Vane").purse_id, "A loan")]
