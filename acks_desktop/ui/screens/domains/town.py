"""A domain's town."""

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import town_actions as actions
from acks_desktop.campaign.land.domains.estate import TownReport, town_reports
from acks_desktop.campaign.records.maps.queries import hexes_of
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import figure
from acks_desktop.rules.domains.morale import morale_effects
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.domains.morale import NextRoll, morale_choice
from acks_desktop.ui.screens.domains.page import DomainPage
from acks_desktop.ui.widgets.basics import STRETCH, button, column, holding, prose, row, scrolled_page
from acks_desktop.ui.widgets.fields import Choice, Typed, money_field, whole_field
from acks_desktop.ui.widgets.forms import Form


class TownPage(DomainPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        rules = desk.book.domains
        self._towns: dict[int, TownReport] = {}
        self._which = Choice("town", "Town", {})
        self._place = Choice("place", "Hex", {})
        self._cards = why.cards(3)
        self._next = NextRoll(why)
        self._effects = prose()
        fields = [
            Typed("name", "Name"),
            whole_field("families", "Families"),
            self._place,
            money_field("investment", "Investment a month"),
            money_field("invested", "Invested so far"),
            money_field("garrison_rate", "Garrison a family"),
            morale_choice(rules.morale),
        ]
        self._form = Form(fields, 4, self.editor(actions.edit_town, self._edited))
        self._body = holding(
            column(self._which.widget, row(*((card, 1) for card in self._cards)), self._form, self._effects, self._next)
        )
        self._none = prose(
            f"Founding a town costs {gp(rules.towns.founding)}, and takes {rules.towns.settlers[0]} to "
            f"{rules.towns.settlers[1]} families from the land. It then grows with investment, and has a market.",
            "muted",
        )
        self._remove = button("Remove", self._abandon, "delete-outline", "quiet")
        found = button("Found a town…", lambda: self._ask(founding=True), "home-city-outline")
        enter = button("Enter one that stands…", lambda: self._ask(founding=False))
        self.setLayout(scrolled_page(self._none, self._body, row(found, enter, STRETCH, self._remove)))
        self._which.finished.connect(self._show_town)

    def fill(self, view: View) -> None:
        report = self.subject
        self._towns = {each.town.id: each for each in town_reports(view, report)}
        self._hexes = hexes_of(view, report.domain.id)
        self._which.set_options({key: each.town.name for key, each in self._towns.items()})
        self._which.widget.setVisible(len(self._towns) > 1)
        self._none.setVisible(not self._towns)
        for widget in (self._body, self._remove):
            widget.setVisible(bool(self._towns))
        self._show_town()

    def choose(self, town_id: int) -> None:
        self._which.show_value(town_id)
        self._show_town()

    def _show_town(self) -> None:
        if not self._towns:
            return
        report = self._towns[self._which.value()]
        town = report.town
        (families, net, market) = self._cards
        families.show_line(report.limit, f"of at most {report.limit.text}", figure(town.families), report.size)
        net.show_line(report.net, "in an average month")
        market.show_line(report.market)
        self._place.set_options(({report.place: report.where or "Not on a map"}) | self._hexes)
        self._form.show_values(town.model_dump() | {"place": report.place}, town.id)
        self._effects.setText(
            " ".join(morale_effects(town.families, town.morale, self.desk.book.domains, in_town=True))
        )
        self._next.show_outlook(report.outlook)

    def _edited(self) -> tuple[int, str]:
        town = self._towns[self._which.value()].town
        return town.id, town.name

    def _ask(self, *, founding: bool) -> None:
        fields = [
            Typed("name", "Name"),
            whole_field("families", "Families"),
            Choice("place", "Hex", self._hexes | {None: "Not on a map"}),
        ]
        rules = self.desk.book.domains.towns
        if founding:
            intro = f"The treasury pays {gp(rules.founding)}, and the families leave the land."
            self.ask_to(
                "Found a town",
                "Found",
                fields,
                actions.found_town,
                self.domain.id,
                values={"families": rules.settlers[0]},
                intro=intro,
            )
        else:
            intro = "It costs nothing, and has had enough investment for its size."
            self.ask_to("Enter a town", "Enter", fields, actions.add_town, self.domain.id, intro=intro)

    def _abandon(self) -> None:
        town = self._towns[self._which.value()].town
        self.do(f"Remove {town.name}", actions.abandon_town, town.id)
