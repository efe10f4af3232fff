import pytest
from litestar.testing import TestClient

from oxgang.web.app import routes
from oxgang.web.library import Library


@pytest.fixture
def client(plains):
    with TestClient(routes(Library(plains.path.parent))) as client:
        client.base_url = f"{client.base_url}/api/campaigns/{plains.path.stem}"
        yield client


def test_the_odds_beside_each_action(client, plains):
    plains.explore(dice=[4, 1, 5])
    now = client.get("odds", params={"group": "party"}).json()
    assert now["explore"]["text"] == now["leads"]["1"]["text"] == "a secret 75%, a find 25%, 1.5 Turns"
    assert now["survey"]["text"].endswith("nothing 50%")


def test_the_odds_of_a_route(client):
    way = client.get("odds/route", params={"to": "0503", "group": "", "force": "false"}).json()
    assert (way["mean_hours"], way["lost"], way["before_dark"]) == pytest.approx((16 / 3, 11 / 36, 35 / 36))
    assert "not on the map" in client.get("odds/route", params={"to": "9999"}).json()["error"]


def test_unsaved_house_rules_are_charted_and_not_saved(client, plains):
    revision = plains.revision
    charts = client.post("odds/rules", json={"rules": {"find_at_clue": False}}).json()["charts"]
    assert charts[0]["note"] == "Before: about 2.08 Turns, or about 8.3 hours. After: about 2.38 Turns, or 9.5 hours."
    assert plains.revision == revision
    refused = client.post("odds/rules", json={"rules": {"turn_hours": 0}})
    assert (refused.status_code, "from 1 to 24" in refused.json()["error"]) == (400, True)
