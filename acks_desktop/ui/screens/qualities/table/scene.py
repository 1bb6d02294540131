"""What every page of the Table is shown."""

from typing import NamedTuple

from acks_desktop.campaign.qualities.queries import HeroSheet
from acks_desktop.core.errors import Refusal
from acks_desktop.ui.widgets.fields import Choice


class Scene(NamedTuple):
    party: list[HeroSheet]
    chosen: int  # the id of the member who is selected

    @property
    def names(self) -> dict[int | None, str]:
        return {each.id: each.hero.name for each in self.party}

    def who(self, title: str = "Character", among: list[HeroSheet] | None = None, lacking: str = "") -> Choice:
        """A field for one of the party, which starts on the selected member if they qualify."""
        options = {each.id: each.hero.name for each in (self.party if among is None else among)}
        if not options:
            raise Refusal(lacking or "Nobody is in the party.")
        field = Choice("hero_id", title, options)
        field.show_value(self.chosen)
        return field


NOBODY = Scene([], 0)
