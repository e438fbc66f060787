import pytest

from tests.support.calls import refusal
from tests.systems.nth.book import hero, nth


@pytest.mark.parametrize(
    ("item", "cost"),
    [
        ({"blocks": 19, "abilities": 3}, "Great (30)"),
        ({"blocks": 13, "abilities": 2}, "Excellent (35)"),
        ({"blocks": 900, "abilities": 2}, "Shift BB (500)"),
        ({"blocks": 1, "abilities": 1, "massProduced": True}, "Useless (0)"),
        ({"blocks": 20, "abilities": 3, "massProduced": True, "shift": 5}, "Spectacular (50)"),
        ({"ranks": ["Excellent", "Incredible"]}, "Stunning (45)"),
        ({"ranks": ["Excellent", "Remarkable"]}, "Remarkable (38)"),
        ({"ranks": ["Excellent", "Incredible"], "bonuses": [2]}, "Great (31)"),
    ],
)
def test_both_prices(item, cost):
    assert nth("price", **item)["cost"]["text"] == cost


@pytest.mark.parametrize(
    ("resources", "cost", "roll", "reason", "left", "debt"),
    [
        ("Incredible (57)", "Good (23)", 21, "FEAT_SUCCEEDED", 32, None),
        ("Incredible (57)", "Good", 20, "FEAT_FAILED", 57, None),
        ("Typical (18)", "Excellent", 66, "FEAT_SUCCEEDED", 0, 17),
        ("Amazing", "Feeble", 1, "AUTOMATIC", 50, None),
        ("Feeble", "Amazing", 100, "IMPOSSIBLE", 10, None),
        ("Class 1000", "Shift BB", 46, "FEAT_SUCCEEDED", 1000, None),
        ("Beyond", "Class 9000", 46, "FEAT_SUCCEEDED", None, None),
    ],
)
def test_a_purchase_is_the_same_bare_or_on_a_character(resources, cost, roll, reason, left, debt):
    for buyer in ({"resources": resources}, {"character": hero(resources=resources)}):
        bought = nth("purchase", **buyer, cost=cost, rolls=[roll])
        assert (bought["reason"], bought["resources"]["number"]) == (reason, left)
        assert bought["purchased"] == (reason in ("FEAT_SUCCEEDED", "AUTOMATIC"))
        assert (bought["debt"] and bought["debt"]["number"]) == debt
    assert bought["character"]["sheet"]["resources"] == bought["resources"]["text"]


def test_from_overdraft_through_recovery_to_a_clean_sheet():
    start = nth("saveCharacter", **hero(resources="Typical"))["character"]
    bought = nth("purchase", character=start, cost="Remarkable", label="Hangar", rolls=[71])
    owing = bought["character"]
    debt = {"id": "debt-1", "label": "Hangar", "amount": "Typical (20)", "payments": None, "paid": 0}
    debt |= {"day": None, "dueDay": None, "daysBetweenPayments": None}
    assert (bought["debtId"], owing["sheet"]["debts"]) == ("debt-1", [debt])
    assert (owing["sheet"]["resources"], owing["sheet"]["base"]["resources"]) == ("Useless (0)", "Typical (20)")

    plan = nth("debtPlan", character=owing, debtId="debt-1", payments=2)
    assert (plan["paymentIntensity"]["name"], plan["paymentOdds"]) == ("Feeble", 0.4)
    owing = nth("payDebt", character=owing, debtId="debt-1", payments=3, rolls=[55])["character"]
    assert owing["sheet"]["debts"] == [debt | {"payments": 3}]
    owing = nth("payDebt", character=owing, debtId="debt-1", payments=2, rolls=[61])["character"]
    assert owing["sheet"]["debts"] == [debt | {"payments": 2, "paid": 1}]
    assert refusal("nth.payDebt", character=owing, debtId="debt-1", payments=5).code == "RULE_VIOLATION"

    owing = nth("recoverResources", character=owing, rate=5, periods=2)["character"]
    last = nth("payDebt", character=owing, debtId="debt-1", rolls=[51])
    assert (last["settled"], last["character"]["sheet"]["resources"]) == (True, "Feeble (10)")
    record = {
        "highestClosedDebt": 1,
        "purchases": [{"label": "Hangar", "day": None, "debtId": "debt-1", "cost": "Remarkable (40)"}],
    }
    assert (
        nth("recoverResources", character=last["character"], rate=99)["character"]["sheet"] == start["sheet"] | record
    )


def test_credit_leaves_resources_alone_and_debts_never_fill_a_gap_in_the_ids():
    owing = hero(resources="Poor", debts=[{"id": "debt-2", "amount": 5}])
    for expected in ("debt-3", "debt-4"):
        bought = nth("purchase", character=owing, cost="Good (27)", onCredit=True)
        assert (bought["debtId"], bought["debt"]["number"], bought["resources"]["number"]) == (expected, 25, 15)
        owing = bought["character"]


def test_an_invoke_is_charged_even_when_the_feat_fails():
    buyer = hero(resources="Good", distinctions=["Old money"], debts=[{"amount": "Good"}])
    for operation, fields in (("purchase", {"cost": "Good"}), ("payDebt", {"debtId": "debt-1"})):
        result = nth(operation, character=buyer, distinctions=["Old money"], rolls=[40], **fields)
        assert (result["feat"]["column"], result["character"]["sheet"]["dramaPoints"]) == (2, 1)


@pytest.mark.parametrize(
    ("debt", "payments", "each"),
    [("Good", 1, "Good"), ("Good", 2, "Poor"), ("Good", 9, "Useless"), ("1K", 9, "Class 1000")],
)
def test_spreading_a_debt(debt, payments, each):
    assert nth("debtPlan", debt=debt, payments=payments, resources="Good")["paymentIntensity"]["name"] == each


@pytest.mark.parametrize("planned_by", ["purchase", "a missed payment"])
def test_the_payment_that_falls_due_follows_the_plan(planned_by):
    plan = {"payments": 3} if planned_by == "purchase" else {}
    result = nth("purchase", character=hero(resources="Good"), cost="Excellent", onCredit=True, **plan)
    if not plan:
        result = nth("payDebt", character=result["character"], debtId="debt-1", payments=3, rolls=[10])
    result = nth("passTime", character=result["character"], days=30)
    (due,) = result["followUps"]
    paid = nth("payDebt", character=result["character"], **due["input"], rolls=[90])
    assert (paid["feat"]["intensity"]["name"], paid["remaining"]) == ("Typical", 2)


@pytest.mark.parametrize(
    ("amount", "payments", "paid", "rest"),
    [
        ("Invincible", 28, 0, "Invincible (140)"),
        ("Invincible", 28, 1, "Cosmic (135)"),
        ("Invincible", 28, 27, "Pathetic (5)"),
        ("Excellent", 2, 1, "Good (25)"),  # half of it is Poor, which would be easier than the payment itself
        ("Class 1000", 10, 9, "Class 1000 (1000)"),
    ],
)
def test_the_rest_of_a_debt_can_be_paid_at_once_on_any_day(amount, payments, paid, rest):
    debt = {"amount": amount, "payments": payments, "paid": paid, "dueDay": 30 * (paid + 1)}
    fields = {"character": hero(resources=amount, day=0, debts=[debt]), "debtId": "debt-1", "inFull": True}
    assert nth("debtPlan", **fields)["paymentIntensity"]["text"] == rest
    made = nth("payDebt", **fields, rolls=[100])
    assert (made["settled"], made["paid"], made["character"]["sheet"]["debts"]) == (True, payments, [])
    missed = nth("payDebt", **fields, columnShift=-60)
    assert (missed["paid"], missed["remaining"]) == (paid, payments - paid)


@pytest.mark.parametrize(("weeks", "number"), [(0, 32), (1, 35), (4, 50), (5, 57), (50, 57)])
def test_with_no_rate_resources_regain_a_rank_a_week(weeks, number):
    spent = hero(resources=32, base={"resources": 57})
    for result in (
        nth("passTime", character=spent, days=7 * weeks + 6),
        nth("recoverResources", character=spent, periods=weeks),
    ):
        assert (result["resources"]["number"], result["caveats"]) == (number, ["money"])


@pytest.mark.parametrize(
    ("operation", "fields", "code", "field"),
    [
        ("price", {"blocks": 5}, "INVALID_INPUT", "abilities"),
        ("price", {"blocks": 5, "abilities": 1, "bonuses": [1]}, "INVALID_INPUT", "bonuses"),
        ("price", {"ranks": ["Good", "Beyond"]}, "RULE_VIOLATION", "ranks.1"),
        ("purchase", {"resources": "Good", "cost": "Beyond"}, "RULE_VIOLATION", "cost"),
        ("purchase", {"resources": 5, "cost": 5, "onCredit": True, "invokes": 1}, "INVALID_INPUT", "invokes"),
        ("purchase", {"character": hero(), "cost": "Good"}, "INVALID_INPUT", "character.sheet.resources"),
        ("payDebt", {"character": hero(resources=5), "debtId": "debt-9"}, "INVALID_INPUT", "debtId"),
        ("payDebt", {"debt": 5, "resources": 5, "payments": 2, "paid": 2}, "RULE_VIOLATION", "paid"),
        ("payDebt", {"debt": 5, "resources": 5, "payments": 2, "paid": 3}, "INVALID_INPUT", "paid"),
        ("recoverResources", {"resources": 5, "rate": 1}, "INVALID_INPUT", "base"),
    ],
)
def test_refusals(operation, fields, code, field):
    error = refusal(f"nth.{operation}", **fields)
    assert (error.code, error.field) == (code, field)
