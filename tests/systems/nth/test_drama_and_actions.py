import pytest

from tests.support.calls import refusal
from tests.systems.nth.book import EVEN, RANKS, by_color, column, effects, follow, hero, nth

LOUD = hero(distinctions=["Loud"])


def points(character):
    return character["sheet"]["dramaPoints"]


def test_spending_and_earning():
    spent = nth("spendDramaPoints", character=LOUD, points=2)
    assert (spent["dramaPoints"], points(spent["character"])) == (0, 0)
    assert refusal("nth.spendDramaPoints", character=spent["character"]).code == "RULE_VIOLATION"
    assert points(nth("earnDramaPoints", character=spent["character"])["character"]) == 1
    assert nth("spendDramaPoints", dramaPoints=5)["dramaPoints"] == 4


@pytest.mark.parametrize(("resist", "own", "theirs"), [(False, 3, 1), (True, 1, 3)])
def test_a_compel_moves_one_point(resist, own, theirs):
    result = nth("compel", character=LOUD, distinction="loud", compeller=hero("Slag"), resist=resist)
    assert (result["compelled"], points(result["character"]), points(result["compeller"])) == (not resist, own, theirs)
    bare = nth("compel", dramaPoints=2, compellerDramaPoints=2, resist=resist)
    assert (bare["dramaPoints"], bare["compellerDramaPoints"]) == (own, theirs)


def test_compelling_oneself_earns_from_the_judge():
    result = nth("compel", character=LOUD, distinction="Loud")
    assert (result["dramaPoints"], result["compellerDramaPoints"]) == (3, None)


def order(*combatants, rolls):
    turns = nth("initiative", combatants=list(combatants), rolls=rolls)["order"]
    return [(turn["index"], turn["total"], turn["tied"], turn["columnShift"]) for turn in turns]


def test_initiative_breaks_ties_by_base_and_then_by_a_roll_off():
    poor, good = {"initiative": "Poor"}, {"character": hero(initiative="Good")}
    found = order(poor, good, good, poor | {"modifier": 4}, rolls=[5, 3, 3, 2, 1, 2])
    assert found == [(3, 9, False, 0), (2, 8, True, 0), (1, 8, True, 0), (0, 8, True, 0)]


@pytest.mark.parametrize(("hipshot", "place", "shift"), [(1, 2, -1), (3, 0, -3), (9, 0, -3)])
def test_hipshot_costs_a_column_for_each_place_gained(hipshot, place, shift):
    good = {"initiative": "Good"}
    assert order(good, good, good, good | {"hipshot": hipshot}, rolls=[9, 8, 7, 1])[place] == (3, 6, False, shift)


def test_initiative_asks_for_all_its_dice_at_once_and_marks_the_fallen():
    combatants = [{"character": hero(initiative="Good", health=0)}, {"initiative": "Poor"}]
    assert (
        refusal("nth.initiative", combatants=combatants, rolls=[]).extras.items() >= {"sides": 10, "count": 2}.items()
    )
    assert column(nth("initiative", combatants=combatants, rolls=[5, 5])["order"], "canAct") == [False, True]


def test_overcome_offers_a_major_benefit_only_on_red():
    results = by_color("overcome", **EVEN)
    assert column(results, "overcome") == [False, False, True, True, True]
    assert column(results[:4], "benefits") == [[]] * 4
    offered = {benefit["kind"]: benefit["count"] for benefit in results[4]["benefits"]}
    assert offered == {"DISPEL": 1, "BOOST": 1, "GIFTED_BOOST": 1, "FREE_INVOKES": 2, "LATER_FREE_INVOKES": 1}
    assert nth("overcome", **EVEN, wornDown=2, rolls=[50])["feat"]["column"] == 2


def test_a_negative_success_offers_complications_of_its_size():
    blue, white, *rest = by_color("overcome", **EVEN, negativeSuccess=True)
    assert column(blue["followUps"], "input", "slot") == ["MAJOR_PHYSICAL", "MAJOR_PSYCHOLOGICAL"]
    assert column(white["followUps"], "input", "slot") == ["MINOR_PHYSICAL", "MINOR_PSYCHOLOGICAL"]
    assert column(white["followUps"], "optional") == [True, True]
    assert column(rest, "followUps") == [[]] * 3
    assert follow(blue["followUps"][0], hero())["intensity"]["name"] == "Typical"


@pytest.mark.parametrize(("costly", "theirs"), [(False, [0, 0, 0, 0, 0]), (True, [2, 1, 0, 0, 0])])
def test_creating_an_advantage(costly, theirs):
    results = by_color("createAdvantage", **EVEN, negativeSuccess=costly)
    assert column(results, "created") == [costly, costly, True, True, True]
    assert column(results, "freeInvokes") == [0, 0, 0, 1, 2]
    assert column(results, "opposingFreeInvokes") == theirs


@pytest.mark.parametrize(("offered", "paid"), [(0, 0), (1, 1), (5, 1)])
def test_a_combined_feat_invokes_each_advantage_once(offered, paid):
    supporters = [EVEN, EVEN, EVEN, {"character": hero("Slag"), "ability": "reason", "intensity": "Good"}]
    leader = {"character": hero(), "ability": "might", "intensity": "Good"}
    result = nth("combinedFeat", **leader, supporters=supporters, paidInvokes=offered, rolls=[50, 51, 81, 98, 50])
    assert column(result["supports"], "freeInvokes") == [0, 0, 1, 2]
    assert (result["feat"]["column"], result["dramaPointsSpent"]) == (4 + 2 * paid, paid)
    assert points(result["character"]) == 2 - paid


def test_persuasion_moves_an_attitude_by_its_color():
    attitudes = column(by_color("persuade", **EVEN, attitude="NEUTRAL"), "attitude")
    assert attitudes == ["OPPOSED", "SLIGHTLY_OPPOSED", "NEUTRAL", "SLIGHTLY_AGREEABLE", "AGREEABLE"]


@pytest.mark.parametrize("level", range(-5, 6))
def test_every_attitude_shifts_the_feat_and_the_scale_has_ends(level):
    degree = ["", "SLIGHTLY_", "", "VERY_", "EXTREMELY_", "TOTALLY_"][abs(level)]
    attitude = degree + ("OPPOSED" if level < 0 else "AGREEABLE" if level else "NEUTRAL")
    talk = {"character": hero(), "ability": "cunning", "target": hero("Slag"), "attitude": attitude}
    worst, best = (nth("persuade", **talk, rolls=[roll]) for roll in (1, 100))
    assert worst["feat"]["column"] == level
    assert (worst["attitudeShift"], best["attitudeShift"]) == (max(level - 2, -5), min(level + 2, 5))
    assert ("attitudes" in best["caveats"]) == (level > 0)


def test_splitting_every_rank():
    for index, name in enumerate(RANKS[:34]):
        for targets in (1, 2, 3, 7):
            share = index if targets == 1 else min(index // targets + 1, index)
            assert nth("split", rank=name, targets=targets)["rank"]["name"] == RANKS[share]


def test_a_push_costs_a_point_and_then_as_much_as_it_gave():
    pushing = {"character": hero(might="Remarkable"), "ability": "might", "intensity": "Good"}
    results = by_color("push", **pushing)
    assert column(results, "pushedRank", "index") == [8, 8, 9, 10, 11]
    assert column(results, "spentRank", "index") == [8, 8, 7, 6, 5]
    assert [points(each["character"]) for each in results] == [1] * 5
    assert effects(results[4]) == [("CHARACTER", -3, "PUSHED_ABILITY", 3)]
    assert effects(nth("push", **pushing, maxBonus=1, rolls=[100])) == [("CHARACTER", -1, "PUSHED_ABILITY", 1)]


@pytest.mark.parametrize(
    ("operation", "fields", "code", "field"),
    [
        ("earnDramaPoints", {"character": hero(dramaPoints=None)}, "INVALID_INPUT", "character.sheet.dramaPoints"),
        ("earnDramaPoints", {"dramaPoints": 1_000_000}, "INVALID_INPUT", "dramaPoints"),
        ("compel", {"character": LOUD, "distinction": "Quiet"}, "INVALID_INPUT", "distinction"),
        ("compel", {"dramaPoints": 0, "resist": True}, "RULE_VIOLATION", "dramaPoints"),
        ("compel", {"dramaPoints": 0, "compellerDramaPoints": 0}, "RULE_VIOLATION", "compellerDramaPoints"),
        ("combinedFeat", {**EVEN, "supporters": [{"character": LOUD}]}, "INVALID_INPUT", "supporters.0.ability"),
        ("overcome", {"character": hero(health=0), "ability": "might"}, "RULE_VIOLATION", "character"),
        ("split", {"rank": "Class 1000", "targets": 2}, "RULE_VIOLATION", "targets"),
        ("push", {"rank": "Good"}, "INVALID_INPUT", "endurance"),
        ("push", {"rank": "Beyond", "endurance": "Good"}, "RULE_VIOLATION", "rank"),
        (
            "push",
            {"character": hero(dramaPoints=0), "ability": "might"},
            "RULE_VIOLATION",
            "character.sheet.dramaPoints",
        ),
    ],
)
def test_refusals(operation, fields, code, field):
    error = refusal(f"nth.{operation}", **fields)
    assert (error.code, error.field) == (code, field)
