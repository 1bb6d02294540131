"""The dialogs that found a syndicate, pay for it, and change its boss."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.guilds import actions, management_actions, member_actions, queries
from acks_desktop.campaign.land.markets.queries import market_names
from acks_desktop.core.money import gp
from acks_desktop.store.tables.guilds import Syndicate
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.subjects import aloud, foretell
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, Typed, money_field, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import ask


class Management(Acting):
    def __init__(self, desk: Desk, parent: QWidget, added: Callable[[int], object]) -> None:
        super().__init__(desk)
        self.setParent(parent)
        self.hide()
        self._added = added
        self._rules = desk.book.guilds

    def _boss_field(self, title: str = "Boss", but: int | None = None) -> Field:
        with self.desk.read() as view:
            return Choice("boss_id", title, queries.possible_bosses(view, but), searchable=True)

    def _market_field(self) -> Field:
        with self.desk.read() as view:
            return Choice("market_id", "Base of operations", market_names(view), searchable=True)

    def found(self) -> None:
        def submit(given: dict[str, Any]) -> None:
            self._added(self.do("Found a syndicate", actions.found_syndicate, **given))

        fields = [
            Typed("name", "Name", placeholder="The app makes one up"),
            self._boss_field(),
            self._market_field(),
            money_field("hideout", "The hideout's value"),
            real_dice_field(self._rules.first_followers),
            Tick(
                "built",
                "It is already built",
                hint=f"Otherwise it is paid for now, and {gp(self._rules.built_a_day)} is built a day.",
            ),
        ]
        intro = f"From level {self._rules.followers_from}, a hideout draws {self._rules.first_followers} followers."
        ask(self, "Found a syndicate", "Found", fields, submit, {"hideout": min(self._rules.hideouts)}, intro=intro)

    def add_npc(self) -> None:
        def submit(given: dict[str, Any]) -> None:
            guild = actions.NpcGuild(given.pop("market_id", 0), **given)
            self._added(self.do("Add an NPC guild", actions.add_npc_guilds, [guild])[0])

        fields = [
            self._market_field(),
            whole_field("members", "Members", placeholder="By the market's class"),
            Typed("name", "Name", placeholder="The app makes one up"),
            Typed("boss_name", "Boss", placeholder="The app makes one up"),
            Tick("independent", "The city is in no realm"),
        ]
        intro = "It is a line of figures from the book's table, until you open it or somebody takes it over."
        ask(self, "Add an NPC guild", "Add", fields, submit, intro=intro)

    def entries(self, syndicate: Syndicate) -> dict[str, Callable[[], object]]:
        tended = {
            "Enlarge the hideout…": self._enlarge,
            "Pay for healing…": self._pay,
            "Test the members' loyalty…": self._try_loyalty,
        }
        always = {"Appoint a boss…": self._appoint, "Change of management…": self._take_over, "Disband": self._disband}
        return {
            text: partial(chosen, syndicate)
            for text, chosen in (always if syndicate.members else tended | always).items()
        }

    def _enlarge(self, syndicate: Syndicate) -> None:
        intro = f"The boss pays now, and {gp(self._rules.built_a_day)} is built a day."
        self.ask_to(
            "Enlarge the hideout",
            "Build",
            [money_field("amount", "Amount")],
            actions.enlarge_hideout,
            syndicate.id,
            intro=intro,
        )

    def _pay(self, syndicate: Syndicate) -> None:
        fields = [money_field("amount", "Amount"), Typed("memo", "For", placeholder="Healing")]
        intro = "It counts against this month's hijink income."
        self.ask_to("Pay for members", "Pay", fields, actions.pay_for_members, syndicate.id, intro=intro)

    def _try_loyalty(self, syndicate: Syndicate) -> None:
        fields = [
            whole_field("modifier", "Modifier"),
            real_dice_field(f"{self.desk.book.hirelings.reaction_roll} a crew"),
        ]
        intro = "Each crew rolls on Henchman Loyalty, with the boss's Charisma. Those who resign or turn hostile leave."
        self.ask_to(
            "Test their loyalty",
            "Roll",
            fields,
            aloud(member_actions.try_loyalty),
            syndicate.id,
            values={"modifier": 0},
            intro=intro,
        )

    def _appoint(self, syndicate: Syndicate) -> None:
        intro = (
            "Nobody rolls. A henchman of the present boss becomes an underboss, and the syndicate stays in the guild."
        )
        fields = [self._boss_field("New boss", syndicate.boss_id)]
        self.ask_to("Appoint a boss", "Appoint", fields, management_actions.appoint_boss, syndicate.id, intro=intro)

    def _take_over(self, syndicate: Syndicate) -> None:
        def describe(view: View, given: dict[str, Any]) -> str:
            bonus = queries.takeover_bonus(
                view, syndicate, view.get(Character, given["boss_id"] or 0), given["modifier"]
            )
            return f"Each roll is at {bonus.text}. " + bonus.sums

        fields = [
            self._boss_field("New boss", syndicate.boss_id),
            whole_field("modifier", "Reputation and gifts"),
            whole_field("batch", "Members to a roll"),
            real_dice_field(f"{self._rules.takeover.roll} a roll"),
        ]
        intro = "For one who has killed, exiled or imprisoned the boss. Who means to betray is shown only to you."
        form = self.ask_to(
            "Change of management",
            "Roll",
            fields,
            aloud(management_actions.take_over),
            syndicate.id,
            values={"modifier": 0, "batch": 1},
            intro=intro,
        )
        foretell(self.desk, form, describe)

    def _disband(self, syndicate: Syndicate) -> None:
        self.do(f"Disband {syndicate.name}", actions.disband, syndicate.id)
