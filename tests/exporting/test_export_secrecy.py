import shutil

import pytest
from export_helpers import pages, rendered
from hypothesis import Phase, given, settings
from secret_games import Game, games, markers

from oxgang import Campaign
from oxgang import commands as do
from oxgang.formats.exports import FORMATS


def readable(made):
    if isinstance(made, dict):
        return " ".join([*made, *map(readable, made.values())])
    return " ".join(pages(made)) if made.startswith(b"%PDF") else made.decode()


@settings(max_examples=5, phases=[Phase.generate])
@given(games)
def test_no_marker_that_the_party_has_not_earned_reaches_their_edition(tmp_path_factory, script):
    with Game(tmp_path_factory.mktemp("game") / "game.oxgang", solo=script.solo) as game:
        for step in script.steps:
            game.take(step)
        for format in ("svg", "pdf", "markdown", "csv", "textmapper", "json"):
            text = readable(rendered(game.campaign, format, players=True))
            assert markers(text)
            assert not game.leaks(text)
            assert format == "pdf" or game.leaks(readable(rendered(game.campaign, format)))


@pytest.mark.parametrize("format", FORMATS)
def test_the_referees_secrets_change_no_byte_of_the_players_edition(make, tmp_path, format):
    plain = make(size=(5, 2), start="0101")
    (tmp_path / "other").mkdir()
    with Campaign.open(shutil.copy(plain.path, tmp_path / "other")) as secret:
        secret.do(do.AddTerrain("lava", colour="#ff0000"))
        secret.do(do.Paint("lava", ("0401",)))
        secret.do(do.Paint("water", ("0301", "0302")))
        secret.do(do.NameHex("0201", "Orm's Barrow"))
        secret.do(do.Key("0101", "site", {"title": "The Vault", "category": "lair"}))
        secret.do(do.Key("0101", "secret", {"title": "A door"}))
        secret.do(do.Note("0101", "The steward lies."))
        secret.do(do.Draw("road", ("0401", "0501")))
        secret.do(do.Stock(("all",)))
        assert rendered(secret, format, players=True) == rendered(plain, format, players=True)
        assert rendered(secret, format) != rendered(plain, format)
