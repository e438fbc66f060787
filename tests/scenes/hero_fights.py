"""Playing HERO fights in tests. A plain sheet has CV 3, SPD 2, PD 2, REC 4, 20 STUN and 20 END."""

from tests.scenes.playing import act, combatant
from tests.support.calls import call

BLAST = "attack:energy-blast:b"
HIT, MISS, NO_KNOCKBACK = [1, 1, 1], [6, 6, 6], [6, 6]
FIELD = {"power": "Force Field", "pd": 10, "ed": 10, "turnedOn": True}


def sheet(*powers, state=None, **characteristics):
    return {"characteristics": characteristics, "powers": list(powers), **(state or {})}


def start(*sheets, rolls=(), **fields):
    """A fight of `a` and `c` against `b` and `d`."""
    cast = [
        combatant("hero", id, "odd" if n % 2 else "even", each | {"name": id.upper()})
        for n, (id, each) in enumerate(zip("abcd", sheets, strict=False))
    ]
    return call("scene.start", combatants=cast, rolls=list(rolls), **fields)


def play(result, option, *rolls, **fields):
    after = act(result, option, rolls=list(rolls), **fields)
    assert after["dice"]["unused"] == []
    return after


def strike(result, option, *rolls, **fields):
    """An attack whose target does not abort."""
    after = act(result, option, rolls=list(rolls), **fields)
    if after["scene"]["prompt"] and after["scene"]["prompt"]["kind"] == "REACTION":
        return play(after, "pass", *rolls)
    assert after["dice"]["unused"] == []
    return after


def up(result):
    """Who is asked, and in which Turn and Segment."""
    scene = result["scene"]
    segment = next(each["label"] for each in scene["order"] if not each["done"])
    return scene["prompt"]["combatant"], scene["round"], int(segment.split()[1])


def twin(*powers, state=None, **changes):
    """A middling superhuman."""
    scores = {"strength": 20, "dexterity": 20, "constitution": 23, "pd": 12, "ed": 12, "speed": 4, "stun": 45}
    return sheet(*powers, state=state, **scores | {"endurance": 70, "recovery": 10} | changes)


def chances(one, other, fights=40, **fields):
    cast = [combatant("hero", id, id, each | {"name": id}) for id, each in (("a", one), ("b", other))]
    sides = call("scene.simulate", combatants=cast, fights=fights, seed="twins", **fields)["sides"]
    return [each["chance"] for each in sides]
