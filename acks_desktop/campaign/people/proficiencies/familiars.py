"""A familiar's figures, its nearness, and its death."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.effects.resolving import confront
from acks_desktop.campaign.people.effects.scene import C, Scene
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.core.dice import parse_dice
from acks_desktop.rules.roster.levels import hit_dice_at
from acks_desktop.rules.roster.statistics import hit_points
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.amounts import parse_amount
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.tables.monster_notation import HitDice
from acks_desktop.store.tables.proficiencies import Familiar
from acks_desktop.store.tables.roster import Character, Condition

PROFICIENCY = "familiar"
BOND = "familiar"  # the key of the condition that one bears in a fight, from its master
NEAR = "familiar_near"  # and of the master's own


def stat_block(view: View, familiar: Familiar) -> Monster:
    """That of its kind, with a share of its master's Hit Dice and hit points."""
    master = view.get(Character, familiar.character_id)
    divisor = max(1, view.book.proficiencies[PROFICIENCY].familiar_divisor)
    dice = max(1, hit_dice_at(master.level, view.book.characters) // divisor)
    points = max(1, hit_points(influences_on(view, master)).value // divisor)
    hit_dice = HitDice(dice, fixed=parse_dice(str(points)))
    return bestiary(view)[familiar.monster].but(name=familiar.name, hit_dice=hit_dice, morale=None)


def is_near(view: View, master_id: int) -> bool:
    return view.first(Condition, character_id=master_id, key=NEAR) is not None


def keep_near(tx: Tx, familiar: Familiar, near: bool) -> None:
    """The condition is named for the situation of the proficiency's effect, which therefore holds."""
    tx.delete(*tx.all(Condition, character_id=familiar.character_id, key=NEAR))
    if near:
        situation = next((each.situation for each in tx.book.proficiencies[PROFICIENCY].effects), "with the familiar")
        note = f"{familiar.name}: {bestiary(tx)[familiar.monster].name}."
        tx.add(Condition(character_id=familiar.character_id, key=NEAR, name=situation.capitalize(), note=note))


def lose(scene: Scene[C], master: C) -> None:
    """Its master saves against Death, or takes its hit points as damage."""
    character = master.character
    familiar = scene.tx.first(Familiar, character_id=character.id) if character else None
    if not (character and familiar) or familiar.slain_at_level is not None:
        return
    familiar.slain_at_level = character.level
    scene.say(f"{master.name} has lost the familiar {familiar.name}.", "fall")
    scene.unmark(master, NEAR)
    scene.reread(master)
    points = parse_amount(str(stat_block(scene.tx, familiar).hit_dice.points))
    confront(scene, master, Ability(name="The familiar's death", save="poison_death", damage=points))
