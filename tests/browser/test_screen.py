"""Nothing covers the work, outlives its view, is lost or fails in silence."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect
from screen import APP, at, press, told

from oxgang import commands

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
BOXES = """(buttons) => buttons.map((one) => ({...one.getBoundingClientRect().toJSON(),
    spills: one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight}))"""


def twelve_offers(route):
    table = route.fetch().json()
    group = table["referee"]["status"]["groups"][0]
    offers = [offer for offer in group["offers"] if offer["command"]]
    more = [offers[0] | {"id": f"more {number}", "label": "Look closer", "key": ""} for number in range(12)]
    group["offers"] = (offers + more)[:12]
    route.fulfill(json=table)


def test_twelve_offers_fit_from_a_phone_to_a_wide_monitor(table, plains):
    page = table(plains)
    expect(page.locator("#offers [aria-disabled], #offers :disabled, #offers [data-key=join]")).to_have_count(0)
    page.route("**/table?since*", twelve_offers)
    page.reload()
    for width, buttons, rows in ((2400, 12, 1), (1280, 12, 1), (390, 8, 2), (390, 13, 4)):
        page.set_viewport_size({"width": width, "height": 844})
        if buttons == 13:
            press(page, "More")
        expect(page.locator("#offers button")).to_have_count(buttons)
        assert len({box["top"] for box in page.locator("#offers button").evaluate_all(BOXES)}) == rows
        boxes = page.locator("#dock button, #bar > button, #switches button").evaluate_all(BOXES)
        assert not any(box["spills"] or box["right"] > width for box in boxes)
        for a, b in combinations(boxes, 2):
            assert min(a["right"], b["right"]) <= max(a["left"], b["left"]) or (
                min(a["bottom"], b["bottom"]) <= max(a["top"], b["top"])
            )


def test_no_panel_or_notice_covers_the_map_and_the_side_widens(table, plains):
    page = table(plains, viewport={"width": 1280, "height": 800})
    page.keyboard.type("p0")
    page.evaluate(f"async () => {APP}.act({{action: 'journal', text: 'On and on. '.repeat(80)}})")
    page.keyboard.press("0")
    notice, tools = (page.locator(name).bounding_box() for name in ("#notice", "#prepare"))
    middle = [notice["x"] + notice["width"] / 2, notice["y"] + notice["height"] / 2]
    assert notice["height"] < 50
    assert page.evaluate("(at) => document.elementFromPoint(...at).id", middle) == "map"
    assert at(page, "0101")[0] > tools["x"] + tools["width"]
    page.locator("#notice").get_by_role("button", name="More").click()
    assert page.locator("#notice").bounding_box()["height"] > 150
    page.locator("#grip").dblclick()
    page.reload()
    expect(page.locator("#side")).to_have_css("width", "640px")


def test_their_view_starts_from_nothing_of_the_referees(table, plains):
    plains.do(commands.Key("0507", "secret", {"title": "Zqsecret"}))
    page = table(plains)
    for key in ("ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("#spoken")).to_contain_text("Zqsecret")
    page.keyboard.type("de")
    told(page, "Discovery")
    page.keyboard.press("v")
    expect(page.locator("#tab-log")).to_have_text("Journal")
    assert [word for word in ("Zqsecret", "Discovery", "0507") if word in page.content()] == []
    assert page.evaluate(f"async () => {APP}.selected") == "0505"
    page.keyboard.press("v")
    expect(page.locator("#hex")).to_contain_text("Zqsecret")


def test_typed_text_comes_back_after_cancel_discard_and_reload_until_it_is_saved(table, plains):
    page = table(plains)
    note = page.get_by_label("Note on 0505")
    page.keyboard.type("nThe hermit lies")
    page.get_by_role("button", name="Cancel").click()
    page.keyboard.type("wWe ran")
    page.reload()
    expect(page.get_by_label("Journal entry")).to_have_value("We ran")
    page.get_by_role("button", name="Write a note").click()
    page.locator("#hex").get_by_role("button", name="Discard it").click()
    expect(note).to_have_value("")
    page.get_by_role("button", name="Bring it back").click()
    page.get_by_role("button", name="Save note").click()
    expect(page.locator("#hex .thing.hidden")).to_contain_text("The hermit lies")
    page.keyboard.press("n")
    expect(note).to_have_value("")


def test_a_silent_or_absent_server_is_spoken_of_until_it_is_back(table, plains):
    page = table(plains)
    page.clock.install()
    page.route("**/actions", lambda route: None)
    with page.expect_request("**/actions"):
        press(page, "Camp")
    page.clock.fast_forward(3000)
    told(page, "Still working")
    page.clock.fast_forward(180_000)
    page.unroute("**/actions")
    told(page, "too long")
    page.served.stop()
    page.keyboard.press("?")
    told(page, "not answering")
    page.keyboard.type("nA note")
    page.get_by_role("button", name="Save note").click()
    expect(page.locator("#hex")).to_contain_text("not answering")
    page.served.start()
    expect(page.locator("body")).not_to_contain_text("not answering")
    page.locator("#map").press("?")
    expect(page.get_by_role("dialog")).to_be_visible()


@pytest.mark.parametrize("solo", [False, True])
def test_earlier_entries_stay_in_reach(table, make, solo):
    campaign = make(rules={"solo": solo})
    for number in range(40):
        campaign.do(commands.Journal(f"Line {number}."))
    page = table(campaign)
    page.get_by_role("button", name="Earlier entries").click()
    expect(page.locator(".entry")).to_have_count(40)
    press(page, "Camp")
    expect(page.locator(".entry")).to_have_count(41)
    press(page, "Undo")
    expect(page.locator(".entry").first).to_contain_text("Line 39.")
    expect(page.locator(".entry").last).to_contain_text("Line 0.")


def test_a_phone_reads_in_peace_and_is_told_of_every_failure(serve, visit, plains):
    plains.do(commands.Note("0505", "Long. " * 300, public=True))
    plains.do(commands.Note("0504", "See [[0505]]. " + "Longer. " * 300, public=True))
    served = serve(plains)
    wrong = visit(served.players_address + "x", **PHONE)
    expect(wrong.locator("#trouble")).to_contain_text("Ask the referee")
    wrong.close()
    phone = visit(served.players_address, **PHONE)
    sheet = phone.locator("#tab")

    def tap(label):
        x, y = phone.evaluate(
            f"async () => Object.values((await import('/static/players.js')).map.position('{label}'))"
        )
        phone.locator("#map").tap(position={"x": x, "y": y})

    expect(sheet).to_contain_text("Long.")
    sheet.evaluate("(tab) => tab.scrollTop = 300")
    tap("0504")
    expect(sheet).to_contain_text("Longer.")
    link = sheet.get_by_role("button", name="0505").first.bounding_box()
    assert (sheet.evaluate("(tab) => tab.scrollTop"), min(link["width"], link["height"]) >= 44) == (0, True)
    sheet.evaluate("(tab) => tab.scrollTop = 200")
    plains.do(commands.Journal("Make for [[0505]]."))
    expect(phone.locator("#news")).to_have_text("Make for 0505.")
    plains.move("s", dice=[6])
    expect(phone.locator("#news .die")).to_have_text("6")
    assert (sheet.evaluate("(tab) => tab.scrollTop"), "Longer." in sheet.inner_text()) == (200, True)

    phone.clock.install()
    phone.route("**/api/players/hexes/*", lambda route: None)
    phone.route("**/api/players/view*", lambda route: None)
    with phone.expect_request("**/hexes/0605"):
        tap("0605")
    phone.clock.fast_forward(15_000)
    expect(phone.locator("#trouble")).to_contain_text("out of reach")
    expect(sheet).to_contain_text(re.compile("Plains.*0605"))


def test_on_a_phone_nothing_lies_over_the_whole_map_until_the_next_touch(table, plains):
    page = table(plains, **PHONE)
    page.get_by_role("button", name="Map", exact=True).tap()
    for cover in ("#party", "#compass"):
        expect(page.locator(cover)).to_be_hidden()
    page.get_by_role("button", name="Us", exact=True).tap()
    expect(page.locator("#compass")).to_be_visible()
