import pytest
from hypothesis import given
from hypothesis import strategies as st

from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import MOST, gp, parse_money, share


@pytest.mark.parametrize(
    ("text", "copper"),
    [
        ("1,200", 120_000),
        ("1200 gp", 120_000),
        ("3gp 5sp", 350),
        ("6.2", 620),
        ("−4 GP", -400),
        ("1pp, 1ep 3 copper", 553),
        ("0.005", 1),
    ],
)
def test_money_is_read_as_people_type_it(text, copper):
    assert parse_money(text) == copper


@pytest.mark.parametrize("text", ["", "gp", "6,2", "1,20,0", "3 bananas", "1e9", "nan", "--3", "3gp 5", "9" * 18])
def test_what_is_not_money_is_refused(text):
    with pytest.raises(Refusal):
        parse_money(text)


@given(st.integers(-MOST, MOST))
def test_a_shown_amount_reads_back(copper):
    assert parse_money(gp(copper)) == copper


def test_a_share_rounds_half_up_to_the_copper_piece():
    assert [share(amount, 1000) for amount in (14, 15, 25)] == [1, 2, 3]
