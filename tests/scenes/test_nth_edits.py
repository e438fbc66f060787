"""The Judge's edits in an Nth Edition fight."""

import pytest

from tests.scenes.playing import act, edit, kept, meters, options, states, who
from tests.scenes.test_nth import DOCKHAND, LUCKY, TWIN, asked, play, start, with_state
from tests.support.calls import refusal


def set_meter(result, id, name, current):
    return edit(result, changes=[{"combatant": id, "meters": [{"name": name, "current": current}]}], seed="m")


def crowd():
    """a is to act. There are two on each side, so that the fight goes on when one of them falls."""
    return start(LUCKY, LUCKY | {"name": "Stevedore"}, TWIN, TWIN, sides="abab", rolls=[9, 7, 5, 1], auto="")


@pytest.mark.parametrize(("name", "full"), [("Health", 60), ("Sanity", 50), ("Endurance", 25), ("Drama Points", None)])
def test_a_meter_goes_down_and_up_again_and_keeps_its_full_value(name, full):
    before = crowd()
    lowered = set_meter(before, "b", name, 1)
    (meter,) = (each for each in who(lowered, "b")["meters"] if each["name"] == name)
    assert (meter["current"], meter["full"]) == (1, full)
    assert who(set_meter(lowered, "b", name, full or 2), "b") == who(before, "b")
    below = [{"combatant": "b", "meters": [{"name": name, "current": -1}]}]
    assert refusal("scene.edit", scene=kept(before), changes=below).field == "changes.0.meters.0.current"


@pytest.mark.parametrize(
    ("name", "follow"),
    [("Health", ["DYING", "TAKEN_OUT"]), ("Sanity", ["BREAKING", "TAKEN_OUT"]), ("Endurance", ["DEAD"])],
)
def test_states_follow_the_points_and_a_hold_is_let_go(name, follow):
    fallen = set_meter(with_state(crowd(), "c", "HELD", other="b"), "b", name, 0)
    assert (states(fallen, "b"), states(fallen, "c"), who(fallen, "b")["standing"]) == (follow, [], False)
    back = set_meter(fallen, "b", name, 5)
    assert (states(back, "b"), who(back, "b")["standing"]) == ([], True)


def test_agony_can_be_set_and_goes_when_health_comes_back():
    result = start(DOCKHAND, TWIN | {"health": 10}, TWIN, sides="abb", rolls=[9, 5, 1], auto="b")
    result = set_meter(play(result, "attack:strike:b", 51), "b", "health agony", 40)
    assert meters(result, "b")["Health Agony"] == 40
    assert "Health Agony" not in meters(set_meter(result, "b", "Health", 1), "b")


def test_a_kill_extra_still_has_to_be_resisted_after_health_is_set():
    assert states(set_meter(with_state(crowd(), "b", "DYING"), "b", "Health", 30), "b") == ["DYING"]


# Words of each kind of question, and the options and dice that lead to it.
PROMPTS = {
    "What does Dockhand do": [],
    "Push their Might for": [("push:might",)],
    "Push FEAT": [("push:might",), ("attack:strike:b", 40)],
    "defend?": [("attack:strike:b",)],
    "Dodge FEAT": [("attack:strike:b",), ("dodge", 45)],
    "attack FEAT": [("attack:strike:b",), ("pass", 45)],
    "Which Extras": [("attack:strike:b",), ("pass", 81), ("pass",)],
    "Stun FEAT": [("attack:strike:b",), ("pass", 81), ("pass",), ("extra:stun", 45)],
    "may also attack": [("grapple:b",), ("pass", 98), ("pass",)],
}


def at_prompt(words):
    result = crowd()
    for option, *rolls in PROMPTS[words]:
        result = play(result, option, *rolls)
    assert words in result["scene"]["prompt"]["question"]
    return result


@pytest.mark.parametrize("prompt", PROMPTS)
@pytest.mark.parametrize(("name", "current"), [("Health", 7), ("Health", 0), ("Endurance", 0), ("Drama Points", 0)])
def test_a_meter_set_at_a_prompt_stays_in_force_and_every_option_plays(prompt, name, current):
    for id in "ab":
        edited = set_meter(at_prompt(prompt), id, name, current)
        for option in options(edited):
            after = act(edited, option, seed=option)
            done = [event["action"] for event in after["events"]]
            earned = done.count("invoke") if name == "Drama Points" else 0
            assert meters(after, id)[name] <= current + earned
            assert name != "Endurance" or "DEAD" in states(after, id)


def test_a_hold_that_is_cleared_during_an_escape_stays_cleared():
    result = play(with_state(crowd(), "a", "HELD", other="b"), "escape", 45)
    result = edit(result, changes=[{"combatant": "a", "clearStates": ["HELD"]}], rolls=[])
    assert "HELD" not in states(play(result, "pass"), "a")


def test_an_attack_that_was_not_rolled_lapses_when_its_attacker_is_stunned():
    result = with_state(at_prompt("defend?"), "a", "STUNNED", amount=1)
    assert (asked(result), meters(result, "b")["Health"]) == ((1, "b", "ACTION"), 60)


@pytest.mark.parametrize("amount", [1, 5])
@pytest.mark.parametrize("has_acted", [False, True])
def test_a_stun_for_one_round_costs_one_panel(amount, has_acted):
    result = start(DOCKHAND, TWIN, auto="")
    result = with_state(play(result, "pass") if has_acted else result, "a", "STUNNED", amount=amount, rounds=1)
    done = [event["action"] for event in result["events"]]
    while result["scene"]["round"] < 4:
        result = act(result, "pass", rolls=[9, 1])
        done += [event["action"] for event in result["events"]]
    assert done.count("skip") == 1
