"""Purchases and loans."""

import pytest

from tests.support.calls import assert_has, call, refusal

BUYER = {"sheet": {"name": "Wisp", "resources": "Remarkable"}}


def again(result):
    return {"document": result["character"]["document"]}


@pytest.mark.parametrize(
    ("cost", "roll", "reason"),
    [
        ("Typical", 1, "AUTOMATIC"),
        ("Good", 35, "FEAT_FAILED"),
        ("Good", 36, "FEAT_SUCCEEDED"),
        ("Excellent", 36, "FEAT_SUCCEEDED"),
        ("Remarkable", 65, "FEAT_FAILED"),
        ("Remarkable", 66, "FEAT_SUCCEEDED"),
        ("Incredible", 100, "IMPOSSIBLE"),
    ],
)
def test_the_bands(cost, roll, reason):
    bought, rolled = reason in ("AUTOMATIC", "FEAT_SUCCEEDED"), reason.startswith("FEAT")
    result = call("faserip.purchase", resources="Rm", cost=cost, rolls=[roll])
    assert_has(result, {"purchased": bought, "reason": reason, "resources": {"number": 30}})
    assert result["dice"]["unused"] == ([] if rolled else [roll])
    assert call("faserip.feat", character=BUYER, ability="resources", intensity=cost, rolls=[roll])["success"] == bought


@pytest.mark.parametrize(
    ("first_roll", "day", "fields", "reason"),
    [
        (90, 16, {"cost": "Good"}, "TOO_SOON"),
        (90, 17, {"cost": "Good"}, "FEAT_SUCCEEDED"),
        (90, 10, {"cost": "Poor"}, "AUTOMATIC"),
        (90, 10, {"cost": "Incredible", "onCredit": True}, "ON_CREDIT"),
        (1, 16, {"cost": "Excellent"}, "BARRED"),
        (1, 16, {"cost": "Incredible", "onCredit": True}, "BARRED"),
        (1, 16, {"cost": "Good"}, "TOO_SOON"),
        (1, 17, {"cost": "Excellent"}, "FEAT_SUCCEEDED"),
    ],
)
def test_the_week_after_a_feat(first_roll, day, fields, reason):
    first = call("faserip.purchase", character=BUYER, cost="Excellent", day=10, rolls=[first_roll])
    for buyer in ({"character": again(first)}, {"resources": "Rm", "lastResourceFeat": first["lastResourceFeat"]}):
        assert call("faserip.purchase", **buyer, **fields, day=day, rolls=[90])["reason"] == reason


@pytest.mark.parametrize("day", [None, 9])
def test_the_day_is_needed_once_one_is_kept(day):
    first = call("faserip.purchase", character=BUYER, cost="Good", day=10, rolls=[90])
    assert refusal("faserip.purchase", character=again(first), cost="Good", day=day, rolls=[90]).field == "day"


def test_a_loan_reaches_one_rank_above():
    assert_has(call("faserip.purchase", resources="Gd", cost="Ex", onCredit=True), {"purchased": True, "feat": None})
    assert_has(call("faserip.purchase", resources="Gd", cost="Rm", onCredit=True), {"purchased": False, "debt": None})
    plan = {"payments": 20, "paymentIntensity": {"name": "Typical"}, "paymentOdds": 0.55, "caveats": ["resources"]}
    assert_has(call("faserip.debtPlan", resources="Gd", debt="Ex (16)"), plan)


def test_a_loan_from_start_to_finish():
    poor = {"sheet": {"name": "Wisp", "resources": "Poor"}}
    result = call("faserip.purchase", character=poor, cost="Typical", onCredit=True, label="Bicycle")
    assert_has(result, {"debtId": "debt-1", "character": {"sheet": {"debts": [{"label": "Bicycle", "paid": 0}]}}})
    for month in range(1, 7):
        result = call("faserip.payDebt", character=again(result), debtId="debt-1", rolls=[56])
        assert_has(result, {"paid": month, "remaining": 6 - month, "settled": month == 6, "forfeited": False})
    assert result["character"]["sheet"]["debts"] == []


def test_a_missed_payment_loses_only_that_item():
    sheet = {"name": "Wisp", "resources": "Good", "debts": [{"amount": "Ex", "paid": 19}, {"amount": "Gd"}]}
    result = call("faserip.payDebt", character={"sheet": sheet}, debtId="debt-1", rolls=[45])
    expected = {
        "forfeited": True,
        "settled": False,
        "remaining": 0,
        "character": {"sheet": {"debts": [{"id": "debt-2"}]}},
    }
    assert_has(result, expected)


def test_refusals():
    assert refusal("faserip.payDebt", resources="Gd", debt="Ex", paid=20).code == "RULE_VIOLATION"
    assert refusal("faserip.payDebt", character=BUYER, debtId="debt-1").field == "debtId"
    assert refusal("faserip.purchase", resources="Beyond", cost="Beyond", onCredit=True).field == "cost"
