"""Random games with a marker in every hidden field, to test whatever players are given.

    @given(games)
    def test_...(tmp_path_factory, script):
        with Game(tmp_path_factory.mktemp("game") / "game.oxgang", solo=script.solo) as game:
            for step in script.steps:
                game.take(step)
                assert not game.leaks(what_players_get(game.campaign))

Markers are short words that begin with "zq". The game keeps its own account of which ones the party has earned,
from the rules and never from the players' view. `leaks` gives the others, and the seed, wherever they turn up.
"""

import re
from dataclasses import dataclass

import msgspec
from command_strategies import HEXES, Step, crawling, faces, near, of, often, rerolls, resting, some, stepping, take
from hypothesis import strategies as st

from oxgang import Campaign, Grid, Refusal
from oxgang import commands as do
from oxgang.dice.table import Moment, Row, Table
from oxgang.rules.rulebook import Ruleset
from oxgang.world.terrain import Terrain

SEED = 918273645546
START = "0303"
KEYED = HEXES[::2]
"""These have a site (a), a secret (b) and an obvious site (c). The others roll their own, and a few are stocked."""
_MARKER = re.compile(rf"zq[a-z]+(?:[0-9]{{4}})?|{SEED}", re.IGNORECASE)


@dataclass(frozen=True)
class Script:
    steps: list[Step]
    solo: bool


_one_hex = some(near, 1, 1)
_refereeing = st.one_of(
    st.builds(do.Hide, _one_hex),
    st.builds(do.Show, _one_hex),
    st.builds(do.Hide, _one_hex, of("a", "b", "1")),
    st.builds(do.Show, some(of(START, "0202", "0402", "0101"), 1, 1), of("a", "b")),
    st.builds(do.Note, near, st.just("zqnote")),
    st.builds(do.Note, near, st.just("for all"), st.just(True)),
    st.builds(do.Stock, _one_hex),
    st.builds(do.Paint, st.just("zland"), _one_hex),
    st.builds(do.Edit, near, st.just({"colour": "red"}), of("a", "b", "z")),
    st.just(do.Grow(east=1, terrain="plains")),
)
_lucky = of(
    Step(do.Survey(True), dice=(2, 3, 4, 6, 6)),
    Step(do.Explore(True), dice=(4, 1, 6)),
    Step(do.Explore()),
    Step(do.GoIn()),
)
_steps = often(
    stepping(crawling),
    stepping(crawling, faces),
    _lucky,
    stepping(resting),
    stepping(_refereeing),
    stepping(rerolls | of("undo", "redo")),
)
games = st.builds(Script, st.lists(_steps, min_size=8, max_size=20), st.booleans())


def markers(value):
    text = value if isinstance(value, str) else msgspec.json.encode(value).decode()
    return {marker.lower() for marker in _MARKER.findall(text)}


class _Prepare(do.Command, frozen=True, tag="prepare"):
    """All the preparation as one entry, to be quick."""

    def apply(self, scene):
        for label in HEXES:
            work = [do.Paint(f"zqland{label}", (label,)), do.NameHex(label, f"zqname{label}")]
            if label in KEYED:
                site, secret, plain = f"zqsite{label}", f"zqsecret{label}", f"zqplain{label}"
                dangers = {"guard": f"zqguard{label}", "trap": f"zqtrap{label}"}
                work += [
                    do.Key(label, "site", dict.fromkeys(("title", "text", "name", "occupiers"), site)),
                    do.Key(label, "secret", dict.fromkeys(("title", "text", "name"), secret) | dangers),
                    do.Key(label, "site", dict.fromkeys(("title", "text"), plain), obvious=True),
                ]
            for command in (*work, do.Note(label, "zqnote")):
                command.apply(scene)
        return do.Stock(("0102", "0201", "0304")).apply(scene)


def _ruleset(solo):
    grounds = {"0104": "water", "0403": "water", "0302": "rough", "0205": "rough"}
    terrains = [Terrain(f"zqland{hex}", grounds.get(hex, "flat"), resources=(f"zqherb{hex}",)) for hex in HEXES]
    tables = [
        Table(key=key, name=key.title(), dice="d6", rows=(Row("1-6", text=f"zq{key}"),)) for key in ("guard", "trap")
    ]
    # A solo player meets encounters at once, so there they are no secret.
    moments = () if solo else tuple(Moment(when, "1 in 4") for when in ("watch", "enter", "camp", "site"))
    tables.append(Table(key="zqkey", name="zqtable", rows=(Row(text="1d4 zqbeasts"),), moments=moments))
    return Ruleset(tables=tuple(tables), terrains=tuple(terrains))


@dataclass
class _Knowledge:
    earned: set[str]
    veiled: set[str]
    shown: set[str]
    """Shown singly, which a veil over the rest of the hex does not cover."""

    def copy(self):
        return _Knowledge(set(self.earned), set(self.veiled), set(self.shown))

    def allowed(self):
        lasting = ("zqland", "zqherb")
        return self.shown | {one for one in self.earned if one[-4:] not in self.veiled or one.startswith(lasting)}

    def stand_in(self, label):
        self.veiled.discard(label)
        self.earned |= {f"zq{kind}{label}" for kind in ("land", "name", "plain")}

    def look_round(self, label):
        self.earned |= {f"zqland{other}" for other in Grid().within(label, 1)}

    def learn(self, command, entry):
        if entry.action in ("move", "place"):
            for label in entry.route if entry.action == "move" else (entry.hex,):
                self.stand_in(label)
            for label in (entry.hex, *entry.route):
                self.look_round(label)
        elif entry.action == "survey":
            self.stand_in(entry.hex)
            self.earned.add(f"zqsite{entry.hex}")
        elif entry.action == "explore":
            self.stand_in(entry.hex)
            self.earned.add(f"zqherb{entry.hex}")
            if any(thing.kind == "secret" for thing in entry.found):
                self.earned.add(f"zqsecret{entry.hex}")
        elif entry.action == "go-in":
            self.shown |= markers([entry.found[0].guard, entry.found[0].trap])
        elif entry.action in ("show", "hide"):
            self._tell(command, known=entry.action == "show")

    def _tell(self, command, known):
        (label,) = command.hexes
        if command.id is None and known:
            self.veiled.discard(label)
            self.earned |= {f"zqland{label}", f"zqname{label}"}
        elif command.id is None:
            self.veiled.add(label)
            self.earned -= {f"zqland{label}", f"zqname{label}"}
            self.earned |= {one for one in self.shown if one.endswith(label)}
            self.shown -= {one for one in self.shown if one.endswith(label)}
        elif command.id in ("a", "b"):
            marker = f"zq{'site' if command.id == 'a' else 'secret'}{label}"
            self.earned.discard(marker)
            self.shown.discard(marker)
            if known:
                self.shown |= {marker} | {f"zq{part}{label}" for part in ("guard", "trap")} & self.earned


class Game:
    """A prepared campaign of 5x5 hexes, and an account of what its players may know."""

    def __init__(self, path, solo=False):
        options = {"size": (5, 5), "terrain": "plains", "start": START}
        self.campaign = Campaign.create(path, seed=SEED, ruleset=_ruleset(solo), **options)
        self.campaign.do(_Prepare())
        self.campaign.do(do.SetRules({"solo": solo}))
        first = _Knowledge(set(), set(), set())
        first.stand_in(START)
        first.look_round(START)
        self._done, self._undone = [(first, first)], []
        """What was known before and after each entry."""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.campaign.close()

    def take(self, step, by=None):
        """Play a step for the players, or have `by(step)` play it some other way.

        Returns the entry, the Refusal or what `by` returned. The preparation is never undone.
        """
        if step.what == "undo" and len(self._done) == 1:
            return None
        revision = self.campaign.revision
        try:
            answer = by(step) if by else take(self.campaign, step, players=True)
        except Refusal as refusal:
            answer = refusal
        if self.campaign.revision == revision:
            return answer
        if step.what == "undo":
            self._undone.append(self._done.pop())
        elif step.what == "redo":
            self._done.append(self._undone.pop())
        else:
            (entry,) = self.campaign.log(1)
            before = self._done[-1][0 if entry.replaces else 1]
            after = before.copy()
            after.learn(step.what, entry)
            self._done.append((before, after))
            self._undone.clear()
        return answer

    def leaks(self, given, *, or_before=False):
        """The markers in `given` (text, or anything JSON can hold) that the players have not earned.

        What was just undone may be named in saying so: allow that with `or_before`.
        """
        allowed = self._done[-1][1].allowed()
        if or_before and self._undone:
            allowed |= self._undone[-1][1].allowed()
        return markers(given) - allowed
