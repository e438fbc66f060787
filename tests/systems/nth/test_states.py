"""What the states on a sheet do, in every operation."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from featroll.core.shapes import members
from featroll.runner.registry import rulebook
from tests.support.calls import by_library, refusal
from tests.systems.nth.book import EVEN, hero, nth

FOE = hero("Slag")
ACTIONS = {
    "attack": ("attacker", {"target": FOE}),
    "grab": ("attacker", {"target": FOE}),
    "grapple": ("attacker", {"target": FOE}),
    "trip": ("attacker", {"target": FOE}),
    "ram": ("attacker", {"target": FOE, "areasPerPage": 1}),
    "shove": ("attacker", {"target": FOE, "weight": "100 lb"}),
    "feat": ("character", {"ability": "fighting", "action": "ATTACK"}),
    "dodge": ("character", {}),
    "diveForCover": ("character", {"distance": "3 m"}),
    "block": ("character", {}),
    "catch": ("character", {}),
    "escape": ("character", {}),
    "push": ("character", {"ability": "might"}),
    "overcome": ("character", {"ability": "might"}),
    "createAdvantage": ("character", {"ability": "might"}),
    "combinedFeat": ("character", {"ability": "might", "supporters": [{"rank": "Good"}]}),
    "persuade": ("character", {"ability": "will", "attitude": "NEUTRAL"}),
    "firstAid": ("character", {"ranksLost": 1}),
    "crossTerrain": ("character", {}),
    "breakThrough": ("character", {"strength": "Good", "areasPerPage": 1}),
    "catchHold": ("character", {"page": 1}),
    "teleport": ("character", {"ability": "will", "intensity": "Good"}),
    "build": ("character", {"intensity": "Good"}),
}
STOPPING = ["UNCONSCIOUS", "DEAD", "BROKEN", "TAKEN_OUT", "STUNNED", "DAZED"]
OTHERS = ["DYING", "BREAKING", "STAGGERED", "SLAMMED", "PRONE", "PARTLY_HELD", "HELD", "DISARMED", "BLINDED"]
CRIPPLING = [{"slot": "MAJOR_PHYSICAL", "intensity": "Uncanny"}]  # ten ranks above Good
HELPLESS = [{"conditions": [each]} for each in ("UNCONSCIOUS", "DEAD", "TAKEN_OUT", "HELD")] + [{"sanity": 0}]


@settings(max_examples=60)
@given(
    conditions=st.lists(st.sampled_from(STOPPING + OTHERS), max_size=2, unique=True),
    ruin=st.sampled_from([{}, {}, {}, {"health": 0}, {"sanity": 0}, {"complications": CRIPPLING}]),
)
def test_nobody_who_cannot_act_does(conditions, ruin):
    character = hero(conditions=conditions, **ruin)
    able = not ruin and not set(conditions) & set(STOPPING)
    status = nth("saveCharacter", **character)["character"]["status"]
    assert (status["canAct"], status["condition"] is None, status["reason"] is None) == (able, able, able)
    for operation, (role, fields) in ACTIONS.items():
        error = by_library(f"nth.{operation}", fields | {role: character, "seed": "1"}).get("error")
        allowed = able and ("HELD" not in conditions or operation in ("escape", "push"))
        assert (error and (error["code"], error["field"])) == (None if allowed else ("RULE_VIOLATION", role)), operation


def test_being_taken_out_shows_on_the_returned_character():
    status = nth("damage", character=hero(), damage=60)["character"]["status"]
    assert (status["canAct"], status["condition"]) == (False, "TAKEN_OUT")
    assert status["reason"] == "Kestrel is Taken Out, with no Health left."


@pytest.mark.parametrize("state", HELPLESS)
def test_the_helpless_defend_at_useless_and_cannot_leave_a_zone(state):
    for operation, (role, fields) in ACTIONS.items():
        if role == "attacker":
            result = nth(operation, **fields | {"attacker": hero(), "target": hero(**state)}, rolls=[50])
            assert result["feat"]["intensity"]["name"] == "Useless"
    zone = nth("avoidZone", character=hero(**state), damage=10, columnShift=20, rolls=[])
    assert (zone["hit"], zone["feat"]["impossible"], zone["wound"]["taken"]) == (True, True, 10)


def test_a_hold_leaves_the_mind_and_ranged_powers_free():
    held = hero(conditions=["HELD"], powers=[{"name": "Glare", "rank": "Good"}])
    assert (
        nth("attackOdds", attacker=held, power="glare", reach="SIGHT", target=held, targetAbility="Will")["column"] == 0
    )
    assert refusal("nth.attackOdds", attacker=held, power="glare").code == "RULE_VIOLATION"
    assert refusal("nth.attackOdds", attacker=held, power="might", reach="RANGED").code == "RULE_VIOLATION"


@pytest.mark.parametrize(
    ("before", "roll", "after"),
    [
        (["HELD"], 50, ["HELD"]),
        (["HELD"], 51, ["PARTLY_HELD"]),
        (["HELD"], 81, []),
        (["PARTLY_HELD"], 51, []),
        ([], 51, []),
    ],
)
def test_an_escape_updates_a_hold_on_the_sheet_and_adds_none(before, roll, after):
    result = nth("escape", character=hero(conditions=before), intensity="Good", rolls=[roll])
    assert result["character"]["sheet"]["conditions"] == after


def test_prone_costs_a_column_and_what_costs_nothing_is_said():
    character = hero(conditions=["PRONE", "DISARMED"], talents=[{"name": "Law", "shift": 1}])
    odds = nth("attackOdds", attacker=character, target=hero("Slag", conditions=["STAGGERED"]))
    assert (odds["column"], "states" in odds["caveats"]) == (-1, True)
    for words in ("Kestrel is Disarmed. No shift", "Slag is Staggered. No shift", "None of Kestrel's Talents"):
        assert any(words in step for step in odds["steps"])


def test_every_operation_that_rolls_a_feat_takes_a_negative_success():
    for operation in rulebook("nth").operations.values():
        if {"feat", "feats"} & members(operation.result).keys():
            assert "negativeSuccess" in members(operation.input), operation.id
    hit = nth("attack", **EVEN, damage=10, negativeSuccess=True, rolls=[1])
    assert (hit["hit"], hit["feat"]["cost"], hit["effects"]) == (True, "MAJOR", [])
    assert nth("persuade", **EVEN, attitude="NEUTRAL", negativeSuccess=True, rolls=[30])["change"] == 0
    assert nth("avoidZone", **EVEN, damage=10, negativeSuccess=True, rolls=[1])["extraCount"] == 0
    assert not nth("resist", **EVEN, action="KILL", negativeSuccess=True, rolls=[1])["dead"]


@pytest.mark.parametrize("operation", ACTIONS)
def test_a_summary_names_who_acted_the_shift_and_the_roll(operation):
    role, fields = ACTIONS[operation]
    result = nth(operation, **fields, **{role: hero()}, rolls=[67] * 2)
    feat = result.get("feat", result)
    for part in ("Kestrel", f"{feat['column']:+}CS", "rolled 67", *["Slag"] * ("target" in fields)):
        assert part in result["summary"]


def test_a_dying_characters_summary_does_not_call_it_a_success():
    assert nth("resist", character=hero(), action="KILL", intensity="Good", rolls=[60])["summary"] == (
        "Kestrel fights for life (Good against Good): rolled 60 at +0CS, Green. "
        "It takes Yellow to pull through: they weaken, and are still dying, with Endurance at Typical."
    )
