import pytest

import oxgang
from oxgang import NeedDie, Refusal
from oxgang import commands as do

KEEP = [1, 2, 4, 4, 6, 3]


def sentences(hex):
    return [thing.sentence for thing in hex.found]


class TestReroll:
    def test_one_roll_changes_and_no_more_time_passes(self, plains):
        plains.survey(dice=KEEP)
        entry = plains.reroll("age", dice=[1])
        assert (entry.dice, entry.hour, entry.rerolled) == ((1, 2, 4, 1, 6, 3), 10, "Age rerolled, was: historical")
        assert sentences(plains.hex("0505")) == ["A newly built keep, occupied by heretics."]

    def test_rolls_that_no_longer_apply_go_and_new_ones_are_made(self, plains):
        plains.survey(dice=KEEP)
        assert plains.reroll("status", "in use").found[0].occupiers is None
        assert plains.reroll("status", 6, dice=[1]).found[0].occupiers == "beasts"

    def test_a_chain_keeps_each_change_and_undoes_one_at_a_time(self, plains):
        texts = [plains.survey(dice=KEEP), plains.reroll("site", "Tower"), plains.reroll(3, "in ruins")]
        assert texts[-1].text == "A tower in ruins, occupied by heretics."
        assert [entry.replaced for entry in plains.log()] == [True, True, False]
        assert len(plains.players.log()) == 1
        for entry in reversed(texts):
            assert sentences(plains.hex("0505")) == [entry.text]
            plains.undo()
        assert not plains.hex("0505").surveyed

    def test_a_stream_leaves_the_hexes_of_its_old_course_however_long_the_chain(self, plains):
        plains.survey(dice=[2, 3, 1, 3, 6, 1], choose=["ford"])
        plains.reroll("direction", "south")
        entry = plains.reroll("ford or bridge", "bridge")
        assert [(part.hex, part.crossing) for part in entry.found[0].course] == [("0505", None), ("0506", "bridge")]
        plains.reroll("survey", "nothing")
        assert not any(hex.found for hex in plains.hexes())

    def test_a_find_is_not_packed_twice_and_an_amount_can_be_picked(self, plains):
        plains.explore(dice=[6, 1, 4, 1], choose=["food"])
        plains.reroll("amount", 3)
        plains.reroll("food or water", choose=["water"])
        assert plains.status().groups[0].pack == {"water": 3}

    def test_a_march_keeps_the_dice_of_its_other_hexes(self, plains):
        plains.move("0502", dice=[5, 1, 4])
        with pytest.raises(Refusal, match=r"rolled 3 times\. Say which by its number: 1-3"):
            plains.reroll("getting lost")
        entry = plains.reroll(2, dice=[3])
        assert (entry.dice, entry.hours, entry.lost) == ((5, 3, 4), 6, False)

    def test_a_dawn_keeps_its_weather_when_it_finds_the_group_elsewhere(self, make):
        campaign = make({"daily_weather": True})
        campaign.do(do.Place(hour=23))
        campaign.move("0502", dice=[1, 6, 6])
        campaign.reroll("dawn", 6)
        campaign.reroll("weather", "dewy")
        campaign.reroll(1, "on course")
        assert campaign.status().groups[0].weather == "dewy"

    @pytest.mark.parametrize(
        ("roll", "pick", "said"),
        [("agee", None, "Did you mean Age"), (9, None, "from 1 to 5"), ("age", 7, "1-6"), (2, "towr", "mean tower")],
    )
    def test_refusals(self, plains, roll, pick, said):
        plains.survey(dice=KEEP)
        with pytest.raises(Refusal, match=said):
            plains.reroll(roll, pick)
        assert len(plains.log()) == 1


def test_asking_names_each_die_and_stores_nothing_until_the_last(plains):
    names = []
    for given in range(len(KEEP)):
        with pytest.raises(NeedDie) as need:
            plains.survey(dice=KEEP[:given], ask=True)
        names.append(need.value.name)
    assert names == ["Survey", "Point of interest (tens)", "Point of interest (units)", "Age", "Status", "Occupiers"]
    assert plains.log() == []


def test_the_log_keeps_each_die_with_its_table_and_row(plains):
    plains.survey(dice=KEEP[:3])
    first, site, age = plains.log()[0].rolls[:3]
    assert (site.table, site.faces, site.total, site.text) == ("site", (2, 4), 24, "keep")
    assert (first.how, age.how) == ("typed", "rolled")


@pytest.mark.parametrize(
    ("notation", "dice", "total"),
    [("2d6+1", [3, 4], 8), ("D66", [2, 4], 24), ("d%", [0], 100), ("3d6 x 10", [1, 2, 3], 60), ("d8-d4", [1, 4], -3)],
)
def test_plain_dice(notation, dice, total):
    assert oxgang.roll(notation, dice=dice, ask=True).total == total


class TestPreparing:
    def test_a_keyed_site_waits_for_a_survey_which_rolls_nothing(self, plains):
        plains.do(do.Key("0504", "site", {"title": "Crow's Rest", "name": "Tower", "age": "old"}))
        plains.move("n")
        assert plains.players.hex("0504").found == []
        entry = plains.survey(ask=True)
        assert (entry.text, entry.found[0].category) == ("Crow's Rest, a worn tower.", "fortification")

    def test_an_obvious_site_shows_on_entering_its_own_hex_and_answers_the_survey(self, plains):
        plains.do(do.Key("0503", "site", {"title": "Spire"}, obvious=True))
        plains.move("n")
        assert plains.players.hex("0503").found == []
        assert [(one.hex, one.thing.title) for one in plains.move("n").noticed] == [("0503", "Spire")]
        assert plains.survey(ask=True).text == "Spire."

    def test_stocking_passes_over_what_is_settled_and_even_nothing_stands(self, plains):
        plains.do(do.Paint("water", ("0501",)))
        plains.do(do.Key("0502"))
        plains.survey(dice=[6])
        plains.do(do.Stock(("0501..0505",)), dice=[*KEEP, 5], ask=True)
        plains.move("n")
        assert plains.survey(ask=True).found == ()
        plains.move("n")
        assert plains.players.hex("0503").found == []
        assert plains.survey(ask=True).text == "A crumbling keep, occupied by heretics."

    def test_a_stocked_stream_shows_on_entry_only_once_its_source_is_surveyed(self, plains):
        plains.do(do.Stock(("0505",)), dice=[2, 3, 1, 5, 2, 6, 6, 6], ask=True)
        assert plains.move("0503").noticed == ()
        assert [one.hex for one in plains.survey(dice=[6]).noticed] == ["0503"]
        plains.move("0505")
        plains.survey(ask=True)
        assert [one.hex for one in plains.move("n").noticed] == ["0504"]

    def test_editing_takes_any_ruling_and_a_table_word_brings_its_consequences(self, plains):
        plains.survey(dice=KEEP)
        plains.do(do.Edit("0505", {"name": "Moot hall", "occupiers": "smugglers"}, "a"))
        assert sentences(plains.hex("0505")) == ["A crumbling Moot hall, occupied by smugglers."]
        plains.do(do.Edit("0505", {"name": "shrine", "age": "recent", "status": "in use"}, "moot"))
        assert sentences(plains.hex("0505")) == ["A slightly aged shrine, in use."]

    def test_a_word_that_fits_two_things_is_refused(self, plains):
        plains.survey(dice=KEEP)
        plains.survey(again=True, dice=KEEP)
        with pytest.raises(Refusal, match=r"a \(site\) and b \(site\)"):
            plains.do(do.Remove("0505", "keep"))

    def test_editing_the_hex_itself(self, plains):
        plains.survey(dice=[6])
        plains.do(do.Edit("0505", {"surveyed": "no", "clues": "2"}))
        assert plains.survey(dice=[6]).hours == 4
        assert plains.status().groups[0].clue_dice == 2

    def test_a_stream_is_renamed_and_removed_whole_and_ids_are_not_reused(self, plains):
        plains.survey(dice=[2, 3, 1, 3, 6, 6])
        plains.do(do.Edit("0504", {"title": "The Wend", "crossing": "ford"}, "a"))
        (source,) = plains.hex("0505").found
        assert (source.title, source.crossing, source.course[1].crossing) == ("The Wend", None, "ford")
        plains.do(do.Remove("0504", "a"))
        assert not any(hex.found for hex in plains.hexes())
        assert plains.do(do.Key("0505")).found[0].id == "b"

    def test_showing_and_hiding_a_hex_a_thing_and_a_danger(self, plains):
        plains.do(do.Key("0101", "secret", {"name": "lair", "guard": "a wight", "trap": "magical"}))
        for command, terrain, told in (
            (do.Show(("0101",)), "plains", []),
            (do.Show(("0101",), "a"), "plains", ["A lair."]),
            (do.Show(("0101",), "a", "trap"), "plains", ["A lair, with a magical trap."]),
            (do.Hide(("0101",)), None, []),
            (do.Show(("0101",)), "plains", ["A lair, with a magical trap."]),
            (do.Hide(("0101",), "a", "trap"), "plains", ["A lair."]),
            (do.Hide(("0101",), "a"), "plains", []),
        ):
            plains.do(command)
            known = plains.players.hex("0101")
            assert (known.terrain, sentences(known)) == (terrain, told), command

    def test_painting_a_rectangle_a_radius_and_a_fill(self, plains):
        plains.do(do.Paint("water", ("0301..0309",)))
        assert plains.do(do.Paint("Hill", ("0707",), radius=1)).text == "Painted 7 hexes as hills."
        assert plains.do(do.Paint("forest", ("0101",), fill=True)).text == "Painted 18 hexes as forest."
        assert [plains.hex(hex).terrain for hex in ("0209", "0305", "0405")] == ["forest", "water", "plains"]

    def test_a_drawn_line_joins_up_shows_with_the_terrain_and_can_be_erased(self, plains):
        plains.do(do.Draw("road", ("0505", "0502")))
        joins = [plains.hex(f"050{row}").found[0].joins for row in (5, 4, 3, 2)]
        assert joins == [("n",), ("n", "s"), ("n", "s"), ("s",)]
        assert [bool(plains.players.hex(hex).found) for hex in ("0504", "0503")] == [True, False]
        plains.move("n")
        assert plains.players.hex("0503").found
        plains.do(do.Draw("road", ("0503",), erase=True))
        assert (plains.hex("0503").found, plains.hex("0504").found[0].joins) == ([], ("s",))

    def test_a_terrain_of_ones_own_is_crossed_like_its_look(self, plains):
        plains.do(do.AddTerrain("Moor", look="hills"))
        plains.do(do.Paint("moor", ("0504",)))
        assert plains.move("n", dice=[6]).hours == 3

    def test_growing_a_painted_map_adds_blank_hexes_that_a_group_at_the_edge_sees(self, make):
        campaign = make(start="0501")
        campaign.do(do.Grow(north=1))
        assert campaign.players.hex("0500").terrain == "blank"
