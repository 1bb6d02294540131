import io

from pypdf import PdfReader

from acks_desktop.campaign.adventure.ventures.actions import wind_up
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.land.guilds.member_actions import give_orders
from acks_desktop.campaign.land.markets.actions import add_market
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.campaign.reference.sheets import printed_sheets
from acks_desktop.pdf.sheet import character_sheets
from acks_desktop.store.tables.guilds import Crew
from acks_desktop.ui.maps.view import MapView
from acks_desktop.ui.panels.explaining import Card
from acks_desktop.ui.screens.markets.route_map import RouteMap
from tests.campaign.test_escorts import set_out_for_weeks
from tests.campaign.test_ventures import lay_out_road
from tests.support import ask, character, do, scores


def fill(judge, verb, **fields):
    for name, text in fields.items():
        judge.type(name.replace("_", " "), text)
    judge.click(verb)
    assert judge.dialog is None, judge.text()


def test_a_guilds_month_with_an_arrest_and_a_trial(judge, campaign):
    do(campaign, create_character, "Joan", "thief", level=9, gold=1000_00, living_cost=0, **scores())
    do(campaign, add_market, "Port", market_class=4)
    judge.open(campaign.path)
    judge.click("Guilds")
    judge.click("Found a syndicate…")
    judge.click("It is already built")
    judge.type("Real dice (2d6)", "1 1")
    fill(judge, "Found", Name="<b>Rats</b>")
    assert (judge.card("Members"), "<b>Rats</b>" in judge.text()) == ("2", True)

    judge.click("Orders…")
    assert judge.row("Hijinks", "Spying")[1:5] == ["19+", "10%", "25%", "130"]
    judge.pick("Hijinks", "Spying")
    judge.click("Give the orders")
    judge.click("Month…")
    judge.edit_cell("Rolls", "Thief 1: spying", 2, "20 3")
    judge.edit_cell("Rolls", "Thief 1: spying, takes and charges", 2, "5 7 2")
    judge.click("Advance")
    judge.tab("Months")
    assert judge.rows("Hauls") == [["Thief 1", "2", "Spying", "1", "1", "1,200", "50"]]

    judge.click("Today")
    assert "Thief 1, of <b>Rats</b>, awaits trial for eavesdropping." in judge.text()
    judge.click("<b>Rats</b>: 1 prisoner can be defended one by one.")
    judge.click("Stand trial…")
    judge.choose("Attorney", "Rank 2, for 50 gp")
    assert "is at +1" in judge.text()
    judge.type("Real dice (1d4, 1d8, 2d6)", "1 5 4 4")
    judge.click("Hear the verdict")
    assert judge.rows("Trials")[0][3:] == ["Convicted: fined 10 gp", "60"]
    assert "Why 5?" in judge.text()
    assert ask(judge.campaign, balance, 1) == 1000_00 + 1200_00 - 50_00 - 60_00
    assert ask(judge.campaign, problems) == []
    judge.click("Undo")
    assert (ask(judge.campaign, balance, 1), judge.rows("Trials")[0][3]) == (2150_00, "Awaits trial")


def deal_in_dye(judge, toll, verb):
    judge.tab("Market")
    for name, faces in (("toll", toll), ("merchants", "3 4"), ("customs", "5 6")):
        judge.type(f"Real dice: {name}", faces)
    judge.click("Enter the market")
    judge.tab("Prices")
    judge.edit_cell("Prices", "Dye and pigments", 3, "9")
    judge.tab("Market")
    judge.click("Persuade…")
    judge.type("Merchandise", "Dye and pigments")
    judge.choose("To have him", "Sell it" if verb == "Buy" else "Buy it")
    assert "It takes 7+" in judge.text()
    judge.type("Real dice (2d6)", "3 4")
    judge.click("Roll")
    judge.click(f"{verb}…")


def travel_to(judge, market):
    judge.tab("Journey")
    judge.choose("Bound for", market)
    assert (judge.card("Days"), len(judge.find("Route", RouteMap).way)) == ("3", 10)
    judge.click("Set out")
    judge.click("Next event")


def test_a_caravans_round_trip(judge, campaign):
    do(campaign, lay_out_road)
    do(campaign, wind_up, 1)
    judge.open(campaign.path)
    judge.click("Markets")
    judge.tab("Ventures")
    judge.click("New venture…")
    judge.choose("Outfit", "Nothing yet")
    judge.type("Capital, from the leader's purse", "5,000")
    fill(judge, "Fit out", Name="Wains")
    judge.tab("Outfit")
    judge.click("Throw for encounters")
    judge.menu("Wagons and animals…")
    judge.type("Wagons, with 4 horses", "2")
    judge.click("Apply")
    judge.click("Crew…")
    fill(judge, "Apply", Guards="7")
    assert (judge.card("Purse"), judge.card("Costs a day")) == ("4,280 gp", "3.80 gp")

    deal_in_dye(judge, "8", "Buy")
    judge.type("Loads", "30")
    assert "pace is halved" in judge.text()
    fill(judge, "Buy", Loads="20")
    assert judge.card("Load") == "500"
    travel_to(judge, "South (class III)")
    deal_in_dye(judge, "1", "Sell")
    judge.type("Loads", "21")
    judge.click("Sell")
    assert "holds 20 loads" in judge.text()
    fill(judge, "Sell", Loads="20")
    travel_to(judge, "North (class III)")

    judge.tab("Accounts")
    judge.click("End the expedition…")
    assert "Profit: 1,333.20 gp" in judge.text()  # 2,000, less 33 in tolls, 6 labor, 605 customs and 6 days at 3.80
    judge.click("Settle")
    assert judge.rows("Expeditions")[0][2:] == ["Farl: 1,333.20 gp, 1,258 XP", "", "1,333.20"]
    assert (judge.card("Purse"), ask(judge.campaign, character, "Farl").xp) == ("4,280 gp", 3258)
    assert ask(judge.campaign, problems) == []


def test_demand_is_edited_in_place_and_the_advisor_follows_it(judge, demo_file):
    judge.open(demo_file)
    judge.click("Markets")
    judge.pick("Markets", "Cald")
    judge.edit_cell("Demand", "Tools", 8, "+9")
    assert judge.row("Demand", "Tools")[8:] == ["+9", "180%"]
    judge.click("Setting…")
    judge.choose("People", "Dwarven")
    judge.click("Apply")
    assert judge.row("Demand", "Gems")[5] == "−2"
    judge.edit_cell("Demand", "Tools", 8, "20")
    judge.pick("Markets", "Wexmouth")
    judge.click("What pays from here?")
    judge.type("Purse", "600")
    assert judge.row("Advice", "Cald")[1].startswith("Tools")
    judge.pick("Advice", "Cald")
    assert "trial tours" in judge.text()
    assert judge.find("Route", RouteMap).way[::6] == [(8, 16), (13, 14)]
    judge.type("Purse", "plenty")
    assert "is not an amount of money" in judge.text()


def test_trade_routes_are_a_layer_of_the_map_and_follow_it(judge, demo_file):
    def drawn():
        return set(judge.find("Map", MapView).atlas.curves.cells(("trade", False)))

    judge.open(demo_file)
    judge.window.workspace.desk.act("Ferry", lambda tx: add_market(tx, "Keep", market_class=4, map_id=1, hex="1817"))
    judge.click("Map")
    judge.tab("Layers")
    judge.click("Trade routes")
    assert (10, 14) in drawn()
    assert (16, 16) in drawn()


def test_every_page_of_both_screens_opens_and_an_npc_guild_can_be_taken_over(judge, demo_file):
    judge.open(demo_file)
    judge.click("Markets")
    for tab in (
        "Trade routes",
        "Ventures",
        "Prices",
        "Manifest",
        "Journey",
        "Accounts",
        "Outfit",
        "Purse",
        "Passengers",
    ):
        judge.tab(tab)
    judge.click("Offer to carry…")
    judge.type("Real dice (2d6)", "6 6")
    judge.click("Roll")
    assert judge.rows("Passengers and freight")[0][-1] == "Aboard"
    judge.pick("Ventures", "The Gannet")
    assert judge.card("Profit a month") == "875 gp"
    judge.click("Guilds")
    for tab in ("Months", "Trials", "Treasure maps", "Underbosses", "Terms"):
        judge.tab(tab)
    judge.pick("Syndicates", "The Cellar Cousins")
    assert judge.card("Syndicate revenue") == "3,350 gp"
    judge.menu("Change of management…")
    judge.type("Members to a roll", "50")
    judge.type("Real dice (2d6 a roll)", " ".join("6" * 12))
    judge.click("Roll")
    assert judge.card("Members") == "42"


def test_the_sheet_has_a_page_of_hijinks_that_keeps_a_plot_from_the_player(demo):
    do(demo, give_orders, [ask(demo, lambda view: view.first(Crew, name="Moss").id)], stance="betray")
    texts = []
    for for_players in (True, False):
        document = character_sheets(ask(demo, printed_sheets, [4], for_players=for_players))
        texts.append(
            " ".join(" ".join(page.extract_text() for page in PdfReader(io.BytesIO(document.content)).pages).split())
        )
    assert "Hijinks The Lamplighters, in Wexmouth" in texts[0]
    assert "Ruffian 0 6 – 18+ – – – – Carousing" in texts[0]
    assert ["means to betray" in text for text in texts] == [False, True]


def test_a_throw_and_the_limit_of_members_are_overridden(in_demo):
    judge = in_demo
    judge.click("Guilds")
    judge.pick("Members", "Nan Threefingers (Thief 4)", 3)
    judge.click("Override…")
    fill(judge, "Override", Value="11", Reason="A friend at court")
    assert judge.row("Members", "Nan Threefingers (Thief 4)")[3:5] == ["11+ *", "50%"]
    assert "The book gives 16+" in judge.text()
    judge.pick("Members", "Nan Threefingers (Thief 4)")
    assert "Expected of each" in judge.text()
    judge.menu("Explain or override the throw")
    judge.click("Go by the book")
    assert judge.row("Members", "Nan Threefingers (Thief 4)")[3] == "16+"
    judge.find("Members", Card).pressed.emit()
    judge.settle()
    judge.click("Override…")
    fill(judge, "Override", Value="40", Reason="The catacombs")
    assert "of at most 40 *" in judge.text()


def test_a_month_that_a_caravan_will_cut_short_asks_before_it_moves_the_clock(judge, campaign):
    do(campaign, set_out_for_weeks)
    judge.open(campaign.path)
    judge.click("Month…")
    assert "Wains has met" in judge.text()
    assert ask(campaign, lambda view: view.today) == 0
    judge.click("Advance until then")
    assert 0 < ask(campaign, lambda view: view.today) < 28
