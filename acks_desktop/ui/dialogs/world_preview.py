"""The dialog that shows a generated realm before it is kept."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.adventure.world.plans import WorldPlan, summary
from acks_desktop.campaign.base.tx import Progress
from acks_desktop.core.errors import Cancelled, Refusal
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.world.settling import DoesNotFit, Wish, describe
from acks_desktop.ui.maps.atlas import Atlas, Layers
from acks_desktop.ui.maps.view import MapView
from acks_desktop.ui.widgets.basics import STRETCH, button, column, holding, prose, retitle, row
from acks_desktop.ui.widgets.fields import Field
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.progress import run_long

Planner = Callable[[Wish, dict[str, Any], Progress], WorldPlan]
_PAUSE_MS = 300
_SLOW = "empire"  # its preview waits to be asked for


def _any_seed() -> int:
    return secrets.randbelow(10**6)


class WorldDialog(Dialog):
    """`keep` is given the very plan that was shown."""

    def __init__(
        self,
        parent: QWidget,
        book: Rulebook,
        words: tuple[str, str, str],
        fields: Sequence[Field],
        values: Mapping[str, Any],
        planner: Planner,
        keep: Callable[[WorldPlan], object],
    ) -> None:
        title, verb, intro = words
        self._book = book
        self._planner = planner
        self._planned: tuple[dict[str, Any], WorldPlan] | None = None
        self._offer: tuple[str, int | None] | None = None
        self.form = Form(fields)
        self.view = MapView()
        self._name = prose("", "heading")
        self._figures = prose("", "")
        self._take_offer = button("", self._use_offer, "arrow-collapse")
        buttons = row(
            button("Another seed", self._reseed, "dice-multiple-outline"),
            button("Preview", self.preview, "eye-outline"),
            STRETCH,
        )
        about = prose(intro, "muted")
        side = holding(column(about, self.form, buttons, 4, self._name, self._figures, STRETCH))
        side.setFixedWidth(400)
        super().__init__(
            parent, title, verb, lambda: keep(self._plan()), (row(side, (self.view, 1), gap=16), 1), width=900
        )
        self.buttons.insertWidget(0, self._take_offer)
        self._take_offer.hide()
        self.resize(
            min(1200, max(900, parent.window().width() - 80)), max(600, min(800, parent.window().height() - 48))
        )
        self.view.setAccessibleName("Preview of the map")
        self.form.show_values(
            {
                "realm": "principality",
                "density": book.world.usual_density,
                "seed": _any_seed(),
                "region": True,
                **values,
            }
        )
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._follow)
        self.form.typing.connect(self._pause.start)
        self.finished.connect(self._pause.stop)

    def begin(self) -> None:
        self.open()
        self._follow()

    def _plan(self) -> WorldPlan:
        self._pause.stop()
        values = self.form.values()
        if not self._planned or self._planned[0] != values:
            wish = Wish(**{key: value for key, value in values.items() if key in Wish.__annotations__})
            plan = run_long(self, "Working out the realm", lambda progress: self._planner(wish, values, progress))
            if plan is None:
                raise Cancelled
            self._planned = values, plan
        return self._planned[1]

    def _follow(self) -> None:
        if self.form.fields["realm"].value() == _SLOW:
            self._show_words("", "An empire takes some seconds to work out. Press Preview to see it first.")
        else:
            self.preview()

    def preview(self) -> None:
        try:
            plan = self._plan()
        except Cancelled:
            self._show_words("", "")
        except Refusal as refusal:
            self._show_words("", "")
            self.show_refusal(refusal)
        else:
            self.show_refusal(None)
            self._show_words(*summary(plan, self._book))
            self.view.setVisible(plan.base is not None)
            if plan.base:
                self.view.show_atlas(Atlas(plan.chart(), Layers(tier=None if plan.lord_id else 2)))

    def _show_words(self, name: str, figures: str) -> None:
        self._name.setText(name)
        self._figures.setText(figures)

    def show_refusal(self, refusal: Refusal | None) -> None:
        super().show_refusal(refusal)
        self._offer = refusal.offer if isinstance(refusal, DoesNotFit) else None
        self._take_offer.setVisible(self._offer is not None)
        if self._offer:
            retitle(self._take_offer, f"Use {describe(*self._offer, self._book.world)}")

    def change(self, **values: Any) -> None:
        self._planned = None  # a selection may differ within the same corners
        self.form.reset(values)
        self._follow()

    def _use_offer(self) -> None:
        if self._offer:
            self.change(realm=self._offer[0], vassals=self._offer[1])

    def _reseed(self) -> None:
        self.change(seed=_any_seed())
