import json
import tomllib
from pathlib import Path

import pytest

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.land.domains.actions import found_domain
from acks_desktop.campaign.land.domains.statements import closed_ledger, open_ledger
from acks_desktop.campaign.land.domains.town_actions import add_town
from acks_desktop.campaign.magic.treasure.design_actions import add_own_item
from acks_desktop.campaign.people.bestiary.actions import add_own_monster
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.campaign.people.roster.item_actions import add_item
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.campaign.records.maps.terrain import map_rules
from acks_desktop.campaign.reference.house_rules import queries
from acks_desktop.campaign.reference.house_rules.actions import add_entry, restore_everything, restore_rule, set_rule
from acks_desktop.campaign.reference.house_rules.custom_entries import own_entries
from acks_desktop.campaign.reference.house_rules.pack_actions import add_pack, remove_pack
from acks_desktop.core.errors import Refusal
from acks_desktop.exchange.packs import find_pack, read_pack
from acks_desktop.rules.house_rules.packs import pack_from
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.roster import KnownSpell
from tests.support import ask, character, do, scores, warnings_from

SAVED = Path(__file__).parent.parent / "formats" / "pack-1.toml"


def add(campaign, text, name="Ours"):
    return do(campaign, add_pack, pack_from(tomllib.loads(text), name))


def person(campaign, name, class_key, **given):
    return do(campaign, create_character, name, class_key, **scores() | given)


def stats(campaign, name):
    return ask(campaign, lambda view: statistics_of(view, character(view, name)))


def by_key(ledger):
    return {line.key: line for line in ledger.in_full()}


def test_a_rule_is_marked_where_it_tells_and_never_rewrites_a_closed_month(campaign):
    ash = do(campaign, found_domain, name="Ash", families=100)
    do(campaign, add_town, ash, "Ford", 200)
    do(campaign, advance_months, 1)
    do(campaign, set_rule, "domains.towns.upkeep", "1.5gp")
    now = by_key(ask(campaign, open_ledger, ash))
    assert now["urban_upkeep"].value == -150 * ask(campaign, lambda view: view.value("SELECT families FROM town"))
    mark = "Domains and towns › Towns › Upkeep an urban family: 1.5gp (the book has: 1gp)."
    assert {key for key, line in now.items() if line.house_rules == (mark,)} == {"urban_upkeep", "cash", "xp_income"}
    assert now["urban_upkeep"].account().endswith(f"House rule. {mark}")
    first = by_key(ask(campaign, closed_ledger, ash, 0))
    assert first["urban_upkeep"].value == -200_00
    assert not any(line.house_rules for line in first.values())
    do(campaign, advance_months, 1)
    do(campaign, restore_rule, "domains.towns")
    second = by_key(ask(campaign, closed_ledger, ash, 1))["urban_upkeep"]
    assert (second.value, second.house_rules, campaign.book.changes) == (now["urban_upkeep"].value, (mark,), {})


def test_a_change_to_a_class_or_a_piece_of_gear_marks_only_those_who_have_it(campaign):
    do(campaign, add_item, person(campaign, "Ada", "fighter"), "Leather Armor", key="leather_armor", place="worn")
    person(campaign, "Bo", "thief")
    add(campaign, "classes.classes.thief.attack.1 = 9\nequipment.equipment.leather_armor.armor = 3")
    ada = stats(campaign, "Ada")
    bo = stats(campaign, "Bo")
    assert (ada.ac.value, bo.attack.value) == (3, 9)
    marked = [len(line.house_rules) for line in (ada.ac, ada.attack, bo.ac, bo.attack, bo.hp)]
    assert marked == [1, 0, 0, 1, 0]


def test_rules_follow_undo_redo_a_failed_step_and_another_process(campaign):
    with Campaign.open(campaign.path) as other:
        do(other, set_rule, "domains.tithe", "5%")
    assert ask(campaign, lambda view: view.book.domains.tithe) == 500
    campaign.undo()
    assert campaign.book.domains.tithe == 1000
    campaign.redo()
    with campaign.step("Rehearse", rehearsal=True) as tx:
        set_rule(tx, "domains.tithe", "7%")
    assert campaign.book.domains.tithe == 500
    do(campaign, set_rule, "domains.tithe", "10.0%")
    assert campaign.book.changes == {}


def test_domains_at_the_usual_rate_follow_it_and_others_do_not(campaign):
    for name, rate in (("Ash", 2000), ("Elm", 1500)):
        do(campaign, found_domain, name=name, families=100, liege_rate=rate)
    assert "1 domain" in warnings_from(campaign, set_rule, "domains.liege_tax", "25%")
    assert ask(campaign, lambda view: [each.liege_rate for each in view.all(Domain)]) == [2500, 1500]


def test_characters_are_fitted_to_their_class_and_a_level_in_use_stays(campaign):
    person(campaign, "Ada", "fighter", level=3, hit_dice=[8, 2, 7])
    do(campaign, set_rule, "classes.classes.fighter.hit_die", 6)
    assert (stats(campaign, "Ada").hp.value, ask(campaign, problems)) == (14, [])
    with pytest.raises(Refusal, match="level 3 is in use"):
        do(campaign, set_rule, "classes.classes.fighter.xp", [0, 2000])


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("domain.tithe = '5%'", "domain is wrong: there is no table.*Did you mean domains"),
        ("domains = 3", "domains is wrong: it must be a table"),
        ("domains.tythe = '5%'", r"domains\.tythe is wrong"),
        ("domains.tithe = 5", r"domains\.tithe is wrong: it must be a percentage"),
        ("domains.towns.upkeep = 2", r"domains\.towns\.upkeep is wrong: it must be an amount in quotes"),
        ("domains.services = '-1gp'", "services is wrong: it cannot be negative"),
        ("domains.services = '900,000,000gp'", "services is wrong: it must be from 0 gp to 10,000 gp"),
        ("domains.services = 2020-01-01", "services is wrong"),
        ("domains.land_roll = '3x'", r"domains\.land_roll is wrong"),
        ("domains.tithe.rate = 1", r"domains\.tithe is wrong: it must be one value"),
        ("realms.roll = '1d12'", r"realms\.roll is wrong: it must be from 2 to 12"),
        ("research.spells.cost = '0gp'", r"spells\.cost is wrong: it must be at least 1 gp"),
        ("research.facilities.bonus_step = '0gp'", "bonus_step is wrong: it must be more than zero"),
        ("domains.growth.die = 1", r"growth\.die is wrong: it must be from 2"),
        ("domains.morale.rate_step = '0gp'", "rate_step is wrong: it must be more than zero"),
        ("characters.load.items_a_stone = 0", "items_a_stone is wrong: it must be more than zero"),
        ("travel.road = [3, 0]", r"travel\.road\.2 is wrong: it must be more than zero"),
        ("markets.made_a_day.goods = '0gp'", "goods is wrong: it must be more than zero"),
        ("characters.level_zero_becomes = 'figther'", "level_zero_becomes is wrong: “figther” is not in.*mean fighter"),
        ("domains.classifications.wilderness.grows_into = 'tame'", "grows_into is wrong: “tame” is not in"),
        ("encounters.tables.animal.clear.1 = 'snark'", r"clear\.1 is wrong: “snark” is not in"),
        ("class_powers.classes.mage.weapons = ['wand']", r"weapons\.1 is wrong: “wand” is not in"),
        ("travel.food.rations.waybread = 9", "waybread is wrong: “waybread” is not in equipment"),
        ("domains.classifications.tame.name = 'Tame'", "tame is wrong: the book has no such entry"),
        ("remove = ['domains.morale.levels.2']", r"morale\.levels is wrong: it has a gap, with no row for 2"),
        ("remove = ['domains.towns.sizes.0']", "sizes is wrong: its rows must still reach from 0"),
        ("domains.morale.levels.6.name = 'Ecstatic'", "no row for 5"),
        ("remove = ['classes.classes.fighter']", "fighter is wrong: the rules need it"),
        ("remove = ['domains.nothing']", "no such rule"),
        ("hirelings.henchman_wages = ['1gp']", "henchman_wages is wrong: it has 1 entries, and needs at least 15"),
        ("hirelings.henchman_wages.20 = '1gp'", "the list has places 1 to 15"),
        ("classes.classes.mage.attack = [10, 9]", r"mage\.attack is wrong: it has 2 entries, and the class has 14"),
        ("classes.classes.mage.xp.3 = 1", r"mage\.xp is wrong: .*more than the last"),
        ("classes.classes.mage.name = 'Thief'", "already one called Thief"),
        ("spells.spells.zap.name = 'Zap'", r"spells\.spells\.zap\.levels is wrong: Field required"),
        ("terrain.terrains.clear.code = 9", "maps depend on it"),
        ("world.tiers.barony.pattern = '{x} Hold'", "only braces"),
        ("[[own.terrains]]\nname = 'Moor'\nglyph = 'moor'", r"own\.terrains\.1\.glyph is wrong"),
        ("[[own.monsters]]\nname = 'Snark'", r"own\.monsters\.1\.ac is wrong"),
        ("format = 2\ndomains.tithe = '5%'", "format 2.*newer"),
        ("name = 'Nothing'", "no rules in it"),
    ],
)
def test_a_bad_pack_is_refused_with_the_key_and_the_cause(campaign, text, told):
    with pytest.raises(Refusal, match=told):
        add(campaign, text)
    assert campaign.history() == (None, None)


def test_the_saved_pack_of_format_1_opens_and_is_played(campaign):
    do(campaign, add_pack, read_pack(SAVED)[0])
    do(campaign, add_item, person(campaign, "Ada", "Reeve", level=3), "Cudgel", key="cudgel_of_office")
    do(campaign, add_spell, person(campaign, "Bo", "mage"), "Tally")
    do(campaign, advance_months, 1)
    ada = stats(campaign, "Ada")
    book = campaign.book
    assert (ada.title, ada.attacks[0].throw.value, ada.attacks[0].damage) == ("Reeve", 9, "1d6")
    assert (book.domains.tithe, book.classes["fighter"].xp[:3]) == (500, (0, 2200, 4000))
    assert "elf" not in book.hirelings.kinds["cataphract_cavalry"].wages
    assert ask(campaign, lambda view: bestiary(view)["own_1"].name) == "Æsc Wight"
    assert ask(campaign, map_rules).terrains["own_100"].colour == "#998877"
    assert ask(campaign, problems) == []


@pytest.mark.parametrize(
    ("kind", "like", "use"),
    [
        ("class", "cleric", lambda campaign: person(campaign, "Ada", "Novelty", level=9)),
        ("spell", "sleep", lambda campaign: do(campaign, add_spell, person(campaign, "Ada", "mage"), "Novelty")),
        (
            "equipment",
            "sword",
            lambda campaign: do(campaign, add_item, person(campaign, "Ada", "mage"), "Novelty", key="novelty"),
        ),
    ],
)
def test_an_entry_can_be_removed_only_while_it_is_not_in_use(campaign, kind, like, use):
    do(campaign, restore_rule, do(campaign, add_entry, kind, "Novelty", like))
    assert campaign.book.changes == {}
    key = do(campaign, add_entry, kind, "Novelty", like)
    use(campaign)
    for action, *arguments in ((restore_rule, key), (restore_everything,)):
        with pytest.raises(Refusal, match="in use by Ada"):
            do(campaign, action, *arguments)


def test_an_entry_that_another_rule_names_cannot_be_removed(campaign):
    do(campaign, add_pack, read_pack(SAVED)[0])
    with pytest.raises(Refusal, match=r"reeve\.weapons\.2 is wrong: “cudgel_of_office” is not in"):
        do(campaign, restore_rule, "equipment.equipment.cudgel_of_office")


def test_removing_a_pack_keeps_what_was_changed_since(campaign):
    do(campaign, add_pack, read_pack(SAVED)[0])
    do(campaign, set_rule, "domains.tithe", "7%")
    do(campaign, set_rule, "classes.classes.reeve.hit_die", 8)
    do(campaign, set_rule, "class_powers.classes.reeve.weapons", ["club"])
    do(campaign, remove_pack, "lean-years")
    assert {key[-1] for key in campaign.book.changes} == {"tithe", "reeve"}
    assert not any(ask(campaign, own_entries).values())
    assert ask(campaign, queries.packs) == []


def test_the_first_printing(demo):
    do(demo, add_pack, read_pack(find_pack("first-printing"))[0])
    book = demo.book
    assert book.domains.towns.upkeep == 150
    assert book.classes["dwarven_craftpriest"].xp[1::4] == (2650, 42_500, 430_000)
    assert book.hirelings.henchman_wages[10:] == (12_000_00, 35_000_00, 60_000_00, 145_000_00, 350_000_00)
    assert [book.hirelings.kinds[key].wages["human"] for key in ("crossbowmen", "bowmen", "longbowmen")] == [
        1200,
        1500,
        3000,
    ]
    assert (book.classes["assassin"].attack[-1], book.monsters["statue_animated_iron"].xp) == (4, 135)
    person(demo, "Thrain", "dwarven_vaultguard", level=13, hit_dice=[1] * 9)
    assert stats(demo, "Thrain").hp.value == 9 + 11
    do(demo, advance_months, 1)
    assert ask(demo, problems) == []
    do(demo, remove_pack, "first-printing")
    assert demo.book.changes == {}


def test_the_command_line_exports_everything_and_another_campaign_reads_it_back(acks, campaign, tmp_path):
    acks("house-rules", "add", campaign.path, SAVED)
    acks("house-rules", "add", campaign.path, "first-printing")
    do(campaign, add_own_monster, "Marsh Orc", "orc")
    do(campaign, add_own_item, "Old Brand", like="sword_plus_1")
    with campaign.step("Invent") as tx:
        tx.add(KnownSpell(character_id=create_character(tx, "Bo", "mage"), name="Bo’s Ward", level=2))
    acks("house-rules", "export", campaign.path, "-o", tmp_path / "ours.toml")
    acks("new", other := tmp_path / "other.acks")
    acks("house-rules", "add", other, tmp_path / "ours.toml")
    with Campaign.open(other) as copy:
        assert copy.book.spells["bos_ward"].levels == {"arcane": 2}
        assert {key: each for key, each in copy.book.changes.items() if key[-1] != "bos_ward"} == campaign.book.changes
        assert ask(copy, own_entries) == ask(campaign, own_entries)
    listed = {each.pop("key"): each for each in json.loads(acks("house-rules", "list", other, "--json").stdout)}
    assert listed["domains.tithe"] == {
        "name": "Domains and towns › Tithe",
        "value": "5%",
        "book": "10%",
        "pack": "ours",
    }
    acks("house-rules", "remove", other, "domains.tithe")
    assert "Tithe" not in acks("house-rules", "list", other).stdout
    acks("house-rules", "remove", other, "ours")
    assert acks("house-rules", "list", other).stdout == "The campaign goes by the book.\n"


def test_the_command_line_refuses_what_is_not_a_pack(acks, empty_file, tmp_path):
    (tmp_path / "bad.toml").write_text("[domains]\ntithe = 5%")
    assert "line 2" in acks("house-rules", "add", empty_file, tmp_path / "bad.toml", exits=1).stderr
    assert "Built in: first-printing" in acks("house-rules", "add", empty_file, "second", exits=1).stderr


def test_a_pack_is_read_as_windows_and_web_pages_leave_it(tmp_path):
    text = SAVED.read_text("utf-8").replace(" = ", "\u00a0=\u00a0").replace("\n", "\r\n")
    (tmp_path / "copied.toml").write_bytes(text.encode("utf-16"))
    assert read_pack(tmp_path / "copied.toml") == read_pack(SAVED)


def test_a_pack_is_read_inside_a_markdown_fence(tmp_path):
    (tmp_path / "posted.toml").write_text("```toml\ndomains.tithe = '5%'\n```\n")
    assert read_pack(tmp_path / "posted.toml")[0].tables == {"domains": {"tithe": "5%"}}
