"""The tracker's menus. An entry's key follows a tab in its words."""

from collections.abc import Callable
from functools import partial

from acks_desktop.campaign.adventure.combat import token_actions
from acks_desktop.ui.screens.adventure.combat import joining_dialogs
from acks_desktop.ui.screens.adventure.combat.commands import Commands
from acks_desktop.ui.screens.adventure.party_tab import PartyTab

Command = Callable[[], object]


def additions(page: PartyTab, go: Commands) -> dict[str, Command]:
    return {
        "Monsters…\tI": lambda: joining_dialogs.add_monsters(page, go.field),
        "A character…": lambda: joining_dialogs.add_character(page, go.field),
        "An NPC, made up now…": lambda: joining_dialogs.add_npc(page, go.field),
        "A mount for the selected…": lambda: joining_dialogs.add_mount(page, go.field, go.first.id),
        "A vessel…": lambda: joining_dialogs.add_vessel(page, go.field),
        "Artillery…": lambda: joining_dialogs.add_engine(page, go.field),
    }


def others(go: Commands) -> dict[str, Command]:
    return {
        "Attack the selected\tA": go.attack,
        "The whole squad attacks\tShift+Enter": go.attack_together,
        "Select by name…\tF": go.find,
        "Select the whole squad\tQ": go.select_squad,
        "Cast or use…\t*": lambda: go.dialogs.cast(),
        "Damage…": lambda: go.dialogs.damage(),
        "Healing…": lambda: go.dialogs.heal(),
        "End a condition…\tX": lambda: go.dialogs.end_condition(),
        "Morale…\tV": lambda: go.dialogs.morale(),
        "Flees, surrenders or dies…\tL": lambda: go.dialogs.leave(),
        "Control undead": partial(go.turn_undead, True),
        "Set initiative…": lambda: go.dialogs.initiative(),
        "Edit the selected…\tY": lambda: go.dialogs.edit(),
        "Take the selected out": go.drop,
        "Grapple the vessel…": lambda: go.dialogs.grapple(),
        "Repair the vessel…": lambda: go.dialogs.repair(),
        "Fight the vessel's fire…": lambda: go.dialogs.douse(),
        "Set out tokens": partial(go.do, "Set out tokens", token_actions.set_out_tokens),
        "Set out tokens on an empty field": partial(go.do, "Set out tokens", token_actions.set_out_tokens, False),
        "Put the tokens away": partial(go.do, "Put the tokens away", token_actions.put_tokens_away),
        "Title and ground…": lambda: go.dialogs.setting(),
    }
