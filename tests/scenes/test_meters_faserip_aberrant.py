"""The Judge sets points in the Advanced Set and Aberrant, at any prompt."""

import json
import random

import pytest

from tests.scenes.playing import act, edit, meters, options, random_fight, states, two_sides, who
from tests.support.calls import call, refusal

ABILITIES = dict.fromkeys(("fighting", "agility", "strength", "endurance"), "Ex")
HERO = {"abilities": ABILITIES, "karma": 100}
NOVA = {
    "attributes": dict.fromkeys(("strength", "dexterity", "stamina", "wits", "composure"), 3),
    "skills": [{"name": "Brawl", "dots": 3}, {"name": "Weaponry", "dots": 3}],
    "size": 5,
    "willpower": 2,
    "weapons": [{"name": "Pipe", "durability": 2}],
}
SHEETS = {"faserip": (HERO, [9, 1]), "aberrant": (NOVA, [9, 5, 1])}
both_games = pytest.mark.parametrize("game", SHEETS)


def duel(game):
    """Ann (c0) has won initiative against Bob (c1). Cy is on her side."""
    sheet, rolls = SHEETS[game]
    cast = two_sides(game, [sheet | {"name": name} for name in ("Ann", "Bob", "Cy")])
    return call("scene.start", combatants=cast, rolls=rolls)


def setting(id, **points):
    return [{"combatant": id, "meters": [{"name": name, "current": value} for name, value in points.items()]}]


def put(result, id, **points):
    return edit(result, changes=setting(id, **points), seed="put")


def asked(result):
    return result["scene"]["prompt"]["kind"], result["scene"]["prompt"]["combatant"]


@both_games
def test_health_keeps_its_full_value_and_comes_back_to_the_same_sheet(game):
    start = duel(game)
    whole = who(start, "c2")["meters"][0]
    hurt = put(start, "c2", health=3)
    assert who(hurt, "c2")["meters"][0] == whole | {"current": 3}
    healed = put(hurt, "c2", health=whole["current"])
    assert who(healed, "c2")["meters"][0] == whole
    assert states(healed, "c2") == states(start, "c2")


@pytest.mark.parametrize(("game", "state"), [("faserip", "UNCONSCIOUS"), ("aberrant", "INCAPACITATED")])
def test_no_health_fells_them_and_some_gets_them_up(game, state):
    down = edit(duel(game), changes=setting("c2", health=0), rolls=[])
    assert state in states(down, "c2")
    assert who(put(down, "c2", health=1), "c2")["character"]["status"]["canAct"]


@pytest.mark.parametrize(
    ("game", "points"),
    [
        ("faserip", {"health": -1}),
        ("faserip", {"health": 81}),
        ("faserip", {"karma": -1}),
        ("aberrant", {"health": -1}),
        ("aberrant", {"health": 9}),
        ("aberrant", {"willpower": 101}),
    ],
)
def test_points_that_the_rules_do_not_allow_are_refused(game, points):
    scene = {"document": duel(game)["scene"]["document"]}
    assert refusal("scene.edit", scene=scene, changes=setting("c0", **points)).field == "changes.0.meters.0.current"


def test_a_holder_with_no_health_lets_go():
    held = edit(duel("faserip"), changes=[{"combatant": "c1", "setStates": [{"name": "HELD", "other": "c2"}]}])
    assert states(put(held, "c2", health=0), "c1") == []


def test_karma_is_offered_as_it_stands_after_an_edit():
    rolled = act(act(duel("faserip"), "attack:blunt:c1"), "pass", rolls=[30])
    assert list(options(rolled)) == ["pass", "karma:green", "karma:yellow", "karma:red"]
    poorer = put(rolled, "c0", karma=15)
    assert list(options(poorer)) == ["pass", "karma:green"]
    assert meters(act(poorer, "karma:green"), "c0")["Karma"] == 15 - (41 - 30)


def test_someone_healed_while_they_weigh_a_check_is_not_knocked_out():
    slammed = act(act(put(duel("faserip"), "c1", health=20), "attack:blunt:c1"), "pass", rolls=[80])
    checking = act(slammed, "pass", rolls=[75])
    assert (asked(checking), meters(checking, "c1")["Health"]) == (("CHOICE", "c1"), 0)
    after = act(put(checking, "c1", health=30), "pass", rolls=[])
    assert (meters(after, "c1")["Health"], states(after, "c1")) == (30, [])


def test_an_attacker_felled_between_attacks_makes_no_more():
    trying = act(duel("faserip"), "attacks:2", rolls=[50])
    assert asked(act(put(trying, "c0", health=0), "karma:red")) == ("ACTION", "c2")


def test_wounds_set_at_a_reaction_take_dice_off_and_the_weapon_still_wears():
    swung = put(act(duel("aberrant"), "attack:weapon0:c1"), "c0", health=2, willpower=0)
    after = act(swung, "pass", rolls=[10, 8, 8])  # 3 + 3, less 3 for Defense and 1 for wounds
    assert meters(after, "c1")["Health"] == 8 - 3
    assert json.loads(who(after, "c0")["character"]["document"])["sheet"]["weapons"][0]["durability"] == 1


def test_a_nova_felled_before_the_roll_makes_no_attack():
    choosing = act(act(duel("aberrant"), "attack:brawl:c1"), "pass")
    assert asked(choosing) == ("CHOICE", "c0")
    assert meters(put(choosing, "c0", health=0), "c1")["Health"] == 8


@both_games
def test_points_set_at_any_prompt_are_in_force_and_every_option_is_accepted(game):
    chance, kinds = random.Random(game), set()
    for seed in "abc":
        for result in random_fight(game, seed, rounds=2):
            if not (prompt := result["scene"]["prompt"]):
                continue
            kinds.add(prompt["kind"])
            id = chance.choice([prompt["combatant"], chance.choice(result["scene"]["combatants"])["id"]])
            meter = chance.choice(who(result, id)["meters"])
            name, value = meter["name"], chance.choice([0, 1, meter["full"] or 60])
            edited = put(result, id, **{name: value})
            for option in options(edited) if edited["scene"]["prompt"] else ():
                if prompt["kind"] == "ACTION" and chance.random() < 0.8:
                    continue
                after = act(edited, option, seed="after")
                events = edited["events"] + after["events"]
                touched = any(id in (each["combatant"], each["target"]) for each in events if each["action"] != "edit")
                now = meters(after, id)[name]
                assert now == value or ((touched or option != "pass") and now < value), (seed, prompt["question"])
    assert kinds == {"ACTION", "REACTION", "CHOICE"}
