from itertools import product

import pytest
from lore_helpers import OBELISK_IN_USE, facts, surveyed

from oxgang import Refusal, Row, Site, Table
from oxgang import commands as do
from oxgang.campaign import founding
from oxgang.grid.grid import Grid
from oxgang.rules.lore import checking, decks, tags
from oxgang.rules.lore.teller import Teller
from oxgang.rules.rulebook import Rulebook, built_in_tables
from oxgang.world.hex import Hex

NAMES = ("front", "back", "given", "family")


def test_there_are_2500_rows_beside_the_parts_of_names_and_none_twice():
    rows = [(key, row.text) for key in decks.every_key() if not key.endswith(NAMES) for row in decks.table(key).rows]
    assert len(set(rows)) == len(rows) >= 2500


@pytest.mark.parametrize("key", decks.every_key())
def test_a_built_in_deck_passes_the_check_that_a_referees_must(key):
    assert checking.checked_deck(Rulebook(), decks.table(key)) == decks.table(key)


def test_every_throw_of_the_dice_has_a_name_a_look_and_a_story_with_nothing_near_to_link_to():
    tables, world = built_in_tables(), founding.empty_world(Grid(), {})
    teller, lacking = Teller(world, ""), []
    held = [(row.text, None) for row in tables["status"].rows[:4]]
    held += [(status.text, who.text) for status, who in product(tables["status"].rows[4:], tables["occupiers"].rows)]
    grounds = ("plains", "desert", "mountains", "swamp", "tundra", "jungle", "forest")
    for index, (kind, age, (status, who)) in enumerate(product(tables["site"].rows, tables["age"].rows, held)):
        world.put(Hex(label := f"100.{index}", grounds[index % len(grounds)]))
        site = world.add(label, Site(kind.key, kind.text, age.text, age.detail, status, who))
        subject = teller.stand_for(label, site)
        lacking += [(site, part) for part in ("name", "look", "story", "built") if not teller.choices(subject, part)]
    assert lacking == []


def test_tags_read_the_dice():
    site = Site("lair", "ogre", "ancient", "in ruins", "partially occupied", "demon")
    its = {"lair", "ogre", "ruined", "fallen", "dated", "occupied", "partly", "fiend", "monstrous"}
    assert tags.of_site(Rulebook(), site) == its
    assert decks.fit("troll/ogre, not standing", its)
    assert not decks.fit("ogre, in use", its)


def own(key, *rows):
    return do.SetTable(Table(key=key, rows=tuple(Row(key=fits, text=text) for fits, text in rows)))


def test_no_row_comes_twice_while_others_are_left(detailed):
    detailed.do(own("detail-look", *(("any", f"Look {number}.") for number in range(5)), ("mine", "A shaft.")))
    looks = [facts(surveyed(detailed, OBELISK_IN_USE, f"010{row}"))["look"] for row in range(1, 8)]
    assert sorted(looks[:5]) == [f"Look {number}." for number in range(5)]
    assert looks[4] != looks[5] != looks[6]


def test_a_row_of_her_own_has_parts_slots_and_calls(detailed):
    detailed.do(do.SetTable(Table(name="Pies", rows=(Row(text="eel pie"),))))
    detailed.do(own("detail-in-use", ("obelisk", "Seen: {1d1+20} [[Pies]]s. Secret: {keeper} bakes at {place}.")))
    site = surveyed(detailed, OBELISK_IN_USE)
    (keeper,) = detailed.belonging(site.id)
    assert facts(site)["seen"] == "Twenty-one eel pies."
    assert facts(site)["secret"].lower() == f"{keeper.name} bakes at {site.name}.".lower()


@pytest.mark.parametrize(
    ("fits", "text", "message"),
    [
        ("any", "{keper} is in.", "Did you mean keeper?"),
        ("any", "{keeper is in.", "no partner"),
        ("any", "{3d} hens.", "is not a roll"),
        ("obelsik", "Tall.", "Did you mean obelisk?"),
    ],
)
def test_a_faulty_row_is_refused_by_its_place(detailed, fits, text, message):
    with pytest.raises(Refusal, match=rf"Detail: .*, row 2 .*{message}"):
        detailed.do(own("detail-look", ("any", "Fine."), (fits, text)))


def test_a_row_that_cannot_be_filled_tells_the_referee_and_stops_nothing(detailed):
    detailed.do(own("detail-look", ("any", "By {rival}.")))
    detailed.do(own("detail-in-use", ("any", "Seen: [[No such table]].")))
    site = surveyed(detailed, OBELISK_IN_USE)
    assert "{rival}, which means nothing there" in facts(site)["look"]
    assert "there is no such table" in facts(site)["secret"]
    assert "such table" not in str(detailed.players.lore()) + str(detailed.players.log())


def test_tables_lists_shows_and_resets_a_deck(cli):
    cli("new", "m", "--size", "3x3")
    assert "Detail: " in cli("tables")
    name = decks.table("detail-manner").name
    assert decks.table("detail-manner").rows[0].text[:20] in cli("tables", "show", name)
    assert name in cli("tables", "reset", name)


def test_a_deck_read_group_by_group_is_the_whole_of_its_file():
    for key in decks.every_key():
        name = key.removeprefix(decks.PREFIX)
        read = [(card.fits, card.text) for fits in decks.groups(name) for card in decks.cards(name, fits)]
        assert read == [(row.key, row.text) for row in decks.table(key).rows]


@pytest.mark.parametrize(("slot", "pronoun"), [("woman", "She"), ("man", "He")])
def test_a_row_can_ask_for_a_womans_name_or_a_mans(detailed, slot, pronoun):
    detailed.do(own("detail-look", ("any", f"{{{slot}}} carved it. {{{slot}.he}} left.")))
    givens = {row.text for row in decks.table("detail-given").rows if decks.fit(row.key, {pronoun.lower()})}
    for row in range(1, 6):
        look = facts(surveyed(detailed, OBELISK_IN_USE, f"010{row}"))["look"]
        assert look.split()[0] in givens
        assert look.endswith(f" carved it. {pronoun} left.")
