"""An operation and a scene agree, from the same bare sheets and the same dice."""

import json
import random

import pytest

from tests.scenes.playing import act, combatant, options, who
from tests.support.calls import call

RANKS = ["Pr", "Ty", "Gd", "Gt", "Ex", "Rm", "In", "Am"]
ATTRIBUTES = ["fighting", "agility", "might", "endurance", "shoot", "will", "observe", "reason", "cunning"]
ATTACKS = [
    *({"name": name} for name in ("Mental Blast", "Fire Generation", "Steel Claws", "Long Bow", "Psychic Attack")),
    {"name": "Glare", "aimedWith": "OBSERVE"},
    {"name": "Dread", "use": "ATTACK", "track": "SANITY"},
]
OTHERS = [
    *({"name": name} for name in ("Force Field Generation", "Body Armour", "Lightning Speed", "Healing Touch")),
    {"name": "Iron Will", "use": "ARMOR", "track": "SANITY"},
]
TALENTS = [
    *({"name": name, "shift": 1} for name in ("Martial Arts", "Marksman", "Wrestling", "Long Bow", "Law", "Ram")),
    {"name": "Evil Eye", "shift": 2, "appliesTo": ["SIGHT_ATTACK", "TRIP"]},
]


def generated(chance, name):
    powers = [*chance.sample(ATTACKS, 3), *chance.sample(OTHERS, 2)]
    return {
        "name": name,
        "attributes": {each: chance.choice(RANKS) for each in ATTRIBUTES},
        "powers": [power | {"rank": chance.choice(RANKS)} for power in powers],
        "talents": chance.sample(TALENTS, 3),
        "health": chance.choice([20, 100]),
        "sanity": chance.choice([20, 100]),
    }


def duel(seed):
    """Ann is to act, and Bob is a player who is next."""
    chance = random.Random(seed)
    sheets = generated(chance, "Ann"), generated(chance, "Bob")
    cast = [combatant("nth", id, id, sheet) for id, sheet in zip("ab", sheets, strict=True)]
    begun = call("scene.start", combatants=cast, rolls=[10, 1], maxRounds=1)
    return chance, sheets[0], begun, *(each["character"] for each in cast)


def blow(begun, option, roll, **fields):
    """Play until the blow is told, with no defense and with every roll left to stand."""
    result = act(begun, option, rolls=[roll, 100], **fields)
    while not (told := [each for each in result["events"] if each["action"] == option.partition(":")[0]]):
        result = act(result, "pass", rolls=[roll, 100])
    return result, told[0]


def points(character):
    sheet = json.loads(character["document"])["sheet"]
    return sheet["health"], sheet["sanity"]


@pytest.mark.parametrize("seed", range(30))
def test_every_attack(seed):
    chance, sheet, begun, ann, bob = duel(seed)
    choices = {"attack:strike:b": {}} | {
        f"attack:power{n}:b": {"power": power["name"]} for n, power in enumerate(sheet["powers"][:3])
    }
    assert {id for id in options(begun) if id.startswith("attack:")} == set(choices)
    for option, choice in choices.items():
        fields, roll = {"attacker": ann, "target": bob, **choice}, chance.randint(1, 100)
        assert options(begun)[option]["chance"] == call("nth.attackOdds", **fields)["odds"]["success"]
        shot = choice.get("power") in ("Fire Generation", "Long Bow", "Dread")
        more = {"distance": chance.choice(["2 yards", "30 areas", "100 miles"])} if shot and seed % 2 else {}
        single = call("nth.attack", **fields, **more, rolls=[roll])
        played, event = blow(begun, option, roll, input=more)
        assert (event["success"], event["color"]) == (single["feat"]["success"], single["feat"]["color"])
        after = who(played, "b")["character"]
        assert points(after) == points(single["target"])
        assert after["status"]["canAct"] == single["target"]["status"]["canAct"]


@pytest.mark.parametrize("seed", range(15))
def test_maneuvers(seed):
    chance, _, begun, ann, bob = duel(seed)
    for maneuver, more in (("grapple", {}), ("trip", {}), ("ram", {"areasPerPage": 3})):
        roll = chance.randint(1, 100)
        single = call(f"nth.{maneuver}", attacker=ann, target=bob, **more, rolls=[roll])
        played, event = blow(begun, f"{maneuver}:b", roll, input=more)
        assert event["detail"] == single["summary"]
        if maneuver == "ram":
            assert points(who(played, "b")["character"]) == points(single["target"])
            assert points(who(played, "a")["character"]) == points(single["attacker"])


@pytest.mark.parametrize("seed", range(15))
def test_initiative(seed):
    chance = random.Random(seed)
    ranks = [{}, {"initiative": "Gd"}, {"initiative": "Gd"}, {"initiative": "Gt"}]
    cast = [combatant("nth", f"c{n}", f"{n % 2}", generated(chance, f"c{n}") | chance.choice(ranks)) for n in range(6)]
    single = call("nth.initiative", combatants=[{"character": each["character"]} for each in cast], seed=str(seed))
    scene = call("scene.start", combatants=cast, seed=str(seed))["scene"]
    assert [turn["combatant"] for turn in scene["order"]] == [turn["name"] for turn in single["order"]]
