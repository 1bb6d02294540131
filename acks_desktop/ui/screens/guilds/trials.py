"""Prisoners who await trial, and the verdicts on the others."""

from typing import Any

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.guilds import docket, queries, trial_actions
from acks_desktop.campaign.land.guilds.docket import Case
from acks_desktop.campaign.land.guilds.members import defence_with
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, signed
from acks_desktop.rules.guilds.trials import PAYMENTS
from acks_desktop.rules.tables.guilds import Court
from acks_desktop.store.tables.guilds import Syndicate
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.subjects import ExplainedPage, foretell
from acks_desktop.ui.widgets.basics import STRETCH, button, column, row
from acks_desktop.ui.widgets.fields import Choice, Field, real_dice_field, whole_field
from acks_desktop.ui.widgets.models import Column, Layout, gold_column
from acks_desktop.ui.widgets.tables import Table


def defence_fields(court: Court, rulers: dict[int | None, str]) -> list[Field]:
    return [
        Choice(
            "attorney",
            "Attorney",
            {rank: f"Rank {rank}, for {gp(fee)}" if rank else "None" for rank, fee in enumerate(court.attorneys)},
        ),
        Choice(
            "bribe",
            "Bribe",
            {bonus: f"{signed(bonus)}, for {gp(cost)}" if bonus else "None" for bonus, cost in enumerate(court.bribes)},
        ),
        Choice("interpleader_id", "Interpleader", rulers),
        Choice("payment", "If convicted", PAYMENTS),
    ]


class TrialsPage(ExplainedPage[Syndicate]):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        self._court = court = desk.book.guilds.court
        columns: list[Column[Case]] = [
            Column("Who", lambda each: each.who, width=152, symbol=lambda each: "check" if each.verdict else "gavel"),
            Column("Charge", lambda each: court.crimes[each.charge].name, width=112),
            self.day_column("Caught", lambda each: each.day),
            Column("Outcome", lambda each: ": ".join(filter(None, (each.verdict or "Awaits trial", each.sentence)))),
            gold_column("Cost", lambda each: each.paid if each.verdict else None, 68),
        ]
        layout = Layout(columns, lambda each: each.id)
        self.table = Table("Trials", layout, empty="Nobody has been caught.")
        self.explains(self.table, self._explain)
        self.table.opened.connect(lambda each: None if each.verdict else self._try())
        buttons = [
            button("Stand trial…", self._try, "gavel", "primary", "For those who are selected"),
            button(
                "Free them",
                self._free,
                "lock-open-variant-outline",
                hint="As the ruler of the domain may, with no trial",
            ),
            button("Change the charge…", self._recharge),
        ]
        self.table.enables(*buttons, when=lambda each: not each.verdict)
        self.setLayout(column(row(*buttons, STRETCH), self.table))

    def fill(self, view: View) -> None:
        self.table.show_rows(docket.cases(view, self.subject.id))

    def _explain(self, case: Case) -> Line | None:
        if case.verdict:
            return docket.explain_verdict(case)
        try:
            with self.desk.read() as view:
                return docket.outlook(view, case.id)
        except Refusal:  # it has been settled or undone while another tab was open
            return None

    def _waiting(self) -> list[int]:
        return [each.id for each in self.table.selected() or [self.table.chosen()] if not each.verdict]

    def _try(self) -> None:
        def describe(view: View, given: dict[str, Any]) -> str:
            terms = (given[key] for key in ("attorney", "bribe", "payment", "interpleader_id", "evidence"))
            found = docket.outlook(view, ids[0], defence_with(view, *terms))
            return f"{found.label} is at {found.text}: {found.sums}.\n{found.why}"

        ids = self._waiting()
        court = self._court
        with self.desk.read() as view:
            fields = defence_fields(court, queries.rulers(view))
        fields += [
            whole_field("evidence", "Other evidence"),
            real_dice_field(f"{court.for_accused}, {court.against_accused}, {court.roll}"),
        ]
        title = "Stand trial" if len(ids) == 1 else f"Try {count(len(ids), 'prisoner')}"
        form = self.ask_to(
            title,
            "Hear the verdict",
            fields,
            trial_actions.try_prisoners,
            self.subject.id,
            ids,
            values=self.subject.model_dump() | {"evidence": 0},
        )
        foretell(self.desk, form, describe)

    def _free(self) -> None:
        self.do("Free prisoners", trial_actions.free_prisoners, self.subject.id, self._waiting())

    def _recharge(self) -> None:
        case = self.table.chosen()
        field = Choice(
            "charge",
            "Charge",
            {key: f"{each.name} ({signed(each.severity)})" for key, each in self._court.crimes.items()},
        )
        self.ask_to("Change the charge", "Charge", [field], trial_actions.change_charge, case.id, values=case._asdict())
