from playwright.sync_api import expect
from screen import at, press, tile, told

from oxgang import commands


def test_two_clicks_from_the_start_page_to_a_survey(serve, visit, tmp_path):
    page = visit(serve(folder=tmp_path).address)
    expect(page.locator("#folder")).to_contain_text("home")
    assert "key" not in page.url
    page.get_by_role("button", name="Play the valley").click()
    press(page, "Survey")
    expect(page.locator("#clock time")).to_have_text("Day 1, 10:00")
    page.locator("#home").click()
    expect(page.locator("#kept")).to_contain_text("Yokedale")
    page.get_by_role("button", name="Begin here").click()
    expect(page.locator("#name")).to_have_text("New campaign")


def test_the_secluded_valley_with_typed_dice(table, plains):
    page = table(plains)
    page.keyboard.press("d")
    page.keyboard.press("e")
    told(page, "Discovery: d6")
    page.keyboard.press("2")
    told(page, "A trail.")
    for faces, result in (("151", "a trackway"), ("32", "a kill-site"), ("632614132", "3 doses of")):
        page.keyboard.press("f")
        page.keyboard.type(faces)
        told(page, result)
        if faces == "32":
            expect(page.locator("#actions")).to_contain_text("+2 dice")
    page.locator(".entry summary").first.click()
    page.get_by_role("button", name="Pick Reagent").click()
    page.locator(".picks").get_by_role("button", name="belladonna").click()
    expect(page.locator(".entry.replaced")).to_have_count(1)
    expect(page.locator("#groups")).to_contain_text("3 belladonna")
    expect(page.locator("#clock time")).to_have_text("Day 1, 22:00")
    assert plains.log()[-1].dice == (6, 3, 2, 6, 1, 4, 1, 3, 2)


def test_a_survey_with_a_river_after_cancelling_one(table, plains):
    page = table(plains)
    page.get_by_role("switch", name="Real dice").click()
    press(page, "Survey")
    page.keyboard.type("124")
    told(page, "Age: d6")
    page.keyboard.press("Escape")
    expect(page.locator("#notice")).to_be_empty()
    assert plains.log() == []
    page.keyboard.press("s")
    page.keyboard.type("2335631")
    told(page, "Crossing: d6")
    page.keyboard.press("r")
    told(page, "A river running northwest for 11 oxgangs")
    assert tile(page, "0505")[4] == [{"kind": "water", "glyph": "river", "joins": ["nw"]}]
    (later,) = tile(page, "0404")[4]
    assert (later["hidden"], later["crossing"] in ("ford", "bridge")) == (True, True)


def test_a_split_and_a_join(table, plains):
    plains.do(commands.Members(("Ranger", "Cleric")))
    page = table(plains)
    page.keyboard.press("x")
    page.get_by_role("button", name="Edit party").click()
    page.get_by_role("button", name="Give Ranger to scouts").click()
    scouts = page.locator(".group").nth(1)
    expect(scouts).to_contain_text("Ranger")
    page.get_by_label("Item", exact=True).fill("rope")
    page.keyboard.press("Enter")
    told(page, "1 rope in the pack")
    press(page, "All explore")
    told(page, "Scouts: ")
    press(page, "Camp")
    expect(scouts).to_contain_text("next")
    press(page, "Join")
    expect(page.locator(".group")).to_have_count(1)
    (party,) = plains.status().groups
    assert (party.members, party.day) == (("Cleric", "Ranger"), 2)


def test_pointing_shows_the_price_and_a_double_click_acts_once(table, plains):
    page = table(plains)
    page.mouse.move(*at(page, "0507"))
    expect(page.locator("#tip")).to_contain_text("4 h, lost on 1")
    expect(page.locator("#tip")).to_contain_text("31%")
    page.mouse.dblclick(*at(page, "0507"))
    told(page, "to 0507")
    page.locator("#actions").get_by_role("button", name="Camp").dblclick(delay=150)
    told(page, "camped")
    page.keyboard.press("8")
    told(page, "north to 0506")
    assert [entry.action for entry in plains.log()] == ["move", "camp", "move"]


def test_undo_after_a_server_restart_with_a_note_half_typed(table, plains):
    page = table(plains)
    press(page, "Survey")
    expect(page.locator("#clock time")).to_have_text("Day 1, 10:00")
    page.keyboard.press("n")
    page.keyboard.type("The miller is")
    page.served.stop()
    expect(page.locator("#trouble")).to_contain_text("not answering")
    page.served.start()
    expect(page.locator("#trouble")).to_be_empty()
    press(page, "Undo")
    expect(page.locator("#clock time")).to_have_text("Day 1, 06:00")
    expect(page.get_by_label("Note on 0505")).to_have_value("The miller is")
    assert not plains.hex("0505").surveyed


def test_another_programs_work_shows_up_as_text_and_can_be_found(table, plains):
    page = table(plains)
    plains.explore(dice=[4, 5, 1])
    plains.do(commands.Note("0202", "<img src=x onerror=boom()> Héron, see [[0505]]"))
    expect(page.locator("#tab-leads")).to_have_text("Leads (1)")
    page.keyboard.press("/")
    page.keyboard.type("heron")
    page.locator("#matches button").click()
    expect(page.locator("#hex")).to_contain_text("<img src=x onerror=boom()>")
    page.locator("#hex").get_by_role("button", name="0505").click()
    expect(page.locator("#hex")).to_contain_text("A trackway, pointing to another clue.")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("l")
    page.locator("#tab").get_by_role("button", name="Trackway").click()
    expect(page.locator("#hex .hex-heading")).to_contain_text("0505")


def test_by_keyboard_alone_with_every_control_labelled(table, plains):
    page = table(plains)
    for key in ("ArrowDown", "ArrowDown", "m"):
        page.keyboard.press(key)
    told(page, "to 0507")
    page.keyboard.press("k")
    page.keyboard.press("p")
    page.get_by_role("button", name="Edit party").click()
    unnamed = """[...document.querySelectorAll("button, input, select, textarea, a")].filter((control) =>
        !(control.ariaLabel || control.labels?.length || control.textContent.trim())).map((one) => one.outerHTML)"""
    assert page.evaluate(unnamed) == []
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Every group in the hex explores")
