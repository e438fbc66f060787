from itertools import accumulate

import pytest

from featroll import FeatrollError, Rules
from featroll.systems.aberrant.sheet import Sheet
from tests.support.calls import assert_has, call, refusal


def test_the_table_is_as_printed():
    # Each step is 5 ft longer than the last, but for the two rows that break the pattern.
    steps = [*range(10, 61, 5), 55, *range(70, 126, 5), *range(120, 146, 5)]
    found = [call("aberrant.throwDistance", successes=count) for count in range(31)]
    assert [each["feet"] for each in found] == [0, *accumulate(steps)]
    assert [found[count]["feet"] for count in (12, 25, 30)] == [440, 1730, 2405]
    assert all(each["caveats"] == ["throw-distance"] for each in found)


def test_past_the_table_each_success_adds_its_last_step():
    expected = {"feet": 2695, "meters": 821.436, "caveats": ["throw-distance", "throw-distance-beyond"]}
    assert_has(call("aberrant.throwDistance", successes=32), expected)


@pytest.mark.parametrize(("size", "feet"), [(2, [6, 15, 30]), (4, [2, 5, 10]), (5, [0, 0, 0]), (20, [0, 0, 0])])
def test_range_bands(size, feet):
    result = call("aberrant.throwRanges", megaStrength=5, objectSize=size)
    assert [band["feet"] for band in result["ranges"]] == feet
    assert result["caveats"] == ["throw-ranges"]


def test_the_distance_roll():
    thrower = {"sheet": Sheet.example}
    result = call("aberrant.throwDistanceRoll", character=thrower, objectSize=1, rolls=[8, 10, 2, 3, 9])
    assert_has(result, {"pool": 2 - 1 + 3, "successes": 3, "automaticSuccesses": 0, "feet": 45})
    truck = call("aberrant.throwDistanceRoll", megaStrength=5, athletics=3, objectSize=20, rolls=[1])
    assert_has(truck, {"pool": -12, "dramaticFailure": True, "feet": 0})
    assert refusal("aberrant.throwDistanceRoll", megaStrength=5, objectSize=2).field == "athletics"


def test_the_odds_of_each_distance():
    rows = call("aberrant.throwDistanceOdds", megaStrength=2, athletics=1, objectSize=2)["distribution"]
    assert [(row["feet"], row["chance"]) for row in rows[:3]] == [(0, 0.7), (10, 0.27), (25, 0.027)]


def test_a_house_changes_and_extends_the_table(tmp_path):
    (tmp_path / "default.toml").write_text("[aberrant.throw-distance]\n12 = { feet = 450 }\n31 = { feet = 2600 }")
    house = Rules(house_rules=tmp_path)
    assert_has(house.call("aberrant.throwDistance", {"successes": 12}), {"feet": 450, "caveats": []})
    assert_has(house.call("aberrant.throwDistance", {"successes": 31}), {"feet": 2600, "caveats": []})


@pytest.mark.parametrize(
    "change",
    [
        "[aberrant.throw-distance]\n33 = { feet = 9000 }",
        "[aberrant.throw-distance]\n2 = { feet = 5 }",
        "[aberrant.throw-ranges]\nSHORT = { feet = 50 }",
        "[aberrant.modifiers]\ndodgeMultiplier = { value = -1 }",
        '[aberrant.attacks]\nBRAWL = { pool = ["SKILL", "SKILL"] }',
    ],
)
def test_a_broken_house_table_stops_the_start(tmp_path, change):
    (tmp_path / "default.toml").write_text(change)
    with pytest.raises(FeatrollError, match=r"default\.toml: aberrant\."):
        Rules(house_rules=tmp_path)
