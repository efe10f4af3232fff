"""From a page of a book to the players' phones."""

import msgspec
from coloured_maps import anchors, colour, drawn, near, saved
from PIL import Image
from playwright.sync_api import expect
from screen import at

from oxgang import Campaign, Grid
from oxgang import commands as do

COLOUR = """async ([module, label]) => {
  const page = await import(module);
  const map = page.map ?? page.app.map;
  map.draw();
  const { x, y } = map.position(label);
  const canvas = document.getElementById("map");
  return [...canvas.getContext("2d").getImageData(x * devicePixelRatio, (y + 12) * devicePixelRatio, 1, 1).data];
}"""


def until_drawn(page, module, label, wanted, *, there=True):
    for _ in range(300):
        if near(page.evaluate(COLOUR, [module, label]), wanted, 8) == there:
            return
        page.evaluate("() => new Promise((done) => setTimeout(done, 50))")
    raise AssertionError(f"{label} is {page.evaluate(COLOUR, [module, label])}, against {wanted}")


def test_a_books_map_reaches_a_phone_hex_by_hex(table, visit, make):
    campaign, grid = make(terrain="blank"), Grid(shift="odd")
    page = table(campaign, viewport={"width": 1280, "height": 800})
    phone = visit(page.served.players_address, viewport={"width": 390, "height": 844})
    book = saved(
        Image.new("RGB", (9, 9)), "PDF", save_all=True, append_images=[drawn(grid)], resolution=300, quality=95
    )
    page.locator("#menu-button").click()
    page.get_by_role("button", name="Trace a picture").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Choose a picture").set_input_files({"name": "book.pdf", "mimeType": "", "buffer": book})
    dialog.get_by_label("PDF's page").fill("2")
    page.keyboard.press("Enter")
    image = dialog.get_by_role("img", name="The picture of the map")
    expect(image).to_be_visible()
    dialog.get_by_label("Numbering").select_option("A1")
    expect(dialog).to_contain_text("by a letter and a number")
    for typed, (_, x, y) in zip(("A1", "b2", "I8"), anchors(grid), strict=True):
        size = image.bounding_box()["width"] / 570
        image.click(position={"x": x * size, "y": y * size})
        page.keyboard.type(typed)
    page.keyboard.press("Enter")
    expect(dialog).to_contain_text("lined up by A1, B2 and I8. Its odd columns sit low")
    dialog.get_by_label("Players see it").click()
    expect(dialog).to_contain_text("Players see the picture")
    dialog.get_by_role("button", name="Done").click()

    until_drawn(phone, "/static/players.js", "0504", colour(grid, "0504"))
    until_drawn(phone, "/static/players.js", "0503", colour(grid, "0503"), there=False)
    expect(phone.locator("#tab")).to_contain_text("E5")
    campaign.move("E4")
    until_drawn(phone, "/static/players.js", "0503", colour(grid, "0503"))
    campaign.undo()
    until_drawn(phone, "/static/players.js", "0503", colour(grid, "0503"), there=False)

    campaign.do(do.Paint("forest", ("A1",)))
    expect(page.locator("#tab")).to_contain_text("forest")
    page.get_by_role("button", name="Prepare").click()
    page.locator("#prepare").get_by_role("button", name="Hills").click()
    page.mouse.click(*at(page, "0606"))
    page.get_by_role("button", name="Guess the rest").click()
    dialog.get_by_role("button", name="Paint these").click()
    expect(dialog).to_contain_text("Painted 79 hexes by their colours")
    dialog.get_by_role("button", name="Done").click()
    page.get_by_role("button", name="Their view").click()
    page.wait_for_function("async () => (await import('/static/table.js')).app.blind")
    expect(page.locator("#hex")).to_contain_text("E5")
    until_drawn(page, "/static/table.js", "0504", colour(grid, "0504"))


def test_a_blank_map_can_take_a_books_stagger_and_first_hex(serve, visit, tmp_path):
    served = serve(folder=tmp_path)
    page = visit(served.address)
    page.get_by_role("combobox", name="Land").select_option("blank, to paint")
    page.get_by_label("First hex").select_option("0000")
    page.get_by_label("sit low").select_option("odd")
    page.get_by_role("button", name="Begin here").click()
    expect(page.locator("#hex h2")).to_be_visible()
    with Campaign.open(f"{served.api.get('campaigns').json()['folder']}/New campaign.oxgang") as campaign:
        assert (campaign.chart().grid, campaign.hexes()[0].hex) == (Grid(shift="odd"), "0000")

    text, labels = "Day 1010: 1010 coins, 1212 in 1010. 1010 is near [[0505]], 0003..2712 (10:1010).", ["1010", "2712"]
    for grid in (Grid(numbering="A1"), Grid(numbering="01.01"), Grid(row_first=True, numbering="A1")):
        written = """async ([grid, text, labels]) =>
          new (await import("/static/map/grid.js")).Layout(grid).written(text, new Set(labels))"""
        assert page.evaluate(written, [msgspec.to_builtins(grid), text, labels]) == grid.written(text, labels)
