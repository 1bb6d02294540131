"""A character's numbers, live."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.reference.sheets import Sheet
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.numbers import figure, signed
from acks_desktop.rules.roster.combat import Attack
from acks_desktop.rules.roster.trying import attack_key
from acks_desktop.rules.tables.effects import target_name
from acks_desktop.ui.panels.explaining import WhyPanel, marked
from acks_desktop.ui.widgets.basics import STRETCH, column, prose, row, scrolled
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_ATTACKS: list[Column[Attack]] = [
    Column("Weapon", lambda each: each.weapon),
    Column("Use", lambda each: each.use, width=104),
    Column("Throw", lambda each: each.throw.text, width=52, right=True),
    Column("Damage", lambda each: each.damage, width=72, right=True),
    Column("Notes", lambda each: "; ".join(each.notes), ink=lambda _: "muted"),
]


_SITUATION: Column[Line] = Column("When", lambda line: line.why, ink=lambda _: "muted")


class SheetPage(QWidget):
    def __init__(self, why: WhyPanel, ask_to_throw: Callable[[str], object]) -> None:
        super().__init__()
        self.scores = why.cards(6, notes=False)
        self.cards = why.cards(5)
        self.attacks = Table(
            "Attacks", Layout(_ATTACKS, lambda each: (each.weapon, each.use)), sortable=False, empty="No weapons."
        )
        why.watch(self.attacks, self._attack_line)
        self.saves = why.lines_table("Saving throws")
        self.spells = why.lines_table("Spells a day")
        self.throws = why.lines_table("Throws")
        self.other = why.lines_table("Movement and more", value_width=80)
        self.turning = why.lines_table("Undead", value_width=88)
        self.sometimes = why.lines_table("Sometimes", _SITUATION)
        self._ask_to_throw = ask_to_throw
        self._attack_keys: dict[str, str] = {}
        for table in (self.saves, self.throws, self.turning):
            table.opened.connect(self._throw)
        self.attacks.opened.connect(lambda attack: ask_to_throw(attack_key(attack)))
        self._languages = prose("", "muted")
        halves = row(
            (column(self.saves, self.spells, self.other, STRETCH), 1), (column(self.throws, self.turning, STRETCH), 1)
        )
        page = column(
            *(row(*((card, 1) for card in cards)) for cards in (self.cards, self.scores)),
            self.attacks,
            halves,
            self.sometimes,
            self._languages,
            STRETCH,
        )
        page.setContentsMargins(0, 0, 4, 0)
        self.setLayout(column(scrolled(page)))

    def _throw(self, line: Line) -> None:
        if line.unit is Unit.THROW and not line.word:
            self._ask_to_throw(self._attack_keys.get(line.label) or line.key or line.label)

    def _attack_line(self) -> Line | None:
        """The throw, or the damage bonus if that is the cell selected."""
        attack = self.attacks.current()
        if attack is None:
            return None
        line = attack.bonus if self.attacks.currentIndex().column() == 3 else attack.throw
        return replace(line, label=f"{attack.weapon}: {line.label.lower()}")

    def show_subject(self, view: View, sheet: Sheet) -> None:
        stats = sheet.stats
        who = sheet.character
        for card, (key, line) in zip(self.scores, stats.scores.items(), strict=True):
            card.show_line(
                line,
                figure=f"{line.text}  {signed(stats.modifiers[key]) if stats.modifiers[key] else ''}".strip(),
                caption=key.upper(),
            )
        hp, ac, attack, initiative, xp = self.cards
        if who.damage:
            hp.show_line(stats.hp, f"of {marked(stats.hp)}", figure(stats.hp.value - who.damage))
        else:
            hp.show_line(stats.hp)
        ac.show_line(stats.ac)
        attack.show_line(stats.attack)
        initiative.show_line(stats.initiative)
        following = f"next: {figure(sheet.next_xp)}" if sheet.next_xp else "top level"
        xp.show_line(stats.xp_adjustment, following, figure(who.xp), f"XP, +{stats.xp_adjustment.text}")
        self._attack_keys = {stats.melee.label: "attack.melee", stats.missile.label: "attack.missile"}
        move = stats.movement
        backstab = [stats.backstab] if stats.backstab.value else []
        for table, rows in (
            (self.saves, [*stats.saves.values(), stats.against_magic]),
            (self.spells, list(stats.spell_slots)),
            (self.throws, [stats.melee, stats.missile, *stats.throws.values()]),
            (
                self.other,
                [
                    move.load,
                    move.exploration,
                    move.combat,
                    move.running,
                    move.miles,
                    stats.surprise,
                    stats.cleaves,
                    *backstab,
                ],
            ),
            (self.turning, list(stats.turning.lines) if stats.turning else []),
            (
                self.sometimes,
                [
                    replace(line, label=target_name(target), why=f"{line.why} ({line.label})", key=f"{place}")
                    for place, (target, line) in enumerate(stats.situational)
                ],
            ),
        ):
            table.show_rows(rows)
            table.fit_height()
            table.setVisible(bool(rows))
        self._languages.setText(f"Languages: {', '.join(sheet.languages)}")
        self.attacks.show_rows(stats.attacks)
        self.attacks.fit_height()
