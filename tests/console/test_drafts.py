"""What has been typed is not lost to another tab, or to a button pressed by mistake."""

import json

from playwright.sync_api import expect

from tests.console.cast import KESTREL
from tests.console.fighting import store
from tests.support.programs import ROOT


def name(judge):
    return judge.field("Name").first


def test_each_tab_has_its_own_draft_and_a_closed_tabs_goes_on(visit):
    judge = visit("nth/characters/new")
    judge.fill({"Name": "First"})
    other = judge.other_tab().go("nth/characters/new")
    expect(name(other)).to_have_value("")
    other.fill({"Name": "Second"})
    with judge.context.expect_page() as opened:  # like a duplicated tab, it has a copy of sessionStorage
        judge.page.evaluate("window.open(location.href)")
    twin = opened.value.get_by_label("Name", exact=True).first
    expect(twin).to_have_value("First")
    twin.fill("Third")
    other.press("Keep character")
    expect(other.card("Sheet")).to_contain_text("Second")
    judge.page.reload()
    expect(name(judge)).to_have_value("First")
    expect(judge.group("Unfinished sheets")).to_contain_text("Third is unfinished in another tab.")

    judge.page.goto("about:blank")
    expect(name(other.go("nth/characters/new"))).to_have_value("First")


def test_the_example_clear_discard_and_undo_each_have_a_way_back(visit):
    judge = visit("nth/characters/new")
    judge.fill({"Name": "Half Done", "Drama points": "3"})
    judge.press("Fill in an example")
    judge.press("Clear")
    judge.page.reload()
    expect(judge.group("Unfinished sheets").get_by_role("paragraph")).to_have_text(["Half Done is set aside."])
    judge.press("Discard Half Done")
    judge.press("Undo")
    judge.fill({"Name": "Another"})
    judge.press("Bring back Half Done")
    expect(judge.group("Unfinished sheets").get_by_role("paragraph")).to_have_text(["Another is set aside."])
    judge.press("Keep character")
    judge.press("Undo")
    expect(judge.field("Drama points")).to_have_value("3")
    assert judge.kept_sheets("nth") == []
    judge.page.reload()
    expect(name(judge)).to_have_value("Half Done")


def test_an_edit_outlasts_cancel_undo_and_its_characters_deletion(visit):
    judge = visit().keep("nth", KESTREL).go("nth/characters/0")
    judge.press("Edit")
    judge.fill({"Drama points": "7"})
    judge.press("Cancel")
    judge.press("Undo")
    judge.press("Keep character")
    for press, points in (("Undo", 2), ("Redo", 7)):
        judge.press(press)
        expect(judge.card("Sheet")).to_contain_text(f"Drama Points{points}")

    judge.press("Edit")
    judge.fill({"Drama points": "9"})
    other = judge.other_tab().go("nth/characters/0")
    other.page.once("dialog", lambda dialog: dialog.accept())
    other.press("Delete")
    judge.page.wait_for_function("() => localStorage['featroll.characters.nth'] === '[]'")
    judge.page.reload()
    judge.press("Keep character")
    expect(judge.card("Sheet")).to_contain_text("Drama Points9")


def test_what_an_example_replaced_in_any_other_form_comes_back(visit):
    judge = visit()
    for view, field, button in [
        ("nth/import", "Stat blocks or a roster", "Paste an example"),
        ("nth/operations/throw", "Weight", "Example"),
        ("nth/operations/throw", "Weight", "Clear"),
    ]:
        judge.go("nth/intensities").go(view).fill({field: button})
        judge.press(button)
        judge.press(button)
        expect(judge.field(field)).not_to_have_value(button)
        judge.press("Bring back what was typed")
        expect(judge.field(field)).to_have_value(button)


def test_stored_drafts_open(visit):
    judge = visit().keep("nth", KESTREL).go("nth/characters/new")
    store(judge, json.loads((ROOT / "tests/fixtures/console/drafts-1.json").read_text("utf-8")))
    expect(name(judge)).to_have_value("Half Done")
    expect(judge.group("Unfinished sheets")).to_contain_text("Marsh Light is set aside.")
    judge.go("nth/characters/0")
    expect(judge.field("Drama points")).to_have_value("7")
