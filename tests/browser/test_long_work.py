import re

from playwright.sync_api import expect


def choose(page, item):
    page.locator("#menu-button").click()
    page.get_by_role("button", name=item).click()
    return page.get_by_role("dialog")


def test_an_import_and_an_export_are_cancelled_and_then_oxgang_is_stopped(table, plains):
    page, held = table(plains), []
    dialog = choose(page, "Import a map or key")
    file = {"name": "key.csv", "mimeType": "text/csv", "buffer": b"Hex,Terrain\n0101,forest"}
    dialog.get_by_label("Choose a file").set_input_files(file)
    expect(dialog.get_by_role("button", name="Import", exact=True)).to_be_enabled()
    page.route(re.compile(r"/(im|ex)port\?"), lambda route: held.append(route))
    page.route("**/api/jobs/*", lambda route: route.fulfill(json={"stage": "Working", "done": 1, "total": 4}))

    def cancel():
        expect(dialog.locator(".meter")).to_contain_text("Working: 25%")
        with page.expect_response("**/cancel"):
            dialog.get_by_role("button", name="Cancel").click()
        with page.expect_response(held[-1].request.url) as reply:
            held[-1].continue_()
        assert reply.value.json()["error"].startswith("Cancelled")

    dialog.get_by_role("button", name="Import", exact=True).click()
    cancel()
    choose(page, "Export and print").get_by_role("button", name="Download").click()
    cancel()
    expect(dialog.get_by_role("status")).to_have_text("Cancelled.")
    page.keyboard.press("Escape")

    choose(page, "Stop Oxgang").get_by_role("button", name="Stop it").click()
    expect(page.get_by_role("dialog")).to_contain_text("Oxgang has stopped")
    assert page.served.process.wait(20) == 0
    assert plains.log() == []
    expect(page.locator("#trouble")).to_contain_text("not answering")
    expect(page.locator("#trouble")).to_be_hidden()


def test_an_export_that_is_out_of_sight_is_not_dropped_unawares(table, plains):
    page, held = table(plains), []
    asks_first = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    page.route(re.compile(r"/export\?"), lambda route: held.append(route))
    choose(page, "Export and print").get_by_role("button", name="Download").click()
    page.keyboard.press("Escape")
    expect(page.locator("#notice")).to_contain_text("The export goes on")
    assert page.evaluate(asks_first)
    with page.expect_download():
        held[0].continue_()
    assert not page.evaluate(asks_first)
    expect(page.locator("#notice")).to_contain_text("Downloaded")


def test_stopping_gives_up_an_export_quietly(table, plains):
    page, held = table(plains), []
    page.route(re.compile(r"/export\?"), lambda route: held.append(route))
    choose(page, "Export and print").get_by_role("button", name="Download").click()
    page.keyboard.press("Escape")
    choose(page, "Stop Oxgang").get_by_role("button", name="Stop it").click()
    expect(page.get_by_role("dialog")).to_contain_text("Oxgang has stopped")
    held[0].abort()
    expect(page.locator("#notice")).to_contain_text("Cancelled.")
    expect(page.get_by_role("dialog")).to_have_count(1)
