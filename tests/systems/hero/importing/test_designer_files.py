"""Whole Hero Designer files: characteristics, notes, refusals, and a fight."""

import codecs
import json
import random
import re

import pytest

from tests.scenes.playing import act, combatant, meters, options
from tests.support.calls import assert_has, by_library, call, refusal
from tests.systems.hero.importing.files import cost_of, hdc, imported, modifier, power, said, sample, tag
from tests.systems.hero.table import hero

KILN, TIDE = sample("kiln-warden.hdc.xml"), sample("tide-caller.hdc.xml")


def test_the_sample():
    sheet, problems = imported(KILN)
    figured = {"pd": 5 + 3, "ed": 2, "speed": 2 + 2, "recovery": 5 + 2, "endurance": 20, "stun": 10 + 13 + 5}
    assert_has(sheet["characteristics"], {"strength": 25, "dexterity": 18, "comeliness": 12} | figured)
    assert [cost_of(each)["activePoints"] for each in sheet["powers"]] == [35, 21]
    assert ("Alternate identities: Oda Brenn" in sheet["notes"], problems) == (True, [])


def test_a_fuller_character():
    sheet, problems = imported(TIDE)
    assert_has(sheet, {"name": "Tide Caller", "paramedics": 9 + 3 + 1, "characteristics": {"stun": 10 + 8 + 11}})
    costs = {each["name"] or each["power"]: cost_of(each) for each in sheet["powers"]}
    assert {name: (cost["activePoints"], cost["realPoints"]) for name, cost in costs.items()} == {
        "Swimming": (8, 8),
        "Breaker": (60, 30),
        "Undertow": (45, 22),
        "Spray": (27, 27),
        "Life Support": (6, 6),
    }
    for text in (
        "Zoë Maréchal",
        "lighthouse.\nThen the sea",
        "Shipwrecks",
        "Soaks the floor.",
        "Harbour",
        "Fair Winds",
    ):
        assert text in sheet["notes"]
    lines = TIDE.splitlines()
    tags = [re.search(r'<(POWER XMLID=")?(\w+)', lines[problem["row"] - 1])[2] for problem in problems]
    assert tags == ["SKILLS", "MULTIPOWER", "ENERGYBLAST", "DRAIN", "LUCK", "DISADVANTAGES", "IMAGE"]


def test_the_notes_read_as_a_player_would_write_them():
    lines = imported(TIDE)[0]["notes"].splitlines()
    assert {
        "Conch: Multipower, 60 points (Focus, OAF, -1)",
        "Undertow: Drain, DEX, 3d6, fixed slot (Delayed Return Rate, 5 minutes, +½)",
        "Spray: Force Field, 18 points, 10 PD, 8 ED (Reduced Endurance, 0 END, +½)",
        "Skills:",
        "Paramedics, +1, based on INT, 3 points",
        "Hunted, The Harbour Board (Appearance, 11-, 5 points)",
        "Height: 66 inches",
        "Background: Kept a lighthouse.",
    } <= set(lines)
    assert not re.search(r"basecost|[a-z]levels|\d\.0|[A-Z]{5}", "\n".join(lines))


def test_imported_characters_fight():
    kiln, tide = ({"sheet": imported(text)[0]} for text in (KILN, TIDE))
    # 13 BODY less 8 resistant ED. A multiplier of 3 makes 39 STUN, less 4 ED and the Force Field's 8.
    shot = hero("damage", attacker=kiln, target=tide, power="Ember Bolt", rolls=[6, 6, 4, 6, 6, 6])
    assert_has(shot["target"]["sheet"], {"bodyTaken": 5, "stunTaken": 27})
    # 24 STUN less half of 8 PD and 8 of Armor, since it is Armor Piercing.
    wave = hero("damage", attacker=tide, target=kiln, power="Breaker", rolls=[3] * 8 + [6, 6])
    assert_has(wave["target"]["sheet"], {"bodyTaken": 0, "stunTaken": 16})
    drain = hero("adjustment", attacker=tide, target=kiln, power="Undertow", rolls=[4, 4, 4])
    assert_has(drain["changes"][0], {"trait": "DEX", "value": 18 - 4})


def test_imported_armor_holds_in_a_scene():
    cast = [combatant("hero", id, id, imported(text)[0]) for id, text in (("tide", TIDE), ("kiln", KILN))]
    start = call("scene.start", combatants=cast, rolls=[])
    assert {"attack:breaker:kiln", "attack:undertow:kiln"} <= set(options(start))
    rolls = [1, 1, 1, *[3] * 8, 6, 6]  # a hit for 24 STUN and 8 BODY, which pierces half of 8 PD and 8 of Armor
    after = act(start, "attack:breaker:kiln", rolls=rolls)
    if after["scene"]["prompt"]["kind"] == "REACTION":
        after = act(after, "pass", rolls=rolls)
    assert [each["damage"] for each in after["events"] if each["action"] == "damage"] == [24 - 8]
    assert meters(after, "kiln")["BODY"] == 10


@pytest.mark.parametrize("bom", [codecs.BOM_UTF16_BE, codecs.BOM_UTF16_LE, codecs.BOM_UTF8])
def test_the_file_as_it_is_saved(client, bom):
    encoding = {codecs.BOM_UTF16_BE: "utf-16-be", codecs.BOM_UTF16_LE: "utf-16-le"}.get(bom, "utf-8")
    body = bom + TIDE.replace("\n", "\r\n").encode(encoding)
    answer = client.post("/v1/hero/import", content=body, headers={"content-type": "application/octet-stream"})
    assert answer.json() == hero("import", text=TIDE)


def test_rows_count_the_blank_lines_of_a_paste():
    assert [each["row"] - 2 for each in imported("\n\n  " + TIDE)[1]] == [each["row"] for each in imported(TIDE)[1]]


def test_characteristics_bought_as_powers():
    powers = (
        tag("STR", LEVELS=10, AFFECTS_PRIMARY="Yes"),
        tag("STR", modifier("NOFIGURED", -0.5), LEVELS=20),
        tag("DEX", LEVELS=10, AFFECTS_TOTAL="No"),
    )
    sheet, problems = imported(hdc(*powers, scores=tag("STR", LEVELS=5) + tag("COM", LEVELS=-14)))
    assert_has(sheet["characteristics"], {"strength": 45, "pd": 25 // 5, "dexterity": 10, "comeliness": 0})
    assert {each["field"] for each in problems} == {"characteristics.strength", "notes", "characteristics.comeliness"}


@pytest.mark.parametrize(
    "extra", ['<POWER XMLID="FLIGHT" LEVELS="3" NAME="Marker"/>', "<NEW>Marker</NEW>", '<NEW WHAT="Marker"/>', "Marker"]
)
def test_anything_put_anywhere_is_on_the_sheet_or_reported(extra):
    for place in re.finditer(r"<(?!IMAGE)\w[^>]*[^/]>|/>", TIDE):
        sheet, problems = imported(TIDE[: place.end()] + extra + TIDE[place.end() :])
        assert "Marker" in json.dumps([sheet, problems]), place[0]


def test_an_attribute_put_anywhere_is_kept():
    for place in re.finditer(r"<(?!IMAGE)\w+", TIDE):
        sheet, _ = imported(f'{TIDE[: place.end()]} NEW="Marker"{TIDE[place.end() :]}')
        assert "Marker" in sheet["notes"], place[0]


def test_no_value_breaks_it():
    chance, values = random.Random(1), list(re.finditer(r'(?<==")[^"]*(?="[ />])', TIDE))[2:]
    odd = ["", "-1", "0.3", "999999999", "1e999", "No", "Yes", "\u202e", "\x85", "x" * 300, "ARMOR", "FLASH", "7"]
    for _ in range(150):
        text = TIDE
        for value in sorted(chance.sample(values, 6), key=lambda each: -each.start()):
            text = text[: value.start()] + chance.choice(odd) + text[value.end() :]
        (sheet,) = by_library("hero.import", {"text": text})["sheets"]
        assert hero("saveCharacter", sheet=sheet)["character"]["sheet"] == sheet


def test_notes_that_do_not_fit_are_reported_and_play_comes_first():
    sheet, problems = imported(TIDE.replace("Kept a lighthouse.", "Waves. " * 4000))
    assert (len(sheet["notes"]), "Fair Winds" in sheet["notes"]) == (20_000, True)
    assert [each["row"] for each in problems if each["severity"] == "ERROR"] == [5]


def test_another_template_is_reported():
    assert "read as a person's" in said(imported(hdc(template="builtIn.Vehicle.hdt"))[1])
    assert "custom template" in said(imported(hdc(template="", rest=tag("TEMPLATE", power("FLIGHT", 1))))[1])


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        (hdc(template="builtIn.Heroic6E.hdt"), "INVALID_INPUT", "6th-edition"),
        (hdc(template="", rest=tag("TEMPLATE", extends="builtIn.Main6E.hdt")), "INVALID_INPUT", "6th-edition"),
        (hdc(template="", scores=tag("OMCV", LEVELS=0)), "INVALID_INPUT", "6th-edition"),
        ('<!DOCTYPE CHARACTER [<!ENTITY a "b">]><CHARACTER>&a;</CHARACTER>', "INVALID_INPUT", "DOCTYPE"),
        ("\n".join(TIDE.splitlines()[:12]), "INVALID_INPUT", "broken at line 12"),
        (TIDE + TIDE, "INVALID_INPUT", "broken at line"),
        ("<PREFAB/>", "INVALID_INPUT", '"PREFAB"'),
        ("<CHARACTER>" + "<A>" * 30, "INVALID_INPUT", "nested"),
        (hdc("<A/>" * 20_001), "LIMIT_EXCEEDED", "elements"),
        (hdc("=" * 300_001), "LIMIT_EXCEEDED", "attributes"),
    ],
    ids=range(10),
)
def test_refusals(text, code, cause):
    error = refusal("hero.import", text=text)
    assert (error.code, error.field, cause in error.detail) == (code, "text", True)
