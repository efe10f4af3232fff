"""Whatever is typed as a hex or as faces is read, or refused in words."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from oxgang import Grid, Refusal, limits
from oxgang.dice.notation import parse_faces

grids = st.builds(Grid, st.booleans(), st.sampled_from(["odd", "even"]), st.booleans())
typing = st.text("0123456789.,-# :/²٣x\n", max_size=12) | st.text(max_size=8)
numbers = st.integers(-limits.COORDINATE, limits.COORDINATE) | st.integers(-2, 101)


@given(grids, typing)
def test_a_label_that_is_read_is_in_its_one_spelling(grid, typed):
    with suppress(Refusal):
        label = grid.parse(typed)
        assert grid.label(grid.cell(label)) == label


@given(grids, st.tuples(numbers, numbers))
def test_every_cell_reads_back_from_its_label_and_its_centre(grid, cell):
    label = grid.label(cell)
    assert (grid.cell(grid.parse(label)), grid.nearest(*grid.centre(label))) == (cell, label)


@given(typing)
def test_faces_are_whole_numbers_or_refused(typed):
    with suppress(Refusal):
        assert all(face >= 0 for face in parse_faces(typed))
