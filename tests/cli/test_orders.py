import json

import pytest
from pypdf import PdfWriter

from acks_desktop.campaign.adventure.ventures.accounts import profit_of
from acks_desktop.campaign.adventure.ventures.journey_actions import add_cargo, delay
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.actions import edit_domain, found_domain
from acks_desktop.campaign.land.domains.stronghold_actions import draw_plan
from acks_desktop.campaign.land.domains.town_actions import add_town
from acks_desktop.campaign.land.markets import actions as markets
from acks_desktop.campaign.magic.research.actions import queue_spell
from acks_desktop.campaign.magic.research.queries import open_entries
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.records.journal.players import player_named
from acks_desktop.campaign.records.ledger.debt_actions import borrow
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.campaign.reference.orders.actions import carry_out
from acks_desktop.campaign.reference.orders.number_words import in_figures
from acks_desktop.campaign.reference.orders.sheets import changes_for, order_sheet
from acks_desktop.campaign.reference.packets.news import news_for
from acks_desktop.core.errors import Refusal
from acks_desktop.exchange.order_forms import returned_form
from acks_desktop.store.tables.roster import KnownSpell
from acks_desktop.store.tables.ventures import Expedition, Venture
from tests.forms import filled_form
from tests.support import ask, character, do, domain, every_row


def test_a_filled_form_is_carried_out_once_and_what_cannot_be_read_is_named(acks, demo, tmp_path):
    orders = {
        "Maud Ferrers: Plans": "Rides to Łódź.\rBack by harvest.",
        "Harrowmark: Tax a family": "2,5",
        "Harrowmark: Garrison a family": "4 gp a family",
        "Harrowmark: Festivals a season": "plenty",
        "Harrowmark: Investment a month": "1.200",
        "Harrowmark: Pay the tithe": "no",
        "Harrowmark: The Ford Gate": "pause",
        "Harrowmark: Bowmen": "-500",
        "Harrowmark: Transfer": "500 gp to maud",
        "Maud Ferrers: Hire": "10 heavy infantry; 2 dragons",
        "Brannoc Deepdelver: Wage a month": "dismiss",
    }
    form = filled_form(demo, "Ines", tmp_path / "Ines.pdf", orders)
    before = every_row(demo)
    told = json.loads(acks("import", "orders", demo.path, form, "--json").stdout)
    assert told["changes"] == [
        "Maud Ferrers: Plans, for the Journal: “Rides to Łódź. Back by harvest.”",
        "Harrowmark: Tax a family, from 2 gp to 2.50 gp.",
        "Harrowmark: Pay the tithe, from Yes to No.",
        "Harrowmark: The Ford Gate: pause.",
        "Harrowmark: Transfer 500 gp to Maud Ferrers.",
        "Maud Ferrers: Hire Heavy Infantry × 10, for 120 gp a month.",
        "Brannoc Deepdelver: Is dismissed.",
    ]
    assert [each.split(": ")[1] for each in told["unread"]] == [
        "Festivals a season",
        "Investment a month",
        "Hire",
        "Bowmen",
    ]
    assert "could mean 1200 or 1.2" in told["unread"][1]
    harrowmark = ask(demo, domain, "Harrowmark")
    assert (harrowmark.tax_rate, harrowmark.pays_tithe, harrowmark.investment) == (250, False, 1000_00)
    assert ask(demo, character, "Brannoc Deepdelver").employer_id is None
    assert (
        ask(demo, View.value, "SELECT detail FROM event WHERE text LIKE 'Plans of%'")
        == "Rides to Łódź.\nBack by harvest."
    )
    assert json.loads(acks("import", "orders", demo.path, form, "--json").stdout)["changes"] == []
    demo.undo()
    assert every_row(demo) == before


def test_a_form_of_another_campaign_or_month_or_with_no_fields_changes_nothing(acks, demo, empty_file, tmp_path):
    form = filled_form(demo, "Priya", tmp_path / "Priya.pdf", {"Vigil: Tax a family": "3"})
    flat = PdfWriter()
    flat.add_blank_page(100, 100)
    flat.write(tmp_path / "flat.pdf")
    (tmp_path / "cut.pdf").write_bytes(form.read_bytes()[:3000])
    do(demo, advance_months, 1)
    before = every_row(demo)
    for file, source, cause in (
        (empty_file, form, "another campaign"),
        (demo.path, form, "another month: Reaping, year 3"),
        (demo.path, tmp_path / "flat.pdf", "has no fields"),
        (demo.path, tmp_path / "cut.pdf", "cannot be read as a PDF"),
    ):
        assert cause in acks("import", "orders", file, source, exits=1).stderr
    assert every_row(demo) == before


def test_each_kind_of_order_reaches_its_action(demo):
    def give(player, title, typed):
        (line,) = (each for each in order_sheet(tx, player_named(tx, player)).lines.values() if each.title == title)
        changes = changes_for(tx, line, typed)
        carry_out(tx, changes)
        return " ".join(each.sentence for each in changes)

    with demo.step("Orders", rehearsal=True) as tx:
        edit_domain(tx, domain(tx, "Oakhanger").id, liege_id=domain(tx, "Vigil").id)
        add_town(tx, domain(tx, "Vigil").id, "Vigil", 100)
        venture = tx.first(Venture, quick="")
        if venture.arrive_day:
            delay(tx, venture.id, -1000)
        venture.leader_id = character(tx, "Wick Tallow").id
        add_cargo(tx, venture.id, "salt", 3)
        give("Priya", "The town of Vigil: Investment a month", "1,000")
        give("Priya", "Vigil: Favor or duty for Oakhanger", "call to arms for 2 months")
        assert "Gatehouse × 2" in give("Priya", "Vigil: Build", "2 gatehouses")
        assert "Torch" in give("Priya", "Mother Osyth: Buy", "2 torches, 1 lantern")
        give("Tomasz", "Ilvane the Grey: Haste", "first")
        give("Tomasz", "Ilvane the Grey: Research a spell", "Ice Lance, level 3; knock")
        give("Tomasz", "Ilvane the Grey: Make an item", "2 potions of invisibility; sword +1")
        give("Tomasz", "Ilvane the Grey: Cast a ritual", "Harvest on Vigil")
        library = character(tx, "Ilvane the Grey").library
        give("Tomasz", "Ilvane the Grey: Add to the library", "2,000 gp")
        assert character(tx, "Ilvane the Grey").library == library + 2000_00
        give("Joss", "The Lamplighters: Thief 1 × 5", "2 stealing")
        give("Joss", "The Lamplighters: Bribe for each trial", "350")
        assert "Sell 3 loads of salt, at 1 gp or more" in give("Joss", f"{venture.name}: Sell", "all salt at 1 gp")
        add_cargo(tx, venture.id, "rare_wood", 1)
        assert "Sell 1 load of wood, rare" in give("Joss", f"{venture.name}: Sell", "all wood at 9,000 gp")
        with pytest.raises(Refusal):
            give("Joss", f"{venture.name}: Sell", "1 wood at most 90 gp")
        assert "at 1 gp or less" in give("Joss", f"{venture.name}: Buy", "2 salt, max 1 gp each")
        assert "Sell all that is aboard" in give("Joss", f"{venture.name}: Sell", "everything")
        with pytest.raises(Refusal, match="could be Furs, rare or Hides, furs"):
            give("Joss", f"{venture.name}: Buy", "2 furs")
        assert "500 gp, where the rules have" in give("Priya", "Vigil: Favor or duty for Oakhanger", "gift of 500 gp")
        borrow(tx, domain(tx, "Vigil").purse_id, domain(tx, "Oakhanger").purse_id, owed=900_00)
        give("Priya", "Vigil: Repay the debt to Oakhanger", "200")
        assert "Repay 700 gp" in give("Priya", "Vigil: Repay the debt to Oakhanger", "pay it off")
        with pytest.raises(Refusal, match="not a market"):
            give("Joss", f"{venture.name}: Then go to", "Atlantis")
        queue = [each.title for each in open_entries(tx, character(tx, "Ilvane the Grey").id)]
        assert queue[0] == "Haste"
        assert queue[-5:] == ["Ice Lance", "Knock", "Potion of Invisibility × 2", "Sword +1", "Cast Harvest"]
        assert tx.value("SELECT investment FROM town WHERE name = 'Vigil'") == 1000_00
        assert (
            tx.value("SELECT last_month FROM bond WHERE kind = 'arms' AND domain_id = 3") == tx.settings.open_month + 1
        )
        assert tx.value("SELECT json_array_length(xp) FROM crew WHERE level = 1 AND hijink = 'stealing'") == 2
        assert tx.value("SELECT bribe FROM syndicate WHERE name = 'The Lamplighters'") == 2
        assert problems(tx) == []


def test_orders_are_read_as_players_write_them(demo):
    cases = {
        ("Priya", "Vigil: Tax a family"): {"Same": [], "no change.": [], "—": [], "N/A": []},
        ("Priya", "Vigil: Investment a month"): {"2.5k": ["to 2,500 gp"], "raise to 900 gp, please": ["to 900 gp"]},
        ("Priya", "Vigil: Pay the tithe"): {"no thanks": ["to No"], "yes please": []},
        ("Ines", "Harrowmark: Bowmen"): {
            "10 more": ["60 to 70"],
            "dismiss ten": ["60 to 50"],
            "keep 5": ["60 to 5."],
            "dismiss": ["60 to 0"],
        },
        ("Priya", "Mother Osyth: Buy"): {
            "3 flasks of oil": ["Common Oil × 3"],
            "2 dozen iron spikes": ["Iron Spikes (12) × 2"],
            "12 torches and a riding horse": ["Torches (6) × 2", "Medium Riding Horse × 1"],
        },
        ("Priya", "Vigil: Build"): {"none": [], "wall, 20' high": ["Wall, 20′ high"], "20k": ["New works"]}
        | {"a gatehouse and 2 small round towers": ["Gatehouse", "Tower, small × 2"]}
        | {"great hall, 20,000 gp": ["Build Great hall"], "a gatehouse for 6500 gp": ["Build Gatehouse"]}
        | {"250' of 30' wall": ["Wall, 30′ high × 3"]},
        ("Priya", "Vigil: Transfer"): {
            "2000gp to Harrowmark as a loan at 1% a month": ["Lend 2,000 gp to Harrowmark, at 1% a month"],
            "lend Harrowmark 1000 gp at 2%": ["Lend 1,000 gp to Harrowmark, at 2% a month"],
            "50 gp to Harrowmark as a loan, no interest": ["Lend 50 gp to Harrowmark."],
            "20 gp to the Harrowmark treasury": ["Transfer 20 gp to Harrowmark."],
            "20 gp to Harrowmark every month": ["Transfer 20 gp to Harrowmark, each month until"],
        },
        ("Priya", "Vigil: Raise troops"): {"20 bowmen and 10 light infantry": ["× 20", "Light Infantry × 10"]},
        ("Priya", "Vigil: Spend"): {
            "Nothing": [],
            "100gp/month for alms, for three months": ["100 gp on alms, each month for 3 months."],
            "90 gp on a month of feasting": ["90 gp on a month of feasting."],
            "50 gp bribe for the gate guard": ["50 gp on bribe for the gate guard"],
            "500 gp on bread and wine, 1,000gp on alms": ["500 gp on bread and wine.", "1,000 gp on alms"],
        },
        ("Tomasz", "Ilvane the Grey: Research a spell"): {
            "Fly, Web and Knock": ["Fly", "Web", "Knock"],
            "Thorn Wall (new, 2nd level)": ["Thorn Wall, for 2,000 gp"],
        },
        ("Tomasz", "Ilvane the Grey: Make an item"): {
            "wand of fear, 20 charges": ["Wand of Fear"],
            "2 scrolls of fireball": ["Scroll of Fireball × 2, each, for 1,500 gp"],  # 500 gp a level
        },
    }
    with demo.read() as view:
        for (player, title), wordings in cases.items():
            lines = {each.title: each for each in order_sheet(view, player_named(view, player)).lines.values()}
            for typed, meant in wordings.items():
                sentences = [each.sentence for each in changes_for(view, lines[title], typed)]
                assert len(sentences) == len(meant), sentences
                assert all(words in sentence for words, sentence in zip(meant, sentences, strict=True)), sentences


def test_an_order_that_makes_no_news_of_its_own_is_told_to_its_player_alone(acks, demo, tmp_path):
    def news(view, player):
        return [each.text for each in news_for(view, player_named(view, player), 0) if "Orders taken" in each.text]

    orders = {"Vigil: Tax a family": "3", "Vigil: Spend": "5 gp on alms; 6 gp on spies", "Mother Osyth: Plans": "Prays"}
    acks("import", "orders", demo.path, filled_form(demo, "Priya", tmp_path / "Priya.pdf", orders))
    assert ask(demo, news, "Priya") == ["Orders taken. Vigil: Spend 5 gp on alms. Vigil: Spend 6 gp on spies."]
    assert ask(demo, news, "Joss") == []


def test_a_signed_amount_is_a_difference_and_is_made_only_once(acks, demo, tmp_path):
    orders = {"Harrowmark: Bowmen": "-10", "Harrowmark: Tax a family": "+1"}
    form = filled_form(demo, "Ines", tmp_path / "Ines.pdf", orders)
    first, again = (json.loads(acks("import", "orders", demo.path, form, "--json").stdout) for _ in range(2))
    assert first["changes"] == ["Harrowmark: Tax a family, from 2 gp to 3 gp.", "Harrowmark: Bowmen, from 60 to 50."]
    assert again["changes"] == []


def news_of_orders(view, player):
    return " ".join(each.text for each in news_for(view, player_named(view, player), 0))


@pytest.mark.parametrize(
    ("stock", "told"), [(0, "Buy: “3 lanterns” could not be done."), (2, "Maud Ferrers could buy only 2 of 3")]
)
def test_a_player_hears_what_the_market_could_not_sell(acks, demo, tmp_path, monkeypatch, stock, told):
    monkeypatch.setattr(markets, "take_from_stock", lambda *_: stock)
    do(demo, add_town, ask(demo, domain, "Harrowmark").id, "Ford", 100)
    orders = {"Maud Ferrers: Buy": "3 lanterns", "Harrowmark: Tax a family": "3"}
    acks("import", "orders", demo.path, filled_form(demo, "Ines", tmp_path / "Ines.pdf", orders))
    news = ask(demo, news_of_orders, "Ines")
    assert told in news
    assert "Buy Lantern" not in news


def test_the_dead_neither_give_orders_nor_are_paid(acks, demo, tmp_path):
    orders = {"Maud Ferrers: Spend": "9 gp on a funeral", "Harrowmark: Transfer": "5 gp to Maud Ferrers"}
    form = filled_form(demo, "Ines", tmp_path / "Ines.pdf", orders | {"Harrowmark: Tax a family": "3"})
    do(demo, set_dead, ask(demo, character, "Maud Ferrers").id, True)
    unread = json.loads(acks("import", "orders", demo.path, form, "--json").stdout)["unread"]
    assert "Harrowmark: Transfer: Maud Ferrers is dead." in unread
    assert "“9 gp on a funeral” came too late." in ask(demo, news_of_orders, "Ines")


def test_a_festival_is_priced_with_the_towns(demo):
    with demo.step("Orders", rehearsal=True) as tx:
        vigil = domain(tx, "Vigil").id
        edit_domain(tx, vigil, families=200)
        add_town(tx, vigil, "Vigil", 100)
        line = order_sheet(tx, player_named(tx, "Priya")).lines[f"domain-{vigil}-festivals"]
        families = 100 + tx.value("SELECT families FROM domain WHERE id = ?", vigil)
        assert line.hint.endswith(f"Each costs {5 * families:,} gp.")


def test_amounts_can_be_spelt_out(demo):
    orders = [
        ("Harrowmark: Festivals a season", "Two", "from 1 to 2"),
        ("Harrowmark: Investment a month", "none", "to 0 gp"),
        ("Harrowmark: Investment a month", "two thousand five hundred gp a month", "to 2,500 gp"),
        ("Harrowmark: Bowmen", "forty-five.", "from 60 to 45"),
        ("Harrowmark: Raise troops", "a hundred and twenty bowmen", "Bowmen × 120"),
        ("Harrowmark: Build", "two gatehouses", "Gatehouse × 2"),
        ("Harrowmark: Spend", "fifty gp on two swans", "50 gp on two swans"),
        ("The Lamplighters: Thief 1 × 5", "two stealing", "× 2: stealing"),
        ("The Lamplighters: Thief 1 × 5", "stealing x 3", "× 3: stealing"),
    ]
    with demo.step("Orders", rehearsal=True) as tx:
        lines = {
            each.title: each
            for player in ("Ines", "Joss")
            for each in order_sheet(tx, player_named(tx, player)).lines.values()
        }
        for title, typed, meant in orders:
            assert meant in lines[title].read(tx, typed).words
        for typed in ("two and a half", "two or three", "one fifty", "nothing"):
            with pytest.raises(Refusal):
                lines["Harrowmark: Tax a family"].read(tx, typed)
        with pytest.raises(Refusal):
            lines["Harrowmark: Raise troops"].read(tx, "two fifty bowmen")


@pytest.mark.parametrize("typed", ["two-handed sword", "two handed sword", "tent", "nineteenth"])
def test_a_name_is_not_taken_for_a_number(typed):
    assert in_figures(typed) == typed


def give(tx, player, orders):
    lines = {each.title: each for each in order_sheet(tx, player_named(tx, player)).lines.values()}
    carry_out(tx, [each for title, typed in orders.items() for each in changes_for(tx, lines[title], typed)])


def test_no_work_is_paid_for_between_two_changes_of_its_queue(tx):
    mage = create_character(tx, "Ysolde", "mage", level=9, player="Ben", gold=50_000_00)
    for name in ("One", "Two", "Three"):
        queue_spell(tx, mage, name, 1)
    give(tx, "Ben", {"Ysolde: One": "pause", "Ysolde: Three": "first"})
    assert tx.rows("SELECT name FROM project WHERE paid") == [("One",), ("Three",)]
    give(tx, "Ben", {"Ysolde: One": "first"})
    assert tx.rows("SELECT name FROM project WHERE state = 'working'") == [("One",)]


def test_a_scroll_can_be_ordered_of_the_casters_own_spell(tx):
    mage = create_character(tx, "Ysolde", "mage", level=9, player="Ben", gold=50_000_00)
    tx.add(KnownSpell(character_id=mage, name="Ice Lance", level=3))
    give(tx, "Ben", {"Ysolde: Make an item": "scroll of ice lance"})
    assert tx.rows("SELECT name, cost FROM project") == [("Scroll of Ice Lance", 1500_00)]  # 500 gp a level


def test_a_player_hears_why_an_order_was_not_taken_unless_it_is_then_reworded(acks, demo, tmp_path):
    orders = {"Vigil: Build": "a wall", "Vigil: Transfer": "5 gp to Harow", "Vigil: Tax a family": "3"}
    acks("import", "orders", demo.path, filled_form(demo, "Priya", tmp_path / "Priya.pdf", orders))
    news = ask(demo, news_of_orders, "Priya")
    assert ("could be Wall, 20′ high or" in news, "Did you mean" in news) == (True, False)
    do(demo, give, "Priya", {"Vigil: Build": "20' wall"})
    assert "“a wall”" not in ask(demo, news_of_orders, "Priya")


def test_a_reworded_order_is_not_read_again(demo, tmp_path):
    form = filled_form(
        demo, "Priya", tmp_path / "Priya.pdf", {"Vigil: Tax a family": "double", "Vigil: Build": "a wall"}
    )
    first = returned_form(demo, form)
    with demo.step("Reword") as tx:
        for unread, words in zip(first.unread, ("4", "20' wall"), strict=True):
            carry_out(tx, [each._replace(instead_of=unread.typed) for each in changes_for(tx, unread.line, words)])
    again = returned_form(demo, form)
    assert (again.changes, again.unread) == ([], [])


def test_a_venture_spends_against_its_profit_and_ends_its_expedition(demo):
    with demo.step("Orders", rehearsal=True) as tx:
        venture = tx.first(Venture, quick="")
        if venture.arrive_day:
            delay(tx, venture.id, -1000)
        venture.leader_id = character(tx, "Wick Tallow").id
        add_cargo(tx, venture.id, "salt", 3)
        expedition = tx.first(Expedition, venture_id=venture.id, ended=None)
        before = profit_of(tx, expedition).value
        give(tx, "Joss", {f"{venture.name}: Spend": "50 gp on a bribe", f"{venture.name}: The expedition": "end"})
        assert expedition.profit == before - 50_00


def order(tx, player, title, typed):
    lines = {each.title: each for each in order_sheet(tx, player_named(tx, player)).lines.values()}
    carry_out(tx, changes_for(tx, lines[title], typed))


def test_a_monthly_order_goes_on_until_a_later_form_ends_it(tx):
    create_character(tx, "Lord", "fighter", player="Ann", gold=1000_00, living_cost=0)
    purse_id = character(tx, "Lord").purse_id
    borrow(tx, purse_id, already=True, owed=500_00, memo="Horse")
    order(tx, "Ann", "Lord: Spend", "100 gp a month on alms")
    order(tx, "Ann", "Lord: Repay the debt “Horse”", "50 a month")
    advance_months(tx, 2, take_defaults=True)
    order(tx, "Ann", "Lord: Alms", "end it")
    advance_months(tx, 1, take_defaults=True)
    assert balance(tx, purse_id) == 1000_00 - 2 * 100_00 - 3 * 50_00


@pytest.mark.parametrize("building", [("Mark: Build", "a gatehouse"), ("Mark: Gatehouse", "begin")])
def test_an_engineer_hired_on_the_form_oversees_the_building_that_it_orders(tx, building):
    mark = found_domain(tx, "Mark", ruler_id=create_character(tx, "Lord", "fighter", player="Ann"), unplaced_hexes=1)
    draw_plan(tx, mark, "Gatehouse", parts={"gatehouse": 1})
    lines = {each.title: each for each in order_sheet(tx, player_named(tx, "Ann")).lines.values()}
    orders = (building, ("Lord: Hire", "an engineer"))
    carry_out(tx, [change for title, typed in orders for change in changes_for(tx, lines[title], typed)])
    assert tx.rows("SELECT memo, amount FROM entry WHERE memo LIKE '%Gatehouse'") == [("Building Gatehouse", -6500_00)]


@pytest.mark.parametrize(
    "typed", ["50 gp a day on scouts", "100 gp/week on spies", "20 gp on candles weekly", "10 gp each on 20 veterans"]
)
def test_spending_at_any_rate_but_monthly_is_refused(tx, typed):
    create_character(tx, "Lord", "fighter", player="Ann")
    with pytest.raises(Refusal, match="Give one sum, or so much a month"):
        order(tx, "Ann", "Lord: Spend", typed)


def test_the_judge_hears_when_an_order_hires_more_than_the_market_has(tx):
    lord = create_character(tx, "Lord", "fighter", player="Ann")
    add_town(tx, found_domain(tx, "Mark", ruler_id=lord, unplaced_hexes=1), "Ford", 100)
    order(tx, "Ann", "Mark: Raise troops", "500 heavy cavalry")
    assert "Heavy Cavalry × 500 is more than Ford offers" in " ".join(tx.outcome.warnings)
