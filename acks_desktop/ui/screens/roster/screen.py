"""The roster, beside one character."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from acks_desktop.campaign.adventure.aftermath.estates import is_anything_left
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.naming import ids_named, names_by_id
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.holdings import has_creatures
from acks_desktop.campaign.people.parties.actions import disband_party, form_party, rename_party
from acks_desktop.campaign.people.proficiencies.pursuits import openings_of, pursuits_of
from acks_desktop.campaign.people.roster import creation_actions as actions
from acks_desktop.campaign.people.roster.actions import delete_character
from acks_desktop.campaign.people.roster.queries import roster_rows
from acks_desktop.campaign.reference.sheets import Sheet, sheet
from acks_desktop.core.numbers import count
from acks_desktop.rules.roster.build import Rank
from acks_desktop.rules.roster.influences import rank_name
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.hirelings import Hireling
from acks_desktop.store.tables.research import Creature
from acks_desktop.store.tables.roster import Item, KnownSpell, Learned, Party
from acks_desktop.ui.commands import Commands
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.importing import Slice
from acks_desktop.ui.loading import rule_tables, sheet_rules
from acks_desktop.ui.panels.chronicle import Chronicle
from acks_desktop.ui.panels.creatures import CreaturesPage
from acks_desktop.ui.panels.estates import Estate
from acks_desktop.ui.panels.purse import PurseDialog, PursePage
from acks_desktop.ui.panels.screen import Belonging, ListScreen, Pages
from acks_desktop.ui.panels.throwing import ask_to_throw
from acks_desktop.ui.preferences import recall, remember
from acks_desktop.ui.screens.roster.abilities import AbilitiesPage
from acks_desktop.ui.screens.roster.body import BODY_TABS, BodyPage
from acks_desktop.ui.screens.roster.character_events import CharacterEvents
from acks_desktop.ui.screens.roster.details import DetailsPage
from acks_desktop.ui.screens.roster.gear import GearPage
from acks_desktop.ui.screens.roster.hirelings import HirelingsPage
from acks_desktop.ui.screens.roster.listing import GROUPINGS, ListedCharacter, RosterTable
from acks_desktop.ui.screens.roster.magic import MagicPage
from acks_desktop.ui.screens.roster.page import class_choice
from acks_desktop.ui.screens.roster.pursuits import PursuitsPage
from acks_desktop.ui.screens.roster.sheet import SheetPage
from acks_desktop.ui.screens.roster.wizard import Wizard
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    Part,
    button,
    column,
    empty_page,
    label,
    menu_button,
    prose,
    refill,
    row,
    set_entries,
    show_lines,
    yielding,
)
from acks_desktop.ui.widgets.fields import Choice, Typed, whole_field
from acks_desktop.ui.widgets.forms import ask


def _rank_key(view: View, learned: Learned) -> tuple[str, str]:
    return "rank", rank_name(Rank(learned.key, learned.choice), view.book)


_BELONGINGS = {
    Subject.ITEM: Belonging(Item, "character_id", "Gear", "Possessions"),
    Subject.PROFICIENCY: Belonging(Learned, "character_id", "Abilities", "Abilities", key=_rank_key),
    Subject.KNOWN_SPELL: Belonging(KnownSpell, "character_id", "Magic", "Spells", key=lambda _, spell: spell.name),
    Subject.HIRELINGS: Belonging(
        Hireling, "employer_id", "Hirelings", "Hirelings", key=lambda _, band: ("band", band.id)
    ),
    Subject.CREATURE: Belonging(Creature, "character_id", "Creatures", "Creatures"),
}


class RosterScreen(ListScreen[ListedCharacter]):
    subject = Subject.CHARACTER
    belongings = _BELONGINGS

    def __init__(self, desk: Desk) -> None:
        self._roster = RosterTable(desk.book)
        super().__init__(desk, self._roster)
        self._commands = Commands(desk, self)
        self._name = yielding(label("", "title"))
        self._links = row(gap=12)
        self._warnings = prose("", "notice")
        self._events = CharacterEvents(desk, self._chosen_ids)
        self._grouping = Choice("grouping", "Grouping", GROUPINGS)
        self._grouping.widget.setFixedWidth(128)
        self._grouping.show_value(recall("roster_grouping", ""))
        self._selection = menu_button("Selected", {})
        pages_of_work = {"Abilities": AbilitiesPage, "Gear": GearPage, "Magic": MagicPage, "Hirelings": HirelingsPage}
        self.pages = Pages[Sheet](
            {
                "Sheet": partial(SheetPage, self.why, self._throw),
                **{title: partial(page, desk, self.why) for title, page in pages_of_work.items()},
                "Pursuits": partial(PursuitsPage, desk),
                "Creatures": partial(CreaturesPage, desk, lambda shown: shown.character.id),
                "Body": partial(BodyPage, desk),
                "Details": partial(DetailsPage, desk),
                "Purse": partial(PursePage, desk, lambda shown: shown.character.purse_id),
                "History": partial(Chronicle, desk, lambda shown: Link(Subject.CHARACTER, shown.character.id)),
            },
            self.refresh_detail,
        )
        buttons = row(
            button("New…", self._create, "plus", hint="Make a character, step by step"),
            button("NPC…", self._generate, "dice-multiple-outline", hint="A complete NPC"),
            STRETCH,
            self._selection,
        )
        heading = row(
            (self._name, 1),
            button("Throw…", self._throw, "dice-d20-outline", hint="Or double-click a throw or a save on the sheet"),
            self._events,
            button("PDF sheet…", self._export, "file-pdf-box", hint="Of every selected character"),
        )
        self.arrange(
            column(row((self.table.filter_box(), 1), self._grouping.widget), self.table, buttons),
            column(column(heading, self._links, gap=0), self._warnings, (self.pages, 1)),
            empty_page(
                "account-group-outline",
                "Nobody on the roster yet",
                "Player characters, henchmen and rulers, with every throw worked out and a sheet ready to print.",
                button("New character…", self._create, "plus", "primary"),
                button("NPC…", self._generate, "dice-multiple-outline"),
                button("Import a sheet…", self._commands.import_roster, "table-arrow-left"),
            ),
            304,
        )
        self._grouping.finished.connect(self._regroup)
        self.table.picked.connect(self._offer)

    def load_rows(self, view: View) -> list[ListedCharacter]:
        return self._roster.grouped(roster_rows(view), self._grouping.value())

    def reveal(self, link: Link) -> None:
        if link.subject not in (Subject.ESTATE, *BODY_TABS):
            super().reveal(link)
            return
        super().reveal(Link(Subject.CHARACTER, link.id))
        if link.subject in BODY_TABS and self.current_id:
            self.pages.turn_to("Body")
            self.findChildren(BodyPage)[0].turn_to(BODY_TABS[link.subject])
        elif link.id == self.current_id:
            Estate(self.desk, self, self.current_id).open()

    def _regroup(self) -> None:
        remember("roster_grouping", self._grouping.value())
        self.refresh_now()

    def show_detail(self, view: View, row_id: int) -> None:
        shown = sheet(view, row_id)
        who = shown.character
        stats = shown.stats
        go = self.desk.go
        self._name.setText(who.name)
        parts: list[Part] = [
            label(f"{stats.kind.name} {who.level} · {'dead' if who.dead else stats.title.split(',')[0]}", "muted")
        ]
        parts += [
            button(each.name[:20], partial(go, Link(Subject.DOMAIN, each.id)), "castle", "link", "Rules this domain")
            for each in shown.domains[:1]
        ]
        if shown.employer:
            parts.append(
                button(
                    shown.employer.name[:20],
                    partial(go, Link(Subject.CHARACTER, shown.employer.id)),
                    "handshake-outline",
                    "link",
                    "The employer",
                )
            )
        if stats.kind.magic:
            parts.append(button("Research", partial(go, Link(Subject.CASTER, row_id)), "flask-outline", "link"))
        if who.dead and (not who.estate_settled or is_anything_left(view, row_id)):
            verb = "What is left of the estate…" if who.estate_settled else "Settle the estate…"
            parts.append(button(verb, partial(go, Link(Subject.ESTATE, row_id)), "script-text", "link"))
        conditions = yielding(label(" · ".join(each.name for each in shown.conditions), "strong"))
        refill(self._links, *parts, (conditions, 1))
        show_lines(self._warnings, stats.warnings, 2)
        self._events.show_subject(view, shown)
        self.pages.offer("Pursuits", any(openings_of(view, who)) or bool(pursuits_of(view, who)))
        self.pages.offer("Creatures", has_creatures(view, row_id))
        self.pages.show_subject(view, shown)
        self.why.refresh(Link(Subject.CHARACTER, row_id))
        self._offer()

    def _throw(self, throw: str = "") -> None:
        ask_to_throw(self, self.desk, [self.current_id] if throw else self._chosen_ids(), throw)

    def _chosen_ids(self) -> list[int]:
        return self._roster.chosen_ids() or [self.current_id]

    def _offer(self) -> None:
        entries: dict[str, Callable[[], object]] = {
            "Share XP…": lambda: self._events.award_xp(self._chosen_ids()),
            "Put in a party…": self._form_party,
            "Print sheets…": self._export,
            "Export for another campaign…": lambda: self._commands.export_characters(self._chosen_ids()),
            "The player's packet…": lambda: self._commands.export_packets(self._chosen_ids()),
        }
        current = self.table.current()
        by = self._grouping.value()
        if party := current and (current.row.party if current.row else (current.group if by == "party" else "")):
            entries["The party's purse…"] = partial(self._party_purse, party)
        if current and current.group and by in ("party", "player"):
            entries[f"Rename the {by}…"] = partial(self._rename, by, current.group)
            if by == "party":
                entries["Disband the party"] = partial(
                    self._events.do, f"Disband {current.group}", _disband, current.group
                )
        elif current is None or current.row:
            entries["Delete"] = self._delete
        set_entries(self._selection, entries)

    def _create(self) -> None:
        Wizard(self.desk, self).open()

    def _generate(self) -> None:
        def submit(given: dict[str, Any]) -> None:
            self.desk.go(Link(Subject.CHARACTER, self._events.do("Generate an NPC", actions.generate_npc, **given)))

        fields = [
            class_choice(self.desk.book),
            whole_field("level", "Level", placeholder="The lowest"),
            Typed("name", "Name", placeholder="Invent one"),
        ]
        ask(
            self,
            "New NPC",
            "Generate",
            fields,
            submit,
            intro="Complete with scores, proficiencies, equipment and spells.",
            across=3,
        )

    def _form_party(self) -> None:
        with self.desk.read() as view:
            parties = {name: name for name in names_by_id(view, "party").values()}
        ids = self._chosen_ids()
        name = Choice("name", "Party", parties, free=True, proper_names=True, hint="Choose one, or type a new name.")
        self._events.ask_to(
            f"Put {count(len(ids), 'character')} in a party",
            "Apply",
            [name],
            partial(form_party, member_ids=ids),
        )

    def _party_purse(self, name: str) -> None:
        with self.desk.read() as view:
            party = view.get(Party, ids_named(view, "party", [name])[0])
        PurseDialog(self.desk, self, f"The purse of {name}", party.purse_id).open()

    def _rename(self, what: str, old: str) -> None:
        def rename(tx: Tx, name: str) -> None:
            if what == "player":
                actions.rename_player(tx, old, name)
            else:
                rename_party(tx, ids_named(tx, "party", [old])[0], name)

        self._events.ask_to(f"Rename {old}", "Rename", [Typed("name", "Name")], rename, values={"name": old})

    def _delete(self) -> None:
        def delete(tx: Tx) -> None:
            for each in ids:
                delete_character(tx, each)

        ids = self._chosen_ids()
        self.desk.act_at_length(
            f"Delete {self._name.text() if len(ids) == 1 else count(len(ids), 'character')}", delete
        )

    def _export(self) -> None:
        current = self.table.current()
        self._commands.export_sheets(self._chosen_ids(), current.group if current else "")


def _disband(tx: Tx, name: str) -> None:
    disband_party(tx, ids_named(tx, "party", [name])[0])


def first_uses(book: Rulebook) -> Iterator[Slice]:
    yield from sheet_rules(book)
    yield from rule_tables(book, "hirelings", "travel")


create = RosterScreen
