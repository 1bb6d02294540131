import re

import pytest

from acks_desktop.campaign.base.topics import searches
from acks_desktop.campaign.reference.search.finder import Finder
from acks_desktop.campaign.reference.search.matching import Fit, Names, excerpt, words_in
from acks_desktop.store.tables import table_classes
from tests.support import ask


def test_the_whole_name_comes_before_its_beginning_its_words_and_its_letters():
    names = ["Bridgeford", "Old Ford", "Fordham Mill", "Fordham", "The FÖRD", "Frod"]
    assert Names(names).best(words_in(" ford "), 9) == [
        (Fit.WHOLE, 4),
        (Fit.BEGINNING, 3),
        (Fit.BEGINNING, 2),
        (Fit.WORDS, 1),
        (Fit.WITHIN, 0),
    ]


def test_words_may_come_in_any_order_and_without_their_punctuation():
    names = Names(["Eelmother’s Pool", "Sword, Two-Handed (old)"])
    assert names.best(words_in("eelmothers pool"), 9) == [(Fit.WHOLE, 0)]
    assert names.best(words_in("two-handed sword"), 9) == [(Fit.WORDS, 1)]


def test_a_text_is_found_by_the_starts_of_its_words_and_quoted_there():
    text = "One two three four five six seven eight"
    assert Names([text], is_prose=True).best(["even"], 9) == []
    assert excerpt(text, ["sev"]) == "…three four five six seven eight"


def test_every_name_is_searched_or_its_table_says_why_not():
    searched = {(each.table, word) for each in searches() for word in re.findall(r"\w+", each.words)}
    wrong = [
        f"{name}.{column}"
        for name, table in table_classes().items()
        for column in table.model_fields
        if re.fullmatch(r"(\w+_)?name", column) and ((name, column) in searched) == bool(table.__unsearched__)
    ]
    assert wrong == []


@pytest.mark.parametrize("typed", ["", "'%_\"", "\0", "\ud800", "9" * 5000])
def test_nonsense_finds_nothing(campaign, typed):
    assert ask(campaign, Finder().search, typed) == []
