from playwright.sync_api import expect
from screen import press, tile, told

from oxgang import commands

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def test_a_phone_follows_the_referee(table, visit, plains):
    plains.do(commands.Key("0505", "site", {"title": "Crow's Rest"}))
    plains.do(commands.Note("0505", "zqprivate"))
    page = table(plains)
    phone = visit(page.served.players_address, **PHONE)
    expect(phone.locator("#tab")).to_contain_text("Not surveyed yet")
    press(page, "Survey")
    expect(phone.locator("#tab .things")).to_contain_text("Crow's Rest")
    press(page, "Undo")
    expect(phone.locator("#tab")).to_contain_text("Not surveyed yet")
    assert "Crow" not in phone.content()

    plains.explore(dice=[4, 1, 6])
    plains.explore(dice=[3, 3, 1, 1, 1, 1])
    expect(phone.locator("#tab .things")).to_have_text("A dungeon.")
    page.get_by_role("button", name="Guard hidden").click()
    expect(phone.locator("#tab .things")).to_have_text("A dungeon, with one strong creature on guard.")
    page.get_by_role("button", name="Shown. Hide the hex").click()
    expect(phone.locator("#tab h2")).to_have_text("Unknown land")
    phone.get_by_role("button", name="Journal").tap()
    expect(phone.locator(".entry")).to_have_count(2)
    assert not any(word in phone.content() for word in ("dungeon", "zqprivate"))
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_a_phone_catches_up_after_sleeping_and_is_told_of_a_renewed_link(table, visit, plains):
    page = table(plains)
    phone = visit(page.served.players_address, **PHONE)
    expect(phone.locator("#bar time")).to_have_text("Day 1, 06:00")
    asleep = "(hidden) => { Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});"
    asleep += "document.dispatchEvent(new Event('visibilitychange')) }"
    phone.evaluate(asleep, True)
    press(page, "Camp")
    told(page, "camped")
    phone.evaluate(asleep, False)
    expect(phone.locator("#bar time")).to_have_text("Day 2, 06:00")
    page.get_by_role("button", name="Players", exact=True).click()
    expect(page.get_by_role("link", name="Open the players' map")).to_have_attribute(
        "href", page.served.players_address
    )
    page.get_by_role("button", name="Renew the link").click()
    page.get_by_role("button", name="Renew it").click()
    expect(phone.locator("#trouble")).to_contain_text("Ask the referee")


def test_the_referee_flips_to_the_players_view(table, plains):
    plains.do(commands.Note("0505", "zqprivate"))
    page = table(plains)
    expect(page.locator("#hex")).to_contain_text("zqprivate")
    page.keyboard.press("v")
    expect(page.locator("#tab-log")).to_have_text("Journal")
    assert (tile(page, "0101")[1], "zqprivate" in page.content()) == (None, False)
    page.keyboard.press("v")
    expect(page.locator("#hex")).to_contain_text("zqprivate")
    assert tile(page, "0101")[1] == "plains"


def test_a_press_between_two_views_ends_on_theirs(table, plains):
    page, held = table(plains), []
    page.route("**/vocabulary*", lambda route: held.append(route), times=1)
    page.reload()
    while not held:
        page.wait_for_timeout(20)
    page.keyboard.press("v")
    expect(page.locator("#tab-log")).to_have_text("Journal")


def test_solo_play_unfolds(table, make):
    solo = make(rules={"solo": True})
    solo.explore(dice=[4, 1, 6])
    page = table(solo)
    expect(page.locator("#hex .things")).to_contain_text("A marker.")
    page.keyboard.press("d")
    page.keyboard.press("f")
    page.keyboard.type("33")
    told(page, "a dungeon.")
    page.get_by_role("button", name="Go in").click()
    told(page, "trap")
    page.get_by_label("Journal entry").fill("We ran.")
    page.keyboard.press("Enter")
    expect(page.locator(".entry").first).to_contain_text("We ran.")
    assert tile(page, "0503")[1] is None
    page.get_by_role("button", name="Move N to 0504").click()
    page.keyboard.press("6")
    told(page, "north to 0504")
    assert tile(page, "0503")[1] == "plains"


def test_news_is_what_has_just_happened_and_not_what_reads_differently(serve, visit, plains):
    phone = visit(serve(plains).players_address, **PHONE)
    phone.get_by_role("button", name="Journal").tap()
    plains.explore(dice=[4, 1, 6])
    expect(phone.locator("#news")).to_contain_text("A clue: a marker.")
    clue = plains.reroll(2, dice=[2]).found[0]
    expect(phone.locator("#news")).to_contain_text(clue.name)
    plains.do(commands.Hide(("0505",), clue.id))
    expect(phone.locator(".entry")).not_to_contain_text(clue.name)
    assert phone.locator("#news").inner_text() == ""
    for line in ("Rain.", "More rain."):
        plains.do(commands.Journal(line))
        expect(phone.locator("#news")).to_have_text(line)
