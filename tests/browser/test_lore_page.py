"""An evening from a fresh sandbox: as referee, on the players' phones, and solo."""

import pypdfium2
import pytest
from playwright.sync_api import expect
from screen import APP, at, press, told

from oxgang import Campaign, commands


@pytest.fixture
def sandbox(tmp_path):
    with Campaign.create(tmp_path / "sandbox.oxgang", seed=1, sandbox=True) as campaign:
        yield campaign


def fact_of(subject, key):
    return next(fact for fact in subject.facts if fact.key == key)


def type_in_box(page, text):
    page.get_by_role("searchbox").fill(text)
    page.keyboard.press("Enter")


def test_one_press_gives_the_sandbox_previewed_and_a_brief_of_one_page(serve, visit, tmp_path):
    page = visit(serve(folder=tmp_path).address)
    page.add_init_script("Math.random = () => 0.25")
    page.reload()
    expect(page.locator("main h2").first).to_have_text("A sandbox")
    expect(page.locator("#premise")).not_to_be_empty()
    premise = page.locator("#premise").inner_text()
    page.get_by_role("button", name="Begin here").click()
    expect(page.get_by_role("dialog")).to_contain_text(premise)
    expect(page.locator("dialog .premise")).to_have_css("font-size", "19.2px")
    for paper in ("A4", "Letter"):
        printed = pypdfium2.PdfDocument(page.pdf(format=paper))
        text = printed[0].get_textpage().get_text_bounded()
        assert (len(printed), "LAIRS" in text, "Undo" in text.split()) == (1, True, False)


def test_facts_are_shown_followed_and_changed(table, visit, sandbox):
    home = sandbox.brief().home
    secret = fact_of(home, "secret")
    page = table(sandbox)
    phone = visit(page.served.players_address, viewport={"width": 390, "height": 800})
    expect(phone.locator("#tab")).to_contain_text(fact_of(home, "look").text)
    expect(phone.locator("#tab")).not_to_contain_text(secret.text)
    line = page.locator(f'[data-key="facts {home.id}"] > [data-key="secret"]')
    line.get_by_role("switch").click()
    expect(phone.locator("#tab")).to_contain_text(secret.text)

    village = sandbox.brief().villages[0]
    for reader, panel in ((page, "#hex"), (phone, "#tab")):
        reader.locator(panel).get_by_role("link", name=village.name).first.click()
        expect(reader.locator(f"{panel} article header").first).to_contain_text(f"{village.name}Place · {village.hex}")
        reader.get_by_role("button", name=f"← Hex {home.hex}").click()

    line.get_by_role("button", name="Change this fact").click()
    line.get_by_role("button", name="Rewrite").click()
    line.get_by_role("textbox").fill(f"<b>Ask</b> at [[{village.name}]].")
    line.get_by_role("button", name="Save fact").click()
    expect(phone.locator("#tab")).to_contain_text(f"<b>Ask</b> at {village.name} ({village.hex}).")
    look = page.locator(f'[data-key="facts {home.id}"] > [data-key="look"]')
    other = next(row.text for row in sandbox.rows(home.id, "look") if not row.current and "{" not in row.text)
    look.get_by_role("button", name="Change this fact").click()
    look.get_by_role("button", name="Pick").click()
    look.get_by_role("button", name=other).click()
    expect(look.locator(".words")).to_have_text(other)

    page.get_by_role("button", name="Add someone").click()
    page.get_by_role("button", name="Add", exact=True).click()
    page.get_by_role("button", name="Rename", exact=True).click()
    page.locator("#hex").get_by_label("Name").fill("Old Tom")
    page.keyboard.press("Enter")
    expect(page.locator("#hex h2")).to_have_text("Old Tom")
    sandbox.do(commands.Journal("We owe [[Old Tom]]."))
    phone.get_by_role("button", name="Journal").click()
    phone.locator("#tab").get_by_role("link", name="Old Tom").click()
    expect(phone.locator("#news")).to_have_text("The party knows nothing of Old Tom.")


def test_rumours_and_a_dungeon_room_by_room(table, visit, sandbox):
    dungeon, rumour = sandbox.brief().dungeons[0], sandbox.rumours()[0]
    page = table(sandbox)
    phone = visit(page.served.players_address)
    for reader in (page, phone):
        reader.get_by_role("button", name="Leads (3)").click()
        expect(reader.locator("#tab")).to_contain_text(fact_of(rumour, "words").text)
    expect(page.locator("#tab")).to_contain_text(fact_of(rumour, "truth").text)
    expect(phone.locator("#tab")).not_to_contain_text(fact_of(rumour, "truth").text)
    page.get_by_role("button", name=f"Search here: {rumour.name}").click()
    told(page, "Searched for")
    page.get_by_role("button", name=f"Settle: {rumour.name}").click()
    expect(phone.locator("#tab .rumour")).to_have_count(2)

    sandbox.do(commands.Place(dungeon.hex))
    sandbox.survey()
    phone.get_by_role("button", name="Hex", exact=True).click()
    expect(page.locator(".plan .room.unknown")).to_have_count(len(dungeon.plan.rooms))
    press(page, "Delve")
    expect(phone.locator(".plan .room")).to_have_text(["1"])
    page.get_by_role("button", name="Room 3:").click()
    page.locator(".dungeon > .card .knowledge").click()
    expect(phone.locator(".plan .room")).to_have_text(["1", "3"])


def test_the_one_box_goes_rolls_and_does(table, sandbox):
    lair = sandbox.brief().lairs[0]
    page = table(sandbox)
    type_in_box(page, lair.name.lower())
    expect(page.locator("#hex article h2")).to_have_text(lair.name)
    page.keyboard.press("d")
    type_in_box(page, "2d6")
    told(page, "d6")
    page.keyboard.type("34")
    told(page, "2d6: 7")
    page.get_by_role("button", name="Drop into").click()
    expect(page.locator("#tab .entry").first).to_contain_text("note")
    assert [(note.text, note.known) for note in sandbox.hex(lair.hex).notes] == [("2d6: 7", False)]
    page.locator("#map").press("d")
    page.get_by_role("searchbox").fill("occupiers")
    page.get_by_role("button", name="For all").first.click()
    told(page, "Occupiers:")
    assert sandbox.players.log()[-1].text.startswith("Occupiers:")
    page.get_by_role("searchbox").fill("is the gate shut?")
    page.get_by_role("button", name="unlikely yes 25%").click()
    told(page, "Is the gate shut? (Unlikely, 25%.)")
    type_in_box(page, "look closer")
    expect(page.locator("#tab .learned").filter(has_text=sandbox.brief().home.name)).not_to_have_count(0)


def test_the_box_names_someone_and_goes_back_to_their_hex(table, sandbox):
    home, people = sandbox.brief().home, len(sandbox.lore(kind="person"))
    page = table(sandbox)
    page.get_by_role("searchbox").fill("name")
    page.get_by_role("button", name="Name a new person").click()
    expect(page.locator("#hex article .aside").first).to_have_text(f"Person · {home.hex}")
    assert len(sandbox.lore(kind="person")) == people + 1
    page.get_by_role("searchbox").fill("gang")
    page.get_by_role("button", name="Name a new faction").click()
    told(page, "Added the faction The ")
    page.get_by_role("button", name="Reroll name").click()
    told(page, "Rerolled a name for the ")
    type_in_box(page, "meet")
    told(page, "The party had an encounter.")
    type_in_box(page, home.hex)
    expect(page.locator("#hex h2")).to_have_text(home.name)
    page.get_by_role("button", name="Change this fact").first.click()
    expect(page.get_by_role("button", name="Strike")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Strike")).to_have_count(0)


def test_someone_kept_is_named_under_their_encounter_which_is_told_once(table, sandbox):
    sandbox.do(commands.Meet())
    sandbox.do(commands.Keep(name="Orm Tidy"))
    row = table(sandbox).locator("#hex [data-kind=encounter]")
    expect(row.get_by_role("heading", name="Orm Tidy")).to_be_visible()
    assert row.inner_text().count("first seen") == 1


def test_a_phone_keeps_the_party_clear_of_its_card(table, plains):
    page = table(plains, viewport={"width": 390, "height": 800})
    card = page.locator("#party").bounding_box()
    north = plains.status().groups[0].hex
    north = f"{north[:2]}{int(north[2:]) - 1:02}"
    (x, y), foot = at(page, north), card["y"] + card["height"]
    page.evaluate(f"async ([x, y]) => {APP}.map.panBy(x, y)", [card["x"] + 90 - x, foot + 25 - y])
    page.get_by_role("button", name="Move N to").click()
    told(page, north)
    assert at(page, north)[1] > foot + 54


def test_a_solo_player_learns_by_the_bar_and_has_no_switches(table, sandbox):
    learned = fact_of(sandbox.brief().home, "learned").text
    sandbox.do(commands.SetRules({"solo": True}))
    page = table(sandbox, viewport={"width": 390, "height": 800})
    expect(page.locator("#hex .fact")).not_to_have_count(0)
    expect(page.locator("#hex")).not_to_contain_text(learned)
    press(page, "Look closer")
    expect(page.locator("#hex .fresh").filter(has_text=learned)).to_have_count(1)
    expect(page.locator("#hex .eye, #hex .unknown")).to_have_count(0)


def test_a_deck_is_filtered_added_to_and_reset(table, sandbox):
    page = table(sandbox)
    page.locator("#menu-button").click()
    page.get_by_role("button", name="Tables").click()
    page.locator('[data-key="decks"]').get_by_role("button", name="bed").click()
    expect(page.locator(".tables-cards")).to_contain_text("where strangers sleep")
    page.get_by_label("Filter rows").fill("bootlaces")
    expect(page.locator(".tables-cards tbody tr")).to_have_count(1)
    page.get_by_role("button", name="Add a row").click()
    page.keyboard.type("Learned: A bed in the belfry is free until six.")
    page.get_by_role("button", name="Save table").click()
    page.get_by_role("button", name="Reset", exact=True).wait_for()
    expect(page.get_by_label("Text of row 1", exact=True)).to_have_value(
        "Learned: A bed in the belfry is free until six."
    )
    page.get_by_role("button", name="Reset", exact=True).click()
    expect(page.get_by_label("Text of row 1", exact=True)).not_to_have_value(
        "Learned: A bed in the belfry is free until six."
    )


def test_the_menu_makes_a_sandbox_of_a_map_that_is_not_one(table, plains):
    page = table(plains)
    page.locator("#menu-button").click()
    page.get_by_role("button", name="Sandbox and brief").click()
    page.get_by_role("button", name="Make it a sandbox").click()
    expect(page.locator("dialog .premise")).to_be_visible()
    expect(page.get_by_role("dialog")).to_contain_text(plains.brief().home.name)


def test_the_rolls_of_a_survey_say_when_they_did_not_make_the_place(table, sandbox):
    sandbox.do(commands.Place(sandbox.brief().lairs[0].hex))
    page = table(sandbox)
    page.locator("#map").press("s")
    told(page, sandbox.brief().lairs[0].name)
    page.keyboard.press("r")
    latest = page.locator("#tab .entry").first
    expect(latest.get_by_text("placed beforehand, so these rolls do not change it")).to_be_visible()
    sandbox.do(commands.Place(next(hex.hex for hex in sandbox.hexes() if not (hex.stocked or hex.found))))
    site = sandbox.survey(dice=(1, 4, 3, 3, 4)).found[0]
    expect(latest).to_contain_text(site.title)
    expect(latest).not_to_contain_text("placed beforehand")


def test_the_next_result_is_in_sight_after_the_rolls_were_opened(table, sandbox):
    page = table(sandbox)
    page.locator("#map").press("e")
    expect(page.locator("#tab .entry details")).to_be_visible()
    page.keyboard.press("r")
    page.locator("#tab .rolls li").last.scroll_into_view_if_needed()
    page.wait_for_function("document.getElementById('tab').scrollTop > 0")
    sandbox.camp()
    expect(page.locator("#tab .entry").first).to_contain_text("camped")
    expect(page.locator("#journal")).to_be_in_viewport()


def test_the_premise_is_at_hand_among_the_leads(table, visit, sandbox):
    page = table(sandbox)
    phone = visit(page.served.players_address, viewport={"width": 390, "height": 800})
    phone.get_by_text("Leads (3)").click()
    page.locator("#tab-leads").click()
    lead = sandbox.brief().premise.facts[1].text
    expect(page.locator("#tab")).to_contain_text("The premise")
    expect(page.locator("#tab")).not_to_contain_text(lead)
    sandbox.do(commands.LookCloser())
    expect(page.locator("#tab")).to_contain_text(lead)
    expect(phone.locator("#tab")).to_contain_text(lead)
    sandbox.undo()
    expect(phone.locator("#tab")).not_to_contain_text(lead)
    page.get_by_role("button", name="The premise").click()
    expect(page.locator("dialog .premise")).to_be_visible()


def test_typing_at_a_list_of_picks_does_not_play_the_game(table, sandbox):
    page = table(sandbox)
    page.locator("#hex").get_by_text("Roll again").click()
    page.get_by_role("button", name="Pick Point of interest").click()
    page.keyboard.type("hamlet")
    page.keyboard.press("Escape")
    page.keyboard.press("c")
    told(page, "camped")
    assert [entry.action for entry in sandbox.log()] == ["camp"]


@pytest.mark.parametrize(("typed", "added"), [("name inn", "inn"), ("name an inn", "inn"), ("innkeeper", "person")])
def test_the_box_names_the_kind_that_was_typed(table, plains, typed, added):
    page = table(plains)
    type_in_box(page, typed)
    told(page, f"Added the {added} ")


def test_a_slow_double_click_shows_a_fact_once(table, sandbox):
    home = sandbox.brief().home
    page = table(sandbox)
    switch = page.locator(f'[data-key="facts {home.id}"] > [data-key="secret"]').get_by_role("switch")
    switch.click()
    expect(switch).to_be_checked()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.evaluate(f"async () => {APP}.act({{action: 'journal', text: 'End.'}})")
    assert [entry.action for entry in sandbox.log()] == ["show-fact", "journal"]
