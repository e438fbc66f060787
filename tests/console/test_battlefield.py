"""The line-up and the map, from an empty browser. Aberrant's unit is the yard."""

import re

import pytest
from playwright.sync_api import expect

from tests.console.fighting import Table, current_scene
from tests.console.visitor import PHONE, SIMULATING

YARD = 0.9144


def token(judge, name):
    return judge.group("Map").get_by_role("button", name=re.compile(f"^{name}(,|$)"))


def places(judge, game="aberrant"):
    return {each["name"]: each["at"] for each in current_scene(judge, game)["combatants"]}


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("game", ["nth", "faserip", "hero", "aberrant"])
def test_an_empty_browser_is_one_press_from_a_fight(visit, game):
    judge = visit(f"{game}/fight", **PHONE)
    table = Table(judge)
    table.press("Play a sample fight")
    expect(table.suggested).to_be_in_viewport()
    expect(token(judge, "Thug 3")).to_be_visible()
    expect(table.combatant("Bystander").locator(".fight-tag")).to_have_text("Bystander")
    assert (judge.sideways_scroll, judge.kept_sheets(game)) == (0, [])


def test_a_move_is_aimed_at_any_one_of_a_gang(visit):
    judge = visit("aberrant/fight")
    table = Table(judge)
    table.pick(Heroes=["Soldier"], Villains=["Thug"], cast="Stock cast")
    for _ in range(2):
        table.press("One more Thug")
    judge.fill({"They play themselves": False}, judge.card("Villains"))
    judge.fill({"Dice": "We roll every die"})
    table.start()
    table.roll(9, 3, 2, 1)
    judge.page.get_by_label("Which of the gang").select_option(label="Thug 3")
    expect(table.suggested).to_contain_text("Thug 3")
    with judge.page.expect_request("**/scene/act") as acted:
        table.suggested.click()
    assert acted.value.post_data_json["option"].endswith("Thug-3")


def test_the_estimate_and_the_fight_heed_the_line_up(visit):
    judge = visit("aberrant/fight")
    table = Table(judge)
    table.pick(Heroes=["Police Officer", "Bystander"], Villains=["Thug"], cast="Stock cast")
    table.press("One more Thug")
    judge.fill({"The sides begin this far apart": "40 yards"})
    table.chart()
    expect(judge.page.get_by_role("list", name="Assumptions")).to_contain_text("40 yards")
    officer = judge.card("Sides").get_by_role("listitem", name="Police Officer")
    officer.get_by_text("Cover and powers").click()
    judge.fill({"Cover": "Partial"}, officer)

    table.press("Add a hazard")
    judge.fill({"Name": "the fire", "Intensity": "scorching"}, table.dialog)
    table.press("Add it")
    expect(judge.field("Intensity")).to_have_attribute("aria-invalid", "true")
    judge.fill({"Intensity": "3"}, table.dialog)
    table.press("Add it")
    expect(token(judge, "the fire")).to_be_visible()

    table.chart()
    with judge.page.expect_response("**/scene/balance", timeout=SIMULATING) as asked:
        table.press("How many make it fair?")
    expect(judge.card("Who would win")).to_contain_text(f"Thug \u00d7 {asked.value.json()['count']} comes closest")
    with judge.page.expect_request("**/scene/start") as started:
        table.start()
    for sent in (asked.value.request.post_data_json, started.value.post_data_json):
        parts = [(each.get("cover"), each.get("role"), each.get("count")) for each in sent["combatants"]]
        assert parts == [("PARTIAL", None, None), (None, "BYSTANDER", None), (None, None, 2)]
        assert (sent["apart"], sent["hazards"][0]["intensity"]) == ("40 yards", "3")


def test_pieces_move_by_drag_by_tap_and_by_keyboard(visit):
    judge = visit("aberrant/fight", **PHONE)
    table, page = Table(judge), judge.page
    table.pick(Heroes=["Police Officer"], Villains=["Thug"], cast="Stock cast")
    judge.fill({"They play themselves": False}, judge.card("Villains"))
    judge.fill({"The sides begin this far apart": "40 yards"})
    thug = token(judge, "Thug")
    (far, y), (near, _) = middle(thug), middle(token(judge, "Police Officer"))
    with page.expect_response("**/scene/start"):
        page.mouse.move(far, y)
        page.mouse.down()
        page.mouse.move((far + near) / 2, y, steps=2)
        page.mouse.up()
    table.start()
    assert places(judge)["Thug"]["x"] == pytest.approx(20 * YARD, abs=1)

    thug.tap()
    (far, y), (near, _) = middle(thug), middle(token(judge, "Police Officer"))
    with page.expect_response("**/scene/edit"):
        page.touchscreen.tap((far + near) / 2, y)
    table.settle()
    before = places(judge)
    assert before["Thug"]["x"] == pytest.approx(10 * YARD, abs=1)

    mover = current_scene(judge, "aberrant")["prompt"]["combatant"].removeprefix("stock:")
    table.press("Move to a point")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    table.settle()
    after = places(judge)[mover]
    assert (after["x"], after["y"] > before[mover]["y"]) == (before[mover]["x"], True)
