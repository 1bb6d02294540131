"""What a piece of work would cost and risk, outside any campaign."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from acks_desktop.cli.console import json_flag, report, warn
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp, gp_number, parse_money
from acks_desktop.core.numbers import ordinal, plain

if TYPE_CHECKING:
    from acks_desktop.rules.research.work import Work

_USES = ("once", "charged", "unlimited", "1/turn", "1/3-turns", "1/hour", "3/day", "1/day", "1/week")


@click.group()
def quote() -> None:
    """Work out the cost, time and odds of a piece of work."""


def _research_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        json_flag,
        click.option("--engineering", type=int, default=0, help="Ranks of Magical Engineering."),
        click.option("--int", "intelligence", type=int, default=10, help="The caster's Intelligence; 10 if not given."),
        click.option("--spell-level", type=int, required=True),
        click.option("--caster-level", type=int, required=True),
    ):
        command = option(command)
    return command


def _amount(typed: str, what: str) -> int:
    if (amount := parse_money(typed)) < 0:
        raise Refusal(f"{what} cannot be negative.")
    return amount


def _spell_level(level: int) -> int:
    from acks_desktop.campaign.base.validation import whole
    from acks_desktop.rules.rulebook import standard_rulebook

    return int(whole("A spell's level", 1, standard_rulebook().research.spells.highest)(level))


def _tell(
    work: "Work",
    place: str | None,
    precious: int,
    caster_level: int,
    intelligence: int,
    engineering: int,
    as_json: bool,
) -> None:
    from acks_desktop.campaign.base.validation import whole
    from acks_desktop.core.explain import Line
    from acks_desktop.rules.research import throws
    from acks_desktop.rules.roster.levels import modifier
    from acks_desktop.rules.rulebook import standard_rulebook

    book = standard_rulebook()
    whole("The caster's level", 1, len(book.research.targets) - 1)(caster_level)
    whole("Intelligence", book.characters.lowest_score, book.characters.highest_score)(intelligence)
    ranks = Line("Magical Engineering", whole("The number of ranks", 0, 20)(engineering))
    value = work.facility_needed if place is None else _amount(place, f"The {work.facility}'s value")
    who = throws.Researcher(caster_level, modifier(intelligence, book.characters), value, (ranks,))
    odds = throws.quote(work, who, book.research, precious).hardest
    unmet = {
        f"This needs a caster of {ordinal(work.from_level)} level.": caster_level < work.from_level,
        f"This needs a {work.facility} of {gp(work.facility_needed)}, not {gp(value)}.": value < work.facility_needed,
        f"Only {work.cost.text} of precious materials can count.": precious > work.cost.value,
    }
    warn(text for text, applies in unmet.items() if applies)
    figures = {"cost_gp": gp_number(work.cost.value), "days": plain(work.duration), "target": odds.target.value}
    figures |= {"bonus": odds.bonus.value, "chance": plain(odds.chance.value / 100), "components_xp": work.components}
    lines = [
        f"{line.label}: {line.text}" + "".join(f"\n  {row}" for row in line.account().splitlines())
        for line in (work.cost, work.days, odds.target, odds.bonus, odds.chance)
    ]
    if work.components:
        lines.append(f"Components: monster parts worth {work.components:,} XP")
    report(as_json, figures, "\n".join(lines))


@quote.command()
@_research_options
@click.option("--library", metavar="GP", help="Its value; the least that will do, if not given.")
@click.option("--new", "is_new", is_flag=True, help="The caster invents the spell.")
def spell(spell_level: int, library: str | None, is_new: bool, **caster: Any) -> None:
    """Researching or inventing a spell."""
    from acks_desktop.rules.research.spells import spell_work
    from acks_desktop.rules.rulebook import standard_rulebook

    rules = standard_rulebook().research
    _tell(spell_work(_spell_level(spell_level), is_new, rules), library, 0, **caster)
    if all(spell_level >= min(levels) for levels in rules.rituals.levels.values()):
        warn([f"A {ordinal(spell_level)}-level spell is a ritual, which is as hard to learn as a --new spell."])


@quote.command()
@_research_options
@click.option("--use", type=click.Choice(_USES, case_sensitive=False), required=True)
@click.option("--charges", type=int, help="For a charged item.")
@click.option("--workshop", metavar="GP", help="Its value; the least that will do, if not given.")
@click.option("--formula", is_flag=True, help="The caster has a formula or a sample.")
@click.option("--precious", metavar="GP", default="0", help="The value of precious materials.")
def item(
    spell_level: int, use: str, charges: int | None, workshop: str | None, formula: bool, precious: str, **caster: Any
) -> None:
    """Making a magic item with one effect."""
    from acks_desktop.campaign.base.validation import whole
    from acks_desktop.rules.research.designs import MOST_CHARGES, Enchantment, ItemDesign
    from acks_desktop.rules.research.items import item_work
    from acks_desktop.rules.rulebook import standard_rulebook

    if charges is not None:
        whole("The number of charges", 1, MOST_CHARGES)(charges)
        warn(["Only a charged item has charges, so --charges is ignored."] if use != "charged" else [])
    elif use == "charged":
        raise Refusal("A charged item needs a number of charges: give --charges.")
    effect = Enchantment(spell="The effect", level=_spell_level(spell_level), use=use)
    design = ItemDesign(name="", form="scroll", effects=(effect,), charges=charges or 0)
    work = item_work(design, standard_rulebook(), pattern="formula" if formula else "")
    _tell(work, workshop, _amount(precious, "The value of precious materials"), **caster)


@quote.command()
@click.argument("spell")
@click.option("--caster-level", type=int, required=True)
@click.option("--at", "monster", required=True, help="The monster at which it is cast.")
@json_flag
def cast(spell: str, caster_level: int, monster: str, as_json: bool) -> None:
    """The odds of a spell against one monster that is not yet in a fight."""
    from acks_desktop.campaign.adventure.casting.quotes import quote_cast
    from acks_desktop.rules.rulebook import standard_rulebook

    title, odds = quote_cast(spell, caster_level, monster, standard_rulebook())
    answer = {
        "immune": bool(odds.immune),
        "save_target": odds.save.value if odds.save else None,
        "mean_damage": round(odds.mean_damage, 4),
        "chance": None if odds.chance is None else round(odds.chance, 4),
    }
    lines = [title, f"It {odds.immune}." if odds.immune else f"Save: {odds.save.text if odds.save else 'none'}"]
    if odds.mean_damage:
        lines.append(f"Mean damage: {odds.mean_damage:.1f}")
    if odds.chance:
        lines.append(f"Chance that it takes hold: {odds.chance:.0%}")
    report(as_json, answer, "\n".join(lines))


@quote.command()
@click.option("--side", "ours", multiple=True, required=True, help='Such as "120 heavy infantry". It can be repeated.')
@click.option("--against", "theirs", multiple=True, required=True, help='Such as "200 orc". It can be repeated.')
@click.option("--runs", type=int, default=200, help="How often the battle is fought; 200 if not given.")
@click.option("--seed", type=int, default=0, help="The same seed gives the same answer.")
@json_flag
def battle(ours: tuple[str, ...], theirs: tuple[str, ...], runs: int, seed: int, as_json: bool) -> None:
    """The odds of a battle on open ground, with no leaders."""
    from acks_desktop.rules.rulebook import standard_rulebook
    from acks_desktop.rules.war.lineup import Host, Lineup, open_ground
    from acks_desktop.rules.war.odds import battle_odds
    from acks_desktop.rules.war.troops import band_named

    book = standard_rulebook()
    hosts = [Host("", [band_named(each, book) for each in side]) for side in (ours, theirs)]
    odds = battle_odds(Lineup(hosts, open_ground("plains", book), book), runs, seed)
    answer = {
        "win_chance": round(odds.wins[0], 4),
        "loss_chance": round(odds.wins[1], 4),
        "mean_losses": round(odds.losses[0], 2),
        "mean_enemy_losses": round(odds.losses[1], 2),
    }
    lines = [
        f"{', '.join(f'{band.name} × {band.men:,}' for band in host.bands)}: "
        f"wins {wins:.0%}, with {losses:,.1f} dead or wounded and {prisoners:,.1f} taken"
        for host, wins, losses, prisoners in zip(hosts, odds.wins, odds.losses, odds.prisoners, strict=True)
    ]
    report(as_json, answer, "\n".join(lines))
