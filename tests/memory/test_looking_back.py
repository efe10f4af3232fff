import pytest

from oxgang import Refusal
from oxgang import commands as do


def names(view):
    return [one.name for one in view.lore()]


def test_a_new_name_in_the_journal_becomes_a_subject_once(plains):
    plains.do(do.Journal("[[Wystan]] met [[Éowyn]]. [[wystan]] lied."))
    plains.do(do.Journal("[[Eowyn]] left."))
    assert names(plains) == names(plains.players) == ["Wystan", "Éowyn"]
    plains.undo()
    plains.undo()
    assert names(plains) == []


def test_a_name_from_the_journal_can_be_made_a_place(plains):
    plains.do(do.Journal("They speak of [[Crow Keep]]."))
    plains.do(do.EditSubject("Crow Keep", hex="0101", kind="place"))
    assert [(one.title, one.lines[0].hex) for one in plains.players.index()] == [("Places", "0101")]


def test_hexes_and_named_places_stay_links_to_the_map(plains):
    plains.do(do.NameHex("0101", "Crow Hill"))
    plains.do(do.Key("0202", "site", {"title": "The Mill"}))
    plains.do(do.Journal("[[0402]], [[4.2]], [[9999]], [[?]], [[Crow Hill]] and [[the mill]]."))
    assert names(plains) == []


def test_a_referee_who_names_a_hidden_subject_neither_doubles_nor_shows_it(plains):
    plains.do(do.AddSubject("person", "Wystan", "0101", "Is the wolf."))
    plains.do(do.Journal("They ask after [[Wystan]]."))
    assert (names(plains), names(plains.players)) == (["Wystan"], [])


def test_a_solo_player_learns_nothing_of_a_hidden_namesake(make):
    one, other = make(), make()
    other.do(do.AddSubject("person", "Wystan", "0101", "Is the wolf."))
    for campaign in (one, other):
        campaign.do(do.SetRules({"solo": True}))
        campaign.do(do.Journal("We met [[Wystan]]."))
    assert names(other) == ["Wystan", "Wystan"]
    assert other.players.lore() == one.players.lore() != []
    assert other.players.mentions("Wystan") == one.players.mentions("Wystan")


def test_mentions_come_by_date_and_outlast_a_new_name(plains):
    plains.do(do.Journal("Rain.\n[[Ann]] is here."))
    plains.camp()
    plains.do(do.Journal("Planning."))
    plains.do(do.Journal("Ann's mule died."))
    assert [(one.day, one.text) for one in plains.mentions("Ann")] == [(1, "[[Ann]] is here."), (2, "Ann's mule died.")]
    plains.do(do.EditSubject("Ann", name="Agnes"))
    assert [one.text for one in plains.players.mentions("Agnes")] == ["[[Agnes]] is here."]


def test_what_players_write_is_found_and_mentions(plains):
    plains.do(do.AddSubject("person", "Wystan", known=True))
    plains.allow_writing()
    plains.player("Bo", "b" * 20).write("Never trust Wystan.", "0505")
    assert [(one.name, one.hex) for one in (*plains.players.search("trust"), *plains.mentions("Wystan"))] == [
        ("Bo", "0505")
    ] * 2


def test_the_index_has_a_campaign_with_no_subjects_too(plains):
    plains.do(do.NameHex("0505", "Crow Hill"))
    plains.do(do.Key("0202", "site", {"title": "The Mill"}))
    plains.explore(dice=[1])

    def listed(view):
        return {one.title: [(line.name, line.hex, line.known) for line in one.lines] for one in view.index()}

    known = {"Places": [("Crow Hill", "0505", True)], "Open leads": [("A trail", "0505", True)]}
    assert listed(plains.players) == known
    assert listed(plains) == known | {"Places": [*known["Places"], ("The Mill", "0202", False)]}


def test_a_recap_has_its_own_session_and_only_what_is_known(plains):
    plains.do(do.Journal("Before."))
    plains.do(do.MarkSession(("Ann", " Bo ", ""), "The *ford*", "1 May"))
    plains.do(do.Key("0504", "site", {"title": "The Mill", "name": "mill"}, obvious=True))
    plains.do(do.Note("0504", "The miller is a wolf."))
    plains.move("n", dice=[6])
    plains.explore(dice=[1])
    plains.do(do.Journal("[[Wystan]] said <b>no</b>."))
    plains.do(do.MarkSession(("Ann",)))
    plains.do(do.Journal("After."))
    assert plains.recap(1) == plains.players.recap(1)
    assert plains.recap(1).markdown == (
        "# Session 1: The \\*ford\\*\n\nDay 1. Played 1 May. With Ann and Bo.\n\n"
        "## The way\n\n- 0505 → The Mill (0504)\n\n## Found\n\n- The Mill, a mill. (0504)\n\n"
        "## Along the way\n\n- Day 1: Wystan said \\<b\\>no\\</b\\>.\n\n## Still open\n\n- Lead: a trail (0504)\n"
    )
    assert [plains.recap(number).sections["Along the way"] for number in (0, None)] == [
        ["Day 1: Before."],
        ["Day 1: After."],
    ]
    plains.do(do.Hide(("0504",)))
    assert "Mill" not in plains.recap(1).markdown


def test_a_recap_has_what_the_players_wrote_in_its_time(plains):
    plains.allow_writing(True)
    bo = plains.player("Bo", "b" * 16)
    bo.write("Early.")
    plains.explore(dice=[1])
    plains.do(do.MarkSession(("Bo",)))
    plains.explore(dice=[1])
    bo.write("I owe\n[[Wystan]] *five*.", "0505")
    plains.move("n", dice=[6])
    bo.write("Between.")
    plains.do(do.MarkSession(("Bo",)))
    assert [plains.recap(number).sections["The players wrote"] for number in (0, 1, 2)] == [
        ["Day 1, Bo: Early."],
        ["Day 1, Bo: I owe Wystan *five*. (0505)", "Day 1, Bo: Between."],
        ["Day 1, Bo: Between."],
    ]
    assert "- Day 1, Bo: I owe Wystan \\*five\\*. (0505)\n" in plains.recap(1).markdown


def test_sessions_at_the_terminal(cli):
    cli("new", "game", "--terrain", "plains")
    assert "None has been marked yet" in cli.refused("recap", "1")
    assert "Session 1 begins, with Ann and Bo." in cli("session", "Ann, Bo", "--date", "1 May")
    cli("session", "--number", "1", "Ann", "Bo", "Cy")
    cli("journal", "Met [[Wystan]].")
    assert cli.json("recap")["session"] == {
        "number": 1,
        "title": "",
        "who": ["Ann", "Bo", "Cy"],
        "date": "1 May",
        "day": 1,
    }
    assert "Wystan" in cli("index", "--players")
    assert "Day 1, journal: Met Wystan." in cli("mentions", "wystan")
    cli("note", "0505", "Ask [[Wystan]] about [[0402]].", "--public")
    for look in (("find", "wystan"), ("hex", "0505"), ("hex", "0505", "--players")):
        assert "Ask Wystan about 0402." in cli(*look)
    assert "  Met Wystan.\n" in cli("log")


def test_a_session_is_undone_like_anything_else(plains):
    plains.do(do.MarkSession())
    plains.undo()
    assert plains.sessions() == []
    with pytest.raises(Refusal, match="no session 1"):
        plains.do(do.MarkSession(number=1))
