"""The ready-made characters."""

import pytest

from tests.support.calls import call, refusal

every_game = pytest.mark.parametrize("game", ["faserip", "nth", "hero", "aberrant"])


def entered(sheet, side):
    return {"id": sheet["name"].lower().replace(" ", "-"), "side": side, "character": {"sheet": sheet}}


@every_game
def test_the_whole_cast_can_enter_a_scene_and_act(game):
    sheets = call(f"{game}.stock")["sheets"]
    assert len(sheets) >= 8
    assert all(sheet["notes"] for sheet in sheets)
    combatants = [entered(sheet, "ab"[at % 2]) for at, sheet in enumerate(sheets)]
    assert call("scene.start", game=game, combatants=combatants, seed="cast")["scene"]["prompt"]


@every_game
def test_one_is_found_by_name(game):
    assert [sheet["name"] for sheet in call(f"{game}.stock", name="police officer")["sheets"]] == ["Police Officer"]
    error = refusal(f"{game}.stock", name="Thugg")
    assert (error.field, list(error.suggestions)) == ("name", ["Thug"])
