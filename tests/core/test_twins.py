"""Two campaigns that differ only in hidden things give the players the same bytes.

Add a line to HIDDEN for each new way of hiding something, and to LOOKS for each new thing that players can ask.
"""

import shutil

import msgspec
import pytest
from command_strategies import HEXES, crawling, faces, resting, stepping, take
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from secret_games import START

import oxgang
from oxgang import Campaign, Moment, Refusal, Row, Table
from oxgang import commands as do
from oxgang.campaign.odds import in_play


def unseen(campaign, hex):
    return not campaign.hex(hex).seen


def change(campaign, hex, kind, fields):
    """Edit each thing of a kind in a hex, if the players have yet to go into it."""
    things = [*campaign.hex(hex).found, *campaign.hex(hex).leads]
    return [do.Edit(hex, fields, one.id) for one in things if one.kind == kind and not getattr(one, "entered", False)]


def book(campaign, hex):
    """Import an entry in prose. That is an action of its own, so no command is left to give."""
    (key := campaign.path.with_name("key.md")).write_text(f"## {hex}\nA vault, near {START}.\n\nHidden: A lich.")
    oxgang.import_map(campaign, key, mode="add")
    return []


WOLVES = Table(key="wolves", name="Wolves", rows=(Row(text="1d6 wolves"),), moments=(Moment("enter", "1 in 2"),))

HIDDEN = {
    "a site": lambda c, hex: [do.Key(hex, "site", {"title": "Vault", "name": "keep"})],
    "a secret": lambda c, hex: [do.Key(hex, "secret", {"title": "Vault"})],
    "a keyed road": lambda c, hex: [do.Key(hex, "road")],
    "a keyed river": lambda c, hex: [do.Key(hex, "water", {"name": "river"})],
    "a note": lambda c, hex: [do.Note(hex, "The vault is empty.")],
    "a private roll": lambda c, hex: [do.RollDice("4d6kh3", hex=hex)] * (not c.solo),
    "stocking": lambda c, hex: [do.Stock((hex,), radius=1)],
    "an obvious site": lambda c, hex: [do.Key(hex, obvious=True)] * unseen(c, hex),
    "water": lambda c, hex: [do.Paint("water", (hex,))] * unseen(c, hex),
    "rough ground": lambda c, hex: [do.Paint("mountains", (hex,))] * unseen(c, hex),
    "a new terrain": lambda c, hex: [do.AddTerrain("lava", "rough"), do.Paint("lava", (hex,))] * unseen(c, hex),
    "a drawn road": lambda c, hex: [do.Draw("road", (hex,))] * unseen(c, hex),
    "a name": lambda c, hex: [do.NameHex(hex, "Vault Hill")] * (not c.hex(hex).visited and unseen(c, hex)),
    "a survey": lambda c, hex: [do.Edit(hex, {"surveyed": "yes", "clues": "2"})] * unseen(c, hex),
    "a guard": lambda c, hex: change(c, hex, "secret", {"guard": "a lich", "trap": "a pit"}),
    "a clue's end": lambda c, hex: change(c, hex, "clue", {"leads_to": "find"}),
    "a person": lambda c, hex: [do.AddSubject("person", f"Vault {hex}", hex, "Keeps [[Vault]].")],
    "a place with details": lambda c, hex: [do.Key(hex, fields={"name": "village"}), do.Flesh((hex,))] * unseen(c, hex),
    "a fact": lambda c, hex: [do.WriteFact(one.id, "The vault is here.") for one in c.players.lore()],
    "a rerolled trap": lambda c, hex: [do.RerollThing(hex, "trap", edit.id) for edit in change(c, hex, "secret", {})],
    "an event": lambda c, hex: [do.AddEvent("+1", "The vault opens.")],
    "a question": lambda c, hex: [do.Oracle("Is the vault empty?")],
    "an encounter": lambda c, hex: [do.Meet(group=c.status(offers=False).groups[0].name)],
    "a book's entry": book,
    "a table": lambda c, hex: [do.SetTable(WOLVES)],
}
"""Each gives the commands for a change that the players should not notice."""


def refusal(campaign, command):
    """Raises the refusal, if there is one, and leaves the campaign as it was."""
    campaign.do(command, players=True)
    campaign.undo()


def exported(campaign, format):
    oxgang.export(campaign, format, path := campaign.path.with_name(format), players=True, force=True)
    files = sorted(path.rglob("*.*")) if path.is_dir() else [path]
    return [(file.name, file.read_bytes()) for file in files]


LOOKS = {
    "status": lambda c, group: c.players.status(),
    "hexes": lambda c, group: c.players.hexes(),
    "chart": lambda c, group: (c.players.chart(), c.players.terrains()),
    "log": lambda c, group: c.players.log(),
    "rules": lambda c, group: c.players.house_rules(),
    "search": lambda c, group: [c.players.search(word) for word in ("vault", "a", "lich", "the", "trail")],
    "index": lambda c, group: (c.players.index(), [c.players.mentions(one.id) for one in c.players.lore()[:3]]),
    "recaps": lambda c, group: (c.players.sessions(), c.recap(), c.recap(0)),
    "lore": lambda c, group: (c.players.lore(), c.players.lore("vault"), c.players.regions(), c.players.brief()),
    "a hidden subject": lambda c, group: c.players.subject("vault"),
    "a search for it": lambda c, group: refusal(c, do.Search("Vault", group=group)),
    "a fact of it": lambda c, group: refusal(c, do.ShowFact("Vault", "look")),
    "wilds": lambda c, group: (c.players.almanac(), c.players.meetings(group)),
    "odds": lambda c, group: in_play.here(c, group, players=True),
    "a slip in a terrain": lambda c, group: refusal(c, do.Paint("larva", (START,))),
    "a slip in a lead": lambda c, group: refusal(c, do.Explore(lead="99", group=group)),
    **{
        f"{one} export": lambda c, group, one=one: exported(c, one)
        for one in ("svg", "csv", "json", "markdown", "textmapper", "html")
    },
}
LOOKS_AT_A_HEX = {
    "lore": lambda c, group, hex: (c.players.lore(hex=hex), c.players.said_of(hex)),
    "history": lambda c, group, hex: c.players.log(hex=hex),
    "route": lambda c, group, hex: c.players.route(hex, group=group),
    "a camping quote": lambda c, group, hex: c.players.route(hex, group=group, camp=True),
    "route odds": lambda c, group, hex: in_play.route(c, hex, group, players=True),
    "a slip in a thing": lambda c, group, hex: refusal(c, do.Remove(hex, "vault")),
    "stocking": lambda c, group, hex: refusal(c, do.Stock((hex,))),
}


def answer(look, *arguments):
    try:
        return msgspec.json.encode(look(*arguments))
    except Refusal as refused:
        return str(refused), refused.on_page


def all_they_get(campaign):
    group = campaign.status(offers=False).groups[-1].name
    got = {name: answer(look, campaign, group) for name, look in LOOKS.items()}
    for name, look in LOOKS_AT_A_HEX.items():
        got |= {f"{name} {hex}": answer(look, campaign, group, hex) for hex in (*HEXES[::2], "0909")}
    return got


def play(campaign, steps):
    for step in steps:
        try:
            take(campaign, step)
        except Refusal:
            continue


def twins(folder, steps):
    for name in ("one", "other"):
        (folder / name).mkdir()
    options = {"size": (5, 5), "terrain": "plains", "start": START, "seed": 1, "rules": {"details": True}}
    one = Campaign.create(folder / "one" / "game.oxgang", **options)
    play(one, steps[:2])
    one.do(do.MarkSession(("Ann",)))
    one.do(do.Journal("[[Wystan]] speaks of a vault, and a lich."))
    play(one, steps[2:])
    return one, Campaign.open(shutil.copy(one.path, folder / "other"))


def hide(campaign, kind, hexes):
    for hex in hexes:
        for command in HIDDEN[kind](campaign, hex):
            try:
                campaign.do(command)
            except Refusal:
                continue


@settings(max_examples=12, phases=[Phase.generate])
@given(
    st.lists(stepping(crawling) | stepping(crawling, faces) | stepping(resting), min_size=2, max_size=10),
    st.lists(st.tuples(st.sampled_from(list(HIDDEN)), st.sampled_from(HEXES)), min_size=12, max_size=25),
)
def test_after_any_play_and_any_hidden_work(tmp_path_factory, steps, work):
    one, other = twins(tmp_path_factory.mktemp("twins"), steps)
    with one, other:
        for kind, hex in work:
            hide(other, kind, [hex])
        assert all_they_get(other) == all_they_get(one)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A secret yet to be entered and an open clue, with what the players get from that."""
    one, other = twins(tmp_path_factory.mktemp("twins"), [])
    with one, other:
        for dice in ([4, 1, 6], [], [4, 1, 6]):
            one.explore(dice=dice)
        return one.path, all_they_get(one)


@pytest.mark.parametrize("kind", HIDDEN)
def test_each_kind_of_hidden_work_changes_the_referees_view_alone(played, tmp_path, kind):
    path, before = played
    with Campaign.open(shutil.copy(path, tmp_path)) as other:
        head = other.log(1)
        hide(other, kind, (START, "0101", "0301", "0305"))
        assert other.log(1) != head
        assert all_they_get(other) == before


@pytest.mark.parametrize("solo", [False, True])
def test_a_sandbox_is_drawn_and_printed_alike_after_all_hidden_work(tmp_path, solo):
    """These exports are too slow for LOOKS."""

    def printed():
        return [exported(campaign, format) for format in ("pdf", "png", "foundry", "markdown", "json")]

    with Campaign.create(tmp_path / "game.oxgang", size=(10, 8), seed=1, rules={"solo": solo}) as campaign:
        campaign.do(do.Sandbox())
        before, head = printed(), campaign.log(1)
        far = [hex.hex for hex in campaign.hexes() if not hex.seen][:2]
        # In solo play these are the player's own doing, and she is shown them.
        hers = ("a person", "a fact", "an event", "a question", "an encounter") * solo
        for kind in (kind for kind in HIDDEN if kind not in hers):
            hide(campaign, kind, far)
        assert campaign.log(1) != head
        assert printed() == before
