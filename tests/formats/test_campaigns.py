"""Campaigns saved by a release open whole, print what they printed then, and play on."""

import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Annotated

import pytest
from PIL import Image
from pydantic import Field

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.land.domains import statements
from acks_desktop.campaign.people.roster.item_actions import set_portrait
from acks_desktop.campaign.reference.sheets import sheets
from acks_desktop.core.schema import Coins, as_kept, read_table
from acks_desktop.rules.domains import population, towns
from acks_desktop.rules.tables.domains import DomainRules
from acks_desktop.store import migrations, pictures, undo
from tests.formats.comparing import assert_it_prints_what_its_release_did
from tests.formats.recording import FOLDER, unpack
from tests.support import ask, do, domain

RELEASED_FORMATS = ["0001"]
RENAMED = {"wanderingtable": "owntable"}
NOW_CONDITIONS = {"timer", "coating", "transformation"}  # tests/store/test_upgrades.py follows their rows
PLAYED = sorted(path.name.removesuffix(".acks.xz") for path in FOLDER.glob("*.acks.xz"))


def test_there_is_a_played_campaign_of_every_released_format():
    assert sorted({name[:4] for name in PLAYED}) == RELEASED_FORMATS == migrations.revisions()[: len(RELEASED_FORMATS)]


def rows_and_counters(path):
    with closing(sqlite3.connect(path)) as db:
        sizes = {table: db.execute(f'SELECT count(*) FROM "{table}"').fetchone()[0] for table in undo.game_tables(db)}
        return sizes, dict(db.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"))


def assert_it_opens_whole(path):
    """A revision that merges or renames a table must say here where its rows went."""
    before = rows_and_counters(path)
    with closing(sqlite3.connect(path)) as db:
        before[0]["override"] -= db.execute(
            "SELECT count(*) FROM override WHERE reason LIKE 'Transformed: %'"
        ).fetchone()[0]
    with Campaign.open(path) as campaign:
        assert ask(campaign, problems) == []
    for then, now in zip(before, rows_and_counters(path), strict=True):
        then = {RENAMED.get(table, table): number for table, number in then.items() if table not in NOW_CONDITIONS}
        assert {table: number for table, number in then.items() if now.get(table, 0) < number} == {}


def assert_it_plays_on(path):
    with Campaign.open(path) as campaign:
        before = campaign.dump()
        do(campaign, advance_months, 3, take_defaults=True)
        assert ask(campaign, problems) == []
        campaign.undo()
        assert campaign.dump() == before


@pytest.mark.parametrize("name", PLAYED)
def test_a_played_campaign_opens_whole_prints_what_its_release_did_and_plays_on(name, tmp_path):
    path = unpack(FOLDER / f"{name}.acks.xz", tmp_path / "played.acks")
    assert_it_opens_whole(path)
    assert_it_prints_what_its_release_did(name, path)
    assert_it_plays_on(path)


def test_the_first_formats_demo_opens_whole_and_plays_on(tmp_path):
    path = Path(shutil.copyfile(FOLDER / "0001.acks", tmp_path / "demo.acks"))
    assert_it_opens_whole(path)
    assert_it_plays_on(path)


def test_the_tracing_picture_and_the_portrait_are_kept(played):
    with played.read() as view:
        tracing = pictures.content_of(view.db, view.value("SELECT digest FROM picture WHERE map_id = 1"))
        (sheet,) = sheets(view, [1])
    assert [Image.open(io.BytesIO(each)).size for each in (tracing, sheet.portrait)] == [(300, 200), (96, 128)]


def test_an_upgraded_file_gives_back_the_space_of_a_picture(played):
    size = played.path.stat().st_size
    do(played, set_portrait, 1, b"\xff\xd8".ljust(1_000_000))
    played.undo()
    do(played, set_portrait, 1, None)
    assert played.path.stat().st_size < size + 50_000


def lines_of(campaign, name, month):
    with campaign.read() as view:
        return {line.key: line for line in statements.closed_ledger(view, domain(view, name).id, month).in_full()}


def test_a_closed_month_names_the_house_rules_of_its_day(played):
    """The tithe was halved as the eighth of the ten closed months began."""
    assert not lines_of(played, "Brackenfold", 30)["tithe"].house_rules
    assert any("5%" in mark for mark in lines_of(played, "Brackenfold", 31)["tithe"].house_rules)


def test_kept_rules_read_as_validated_ones_do(book):
    assert as_kept(DomainRules, read_table("domains")).__dict__ == book.domains.__dict__


def test_a_tighter_limit_or_a_new_rule_does_not_break_a_closed_month(played, monkeypatch):
    class LaterRules(DomainRules):
        services: Annotated[Coins, Field(le=100)]
        tolls: Coins

    before = lines_of(played, "Ashby", 33)
    monkeypatch.setattr(statements, "DomainRules", LaterRules)
    assert lines_of(played, "Ashby", 33) == before


def test_a_changed_rule_function_changes_no_figure_of_a_closed_month(played, monkeypatch):
    before = lines_of(played, "Brackenfold", 33)
    growth = population.monthly_growth
    monkeypatch.setattr(population, "monthly_growth", lambda *given: growth(*given)._replace(closing=given[0].families))
    monkeypatch.setattr(towns, "revenue", lambda boroughs, _: boroughs.families)
    after = lines_of(played, "Brackenfold", 33)
    assert [line.value for line in after.values()] == [line.value for line in before.values()]
    assert before["families"].parts and before["urban"].parts
    assert after["families"].parts == after["urban"].parts == ()
