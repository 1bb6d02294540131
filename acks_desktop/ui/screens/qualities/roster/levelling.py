"""The choices of a new level, with what they would come to."""

from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.qualities.advancement_actions import gain_level
from acks_desktop.campaign.qualities.queries import HeroSheet
from acks_desktop.core.errors import Refusal
from acks_desktop.qualities.advancement import COMBAT, POOLS, earns_bonus, plan_level
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import prose, show_lines
from acks_desktop.ui.widgets.fields import Choice, Tick, real_dice_field
from acks_desktop.ui.widgets.forms import Dialog, Form

_CHOICES = ("pool", "quality", "combat", "agility_to", "warrior")


class LevelDialog(Dialog):
    def __init__(self, desk: Desk, parent: QWidget, sheet: HeroSheet) -> None:
        self._desk = desk
        self._sheet = sheet
        hero = sheet.hero
        rules = sheet.game.rules
        kind = rules.classes[hero.class_key]
        needs = " and ".join(f"{rules.scores.names[key]} {least}" for key, least in rules.levels.warrior_needs.items())
        self.form = Form(
            [
                Choice("pool", "Gain", POOLS if kind.astral else {"vitality": POOLS["vitality"]}),
                real_dice_field("the die of the gain"),
                Choice("quality", "Raise a Quality", rules.scores.names | {"": "None"}),
                Choice("combat", "Raise Attack or Defence", COMBAT | {"": "Neither"}),
                Choice("agility_to", "Agility's new bonus goes to", {"": "The other one"} | COMBAT),
                Tick("warrior", "Become a Warrior", hint=f"For an Adventurer or Dwarf with {needs}."),
            ]
        )
        self.form.fields["warrior"].widget.setEnabled(bool(kind.becomes))
        self._gains = prose("", "notice")
        title = f"{hero.name} reaches level {hero.level + 1}"
        super().__init__(parent, title, "Gain the level", self._gain, self.form, self._gains, width=520)
        self.form.typing.connect(self._preview)
        self._preview()

    def _preview(self) -> None:
        hero = self._sheet.hero
        game = self._sheet.game
        choices: dict[str, Any] = {key: self.form.fields[key].value() for key in _CHOICES}
        places_bonus = choices["quality"] == "agility" and earns_bonus(hero.agility, game.rules)
        self.form.fields["agility_to"].widget.setEnabled(places_bonus)
        try:
            show_lines(self._gains, [" · ".join(plan_level(hero, game, **choices).gains)])
            self.show_refusal(None)
        except Refusal as refusal:
            show_lines(self._gains, [])
            self.show_refusal(refusal)

    def _gain(self) -> None:
        given = {key: value for key, value in self.form.values().items() if value is not None}
        self._desk.act(self.windowTitle(), lambda tx: gain_level(tx, self._sheet.id, **given))
