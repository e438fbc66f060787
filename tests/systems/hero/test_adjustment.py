import pytest

from tests.support.calls import assert_has
from tests.systems.hero.table import again, blame, current, hero, someone

ELEVEN = {"damage": "2d6", "rolls": [5, 6]}


@pytest.mark.parametrize(
    ("trait", "points", "change"),
    [
        ("dexterity", 11, 3),
        ("CON", 11, 5),
        ("END", 11, 22),
        ("SPD", 11, 1),
        ("PD", 5, 5),
        ("Armor", 5, 3),
        ("Knockback Resistance", 5, 2),
        ("Leaping", 11, 11),
        ("Desolidification", 11, None),
    ],
)
def test_cost_multipliers_and_halving(trait, points, change):
    assert_has(hero("adjustment", power="Aid", trait=trait, **ELEVEN), {"points": points, "change": change})
    assert hero("adjustment", power="Drain", trait=trait, **ELEVEN)["change"] == (change and -change)


def test_figured_characteristics_are_untouched():
    target = someone(strength=30, dexterity=20, constitution=20)
    drained = hero("adjustment", power="Drain", traits=["STR", "DEX", "CON"], target=target, **ELEVEN)["target"]
    assert_has(current(drained), {"STR": 19, "DEX": 17, "CON": 15, "PD": 6, "SPD": 3, "END": 40, "STUN": 35})
    assert hero("attackOdds", attacker=again(drained), dcv=0)["ocv"] == 6


def test_points_come_off_active_points():
    target = someone({"power": "EB", "amount": 8, "advantages": 1, "limitations": 1})
    drained = hero("adjustment", power="Drain", trait="Energy Blast", target=target, **ELEVEN)
    assert_has(drained["changes"], [{"costMultiplier": 10, "change": -1, "value": 7}])
    assert_has(hero("usePower", character=again(drained["target"]), power="EB"), {"diceUsed": "7d6", "endCost": 7})


def test_drains_add_up_and_stop_at_nothing():
    target = someone(dexterity=10)
    for dexterity in (7, 3, 0):
        drained = hero("adjustment", power="Drain", trait="DEX", target=target, **ELEVEN)
        assert drained["changes"][0]["value"] == dexterity
        target = again(drained["target"])


CONTROLLED = someone(
    {"power": "EB", "amount": 8, "framework": "ELEMENTAL_CONTROL"},
    {"power": "Force Field", "pd": 10, "ed": 10, "framework": "ELEMENTAL_CONTROL"},
    {"power": "Flight", "amount": 10, "framework": "ELEMENTAL_CONTROL", "frameworkName": "Winds"},
    {"power": "RKA", "amount": 2, "framework": "MULTIPOWER"},
)


def reached(**fields):
    return [(each["trait"], each["points"]) for each in hero("adjustment", **fields, **ELEVEN)["changes"]]


def test_an_elemental_control_shares_losses_but_not_gains():
    shared = [("Energy Blast", 11), ("Force Field", 5)]
    assert reached(power="Drain", trait="EB", target=CONTROLLED) == shared
    assert reached(power="Drain", trait="EB", elementalControl=["Force Field"]) == shared
    assert reached(power="Aid", trait="EB", target=CONTROLLED) == shared[:1]
    assert reached(power="Drain", trait="RKA", target=CONTROLLED) == [("Killing Attack (RKA)", 11)]


def test_power_defense():
    guarded = someone({"power": "Power Defense", "amount": 4})
    assert reached(power="Drain", trait="STR", target=guarded) == reached(power="Drain", trait="STR", powerDefense=4)
    assert reached(power="Drain", trait="STR", target=guarded) == [("STR", 7)]
    assert reached(power="Aid", trait="STR", target=guarded) == [("STR", 11)]


def test_a_transfer_changes_both_characters():
    attacker = someone({"power": "Transfer", "amount": 2, "fadeLevels": 1})
    moved = hero(
        "adjustment", power="Transfer", attacker=attacker, target=someone(pd=9), trait="PD", into="ED", **ELEVEN
    )
    assert (current(moved["target"])["PD"], current(moved["attacker"])["ED"]) == (4, 7)
    assert moved["fade"]["period"] == "1 minute"


def test_absorption_feeds_its_owner():
    owner = someone({"power": "Absorption", "amount": 2})
    fed = hero("adjustment", power="Absorption", attacker=owner, trait="STR", attackBody=8, **ELEVEN)
    assert (current(fed["attacker"])["STR"], fed["target"]) == (18, None)


def test_the_time_charts():
    def periods(edition, count):
        aid = {"power": "Aid", "trait": "STR", "edition": edition, **ELEVEN}
        return [hero("adjustment", **aid, fadeLevels=level)["fade"]["periodSeconds"] / 60 for level in range(count)]

    assert periods("FIFTH", 11) == [0.2, 1, 5, 20, 60, 360, *(1440 * days for days in (1, 7, 30, 90, 365))]
    assert periods("FOURTH", 6) == [0.2, 1, 5, 60, 300, 1440]


def test_fading_past_the_end_of_the_chart_blames_its_source():
    aid = {"power": "Aid", "trait": "STR", **ELEVEN}
    assert blame("adjustment", **aid, fadeLevels=6, edition="FOURTH") == ("RULE_VIOLATION", "fadeLevels")
    owner = someone({"power": "Aid", "amount": 2, "fadeLevels": 6}, state={"edition": "FOURTH"})
    assert blame("adjustment", **aid, attacker=owner) == ("RULE_VIOLATION", "attacker.sheet.powers.0.fadeLevels")


def test_fading_carries_part_of_a_period_over():
    target = hero("adjustment", power="Aid", trait="STR", fadeLevels=1, target=someone(), **ELEVEN)["target"]
    for time, strength in (({"turns": 4}, 21), ({"turns": 1}, 16), ({"seconds": 119}, 11), ({"seconds": 1}, 10)):
        target = hero("fade", character=again(target), **time)["character"]
        assert current(target)["STR"] == strength


def test_a_power_may_share_a_characteristics_name():
    target = someone({"power": "Flight", "name": "Speed", "amount": 10})
    assert reached(power="Drain", trait="speed", target=target) == [("Speed", 11)]
    assert reached(power="Drain", trait="SPD", target=target) == [("SPD", 11)]


def test_a_sheet_holds_only_so_many_adjustments():
    full = someone(state={"adjustments": [{"characteristic": "STR", "points": 1}] * 200})
    assert blame("adjustment", power="Aid", trait="STR", target=full, **ELEVEN) == ("LIMIT_EXCEEDED", "target")


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"power": "Suppress", "trait": "STR"}, "power"),
        ({"power": "Drain", "trait": "Luck"}, "trait"),
        ({"power": "Drain", "trait": "Flight", "target": someone()}, "trait"),
        ({"power": "Drain", "traits": ["STR", "strength"]}, "traits.1"),
        ({"power": "Drain", "trait": "STR", "into": "DEX"}, "into"),
        ({"power": "Drain", "trait": "STR", "elementalControl": ["Flight"]}, "elementalControl"),
        ({"power": "Drain", "specialEffect": "cold"}, "target"),
        ({"power": "Aid", "trait": "STR", "powerDefense": 2}, "powerDefense"),
    ],
)
def test_a_bad_adjustment(fields, field):
    assert blame("adjustment", **fields, **ELEVEN) == ("INVALID_INPUT", field)
