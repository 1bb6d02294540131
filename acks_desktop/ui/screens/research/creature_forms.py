"""Designing a construct, an undead or a crossbreed."""

from typing import Any

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.offered_designs import creature_designs
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.research.creatures import abilities_of
from acks_desktop.rules.research.designs import CreatureDesign
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.screens.research.design_forms import DesignForm
from acks_desktop.ui.screens.research.page import ground_choice
from acks_desktop.ui.widgets import choices
from acks_desktop.ui.widgets.fields import Choice, Field, Notes, Tick, Typed, whole_field
from acks_desktop.ui.widgets.forms import Form


class _Abilities(Notes):
    def __init__(self, hint: str = "") -> None:
        super().__init__("abilities", "Special abilities, one to a line", hint=hint, height=64)
        self.edit.textChanged.connect(self.typing)

    def value(self) -> Any:
        return tuple(filter(None, map(str.strip, self.edit.toPlainText().splitlines())))

    def show_value(self, value: Any) -> None:
        self.edit.setPlainText("\n".join(value))


class BuiltForm(DesignForm):
    """A construct or an undead: of a known kind, or designed afresh."""

    def __init__(self, view: View, caster: Character, kind: str) -> None:
        self._designs = creature_designs(view, caster, kind)
        self._model = ""
        self._start = Choice("start", "Start from", {None: "Nothing"} | {name: name for name in self._designs})
        self._start.typing.connect(self._follow_start)
        head = Form([Typed("name", "Name"), self._start, whole_field("hit_dice", "Hit Dice"), _Abilities()], 3)
        self._body = Form(
            [
                whole_field("attacks", "Attacks"),
                Typed("damage", "Damage of each"),
                whole_field("ac", "Armor Class", placeholder="Half its HD"),
                whole_field("speed", "Feet a turn", placeholder=str(view.book.research.creatures.speed)),
            ],
            4,
        )
        forms = [head, self._body]
        if kind == "undead":
            subjects = choices.characters(view, "Someone else")
            fields: list[Field] = [Choice("subject_id", "Made from", subjects, searchable=True), ground_choice(view)]
            forms.append(Form([*fields, Tick("willing", "Willingly")], 3))
        super().__init__(*forms)
        usual = () if kind == "undead" else (view.book.research.creatures.construct_immunities,)
        self._blank = CreatureDesign(name="", hit_dice=2, abilities=usual)
        self._follow_start()

    def _follow_start(self) -> None:
        design = self._designs.get(self._start.value(), self._blank)
        self._model = design.model
        for form in self.forms[:2]:
            form.reset(design.model_dump())
        self._body.setVisible(not design.model)

    def values(self) -> dict[str, Any]:
        given = super().values()
        del given["start"]
        return given | {"model": self._model}


class CrossbreedForm(DesignForm):
    def __init__(self, view: View, caster: Character, kind: str) -> None:
        self._monsters = bestiary(view)
        names = {None: ""} | choices.monsters(view)
        self._parents = [
            Choice("model", "First progenitor", names, searchable=True),
            Choice("mate", "Second progenitor", names, searchable=True),
        ]
        self._followed: list[str] = []
        for parent in self._parents:
            parent.typing.connect(self._follow_parents)
        sides = {"first": "The first's", "second": "The second's", "both": "Both"}
        fields: list[Field] = [
            *self._parents,
            Typed("name", "Name"),
            whole_field("hit_dice", "Hit Dice"),
            Choice("moves_as", "Movement and AC", sides),
            Choice("fights_as", "Attacks", sides),
            _Abilities("Delete any that it is not to have. Taking movement or attacks from both counts as one."),
        ]
        ticks = [
            Tick("scales_damage", "Damage grows with its Hit Dice"),
            Tick("willing", "The cleverer one is willing"),
        ]
        super().__init__(Form(fields, 3), Form(ticks))
        self.forms[0].reset({"hit_dice": 1})

    def _follow_parents(self) -> None:
        try:
            keys = [each.value() for each in self._parents]
        except Refusal:
            return
        if all(keys) and keys != self._followed:
            self._followed = keys
            (first, second) = (self._monsters[key] for key in keys)
            self.forms[0].reset(
                {
                    "name": f"{first.name}-{second.name}",
                    "hit_dice": max(1, first.hit_dice.dice, second.hit_dice.dice),
                    "abilities": dict.fromkeys(abilities_of(first) + abilities_of(second)),
                }
            )
