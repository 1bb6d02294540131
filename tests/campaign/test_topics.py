"""The topics keep their order, and between them fill the day."""

from collections import Counter
from pathlib import Path

import grimp

import acks_desktop.campaign
from acks_desktop.campaign.base.day_order import MonthEnd, Stage
from acks_desktop.campaign.base.topics import ORDER, topics

FOLDER = Path(acks_desktop.campaign.__file__).parent


def test_every_topic_that_declares_anything_is_listed():
    found = {".".join(path.parent.relative_to(FOLDER).parts) for path in FOLDER.rglob("topic.py")}
    assert found - {"base"} == set(ORDER)


def test_no_topic_imports_a_later_one():
    graph = grimp.build_graph("acks_desktop", cache_dir=None)
    layers = [f"acks_desktop.campaign.{name}" for name in reversed(ORDER)]
    assert graph.find_illegal_dependencies_for_layers(layers) == set()


def test_each_part_of_a_day_and_of_a_months_end_belongs_to_one_topic():
    stages = Counter(stage for topic in topics() for stage in topic.phases())
    month_ends = Counter(place for topic in topics() for place in topic.month_ends())
    assert stages == Counter(set(Stage) - {Stage.MONTH_ENDS})
    assert month_ends == Counter(MonthEnd)


def test_no_two_kinds_of_decision_share_a_name():
    kinds = Counter(choice.kind for topic in topics() for choice in topic.choices())
    assert set(kinds.values()) == {1}
