"""What an Nth Edition sheet brings to a scene: Talents, weapons and Health. On No Shift, Green starts at 51."""

import pytest

from featroll import FeatrollError, Rules
from tests.scenes.playing import edit, kept, meters, options, states
from tests.scenes.test_nth import DOCKHAND, LUCKY, TWIN, asked, chance, play, start
from tests.support.calls import call, refusal

FENCER = TWIN | {"powers": [{"name": "Long Sword", "rank": "Excellent"}]}
ARCHER = DOCKHAND | {"powers": [{"name": "Bow", "rank": "Great"}]}


def first(result):
    return next(iter(options(result)))


@pytest.mark.parametrize(
    ("talent", "helped"),
    [
        ({"name": "Martial Arts"}, {"attack:strike:b", "attack:power0:b"}),
        ({"name": "long sword"}, {"attack:power0:b"}),
        ({"name": "Wrestling"}, {"grapple:b"}),
        ({"name": "Trip"}, {"trip:b"}),
        ({"name": "Wrestling", "appliesTo": ["DODGE", "SHOVE"]}, {"dodge", "shove:b"}),
        ({"name": "Martial Arts", "appliesTo": []}, set()),
        ({"name": "Martial Arts", "shift": None}, set()),
        ({"name": "Cooking"}, set()),
    ],
)
def test_a_talent_helps_what_it_says_or_is_named_for(talent, helped):
    result = start(FENCER | {"talents": [{"shift": 2} | talent]}, DOCKHAND)
    chances = {id: each["chance"] for id, each in options(result).items() if each["chance"] is not None}
    del chances["advantage"]
    assert chances == {id: 0.6 if id in helped else 0.5 for id in chances}  # Green starts at 41 on +2CS
    assert helped <= chances.keys()
    assert any(talent["name"] in step for step in result["steps"])


@pytest.mark.parametrize(
    ("further", "hits"),
    [(None, True), ({"pull": 0}, True), ({"talents": ["Boxing"]}, True), ({"talents": []}, False)],
)
def test_a_talent_counts_once_and_input_can_replace_it(further, hits):
    result = start(DOCKHAND | {"talents": [{"name": "Boxing", "shift": 2}]}, TWIN, auto="")
    for roll, expected in ((40, False), (41, hits)):
        after = play(play(result, "attack:strike:b", input=further), "pass", roll)
        assert after["events"][0]["success"] is expected


def test_a_talent_counts_on_auto():
    boxer = DOCKHAND | {"talents": [{"name": "Boxing", "shift": 2}]}
    assert meters(start(TWIN, boxer, rolls=[1, 9, 41, 41], auto="ab", maxRounds=1), "a")["Health"] == 35


@pytest.mark.parametrize(("health", "best"), [(60, "attack:strike:b"), (10, "attack:power0:b")])
def test_of_two_attacks_that_would_end_it_the_lighter_is_suggested(health, best):
    clubber = DOCKHAND | {"powers": [{"name": "Club", "rank": "Poor"}]}
    assert first(start(clubber, TWIN | {"health": health})) == best


@pytest.mark.parametrize(
    ("option", "further"),
    [
        ("attack:strike:b", {"pull": 30}),
        ("attack:strike:b", {"distinctions": LUCKY["distinctions"]}),
        ("ram:b", {"talents": ["Nothing"]}),
        ("shove:b", {"weightRank": "Beyond"}),
    ],
)
def test_a_pushed_actions_input_is_refused_before_the_push_can_open_a_prompt(option, further):
    pushing = play(start(LUCKY, TWIN), "push:might")
    assert refusal("scene.act", scene=kept(pushing), option=option, input=further, rolls=[50]).field.startswith("input")


def test_a_push_cannot_spend_the_drama_point_that_its_action_needs():
    pushing = play(start(LUCKY, TWIN, maxRounds=1), "push:might")
    result = play(pushing, "attack:strike:b", 50, input={"distinctions": ["Owes nobody"]})
    assert list(options(result)) == ["pass", "negative-success"]
    result = play(result, "pass", 41)  # the Invoke makes 41 a hit
    assert (meters(result, "b")["Health"], meters(result, "a")["Drama Points"]) == (35, 0)


def test_a_green_grab_costs_the_foe_a_panel_to_pick_up():
    result = start(DOCKHAND, FENCER, auto="")
    assert "grab:a" not in options(play(result, "pass"))
    result = play(play(result, "grab:b"), "pass", 51)
    assert (states(result, "b"), first(result)) == (["DISARMED"], "pick-up")
    assert "attack:power0:a" not in options(result)
    result = play(result, "pick-up", 1, 9)
    assert first(result) == "attack:power0:a"


def test_a_yellow_grab_takes_a_panel_to_ready():
    result = play(play(start(DOCKHAND, FENCER, auto=""), "grab:b"), "pass", 81)
    assert {"pick-up", "grab:a"} & options(result).keys() == {"grab:a"}
    result = play(result, "pass", 9, 1)
    assert "attack:power0@b:b" not in options(result)
    result = play(play(result, "ready"), "pass", 9, 1)
    result = play(play(result, "attack:power0@b:b"), "pass", 51)
    assert meters(result, "b")["Health"] == 60 - 35


def test_a_weapon_can_be_grabbed_back_or_picked_up_from_the_fallen():
    taken = play(play(start(DOCKHAND, FENCER, DOCKHAND, sides="aba", rolls=(9, 5, 1), auto=""), "grab:b"), "pass", 98)
    assert "ARMED" in states(taken, "a")
    back = play(play(taken, "grab:a"), "pass", 98)
    assert (states(back, "a"), states(back, "b")) == (["ACTED"], ["ACTED"])
    fallen = edit(taken, changes=[{"combatant": "a", "setStates": [{"name": "UNCONSCIOUS"}]}], rolls=[])
    assert first(fallen) == "pick-up"


def test_a_blue_grab_favors_its_target_alone():
    result = start(DOCKHAND, FENCER, TWIN, sides="abb", rolls=(9, 5, 1), auto="")
    result = play(play(play(result, "grab:b"), "pass", 1), "pass")  # they let the roll stand
    assert (asked(result)[1], chance(result, "attack:strike:a")) == ("b", 0.55)
    assert chance(play(result, "pass"), "attack:strike:a") == 0.5


@pytest.mark.parametrize("weight", [{}, {"weight": "90 lb"}, {"weightRank": "Stunning"}])
def test_a_shove_is_that_of_the_single_operation(weight):
    strong = DOCKHAND | {"attributes": DOCKHAND["attributes"] | {"might": "Amazing"}}
    result = play(play(start(strong, TWIN, auto=""), "shove:b", input=weight), "pass", 60)
    both = {"attacker": {"sheet": strong}, "target": {"sheet": TWIN}}
    alone = call("nth.shove", **both, **(weight or {"weightRank": "Typical"}), rolls=[60])
    assert result["events"][0]["detail"] == alone["summary"]


def test_a_shove_frees_whoever_its_target_holds():
    strong = DOCKHAND | {"attributes": DOCKHAND["attributes"] | {"might": "Amazing"}}
    result = start(strong, TWIN, DOCKHAND, sides="aba", rolls=(9, 1, 5), auto="b")
    result = edit(result, changes=[{"combatant": "c", "setStates": [{"name": "HELD", "other": "b"}]}], rolls=[])
    both = {"weight": "90 lb", "weightRank": "Poor"}
    assert refusal("scene.act", scene=kept(result), option="shove:b", input=both).field.startswith("input.weight")
    result = play(result, "shove:b", 60)
    assert (states(result, "b"), states(result, "c")) == (["SHOVED"], [])


@pytest.mark.parametrize(("rolls", "health"), [((86,), 60), ((31, 46), 30), ((31, 45), 60), ((30, 2), 30)])
def test_an_arrow_can_be_caught(rolls, health):
    """Good against Amazing is -7CS: Blue to 30, Green from 86. White puts the shot at +1CS, and Blue makes it hit."""
    result = play(start(ARCHER, TWIN, rolls=(9, 1), auto="", maxRounds=1), "attack:power0:b")
    assert chance(result, "catch") == 0.15
    result = call("scene.act", scene=kept(result), option="catch", rolls=list(rolls))
    while result["scene"]["prompt"]:
        result = call("scene.act", scene=kept(result), option="pass", rolls=result["dice"]["unused"])
    assert (meters(result, "b")["Health"], result["dice"]["unused"]) == (health, [])


@pytest.mark.parametrize(
    ("power", "further", "caught"),
    [
        ({"name": "Heat Ray"}, None, False),
        ({"name": "Discus", "aimedWith": "SHOOT", "catchIntensity": "Excellent"}, None, True),
        ({"name": "Bow"}, {"distance": "0 yards"}, False),
    ],
)
def test_only_a_missile_from_afar_can_be_caught(power, further, caught):
    result = start(DOCKHAND | {"powers": [power | {"rank": "Great"}]}, TWIN, auto="")
    assert ("catch" in options(play(result, "attack:power0:b", input=further))) is caught


def test_a_sheet_with_no_health_fights_only_by_a_house_formula(tmp_path):
    bare = {key: value for key, value in DOCKHAND.items() if key != "health"}
    cast = [{"id": id, "side": id, "character": {"sheet": sheet}} for id, sheet in (("a", bare), ("b", TWIN))]
    fields = {"game": "nth", "combatants": cast, "rolls": [9, 1]}
    error = refusal("scene.start", **fields)
    assert (error.field, "score-formulas" in error.detail) == ("combatants.0.character.sheet.health", True)
    file = tmp_path / "ours.toml"
    file.write_text('[nth.score-formulas]\nhealth = { sumOf = ["fighting", "might", "endurance"] }')
    result = Rules(house_rules=tmp_path).call("scene.start", fields | {"houseRules": "ours"})
    assert (meters(result, "a")["Health"], meters(result, "b")["Health"]) == (75, 60)
    file.write_text('[nth.score-formulas]\nhealth = { sumOf = ["luck"] }')
    with pytest.raises(FeatrollError, match="sumOf"):
        Rules(house_rules=tmp_path)
