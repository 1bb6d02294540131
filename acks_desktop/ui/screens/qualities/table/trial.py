"""Testing a Quality, with the odds shown before the roll."""

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.validation import checked
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.qualities.queries import odds
from acks_desktop.campaign.qualities.table_actions import check_difficulty, try_quality
from acks_desktop.core.errors import Refusal
from acks_desktop.qualities.tables import standard_rules
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.qualities.table.scene import NOBODY, Scene
from acks_desktop.ui.widgets.basics import STRETCH, button, column, prose, row
from acks_desktop.ui.widgets.fields import Choice, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Form


class TrialPage(QWidget):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__()
        self._desk = desk
        self._why = why
        self._scene = NOBODY
        self._who = Choice("hero_id", "Character", {})
        self._die = real_dice_field("d20")
        quality = Choice("quality", "Quality", standard_rules().scores.names)
        difficulty = whole_field(
            "difficulty", "Difficulty", placeholder="0", hint="Positive is harder, negative easier."
        )
        self.form = Form([self._who, quality, difficulty, self._die], 4)
        self.form.typing.connect(self._show_odds)
        self._cards = why.cards(3, notes=False)
        self._note = prose("", "muted")
        roll = button("Roll the test", self._roll, "dice-d20-outline", "primary")
        self.setLayout(
            column(self.form, row(*((card, 1) for card in self._cards)), row((self._note, 1), roll), STRETCH)
        )

    def show_subject(self, view: View, scene: Scene) -> None:
        self._scene = scene
        self._who.set_options(scene.names)
        self.form.show_values({"hero_id": scene.chosen})
        self._show_odds()

    def _show_odds(self) -> None:
        try:
            given = self.form.values()
            difficulty = checked({"difficulty": given["difficulty"] or 0}, {"difficulty": check_difficulty})
        except Refusal as refusal:
            self.form.show_refusal(refusal)
            for card in self._cards:
                card.figure.setText("—")
            return
        self.form.show_refusal(None)
        shown = next(each for each in self._scene.party if each.id == given["hero_id"])
        lines = odds(shown, given["quality"], **difficulty)
        for card, line in zip(self._cards, lines, strict=True):
            card.show_line(line)
        self._note.setText(lines[0].why or ", ".join(each.name for each in shown.conditions))
        self._why.refresh(None)

    def _roll(self) -> None:
        try:
            given = {key: value for key, value in self.form.values().items() if value is not None}
            self._desk.act(f"Test {given['quality'].title()}", lambda tx: try_quality(tx, **given))
        except Refusal as refusal:
            if not self.form.show_refusal(refusal):
                raise
        else:
            self._die.show_value(None)
