"""The foes, the wounds on both sides, and the points that the combat will bring."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.qualities import combat_actions as actions
from acks_desktop.campaign.qualities import queries
from acks_desktop.campaign.qualities.gaps import monsters
from acks_desktop.campaign.qualities.queries import FOE_SCORES, Fighting
from acks_desktop.campaign.qualities.table_actions import cast_spell
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import count
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.screens.qualities.table.scene import NOBODY, Scene
from acks_desktop.ui.widgets.basics import STRETCH, button, column, row
from acks_desktop.ui.widgets.fields import Choice, Tick, real_dice_field, whole_field
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_BLANK = "—"


def _score(key: str) -> Column[Fighting]:
    return Column(
        key.title(), lambda each: each.scores[key].text if key in each.scores else _BLANK, width=74, right=True
    )


_COLUMNS: list[Column[Fighting]] = [
    Column("Foe", lambda each: each.foe.name, width=140, ink=lambda each: "muted" if each.foe.defeated else ""),
    Column("Vitality", lambda each: _BLANK if each.foe.vitality is None else each.foe.vitality, width=60, right=True),
    *map(_score, FOE_SCORES),
    Column("Damage", lambda each: each.damage.text if each.damage else _BLANK, width=110, right=True),
    Column("Monster Level", lambda each: each.foe.monster_level, width=96, right=True),
    Column(
        "Now",
        lambda each: "Defeated" if each.foe.defeated else ", ".join(one.name for one in each.conditions),
        ink=lambda _: "accent",
    ),
]


class CombatPage(Acting):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        self._scene = NOBODY
        self._spoils: Line | None = None
        layout = Layout(_COLUMNS, lambda each: each.id, hint=lambda each: each.monster.traits)
        empty = "No foes. The game's rules for hitting are lost: you say what lands, and the score is kept here."
        self.foes = Table("Foes", layout, sortable=False, empty=empty)
        self.foes.ensurePolished()  # or its rows are measured before the style applies
        why.watch(self.foes, self._explain)
        self._share = button("", lambda: why.follow(self, lambda: self._spoils), role="link", hint="Why this share?")
        self._defeat = button("Defeated", self._mark, "skull-outline", hint="Mark or unmark the selected foes")
        self._end = button("End the combat", self._finish, "flag-checkered", "primary")
        tools = row(
            button("Add foes…", self._add, "plus"),
            button("Roll damage…", self._roll_damage, "sword"),
            button("Wound…", self._wound, "water-outline"),
            button("Cast a spell…", self._cast, "auto-fix"),
            self._defeat,
            STRETCH,
            self._share,
            self._end,
        )
        self.setLayout(column(tools, (self.foes, 1)))

    def show_subject(self, view: View, scene: Scene) -> None:
        self._scene = scene
        self._spoils = queries.spoils(view)
        foes = queries.foes(view)
        self.foes.show_rows(foes)
        self._share.setText(f"{count(self._spoils.value, 'point')} each" if self._spoils else "")
        self._share.setVisible(bool(foes))
        self._defeat.setEnabled(bool(foes))
        self._end.setEnabled(queries.in_combat(view))

    def _explain(self) -> Line | None:
        foe = self.foes.current()
        if foe is None:
            return None
        lines = foe.scores | ({"damage": foe.damage.add} if foe.damage else {})
        return lines.get(_COLUMNS[self.foes.currentIndex().column()].title.lower(), self._spoils)

    def _add(self) -> None:
        def show_known() -> None:
            for key in ("monster_level", "vitality"):
                value = getattr(kinds[form.fields["monster_id"].value()], key)
                form.fields[key].widget.setProperty("placeholderText", "Lost" if value is None else str(value))

        with self.desk.read() as view:
            kinds = {monster.id: monster for monster in monsters(view)}
        if not kinds:
            raise Refusal("There are no monsters. Make one under Monsters.")
        fields = [
            Choice("monster_id", "Monster", {key: monster.name for key, monster in kinds.items()}),
            whole_field("number", "Number"),
            whole_field("monster_level", "Monster Level", placeholder="Lost"),
            whole_field("vitality", "Vitality", placeholder="Lost"),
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
        sources |= {Link(Subject.FOE, each.id): each.foe.name for each in self.foes.rows.rows if each.damage}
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
        foe = self.foes.current()
        chosen = Link(Subject.FOE, foe.id) if foe else Link(Subject.HERO, self._scene.chosen)
        fields = [Choice("target", "Who is hit", targets), whole_field("points", "Vitality lost")]
        intro = "The rule for Protection is lost, so allow for it yourself."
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
        chosen = self.foes.selected()
        if not chosen:
            raise Refusal("Select the foes that are defeated.")
        defeated = not all(each.foe.defeated for each in chosen)
        self.desk.act("Mark foes", lambda tx: actions.set_defeated(tx, [each.id for each in chosen], defeated))

    def _finish(self) -> None:
        self.desk.act("End the combat", actions.end_combat)
