import itertools
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from odds_helpers import book, summed, table

from oxgang import Refusal, limits
from oxgang.campaign.odds import odds
from oxgang.dice.counting import shares_by_row
from oxgang.dice.every_way import EveryWay
from oxgang.dice.roller import Roller
from oxgang.rules.odds.chain import settle

term = st.tuples(st.sampled_from("+-"), st.integers(1, 4), st.integers(1, 12), st.sampled_from([1, 1, 2, 10]))


def totals(notation):
    return {outcome.total: outcome.chance for outcome in odds(notation).outcomes}


def chances(die):
    return dict(zip(die.outcomes(), die.probabilities(), strict=True))


@given(st.lists(term, min_size=1, max_size=3), st.integers(0, 9))
def test_any_dice_agree_with_icepool(terms, constant):
    written = str(constant) + "".join(f"{sign}{count}d{sides}x{times}" for sign, count, sides, times in terms)
    die = constant + sum(int(f"{sign}{times}") * (count @ icepool.d(sides)) for sign, count, sides, times in terms)
    assert totals(written) == chances(die)
    assert odds(written).mean == die.mean()


def test_d66_is_tens_and_units():
    assert totals("d66") == chances(10 * icepool.d6 + icepool.d6)


def test_many_dice_agree_with_icepool():
    assert totals("60d20") == chances(60 @ icepool.d20)


def test_a_thousand_dice_are_counted():
    thousand = totals("1000d6")
    assert (len(thousand), thousand[1001], thousand[6000]) == (5001, Fraction(1000, 6**1000), Fraction(1, 6**1000))
    assert odds("1000d6").mean == 3500


@pytest.mark.parametrize(
    ("notation", "limit"),
    [("d1000000", "10,000"), ("1000d100", "10,000"), ("d200x1000+d200", "10,000"), ("500d6+500d8", "1,000,000")],
)
def test_dice_past_a_limit_are_refused_with_it(notation, limit):
    with pytest.raises(Refusal, match=limit):
        odds(notation)


@pytest.mark.parametrize(
    "rolled",
    [
        table("t", "d6", ("1-3", "a"), (4, "b"), ("5+", "c")),
        table("t", "2d3", (2, "a"), ("3-4", "b"), ("5-6", "c")),
        table("t", "d4-d3", ("-2 to 0", "a"), ("1-3", "b")),
        table("t", "d66", ("11-14", "a"), ("15-42", "b"), ("43-66", "c")),
        table("t", "", (2, "a"), (1, "b"), (4, "c")),
    ],
    ids=lambda rolled: rolled.die,
)
@pytest.mark.parametrize("extra", [0, 1, 2])
def test_shares_agree_with_every_typed_throw(rolled, extra):
    sides = rolled.notation.sides
    sides = sides[:1] * extra + sides if rolled.notation.digits else sides * (extra + 1)
    throws = list(itertools.product(*(range(1, die + 1) for die in sides)))
    typed = summed((Roller(typed=faces).row(rolled, extra).key, 1 / len(throws)) for faces in throws)
    shares = zip(rolled.rows, shares_by_row(rolled), strict=True)
    assert {row.key: share.chances([extra])[0] for row, share in shares} == pytest.approx(typed)


def test_every_way_follows_branches_of_different_depths():
    def procedure(dice):
        first = dice.amount("First", "d2-1")
        return first and dice.choice("Then", ["a", "b", "a"])

    assert EveryWay().chances(procedure) == {0: Fraction(1, 2), "a": Fraction(1, 3), "b": Fraction(1, 6)}


def test_rows_are_told_apart_only_by_the_wording_asked_for():
    rules = book(table("t", "d4", (1, "a", "one"), (2, "b", "two"), ("3-4", "a", "2d6 wolves")))
    assert len(EveryWay().chances(lambda dice: rules.roll(dice, "t").text)) == 3
    assert EveryWay(()).chances(lambda dice: rules.roll(dice, "t").text) == {"one": 0.75, "two": 0.25}


def test_too_many_ways_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "ODDS_WAYS", 36)
    assert len(EveryWay().chances(lambda dice: (dice.amount("", "d6"), dice.amount("", "d6")))) == 36
    with pytest.raises(Refusal, match="over 36 ways"):
        EveryWay().chances(lambda dice: dice.amount("", "d37"))


def test_a_chain_of_two_loops_and_a_trap():
    moves = {"a": {"a": 0.25, "b": 0.25, "out": 0.5}, "b": {"a": 0.5, "trap": 0.5}, "trap": {"trap": 1.0}}
    visits, left = settle({"a": 1.0}, moves, "never")
    assert (visits["a"], visits["b"]) == pytest.approx((1.6, 0.4))
    assert left == pytest.approx({"out": 0.8, "never": 0.2})
