"""A character's numbers, live, and their weapons."""

from dataclasses import replace
from functools import partial

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.qualities.queries import Armed, HeroSheet
from acks_desktop.campaign.qualities.roster_actions import add_weapon, edit_weapon, remove_weapon
from acks_desktop.core.explain import Line, Unit
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import STRETCH, Part, button, column, label, prose, refill, row, scrolled
from acks_desktop.ui.widgets.fields import Field, Tick, Typed
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_WEAPONS: list[Column[Armed]] = [
    Column("Weapon", lambda each: each.weapon.name, width=170),
    Column("Damage", lambda each: each.damage.text, width=116),
    Column("Notes", lambda each: each.notes, ink=lambda _: "muted"),
]
_LOOT = "A monster's weapon does no more damage than a bought one of its kind, and may be unfamiliar."


def _weapon_fields() -> list[Field]:
    return [
        Typed("name", "Name"),
        Typed("damage", "Damage", placeholder="Such as 1d6+2"),
        Tick("ranged", "Ranged"),
        Tick("warriors_only", "Warriors only"),
        Tick("unfamiliar", "Unfamiliar"),
    ]


class SheetPage(Acting):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        self._hero_id = 0
        self.qualities = why.cards(5)
        self.combat = why.cards(5)
        self.means = why.cards(4)
        layout = Layout(_WEAPONS, lambda each: each.weapon.id)
        self.weapons = Table("Weapons", layout, sortable=False, empty="No weapons.")
        why.watch(self.weapons, self._damage_line)
        self.weapons.opened.connect(self._edit)
        self._for_weapon = [
            button("Change…", self._edit, "pencil-outline", "quiet"),
            button("Remove", self._remove, "delete-outline", "quiet"),
        ]
        self.weapons.enables(*self._for_weapon)
        self._entries = column(gap=4)
        page = column(
            *(row(*((card, 1) for card in cards)) for cards in (self.qualities, self.combat, self.means)),
            row(label("Weapons", "heading"), STRETCH, button("Add a weapon…", self._add, "plus"), *self._for_weapon),
            self.weapons,
            self._entries,
            STRETCH,
        )
        page.setContentsMargins(0, 0, 4, 0)
        self.setLayout(column(scrolled(page)))

    def show_subject(self, view: View, sheet: HeroSheet) -> None:
        self._hero_id = sheet.id
        hero = sheet.hero
        stats = sheet.stats
        scores = (*stats.qualities.values(), stats.attack, stats.defence, stats.protection)
        for card, line in zip((*self.qualities, *self.combat[:3]), scores, strict=True):
            own = line.parts[0]
            note = (
                f"own score {own.text}"
                if own.value != line.value
                else (hero.armour if line is stats.protection else "")
            )
            card.show_line(line, note)
        tested = stats.tested["agility"]
        self.combat[3].show_line(tested, f"armour −{hero.armour_penalty}" if hero.armour_penalty else "")
        self.combat[4].show_line(stats.melee, "hand to hand", caption="Damage")
        vitality, astral, points, silver = self.means
        vitality.show_line(sheet.vitality, figure=f"{hero.vitality} of {hero.max_vitality}")
        astral.show_line(sheet.astral, figure=f"{hero.astral} of {hero.max_astral}")
        astral.setVisible(sheet.game.rules.classes[hero.class_key].astral)
        points.show_line(sheet.points, sheet.next_level)
        silver.show_line(Line("Silver", hero.silver, Unit.PLAIN, "The Journal lists what was found and spent."))
        self.weapons.show_rows(sheet.weapons)
        self.weapons.fit_height()
        sections = {
            "In effect": [(each.name, f"{each.lasts.capitalize()}. {each.what}") for each in sheet.conditions],
            "Magic items": [(each.name, f"{each.state}. {each.kind.summary}") for each in sheet.items],
            "Gifts": sheet.gifts,
        }
        refill(self._entries, *(part for title, entries in sections.items() for part in _section(title, entries)))

    def _damage_line(self) -> Line | None:
        armed = self.weapons.current()
        return replace(armed.damage.add, label=f"{armed.weapon.name}: added to the dice") if armed else None

    def _add(self) -> None:
        self.ask_to("Add a weapon", "Add", _weapon_fields(), partial(add_weapon, hero_id=self._hero_id), intro=_LOOT)

    def _edit(self) -> None:
        if armed := self.weapons.current():
            change = partial(edit_weapon, weapon_id=armed.weapon.id)
            self.ask_to(
                "Change a weapon", "Apply", _weapon_fields(), change, values=armed.weapon.model_dump(), intro=_LOOT
            )

    def _remove(self) -> None:
        if armed := self.weapons.current():
            self.desk.act(f"Remove {armed.weapon.name}", lambda tx: remove_weapon(tx, armed.weapon.id))


def _section(title: str, entries: list[tuple[str, str]]) -> list[Part]:
    lines: list[Part] = [
        row(
            (column(prose(name, "strong"), STRETCH), 1),
            (column(prose(text), STRETCH), 3),
        )
        for name, text in entries
    ]
    return [4, label(title, "heading"), *lines] if lines else []
