"""The ready-made characters."""

import pytest

from tests.support.calls import call, refusal

every_game = pytest.mark.parametrize("game", ["faserip", "nth", "hero", "aberrant"])


def entered(sheet, side):
    return {"id": sheet["name"].lower().replace(" ", "-"), "side": side, "character": {"sheet": sheet}}


@every_game
def test_the_whole_cast_can_enter_a_scene_and_every_power_does_something(game):
    sheets = call(f"{game}.stock")["sheets"]
    assert len(sheets) >= 8
    assert all(sheet["notes"] for sheet in sheets)
    combatants = [entered(sheet, "ab"[at % 2]) for at, sheet in enumerate(sheets)]
    scene = call("scene.start", game=game, combatants=combatants, seed="cast")["scene"]
    assert scene["prompt"]
    powers = [power for each in scene["combatants"] for power in each["powers"]]
    assert len(powers) >= sum(len(sheet.get("powers", ())) for sheet in sheets)
    assert [power["name"] for power in powers if power["use"] not in ("ACTION", "PASSIVE")] == []


@every_game
def test_one_is_found_by_name(game):
    assert [sheet["name"] for sheet in call(f"{game}.stock", name="police officer")["sheets"]] == ["Police Officer"]
    error = refusal(f"{game}.stock", name="Thugg")
    assert (error.field, list(error.suggestions)) == ("name", ["Thug"])


def wins(game, stronger, weaker, fights):
    sheets = {sheet["name"]: sheet for sheet in call(f"{game}.stock")["sheets"]}
    combatants = [entered(sheets[stronger], "stronger"), entered(sheets[weaker], "weaker")]
    sides = call("scene.simulate", game=game, combatants=combatants, fights=fights, seed="cast")["sides"]
    return next(side["wins"] for side in sides if side["side"] == "stronger")


@every_game
@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        ("Thug", "Bystander"),
        ("Soldier", "Thug"),
        ("Alley Wren", "Police Officer"),
        ("Bramble Fox", "Police Officer"),
        ("Gale Petrel", "Police Officer"),
        ("Madame Hush", "Police Officer"),
        ("Tinder Jane", "Soldier"),
        ("Old Bollard", "Soldier"),
    ],
)
def test_the_stronger_usually_wins(game, stronger, weaker):
    assert wins(game, stronger, weaker, fights=5) >= 3
