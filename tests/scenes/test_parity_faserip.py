"""An operation and a scene agree, from the same bare sheets and the same dice."""

import random

import pytest

from tests.scenes.playing import act, combatant, options, who
from tests.support.calls import by_library, call

RANKS = ["Fe", "Pr", "Ty", "Gd", "Ex", "Rm", "In", "Am", "Mn", "Un"]
ABILITIES = ["fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche"]
POWERS = [
    *({"name": name} for name in ("Fire Generation", "Bone Claws", "Force Bolts", "Service Pistol", "Shuriken")),
    *({"name": name} for name in ("Ice Generation", "War Hammer", "Body Armour", "Force Field Generation")),
    *({"name": name} for name in ("Lightning Speed", "Mental Blast", "Tractor Beam")),
    *({"name": name} for name in ("Paralyzing Touch", "Webbing", "Telekinesis", "Health-Drain Touch", "Fear", "Stun")),
    *({"name": name} for name in ("Resistance to Fire", "Energy Absorption", "Psi-Screen", "Hyper-Strength", "Luck")),
    {"name": "Water Jet", "attack": "FORCE"},
    {"name": "Laser", "attack": "NONE"},
    {"name": "Clay Shell", "bodyArmor": True},
]
TALENTS = [
    *({"name": name} for name in ("Martial Arts A, B", "Guns", "Thrown Weapons", "Wrestling", "Acrobatics", "Law")),
    *({"name": name} for name in ("All Martial Arts", "Resist Domination", "Blunt Weapons")),
    {"name": "Prizefighter", "shift": 2, "appliesTo": ["BLUNT", "EVADING", "CHARGING", "BLOCKING"]},
    {"name": "Deadeye", "appliesTo": ["ENERGY", "FORCE", "EDGED"]},
    {"name": "Marksman", "appliesTo": []},
]


def generated(chance, name):
    sheet = {
        "name": name,
        "abilities": {ability: chance.choice(RANKS) for ability in ABILITIES},
        "powers": [power | {"rank": chance.choice(RANKS)} for power in chance.sample(POWERS, 5)],
        "talents": chance.sample(TALENTS, 3),
        "karma": 0,
    }
    hurts = [{}, {}, {"health": 12, "base": {"health": 90}}, {"base": {"endurance": "Shift X"}}]
    return sheet | chance.choice(hurts)


def duel(seed):
    """Ann is to act. Bob is a player too, so that the scene stops after her action."""
    chance = random.Random(seed)
    sheets = generated(chance, "Ann"), generated(chance, "Bob")
    cast = [combatant("faserip", id, id, sheet) for id, sheet in zip("ab", sheets, strict=True)]
    begun = call("scene.start", combatants=cast, rolls=[10, 1], maxRounds=1)
    return chance, sheets[0], begun, *(each["character"] for each in cast)


def undefended(begun, option, dice, **fields):
    result = act(begun, option, rolls=dice, **fields)
    prompt = result["scene"]["prompt"]
    return act(result, "pass", rolls=dice) if prompt and prompt["kind"] == "REACTION" else result


def faces(result):
    return [die["value"] for die in result["dice"]["rolls"]]


def ways_to_attack(sheet):
    yield "attack:blunt:b", {}
    yield "attack:charge:b", {"action": "CHARGING"}
    for power in sheet["powers"]:
        yield f"attack:power-{power['name'].lower().replace(' ', '-')}:b", {"power": power["name"]}


@pytest.mark.parametrize("seed", range(40))
def test_every_attack(seed):
    chance, sheet, begun, ann, bob = duel(seed)
    for option, choice in ways_to_attack(sheet):
        fields = {"attacker": ann, "target": bob, **choice}
        odds = by_library("faserip.attackOdds", fields)
        assert ("error" not in odds) == (option in options(begun)), option
        if "error" in odds:
            continue
        fails = 1 - odds["save"]["odds"]["success"] if odds["save"] else 1
        assert options(begun)[option]["chance"] == pytest.approx(odds["odds"]["success"] * fails)
        more = {"distance": f"{chance.choice([1, 3, 9, 30])} areas"} if "power" in choice and seed % 2 else {}
        single = by_library("faserip.attack", fields | more | {"seed": f"{seed}{option}"})
        if "error" in single:
            scene = {"document": begun["scene"]["document"]}
            assert by_library("scene.act", {"scene": scene, "option": option, "input": more})["error"]["field"] == (
                "input.distance"
            )
            continue
        after, dice = {"a": single["attacker"], "b": single["target"]}, faces(single)
        for step in sorted(single["followUps"], key=lambda step: step["who"] == "ATTACKER"):
            if step["operation"] == "faserip.knockout":
                id = "a" if step["who"] == "ATTACKER" else "b"
                character = {"document": after[id]["document"]}
                check = call("faserip.knockout", character=character, cause=step["input"]["cause"], seed=str(seed))
                after[id], dice = check["character"], dice + faces(check)
        # What is left of the dice is for aid, should anyone be dying.
        played = undefended(begun, option, [*dice, 1], input=more)
        blow = played["events"][0]
        assert blow["success"] == single["hit"]
        if single["feat"]["roll"]:
            assert blow["color"] == single["feat"]["color"]
            assert f" on {single['feat']['rank']['text']}" in blow["detail"]
        assert (blow["damage"] or 0) == (single["wound"]["taken"] if single["wound"] else 0)
        assert faces(played) == dice
        for id, character in after.items():
            assert who(played, id)["character"]["document"] == character["document"]
        stunned = any(each["condition"] == "STUNNED" for each in single["effects"]) and after["b"]["status"]["canAct"]
        assert any(event["action"] == "stunned" for event in played["events"]) == stunned


@pytest.mark.parametrize("seed", range(5))
def test_a_partial_hold_on_the_sheet_counts_once(seed):
    chance = random.Random(seed)
    sheets = generated(chance, "Ann") | {"conditions": ["PARTIALLY_HELD"]}, generated(chance, "Bob")
    ann, bob = cast = [combatant("faserip", id, id, sheet) for id, sheet in zip("ab", sheets, strict=True)]
    odds = call("faserip.attackOdds", attacker=ann["character"], target=bob["character"])["odds"]
    assert options(call("scene.start", combatants=cast, rolls=[10, 1]))["attack:blunt:b"]["chance"] == odds["success"]


@pytest.mark.parametrize("seed", range(15))
def test_defenses_and_grapples(seed):
    chance, _, begun, ann, bob = duel(seed)
    for option in ("dodge", "evade:b", "block", "grapple:b"):
        operation, dice = option.partition(":")[0], [chance.randint(1, 100)]
        target = {"target": bob} if operation == "grapple" else {}
        single = call(f"faserip.{operation}", character=ann, rolls=dice, **target)
        event = undefended(begun, option, dice)["events"][0]
        assert event["color"] == single["feat"]["color"]
        assert f" at {single['feat']['rank']['text']}" in event["detail"]


@pytest.mark.parametrize("seed", range(15))
def test_initiative(seed):
    chance = random.Random(seed)
    sides = {
        side: [generated(chance, "Ann"), generated(chance, "Bob") | chance.choice([{}, {"conditions": ["STUNNED"]}])]
        for side in ("x", "y", "z")
    }
    del sides["x"][1]["abilities"]["intuition"]
    cast = [combatant("faserip", f"{side}{n}", side, each) for side in sides for n, each in enumerate(sides[side])]
    teams = [{"name": side, "characters": [{"sheet": each} for each in sides[side]]} for side in sides]
    single = call("faserip.initiative", combatants=teams, seed=str(seed))
    told = call("scene.start", combatants=cast, seed=str(seed))["events"][0]["detail"]
    totals = told.partition(": ")[2].removesuffix(".").removesuffix(", with the tie rolled off").split(", ")
    assert set(totals) == {f"{turn['name']} {turn['total']}" for turn in single["order"]}
