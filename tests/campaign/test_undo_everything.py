import inspect
import pkgutil
import shutil
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any

import pytest

import acks_desktop.campaign
from acks_desktop.campaign.base.checks import problems
from tests.campaign.scenarios import every_scenario
from tests.support import ask, every_row, scratch_campaign

SCENARIOS = every_scenario()


def name_of(action):
    return f"{action.__module__.removeprefix('acks_desktop.campaign.')}.{action.__name__}"


def every_action():
    """The public functions that take a transaction, in any module or package called `actions` or `*_actions`."""
    for found in pkgutil.walk_packages(acks_desktop.campaign.__path__, "acks_desktop.campaign."):
        if any(part == "actions" or part.endswith("_actions") for part in found.name.split(".")):
            for name, function in inspect.getmembers(import_module(found.name), inspect.isfunction):
                first = next(iter(inspect.signature(function).parameters), None)
                if function.__module__ == found.name and first == "tx" and not name.startswith("_"):
                    yield function


@pytest.fixture(scope="module")
def stages(templates, tmp_path_factory):
    """A campaign of each kind, which every scenario leaves as it found it, and an onlooker's connection to it.

    The onlooker sees only what is in the file, and an undo does not make it compile its statements again.
    """
    folder = tmp_path_factory.mktemp("stages")
    with ExitStack() as stack:
        paths = {
            name: shutil.copy(templates / f"{name}.acks", folder) for name in {each.template for each in SCENARIOS}
        }
        yield {
            name: [stack.enter_context(scratch_campaign(Path(path))) for _ in range(2)] for name, path in paths.items()
        }


def test_mypy_sees_the_fields_of_every_action():
    untyped = [
        name_of(action)
        for action in every_action()
        for each in inspect.signature(action).parameters.values()
        if each.kind is each.VAR_KEYWORD and each.annotation in (Any, object)
    ]
    assert untyped == []


def play_undo_and_redo(scenario, stage, onlooker):
    """Gives the tables that it changed. That the history also survives reopening is tried by the random play."""
    with stage.step("Set the scene") as tx:
        arguments = scenario.prepare(tx)
    before = every_row(onlooker)
    with stage.step("Act") as tx:
        scenario.action(tx, **arguments)
    after = every_row(onlooker)
    assert after != before
    assert ask(onlooker, problems) == []
    stage.undo()
    assert every_row(onlooker) == before
    stage.redo()
    assert every_row(onlooker) == after
    stage.undo()
    with stage.step("Act afresh") as again:
        scenario.action(again, **arguments)
    assert every_row(onlooker) == after
    return tx.outcome.tables


def test_every_action_is_undone_and_done_again_exactly_and_every_table_is_changed_by_one(stages, subtests):
    """Each is also taken afresh, which needs the same ids and dice."""
    unchanged = set(every_row(stages["demo"][1]))
    for scenario in SCENARIOS:
        stage, onlooker = stages[scenario.template]
        with subtests.test(name_of(scenario.action)):
            unchanged -= play_undo_and_redo(scenario, stage, onlooker)
        while stage.history()[0]:
            stage.undo()
    assert unchanged == set()


def test_every_action_has_a_scenario():
    actions = {name_of(action) for action in every_action()}
    assert len(actions) > 25
    assert actions - {name_of(each.action) for each in SCENARIOS} == set()
