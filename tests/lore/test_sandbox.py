import re
import shutil
from collections import Counter
from statistics import median

import pytest
from lore_helpers import assert_no_link_dangles, facts, seams, sites

from oxgang import Campaign, Grid, Refusal, Row, Table
from oxgang import commands as do
from oxgang.campaign import founding
from oxgang.campaign.founding import valley
from oxgang.rules.lore import decks

HEIGHTS = {"mountains": 3, "hills": 2, "badlands": 2, "water": 0}


@pytest.fixture(scope="module")
def sandbox_file(tmp_path_factory):
    Campaign.create(path := tmp_path_factory.mktemp("sandbox") / "x.oxgang", seed=1, sandbox=True).close()
    return path


def generated(make, seed, size=(20, 15), **options):
    return make(size=size, terrain=None, start=None, seed=seed, **options)


def reached(hexes, start, kind, grid):
    """The hexes to which lines of this kind lead from `start`, on the map or just off it."""
    found = [start]
    for label in found:
        lines = [thing for thing in hexes[label].found if thing.kind == kind] if label in hexes else []
        found += {grid.neighbour(label, way) for line in lines for way in line.joins} - set(found)
    return found


@pytest.mark.parametrize("seed", range(6))
def test_a_sandbox_has_all_that_an_evening_needs(make, seed):
    grid = Grid(pointy=seed == 5)
    campaign = generated(make, seed, sandbox=True, grid=grid)
    hexes, brief, (party,) = {hex.hex: hex for hex in campaign.hexes()}, campaign.brief(), campaign.status().groups
    places = sites(campaign)
    home = next(site for site, subject in places if subject.hex == party.hex)
    assert (home.name, home.status, home.known) == ("town", "in use", True)
    assert party.pack["food"] == party.pack["water"] == 7 * len(party.members) > 0
    assert party.pack["coins"] == 2 * party.pack["food"]
    roads = reached(hexes, party.hex, "road", grid)
    assert sum(site.name in ("village", "hamlet") and subject.hex in roads for site, subject in places) >= 3
    assert min(len(brief.dungeons), len(brief.lairs), len(brief.factions)) >= 3
    for faction in brief.factions:
        assert {"place", "person", "faction"} <= {link.kind for link in faction.links}
    assert (len(brief.rumours), len(campaign.players.rumours())) == (6, 3)
    assert len(re.findall(r"[.!?]”?(?: |$)", facts(campaign.players.brief().premise)["premise"])) == 2
    land = [hex for hex in hexes.values() if hex.terrain != "water"]
    assert sum(hex.stocked or hex.surveyed or any(one.keyed for one in hex.found) for hex in land) <= len(land) / 2
    assert len(campaign.regions()) > len(campaign.players.regions()) == 1
    rivers = {hex.hex: one for hex in land for one in hex.found if one.kind == "water" and one.joins and not one.source}
    assert rivers
    assert f" at {home.title}. " in campaign.do(do.Trade("buy 1 food")).text
    assert all(one.crossing for label, one in rivers.items() if label in roads)
    drawn = {label: hex for label, hex in hexes.items() if label in rivers}
    for label in rivers:
        downhill = [label]
        for at in downhill:
            beside = {grid.neighbour(at, way) for way in rivers[at].joins} - set(downhill) if at in drawn else ()
            height = {near: HEIGHTS.get(hexes[near].terrain, 1) if near in hexes else 0 for near in (at, *beside)}
            downhill += [near for near in beside if height[near] <= height[at]]
        assert any(at not in hexes or hexes[at].terrain == "water" for at in downhill)
    assert [seam for one in campaign.lore() for fact in one.facts for seam in seams(fact.text)] == []
    assert_no_link_dangles(campaign)


def test_the_same_seed_gives_the_same_sandbox(make):
    first, second = (generated(make, 3, sandbox=True) for _ in range(2))
    assert (first.lore(), first.hexes()) == (second.lore(), second.hexes())


def test_her_own_work_and_the_partys_are_left_as_they_are(make):
    campaign = generated(make, 2)
    campaign.do(do.Key("0606", fields={"title": "Hobb's", "name": "cave", "text": "A troll."}))
    campaign.do(do.Note("0707", "Mine."))
    campaign.survey()
    campaign.move("n")
    kept = ("0606", "0707", *(hex.hex for hex in campaign.hexes() if hex.visited))

    def held():
        things = (one for label in kept for one in (*campaign.hex(label).found, *campaign.hex(label).notes))
        return (
            [one.sentence for one in things],
            [hex.terrain for hex in campaign.hexes()],
            campaign.status().groups[0].hex,
        )

    before = held()
    campaign.do(do.Sandbox())
    assert held() == before
    with pytest.raises(Refusal, match="sandbox already"):
        campaign.do(do.Sandbox())
    campaign.undo()
    assert campaign.lore() == []


def test_a_map_that_is_too_small_is_refused_and_nothing_is_made(cli):
    assert "needs 30 hexes of free land" in cli.refused("new", "tiny", "--sandbox", "--size", "4x4")
    assert "The Country round" in cli("new", "tiny", "--sandbox", "--size", "6x6", "--terrain", "blank", "--solo")


def runs_of_six(campaign):
    texts = (re.findall(r"[\w'’]+", fact.text.lower()) for _, site in sites(campaign) for fact in site.facts)
    return [tuple(words[at : at + 6]) for words in texts for at in range(len(words) - 5)]


def test_a_stocked_map_is_brief_varied_and_linked(make):
    maps = [generated(make, seed, (24, 18), rules={"details": True}) for seed in (1, 2)]
    for campaign in maps:
        campaign.do(do.Stock(("all",)))
    campaign, (runs, others) = maps[0], map(runs_of_six, maps)
    places, by_id = [site for _, site in sites(campaign)], {one.id: one for one in campaign.lore()}
    assert 40 <= median(sum(len(fact.text.split()) for fact in site.facts) for site in places) <= 90
    assert len({site.name for site in places}) == len(places)
    assert sum(count - 1 for count in Counter(runs).values()) <= 0.05 * len(runs)
    assert sum(map(set(others).__contains__, runs)) <= 0.35 * len(runs)
    linked = [site for site in places if any(by_id[link.to].hex not in (None, site.hex) for link in site.links)]
    assert len(linked) >= 0.8 * len(places)
    assert [seam for one in by_id.values() for fact in one.facts for seam in seams(fact.text)] == []


def test_the_valley_has_a_premise_a_party_rumours_and_people(tmp_path):
    founding.found(tmp_path / "valley.oxgang", 1, valley.valley({}))
    with Campaign.open(tmp_path / "valley.oxgang") as campaign:
        assert "Bettrys Loam (0707) has sent for you" in facts(campaign.players.brief().premise)["premise"]
        assert (len(campaign.brief().rumours), len(campaign.players.rumours())) == (6, 3)
        assert len(campaign.status().groups[0].members) == 4
        assert [seam for one in campaign.lore() for fact in one.facts for seam in seams(fact.text)] == []
        campaign.move("s", dice=[6])
        assert "Bettrys Loam" in [one.name for one in campaign.do(do.LookCloser()).learned]


def test_a_factions_seat_tells_the_factions_story_until_others_take_it(make):
    campaign = generated(make, 4, sandbox=True)
    factions = campaign.brief().factions
    for faction in factions:
        seat = campaign.subject(faction.parent)
        assert faction.id in {span.to for fact in seat.facts if fact.part == "story" for span in fact.spans}
        assert [one.name for one in campaign.belonging(seat.id) if one.role == "band"] == []
    robbers = campaign.subject(factions[1].parent)
    assert re.fullmatch(r"[A-Z][a-z]+ [a-z -]+: (risky|dangerous)\.", facts(factions[1])["number"])
    (site,) = (thing for thing, subject in sites(campaign) if subject.id == robbers.id)
    campaign.do(do.Edit(robbers.hex, {"occupiers": "heretics"}, site.id))
    assert factions[1].id not in {link.to for link in campaign.subject(robbers.id).links}
    assert [one.role for one in campaign.belonging(robbers.id) if one.role == "band"] == ["band"]
    assert_no_link_dangles(campaign)


def test_a_town_names_whoever_lets_its_beds_and_keeps_its_shop(make):
    for seed in range(4):
        home = generated(make, seed, (10, 8), sandbox=True).brief().home
        people = {link.to for link in home.links if link.kind == "person"}
        for part in ("bed", "market"):
            assert people & {span.to for fact in home.facts if fact.part == part for span in fact.spans}


@pytest.mark.parametrize("row", range(1, len(decks.table("detail-premise").rows) + 1))
def test_every_premise_leads_a_solo_player_to_its_answer_by_what_is_known_alone(sandbox_file, tmp_path, row):
    with Campaign.open(shutil.copy(sandbox_file, tmp_path)) as campaign:
        campaign.do(do.RerollFact(campaign.brief().premise.id, "premise", row))
        premise, been = campaign.brief().premise, set()
        assert [fact.sort for fact in campaign.players.brief().premise.facts] == ["seen"]
        for step in range(3):
            known = campaign.players.brief().premise.facts
            named = [campaign.subject(span.to) for fact in known[1:] for span in fact.spans if span.to]
            for label in {campaign.brief().home.hex, *(one.hex for one in named if one.kind == "place")} - been:
                been.add(label)
                campaign.do(do.Place(label))
                if not campaign.hex(label).surveyed:
                    campaign.survey()
                campaign.do(do.LookCloser())
                campaign.do(do.Pry())
            assert step or "secret" not in [fact.sort for fact in campaign.players.brief().premise.facts]
        assert facts(campaign.players.brief().premise) == facts(premise)
        assert premise.facts[-1].sort == "secret"


def test_the_way_on_from_a_lead_is_learned_where_the_lead_points(make):
    campaign, _ = premise_of(make, "Go. Learned: Try {town}. Secret: It is at {delve}.")
    town, delve = (campaign.subject(link.to) for link in campaign.brief().premise.links)
    campaign.do(do.LookCloser())
    assert "onward" not in facts(campaign.players.brief().premise)
    assert campaign.brief().premise.id in [one.id for one in campaign.said_of(delve.hex)]
    campaign.do(do.Place(town.hex))
    campaign.survey()
    campaign.do(do.LookCloser())
    assert facts(campaign.players.brief().premise)["onward"].endswith(f" ({delve.hex}).")
    campaign.do(do.Place(delve.hex))
    campaign.survey()
    assert campaign.do(do.LookCloser()).text.endswith("ends here, for anyone who pries.")
    assert "secret" not in [fact.sort for fact in campaign.players.brief().premise.facts]


def test_a_story_is_read_through_to_its_secret_and_a_room_says_what_its_prize_is(make):
    brief = (campaign := generated(make, 1, sandbox=True)).brief()
    assert [fact.part for fact in brief.home.facts if not fact.incidental][:4] == ["look", "story", "story", "story"]
    assert [fact.incidental for fact in brief.home.facts] == sorted(fact.incidental for fact in brief.home.facts)
    dungeon = brief.dungeons[0]
    (room,) = (one for one in campaign.belonging(dungeon.id) if "prize" in facts(one))
    campaign.do(do.WriteFact(dungeon.id, "A brass hen.", "prize"))
    assert facts(campaign.subject(room.id))["prize"].endswith(" lies here. A brass hen.")
    for shown in ((dungeon.id,), (room.id,), (room.id, "prize")):
        assert "brass hen" not in str(campaign.players.lore())
        campaign.do(do.ShowFact(*shown))
    assert facts(campaign.players.subject(room.id))["prize"].endswith(" lies here. A brass hen.")
    campaign.do(do.WriteFact(room.id, "It has flown.", "prize"))
    assert facts(campaign.players.subject(room.id))["prize"] == facts(campaign.subject(room.id))["prize"]


def premise_of(make, row):
    campaign = generated(make, 1)
    campaign.do(do.SetTable(Table(key="detail-premise", rows=(Row(text=row),))))
    campaign.do(do.Sandbox())
    return campaign, {link.kind: link for link in campaign.brief().premise.links}


def test_a_premise_sends_the_party_into_the_region_where_its_answer_lies(make):
    campaign, named = premise_of(make, "Go into {region}. Secret: It is at {delve}.")
    regions = {
        label: campaign.lore(kind="region", hex=label) for label in (named["place"].hex, campaign.brief().home.hex)
    }
    there, home = ([one.id for one in listed] for listed in regions.values())
    assert [named["region"].to] == there != home


def test_someone_who_is_said_to_live_in_another_village_is_met_there(make):
    campaign, named = premise_of(make, "Ask {local} of {town}.")
    campaign.do(do.Place(named["person"].hex))
    campaign.survey()
    assert not campaign.subject(named["person"].to).found
    campaign.do(do.LookCloser())
    assert campaign.subject(named["person"].to).found


def test_the_log_has_names_as_they_now_are_and_no_ids(make):
    lair = (campaign := generated(make, 1, sandbox=True)).brief().lairs[0]
    shown = campaign.do(do.ShowFact(lair.id, "learned")).text
    assert "#" not in shown
    assert facts(lair)["learned"][:20] in shown
    (site,) = (thing for thing in campaign.hex(lair.hex).found if thing.kind == "site")
    for command in (do.RerollThing(lair.hex, "site", pick="obelisk"), do.Edit(lair.hex, {"name": "cottage"}, site.id)):
        before, entry = campaign.subject(lair.id).name, campaign.do(command)
        assert before not in entry.text
        assert campaign.subject(lair.id).name in entry.text


def test_the_typed_brief_says_what_is_seen_before_what_is_learned_of_it(make, cli):
    village = (campaign := generated(make, 1, sandbox=True)).brief().villages[0]
    said = " ".join(cli("brief", "-c", campaign.path).split())
    assert f"{facts(village)['seen']} {facts(village)['learned']}" in said


def test_a_rewritten_answer_is_still_to_be_had_only_at_its_own_site(make):
    campaign, named = premise_of(make, "Go. Secret: It is at {delve}.")
    premise, site = campaign.brief().premise, named["place"]
    campaign.do(do.WriteFact(premise.id, "The reeve did it.", premise.facts[-1].key))

    def pried():
        campaign.do(do.LookCloser())
        campaign.do(do.Pry())
        return "The reeve did it." in facts(campaign.players.brief().premise).values()

    assert not pried()
    campaign.do(do.Place(site.hex))
    while not any(thing.kind == "secret" for thing in campaign.explore().found):
        pass
    assert not pried()
    campaign.survey()
    assert pried()
