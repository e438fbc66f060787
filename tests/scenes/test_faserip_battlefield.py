"""The battlefield in the Advanced Set, worked out by hand from the tables. An area is 40.2336 meters."""

import json

import pytest

from tests.scenes.playing import FIGHTS, act, edit, kept, meters, options, states, who
from tests.scenes.test_faserip import A_FIRST, asked, fighter, play, said, start
from tests.scenes.test_faserip_powers import powered
from tests.support.calls import call, refusal

AREA = 40.2336
CAR = {"id": "car", "name": "a car", "at": {"x": 1, "y": 0}, "weight": "2 tons", "material": "steel"}


def at(combatant, x, z=0, **more):
    return combatant | {"at": {"x": x, "y": 0, "z": z}, **more}


def x_of(result, id):
    return who(result, id)["at"]["x"]


def actions(result):
    return {option["action"] for option in options(result).values()}


def first(result):
    return next(iter(options(result)))


def odds(*cast, **fields):
    return call("scene.simulate", combatants=list(cast), fights=150, seed="odds", **fields)["sides"][0]


def test_two_brawlers_far_apart_close_in_and_win_half_each():
    result = start(fighter("a"), fighter("b"), apart="300 m")
    assert (first(result), actions(result) & {"attack", "attacks", "grapple"}) == ("move:toward:b", set())
    even = odds(fighter("a"), fighter("b"), apart="300 m")
    assert even["low"] < 0.5 < even["high"]


@pytest.mark.parametrize("ground", [{}, {"apart": "2 m"}, {"apart": "3 areas"}])
def test_a_flier_with_a_blast_beats_an_equal_with_neither(ground):
    assert odds(powered("a", ("Flight", "Rm"), ("Energy Blast", "Ex")), fighter("b"), **ground)["chance"] >= 0.9


def test_a_grand_slam_by_amazing_strength_is_eight_areas_and_they_have_to_come_back():
    result = start(at(fighter("a", abilities={"strength": "Am"}), 0), at(fighter("b"), 1))
    result = play(play(result, "attack:blunt:b"), "pass", 66, 45)
    assert x_of(result, "b") == pytest.approx(1 + 8 * AREA, abs=0.01)
    assert (first(result), "attack" in actions(result)) == ("move:toward:a", False)


def test_a_slam_into_a_wall_is_a_charge_against_it():
    """Good Endurance and one area come to 12. Brick stops 10 of that, which comes back on them."""
    wall = {"id": "wall", "name": "a wall", "at": {"x": 10, "y": 0}, "material": "brick"}
    result = start(at(fighter("a"), 0), at(fighter("b"), 1), things=[wall])
    result = play(play(result, "attack:blunt:b"), "pass", 66, 46)
    assert (x_of(result, "b"), meters(result, "b")["Health"], result["scene"]["things"]) == (10, 40, [])


def test_amazing_strength_throws_a_car_at_a_penalty_and_excellent_is_not_offered_it():
    def thrower(strength, areas):
        hero = fighter("a", abilities={"strength": strength, "agility": "Rm"})
        return start(at(hero, 0), at(fighter("b", auto=True), areas * AREA), things=[CAR])

    assert "throw" not in actions(thrower("Ex", 1)) | actions(thrower("Am", 6.1))
    result = thrower("Am", 4)
    assert options(result)["throw:car:b"]["chance"] == 0.5  # Remarkable at -3CS is Typical
    assert "30 damage" in act(result, "throw:car:b", rolls=[51, 1, *A_FIRST])["events"][0]["summary"]


def test_a_foe_three_areas_off_is_punched_in_the_second_round():
    result = start(at(fighter("a", abilities={"endurance": "Ex"}), 0), at(fighter("b"), 3 * AREA))
    assert "attack:blunt:b" not in options(result)
    result = play(play(result, "move:toward:b"), "pass", *A_FIRST)
    assert (x_of(result, "a"), "attack:blunt:b" in options(result)) == (pytest.approx(2 * AREA, abs=0.01), True)


def test_a_good_power_at_six_areas_is_two_columns_down():
    result = start(at(powered("a", ("Force Blast", "Gd")), 0), at(fighter("b"), 6 * AREA))
    assert options(result)["attack:power-force-blast:b"]["chance"] == 0.45  # Good at -2CS is Poor


def test_a_charge_of_two_areas_into_good_armor():
    cast = at(fighter("a", abilities={"endurance": "Ex"}), 0), at(powered("b", ("Body Armor", "Gd")), 2 * AREA)
    result = play(play(start(*cast), "attack:charge:b"), "pass", 31)
    assert "on Incredible (40)" in said(result)[0]
    assert (meters(result, "a")["Health"], meters(result, "b")["Health"]) == (70, 56)


def test_a_flier_gains_their_walking_pace_each_round_up_to_their_air_speed():
    flier = powered("a", ("Flight", "Rm"), abilities={"endurance": "Am"})
    result, flown = start(at(flier, 0, 50), at(fighter("b"), -1)), []
    for _ in range(6):
        before, result = x_of(result, "a"), play(play(result, "move:away"), "pass", *A_FIRST)
        flown.append(round((x_of(result, "a") - before) / AREA))
    assert flown == [3, 6, 9, 12, 15, 15]


def test_a_flier_who_is_knocked_out_falls():
    """Five floors take two rounds, and do the Good Endurance number and 2 a floor."""
    cast = at(powered("a", ("Psionic Attack", "Am")), 0), at(powered("b", ("Flight", "Gd"), auto=True), 0, 23)
    result = act(act(start(*cast), "attack:power-psionic-attack:b", rolls=[1, 9]), "pass", seed="s")
    while result["scene"]["prompt"]:
        result = act(result, "pass", seed="s")
    assert (who(result, "b")["at"]["z"], meters(result, "b")["Health"]) == (0, 50)


@pytest.mark.parametrize(("cover", "chance"), [("NONE", 0.55), ("PARTIAL", 0.45), ("FULL", None)])
def test_cover(cover, chance):
    result = start(at(powered("a", ("Force Blast", "Gd")), 0), at(fighter("b"), 100, cover=cover))
    assert options(result).get("attack:power-force-blast:b", {}).get("chance") == chance


def test_a_thing_is_broken_by_a_strength_feat_against_its_material():
    result = start(at(fighter("a", abilities={"strength": "Rm"}), 0), at(fighter("b"), 100), things=[CAR])
    assert [len(play(result, "break:car", roll)["scene"]["things"]) for roll in (65, 66)] == [1, 0]
    error = refusal("scene.start", combatants=[fighter("a"), fighter("b")], things=[CAR | {"material": "stele"}])
    assert (error.field, error.suggestions[0]) == ("things.0.material", "steel")


def test_a_held_foe_is_thrown_at_another():
    result = start(at(fighter("a"), 0), at(fighter("b"), 1), at(fighter("c", side="b"), 30))
    result = edit(result, changes=[{"combatant": "b", "setStates": [{"name": "HELD", "other": "a"}]}])
    result = play(play(result, "throw:held:b:c"), "pass", 46)
    assert [meters(result, id)["Health"] for id in "bc"] == [50, 50]
    assert (x_of(result, "b"), "HELD" in states(result, "b")) == (30, False)


def test_a_hazard_hurts_all_but_the_resistant():
    fire = {"id": "fire", "name": "the flames", "at": {"x": 0, "y": 0}, "radius": "5 m", "intensity": "Excellent"}
    result = start(at(fighter("a"), 0), at(powered("b", ("Resistance to Fire", "Ex")), 1), hazards=[fire])
    assert first(result) == "move:out:fire"
    result = play(play(result, "pass"), "pass", *A_FIRST)
    assert [meters(result, id)["Health"] for id in "ab"] == [50, 70]


def test_a_knife_is_thrown_only_once():
    thug = at(fighter("a", weapons=[{"name": "Knife"}, {"name": "Shuriken"}]), 0)
    result = start(thug, at(powered("b", ("Flight", "Rm")), 0, z=20, orders={"react": "NEVER"}))
    result = play(play(result, "attack:weapon-knife-thrown:b", 1), "pass", *A_FIRST)
    assert [id for id in options(result) if id.startswith("attack:weapon")] == ["attack:weapon-shuriken:b"]
    returned = edit(result, changes=[{"combatant": "a", "clearStates": ["WEAPON_THROWN"]}])
    assert "attack:weapon-knife-thrown:b" in options(returned)


def test_a_swimmer_is_safe_in_a_flood():
    flood = {"id": "flood", "name": "the flood", "at": {"x": 0, "y": 0}, "radius": "5 m", "intensity": "Excellent"}
    result = start(at(fighter("a"), 0), at(powered("b", ("Swimming", "Gd")), 1), hazards=[flood])
    result = play(play(result, "pass"), "pass", *A_FIRST)
    assert [meters(result, id)["Health"] for id in "ab"] == [50, 70]


def test_a_hostage_is_never_suggested_nor_caught_and_can_be_carried_clear():
    hostage = at(fighter("h", side="a"), 32, role="BYSTANDER")
    cast = at(powered("a", ("Explosion", "Am")), 0), at(fighter("b", health=20, auto=True), 30), hostage
    result = start(*cast)
    assert "explosion" not in first(result)
    assert "catching H too" in options(result)["attack:power-explosion:b"]["label"]
    assert meters(act(result, "attack:power-explosion:b", rolls=[46, 99, 5]), "h")["Health"] == 20
    assert "RESCUED" in states(act(result, "rescue:h", seed="s"), "h")
    won = act(result, "attack:blunt:b", rolls=[36, 99, 5])
    assert (won["scene"]["winner"], won["scene"]["prompt"]) == ("a", None)


def test_a_hero_against_a_gang_has_few_options_and_a_fair_number():
    thug = fighter("thug", abilities={"fighting": "Ty", "strength": "Ty"}, health=20)
    cast = [fighter("a"), thug | {"count": 10}]
    assert len(options(start(*cast, apart="10 m"))) <= 25
    fair = call("scene.balance", combatants=[cast[0], thug], vary="thug", fights=40, seed="fair")
    assert 3 <= fair["count"] <= 7  # a blow fells a thug two times in three, and a thug does 3 a round


def test_a_move_too_far_names_its_field():
    result = start(at(fighter("a"), 0), at(fighter("b"), 300))
    error = refusal("scene.act", scene=kept(result), option="move:toward:b", input={"to": {"x": 81, "y": 0}})
    assert error.field == "input.to"
    assert asked(play(result, "move:toward:b", input={"to": {"x": 40, "y": 0}})) == (1, "a", "ACTION")


@pytest.mark.parametrize("name", ["bank-robbery", "flying-villain", "burning-building"])
def test_the_example_scenes_play_to_a_winner_and_no_bystander_dies(name):
    fight = json.loads((FIGHTS / f"{name}.json").read_text("utf-8"))
    result = call("scene.simulate", **fight, fights=10, seed="comic")
    bystanders = {each["id"] for each in fight["combatants"] if each.get("role")}
    assert result["draws"] == 0
    assert [each["died"] for each in result["combatants"] if each["id"] in bystanders] == [0] * len(bystanders)
