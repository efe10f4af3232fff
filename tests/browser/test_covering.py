"""Panels and buttons keep off the land, and off what is being written."""

from playwright.sync_api import expect
from screen import at

from oxgang import Campaign

IS_ON_TOP = """(one) => {
    const { x, y, width, height } = one.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === one;
}"""


def test_the_whole_map_and_a_note_are_in_the_clear(table, tmp_path):
    with Campaign.create(tmp_path / "marches.oxgang", sandbox=True, seed=7) as campaign:
        page = table(campaign, viewport={"width": 1280, "height": 800})
    page.keyboard.press("0")
    party, zoom = (page.locator(id).bounding_box() for id in ("#party", "#zoom"))
    assert party["x"] + party["width"] < at(page, "0101")[0] < at(page, "2001")[0] < zoom["x"]

    page.locator("#hex a.name").first.click()
    expect(page.locator("#add-note")).to_have_count(0)
    page.keyboard.press("n")
    expect(page.get_by_label("Note on")).to_be_focused()
    assert page.get_by_label("Players can read it").evaluate(IS_ON_TOP)
    page.locator("#map").focus()
    page.keyboard.press("n")
    expect(page.get_by_label("Note on")).to_be_focused()

    for width, height in ((390, 844), (820, 1100)):
        page.set_viewport_size({"width": width, "height": height})
        side, taller = (page.locator(id).bounding_box() for id in ("#side", "#taller"))
        assert side["y"] + side["height"] <= taller["y"] + 0.5
