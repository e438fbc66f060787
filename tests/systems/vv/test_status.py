import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from featroll.runner.registry import all_rulebooks
from featroll.systems.vv.sheet import Sheet
from tests.support.calls import by_library, call, refusal

ACTIONS = {
    "check": {"career": "Electrician", "die": 20},
    "checkOdds": {"attribute": "AGILITY", "die": 20},
    "invent": {"career": "Electrician", "die": 40},
    "detect": {"die": 20},
    "detectOdds": {"die": 20},
    "sprint": {"career": "Running"},
    "sprintOdds": {"career": "Running"},
    "maxPress": {"double": True},
    "maxPressOdds": {},
    "handToHandRoll": {},
    "handToHandOdds": {"push": True},
    "spendFatigue": {"powerCost": 10},
}
KINDS = ("hitPoints", "fatiguePoints", "woundPoints")


def test_every_operation_that_rolls_for_a_character_is_an_action():
    book = next(book for book in all_rulebooks() if book.name == "vv")
    rolling = {name for name, operation in book.operations.items() if operation.rolls}
    assert rolling <= {*ACTIONS, "rollAttributes", "createCharacter"}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("operation", "fields"), ACTIONS.items())
def test_nobody_who_cannot_act_does(operation, fields, seed):
    chance = random.Random(seed)
    sheet = Sheet.example | {"lost": {kind: chance.randint(0, 20) for kind in KINDS}}
    assert "error" not in by_library(f"vv.{operation}", fields | {"character": {"sheet": sheet}})
    error = refusal(f"vv.{operation}", **fields, character={"sheet": sheet | {"incapacitated": True}})
    assert (error.code, error.field) == ("RULE_VIOLATION", "character")


def test_the_incapacitated_evade_nothing_and_still_endure():
    down = {"sheet": Sheet.example | {"incapacitated": True}}
    assert call("vv.modifiers", character=down)["evasion"] == 0
    assert call("vv.check", character=down, attribute="ENDURANCE", die=20, rolls=[12])["success"]


def test_running_out_of_points_is_the_gms_call():
    result = call("vv.takeDamage", character={"sheet": Sheet.example}, damage=15)
    assert result["character"]["status"]["canAct"]
    assert result["steps"][-1].startswith("No Hit Points are left.")


@pytest.mark.parametrize(("minutes", "can_act"), [(0, False), (119, False), (120, True)])
def test_a_rest_brings_round_someone_whose_points_are_back_above_zero(minutes, can_act):
    down = Sheet.example | {"incapacitated": True, "lost": {"hitPoints": 17}}  # of 15, healing 2 an hour
    assert call("vv.heal", character={"sheet": down}, minutes=minutes)["character"]["status"]["canAct"] == can_act


def test_sixty_short_rests_heal_as_much_as_one_long_one():
    result = {"lost": {"hitPoints": 9, "fatiguePoints": 30}, "rested": {}}
    for _ in range(60):
        result = call("vv.heal", healingRate=0.75, lost=result["lost"], rested=result["rested"], minutes=2)
    assert result["lost"] == {"hitPoints": 9 - 1, "fatiguePoints": 30 - 18, "woundPoints": 0}
    assert result["minutesToFull"] == 12 * 60 - 120


@settings(max_examples=60)
@given(
    score=st.sampled_from([0, 0.05, 0.25, 0.3, 0.333, 0.5, 1.1]),
    lost=st.fixed_dictionaries(dict.fromkeys(KINDS, st.integers(0, 40))),
    rests=st.lists(st.integers(0, 70) | st.integers(0, 15_000), min_size=2, max_size=6),
    down=st.booleans(),
)
def test_splitting_a_rest_never_changes_what_it_heals(score, lost, rests, down):
    sheet = Sheet.example | {"healingScore": score, "lost": lost, "incapacitated": down}
    whole = call("vv.heal", character={"sheet": sheet}, minutes=sum(rests))
    for minutes in rests:
        part = call("vv.heal", character={"sheet": sheet}, minutes=minutes)
        sheet = part["character"]["sheet"]
    assert (part["character"], part["minutesToFull"]) == (whole["character"], whole["minutesToFull"])


def test_summaries_name_who_did_what():
    hero = {"sheet": Sheet.example}
    assert call("vv.check", character=hero, career="Electrician", modifier=-2, die=20, rolls=[12])["summary"] == (
        "Lamplighter fails a check against Electrician at -2: 12 on a d20, needing 11 or less."
    )
    assert call("vv.maxPress", character=hero, rolls=[18])["summary"] == (
        "Lamplighter presses 700 lb (18 on a d40, needing 18 or less), and loses 4 Fatigue Points."
    )
