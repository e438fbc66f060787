"""Rolling a whole character."""

import pytest

from tests.support.calls import assert_has, call, refusal

# 15, 9, 12, 18, 3 and 10.
ROLLS = [4, 5, 6, 3, 3, 3, 2, 4, 6, 6, 6, 6, 1, 1, 1, 2, 3, 5]


def created(**fields):
    return call("vv.createCharacter", **{"name": "Lamplighter", "rolls": ROLLS} | fields)


def scores(result):
    return list(result["character"]["sheet"]["attributes"].values())


def test_the_dice_go_to_the_attributes_in_order_and_the_rest_follows():
    result = created()
    assert scores(result) == [15, 9, 12, 18, 3, 10]
    expected = {"fatiguePoints": 13, "woundPoints": 12, "runMph": 6.0, "hitPoints": None, "human": True}
    assert_has(result, expected | {"choices": [{"field": "bodyWeight"}, {"field": "careers"}]})
    assert "character.sheet.basicHits" in result["missing"]


@pytest.mark.parametrize(("fields", "asked"), [({}, "Strength"), ({"attributes": {"strength": 9}}, "Agility")])
def test_each_attributes_dice_are_asked_for_by_name(fields, asked):
    error = refusal("vv.createCharacter", name="Lamplighter", rolls=[], exceptional=True, **fields).as_dict()
    assert_has(error, {"code": "MORE_ROLLS_NEEDED", "sides": 6, "count": 4, "purpose": asked})


def test_what_is_chosen_is_not_rolled_and_is_ready_for_play():
    result = created(attributes={"strength": 7}, bodyWeight="80 kg", careers=[{"name": "Electrician", "score": 13}])
    assert (scores(result), result["choices"], result["dice"]["unused"]) == ([7, 15, 9, 12, 18, 3], [], [2, 3, 5])
    assert call("vv.check", character=result["character"], career="electrician", die=20, rolls=[13])["success"]


def test_the_sources_example_of_staying_human():
    """+14 takes Endurance from 12 to 26, and the 2 above the cap may go to Presence."""
    power = {"attribute": "ENDURANCE", "increase": 14}
    human, more = created(heightened=[power | {"overflowTo": "PRESENCE"}]), created(heightened=[power])
    assert (scores(human), human["human"], human["woundPoints"]) == ([15, 9, 24, 18, 5, 10], True, 24)
    assert (scores(more), more["human"]) == ([15, 9, 26, 18, 3, 10], False)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        (
            {"heightened": [{"attribute": "STRENGTH", "increase": 20, "overflowTo": "INTELLIGENCE"}]},
            "heightened.0.overflowTo",
        ),
        ({"careers": [{"name": "Law", "score": 9}, {"name": "law", "score": 8}]}, "careers.1.name"),
        (
            {"attributes": {"agility": 1000}, "heightened": [{"attribute": "AGILITY", "increase": 1}]},
            "attributes.agility",
        ),
    ],
)
def test_a_mistake_names_its_input(fields, field):
    assert refusal("vv.createCharacter", name="Lamplighter", rolls=ROLLS, **fields).field == field
