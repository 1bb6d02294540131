"""Sinkholes of evil."""

from functools import partial

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.sinkholes import actions
from acks_desktop.campaign.land.sinkholes.coming import coming
from acks_desktop.campaign.records.maps.placing import hex_of
from acks_desktop.rules.house_rules.marks import with_marks
from acks_desktop.rules.sinkholes import effects_of, extents, grade_of, under_bless, yearly_chance
from acks_desktop.store.tables.sinkholes import Sinkhole
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.list_page import ListPage
from acks_desktop.ui.panels.sinkholes import SOURCES_AT_FIRST, source_fields
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    empty_page,
    fixed,
    label,
    menu_button,
    prose,
    row,
    scrolled,
    show_lines,
    yielding,
)
from acks_desktop.ui.widgets.fields import Tick, Typed, money_field, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table


class SinkholesPage(ListPage[Sinkhole]):
    def __init__(self, desk: Desk) -> None:
        rules = desk.book.further.sinkholes
        layout: Layout[Sinkhole] = Layout(
            (
                Column("Place", lambda each: each.name),
                Column("Grade", lambda each: (grade_of(each, rules) or "clean").capitalize(), width=84),
            ),
            key=lambda each: each.id,
        )
        super().__init__(desk, Table("Sinkholes", layout))
        self._why = WhyPanel(desk)
        self._title = yielding(label("", "title"))
        self._about = prose("", "muted")
        self._risings = prose(role="notice")
        self._cards = self._why.cards(3, notes=False)
        ticks = [
            Tick("shadowed", "The dead have shadowed it"),
            Tick("cremated", "Cremated by a Lawful priest"),
            Tick("forsaken", "Forsaken"),
        ]
        fields = [
            Typed("name", "Name"),
            Typed("hex", "Hex", placeholder="On no map"),
            money_field("shrine", "A Lawful shrine worth"),
            *source_fields(),
            *ticks,
        ]
        self._form = self.editing(fields, 3, actions.edit_sinkhole)
        effects: Layout[tuple[str, str]] = Layout(
            (Column("Here", lambda each: each[0]), Column("Effect", lambda each: each[1])), key=lambda each: each[0]
        )
        self._effects = Table("Effects", effects, sortable=False, empty="It is clean.")
        dispel = {
            f"On the {source}": partial(self._do, "Dispel evil", actions.dispel_evil, source)
            for source in ("altar", "dead")
        }
        buttons = row(
            button("Leave corpses…", self._ask_for_corpses, "grave-stone"),
            button("Burn the corpses", partial(self._do, "Burn the corpses", actions.burn_corpses), "fire"),
            menu_button("Dispel evil", dispel, "white-balance-sunny"),
            STRETCH,
            button(
                "Delete", partial(self._do, "Delete a sinkhole", actions.delete_sinkhole), "trash-can-outline", "quiet"
            ),
        )
        detail = column(
            column(self._title, self._about, gap=0),
            row(*((card, 1) for card in self._cards)),
            self._form,
            buttons,
            self._risings,
            self._effects,
            STRETCH,
        )
        purpose = (
            "Chaotic altars and places of death corrupt their ground. That hinders turning in a fight on the "
            "hex, helps necromancy, and allows blood sacrifice."
        )
        self.arrange(
            fixed(column(self.table, button("New place…", self._ask_for_place, "plus")), 250),
            (scrolled(detail), 1),
            self._why,
            empty=empty_page(
                "grave-stone",
                "No sinkhole of evil",
                purpose,
                button("New place…", self._ask_for_place, "plus", "primary"),
            ),
        )

    def _do(self, title: str, action: object, *arguments: str) -> None:
        self.do(title, action, self.current_id, *arguments)  # type: ignore[arg-type]

    def load_rows(self, view: View) -> list[Sinkhole]:
        return view.all(Sinkhole)

    def show_detail(self, view: View, current: Sinkhole | None) -> None:
        if current is None:
            return
        rules = view.book.further.sinkholes
        grade = grade_of(current, rules)
        chance = with_marks(lambda book: yearly_chance(current, book.further.sinkholes), view.book)
        reach = with_marks(lambda book: extents(current, book.further.sinkholes), view.book)
        about = (
            f"{grade.capitalize()}; under bless or holy water, {under_bless(grade, rules) or 'clean'}."
            if grade
            else "Clean."
        )
        if chance.value and not current.shadowed:
            about += f" Its dead are next thrown for on {view.calendar.show(current.check_day)}."
        self._title.setText(current.name)
        self._about.setText(about)
        for card, line in zip(self._cards, (*reach, chance), strict=True):
            card.show_line(line)
        self._form.show_values(current.model_dump() | {"hex": hex_of(view, current)}, current.id)
        self._effects.show_rows(effects_of(grade, view.book) if grade else [])
        self._effects.fit_height(2)
        risings = (each for each in coming(view) if each.link and each.link.id == current.id)
        show_lines(self._risings, [f"{each.text} on {view.calendar.show(each.day or 0)}." for each in risings])
        self._why.refresh(None)

    def _ask_for_place(self) -> None:
        self.ask_to_add(
            "New place of evil",
            "Add",
            [Typed("name", "Name"), *source_fields(), *self.place_fields()],
            actions.add_sinkhole,
            SOURCES_AT_FIRST,
        )

    def _ask_for_corpses(self) -> None:
        def leave(given: dict[str, object]) -> None:
            show_lines(self._risings, [self.do("Leave corpses", actions.leave_corpses, self.current_id, **given)])

        ask(
            self,
            "Leave corpses",
            "Throw for them",
            [whole_field("corpses", "Unburned corpses"), real_dice_field("d100")],
            leave,
        )
