"""Exact odds by a campaign's rules, and what a change to the rules does to them."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from oxgang import limits, words
from oxgang.campaign.campaign import Campaign
from oxgang.campaign.rolling import rulebook_of
from oxgang.campaign.views.inside import inside
from oxgang.dice.counting import throws, ways_by_row, ways_by_total
from oxgang.dice.notation import parse
from oxgang.errors import Refusal
from oxgang.rules import house
from oxgang.rules.house import Value
from oxgang.rules.loose import is_notation
from oxgang.rules.odds import charts as odds_charts
from oxgang.rules.odds.charts import Summary, about, percent
from oxgang.rules.odds.exploring import FRESH, WHOLE_SECRET, exploring
from oxgang.rules.odds.surveying import surveying
from oxgang.rules.odds.travelling import leaving
from oxgang.rules.rulebook import Rulebook, built_in_tables, built_in_terrains
from oxgang.rules.weather import kind as weather_kind
from oxgang.world import clock
from oxgang.world.hex import Hex
from oxgang.world.things import Thing

_Topic = Callable[[Rulebook], list[Summary]]
# The tables and house rules that bear on each topic, by key.
_TOPICS: dict[_Topic, str] = {
    odds_charts.survey: "survey site status occupiers water partial_occupiers",
    odds_charts.explore: "discovery trail paths clue-leads-to find secret guard trap "
    "turn_hours find_at_clue trail_table clue_dice clue_dice_on_dangers clue_dice_on_leads",
    odds_charts.lost: "lost lost-in-murk lost_on_roads",
    odds_charts.dawn: "dawn weather daily_weather season",
}
_ACTIONS = ("survey", "explore", "lost")
_MOST_BARS = 40


class Outcome(Struct, frozen=True, gc=False):
    """What a survey or exploring `found`, the `text` of a table's row, or the `total` of plain dice."""

    chance: Fraction | float
    found: tuple[Thing, ...] = ()
    text: str | None = None
    total: int | None = None


class Odds(Struct, frozen=True):
    """Chances are Fractions, except those of exploring, which are floats."""

    text: str
    outcomes: tuple[Outcome, ...] = ()
    turns: float | None = None
    """Exploring: the mean Turns, or None if it can go on for ever."""
    never: float | None = None
    """Exploring: the chance that it does."""
    chance: Fraction | None = None
    """Getting lost: the chance."""
    hours: Fraction | None = None
    """Getting lost: the mean delay."""
    mean: Fraction | None = None
    """Plain dice: the mean total."""


class Bar(Struct, frozen=True):
    label: str
    before: float
    after: float


class OddsChart(Struct, frozen=True):
    title: str
    bars: list[Bar]
    note: str = ""


class Question(Struct, frozen=True):
    """What was asked, read and checked. `subject` is a table's key where `kind` is "table"."""

    book: Rulebook
    kind: str
    subject: str
    clues: int
    weather: str
    night: bool
    pointy: bool
    terrain: str = "plains"
    modifier: int = 0


def odds(
    what: str,
    campaign: Campaign | None = None,
    *,
    clues: int = 0,
    weather: str = "clear",
    night: bool = False,
    rules: Mapping[str, Value] | None = None,
    terrain: str = "plains",
) -> Odds:
    """The odds of "survey", "explore", "lost", a table or dice, by a campaign's rules or the built-in ones.

    `clues` are in hand as exploring starts. `weather`, `night` and `terrain` are for getting lost. `rules` are house
    rules to try. Raises Refusal if `what` is none of those, or an argument is unknown or out of bounds.
    """
    return answer(question(what, campaign, clues, weather, night, rules or {}, terrain))


def question(
    what: str,
    campaign: Campaign | None,
    clues: int,
    weather: str,
    night: bool,
    rules: Mapping[str, Value],
    terrain: str = "plains",
) -> Question:
    book, pointy, subject = Rulebook(), False, what.strip()
    if campaign:
        with inside(campaign) as held:
            book, pointy = held.world.book, held.world.grid.pointy
    book = amended(book, rules)
    modifier = 0
    if is_notation(book, subject):
        kind = "dice"
    elif (kind := words.fold(subject)) not in _ACTIONS:
        if book.called(subject) is None:
            subject = words.match(subject, [*_ACTIONS, *map(book.label, book.tables.values())], "action or table")
        table, modifier = book.wanted(subject)
        subject = table.key
        kind = "survey" if subject == "survey" and not modifier else "table"
    if clues and kind in ("dice", "table"):
        raise Refusal("Clues count only in exploring. Leave them out, or ask for the odds of explore.")
    clues = words.whole(clues, "the clues", 0, limits.DICE)
    ground = words.match(terrain, built_in_terrains(), "terrain")
    return Question(book, kind, subject, clues, weather_kind(book.pack, weather), night, pointy, ground, modifier)


def amended(book: Rulebook, rules: Mapping[str, Value]) -> Rulebook:
    changed = house.amend(book.house, rules)
    return book if changed == book.house else Rulebook(replace(book.own, house=changed))


def answer(asked: Question) -> Odds:
    book = asked.book
    match asked.kind:
        case "survey":
            found = surveying(book, pointy=asked.pointy)
            outcomes = [Outcome(chance, (thing,) if thing else ()) for thing, chance in found.items()]
            return Odds(odds_charts.in_brief(odds_charts.survey_kinds(book).bars), tuple(outcomes))
        case "explore":
            prospect = exploring(book, WHOLE_SECRET, amounts=True).prospect({FRESH: 1.0}, asked.clues)
            outcomes = [Outcome(chance, (reward,)) for reward, chance in prospect.rewards.items()]
            return Odds(odds_charts.prospect_text(prospect), tuple(outcomes), prospect.turns, prospect.never)
        case "lost":
            legs = leaving(book, Hex("", asked.terrain), asked.weather, night=asked.night).items()
            chance = sum((chance for leg, chance in legs if leg.lost), Fraction())
            hours = sum((leg.delay * chance / clock.HOUR for leg, chance in legs), Fraction())
            delayed = book.pack.lost.then == "delay"
            text = f"lost {percent(chance)}" + f", a mean delay of {about(hours, 'hour')}" * delayed
            return Odds(text, chance=chance, hours=hours)
        case "table":
            table = book.sound(asked.subject).modified(asked.modifier)
            out_of, rows = throws(table.notation), zip(table.rows, ways_by_row(table), strict=True)
            outcomes = [Outcome(Fraction(ways, out_of), text=row.text) for row, ways in rows]
            return Odds(
                f"{table.name}, {words.counted(len(outcomes), 'row')}{odds_charts.bound(table.notation)}",
                tuple(outcomes),
            )
    notation = parse(asked.subject)
    by_total, out_of = ways_by_total(notation, asked.subject), throws(notation)
    mean = Fraction(sum(total * ways for total, ways in by_total.items()), out_of)
    outcomes = [Outcome(Fraction(ways, out_of), total=total) for total, ways in by_total.items()]
    text = f"from {min(by_total):,} to {max(by_total):,}, with a mean of {float(mean):,.1f}".removesuffix(".0")
    return Odds(text + odds_charts.bound(notation), tuple(outcomes), mean=mean)


def summaries(asked: Question) -> list[Summary]:
    """The answer in a few bars. It never lists every outcome, so it serves for tables too large for that."""
    match asked.kind:
        case "survey":
            return odds_charts.survey(asked.book)
        case "explore":
            return odds_charts.explore(asked.book, asked.clues)
        case "table":
            return [odds_charts.rows(asked.book, asked.subject, asked.modifier)]
    full = answer(asked)
    if full.chance is not None:
        place = "an unsurveyed hex" + f" of {asked.terrain}" * (not asked.book.pack.lost.table)
        title = f"Leaving {place} on {words.with_article(asked.weather)} {'night' if asked.night else 'day'}"
        bars = {"lost": float(full.chance), "on course": float(1 - full.chance)}
        return [Summary(title, bars, full.text.partition(", ")[2])]
    chances = {outcome.total: outcome.chance for outcome in full.outcomes if outcome.total is not None}
    return [odds_charts.totals(asked.subject, chances, full.text)]


def compare(before: Rulebook, after: Rulebook, subject: str) -> list[OddsChart]:
    """What a change to one table or house rule, named by its key, does to the odds.

    A table's own rows come first. Then come the main chart of what it bears on, and any finer one that moves.
    A side that cannot be rolled has no bars, and the note says why.
    """
    if subject not in before.tables and subject not in after.tables:
        return _borne_on(before, after, subject)
    (rows,) = _paired(before, after, lambda book: _own_rows(book, subject))
    if subject not in built_in_tables() or after.tables[subject].faults():
        return [rows]
    return [rows, *(chart for chart in _borne_on(before, after, subject) if chart.note or not _alike(chart, rows))]


def compare_rules(campaign: Campaign, rules: Mapping[str, Value]) -> list[OddsChart]:
    """What these house rules would do if they were saved."""
    before = rulebook_of(campaign)
    after = amended(before, rules)
    changed = [rule.key for rule in house.explain(after.house) if rule.value != getattr(before.house, rule.key)]
    return list({chart.title: chart for key in changed for chart in _borne_on(before, after, key)}.values())


def _borne_on(before: Rulebook, after: Rulebook, subject: str) -> list[OddsChart]:
    for topic, subjects in _TOPICS.items():
        if subject in subjects.split():
            main, *finer = _paired(before, after, partial(_summaries, topic=topic))
            return [main, *(chart for chart in finer if any(map(_moved, chart.bars)))]
    return []


@lru_cache(maxsize=16)
def _summaries(book: Rulebook, topic: _Topic) -> list[Summary]:
    return topic(book)


def _own_rows(book: Rulebook, key: str) -> list[Summary]:
    return [odds_charts.rows(book, key)] if key in book.tables else [Summary("", {}, "no such table")]


def _paired(before: Rulebook, after: Rulebook, topic: _Topic) -> list[OddsChart]:
    sides = []
    for book in (before, after):
        try:
            sides.append(topic(book))
        except Refusal as refusal:
            sides.append([Summary("", {}, str(refusal))])
    charts = []
    for old, new in zip(*sides, strict=False):
        bars = [Bar(label, old.bars.get(label, 0.0), new.bars.get(label, 0.0)) for label in new.bars | old.bars]
        notes = (
            [old.note]
            if old.note == new.note
            else [f"Before: {old.note}" * bool(old.note), f"After: {new.note}" * bool(new.note)]
        )
        note = " ".join(words.sentence(note) for note in notes if note)
        charts.append(OddsChart(new.title or old.title or "Odds", _shortened(bars), note))
    return charts


def _shortened(bars: list[Bar]) -> list[Bar]:
    """The bars that moved most, in their order, and the rest as one."""
    if len(bars) <= _MOST_BARS:
        return bars
    kept = set(sorted(bars, key=lambda bar: -round(abs(bar.after - bar.before), 12))[: _MOST_BARS - 1])
    rest = [bar for bar in bars if bar not in kept]
    others = Bar(f"{len(rest):,} others", sum(bar.before for bar in rest), sum(bar.after for bar in rest))
    return [*(bar for bar in bars if bar in kept), others]


def _moved(bar: Bar) -> bool:
    return abs(bar.after - bar.before) > 1e-9


def _alike(one: OddsChart, other: OddsChart) -> bool:
    """Whether they say the same thing in slightly different words, as the Survey table and a survey do."""
    return len(one.bars) == len(other.bars) and all(
        bar.label.endswith(same.label) and abs(bar.before - same.before) + abs(bar.after - same.after) < 1e-9
        for bar, same in zip(one.bars, other.bars, strict=True)
    )
