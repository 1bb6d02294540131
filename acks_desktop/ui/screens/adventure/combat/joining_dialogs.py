"""The dialogs that bring combatants into a fight."""

from collections.abc import Callable
from typing import Any

from acks_desktop.campaign.adventure.combat.field import SIDES, Field
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.setup_actions import join_fight, start_fight
from acks_desktop.campaign.adventure.combat.surroundings import is_outdoors
from acks_desktop.campaign.adventure.encounters.fight_actions import bring_npc
from acks_desktop.campaign.base.naming import names_by_id
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.roster.queries import party_members
from acks_desktop.core.dice import parse_faces, show_faces
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import Matcher
from acks_desktop.rules.bestiary.statistics import stat_line
from acks_desktop.rules.roster.build import ALIGNMENTS
from acks_desktop.ui.screens.adventure.combat.panel import outdoors_field
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed, whole_field
from acks_desktop.ui.widgets.fields import Field as FormField
from acks_desktop.ui.widgets.forms import ask

_FOE = ("monster", "number", "name", "hp", "for_war", "character_id", "vessel", "engine", "crew", "crew_level")
_SURPRISE = {"": "Nobody", "party": "The party", "foes": "The foes", "both": "Both sides"}


def _hit_points(title: str = "Hit points") -> Typed:
    return Typed("hp", title, lambda text: tuple(parse_faces(text)), show_faces, placeholder="Rolled, or 5, 7, 2")


def _foe(given: dict[str, Any]) -> Foe:
    return Foe(**{key: given.pop(key) for key in _FOE if key in given})


def _ask_for_monsters(
    page: PartyTab,
    title: str,
    verb: str,
    others: list[FormField],
    submit: Callable[[dict[str, Any]], object],
    **values: Any,
) -> None:
    with page.desk.read() as view:
        listed = bestiary(view)
    names = dict(sorted(((key, each.name) for key, each in listed.items()), key=lambda pair: pair[1]))
    monster = Choice("monster", "Monster", names, free=True)
    fields = [
        monster,
        whole_field("number", "Number"),
        _hit_points(),
        Typed("name", "Called", placeholder="By its kind"),
    ]

    def submit_completed(given: dict[str, Any]) -> None:
        meant = Matcher((name, key) for key, name in names.items()).complete(given["monster"])
        is_begun = given["monster"] not in names and len(meant) == 1
        submit(given | {"monster": meant[0]} if is_begun else given)

    form = ask(page, title, verb, [*fields, *others], submit_completed, {"monster": "", "number": 1, **values})
    note = form.add_note()
    monster.typing.connect(
        lambda: note.setText(stat_line(listed[monster.value()], page.desk.book) if monster.value() in names else "")
    )


def ask_to_start(page: PartyTab) -> None:
    def submit(given: dict[str, Any]) -> None:
        foes = [_foe(given)] if given["monster"].strip() else []
        with page.desk.read() as view:
            members = party_members(view, page.party_id) if given["surprise"] in ("party", "both") else []
        page.do(
            "Start a fight",
            start_fight,
            page.party_id or None,
            foes,
            distance=given["distance"],
            outdoors=given["outdoors"],
            surprised=members,
            foes_surprised=given["surprise"] in ("foes", "both"),
        )

    with page.desk.read() as view:
        outdoors = is_outdoors(view, page.party_id)
    others = [whole_field("distance", "Distance"), outdoors_field(), Choice("surprise", "Surprised", _SURPRISE)]
    _ask_for_monsters(page, "Start a fight", "Start", others, submit, distance=30, outdoors=outdoors)


def _joining(page: PartyTab, field: Field, title: str) -> Callable[[dict[str, Any]], object]:
    def submit(given: dict[str, Any]) -> None:
        foe = _foe(given)
        if not (foe.monster or foe.character_id or foe.vessel or foe.engine):
            raise Refusal("Choose one from the list.", field="monster")
        page.do(title, join_fight, field.fight.id, foe, **given)

    return submit


def _side() -> Choice:
    return Choice("side", "Side", dict(reversed(SIDES.items())))


def _aboard(field: Field) -> list[FormField]:
    vessels = {who.id: who.name for who in field.fighters if who.profile.kind == "vessel" and not who.out}
    return [Choice("aboard_id", "Aboard", {None: "Nothing", **vessels})] if vessels else []


def add_monsters(page: PartyTab, field: Field) -> None:
    _ask_for_monsters(page, "Add monsters", "Add", [_side(), *_aboard(field)], _joining(page, field, "Add monsters"))


def add_mount(page: PartyTab, field: Field, rider_id: int) -> None:
    rider = field[rider_id]
    join = _joining(page, field, "Add a mount")
    _ask_for_monsters(
        page,
        f"A mount for {rider.name}",
        "Mount",
        [Tick("for_war", "Trained for war")],
        lambda given: join(given | {"side": rider.row.side, "rider_id": rider_id}),
        monster=rider.profile.steed,
        for_war=True,
    )


def add_character(page: PartyTab, field: Field) -> None:
    present = {who.row.character_id for who in field.fighters}
    with page.desk.read() as view:
        names = {key: name for key, name in names_by_id(view, "character").items() if key not in present}
    if not names:
        raise Refusal("Everyone on the roster is already in the fight.")
    fields = [Choice("character_id", "Character", names, searchable=True), _side(), *_aboard(field)]
    ask(page, "Add a character", "Add", fields, _joining(page, field, "Add a character"))


def add_npc(page: PartyTab, field: Field) -> None:
    classes = dict(sorted(((key, each.name) for key, each in field.book.classes.items()), key=lambda pair: pair[1]))
    fields = [
        Choice("class_key", "Class", classes, searchable=True),
        whole_field("level", "Level"),
        Choice("alignment", "Alignment", ALIGNMENTS),
        Typed("name", "Called", placeholder="Invent a name"),
        _side(),
    ]
    values = {"class_key": "fighter", "level": 1, "alignment": "neutral"}
    intro = "With the arms and spells of the class, for this fight only. To keep one, use the Roster."
    page.ask_to("Add an NPC", "Add", fields, bring_npc, field.fight.id, values=values, intro=intro)


def add_vessel(page: PartyTab, field: Field) -> None:
    vessels = {key: each.name for key, each in page.desk.book.travel.vessels.items()}
    fields = [
        Choice("vessel", "Vessel", vessels),
        Typed("name", "Called", placeholder="By its kind"),
        _hit_points("Structural hit points"),
        _side(),
    ]
    ask(page, "Add a vessel", "Add", fields, _joining(page, field, "Add a vessel"))


def add_engine(page: PartyTab, field: Field) -> None:
    fields = [
        Choice("engine", "Engine", {key: each.name for key, each in field.rules.engines.items()}),
        whole_field("number", "Number"),
        whole_field("crew", "Crew of each"),
        whole_field("crew_level", "Their lowest level"),
        _side(),
        *_aboard(field),
    ]
    values = {"number": 1, "crew": max(field.rules.ships.reload), "crew_level": 0}
    ask(page, "Add artillery", "Add", fields, _joining(page, field, "Add artillery"), values)
