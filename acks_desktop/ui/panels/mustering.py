"""Dialogs that raise an army or add to one, from wherever the judge is."""

from typing import Any

from acks_desktop.campaign.adventure.war import army_actions, pools
from acks_desktop.campaign.adventure.war.pools import Pool
from acks_desktop.campaign.adventure.war.queries import ORIGINS
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count, figure
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.war import Army
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.choices import living_choice
from acks_desktop.ui.widgets.fields import Field, Tick, Ticks, Typed, whole_field
from acks_desktop.ui.widgets.forms import ask

_MOST_TICKS = 12
_INTRO = (
    "Troops are still paid as before. The army buys their rations, and those from afar join it when they get there."
)


class _Call:
    """The fields for who is to come."""

    def __init__(self, view: View, domain_id: int | None, commander_id: int | None) -> None:
        self.pools = pools.pools_for(view, domain_id, commander_id)
        vassals = view.all(Domain, liege_id=domain_id) if domain_id else []
        answers = {each.id: (each.name, sum(pool.men for pool in pools.answer_of(view, each))) for each in vassals}
        self._vassals = {row: f"{name}: {figure(men)}" for row, (name, men) in answers.items() if men}
        self.fields: list[Field] = list(map(self._field, self.pools))
        if len(self._vassals) > _MOST_TICKS:
            self.fields.append(Tick("everyone", f"Call {count(len(self._vassals), 'vassal')} to arms"))
        elif self._vassals:
            names = {str(row): words for row, words in self._vassals.items()}
            self.fields.append(Ticks("vassals", "Call to arms", names, across=3))

    def _field(self, pool: Pool) -> Field:
        hint = f"{ORIGINS[pool.origin] if pool.domain_id else 'Mercenaries'}: up to {figure(pool.men)}"
        return whole_field(pool.key, pool.name, placeholder="None", hint=hint)

    def full_strength(self) -> dict[str, Any]:
        """A levy costs revenue and morale, so it is never called unasked."""
        return {each.key: each.men for each in self.pools if each.origin != "levy"}

    def tick_for_all(self) -> Tick:
        """It fills the other fields in, or clears them."""
        tick = Tick("all", "Take all but the levy")
        values = self.full_strength() | {"everyone": True, "vassals": list(map(str, self._vassals))}
        cleared: dict[str, Any] = dict.fromkeys(values) | {"vassals": []}

        def fill(is_ticked: bool) -> None:
            for field in self.fields:
                if field.key in values:
                    field.show_value((values if is_ticked else cleared)[field.key])

        tick.box.toggled.connect(fill)
        return tick

    def troops(self, given: dict[str, Any]) -> dict[str, int]:
        return {each.key: given[each.key] for each in self.pools if given.get(each.key)}

    def vassal_ids(self, given: dict[str, Any]) -> list[int]:
        return list(self._vassals) if given.get("everyone") else list(map(int, given.get("vassals", ())))


def ask_to_raise(page: Acting, domain_id: int | None) -> None:
    with page.desk.read() as view:
        domain = view.get(Domain, domain_id) if domain_id else None
        call = _Call(view, domain_id, None)
        commander = living_choice(view, "commander_id", "Commander", "Nobody of note")
        is_free = domain and not view.first(Army, commander_id=domain.ruler_id)

    def submit(given: dict[str, Any]) -> None:
        who = (given["name"], domain_id, given.get("commander_id"), call.troops(given), call.vassal_ids(given))
        page.desk.go(Link(Subject.ARMY, page.do(f"Raise {given['name']}", army_actions.raise_army, *who)))

    values = call.full_strength()
    values["name"] = f"The host of {domain.name}" if domain else "A free company"
    values["commander_id"] = domain.ruler_id if domain and is_free else None
    fields = [Typed("name", "Name"), commander, *call.fields]
    ask(page, "Raise an army", "Raise", fields, submit, values, intro=_INTRO, across=3, wide=["vassals"])


def ask_to_muster(page: Acting, army: Army) -> None:
    with page.desk.read() as view:
        call = _Call(view, army.domain_id, army.commander_id)
    if not call.fields:
        raise Refusal(f"Nobody is left to muster for {army.name}.")

    def muster(tx: Tx, given: dict[str, Any]) -> None:
        if call.troops(given) or not call.vassal_ids(given):
            army_actions.muster(tx, army.id, call.troops(given))
        army_actions.call_to_arms(tx, army.id, call.vassal_ids(given))

    title = f"Muster for {army.name}"
    ask(
        page,
        title,
        "Muster",
        [*call.fields, call.tick_for_all()],
        lambda given: page.do(title, muster, given),
        intro=_INTRO,
        across=3,
        wide=["vassals", "all"],
    )
