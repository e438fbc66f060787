"""An operation and a scene make the same of the same bare sheets and dice."""

import random

import pytest

from tests.scenes.hero_fights import start
from tests.scenes.playing import act, states, who
from tests.support.calls import by_library, call

MENTAL = ("EGO Attack", "Mind Control")
ADJUSTING = ("Drain", "Transfer")


def some_weapon(chance):
    """A power called Weapon, or None for a punch."""
    name = chance.choice([None, "EB", "EB", "HA", "HKA", "RKA", *MENTAL, *ADJUSTING])
    if name is None:
        return None
    dice = f"{chance.randint(2, 4 if name.endswith('KA') else 9)}{chance.choice(['d6', 'd6', '½d6', 'd6+1'])}"
    power = {"power": name, "name": "Weapon", "dice": dice, "advantages": chance.choice([0, 0, 0.5])}
    if name in ADJUSTING:
        power["traits"] = [chance.choice(["STUN", "BODY", "DEX", "PD"])]
        return power | ({"into": "STR"} if name == "Transfer" else {})
    if name not in MENTAL and chance.random() < 0.3:
        power |= {"damageType": chance.choice(["PHYSICAL", "ENERGY"]), "armorPiercing": chance.random() < 0.7}
    return power


def some_sheet(chance, dexterity, weapon=None):
    points = chance.randint
    lasting = [
        {"power": "Force Field", "pd": points(0, 12), "ed": points(1, 12), "turnedOn": True, "zeroEnd": True},
        {"power": "Armor", "pd": points(1, 8), "ed": points(0, 8), "hardened": chance.random() < 0.5},
        {"power": "Damage Reduction", "option": "50%", "against": chance.choice(["PHYSICAL", "ENERGY", "MENTAL"])},
        {"power": chance.choice(["Growth", "Shrinking"]), "amount": points(1, 3), "turnedOn": True, "zeroEnd": True},
        *({"power": name, "amount": points(1, 5)} for name in ("Mental Defense", "Power Defense", "Stretching")),
        {"power": "Knockback Resistance", "amount": points(1, 5)},
    ]
    scores = {name: points(8, 40) for name in ("strength", "ego", "constitution") if chance.random() < 0.7}
    return {
        "characteristics": scores | {"dexterity": dexterity, "speed": points(2, 6), "endurance": 60},
        "powers": [*([weapon] if weapon else []), *chance.sample(lasting, points(0, 4))],
        "combatLevels": [{"levels": 2, "kind": chance.choice(["ALL", "HAND_TO_HAND", "RANGED", "MENTAL", "DCV"])}],
        "stunTaken": chance.choice([0, 0, 10]),
        "adjustments": [{"power": "Weapon", "points": 10}] if weapon and chance.random() < 0.3 else [],
    }


def some_situation(chance, kind):
    given = {"damage": "2d6"} if kind and chance.random() < 0.3 else {}
    if kind in (None, "HA", "HKA") and chance.random() < 0.3:
        given["strengthUsed"] = 7
    if kind not in (*MENTAL, *ADJUSTING) and chance.random() < 0.3:
        given["knockbackConditions"] = ["AIRBORNE"]
    if kind not in MENTAL and chance.random() < 0.4:
        given |= {"rangeInches": chance.choice([1, 3, 9, 60, 900]), "dcvModifier": chance.randint(-2, 2)}
    return given


def by_operations(kind, attacker, target, given, shift, rolls):
    """Whether it hit, both characters afterward, and the passing states that the result calls for."""
    power, part = "Weapon" if kind else "STR", {"damage": given.get("damage")}
    strength = {"strengthUsed": given.get("strengthUsed")}
    attacker = call("hero.usePower", character=attacker, power=power, diceUsed=part["damage"], **strength)["character"]
    attacker = {"document": attacker["document"]}
    both = {"attacker": attacker, "target": target, "power": power}
    if kind in MENTAL:
        level = None if kind == "EGO Attack" else "EGO_PLUS_20"
        result = call("hero.mentalAttack", **both, **part, level=level, modifier=shift, rolls=rolls)
        roll, passing = result["attack"], {"CONTROLLED": result["breakoutTarget"] is not None}
    else:
        aim = {key: given[key] for key in given.keys() & {"rangeInches", "dcvModifier"}}
        roll, result, passing = by_library("hero.attack", both | aim | {"ocvModifier": shift, "rolls": rolls}), {}, {}
        if "error" in roll:
            return None
        if roll["hit"] and kind in ADJUSTING:
            result = call("hero.adjustment", **both, **part, rolls=rolls[3:])
        elif roll["hit"]:
            footing = {"knockback": True, "knockbackConditions": given.get("knockbackConditions")}
            result = call("hero.damage", **both, **part, **strength, **footing, rolls=rolls[3:])
            passing = {"PRONE": result["knockback"]["knockedDown"]}
    after = [(result.get(at) or both[at])["document"] for at in ("attacker", "target")]
    return roll["hit"], roll["target"], after, passing


def as_one_sheet(result, id):
    """A combatant's document as an operation would give it, with being Stunned on the sheet."""
    own = call("hero.saveCharacter", document=who(result, id)["character"]["document"])["character"]["sheet"]
    return call("hero.saveCharacter", sheet=own | {"stunned": "STUNNED" in states(result, id)})["character"]["document"]


@pytest.mark.parametrize("seed", range(4))
def test_an_attack(seed):
    chance, hits = random.Random(seed), 0
    for _ in range(40):
        weapon = some_weapon(chance)
        kind = weapon and weapon["power"]
        # D is asked next, so the scene stops with nothing played but the attack.
        cast = some_sheet(chance, 26, weapon), some_sheet(chance, chance.randint(8, 24)), {}
        before = start(*cast, {"characteristics": {"dexterity": 25}}, rolls=[1, 2, 3, 4])
        a, b = ({"document": who(before, id)["character"]["document"]} for id in "ab")
        given, shift = some_situation(chance, kind), chance.randint(-2, 2)
        rolls = [chance.randint(1, 6) for _ in range(40)]
        expected = by_operations(kind, a, b, given, shift, rolls)
        scene = {"document": before["scene"]["document"]}
        option = f"attack:{'weapon' if kind else 'STR'}:b"
        after = by_library(
            "scene.act", {"scene": scene, "option": option, "shift": shift, "input": given, "rolls": rolls}
        )
        if expected is None:
            assert after["error"]["field"] == "input.rangeInches"
            continue
        if after["scene"]["prompt"]["kind"] == "REACTION":
            after = act(after, "pass", rolls=rolls)
        hit, needed, documents, passing = expected
        attack = after["events"][0]
        assert (attack["success"], f"needing {needed} or less" in attack["detail"]) == (hit, True)
        if "DEAD" not in states(after, "b"):
            assert [as_one_sheet(after, id) for id in "ab"] == documents
        status = call("hero.saveCharacter", document=documents[1])["character"]["status"]
        assert [(each["name"], each["current"]) for each in who(after, "b")["meters"]] == [
            (each["name"], each["current"]) for each in status["meters"]
        ]
        felled = status["condition"] in ("KNOCKED_OUT", "DEAD")
        wanted = {name for name, on in passing.items() if on} | ({"PRONE", status["condition"]} if felled else set())
        assert set(states(after, "b")) - {"STUNNED", "DYING"} == wanted
        hits += hit
    assert hits > 15


@pytest.mark.parametrize("seed", range(20))
def test_initiative(seed):
    chance = random.Random(seed)
    hurts = [{}, {}, {"stunned": True}, {"stunTaken": 99}, {"bodyTaken": 99}]
    slowed = [[], [{"characteristic": "DEX", "points": -3}], [{"characteristic": "SPD", "points": -20}]]
    cast = [
        {"characteristics": {"dexterity": chance.randint(10, 12), "speed": chance.randint(2, 12)}}
        | ({"adjustments": chance.choice(slowed)} | chance.choice(hurts) if n > 1 else {})
        for n in range(4)
    ]
    rolls = [chance.randint(1, 6) for _ in range(40)]
    group = [{"character": {"sheet": each | {"name": id}}} for id, each in zip("abcd", cast, strict=True)]
    alone = call("hero.initiative", combatants=group, opening=True, rolls=rolls)["order"]
    assert [(each["label"], each["combatant"]) for each in start(*cast, rolls=rolls)["scene"]["order"]] == [
        (f"Segment {each['segment']}", each["name"]) for each in alone
    ]
