"""The bar and the box draw what the server offers, and know no action by name."""

from playwright.sync_api import expect
from screen import APP, told

from oxgang import commands


def test_the_box_has_the_offers_that_are_kept_off_the_bar(table, plains):
    page = table(plains)
    box, matches = page.locator("#search input"), page.locator("#matches")
    expect(page.locator("#offers")).not_to_contain_text("Encounter now")
    box.fill("search for the mill")
    expect(matches).to_contain_text("Search here for the mill")
    for typed, listed, said in (
        ("ask around", "Ask around anyway", "asked around"),
        ("encounter now", "Encounter now", "had an encounter"),
    ):
        box.fill(typed)
        matches.get_by_text(listed).click()
        told(page, said)
    assert [entry.action for entry in plains.log(2)] == ["rumour", "meet"]


def test_marching_on_is_not_offered_where_there_is_no_way(table, plains):
    plains.do(commands.Paint("water", ("0504",)))
    page = table(plains)
    move, march = (page.locator(f"#offers [data-key={id}]") for id in ("move", "march"))
    for label, price, count in (("0504", "no way", 0), ("0506", "to 0506", 1)):
        page.evaluate(f"async (label) => {APP}.select(label)", label)
        expect(move).to_contain_text(price)
        expect(march).to_have_count(count)
