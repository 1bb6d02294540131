"""Planning a project of any kind, with the figures shown as the judge types."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.actions import queue_project
from acks_desktop.campaign.magic.research.kinds import KINDS, POWER_USES
from acks_desktop.campaign.magic.research.plans import ProjectPlan, plan_project
from acks_desktop.campaign.magic.research.quotes import master_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.icons import icon
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.research.creature_forms import BuiltForm, CrossbreedForm
from acks_desktop.ui.screens.research.design_forms import DesignForm, IdentifyForm, RitualForm, SpellForm
from acks_desktop.ui.screens.research.item_form import ItemForm
from acks_desktop.ui.screens.research.page import components_choice
from acks_desktop.ui.widgets.basics import GAP, STRETCH, Part, column, label, prose, refill, row, scrolled, yielding
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, money_field, whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form

DESIGN_FORMS: dict[str, Callable[[View, Character, str], DesignForm]] = {
    "spell": SpellForm,
    "item": ItemForm,
    "identify": IdentifyForm,
    "crossbreed": CrossbreedForm,
    **dict.fromkeys(("ritual", "casting"), RitualForm),
    **dict.fromkeys(("design", "construct", "undead"), BuiltForm),
}
_PATTERNS = {None: "What is owned", "formula": "A formula", "sample": "A sample", "": "Nothing"}
_CARDS = ("Cost", "Days", "Components", "Target", "Chance", "XP")


def _terms(view: View, caster: Character, kind: str) -> list[Field]:
    fields: list[Field] = []
    magic = view.book.classes[caster.class_key].magic
    master_id = master_of(caster)
    if kind == "item" and master_id:
        master = view.get(Character, master_id)
        theirs = view.book.classes[master.class_key].magic
        fields.append(Choice("master_id", "Assists", {master_id: master.name, None: "Nobody"}))
        fields[-1].show_value(master_id if theirs and theirs.kind == "arcane" else None)
    if kind in ("item", "construct"):
        fields.append(Choice("given_pattern", "Works from", _PATTERNS))
    if kind in ("item", "ritual", "casting", "undead"):
        fields.append(components_choice(view, "Formula, or a fitting kind"))
    if KINDS[kind].takes_power or kind == "crossbreed":
        fields.append(money_field("precious", "Precious materials", placeholder="None"))
    if KINDS[kind].takes_power and magic and magic.kind == "divine":
        fields.append(Choice("power_use", "Divine power", POWER_USES))
    return [
        *fields,
        whole_field("repeats", "Tries after a failure" if KINDS[kind].once else "Repeats", placeholder="None"),
        whole_field("days_done", "Days already done", placeholder="None"),
        whole_field("modifier", "Modifier to the throw", placeholder="None"),
        money_field("given_cost", "Cost, if ruled", placeholder="By the book"),
        whole_field("given_days", "Days, if ruled", placeholder="By the book"),
        Tick("own_dice", "Wait for real dice"),
    ]


def _bullet(symbol: str, ink: str, text: str, role: str = "") -> Part:
    mark = label()
    mark.setPixmap(icon(symbol, ink).pixmap(16, 16))
    mark.setAlignment(Qt.AlignmentFlag.AlignTop)
    return row(mark, (prose(text, role), 1), gap=6)


class Planner(Dialog):
    def __init__(self, desk: Desk, parent: QWidget, caster_id: int, kind: str) -> None:
        self._desk = desk
        self._caster_id = caster_id
        self._kind = kind
        with desk.read() as view:
            caster = view.get(Character, caster_id)
            self._design = DESIGN_FORMS[kind](view, caster, kind)
            self._terms = Form(_terms(view, caster, kind), 3)
            title = f"{KINDS[kind].title}: {caster.name}"
        self._why = WhyPanel(desk)
        self._checklist = column(margin=2, gap=4)
        self.cards = self._why.cards(len(_CARDS))
        asked = column(self._design, GAP, label("Terms", "heading"), self._terms, STRETCH)
        asked.setContentsMargins(0, 0, GAP, 0)
        cards = (row(*((card, 1) for card in self.cards[start : start + 3])) for start in (0, 3))
        body = row((scrolled(asked), 6), (column(*cards, (scrolled(self._checklist), 1)), 5), self._why, gap=12)
        super().__init__(parent, title, "Queue it", self._queue, (body, 1), width=1000)
        window = parent.window()
        self.resize(min(1280, window.width() - 32), min(700, window.height() - 32))
        for source in (self._design, self._terms):
            source.typing.connect(self._quote)
        self._design.first_field.setFocus()
        chance = self.cards[_CARDS.index("Chance")]
        self._why.follow(chance, lambda: chance.line)
        self._quote()

    def _values(self) -> dict[str, Any]:
        return self._design.values() | self._terms.values()

    def _quote(self) -> None:
        self.show_refusal(None)
        try:
            with self._desk.read() as view:
                plan = plan_project(view, self._caster_id, self._kind, **self._values())
                ends = view.calendar.show_briefly(plan.ends)
        except Refusal as refusal:
            for card, name in zip(self.cards, _CARDS, strict=True):
                card.show_line(Line(name, 0, word="–"))
                card.line = None
            refill(self._checklist, _bullet("pencil-outline", "accent", str(refusal)), STRETCH)
        else:
            self._design.show_plan(plan)
            self._show_cards(plan, ends)
            self._show_checklist(plan)
        self._why.refresh(None)

    def _show_cards(self, plan: ProjectPlan, ends: str) -> None:
        cost, days, components, target, chance, xp = self.cards
        odds = plan.quote.hardest
        throws = len(plan.quote.throws)
        cost.show_line(plan.cost, "already paid" if plan.project.paid else "paid at the start")
        days.show_line(plan.quote.work.days, f"to {ends}")
        components.show_line(
            plan.components or Line("Components", 0, why="This needs none.", word="None"), plan.monsters
        )
        target.show_line(odds.target, f"with a bonus of {odds.bonus.text}")
        chance.show_line(
            plan.quote.chance(),
            f"needs {odds.natural_needed} on the die" if throws == 1 else f"of all {count(throws, 'throw')}",
        )
        xp.show_line(plan.xp, "if it succeeds", caption="XP")

    def _show_checklist(self, plan: ProjectPlan) -> None:
        parts: list[Part] = [_bullet("text-box-outline", "muted", plan.result, "muted")] if plan.result else []
        parts += [label("Conditions", "heading")]
        parts += [_bullet("alert-outline", "bad", warning, "error") for warning in plan.warnings]
        parts += [_bullet("check", "good", each.label) for each in plan.checklist if each.met]
        if plan.warnings:
            parts.append(yielding(label("It may be queued all the same.", "caption")))
        if plan.advice:
            parts += [4, label("To raise the odds", "heading")]
            parts += [_bullet("arrow-up-thin", "accent", advice) for advice in plan.advice]
        refill(self._checklist, *parts, STRETCH)

    def _queue(self) -> None:
        given = self._values()
        with self._desk.read() as view:
            name = plan_project(view, self._caster_id, self._kind, **given).project.name
        self._desk.act(f"Queue {name}", lambda tx: queue_project(tx, self._caster_id, self._kind, **given))
