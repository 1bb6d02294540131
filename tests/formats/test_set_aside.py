"""House rules that format 1 accepted, and that would break play.

0001-free-items is the demo with `research.items.uses.once.times = 0`, as the first release saved it.
"""

import pytest

from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.reference.house_rules import queries
from acks_desktop.campaign.reference.house_rules.actions import restore_everything, restore_rule, set_rule
from acks_desktop.campaign.reference.house_rules.pack_actions import remove_pack
from acks_desktop.rules.house_rules.classes import copy_of
from acks_desktop.rules.house_rules.setting_aside import usable_book
from tests.formats.recording import FOLDER, unpack
from tests.support import ask, do

KEY = "research.items.uses.once.times"
WARNING = f"The house rule {KEY} is set aside: it must be more than zero. Change or remove it."


@pytest.fixture
def free_items(tmp_path):
    path = unpack(FOLDER / "faulty" / "0001-free-items.acks.xz", tmp_path / "free.acks")
    with Campaign.open(path) as campaign:
        yield campaign


def warnings(campaign):
    return [notice.text for notice in ask(campaign, queries.notices)]


def stored(campaign):
    return {".".join(each.key): each.value for each in ask(campaign, queries.changes)}


def test_the_clock_advances_and_the_rule_is_kept_and_named_through_other_changes(free_items):
    start = ask(free_items, lambda view: view.today)
    do(free_items, advance_months, 1)
    do(free_items, set_rule, "research.items.uses.once.days", 6)
    assert ask(free_items, lambda view: view.today) == start + 30
    assert stored(free_items) == {KEY: 0, "research.items.uses.once.days": 6}
    assert warnings(free_items) == [WARNING]
    use = free_items.book.research.items.uses["once"]
    assert (use.times, use.days) == (1, 6)


def test_the_rule_can_be_mended_or_removed_in_each_way_and_that_is_undone(free_items):
    for (action, *arguments), left in [
        ((set_rule, KEY, 2), {KEY: 2}),
        ((restore_rule, KEY), {}),
        ((remove_pack, "pack-zero-uses"), {}),
        ((restore_everything,), {}),
    ]:
        do(free_items, action, *arguments)
        assert (stored(free_items), warnings(free_items)) == (left, [])
        free_items.undo()
        assert warnings(free_items) == [WARNING]


def test_a_class_of_the_judges_loses_only_the_figure_that_is_wrong(book):
    changes = dict(copy_of(book, "class", "fighter", "Reeve"))
    powers = ("class_powers", "classes", "reeve")
    template = changes[powers]["template"] | {"kit": [{"name": "Tally stick", "quantity": 0}]}
    changes[powers] = changes[powers] | {"template": template}
    usable = usable_book(changes, None)
    assert list(usable.set_aside) == [(*powers, "template", "kit", "1", "quantity")]
    (item,) = usable.powers.classes["reeve"].template.kit
    assert item.name == "Tally stick"
    assert item.quantity > 0


def test_of_rules_that_do_not_fit_together_only_the_one_that_was_changed_is_set_aside():
    slow = ("characters", "load", "feet_a_mile")
    usable = usable_book({("trade", "month_days"): 28, slow: 400}, None)
    assert (list(usable.set_aside), usable.changes) == ([slow], {("trade", "month_days"): 28})
