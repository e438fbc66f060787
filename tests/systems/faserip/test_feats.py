"""FEATs of each kind, and Karma."""

import pytest

from tests.support.calls import assert_has, call, refusal
from tests.systems.faserip.test_tables import COLORS, RANKS, color_of

NAMES = list(RANKS)
WISP = {
    "name": "Wisp",
    "abilities": {"fighting": "Good", "reason": "Excellent", "intuition": "Good", "psyche": "Good"},
    "resources": "Good",
    "popularity": 20,
    "powers": [{"name": "Water Control", "rank": "Amazing"}, {"name": "Ageless"}],
    "talents": [{"name": "Wrestling", "shift": 2}, {"name": "Law"}],
}
HER = {"sheet": WISP}


@pytest.mark.parametrize("rank", NAMES)
@pytest.mark.parametrize("optional", [False, True])
def test_every_rank_against_every_intensity(rank, optional):
    for intensity in NAMES:
        lead = NAMES.index(rank) - NAMES.index(intensity)
        needed = "GREEN" if lead > 0 else "YELLOW" if lead == 0 else "RED"
        expected = {"automatic": False, "impossible": False, "needed": needed}
        success = (101 - RANKS[rank][needed.lower()]) / 100
        if lead > 3:
            expected, success = {"automatic": True, "needed": None, "thresholds": None}, 1
        elif lead < -1 and optional:
            expected, success = {"impossible": True, "needed": None, "thresholds": None}, 0
        odds = call("faserip.featOdds", rank=rank, intensity=intensity, impossibleRule=optional)
        assert_has(odds, expected | {"odds": {"success": success}})


@pytest.mark.parametrize("rank", NAMES)
def test_every_shift_stops_where_it_should(rank):
    at = NAMES.index(rank)
    for shift in range(-15, 16):
        expected = rank if at > 13 else NAMES[min(max(at + shift, 0), 13)]
        assert call("faserip.featOdds", rank=rank, columnShift=shift)["rank"]["name"] == expected


def test_the_shifted_rank_meets_the_intensity():
    assert call("faserip.featOdds", rank="Rm", intensity="Ty", columnShift=1)["automatic"]
    assert call("faserip.featOdds", rank="Rm", intensity="Rm", columnShift=-1)["needed"] == "RED"


def test_the_judge_may_make_it_typical():
    assert call("faserip.featOdds", rank="Poor")["needed"] == "GREEN"
    assert_has(call("faserip.featOdds", rank="Poor", assumeTypical=True), {"needed": "RED", "intensity": {"number": 6}})


def test_an_action_always_rolls():
    made = call("faserip.feat", rank="Un", intensity="Fe", action="BLUNT", rolls=[15])
    assert_has(made, {"automatic": False, "success": False, "effect": "MISS"})


def test_powers_and_talents():
    assert call("faserip.featOdds", character=HER, ability="water control")["rank"]["name"] == "Amazing"
    wrestling = call("faserip.featOdds", character=HER, ability="Fighting", talents=["wrestling"])
    assert_has(wrestling, {"rank": {"name": "Remarkable"}, "caveats": []})
    law = call("faserip.featOdds", character=HER, ability="reason", talents=["Law"])
    assert_has(law, {"rank": {"name": "Remarkable"}, "caveats": ["talents"]})


def test_shifts_are_summed_before_they_stop():
    odds = call("faserip.featOdds", character=HER, ability="fighting", talents=["Wrestling"], columnShift=-6)
    assert odds["rank"]["name"] == "Shift 0"


@pytest.mark.parametrize("karma", [0, 10, 37, 99, 500])
@pytest.mark.parametrize("rank", ["Shift 0", "Remarkable", "Beyond"])
def test_karma_odds_are_those_of_the_hundred_rolls(rank, karma):
    colors = [color_of(rank, min(roll + karma, 100)) for roll in range(1, 101)]
    expected = {color.lower(): colors.count(color) / 100 for color in COLORS}
    assert_has(call("faserip.featOdds", rank=rank, karma=karma)["odds"], expected)


@pytest.mark.parametrize(("roll", "total", "spent"), [(50, 80, 30), (85, 100, 15), (97, 100, 10), (100, 100, 10)])
def test_karma_stops_at_100_costs_at_least_10_and_is_charged(roll, total, spent):
    made = call("faserip.feat", character=HER, ability="fighting", karma=30, rolls=[roll])
    assert_has(made, {"roll": roll, "total": total, "karmaSpent": spent, "character": {"sheet": {"karma": 40 - spent}}})


def test_an_automatic_feat_spends_no_karma():
    made = call("faserip.feat", character=HER, ability="fighting", intensity="Sh0", karma=30)
    assert_has(made, {"automatic": True, "karmaSpent": 0, "karmaCosts": None, "character": None})


def test_each_karma_cost_is_the_least_that_reaches_its_color():
    for roll in range(1, 101):
        costs = call("faserip.karmaCost", rank="Good", roll=roll)["karmaCosts"]
        assert call("faserip.feat", rank="Good", rolls=[roll])["karmaCosts"] == costs
        for color, cost in costs.items():
            assert cost == next(karma for karma in (0, *range(10, 100)) if roll + karma >= RANKS["Good"][color])


@pytest.mark.parametrize(
    ("fields", "code", "field"),
    [
        ({"rank": "Gd", "karma": 9}, "INVALID_INPUT", "karma"),
        ({"rank": "Gd", "karma": 10, "blindsided": True}, "RULE_VIOLATION", "karma"),
        ({"rank": "Gd", "karma": 10, "resourceFeat": True}, "RULE_VIOLATION", "karma"),
        ({"character": HER, "ability": "Resources", "karma": 10}, "RULE_VIOLATION", "karma"),
        ({"character": HER, "ability": "fighting", "karma": 41}, "RULE_VIOLATION", "karma"),
        ({"character": HER, "ability": "popularity"}, "INVALID_INPUT", "ability"),
        ({"character": HER, "ability": "Flight"}, "INVALID_INPUT", "ability"),
        ({"character": HER, "ability": "Ageless"}, "INVALID_INPUT", "character.sheet.powers.1.rank"),
        ({"character": HER, "action": "DODGING"}, "INVALID_INPUT", "character.sheet.abilities.agility"),
        ({"character": HER, "ability": "reason", "talents": ["Law", "law"]}, "INVALID_INPUT", "talents.1"),
        ({"character": HER, "rank": "Gd"}, "INVALID_INPUT", "character"),
        ({"rank": "Gd", "talents": ["Law"]}, "INVALID_INPUT", "talents"),
    ],
)
def test_refusals(fields, code, field):
    error = refusal("faserip.feat", **fields, rolls=[50])
    assert (error.code, error.field) == (code, field)


@pytest.mark.parametrize(
    ("attitude", "needed"), [("FRIENDLY", "GREEN"), ("NEUTRAL", "YELLOW"), ("UNFRIENDLY", "RED"), ("HOSTILE", None)]
)
def test_attitudes(attitude, needed):
    odds = call("faserip.persuadeOdds", character=HER, attitude=attitude)
    assert_has(
        odds, {"rank": {"name": "Excellent"}, "needed": needed, "impossible": not needed, "caveats": ["attitudes"]}
    )
    assert call("faserip.persuadeOdds", popularity=-20, attitude=attitude)["needed"] == "YELLOW"
    assert call("faserip.persuade", popularity=20, attitude=attitude, rolls=[71])["success"] == (needed in COLORS[1:3])


@pytest.mark.parametrize(
    ("circumstance", "shift"),
    [
        ("TARGET_GAINS", 2),
        ("TARGET_ENDANGERED", -3),
        ("LENDS_UP_TO_GOOD", -1),
        ("LENDS_UP_TO_REMARKABLE", -2),
        ("LENDS_UNIQUE", -3),
        ("MAY_NOT_BE_RETURNED", -2),
    ],
)
def test_circumstances(circumstance, shift):
    for popularity, applied in ((20, shift), (-20, max(shift, 0))):
        odds = call("faserip.persuadeOdds", popularity=popularity, attitude="NEUTRAL", circumstances=[circumstance])
        assert odds["rank"]["name"] == NAMES[5 + applied]


def test_a_loan_has_one_worth():
    lent = ["LENDS_UNIQUE", "LENDS_UP_TO_GOOD"]
    assert refusal("faserip.persuade", popularity=5, attitude="NEUTRAL", circumstances=lent).field == "circumstances"


def test_totals():
    abilities = {"fighting": "Gd 8", "agility": "Ex", "strength": "Ty", "endurance": "Rm", "psyche": "Beyond"}
    result = call("faserip.totals", character={"sheet": WISP | {"abilities": abilities, "health": 70}})
    assert (result["health"], result["karma"], len(result["warnings"])) == (64, None, 1)


@pytest.mark.parametrize(
    ("operation", "fields", "distance", "shift"),
    [
        *[("throw", {"strength": "Rm"}, *each) for each in [("1 area", 0), ("45 yards", -1), ("4 areas", -3)]],
        ("throw", {"strength": "Rm"}, "5 areas", None),
        ("throw", {"strength": "CL1000"}, "10 areas", -9),
        *[("powerRange", {"rank": "Gd"}, *each) for each in [("4 areas", 0), ("6 areas", -2), ("9 miles", None)]],
        ("powerRange", {"rank": "Feeble"}, "1 area", None),
        ("powerRange", {"rank": "Beyond"}, "9,000,000 miles", 0),
    ],
)
def test_distance(operation, fields, distance, shift):
    result = call(f"faserip.{operation}", **fields, distance=distance)
    assert_has(result, {"columnShift": shift, "inRange": shift is not None})


def test_lifting_is_a_feat_against_the_weight():
    lifted = call("faserip.lift", strength="Rm", weight="4 tons")
    assert_has(lifted, {"weightRank": {"name": "Incredible"}, "chances": {"needed": "RED", "odds": {"success": 0.06}}})
    assert refusal("faserip.lift", strength="Rm", weight="1,001 tons").field == "weight"
