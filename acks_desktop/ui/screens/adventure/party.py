"""Choosing the party that is being played, and forming one."""

from PySide6.QtCore import Signal

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.roster.queries import roster_rows
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import button, label, row
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed
from acks_desktop.ui.widgets.forms import ask


class PartyPicker(Acting):
    picked = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._parties: dict[int, str] = {}
        self._choice = Choice("party", "Party", {})
        self._choice.widget.setFixedSize(160, 26)
        self._choice.finished.connect(self.picked)
        new = button("", self.form, "plus", "quiet", "New party")
        new.setFixedHeight(26)
        self.setLayout(row(label("Party", "muted"), self._choice.widget, new))

    @property
    def party_id(self) -> int:
        return self._choice.value() or 0

    def show_parties(self, parties: dict[int, str]) -> None:
        self._parties = parties
        self._choice.set_options(parties)
        self._choice.widget.setEnabled(bool(parties))

    def choose(self, party_id: int) -> None:
        if party_id in self._parties:
            self._choice.show_value(party_id)

    def form(self) -> None:
        def form(tx: Tx, name: str, players: bool) -> int:
            free = [each.id for each in roster_rows(tx) if each.player and not each.party and not each.dead]
            return form_party(tx, name, free if players else [])

        def submit(given: dict[str, object]) -> None:
            self.choose(self.do("Form a party", form, **given))
            self.picked.emit()

        fields = [Typed("name", "Name"), Tick("players", "With every player character who is in no party")]
        intro = "Change its members on the Roster, under Selected."
        ask(self, "New party", "Form", fields, submit, {"players": True}, intro=intro, across=1)
