import pytest


@pytest.fixture
def tx(campaign):
    """One long step in an empty campaign."""
    with campaign.step("Play") as step:
        yield step
