"""What the pages about one caster share."""

from collections.abc import Callable

from acks_desktop.campaign.bestiary.queries import bestiary
from acks_desktop.campaign.research.components import ANY
from acks_desktop.campaign.research.grounds import grounds
from acks_desktop.campaign.view import View
from acks_desktop.core.numbers import ordinal
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.explaining import WhyPanel
from acks_desktop.ui.widgets.fields import Choice
from acks_desktop.ui.widgets.working import Acting


class CasterPage(Acting):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        self.why = why
        self.who, self.name = 0, ""
        self._show_day: Callable[[int], str] = str

    def show_subject(self, view: View, caster: Character) -> None:
        self.who, self.name, self._show_day = caster.id, caster.name, view.calendar.show
        self.fill(view, caster)

    def fill(self, view: View, caster: Character) -> None:
        """Show this caster."""

    def date(self, day: int) -> str:
        return short_date(self._show_day(day))


def short_date(date: str) -> str:
    return date.replace(", year", ",")


def monster_names(view: View, of_type: str = "") -> dict[str, str]:
    names = {key: each.name for key, each in bestiary(view).items() if not of_type or of_type in each.types}
    return dict(sorted(names.items(), key=lambda pair: pair[1]))


def components_choice(view: View, blank: str = "Drawn by lot") -> Choice:
    choice = Choice("monster", "Components from", {"": blank, ANY: "Any monster", **monster_names(view)}, free=True)
    choice.show_value("")
    return choice


def ground_choice(view: View) -> Choice:
    return Choice("ground", "Where", {"": "Ordinary ground"} | {key: each.name for key, each in grounds(view).items()})


def level_choice(view: View, key: str = "spell_level", title: str = "Level") -> Choice:
    return Choice(key, title, {level: ordinal(level) for level in range(1, view.book.research.spells.highest + 1)})
