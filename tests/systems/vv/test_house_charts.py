"""The charts that the source lacks, loaded just as docs/vv.md shows."""

import re

import pytest

from featroll import FeatrollError, Rules
from tests.support.calls import assert_has, call, refusal
from tests.support.programs import ROOT

CHARTS = ["basic-hits", "bonuses", "carrying-capacity", "dice-ladder", "healing-scores", "hit-multipliers"]
SCORES = {"strength": 15, "agility": 16, "endurance": 12, "intelligence": 8, "presence": 10, "willpower": 14}
SHEET = {"name": "Wick", "attributes": SCORES, "bodyWeight": "80 kg"}


@pytest.fixture
def house(tmp_path):
    (text,) = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/vv.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "thursday.toml").write_text(text)
    rules = Rules(house_rules=tmp_path)
    return lambda operation, **fields: rules.call(operation, fields | {"houseRules": "thursday"})


def test_no_row_of_a_missing_chart_is_ours():
    assert [table["id"] for table in call("vv.tables")["tables"] if not table["rows"]] == CHARTS
    assert_has(call("vv.derive", character={"sheet": SHEET}), {"hitPoints": None, "healingRate": None, "lift": None})
    assert refusal("vv.modifiers", character={"sheet": SHEET}).field == "character.sheet.bonuses.agility"


def test_house_charts_fill_in_a_bare_sheet(house):
    character = {"sheet": SHEET}
    derived = {"hitPoints": 9, "healingRate": 2.0, "lift": {"pounds": 400.0}, "maxPress": {"pounds": 700.0}}
    derived |= {"liftSource": "HOUSE_CHART", "missing": [], "caveats": []}
    assert_has(house("vv.derive", character=character), derived)
    assert_has(house("vv.derive", strength=15, endurance=12, willpower=14, bodyWeight="80 kg"), derived)
    assert_has(house("vv.modifiers", character=character), {"evasion": 1, "damage": -1, "reaction": 0})
    assert house("vv.detectOdds", character=character, die=40, senseMultiple=2)["die"] == 20
    assert house("vv.handToHandRoll", character=character, push=True, rolls=[14, 10])["total"] == 9
    assert house("vv.derive", character=character, secondEditionLift=True)["caveats"] == []


def test_house_charts_complete_a_new_character(house):
    assert_has(house("vv.createCharacter", **SHEET), {"hitPoints": 9, "lift": {"pounds": 400.0}, "missing": []})


def test_the_sheet_comes_before_the_chart(house):
    result = house("vv.derive", character={"sheet": SHEET | {"basicHits": 2, "healingScore": 0}})
    assert_has(result, {"hitPoints": 5, "healingRate": 0.0, "lift": {"pounds": 300.0}})


def test_a_value_off_the_chart_is_still_named(house):
    result = house("vv.derive", character={"sheet": SHEET | {"attributes": SCORES | {"strength": 40}}})
    assert result["missing"] == [f"character.sheet.{path}" for path in ("multipliers.strength", "lift", "maxPress")]


def test_a_house_changes_a_printed_figure_and_adopts_the_stand_in(tmp_path):
    (tmp_path / "default.toml").write_text("""
        [vv.hand-to-hand]
        18 = { upToPounds = 50_000 }
        19 = { damage = "5d12" }

        [vv.second-edition-lift]
        strengthDivisor = { value = 10 }
        enduranceDivisor = { value = 10 }
        weightDivisor = { value = 4 }
    """)
    rules = Rules(house_rules=tmp_path)
    assert rules.call("vv.handToHand", {"weight": "26 tons"})["damage"] == "5d12"
    body = {"strength": 20, "endurance": 10, "bodyWeight": "200 lb", "secondEditionLift": True}
    assert_has(rules.call("vv.derive", body), {"lift": {"pounds": 450.0}, "caveats": []})


LOAD = '{ lift = "1 lb", maxPress = "2 lb" }'


@pytest.mark.parametrize(
    ("table", "rows", "fault"),
    [
        ("bonuses", '"1-9" = { bonus = 0 }\n"11+" = { bonus = 1 }', "leaves a gap"),
        ("bonuses", '"9+" = { bonus = 0 }\n"1-9" = { bonus = 1 }', "overlaps"),
        ("bonuses", '"9-1" = { bonus = 0 }', "backward"),
        ("bonuses", "low = { bonus = 0 }", "Name each row"),
        ("bonuses", '"1/2" = { bonus = 0 }', "no slash"),
        ("basic-hits", '"1+" = { basicHits = 0 }', "basicHits"),
        ("carrying-capacity", f'"1-9/1-4" = {LOAD}\n"9/4+" = {LOAD}', "overlaps"),
        ("carrying-capacity", f'"1-9" = {LOAD}\n"5/4" = {LOAD}', "overlaps"),
        ("carrying-capacity", f'"1/2/3" = {LOAD}', "Name each row"),
        ("carrying-capacity", '"1" = { lift = "2 lb", maxPress = "1 lb" }', "less than"),
        ("dice-ladder", "hard = { sides = 40 }\neasy = { sides = 12 }", "must be above"),
        ("hand-to-hand", '19 = { damage = "5d12" }', "but the last"),
        ("hand-to-hand", '3 = { damage = "lots" }', "not dice"),
        ("constants", "sprintDie = { value = 0 }", "at least 1"),
        ("constants", "woundRestDays = { value = 0 }", "at least 1"),
    ],
)
def test_a_broken_chart_stops_the_start(tmp_path, table, rows, fault):
    (tmp_path / "default.toml").write_text(f"[vv.{table}]\n{rows}")
    with pytest.raises(FeatrollError, match=rf"vv\.{table}\..*{fault}"):
        Rules(house_rules=tmp_path)
