"""Hypothesis strategies for every command, on a map of 5x5 hexes. Many are refused, as at a real table.

Draw from `steps`, and give each to `take`.
"""

from dataclasses import dataclass

from hypothesis import strategies as st
from msgspec.structs import replace

from oxgang import commands as do
from oxgang.campaign.commands.base import GroupCommand

HEXES = [f"{column:02}{row:02}" for column in range(1, 6) for row in range(1, 6)]


def of(*options):
    return st.sampled_from(options)


def some(strategy, least=0, most=2):
    return st.lists(strategy, min_size=least, max_size=most).map(tuple)


hexes = st.sampled_from(HEXES)
near = of("0303", "0302", "0304", "0202", "0402") | hexes
regions = some(near | of("0101..0303", "all"), 1)
ids = of("a", "b", "c", "1", "2")
names = of("scouts", "rear guard", "party")
people = of("Ash", "Birch")
goods = st.dictionaries(of("food", "water", "fuel"), st.integers(0, 4), max_size=2)
texts = st.text(max_size=8)
faces = some(st.integers(1, 6), 0, 2)
flags = st.booleans()
house = of(
    {"turn_hours": 1},
    {"sight": 0},
    {"sight": 2},
    {"find_at_clue": False},
    {"trail_table": "paths"},
    {"clue_dice_on_leads": True},
    {"roads_at_night": True},
    {"season": "winter"},
    {"solo": True},
    {"solo": False},
)

crawling = st.one_of(
    st.builds(do.Survey, flags),
    st.just(do.Explore()),
    st.builds(do.Explore, flags, st.none(), flags),
    st.builds(do.Explore, lead=of("1", "2", "3")),
    st.builds(do.Move, of("n", "ne", "se", "s", "sw", "nw")),
    st.builds(do.Move, hexes, flags),
    st.just(do.GoIn()),
)
resting = st.one_of(
    st.builds(do.Wait, st.integers(1, 30)),
    st.just(do.Camp()),
    st.builds(do.Weather, of("fog", "clear", "snow")),
    st.builds(do.Split, names),
    st.builds(do.Join, names),
    st.builds(do.Place, hexes),
)
arranging = st.one_of(
    st.builds(do.Split, names, some(people), goods),
    st.builds(do.Journal, texts),
    st.builds(do.Place, st.none(), st.integers(1, 3), st.integers(0, 23)),
    st.builds(do.Pack, goods, goods),
    st.builds(do.Members, some(people), some(people, 0, 1)),
    st.builds(do.Rename, names),
)
preparing = st.one_of(
    st.builds(do.Paint, of("forest", "water", "plains", "moor"), regions, flags),
    st.builds(do.NameHex, near, texts),
    st.builds(do.Draw, of("road", "path", "river"), some(hexes, 1), flags),
    st.builds(do.Grow, st.integers(0, 2), st.integers(0, 1), west=st.integers(0, 2)),
    st.builds(do.AddTerrain, of("moor", "forest"), of("flat", "rough", "water")),
    st.builds(do.SetRules, house),
    st.builds(do.Key, near, of("site", "secret", "water", "road"), st.fixed_dictionaries({"title": texts}), flags),
    st.builds(do.Note, near, texts, flags),
    st.builds(do.Stock, regions),
    st.builds(do.Edit, near, of({"title": "Edited"}, {"name": "river"}, {"crossing": "ford"}), ids),
    st.builds(do.Edit, near, of({"clues": "2"}, {"surveyed": "no"})),
    st.builds(do.Remove, near, ids),
    st.builds(do.Show, regions),
    st.builds(do.Hide, regions),
    st.builds(do.Show, some(near, 1, 1), ids, of(None, "guard")),
    st.builds(do.Hide, some(near, 1, 1), ids, of(None, "trap")),
)


@dataclass(frozen=True)
class Reroll:
    roll: int
    pick: int | None = None


@dataclass(frozen=True)
class Step:
    """`what` is a command, a Reroll, "undo" or "redo". `who` picks among whichever groups there are by then."""

    what: object
    who: int = 0
    dice: tuple[int, ...] = ()

    def command(self, campaign):
        if not isinstance(self.what, GroupCommand):
            return self.what
        groups = campaign.status().groups
        return replace(self.what, group=groups[self.who % len(groups)].name)


def stepping(whats, dice=None):
    return st.builds(Step, whats, st.integers(0, 2), st.just(()) if dice is None else dice)


def often(*strategies):
    """Each argument as likely as the next, where one_of would weigh them by how many branches they have."""
    return st.sampled_from(strategies).flatmap(lambda strategy: strategy)


rerolls = st.builds(Reroll, st.integers(1, 3), st.none() | st.integers(1, 6))
steps = often(
    stepping(crawling),
    stepping(crawling, faces),
    stepping(resting | arranging),
    stepping(preparing),
    stepping(rerolls),
)


def take(campaign, step, **options):
    """Returns the entry, or raises the Refusal."""
    what = step.command(campaign)
    if what in ("undo", "redo"):
        return getattr(campaign, what)()
    if isinstance(what, Reroll):
        return campaign.reroll(what.roll, what.pick, **options)
    return campaign.do(what, dice=step.dice, **options)
