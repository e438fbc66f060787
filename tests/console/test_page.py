"""The page as a whole: on a phone, in the dark, behind a key, and with the service away."""

import json
import os
import subprocess

import pytest
from playwright.sync_api import expect

from tests.console.visitor import PHONE
from tests.support.programs import require
from tests.support.servers import serving

KEY = "a-key-for-the-tests"
PLUS_ONE = {"Rank": "Remarkable", "Intensity": "Excellent"}
UNNAMED = """() => [...document.querySelectorAll("input, select, textarea, button, a")]
    .filter((node) => !(node.ariaLabel || (node.matches("button, a") ? node : node.labels[0])?.textContent))
    .map((node) => node.outerHTML)"""


@pytest.mark.parametrize("game", ["nth", "faserip"])
def test_every_view_fits_a_phone_and_names_its_controls(visit, game):
    judge = visit(**PHONE)
    judge.keep_example(game, Name="Unbroken" * 20)
    tabs = judge.page.get_by_role("navigation", name="Views").get_by_role("link")
    for tab in tabs.all():
        tab.tap()
        expect(tab).to_have_attribute("aria-current", "page")
        expect(judge.page.locator(".summary, .sheet, form, .card").first).to_be_attached()
        judge.page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        assert judge.sideways_scroll == 0, tab.inner_text()
        assert judge.page.evaluate(UNNAMED) == []
    tabs.first.tap()
    judge.fill(
        {
            "Rank": "Remarkable",
            "Column shift": "8",
            "Action": "Dodge" if game == "nth" else "Dodging",
            "Your own d100": "100",
        }
    )
    judge.page.get_by_role("button", name="Roll").tap()
    assert judge.lit_cell[2] == "Red, rolled 100"
    expect(judge.card("Result").get_by_role("status")).to_be_in_viewport()
    assert judge.sideways_scroll == 0


def test_it_follows_the_system_into_the_dark(visit):
    page = visit().page

    def lightness():
        color = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/g).map(Number)")
        return sum(color) / 3

    assert lightness() > 200
    page.emulate_media(color_scheme="dark")
    assert lightness() < 50


def test_it_asks_for_a_key_and_never_copies_it(visit):
    with serving(api_keys=[KEY]) as server:
        judge = visit(server=server)
        judge.press("Cancel")
        expect(judge.page.get_by_role("alert")).to_contain_text("needs an API key")
        judge.page.reload()
        judge.fill({"API key": "not-the-key"})
        judge.press("Use this key")
        expect(judge.page.get_by_role("dialog")).to_contain_text("did not accept")
        judge.fill({"API key": KEY})
        judge.press("Use this key")
        judge.fill(PLUS_ONE)
        expect(judge.card("Result")).to_contain_text("55% to succeed")
        assert KEY not in judge.page.evaluate("JSON.stringify(localStorage)")

        judge.page.reload()
        judge.fill(PLUS_ONE)
        curl = judge.copy("curl")
        assert KEY not in curl
        require("curl")
        printed = subprocess.run(["sh", "-c", curl], capture_output=True, env=os.environ | {"FEATROLL_CLIENT_KEY": KEY})
        assert json.loads(printed.stdout)["odds"]["success"] == 0.55

        judge.press("Forget API key")
        judge.fill({"Chat line": "good"})
        judge.field("Chat line").press("Enter")
        judge.press("Cancel")
        with judge.page.expect_response("**/chat/suggest"):
            judge.page.keyboard.type(" vs")
        expect(judge.page.get_by_role("dialog")).to_have_count(0)
        judge.page.reload()
        expect(judge.page.get_by_role("dialog")).to_be_visible()


def test_it_says_when_the_service_is_away_and_carries_on_afterward(visit):
    judge = visit("nth/feat")
    judge.fill(PLUS_ONE)
    expect(judge.card("Result")).to_contain_text("55% to succeed")
    judge.context.set_offline(True)
    judge.fill({"Your own d100": "76"})
    judge.press("Roll")
    expect(judge.page.get_by_role("alert")).to_contain_text("cannot be reached")
    judge.context.set_offline(False)
    judge.press("Roll")
    assert judge.lit_cell[2] == "Yellow, rolled 76"


def test_a_lookup_recovers_by_itself_after_an_outage(visit):
    judge = visit("nth/movement")
    throwing = judge.card("Throw")
    judge.context.set_offline(True)
    judge.press("Example", throwing)
    expect(throwing.get_by_role("alert")).to_contain_text("cannot be reached")
    judge.context.set_offline(False)
    expect(throwing).to_contain_text("30 Areas (330 yards)")
    expect(judge.page.get_by_role("alert")).to_have_count(0)


def test_old_odds_give_way_to_a_sign_while_the_service_hangs(visit):
    judge = visit("nth/feat")
    judge.fill(PLUS_ONE)
    expect(judge.group("Odds")).to_contain_text("55% to succeed")
    held = []
    judge.page.route("**/feat-odds", lambda route: held.append(route))
    judge.fill({"Intensity": "Remarkable"})
    sign = judge.page.get_by_text("Waiting for the service")
    expect(sign).to_be_visible()
    expect(judge.group("Odds")).not_to_contain_text("%")
    for route in held:
        route.continue_()
    expect(judge.group("Odds")).to_contain_text("50% to succeed")
    expect(sign).to_have_count(0)


def test_an_unknown_address_opens_the_last_game_played(visit):
    judge = visit("aberrant")
    judge.go("constructor/nothing/here")
    expect(judge.field("Game")).to_have_value("aberrant")
