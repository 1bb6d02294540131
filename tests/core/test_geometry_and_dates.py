import pytest
from hypothesis import given
from hypothesis import strategies as st

from acks_desktop.core.calendar import Calendar
from acks_desktop.core.hexes import Grid

grids = st.builds(Grid, st.booleans(), st.booleans())
cells = st.tuples(st.integers(-60, 60), st.integers(-60, 60))


def test_a_low_column_touches_the_row_below_and_a_high_one_the_row_above():
    grid = Grid(shift_even=True)
    assert set(grid.neighbours((2, 5))) == {(2, 4), (2, 6), (1, 5), (3, 5), (1, 6), (3, 6)}
    assert set(grid.neighbours((3, 5))) == {(3, 4), (3, 6), (2, 4), (4, 4), (2, 5), (4, 5)}


@given(grids, cells)
def test_each_edge_is_shared_with_the_neighbour_of_its_number(grid, cell):
    corners = grid.corners(cell)
    assert grid.cell_at(grid.centre(cell)) == cell
    for edge, neighbour in enumerate(grid.neighbours(cell)):
        for axis in (0, 1):
            between_centres = grid.centre(cell)[axis] + grid.centre(neighbour)[axis]
            assert corners[edge][axis] + corners[(edge + 1) % 6][axis] == pytest.approx(between_centres, abs=1e-9)


@given(grids, cells, cells)
def test_a_line_is_a_shortest_chain_of_neighbours(grid, start, end):
    line = grid.line(start, end)
    assert (line[0], line[-1], len(line)) == (start, end, grid.distance(start, end) + 1)
    assert grid.is_connected(set(line))


def test_the_standard_year_has_twelve_months_of_thirty_days(book):
    assert [book.calendar.show(day) for day in (0, 29, 30, 360)] == [
        "1 Thaw, year 1",
        "30 Thaw, year 1",
        "1 Sowing, year 1",
        "1 Thaw, year 2",
    ]


def test_a_month_later_is_the_same_day_or_the_last_of_a_shorter_month():
    calendar = Calendar(
        months=[{"name": "Long", "days": 31}, {"name": "Short", "days": 28}], days_in_week=7, months_in_season=1
    )
    assert [calendar.show(calendar.months_later(day, 1)) for day in (13, 30, 58)] == [
        "14 Short, year 1",
        "28 Short, year 1",
        "28 Long, year 2",
    ]
