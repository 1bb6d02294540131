"""What each key and button of the tracker does."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QLineEdit

from acks_desktop.campaign.adventure.combat import effect_actions as effects
from acks_desktop.campaign.adventure.combat import magic_actions as magic
from acks_desktop.campaign.adventure.combat import turn_actions as turns
from acks_desktop.campaign.adventure.combat.field import Field, Fighter
from acks_desktop.campaign.adventure.combat.next_step import NextStep
from acks_desktop.campaign.adventure.combat.setup_actions import drop_from_fight
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.core.dice import parse_faces
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.roster.magic import listed_forms
from acks_desktop.ui.screens.adventure.combat.dialogs import Dialogs
from acks_desktop.ui.screens.adventure.combat.lineup import Lineup
from acks_desktop.ui.screens.adventure.combat.panel import Panel
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.widgets.fields import Choice
from acks_desktop.ui.widgets.forms import ask, submit_of


class Commands:
    field: Field
    entry: QLineEdit

    def __init__(self, page: PartyTab, lineup: Lineup, panel: Panel) -> None:
        self._page = page
        self._lineup = lineup
        self._panel = panel

    @property
    def selected(self) -> list[Fighter]:
        return [self.field[each] for each in self._lineup.chosen_ids()]

    @property
    def first(self) -> Fighter:
        if not (selected := self.selected):
            raise Refusal("Select someone first.")
        return selected[0]

    @property
    def real(self) -> list[int]:
        return parse_faces(self.entry.text())

    @property
    def dialogs(self) -> Dialogs:
        return Dialogs(self._page, self.field, self.selected, self.real)

    def do(self, title: str, action: Callable[..., object], *arguments: Any, **keywords: Any) -> None:
        self._page.do(title, action, self.field.fight.id, *arguments, **keywords)

    def _as_actor(self, deed: str, action: Callable[..., object], *arguments: Any) -> None:
        self.do(f"{self.field.actor.name if self.field.actor else 'Nobody'} {deed}", action, *arguments)

    def take(self, step: NextStep, for_all: bool) -> None:
        match step.kind:
            case "prompt":
                how = "all" if for_all else "one"
                self.do(step.words, turns.answer_prompt, self._panel.tactics().modifier, self.real, how=how)
            case "end":
                self.dialogs.end()
            case "initiative":
                self._initiative()
            case "cast":
                self._cast()
            case "attack":
                self._spare_friends(for_all)
                self.attack_together() if for_all else self.attack()
            case "next":
                self.next()

    def _spare_friends(self, for_all: bool) -> None:
        """Whoever was just healed or given a condition is still selected, and is seldom meant as the target."""
        actor = self.field.actor
        selected = self.selected
        if actor is None or (for_all and len(selected) == 1):
            return
        friend = next((who for who in selected if who is not actor and who.row.side == actor.row.side), None)
        if friend and (enemy := self.field.usual_target(actor)):
            self._show(enemy.id)
            raise Refusal(f"{friend.name} is an ally, so {enemy.name} is selected. Key A attacks anyone.")

    def _cast(self) -> None:
        actor = self.field.actor
        listed = {form.name for form in listed_forms(self.field.book)}
        is_worked_out = actor and (actor.row.declared != "spell" or actor.row.spell in listed)
        if actor and (actor.character or actor.profile.casts or is_worked_out):
            self.dialogs.cast()
        else:
            self._as_actor("casts", magic.cast)

    def _initiative(self) -> None:
        """Real dice go to the selected squad, and on down the list. With none, the rest are rolled."""
        if not (faces := self.real):
            self.do("Roll initiative", turns.roll_initiative)
            return
        ridden = {mount.id for who in self.field.fighters if (mount := self.field.mount_of(who))}
        order = [self.field[each.id] for each in self._lineup.rows.rows if not each.is_out and each.id not in ridden]
        below = order[order.index(self.first) :] if self.first in order else order
        heads = list({(who.row.squad_id or -who.id): self.field.squad_of(who)[0] for who in below}.values())
        if len(faces) > len(heads):
            raise Refusal(f"That is {len(faces)} dice, and only {len(heads)} can be given from here down.")

        def give(tx: Tx, fight_id: int) -> None:
            for who, face in zip(heads, faces, strict=False):
                turns.set_initiative(tx, fight_id, who.id, face)

        self.do("Real dice for initiative", give)
        self._lineup.choose([heads[min(len(faces), len(heads) - 1)].id])

    def attack(self) -> None:
        if (actor := self.field.actor) and actor.stance.routine and actor.stance.routine.special:
            self.dialogs.cast()
            return
        targets = [who.id for who in self.selected if who is not self.field.actor] or self._lineup.chosen_ids()
        self._as_actor("attacks", turns.attack, targets, self._panel.tactics(), self.real)
        self._panel.forget_tactics("maneuver")

    def attack_together(self) -> None:
        """With one target or none selected, they spread over every enemy."""
        chosen = self._lineup.chosen_ids()
        targets = chosen if len(chosen) > 1 else []
        self._as_actor("and the rest attack", turns.attack_together, targets, self._panel.tactics(), self.real)

    def next(self) -> None:
        self._as_actor("ends the turn", turns.next_turn)

    def wait(self) -> None:
        self._as_actor("waits", turns.wait)

    def act_now(self) -> None:
        self.do(f"{self.first.name} acts now", turns.act_now, self.first.id)

    def turn_undead(self, control: bool = False) -> None:
        self._as_actor("rebukes the undead", magic.turn_undead, control, self.real)

    def skip_roll(self) -> None:
        self.do("Skip a roll", turns.answer_prompt, how="skip")

    def drop(self) -> None:
        self.do("Take out of the fight", drop_from_fight, self._lineup.chosen_ids())

    def change_hit_points(self, sign: str, typed: str) -> None:
        """Healing one who lies untreated is treatment, and so opens Mortal Wounds."""
        points = typed.removesuffix("n").strip()
        first = self.first
        chosen = self._lineup.chosen_ids()
        whom = f"{len(chosen)} combatants" if len(chosen) > 1 else first.name
        if sign == "-":
            self.do(f"Damage to {whom}", effects.deal_damage, chosen, points, typed.endswith("n"))
        elif first.character and first.is_untreated:
            Dialogs(self._page, self.field, [first], ()).treat(int(points) if points.isdecimal() else 0)
        else:
            self.do(f"Healing for {whom}", effects.give_healing, chosen, points)

    def select_squad(self) -> None:
        self._lineup.choose([who.id for who in self.field.squad_of(self.first) if not who.out])

    def step_to_enemy(self, by: int) -> None:
        actor = self.field.actor
        chosen = self._lineup.chosen_ids()
        others = self.field.enemies_of(actor) if actor else self.field.fighters
        if ids := [who.id for who in others]:
            self._show(ids[(ids.index(chosen[0]) + by) % len(ids)] if chosen and chosen[0] in ids else ids[0])

    def find(self) -> None:
        who = Choice("who", "Name", {each.id: each.name for each in self.field.fighters}, searchable=True)
        ask(self._page, "Select a combatant", "Select", [who], lambda given: self._show(given.get("who", 0)))
        who.combo.clearEditText()
        who.entered.connect(submit_of(who))

    def _show(self, combatant_id: int) -> None:
        self._lineup.choose([combatant_id])
        self._lineup.bring_into_view(combatant_id)
