"""What holds on any game's battlefield, under random legal play."""

import random

import pytest

from tests.scenes.playing import act, from_stock, kept, stock
from tests.support.calls import call

FIRE = {"nth": "Good", "faserip": "Good", "hero": "3d6", "aberrant": "2"}
every_game = pytest.mark.parametrize("game", FIRE)


def street(game, chance, *, mapped):
    def somewhere():
        return {"at": {"x": chance.uniform(-40, 40), "y": chance.uniform(-40, 40)}} if mapped else {}

    names = chance.sample([name for name in stock(game) if name != "Bystander"], 4)
    cast = [from_stock(game, f"c{n}", "AB"[n % 2], name, **somewhere()) for n, name in enumerate(names)]
    cast.append(from_stock(game, "clerk", "A", "Bystander", role="BYSTANDER", **somewhere()))
    things = [{"id": "car", "weight": "2 tons", "material": "steel"}, {"id": "bin", "weight": "15 kg"}]
    hazards = [{"id": "fire", "radius": "15 m", "intensity": FIRE[game]} | somewhere()]
    return {"game": game, "combatants": cast, "things": [each | somewhere() for each in things], "hazards": hazards}


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_every_option_is_accepted_nobody_is_below_ground_and_the_fight_ends(game, seed):
    chance = random.Random(f"{game}{seed}")
    result = call("scene.start", **street(game, chance, mapped=seed > 0), maxRounds=4, seed=str(seed))
    for n in range(1000):
        if not (prompt := result["scene"]["prompt"]):
            break
        staying = [each for each in prompt["options"] if each["action"] not in ("flee", "concede")]
        tried = prompt["options"] if n % 15 == 0 else []
        for option in [*tried, staying[0] if chance.random() < 0.4 else chance.choice(staying)]:
            after = act(result, option["id"], seed=f"{seed}/{n}")
            assert all(each["at"]["z"] >= 0 for each in after["scene"]["combatants"] if each["at"])
        result = after
    assert result["scene"]["over"]
    assert call("scene.show", scene=kept(result))["scene"]["document"] == result["scene"]["document"]


@every_game
@pytest.mark.parametrize("ground", [{}, {"apart": "5 m"}])
def test_one_hero_against_ten_thugs_has_a_short_prompt(game, ground):
    for hero in ("Alley Wren", "Tinder Jane", "Old Bollard", "Gale Petrel"):
        cast = [from_stock(game, "hero", "A", hero), from_stock(game, "thug", "B", "Thug", count=10, auto=True)]
        result = call("scene.start", game=game, combatants=cast, seed="1", **ground)
        for n in range(4):
            if prompt := result["scene"]["prompt"]:
                assert len(prompt["options"]) <= 25, hero
                result = act(result, prompt["options"][0]["id"], seed=str(n))


@every_game
def test_a_rested_combatant_has_full_points_and_no_lasting_state(game):
    cast = [from_stock(game, "big", "A", "Old Bollard", auto=True), from_stock(game, "thug", "B", "Thug", auto=True)]
    beaten = call("scene.start", game=game, combatants=cast, seed="1")["scene"]["combatants"][1]
    assert beaten["health"] != "UNHURT" or not beaten["standing"]
    again = {"id": "thug", "side": "B", "character": {"document": beaten["character"]["document"]}, "rested": True}
    thug = call("scene.start", game=game, combatants=[cast[0] | {"auto": False}, again], seed="1")["scene"][
        "combatants"
    ][1]
    assert thug["character"]["status"]["canAct"]
    assert all(meter["full"] in (None, meter["current"]) for meter in thug["meters"])
