import random

import pytest
from lore_helpers import EMPTY_MINE, OBELISK_IN_USE, assert_no_link_dangles, facts, known, surveyed

from oxgang import Refusal, export
from oxgang import commands as do
from oxgang.formats import archive


@pytest.fixture
def two(plains):
    plains.do(do.AddSubject("person", "Wystan", "0505"))
    plains.do(do.AddSubject("place", "The Gull House", "0807"))
    plains.do(do.WriteFact("Wystan", "He lodges at [[the gull house]], with [[Nobody]]."))
    return plains, plains.subject("wystan")


def test_a_link_is_known_only_through_a_known_fact(two):
    campaign, wystan = two
    (fact,) = wystan.facts
    assert fact.text == "He lodges at the Gull House (0807), with [[Nobody]]."
    campaign.do(do.ShowFact("Wystan"))
    assert [(one.name, one.links) for one in campaign.players.lore()] == [("Wystan", [])]
    campaign.do(do.ShowFact("Wystan", fact.key))
    assert [(one.name, one.found) for one in campaign.players.lore()] == [("The Gull House", False), ("Wystan", True)]
    campaign.do(do.HideFact("Wystan", fact.key))
    assert [one.name for one in campaign.players.lore()] == ["Wystan"]


def test_renaming_renames_it_everywhere(detailed):
    site = surveyed(detailed, OBELISK_IN_USE)
    detailed.do(do.AddSubject("person", "Wystan", text=f"Born at [[{site.name}]]."))
    detailed.do(do.Note("0101", f"See [[{site.name}]]."))
    detailed.do(do.Journal(f"We left [[{site.name}]]."))
    detailed.do(do.EditSubject(site.id, name="Long Meg"))
    assert detailed.subject("Wystan").facts[0].text == "Born at Long Meg (0505)."
    assert detailed.hex("0101").notes[0].text == "See [[Long Meg]]."
    for view in (detailed, detailed.players):
        assert view.hex("0505").found[0].title == "Long Meg"
        told = [entry.text for entry in view.log() if entry.action in ("survey", "journal")]
        assert told == ["Long Meg, a worn obelisk, in use.", "We left [[Long Meg]]."]
    detailed.do(do.Edit("0505", {"title": "Short Meg"}, "a"))
    assert detailed.subject(site.id).name == "Short Meg"


def test_a_fact_is_rerolled_picked_rewritten_and_struck_each_as_an_entry(detailed):
    site = surveyed(detailed, OBELISK_IN_USE)
    looks = [facts(site)["look"]]
    rows = detailed.rows(site.id, "look")
    plain = next(row for row in rows if "{" not in row.text and not row.current)
    for command in (
        do.RerollFact(site.id, "look"),
        do.RerollFact(site.id, "look", plain.number),
        do.WriteFact(site.id, "Tall.", "look"),
        do.StrikeFact(site.id, "look"),
    ):
        detailed.do(command)
        looks.append(known(detailed, site.id).get("look"))
    assert looks[0] != looks[1]
    assert looks[2:] == [plain.text, "Tall.", None]
    assert facts(detailed.subject(site.id))["secret"] == facts(site)["secret"]
    for look in looks[-2::-1]:
        detailed.undo()
        assert facts(detailed.subject(site.id))["look"] == look


def test_a_person_with_no_name_is_given_one(plains):
    person = plains.subject(plains.do(do.AddSubject("person")).subject)
    assert (len(person.name.split()), list(facts(person))) == (2, ["manner"])
    plains.do(do.RerollFact(person.id, "name"))
    assert plains.subject(person.id).name != person.name


def test_players_can_reach_nothing_that_they_have_not_heard_of(two):
    campaign, wystan = two
    for command in (do.ShowFact(wystan.id), do.EditSubject("Wystan", "W"), do.RemoveSubject("Wystan")):
        with pytest.raises(Refusal, match="Nothing is known by the name"):
            campaign.do(command, players=True)
    campaign.do(do.AddSubject("person", "Ash", text=f"[[Wystan]] [[#{wystan.id}]]"), players=True)
    assert [one.name for one in campaign.players.lore()] == ["Ash"]


def test_no_link_dangles_after_any_edit_removal_or_undo(sandbox):
    chance = random.Random(1)
    for _ in range(45):
        one = chance.choice(sandbox.lore())
        key = chance.choice([fact.key for fact in one.facts] or ["name"])
        hex = chance.choice([hex for hex in sandbox.hexes() if any(thing.kind == "site" for thing in hex.found)])
        site = next(thing for thing in hex.found if thing.kind == "site")
        commands = (
            do.RemoveSubject(one.id),
            do.RerollFact(one.id, key),
            do.ShowFact(one.id, key),
            do.StrikeFact(one.id, key),
            do.Remove(hex.hex, site.id),
            do.Hide((hex.hex,)),
            do.Edit(hex.hex, {"status": chance.choice(("in use", "long abandoned")), "name": "village"}, site.id),
        )
        try:
            sandbox.undo() if chance.random() < 0.15 else sandbox.do(chance.choice(commands))
        except Refusal:
            continue
        assert_no_link_dangles(sandbox)


def test_the_archive_keeps_them(sandbox, tmp_path):
    sandbox.do(do.LookCloser())
    export(sandbox, "json", tmp_path / "all.json")
    with archive.restore((tmp_path / "all.json").read_bytes(), tmp_path / "back.oxgang") as back:
        assert (back.lore(), back.players.lore()) == (sandbox.lore(), sandbox.players.lore())


def test_the_command_line(cli):
    cli("new", "m", "--size", "9x9", "--terrain", "plains", "--rule", "details=true")
    printed = cli("survey", "--dice", "1,4,3,3,4")
    (site,) = cli.json("lore", "--players")["lore"]
    assert {"id", "kind", "name", "hex", "facts", "links"} <= site.keys()
    secret = next(
        fact
        for fact in cli.json("lore", site["name"], "--kind", "places")["lore"][0]["facts"]
        if fact["key"] == "secret"
    )
    assert f"Secret: {secret['text']} [hidden]" in printed
    assert secret["text"] not in cli("lore", "--players")
    cli("fact", "show", site["id"], "secret")
    assert secret["text"] in cli("lore", "--players")
    assert "Did you mean person?" in cli.refused("lore", "--kind", "persn")


def test_a_hex_gathers_what_is_said_of_it_elsewhere_and_players_get_only_what_they_know(detailed):
    far = surveyed(detailed, EMPTY_MINE, "0103")
    here = surveyed(detailed, OBELISK_IN_USE, "0101")
    (keeper, *_) = detailed.belonging(here.id)
    detailed.do(do.WriteFact(far.id, f"[[{keeper.name}]] dug this."))
    detailed.do(do.WriteFact(far.id, "It is damp."))
    (said,) = detailed.said_of("0101")
    assert (said.id, [fact.text for fact in said.facts]) == (far.id, [f"{keeper.name} (0101) dug this."])
    assert detailed.players.said_of("0101") == []
    detailed.do(do.ShowFact(far.id, said.facts[0].key))
    assert [fact.text for one in detailed.players.said_of("0101") for fact in one.facts] == [said.facts[0].text]


@pytest.mark.parametrize("solo", [False, True])
@pytest.mark.parametrize("kind", ["person", "creature", "faction", "place"])
def test_any_kind_is_given_a_name_which_only_a_solo_player_is_told(make, kind, solo):
    campaign = make({"solo": solo})
    made = [campaign.subject(campaign.do(do.AddSubject(kind, hex="0505")).subject) for _ in range(3)]
    assert {(one.kind, one.hex) for one in made} == {(kind, "0505")}
    assert len({one.name for one in made if one.name[0].isupper() and "{" not in one.name}) == 3
    told = [entry.text for entry in campaign.players.log()]
    assert told == [f"Added the {kind} {one.name}." for one in made if solo]
    assert len(campaign.players.lore()) == 3 * solo


def test_an_inn_is_rolled_with_its_host(plains):
    inn = plains.subject(plains.do(do.AddSubject("place", hex=plains.status().groups[0].hex, inn=True)).subject)
    (host,) = plains.belonging(inn.id)
    assert inn.name.startswith("The ") and host.name in facts(inn)["learned"]
    assert plains.players.lore() == []
    plains.do(do.ShowFact(inn.id))
    assert host.name in [one.name for one in plains.do(do.LookCloser()).learned]


def test_an_inn_takes_the_name_that_is_typed_and_still_has_its_host(plains):
    inn = plains.subject(plains.do(do.AddSubject(name="The Red Cow", hex="0505", inn=True)).subject)
    assert (inn.kind, inn.name) == ("place", "The Red Cow")
    assert "person" in {link.kind for link in inn.links}
