import inspect
import pkgutil
import shutil
from importlib import import_module

import pytest

import acks_desktop.campaign
from acks_desktop.campaign.checks import problems
from acks_desktop.campaign.door import Campaign
from tests.campaign import scenarios
from tests.support import ask

for module in pkgutil.iter_modules(scenarios.__path__):
    import_module(f"{scenarios.__name__}.{module.name}")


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


@pytest.mark.parametrize("scenario", scenarios.SCENARIOS, ids=lambda each: name_of(each.action))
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
    assert actions - {name_of(each.action) for each in scenarios.SCENARIOS} == set()


def test_every_table_is_changed_by_some_scenario(templates, tmp_path):
    touched = set()
    for number, scenario in enumerate(scenarios.SCENARIOS):
        path = tmp_path / f"{number}.acks"
        shutil.copy(templates / f"{scenario.template}.acks", path)
        with Campaign.open(path) as campaign:
            with campaign.step("Set the scene") as tx:
                arguments = scenario.prepare(tx)
            with campaign.step("Act") as tx:
                scenario.action(tx, **arguments)
            touched |= tx.outcome.tables
            tables = set(campaign.dump())
    assert tables - touched == set()
