"""Players' packets: looking at each before it is handed over, and saving one or all."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.tx import Outcome, Progress
from acks_desktop.campaign.records.journal.players import Player, everyone
from acks_desktop.campaign.reference.packets.actions import hand_over
from acks_desktop.campaign.reference.packets.packet import packet_for
from acks_desktop.core.files import file_names
from acks_desktop.core.numbers import count
from acks_desktop.pdf.document import Document
from acks_desktop.pdf.packet import PARTS
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.maps.exports import packet_pdf
from acks_desktop.ui.preferences import recall, remember
from acks_desktop.ui.widgets.basics import button
from acks_desktop.ui.widgets.fields import Choice, Tick, Ticks
from acks_desktop.ui.widgets.messages import ask_for_folder
from acks_desktop.ui.widgets.preview import Preview

_NEWS = {1: "Since last month began", 0: "This month only", 2: "Two months", 3: "Three months", 12: "Twelve months"}
_KNOWN = "Only lines of the Journal that are marked as known."


class PacketPreview(Preview):
    """It opens at the player of the given characters, if any has one."""

    def __init__(self, desk: Desk, parent: QWidget, character_ids: Sequence[int] = ()) -> None:
        self._desk = desk
        with desk.read() as view:
            self._players = everyone(view)
            self._date = view.calendar.show(view.today)
        self._names = file_names([f"{each.name[:80]}, {self._date}" for each in self._players])
        who = Choice("player", "Player", {place: each.name for place, each in enumerate(self._players)})
        who.show_value(
            next(
                (at for at, each in enumerate(self._players) if set(character_ids) & set(each.ids(Subject.CHARACTER))),
                0,
            )
        )
        parts = Ticks("parts", "Parts", PARTS)
        parts.show_value(recall("packet_parts", "").split() or list(PARTS))
        options = [
            who,
            Choice("months", "News", _NEWS, hint=_KNOWN),
            parts,
            Tick("fillable", "Fillable sheets", hint="What is in their fields shows only in the saved file."),
        ]
        super().__init__(parent, "Player packets", self._packet, options)
        parts.finished.connect(lambda: remember("packet_parts", " ".join(parts.value())))
        self.buttons.insertWidget(2, button("Save everyone's…", self._save_all, "folder-multiple-outline"))

    def _packet(self, player: int, months: int, parts: list[str], fillable: bool, paper: str) -> Document:
        with self._desk.read() as view:
            packet = packet_for(view, self._players[player], months, with_map="map" in parts or "domains" in parts)
        return packet_pdf(packet, paper, parts, fillable=fillable)

    def file_name(self) -> str:
        return f"{self._names[self.options.values()['player']]}.pdf"

    def handed_over(self) -> None:
        self._hand_over([self._players[self.options.values()["player"]]])

    def _hand_over(self, players: Sequence[Player]) -> None:
        if "letter" in self.options.values()["parts"]:
            self._desk.act("Hand over packets", partial(hand_over, names=[each.name for each in players]))

    def _save_all(self) -> None:
        options: dict[str, Any] = self.options.values()

        def write(folder: Path, progress: Progress) -> list[str]:
            made = []
            for place in range(len(self._players)):
                progress(place / len(self._players))
                options["player"] = place
                made.append(self._packet(**options))
            for name, document in zip(self._names, made, strict=True):
                document.save(folder / f"{name}.pdf")
            warnings = dict.fromkeys(warning for each in made for warning in each.warnings)
            return [f"Wrote {count(len(made), 'packet')} to {folder}", *warnings]

        folder = ask_for_folder(self, "A folder for the packets")
        if folder and (told := self._desk.at_length("Writing the packets", partial(write, folder))):
            self.accept()
            self._hand_over(self._players)
            self._desk.stepped.emit(Outcome("Export", warnings=told))
