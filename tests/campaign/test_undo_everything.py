import inspect
import pkgutil
import shutil
from collections import Counter
from contextlib import ExitStack
from importlib import import_module

import pytest

import acks_desktop.campaign
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.door import Campaign
from tests.campaign.scenarios import every_scenario
from tests.support import ask

SCENARIOS = every_scenario()


def name_of(action):
    return f"{action.__module__.removeprefix('acks_desktop.campaign.')}.{action.__name__}"


def every_action():
    """The public functions that take a transaction, in any module or package whose name ends in `actions`."""
    for found in pkgutil.walk_packages(acks_desktop.campaign.__path__, "acks_desktop.campaign."):
        if any(part.endswith("actions") for part in found.name.split(".")):
            for name, function in inspect.getmembers(import_module(found.name), inspect.isfunction):
                first = next(iter(inspect.signature(function).parameters), None)
                if function.__module__ == found.name and first == "tx" and not name.startswith("_"):
                    yield function


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda each: name_of(each.action))
def test_an_action_is_undone_and_redone_exactly_even_after_reopening(scenario, templates, tmp_path):
    path = tmp_path / "played.acks"
    shutil.copy(templates / f"{scenario.template}.acks", path)
    with Campaign.open(path) as campaign:
        with campaign.step("Set the scene") as tx:
            arguments = scenario.prepare(tx)
        before = campaign.dump()
        with campaign.step("Act") as tx:
            scenario.action(tx, **arguments)
        after = campaign.dump()
        assert after != before
        assert ask(campaign, problems) == []
    with Campaign.open(path) as campaign:
        campaign.undo()
        assert campaign.dump() == before
        campaign.redo()
        assert campaign.dump() == after
        campaign.undo()
        with campaign.step("Act afresh") as tx:
            scenario.action(tx, **arguments)
        assert campaign.dump() == after


def test_every_action_has_a_scenario():
    actions = {name_of(action) for action in every_action()}
    assert len(actions) > 25
    assert actions - {name_of(each.action) for each in SCENARIOS} == set()


def test_every_table_is_changed_by_some_scenario(templates, tmp_path):
    """The scenarios are tried until no table is left, those of the topics with the fewest tried first."""
    turns = Counter()

    def turn(scenario):
        turns[scenario.action.__module__] += 1
        return turns[scenario.action.__module__]

    with ExitStack() as stack:
        campaigns = {
            name: stack.enter_context(Campaign.open(shutil.copy(templates / f"{name}.acks", tmp_path / f"{name}.acks")))
            for name in {each.template for each in SCENARIOS}
        }
        left = set(campaigns["demo"].dump())
        for scenario in sorted(SCENARIOS, key=turn):
            campaign = campaigns[scenario.template]
            with campaign.step("Set the scene") as tx:
                arguments = scenario.prepare(tx)
            with campaign.step("Act") as tx:
                scenario.action(tx, **arguments)
            if not (left := left - tx.outcome.tables):
                break
            while campaign.history()[0]:
                campaign.undo()
    assert left == set()
