import pytest

from acks_desktop.campaign.base.agenda import questions
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.magic.research import actions, stock_actions
from acks_desktop.campaign.magic.research.actions import queue_project
from acks_desktop.campaign.magic.research.holdings import patterns_of
from acks_desktop.campaign.magic.research.plans import plan_project
from acks_desktop.campaign.magic.research.stock_actions import add_formula, add_parts
from acks_desktop.campaign.magic.treasure.queries import magic_items
from acks_desktop.campaign.people.roster.actions import delete_character
from acks_desktop.campaign.people.roster.item_actions import add_item
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.campaign.reference.sheets import sheet
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.research import Component, Formula, Project
from acks_desktop.store.tables.roster import Character, Item
from tests.fights import use_item
from tests.scholars import POTION, purse, queue, rows, scholar, today, wait
from tests.support import ask, die_without_heirs, do, warnings_from

SWORD = {"form": "weapon", "base": "sword", "plus": 2, "monster": "Ogre"}


@pytest.fixture
def mage(campaign):
    mage = scholar(campaign, level=9)
    do(campaign, add_spell, mage, "Invisibility")
    do(campaign, add_parts, mage, "Ogre", number=120)
    return mage


@pytest.fixture
def helper(campaign, mage):
    do(campaign, add_formula, mage, "item", form="scroll", effects=[("Sleep", 1, "once")], monster="Ogre")
    return scholar(campaign, "Nib", level=1, gold=0, employer="Quill", workshop=0)


def assist(campaign, helper, mage, **terms):
    return do(
        campaign, queue_project, helper, "item", master_id=mage, form="scroll", effects=[("Sleep", 1, "once")], **terms
    )


def stock(campaign):
    return [(each.name, each.number) for each in rows(campaign, Component)]


def test_a_sword_takes_its_gold_materials_and_parts_and_leaves_an_item_a_formula_and_xp(campaign, mage):
    do(campaign, stock_actions.invest, mage, "precious", 5000_00)
    project = do(campaign, queue_project, mage, "item", precious=15_000_00, **SWORD)
    (before,) = rows(campaign, Character)
    assert (purse(campaign, mage), before.precious) == (70_000, 0)
    wait(campaign, 60, [(60, project, 10)])  # 8+ for level 9, 3 more for +2, and 1 less for the materials
    (sword,), (formula,), (after,) = (rows(campaign, table) for table in (Item, Formula, Character))
    assert (sword.name, sword.key, sword.plus, sword.magic_key) == ("Sword +2", "sword", 2, "sword_plus_2")
    assert (formula.name, formula.monster, stock(campaign), after.xp - before.xp) == (
        "Sword +2",
        "ogre",
        [("Ogre", 12)],
        6000,
    )
    again = ask(campaign, plan_project, mage, "item", **SWORD | {"monster": ""})
    assert (again.cost.value, again.project.days, again.monsters) == (7500_00, 30, "54 × Ogre")


def test_a_failure_uses_up_the_parts_and_leaves_nothing(campaign, mage):
    wait(campaign, 60, [(60, do(campaign, queue_project, mage, "item", **SWORD), 10)])
    assert (rows(campaign, Item), rows(campaign, Formula), stock(campaign)) == ([], [], [("Ogre", 12)])
    assert (purse(campaign, mage), rows(campaign, Character)[0].xp) == (85_000, 310_000)
    assert "Try again, for 15,000 gp and 60 days?" in ask(campaign, questions)[0].decision.question


def test_components_are_learned_halfway_and_their_lack_holds_the_work(campaign, mage):
    project = do(campaign, queue_project, mage, "item", **POTION | {"monster": "Troll"})
    wait(campaign, 6)
    assert "Troll" not in today(campaign)
    (found,) = wait(campaign, 1).events
    assert found.text == "Quill found that Potion of Invisibility needs 1,000 XP of parts (2 × Troll)"
    do(campaign, add_parts, mage, "troll")
    wait(campaign, 13)
    assert queue(campaign, mage) == [("Potion of Invisibility", "Needs 320 XP of parts", 14)]
    assert "Quill cannot finish Potion of Invisibility without another 320 XP of parts (1 × Troll)." in today(campaign)
    do(campaign, add_parts, mage, "Troll")
    wait(campaign, 1, [(21, project, 20)])
    assert ([each.name for each in rows(campaign, Item)], stock(campaign)) == (
        ["Potion of Invisibility"],
        [("Ogre", 120)],
    )


def test_components_that_the_judge_has_not_named_are_drawn_by_lot(campaign, mage):
    do(campaign, queue_project, mage, "item", **SWORD | {"monster": ""})
    wait(campaign, 29)
    assert rows(campaign, Project)[0].monster == ""
    wait(campaign, 1)
    assert 15_000 / 40 <= campaign.book.monsters[rows(campaign, Project)[0].monster].xp <= 15_000


def test_a_repeat_has_the_formula_of_the_first_and_like_potions_stack(campaign, mage):
    first = do(campaign, queue_project, mage, "item", repeats=2, **POTION)
    wait(campaign, 28, [(14, first, 20), (21, first + 1, 20), (28, first + 2, 20)])
    assert ([each.cost for each in rows(campaign, Project)], rows(campaign, Item)[0].quantity) == (
        [1000_00, 500_00, 500_00],
        3,
    )
    assert stock(campaign) == [("Ogre", 120 - 8 - 4 - 4)]


def test_one_failed_effect_loses_only_its_own_share_and_an_invention_can_be_used(campaign, mage):
    effects = [("Fireball", 3, "charged"), ("Frost Lace", 2, "charged")]
    project = do(campaign, queue_project, mage, "item", form="staff", effects=effects, charges=4, monster="any")
    wait(campaign, 32, [(32, project, 10, 10)])  # they need 11 and 10
    (staff,) = rows(campaign, Item)
    assert (staff.name, staff.charges, stock(campaign)) == ("Staff of Frost Lace", 4, [("Ogre", 62)])
    assert ask(campaign, magic_items)[staff.magic_key].powers == ("Frost Lace: charged",)
    assert "Frost Lace" in do(campaign, use_item, staff.id)
    assert rows(campaign, Item, id=staff.id)[0].charges == 3


def test_ammunition_comes_in_twenties_and_a_weapon_can_be_improved(campaign, mage):
    sword = do(campaign, add_item, mage, "Old Faithful +1", key="sword", plus=1)
    first = do(campaign, queue_project, mage, "item", **SWORD, item_id=sword)
    second = do(
        campaign, queue_project, mage, "item", form="ammunition", base="quiver_with_20_arrows", plus=1, monster="any"
    )
    wait(campaign, 60, [(30, first, 20), (60, second, 20)])
    assert [(each.name, each.plus, each.quantity) for each in rows(campaign, Item)] == [
        ("Old Faithful +2", 2, 1),
        ("Arrows +1", 1, 20),
    ]
    assert purse(campaign, mage) == 85_000


def test_an_assistant_makes_two_scrolls_a_week_on_the_masters_means_for_a_quarter_of_the_xp(campaign, mage, helper):
    do(campaign, queue_project, mage, "item", **SWORD)
    assert (
        ask(
            campaign, plan_project, helper, "item", master_id=mage, form="scroll", effects=[("Sleep", 1, "once")]
        ).warnings
        == []
    )
    first = assist(campaign, helper, mage, repeats=1)
    wait(campaign, 7, [(4, first, 16), (7, first + 1, 15)])
    assert [each[1] for each in queue(campaign, helper)] == ["Failed", "Succeeded"]
    assert [(each.name, each.character_id) for each in rows(campaign, Item)] == [("Scroll of Sleep", mage)]
    assert (purse(campaign, mage), ask(campaign, sheet, helper).character.xp) == (84_500, 56)


def test_the_checklist_names_each_broken_rule(campaign, mage, helper):
    def objections(caster, **fields):
        return "\n".join(ask(campaign, plan_project, caster, "item", **fields).warnings)

    wand = {"form": "wand", "effects": [("Bless", 2, "charged")], "charges": 5}
    alone = objections(helper, **wand)
    for words in (
        "caster of 9th level",
        "for divine casters alone",
        "does not know Bless",
        "workshop of 6,000 gp",
        "has 0 gp",
    ):
        assert words in alone
    assisting = objections(helper, master_id=mage, **wand)
    assert ("needs a formula or a sample" in assisting, "Quill is not making an item" in assisting) == (True, True)
    assist(campaign, helper, mage)
    second = scholar(campaign, "Blot", level=1, employer="Quill")
    assert "Quill can supervise only 1" in objections(second, master_id=mage, **wand)
    dancer = scholar(campaign, "Sway", "bladedancer", 9)
    assert objections(dancer, form="weapon", base="sword", plus=1) == ""
    assert "could not use the longbow" in objections(dancer, form="weapon", base="longbow", plus=1)
    assert "could not use a wand" in objections(dancer, **wand)


def test_an_owned_item_is_a_sample_which_halves_the_work_but_hides_the_components(campaign, mage):
    do(campaign, add_item, mage, "Sword +2", key="sword", plus=2)
    project = ask(campaign, plan_project, mage, "item", **SWORD).project
    assert (project.pattern, project.cost, project.revealed) == ("sample", 7500_00, False)


def test_an_alchemist_brews_alone_as_a_fifth_level_caster_for_double(campaign):
    alchemist = scholar(campaign, "Retort", "fighter", 1, proficiencies=["Alchemy 3"])
    plan = ask(campaign, plan_project, alchemist, "item", **POTION)
    assert (plan.cost.value, plan.project.days, plan.quote.hardest.target.value) == (2000_00, 28, 14)


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"form": "wand", "effects": [("Fly", 3, "charged")], "charges": -1}, "charges", "from 1 to 1,000"),
        ({"form": "wand", "effects": [("Fly", 3, "charged")]}, "charges", "needs a number of charges"),
        ({"form": "potion", "effects": [("Fly", 0, "once")]}, "effects", "from 1 to 9"),
        ({"form": "potion"}, "effects", "Choose a spell"),
        ({"form": "potion", "plus": 1}, "plus", "Only weapons"),
        ({"form": "weapon", "base": "rope", "plus": 1}, "base", "not something to enchant"),
        (SWORD | {"plus": 4}, "plus", "from 0 to 3"),
        (SWORD | {"versus": "orcs", "versus_plus": 1}, "versus_plus", "above the usual"),
        (SWORD | {"days_done": 60}, "days_done", "from 0 to 59"),
        (SWORD | {"precious": -1}, "precious", "cannot be negative"),
    ],
)
def test_nonsense_is_refused_with_its_cause(campaign, mage, fields, field, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        do(campaign, queue_project, mage, "item", **fields)
    assert (refused.value.field, rows(campaign, Project)) == (field, [])


def test_the_throw_can_wait_for_a_real_die(campaign, mage):
    project = do(campaign, queue_project, mage, "item", own_dice=True, **POTION)
    wait(campaign, 20)
    assert "Quill is ready to make the throw for Potion of Invisibility." in today(campaign)
    with pytest.raises(Refusal, match="A d20 cannot show 55"):
        do(campaign, actions.make_throw, project, [55])
    do(campaign, actions.make_throw, project, [10])
    assert queue(campaign, mage) == [("Potion of Invisibility", "Succeeded", 14)]


def test_the_judge_may_throw_without_the_components(campaign, mage):
    project = do(campaign, queue_project, mage, "item", **POTION | {"monster": "heroes"})
    wait(campaign, 14)
    assert "lacks some of its components" in warnings_from(campaign, actions.make_throw, project, [20])
    assert len(rows(campaign, Item)) == 1


def test_time_away_pauses_the_work(campaign, mage):
    do(campaign, queue_project, mage, "item", **SWORD)
    wait(campaign, 5)
    do(campaign, actions.set_away, mage, 10)
    assert "Research waits while Quill is away." in today(campaign)
    wait(campaign, 12)
    assert queue(campaign, mage) == [("Sword +2", "Working", 7)]


def test_thirty_single_days_equal_one_month(demo):
    wait(demo, 30)
    at_once = demo.dump()
    demo.undo()
    for _ in range(30):
        wait(demo, 1)
    assert demo.dump() == at_once


@pytest.mark.parametrize("end", [delete_character, die_without_heirs])
@pytest.mark.parametrize("whose", [0, 1])
def test_losing_a_master_or_an_assistant_leaves_no_orphan(campaign, mage, helper, end, whose):
    do(campaign, queue_project, mage, "item", **SWORD)
    wait(campaign, 5, [(4, assist(campaign, helper, mage), 1)])
    assist(campaign, helper, mage, repeats=5)
    before = campaign.dump()
    do(campaign, end, (mage, helper)[whose])
    assert not rows(campaign, Project, caster_id=helper, state="working")
    wait(campaign, 70)
    assert ask(campaign, problems) == []
    campaign.undo()
    campaign.undo()
    assert campaign.dump() == before


def test_the_sword_against_spellcasters_takes_the_skulls_of_36_ogres_and_36_spellcasters(campaign):
    mage = scholar(campaign)
    sword = {"form": "weapon", "base": "sword", "plus": 1, "versus": "spellcasters", "versus_plus": 2}
    do(campaign, add_parts, mage, "Ogre", number=80)
    plan = ask(campaign, plan_project, mage, "item", monster="Ogre; heroes", **sword)
    assert "(36 × Ogre and 5,000 XP of heroes)" in plan.components.why
    project = do(campaign, queue_project, mage, "item", monster="ogre ;Spellcasters", **sword)
    wait(campaign, 45)
    assert "without another 5,000 XP of parts (Spellcasters)." in today(campaign)
    do(campaign, add_parts, mage, "spellcasters", 140, 40)
    wait(campaign, 1, [(46, project, 20)])
    assert [(each.name, each.number) for each in rows(campaign, Component)] == [("Ogre", 44), ("spellcasters", 4)]
    assert ask(campaign, patterns_of, mage)[0].components == "Ogre; Spellcasters"
