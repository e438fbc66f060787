"""A table of several players: views, hidden combatants, standing orders, the move count and what follows a fight."""

import json
import random

import pytest

from tests.scenes.playing import act, edit, from_stock, kept, options, states, stock, until_action, who
from tests.support.calls import call, refusal

GAMES = ["nth", "faserip", "hero", "aberrant"]
every_game = pytest.mark.parametrize("game", GAMES)


def duel(game="aberrant", hero=None, villain=None, changes=None, **fields):
    cast = [
        from_stock(game, "hero", "heroes", "Alley Wren", **(hero or {})),
        from_stock(game, "villain", "villains", "Bramble Fox", changes, **(villain or {})),
    ]
    return call("scene.start", game=game, combatants=cast, seed="1", **fields)


def view(result, side):
    return call("scene.view", scene=kept(result), side=side)


def with_other_secrets(game, sheet):
    """Notes, spare points, and figures that no die of a fist fight rests on."""
    changes = {"notes": "Is really the mayor.", "clientIds": [{"name": "vault", "value": "77"}]}
    if game == "aberrant":
        return changes | {"willpower": 9, "attributes": sheet["attributes"] | {"intelligence": 5}}
    if game == "hero":
        return changes | {"characteristics": sheet["characteristics"] | {"intelligence": 33}}
    return changes | {"resources": "Amazing"} | ({"karma": 777} if game == "faserip" else {})


@every_game
@pytest.mark.parametrize("seed", range(2))
def test_no_view_or_public_event_changes_with_another_sides_secrets(game, seed):
    chance, secrets = random.Random(seed), with_other_secrets(game, stock(game)["Bramble Fox"])
    ground = {"apart": "20 m"} if seed else {}
    pair = [duel(game, villain={"auto": True}, changes=each, maxRounds=3, **ground) for each in (None, secrets)]
    for n in range(60):
        one, other = ((view(each, "heroes"), [event["summary"] for event in each["events"]]) for each in pair)
        assert one == other
        if not (prompt := one[0]["view"]["prompt"]):
            break
        staying = [each["id"] for each in prompt["options"] if each["action"] not in ("flee", "concede")]
        option = staying[0] if chance.random() < 0.6 else chance.choice(staying)
        pair = [act(each, option, seed=f"{seed}/{n}") for each in pair]


@every_game
def test_a_view_is_the_same_against_a_stronger_or_weaker_foe(game):
    """Two different sheets under one name, before any die but initiative has told them apart."""

    def seen(name):
        hero, foe = from_stock(game, "hero", "heroes", "Alley Wren"), from_stock(game, "x", "villains", name)
        result = call("scene.start", game=game, combatants=[hero, foe | {"name": "X"}], seed="1")
        while result["scene"]["prompt"]["combatant"] != "hero":
            result = act(result, "pass", seed="1")
        shown = view(result, "heroes")["view"]
        blows = [option for option in shown["prompt"]["options"] if option["action"] == "attack"]
        return shown["combatants"][1], blows

    assert seen("Thug") == seen("Bystander")


@every_game
def test_a_view_holds_nothing_of_the_other_side_or_the_document(game):
    result = until_action(duel(game, changes={"notes": "Is really the mayor."}), "hero")
    ours, theirs, nobodys = (view(result, side) for side in ("heroes", "villains", None))
    hero, villain = ours["view"]["combatants"]
    assert (hero["meters"], hero["character"]["document"]) == (
        who(result, "hero")["meters"],
        who(result, "hero")["character"]["document"],
    )
    assert (villain["meters"], villain["powers"], villain["character"]) == (None, None, None)
    assert "mayor" not in json.dumps(ours)
    assert {"document", "snapshot"}.isdisjoint(ours["view"])
    assert ours["view"]["prompt"]["options"]
    assert theirs["view"]["prompt"]["options"] == nobodys["view"]["prompt"]["options"] == []
    assert refusal("scene.view", scene=kept(result), side="heros").suggestions == ["heroes"]


@every_game
def test_someone_hidden_is_neither_seen_nor_targeted_until_they_act(game):
    lurker = from_stock(game, "lurker", "villains", "Thug", hidden=True) | {"name": "Skulk"}
    cast = [
        from_stock(game, "hero", "heroes", "Alley Wren"),
        from_stock(game, "fox", "villains", "Bramble Fox"),
        lurker,
    ]
    result = call("scene.start", game=game, combatants=cast, seed="1")
    while result["scene"]["round"] == 1 or result["scene"]["prompt"]["combatant"] != "lurker":
        told = [view(result, "heroes"), [event["summary"] for event in result["events"]]]
        assert "Skulk" not in json.dumps(told)
        assert "lurker" not in json.dumps(told)
        result = act(result, "pass", seed="1")
    blow = next(id for id, option in options(result).items() if option["action"] == "attack")
    result = act(result, blow, seed="2")
    assert result["events"][0]["summary"] == "Skulk comes out of hiding."
    assert "lurker" in [each["id"] for each in view(result, "heroes")["view"]["combatants"]]


@every_game
def test_standing_orders_leave_a_player_only_their_own_turns(game):
    orders = {"react": "NEVER", "spend": "NEVER"}
    result, asked = duel(game, hero={"orders": orders}, villain={"auto": True}, maxRounds=4), []
    while prompt := result["scene"]["prompt"]:
        asked.append(prompt)
        result = act(result, prompt["options"][0]["id"], seed=str(len(asked)))
    assert "REACTION" not in {prompt["kind"] for prompt in asked}
    labels = " ".join(option["label"] for prompt in asked for option in prompt["options"])
    assert not any(word in labels for word in ("Karma", "Willpower", "Drama Point"))


def test_an_edit_changes_one_order_and_keeps_the_other():
    result = edit(
        duel(hero={"orders": {"react": "BEST"}}), changes=[{"combatant": "hero", "orders": {"spend": "NEVER"}}]
    )
    assert who(result, "hero")["orders"] == {"react": "BEST", "spend": "NEVER"}


@pytest.mark.parametrize(("operation", "fields"), [("scene.act", {"option": "pass"}), ("scene.edit", {"maxRounds": 9})])
def test_a_stale_move_is_refused(operation, fields):
    result = act(duel(), "pass", seed="1")
    scene, fields = result["scene"], fields | {"scene": kept(result), "seed": "1"}
    waiting = scene["prompt"]["combatant"]
    assert (scene["move"], call(operation, move=1, combatant=waiting, **fields)["scene"]["move"]) == (1, 2)
    for stale in ({"move": 0}, {"combatant": "hero" if waiting == "villain" else "villain"}):
        error = refusal(operation, **stale, **fields)
        assert (error.code, error.field) == ("RULE_VIOLATION", *stale)


@every_game
def test_what_follows_a_fight_can_be_sent_as_it_is(game):
    assert duel(game)["scene"]["followUps"] == []
    follow_ups = duel(game, hero={"auto": True}, villain={"auto": True})["scene"]["followUps"]
    assert follow_ups
    for each in follow_ups:
        assert call(each["operation"], **each["input"])["summary"]


@every_game
def test_every_action_has_a_feat_for_the_judge(game):
    result = until_action(duel(game), "hero")
    assert [option["id"] for option in options(result).values() if option["action"] == "feat"] == ["feat"]
    result = act(result, "feat", seed="1")
    assert result["dice"]["rolls"]


def test_the_judge_names_a_state_for_some_rounds_or_until_a_turn():
    result = until_action(duel(), "hero")
    new = [{"name": "Covered in {paint}", "rounds": 2}, {"name": "Dazzled", "untilTurnOf": "villain"}]
    result = edit(result, changes=[{"combatant": "hero", "setStates": new}])
    assert who(result, "hero")["states"][-2]["label"] == "Covered in {paint}, until the end of turn 2"
    assert states(result, "hero")[-1] == "Dazzled"
    cleared = edit(result, changes=[{"combatant": "hero", "clearStates": ["covered in paint"]}])
    assert "Covered in {paint}" not in states(cleared, "hero")
    result = act(result, "pass", seed="1")
    assert states(result, "hero")[-1] == "Covered in {paint}"
    while result["scene"]["round"] < 3:
        result = act(result, "pass", seed="1")
    assert "Covered in {paint}" not in states(result, "hero")


def test_a_slip_for_a_games_state_is_not_taken_for_the_judges_own():
    result, slip = duel(), {"name": "Suprised", "rounds": 1}
    error = refusal("scene.edit", scene=kept(result), changes=[{"combatant": "hero", "setStates": [slip]}])
    assert error.suggestions == ["SURPRISED"]
    assert "Suprised" in states(
        edit(result, changes=[{"combatant": "hero", "setStates": [slip | {"own": True}]}]), "hero"
    )
