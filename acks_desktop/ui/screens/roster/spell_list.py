"""Choosing an arcane caster's repertoire from a list with a box for each spell."""

from collections import Counter

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.people.roster.repertoire import forms_open_to
from acks_desktop.campaign.people.roster.spell_actions import choose_spells
from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.core.names import Matcher
from acks_desktop.core.numbers import ordinal
from acks_desktop.rules.roster.magic import SpellForm
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import prose
from acks_desktop.ui.widgets.forms import Dialog
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table


class SpellList(Dialog):
    def __init__(self, desk: Desk, parent: QWidget, sheet: Sheet) -> None:
        self._desk = desk
        self._caster = sheet.character
        self._places = sheet.stats.repertoire
        self._chosen = {each.name for each in sheet.spells if each.known and each.known.in_repertoire}
        self._statuses = {each.name: each.status for each in sheet.spells}
        with desk.read() as view:
            forms = {form.name: form for form in forms_open_to(view, self._caster)}
        self._forms = sorted(forms.values(), key=lambda form: (form.level, form.name))
        self._unlisted = self._chosen - set(forms)
        columns: list[Column[SpellForm]] = [
            Column(
                "Spell", lambda form: form.name, width=260, ink=lambda form: "muted" if self._is_too_high(form) else ""
            ),
            Column("Level", lambda form: form.level, ordinal, 52, True),
            Column("Now", lambda form: self._statuses.get(form.name), width=96),
            Column("What it does", lambda form: form.description, ink=lambda _: "muted"),
        ]
        layout = Layout(
            columns,
            lambda form: form.name,
            hint=lambda form: form.description,
            words=lambda form: f"{form.name} {ordinal(form.level)}",
            ticked=lambda form: form.name in self._chosen,
        )
        self.table = Table("Spells to choose", layout)
        self.table.show_rows(self._forms)
        self.table.rows.toggled.connect(self._toggle)
        self.table.opened.connect(self._toggle)
        self._tally = prose("", "strong")
        self._filter = self.table.filter_box("Type part of a name, and press Enter to tick it")
        self._filter.returnPressed.connect(self._toggle_first)
        title = f"The repertoire of {self._caster.name}"
        super().__init__(parent, title, "Apply", self._apply, self._filter, (self.table, 1), self._tally, width=900)
        self.main_button.setDefault(False)
        self.resize(960, min(720, parent.window().height() - 48))
        self._count()

    def _is_too_high(self, form: SpellForm) -> bool:
        return form.level > len(self._places)

    def _toggle(self, form: SpellForm) -> None:
        self._chosen ^= {form.name}
        self.table.viewport().update()
        self._count()

    def _toggle_first(self) -> None:
        shown = {form.name: form for form in self.table.rows.in_order()}
        if shown and self._filter.text().strip():
            self._toggle(shown[next(iter(Matcher.of(shown).complete(self._filter.text()) or shown))])
            self._filter.clear()

    def _count(self) -> None:
        held = Counter(form.level for form in self._forms if form.name in self._chosen)
        told = (f"{ordinal(level)}: {held[level]} of {places}" for level, places in enumerate(self._places, 1))
        self._tally.setText(" · ".join(told))

    def _apply(self) -> None:
        names = [form.name for form in self._forms if form.name in self._chosen] + sorted(self._unlisted)
        self._desk.act(
            f"Choose the spells of {self._caster.name}", lambda tx: choose_spells(tx, self._caster.id, names)
        )
