import pytest

from featroll import Rules
from tests.scenes.playing import CASTS, two_sides

SCENE = Rules().scene


@pytest.mark.parametrize("game", CASTS)
def test_twins_are_numbered_in_the_fight_and_keep_their_own_name_on_their_sheets(game):
    cast = two_sides(game, [CASTS[game][0]] * 2)
    name = CASTS[game][0]["name"]
    scene = SCENE.start(combatants=cast, seed="twins").scene
    late = [cast[0] | {"id": "late"}, cast[0] | {"id": "boss", "name": "The Boss"}]
    scene = SCENE.edit(scene={"document": scene.document}, add=late, seed="twins").scene
    played = SCENE.act(scene={"document": scene.document}, option=scene.prompt.options[0].id, seed="twins")
    names = [f"{name} 1", f"{name} 2", f"{name} 3", "The Boss"]
    assert [each.name for each in played.scene.combatants] == names
    assert all(f'"name":"{name}"' in each.character.document for each in played.scene.combatants)
    assert any(each in played.summary for each in names)


@pytest.mark.parametrize(("on_new_sheet", "called"), [("Thug", "Thug 1"), ("Knuckles", "Knuckles")])
def test_a_twins_new_sheet_keeps_the_name_that_is_on_it(on_new_sheet, called):
    thug = CASTS["faserip"][0] | {"name": "Thug"}
    cast = two_sides("faserip", [thug] * 2)
    scene = SCENE.start(combatants=cast, seed="twins").scene
    change = {"combatant": cast[0]["id"], "character": {"sheet": thug | {"name": on_new_sheet}}}
    changed = SCENE.edit(scene={"document": scene.document}, changes=[change], seed="twins").scene.combatants[0]
    assert (changed.name, f'"name":"{on_new_sheet}"' in changed.character.document) == (called, True)
