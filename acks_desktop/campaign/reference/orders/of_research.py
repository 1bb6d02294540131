"""A caster's orders: what becomes of the queue, and what joins it."""

import re
from collections.abc import Callable
from math import ceil
from typing import Any

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.naming import names_by_id
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research import actions
from acks_desktop.campaign.magic.research.drafts import draft
from acks_desktop.campaign.magic.research.kinds import KINDS, task
from acks_desktop.campaign.magic.research.offered_designs import rituals_for
from acks_desktop.campaign.magic.research.queries import QueueEntry, open_entries
from acks_desktop.campaign.magic.research.quotes import researcher
from acks_desktop.campaign.magic.research.stock_actions import invest
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.reference.orders.lines import MONEY, Deed, Lines, OrderLine, Section, some_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp
from acks_desktop.core.names import capitalized, meant_by
from acks_desktop.core.numbers import count
from acks_desktop.rules.research.designs import Enchantment, ItemDesign
from acks_desktop.rules.research.listed_items import listed_designs
from acks_desktop.rules.roster.magic import forms_for
from acks_desktop.store.tables.research import Formula
from acks_desktop.store.tables.roster import Character, KnownSpell

_INVENTED = re.compile(r"(.+?),?\s+\(?(?:new,? )?(?:level (\d)|(\d)(?:st|nd|rd|th)[ -]level)\)?\.?", re.IGNORECASE)
_OF_AN_ITEM = {"name", "form", "charges", "base", "plus", "versus", "versus_plus"}


def research_section(view: View, caster: Character) -> Section | None:
    """Nothing for one who has no work, and is not yet able to do any."""
    rules = view.book.research
    level = researcher(influences_on(view, caster)).level
    entries = open_entries(view, caster.id)
    lines = Lines("character", caster.id, caster.name)
    found = [_project(caster, each) for each in entries]
    if level >= rules.spells.from_level:
        found += [_investing(lines, caster, what) for what in ("library", "workshop")]
        found += [_spell(view, lines, caster), _item(view, lines, caster)]
    if level >= rules.rituals.from_level:
        found += [_ritual(view, lines, caster, "ritual"), _ritual(view, lines, caster, "casting")]
    last = entries[-1] if entries else None
    ends = last.ends + ceil(last.project.repeats * last.project.days) if last and last.ends else None
    aside = f"the queue runs out on {view.calendar.show(ends)}" if ends else "" if entries else "nothing is queued"
    return Section(f"Research: {caster.name}", aside, found, Link(Subject.CASTER, caster.id)) if found else None


def _investing(lines: Lines, caster: Character, what: str) -> OrderLine:
    def read(_: View, typed: str) -> Deed | None:
        amount = MONEY.read(typed)
        return (
            Deed(f"Add {gp(amount)} to the {what}", lambda tx: invest(tx, lines.id, what, amount)) if amount else None
        )

    return lines.line(what, f"Add to the {what}", read, now=f"Worth {gp(getattr(caster, what))}", hint="So many gp")


def _put_first(tx: Tx, project_id: int) -> None:
    actions.move_project(tx, project_id, 0)
    actions.resume_project(tx, project_id)


def _project(caster: Character, entry: QueueEntry) -> OrderLine:
    choices: dict[str, Callable[[Tx, int], object]] = {"First": _put_first}
    if entry.project.state == "paused":
        choices["Resume"] = actions.resume_project
    else:
        choices["Pause"] = actions.pause_project
    choices |= {"Repeat": actions.repeat_project, "Cancel": actions.cancel_project}
    now = f"{entry.status}, {entry.progress} days"
    return Lines("project", entry.id, caster.name).choice("state", entry.title, now, choices)


def _queued(view: View, caster_id: int, kind: str, fields: dict[str, Any], more: str = "") -> Deed:
    project = draft(view, caster_id, kind, fields)
    work = task(kind, project.name)
    words = f"{capitalized(work)}{more}, for {gp(project.cost)} and {count(project.days, 'day')}"
    return Deed(words, lambda tx: actions.queue_project(tx, caster_id, kind, **fields))


def _spell(view: View, lines: Lines, caster: Character) -> OrderLine:
    forms = {form.name: form for form in forms_for(view.book.classes[caster.class_key], view.book)}

    def read(view: View, typed: str) -> Deed:
        if invented := _INVENTED.fullmatch(typed):
            return _queued(
                view, lines.id, "spell", {"name": invented[1], "spell_level": int(invented[2] or invented[3])}
            )
        name = meant_by(typed, {name: name for name in forms}, "a listed spell, and a new one needs its level")
        return _queued(view, lines.id, "spell", {"name": name, "spell_level": forms[name].level})

    hint = "Such as: Fly; Ice Lance, level 3"
    return lines.line("spell", "Research a spell", read, hint=hint, options=tuple(forms))


def _item(view: View, lines: Lines, caster: Character) -> OrderLine:
    designs = {name: each.design for name, each in listed_designs(view.book.magic_items, view.book).items()}
    for formula in view.all(Formula, character_id=lines.id, kind="item"):
        designs[formula.name] = ItemDesign.model_validate(formula.design)

    def read(view: View, typed: str) -> Deed:
        charged = re.fullmatch(r"(.+?),?\s+(?:with )?(\d{1,3}) charges?", typed, re.IGNORECASE)
        wanted = charged[1] if charged else typed
        try:
            number, design = _among(wanted, designs, "a listed item, or one of the formulas")
        except Refusal:
            if not (of_spells := _of_spells(view, caster, wanted)):
                raise
            number, design = _among(wanted, of_spells, f"a listed item, or of a spell of {caster.name}'s class")
        fields = design.model_dump(include=_OF_AN_ITEM)
        fields["effects"] = [(each.spell, each.level, each.use) for each in design.effects]
        fields["charges"] = int(charged[2]) if charged else design.charges or None
        fields["repeats"] = number - 1
        return _queued(view, lines.id, "item", fields, f" × {number}, each" if number > 1 else "")

    hint = "Such as: 2 scrolls of light; sword +1"
    return lines.line("item", "Make an item", read, hint=hint, options=tuple(designs))


def _among(typed: str, designs: dict[str, ItemDesign], what: str) -> tuple[int, ItemDesign]:
    number, name = some_of(typed, {name: name for name in designs}, what)
    return number, designs[name]


def _of_spells(view: View, caster: Character, typed: str) -> dict[str, ItemDesign]:
    """For such as "scroll of fireball": an item of that form for each spell of the class, or of the caster's own."""
    found = re.search(r"\b(scroll|potion|wand|staff|rod)s? of ", typed.lower())
    if not found:
        return {}
    form = view.book.research.items.forms[found[1]]
    spells: list[Any] = [
        *forms_for(view.book.classes[caster.class_key], view.book),
        *view.all(KnownSpell, character_id=caster.id, key=""),
    ]
    designs = (
        ItemDesign(
            name=f"{form.name} of {spell.name}",
            form=found[1],
            effects=(Enchantment(spell=spell.name, level=spell.level, use=form.use),),
        )
        for spell in spells
    )
    return {design.name: design for design in designs}


def _ritual(view: View, lines: Lines, caster: Character, kind: str) -> OrderLine:
    names = {name: name for name in rituals_for(view, caster)}

    def read(view: View, typed: str) -> Deed:
        name, *target = re.split(r"\s+on\s+", typed, maxsplit=1, flags=re.IGNORECASE)
        fields: dict[str, Any] = {"name": meant_by(name, names, "a ritual")}
        if not target:
            return _queued(view, lines.id, kind, fields)
        listed = view.book.research.rituals.listed.get(rituals_for(view, caster)[fields["name"]].key)
        table, key = ("domain", "domain_id") if listed and listed.land else ("character", "subject_id")
        targets = names_by_id(view, table)
        fields[key] = meant_by(target[0], targets, f"a {table}")
        return _queued(view, lines.id, kind, fields, f" on {targets[fields[key]]}")

    hint = "A ritual; or add: on someone, on a domain" if kind == "casting" else "A ritual, by its name"
    return lines.line(kind, KINDS[kind].title, read, hint=hint, options=tuple(names), secretive="in reading")
