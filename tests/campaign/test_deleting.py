"""Whatever a topic adds to the demo must let go of its subjects when they are deleted."""

import pytest

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.land.domains.actions import delete_domain
from acks_desktop.campaign.land.markets.actions import delete_market
from acks_desktop.campaign.people.roster.actions import delete_character
from acks_desktop.campaign.records.maps.actions import delete_map
from tests.support import ask, do

DELETIONS = {"character": delete_character, "domain": delete_domain, "hexmap": delete_map, "market": delete_market}


@pytest.mark.parametrize("table", DELETIONS)
def test_everything_of_a_kind_can_be_deleted_and_play_goes_on(demo, table):
    before = demo.dump()
    assert before[table]
    with demo.step("Delete them all") as tx:
        while row_id := tx.value(f"SELECT min(id) FROM {table}"):
            DELETIONS[table](tx, row_id)
    assert ask(demo, problems) == []
    do(demo, advance_months, 2)
    assert ask(demo, problems) == []
    demo.undo()
    demo.undo()
    assert demo.dump() == before
