"""The part of the planner that says what is to be made: its base, and those for spells and rituals."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.offered_designs import (
    known_rituals,
    rituals_for,
    spells_for,
    unidentified_items,
)
from acks_desktop.campaign.magic.research.plans import ProjectPlan
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.screens.research.page import level_choice
from acks_desktop.ui.widgets.basics import column
from acks_desktop.ui.widgets.choices import character_choice, domain_choice
from acks_desktop.ui.widgets.fields import Choice, Field, Notes, Tick
from acks_desktop.ui.widgets.forms import Form


class DesignForm(QWidget):
    """It is made from (view, caster, kind), and keeps nothing of the view."""

    typing = Signal()

    def __init__(self, *forms: Form) -> None:
        super().__init__()
        self.forms = forms
        self.setLayout(column(*forms))
        for form in forms:
            form.typing.connect(self.typing)

    @property
    def first_field(self) -> QWidget:
        return next(iter(self.forms[0].fields.values())).widget

    def values(self) -> dict[str, Any]:
        """Of the forms that are showing."""
        return {key: value for form in self.forms if not form.isHidden() for key, value in form.values().items()}

    def show_plan(self, plan: ProjectPlan) -> None:
        """Follow what the rules made of the design."""


class SpellForm(DesignForm):
    def __init__(self, view: View, caster: Character, kind: str) -> None:
        self._levels = {name: form.level for name, form in spells_for(view, caster).items()}
        names = {name: name for name in self._levels}
        self._spell = Choice("name", "Spell", names, free=True, hint="Choose one, or type a new name.")
        self._spell.typing.connect(self._follow_spell)
        invented = Tick("is_new", "The caster invents it", hint="A harder throw.")
        super().__init__(
            Form([self._spell, level_choice(view), invented, Notes("description", "What a new spell does", height=72)])
        )

    def _follow_spell(self) -> None:
        level = self._levels.get(self._spell.value())
        self.forms[0].reset({"is_new": level is None} | ({"spell_level": level} if level else {}))


class IdentifyForm(DesignForm):
    def __init__(self, view: View, caster: Character, kind: str) -> None:
        hint = "Any on the roster that is known only by its looks."
        super().__init__(Form([Choice("item_id", "Item", unidentified_items(view, caster.id), hint=hint)], 1))


class RitualForm(DesignForm):
    def __init__(self, view: View, caster: Character, kind: str) -> None:
        rules = view.book.research.rituals
        magic = view.book.classes[caster.class_key].magic
        self._rituals = rituals_for(view, caster)
        self._listed = rules.listed
        known = known_rituals(view, caster.id)
        names = [
            name
            for name, each in self._rituals.items()
            if name in known or (magic and rules.listed[each.key].magic == magic.kind)
        ]
        names.sort(key=lambda name: (name in known) != (kind == "casting"))
        self._ritual = Choice(
            "name", "Ritual", {name: name for name in names}, free=True, hint="Choose one, or type a new name."
        )
        self._ritual.show_value(names[0] if names else "")
        self._store = Choice("store", "Its effect", {"": "At once", **rules.stores})
        for field in (self._ritual, self._store):
            field.typing.connect(self._follow_ritual)
        fields: list[Field] = [self._ritual, level_choice(view), Notes("description", "What it does", height=72)]
        domain = domain_choice(view, "domain_id", "Domain")
        subject = character_choice(view, "subject_id", "Cast on", "Nobody on the roster")
        if ruled := view.first(Domain, ruler_id=caster.id):
            domain.show_value(ruled.id)
        super().__init__(Form(fields), Form([self._store]), Form([domain]), Form([subject]))
        self._is_cast = kind == "casting"
        self._follow_ritual()

    def _follow_ritual(self) -> None:
        design, store, domain, subject = self.forms
        ritual = self._rituals.get(self._ritual.value())
        listed = self._listed.get(ritual.key) if ritual else None
        at_once = self._is_cast and not self._store.value()
        if ritual:
            design.reset({"spell_level": ritual.level, "description": ritual.description})
        elif not design.fields["description"].widget.isEnabled():
            design.reset({"description": ""})
        for key in ("spell_level", "description"):
            design.fields[key].widget.setEnabled(ritual is None)
        store.setVisible(self._is_cast)
        domain.setVisible(at_once and bool(listed and listed.land))
        subject.setVisible(at_once and not (listed and listed.land))
