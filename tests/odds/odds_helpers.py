import math
from collections import Counter

from oxgang.dice.table import Row, Table
from oxgang.rules.house import HouseRules
from oxgang.rules.rulebook import Rulebook, Ruleset


def table(key, dice, *rows):
    """Each row is its numbers (or weight) and its key, then perhaps its text and its amount."""
    made = [
        Row(key=name, text=rest[0] if rest else name, amount=rest[1] if rest[1:] else "", **{field: number})
        for number, name, *rest in rows
        for field in ["roll" if dice else "weight"]
    ]
    return Table(key=key, name=key.capitalize(), dice=dice, rows=tuple(made))


def ruleset(*tables, **house):
    return Ruleset(HouseRules(**house), tables)


def book(*tables, **house):
    return Rulebook(ruleset(*tables, **house))


def summed(pairs):
    total = Counter()
    for label, chance in pairs:
        total[label] += chance
    return dict(total)


def fits(played, chances):
    """Pearson's chi-squared test at one in a thousand, with results too rare to test alone taken together."""
    counts, trials = Counter(played), len(played)
    if not counts.keys() <= chances.keys():
        return False
    cells, seen, expected = [], 0, 0.0
    for result, chance in chances.items():
        seen, expected = seen + counts[result], expected + trials * chance
        if expected >= 20:
            cells.append([seen, expected])
            seen, expected = 0, 0.0
    cells[-1] = [cells[-1][0] + seen, cells[-1][1] + expected]
    freedom = len(cells) - 1
    # Wilson and Hilferty's approximation to the critical value.
    critical = freedom * (1 - 2 / (9 * freedom) + 3.09 * math.sqrt(2 / (9 * freedom))) ** 3
    return sum((seen - expected) ** 2 / expected for seen, expected in cells) < critical


def mean_fits(played, mean):
    """Within 3.3 standard errors, which is also one in a thousand."""
    average = sum(played) / len(played)
    spread = math.sqrt(sum((one - average) ** 2 for one in played)) / len(played)
    return abs(average - mean) < 3.3 * spread
