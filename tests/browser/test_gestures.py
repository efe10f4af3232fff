"""Input lands where it was aimed, and every deliberate press counts."""

from typing import get_args

from playwright.sync_api import expect
from screen import APP, at, press, told

from oxgang import commands
from oxgang.campaign.commands.base import Key


def actions(campaign):
    return [entry.action for entry in campaign.log()]


def settled(page):
    """Anything asked for so far has been done, since changes are made in order."""
    page.evaluate(f"async () => {APP}.act({{action: 'journal', text: 'End.'}})")


def test_nothing_falls_through_to_the_map(table, plains):
    plains.do(commands.Note("0202", "Heron"))
    page = table(plains, viewport={"width": 1280, "height": 800})
    page.evaluate(f"async () => {APP}.map.zoomBy(2.5)")  # There is land under every control.
    page.get_by_label("Find a place").fill("heron")
    page.locator("#matches button").dblclick()
    expect(page.locator("#hex .hex-heading")).to_contain_text("0202")
    page.keyboard.press("h")
    page.keyboard.press("f")
    told(page, "no lead")
    page.get_by_role("button", name="Dismiss").dblclick()
    expect(page.locator("#hex .hex-heading")).to_contain_text("0505")
    page.keyboard.type("de")
    page.locator("#notice").get_by_role("button", name="Cancel").dblclick()
    page.keyboard.type("d/heron\n")
    expect(page.locator("#hex .hex-heading")).to_contain_text("0202")
    page.keyboard.press("Enter")
    page.keyboard.type("p7c")
    told(page, "Play waits")
    page.get_by_role("button", name="Forest").click()
    page.get_by_role("button", name="Dismiss").dblclick()
    settled(page)
    assert actions(plains) == ["note", "journal"]


def test_quick_clicks_all_count_unless_they_would_spend_time_twice(table, plains):
    plains.do(commands.Pack(set={"rope": 20}))
    plains.do(commands.Split("scouts"))
    page = table(plains)
    page.get_by_role("button", name="Edit party").click()
    page.get_by_role("button", name="Give one rope to scouts").click(click_count=6)
    expect(page.locator(".group").nth(1)).to_contain_text("6 rope")
    page.get_by_label("Hand over").fill("5")
    page.get_by_role("button", name="Give 5 rope to scouts").click()
    expect(page.locator(".group").nth(1)).to_contain_text("11 rope")
    page.get_by_role("button", name="Undo").click(click_count=4)
    expect(page.locator(".group").nth(1)).to_contain_text("3 rope")
    page.get_by_role("button", name="Camp").click(click_count=3)
    page.get_by_role("dialog").get_by_role("button", name="Go on").click()
    told(page, "camped")
    page.get_by_role("button", name="Survey").dblclick(delay=200)  # Another offer takes its place meanwhile.
    settled(page)
    assert actions(plains) == ["pack", "split", "give", "give", "give", "camp", "survey", "journal"]


def test_an_offer_asks_for_what_it_needs_and_the_acting_group_outlasts_a_reload(table, plains):
    plains.do(commands.Split("scouts"))
    page = table(plains)
    press(page, "Split")
    page.keyboard.type("Sappers\n")
    expect(page.locator("#groups .token")).to_have_text(["P", "Sc", "Sa"])
    page.keyboard.press("g")
    page.reload()
    expect(page.locator(".group.active")).to_contain_text("Scouts")
    page.keyboard.press("j")
    told(page, "Join which group?")
    page.keyboard.press("2")
    expect(page.locator("#groups .token")).to_have_text(["P", "S"])
    assert [(group.name, group.hex) for group in plains.status().groups] == [("party", "0505"), ("scouts", "0505")]


def test_a_lead_that_another_group_finds_later_is_not_offered(table, plains):
    plains.do(commands.Split("scouts"))
    plains.explore(dice=[4, 5, 1], group="party")
    page = table(plains)
    expect(page.locator(".group.active")).to_contain_text("Scouts")
    expect(page.locator("#hex")).to_contain_text("trackway")
    expect(page.get_by_role("button", name="Follow")).to_have_count(0)
    page.keyboard.press("g")
    expect(page.get_by_role("button", name="Follow")).to_have_count(2)


def test_the_keyboard_reaches_the_map_the_rolls_and_the_weather(table, plains):
    plains.explore(dice=[4, 5, 1])
    page = table(plains)
    own = page.evaluate(f"async () => (await import('/static/table/keys.js')).otherKeys({APP}).map(([key]) => key)")
    assert [offer.label for offer in plains.status().groups[0].offers if offer.key in own] == []
    own += page.evaluate("async () => Object.values((await import('/static/table/actions.js')).DIRECTION_KEYS)")
    assert set(own) & set(get_args(Key)) == set(), "the page has taken a key that is kept for offers"
    page.keyboard.press("r")
    expect(page.get_by_role("button", name="Reroll Discovery")).to_be_visible()
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Reroll Discovery")).to_be_focused()
    page.keyboard.press("ArrowDown")
    expect(page.locator("#hex .hex-heading")).to_contain_text("0506")
    page.get_by_label("Weather").focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "ArrowDown", "Tab"):
        page.keyboard.press(key)
    told(page, "The weather turned")
    settled(page)
    assert actions(plains) == ["explore", "weather", "journal"]


def test_a_far_route_is_given_up_and_holds_up_nothing(table, plains):
    page = table(plains)
    page.route("**/route?to=0507*", lambda route: None)
    with page.expect_request("**/route?to=0507*"):
        page.mouse.move(*at(page, "0507"))
    with page.expect_event("requestfailed", lambda request: "to=0507" in request.url):
        page.keyboard.press("c")
    told(page, "camped")
