import pytest

from featroll.systems.vv.sheet import Sheet
from tests.support.calls import assert_has, call, refusal

HERO = {"sheet": Sheet.example}


def test_attributes_are_rolled_in_order_and_all_dice_count():
    normal = call("vv.rollAttributes", rolls=[face for face in range(1, 7) for _ in range(3)])
    names = ["strength", "agility", "endurance", "intelligence", "presence", "willpower"]
    assert normal["attributes"] == dict(zip(names, [3, 6, 9, 12, 15, 18], strict=True))
    exceptional = call("vv.rollAttributes", exceptional=True, name="Wick", rolls=[1, 6, 6, 6] * 6)
    assert exceptional["character"]["sheet"]["attributes"] == dict.fromkeys(names, 19)
    assert refusal("vv.rollAttributes", exceptional=True, rolls=[]).extras["count"] == 24


def test_the_sources_example_of_the_human_cap():
    """A +14 takes Endurance to 26; it drops to 24, and Presence gains the 2."""
    result = call("vv.humanCap", character=HERO, attribute="ENDURANCE", increase=14, overflowTo="PRESENCE")
    assert_has(result, {"overflow": 2, "human": True, "attributes": {"endurance": 24, "presence": 13, "strength": 15}})
    assert result["character"]["sheet"]["attributes"] == result["attributes"]


def test_a_score_at_the_cap_moves_nothing():
    result = call("vv.humanCap", attributes={"agility": 24, "strength": 25}, attribute="AGILITY")
    assert_has(result, {"overflow": 0, "human": False, "attributes": {"agility": 24}})


@pytest.mark.parametrize(
    ("to", "code", "field"),
    [
        (None, "INVALID_INPUT", "overflowTo"),
        ("AGILITY", "INVALID_INPUT", "overflowTo"),
        ("STRENGTH", "RULE_VIOLATION", "overflowTo"),
        ("PRESENCE", "INVALID_INPUT", "attributes.presence"),
    ],
)
def test_the_overflow_needs_a_home_within_the_cap(to, code, field):
    error = refusal("vv.humanCap", attributes={"agility": 27, "strength": 22}, attribute="AGILITY", overflowTo=to)
    assert (error.code, error.field) == (code, field)


def test_a_whole_sheet_derives_everything():
    expected = {"hitPoints": 15, "fatiguePoints": 13, "woundPoints": 12, "woundThreshold": 12, "healingRate": 2.0}
    speeds = {"runMph": 6.0, "sprintMph": 12.0, "runKph": 9.656064, "sprintKph": 19.312128}
    loads = {"lift": {"pounds": 400.0}, "carry": {"kilograms": 90.718474}, "maxPress": {"pounds": 700.0}}
    result = call("vv.derive", character=HERO)
    assert_has(result, expected | speeds | loads | {"liftSource": "GIVEN", "missing": [], "caveats": []})


@pytest.mark.parametrize(("hits", "multiplier", "points"), [(50, 1.1, 55), (3, 1.1, 4), (100, 0.07, 7)])
def test_hit_points_round_up_from_exact_decimals(hits, multiplier, points):
    factors = {"strengthMultiplier": multiplier, "enduranceMultiplier": 1, "willpowerMultiplier": 1}
    assert call("vv.derive", basicHits=hits, **factors)["hitPoints"] == points


def test_nothing_is_invented_and_what_is_missing_is_named():
    result = call("vv.derive", strength=15, endurance=13, basicHits=4)
    assert_has(result, {"runMph": 6.5, "hitPoints": None, "healingRate": None, "carry": None, "maxPress": None})
    multipliers = ["strengthMultiplier", "enduranceMultiplier", "willpowerMultiplier"]
    assert result["missing"] == [*multipliers, "healingScore", "lift", "maxPress"]
    sheet = Sheet.example | {"multipliers": {"strength": 1, "endurance": 1}, "maxPress": None}
    missing = call("vv.derive", character={"sheet": sheet})["missing"]
    assert missing == ["character.sheet.multipliers.willpower", "character.sheet.maxPress"]
    assert refusal("vv.derive").field == "strength"
    assert refusal("vv.derive", character=HERO, endurance=0).field == "endurance"


def test_the_second_edition_stands_in_only_when_asked():
    body = {"strength": 20, "endurance": 10, "bodyWeight": "200 lb"}
    assert call("vv.derive", **body)["lift"] is None
    result = call("vv.derive", **body, secondEditionLift=True)
    assert_has(result, {"lift": {"pounds": 900.0}, "liftSource": "SECOND_EDITION", "caveats": ["second-edition-lift"]})
    assert_has(call("vv.derive", character=HERO, secondEditionLift=True), {"liftSource": "GIVEN", "caveats": []})
    assert refusal("vv.derive", strength=20, endurance=10, secondEditionLift=True).field == "bodyWeight"


def test_each_modifier_comes_from_its_attribute():
    result = call("vv.modifiers", agilityBonus=1, intelligenceBonus=2, presenceBonus=-3)
    assert_has(result, {"physicalAccuracy": 1, "evasion": 1, "damage": 2, "mentalAccuracy": -3, "reaction": -3})
    assert_has(call("vv.modifiers", agilityBonus=0), {"evasion": 0, "missing": ["presenceBonus", "intelligenceBonus"]})


@pytest.mark.parametrize(
    ("fields", "evasion"),
    [({}, 5), ({"heightenedDefenseApplies": False}, 1), ({"aware": False}, 0), ({"roomToDodge": False}, 0)],
)
def test_evasion_with_heightened_defense(fields, evasion):
    assert call("vv.modifiers", agilityBonus=1, heightenedDefense=True, **fields)["evasion"] == evasion
    character = {"sheet": Sheet.example | {"heightenedDefense": True}}
    assert call("vv.modifiers", character=character, **fields)["evasion"] == evasion
