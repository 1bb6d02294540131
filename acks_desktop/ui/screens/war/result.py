"""The result of a battle that was fought at the table."""

from collections.abc import Sequence

from acks_desktop.campaign.adventure.war import battle_actions
from acks_desktop.campaign.adventure.war.battles import armies_in
from acks_desktop.campaign.adventure.war.engagements import units_fighting
from acks_desktop.campaign.adventure.war.results import Losses, units_in
from acks_desktop.campaign.adventure.war.sides import commander_of
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import ItemRefusal, Refusal
from acks_desktop.core.numbers import figure, parse_whole
from acks_desktop.store.tables.war import Battle, BattleUnit
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import prose
from acks_desktop.ui.widgets.fields import Choice, Field, Ticks, money_field, real_dice_field
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.grid import Grid
from acks_desktop.ui.widgets.models import Cell, Column, Layout, figure_column

_Row = tuple[BattleUnit, Losses]


class ResultDialog(Dialog):
    def __init__(self, page: Acting, view: View, battle: Battle) -> None:
        self._page = page
        self._battle = battle
        self._rows = {each.id: (each, Losses(dead=each.slain_by_heroes)) for each in units_in(view, battle)}
        titles = {each.row.id: each.title for each in units_fighting(view, battle)}
        columns: list[Column[_Row]] = [
            Column("Troops", lambda each: titles[each[0].id]),
            Column("Side", lambda each: battle.sides[each[0].side]),
            figure_column("Men", lambda each: each[0].men, 64),
            *map(self._losses_column, Losses._fields),
        ]
        self._grid = Grid("Losses", Layout(columns, lambda each: each[0].id), self._take, sortable=False)
        self._grid.show_rows(list(self._rows.values()))
        self._grid.fit_height(2, 10)
        commanders = (commander_of(view, army) for side in (0, 1) for army in armies_in(view, battle, side))
        names = {str(each.id): each.name for each in commanders if each}
        fields: list[Field] = [
            Choice("winner", "Who holds the field", {**dict(enumerate(battle.sides)), None: "Neither"}),
            money_field("spoils", "Spoils", placeholder="Worked out from the losses"),
        ]
        if names:
            fields += [
                Ticks("fallen", "Commanders struck down", names),
                real_dice_field("d20, d6", title="Mortal wound"),
            ]
        self._form = Form(fields)
        self._form.show_values({"winner": 0})
        intro = prose("Type each unit's losses in the whole battle. XP, prisoners and the retreat follow.", "muted")
        super().__init__(
            page, "The result at the table", "Enter", self._enter, intro, self._grid, self._form, width=860
        )

    def _losses_column(self, fate: str) -> Column[_Row]:
        return Column(fate.capitalize(), lambda each: getattr(each[1], fate), figure, 80, True, typed_in=lambda _: True)

    def _take(self, cells: Sequence[Cell[_Row]]) -> None:
        rows = dict(self._rows)
        for place, cell in enumerate(cells):
            unit, losses = rows[cell.row[0].id]
            try:
                number = parse_whole(cell.typed.strip() or "0")
            except Refusal as refusal:
                raise ItemRefusal(refusal, place) from None
            rows[unit.id] = (unit, losses._replace(**{cell.column.title.lower(): number}))
        self._rows = rows
        self._grid.show_rows(list(rows.values()))

    def _enter(self) -> None:
        given = self._form.values()
        self._page.do(
            f"Settle {self._battle.name}",
            battle_actions.enter_result,
            self._battle.id,
            given["winner"],
            {row_id: losses for row_id, (_, losses) in self._rows.items()},
            spoils=given["spoils"],
            fallen=list(map(int, given.get("fallen", ()))),
            real=given.get("real") or (),
        )
