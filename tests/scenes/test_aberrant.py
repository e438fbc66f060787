from functools import cache
from math import comb, sqrt

import pytest

from featroll import Rules
from tests.scenes.playing import CASTS, act, combatant, edit, kept, meters, options, states, who
from tests.support.calls import call, refusal

SHEETS = {sheet["name"]: sheet for sheet in CASTS["aberrant"]}
DOCKHAND = SHEETS["Dockhand"]  # 5 dice, Defense 2, 7 boxes, Initiative +4
MISS = [2] * 30


def start(*sheets, sides="ab", rolls=(10, 1), auto=(), **fields):
    """The combatants are a, b, c and so on, and `sides` has a letter for each."""
    cast = [
        combatant("aberrant", id, side, SHEETS[sheet] if isinstance(sheet, str) else sheet, auto=id in auto)
        for id, side, sheet in zip("abcd", sides, sheets, strict=False)
    ]
    return call("scene.start", combatants=cast, rolls=list(rolls), **fields)


def asked(result):
    prompt = result["scene"]["prompt"]
    return result["scene"]["round"], prompt["combatant"], prompt["kind"]


def pool(result):
    """How many dice were in the pool of the attack that has just been played."""
    return sum(die["purpose"] == "pool" for die in result["dice"]["rolls"])


def order(result):
    return "".join(turn["combatant"] for turn in result["scene"]["order"])


def with_state(result, id, name, **more):
    return edit(result, changes=[{"combatant": id, "setStates": [{"name": name, **more}]}], rolls=[])


def test_a_duel_worked_out_by_hand():
    rolls = [
        *(3, 7),  # Initiative: b goes first, in every turn
        *(8, 9, 10, 10, 8),  # b: 5 dice less Defense 2, and two added, for 5 damage
        *(8, 1),  # a: two boxes left is -1, so 2 dice, for 1 damage
        *(9, 2, 3),  # b: 1 damage
        7,  # a: one box left is -2, so 1 die, which misses
        *(8, 8, 4),  # b: 2 damage, of which the last box takes 1
    ]
    result = start(DOCKHAND, DOCKHAND | {"name": "Stevedore"}, rolls=rolls, auto="ab")
    scene = result["scene"]
    assert (scene["over"], scene["winner"], scene["round"], result["dice"]["unused"]) == (True, "b", 3, [])
    assert (meters(result, "a"), meters(result, "b")) == ({"Health": 0}, {"Health": 6})
    assert who(result, "a")["character"]["status"]["condition"] == "INCAPACITATED"
    assert result["caveats"] == ["full-track"]
    assert [event["action"] for event in result["events"]] == ["initiative"] * 2 + ["attack"] * 5 + ["fall", "end"]
    assert result["events"][2]["detail"] == (
        "Stevedore strikes at Dockhand: a hit for 5 damage, with 5 successes on 3 dice [8 9 10 10 8]. "
        "2 of 7 Health left, -1 to pools."
    )
    fallen = {"document": who(result, "a")["character"]["document"]}
    assert call("aberrant.heal", character=fallen, amount=1)["character"]["status"]["canAct"]


def test_defense_wears_down_within_a_turn_and_comes_back():
    result = start(*[DOCKHAND] * 4, sides="aaad", rolls=[9, 7, 5, 3], auto="d")
    pools = []
    for _ in range(4):
        result = act(result, "attack:brawl:d", rolls=MISS)
        pools.append(pool(result))
    assert pools == [3, 4, 5 + 3, 3]  # the third call also has d's own attack


def test_gunfire_from_afar_meets_no_defense_and_wears_none_down():
    result = act(start("Sergeant Marl", DOCKHAND, DOCKHAND, sides="abb", rolls=[9, 5, 1]), "attack:weapon0:b")
    assert asked(result) == (1, "a", "CHOICE")
    result = act(result, "pass", rolls=MISS)
    assert (pool(result), states(result, "b")) == (3 + 3 + 2, ["INITIATIVE"])


def test_a_dodge_doubles_defense_and_takes_the_action():
    result = act(start(DOCKHAND, DOCKHAND), "attack:brawl:b", rolls=[])
    assert asked(result) == (1, "b", "REACTION")
    assert {id: each["chance"] for id, each in options(result).items()} == pytest.approx({"pass": 0.7**3, "dodge": 0.7})
    result = act(result, "dodge", rolls=MISS)
    assert (pool(result), asked(result), states(result, "b")) == (1, (2, "a", "ACTION"), ["INITIATIVE"])


def test_someone_who_has_acted_cannot_dodge_but_may_dodge_as_their_action():
    first = start(DOCKHAND, DOCKHAND)
    last = act(first, "pass")
    assert "dodge" not in options(last)
    assert pool(act(last, "attack:brawl:a", rolls=MISS)) == 3
    assert pool(act(act(first, "dodge"), "attack:brawl:a", rolls=MISS)) == 1


def test_an_all_out_attack_trades_defense_for_two_dice():
    result = act(act(start(DOCKHAND, DOCKHAND), "attack:brawl-all-out:b"), "pass", rolls=MISS)
    assert (pool(result), states(result, "a")) == (5, ["INITIATIVE", "ALL_OUT"])
    assert "attack:brawl-all-out:a" not in options(result)  # b has used their Defense
    result = act(result, "attack:brawl:a", rolls=MISS)
    assert (pool(result), states(result, "a")) == (5, ["INITIATIVE"])


def test_both_sides_spend_willpower():
    willing = DOCKHAND | {"willpower": 1}
    result = act(start(willing, willing), "attack:brawl:b")
    assert list(options(result)) == ["pass", "dodge", "willpower", "dodge-willpower"]
    result = act(act(result, "willpower"), "willpower", rolls=MISS)
    assert pool(result) == 5 - (2 + 2) + 3
    assert meters(result, "a")["Willpower"] == meters(result, "b")["Willpower"] == 0
    assert asked(act(result, "attack:brawl:a", rolls=MISS)) == (2, "a", "ACTION")


def test_a_reaction_that_would_change_nothing_is_not_asked():
    result = act(start(DOCKHAND, SHEETS["Slag"] | {"armor": 4}), "attack:brawl:b", rolls=[5])
    assert asked(result) == (1, "b", "ACTION")


def test_yielding_lasts_one_turn_and_holding_goes_first_in_the_next():
    result = act(start(*[DOCKHAND] * 3, sides="abc", rolls=[9, 5, 1]), "yield:b")
    assert (order(result), asked(result)) == ("abac", (1, "b", "ACTION"))
    result = act(result, "pass")
    assert "yield:c" not in options(result)
    result = act(act(result, "pass"), "hold", rolls=[])
    assert (order(result), asked(result)) == ("cab", (2, "c", "ACTION"))
    assert order(act(act(act(result, "pass"), "pass"), "pass", rolls=[])) == "abc"


def test_a_tie_is_rolled_off_once_and_a_newcomer_rolls_their_own_initiative():
    result = start(DOCKHAND, DOCKHAND, rolls=[5, 5, 2, 2, 3, 8])
    assert order(result) == "ba"
    result = edit(result, add=[combatant("aberrant", "c", "a", SHEETS["Flicker"])], rolls=[])
    assert order(act(act(result, "pass"), "pass", rolls=[1, 1])) == "bac"


def test_aiming_builds_to_three_dice_on_one_target():
    result = start(SHEETS["Lookout"] | {"damage": 0}, DOCKHAND)
    for _ in range(3):
        result = act(act(result, "aim:b"), "pass")
    assert "aim:b" not in options(result)
    result = act(result, "attack:weapon0:b", rolls=MISS)
    assert (pool(result), states(result, "a")) == (3 + 2 + 1 + 3, ["INITIATIVE"])


def test_only_what_the_sheet_can_do_is_offered():
    def attacks(sheet):
        return [id.split(":")[1] for id in options(start(sheet, DOCKHAND)) if id.startswith("attack")]

    marl, carbine = SHEETS["Sergeant Marl"], SHEETS["Sergeant Marl"]["weapons"][0]
    assert attacks("Lookout") == ["weapon0"]
    few = ["weapon0", "brawl", "brawl-all-out", "weapon0-autofire-full-clip", "weapon0-burst"]
    assert attacks(marl | {"weapons": [carbine | {"ammo": 9}]}) == few
    for useless in (carbine | {"ammo": 0}, {"name": "Saber"}):
        assert attacks(marl | {"weapons": [useless]}) == ["brawl", "brawl-all-out"]
    assert "Saber is not offered" in " ".join(start(marl | {"weapons": [{"name": "Saber"}]}, DOCKHAND)["steps"])


def test_a_weapon_breaks():
    result = act(start("Breakwater", "Slag", auto="b"), "attack:weapon0:b")
    result = act(result, "pass", rolls=[8, 8, 8, 2, *MISS])
    assert "break" in [event["action"] for event in result["events"]]
    result = act(result, "pass", rolls=MISS)  # Breakwater's reaction
    assert not any("weapon0" in id for id in options(result))


@pytest.mark.parametrize(
    ("attacker", "option", "fields", "further"),
    [
        ("Dockhand", "brawl-all-out", {"kind": "BRAWL", "allOut": True}, {"offhand": True}),
        ("Flicker", "brawl", {"kind": "BRAWL", "useDexterity": True}, {"again": 8, "rote": True}),
        ("Flicker", "weapon0", {"kind": "THROWN", "weapon": "Steel darts"}, {"concealment": "BARELY"}),
        ("Breakwater", "weapon0", {"kind": "ARMED", "weapon": "Boat hook"}, {"noAgain": True}),
        ("Lookout", "weapon0", {"kind": "FIREARM", "weapon": "Revolver"}, {"range": "CLOSE"}),
        (
            "Sergeant Marl",
            "weapon0-burst",
            {"kind": "FIREARM", "weapon": "Carbine", "fireMode": "BURST"},
            {"range": "LONG", "specifiedTarget": "ARM"},
        ),
    ],
)
def test_a_scenes_attack_is_the_single_operations(attacker, option, fields, further):
    sheet, target = SHEETS[attacker] | {"willpower": 0}, DOCKHAND | {"name": "Foe", "armor": 1, "bonusHealth": 20}
    sides = {"attacker": {"sheet": sheet}, "target": {"sheet": target}}
    result = act(start(sheet, target, rolls=[1, 10] if attacker != "Flicker" else [1, 1, 10]), "pass")
    id = f"attack:{option}:b"
    assert options(result)[id]["chance"] == call("aberrant.attackOdds", **sides, **fields)["success"]
    single = call("aberrant.attack", **sides, **fields, **further, modifier=2, seed=attacker)
    result = act(result, id, shift=2, input=further, seed=attacker)
    assert (result["dice"], result["events"][0]["detail"]) == (single["dice"], single["summary"])
    for id, side in (("a", "attacker"), ("b", "target")):
        assert who(result, id)["character"]["document"] == single[side]["document"]


@pytest.mark.parametrize(
    ("further", "field"),
    [
        ({"range": "LONG"}, "range"),
        ({"concealment": "FULLY"}, "concealment"),
        ({"again": 9, "noAgain": True}, "noAgain"),
    ],
)
def test_circumstances_that_cannot_be_are_refused(further, field):
    scene = kept(start(DOCKHAND, DOCKHAND))
    assert refusal("scene.act", scene=scene, option="attack:brawl:b", input=further).field == f"input.{field}"


@pytest.mark.parametrize(("state", "dice"), [("SURPRISED", 5), ("IMMOBILIZED", 5), ("PRONE", 5), ("DODGING", 1)])
def test_the_storytellers_states_count(state, dice):
    result = with_state(start(DOCKHAND, DOCKHAND), "b", state)
    assert options(result)["attack:brawl:b"]["chance"] == pytest.approx(1 - 0.7**dice)
    result = act(result, "pass")
    assert asked(result) == ((2, "a", "ACTION") if state in ("IMMOBILIZED", "DODGING") else (1, "b", "ACTION"))
    if state == "PRONE":
        assert states(act(result, "stand"), "b") == ["INITIATIVE"]


def test_a_plain_sheet_fights_and_one_with_no_attack_is_told_what_it_lacks():
    plain = DOCKHAND | {"notes": "Pasted from a forum.", "weapons": [{"name": "Pipe"}]}
    cast = [combatant("aberrant", id, id, plain, auto=True) for id in "ab"]
    assert call("scene.start", combatants=cast, seed="a")["scene"]["winner"]
    cast[1] = combatant("aberrant", "b", "b", plain | {"skills": []})
    error = refusal("scene.start", combatants=cast)
    assert (error.field, "Brawl" in error.detail) == ("combatants.1.character.sheet.skills", True)


def test_a_house_can_have_combatants_fall_sooner(tmp_path):
    (tmp_path / "default.toml").write_text("[aberrant.full-track]\nboxesLeft = { value = 6 }\n")
    cast = [combatant("aberrant", id, id, DOCKHAND, auto=True) for id in "ab"]
    result = Rules(house_rules=tmp_path).call("scene.start", {"combatants": cast, "rolls": [9, 1, 8, 2, 2]})
    assert (result["scene"]["winner"], result["caveats"]) == ("a", [])


def exactly(dice, successes):
    """The chance of just that many successes with 10-again. A die gives k of 1 or more with a chance of 2.7 / 10^k."""
    if dice <= 0:
        return 0.9 * 0.1**successes
    if not successes:
        return 0.7**dice
    return sum(
        comb(dice, hits) * 0.7 ** (dice - hits) * comb(successes - 1, hits - 1) * 2.7**hits * 0.1**successes
        for hits in range(1, min(dice, successes) + 1)
    )


@cache
def wins(dice, boxes, foes_dice, foes_boxes):
    """The chance that whoever strikes next wins. The dice are those left after Defense, before any wound penalty."""

    def after_a_hit(dice, boxes, foes_dice, foes_boxes):
        rolled = dice - max(3 - boxes, 0)
        loses = sum(exactly(rolled, n) * wins(foes_dice, foes_boxes - n, dice, boxes) for n in range(1, foes_boxes))
        return exactly(rolled, 0), 1 - exactly(rolled, 0) - loses

    miss, won = after_a_hit(dice, boxes, foes_dice, foes_boxes)
    foes_miss, lost = after_a_hit(foes_dice, foes_boxes, dice, boxes)
    return (won + miss * (1 - foes_miss - lost)) / (1 - miss * foes_miss)


def test_simulated_chances_agree_with_the_exact_ones():
    rival = DOCKHAND | {"skills": [{"name": "Brawl", "dots": 3}], "size": 4}
    exact = (wins(3, 7, 4, 6) + 1 - wins(4, 6, 3, 7)) / 2  # either is as likely to go first
    cast = [combatant("aberrant", "a", "a", DOCKHAND), combatant("aberrant", "b", "b", rival)]
    result = call("scene.simulate", combatants=cast, fights=1500, seed="exact")
    assert abs(result["sides"][0]["chance"] - exact) < 3.5 * sqrt(exact * (1 - exact) / result["fights"])
