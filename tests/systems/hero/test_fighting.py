"""STR damage, what a power states of itself, a target's state, and the order of play."""

import pytest

from tests.support.calls import assert_has
from tests.systems.hero.table import again, blame, current, hero, someone


@pytest.mark.parametrize(
    ("strength", "dice", "end"),
    [(0, "0d6", 0), (2, "0d6", 1), (3, "½d6", 1), (12, "2d6", 1), (13, "2½d6", 1), (25, "5d6", 2), (29, "5½d6", 3)],
)
def test_a_punch_and_its_end(strength, dice, end):
    used = hero("usePower", character=someone(strength=strength), power="STR")
    assert_has(used, {"diceUsed": dice, "endCost": end, "endLeft": 20 - end})
    assert ("strength" in used["caveats"]) == bool(strength % 5)


@pytest.mark.parametrize(
    ("power", "dice", "strength", "total", "end"),
    [
        ("HA", "2d6", 15, "5d6", 1 + 1),
        ("HA", "2½d6", 18, "6d6", 1 + 2),
        ("HA", "1d6+1", 13, "3½d6+1", 1 + 1),
        ("HKA", "2d6", 4, "2d6", 3),
        ("HKA", "2d6", 5, "2d6+1", 3 + 1),
        ("HKA", "2d6", 14, "2½d6", 3 + 1),
        ("HKA", "2d6-1", 20, "3d6", 2 + 2),
        ("HKA", "1d6+1", 60, "2½d6", 2 + 2),
        ("RKA", "2d6", 60, "2d6", 3),
        ("Energy Blast", "2d6", 60, "2d6", 1),
    ],
)
def test_what_strength_adds_to(power, dice, strength, total, end):
    owner = someone({"power": power, "dice": dice}, strength=strength)
    assert_has(hero("usePower", character=owner, power=power), {"diceUsed": total, "endCost": end})
    kind = "KILLING" if "KA" in power else "NORMAL"
    bare = hero("damageOdds", damage=total, kind=kind)
    assert hero("damageOdds", attacker=owner, power=power)["stunTaken"] == bare["stunTaken"]


def test_holding_strength_back():
    brick = someone({"power": "HA", "amount": 2}, {"power": "RKA", "amount": 1}, strength=40)
    assert hero("damage", attacker=brick, power="str", strengthUsed=10, rolls=[6, 3])["stun"] == 9
    assert hero("damage", attacker=brick, power="HA", strengthUsed=0, rolls=[6, 3])["stun"] == 9
    assert blame("damage", attacker=brick, power="STR", strengthUsed=41) == ("RULE_VIOLATION", "strengthUsed")
    assert blame("damage", attacker=brick, power="RKA", strengthUsed=5) == ("INVALID_INPUT", "strengthUsed")
    assert blame("damage", attacker=brick, power="STR", damage="2d6") == ("INVALID_INPUT", "damage")


def test_growth_and_drains_change_a_punch():
    drained = {"adjustments": [{"characteristic": "STR", "points": -5}]}
    giant = someone({"power": "Growth", "amount": 3, "turnedOn": True}, state=drained)
    assert hero("usePower", character=giant, power="STR")["diceUsed"] == "4d6"


def test_strength_never_takes_a_roll_past_the_most_dice():
    titan = someone({"power": "HA", "amount": 150}, {"power": "HKA", "amount": 190}, strength=1000, endurance=900)
    assert {hero("usePower", character=titan, power=name)["diceUsed"] for name in ("STR", "HA", "HKA")} == {"200d6"}


def test_a_power_states_its_damage_type():
    blaster, target = someone({"power": "EB", "amount": 2, "damageType": "ENERGY"}), someone(pd=1, ed=7)
    blow = {"attacker": blaster, "target": target, "rolls": [5, 5]}
    assert hero("damage", **blow, power="EB")["stunTaken"] == 3
    assert hero("damage", **blow, power="EB", damageType="ENERGY")["stunTaken"] == 3
    assert hero("damage", **blow, power="STR")["stunTaken"] == 9
    assert blame("damage", **blow, power="EB", damageType="PHYSICAL") == ("RULE_VIOLATION", "damageType")


@pytest.mark.parametrize(("power", "usual", "other"), [("EB", 7, "PHYSICAL"), ("RKA", 1, "ENERGY")])
def test_a_power_that_states_no_damage_type_has_the_usual_one_unless_the_call_gives_one(power, usual, other):
    target = someone({"power": "Armor", "pd": 1, "ed": 7}, pd=0, ed=0)
    blow = {"attacker": someone({"power": power, "amount": 2}), "target": target, "power": power, "rolls": [5, 5, 2]}
    assert hero("damage", **blow)["stunTaken"] == 10 - usual
    assert hero("damage", **blow, damageType=other)["stunTaken"] == 10 - (8 - usual)


@pytest.mark.parametrize(
    ("powers", "name", "reach"),
    [
        ([], "STR", 1),
        ([{"power": "HKA", "amount": 2}, {"power": "Stretching", "amount": 3}], "HKA", 4),
        ([{"power": "EB", "amount": 8, "advantages": 0.5}], "EB", 300),
        ([{"power": "RKA", "amount": 2, "ranged": False}], "RKA", 1),
        ([{"power": "Drain", "amount": 2, "ranged": True, "advantages": 0.5}], "Drain", 150),
        ([{"power": "EB", "amount": 8, "reachInches": 1000}], "EB", 1000),
        ([{"power": "EB", "amount": 1}, {"power": "Entangle", "amount": 2}], None, 100),
    ],
)
def test_an_attack_reaches_only_so_far(powers, name, reach):
    shot = {"attacker": someone(*powers), "power": name, "dcv": 0}
    assert ("reach" in hero("attackOdds", **shot, rangeInches=reach)["caveats"]) == (reach != 1000)
    assert blame("attack", **shot, rangeMeters=2 * reach + 1) == ("RULE_VIOLATION", "rangeMeters")


def test_an_attack_that_names_no_power_may_be_a_throw_or_the_callers_own_weapon():
    thrower = {"attacker": someone({"power": "EB", "amount": 1}, strength=50), "dcv": 0}
    assert hero("attackOdds", **thrower, rangeInches=40)["rangeModifier"] == -8
    assert blame("attackOdds", **thrower, rangeInches=41) == ("RULE_VIOLATION", "rangeInches")
    assert hero("attackOdds", attacker=someone(), dcv=0, rangeInches=41)["rangeModifier"] == -8


@pytest.mark.parametrize("name", ["Flight", "EGO Attack"])
def test_only_some_powers_are_aimed_at_dcv(name):
    assert blame("attack", attacker=someone({"power": name, "amount": 2}), power=name, dcv=0) == (
        "INVALID_INPUT",
        "power",
    )


@pytest.mark.parametrize(("bonus", "face", "multiplier"), [(1, 1, 1), (1, 6, 6), (2, 3, 4), (-1, 2, 1), (-1, 6, 4)])
def test_a_stun_multiplier_bonus(bonus, face, multiplier):
    expected = {"stunMultiplier": multiplier, "stun": 4 * multiplier}
    assert_has(hero("damage", damage="1d6", kind="KILLING", stunMultiplierBonus=bonus, rolls=[4, face]), expected)
    gunner = someone({"power": "RKA", "amount": 1, "stunMultiplierBonus": bonus})
    assert_has(hero("damage", attacker=gunner, power="RKA", rolls=[4, face]), expected)


def test_the_bonus_counts_in_the_odds_and_only_for_killing_damage():
    assert hero("damageOdds", damage="1d6", kind="KILLING", stunMultiplierBonus=1)["stunTaken"]["mean"] == 3.5 * 3.5
    assert blame("damage", damage="1d6", stunMultiplierBonus=1) == ("INVALID_INPUT", "stunMultiplierBonus")


def leech(**fields):
    return {"attacker": someone({"power": "Drain", "amount": 2} | fields), "power": "Drain", "rolls": [3, 3]}


def test_a_drain_states_its_trait():
    assert current(hero("adjustment", **leech(traits=["DEX"]), target=someone())["target"])["DEX"] == 8
    assert hero("adjustment", **leech(traits=["DEX"]), trait="dexterity")["change"] == -2
    assert blame("adjustment", **leech(traits=["DEX"]), trait="STR") == ("RULE_VIOLATION", "trait")
    assert blame("adjustment", **leech(traits=["Flight"]), target=someone()) == ("RULE_VIOLATION", "power")
    assert blame("adjustment", **leech(traits=["DEX", "STR"])) == ("INVALID_INPUT", "trait")
    group = hero("adjustment", **leech(traits=["DEX", "Flight", "STR"], scope="WHOLE_GROUP"), target=someone())
    assert_has(group["changes"], [{"trait": "DEX", "value": 8}, {"trait": "STR", "value": 4}])


def test_a_transfer_states_where_its_points_go():
    thief = someone({"power": "Transfer", "amount": 1, "traits": ["CON"], "into": "STR"})
    transfer = {"attacker": thief, "target": someone(), "power": "Transfer", "rolls": [4]}
    done = hero("adjustment", **transfer)
    assert (current(done["target"])["CON"], current(done["attacker"])["STR"]) == (8, 14)
    assert blame("adjustment", **transfer, into="DEX") == ("RULE_VIOLATION", "into")


@pytest.mark.parametrize(
    ("power", "field"),
    [
        ({"power": "Flight", "damageType": "ENERGY"}, "damageType"),
        ({"power": "EB", "damageType": "MENTAL"}, "damageType"),
        ({"power": "EB", "stunMultiplierBonus": 1}, "stunMultiplierBonus"),
        ({"power": "EB", "traits": ["STR"]}, "traits"),
        ({"power": "Drain", "into": "STR"}, "into"),
    ],
)
def test_a_power_states_only_what_it_can_use(power, field):
    assert blame("saveCharacter", **someone(power | {"amount": 1})) == ("INVALID_INPUT", f"sheet.powers.0.{field}")


def test_a_mental_power_is_paid_for_once():
    first = hero("usePower", character=someone({"power": "Mind Scan", "amount": 10}), power="Mind Scan", amountUsed=8)
    kept = {"character": again(first["character"]), "power": "Mind Scan"}
    assert first["endCost"] == 4
    assert hero("usePower", **kept, amountUsed=8)["endCost"] == 0
    assert hero("usePower", **kept, amountUsed=8, newAttack=True)["endCost"] == 4
    assert hero("usePower", **kept, amountUsed=10)["endCost"] == 5


@pytest.mark.parametrize(
    ("state", "stance", "dcv"),
    [
        ({}, {"dodging": True}, 10),
        ({}, {"prone": True}, 4),
        ({}, {"recovering": True}, 4),
        ({}, {"prone": True, "dodging": True}, 5),
        ({"stunned": True}, {}, 4),
        ({"stunned": True}, {"prone": True, "halfDcv": True}, 4),
        ({"stunTaken": 20}, {"dcvModifier": 2}, 0),
        ({"bodyTaken": 20}, {}, 0),
        ({"bodyTaken": 19}, {}, 7),
    ],
)
def test_a_targets_state_changes_their_dcv(state, stance, dcv):
    assert hero("attackOdds", ocv=5, target=someone(dexterity=21, state=state), **stance)["dcv"] == dcv


def test_the_helpless_neither_dodge_nor_guard_their_minds():
    assert blame("attack", ocv=5, target=someone(state={"stunned": True}), dodging=True) == (
        "RULE_VIOLATION",
        "dodging",
    )
    probe = {"power": "Telepathy", "damage": "4d6", "ecv": 3, "level": "EGO"}
    assert hero("mentalAttackOdds", **probe, target=someone(ego=18))["target"] == 8
    assert hero("mentalAttackOdds", **probe, target=someone(ego=18, state={"stunTaken": 20}))["target"] == 14


def test_a_power_that_is_not_applied_is_named():
    dense = someone({"power": "Density Increase", "name": "Bulwark", "amount": 8, "turnedOn": True})
    steps = hero("damageOdds", damage="2d6", target=dense, damageType="PHYSICAL")["steps"]
    assert any("Ignored" in step and "Bulwark" in step for step in steps)


def phases(result):
    return [(each["segment"], each["index"]) for each in result["order"]]


def test_a_group_goes_by_segment_and_then_by_dex():
    group = [
        {"dexterity": 14, "speed": 3},
        {"character": someone(dexterity=20, speed=2)},
        {"dexterity": 30, "speed": 1},
    ]
    assert phases(hero("initiative", combatants=group, rolls=[])) == [(4, 0), (6, 1), (7, 2), (8, 0), (12, 1), (12, 0)]
    assert phases(hero("initiative", combatants=group, opening=True)) == [(12, 1), (12, 0)]
    assert phases(hero("initiative", combatants=group, segment=7)) == [(7, 2)]
    assert blame("initiative", combatants=[{"dexterity": 9}]) == ("INVALID_INPUT", "combatants.0.speed")


def test_ties_are_rolled_off_until_they_are_broken():
    order = hero("initiative", combatants=[{"dexterity": 10, "speed": 2}] * 3, segment=6, rolls=[2, 5, 2, 4, 4, 1, 3])
    assert (phases(order), order["dice"]["unused"]) == ([(6, 1), (6, 2), (6, 0)], [])


def test_the_dead_have_no_phases():
    group = [{"character": someone(state=state)} for state in ({"bodyTaken": 20}, {"stunned": True})]
    assert_has(hero("initiative", combatants=group, opening=True)["order"], [{"index": 1, "canAct": False}])


def test_summaries_say_who_did_what_to_whom():
    slag = {"sheet": {"name": "Slag", "characteristics": {"strength": 20}}}
    assert hero("attack", attacker=slag, target=someone(), ocvModifier=2, rolls=[3, 4, 5])["summary"] == (
        "Slag attacks Vesper at +2, OCV 5 against DCV 3: rolled 12, needing 13 or less. Hit."
    )
    assert hero("damage", attacker=slag, target=someone(), power="STR", rolls=[6, 5, 2, 1])["summary"] == (
        "Slag's STR (4d6 normal) on Vesper: rolled 14 STUN and 4 BODY; 12 STUN and 2 BODY taken, Stunned."
    )


def test_strength_three_lifts_more_than_none():
    assert_has(hero("lift", strength=4), {"kilograms": 37.0, "caveats": ["lifting"]})
    assert_has(hero("lift", strength=5, weight="40 kg"), {"strengthNeeded": 5, "caveats": []})
