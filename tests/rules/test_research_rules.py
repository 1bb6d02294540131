from acks_desktop.core.explain import Line
from acks_desktop.rules.research.spells import Researcher, library_growth, quote_spell, unmet_conditions


def test_an_eleventh_level_mage_researches_a_fourth_level_spell(book):
    quote = quote_spell(Researcher(11, 0, 10_000_00), 4, False, book.research)
    assert (quote.cost.value, quote.days.value, quote.target.value, quote.chance.value) == (4000_00, 56, 8, 65)


def test_the_library_bonus_stops_at_three_and_a_natural_three_always_fails(book):
    quote = quote_spell(Researcher(14, 3, 100_000_00, (Line("Magical Engineering", 1),)), 1, False, book.research)
    assert (quote.target.value, quote.bonus.value, quote.natural_needed) == (3, 7, 4)
    assert (quote.succeeds(3), quote.succeeds(4)) == (False, True)


def test_a_new_spell_adds_its_whole_level_and_a_library_needs_a_full_ten_thousand(book):
    quote = quote_spell(Researcher(9, 1, 21_999_00), 5, True, book.research)
    assert (quote.cost.value, quote.days.value, quote.target.value, quote.bonus.value) == (5000_00, 70, 13, 1)
    assert (quote.succeeds(11), quote.succeeds(12)) == (False, True)
    assert library_growth(quote.cost.value, book.research) == 500_00


def test_an_intelligence_penalty_does_not_count_and_no_throw_succeeds_by_itself(book):
    who = Researcher(1, -2, 0)
    quote = quote_spell(who, 6, True, book.research)
    assert (quote.bonus.value, quote.natural_needed, quote.chance.value) == (0, 22, 0)
    level, library, throw = unmet_conditions(who, 6, quote, book.research)
    assert ("5th-level caster" in level, "14,000 gp" in library, "cannot succeed" in throw) == (True, True, True)
