"""The Judge's points and states in a HERO fight."""

import pytest

from tests.scenes.hero_fights import BLAST, FIELD, HIT, MISS, NO_KNOCKBACK, play, sheet, start, up
from tests.scenes.playing import act, edit, kept, meters, options, states, who
from tests.support.calls import refusal

BLASTER = sheet({"power": "EB", "amount": 6}, {"power": "Force Field", "pd": 10, "ed": 10}, dexterity=20, speed=4)


def change(id, **points):
    return [{"combatant": id, "meters": [{"name": name, "current": current} for name, current in points.items()]}]


def set_points(result, id, **points):
    return edit(result, changes=change(id, **points), seed="points")


def four():
    return start(BLASTER, sheet(FIELD, dexterity=15), sheet(dexterity=12), sheet(dexterity=11))


def prompts():
    """A's action, their action again once a power is switched, and B's reaction to them."""
    switched = play(four(), "turnOn:force-field")
    return [four(), switched, play(four(), BLAST), play(switched, BLAST)]


def test_a_meter_keeps_its_full_value():
    result = set_points(four(), "b", stun=7, body=3, end=0)
    shown = [(each["current"], each["full"]) for each in who(result, "b")["meters"]]
    assert shown == [(7, 20), (3, 10), (0, 20)]


@pytest.mark.parametrize("points", [{"END": -1}, {"STUN": 21}, {"BODY": -1_000_000}])
def test_points_that_the_rules_do_not_allow(points):
    error = refusal("scene.edit", scene=kept(four()), changes=change("b", **points))
    assert (error.code, error.field) == ("INVALID_INPUT", "changes.0.meters.0.current")


def test_states_follow_the_points():
    result = set_points(four(), "d", STUN=0, BODY=0)
    assert states(result, "d") == ["KNOCKED_OUT", "DYING", "PRONE"]
    result = edit(result, changes=[{"combatant": "d", "setStates": [{"name": "STABILIZED"}]}])
    assert states(set_points(result, "d", STUN=1), "d") == ["STABILIZED", "PRONE"]
    assert "DYING" in states(set_points(result, "d", BODY=-1), "d")
    assert states(set_points(result, "d", BODY=-10), "d") == ["DEAD", "PRONE"]
    assert states(set_points(result, "d", STUN=20, BODY=10), "d") == ["PRONE"]


def test_a_force_field_lasts_out_the_segment_unless_that_ends_the_fight():
    result = set_points(four(), "b", STUN=-30)
    assert "turnedOn" in who(result, "b")["character"]["document"]
    for after in (set_points(result, "d", STUN=0), play(play(play(result, "pass"), "pass"), "pass")):
        assert "turnedOn" not in who(after, "b")["character"]["document"]


@pytest.mark.parametrize("id", "ab")
@pytest.mark.parametrize("points", [{"BODY": 4, "STUN": 19}, {"BODY": 4, "END": 0}, {"BODY": 4, "END": 2}])
def test_points_set_at_any_prompt_stay_set_and_every_option_plays(id, points):
    for result in prompts():
        result = set_points(result, id, **points)
        assert points.items() <= meters(result, id).items()
        for option in options(result):
            after = act(result, option, rolls=MISS)
            recovered = 4 * (option == "recover" and id == "a")
            assert meters(after, id)["BODY"] == 4
            assert all(meters(after, id)[name] <= current + recovered for name, current in points.items())


def test_a_declared_attack_meets_the_target_as_the_judge_left_them():
    result = set_points(play(four(), BLAST), "b", STUN=15)
    assert meters(play(result, "pass", *HIT, *[3] * 6, *NO_KNOCKBACK), "b")["STUN"] == 15 - (18 - 12)


def test_an_attack_that_has_lost_its_end_leaves_the_phase_free():
    result = set_points(play(four(), BLAST), "a", END=1)
    assert (up(result), states(result, "b"), result["dice"]["rolls"]) == (("a", 1, 12), [], [])
    assert "(3d6" in options(result)[BLAST]["label"]


@pytest.mark.parametrize("state", [{"name": "STUNNED"}, {"name": "CONTROLLED", "amount": 50, "other": "b"}])
def test_an_attack_lapses_if_its_maker_can_no_longer_act(state):
    result = edit(play(four(), BLAST), changes=[{"combatant": "a", "setStates": [state]}], rolls=[])
    assert (up(result), meters(result, "a")["END"]) == (("b", 1, 12), 20)


def test_someone_stunned_at_their_reaction_cannot_dodge():
    result = edit(play(four(), BLAST), changes=[{"combatant": "b", "setStates": [{"name": "STUNNED"}]}], rolls=MISS)
    assert "needing 15 or less" in result["events"][1]["detail"]  # OCV 7 against half of DCV 5


def phases_had(result):
    """How often A is asked, to the end of Turn 4."""
    count = 0
    while result["scene"]["round"] < 5:
        count += result["scene"]["prompt"]["combatant"] == "a"
        result = play(result, "pass")
    return count


@pytest.mark.parametrize(
    "state", [{"name": "STUNNED"}, {"name": "ABORTED"}, {"name": "CONTROLLED", "amount": 0, "other": "b"}]
)
@pytest.mark.parametrize("passes", range(5))
def test_a_state_for_one_round_costs_one_phase_whether_or_not_they_have_acted(state, passes):
    result = start(sheet(dexterity=11, speed=4), sheet())
    for _ in range(passes):
        result = play(result, "pass")
    timed = edit(result, changes=[{"combatant": "a", "setStates": [state | {"rounds": 1}]}], rolls=[])
    assert phases_had(timed) == phases_had(result) - 1


def test_a_state_for_three_rounds_is_shaken_off_in_the_third():
    result = start(sheet(dexterity=11, speed=4), sheet())
    timed = edit(result, changes=[{"combatant": "a", "setStates": [{"name": "STUNNED", "rounds": 3}]}])
    assert phases_had(timed) == phases_had(result) - (1 + 4 + 1)
