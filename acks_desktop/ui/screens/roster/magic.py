"""Spells a day, the repertoire and the spell book."""

from functools import partial
from typing import Any

from acks_desktop.campaign.adventure.casting.offer import User
from acks_desktop.campaign.adventure.casting.spells import key_of
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.actions import study_spell
from acks_desktop.campaign.people.health.actions import rest
from acks_desktop.campaign.people.roster import spell_actions as actions
from acks_desktop.campaign.people.roster.repertoire import SpellRow, forms_open_to
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, divide_up, ordinal
from acks_desktop.rules.roster.magic import study_needs
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.store.tables.roster import KnownSpell
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.abilities import ask_for_effects
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.roster.page import CharacterPage
from acks_desktop.ui.screens.roster.spell_list import SpellList
from acks_desktop.ui.widgets.basics import (
    Entries,
    button,
    column,
    command,
    label,
    menu_button,
    prose,
    row,
    set_entries,
    yielding,
)
from acks_desktop.ui.widgets.fields import Choice, Notes, Tick, Typed, real_dice_field
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_COLUMNS: list[Column[SpellRow]] = [
    Column("Spell", lambda each: each.name, width=232),
    Column("Level", lambda each: each.level, ordinal, 52, True),
    Column("Status", lambda each: each.status, width=96, ink=lambda each: "" if each.can_cast else "muted"),
    Column("Signature", lambda each: each.known and each.known.signature, ink=lambda _: "muted"),
]


class MagicPage(CharacterPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        self._cards = why.cards(
            max(len(kind.magic.spells_per_day[-1]) for kind in desk.book.classes.values() if kind.magic)
        )
        self.table = Table("Spells", Layout(_COLUMNS, lambda each: each.name), empty="No spells.")
        self._about = prose()
        self._book = yielding(label("", "muted"))
        self._cast = button("Cast…", self._cast_current, "creation")
        self._rest = button(
            "Rest",
            lambda: self.do("Rest", rest, self.who),
            "sleep",
            hint="A night's rest, and an hour of study or prayer",
        )
        self._spells = menu_button("Repertoire", {})
        self._spell = menu_button("Spell", {})
        buttons = row(self._cast, self._rest, (self._book, 1), self._spells, self._spell)
        self.setLayout(column(row(*((card, 1) for card in self._cards)), buttons, (self.table, 1), self._about))
        self.table.picked.connect(self._offer)
        self.table.opened.connect(command(self._cast_current))

    @property
    def _is_arcane(self) -> bool:
        magic = self.sheet.stats.kind.magic
        return bool(magic and magic.kind == "arcane")

    def fill(self, view: View) -> None:
        sheet = self.sheet
        stats = self.sheet.stats
        known = [each.known for each in sheet.spells if each.known]
        for level, card in enumerate(self._cards, 1):
            card.setVisible(level <= len(stats.spells_per_day))
            if level <= len(stats.spells_per_day):
                slots = stats.spells_per_day[level - 1]
                cast = sheet.cast[level - 1]
                parts = (
                    Line(
                        f"{stats.kind.name}, level {sheet.character.level}",
                        slots,
                        Unit.PLAIN,
                        marks=stats.spell_slots[level - 1].marks,
                    ),
                    Line("Cast today", -cast),
                )
                held = sum(each.in_repertoire and each.level == level for each in known)
                knows = f"knows {held} of {stats.repertoire[level - 1]}" if stats.repertoire else "left today"
                why = (
                    "The repertoire has as many places as spells a day, plus the Intelligence bonus."
                    if stats.repertoire
                    else ""
                )
                card.show_line(
                    Line(f"{ordinal(level)} level", slots - cast, Unit.PLAIN, why, "Casting Spells", parts=parts),
                    knows,
                    f"{slots - cast} of {slots}",
                )
        pages = sum(each.level for each in known if each.in_book)
        books = count(divide_up(pages, view.book.characters.spell_books.pages), "book")
        self._book.setText(
            f"{count(pages, 'page')} in {books}"
            if self._is_arcane
            else ""
            if stats.kind.magic
            else "This class casts no spells."
        )
        self._rest.setEnabled(any(sheet.cast))
        self.table.show_rows(sheet.spells)
        set_entries(self._spells, self._repertoire_entries(known) if stats.kind.magic else {})
        self._offer()

    def _repertoire_entries(self, known: list[KnownSpell]) -> Entries:
        entries: Entries = {"Add a spell…": self._add}
        if self._is_arcane:
            lost = any(not each.in_book for each in known)
            entries = {"Choose from a list…": lambda: SpellList(self.desk, self, self.sheet).open()} | entries
            entries["Roll starting spells…"] = self._roll_starting
            entries["Fill the repertoire at random"] = partial(
                self.do, "Roll spells", actions.roll_repertoire, self.who
            )
            title = "The spell book is recovered" if lost else "The spell book is lost"
            entries[title] = partial(self.do, title, actions.set_book_lost, self.who, not lost)
        return entries

    def _offer(self) -> None:
        spell = self.table.current()
        entries = Entries()
        self._cast.setEnabled(spell is not None)
        self._about.setText(spell.description if spell else "")
        if spell:
            entries["Signature…"] = partial(self._sign, spell)
        if spell and (known := spell.known):
            if not known.key:
                entries["Effects…"] = partial(self._give_effects, known)
            if self._is_arcane and not (known.in_book and known.in_repertoire):
                entries["Rewrite…" if not known.in_book else "Learn or swap in…"] = partial(self._study, known)
            title = "Drop from the repertoire" if known.in_repertoire and self._is_arcane else "Remove"
            entries[title] = partial(self.do, f"Drop {known.name}", actions.drop_spell, known.id)
        set_entries(self._spell, entries)

    def _give_effects(self, spell: KnownSpell) -> None:
        ability = Ability.model_validate(spell.does[0] if spell.does else {})
        ask_for_effects(
            self, f"The effects of {spell.name}", ability, partial(actions.set_spell_effects, name=spell.name)
        )

    def _cast_current(self) -> None:
        from acks_desktop.ui.panels.casting import CastDialog

        if spell := self.table.current():
            CastDialog(self, self.desk, {User(self.who): self.sheet.character.name}, key_of(spell.name)).open()

    def _add(self) -> None:
        with self.desk.read() as view:
            forms = {form.name: form for form in forms_open_to(view, self.sheet.character)}
        name = Choice(
            "name",
            "Spell",
            {key: f"{key} ({ordinal(form.level)})" for key, form in forms.items()},
            free=True,
            completes=True,
        )
        levels = {level: ordinal(level) for level in range(1, self.desk.book.research.spells.highest + 1)}
        fields = [
            name,
            Choice("level", "Level, if it is not listed", levels),
            Notes("description", "What it does", height=112),
        ]
        if self._is_arcane:
            fields.append(
                Tick("in_repertoire", "In the repertoire at once", hint="Otherwise only its formula is in the book.")
            )
        form = self.ask_to("Add a spell", "Add", fields, actions.add_spell, self.who, values={"in_repertoire": True})

        def follow() -> None:
            listed = forms.get(name.value())
            form.reset({"level": listed.level, "description": listed.description} if listed else {"description": ""})
            for key in ("level", "description"):
                form.fields[key].widget.setEnabled(listed is None)

        name.typing.connect(follow)

    def _roll_starting(self) -> None:
        book = self.desk.book
        first = {
            key: book.spells[key].name
            for key in (*book.characters.spell_books.first_spells, *book.spell_tables.lists["arcane"][0])
        }
        dice = f"{max(0, self.sheet.stats.modifiers['int'])}d{len(book.spell_tables.lists['arcane'][0])}"
        intro = "You choose one. Each point of Intelligence bonus rolls another, and a duplicate is lost."
        self.ask_to(
            "Starting spells",
            "Roll",
            [Choice("first", "First spell", first), real_dice_field(dice)],
            actions.roll_starting_spells,
            self.who,
            intro=intro,
        )

    def _sign(self, spell: SpellRow) -> None:
        values = {"signature": spell.known.signature if spell.known else ""}
        self.ask_to(
            f"The signature of {spell.name}",
            "Apply",
            [Typed("signature", "How it looks and sounds")],
            actions.set_signature,
            self.who,
            spell.name,
            values=values,
        )

    def _study(self, known: KnownSpell) -> None:
        def needs(study: str) -> str:
            cost, days = study_needs(study, known.level, self.desk.book.characters.spell_books)
            return f"{count(days, 'day')}{f' and {gp(cost)}' if cost else ''}"

        options: dict[Any, str] = {None: f"Nothing: {needs('learn' if known.in_book else 'rewrite')}"}
        if known.in_book:
            options |= {
                each.known.id: f"{each.name}: {needs('swap')}"
                for each in self.sheet.spells
                if each.known and each.known.in_repertoire and each.level == known.level
            }
        intro = "The work goes in the caster's queue, on the Research screen."
        self.ask_to(
            f"Study {known.name}",
            "Queue it",
            [Choice("replaces_id", "In place of", options)],
            study_spell,
            known.id,
            intro=intro,
        )
