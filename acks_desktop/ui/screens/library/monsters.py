"""Writing a monster of the judge's own."""

from functools import partial
from typing import Any

from acks_desktop.campaign.people.bestiary import actions
from acks_desktop.campaign.people.bestiary.queries import bestiary, own_id
from acks_desktop.rules.bestiary.attacks import attacks_text
from acks_desktop.rules.bestiary.statistics import experience_value
from acks_desktop.rules.library.monsters import HARMED_BY, type_name
from acks_desktop.rules.roster.build import ALIGNMENTS
from acks_desktop.rules.tables.bestiary import Monster, Special
from acks_desktop.ui.panels.abilities import ask_for_effects
from acks_desktop.ui.screens.library.designer import Designer, Offers
from acks_desktop.ui.widgets.basics import Entries, label, yielding
from acks_desktop.ui.widgets.fields import Choice, Field, Notes, Tick, Typed, whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form

_NEW = {"hit_dice": "1", "ac": 0, "land": 120, "morale": 0, "alignment": "neutral", "attacks": "bite 1d6"}
_NEW |= {"dungeon": "1d6 / 2d6", "wilderness": "2d6 / 2d6", "in_lair": 20, "type": "fantastic"}
_NEW |= dict.fromkeys(("surprise", "initiative", "regenerates"), 0)


class MonsterDesigner(Designer):
    noun = "monster"

    def begin(self) -> None:
        self._ask("A new monster", _NEW)

    def offers(self, key: str) -> Offers:
        with self.desk.read() as view:
            monster = bestiary(view)[key]
        copy: Offers = {"Copy…": partial(self._edit, monster, copying=True)}
        if not own_id(key):
            return copy
        abilities: Entries = {"Add an ability…": partial(self._ask_ability, monster, None)}
        for each in monster.specials:
            abilities[f"Change {each.name}…"] = partial(self._ask_ability, monster, each)
            remove = partial(self.do, f"Remove {each.name}", actions.remove_ability, key, each.name)
            abilities[f"Remove {each.name}"] = remove
        delete = partial(self.do, f"Delete {monster.name}", actions.retire_own_monster, key)
        return {"Edit…": partial(self._edit, monster), "Abilities": abilities, **copy, "Delete": delete}

    def _edit(self, monster: Monster, *, copying: bool = False) -> None:
        values = monster.model_dump(mode="json") | dict(monster.movement.items())
        values |= {"attacks": attacks_text(monster.routines), "treasure": ", ".join(monster.treasure)}
        values |= dict(zip(("type", "also"), monster.types, strict=False))
        values |= {trait: actions.typed_natures(monster, trait) for trait in actions.DEFENCES}
        values["resists_magic"] = monster.resists_magic or None
        if monster.casts:
            values |= {"casts_as": monster.casts.like, "caster_level": monster.casts.level}
        if monster.xp == experience_value(monster.hit_dice, self.desk.book).value:
            values["xp"] = None
        if copying:
            self._ask(f"A monster like {monster.name}", values | {"name": ""}, like=monster)
        else:
            self._ask(monster.name, values, like=monster, key=monster.key)

    def _fields(self) -> tuple[list[Field], list[Field], list[Field]]:
        book = self.desk.book
        casters = {key: each.name for key, each in book.classes.items() if each.magic}
        types = {key: type_name(key) for key in book.monster_rules.types}
        names: list[Field] = [
            Typed("name", "Name"),
            Typed("attacks", "Attacks", hint="Such as: 2 claws 1d3, bite 1d6 + poison, or rock 2d6 (missile 200)"),
        ]
        figures: list[Field] = [
            Typed("hit_dice", "Hit Dice", placeholder="Such as 4+1**"),
            whole_field("ac", "Armor Class"),
            whole_field("morale", "Morale", placeholder="Never rolls"),
            Choice("save_class", "Saves as", {key: each.name for key, each in book.classes.items()}),
            whole_field("save_level", "Of level", placeholder="Its Hit Dice"),
            whole_field("xp", "XP", placeholder="By the table"),
            *(
                whole_field(mode, f"{verb}, feet a turn", placeholder="Cannot")
                for mode, verb in (("land", "Walks"), ("fly", "Flies"), ("swim", "Swims"))
            ),
            Choice("alignment", "Alignment", ALIGNMENTS),
            Choice("type", "Type", types),
            Choice("also", "And", {"": "No other", **types}),
            Choice("harmed_by", "Harmed by", HARMED_BY),
            Choice("turn_as", "Turned as", {"": "Not turned"} | {key: key.title() for key in book.powers.turning}),
            whole_field("regenerates", "Regenerates"),
            whole_field("surprise", "Foes' surprise"),
            whole_field("initiative", "Initiative"),
            whole_field("in_lair", "In lair, percent"),
            Typed("immune", "Immune to", placeholder="Such as fire, sleep"),
            Typed("halve", "Half damage from", placeholder="Nothing"),
            whole_field("resists_magic", "Resists magic on", placeholder="No throw"),
            Choice("casts_as", "Casts as", {"": "No class", **casters}),
            whole_field("caster_level", "Caster level", placeholder="Its Hit Dice"),
        ]
        numbers: list[Field] = [
            Typed("dungeon", "In a dungeon, wandering / in lair", placeholder="Not met"),
            Typed("wilderness", "In the wilderness, wandering / in lair", placeholder="Not met"),
            Typed("treasure", "Treasure types", placeholder="None"),
            Notes("summary", "Description", height=64),
        ]
        return names, figures, numbers

    def _ask(self, title: str, values: dict[str, Any], like: Monster | None = None, key: str = "") -> None:
        forms = [Form(fields, across) for fields, across in zip(self._fields(), (2, 6, 3), strict=True)]

        def submit() -> None:
            given = {name: value for form in forms for name, value in form.values().items()}
            given["types"] = [given.pop("type"), given.pop("also")]
            if like:
                given["types"] += like.types[2:]
            if key:
                self.do(f"Change {title}", actions.edit_own_monster, key, **given)
            else:
                self.made.emit(
                    self.do(f"Add {given['name']}", actions.add_own_monster, like=like.key if like else "", **given)
                )

        for form in forms:
            form.show_values(values)
        note = yielding(
            label("Each asterisk is a special ability, for XP. Write them afterward, under Abilities.", "muted")
        )
        Dialog(self, title, "Apply" if key else "Add", submit, note, *forms, width=920).open()
        forms[0].fields["name"].widget.setFocus()

    def _ask_ability(self, monster: Monster, old: Special | None) -> None:
        special = old or Special(name="", text="")
        own: list[Field] = [
            Typed("name", "Name"),
            whole_field("uses", "Uses a day", placeholder="Any number"),
            Tick("action", "Needs no hit, like a breath"),
            Notes("text", "What it does", height=48),
        ]
        values = {"name": special.name, "uses": special.uses or None, "action": special.action, "text": special.text}
        set_it = partial(actions.set_ability, key=monster.key, replacing=special.name)
        intro = "An attack brings an ability into play when it names it, as in “bite 1d6 + poison”."
        ask_for_effects(self, f"An ability of {monster.name}", special, set_it, own, values, intro)
