"""Running an adventure: its minutes, tests, spells and treasure."""

from collections.abc import Sequence

from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, one_of, whole
from acks_desktop.campaign.qualities import game_in_play
from acks_desktop.campaign.qualities.advancement_actions import award_points, rest
from acks_desktop.campaign.qualities.game_in_play import DAY, MOST, MOST_SILVER, TABLE, play, record
from acks_desktop.campaign.qualities.queries import sheet
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import count
from acks_desktop.qualities import trials
from acks_desktop.qualities.advancement import spell_cost
from acks_desktop.qualities.game import MOST_POINTS
from acks_desktop.qualities.statistics import HOARD, can_sense, condition
from acks_desktop.qualities.tables import standard_rules
from acks_desktop.store.tables.qualities import Effect, Foe, Hero, Jewel

check_difficulty = whole("The difficulty", -trials.MOST_DIFFICULTY, trials.MOST_DIFFICULTY)


def pass_minutes(tx: Tx, minutes: int) -> None:
    """Midnight moves the calendar."""
    checked({"minutes": minutes}, {"minutes": whole("The number of minutes", 1, 7 * DAY)})
    before = game_in_play.in_force(tx)
    days, play(tx).minute = divmod(play(tx).minute + minutes, DAY)
    if days:
        advance_days(tx, days)
    after = {effect.id for effect in game_in_play.in_force(tx)}
    ended = [
        f"{condition(each, standard_rules())} ({game_in_play.bearer(tx, each).name})"
        for each in before
        if each.id not in after
    ]
    if ended:
        tx.note("clock", f"Worn off by {game_in_play.clock_time(game_in_play.now(tx))}: {', '.join(ended)}", TABLE)
    tx.delete(*(effect for effect in tx.all(Effect) if effect.id not in after))


def begin_adventure(tx: Tx, name: str) -> None:
    if play(tx).adventure:
        raise Refusal(f"“{play(tx).adventure}” has not ended yet.")
    play(tx).adventure = clean_name(name, "The adventure's name")
    tx.note("clock", f"The adventure began: {play(tx).adventure}", TABLE)


def end_adventure(tx: Tx, points: int = 0, *, resting: bool = True) -> None:
    """`points` go to each of the party. Every effect ends, and each Magician may try the wand again.

    One who has no Vitality left is not rested, since what becomes of them is for the game master to say.
    """
    name = play(tx).adventure
    if not name:
        raise Refusal("No adventure is under way.")
    if tx.first(Foe):
        raise Refusal("End the combat first, so that its Adventure Points are shared.")
    checked({"points": points}, {"points": whole("The award", 0, MOST_POINTS)})
    play(tx).adventure = ""
    tx.delete(*tx.all(Effect))
    if points:
        award_points(tx, points, f"completing {name}")
    for hero in game_in_play.party(tx):
        hero.wand_tried = False
        if resting and hero.vitality:
            rest(tx, hero.id)
    tx.note("clock", f"The adventure ended: {name}", TABLE)


def try_quality(tx: Tx, hero_id: int, quality: str, difficulty: int = 0, real: Sequence[int] = ()) -> bool:
    rules = standard_rules()
    checked(
        {"quality": quality, "difficulty": difficulty},
        {"quality": one_of("a Quality", rules.scores.names), "difficulty": check_difficulty},
    )
    shown = sheet(tx, hero_id)
    cup = tx.free_cup(real)
    success, why = trials.verdict(cup.roll(rules.tests.die), shown.stats.tested[quality].value, difficulty, rules)
    result = f"{shown.hero.name} {'passed' if success else 'failed'} a test of {rules.scores.names[quality]}: {why}"
    tx.log_roll(cup, result, game_in_play.link_to(shown.hero))
    return success


def use_sense(tx: Tx, hero_id: int, feature: str, difficulty: int | None = None, real: Sequence[int] = ()) -> bool:
    """No difficulty means that nothing is there. The dice are rolled all the same, and the record does not tell."""
    rules = standard_rules()
    hero = tx.get(Hero, hero_id)
    sense = rules.sense
    if not can_sense(hero, rules):
        raise Refusal("Only a Dwarf has this sense.", field="hero_id")
    checked({"feature": feature}, {"feature": one_of("something that a Dwarf senses", sense.features)})
    if difficulty is not None:
        checked({"difficulty": difficulty}, {"difficulty": whole("The difficulty", sense.easiest, sense.hardest)})
    cup = tx.free_cup(real)
    total = cup.add_up(sense.dice)
    found = trials.senses(total, difficulty)
    answer = f"{'senses' if found else 'does not sense'} {sense.features[feature]} nearby"
    tx.log_roll(cup, f"{hero.name} rolled {total}, and {answer}", game_in_play.link_to(hero))
    return found


def cast_spell(tx: Tx, hero_id: int, cost: int, *, with_wand: bool = True) -> None:
    hero = tx.get(Hero, hero_id)
    rules = standard_rules()
    if not rules.classes[hero.class_key].astral:
        raise Refusal("Only Magicians and Elves have Astral Energy.", field="hero_id")
    checked({"cost": cost}, {"cost": whole("The spell's cost", 1, MOST)})
    paid = spell_cost(cost, hero, with_wand, rules).value
    if paid > hero.astral:
        raise Refusal(f"That takes {paid} Astral Energy, and {hero.name} has {hero.astral}.", field="cost")
    hero.astral -= paid
    record(
        tx,
        f"{hero.name} cast a spell for {paid} Astral Energy" + (f" ({cost} without the wand)" if paid < cost else ""),
        hero,
    )


def give_silver(tx: Tx, hero_id: int, silver: int) -> None:
    """A negative amount is spent."""
    hero = tx.get(Hero, hero_id)
    checked({"silver": silver}, {"silver": whole("The amount", -MOST_SILVER, MOST_SILVER - hero.silver)})
    if -silver > hero.silver:
        raise Refusal(f"{hero.name} has only {hero.silver:,} silver.", field="silver")
    hero.silver += silver
    record(
        tx, f"{hero.name} {'spent' if silver < 0 else 'gained'} {abs(silver):,} silver, and has {hero.silver:,}", hero
    )


def take_from_hoard(tx: Tx, hero_id: int, loss: int, silver: int = 0) -> None:
    """Whoever takes anything of a dragon's carries its smell to the end of the adventure."""
    hero = tx.get(Hero, hero_id)
    rules = standard_rules()
    hoard = rules.hoard
    checked(
        {"loss": loss, "silver": silver},
        {"loss": whole("The loss", min(hoard.losses), max(hoard.losses)), "silver": whole("Silver", 0, MOST_SILVER)},
    )
    if silver:
        give_silver(tx, hero_id, silver)
    game_in_play.lay(tx, hero, HOARD, "adventure", -loss, quality=hoard.quality)
    lost = f"{loss} less {rules.scores.names[hoard.quality]} until the adventure ends"
    record(tx, f"{hero.name} took from a dragon's hoard, and has {lost}", hero)


def find_jewel(
    tx: Tx, carats: int | None = None, jewel_id: int | None = None, real: Sequence[int] = (), hero_id: int | None = None
) -> Line:
    """What is not given is rolled; `real` are the dice for the kind. With a character, it is sold for their silver."""
    rules = standard_rules()
    cups = []
    table = rules.jewels
    if carats is None:
        cups.append(tx.free_cup())
        carats = cups[-1].roll(table.carat_die)
    checked({"carats": carats}, {"carats": whole("The weight in carats", 1, table.carat_die)})
    rolled = jewel_id is None
    hand = tx.hand(real)
    if jewel_id is None:
        cups.append(tx.free_cup(hand))
        jewel_id = cups[-1].add_up(table.kind_dice)
    jewel = tx.get(Jewel, jewel_id)
    value = trials.jewel_value(jewel.name, carats, trials.price_a_carat(jewel.name, jewel.silver, rules))
    text = f"{jewel.name} of {count(carats, 'carat')}, worth {value.text} silver: {value.why}"
    if rolled and table.table[jewel_id][0] == jewel.name:
        text += f". The kind for a roll of {jewel_id} is assumed"
    if hero_id:
        give_silver(tx, hero_id, value.value)
        text += f". Sold by {tx.get(Hero, hero_id).name}"
    record(tx, text, None, *cups)
    return value
