import pytest

from tests.support.calls import assert_has, refusal
from tests.systems.hero.table import blame, faces, hero, someone


@pytest.mark.parametrize(("inches", "penalty"), [(0, 0), (4, 0), (4.5, -2), (8, -2), (9, -4), (16, -4), (65, -10)])
def test_range(inches, penalty):
    expected = {"rangeModifier": penalty, "target": 13 + penalty}
    assert_has(hero("attackOdds", ocv=8, dcv=6, rangeInches=inches), expected)
    assert_has(hero("attackOdds", ocv=8, dcv=6, rangeMeters=inches * 2), expected)


def test_a_three_always_hits():
    assert hero("attack", ocv=0, dcv=20, rolls=[1, 1, 1])["hit"]
    assert not hero("attack", ocv=0, dcv=20, rolls=[1, 1, 2])["hit"]


def test_combat_values_from_characters():
    small = someone({"power": "Shrinking", "amount": 1, "turnedOn": True}, dexterity=14)
    odds = hero("attackOdds", attacker=someone(dexterity=23), target=small, ocvModifier=1, dcvModifier=2, halfDcv=True)
    assert_has(odds, {"ocv": 9, "dcv": 5, "target": 15})
    assert hero("attackOdds", ocv=0, dcv=-4, halfDcv=True)["dcv"] == -4


@pytest.mark.parametrize(
    ("dice", "kind", "rolls", "stun", "body"),
    [
        ("2.5d6", "NORMAL", [1, 6, 3], 9, 2),
        ("2½d6", "NORMAL", [1, 6, 4], 9, 3),
        ("3D6+1", "NORMAL", [2, 3, 4], 10, 3),
        ("1½d6", "KILLING", [4, 5, 1], 7, 7),
        ("1d6+1", "KILLING", [4, 2], 5, 5),
        ("2d6-1", "KILLING", [4, 2, 4], 15, 5),
        ("1d6-3", "KILLING", [1, 6], 0, 0),
    ],
)
def test_reading_the_dice(dice, kind, rolls, stun, body):
    assert_has(
        hero("damage", damage=dice, kind=kind, rolls=rolls), {"stun": stun, "body": body, "dice": {"unused": []}}
    )


KILLING = {"damage": "2d6", "kind": "KILLING", "rolls": [5, 5, 4]}  # 10 BODY, 30 STUN


@pytest.mark.parametrize(
    ("defenses", "stun", "body", "caveats"),
    [
        ({"defense": 12}, 30, 10, ["damage"]),
        ({"defense": 12, "resistantDefense": 1}, 18, 9, []),
        ({"resistantDefense": 12}, 18, 0, []),
        ({"resistantDefense": 3, "damageReduction": 50}, 13, 3, []),
    ],
)
def test_defenses_against_killing_damage(defenses, stun, body, caveats):
    assert_has(hero("damage", **KILLING, **defenses), {"stunTaken": stun, "bodyTaken": body, "caveats": caveats})


@pytest.mark.parametrize(
    ("powers", "stun", "body"),
    [
        ([{"power": "Armor", "pd": 4}], 21, 6),
        ([{"power": "Armor", "ed": 4}], 30, 10),
        ([{"power": "Armor", "pd": 4, "turnedOn": False}], 30, 10),
        ([{"power": "Force Field", "pd": 4}], 30, 10),
        ([{"power": "Force Field", "pd": 8, "ed": 8, "turnedOn": True, "amountUsed": 8}], 21, 6),
        ([{"power": "Damage Resistance", "pd": 9}], 25, 5),
        ([{"power": "Damage Reduction", "option": "50%", "against": "PHYSICAL"}], 30, 10),
        ([{"power": "Damage Reduction", "option": "50% resistant", "against": "PHYSICAL"}], 15, 5),
        ([{"power": "Damage Reduction", "option": "50% resistant", "against": "ENERGY"}], 30, 10),
    ],
)
def test_defenses_on_a_sheet(powers, stun, body):
    blow = hero("damage", **KILLING, target=someone(*powers, pd=5), damageType="PHYSICAL")
    assert_has(blow, {"stunLeft": 20 - stun, "bodyLeft": 10 - body})
    assert_has(blow["target"]["sheet"], {"stunTaken": stun, "bodyTaken": body, "stunned": True})


@pytest.mark.parametrize(("total", "stunned", "out"), [(18, False, False), (19, True, False), (20, True, True)])
def test_stunned_and_knocked_out(total, stunned, out):
    blow = hero("damage", damage="5d6", defense=3, constitution=15, currentStun=17, rolls=faces(5, total))
    assert_has(blow, {"stunTaken": total - 3, "bodyTaken": 2, "stunned": stunned, "knockedOut": out})


@pytest.mark.parametrize(("rolls", "inches", "down"), [([1, 2], 3, True), ([3, 3], 0, True), ([3, 4], 0, False)])
def test_knockback(rolls, inches, down):
    blow = hero("damage", damage="4d6", defense=30, knockback=True, knockbackResistance=2, rolls=[6] * 4 + rolls)
    assert blow["knockback"] == {"inches": inches, "meters": inches * 2, "knockedDown": down}


@pytest.mark.parametrize(
    ("kind", "conditions", "dice"),
    [("NORMAL", ["AIRBORNE"], 1), ("KILLING", [], 3), ("NORMAL", ["MARTIAL", "UNDERWATER", "CLINGING"], 5)],
)
def test_knockback_dice(kind, conditions, dice):
    blow = hero("damage", damage="1d6", kind=kind, knockback=True, knockbackConditions=conditions, seed="x")
    assert [die["purpose"] for die in blow["dice"]["rolls"]].count("knockback") == dice


@pytest.mark.parametrize(("power", "inches"), [("Knockback Resistance", 4), ("Growth", 4), ("Shrinking", 12)])
def test_knockback_on_a_sheet(power, inches):
    target = someone({"power": power, "amount": 2, "turnedOn": True})
    blow = hero("damage", damage="4d6", target=target, damageType="ENERGY", knockback=True, rolls=[6] * 4 + [1, 1])
    assert blow["knockback"]["inches"] == inches


def test_an_attackers_power_gives_the_dice():
    gunner = someone({"power": "RKA", "name": "Rail Gun", "dice": "1½d6"}, {"power": "Flight", "amount": 2})
    assert_has(hero("damage", attacker=gunner, power="rail gun", rolls=[2, 6, 3]), {"body": 5, "stun": 10})
    assert blame("damage", attacker=gunner, power="RKA", damage="2d6") == ("RULE_VIOLATION", "damage")
    assert blame("damage", attacker=gunner, power="Flight") == ("INVALID_INPUT", "power")


def test_a_table_is_asked_for_its_dice_in_stages():
    assert refusal("hero.damage", damage="2½d6", kind="KILLING", rolls=[]).extras["count"] == 3
    assert refusal("hero.damage", damage="2½d6", kind="KILLING", rolls=[1, 2, 3]).extras["purpose"] == "STUN multiplier"


@pytest.mark.parametrize(
    ("blow", "field"),
    [
        ({"target": someone()}, "damageType"),
        ({"target": someone(), "damageType": "ENERGY", "defense": 0}, "defense"),
        ({"target": someone(), "damageType": "ENERGY", "constitution": 9}, "constitution"),
        ({"damageType": "ENERGY"}, "damageType"),
        ({"defense": 2, "resistantDefense": 3}, "resistantDefense"),
        ({"knockbackResistance": 3}, "knockbackResistance"),
        ({"knockback": True, "knockbackConditions": ["MARTIAL", "MARTIAL"]}, "knockbackConditions"),
    ],
)
def test_a_bad_blow(blow, field):
    assert blame("damage", damage="2d6", **blow) == ("INVALID_INPUT", field)


CONTROL = {"power": "Mind Control", "damage": "6d6", "ego": 20, "targetEgo": 14, "level": "EGO_PLUS_10"}
HIT = [3, 3, 3]


@pytest.mark.parametrize(("total", "breakout"), [(25, None), (26, 12), (30, 12), (31, 11), (36, 10)])
def test_effect_levels_and_breakout(total, breakout):
    attack = hero("mentalAttack", **CONTROL, mentalDefense=2, rolls=HIT + faces(6, total))
    expected = {"attack": {"target": 13}, "needed": 24, "margin": total - 26, "breakoutTarget": breakout}
    assert_has(attack, expected | {"success": breakout is not None, "awareness": "WHEN_IT_ENDS"})
    if breakout:
        assert hero("breakout", ego=14, margin=attack["margin"], rolls=[4, 4, 3])["success"] == (breakout >= 11)


def test_a_miss_still_costs_end():
    attack = hero("mentalAttack", **CONTROL, rolls=[6, 6, 2])
    assert_has(attack, {"success": False, "effectRoll": None, "endCost": 3, "awareness": None})


def test_a_willing_target():
    willing = CONTROL | {"willing": True, "mentalDefense": 5, "rolls": HIT + [4] * 6}
    assert_has(hero("mentalAttack", **willing), {"attack": {"target": 18}, "effect": 24})
    assert hero("mentalAttack", **willing, keepsMentalDefense=True)["effect"] == 19


def test_classes_of_mind():
    assert blame("mentalAttack", **CONTROL, targetMindClass="MACHINE") == ("RULE_VIOLATION", "targetMindClass")
    assert blame("mentalAttack", **CONTROL, mindClasses=["ANIMAL"]) == ("RULE_VIOLATION", "targetMindClass")
    assert hero("mentalAttack", **CONTROL, targetMindClass="MACHINE", anyMind=True, seed="1")["endCost"] == 6


def test_an_ego_attack_between_characters():
    attacker = someone({"power": "EGO Attack", "amount": 5}, ego=23)
    target = someone({"power": "Mental Defense", "amount": 4}, {"power": "Armor", "pd": 20, "ed": 20}, ego=15)
    attack = hero("mentalAttack", power="Ego Attack", attacker=attacker, target=target, rolls=HIT + [4] * 5)
    assert_has(attack, {"attack": {"target": 14}, "effect": 13, "stunned": True, "stunLeft": 7, "endCost": 5})
    assert_has(attack, {"awareness": "AT_ONCE", "target": {"sheet": {"stunTaken": 13, "bodyTaken": 0}}})


def test_an_unseen_mentalist():
    assert hero("mentalAttack", **CONTROL, invisibleEffects=True, rolls=HIT + [4] * 6)["awareness"] == "NEVER"


def test_bad_mental_attacks():
    assert blame("mentalAttack", **CONTROL, mindClasses=["HUMAN", "HUMAN"]) == ("INVALID_INPUT", "mindClasses")
    assert blame("mentalAttack", **CONTROL | {"level": None}) == ("INVALID_INPUT", "level")
    assert blame("mentalAttack", **CONTROL | {"power": "EGO Attack"}) == ("INVALID_INPUT", "level")
    assert blame("mentalAttack", **CONTROL | {"power": "Mind Link"}) == ("INVALID_INPUT", "power")
    rescue = {"power": "EGO Attack", "damage": "3d6", "ecv": 5, "targetEcv": 3, "originalRoll": 9}
    assert blame("freeVictim", **rescue) == ("RULE_VIOLATION", "power")
