"""Random legal play among HERO characters who have every kind of power."""

import random
import re

import pytest

from tests.scenes.playing import act, combatant, kept
from tests.support.calls import call

POWERS = [
    {"power": "EB", "name": "Bomb", "amount": 6, "area": "EXPLOSION", "advantages": 0.5},
    {"power": "EB", "name": "Spray", "amount": 5, "area": "CONE", "ranged": False, "advantages": 1},
    {"power": "RKA", "amount": 2, "armorPiercing": True, "affectsSolid": True, "affectsDesolid": True},
    {"power": "Entangle", "amount": 4, "area": "ONE_HEX"},
    {"power": "Entangle", "name": "Net", "amount": 6},
    {"power": "Flash", "amount": 6, "option": "targeting"},
    {"power": "Darkness", "amount": 3, "option": "targeting"},
    {"power": "Force Wall", "pd": 6, "ed": 6},
    {"power": "Telekinesis", "amount": 35},
    {"power": "Healing", "amount": 4},
    {"power": "Aid", "amount": 2, "traits": ["STR"]},
    {"power": "Drain", "amount": 3, "traits": ["DEX"], "area": "RADIUS", "advantages": 1},
    {"power": "Mind Control", "amount": 14},
    {"power": "Missile Deflection", "option": "any ranged", "reflects": True},
    {"power": "Enhanced Senses", "baseCost": 15, "targeting": True},
    *({"power": name} for name in ("Invisibility", "Desolidification")),
    *({"power": name, "amount": 10} for name in ("Flight", "Teleportation")),
    *({"power": name, "amount": 3} for name in ("Growth", "Stretching")),
]
MANEUVERS = [
    {"name": "Sweep", "ocv": 2, "dcv": -1, "damageClasses": 1, "fells": True},
    {"name": "Lock", "kind": "GRAB", "damageClasses": 2},
    {"name": "Parry", "kind": "BLOCK", "ocv": 2, "dcv": 2},
    {"name": "Duck", "kind": "DODGE", "dcv": 5},
]
SECRET = re.compile(r"needing|\dd6|\bEND\b(?! back)|\b[OD]CV\b|\bDEF\b")


def someone(chance, name):
    scores = {"strength": (10, 50), "dexterity": (11, 24), "presence": (10, 50), "speed": (2, 5), "endurance": (5, 60)}
    return {
        "name": name,
        "characteristics": {name: chance.randint(*span) for name, span in scores.items()} | {"pd": 12, "ed": 12},
        "powers": chance.sample(POWERS, 5),
        "maneuvers": chance.sample(MANEUVERS, chance.randint(0, 2)),
    }


def brawl(chance, *, mapped):
    def somewhere():
        return {"at": {"x": chance.uniform(-12, 12), "y": chance.uniform(-12, 12)}} if mapped else {}

    cast = [
        combatant("hero", id, "XY"[n % 2], someone(chance, id.upper()), **somewhere()) for n, id in enumerate("abcd")
    ]
    things = [{"id": "car", "weight": "1 ton", "material": "steel"}, {"id": "crate", "weight": "30 kg"}]
    hazards = [{"id": "fire", "radius": "4 m", "intensity": "5d6"} | somewhere()] * mapped
    return {"combatants": cast, "things": [each | somewhere() for each in things], "hazards": hazards, "maxRounds": 3}


def play_at_random(seed, tries_all_every=20):
    chance = random.Random(seed)
    result = call("scene.start", **brawl(chance, mapped=seed % 2), seed=str(seed))
    for n in range(1000):
        if not (prompt := result["scene"]["prompt"]):
            return result
        staying = [each for each in prompt["options"] if each["action"] not in ("flee", "concede")]
        chosen = prompt["options"][0] if chance.random() < 0.3 else chance.choice(staying)
        for option in [*(prompt["options"] if n % tries_all_every == 5 else []), chosen]:
            after = act(result, option["id"], seed=f"{seed}/{n}")
            for event in after["events"]:
                assert not SECRET.search(event["summary"].replace("for want of END", "")), event["summary"]
        result = after
    pytest.fail("the fight never ended")


@pytest.mark.parametrize("seed", range(4))
def test_every_option_is_accepted_no_line_gives_a_figure_away_and_the_fight_ends(seed):
    result = play_at_random(seed)
    assert result["scene"]["over"]
    assert call("scene.show", scene=kept(result))["scene"]["document"] == result["scene"]["document"]
