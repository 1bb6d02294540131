import pytest

from acks_desktop.campaign.base.door import Campaign


@pytest.fixture
def tx(qualities_file):
    """An open step of an empty campaign of the Qualities rules."""
    with Campaign.open(qualities_file) as campaign, campaign.step("Play") as step:
        yield step
