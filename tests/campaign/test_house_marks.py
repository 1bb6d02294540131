"""A figure is marked exactly when a house rule changed it."""

from collections import Counter
from typing import NamedTuple

import pytest

from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.ventures.advice import Question, advise, explain_tour
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.land.domains.actions import found_domain
from acks_desktop.campaign.land.domains.queries import domain_report
from acks_desktop.campaign.land.domains.statements import closed_ledger, open_ledger
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.people.roster.item_actions import add_item
from acks_desktop.campaign.reference.house_rules.actions import restore_everything, set_rule
from acks_desktop.campaign.reference.sheets import sheet, sheets
from acks_desktop.core.explain import Line, tally
from acks_desktop.core.line_search import lines_in
from acks_desktop.core.overlay import undotted
from acks_desktop.rules.house_rules.marks import with_marks
from acks_desktop.rules.rulebook import Rulebook
from tests.campaign.test_attacks import Fray
from tests.support import ask, do, scores

RULES = {
    "domains.services": "5gp",
    "domains.tithe": "5%",
    "domains.upkeep": "1%",
    "domains.liege_tax_on": "net",
    "domains.towns.upkeep": "2gp",
    "characters.henchmen": 6,
    "characters.open_doors_a_point": 2,
    "characters.load.combat_divisor": 4,
    "equipment.equipment.leather_armor.armor": 3,
    "equipment.equipment.sword.weapon.damage": "1d8",
    "rulings.strength_on_thrown": True,
    "combat.behind": 3,
}


def keys_on(line):
    return {mark.key for mark in line.all_marks}


def numbers(line):
    return line.text, [numbers(part) for part in line.parts]


def figures(view):
    people = [each for (each,) in view.rows("SELECT id FROM character ORDER BY id LIMIT 5")]
    lands = [each for (each,) in view.rows("SELECT id FROM domain ORDER BY id LIMIT 2")]
    seen = Counter()
    found = {}
    for place, report in enumerate([*sheets(view, people), *(domain_report(view, each) for each in lands)]):
        for line in lines_in(report):
            seen[place, line.label] += 1
            found[place, line.label, seen[place, line.label]] = line
    return found


def test_each_rule_marks_the_figures_that_it_changes_and_no_others(demo):
    do(demo, restore_everything)
    printed = ask(demo, figures)
    assert not any(map(keys_on, printed.values()))
    idle = set()
    for key, value in RULES.items():
        book = Rulebook({undotted(key): value})
        with demo.read() as view:
            shown = figures(view.under(book))
        with demo.step("Look", rehearsal=True) as tx:
            assert shown == figures(tx.under(book)), "marking must change no figure"
        for name, line in shown.items():
            is_same = name in printed and numbers(printed[name]) == numbers(line)
            assert keys_on(line) == (set() if is_same else {key}), (key, name)
        if not any(map(keys_on, shown.values())):
            idle.add(key)
    assert idle == {"combat.behind"}


def test_among_many_rules_each_figure_names_its_own(campaign):
    ada = do(campaign, create_character, "Ada", "fighter", **scores())
    do(campaign, add_item, ada, "Leather Armor", key="leather_armor", place="worn")
    do(campaign, add_item, ada, "Sword", key="sword")
    for key, value in RULES.items():
        do(campaign, set_rule, key, value)
    stats = ask(campaign, sheet, ada).stats
    assert keys_on(stats.ac) == {"equipment.equipment.leather_armor.armor"}
    assert keys_on(stats.henchmen) == {"characters.henchmen"}
    assert [keys_on(each.rolled) for each in stats.attacks] == [{"equipment.equipment.sword.weapon.damage"}, set()]
    assert not keys_on(stats.hp)


def test_the_goblins_armor_is_not_the_hobgoblins(empty_campaign):
    with empty_campaign.step("Play", rehearsal=True) as tx:
        set_rule(tx, "monsters.monsters.goblin.ac", 6)
        fray = Fray(tx, Foe("goblin"), Foe("hobgoblin"))
        goblin = fray["Goblin"].stance.armor_class()
        assert (goblin.value, keys_on(goblin)) == (6, {"monsters.monsters.goblin.ac"})
        assert not keys_on(fray["Hobgoblin"].stance.armor_class())
        assert not any(map(keys_on, fray["Goblin"].profile.saves.values()))
        assert keys_on(fray.blow("Hobgoblin", "Goblin").needs) == {"monsters.monsters.goblin.ac"}
        assert not keys_on(fray.blow("Goblin", "Hobgoblin").needs)


@pytest.mark.parametrize(
    ("key", "value", "marked"),
    [
        ("domains.liege_tax", "25%", {"vassals", "gross", "tithe", "cash", "xp_income", "xp"}),
        ("domains.tithe", "5%", {"tithe", "cash", "xp_income", "xp"}),
        ("domains.usual_tax", "3gp", {"taxes", "vassals", "gross", "tithe", "cash", "xp_income", "xp"}),
        ("characters.gp_thresholds.2", "30gp", {"xp"}),
        ("domains.towns.upkeep", "2gp", set()),
    ],
)
def test_a_month_keeps_its_marks_when_it_closes_and_after_the_rule_is_gone(campaign, key, value, marked):
    ada = do(campaign, create_character, "Ada", "fighter", **scores())
    ash = do(campaign, found_domain, name="Ash", families=100, ruler_id=ada)
    do(campaign, found_domain, name="Elm", families=100, liege_id=ash)
    do(campaign, set_rule, key, value)
    assert {line.key for line in ask(campaign, open_ledger, ash).in_full() if keys_on(line)} == marked
    do(campaign, advance_months, 1)
    do(campaign, restore_everything)
    lines = ask(campaign, closed_ledger, ash, 0).in_full()
    assert {line.key: keys_on(line) for line in lines if keys_on(line)} == {each: {key} for each in marked}


def test_rules_that_cannot_be_dropped_singly_are_named_together():
    book = Rulebook({("combat", "behind"): 3, ("domains", "tithe"): "5%", ("characters", "henchmen"): 6})

    def work(rules):
        assert (rules.combat.behind == 3) == (rules.characters.henchmen == 6)
        return tally("Sum", [Line("Behind", rules.combat.behind)])

    assert keys_on(with_marks(work, book)) == {"combat.behind", "characters.henchmen"}


def test_a_rule_that_only_changes_the_order_of_a_list_marks_nothing():
    class Row(NamedTuple):
        id: int
        line: Line

    def ranked(rules):
        rows = [Row(1, Line("Days", 2)), Row(2, Line("Days", 10))]
        return sorted(rows, reverse=rules.combat.behind == 3)

    rows = with_marks(ranked, Rulebook({("combat", "behind"): 3}))
    assert [(row.id, row.line.marks) for row in rows] == [(2, ()), (1, ())]


def test_without_house_rules_the_work_is_done_once(book):
    tried = []
    with_marks(tried.append, book)
    assert tried == [book]


def test_a_query_is_not_tried_again_for_rules_in_tables_that_it_does_not_read():
    tried = []

    def henchmen(rules):
        tried.append(rules)
        return Line("Henchmen", rules.characters.henchmen)

    assert with_marks(henchmen, Rulebook({("combat", "behind"): 3}), henchmen).marks == ()
    assert len(tried) == 1
    book = Rulebook({("combat", "behind"): 3, ("characters", "henchmen"): 6})
    assert keys_on(with_marks(henchmen, book, henchmen)) == {"characters.henchmen"}
    assert len(tried) == 3


def test_an_advised_tour_is_explained_with_its_own_figure_and_the_rules_that_bear_on_it(demo):
    question = Question(market_id=1, purse=5000_00, stone=640, kind="wagons_10")
    book = Rulebook({("combat", "behind"): 3, undotted("trade.rations"): "3gp"})
    with demo.read() as view:
        found = advise(view.under(book), question)
        longest = max(found, key=lambda each: len(each.id))
        line = explain_tour(view.under(book), question, longest.id)
    assert len(longest.id) == 4
    assert line == longest.forecast.line
    assert keys_on(line) == {"trade.rations"}
