"""Nth Edition fights on a map. Everyone is Good, so on No Shift Green starts at 51, Yellow at 81 and Red at 98."""

import pytest

from tests.scenes.playing import act, combatant, edit, from_stock, kept, meters, options, states, who
from tests.scenes.test_nth import asked, chance, play
from tests.scenes.test_nth_powers import first, wins
from tests.support.calls import call, refusal
from tests.systems.nth.test_powers import plain

AREA = 11 * 0.9144
ANN, BOB = plain("Ann"), plain("Bob")
FLIER = plain("Ann", ("Flight", "Good"), ("Force Blast", "Good"), health=60)
CAR = {"id": "car", "weight": "2 tons", "material": "steel"}


def at(areas, y=0, z=0):
    return {"x": areas * AREA, "y": y, "z": z}


def meet(sheet, foe, areas, *others, theirs=None, rolls=(9, 1), **fields):
    """Two players, a and b, that many Areas apart. a is to act."""
    cast = [
        combatant("nth", "a", "a", sheet, at=at(0)),
        combatant("nth", "b", "b", foe, **{"at": at(areas)} | (theirs or {})),
    ]
    return call("scene.start", combatants=[*cast, *others], rolls=list(rolls), **fields)


def areas_out(result, id):
    return round(who(result, id)["at"]["x"] / AREA, 1)


def actions(result):
    return {option["action"] for option in options(result).values()}


def test_two_brawlers_far_apart_close_in_and_are_even():
    result = meet(ANN, BOB, 300 / AREA)
    assert (first(result), actions(result) & {"attack", "ram", "grapple"}) == ("move:toward:b", set())
    assert 0.4 <= wins(ANN | {"health": 60}, BOB | {"health": 60}, 200, apart="300 m") <= 0.6


@pytest.mark.parametrize(("ground", "least"), [({"apart": "3 areas"}, 0.9), ({}, 0.8)])
def test_a_flier_with_a_blast_beats_an_equal(ground, least):
    assert wins(FLIER, BOB | {"health": 60}, **ground) >= least


def test_speed_grows_each_page():
    """Remarkable Might and Typical Endurance go 4, 8 and 8 Areas, so a foe 20 Areas off is reached in Page 3."""
    result = meet(plain("Ann", might="Remarkable", endurance="Typical"), BOB, 20)
    for reached in (4, 12):
        assert "ram:b" not in options(result)
        result = play(result, "move:toward:b")
        result = play(play(result, "pass") if asked(result)[1] == "a" else result, "pass", 9, 1)
        assert areas_out(result, "a") == reached
    assert (asked(result)[0], "ram:b" in options(result), "attack:strike:b" in options(result)) == (3, True, False)


def test_a_move_before_a_blow_is_a_free_action():
    assert [chance(meet(ANN, BOB, areas), "attack:strike:b") for areas in (0.1, 2.5)] == [0.5, 0.45]


@pytest.mark.parametrize(
    ("areas", "further", "lowest", "damage"),
    [(5, {}, 36, 25), (8, {}, 51, 25), (8, {"brace": "EARLIER"}, 41, 25), (5 / 11, {}, 51, 30)],
)
def test_range(areas, further, lowest, damage):
    """A Good beam, with Remarkable Shoot, is +3CS at 5 Areas and No Shift at 8. At 5 yards Fighting is rolled."""
    aimed = play(
        meet(plain("Ann", ("Laser", "Good"), shoot="Remarkable"), BOB, areas), "attack:power0:b", input=further
    )
    assert [meters(play(aimed, "pass", roll), "b")["Health"] for roll in (lowest - 1, lowest)] == [100, 100 - damage]


def test_cover():
    shooter = plain("Ann", "Laser")
    assert chance(meet(shooter, BOB, 5, theirs={"cover": "PARTIAL"}), "attack:power0:b") == 0.4
    assert "attack:power0:b" not in options(meet(shooter, BOB, 5, theirs={"cover": "FULL"}))


def test_a_ram_uses_the_real_distance():
    """Remarkable Might with Feeble armor, at 4 Areas into Great armor: the target takes 14 and the rammer 20."""
    result = meet(plain("Ann", might="Remarkable", armor="Feeble"), plain("Bob", armor="Great"), 4)
    result = play(play(result, "ram:b"), "pass", 51)
    assert (meters(result, "b")["Health"], meters(result, "a")["Health"]) == (86, 80)


def slam(might, **fields):
    result = play(
        play(meet(plain("Ann", might=might), plain("Bob", health=500), 0.1, **fields), "attack:strike:b"), "pass", 81
    )
    return play(play(result, "extra:slam", 50), "pass") if might != "Monstrous" else play(result, "extra:slam", 50)


@pytest.mark.parametrize(("might", "areas"), [("Remarkable", 8), ("Monstrous", 150)])
def test_someone_slammed_far_has_to_come_back(might, areas):
    result = slam(might)
    assert (areas_out(result, "b"), first(result), "attack" in actions(result)) == (areas + 0.1, "stand", False)


def test_a_thing_in_the_way_stops_a_slam_and_hurts():
    result = slam("Remarkable", things=[{"id": "wall", "material": "brick", "at": at(2)}])
    assert (areas_out(result, "b"), meters(result, "b")["Health"]) == (2, 500 - 40 - 25)


@pytest.mark.parametrize(
    ("might", "weight", "areas", "offered"),
    [
        ("Amazing", "2 tons", 5, True),
        ("Excellent", "2 tons", 5, False),
        ("Uncanny", "4 tons", 30, True),
        ("Uncanny", "4 tons", 31, False),
        ("Stunning", "4 tons", 1, False),
    ],
)
def test_who_can_throw_a_car_and_how_far(might, weight, areas, offered):
    result = meet(plain("Ann", might=might), BOB, areas, things=[CAR | {"weight": weight, "at": at(0)}])
    assert ("throw:car:b" in options(result)) is offered


def test_a_thrown_car_does_its_body_and_lands_by_its_target():
    result = meet(plain("Ann", might="Amazing"), BOB, 14, things=[CAR | {"at": at(0)}])
    assert (first(result), chance(result, "throw:car:b")) == ("throw:car:b", 0.35)
    result = play(play(result, "throw:car:b"), "pass", 66)
    assert (meters(result, "b")["Health"], result["scene"]["things"][0]["at"]) == (
        60,
        who(result, "b")["at"] | {"x": pytest.approx(14 * AREA, abs=0.01)},
    )


def test_a_held_foe_is_thrown_at_another():
    cy = combatant("nth", "c", "b", plain("Cy"), at=at(3))
    result = meet(plain("Ann", might="Remarkable"), BOB, 0.1, cy, rolls=(9, 1, 5))
    result = edit(result, changes=[{"combatant": "b", "setStates": [{"name": "HELD", "other": "a"}]}])
    result = play(play(result, "throw:b:c"), "pass", 66)
    assert ([meters(result, id)["Health"] for id in "bc"], states(result, "b"), areas_out(result, "b")) == (
        [60, 60],
        ["PRONE"],
        3.1,
    )


def test_a_thing_breaks_when_damage_past_its_body_uses_up_its_health():
    wall = [{"id": "wall", "material": "brick", "at": at(0)}]
    assert "break" not in actions(meet(ANN, BOB, 20, things=wall))
    result = play(meet(plain("Ann", might="Remarkable"), BOB, 20, things=wall), "break:wall")
    assert result["scene"]["things"][0]["damage"] == 15
    assert play(play(result, "pass", 9, 1), "break:wall")["scene"]["things"] == []


def test_a_flier_who_is_knocked_out_falls():
    """A fall of 200 yards ends in Page 3, and the ground sends back no more than its own strength."""
    friend = combatant("nth", "c", "b", plain("Cy"), at=at(500))
    result = meet(ANN, FLIER, 50, friend, theirs={"at": at(50, z=200 * 0.9144)}, rolls=(9, 1, 5))
    result = edit(result, changes=[{"combatant": "b", "setStates": [{"name": "UNCONSCIOUS"}]}])
    heights = {}
    while (page := asked(result)[0]) < 4:
        result = act(result, "pass", seed="1")
        heights[page] = round(who(result, "b")["at"]["z"] / 0.9144)
    assert (heights, meters(result, "b")["Health"]) == ({1: 155, 2: 65, 3: 0}, 30)


def test_a_zone_takes_in_friends_and_is_not_suggested_near_a_bystander():
    bomber, friend = plain("Ann", ("Explosion", "Great")), {"side": "a", "at": at(-3)}
    assert first(meet(bomber, BOB, 1)) == "attack:power0:b"
    result = meet(
        bomber, BOB, 1, combatant("nth", "c", sheet=plain("Cy"), role="BYSTANDER", **friend), theirs={"auto": True}
    )
    assert first(result) != "attack:power0:b"
    assert options(result)["attack:power0:b"]["label"].endswith("that also takes in Cy")
    result = act(result, "attack:power0:b", rolls=[51, 51, 30])
    assert [meters(result, id)["Health"] for id in "abc"] == [100, 70, 70]


def test_a_player_may_dive_out_of_a_zone():
    result = play(meet(plain("Ann", ("Explosion", "Great")), BOB, 2.8), "attack:power0:b")
    result = play(result, "dive", 56, 9, 1)
    assert (meters(result, "b")["Health"], areas_out(result, "b") > 3) == (100, True)


def test_a_hazard_hurts_whoever_fails_agility_and_does_not_resist_it():
    fire = [{"id": "fire", "at": at(0), "radius": "5 areas", "intensity": "burning house"}]
    result = meet(plain("Ann", "Resistance to Fire"), BOB, 1, theirs={"orders": {"spend": "NEVER"}}, hazards=fire)
    result = play(play(play(result, "pass"), "pass", 55), "pass", 9, 1)
    assert (meters(result, "a")["Health"], meters(result, "b")["Health"]) == (100, 70)


def test_a_hostage_is_no_target_and_is_worth_a_drama_point():
    hostage = combatant("nth", "h", "b", plain("Clerk", health=5), role="BYSTANDER", at=at(0.1))
    result = meet(ANN | {"dramaPoints": 0}, BOB, 1, hostage)
    assert {option["action"] for option in options(result).values() if option["target"] == "h"} == {"rescue"}
    result = play(play(result, "rescue:h"), "concede")
    assert (result["scene"]["winner"], states(result, "h")) == ("a", ["RESCUED"])
    (earned,) = result["scene"]["followUps"]
    assert call(earned["operation"], **earned["input"])["dramaPoints"] == 1


def test_balance_says_how_many_thugs_are_a_fair_fight():
    cast = [from_stock("nth", "hero", "A", "Alley Wren"), from_stock("nth", "thug", "B", "Thug")]
    result = call("scene.balance", game="nth", combatants=cast, vary="thug", fights=40, seed="1")
    assert 2 <= result["count"] <= 5


def test_elongation_reaches_without_moving():
    result = meet(plain("Ann", "Elongation"), BOB, 5)
    assert (options(result)["attack:strike:b"]["to"], chance(result, "attack:strike:b")) == (None, 0.5)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"things": [CAR | {"material": "stele"}]}, "things.0.material"),
        ({"hazards": [{"id": "gas", "radius": "1 area", "intensity": "Amazzing"}]}, "hazards.0.intensity"),
    ],
)
def test_an_unknown_material_or_intensity_is_refused(fields, field):
    error = refusal("scene.edit", scene=kept(meet(ANN, BOB, 1)), **fields)
    assert (error.field, bool(error.suggestions)) == (field, True)
