"""A mage's dungeons: digging them, what lairs in them, and the harvest."""

from contextlib import suppress
from typing import Any

from acks_desktop.campaign.base.naming import names_by_id
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research import dungeon_actions
from acks_desktop.campaign.magic.research.dungeons import denizens_of, dungeon_report, dungeons_for, strength
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.rules.research.dungeons import digging
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.research import Denizen, SanctumDungeon
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.research.page import CasterPage
from acks_desktop.ui.widgets import choices
from acks_desktop.ui.widgets.basics import STRETCH, button, column, holding, prose, row
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, Typed, money_field, whole_field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, Layout, figure_column, gold_column
from acks_desktop.ui.widgets.tables import Table

_STANDINGS = {"lair": "", "master": " (rules others)", "waiting": " (at the door)"}


class DungeonsPage(CasterPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        self._terrains = {key: each.name for key, each in desk.book.maps.terrains.items() if not each.water}
        self._which = Choice("dungeon", "Dungeon", {})
        self._which.typing.connect(self._turn)
        self.cards = why.cards(4)
        fields = [
            Typed("name", "Name"),
            Choice("terrain", "Terrain", self._terrains),
            whole_field("rooms", "Rooms"),
            money_field("bait", "Treasure as bait"),
            Tick("hired", "Hired as garrison"),
        ]
        self.form = Form(fields, len(fields), self._edit)
        columns: list[Column[Denizen]] = [
            Column("Lair, from the deepest", lambda each: each.name + _STANDINGS[each.standing]),
            Column("Alignment", lambda each: each.alignment.title(), width=88),
            figure_column("Number", lambda each: each.number, 68),
            figure_column("XP in all", strength, 76),
            gold_column("Treasure", lambda each: each.treasure, 96),
        ]
        self.lairs = Table("Lairs", Layout(columns, lambda each: each.id), empty="Nothing lairs here yet.")
        self._harvest = button("Harvest…", self._ask_harvest, "bone")
        self.lairs.enables(self._harvest)
        tools = row(
            self._harvest,
            button("Add monsters…", self._add, "plus"),
            STRETCH,
            button("Seal it", self._seal, "delete-outline"),
        )
        self._detail = holding(column(row(*((card, 1) for card in self.cards)), self.form, (self.lairs, 1), tools))
        purpose = (
            "Monsters come to lair in a mage's dungeon, to be harvested for parts. The peasants will want more guards."
        )
        self._purpose = holding(column(prose(purpose, "muted"), STRETCH))
        top = row((self._which.widget, 1), button("Dig a dungeon…", self._dig, "shovel"), STRETCH)
        self.setLayout(column(top, (self._detail, 1), (self._purpose, 1)))

    def fill(self, view: View) -> None:
        caster = self.subject
        self._which.set_options(dungeons_for(view, caster.id))
        chosen = self._which.value()
        for widget, shown in ((self._which.widget, chosen), (self._detail, chosen), (self._purpose, not chosen)):
            widget.setVisible(bool(shown))
        if chosen:
            dungeon = view.get(SanctumDungeon, chosen)
            for card, (line, note) in zip(self.cards, dungeon_report(view, dungeon), strict=True):
                card.show_line(line, note)
            self.form.show_values(dungeon.model_dump(), chosen)
            self.lairs.show_rows(denizens_of(view, chosen))

    def _turn(self) -> None:
        with self.desk.read() as view:
            self.fill(view)

    def _edit(self, field: Field, value: Any) -> None:
        title = f"Dungeon: {field.title.lower()}"
        dungeon_id = self._which.value()
        if field.key == "bait":
            self.do(title, dungeon_actions.set_bait, dungeon_id, self.who, value)
        else:
            self.do(title, dungeon_actions.edit_dungeon, dungeon_id, **{field.key: value})

    def _dig(self) -> None:
        with self.desk.read() as view:
            domains = names_by_id(view, "domain")
            ruled = view.first(Domain, ruler_id=self.who)
        fields = [
            Typed("name", "Name"),
            Choice("domain_id", "Domain", domains, searchable=True),
            Choice("terrain", "Terrain", self._terrains),
            whole_field("rooms", "Rooms"),
            whole_field("squares", "10′ squares", hint="Of rooms and corridors."),
            money_field("fittings", "Doors, stairs and traps", placeholder="None"),
            Tick("standing", "Already dug and paid for"),
        ]
        values = {"domain_id": ruled and ruled.id, "terrain": "hills", "rooms": 12, "squares": 60}
        form = self.ask_to("Dig a dungeon", "Dig", fields, dungeon_actions.dig_dungeon, self.who, values=values)
        note = form.add_note()

        def quote() -> None:
            with suppress(Refusal):
                cost, days = digging(
                    max(0, form.fields["squares"].value()), max(0, form.fields["fittings"].value() or 0), self.desk.book
                )
                note.setText(f"It costs {cost.text}, with its engineers, and takes {count(days.value, 'day')}.")

        form.typing.connect(quote)
        quote()

    def _add(self) -> None:
        with self.desk.read() as view:
            fields = [
                Choice("monster", "Monster", choices.monsters(view), searchable=True),
                whole_field("number", "Number"),
            ]
        self.ask_to(
            "Add monsters", "Add", fields, dungeon_actions.add_denizens, self._which.value(), values={"number": 1}
        )

    def _ask_harvest(self) -> None:
        if lair := self.lairs.current():
            fields = [
                whole_field("number", "Number"),
                money_field("bounty", "Bounty on each", placeholder="None"),
                Tick("for_parts", "Keep their parts"),
            ]
            values = {"number": lair.number, "for_parts": True}
            self.ask_to(
                f"Harvest: {lair.name}", "Harvest", fields, dungeon_actions.harvest, lair.id, self.who, values=values
            )

    def _seal(self) -> None:
        self.do("Seal the dungeon", dungeon_actions.delete_dungeon, self._which.value())
