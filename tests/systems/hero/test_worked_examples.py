"""Every worked example in the Champions MUSH powers rules, played by characters of our own."""

import pytest

from tests.support.calls import assert_has
from tests.systems.hero.table import again, blame, current, faces, hero, someone


def test_thirty_points_of_flight():
    # The source's 60 m a Phase is the non-combat figure.
    flight = hero("movement", power="Flight", inches=15)
    assert_has(flight, {"points": 30, "combatMeters": 30, "nonCombatMeters": 60})


def test_an_energy_blast_at_part_strength():
    cost = hero("powerCost", power="Energy Blast", amount=10, amountUsed=8)
    assert_has(cost, {"realPoints": 50, "fullEndCost": 5, "endCost": 4, "activePointsUsed": 40})


@pytest.mark.parametrize(("dice", "active", "end"), [(5, 37, 4), (1, 7, 1)])
def test_armor_piercing_cannot_be_left_off(dice, active, end):
    cost = hero("powerCost", power="EB", amount=10, advantages=0.5, amountUsed=dice)
    assert_has(cost, {"activePoints": 75, "activePointsUsed": active, "endCost": end})


def test_twenty_points_of_energy_blast_are_four_dice():
    assert hero("powerCost", power="Energy Blast", dice="4D6")["realPoints"] == 20


def test_a_force_field_outlasts_a_knockout_until_the_segment_ends():
    field = {"power": "Force Field", "pd": 10, "ed": 10}
    assert hero("powerCost", **field)["realPoints"] == 20
    raised = hero("usePower", character=someone(field, pd=10, ed=10, stun=34), power="Force Field")
    assert raised["endCost"] == 2

    blow = {"damage": "12d6", "damageType": "PHYSICAL"}
    punch = hero("damage", **blow, target=again(raised["character"]), knockback=True, rolls=[5] * 12 + [3, 3])
    assert_has(punch, {"stun": 60, "stunTaken": 40, "stunLeft": -6, "knockedOut": True, "knockback": {"inches": 6}})
    assert punch["stoppingPowers"] == ["Force Field"]

    wall = {"damage": "6d6", "damageType": "PHYSICAL", "rolls": [4] * 6}
    assert hero("damage", **wall, target=again(punch["target"]))["stunTaken"] == 24 - 20
    ended = hero("endSegment", character=again(punch["target"]))
    assert ended["stoppedPowers"] == ["Force Field"]
    assert hero("damage", **wall, target=again(ended["character"]))["stunTaken"] == 24 - 10


def test_drained_strength_returns_over_two_turns():
    drain = hero("adjustment", power="Drain", damage="3D6", trait="STR", target=someone(strength=20), rolls=[3, 3, 4])
    assert drain["fade"]["schedule"] == [
        {"seconds": 12, "points": 5, "change": -5},
        {"seconds": 24, "points": 0, "change": 0},
    ]
    victim = drain["target"]
    for strength in (10, 15, 20):
        assert current(victim)["STR"] == strength
        victim = hero("fade", character=again(victim), turns=1)["character"]
    assert victim["sheet"]["adjustments"] == []


def test_a_half_advantage_slows_fading_to_five_minutes():
    assert_has(hero("powerCost", power="Drain", amount=3, fadeLevels=2), {"advantages": 0.5, "activePoints": 45})
    for edition in ("FOURTH", "FIFTH"):
        drain = hero("adjustment", power="Drain", damage="3d6", trait="STR", fadeLevels=2, edition=edition, seed="a")
        assert_has(drain, {"fade": {"period": "5 minutes", "periodSeconds": 300, "pointsPerPeriod": 5}, "caveats": []})


def test_a_drain_of_a_force_field_is_halved():
    drain = hero("adjustment", power="Drain", damage="4D6", trait="Force Field", rolls=faces(4, 14))
    assert_has(drain, {"roll": 14, "points": 7, "change": -7})


COLD = someone(
    {"power": "Energy Blast", "amount": 10, "specialEffect": "Cold"},
    {"power": "Force Field", "pd": 10, "ed": 10, "specialEffect": "cold"},
    {"power": "Flight", "amount": 10, "specialEffect": "cold"},
    {"power": "Running", "amount": 3},
)


def test_a_drain_of_any_one_cold_power():
    assert hero("powerCost", power="Drain", amount=4, scope="ONE_OF_GROUP")["advantages"] == 0.25
    drain = {"power": "Drain", "damage": "4d6", "scope": "ONE_OF_GROUP", "target": COLD, "rolls": faces(4, 10)}
    assert hero("adjustment", **drain, trait="Energy Blast")["change"] == -2
    assert hero("adjustment", **drain, trait="Force Field")["change"] == -5
    assert blame("adjustment", **drain, traits=["Energy Blast", "Force Field"]) == ("RULE_VIOLATION", "traits")


def test_a_cold_transfer_adds_to_one_power_or_the_other():
    owner = someone(
        {"power": "Transfer", "amount": 2, "scope": "ONE_OF_GROUP"},
        {"power": "Energy Blast", "amount": 6},
        {"power": "Armor", "pd": 4, "ed": 4},
    )
    transfer = {"power": "Transfer", "attacker": owner, "trait": "STR", "rolls": [6, 6]}
    assert_has(hero("adjustment", **transfer, into="Energy Blast")["gain"], {"points": 12, "value": 8})
    assert_has(hero("adjustment", **transfer, into="Armor")["gain"], {"points": 6, "value": 12})


def test_a_drain_of_all_cold_powers():
    assert hero("powerCost", power="Drain", amount=4, scope="WHOLE_GROUP")["activePoints"] == 120
    drain = hero("adjustment", power="Drain", damage="4D6", specialEffect="cold", target=COLD, rolls=faces(4, 10))
    # The source takes 10 from all three, forgetting its own rule that a defense loses half.
    assert [(each["trait"], each["points"], each["value"]) for each in drain["changes"]] == [
        ("Energy Blast", 10, 8),
        ("Force Field", 5, 15),
        ("Flight", 10, 5),
    ]


def test_a_transfer_of_dexterity_to_energy_blast():
    # The source rolls 12 and then computes with 15.
    moved = hero("adjustment", power="Transfer", damage="3D6", trait="DEX", into="Energy Blast", rolls=[4, 4, 4])
    assert_has(moved, {"points": 12, "change": -4, "gain": {"points": 12, "change": 2, "unit": "DIE"}})
    moved = hero("adjustment", power="Transfer", damage="3D6", trait="DEX", into="Energy Blast", rolls=[5, 5, 5])
    assert_has(moved, {"change": -5, "gain": {"change": 3}})


def test_mind_control_and_a_rescue():
    minds = {"power": "Mind Control", "ego": 20, "targetEgo": 10}
    control = hero("mentalAttack", **minds, damage="10D6", level="EGO_PLUS_30", rolls=[3, 3, 3, *faces(10, 40)])
    assert_has(control, {"effectRoll": 40, "needed": 40, "margin": 0, "success": True})
    for total, freed in ((42, True), (41, True), (40, False)):
        rescue = hero("freeVictim", **minds, damage="12D6", originalRoll=40, rolls=[3, 3, 3, *faces(12, total)])
        assert_has(rescue, {"effectRoll": total, "freed": freed})


def test_fast_flight():
    assert_has(hero("movement", power="Flight", inches=20), {"points": 40, "nonCombatInches": 40, "endCost": 4})
    fast = hero("movement", power="Flight", inches=20, doublings=4, speed=5)
    assert_has(fast, {"points": 60, "nonCombatMultiple": 32, "nonCombatInches": 640, "endCost": 4})
    assert round(fast["nonCombatMph"]) == 1193  # the source rounds it to 1,200


@pytest.mark.parametrize(("inches", "end"), [(0, 0), (1, 1), (5, 1), (6, 2), (10, 2), (11, 3)])
def test_end_is_paid_for_each_five_inches_begun(inches, end):
    assert hero("movement", power="Teleportation", inches=inches)["endCost"] == end
    assert hero("movement", power="Gliding", inches=inches)["endCost"] == 0
