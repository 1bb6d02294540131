"""The picture under a plan, which is decoded once for as long as it is shown."""

from PySide6.QtGui import QImage

from acks_desktop.campaign.adventure.floor_plans.queries import ShownLevel, backdrop_content
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.ui.pictures import decoded

LONGEST_SIDE = 6000  # pixels


class Backdrops:
    def __init__(self) -> None:
        self.problem = ""
        self._digest = ""
        self._image: QImage | None = None

    def of(self, view: View, level: ShownLevel) -> QImage | None:
        digest = level.backdrop.digest if level.backdrop else ""
        if digest != self._digest:
            self._digest = digest
            self._image = None
            self.problem = ""
            try:
                if level.backdrop:
                    self._image = decoded(backdrop_content(view, level.backdrop) or b"", "Its picture", LONGEST_SIDE)
            except Refusal as refusal:
                self.problem = str(refusal)
        return self._image
