"""What the game master can type about a character."""

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.qualities.queries import HeroSheet
from acks_desktop.campaign.qualities.roster_actions import edit_hero
from acks_desktop.qualities.advancement import COMBAT
from acks_desktop.qualities.game import Game
from acks_desktop.qualities.tables import standard_rules
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.editing import EditPage
from acks_desktop.ui.widgets.fields import Choice, Field, Notes, Tick, Typed, whole_field


def _who(**usual: str) -> list[Field]:
    rules = standard_rules()
    return [
        Typed("name", "Name"),
        Choice("class_key", "Class", {key: kind.name for key, kind in rules.classes.items()}),
        whole_field("level", "Level"),
        Typed("player", "Player"),
        *(whole_field(key, name) for key, name in rules.scores.names.items()),
        whole_field("attack", "Base Attack", placeholder=usual.get("attack", "")),
        whole_field("defence", "Base Defence", placeholder=usual.get("defence", "")),
        Choice("agility_to", "Agility affects", COMBAT),
        Typed("armour", "Armour"),
        whole_field("protection", "Protection", placeholder=usual.get("protection", "")),
        whole_field("armour_penalty", "Agility penalty"),
        whole_field("silver", "Silver"),
    ]


def new_hero_fields(game: Game) -> list[Field]:
    usual = {key: f"{game.figure(key)}{game.number(key).mark}" for key in COMBAT}
    return [
        *_who(protection="By the armour", **usual),
        whole_field("max_vitality", "Vitality", placeholder="None"),
        whole_field("max_astral", "Astral Energy", placeholder="None"),
        whole_field("points", "Adventure Points", placeholder="The level's least"),
        Tick("armed", f"A weapon of 1d6+{game.figure('weapon_add')}", hint=game.number("weapon_add").source),
    ]


class DetailsPage(EditPage):
    def __init__(self, desk: Desk) -> None:
        former = {key: kind.name for key, kind in standard_rules().classes.items() if kind.becomes}
        fields = [
            *_who(),
            whole_field("vitality", "Vitality now"),
            whole_field("max_vitality", "Maximum Vitality"),
            whole_field("astral", "Astral Energy now"),
            whole_field("max_astral", "Maximum Energy"),
            whole_field("points", "Adventure Points"),
            Choice("former_class", "Former class", {"": "None"} | former),
            whole_field("wand_level", "Wand level"),
            Tick("wand_tried", "Wand tried"),
            Tick("in_party", "With the party"),
            Tick("knightly_armour", "Knightly armour"),
            Notes("notes", "Notes", height=56),
        ]
        super().__init__(desk, edit_hero, fields, 4)

    def show_subject(self, view: View, sheet: HeroSheet) -> None:
        kind = sheet.game.rules.classes[sheet.hero.class_key]
        applies = {"astral": kind.astral, "max_astral": kind.astral, "former_class": kind.knightly}
        for key, enabled in (applies | {"wand_level": kind.guild, "wand_tried": kind.guild}).items():
            self.form.fields[key].widget.setEnabled(enabled)
        self.show_row(sheet.id, sheet.hero.name, sheet.hero.model_dump())
