"""Using a spell, an item or a power: choose it, choose its targets, see the odds, and press Enter."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.adventure.casting import queries
from acks_desktop.campaign.adventure.casting.actions import use
from acks_desktop.campaign.adventure.casting.offer import Offer, User, situation_of
from acks_desktop.campaign.adventure.casting.queries import Outlook
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import capitalized
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.tables.abilities import CHOSEN, Ability
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import STRETCH, button, column, holding, label, prose, retitle, row, show_lines
from acks_desktop.ui.widgets.choices import monsters
from acks_desktop.ui.widgets.fields import Choice, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_RULINGS = {None: "Roll", True: "Saves", False: "Fails"}
_WIDTH = 760


class CastDialog(Dialog):
    """`users` are those who can be chosen, by name. `selected` are the targets that the judge has in mind."""

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        users: Mapping[User, str],
        offer_key: str = "",
        selected: Sequence[int] = (),
        real: Sequence[int] = (),
        only: str = "",
    ) -> None:
        """`only` begins the keys of the offers that are wanted."""
        self._only = only
        self._desk = desk
        self._selected = selected
        self._targets: list[int] = []
        self._listed_first: list[int] = []
        self._saved: dict[int, bool] = {}
        self._shown: tuple[object, ...] = ()
        self.user = Choice("user", "Who", users)
        self.offer = Choice("offer", "What", {}, searchable=True)
        self.way = Choice("way", "How", {})
        self.form = Choice("form", "New form", {}, searchable=True)
        self._cells = {each.key: Form([each], 1) for each in (self.user, self.offer, self.way, self.form)}
        rulings = [
            real_dice_field("in the order above"),
            whole_field("points", "Damage or healing", placeholder="The dice"),
            whole_field("modifier", "Modifier to throws", placeholder="0"),
        ]
        self._real = rulings[0].edit
        self.rulings = Form(rulings, 3)
        self.rulings.show_values({"real": list(real) or None})
        self._text = prose("", "muted")
        self._loot = prose("Magic that is still loot can be used once it is given to someone, under Treasure.", "muted")
        self._dice = prose("", "strong")
        self._cautions = prose("", "notice")
        self._count = label("", "muted")
        self.table = Table("Targets", self._layout(), sortable=False, empty="Choose what is used.")
        self._aiming = holding(column((self.table, 1), self._buttons()))
        choices = row(*((cell, 3 if key == "offer" else 2) for key, cell in self._cells.items()), gap=12)
        body = (choices, self._loot, self._text, self._dice, (self._aiming, 1), self._cautions, self.rulings)
        super().__init__(parent, "Cast or use", "Cast", self._use, *body, width=_WIDTH)
        self.resize(_WIDTH, 620)
        self._cells["user"].setVisible(len(users) > 1)
        self._take_user(offer_key)
        self._connect()
        (self.table if offer_key or len(self._offers) == 1 else self.offer.widget).setFocus()

    def _layout(self) -> Layout[Outlook]:
        def ink(each: Outlook) -> str:
            return "" if each.who.id in self._targets and not each.prospect.immune else "muted"

        def tick(each: Outlook) -> str:
            return "checkbox-marked" if each.who.id in self._targets else "checkbox-blank-outline"

        def chance(each: Outlook) -> float | None:
            return (each.prospect.chance or None) if self._ability.helps else each.prospect.chance

        def ruling(each: Outlook) -> str:
            if each.prospect.immune:
                why = each.prospect.immune.removeprefix("is ")
                return capitalized(why)
            if each.who.is_dead:
                return "Is dead"
            if ended := queries.afflictions(each.who, self._ability):
                return f"Ends: {', '.join(ended).lower()}"
            is_open = each.who.id in self._targets and (each.prospect.save or each.who.id in self._saved)
            return _RULINGS[self._saved.get(each.who.id)] if is_open else ""

        columns: list[Column[Outlook]] = [
            Column("Target", lambda each: each.who.name, ink=ink, symbol=tick),
            Column(
                "Hit points", lambda each: f"{figure(each.who.hp)} of {each.who.most}", width=88, right=True, ink=ink
            ),
            Column("Save", lambda each: each.prospect.save, lambda save: save.text, 56, True, ink),
            Column("Mean damage", lambda each: each.prospect.mean_damage or None, "{:.1f}".format, 104, True, ink),
            Column("Takes hold", chance, "{:.0%}".format, 88, True, ink),
            Column("Result", ruling, width=200, ink=ink),
        ]
        return Layout(
            columns,
            lambda each: each.who.id,
            hint=lambda each: each.prospect.save.account() if each.prospect.save else "",
        )

    def _buttons(self) -> QWidget:
        commands: dict[str, tuple[str, Callable[[], object]]] = {
            "Take or spare": ("Space", self._toggle_selected),
            "Whole side": ("A", self._toggle_side),
            "Rule: saves": ("S", partial(self._rule, True)),
            "Rule: fails": ("F", partial(self._rule, False)),
            "Roll for it": ("R", partial(self._rule, None)),
        }
        for title, (key, chosen) in commands.items():
            self.table.offer(title, chosen, QKeySequence(key))
        buttons = [button(f"{title} ({key})", chosen, role="quiet") for title, (key, chosen) in commands.items()]
        return holding(row(*buttons, STRETCH, self._count, gap=4))

    def _connect(self) -> None:
        self.user.finished.connect(self._take_user)
        self.offer.typing.connect(self._take_offer)
        self.offer.finished.connect(self._complete_offer)
        self.way.finished.connect(self._take_way)
        self.rulings.fields["modifier"].typing.connect(self._show_odds)
        self.table.clicked.connect(self._clicked)
        self.table.picked.connect(self._picked)
        self.table.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Dice that are typed among the targets go to their field."""
        typed = event.text() if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress else ""
        if not (typed.isdigit() or typed == "="):
            return False
        self._real.setFocus()
        self._real.setText(f"{self._real.text()} {typed}".lstrip())
        return True

    def _take_user(self, offer_key: str = "") -> None:
        with self._desk.read() as view:
            self._situation = situation_of(view, self.user.value())
            offers = queries.offers_of(view, self._situation)
            self._loot.setVisible(queries.bears_magic_loot(view, self._situation.user))
        self._offers = {key: offer for key, offer in offers.items() if key.startswith(self._only)}
        self.offer.set_options({key: each.title for key, each in self._offers.items()})
        self.offer.show_value(offer_key)
        self._take_offer()

    def _chosen(self) -> Offer | None:
        try:
            return self._offers.get(self.offer.value())
        except Refusal:  # half typed
            return None

    @property
    def _ability(self) -> Ability:
        offer = self._chosen()
        return offer.ways.get(self.way.value(), Ability(aim="self")) if offer else Ability(aim="self")

    def _take_offer(self) -> None:
        offer = self._chosen()
        name = self._situation.user.name
        self.way.set_options({way: way for way in offer.ways} if offer else {})
        self._cells["way"].setVisible(bool(offer and len(offer.ways) > 1))
        self._text.setText(offer.text if offer else "" if self._offers else f"{name} has nothing to cast or use.")
        self.heading.setText(f"{name} {offer.verb} {offer.name}" if offer else name)
        retitle(self.main_button, "Cast" if offer and offer.is_spell else "Use")
        self._take_way()

    def _complete_offer(self) -> None:
        if offer := self._chosen():
            self.offer.show_value(offer.key)
        self._take_offer()

    def _take_way(self) -> None:
        ability = self._ability
        offer = self._chosen()
        shown = (self.user.value(), offer and offer.key, self.way.value())
        if shown == self._shown:
            return
        self._shown = shown
        self._cells["form"].setVisible(ability.form == CHOSEN)
        if ability.form == CHOSEN:
            with self._desk.read() as view:
                self.form.set_options(monsters(view))
        self._targets = queries.usual_targets(self._situation, ability, self._selected)
        if offer:
            with self._desk.read() as view:
                caught = queries.caught_in_area(view, self._situation, offer, ability, self._targets)
            self._targets = caught or self._targets
        self._listed_first = list(self._targets) if len(self._targets) > 1 else []
        self._saved.clear()
        self._show_odds()
        if self._targets:
            self.table.select(self._targets[0])

    def _show_odds(self) -> None:
        offer = self._chosen()
        ability = self._ability
        situation = self._situation
        many = len(self._targets)
        try:
            modifier = self.rulings.fields["modifier"].value() or 0
        except Refusal:  # half typed
            modifier = 0
        found = queries.outlooks(situation, offer, ability, self._targets, modifier) if offer else []
        places = {each: place for place, each in enumerate(self._listed_first)}
        found.sort(key=lambda each: places.get(each.who.id, len(places)))
        self.table.show_rows(found)
        self.table.viewport().update()
        self._count.setText(count(many, "target") if offer else "")
        dice = queries.dice_in_order(situation, offer, ability, many) if offer else ""
        rest = "It changes no figure: what comes of it is for you to rule." if offer and not ability.parts else ""
        self._dice.setText(f"{capitalized(dice)}." if dice else rest)
        targets = [each for each in found if each.who.id in self._targets]
        cautions = []
        if offer:
            with self._desk.read() as view:
                cautions = queries.cautions(view, situation, offer, ability, [each.who for each in targets])
        friends = [each.who.name for each in targets if each.who.side == situation.user.side]
        if friends and situation.field and ability.aim == "some" and not ability.helps:
            cautions.append(f"It takes friends too: {', '.join(friends)}.")
        if ability.parts and all(each.prospect.immune for each in targets):
            cautions.append("It has no target that it can affect." if targets else "No target is ticked.")
        show_lines(self._cautions, cautions)

    @property
    def _takes_one(self) -> bool:
        return self._ability.aim == "one" and not self._ability.times

    def _picked(self, current: Outlook | None) -> None:
        if current and self._takes_one and self._targets != [current.who.id]:
            self._targets = [current.who.id]
            self._show_odds()

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == 0 and not self._takes_one:
            self._toggle_selected()

    def _toggle_selected(self) -> None:
        self._toggle([each.who.id for each in self.table.selected()])

    def _toggle_side(self) -> None:
        sides = {each.who.side for each in self.table.selected()}
        self._toggle([each.who.id for each in self.table.rows.rows if each.who.side in sides])

    def _toggle(self, ids: Sequence[int]) -> None:
        """The targets stay in the order of the list, which is that of their dice."""
        if all(each in self._targets for each in ids):
            self._targets = [each for each in self._targets if each not in ids]
        else:
            taken = {*self._targets, *ids}
            self._targets = [each.who.id for each in self.table.rows.rows if each.who.id in taken]
        self._show_odds()

    def _rule(self, saves: bool | None) -> None:
        for each in self.table.selected():
            self._saved.pop(each.who.id, None)
            if saves is not None:
                self._saved[each.who.id] = saves
        self._show_odds()

    def _use(self) -> None:
        key = self._cells["offer"].values()["offer"]
        if key is None:
            raise Refusal(f"{self._situation.user.name} has nothing to cast or use.")
        self._take_offer()
        offer = self._offers[key]
        rulings = {name: value for name, value in self.rulings.values().items() if value is not None}
        form = self._cells["form"].values()["form"] if self._ability.form == CHOSEN else ""
        action = partial(
            use,
            user=self.user.value(),
            offer_key=key,
            way=self.way.value() or "",
            target_ids=list(self._targets),
            saved=dict(self._saved),
            form=form,
            **rulings,
        )
        self._desk.act(f"{self._situation.user.name} {offer.verb} {offer.name}", action)


def ask_party_to_cast(parent: QWidget, desk: Desk, party_id: int, selected: Sequence[int] = ()) -> None:
    """It opens on a character who is `selected`."""
    with desk.read() as view:
        users = queries.users_in(view, party_id)
    users = {user: name for user, name in users.items() if user.character_id in selected} | users
    if not users:
        raise Refusal("Nobody in this party has a spell, an item or a power to use.")
    CastDialog(parent, desk, users).open()


def ask_party_to_cure(parent: QWidget, desk: Desk, party_id: int) -> None:
    """The dialog opens on the first cure that is left, for the worst hurt."""
    with desk.read() as view:
        users = queries.users_in(view, party_id)
        cures = queries.cures_in(view, users)
    if not cures:
        raise Refusal("Nobody in this party has a spell, an item or a power left that heals.")
    healer, cure = cures[0]
    CastDialog(parent, desk, {healer: users[healer]} | users, cure.key).open()
