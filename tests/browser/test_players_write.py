from playwright.sync_api import expect
from screen import press, told

from oxgang import commands

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
MARKUP = "<img src=x> **wolves** [here](x)"


def tap(phone, name):
    phone.get_by_role("button", name=name, exact=True).tap()


def begin(phone, opener, name, text):
    tap(phone, opener)
    phone.get_by_label("Your name").fill(name)
    phone.get_by_label("Your note").fill(text)


def test_two_players_write_at_once_while_the_referee_undoes(table, visit, plains):
    plains.survey()
    plains.camp()
    page = table(plains)
    ada, namesake = (visit(page.served.players_address, **PHONE) for _ in range(2))
    expect(ada.locator("#bar time")).to_have_text("Day 2, 06:00")
    expect(ada.get_by_role("button", name="Pin a note")).to_have_count(0)
    page.get_by_role("button", name="Players", exact=True).click()
    page.get_by_role("switch", name="Let them write").check()
    page.get_by_role("button", name="Close").click()

    begin(ada, "Pin a note", "Ada", MARKUP)
    tap(namesake, "Journal")
    begin(namesake, "Write in the journal", "Ada", "We lost the mule")
    press(page, "Undo")
    for phone in (ada, namesake):
        expect(phone.locator("#bar time")).to_contain_text("Day 1")
    tap(ada, "Pin it")
    expect(namesake.locator(".written .words")).to_have_text(MARKUP)
    expect(namesake.get_by_label("Your note")).to_have_value("We lost the mule")
    expect(namesake.get_by_label("Your note")).to_be_focused()
    press(page, "Undo")
    tap(namesake, "Write it")
    expect(page.locator("#hex .written .words")).to_have_text(MARKUP)
    expect(namesake.locator(".written")).to_have_count(2)
    expect(namesake.locator(".written", has_text="mule").get_by_role("button", name="Edit")).to_be_visible()
    expect(namesake.get_by_role("button", name="Edit")).to_have_count(1)
    press(page, "Redo")
    expect(page.locator("#tab .entry")).to_have_count(1)

    ada.reload()
    tap(ada, "Edit")
    ada.get_by_label("Your note").fill("Only dogs")
    plains.do(commands.Place("0707"))
    expect(ada.locator("#tab")).to_contain_text("Still writing on 0505")
    expect(ada.get_by_label("Your note")).to_be_focused()
    plains.undo()
    expect(ada.locator("#tab")).not_to_contain_text("Still writing")
    tap(ada, "Save")
    expect(page.locator("#hex .written")).to_contain_text("edited")
    tap(ada, "Point here")
    for other in (page, namesake):
        expect(other.locator("#pointed")).to_have_text("Ada points at 0505")
    page.locator("#tab-written").click()
    page.locator("#tab .written", has_text="mule").get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Remove for good").click()
    expect(namesake.locator(".written .words")).to_have_text(["Only dogs"])
    assert ada.evaluate("document.documentElement.scrollWidth") == 390
    plains.allow_writing(False)
    expect(ada.get_by_role("button", name="Pin a note")).to_have_count(0)
    assert [entry.action for entry in plains.log()] == ["survey"]


def test_a_half_typed_roll_goes_on(table, plains):
    plains.allow_writing()
    page = table(plains)
    page.get_by_role("switch", name="Real dice").click()
    press(page, "Explore")
    told(page, "d6")
    page.keyboard.press("4")
    ada = plains.player("Ada", "a secret of her own")
    ada.write("Wolves", "0505")
    expect(page.locator("#hex .written")).to_be_visible()
    ada.point("0101")
    expect(page.locator("#pointed")).to_contain_text("0101")
    page.keyboard.type("56")
    expect(page.locator("#tab .entry")).to_have_count(1)
    assert plains.log()[0].dice == (4, 5, 6)


def test_the_sharing_switch_shows_the_code_or_goes_back(table, plains):
    """The server's answers are made up here, so that it never listens on this machine's network."""
    page = table(plains)
    link = {"address": "http://192.0.2.7:8612/players?key=k", "qr": ["10", "01"]}
    answers = [(400, {"error": "On no network."}), (200, {"local": "", "shared": [link]}), (200, {"shared": []})]
    sent = []

    def answer(route):
        sent.append(route.request.post_data_json["on"])
        status, body = answers.pop(0)
        route.fulfill(status=status, json=body)

    page.route("**/sharing", answer)
    page.get_by_role("button", name="Players", exact=True).click()
    switch, code = page.get_by_role("switch", name="Share on this network"), page.get_by_role("img", name="QR code")
    switch.click()
    expect(page.locator("dialog .error")).to_have_text("On no network.")
    expect(switch).not_to_be_checked()
    switch.click()
    expect(code).to_be_visible()
    expect(switch).to_be_checked()
    switch.click()
    expect(code).to_have_count(0)
    assert sent == [True, True, False]


def test_a_name_that_a_player_writes_is_a_link_that_tells_no_secret(table, visit, plains):
    plains.do(commands.AddSubject("person", "Wystan", "0101", "He lies."))
    plains.allow_writing()
    plains.player("Bo", "b" * 16).write("[[Wystan]] or [[Osbert]] at [[0505]]?")
    page = table(plains)
    phone = visit(page.served.players_address, **PHONE)
    tap(phone, "Journal")
    expect(phone.locator(".written .words")).to_have_text("Wystan or Osbert at 0505?")
    links = phone.locator(".written .words a").evaluate_all("all => all.map((one) => one.outerHTML)")
    assert links[0].replace("Wystan", "Osbert") == links[1]
    for name in ("Wystan", "Osbert"):
        phone.get_by_role("link", name=name).tap()
        expect(phone.locator("#news")).to_have_text(f"The party knows nothing of {name}.")
    page.locator("#tab-written").click()
    page.locator("#tab .written").get_by_role("link", name="Wystan").click()
    expect(page.locator("#side")).to_contain_text("He lies.")
