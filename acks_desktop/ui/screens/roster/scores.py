"""The first step of making a character: scores, the classes that they qualify for, and trading points."""

from functools import partial
from typing import NamedTuple

from acks_desktop.campaign.people.roster.builds import SCORE_FIELDS
from acks_desktop.campaign.people.roster.creation_actions import roll_scores
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.roster import creation, levels
from acks_desktop.rules.roster.build import ABILITIES
from acks_desktop.rules.tables.effects import Score
from acks_desktop.rules.tables.roster import CharacterClass, Tier
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import STRETCH, button, column, label, menu_button, row, set_entries, yielding
from acks_desktop.ui.widgets.fields import Choice, whole_field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table


class _Calling(NamedTuple):
    key: str
    kind: CharacterClass
    verdict: str
    xp_bonus: str


_COLUMNS: list[Column[_Calling]] = [
    Column("Class", lambda each: each.kind.name),
    Column("Prime requisite", lambda each: ", ".join(each.kind.prime_requisites).upper(), width=128),
    Column("Hit Die", lambda each: f"d{each.kind.hit_die}", width=64),
    Column(
        "Qualifies",
        lambda each: each.verdict,
        width=280,
        ink=lambda each: {"Yes": "good", "No": "bad"}.get(each.verdict.split(":")[0], ""),
    ),
    Column("XP bonus", lambda each: each.xp_bonus, width=72, right=True),
]


class ScoresStep(Acting):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._sets: list[list[int]] = []
        self._rerolled: set[Score] = set()
        self._untraded: list[dict[Score, int]] = []
        self.tier = Choice(
            "tier",
            "Begins as",
            {"": "A new adventurer"}
            | {key: f"Advanced: {each.name}" for key, each in desk.book.characters.tiers.items()},
        )
        self.tier.widget.setMinimumWidth(200)
        self._set = Choice("set", "Set of scores", {})
        self._set.widget.setMinimumWidth(208)
        self.form = Form(
            [whole_field(SCORE_FIELDS[key], name, placeholder="—") for key, name in ABILITIES.items()], len(ABILITIES)
        )
        self.table = Table("Classes", Layout(_COLUMNS, lambda each: each.key), sortable=False)
        self._reroll = menu_button("Reroll", {})
        self._trade = menu_button("Trade points", {}, "swap-horizontal")
        self._about = yielding(label("", "muted"))
        tools = row(
            self.tier.widget,
            button("Roll scores", self._roll, "dice-multiple-outline"),
            self._set.widget,
            self._reroll,
            STRETCH,
            self._trade,
        )
        self.setLayout(column(tools, self.form, (self.table, 1), self._about))
        self._set.finished.connect(lambda: self._take(self._sets[self._set.value()]))
        for signal in (self.form.typing, self.table.picked, self.tier.finished):
            signal.connect(self._follow)
        self._follow()
        self.table.select(next(iter(desk.book.classes)))
        self._follow()

    @property
    def class_key(self) -> str:
        current = self.table.current()
        return current.key if current else ""

    @property
    def _tier(self) -> Tier | None:
        return self.desk.book.characters.tiers.get(self.tier.value())

    def scores(self) -> dict[Score, int]:
        """Raises a refusal unless all six are there."""
        typed = self.form.values()
        rules = self.desk.book.characters
        for name in SCORE_FIELDS.values():
            if not rules.lowest_score <= (typed[name] or 0) <= rules.highest_score:
                raise Refusal(f"Roll, or type from {rules.lowest_score} to {rules.highest_score}.", field=name)
        return {key: typed[name] for key, name in SCORE_FIELDS.items()}

    def _roll(self) -> None:
        each = len(ABILITIES)
        sets = self._tier.sets if self._tier else 1
        rolled = self.do("Roll scores", roll_scores, each * sets)
        self._sets = [rolled[start : start + each] for start in range(0, len(rolled), each)]
        self._rerolled = set()
        self._set.set_options({place: ", ".join(map(str, scores)) for place, scores in enumerate(self._sets)})
        self._set.show_value(0)
        self._take(self._sets[0])

    def _take(self, scores: list[int]) -> None:
        self._untraded = []
        self._show(dict(zip(ABILITIES, scores, strict=True)))

    def _show(self, scores: dict[Score, int]) -> None:
        self.form.reset({SCORE_FIELDS[key]: score for key, score in scores.items()})
        self._follow()

    def _reroll_one(self, ability: Score) -> None:
        """The better of the two stands."""
        scores = self.scores()
        (rolled,) = self.do("Reroll a score", roll_scores, 1)
        self._rerolled.add(ability)
        self._show(scores | {ability: max(scores[ability], rolled)})

    def _trade_points(self, lower: Score, raised: Score) -> None:
        self._untraded.append(self.scores())
        self._show(creation.traded(self.scores(), lower, raised, self.desk.book.characters))

    def _follow(self) -> None:
        book = self.desk.book
        rules = self.desk.book.characters
        try:
            scores = self.scores()
        except Refusal:
            scores = {}
        self.table.show_rows([self._calling(key, kind, scores) for key, kind in book.classes.items()])
        self._set.widget.setVisible(len(self._sets) > 1)
        left = (self._tier.rerolls if self._tier else 0) - len(self._rerolled)
        self._reroll.setVisible(bool(self._tier and self._tier.rerolls))
        set_entries(
            self._reroll,
            {
                name: partial(self._reroll_one, key)
                for key, name in ABILITIES.items()
                if scores and left > 0 and key not in self._rerolled
            },
        )
        trades = {}
        if scores and self.class_key:
            kind = book.classes[self.class_key]
            trades = {
                f"{rules.trade_cost} {ABILITIES[lower]} for 1 {ABILITIES[raised]}": partial(
                    self._trade_points, lower, raised
                )
                for lower, points in creation.points_to_trade(kind, scores, rules).items()
                for raised in kind.prime_requisites
                if points and scores[raised] < rules.highest_score
            }
        set_entries(
            self._trade,
            trades | ({"Take back the last trade": lambda: self._show(self._untraded.pop())} if self._untraded else {}),
        )
        self._about.setText(book.powers.classes[self.class_key].summary if self.class_key else "")

    def _calling(self, key: str, kind: CharacterClass, scores: dict[Score, int]) -> _Calling:
        rules = self.desk.book.characters
        if not scores:
            return _Calling(key, kind, "", "")
        unmet = " and ".join(levels.unmet_minimums(kind, scores, rules))
        verdict = (
            f"{'By trading' if creation.can_qualify(kind, scores, rules) else 'No'}: needs {unmet}" if unmet else "Yes"
        )
        return _Calling(key, kind, verdict, levels.xp_adjustment(kind, scores, rules).text)
