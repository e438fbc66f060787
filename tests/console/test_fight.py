"""The Fight view's dice, Undo, edits and storage. The figures are those of tests/console/fighting.py."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.console.fighting import (
    GAUNT,
    HERON,
    Table,
    brawler,
    duel,
    keep,
    kept_documents,
    kept_sheet,
    moves,
    store,
    trade_blows,
)
from tests.console.visitor import PHONE
from tests.scenes.playing import CASTS
from tests.support.calls import call
from tests.support.programs import ROOT


def health(judge, name):
    return kept_sheet(judge, "faserip", name)["health"]


def test_the_table_rolls_its_own_dice_and_undoes_a_blow(visit):
    judge = visit("faserip/fight", **PHONE)
    table = duel(judge)
    before = kept_documents(judge, "faserip")
    expect(table.suggested).to_contain_text("65% to hit")
    table.choose("(Blunt)")
    for typed, complaint in [("101", "A d100 shows 1 to 100, not 101."), ("4 5", "Enter one die."), ("x", "not x")]:
        table.roll(typed)
        expect(judge.page.get_by_role("alert")).to_contain_text(complaint)
    table.roll("00")
    expect(table.question).to_contain_text("Gaunt rolls 1d100")  # Red is a Stun, which Gaunt may resist
    judge.page.reload()
    expect(judge.page.get_by_role("form", name="Your dice")).to_contain_text("100Iron Heron")
    table.roll(99)
    expect(judge.page.get_by_role("form", name="Your dice")).to_contain_text("20 damage")
    table.roll(5, 9, 2)  # Gaunt misses, and loses the next initiative
    expect(table.meter("Gaunt")).to_have_text("50")
    assert health(judge, "Gaunt") == 50

    judge.page.reload()
    table.press("Undo")
    expect(table.meter("Gaunt")).to_have_text("70")
    expect(table.log).not_to_contain_text("rolled 100")
    assert kept_documents(judge, "faserip") == before
    table.press("Undo")
    expect(judge.card("Sides")).to_contain_text("Gaunt")


def test_players_roll_only_their_own_dice_on_the_keys(visit):
    judge = visit("hero/fight", **PHONE)
    brick = {"name": "Brick", "characteristics": {"strength": 10, "dexterity": 20}}
    keep(judge, "hero", brick, {"name": "Post", "characteristics": {"dexterity": 11}})
    table = Table(judge)
    table.pick(Heroes=["Brick"], Villains=["Post"])
    judge.fill({"Dice": "Players roll their own"})
    table.start()
    table.choose("Punch")
    expect(table.question).to_have_text("Brick rolls 3d6: attack roll")
    for key in ("1", "6", "Delete the last die", "2", "3", "Enter"):
        table.press(key)
    table.roll("43", "6 6")  # damage, as a number pad types it, and then knockback
    events = [event for move in moves(judge, "hero") for event in move["events"]]
    assert next(event["damage"] for event in events if event["damage"]) == 7 - 2  # against a PD of 2
    assert any((event["combatant"], event["target"]) == ("k1", "k0") for event in events)


def test_a_modifier_counts_once_and_only_where_it_fits(visit):
    judge = visit("faserip/fight", **PHONE)
    table = duel(judge)
    judge.page.get_by_text("Modifiers", exact=True).click()
    judge.page.get_by_text("More options").click()
    judge.fill({"Modifier": "2", "Damage": "lots"})
    expect(judge.page.locator("[data-option=pass]")).to_be_disabled()
    table.choose("(Blunt)")
    expect(judge.field("Damage")).to_have_attribute("aria-invalid", "true")
    judge.fill({"Damage": "5"})
    trade_blows(table)
    expect(table.log).to_contain_text("Amazing")
    expect(table.meter("Gaunt")).to_have_text("65")
    expect(judge.field("Modifier")).to_have_value("")


def test_the_judge_edits_the_fight(visit):
    judge = visit("faserip/fight", **PHONE)
    table = duel(judge)
    table.edit("Gaunt", {"Health": "33", "Add a state": "Held"})
    expect(judge.field("By or on whom")).to_be_focused()
    table.press("Apply")
    expect(table.combatant("Gaunt")).to_contain_text("Held by Iron Heron")
    expect(table.combatant("Gaunt")).to_contain_text("33/70")
    assert health(judge, "Gaunt") == 33
    table.edit("Gaunt", {"Health": "71"})
    expect(table.dialog.get_by_role("alert")).to_contain_text("70")
    table.press("Close")
    table.edit("Gaunt", {"Held by Iron Heron, until they escape": False, "Plays itself": False})
    expect(table.combatant("Gaunt")).not_to_contain_text("Held")
    expect(judge.card("Villains")).not_to_contain_text("Auto")

    table.press("Judge")
    judge.fill({"Character": "Thug"}, table.dialog)
    expect(judge.field("Side")).to_have_value("Villains")
    judge.fill({"Character": "Gaunt"}, table.dialog)
    table.press("Add to the fight")
    expect(table.dialog).to_have_count(0)
    table.edit("Gaunt 2", {"Health": "7"})
    expect(table.meter("Gaunt 2")).to_have_text("7")
    assert health(judge, "Gaunt") == 33
    table.press("Edit Gaunt 2")
    table.press("Remove from the fight")
    expect(table.combatant("Gaunt 2")).to_have_count(0)

    table.press("Judge")
    table.press("End the fight")
    expect(table.ending).to_have_text("The fight is over, with no winner.")
    table.press("Judge")
    table.press("Play 20 more rounds")
    expect(table.question).to_be_visible()

    table.edit("Gaunt", {"Add a state": "One of my own…", "Its name": "Covered in tar", "Rounds it lasts": "2"})
    expect(table.combatant("Gaunt")).to_contain_text("Covered in tar")
    table.edit("Iron Heron", {"Side": "Villains"})
    expect(judge.card("Villains")).to_have_attribute("data-side", "1")


def test_the_chart_is_the_simulation_and_copies_play_themselves_unsaved(visit):
    judge = visit("faserip/fight", **PHONE)
    keep(judge, "faserip", brawler("Iron Heron", "Amazing", "Incredible"), GAUNT)
    before = kept_documents(judge, "faserip")
    table = Table(judge)
    table.pick(Heroes=["Iron Heron"], Villains=["Gaunt"])
    table.press("One more Gaunt")
    judge.fill({"Name of side 2": "Mob"})
    combatants = [{"id": "h", "side": "Heroes", "character": {"document": before["Iron Heron"]}}]
    combatants += [{"id": id, "side": "Mob", "character": {"document": before["Gaunt"]}} for id in "ab"]
    sides = call("scene.simulate", combatants=combatants, fights=100, seed="line-up")["sides"]
    rows = table.chart().get_by_role("listitem")
    expect(rows).to_contain_text(["Heroes", "Mob"])
    shares = [int(text.replace("<1", "0").replace(">99", "100")[:-1]) for text in rows.locator("b").all_inner_texts()]
    assert shares[:2] == pytest.approx([each["chance"] * 100 for each in sides], abs=1)
    assert sum(shares) == 100
    judge.fill({"They play themselves": True}, judge.card("Heroes"))
    table.seed_the_dice()
    table.start()
    expect(table.ending).to_contain_text("Victory")
    expect(table.log).to_contain_text("Gaunt 2")
    after = kept_documents(judge, "faserip")
    assert after["Gaunt"] == before["Gaunt"]
    assert str(health(judge, "Iron Heron")) == table.meter("Iron Heron").inner_text()


def test_a_sheet_changed_elsewhere_is_never_overwritten_unasked(visit):
    judge = visit("faserip/fight", **PHONE)
    table = duel(judge)
    judge.fill({"Chat line": "gaunt agility karma 10 rolled 50"})
    judge.press("Send")
    notice = judge.page.get_by_role("group", name="Gaunt's kept sheet")
    expect(notice).to_contain_text("changed outside this fight")
    expect(notice.get_by_role("row", name="Karma").get_by_role("cell").nth(1)).to_have_text("8")
    judge.press("Hide the chat")
    table.press("Use the kept sheet")
    expect(table.meter("Gaunt", "Karma")).to_have_text("8")
    table.press("Undo")
    trade_blows(table)
    expect(notice).to_contain_text("one of the two changes will be lost")
    sheet = kept_sheet(judge, "faserip", "Gaunt")
    assert (sheet["karma"], sheet["health"] or 70) == (8, 70)
    table.press("Use the fight's")
    sheet = kept_sheet(judge, "faserip", "Gaunt")
    assert (sheet["karma"] or 18, sheet["health"]) == (18, 50)
    expect(notice).to_have_count(0)


def test_a_second_tab_follows_and_an_outage_loses_nothing(visit):
    judge = visit("faserip/fight")
    table = duel(judge)
    other = judge.context.new_page()
    other.goto(judge.page.url)
    table.choose("(Blunt)")
    judge.page.route("**/v1/scene/*", lambda route: route.abort())
    table.roll(50)
    expect(judge.page.get_by_role("alert")).to_contain_text("cannot be reached")
    judge.page.reload()
    expect(judge.page.get_by_role("alert")).to_contain_text("cannot be reached")
    judge.page.unroute("**/v1/scene/*")
    table.press("Try again")
    table.roll(50)
    table.choose("Keep the roll")
    table.roll(5, 9, 2)
    expect(other.get_by_role("listitem", name="Gaunt", exact=True)).to_contain_text("50/70")
    expect(other.get_by_text("outside this fight")).to_have_count(0)


def test_a_fight_by_keyboard_with_markup_for_names(visit):
    judge = visit("faserip/fight")
    hero, villain = '<img src=x onerror="alert(1)">', "<b>Gaunt</b> &amp; co"
    table = duel(judge, HERON | {"name": hero}, GAUNT | {"name": villain})
    expect(table.suggested).to_be_focused()
    for keys in ("", "50", "", "5", "9", "2"):
        judge.page.keyboard.type(keys)
        judge.page.keyboard.press("Enter")
        table.settle()
    expect(table.meter(villain)).to_have_text("50")
    expect(table.log).to_contain_text(hero)
    table.press(f"Edit {villain}")
    expect(table.dialog.get_by_role("heading", level=2)).to_have_text(villain)
    assert judge.page.locator("main img, dialog img, #chat img, b b").count() == 0
    judge.page.keyboard.press("Escape")
    expect(judge.page.get_by_role("button", name=f"Edit {villain}")).to_be_focused()


def test_a_double_click_is_one_move(visit):
    judge = visit("nth/fight")
    keep(judge, "nth", *CASTS["nth"][:2])
    table = Table(judge)
    table.pick(Heroes=["Dockhand"], Villains=["Kestrel"])
    judge.fill({"They play themselves": False}, judge.card("Villains"))
    table.start()
    table.suggested.dblclick(delay=150)
    table.settle()
    table.suggested.click()
    table.settle()
    played = moves(judge, "nth")
    assert len(played) == 3
    for name, left in [("Undo", 2), ("Redo", 3)]:
        judge.page.get_by_role("button", name=name).dblclick(delay=150)
        table.settle()
        assert moves(judge, "nth") == played[:left]


def test_a_sheet_that_cannot_fight_is_named(visit):
    judge = visit("nth/fight", **PHONE)
    keep(judge, "nth", CASTS["nth"][0], {"name": "Bystander"})
    Table(judge).pick(Heroes=["Dockhand"], Villains=["Bystander"])
    expect(judge.page.get_by_role("alert")).to_contain_text('"Bystander" cannot fight.')
    expect(judge.page.get_by_role("link", name="Open the sheet")).to_have_attribute("href", "#/nth/characters/k1")


def test_a_fight_kept_in_format_1_plays_on(visit):
    judge = visit("faserip/fight", **PHONE)
    store(judge, json.loads((ROOT / "tests/fixtures/console/fight-1.json").read_text("utf-8")))
    table = Table(judge)
    expect(table.log).to_contain_text("rolled 50, Green")
    expect(judge.page.get_by_text("leaving 50 Health")).to_be_visible()  # it was kept in mid-move
    expect(judge.field("Chat line")).to_have_attribute("placeholder", re.compile("Iron Heron"))
    expect(table.question).to_contain_text("Gaunt rolls 1d100")
    table.roll(60, 9, 2)  # Green on the Good column, and then the next initiative
    assert (health(judge, "Gaunt"), health(judge, "Iron Heron")) == (70 - 20, 80 - 30)
    table.press("Undo")
    expect(table.meter("Gaunt")).to_have_text("70")


def test_a_later_format_is_left_alone(visit):
    judge = visit("faserip/fight")
    store(judge, {"featroll.fight.faserip": {"format": 2}})
    expect(judge.page.get_by_role("alert")).to_contain_text("a later version")
    expect(duel(judge).question).to_be_visible()
    judge.page.reload()
    expect(judge.card("Combatants")).to_contain_text("Gaunt")
    assert judge.page.evaluate("localStorage['featroll.fight.faserip']") == '{"format":2}'
