"""Both sides in the order of their Courage, a blow at a key, and the points that the combat will bring."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShowEvent

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.qualities import combat_actions as actions
from acks_desktop.campaign.qualities import queries
from acks_desktop.campaign.qualities.game_in_play import game_of, play
from acks_desktop.campaign.qualities.gaps import monsters
from acks_desktop.campaign.qualities.lineup import (
    Contender,
    exchange_of,
    lineup,
    next_to_act,
    usual_means,
    usual_target,
)
from acks_desktop.campaign.qualities.queries import FOE_SCORES
from acks_desktop.campaign.qualities.table_actions import cast_spell
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import count
from acks_desktop.qualities.blows import chance_to_land
from acks_desktop.store.tables.qualities import Foe
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.screens.qualities.table.scene import NOBODY, Scene
from acks_desktop.ui.widgets.basics import STRETCH, button, column, holding, label, menu_button, row, yielding
from acks_desktop.ui.widgets.fields import Choice, Tick, real_dice_field, whole_field
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_BLANK = "—"
_MOST_EARLIER = 5
_KEYS = "Enter strikes  ·  ↑ ↓ target  ·  D weapon or real dice  ·  P passes  ·  A adds foes  ·  E ends the combat"


def _score(key: str) -> Column[Contender]:
    return Column(
        key.title(), lambda each: each.scores[key].text if key in each.scores else _BLANK, width=74, right=True
    )


def _state(each: Contender) -> str:
    if each.is_out:
        return "Defeated" if each.is_foe else "Down"
    return ", ".join([*each.conditions, *["Unready"] * each.turn.unready, *["Has parried"] * bool(each.turn.parries)])


class CombatPage(Acting):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        self._scene = NOBODY
        self._spoils: Line | None = None
        self._chance: Line | None = None
        self._actor: Contender | None = None
        self._aimed_for: object = None
        self._columns: list[Column[Contender]] = [
            Column(
                "Fighter",
                lambda each: each.who.name,
                width=160,
                ink=lambda each: "muted" if each.is_out else "bad" if each.is_foe else "",
                symbol=lambda each: "play" if each is self._actor else "",
            ),
            Column(
                "Vitality",
                lambda each: _BLANK if each.who.vitality is None else each.who.vitality,
                width=60,
                right=True,
            ),
            *map(_score, FOE_SCORES),
            Column("Damage", lambda each: each.arms[0].damage.text if each.arms else _BLANK, width=110, right=True),
            Column(
                "Monster Level",
                lambda each: each.who.monster_level if isinstance(each.who, Foe) else None,
                width=96,
                right=True,
            ),
            Column("Now", _state, ink=lambda _: "accent"),
        ]
        layout = Layout(self._columns, lambda each: each.id, is_bold=lambda each: each is self._actor)
        self.fighters = Table("Fighters", layout, sortable=False, empty="No foes. Add some, and each blow is one key.")
        self.fighters.ensurePolished()  # or its rows are measured before the style applies
        self.fighters.opened.connect(lambda _: self._strike())
        self.fighters.picked.connect(self._aim)
        self.fighters.offer("Strike with…", self._strike_with, QKeySequence("D"))
        self.fighters.offer("Pass", self._pass, QKeySequence("P"))
        self.fighters.offer("Add foes…", self._add, QKeySequence("A"))
        self.fighters.offer("End the combat", self._finish, QKeySequence("E"))
        self._over = label("One side is left. Enter ends the combat.", "heading")
        self._earlier = yielding(label("", "muted"))
        why.watch(self.fighters, self._explain)
        self._turn = yielding(label("", "heading"))
        self._odds = button("", lambda: why.follow(self, lambda: self._chance), role="link", hint="Why this chance?")
        self._share = button("", lambda: why.follow(self, lambda: self._spoils), role="link", hint="Why this share?")
        self._end = button("End the combat", self._finish, "flag-checkered")
        more = {"Wound…": self._wound, "Roll damage…": self._roll_damage, "Defeated": self._mark}
        self._blow = holding(
            row(
                (self._turn, 1),
                self._odds,
                button("Strike", self._strike, "sword", "primary", "At the selected fighter (Enter)"),
                button("Strike with…", self._strike_with, hint="Another weapon, or real dice (D)"),
                button("Pass", self._pass, hint="After a spell, a potion or flight (P)"),
            )
        )
        tools = row(
            button("Add foes…", self._add, "plus"),
            button("Cast a spell…", self._cast, "auto-fix"),
            menu_button("More", more),
            STRETCH,
            self._share,
            self._end,
        )
        self.setLayout(
            column(tools, self._blow, self._over, (self.fighters, 1), self._earlier, yielding(label(_KEYS, "caption")))
        )

    def show_subject(self, view: View, scene: Scene) -> None:
        self._scene = scene
        self._spoils = queries.spoils(view)
        everyone = lineup(view)
        actor = next_to_act(everyone)
        target = actor and usual_target(actor, everyone)
        self._actor = actor if target else None
        self.fighters.show_rows(everyone)
        moment = actor and target and (play(view).round, actor.id, actor.turn.blows, target.id)
        if target and moment != self._aimed_for:
            self._aimed_for = moment
            self.fighters.select(target.id)
            self.fighters.setFocus()
        self._blow.setVisible(self._actor is not None)
        self._over.setVisible(bool(everyone) and self._actor is None)
        self._earlier.setText("\n".join(queries.earlier_blows(view, _MOST_EARLIER)))
        self._earlier.setVisible(bool(everyone))
        self._share.setText(f"{count(self._spoils.value, 'point')} each" if self._spoils else "")
        self._share.setVisible(bool(everyone))
        self._end.setEnabled(queries.in_combat(view))
        self._aim()

    def _aim(self) -> None:
        actor = self._actor
        target = self.fighters.current()
        self._chance = None
        if actor and target:
            with self.desk.read() as view:
                self._turn.setText(f"Round {play(view).round}: {self._intent(view, actor, target)}")
        self._odds.setText(f"{self._chance.text} to land" if self._chance else "")

    def _intent(self, view: View, actor: Contender, target: Contender) -> str:
        if actor.turn.unready:
            return f"{actor.who.name} must get ready"
        if target is actor or target.is_out:
            return f"{actor.who.name} has no target"
        try:
            means = usual_means(actor, target)
            self._chance = chance_to_land(exchange_of(view, actor, target, means), game_of(view))
        except Refusal as refusal:
            return str(refusal)
        return f"{actor.who.name} against {target.who.name}" + (f" ({means.name})" if means.name else "")

    def _explain(self) -> Line | None:
        each = self.fighters.current()
        if each is None:
            return None
        lines = each.scores | ({"damage": each.arms[0].damage.add} if each.arms else {})
        return lines.get(self._columns[self.fighters.currentIndex().column()].title.lower(), self._chance)

    def _strike(self) -> None:
        if self._actor is None:
            self._finish()
        else:
            self.do("Strike", actions.strike, self.fighters.chosen().id)

    def showEvent(self, event: QShowEvent) -> None:
        """The list has the keys."""
        super().showEvent(event)
        QTimer.singleShot(0, self.fighters, self.fighters.setFocus)

    def _strike_with(self) -> None:
        if self._actor is None:
            raise Refusal("Nobody has a blow to strike.")
        arms = {place: f"{each.name} {each.damage.text}".strip() for place, each in enumerate(self._actor.arms)}
        fields = [real_dice_field("attack, parry, damage"), Choice("means", "With", arms)]
        target = self.fighters.chosen()
        usual = {"means": self._actor.arms.index(usual_means(self._actor, target))}
        self.ask_to(f"Strike {target.who.name}", "Strike", fields, actions.strike, target.id, values=usual)

    def _pass(self) -> None:
        self.do("Pass", actions.pass_turn)

    def _add(self) -> None:
        def show_known() -> None:
            for key in ("monster_level", "vitality"):
                value = getattr(kinds[form.fields["monster_id"].value()], key)
                form.fields[key].widget.setProperty("placeholderText", "Blank" if value is None else str(value))

        with self.desk.read() as view:
            kinds = {monster.id: monster for monster in monsters(view)}
        if not kinds:
            raise Refusal("There are no monsters. Make one under Monsters.")
        fields = [
            Choice("monster_id", "Monster", {key: monster.name for key, monster in kinds.items()}),
            whole_field("number", "Number"),
            whole_field("monster_level", "Monster Level", placeholder="Blank"),
            whole_field("vitality", "Vitality", placeholder="Blank"),
            Choice("unready", "Caught unready, within 10 metres", actions.SURPRISES),
        ]
        form = self.ask_to("Add foes", "Add", fields, actions.add_foes, values={"number": 1})
        form.typing.connect(show_known)
        show_known()

    def _roll_damage(self) -> None:
        members = sorted(self._scene.party, key=lambda each: each.id != self._scene.chosen)
        sources = {
            Link(Subject.HERO_WEAPON, armed.weapon.id): f"{each.hero.name}: {armed.weapon.name}"
            for each in members
            for armed in each.weapons
        }
        sources |= {each.id: each.who.name for each in self.fighters.rows.rows if each.is_foe and each.arms}
        if not sources:
            raise Refusal("Nobody has damage to roll. Add a weapon on the Roster, or fill in a monster's damage.")
        self.ask_to(
            "Roll damage",
            "Roll",
            [Choice("source", "Dealt by", sources), real_dice_field("of the damage")],
            actions.roll_damage,
        )

    def _wound(self) -> None:
        with self.desk.read() as view:
            targets = queries.fighters(view)
        current = self.fighters.current()
        chosen = current.id if current else Link(Subject.HERO, self._scene.chosen)
        fields = [Choice("target", "Who is hit", targets), whole_field("points", "Vitality lost")]
        intro = "For a spell, a fall or a trap. Protection is not taken off."
        self.ask_to("Wound", "Apply", fields, actions.wound, values={"target": chosen}, intro=intro)

    def _cast(self) -> None:
        casters = [each for each in self._scene.party if each.hero.max_astral]
        fields = [
            self._scene.who("Caster", casters, "Nobody in the party has Astral Energy."),
            whole_field("cost", "The spell's usual cost"),
            Tick("with_wand", "Holding the wand"),
        ]
        self.ask_to("Cast a spell", "Cast", fields, cast_spell, values={"with_wand": True})

    def _mark(self) -> None:
        chosen = [each for each in self.fighters.selected() if each.is_foe]
        if not chosen:
            raise Refusal("Select the foes that are defeated.")
        defeated = not all(each.is_out for each in chosen)
        self.desk.act("Mark foes", lambda tx: actions.set_defeated(tx, [each.who.id for each in chosen], defeated))

    def _finish(self) -> None:
        self.desk.act("End the combat", actions.end_combat)
