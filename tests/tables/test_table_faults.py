"""Faults are named with the table and the numbers, and come with a fix."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oxgang.dice.table import Row, Table
from oxgang.rules.mending import mend

D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]


def table(dice, *rolls):
    return Table(name="T", dice=dice, rows=tuple(Row(roll, text=chr(97 + n % 26)) for n, roll in enumerate(rolls)))


@pytest.mark.parametrize(
    ("faulty", "fault", "fix"),
    [
        (
            table("d66", *(13 if total == 14 else total for total in D66)),
            "T (d66) has two rows numbered 13 and none numbered 14.",
            "renumber the second 13 (“d”) as 14",
        ),
        (table("d4", 1, 3, 3, 4), "T (d4) has two rows numbered 3 and none numbered 2.", "renumber row 3 (“b”) as 2"),
        (table("d101", *range(1, 101)), "T (d101) has no row numbered 101.", "use d100"),
        (table("d6", "1-3", "3-6"), "T (d6) has two rows numbered 3.", "renumber row 3-6 (“b”) as 4-6"),
        (table("d6", "1-2", "4-6"), "T (d6) has no row numbered 3.", "renumber row 1-2 (“a”) as 1-3"),
        (table("d6", *range(1, 9)), "T (d6) has rows numbered 7 and 8, which d6 cannot roll.", "use d8"),
        (table("d12", *range(2, 13)), "T (d12) has no row numbered 1.", "use 2d6"),
        (
            table("2d6", "2-6", "7-12", "13+"),
            "T (2d6) has a row numbered 13+, which 2d6 cannot roll.",
            "leave out row 13+ (“c”)",
        ),
        (
            table("d4", 1, 2, 33, 4),
            "T (d4) has no row numbered 3 and a row numbered 33, which d4 cannot roll.",
            "renumber row 33 (“c”) as 3",
        ),
        (
            table("d3", 1, 2, 2, 3),
            "T (d3) has two rows numbered 2.",
            "roll it by weight, each row as likely as the numbers it has now",
        ),
    ],
)
def test_a_fault_and_its_fix(faulty, fault, fix):
    assert (faulty.faults(), mend(faulty).text) == ([fault], fix)


def test_a_row_with_no_readable_number_has_no_fix():
    faulty = table("d2", 1, "two")
    assert (faulty.faults(), mend(faulty)) == (["T: “two” is not a row's number. Write it as 3, 1-2 or 11+."], None)


@given(
    st.sampled_from(["d6", "2d6", "d66", "d10", "d6-3", "2d4x2"]),
    st.lists(st.tuples(st.integers(-2, 20), st.integers(0, 3)), min_size=1, max_size=10),
)
def test_every_fix_leaves_one_row_for_each_total_and_tells_of_any_row_it_drops(dice, ranges):
    faulty = table(dice, *(f"{low} to {low + more}" for low, more in ranges))
    fix = mend(faulty)
    mended = fix.table
    assert sorted(total for index in range(len(mended.rows)) for total in mended.numbers(index)) == mended.totals
    assert len(mended.rows) == len(faulty.rows) or "leave out" in fix.text or "more such" in fix.text
