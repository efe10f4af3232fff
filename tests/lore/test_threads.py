from lore_helpers import facts, known

from oxgang import Row, Table
from oxgang import commands as do

GEESE = (
    "Name: The Goose Drive Kind: faction Secret: They were stolen. Token: grey down Marker: A notched post. "
    "Trackway: Webbed prints. First: Many went by. Then: They were driven. Last: They are near. "
    "Lair: A pen of hurdles. Hoard: A heap of eggs. One: a gander. Many: Forty geese. Prize: A golden egg."
)
OTHER = GEESE.replace("Goose", "Duck").replace("Webbed", "Small")


def with_threads(campaign, *texts, fits="any"):
    campaign.do(do.SetTable(Table(key="detail-thread", rows=tuple(Row(key=fits, text=text) for text in texts))))
    return campaign


def test_each_clue_is_a_sign_of_its_kind_and_says_more_and_the_secret_is_the_end(detailed):
    with_threads(detailed, GEESE)
    assert "grey down" in detailed.explore(dice=(1,)).found[0].text.lower()
    assert detailed.explore(dice=(1, 5, 1)).found[0].text == "Webbed prints. Many went by."
    assert detailed.explore(dice=(1, 1)).found[0].text == "A notched post. They were driven."
    again = detailed.explore(dice=(5, 6)).found[0].text
    assert "grey down" in again.lower()
    assert again.endswith("They are near.")
    assert detailed.players.lore() == []
    secret = detailed.subject(detailed.explore(dice=(1,) * 4 + (3,) * 4 + (1,) * 4).found[0].subject)
    assert {key: facts(secret)[key] for key in ("look", "guard", "prize")} == {
        "look": "A pen of hurdles.",
        "guard": "Forty geese.",
        "prize": "A golden egg.",
    }
    assert known(detailed, secret.id).keys() == {"look"}
    entry = detailed.do(do.GoIn())
    for told in (entry, detailed.players.log()[-1]):
        assert {one.key for one in told.learned} == {"guard", "trap-sign", "trap-secret"}
        assert "Forty geese." in [one.text for one in told.learned]
    assert known(detailed, secret.id).keys() == {"look", "guard", "trap-sign", "trap-secret"}


def test_a_guard_that_is_only_a_phrase_is_given_a_sentence(detailed):
    with_threads(detailed, GEESE.replace("Forty", "forty"))
    detailed.explore(dice=(1,))
    secret = detailed.subject(detailed.explore(dice=(6, 1, 3, 1)).found[0].subject)
    assert facts(secret)["guard"] == "It is guarded by forty geese."


def test_a_secret_ends_the_thread_and_a_find_does_not(detailed):
    with_threads(detailed, GEESE, OTHER)
    detailed.explore(dice=(4, 5, 1))
    find = detailed.explore(fresh=True, dice=(6, 6, 4, 4, 1, 1), choose=["honey"]).found[0]
    assert len(find.text.split()) > 15
    assert detailed.players.log()[-1].found[0].text == find.text
    detailed.explore(fresh=True, dice=(1,))
    assert len(detailed.lore("drive")) == 1
    secret = detailed.subject(detailed.explore(dice=(6, 5, 5, 5)).found[0].subject)
    assert not {"guard", "trap-sign"} & facts(secret).keys()
    detailed.explore(fresh=True, dice=(1,))
    assert len(detailed.lore("drive", kind="faction")) == 2


def test_a_thread_is_of_what_lairs_near_by(detailed):
    detailed.do(do.Stock(("0503",)), dice=(1, 6, 2, 3, 4))
    detailed.explore(dice=(1,))
    (thread,) = (one for one in detailed.lore(hex="0505") if one.role == "thread")
    assert {link.hex for link in thread.links} == {"0503"}


def test_a_thread_is_of_the_secret_that_is_keyed_here(detailed):
    detailed.do(do.Key("0505", "secret", {"title": "Salt Crypt", "text": "Dry."}))
    detailed.explore(dice=(1,))
    (thread,) = (one for one in detailed.lore(hex="0505") if one.role == "thread")
    assert [link.name for link in thread.links] == ["Salt Crypt"]
    assert detailed.players.lore() == []
