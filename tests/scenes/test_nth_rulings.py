"""Nth's rulings on holds, knockouts, range and First Aid."""

import pytest

from tests.scenes.playing import act, combatant, meters, options, states
from tests.support.calls import call

ATTRIBUTES = ["fighting", "agility", "might", "endurance", "shoot", "will", "observe", "reason", "cunning"]


def fighter(id, side, initiative, **more):
    sheet = {"name": id, "attributes": dict.fromkeys(ATTRIBUTES, "Good"), "health": 100, "sanity": 100}
    return combatant("nth", id, side, sheet | {"initiative": initiative} | more)


def start(*cast):
    return call("scene.start", combatants=list(cast), rolls=[5] * len(cast))


@pytest.mark.parametrize("name", ["Lightning Speed", "X-Ray Vision", "Healing Touch", "Sound Mimicry"])
def test_a_word_in_a_name_makes_no_attack(name):
    begun = start(fighter("a", "x", 70, powers=[{"name": name, "rank": "Am"}]), fighter("b", "y", 5))
    assert [id for id in options(begun) if id.startswith("attack:")] == ["attack:strike:b"]


def test_a_failed_catch_does_not_bring_a_shot_into_range():
    archer = fighter("a", "x", 70, powers=[{"name": "Bow", "rank": "Good"}])
    shot = act(start(archer, fighter("b", "y", 5)), "attack:power0:b", input={"distance": "100 miles"}, rolls=[])
    result = act(shot, "catch", rolls=[1, 99, 5, 5])
    while not any(event["action"] == "attack" for event in result["events"]):
        result = act(result, "pass", rolls=[99, 5, 5])
    assert meters(result, "b")["Health"] == 100
    fields = {"attacker": archer["character"], "power": "Bow", "distance": "100 miles", "autohit": True}
    assert not call("nth.attack", **fields, intensity="Good", rolls=[99])["feat"]["success"]


def test_a_holder_has_no_hand_free_to_block_another():
    begun = start(fighter("a", "x", 70), fighter("b", "y", 5), fighter("c", "y", 30))
    held = act(act(begun, "grapple:b", rolls=[]), "pass", rolls=[85])
    assert states(held, "b") == ["HELD"]
    assert list(options(act(held, "attack:strike:a", rolls=[]))) == ["pass", "dodge"]


@pytest.mark.parametrize("initiative", [5, 100])
def test_a_knockout_costs_one_panel_to_someone_who_wakes_at_once(initiative):
    result = start(fighter("a", "x", 70), fighter("b", "y", initiative), fighter("c", "y", 10))
    if initiative == 100:
        result = act(result, "pass", rolls=[])
    result = act(act(result, "attack:strike:b", rolls=[]), "pass", rolls=[85])
    result = act(act(result, "extra:stun", rolls=[1]), "pass", rolls=[])
    assert "UNCONSCIOUS" in states(result, "b")
    asked = []
    while result["scene"]["round"] < 4:
        asked.append((result["scene"]["round"], result["scene"]["prompt"]["combatant"]))
        ends_page_one = asked[-1] == (1, "c")
        result = act(result, "pass", rolls=[90] * ends_page_one + [5, 5, 5])
    # Whoever had already acted in the first Page loses the second instead.
    assert [page for page, id in asked if id == "b"] == ([3] if initiative == 100 else [2, 3])


def test_first_aid_does_not_call_someone_conscious_who_is_taken_out():
    patient = {"sheet": {"name": "Slag", "attributes": {"endurance": "Good"}, "health": 0, "conditions": ["DYING"]}}
    result = call("nth.firstAid", rank="Amazing", target=patient, rolls=[90])
    assert "still Taken Out" in result["summary"]
    assert not result["target"]["status"]["canAct"]
