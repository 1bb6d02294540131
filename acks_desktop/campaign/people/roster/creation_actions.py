"""Rolling up player characters and NPCs."""

from collections.abc import Sequence
from typing import Unpack

from acks_desktop.campaign.base import naming
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, line, whole
from acks_desktop.campaign.people.roster import spell_actions
from acks_desktop.campaign.people.roster.actions import NewCharacter, check_level, create_character
from acks_desktop.campaign.people.roster.builds import influences_on, statistics_of
from acks_desktop.campaign.people.roster.happenings import PlayerRenamed
from acks_desktop.campaign.people.roster.kit import listed_gear, receive
from acks_desktop.campaign.people.roster.magic_items import hand_over
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import GP, gp
from acks_desktop.core.names import clean_name, fold
from acks_desktop.rules.roster import creation, levels
from acks_desktop.rules.roster.build import ABILITIES, ALIGNMENTS, Rank
from acks_desktop.rules.treasure.finds import roll_magic
from acks_desktop.rules.treasure.personal import personal_magic
from acks_desktop.store.tables.roster import Character, Learned


class NewAdventurer(NewCharacter, total=False):
    level: int


def roll_scores(tx: Tx, scores: int = len(ABILITIES)) -> list[int]:
    """Some ability scores, logged, for a character who is still being made."""
    checked({"scores": scores}, {"scores": whole("The number of scores", 1, 60)})
    cup = tx.free_cup()
    rolled = [tx.book.characters.ability_roll.roll(cup) for _ in range(scores)]
    tx.log_roll(cup, f"Ability scores: {', '.join(map(str, rolled))}")
    return rolled


def _teach(tx: Tx, character_id: int, ranks: Sequence[Rank]) -> None:
    for rank in ranks:
        tx.add(Learned(character_id=character_id, key=rank.key, choice=rank.choice, slot=rank.slot))


def begin_character(tx: Tx, name: str, class_key: str, tier: str = "", **given: Unpack[NewAdventurer]) -> int:
    """A new adventurer: with an age, Adventuring, the usual cost of living and, by tier, XP, gold and some spells."""
    rules = tx.book.characters
    key = tx.book.classes.key_of(class_key, "class_key")
    kind = tx.book.classes[key]
    advanced = rules.tiers.get(tier)
    tier_taken = ""
    if advanced and kind.first_level:
        tier_taken = tier
        given = {"level": levels.level_for_xp(kind, advanced.xp), "xp": advanced.xp, "hit_dice": [kind.hit_die]} | given
        given |= {"gold": advanced.gold, "starting_wealth": advanced.gold}
    if "age" not in given:
        given["age"] = tx.roll_freely(tx.book.powers.classes[key].starting_age, f"The age of {line(name)}")
    level = given.get("level", kind.first_level)
    check_level(tx.book, key, level)
    given.setdefault("living_cost", levels.usual_living_cost(level, rules))
    character_id = create_character(tx, name, key, tier=tier_taken, **given)
    _teach(tx, character_id, [creation.ADVENTURING] if kind.first_level else [])
    if advanced and kind.magic and kind.magic.kind == "arcane":
        spell_actions.roll_repertoire(tx, character_id, advanced.rolled_spells)
    return character_id


def roll_starting_gold(tx: Tx, character_id: int, real: Sequence[int] = ()) -> None:
    character = tx.get(Character, character_id)
    if character.starting_wealth:
        tx.warn(f"{character.name} already began with {gp(character.starting_wealth)}.")
    gold = (
        tx.roll_freely(
            tx.book.characters.starting_gold,
            f"Starting gold for {character.name}",
            Link(Subject.CHARACTER, character_id),
            real,
        )
        * GP
    )
    character.starting_wealth += gold
    purses.post(tx, character.purse_id, gold, "Starting gold")


def apply_template(tx: Tx, character_id: int) -> None:
    """It stands in for starting gold and for both proficiency picks (ruling C21)."""
    character = tx.get(Character, character_id)
    template = tx.book.powers.classes[character.class_key].template
    if template is None:
        raise Refusal("A level 0 character has no template.")
    if character.starting_wealth and not character.tier:
        tx.warn(
            f"A template replaces starting gold, and {character.name} has already had {gp(character.starting_wealth)}."
        )
    held = influences_on(tx, character).ranks
    picks = [
        creation.rank_of(each, slot) for each, slot in zip(template.proficiencies, ("class", "general"), strict=True)
    ]
    _teach(tx, character_id, [rank for rank in picks if not held[rank]])
    receive(tx, character, [listed_gear(each.item, each.quantity, tx.book, each.name) for each in template.kit])
    for key in template.spells:
        spell_actions.add_spell(tx, character_id, tx.book.spells[key].name)
    character.starting_wealth += template.coins
    purses.post(tx, character.purse_id, template.coins, f"The {template.name} template")


def generate_npc(
    tx: Tx, class_key: str, level: int | None = None, name: str = "", **known: Unpack[NewCharacter]
) -> int:
    """Complete and ready to play: named, equipped, and with every slot and place in the repertoire filled."""
    key = tx.book.classes.key_of(class_key, "class_key")
    cup = tx.free_cup()
    kind = tx.book.classes[key]
    training = tx.book.powers.classes[key]
    sex = training.usual_sex or creation.pick(("Male", "Female"), cup)
    taken = naming.ids_by_name(tx, "character")
    if not name.strip():
        name = creation.random_name(tx.book.names.races[kind.race], sex, cup)
        while fold(name) in taken:
            name = creation.random_name(tx.book.names.races[kind.race], sex, cup) + (
                " the Younger" if len(cup.faces) > 200 else ""
            )
    alignment = creation.pick([*ALIGNMENTS, "lawful", "neutral", "neutral"], cup)  # two, three and one in six
    given: NewAdventurer = {
        "sex": sex,
        "alignment": alignment,
        "level": kind.first_level if level is None else level,
    }
    if not known.get("player"):
        given["living_cost"] = 0
    given = {**given, **known}
    character_id = begin_character(tx, name, key, **given)
    character = tx.get(Character, character_id)
    if training.template:
        apply_template(tx, character_id)
    else:
        receive(tx, character, [listed_gear(tx.book.equipment.key_of(item), 1, tx.book) for item in ("club", "dagger")])
    open_slots = statistics_of(tx, character).open_slots
    held = influences_on(tx, character).ranks
    _teach(tx, character_id, creation.random_ranks(key, open_slots, held, cup, tx.book))
    if kind.magic and kind.magic.kind == "arcane":
        spell_actions.roll_repertoire(tx, character_id)
    for find in personal_magic(key, character.level, alignment, cup, tx.book):
        hand_over(tx, character, find, used=True)
    tx.log_roll(
        cup,
        f"The name, alignment, proficiencies and magic items of {character.name}",
        Link(Subject.CHARACTER, character_id),
    )
    return character_id


def trade_for_magic(tx: Tx, character_id: int, trade: int) -> None:
    """An advanced character's roll for magic items. A cursed one is rolled again."""
    character = tx.get(Character, character_id)
    trades = tx.book.characters.trades
    offer = trades[checked({"trade": trade}, {"trade": whole("The trade", 0, len(trades) - 1)})["trade"]]
    tier = tx.book.characters.tiers.get(character.tier)
    cup = tx.free_cup()
    if character.trades.count(trade) >= (tier.trades if tier else 0):
        tx.warn(f"{character.name} may not make that trade again (Playing with Advanced Characters).")
    character.trades = [*character.trades, trade]
    purses.spend(tx, character.purse_id, character.name, offer.cost, "A roll for magic items")
    rolls = [kind for kind, supply in offer.finds.items() for _ in range(supply.roll(cup))]
    found = [find for kind in rolls for find in roll_magic(kind, cup, tx.book, lambda each: not each.cursed)]
    for find in found:
        hand_over(tx, character, find, used=True)
    result = "; ".join(find.text for find in found) or "nothing"
    tx.log_roll(cup, f"For {gp(offer.cost)}, {character.name} has {result}", Link(Subject.CHARACTER, character_id))
    tx.warn(f"The trade gave {result}.")


def rename_player(tx: Tx, player: str, name: str) -> None:
    name = clean_name(name, "The player's name")
    tx.execute("UPDATE character SET player = ? WHERE player = ?", name, player)
    tx.announce(PlayerRenamed(player, name))
