"""Creating, opening and closing campaigns."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from acks_desktop.core.errors import Cancelled, DamagedFile, NotACampaign, Refusal
from acks_desktop.core.paths import data_folder
from acks_desktop.ui.widgets.messages import ask_to_open, ask_to_save, tell
from acks_desktop.ui.widgets.progress import run_long

if TYPE_CHECKING:
    from acks_desktop.campaign.adventure.world.plans import WorldPlan
    from acks_desktop.campaign.base.door import Campaign

CAMPAIGNS = "Campaigns (*.acks)"


def _wake_the_frontier(campaign: "Campaign") -> None:
    from acks_desktop.campaign.base.settings_actions import set_options

    if campaign.system == "acks":
        with campaign.step("The frontier acts") as tx:
            set_options(tx, frontier=True)


class Files:
    def __init__(
        self, window: QWidget, show: Callable[["Campaign | None"], None], go_on_in: Callable[["Campaign"], None]
    ) -> None:
        """`go_on_in` shows a copy of the open campaign."""
        self._window = window
        self._show = show
        self._go_on_in = go_on_in

    def _take(self, title: str, make: Callable[[], "Campaign"], path: Path | None = None) -> None:
        """If it fails, whatever was open stays open, and any backups of the file at `path` are offered."""
        from acks_desktop.campaign.base.restoring import shelf_of, shelves

        try:
            self._show(run_long(self._window, title, lambda _: make(), cancellable=False))
        except Refusal as refusal:
            if path and isinstance(refusal, DamagedFile | NotACampaign) and shelf_of(path) in shelves():
                self.restore(path, str(refusal).partition(" To go back")[0])
            else:
                tell(self._window, "The campaign cannot be opened", str(refusal))

    def restore(self, campaign: Path | None = None, trouble: str = "") -> None:
        from acks_desktop.ui.shell.restore import Restore

        Restore(self._window, campaign, self.open, trouble).open()

    def open(self, path: Path) -> None:
        from acks_desktop.campaign.base.door import Campaign

        self._take(f"Opening {path.name}", lambda: Campaign.open(path), path)

    def choose(self) -> None:
        if path := ask_to_open(self._window, "Open a campaign", CAMPAIGNS):
            self.open(path)

    def save_copy(self, campaign: "Campaign") -> None:
        """And play on in the copy."""
        name = f"{campaign.path.stem} (copy).acks"
        if not (path := ask_to_save(self._window, "Save a copy", name, CAMPAIGNS, replace=False)):
            return

        def make(_: object) -> "Campaign":
            campaign.save_copy(path)
            return campaign.open(path)

        try:
            copy = run_long(self._window, "Saving a copy", make, cancellable=False)
        except Refusal as refusal:
            tell(self._window, "The copy cannot be saved", str(refusal))
        else:
            assert copy
            self._go_on_in(copy)

    def new(self, system: str = "acks") -> None:
        from acks_desktop.campaign.base.door import Campaign

        if path := ask_to_save(self._window, "New campaign", "My campaign.acks", CAMPAIGNS, replace=False):
            self._take("Creating the campaign", lambda: Campaign.create(path, fill=_wake_the_frontier, system=system))

    def new_world(self) -> None:
        from acks_desktop.campaign.adventure.world.actions import create_world
        from acks_desktop.rules.rulebook import standard_rulebook
        from acks_desktop.ui.dialogs.world_generation import ask_for_world

        def keep(plan: "WorldPlan") -> None:
            path = ask_to_save(self._window, "New world", f"{plan.name}.acks", CAMPAIGNS, replace=False)
            made = path and run_long(
                self._window, "Creating the world", partial(create_world, path, plan, frontier=True)
            )
            if not made:
                raise Cancelled
            self._show(made)

        ask_for_world(self._window, standard_rulebook(), keep)

    def demo(self) -> None:
        """A fresh copy each time, so that what was played in an earlier one is never lost."""
        from acks_desktop.campaign.demos.ready_made import create_demo

        folder = data_folder() / "campaigns"
        names = (folder / f"Demo{f' {number}' if number > 1 else ''}.acks" for number in count(1))

        def make() -> "Campaign":
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise Refusal(f"{folder} cannot be created: {error.strerror}.") from None
            return create_demo(next(path for path in names if not path.exists()))

        self._take("Building the demo", make)

    def close(self) -> None:
        self._show(None)
