import zlib

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.demos.ready_made import create_demo
from tests.support import ask, do


def contents(campaign):
    """Builds of zlib pack the same bytes differently."""
    tables = campaign.dump()
    for row in tables["statementcolumn"]:
        row["packed"] = zlib.decompress(bytes.fromhex(row["packed"]))
    with campaign.read() as view:
        return tables | {"counters": dict(view.rows("SELECT name, seq FROM sqlite_sequence"))}


def test_the_ready_made_demo_is_what_its_recipe_plays(demo, tmp_path):
    with create_demo(tmp_path / "ready.acks") as ready:
        played = contents(demo)
        stale = [table for table, rows in contents(ready).items() if rows != played[table]]
    assert stale == [], "run packaging/make_demo.py"


def test_the_ready_made_demo_plays_on_and_undoes(tmp_path):
    with create_demo(tmp_path / "ready.acks") as ready:
        assert ready.history() == (None, None)
        before = ready.dump()
        do(ready, advance_months, 1)
        assert ask(ready, problems) == []
        ready.undo()
        assert ready.dump() == before
