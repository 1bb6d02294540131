"""The party's health: treating the fallen, healing, and raising the dead."""

from typing import Any, NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.health import actions
from acks_desktop.campaign.people.health.queries import (
    Patient,
    healing_ranks,
    patient,
    restoring_modifier,
    state_of,
    summary_of,
    timing_after_a_fight,
    treatment_modifier,
    ward,
)
from acks_desktop.campaign.people.hirelings.actions import hire
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.core.explain import Line
from acks_desktop.core.money import gp
from acks_desktop.core.names import capitalized
from acks_desktop.core.numbers import figure
from acks_desktop.rules.combat.lasting import rounds_in, spoken
from acks_desktop.rules.health import Treatment
from acks_desktop.store.tables.roster import Condition
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.casting import ask_party_to_cure
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.screens.adventure.treating import ask_treatment, follow_with
from acks_desktop.ui.widgets.basics import STRETCH, button, column, label, menu_button, prose, row, show_lines
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_RESTORER = "divine_caster_5"


class _Row(NamedTuple):
    who: Patient
    state: str
    marks: str
    about: str


def _can_mend(who: Patient) -> bool:
    return not who.character.dead and bool(who.character.damage or who.having("rest"))


def _row(view: View, who: Patient) -> _Row:
    state = state_of(view, who) or ("mending" if who.character.damage else "")
    if dying := who.having("dying"):
        when = f"in {spoken(dying.rounds_left, view.book)}" if dying.rounds_left else "today"
        state = f"needs {figure(1 - who.hp)} hp {when}, or dies"
    lasting = [each for each in who.conditions if each.kind not in ("rest", "dying")]
    about = "\n".join(f"{each.name}: {summary_of(view, each)}" for each in who.conditions)
    return _Row(who, capitalized(state), ", ".join(_timed(view, each) for each in lasting), about)


def _timed(view: View, condition: Condition) -> str:
    left = condition.rounds_left
    is_brief = left and left < rounds_in("day", view.book)
    return f"{condition.name} ({spoken(left, view.book)})" if left and is_brief else condition.name


class Wounded(PartyTab):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        columns: list[Column[_Row]] = [
            Column("Name", lambda each: each.who.character.name, width=168),
            Column("Hit points", lambda each: f"{figure(each.who.hp)} / {each.who.most.value}", width=80, right=True),
            Column("State", lambda each: each.state, width=224, ink=lambda each: "bad" if each.who.hp <= 0 else ""),
            Column("Wounds and conditions", lambda each: each.marks),
        ]
        self.table = Table(
            "Health",
            Layout(columns, lambda each: each.who.id, hint=lambda each: each.about),
            sortable=False,
            empty="A party's members are listed here, with anyone else who has fallen. Spoils need a party too.",
        )
        self._result = prose("", "notice")
        self._result.hide()
        self._treat = button("Treat…", self._ask_treatment, "medical-bag", hint="Roll on Mortal Wounds")
        self._heal = button("Heal…", self._ask_healing, "heart-plus-outline", hint="By a number of points")
        cure = button("Cure…", self._ask_cure, "creation", hint="With the party's spells, potions and powers")
        self._restore = button(
            "Restore life and limb…", self._ask_restoring, "creation", hint="Roll on Tampering with Mortality"
        )
        self._more = menu_button(
            "More",
            {
                "Add a permanent wound…": self._ask_wound,
                "Rest for some days…": self._ask_rest,
                "Dies": lambda: self.do(f"{self._who.character.name} dies", set_dead, self._who.id, True),
                "Open the sheet": self._open,
            },
        )
        head = row(label("Wounds", "heading"), STRETCH, self._treat, cure, self._heal, self._restore, self._more)
        self.setLayout(column(head, (self.table, 1), self._result))
        self.table.enables(self._more)
        self.table.enables(self._treat, when=lambda each: each.who.is_untreated)
        self.table.enables(self._heal, when=lambda each: _can_mend(each.who))
        self.table.enables(
            self._restore, when=lambda each: each.who.character.dead or each.who.hp <= 0 or each.who.having("wound")
        )
        self.table.opened.connect(lambda: self._ask_treatment() if self._who.is_untreated else self._open())
        why.watch(self.table, lambda: each.who.most if (each := self.table.current()) else None, lambda: False)

    @property
    def _who(self) -> Patient:
        return (self.table.current() or self.table.rows.rows[0]).who

    def fill(self, view: View) -> None:
        """Whoever most needs the judge is selected, unless the one that is selected does too."""
        rows = [_row(view, who) for who in ward(view, self.party_id)]
        self.table.show_rows(rows)
        current = self.table.current()
        urgent = [each for each in rows if each.who.hp <= 0 and not each.who.character.dead]
        if rows and (current is None or (urgent and current not in urgent)):
            self.table.select((urgent or rows)[0].who.id)
        self._result.hide()

    def _open(self) -> None:
        self.desk.go(Link(Subject.CHARACTER, self._who.id))

    def _tell(self, title: str, action: Any, character_id: int, given: dict[str, Any]) -> None:
        show_lines(self._result, [self.do(title, action, character_id, **given)])

    def _ask_treatment(self) -> None:
        who = self._who
        name = self._who.character.name

        def modifier(care: Treatment) -> Line:
            with self.desk.read() as view:
                return treatment_modifier(view, patient(view, who.id), care)

        with self.desk.read() as view:
            values = {
                "timing": timing_after_a_fight(view, who.character),
                "by_healer": bool(healing_ranks(view, self.party_id)),
            }
        ask_treatment(
            self,
            name,
            who.hp,
            modifier,
            lambda given: self._tell(f"Treat {name}", actions.treat, who.id, given),
            values,
        )

    def _ask_cure(self) -> None:
        ask_party_to_cure(self, self.desk, self.party_id)

    def _ask_healing(self) -> None:
        who = self._who
        if who.is_untreated:
            self._ask_treatment()
            return
        title = f"Heal {who.character.name}"
        fields = [whole_field("points", "Hit points"), Tick("magical", "By magic")]
        ask(
            self, title, "Heal", fields, lambda given: self._tell(title, actions.heal, who.id, given), {"magical": True}
        )

    def _ask_restoring(self) -> None:
        who = self._who
        title = f"Restore {self._who.character.name}"

        def modifier(given: dict[str, Any]) -> Line:
            with self.desk.read() as view:
                return restoring_modifier(
                    view, patient(view, who.id), given["caster_level"], given["in_temple"], given["modifier"] or 0
                )

        def cast(tx: Tx, character_id: int, payer_id: int | None = None, **casting: Any) -> str:
            if payer_id:
                hire(tx, payer_id, _RESTORER, 1)
            return actions.restore(tx, character_id, **casting)

        characters = [each.who.character for each in self.table.rows.rows]
        payers = {None: "Nobody"} | {each.id: each.name for each in characters if not each.dead}
        fee = gp(self.desk.book.hirelings.kinds[_RESTORER].fee)
        fields = [
            real_dice_field("d20, then d6"),
            whole_field("caster_level", "The caster's level"),
            Tick("in_temple", "In a temple of the caster's god"),
            whole_field("modifier", "Other modifier", placeholder="0"),
            Choice("payer_id", f"Who pays the {fee}", payers),
        ]
        values = {"caster_level": self.desk.book.health.tampering.from_level}
        intro = (
            "It raises the dead and mends every permanent wound, at the risk of Tampering with Mortality. This is for a"
            " caster outside the party; one of its own casts it under Cure."
        )
        form = ask(
            self,
            title,
            "Cast the spell",
            fields,
            lambda given: self._tell(title, cast, who.id, given),
            values,
            intro=intro,
        )
        follow_with(form, modifier)

    def _ask_wound(self) -> None:
        wounds = dict(
            sorted(((key, each.name) for key, each in self.desk.book.health.wounds.items()), key=lambda pair: pair[1])
        )
        fields = [Choice("key", "Wound", wounds), Typed("note", "Note")]
        self.ask_to(f"A wound for {self._who.character.name}", "Add", fields, actions.inflict_wound, self._who.id)

    def _ask_rest(self) -> None:
        intro = "For the whole party, without moving the clock. In town, they also heal by themselves as the days pass."
        ids = [each.who.id for each in self.table.rows.rows]
        self.ask_to(
            "Rest", "Rest", [whole_field("days", "Days")], actions.rest_days, ids, values={"days": 1}, intro=intro
        )
