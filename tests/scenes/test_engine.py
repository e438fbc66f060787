"""The turn loop's own behavior. Aberrant stands in for any game, since its fights are the simplest to follow."""

import json
from math import sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from featroll import FeatrollError, Rules
from featroll.core.limits import Limits
from featroll.runner.local import LocalRunner
from featroll.runner.registry import find_operation
from featroll.scenes.simulation import wilson_interval
from tests.scenes.playing import CASTS, act, combatant, edit, kept, meters, options, states, two_sides, who
from tests.support.calls import by_graphql, by_library, by_rest, call, refusal
from tests.support.programs import ROOT

DOCKHAND = CASTS["aberrant"][0]
TRIO = two_sides("aberrant", [DOCKHAND | {"name": name} for name in ("Ash", "Birch", "Cedar")])
PUNCH = "attack:brawl:c1"


@pytest.fixture
def opening():
    """Ash is to act, then Birch, then Cedar, who is on Ash's side."""
    return call("scene.start", combatants=TRIO, rolls=[9, 5, 1])


def prompted(result):
    prompt = result["scene"]["prompt"]
    return prompt and (prompt["combatant"], prompt["kind"])


def test_the_order_shows_whose_turn_it_is(opening):
    order = act(opening, "pass")["scene"]["order"]
    assert [(turn["combatant"], turn["done"]) for turn in order] == [("c0", True), ("c1", False), ("c2", False)]


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"option": "attack:brawl:c2"}, "option"),
        ({"option": "pass", "shift": 1}, "shift"),
        ({"option": "pass", "input": {"rote": True}}, "input"),
        ({"option": PUNCH, "input": {"roat": True}}, "input.roat"),
    ],
)
def test_only_what_is_on_offer_is_taken(opening, fields, field):
    error = refusal("scene.act", scene=kept(opening), **fields)
    assert (error.code, error.field) == ("INVALID_INPUT", field)


def test_a_shift_outlives_the_reaction_that_follows_it(opening):
    reacting = act(opening, PUNCH, shift=2)
    assert prompted(reacting) == ("c1", "REACTION")
    asked = refusal("scene.act", scene=kept(reacting), option="pass", rolls=[]).as_dict()
    assert (asked["combatant"], asked["count"]) == ("c0", 3 + 2 - 2 + 2)  # Strength, Brawl, Defense and the shift


@pytest.mark.parametrize(
    ("combatants", "field"),
    [
        ([TRIO[0], TRIO[2]], "combatants"),
        ([TRIO[0], TRIO[1] | {"id": "c0"}], "combatants.1.id"),
        ([TRIO[0], combatant("hero", "h", "odd", {"name": "H"})], "combatants.1.character"),
        (two_sides("vv", [{"name": "A"}, {"name": "B"}]), "combatants.0.character"),
        ([each | {"character": {"sheet": DOCKHAND}} for each in TRIO], "game"),
        ([TRIO[0], TRIO[1] | {"character": {"document": "{}"}}], "combatants.1.character.document"),
    ],
)
def test_a_line_up_that_cannot_fight_is_refused(combatants, field):
    error = refusal("scene.start", combatants=combatants)
    assert (error.code, error.field) == ("INVALID_INPUT", field)


def test_a_character_goes_in_in_any_form(opening):
    whole = call("aberrant.saveCharacter", document=TRIO[0]["character"]["document"])["character"]
    for form in (whole, who(opening, "c0")["character"], {"snapshot": whole["snapshot"]}, {"sheet": whole["sheet"]}):
        again = call("scene.start", combatants=[TRIO[0] | {"character": form}, *TRIO[1:]], rolls=[9, 5, 1])
        assert again["scene"] == opening["scene"]


def test_the_last_round_ends_it_and_the_judge_can_add_more():
    result = call("scene.start", combatants=TRIO, maxRounds=1, rolls=[9, 5, 1])
    for _ in TRIO:
        result = act(result, "pass")
    assert (result["scene"]["over"], result["scene"]["winner"], prompted(result)) == (True, None, None)
    assert refusal("scene.act", scene=kept(result), option="pass").field == "option"
    longer = edit(result, maxRounds=2)
    assert (longer["scene"]["over"], longer["scene"]["round"], prompted(longer)) == (False, 2, ("c0", "ACTION"))


def test_removing_whoever_is_to_act_passes_the_turn_on(opening):
    assert prompted(edit(opening, remove=["c0"])) == ("c1", "ACTION")
    assert prompted(edit(act(opening, "pass"), remove=["c0"])) == ("c1", "ACTION")
    assert edit(opening, remove=["c1"])["scene"]["winner"] == "even"


def test_a_newcomer_reopens_a_fight_that_was_won(opening):
    won = edit(opening, changes=[{"combatant": "c1", "setStates": [{"name": "incapacitated"}]}])
    assert (won["scene"]["winner"], who(won, "c1")["character"]["status"]["canAct"]) == ("even", False)
    again = edit(won, add=[combatant("aberrant", "late", "odd", DOCKHAND)], seed="a")
    assert (again["scene"]["over"], again["scene"]["winner"], prompted(again)) == (False, None, ("c0", "ACTION"))


def test_a_state_that_the_judge_times_ends_with_its_round(opening):
    result = edit(opening, changes=[{"combatant": "c2", "setStates": [{"name": "Immobilized", "rounds": 1}]}])
    assert "until the end of turn 1" in str(who(result, "c2")["states"])
    while result["scene"]["round"] == 1:
        result = act(result, "pass")
    assert "IMMOBILIZED" not in states(result, "c2")


def test_an_edit_in_the_middle_of_an_action_keeps_it_and_repeats_no_event(opening):
    reacting = act(opening, PUNCH)
    hurt = {"sheet": DOCKHAND | {"name": "Birch", "damage": 2}}
    edited = edit(reacting, changes=[{"combatant": "c1", "character": hurt}], rolls=[])
    assert prompted(edited) == ("c1", "REACTION")
    assert [event["action"] for event in edited["events"]] == ["edit"]
    assert meters(act(edited, "pass", rolls=[8, 1, 1]), "c1")["Health"] == 7 - 2 - 1


def test_the_judge_can_end_a_fight_or_hand_it_to_auto(opening):
    ended = edit(act(opening, PUNCH), end=True, rolls=[])["scene"]
    assert (ended["over"], ended["winner"], ended["prompt"]) == (True, None, None)
    everyone = [{"combatant": each["id"], "auto": True} for each in TRIO]
    assert edit(act(opening, PUNCH), changes=everyone, seed="b")["scene"]["winner"]


def test_a_saved_step_that_no_longer_plays_as_it_did_asks_before_it_rolls(opening):
    stored = json.loads(act(opening, PUNCH)["scene"]["document"])
    stored["replies"].append({"combatant": "c1", "option": "pass"})  # as if the roll had once come later
    shown = call("scene.show", scene={"document": json.dumps(stored)})
    assert list(options(shown)) == ["continue"]
    assert meters(act(shown, "continue", rolls=[8, 8, 1]), "c1")["Health"] == 7 - 2


def test_a_scene_keeps_its_house_rules(tmp_path):
    (tmp_path / "gritty.toml").write_text("[aberrant.modifiers]\ndodgeMultiplier = { value = 3 }")
    rules = Rules(tmp_path)
    result = rules.scene.start(combatants=TRIO, rolls=[9, 5, 1], house_rules="gritty")
    result = rules.scene.act(scene=result.scene, option=PUNCH, shift=4)
    result = rules.scene.act(scene=result.scene, option="dodge", rolls=[1] * 10)
    assert len(result.dice.rolls) == 3 + 2 + 4 - 2 * 3


def test_a_scene_keeps_the_default_house_rules_or_the_lack_of_any(tmp_path):
    (tmp_path / "default.toml").write_text("[aberrant.modifiers]\ndodgeMultiplier = { value = 3 }")
    housed, plain = Rules(tmp_path), Rules()
    began_plain = plain.scene.start(combatants=TRIO, rolls=[9, 5, 1])
    result = housed.scene.act(scene=began_plain.scene, option=PUNCH, shift=4)
    assert len(housed.scene.act(scene=result.scene, option="dodge", rolls=[1] * 10).dice.rolls) == 3 + 2 + 4 - 2 * 2
    with pytest.raises(FeatrollError, match='houseRules: The scene began under the house rules "default"'):
        plain.scene.show(scene=housed.scene.start(combatants=TRIO, rolls=[9, 5, 1]).scene)


def test_a_long_fight_pauses_and_comes_out_as_it_would_have():
    cast = [each | {"auto": True} for each in TRIO]
    whole = call("scene.start", combatants=cast, seed="long")
    runner = LocalRunner(None, Limits(max_scene_dice=10))
    fields = {"combatants": cast, "rolls": [die["value"] for die in whole["dice"]["rolls"]]}
    result = runner.run(find_operation("scene.start"), fields)
    told, calls = list(result.events), 1
    while result.scene.prompt:
        scene = {"document": result.scene.document}
        assert list(options(call("scene.show", scene=scene))) == ["continue"]
        result = runner.run(
            find_operation("scene.act"), {"scene": scene, "option": "continue", "rolls": result.dice.unused}
        )
        told, calls = told + result.events, calls + 1
    assert calls > 2
    assert [event.summary for event in told] == [event["summary"] for event in whole["events"]]
    assert json.loads(result.scene.document) == json.loads(whole["scene"]["document"]) | {"move": result.scene.move}


def test_only_what_joins_a_scene_is_measured():
    size = sum(len(each["character"]["document"]) for each in TRIO)
    runner = LocalRunner(None, Limits(max_scene_bytes=size))
    scene = runner.run(find_operation("scene.start"), {"combatants": TRIO, "rolls": [9, 5, 1]}).scene
    with pytest.raises(FeatrollError, match="add: The combatants' sheets have too many bytes"):
        runner.run(
            find_operation("scene.edit"), {"scene": {"document": scene.document}, "add": [TRIO[0] | {"id": "x"}]}
        )
    everyone = [{"combatant": each["id"], "auto": True} for each in TRIO]
    fields = {"scene": {"document": scene.document}, "changes": everyone, "seed": "a"}
    assert runner.run(find_operation("scene.edit"), fields).scene.winner


@settings(max_examples=100)
@given(data=st.data())
def test_a_document_that_was_tampered_with_is_played_or_refused(data):
    game = data.draw(st.sampled_from(list(CASTS)))
    stored = json.loads((ROOT / f"tests/fixtures/scenes/{game}-1.json").read_text("utf-8"))
    place = stored
    while isinstance(place[key := data.draw(st.sampled_from(keys_of(place)))], dict | list) and place[key]:
        place = place[key]
    place[key] = data.draw(st.sampled_from([0, -1, 7, 1000, 1_000_000, "c1", "END_ROUND", "x", True, None, []]))
    everyone = [{"combatant": f"c{n}", "auto": True} for n in range(4)]
    try:
        result = call("scene.edit", scene={"document": json.dumps(stored)}, changes=everyone, seed="c")
    except FeatrollError as error:
        assert error.code != "INTERNAL", repr(error.__cause__)
    else:
        assert result["scene"]["over"]


def keys_of(place):
    return [key for key in place if key != "character"] if isinstance(place, dict) else range(len(place))


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("game", CASTS)
def test_a_saved_scene_opens_whole_and_plays_on(game, version, client, strawberry_client):
    """Never change these fixtures. Each was saved in the middle of an action."""
    document = (ROOT / f"tests/fixtures/scenes/{game}-{version}.json").read_text("utf-8").strip()
    shown = call("scene.show", scene={"document": document})
    then, now = json.loads(document), json.loads(shown["scene"]["document"])
    for key in ("dice", "replies", "order", "round"):
        assert now.get(key) == then.get(key)
    assert [each["character"] for each in now["fighters"]] == [each["character"] for each in then["fighters"]]
    assert now.get("edits") == then.get("edits")
    latest = [then, *then.get("edits", [])][-1]["fighters"]
    for combatant_now, fighter in zip(shown["scene"]["combatants"], latest, strict=True):
        assert combatant_now["name"] == fighter.get("called", combatant_now["name"])
        assert {each["name"] for each in fighter.get("states", [])} <= set(states(shown, combatant_now["id"]))
    assert shown["scene"]["prompt"]["kind"] != "ACTION"
    fields = {"scene": {"document": document}, "option": next(iter(options(shown))), "seed": "d"}
    played = by_library("scene.act", fields)
    assert played["scene"]["document"] != document
    assert by_rest(client, "scene.act", fields) == by_graphql(client, "scene.act", fields) == played
    assert by_graphql(strawberry_client, "scene.act", fields) == played


def test_a_simulation_that_meets_the_work_limit_answers_with_what_it_finished():
    runner, simulate = LocalRunner(None, Limits(max_simulation_steps=2000)), find_operation("scene.simulate")
    cut_short = runner.run(simulate, {"combatants": TRIO, "fights": 1_000_000, "seed": "e"})
    assert not cut_short.complete
    assert "work limit" in cut_short.summary
    assert runner.run(simulate, {"combatants": TRIO, "fights": 1_000_000, "seed": "e"}) == cut_short
    whole = Rules().scene.simulate(combatants=TRIO, fights=cut_short.fights, seed="e")
    assert (whole.complete, whole.sides) == (True, cut_short.sides)


@pytest.mark.parametrize(("wins", "fights"), [(0, 10), (1, 1), (7, 20), (500, 1000), (999, 1000)])
def test_the_interval_holds_just_the_chances_that_a_score_test_would_accept(wins, fights):
    chances = (step / 20_000 for step in range(1, 20_000))
    accepted = [p for p in chances if abs(wins / fights - p) <= 1.959964 * sqrt(p * (1 - p) / fights)]
    assert wilson_interval(wins, fights) == pytest.approx((accepted[0], accepted[-1]), abs=1e-4)
