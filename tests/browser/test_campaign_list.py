import os
import re
import shutil

import pytest
from playwright.sync_api import expect

from oxgang import Campaign, commands
from oxgang.campaign.care import filing


def test_a_campaign_is_named_renamed_copied_deleted_and_brought_back(serve, visit, plains):
    plains.close()
    served = serve(plains)
    page = visit(start := f"{served.origin}/?key={served.key}")
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.locator("#kept li")).to_have_count(1)
    expect(page.get_by_role("button", name="Begin here")).to_be_in_viewport(ratio=1)
    page.locator("#new").get_by_label("Name").fill("Act 1: Rock & Roll")
    page.get_by_role("button", name="Begin here").click()
    expect(page).to_have_title("Act 1: Rock & Roll · Oxgang")
    page.goto(start)
    dialog, names = page.get_by_role("dialog"), page.locator("#kept > ul b")

    page.get_by_role("button", name="delete Act 1: Rock & Roll").click()
    dialog.get_by_label("New name").fill("Act 2: <b>Why?</b>")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="delete Act 2").click()
    dialog.get_by_role("button", name="Copy").dblclick()
    expect(names).to_have_text(["Copy of Act 2: <b>Why?</b>", "Act 2: <b>Why?</b>", plains.path.stem])
    page.get_by_role("button", name="delete Act 2").click()
    dialog.get_by_label("New name").fill("copy of act 2: <b>why?</b>")
    dialog.get_by_role("button", name="Rename").click()
    expect(dialog).to_contain_text("There is already a campaign called")
    dialog.get_by_role("button", name="Delete").dblclick()
    expect(names).to_have_count(2)
    page.reload()
    page.get_by_text("Deleted (1)").click()
    page.get_by_role("button", name="Bring back Act 2").click()
    expect(names).to_have_count(3)

    page.get_by_role("button", name="Backups of Act 2").click()
    dialog.get_by_label("Label").fill("Before the dragon")
    dialog.get_by_role("button", name="Back up now").dblclick()
    expect(dialog.locator("li")).to_contain_text(["Before the dragon"])
    # The day's own backup is listed too: renaming was its first change.
    expect(dialog.locator("li", has_text=re.compile("Before the dragon|as you asked"))).to_have_count(1)


def test_the_page_asks_before_undone_work_is_discarded(table, plains):
    plains.do(commands.Journal("The hermit lied."))
    plains.camp()
    plains.undo(), plains.undo()
    page = table(plains)
    dialog = page.get_by_role("dialog")
    page.keyboard.press("s")
    expect(dialog).to_contain_text("2 undone steps (journal, camp)")
    page.keyboard.press("Enter")
    expect(dialog).to_have_count(0)
    assert "The hermit lied." in plains.redo().text
    expect(page.locator("#story")).to_contain_text("The hermit lied.")
    plains.undo()
    expect(page.locator("#story")).not_to_contain_text("The hermit lied.")
    page.keyboard.press("e")
    dialog.get_by_role("button", name="Go on").click()
    expect(page.locator("#story")).to_contain_text("explore, 4 h")
    page.locator("#menu-button").click()
    page.get_by_role("button", name="Backups").click()
    expect(dialog.locator("li").first).to_contain_text("before undone work was discarded")


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody replace an open file.")
def test_an_open_page_follows_a_twin_that_has_the_same_revision(table, plains, tmp_path):
    with Campaign.open(shutil.copy(plains.path, tmp_path / "twin")) as twin:
        twin.do(commands.NameHex("0505", "Theirs"))
    plains.do(commands.NameHex("0505", "Ours"))
    page = table(plains)
    expect(page.locator("#hex")).to_contain_text("Ours")
    twin.path.replace(plains.path)
    expect(page.locator("#hex")).to_contain_text("Theirs")
    expect(page.locator("#story")).not_to_contain_text("Ours")


def test_an_open_table_follows_its_campaign_to_each_new_name(table, plains):
    page = table(plains)
    plains.close()
    page.get_by_label("Journal entry").fill("Half a thought")
    page.get_by_role("button", name="Their view").click()
    expect(page.locator("#tab-log")).to_have_text("Journal")
    page.served.api.post("/rename", json={"name": "Fen & Fell"}).raise_for_status()
    expect(page).to_have_title("Fen & Fell · Oxgang")
    expect(page.locator("#tab-log")).to_have_text("Journal")
    page.get_by_role("button", name="Their view").click()
    expect(page.get_by_label("Journal entry")).to_have_value("Half a thought")
    (moved,) = plains.path.parent.glob("Fen*.oxgang")
    filing.rename_campaign(moved, "Marches")
    expect(page).to_have_title("Marches · Oxgang")
    page.get_by_label("Journal entry").press("Enter")
    expect(page.locator(".entry")).to_contain_text("Half a thought")
