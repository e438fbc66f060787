"""The ledger and the calendar, which `nth` and `faserip` share."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from featroll import Rules
from tests.support.calls import assert_has, call, refusal
from tests.support.programs import ROOT

both_games = pytest.mark.parametrize("game", ["nth", "faserip"])


def wisp(**more):
    return {"sheet": {"name": "Wisp", "resources": "Excellent"} | more}


def again(result):
    return {"document": result["character"]["document"]}


def stored(result):
    return json.loads(result["character"]["document"])["sheet"]


def borrow(game, character, **more):
    return call(f"{game}.purchase", character=character, **{"cost": "Feeble", "onCredit": True} | more)


def settle(game, character, debt_id):
    while True:
        result = call(f"{game}.payDebt", character=character, debtId=debt_id, rolls=[100])
        character = again(result)
        if result["settled"]:
            return character


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    """The set that the docs show."""
    folder = tmp_path_factory.mktemp("house-rules")
    (shown,) = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/money.md").read_text("utf-8"), re.DOTALL)
    (folder / "default.toml").write_text(shown)
    return Rules(house_rules=folder)


@both_games
@settings(max_examples=25)
@given(moves=st.lists(st.sampled_from(["borrow", "write in", "settle first", "settle last"]), max_size=10))
def test_no_id_is_given_twice(game, moves):
    character, given_out = wisp(), []
    for move in moves:
        sheet = call(f"{game}.saveCharacter", **character)["character"]["sheet"]
        if move == "borrow":
            result = borrow(game, character)
        elif move == "write in":
            result = call(f"{game}.saveCharacter", sheet=sheet | {"debts": [*sheet["debts"], {"amount": "Feeble"}]})
        else:
            if sheet["debts"]:
                character = settle(game, character, sheet["debts"][0 if move == "settle first" else -1]["id"])
            continue
        character = again(result)
        given_out.append(stored(result)["debts"][-1]["id"])
    assert given_out == [f"debt-{number + 1}" for number in range(len(given_out))]


@both_games
def test_a_sheet_keeps_no_count_until_one_of_its_ids_could_come_round_again(game):
    owing = borrow(game, again(borrow(game, wisp())))
    assert stored(owing).keys() == {"name", "resources", "debts"}
    assert [debt.keys() for debt in stored(owing)["debts"]] == [{"id", "amount"}] * 2
    cleared = settle(game, wisp(debts=[{"id": "to-the-bank", "amount": "Feeble"}]), "to-the-bank")
    assert json.loads(cleared["document"])["sheet"].keys() == {"name", "resources"}
    error = refusal(f"{game}.payDebt", character=settle(game, again(owing), "debt-1"), debtId="debt-1")
    assert (error.field, error.suggestions, "closed" in error.detail) == ("debtId", ["debt-2"], True)


@both_games
def test_a_full_list_of_purchases_drops_its_oldest_and_says_so(game):
    result = borrow(game, wisp(purchases=[{"label": f"Item {n}", "cost": "Poor"} for n in range(100)]), label="Van")
    labels = [item["label"] for item in stored(result)["purchases"]]
    assert (len(labels), labels[0], labels[-1]) == (100, "Item 1", "Van")
    assert any('"Item 0"' in step for step in result["steps"])


@both_games
def test_only_what_is_bought_is_listed(game):
    for roll, listed in ((2, []), (99, [{"label": "Van", "day": 3, "debtId": None, "cost": "Good"}])):
        result = call(f"{game}.purchase", character=wisp(), cost="Good", label="Van", day=3, rolls=[roll])
        assert_has([each | {"cost": each["cost"][:4]} for each in result["character"]["sheet"]["purchases"]], listed)


def test_a_forfeited_item_is_marked_and_its_id_is_not_reused():
    owing = borrow("faserip", again(borrow("faserip", wisp(), label="Radio")), cost="Remarkable", label="Van")
    missed = call("faserip.payDebt", character=again(owing), debtId="debt-2", rolls=[1])
    assert [item["forfeited"] for item in missed["character"]["sheet"]["purchases"]] == [False, True]
    assert borrow("faserip", again(missed))["debtId"] == "debt-3"


@pytest.mark.parametrize(
    ("game", "terms", "plan", "due"),
    [
        ("nth", {}, {"payments": 2}, [40, 70]),
        ("nth", {"daysBetweenPayments": 7}, {"payments": 2}, [17, 24]),
        ("faserip", {}, {}, [40, 70]),
    ],
)
def test_each_payment_moves_the_due_day_on(game, terms, plan, due):
    result = borrow(game, wisp(), day=10, **terms)
    assert ("money" in result["caveats"]) == (game == "nth" and not terms)
    for day in due:
        assert result["dueDay"] == day
        assert call(f"{game}.debtPlan", character=again(result), debtId="debt-1")["dueDay"] == day
        result = call(f"{game}.payDebt", character=again(result), debtId="debt-1", day=day, rolls=[100], **plan)
    assert (result["settled"], result["dueDay"]) == (True, None)


@both_games
def test_a_dated_debt_takes_one_payment_in_each_period(game):
    plan = {"payments": 20} if game == "nth" else {}
    result, made = borrow(game, wisp(day=0), cost="Excellent", **plan), []
    for day in (0, 0, 30, 31, 60, 125, 125, 125, 125):
        fields = {"character": again(result), "debtId": "debt-1", "day": day, "rolls": [100]}
        if len(made) * 30 < day or not made:
            result = call(f"{game}.payDebt", **fields)
            made.append(stored(result)["day"])
        else:
            assert refusal(f"{game}.payDebt", **fields).code == "RULE_VIOLATION"
    assert made == [0, 31, 125, 125, 125]  # those that are overdue can be caught up


@both_games
def test_a_debt_that_was_taken_on_with_no_day_falls_due(game):
    for start, due in (({}, 30), ({"day": 500}, 530)):
        result = call(f"{game}.passTime", character=again(borrow(game, wisp())), days=29, **start)
        assert result["followUps"] == []
        result = call(f"{game}.passTime", character=again(result), days=1)
        assert [step["reason"] for step in result["followUps"]] == [f"Pay debt-1, due on day {due}"]


@both_games
def test_a_sheet_that_keeps_the_day_lends_it_and_never_goes_back(game):
    assert borrow(game, wisp(day=5))["dueDay"] == 35
    assert stored(borrow(game, wisp(day=5), day=8))["day"] == 8
    assert refusal(f"{game}.purchase", character=wisp(day=5), cost="Poor", day=4).field == "day"


@pytest.mark.parametrize(
    ("game", "sheet", "cost", "allowed"),
    [
        ("nth", {"debts": [{"amount": 5}] * 2}, "Poor", True),
        ("nth", {"debts": [{"amount": 5}] * 3}, "Poor", False),
        ("nth", {"debts": [{"amount": 85}]}, "Poor", True),
        ("nth", {"debts": [{"amount": 86}]}, "Poor", False),
        ("nth", {"debts": [{"amount": 170, "payments": 4, "paid": 2}]}, "Poor", True),
        ("nth", {"debts": [{"amount": "Beyond"}]}, "Poor", False),
        ("nth", {}, "Stunning", True),
        ("nth", {}, "Spectacular", False),
        ("faserip", {}, "Excellent", True),
        ("faserip", {"debts": [{"amount": "Poor"}]}, "Poor", False),
        ("faserip", {"resources": "Amazing"}, "Remarkable", True),
        ("faserip", {"resources": "Amazing"}, "Incredible", False),
    ],
)
def test_a_house_caps_credit(house, game, sheet, cost, allowed):
    result = house.call(f"{game}.purchase", {"character": wisp(**sheet), "cost": cost, "onCredit": True})
    assert (result["purchased"], result["reason"]) == (allowed, "ON_CREDIT" if allowed else "OVER_CREDIT_LIMIT")
    assert len(result["character"]["sheet"]["debts"]) == len(sheet.get("debts", [])) + allowed
    assert borrow(game, wisp(**sheet), cost=cost)["purchased"]


def test_an_overdraft_cannot_get_round_the_cap_and_costs_no_drama_point(house):
    buyer = wisp(debts=[{"amount": 5}] * 3, distinctions=["Old money"], dramaPoints=1)
    fields = {"character": buyer, "distinctions": ["Old money"], "rolls": [99]}
    refused = {"reason": "OVER_CREDIT_LIMIT", "dice": {"unused": [99]}, "character": {"sheet": {"dramaPoints": 1}}}
    assert_has(house.call("nth.purchase", fields | {"cost": "Remarkable"}), refused)
    assert house.call("nth.purchase", fields | {"cost": "Excellent"})["purchased"]
