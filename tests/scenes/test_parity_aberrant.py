"""An operation and a scene agree, from the same bare sheets and the same dice."""

import random

import pytest

from tests.scenes.playing import act, combatant, options, who
from tests.support.calls import call

WEAPONS = [
    {"name": "Pipe", "bonus": 2, "durability": 2},
    {"name": "Carbine", "bonus": 3, "ammo": 4, "armorPiercing": 2},
    {"name": "Spines", "kind": "BRAWL", "bonus": 1},
    {"name": "Darts", "kind": "THROWN"},
    {"name": "Sting ray", "kind": "FIREARM"},
]


def generated(chance, name, most=5):
    attributes = {each: chance.randint(1, most) for each in ("strength", "dexterity", "stamina", "wits", "composure")}
    return {
        "name": name,
        "attributes": attributes,
        "megaAttributes": {each: chance.choice([0, 0, 1, 2]) for each in ("strength", "dexterity", "composure")},
        "skills": [
            {"name": each, "dots": chance.randint(0, 5)} for each in ("Brawl", "Weaponry", "Firearms", "Athletics")
        ],
        "size": 5,
        "armor": chance.randint(0, 3),
        "damage": chance.randint(0, attributes["stamina"] + 5),
        "weapons": chance.sample(WEAPONS, 2),
    }


@pytest.mark.parametrize("seed", range(40))
def test_every_attack(seed):
    chance = random.Random(seed)
    sheet = generated(chance, "Ann")
    ann, bob = combatant("aberrant", "a", "a", sheet), combatant("aberrant", "b", "b", generated(chance, "Bob"))
    begun = call("scene.start", combatants=[ann, bob], seed=str(seed), maxRounds=1)
    if begun["scene"]["prompt"]["combatant"] == "b":
        begun = act(begun, "pass")
    choices = {"brawl": {}, **{f"weapon{n}": {"weapon": each["name"]} for n, each in enumerate(sheet["weapons"])}}
    for means, choice in choices.items():
        option, fields = f"attack:{means}:b", {"attacker": ann["character"], "target": bob["character"], **choice}
        assert options(begun)[option]["chance"] == call("aberrant.attackOdds", **fields)["success"]
        single = call("aberrant.attack", **fields, seed=option)
        played = act(begun, option, seed=option)
        if played["scene"]["prompt"] and played["scene"]["prompt"]["kind"] == "REACTION":
            played = act(played, "pass", seed=option)
        assert played["dice"]["rolls"] == single["dice"]["rolls"]
        assert played["events"][0]["success"] is single["hit"]
        assert ("full-track" in played["caveats"]) == ("full-track" in single["caveats"])
        for id, side in (("a", "attacker"), ("b", "target")):
            assert who(played, id)["character"]["document"] == single[side]["document"]
        assert who(played, "b")["standing"] is not (single["hit"] and single["track"]["remaining"] == 0)


@pytest.mark.parametrize("seed", range(15))
def test_initiative(seed):
    """So many who are so alike make several ties at once."""
    chance = random.Random(seed)
    cast = [combatant("aberrant", f"n{n}", f"side{n % 2}", generated(chance, f"n{n}", most=2)) for n in range(10)]
    single = call("aberrant.initiative", combatants=[{"character": each["character"]} for each in cast], seed=str(seed))
    scene = call("scene.start", combatants=cast, seed=str(seed))["scene"]
    assert [(turn["combatant"], turn["label"]) for turn in scene["order"]] == [
        (place["name"], f"Initiative {place['initiative']}") for place in single["order"]
    ]
