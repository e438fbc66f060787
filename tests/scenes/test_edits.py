"""Whatever the Judge changes, and whenever, what the table has seen stands."""

import random

import pytest

from tests.scenes.playing import CASTS, act, combatant, edit, kept, meters, options, random_fight, two_sides, who
from tests.support.calls import call, refusal

every_game = pytest.mark.parametrize("game", CASTS)


def prompts(game, seeds):
    for seed in seeds:
        yield from (each for each in random_fight(game, seed, rounds=3, auto=0.4) if each["scene"]["prompt"])


def as_they_stand(result, ids):
    return {id: (who(result, id)["character"]["document"], who(result, id)["states"]) for id in ids}


def ids_of(result):
    return [each["id"] for each in result["scene"]["combatants"]]


@every_game
def test_a_newcomer_changes_nothing_that_has_happened(game):
    for result in prompts(game, "ab"):
        ids, prompt = ids_of(result), result["scene"]["prompt"]
        joined = edit(result, add=[combatant(game, "new", "third", CASTS[game][6], auto=True)], rolls=[])
        assert as_they_stand(joined, ids) == as_they_stand(result, ids)
        assert [event["action"] for event in joined["events"]] == ["edit"]
        assert joined["scene"]["prompt"]["question"] == prompt["question"]
        assert call("scene.show", scene=kept(joined))["scene"] == joined["scene"]


@every_game
def test_going_on_auto_is_taking_the_first_option(game):
    for result in prompts(game, "cd"):
        change = {"combatant": result["scene"]["prompt"]["combatant"], "auto": True}
        by_hand = act(result, next(iter(options(result))), seed="s")
        told = [event["summary"] for event in by_hand["events"] if event["action"] != "roll"]
        automatic = edit(result, changes=[change], maxRounds=3, seed="s")["events"][1:]
        assert [event["summary"] for event in automatic if event["action"] != "roll"][: len(told)] == told


@every_game
def test_edits_at_one_prompt_after_another_all_last(game):
    chance = random.Random(game)
    result = call("scene.start", combatants=two_sides(game, CASTS[game][:3]), maxRounds=3, seed="e")
    expected = ids_of(result)
    for n in range(40):
        if not result["scene"]["prompt"]:
            break
        leaver = expected.pop(chance.randrange(len(expected))) if chance.random() < 0.2 else None
        newcomer = combatant(game, chance.choice([leaver or f"n{n}", f"n{n}"]), f"side{n % 2}", CASTS[game][n % 8])
        if leaver or chance.random() < 0.1:
            result = edit(result, remove=[leaver] if leaver else [], add=[newcomer], seed=f"edit/{n}")
            expected.append(newcomer["id"])
        if result["scene"]["prompt"]:
            result = act(result, next(iter(options(result))), seed=str(n))
        assert ids_of(result) == expected


def duel():
    """Ann has won initiative. Cy, who is beside her, keeps the fight going when she leaves."""
    sheet = {"abilities": dict.fromkeys(("fighting", "agility", "strength", "endurance"), "Ex"), "karma": 100}
    cast = two_sides("faserip", [sheet | {"name": name} for name in ("Ann", "Bob", "Cy")])
    return call("scene.start", combatants=cast, rolls=[9, 1])


def test_an_attack_that_was_not_rolled_goes_with_its_attacker():
    left = edit(act(duel(), "attack:blunt:c1"), remove=["c0"], rolls=[])
    assert (left["scene"]["prompt"]["combatant"], meters(left, "c1")["Health"]) == ("c2", 80)


def test_a_roll_that_was_seen_lands_though_its_roller_leaves():
    rolled = act(act(duel(), "attack:blunt:c1"), "pass", rolls=[50])
    assert rolled["scene"]["prompt"]["kind"] == "CHOICE"
    left = edit(rolled, remove=["c0"], rolls=[])
    assert (left["scene"]["prompt"]["combatant"], meters(left, "c1")["Health"]) == ("c2", 80 - 20)


def test_a_state_for_one_round_costs_one_turn_whether_or_not_they_have_acted():
    for result in (duel(), act(duel(), "pass")):
        result = edit(result, changes=[{"combatant": "c0", "setStates": [{"name": "STUNNED", "rounds": 1}]}])
        events = list(result["events"])
        while result["scene"]["round"] < 4:
            result = act(result, "pass", rolls=[9, 1])
            events += result["events"]
        assert [event["action"] for event in events].count("stunned") == 1


@pytest.mark.parametrize(
    ("meter", "field"), [({"name": "Health", "current": 81}, "current"), ({"name": "STUN", "current": 1}, "name")]
)
def test_a_meter_must_be_theirs_and_within_its_full_value(meter, field):
    error = refusal("scene.edit", scene=kept(duel()), changes=[{"combatant": "c0", "meters": [meter]}])
    assert (error.code, error.field) == ("INVALID_INPUT", f"changes.0.meters.0.{field}")
