"""What the pages about one caster share."""

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.components import ANY
from acks_desktop.campaign.magic.research.unholy_ground import grounds
from acks_desktop.core.numbers import ordinal
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.subjects import SubjectPage
from acks_desktop.ui.widgets import choices
from acks_desktop.ui.widgets.fields import Choice


class CasterPage(SubjectPage[Character]):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        self.why = why

    @property
    def who(self) -> int:
        return self.subject.id

    @property
    def name(self) -> str:
        return self.subject.name


def components_choice(view: View, blank: str = "Drawn by lot") -> Choice:
    choice = Choice("monster", "Components from", {"": blank, ANY: "Any monster", **choices.monsters(view)}, free=True)
    choice.widget.setToolTip("For several kinds in equal shares, type semicolons between them: Ogre; spellcasters")
    choice.show_value("")
    return choice


def ground_choice(view: View) -> Choice:
    return Choice("ground", "Where", {"": "Ordinary ground"} | {key: each.name for key, each in grounds(view).items()})


def level_choice(view: View, key: str = "spell_level", title: str = "Level") -> Choice:
    return Choice(key, title, {level: ordinal(level) for level in range(1, view.book.research.spells.highest + 1)})
