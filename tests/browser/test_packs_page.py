from playwright.sync_api import expect
from screen import at, told

from oxgang import commands as do
from oxgang.rules import pack


def offer(page, name):
    if not (button := page.locator("#offers").get_by_role("button", name=name)).first.is_visible():
        page.locator("#offers").get_by_role("button", name="More").click()
    return button.last


def test_the_start_page_takes_a_pack_by_name_or_from_a_file(serve, visit, tmp_path):
    page = visit(serve(folder=tmp_path).address)
    page.get_by_label("Travel rules").select_option(label="Cairn")
    expect(page.locator("#pack")).to_contain_text("Three watches a day")
    ours = pack.source("bx").replace('"B/X"', '"Ours"').replace("watch_hours = 4", "watch_hours = 6")
    for text, said in ((ours.replace("minutes = 80", "minuets = 80"), "Did you mean minutes?"), (ours, "24 miles")):
        file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": text.encode()}
        page.locator("#pack input[type=file]").set_input_files(file)
        expect(page.locator("#pack")).to_contain_text(said)
    page.get_by_role("button", name="Play the valley").click()
    expect(page.locator(".watches button")).to_have_count(4)


def test_a_long_move_camps_and_the_pack_and_activities_change_in_house_rules(make, table):
    campaign = make({"encounters": False, "lost_on_roads": False}, pack="bx", start="0101")
    campaign.do(do.Members(("Ash", "Birch")))
    campaign.do(do.Draw("road", ("0101", "0109")))
    campaign.do(do.Show(("0101..0109",)))
    page = table(campaign, viewport={"width": 1280, "height": 800})
    page.get_by_role("button", name="Map", exact=True).click()
    page.mouse.move(*at(page, "0109"))
    expect(page.locator("#tip")).to_contain_text("2 days, 2 meals (0 in the pack), arrives day 2 at 08:40")
    page.mouse.dblclick(*at(page, "0109"))
    told(page, "camping 1 night")
    expect(page.locator("#clock time")).to_contain_text("08:40")

    page.locator("#menu-button").click()
    page.get_by_role("button", name="House rules").click()
    page.get_by_label("Travel rules").select_option(label="Cairn")
    page.get_by_role("button", name="Activities").click()
    page.get_by_label("Name", exact=True).fill("fish")
    page.get_by_label("Chance in 6").fill("6")
    page.get_by_label("Gives").fill("eels")
    page.get_by_role("button", name="Add activity").click()
    expect(page.get_by_role("button", name="Remove")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Save rules").click()
    expect(page.get_by_label("Weather", exact=True)).to_have_value("fair")
    offer(page, "Fish").click()
    told(page, "eels")


def test_the_party_trades_quickens_its_pace_and_marches_through_the_night(make, table):
    campaign = make({"encounters": False, "lost_on_roads": False}, pack="5e", start="0101")
    campaign.do(do.Key("0101", "site", {"title": "Mereby", "category": "settlement"}, obvious=True))
    campaign.do(do.Draw("road", ("0101", "0109")))
    campaign.do(do.Show(("0101..0109",)))
    campaign.do(do.Pack(set={"coins": 20}))
    page = table(campaign, viewport={"width": 1280, "height": 800})
    offer(page, "Trade").click()
    order = page.get_by_label("With 20 coins")
    order.fill("buy 500 food")
    order.press("Enter")
    expect(page.locator("#notice .error")).to_contain_text("coins")
    order.fill("buy 4 food")
    order.press("Enter")
    told(page, "bought 4 food for 8 at Mereby. Coins left: 12.")

    offer(page, "Pace").click()
    page.locator("#notice").get_by_role("button", name="Fast").click()
    told(page, "fast")
    page.get_by_role("button", name="Map", exact=True).click()
    page.mouse.click(*at(page, "0109"))
    camping = campaign.route("0109", camp=True)
    offer(page, "March on").click()
    told(page, "0109")
    march = campaign.log()[-1]
    assert (march.text, march.minutes, march.day, camping.days) == ("The party went 8 hexes to 0109.", 8 * 90, 1, 2)
