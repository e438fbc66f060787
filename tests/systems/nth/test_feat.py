from collections import Counter

import pytest

from featroll import Rules
from tests.support.calls import refusal
from tests.systems.nth.book import BLUE, COLORS, EVEN, GREEN, RANKS, RED, YELLOW, color_of, hero, nth, roll_for

RESULTS = {
    "GENERAL": "CRITICAL_FAILURE FAILURE SUCCESS CRITICAL RESOUNDING",
    "ATTACK": "EXPOSED MISS HIT EXTRA DOUBLE",
    "PUSH": "AGONY NO PLUS_1CS PLUS_2CS PLUS_3CS",
    "GRAB": "EXPOSED MISS DISARM UNREADY READY",
    "GRAPPLE": "EXPOSED MISS PARTIAL HOLD DAMAGE",
    "ESCAPE": "GRIPPED MISS PARTIAL ESCAPE REVERSE",
    "RAM": "PRONE MISS HIT EXTRA DOUBLE",
    "STOP": "BOTH STUN FALL STOP READY",
    "TRIP": "FALL MISS TRIP EXTRA DOUBLE",
    "TRIP_RANGED": "EXPOSED MISS TRIP EXTRA DOUBLE",
    "DODGE": "PLUS_1CS NONE MINUS_2CS MINUS_4CS MINUS_6CS",
    "BLOCK": "EXTRA AUTOHIT BLOCK PLUS_1CS PLUS_2CS",
    "RESIST": "MINUS_8CS MINUS_6CS MINUS_4CS MINUS_2CS PLUS_1CS",
    "CATCH": "AUTOHIT MISS DAMAGE CATCH REVERSE",
    "STUN": "KNOCKOUT STUNNED DAZED NO ALERT",
    "SLAM": "STUN GRAND_SLAM SLAM STAGGER NO",
    "KILL": "EXPIRE DOUBLE TRAUMA STABLE RECOVER",
    "RECOVER": "MINUS_1CS NO PLUS_1CS PLUS_2CS PLUS_3CS",
}


def every_roll(column, **more):
    return [nth("feat", **EVEN, columnShift=column, rolls=[roll], **more)["color"] for roll in range(1, 101)]


def odds_of(colors):
    count = Counter(colors)
    return {color.lower(): count[color] / 100 for color in COLORS} | {
        "success": sum(map(count.__getitem__, COLORS[2:])) / 100
    }


@pytest.mark.parametrize("column", range(-9, 10))
def test_every_cell_of_the_universal_table_and_its_odds(column):
    colors = [color_of(column, roll) for roll in range(1, 101)]
    assert every_roll(column) == colors
    at = column + 9
    thresholds = {"blue": BLUE[at], "green": GREEN[at], "yellow": YELLOW[at], "red": RED[at]}
    listed = nth("universalTable")["columns"][at]
    assert listed == {"column": column, "thresholds": thresholds, "odds": odds_of(colors)}
    assert nth("featOdds", **EVEN, columnShift=column).items() >= listed.items()


@pytest.mark.parametrize("action", RESULTS)
def test_every_cell_of_the_results_table(action):
    effects = RESULTS[action].split()
    made = [nth("feat", **EVEN, action=action, rolls=[roll_for(color)]) for color in COLORS]
    assert [feat["effect"] for feat in made] == effects
    cells = nth("resultsTable", action=action)["cells"]
    assert [(cell["effect"], cell["meaning"]) for cell in cells] == [(feat["effect"], feat["meaning"]) for feat in made]
    for feat in made:
        if feat["effect"].endswith("CS"):
            assert feat["meaning"]["shift"] == int(feat["effect"].replace("PLUS_", "").replace("MINUS_", "-")[:-2])


@pytest.mark.parametrize(
    ("action", "color", "meaning"),
    [
        ("ATTACK", "BLUE", {"shift": 1, "appliesTo": "ATTACKS_ON_ACTOR"}),
        ("ATTACK", "YELLOW", {"extras": ["STUN", "SLAM", "KILL"], "extraCount": 1}),
        ("ATTACK", "RED", {"extras": ["STUN", "SLAM", "KILL"], "extraCount": 2}),
        ("RAM", "YELLOW", {"extras": ["STUN", "SLAM"], "extraCount": 1}),
        ("RAM", "RED", {"extras": ["STUN", "SLAM"], "extraCount": 2}),
        ("STOP", "BLUE", {"nextRolls": ["STUN", "KILL"]}),
        ("DODGE", "RED", {"label": "-6CS", "appliesTo": "ATTACKS_ON_ACTOR"}),
        ("KILL", "WHITE", {"shift": -2, "appliesTo": "ENDURANCE", "nextRolls": ["KILL"]}),
        ("BLOCK", "BLUE", {"label": "Extra", "shift": None, "extras": []}),
        ("TRIP", "RED", {"label": "Double", "extras": []}),
    ],
)
def test_what_a_cell_means(action, color, meaning):
    assert nth("feat", **EVEN, action=action, rolls=[roll_for(color)])["meaning"].items() >= meaning.items()


def test_every_pair_of_ranks_and_a_better_rank_is_never_worse():
    for against, intensity in enumerate(RANKS):
        chances = []
        for index, rank in enumerate(RANKS):
            base = index - against
            column = base - (max(against - 33, 0) if index <= 33 else 0)
            success = 0 if base <= -10 else 1 if column >= 10 else (101 - GREEN[max(column, -9) + 9]) / 100
            odds = nth("featOdds", rank=rank, intensity=intensity)
            assert (odds["column"], odds["impossible"], odds["automatic"]) == (column, base <= -10, column >= 10)
            assert odds["odds"]["success"] == success
            assert sum(odds["odds"][color.lower()] for color in COLORS) == pytest.approx(1)
            chances.append(success)
        assert chances == sorted(chances)


@pytest.mark.parametrize("action", ["GENERAL", "KILL"])
def test_a_better_roll_or_column_is_never_worse_even_off_the_table(action):
    grid = [[COLORS.index(color) for color in every_roll(column, action=action)] for column in range(-11, 12)]
    for line in (*grid, *zip(*grid, strict=True)):
        assert list(line) == sorted(line)


@pytest.mark.parametrize(("column", "color"), [(10, "GREEN"), (-10, "WHITE")])
def test_off_the_table_no_die_is_rolled(column, color):
    feat = nth("feat", **EVEN, columnShift=column, rolls=[7])
    assert (feat["color"], feat["roll"], feat["thresholds"], feat["caveats"]) == (color, None, None, [])
    assert feat["odds"] == odds_of([color] * 100)
    assert feat["dice"]["unused"] == [7]


@pytest.mark.parametrize(
    ("action", "column", "thresholds"),
    [
        ("ATTACK", 10, (0, 1, 36, 66)),
        ("KILL", 10, (0, 1, 1, 66)),
        ("STOP", 12, (0, 1, 1, 66)),
        ("CATCH", 30, (0, 1, 1, 66)),
        ("ATTACK", -10, (40, 101, 101, 101)),
    ],
)
def test_off_the_table_an_action_rolls_for_degree(action, column, thresholds):
    odds = nth("featOdds", **EVEN, columnShift=column, action=action)
    assert tuple(odds["thresholds"].values()) == thresholds
    assert odds["odds"] == odds_of(every_roll(column, action=action))


def test_a_class_takes_column_shifts_but_no_rank_shift():
    odds = nth("featOdds", rank="Class 1000", intensity="Class 3000", rankShift=5, invokes=1, columnShift=1)
    assert (odds["rank"]["name"], odds["column"]) == ("Class 1000", 1)


@pytest.mark.parametrize(
    ("color", "cost", "benefit", "effect"),
    [
        ("BLUE", "MAJOR", None, "HIT"),
        ("WHITE", "MINOR", None, "HIT"),
        ("GREEN", None, None, "HIT"),
        ("YELLOW", None, "MINOR", "EXTRA"),
        ("RED", None, "MAJOR", "DOUBLE"),
    ],
)
def test_negative_success(color, cost, benefit, effect):
    feat = nth("feat", **EVEN, action="ATTACK", negativeSuccess=True, rolls=[roll_for(color)])
    assert (feat["color"], feat["cost"], feat["benefit"], feat["effect"]) == (color, cost, benefit, effect)
    assert (feat["success"], feat["odds"]["success"]) == (True, 0.5)


@pytest.mark.parametrize("action", [None, "GENERAL"])
def test_negative_success_does_not_rescue_the_impossible(action):
    feat = nth("feat", **EVEN, columnShift=-10, negativeSuccess=True, action=action, rolls=[100])
    assert (feat["success"], feat["cost"]) == (False, None)


KESTREL = hero(
    talents=[{"name": "Aerobatics", "shift": 2}, {"name": "Bad Knee", "shift": -1}, {"name": "Chess"}],
    distinctions=["Never lands twice", "Owes everyone", "Loud"],
    complications=[
        {"slot": "MINOR_PHYSICAL", "label": "Sprained wrist", "intensity": "Typical"},
        {"slot": "MAJOR_PSYCHOLOGICAL", "intensity": "Poor"},
    ],
)
ACTING = {"character": KESTREL, "ability": "agility", "intensity": "Good"}


@pytest.mark.parametrize(
    ("effort", "column", "points"),
    [
        ({"talents": ["aerobatics"]}, 2, None),
        ({"talents": ["Aerobatics", "bad knee"], "rankShift": 1}, 2, None),
        ({"invokes": 3}, 6, None),
        ({"boosts": 1, "freeActions": 3}, -1, None),
        ({"distinctions": ["never lands twice!"]}, 2, 1),
        ({"distinctions": ["Loud"], "sceneDistinctions": ["Thick smoke"], "invokes": 1}, 6, 0),
        ({"invokedAgainst": ["Owes everyone"]}, -2, 3),
        ({"invokedAgainst": ["sprained wrist", "MAJOR_PSYCHOLOGICAL"]}, -6, 4),
        ({"invokedAgainst": ["Loud"], "distinctions": ["Owes everyone"]}, 0, 2),
    ],
)
def test_talents_and_distinctions_from_the_sheet(effort, column, points):
    feat = nth("feat", **ACTING, **effort, rolls=[50])
    assert feat["column"] == nth("featOdds", **ACTING, **effort)["column"] == column
    assert (feat["character"] and feat["character"]["sheet"]["dramaPoints"]) == points


@pytest.mark.parametrize(
    ("fields", "code", "field"),
    [
        ({"talents": ["Aerobics"]}, "INVALID_INPUT", "talents.0"),
        ({"talents": ["Aerobatics", "aerobatics"]}, "INVALID_INPUT", "talents.1"),
        ({"talents": ["Chess"]}, "INVALID_INPUT", "character.sheet.talents.2.shift"),
        ({"distinctions": ["Quiet"]}, "INVALID_INPUT", "distinctions.0"),
        ({"distinctions": ["Loud", "LOUD"]}, "RULE_VIOLATION", "distinctions.1"),
        ({"distinctions": ["Loud"], "invokedAgainst": ["Loud"]}, "RULE_VIOLATION", "invokedAgainst.0"),
        ({"sceneDistinctions": ["Smoke", "Rain", "Dark"]}, "RULE_VIOLATION", "character.sheet.dramaPoints"),
        ({"character": None, "ability": None, "rank": "Good", "talents": ["Chess"]}, "INVALID_INPUT", "character"),
        ({"rank": "Good"}, "INVALID_INPUT", "character"),
        ({"ability": None}, "INVALID_INPUT", "ability"),
        ({"ability": "resources"}, "INVALID_INPUT", "character.sheet.resources"),
        ({"intensityName": "flu"}, "INVALID_INPUT", "intensityName"),
        ({"intensity": None, "intensityName": "oil"}, "INVALID_INPUT", "intensityName"),
    ],
)
def test_refusals(fields, code, field):
    for operation in ("nth.feat", "nth.featOdds"):
        error = refusal(operation, **ACTING | fields)
        assert (error.code, error.field) == (code, field)


def test_a_house_file_changes_a_result_and_drops_its_caveat(tmp_path):
    house = '[nth.universal-table]\n"+3" = { blue = 2, green = 33, yellow = 60, red = 90 }\n'
    (tmp_path / "default.toml").write_text(house + "[nth.figures]\ninvoke = { value = 3 }\n")
    feat = Rules(house_rules=tmp_path).call("nth.feat", EVEN | {"invokes": 1, "rolls": [33]})
    assert (feat["column"], feat["color"], feat["caveats"]) == (3, "GREEN", [])
