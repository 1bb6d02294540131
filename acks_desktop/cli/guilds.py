"""The odds of a hijink."""

import click

from acks_desktop.cli.console import json_flag, print_json, print_table
from acks_desktop.core.errors import Refusal


@click.command()
@click.argument("kind")
@click.option("--class", "class_name", required=True, help="The perpetrator's class.")
@click.option("--level", type=int, required=True, help="The perpetrator's level; 0 for a common ruffian.")
@click.option("--morale", type=int, default=0, help="The morale of the domain that the job is against.")
@click.option("--elven", is_flag=True, help="That domain is elven.")
@click.option("--extra", type=click.IntRange(0, 20), default=0, help="The penalty taken to carry off extra loads.")
@click.option("--goods", default="", help="The merchandise to steal, if it is chosen.")
@click.option("--victim-level", type=click.IntRange(0, 36), help="By default, the assassin's own.")
@json_flag
def hijink(
    kind: str,
    class_name: str,
    level: int,
    morale: int,
    elven: bool,
    extra: int,
    goods: str,
    victim_level: int | None,
    as_json: bool,
) -> None:
    """The throw, the odds and the expected take of one hijink.

    KIND is assassinating, carousing, smuggling, spying, stealing or treasure-hunting.
    """
    from acks_desktop.core.money import gp_number
    from acks_desktop.core.numbers import figure
    from acks_desktop.rules.guilds import hijinks
    from acks_desktop.rules.guilds.syndicates import usual_wage
    from acks_desktop.rules.markets.merchandise import ware_named
    from acks_desktop.rules.rulebook import standard_rulebook

    book = standard_rulebook()
    key = book.guilds.catalogue.key_of(kind)
    class_key = book.classes.key_of(class_name)
    class_key = class_key if level else book.guilds.level_zero_class
    if not (own := book.classes[class_key]).first_level <= level <= own.top_level:
        raise Refusal(f"The {own.name} class has levels {own.first_level} to {own.top_level}, not {level}.")
    if morale not in (moods := book.domains.morale.levels):
        raise Refusal(f"Morale is from {min(moods)} to {max(moods)}, not {morale}.")
    if problem := hijinks.barred(book.guilds.hijinks[key], class_key, book):
        raise Refusal(problem)
    victim = level if victim_level is None else victim_level
    order = hijinks.Order(key, extra, goods and ware_named(goods, book.trade).key, victim)
    against = hijinks.against_domain("The domain", morale, "elf" if elven else "", book)
    throw = hijinks.hijink_throw(hijinks.ordinary(class_key, level, (), book), order, against)
    found = hijinks.quote(throw, order, level, book)
    wage = usual_wage(class_key, level, book)
    if as_json:
        odds = {"target": throw.value, "success_chance": found.success, "caught_chance": found.caught}
        takes = {
            "expected_gp": found.take.value if found.is_cash else 0,
            "hoard_gp": found.take.value if not found.is_cash else 0,
            "wage_gp": wage,
        }
        print_json(odds | {name: gp_number(copper) for name, copper in takes.items()})
        return
    rows = [
        ("Throw", throw.text, throw.sums),
        ("Succeeds", f"{figure(found.success * 100)}%", ""),
        ("Caught", f"{figure(found.caught * 100)}%", f"On a 1, or on failing by {book.guilds.caught_by} or more"),
        (found.take.label, found.take.text, found.take.why),
        ("Wage", found.take.unit.show(wage), "A month"),
    ]
    print_table(("", ">", ""), rows, f"{book.guilds.hijinks[key].name}: {own.name} {level}")
