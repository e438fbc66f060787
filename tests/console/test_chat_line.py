"""The chat line. On the Good column, 46 is Green and 76 is Yellow."""

import re

from playwright.sync_api import expect

from tests.console.fighting import GAUNT, HERON, keep, kept_sheet
from tests.console.visitor import PHONE


def say(player, line):
    player.field("Chat line").fill(line)
    player.press("Send")


def last_card(player):
    return player.page.get_by_role("log", name="Cards").get_by_role("article").last


def karma(player, name):
    return kept_sheet(player, "faserip", name)["karma"]


def test_a_button_keeps_the_die_and_charges_the_sheet_once(visit):
    player = visit("faserip/import", **PHONE)
    keep(player, "faserip", GAUNT, HERON | {"karma": 60})
    player.field("Chat line").tap()
    player.fill({"Speaking as": "Iron Heron"})
    say(player, "agility rolled 63")
    expect(last_card(player)).to_contain_text("rolled 63, Green")
    player.page.get_by_role("button", name="Spend 13 Karma for Yellow").dblclick(delay=150)
    expect(last_card(player)).to_contain_text("Yellow")
    expect(last_card(player)).to_contain_text("Karma 60 → 47")
    expect(player.page.get_by_role("article")).to_have_count(2)
    expect(player.page.get_by_role("button", name="Karma for")).to_have_count(1)
    assert karma(player, "Iron Heron") == 47
    assert player.sideways_scroll == 0

    player.press("Undo")
    assert karma(player, "Iron Heron") == 60
    expect(player.page.get_by_role("button", name="Karma for")).to_have_count(0)  # it counted on the 13
    expect(last_card(player).locator(".chat-outcome")).to_have_css("text-decoration-line", "line-through")


def test_it_is_within_reach_on_every_screen_and_gets_out_of_the_way(visit):
    player = visit("hero/fight", **PHONE)
    say(player, "ocv 8 vs dcv 6 for 2d6 rolled 4,4,5")
    last_card(player).get_by_role("button").first.tap()
    expect(last_card(player)).to_contain_text("STUN")
    for tab in player.page.get_by_role("navigation", name="Views").get_by_role("link").all():
        tab.focus()
        tab.tap()
        expect(player.field("Chat line")).to_be_in_viewport(ratio=1)
        expect(player.page.get_by_role("log", name="Cards")).to_be_hidden()
    player.field("Chat line").tap()
    expect(player.page.get_by_role("article")).to_have_count(2)
    player.go("vv/characters")
    say(player, "help")
    expect(last_card(player).get_by_role("listitem").first).to_be_visible()
    expect(player.page.get_by_role("article")).to_have_count(1)


def test_suggestions_and_corrections_by_keyboard(visit):
    player = visit("nth/feat")
    line, keys = player.field("Chat line"), player.page.keyboard
    expect(line).to_be_visible()
    keys.press("/")
    keys.type("amazing vs torn")
    expect(player.page.get_by_role("listbox", name="Suggestions").get_by_role("option").first).to_contain_text(
        "amazing vs tornado"
    )
    keys.press("ArrowDown")
    keys.press("Enter")
    keys.type(" rolled 00")
    keys.press("Enter")
    expect(last_card(player)).to_contain_text("rolled 100")
    expect(line).to_have_value("")
    keys.press("ArrowUp")
    expect(line).to_have_value("amazing vs tornado rolled 00")

    say(player, "amazng vs good")
    expect(player.page.get_by_role("alert")).to_have_text('"amazng" is not a rank.')
    player.page.get_by_role("button", name="amazing vs good").click()
    expect(line).to_have_value(re.compile("^amazing vs good$", re.I))
    keys.press("Escape")
    expect(player.page.get_by_role("log", name="Cards")).to_be_hidden()


def test_anyone_of_a_long_roster_can_be_named_and_markup_stays_text(visit):
    player = visit("faserip/feat", **PHONE)
    name = "Zéphyr <img src=x>"
    keep(player, "faserip", *(GAUNT | {"name": f"Gaunt {n}"} for n in range(30)), HERON | {"name": name})
    say(player, "zéph agility karma 10 rolled 50 # <b>Look out</b>")
    expect(last_card(player)).to_contain_text(f"<b>Look out</b>{name}'s Agility")
    assert player.page.locator("#chat img, .chat-title b").count() == 0
    assert karma(player, name) == 8
