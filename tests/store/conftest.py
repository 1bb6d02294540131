"""These tests are about saving, so their campaigns are opened as the app opens them."""

import pytest

from acks_desktop.campaign.base.door import Campaign


@pytest.fixture
def campaign(empty_file):
    with Campaign.open(empty_file) as opened:
        yield opened


@pytest.fixture
def demo(demo_file):
    with Campaign.open(demo_file) as opened:
        yield opened
