"""`passTime`, in `nth` and `faserip`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from featroll import Rules
from tests.support.calls import assert_has, by_library, call, refusal

both_games = pytest.mark.parametrize("game", ["nth", "faserip"])
STRETCHES = st.lists(st.integers(0, 12), min_size=2, max_size=6)


def wisp(**more):
    return {"sheet": {"name": "Wisp", "resources": "Excellent"} | more}


def again(result):
    return {"document": result["character"]["document"]}


def reasons(result):
    return [each["reason"] for each in result["followUps"]]


def assert_splitting_changes_nothing(game, character, stretches, fields):
    whole = call(f"{game}.passTime", character=character, days=sum(stretches), **fields)
    for days in stretches:
        part = call(f"{game}.passTime", character=character, days=days, **fields)
        character = again(part)
        fields = fields | ({"rolls": part["dice"]["unused"]} if "dice" in part else {})
    assert (character, part["followUps"]) == (again(whole), whole["followUps"])


@settings(max_examples=60)
@given(
    stretches=STRETCHES,
    endurance=st.sampled_from([1, 7, 20, 35]),
    agony=st.sampled_from([0, 40, 9000]),
    wound=st.sampled_from([[], [{"slot": "MAJOR_PHYSICAL", "intensity": "Good"}]]),
    fields=st.fixed_dictionaries(
        {"rate": st.none() | st.integers(0, 9), "periodDays": st.integers(1, 9), "underCare": st.booleans()}
    ),
    rolls=st.lists(st.integers(1, 100), min_size=5, max_size=5),
)
def test_splitting_nth_days_changes_nothing(stretches, endurance, agony, wound, fields, rolls):
    character = wisp(
        attributes={"endurance": endurance, "will": 3},
        health=0,
        healthAgony=agony,
        sanity=1,
        resources=4,
        base={"endurance": 35, "health": 5000, "sanity": 900, "resources": 55},
        complications=wound,
        conditions=["UNCONSCIOUS"],
        day=3,
        debts=[{"amount": "Good", "payments": 4, "dueDay": 10, "daysBetweenPayments": 7}],
    )
    assert_splitting_changes_nothing("nth", character, stretches, fields | {"rolls": rolls * 30})


@settings(max_examples=40)
@given(stretches=STRETCHES, endurance=st.sampled_from([0, 2, 6, 30]), health=st.integers(0, 9), care=st.booleans())
def test_splitting_advanced_set_days_changes_nothing(stretches, endurance, health, care):
    character = wisp(
        abilities={"endurance": endurance},
        health=health,
        base={"endurance": 30, "health": 20_000},
        debts=[{"amount": "Good", "day": 3, "dueDay": 10}],
    )
    assert_splitting_changes_nothing("faserip", character, stretches, {"underCare": care})


@pytest.mark.parametrize(("game", "scores"), [("nth", "attributes"), ("faserip", "abilities")])
def test_days_heal_the_endurance_number_an_hour_and_wake(game, scores):
    hurt = wisp(**{scores: {"endurance": 2}}, health=0, base={"health": 500}, conditions=["UNCONSCIOUS"])
    after = call(f"{game}.passTime", character=hurt, days=2)["character"]
    assert str(2 * 48) in str(after["sheet"]["health"])
    assert (after["status"]["canAct"], after["sheet"]["day"]) == (True, None)


@both_games
def test_from_a_loan_to_its_payments_by_following_the_follow_ups(game):
    result = call(f"{game}.purchase", character=wisp(), cost="Feeble", onCredit=True, label="Radio", day=10)
    result = call(f"{game}.passTime", character=again(result), days=29)
    assert (result["day"], result["followUps"]) == (39, [])
    result = call(f"{game}.passTime", character=again(result), days=1)
    assert reasons(result) == ["Pay the debt for Radio, due on day 40"]
    result = call(f"{game}.passTime", character=again(result), days=300)
    assert len(result["followUps"]) == {"nth": 1, "faserip": 2}[game]
    for step in result["followUps"]:
        result = call(step["operation"], **step["input"], character=again(result), rolls=[100])
    assert result["settled"]
    assert call(f"{game}.passTime", character=again(result), days=300)["followUps"] == []


def test_payments_come_oldest_first():
    weekly = {"amount": 25, "payments": 5, "paid": 2, "dueDay": 7, "daysBetweenPayments": 7}
    owing = wisp(debts=[weekly, {"amount": 5, "dueDay": 10}, {"amount": 5, "daysBetweenPayments": 20}])
    result = call("nth.passTime", character=owing, day=0, days=60)
    assert reasons(result) == [
        f"Pay debt-{n}, due on day {day}" for n, day in ((1, 7), (2, 10), (1, 14), (3, 20), (1, 21))
    ]
    assert result["caveats"] == []


def test_a_flood_of_payments_is_cut_short():
    owing = wisp(day=900_000, debts=[{"amount": "Class 5000", "dueDay": 0}] * 100)
    result = call("faserip.passTime", character=owing, days=1)
    assert reasons(result) == [f"Pay debt-{n}, due on day 0" for n in range(1, 101)]
    assert any("500,000 payments" in step for step in result["steps"])


def test_resources_recover_at_the_callers_rate_or_the_houses(tmp_path):
    (tmp_path / "default.toml").write_text("[nth.money]\nrecovery-rate = { value = 5 }\nrecovery-days = { value = 7 }")
    house, fields = Rules(house_rules=tmp_path), {"character": wisp(resources=10, base={"resources": 35}), "days": 20}
    assert_has(call("nth.passTime", **fields), {"resources": {"number": 20}, "caveats": ["money"]})
    assert call("nth.passTime", **fields, rate=1)["resources"]["number"] == 30
    assert call("nth.passTime", **fields, rate=9)["resources"]["number"] == 35
    kept = {"resources": {"number": 20}, "caveats": [], "character": {"sheet": {"daysTowardResources": 6}}}
    assert_has(house.call("nth.passTime", fields), kept)
    assert house.call("nth.passTime", fields | {"rate": 1})["resources"]["number"] == 12
    assert house.call("nth.recoverResources", {"character": fields["character"]})["resources"]["number"] == 15
    assert call("nth.passTime", **fields, rate=0)["resources"]["number"] == 10
    assert call("nth.passTime", **fields, periodDays=20)["resources"]["number"] == 15


@both_games
def test_time_does_not_pass_for_the_dying_and_does_nothing_for_the_dead(game):
    state = {"health": 0, "base": {"health": 50}, "day": 1, "debts": [{"amount": "Good", "dueDay": 2}]}
    state["attributes" if game == "nth" else "abilities"] = {"endurance": "Good"}
    assert refusal(f"{game}.passTime", character=wisp(**state, conditions=["DYING"]), days=1).code == "RULE_VIOLATION"
    result = call(f"{game}.passTime", character=wisp(**state, conditions=["DEAD"]), days=9)
    dead = call(f"{game}.saveCharacter", **wisp(**state | {"day": 10}, conditions=["DEAD"]))
    assert (again(result), result["followUps"]) == (again(dead), [])


@both_games
@pytest.mark.parametrize(("sheet", "day"), [({"day": 5}, 4), ({"debts": [{"amount": "Good", "dueDay": 2}]}, None)])
def test_a_day_that_is_missing_or_past_is_refused(game, sheet, day):
    error = refusal(f"{game}.passTime", character=wisp(**sheet), days=1, day=day)
    assert (error.code, error.field) == ("INVALID_INPUT", "day")


@both_games
@pytest.mark.parametrize("state", [{}, {"health": 0}, *({"conditions": [each]} for each in ("DEAD", "STUNNED"))])
def test_nobody_who_cannot_act_buys_or_pays(game, state):
    fields = {"character": wisp(debts=[{"amount": "Good"}], **state), "rolls": [90]}
    for operation, more in (
        ("purchase", {"cost": "Good"}),
        ("purchase", {"cost": "Good", "onCredit": True}),
        ("payDebt", {"debtId": "debt-1"}),
    ):
        error = by_library(f"{game}.{operation}", fields | more).get("error")
        assert (error and error["code"]) == ("RULE_VIOLATION" if state else None)
