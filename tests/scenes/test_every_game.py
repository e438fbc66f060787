"""What must hold for scenes in every game, over seeded random choices."""

import json
import random
from math import sqrt

import pytest

from featroll import FeatrollError, Rules
from tests.scenes.playing import CASTS, act, combatant, edit, kept, options, random_fight, two_sides, who
from tests.support.calls import call, refusal

every_game = pytest.mark.parametrize("game", CASTS)
ELSEWHERE = Rules()  # another replica, which shares no cache


@every_game
@pytest.mark.parametrize("seed", "abcd")
def test_every_fight_ends_and_is_sound_on_the_way(game, seed):
    for result in random_fight(game, seed):
        scene = result["scene"]
        standing = {each["side"] for each in scene["combatants"] if each["standing"]}
        assert all(event["summary"].isprintable() for event in result["events"])
        assert [each["id"] for each in scene["combatants"]] == [f"c{n}" for n in range(len(scene["combatants"]))]
        assert scene["winner"] is None or standing <= {scene["winner"]}
        if prompt := scene["prompt"]:
            assert all(each["chance"] is None or 0 <= each["chance"] <= 1 for each in prompt["options"])
            assert prompt["kind"] != "ACTION" or who(result, prompt["combatant"])["character"]["status"]["canAct"]
    assert scene["over"]
    assert len(standing) < 2 or scene["round"] == 6
    for each in scene["combatants"]:
        saved = call(f"{game}.saveCharacter", document=each["character"]["document"])["character"]
        assert saved["snapshot"] == each["character"]["snapshot"]


@every_game
@pytest.mark.parametrize("seed", "ef")
def test_every_offered_option_plays(game, seed):
    tried = set()
    for result in random_fight(game, seed, rounds=4):
        for id, option in options(result).items() if result["scene"]["prompt"] else ():
            if (key := (result["scene"]["prompt"]["combatant"], id)) not in tried:
                tried.add(key)
                after = act(result, id, seed=id, shift=int(option["takesShift"]))
                assert after["scene"]["document"] != result["scene"]["document"]
    assert len(tried) > 5


@every_game
def test_the_document_is_all_that_a_replica_needs(game):
    for result in random_fight(game, "g", rounds=3):
        assert ELSEWHERE.call("scene.show", {"scene": kept(result)})["scene"] == result["scene"]
        if result["scene"]["prompt"]:
            fields = {"option": next(iter(options(result))), "seed": "next"}
            by_snapshot = call("scene.act", scene={"snapshot": result["scene"]["snapshot"]}, **fields)
            assert ELSEWHERE.call("scene.act", {"scene": kept(result), **fields}) == by_snapshot


@every_game
def test_a_client_can_roll_just_the_dice_that_it_is_asked_for(game):
    cast = two_sides(game, CASTS[game][:2], auto=True)
    seeded = call("scene.start", combatants=cast, maxRounds=2, seed="h")
    dice, rolls = seeded["dice"]["rolls"], []
    while len(rolls) < len(dice):
        asked = refusal("scene.start", combatants=cast, maxRounds=2, rolls=rolls).as_dict()
        wanted = dice[len(rolls) : len(rolls) + asked["count"]]
        assert [die["sides"] for die in wanted] == [asked["sides"]] * asked["count"]
        assert asked["combatant"] in ("c0", "c1")
        assert asked["soFar"] == [event["summary"] for event in seeded["events"][: len(asked["soFar"])]]
        rolls += [die["value"] for die in wanted]
    assert asked["soFar"]
    assert call("scene.start", combatants=cast, maxRounds=2, rolls=rolls)["scene"] == seeded["scene"]


def test_a_request_for_dice_tells_only_what_is_news():
    result = call("scene.start", combatants=two_sides("faserip", CASTS["faserip"][:2]), rolls=[9, 1])
    result = act(act(result, "attack:blunt:c1"), "pass", rolls=[30])
    assert [event["action"] for event in result["events"]] == ["roll"]  # and Karma may now be spent
    changes = [{"combatant": id, "auto": True} for id in ("c0", "c1")]
    asked = refusal("scene.edit", scene=kept(result), changes=changes, rolls=[]).as_dict()
    whole = edit(result, changes=changes, seed="n")["events"]
    assert asked["soFar"] == [event["summary"] for event in whole[:3]]  # the two changes, and the miss


@every_game
def test_auto_is_the_first_option(game):
    by_itself = call("scene.start", combatants=two_sides(game, CASTS[game][:4], auto=True), maxRounds=3, seed="i")
    dice = [die["value"] for die in by_itself["dice"]["rolls"]]
    result = call("scene.start", combatants=two_sides(game, CASTS[game][:4]), maxRounds=3, rolls=dice)
    while result["scene"]["prompt"]:
        result = act(result, next(iter(options(result))), rolls=result["dice"]["unused"])
    assert result["dice"]["unused"] == []
    for played, automatic in zip(result["scene"]["combatants"], by_itself["scene"]["combatants"], strict=True):
        assert played | {"auto": True} == automatic


@every_game
def test_a_simulated_fight_is_the_one_that_start_plays(game):
    cast = two_sides(game, CASTS[game][:4], auto=True)
    scenes = [call("scene.start", combatants=cast, seed=f"j/{n}")["scene"] for n in range(6)]
    result = call("scene.simulate", combatants=cast, fights=6, seed="j")
    winners = [scene["winner"] for scene in scenes]
    assert {each["side"]: each["wins"] for each in result["sides"]} == {s: winners.count(s) for s in ("even", "odd")}
    assert result["draws"] == winners.count(None)
    assert result["meanRounds"] == sum(scene["round"] for scene in scenes) / 6
    for n, each in enumerate(result["combatants"]):
        assert each["standing"] == sum(scene["combatants"][n]["standing"] for scene in scenes) / 6


@every_game
def test_a_mirror_match_is_near_even(game):
    result = call("scene.simulate", combatants=two_sides(game, [CASTS[game][0]] * 2), fights=300, seed="k")
    even, odd = (each["wins"] for each in result["sides"])
    assert even + odd > result["fights"] / 2
    assert abs(even - odd) < 3.5 * sqrt(even + odd)


@every_game
def test_fifty_combatants_fit_in_a_request_and_the_document_does_not_grow(game):
    cast = two_sides(game, (CASTS[game] * 7)[:50], auto=True)
    early, late = (call("scene.start", combatants=cast, maxRounds=rounds, seed="l") for rounds in (2, 5))
    assert len(json.dumps({"scene": kept(late)})) < 256 * 1024
    assert len(late["scene"]["document"]) < 1.5 * len(early["scene"]["document"])


@every_game
def test_every_state_can_be_set_and_play_goes_on(game):
    result = call("scene.start", combatants=two_sides(game, CASTS[game][:3]), maxRounds=2, seed="m")
    for name in result["scene"]["stateNames"]:
        for id in ("c0", "c1"):
            if edited := with_state(result, id, {"name": name}):
                everyone = [{"combatant": f"c{n}", "auto": True} for n in range(3)]
                assert edit(edited, changes=everyone, seed=name)["scene"]["over"]


def with_state(result, id, state):
    """The scene with that state set, given whatever else it needs. None if it only follows from points."""
    try:
        return edit(result, changes=[{"combatant": id, "setStates": [state]}], seed="n")
    except FeatrollError as error:
        if error.code == "INTERNAL":
            raise error.__cause__ from None
        needed = error.field.rpartition(".")[2]
    return None if needed == "name" else with_state(result, id, state | {needed: {"amount": 1, "other": "c2"}[needed]})


@every_game
def test_anyone_can_leave_at_any_moment(game):
    chance = random.Random(game)
    for result in random_fight(game, "o", rounds=3):
        leaver = chance.choice(result["scene"]["combatants"])["id"]
        after = edit(result, remove=[leaver], seed="p")["scene"]
        assert leaver not in [each["id"] for each in after["combatants"]] + [
            each["combatant"] for each in after["order"]
        ]
        assert ELSEWHERE.call("scene.show", {"scene": {"document": after["document"]}})["scene"] == after


@pytest.mark.parametrize("game", sorted(CASTS.keys() - {"hero"}))  # a HERO sheet has a base for everything
def test_a_sheet_that_cannot_fight_is_refused_by_name(game):
    cast = [combatant(game, "a", "one", CASTS[game][0]), combatant(game, "b", "two", {"name": "Blank Page"})]
    error = refusal("scene.start", combatants=cast)
    assert error.field.startswith("combatants.1.character.sheet.")
    assert "Blank Page" in error.detail


@pytest.mark.parametrize(
    ("game", "word"), [("nth", "Page"), ("faserip", "round"), ("hero", "Turn"), ("aberrant", "turn")]
)
def test_a_scene_says_what_its_game_calls_a_round(game, word):
    assert call("scene.start", combatants=two_sides(game, CASTS[game][:2]), seed="w")["scene"]["roundWord"] == word
