"""Playing scenes in tests. examples/fights/ holds eight varied characters for each game that has scenes."""

import json
import random
from functools import cache

import pytest

from tests.support.calls import call
from tests.support.programs import ROOT

FIGHTS = ROOT / "examples/fights"
CASTS = {
    file.stem: [each["character"]["sheet"] for each in json.loads(file.read_text("utf-8"))["combatants"]]
    for file in (FIGHTS / f"{game}.json" for game in ("aberrant", "faserip", "hero", "nth"))
}


def combatant(game, id, side, sheet, **more):
    document = call(f"{game}.saveCharacter", sheet=sheet)["character"]["document"]
    return {"id": id, "side": side, "character": {"document": document}, **more}


def two_sides(game, sheets, **more):
    """The sheets as combatants c0, c1 and so on, on the sides `even` and `odd`."""
    return [combatant(game, f"c{n}", "odd" if n % 2 else "even", sheet, **more) for n, sheet in enumerate(sheets)]


def kept(result):
    return {"document": result["scene"]["document"]}


def act(result, option, **fields):
    """Play an option in the scene that `result` holds."""
    return call("scene.act", scene=kept(result), option=option, **fields)


def edit(result, **fields):
    return call("scene.edit", scene=kept(result), **fields)


def options(result):
    return {option["id"]: option for option in result["scene"]["prompt"]["options"]}


def who(result, id):
    return next(each for each in result["scene"]["combatants"] if each["id"] == id)


def meters(result, id):
    return {meter["name"]: meter["current"] for meter in who(result, id)["meters"]}


def states(result, id):
    return [state["name"] for state in who(result, id)["states"]]


def random_fight(game, seed, rounds=6, auto=0.0):
    """Each result of a fight in which everyone picks at random, leaning to the suggestion so that blows land."""
    chance = random.Random(seed)
    cast = two_sides(game, chance.sample(CASTS[game], chance.randint(2, 4)))
    cast = [each | {"auto": True} if n and auto and chance.random() < auto else each for n, each in enumerate(cast)]
    yield (result := call("scene.start", combatants=cast, maxRounds=rounds, seed=seed))
    for decision in range(2000):
        if not result["scene"]["prompt"]:
            return
        offered = list(options(result))
        option = offered[0] if chance.random() < 0.4 else chance.choice(offered)
        yield (result := act(result, option, seed=f"{seed}/{decision}"))
    pytest.fail("the fight never ended")


@cache
def stock(game):
    return {sheet["name"]: sheet for sheet in call(f"{game}.stock")["sheets"]}


def from_stock(game, id, side, name, changes=None, **more):
    return {"id": id, "side": side, "character": {"sheet": stock(game)[name] | (changes or {})}, **more}


def until_action(result, id, seed="on"):
    """Take the suggested option until it is that combatant's own turn."""
    for n in range(200):
        prompt = result["scene"]["prompt"]
        if (prompt["combatant"], prompt["kind"]) == (id, "ACTION"):
            return result
        result = act(result, prompt["options"][0]["id"], seed=f"{seed}/{n}")
    pytest.fail(f"{id} never had a turn")


def place_of(result, id):
    return tuple(who(result, id)["at"].values())
