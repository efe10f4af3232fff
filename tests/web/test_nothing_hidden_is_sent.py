import itertools
import os
from pathlib import Path

import msgspec
from command_strategies import HEXES
from hypothesis import Phase, given, settings
from secret_games import Game, games

from oxgang import commands

numbers = itertools.count()


def send(client, step, campaign):
    """A step of a game, by the route that the page would use for it."""
    body = {"players": True, "since": "", "dice": list(step.dice)}
    if step.what in ("undo", "redo"):
        return client.post(step.what, json={"players": True, "since": ""})
    if isinstance(step.what, commands.Command):
        return client.post("actions", json=body | {"command": msgspec.to_builtins(step.command(campaign))})
    return client.post("reroll", json=body | {"roll": step.what.roll, "pick": step.what.pick})


@settings(max_examples=8, phases=[Phase.generate])
@given(script=games)
def test_no_marker_reaches_the_players_page_or_a_solo_one(shelf, script):
    name = f"game-{next(numbers)}"
    with (
        Game(Path(os.environ["OXGANG_HOME"], f"{name}.oxgang"), script.solo) as game,
        shelf.client(shelf.key, f"/api/campaigns/{name}") as own,
        shelf.client(own.get("players-link").json()["local"].partition("key=")[2], "/api/players") as phone,
    ):
        cursor, tiles = "", {}
        for step in script.steps:
            answer = game.take(step, by=lambda step: send(own, step, game.campaign))
            assert not game.leaks(answer.text if answer else "")
            update = phone.get("view", params={"since": cursor}).raise_for_status()
            assert not game.leaks(update.text)
            cursor = update.json()["cursor"]
            tiles |= {tile[0]: tile for tile in update.json()["tiles"]}
            tiles = {label: tile for label, tile in tiles.items() if label not in update.json()["removed"]}
        assert tiles == {tile[0]: tile for tile in phone.get("view").json()["tiles"]}
        sent = [phone.get(path) for path in ("log", *(f"hexes/{label}" for label in HEXES))]
        looks = ["table", "log", "search?text=zq", "odds?group=party", "rolls/1", "rolls/3", "hexes/0101"]
        looks += [f"{look}?to={label}&group=party" for label in HEXES[::3] for look in ("route", "odds/route")]
        flipped = "" if script.solo else "players=true"
        sent += [own.get(f"{path}{'&' if '?' in path else '?'}{flipped}") for path in looks]
        sent += [own.get(path) for path in ("log/1", "vocabulary", "rules") if script.solo]
        assert not game.leaks(" ".join(response.text for response in sent))
        assert max(response.status_code for response in sent) < 500


def test_hidden_work_does_not_stir_the_players_page(served, plains):
    with served.client(served.players_key, "/api/players") as phone:
        before = phone.get("view").json()
        for command in (
            commands.Note("0505", "x"),
            commands.Key("0504"),
            commands.Stock(("all",)),
            commands.Paint("hills", ("0101",)),
            commands.AddTerrain("moor"),
        ):
            plains.do(command)
            assert phone.get("view").json() == before
        assert phone.get("view", params={"since": before["cursor"]}).json()["tiles"] == []


def test_a_streams_later_hexes_are_not_named_as_changed(served, plains):
    with served.client(served.players_key, "/api/players") as phone:
        cursor = phone.get("view").json()["cursor"]
        plains.survey(dice=[2, 3, 3, 5, 6, 3, 1, 6, 2])
        assert [tile[0] for tile in phone.get("view", params={"since": cursor}).json()["tiles"]] == ["0505"]
