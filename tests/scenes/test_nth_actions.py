"""The Nth Edition's own kinds of action. Everyone is Good, so on No Shift Green starts at 51 and Yellow at 81."""

import pytest

from tests.scenes.playing import kept, meters, options, states
from tests.scenes.test_nth import asked, chance, play, start
from tests.support.calls import call, refusal
from tests.systems.nth.test_powers import plain

ANN, BOB, CY = plain("Ann"), plain("Bob"), plain("Cy")


def test_a_feat_rolls_any_power_against_any_intensity():
    sheet, given = plain("Ann", "Juggling"), {"ability": "juggling", "intensityName": "burning house"}
    result = start(sheet, BOB, auto="")
    event = play(result, "feat", 51, input=given)["events"][0]
    single = call("nth.feat", character={"sheet": sheet}, **given, rolls=[51])
    assert (event["power"], event["color"], single["color"]) == ("Juggling", "YELLOW", "YELLOW")  # +6CS
    error = refusal("scene.act", scene=kept(result), option="feat", input={"ability": "jugling"})
    assert (error.field, error.suggestions) == ("input.ability", ["Juggling"])


def test_an_advantage_gives_a_friend_a_free_invoke():
    result = start(ANN, BOB, CY, sides="aba", rolls=(9, 1, 5))
    result = play(result, "advantage", 76)  # Yellow at +1CS
    assert {"ADVANTAGE", "FREE_INVOKES"} <= set(states(result, "a"))
    result = play(play(result, "attack:strike:b", 41), "invoke:advantage:a")
    assert (meters(result, "b")["Health"], "FREE_INVOKES" in states(result, "a")) == (75, False)


@pytest.mark.parametrize(("roll", "remains", "past"), [(46, True, True), (96, False, False)])
def test_only_red_overcomes_an_advantage_for_good(roll, remains, past):
    result = play(play(start(ANN, BOB, auto=""), "advantage", 46), "overcome:a", roll, 9, 1)
    assert ("ADVANTAGE" in states(result, "a"), "PAST" in states(result, "b")) == (remains, past)


def test_a_mob_is_one_obstacle():
    result = start(ANN, BOB, auto="", hazards=[{"id": "mob", "name": "the mob", "intensity": "Good"}])
    assert play(result, "overcome:mob", 98, input={"ability": "Fighting"})["scene"]["hazards"] == []
    held_off = play(play(play(result, "overcome:mob", 51), "pass", 50), "pass", 9, 1)  # only Bob rolls against it
    assert (meters(held_off, "a")["Health"], meters(held_off, "b")["Health"]) == (100, 75)


def test_a_hipshot_takes_their_panel_before_the_attack():
    result = play(start(ANN, BOB, CY, sides="aba", auto="c", rolls=(9, 1, 5)), "attack:strike:b")
    result = play(result, "hipshot")
    assert (asked(result), chance(result, "attack:strike:a")) == ((1, "b", "ACTION"), 0.4)  # two places: -2CS
    result = play(play(play(result, "attack:strike:a"), "pass", 61, 51), "pass", 30, 9, 1, 5)
    assert (meters(result, "a")["Health"], meters(result, "b")["Health"], asked(result)) == (75, 75, (2, "a", "ACTION"))


def test_a_hipshot_that_fells_the_attacker_stops_the_attack():
    result = play(play(start(ANN | {"health": 20}, BOB, auto=""), "attack:strike:b"), "hipshot")
    result = play(play(result, "attack:strike:a"), "pass", 56, 100)
    assert (meters(result, "b")["Health"], result["scene"]["winner"]) == (100, "b")


def test_a_split_attack_is_the_books_example():
    """Remarkable over three is Poor, to hit and for damage."""
    strong = plain("Ann", fighting="Remarkable", might="Remarkable")
    result = start(strong, BOB, CY, plain("Di"), sides="abbb", auto="cd", rolls=(9, 5, 3, 1))
    assert options(result)["split:strike"]["label"] == "Split a blow among Bob and Cy, for 25 damage each"
    result = play(play(result, "attack:strike:b", input={"also": ["c", "d"]}), "pass", 61, 61, 61)
    assert [meters(result, id)["Health"] for id in "bcd"] == [85] * 3


def test_a_dive_for_cover_puts_a_wall_in_the_way():
    wall = [{"id": "wall", "material": "brick"}]
    result = play(start(plain("Ann", "Laser"), BOB, auto="", things=wall), "attack:power0:b")
    assert chance(result, "dive") == 0.45  # 5 yards is one rank of distance
    result = play(result, "dive", 56, 61, 9, 1)  # the Dodge is worth -2CS
    assert (meters(result, "b")["Health"], result["scene"]["things"]) == (100 - (60 - 25 - 25), [])
    assert "PRONE" in states(result, "b")
