"""Powers, levels and maneuvers in the single operations, worked out by hand. A plain sheet has CV 3 and PD 2."""

from collections import Counter
from itertools import product

import pytest

from tests.support.calls import assert_has
from tests.systems.hero.table import again, blame, hero, someone

BLAST = {"power": "EB", "name": "Bolt", "amount": 4}
UNSEEN = {"power": "Invisibility", "turnedOn": True}
MIST = {"power": "Desolidification", "turnedOn": True}
RADAR = {"power": "Enhanced Senses", "baseCost": 15, "targeting": True}
MANEUVERS = [
    {"name": "Kick", "ocv": -2, "dcv": 1, "damageClasses": 4},
    {"name": "Chop", "kind": "KILLING_STRIKE", "ocv": -2, "damageClasses": 2},
]


def values(attacker, target, **fields):
    result = hero("attackOdds", attacker=attacker, target=target, **fields)
    return result["ocv"], result["dcv"]


@pytest.mark.parametrize(("hardened", "defense"), [(False, 8), (True, 10 + 3)])
def test_armor_piercing_halves_what_is_not_hardened(hardened, defense):
    target = someone({"power": "Armor", "ed": 10, "hardened": hardened}, ed=5)
    hit = hero("damage", attacker=someone(BLAST | {"armorPiercing": True}), power="Bolt", target=target, rolls=[5] * 4)
    assert hit["stunTaken"] == 20 - defense
    assert hero("damage", damage="4d6", armorPiercing=True, defense=15, rolls=[5] * 4)["stunTaken"] == 20 - 8


def test_an_entangle_is_rolled_stacked_and_struck():
    assert_has(hero("entangle", damage="4d6", rolls=[6, 3, 1, 4]), {"defense": 4, "body": 4})
    assert_has(hero("entangle", damage="2d6", rolls=[1, 1]), {"defense": 0, "body": 0})
    held = {"defense": 4, "body": 4}
    assert_has(hero("entangle", damage="3d6", entangle=held, rolls=[6, 6, 3]), {"defense": 4, "body": 5 + 1})
    assert hero("attackOdds", ocv=5, dcv=9, entangled=True)["dcv"] == 0
    dented = hero("damage", damage="6d6", defense=10, entangle=held, knockback=True, rolls=[4] * 6)
    assert_has(dented, {"entangleBody": 2, "stunTaken": 24 - 8 - 10, "knockback": None})
    assert hero("damage", damage="4d6", entangle=held, rolls=[6] * 4)["entangleBody"] == 0


def test_a_force_wall_stops_a_blow_or_breaks():
    walled = {"target": someone({"power": "Force Wall", "pd": 4, "turnedOn": True}), "damageType": "PHYSICAL"}
    assert_has(hero("damage", damage="4d6", **walled, rolls=[5] * 4), {"stunTaken": 0, "wallBroken": False})
    broken = hero("damage", damage="4d6", **walled, rolls=[6, 5, 5, 5])
    assert_has(broken, {"stunTaken": 21 - 4 - 2, "wallBroken": True})
    assert "turnedOn" not in broken["target"]["document"]
    slow = Counter()
    for faces in product(range(1, 7), repeat=4):
        body = sum((face > 1) + (face > 5) for face in faces)
        slow[max(sum(faces) - 4 - 2, 0) if body > 4 else 0] += 1 / 6**4
    odds = hero("damageOdds", damage="4d6", **walled)["stunTaken"]["outcomes"]
    assert {each["value"]: each["chance"] for each in odds} == pytest.approx(slow)


def test_a_flash_lasts_a_segment_for_each_body_past_flash_defense():
    goggles = {"power": "Flash Defense", "amount": 2}
    for defense, segments in ((goggles, 3), (goggles | {"otherSense": True}, 5)):
        assert hero("flash", damage="4d6", target=someone(defense), rolls=[6, 6, 1, 3])["segments"] == segments


def test_fighting_blind():
    seer, ghost = someone(BLAST, dexterity=24), someone(UNSEEN, dexterity=18)
    assert (values(seer, ghost, power="STR"), values(seer, ghost, power="Bolt")) == ((4, 6), (0, 6))
    assert values(seer, ghost, power="Bolt", attackerSenses="LOCATED") == (4, 6)
    assert (values(ghost, seer), values(ghost, seer, targetSenses="LOCATED")) == ((6, 4), (6, 7))
    assert values(someone(BLAST, RADAR, dexterity=24), ghost, power="Bolt") == (8, 6)


def test_desolidification_works_both_ways():
    assert blame("damageOdds", attacker=someone(BLAST), power="Bolt", target=someone(MIST))[1] == "target"
    assert blame("attackOdds", attacker=someone(BLAST, MIST), power="Bolt", dcv=3)[1] == "attacker"
    both = someone(BLAST | {"affectsDesolid": True, "affectsSolid": True}, MIST)
    assert hero("damage", attacker=both, power="Bolt", target=someone(MIST), rolls=[3] * 4)["stunTaken"] == 10
    mentalist = someone({"power": "EGO Attack", "amount": 2})
    assert hero("mentalAttackOdds", attacker=mentalist, power="EGO Attack", target=someone(MIST))["target"] == 11


def test_telekinesis_is_strength_at_range():
    mover = someone({"power": "TK", "amount": 23})
    assert hero("damage", attacker=mover, power="TK", rolls=[3] * 5)["stun"] == 4 * 3 + 2
    assert hero("lift", character=mover, power="TK")["kilograms"] == 600
    assert hero("attackOdds", attacker=mover, power="TK", dcv=3, rangeInches=8)["ocv"] == 3 - 2


def test_healing_counts_once_a_day():
    first = hero("useHealing", damage="3d6", target=someone(state={"stunTaken": 19, "bodyTaken": 5}), rolls=[4, 4, 2])
    assert_has(first, {"stunHealed": 10, "bodyHealed": 3})
    second = hero("useHealing", damage="3d6", target=again(first["target"]), rolls=[6, 6, 1])
    assert_has(second, {"stunHealed": 3, "bodyHealed": 1, "target": {"sheet": {"stunTaken": 6, "bodyTaken": 1}}})
    assert hero("heal", character=again(second["target"]), days=1)["character"]["sheet"]["healedToday"] is None
    surgeon = someone({"power": "Healing", "amount": 2, "traits": ["BODY"]})
    mended = hero("useHealing", attacker=surgeon, target=someone(state={"stunTaken": 9, "bodyTaken": 9}), rolls=[4, 3])
    assert_has(mended, {"stunHealed": 0, "bodyHealed": 7 // 2})


@pytest.mark.parametrize(
    ("face", "effect"), [(1, "NONE"), (2, "IMPRESSED"), (3, "HESITATING"), (4, "AWED"), (6, "COWED")]
)
def test_a_presence_attack_meets_the_higher_of_presence_and_ego(face, effect):
    both = {"attacker": someone(presence=45), "target": someone(ego=12)}
    assert_has(hero("presenceAttack", **both, inCombat=True, rolls=[face] * 8), {"total": face * 8, "effect": effect})


def test_missile_deflection_covers_what_was_bought():
    fencer = someone({"power": "Missile Deflection", "option": "bullets"}, dexterity=21)
    shooter = someone(BLAST, {"power": "RKA", "amount": 1}, dexterity=15)
    roll = hero("deflect", character=fencer, attacker=shooter, power="RKA", earlier=1, rolls=[4, 4, 4])
    assert_has(roll, {"target": 11 + 7 - 2 - 5, "success": False})
    assert blame("deflect", character=fencer, attacker=shooter, power="Bolt") == ("RULE_VIOLATION", "power")


@pytest.mark.parametrize(
    ("area", "advantages", "inches"),
    [("ONE_HEX", 0.5, 1), ("RADIUS", 1, 4), ("RADIUS", 1.5, 6), ("CONE", 1, 9), ("LINE", 1, 16), ("EXPLOSION", 0.5, 8)],
)
def test_an_area_is_aimed_at_a_hex(area, advantages, inches):
    bomber = someone(BLAST | {"amount": 8, "area": area, "advantages": advantages})
    shot = hero("attack", attacker=bomber, power="Bolt", target=someone(dexterity=30), rangeInches=4, rolls=[5, 5, 5])
    assert_has(shot, {"dcv": 3, "areaInches": inches, "scatterInches": 4 // 2})


def test_an_explosion_loses_its_highest_dice():
    bomber = someone(BLAST | {"area": "EXPLOSION", "advantages": 0.5})
    assert_has(hero("damage", attacker=bomber, power="Bolt", inchesFromCenter=2, rolls=[6, 2, 5, 3]), {"stun": 5})


def test_levels_and_maneuvers():
    levels = [{"levels": 2, "kind": "HAND_TO_HAND"}, {"levels": 1, "kind": "MARTIAL"}, {"levels": 1, "kind": "DCV"}]
    state = {"combatLevels": [*levels, {"levels": 4, "attacks": ["bolt"]}], "maneuvers": MANEUVERS}
    monk = someone(BLAST, state=state, strength=15)
    assert [values(monk, monk, power=each) for each in ("STR", "Kick", "Bolt")] == [(5, 4), (4, 4), (7, 4)]
    kick = hero("damage", attacker=monk, power="Kick", knockback=True, rolls=[6] * 7 + [1, 1, 1])
    assert_has(kick, {"stun": 42, "knockback": {"inches": 14 - 3}})
    assert hero("usePower", character=monk, power="Chop")["diceUsed"] == "1d6+1"  # ½d6, doubled by STR
    assert values(monk, monk, power="Move Through", velocityInches=12) == (3 + 2 - 2, 4)
    assert hero("damageOdds", attacker=monk, power="Move Through", velocityInches=12)["stunTaken"]["maximum"] == 7 * 6


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"combatLevels": [{"levels": 1, "attacks": ["Bolt"]}]}, "combatLevels.0.attacks"),
        ({"maneuvers": [{"name": "Kick"}, {"name": "kick"}]}, "maneuvers.1.name"),
        ({"maneuvers": [{"name": "Duck", "kind": "DODGE", "damageClasses": 1}]}, "maneuvers.0.damageClasses"),
        ({"powers": [{"power": "Flight", "amount": 5, "armorPiercing": True}]}, "powers.0.armorPiercing"),
    ],
)
def test_a_sheet_that_says_what_cannot_be_used_is_refused(fields, field):
    assert blame("saveCharacter", sheet={"name": "Vesper", **fields}) == ("INVALID_INPUT", f"sheet.{field}")
