"""Typing in a box must never play the game, nor show the players what was typed."""

from playwright.sync_api import expect
from screen import tile, told

from oxgang import commands


def test_the_cursor_stays_in_a_box_whatever_is_redrawn(table, plains):
    plains.do(commands.Key("0505", "site", {"title": "Mill"}))
    page = table(plains)
    page.get_by_role("button", name="Edit party").click()
    page.get_by_label("New member").click()
    for name in ("Cook", "Scout"):
        page.keyboard.type(f"{name}\n")
        told(page, f"{name} joined")
        expect(page.get_by_label("New member")).to_have_value("")
    page.get_by_role("button", name="Edit site a").click()
    page.get_by_label("What the players learn").click()
    plains.move("n", dice=[6])
    expect(page.locator("#clock time")).to_have_text("Day 1, 08:00")
    page.keyboard.type("ceases")
    expect(page.get_by_label("What the players learn")).to_have_value("ceases")
    assert [entry.action for entry in plains.log()] == ["key", "members", "members", "move"]


def test_a_letter_in_a_list_chooses_from_it(table, plains):
    page = table(plains)
    page.keyboard.press("k")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("s")
    expect(page.get_by_label("Guard")).to_be_visible()
    page.keyboard.press("Control+Enter")
    told(page, "Keyed 0505 a")
    page.keyboard.press("n")
    page.keyboard.press("Escape")
    expect(page.locator(".draft")).to_have_count(0)
    assert [(entry.action, entry.found[0].kind) for entry in plains.log()] == [("key", "secret")]


def test_their_view_hides_a_half_written_note_and_outlasts_a_reload(table, plains):
    page = table(plains)
    page.keyboard.press("n")
    page.keyboard.type("The hermit lies")
    page.get_by_role("button", name="Their view").click()
    expect(page.locator("#tab-log")).to_have_text("Journal")
    expect(page.locator("textarea")).to_have_count(0)
    page.get_by_role("button", name="Their view").click()
    expect(page.locator("textarea")).to_have_value("The hermit lies")
    page.get_by_role("button", name="Their view").click()
    page.reload()
    expect(page.locator("#tab-log")).to_have_text("Journal")
    assert tile(page, "0101")[1] is None


def test_lines_entered_while_one_is_being_saved_are_all_saved_or_all_given_back(table, plains):
    page, held = table(plains), []
    page.route("**/actions", lambda route: held.append(route))
    box = page.get_by_label("Journal entry")

    def enter(lines):
        with page.expect_request("**/actions"):
            box.press_sequentially(lines)
        return held.pop()

    enter("Lost.\nAlso lost.\nHalf").abort()
    expect(box).to_have_value("Lost. Also lost. Half")
    box.clear()
    enter("One.\nTwo.\nThree.\nFo")
    page.unroute("**/actions")
    told(page, "Three.")
    assert [entry.text for entry in plains.log()] == ["One.", "Two.", "Three."]
    page.reload()
    expect(box).to_have_value("Fo")
