"""Whole fights on a phone, from a file to the sheets afterwards."""

from itertools import count

import pytest
from playwright.sync_api import expect

from tests.console.fighting import Table, keep, kept_documents
from tests.console.visitor import PHONE
from tests.scenes.playing import CASTS, act
from tests.support.calls import call
from tests.support.programs import ROOT

HERO_SAMPLES = ROOT / "tests/systems/hero/importing/samples"
FASERIP = """Name;F;A;S;E;R;I;P;Powers
Iron Heron;In;Gd;Rm;Gd;Ty;Ty;Ty;
Señor Faro;Rm;In;Ty;Gd;Gd;Gd;Gd;Light Blast In
Gaunt;Rm;Ty;Gd;Ty;Pr;Ex;Pr;
Mudlark;Ex;Gd;Gd;Ty;Pr;Ty;Pr;
"""
NTH = """Name,Fighting,Agility,Might,Endurance,Health,Drama Points
Kestrel,Amazing,Great,Great,Excellent,90,2
Señor Faro,Remarkable,Good,Excellent,Good,80,0
Slag,Remarkable,Good,Typical,Good,60,0
Mudlark,Great,Good,Typical,Typical,40,0
"""
THUG = "{}\n\nVal Char\n15 STR\n20 DEX\n10 CON\n10 BODY\n3 PD\n3 ED\n3 SPD\n"
# Each file is as a spreadsheet or Hero Designer saves it.
JOURNEYS = {
    "faserip": ([FASERIP.replace("\n", "\r\n").encode("cp1252")], ["Iron Heron", "Señor Faro", "Gaunt", "Mudlark"]),
    "nth": ([NTH.encode("utf-8-sig")], ["Kestrel", "Señor Faro", "Slag", "Mudlark"]),
    "hero": (
        [
            (HERO_SAMPLES / "kiln-warden.hdc.xml").read_text("utf-8").encode("utf-16"),
            (HERO_SAMPLES / "tide-caller.hdc.xml").read_bytes(),
            THUG.format("Gaunt").encode(),
            THUG.format("Mudlark").encode(),
        ],
        ["Kiln Warden", "Tide Caller", "Gaunt", "Mudlark"],
    ),
}


def played_by_the_library(documents, names):
    """The same fight without the console: its last scene, and every event."""
    combatants = [
        {
            "id": name,
            "side": "Villains" if at > 1 else "Heroes",
            "auto": at > 1,
            "character": {"document": documents[name]},
        }
        for at, name in enumerate(names)
    ]
    result = call("scene.start", combatants=combatants, seed="0")
    events = result["events"]
    seeds = count(1)
    while prompt := result["scene"]["prompt"]:
        result = act(result, prompt["options"][0]["id"], seed=str(next(seeds)))
        events += result["events"]
    return result["scene"], events


def fight_to_the_end(judge, game, names):
    before = kept_documents(judge, game)
    scene, events = played_by_the_library(before, names)
    table = Table(judge)
    table.seed_the_dice()
    table.pick(Heroes=names[:2], Villains=names[2:])
    expect(table.chart()).to_contain_text("%")
    table.start()
    for move in count():
        if not table.suggested.count():
            break
        expect(table.suggested).to_be_in_viewport()
        assert judge.sideways_scroll == 0
        table.suggested.click()
        table.settle()
        if move == 1:
            judge.page.reload()
            judge.page.wait_for_selector(".board")

    expect(table.ending).to_have_text(f"Victory for {scene['winner']}!")
    told = [event["detail"] for event in events if event["action"] != "roll"]  # a roll is told again once settled
    assert sorted(table.log.locator(".fight-events li").all_inner_texts()) == sorted(told)
    after = {each["name"]: each["character"]["document"] for each in scene["combatants"]}
    assert kept_documents(judge, game) == after != before
    for each in scene["combatants"]:
        for meter in each["meters"]:
            expect(table.meter(each["name"], meter["name"])).to_have_text(str(meter["current"]).replace("-", "\u2212"))
    return table, before, after


@pytest.mark.parametrize("game", JOURNEYS)
def test_a_roster_from_a_file_fights_to_the_end(visit, game):
    files, names = JOURNEYS[game]
    judge = visit(f"{game}/fight", **PHONE)
    for at, content in enumerate(files):
        judge.field("Import from a file").set_input_files(
            {"name": "roster", "mimeType": "text/plain", "buffer": content}
        )
        expect(judge.card("Characters").get_by_role("listitem", name=names[at], exact=True)).to_be_visible()
    table, _, after = fight_to_the_end(judge, game, names)
    table.press("New fight")
    expect(judge.card("Sides")).to_contain_text(names[3])
    assert kept_documents(judge, game) == after


def test_kept_novas_fight_and_their_sheets_can_be_put_back(visit):
    judge = visit("aberrant/fight", **PHONE)
    keep(judge, "aberrant", *CASTS["aberrant"][:4])
    table, before, after = fight_to_the_end(judge, "aberrant", ["Breakwater", "Sergeant Marl", "Dockhand", "Flicker"])
    table.press("Put the sheets back")
    assert kept_documents(judge, "aberrant") == before
    table.press("Back to the last fight")
    expect(table.ending).to_be_visible()
    assert kept_documents(judge, "aberrant") == after
