"""An article draws its figures from the rule data, and says why for any that it does not."""

import re

import pytest

from acks_desktop.core.overlay import undotted
from acks_desktop.rules.reference.articles import article_named, articles
from acks_desktop.rules.reference.figures import FIGURE
from acks_desktop.rules.reference.setting import page_of
from acks_desktop.rules.rulebook import Rulebook

HOW_TO_MEND = """
These figures are typed into articles, where no house rule can reach them. Draw each from the rule data, as {table.key},
moving it there first if it is in the code. Or else list its phrase in the article's `typed`.
"""
NUMBER = re.compile(
    r"\d[\dd,.]*|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty"
    r"|fifty|dozen|hundred\w*|thousands?|half\w*(?<!ling)(?<!lings)|halv\w+|twice|thrice|doubl\w+|tripl\w+|quadrupl\w+"
    r"|a third|thirds|quarters?|(?:fifth|sixth|tenth)s?)\b",
    re.IGNORECASE,
)
NAMES = re.compile(
    r"\b[A-Z]\d+\b|chapter \d+"  # of rulings and chapters
    r"|\b1?d(?:20|100)\b|\bd\d+s?\b|(?:on|[Rr]olls?|[Tt]hrow) 1d6\b|\b1d(?=\{)|\b1/(?=\{)"  # of dice
    r"|natural (?:1 or 20|1|20)\b|[Ll]evel [01]\b|\b0th\b|\b1st\b|\b0 hit points|\bAC 0\b"
    r"|two-handed|two hands|two weapons|\[\[[^]]+\]\]",
    re.IGNORECASE,
)


def written_in(article):
    yield article.text
    yield from article.rulings
    declared = {name for _, phrases in article.typed for name in phrases}
    for table in article.tables:
        if table.name not in declared:
            yield from (cell for cells in table.cells for cell in cells)
            yield from (*table.headings, *table.words.values(), table.below, table.otherwise)
            yield from (re.sub(r"^\d: ", "", column) if table.across else column for column in table.columns)


def undeclared_in(article):
    phrases = sorted((phrase for _, phrases in article.typed for phrase in phrases), key=len, reverse=True)
    for text in written_in(article):
        for phrase in phrases:
            text = text.replace(phrase, "…")
        text = FIGURE.sub("…", NAMES.sub("…", text))
        yield from (text[max(0, found.start() - 25) : found.end() + 25] for found in NUMBER.finditer(text))


def test_every_typed_figure_is_declared():
    found = [f"{each.name}: {words}" for each in articles() for words in undeclared_in(each)]
    assert not found, HOW_TO_MEND + "\n".join(found)


def test_nothing_is_declared_that_is_not_typed():
    for each in articles():
        everything = [*written_in(each), *(table.name for table in each.tables)]
        assert [phrase for _, phrases in each.typed for phrase in phrases if phrase not in "\n".join(everything)] == []


@pytest.mark.parametrize(
    "words", ["for 2d6", "at −4", "Half of it", "twice as far", "three rounds", "a quarter", "10′"]
)
def test_a_typed_figure_is_noticed_in_each_form(words):
    article = article_named("Rings")
    assert len(list(undeclared_in(article.model_copy(update={"text": f"Throw 1d20, {words}."})))) == 1


@pytest.mark.parametrize(
    ("key", "value", "name", "shown"),
    [
        (
            "class_powers.classes.thief.powers.1.backstab.5",
            4,
            "Backstabbing",
            "×4 from level 5, ×4 from level 9 and ×5 from level 13 (book: ×2 from level 1, ×3 from level 5,",
        ),
        ("class_powers.classes.thief.powers.1.backstab.3", 3, "Backstabbing", "×3 from level 3, ×3 from level 5"),
        (
            "dungeons.traps.2.damage",
            "3d6",
            "Placing Traps",
            "3d6 to all within 10′ who fail a save against Blast (book: 2d6",
        ),
        ("dungeons.feet_a_die", 20, "Falling", "1d6 for each 20′ (book: 10′)"),
        ("dungeons.traps.9.does.rider.damage", "1d4", "Falling", "wounds of 1d4 (book: 1d6) each"),
        ("magic_items.items.wand_of_fear.charges", "5d4", "Rods, Staffs, and Wands", "has 2d10 or 5d4 (book: 2d10)"),
        ("magic_items.items.wand_of_fear.charges", "5d4", "Rods, Staffs, and Wands", "Fear | 5d4 (book: 2d10)"),
        ("markets.resale", "40%", "Purchasing Equipment", "E17: Used gear sells for 40% (book: half) of its"),
        ("markets.resale", "25%", "Purchasing Equipment", "sells for a quarter (book: half) of its"),
        ("travel.dungeon.battering.standard", 1, "Doors", "a banded door in 1 turn (book: 3 turns),"),
        ("travel.air_times", 3, "Air Travel", "covers 3 times (book: twice) the miles"),
        ("travel.dungeon.rounds_a_turn", 30, "Time and Movement", "has 30 (book: 60) rounds"),
        ("guilds.hijinks.spying.charges.2", "theft", "Hijinks", "1: Eavesdropping; 2–3: Theft; 4–5: Sedition; 6: "),
        ("guilds.court.penalties.pelted.effects.reaction", -1, "Crime and Punishment", "leave −1 (book: −2) to"),
        ("equipment.equipment.arbalest.weapon.most_cleaves", 1, "Cleaving", "1 cleave (book: 2 cleaves) with an arb"),
        ("research.creatures.first_days.design", 14, "Constructs", "design takes 14 days (book: 7 days)"),
        ("research.creatures.from_level", 9, "Magic Research", "creatures 9 (book: 11)"),
        ("research.items.forms.scroll.from_level", 1, "Creating Magical Items", "scrolls from 1 (book: 5)"),
        ("treasure.coins_a_lot", 100, "Random Treasure Generation", "lots of 100 (book: 1,000)"),
        ("encounters.results.roc.monsters.3", "roc_large", "Wilderness Encounters: Flyer", "1–2: Small Roc; 3–5: "),
    ],
)
def test_a_house_rule_shows_beside_the_books_value(key, value, name, shown):
    assert shown in page_of(article_named(name), Rulebook({undotted(key): value})).in_plain()
