"""Designing a magic item: its form, its bonus, and any number of effects."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.items import starting_points
from acks_desktop.campaign.magic.research.offered_designs import spells_to_enchant
from acks_desktop.campaign.magic.research.plans import ProjectPlan
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import ordinal
from acks_desktop.rules.research.designs import Enchantment
from acks_desktop.rules.research.items import bases_for
from acks_desktop.store.tables.roster import Character, Item
from acks_desktop.ui.screens.research.design_forms import DesignForm
from acks_desktop.ui.widgets.basics import STRETCH, button, column, holding, row
from acks_desktop.ui.widgets.fields import Choice, Notes, Typed, whole_field
from acks_desktop.ui.widgets.forms import Form

_USUAL_CHARGES = 20


class ItemForm(DesignForm):
    def __init__(self, view: View, caster: Character, kind: str) -> None:
        self._book = view.book
        rules = view.book.research
        self._levels = {name: form.level for name, form in spells_to_enchant(view, caster).items()}
        self._starts = starting_points(view, caster)
        self._owned = {each.id: (each.key, each.name) for each in view.all(Item, character_id=caster.id, known_as="")}
        self._effects: list[tuple[Form, QWidget]] = []
        self._start = Choice(
            "start", "Start from", {None: "Nothing"} | {name: name for name in self._starts}, searchable=True
        )
        self._form = Choice("form", "Form", {key: form.name for key, form in rules.items.forms.items()})
        self._name = Typed("name", "Name")
        self._start.finished.connect(self._follow_start)
        self._form.typing.connect(self._follow_form)
        pluses = {0: "None"} | {plus: f"+{plus}" for plus in range(1, len(rules.arms.costs) + 1)}
        self._base = Choice("base", "Made from", {})
        self._improves = Choice("item_id", "Or improves", {})
        self._arms = Form(
            [
                self._base,
                self._improves,
                Choice("plus", "Bonus", pluses),
                Typed("versus", "Better against", placeholder="No foe"),
                Choice("versus_plus", "Bonus against them", pluses),
            ],
            3,
        )
        self._charges = Form([whole_field("charges", "Charges")], 3)
        self._charges.reset({"charges": _USUAL_CHARGES})
        self._head = Form([self._form, self._start, self._name], 3)
        super().__init__(
            self._head, self._arms, self._charges, Form([Notes("description", "Description", height=44)], 1)
        )
        self._rows = column()
        self._followed = None
        more = button("Add an effect", self._add_blank_effect, "plus", "link")
        self.layout().insertLayout(2, column(self._rows, row(more, STRETCH)))  # type: ignore[union-attr]
        self._follow_form()

    def _usual_use(self) -> str:
        return self._book.research.items.forms[self._form.value()].use

    def _add_blank_effect(self) -> None:
        self._add_effect(Enchantment(spell="", level=1, use=self._usual_use()))
        self._effects[-1][0].fields["effects"].widget.setFocus()
        self._changed()

    def _add_effect(self, effect: Enchantment) -> None:
        rules = self._book.research
        nth = f" {len(self._effects) + 1}" if self._effects else ""
        spell = Choice("effects", f"Spell{nth}", {name: name for name in self._levels}, free=True, completes=True)
        levels = {level: ordinal(level) for level in range(1, rules.spells.highest + 1)}
        uses = {key: use.name for key, use in rules.items.uses.items()}
        form = Form([spell, Choice("level", f"Level{nth}", levels), Choice("use", f"Use{nth}", uses)], 3)
        form.reset({"effects": effect.spell, "level": effect.level, "use": effect.use})
        remove = button("", partial(self._remove_effect, form), "close", "quiet", f"Remove spell{nth}")
        line = row((form, 1), remove, gap=0)
        line.setAlignment(remove, Qt.AlignmentFlag.AlignBottom)
        self._effects.append((form, holding(line)))
        self._rows.addWidget(self._effects[-1][1])
        form.typing.connect(self._changed)
        spell.typing.connect(partial(self._follow_spell, form))

    def _follow_spell(self, form: Form) -> None:
        if level := self._levels.get(form.fields["effects"].value()):
            form.reset({"level": level})
            self.typing.emit()

    def _show_effects(self, effects: list[Enchantment]) -> None:
        for _, widget in self._effects:
            widget.hide()
            widget.deleteLater()
        self._effects = []
        for effect in effects:
            self._add_effect(effect)
        self._changed()

    def _read_effects(self, but: Form | None = None) -> list[Enchantment]:
        given = (form.values() for form, _ in self._effects if form is not but)
        return [Enchantment(spell=each["effects"], level=each["level"], use=each["use"]) for each in given]

    def _remove_effect(self, form: Form) -> None:
        self._show_effects(self._read_effects(form))

    def _offer_bases(self) -> bool:
        """Gives whether the form has any."""
        bases = bases_for(self._form.value(), self._book)
        self._base.set_options(bases)
        self._improves.set_options(
            {None: "Nothing"} | {row_id: name for row_id, (key, name) in self._owned.items() if key in bases}
        )
        self._arms.setVisible(bool(bases))
        return bool(bases)

    def _follow_form(self) -> None:
        effects = [each.model_copy(update={"use": self._usual_use()}) for each in self._read_effects() if each.spell]
        if self._offer_bases():
            self._arms.reset({"plus": 1, "base": "sword"})
            self._show_effects([])
        else:
            self._show_effects(effects or [Enchantment(spell="", level=1, use=self._usual_use())])
        if self._followed:
            self._followed = None
            self._head.reset({"start": None, "name": ""})

    def _follow_start(self) -> None:
        try:
            chosen = self._start.value()
        except Refusal:
            return
        if chosen and chosen != self._followed:
            self._followed = chosen
            design = self._starts[chosen]
            self._head.reset({"form": design.form, "name": design.name})
            self._offer_bases()
            for form in self.forms[1:]:
                form.reset(design.model_dump() | {"charges": design.charges or _USUAL_CHARGES})
            self._show_effects(list(design.effects))

    def _changed(self) -> None:
        self._charges.setVisible(any(each.use == "charged" for each in self._read_effects()))
        self.typing.emit()

    def values(self) -> dict[str, Any]:
        given = super().values()
        del given["start"]
        return given | {
            "effects": [(each.spell, each.level, each.use) for each in self._read_effects() if each.spell.strip()]
        }

    def show_plan(self, plan: ProjectPlan) -> None:
        self._name.edit.setPlaceholderText(plan.project.name)
