"""Knowing when something that was made from the campaign is out of date."""

from collections.abc import Callable, Collection

from acks_desktop.campaign.base.view import View


class Reads:
    """The tables that one thing was last made from, such as a screen or a drawn map."""

    def __init__(self) -> None:
        self.tables: set[str] = set()
        self.is_stale = True

    def note_change(self, tables: Collection[str] | None) -> None:
        """None stands for any table."""
        if tables is None or not self.tables.isdisjoint(tables):
            self.is_stale = True

    def catch_up(self, view: View, make: Callable[[View], object]) -> None:
        """Make it afresh if it is stale. Either way, whatever it is a part of depends on its tables too."""
        if self.is_stale:
            self.is_stale = False
            self.tables.clear()
            view.forget_settings()
            try:
                with view.noting(self.tables):
                    make(view)
            except BaseException:
                self.is_stale = True
                raise
        view.note_tables(self.tables)
