"""What the years, a poison or a curse can do to a character."""

from functools import partial

from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.list_page import ListPage
from acks_desktop.ui.panels.screen import Pages
from acks_desktop.ui.screens.roster.aging import AgesPage
from acks_desktop.ui.screens.roster.poisons import PoisonsPage
from acks_desktop.ui.screens.roster.transformations import TransformationsPage

BODY_TABS = {Subject.AGING: "Aging", Subject.POISONS: "Poisons", Subject.TRANSFORMATIONS: "Transformations"}


class BodyPage(Pages[int | None]):
    def __init__(self, desk: Desk) -> None:
        kinds = (AgesPage, PoisonsPage, TransformationsPage)
        makers = {title: partial(kind, desk) for title, kind in zip(BODY_TABS.values(), kinds, strict=True)}
        super().__init__(makers, self._turned)
        self._desk = desk
        self._character_id: int | None = None

    def show_subject(self, view: View, sheet: Sheet) -> None:  # type: ignore[override]
        is_another = sheet.character.id != self._character_id
        self._character_id = sheet.character.id
        self._show(view, is_another)

    def _turned(self) -> None:
        with self._desk.read() as view:
            self._show(view, True)

    def _show(self, view: View, selects: bool) -> None:
        lists_people = self.tabText(self.currentIndex()) != BODY_TABS[Subject.POISONS]
        super().show_subject(view, self._character_id if selects and lists_people else None)
        for page in self.findChildren(ListPage):
            page.character_id = self._character_id
