"""A fight writes only its own results to the kept sheets, and takes only those back."""

import json

from playwright.sync_api import expect

from tests.console.fighting import GAUNT, HERON, Table, duel, keep, kept_documents, kept_sheet, store, trade_blows
from tests.support.calls import call
from tests.support.programs import ROOT


def points(judge, name):
    sheet = kept_sheet(judge, "faserip", name)
    return (70 if sheet["health"] is None else sheet["health"]), sheet["karma"] or 18


def spend_karma_in_chat(judge):
    judge.fill({"Chat line": "gaunt agility karma 10 rolled 50"})
    judge.press("Send")
    expect(judge.page.get_by_role("log")).to_contain_text("Saved Gaunt")
    judge.press("Hide the chat")


def add(table, name):
    table.press("Judge")
    table.visitor.fill({"Character": name, "Side": "Villains"}, table.dialog)
    table.press("Add to the fight")
    expect(table.dialog).to_have_count(0)


def discard(table):
    table.press("Judge")
    table.press("Discard it, and put the sheets back")


def test_one_who_joins_a_crowd_is_a_copy(visit):
    judge = visit("faserip/fight")
    keep(judge, "faserip", HERON, GAUNT)
    before = kept_documents(judge, "faserip")
    table = Table(judge)
    table.pick(Heroes=["Iron Heron"], Villains=["Gaunt"])
    table.press("One more Gaunt")
    judge.fill({"Dice": "We roll every die"})
    table.start()
    table.roll(9, 2)
    add(table, "Gaunt")
    table.edit("Gaunt 3", {"Health": "7"})
    expect(table.combatant("Gaunt 3")).to_contain_text("7/70")
    assert kept_documents(judge, "faserip") == before


def test_putting_back_keeps_an_adopted_change_and_a_discarded_fight_comes_back(visit):
    judge = visit("faserip/fight")
    table = duel(judge)
    trade_blows(table)
    add(table, "Gaunt")
    expect(table.combatant("Gaunt 2")).to_contain_text("70/70")
    spend_karma_in_chat(judge)
    table.press("Use the kept sheet")
    assert points(judge, "Gaunt") == (50, 8)
    discard(table)
    assert points(judge, "Gaunt") == (70, 8)

    table.start()
    table.roll(9, 2)
    table.press("Undo")
    judge.page.reload()
    table.press("Back to the last fight")
    expect(table.combatant("Gaunt")).to_contain_text("50/70")
    assert points(judge, "Gaunt") == (50, 8)

    # A record may not say what was adopted. Then the view asks.
    record = json.loads(judge.page.evaluate("localStorage['featroll.fight.faserip']"))
    record["links"] = [{key: value for key, value in link.items() if key != "back"} for link in record["links"]]
    store(judge, {"featroll.fight.faserip": record})
    discard(table)
    table.press("Keep the newer sheet")
    assert points(judge, "Gaunt") == (50, 8)


def test_putting_back_keeps_a_change_made_while_someone_was_out_of_the_fight(visit):
    judge = visit("faserip/fight")
    table = duel(judge)
    trade_blows(table)
    add(table, "Gaunt")
    table.press("Edit Gaunt")
    table.press("Remove from the fight")
    spend_karma_in_chat(judge)
    add(table, "Gaunt")
    expect(table.combatant("Gaunt")).to_contain_text("50/70")
    discard(table)
    assert points(judge, "Gaunt") == (70, 8)


def test_a_change_to_points_that_the_fight_changed_too_stays_whole(visit):
    judge = visit("faserip/fight")
    table = duel(judge)
    trade_blows(table)
    healed = call("faserip.saveCharacter", sheet=kept_sheet(judge, "faserip", "Gaunt") | {"health": 60})["character"]
    keep(judge, "faserip", HERON, healed["sheet"])
    table.press("Use the kept sheet")
    discard(table)
    assert kept_documents(judge, "faserip")["Gaunt"] == healed["document"]


def test_a_discarded_fight_kept_in_format_1_comes_back_and_is_put_back(visit):
    judge = visit("faserip/fight")
    store(judge, json.loads((ROOT / "tests/fixtures/console/fight-1b.json").read_text("utf-8")))
    table = Table(judge)
    table.press("Back to the last fight")
    assert points(judge, "Gaunt") == (50, 8)
    discard(table)
    assert points(judge, "Gaunt") == (70, 8)


def test_two_kept_sheets_of_one_name_are_not_saved_under_their_numbers(visit):
    judge = visit("faserip/fight")
    keep(judge, "faserip", GAUNT)
    (document,) = kept_documents(judge, "faserip").values()
    names = judge.page.evaluate(
        """async (document) => {
            const { writeBack } = await import("/console/fight/links.js");
            const { findKept } = await import("/console/roster.js");
            const game = { name: "faserip" };
            const hurt = JSON.parse(document);
            hurt.sheet.health = 7;
            const combatants = [{ id: "a", name: "Gaunt 1", character: { document: JSON.stringify(hurt) } }];
            writeBack(game, [{ combatant: "a", kept: "k0", first: document, saved: document }], { combatants });
            const kept = findKept(game, "k0");
            return [kept.name, JSON.parse(kept.document).sheet.health];
        }""",
        document,
    )
    assert names == ["Gaunt", 7]
