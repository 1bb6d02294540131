"""Actions of every kind in a random order, with time passing, undo, redo and reopening.

To try other seeds: ACKS_SEEDS="2 3 4" pytest tests/campaign/test_random_play.py
"""

import os
import random
import shutil
from contextlib import suppress

import pytest

from acks_desktop.campaign.base import agenda
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.core.errors import Refusal
from tests.campaign.scenarios import every_scenario
from tests.support import ask, do, every_row

ROUND = 40  # actions, after which a fresh campaign brings back whatever was deleted


class Gone(Exception):
    """What a scenario is about has been deleted or changed by an earlier one."""


def attempt(campaign, scenario):
    with suppress(Refusal, Gone), campaign.step("Act") as tx:
        try:
            arguments = scenario.prepare(tx)
        except (AttributeError, AssertionError, LookupError, StopIteration, TypeError, ValueError):
            raise Gone from None
        scenario.action(tx, **arguments)
        return True
    return False


def play(path, scenarios, luck):
    campaign = Campaign.open(path)
    done = 0
    for scenario in scenarios:
        print(scenario.action.__module__, scenario.action.__name__)
        done += attempt(campaign, scenario)
        if luck.random() < 0.15:
            do(campaign, advance_days, luck.choice([1, 7, 31]), take_defaults=luck.random() < 0.5)
        if luck.random() < 0.1 and campaign.history()[0]:
            assert ask(campaign, problems) == []
            before = every_row(campaign)
            campaign.undo()
            campaign.close()
            campaign = Campaign.open(path)
            campaign.redo()
            assert every_row(campaign) == before
    with campaign:
        assert ask(campaign, problems) == []
        assert all(notice.text for notice in ask(campaign, agenda.coming) + ask(campaign, agenda.warnings))
        while campaign.history()[0]:
            campaign.undo()
        return done, every_row(campaign)


@pytest.mark.parametrize("seed", [int(each) for each in os.environ.get("ACKS_SEEDS", "1").split()])
@pytest.mark.parametrize("template", ["demo", "qualities"])
def test_random_actions_of_every_kind_keep_the_campaign_sound(templates, tmp_path, template, seed):
    luck = random.Random(seed)
    scenarios = [each for each in every_scenario() if (each.template == "qualities") == (template == "qualities")]
    luck.shuffle(scenarios)
    succeeded = 0
    for start in range(0, len(scenarios), ROUND):
        path = shutil.copy(templates / f"{template}.acks", tmp_path / f"{start}.acks")
        with Campaign.open(path) as campaign:
            fresh = every_row(campaign)
        done, undone = play(path, scenarios[start : start + ROUND], luck)
        assert undone == fresh
        succeeded += done
    assert succeeded > len(scenarios) / 4
