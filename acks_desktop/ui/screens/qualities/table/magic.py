"""Every magic item of the campaign, and the effects that are running."""

from functools import partial

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.qualities import item_actions as actions
from acks_desktop.campaign.qualities import queries
from acks_desktop.campaign.qualities.queries import Condition, Magic
from acks_desktop.qualities.tables import ItemKind, standard_rules
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.screens.qualities.table.scene import NOBODY, Scene
from acks_desktop.ui.widgets.basics import STRETCH, button, column, prose, row
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, Typed, whole_field
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_ITEMS: list[Column[Magic]] = [
    Column("Item", lambda each: each.name, ink=lambda each: "muted" if each.item.uses == 0 else ""),
    Column("Held by, or lying at", lambda each: each.where),
    Column("Uses", lambda each: each.state),
]
_EFFECTS: list[Column[Condition]] = [
    Column("On", lambda each: each.who),
    Column("Effect", lambda each: each.name),
    Column("Lasts", lambda each: each.lasts),
]


class ItemsPage(Acting):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._scene = NOBODY
        self.items = Table("Items", Layout(_ITEMS, lambda each: each.id), empty="No magic item has been found.")
        self.items.ensurePolished()
        self._power = prose("", "muted")
        self.items.settled.connect(self._enable)
        self.items.opened.connect(self._use)
        self._for_item = [
            button("Use…", self._use, "creation", "primary"),
            button("Hand over…", self._give, "swap-horizontal"),
            button("Remove", self._remove, "delete-outline", "quiet"),
        ]
        self.setLayout(
            column(
                row(button("Add an item…", self._add, "plus"), STRETCH, *self._for_item), (self.items, 1), self._power
            )
        )

    def show_subject(self, view: View, scene: Scene) -> None:
        self._scene = scene
        self.items.show_rows(queries.magic_items(view))

    def _enable(self) -> None:
        magic = self.items.current()
        self._power.setText(magic.kind.summary if magic else "Select an item to read its power.")
        for each in self._for_item:
            each.setEnabled(magic is not None)

    def _holder(self) -> Choice:
        return Choice("hero_id", "Held by", {**self._scene.names, None: "Nobody"})

    def _add(self) -> None:
        def fit_the_kind() -> None:
            kind = rules.items[form.fields["key"].value()]
            form.set_hint("key", kind.summary)
            for key, applies in (("quality", kind.any_quality), ("heals", kind.use == "heal")):
                form.fields[key].widget.setEnabled(applies)
            holder.widget.setEnabled(kind.use != "scry")
            if kind.use == "scry":
                holder.show_value(None)

        rules = standard_rules()
        holder = self._holder()
        fields = [
            Choice("key", "Item", {key: kind.name for key, kind in rules.items.items()}),
            holder,
            whole_field("heals", "Vitality restored", placeholder="You decide"),
            Choice("quality", "Quality raised", rules.scores.names),
            Typed("place", "Where it lies", placeholder="If nobody holds it"),
        ]
        values = {"key": "healing_potion", "hero_id": self._scene.chosen}
        form = self.ask_to("Add a magic item", "Add", fields, actions.add_item, values=values)
        form.typing.connect(fit_the_kind)
        fit_the_kind()

    def _fields_for(self, kind: ItemKind, view: View) -> list[Field]:
        scene = self._scene
        match kind.use:
            case "scry":
                return [scene.who("Used by"), Typed("words", "Person or place")]
            case "feed":
                return [whole_field("people", "People fed"), Tick("food_nearby", "Food is easy to get here")]
            case "open":
                return [Typed("words", "Which door", placeholder="a door")]
            case "answer":
                return [Typed("words", "Question"), Choice("yes", "The truth", {True: "Yes", False: "No"})]
            case "afflict":
                return [Choice("target", "Victim", queries.fighters(view))]
            case "coat":
                weapons = {
                    armed.weapon.id: f"{each.hero.name}: {armed.weapon.name}"
                    for each in scene.party
                    for armed in each.weapons
                }
                return [Choice("weapon_id", "Weapon", weapons)]
        fields: list[Field] = [scene.who("Used by")]
        if kind.for_a_combat:
            fields.append(Tick("in_combat", "For this combat"))
        return fields

    def _use(self) -> None:
        if magic := self.items.current():
            with self.desk.read() as view:
                fields = self._fields_for(magic.kind, view)
                fighting = queries.in_combat(view)
            values = {
                "hero_id": magic.item.hero_id or self._scene.chosen,
                "in_combat": fighting,
                "people": min(len(self._scene.party), magic.kind.amount),
            }
            use = partial(actions.use_item, item_id=magic.id)
            self.ask_to(f"Use: {magic.name}", "Use", fields, use, values=values, intro=magic.kind.summary)

    def _give(self) -> None:
        if magic := self.items.current():
            self.ask_to(
                f"Hand over: {magic.name}", "Hand over", [self._holder()], partial(actions.give_item, item_id=magic.id)
            )

    def _remove(self) -> None:
        if magic := self.items.current():
            self.desk.act(f"Remove {magic.name}", lambda tx: actions.remove_item(tx, magic.id))


class EffectsPage(Acting):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.effects = Table("Effects", Layout(_EFFECTS, lambda each: each.id), empty="No magic is at work.")
        self._end = button("End it now", self._end_now, "timer-off-outline")
        self._what = prose("", "muted")
        self.effects.ensurePolished()
        self.effects.picked.connect(self._describe)
        self.setLayout(column(row((self._what, 1), self._end), (self.effects, 1)))

    def show_subject(self, view: View, scene: Scene) -> None:
        self.effects.show_rows(queries.conditions(view))
        self._describe(self.effects.current())

    def _describe(self, effect: Condition | None) -> None:
        self._what.setText(
            effect.what if effect else "Effects run down as minutes pass. Select one to read what it does."
        )
        self._end.setEnabled(effect is not None)

    def _end_now(self) -> None:
        if effect := self.effects.current():
            self.desk.act(f"End: {effect.name}", lambda tx: actions.end_effect(tx, effect.id))
