"""Advanced Set fights, worked out by hand from the tables."""

import json
import random
from fractions import Fraction
from itertools import product
from math import sqrt

import pytest

from tests.scenes.playing import CASTS, act, combatant, edit, kept, meters, options, states, who
from tests.support.calls import call, refusal

# Green, Yellow and Red start at 46, 76 and 98 on Good; 41, 71 and 95 on Excellent; and 36, 66 and 95 on Remarkable.
ABILITIES = {"fighting": "Rm", "agility": "Gd", "strength": "Ex", "endurance": "Gd", "intuition": "Gd"}
A_FIRST, B_FIRST = [9, 2], [2, 9]


def fighter(id, *, side=None, auto=False, abilities=(), **fields):
    """Health is 70 and a punch does 20. With no Karma, they are not asked about it."""
    sheet = {"name": id.title(), "karma": 0, "abilities": ABILITIES | dict(abilities)} | fields
    return combatant("faserip", id, side or id, sheet, auto=auto)


def start(*combatants, rolls=A_FIRST, **fields):
    result = call("scene.start", combatants=list(combatants), rolls=rolls, **fields)
    assert result["dice"]["unused"] == []
    return result


def play(result, option, *rolls, **fields):
    result = act(result, option, rolls=list(rolls), **fields)
    assert result["dice"]["unused"] == []
    return result


def asked(result):
    scene = result["scene"]
    return scene["round"], scene["prompt"]["combatant"], scene["prompt"]["kind"]


def own_options(result):
    """Those that are not in every prompt."""
    return [id for id in options(result) if id not in ("feat", "delay", "flee", "concede")]


def said(result):
    return [event["detail"] for event in result["events"]]


@pytest.mark.parametrize(("claws", "first"), [("In", "attack:blunt:b"), ("Am", "attack:power-claws:b")])
def test_an_attack_that_can_kill_is_suggested_only_if_it_does_more_than_twice_as_much(claws, first):
    result = start(fighter("a", powers=[{"name": "Claws", "rank": claws}]), fighter("b"))
    assert next(iter(options(result))) == first


@pytest.mark.parametrize(
    ("talent", "helped"),
    [
        ({"name": "Martial Arts B"}, {"attack:blunt:b"}),
        ({"name": "Wrestling", "shift": 1}, {"grapple:b"}),
        ({"name": "Acrobatics"}, {"dodge", "evade:b"}),
        ({"name": "Wrestling", "appliesTo": ["CHARGING", "BLOCKING"]}, {"attack:charge:b", "block"}),
        ({"name": "Law"}, set()),
    ],
)
def test_a_talent_helps_what_it_says_or_is_named_for(talent, helped):
    plain, trained = (start(fighter("a", talents=talents), fighter("b")) for talents in ([], [talent]))
    gains = {
        id: each["chance"] - options(plain)[id]["chance"] for id, each in options(trained).items() if each["chance"]
    }
    assert gains == pytest.approx({id: 0.05 * (id in helped) for id in gains})  # one column
    assert helped <= gains.keys()
    for id in helped:
        unasked, named, none = (
            act(trained, id, seed="s", input=further)["events"]
            for further in (None, {"talents": [talent["name"]]}, {"talents": []})
        )
        assert unasked == named
        assert none == act(plain, id, seed="s")["events"]


def test_a_talent_counts_on_auto():
    """A 31 is Green on Incredible, and White on Remarkable."""
    boxer = fighter("a", auto=True, talents=[{"name": "Martial Arts B"}])
    result = start(boxer, fighter("b", auto=True), rolls=[*A_FIRST, 31, 31], maxRounds=1)
    assert (meters(result, "a")["Health"], meters(result, "b")["Health"]) == (70, 50)


def test_a_whole_duel():
    rolls = [
        *(5, 5, 3, 8),  # a tie, which B wins
        *(35, 66, 46),  # B misses. A slams B one area, leaving 50
        *(9, 2, 95, 45, 2),  # A stuns B for two rounds, leaving 30
        *(2, 9, 36),  # B loses a second turn, and is left with 10
        *(2, 9, 40),  # B leaves A with 50
        *(40, 46, 3),  # A knocks B out, and B passes the Kill check
    ]
    result = start(fighter("a", auto=True), fighter("b", auto=True), rolls=rolls)
    assert (result["scene"]["winner"], result["scene"]["round"]) == ("a", 4)
    assert [meters(result, id)["Health"] for id in "ab"] == [50, 0]
    assert said(result).count("B is stunned, and loses the turn.") == 2
    assert said(result)[2] == (
        "A swings at B, on Remarkable (30): rolled 66, Yellow, a hit (Slam) for 20 damage, leaving 50 Health."
    )
    assert (
        call("faserip.wake", character={"document": who(result, "b")["character"]["document"]}, rolls=[46])["health"]
        == 10
    )


def test_a_stun_after_their_turn_costs_the_next_one():
    result = play(start(fighter("a"), fighter("b"), rolls=B_FIRST), "pass")
    result = play(result, "attack:blunt:b", 95, 46, *B_FIRST)
    assert (said(result)[-1], asked(result)) == ("B is stunned, and loses the turn.", (2, "a", "ACTION"))
    assert asked(play(result, "pass", *B_FIRST)) == (3, "b", "ACTION")


def test_a_side_rolls_once_on_its_best_intuition():
    keen = fighter("c", side="a", abilities={"intuition": "In"})
    order = start(fighter("a"), fighter("b"), keen, rolls=[4, 6])["scene"]["order"]
    assert [(turn["combatant"], turn["label"]) for turn in order] == [
        ("a", "Initiative 7"),
        ("c", "Initiative 7"),
        ("b", "Initiative 6"),
    ]


GUN = [{"name": "Rifle", "rank": "Gd"}]


def test_a_dodge_in_answer_to_a_shot_leaves_an_action_at_a_penalty():
    result = play(start(fighter("a", powers=GUN), fighter("b")), "attack:power-rifle:b")
    assert (asked(result), list(options(result))) == ((1, "b", "REACTION"), ["pass", "dodge"])
    result = play(result, "dodge", 76, 65)  # -4CS takes Good to Shift 0, where Green starts at 66
    assert (asked(result), meters(result, "b")["Health"]) == ((1, "b", "ACTION"), 70)
    assert options(result)["attack:blunt:a"]["chance"] == 0.55
    assert "attack:charge:a" not in options(result)


def test_an_evade_costs_the_action_and_earns_an_opening():
    result = play(start(fighter("a"), fighter("b")), "attack:blunt:b")
    assert list(options(result)) == ["pass", "evade", "block"]
    result = play(result, "evade", 95, *B_FIRST)
    assert (asked(result), meters(result, "b")["Health"]) == ((2, "b", "ACTION"), 70)
    assert options(result)["attack:blunt:a"]["chance"] == 0.75  # Remarkable +2CS is Amazing
    assert states(play(play(result, "attack:blunt:a"), "pass", 1), "b") == []


@pytest.mark.parametrize(
    ("option", "rolls", "health"), [("evade", [35, 1], 50), ("block", [71, 36], 56), ("block", [95, 36], 70)]
)
def test_a_failed_evade_and_a_block(option, rolls, health):
    result = play(play(start(fighter("a"), fighter("b")), "attack:blunt:b"), option, *rolls, *A_FIRST)
    assert meters(result, "b")["Health"] == health


def test_no_defense_is_offered_once_it_could_not_help():
    result = play(start(fighter("a"), fighter("b")), "pass")
    assert not {"dodge", "block", "evade:a"} & options(result).keys()
    assert asked(play(result, "attack:blunt:a", 1, *A_FIRST)) == (2, "a", "ACTION")


def test_karma_is_offered_after_the_roll_for_each_result_within_reach():
    result = play(start(fighter("a", karma=40), fighter("b", auto=True)), "attack:blunt:b", 30)
    assert [option["label"] for option in options(result).values()] == [
        "Keep the roll: White (Miss)",
        "Spend 10 Karma: Green (Hit)",
        "Spend 36 Karma: Yellow (Slam)",
    ]
    result = play(result, "karma:yellow", 98, 1, *A_FIRST)
    assert (meters(result, "a")["Karma"], meters(result, "b")["Health"]) == (4, 50)


def test_a_hold_is_squeezed_and_reversed():
    result = play(play(start(fighter("a"), fighter("b")), "grapple:b"), "pass", 95)
    assert (states(result, "b"), own_options(result)) == (["HELD"], ["escape", "pass"])
    result = play(result, "escape", 70, *A_FIRST)
    result = play(result, "squeeze:b")
    assert (asked(result), meters(result, "b")["Health"]) == ((2, "a", "ACTION"), 50)
    assert "squeeze:b" not in options(result)
    result = play(play(result, "pass"), "escape", 95)
    assert asked(result) == (2, "b", "ACTION")
    assert [options(result)[id]["chance"] for id in ("grapple:a", "attack:blunt:a")] == [0.3, 0.55]


def test_a_holder_who_is_stunned_lets_go():
    result = play(play(start(fighter("a"), fighter("b")), "grapple:b"), "pass", 71)
    assert options(result)["attack:blunt:a"]["chance"] == 0.55
    result = play(result, "attack:blunt:a", 98, 46, *B_FIRST)
    assert "PARTIALLY_HELD" not in states(result, "b")


@pytest.mark.parametrize(("roll", "attacks", "chance"), [(66, 2, 0.6), (65, 1, 0.5)])
def test_several_attacks(roll, attacks, chance):
    result = play(play(start(fighter("a"), fighter("b"), rolls=B_FIRST), "pass"), "attacks:2", roll)
    for _ in range(attacks):
        assert (asked(result), options(result)["attack:blunt:b"]["chance"]) == ((1, "a", "ACTION"), chance)
        result = act(result, "attack:blunt:b", rolls=[60, *A_FIRST])
    assert (asked(result)[0], meters(result, "b")["Health"]) == (2, 70 - 20 * attacks)


CLAWS = [{"name": "Claws", "rank": "Ty"}]


def dying(**fields):
    """B has just lost the fight to a Kill, which took them from Good to Typical."""
    return play(play(start(fighter("a", powers=CLAWS), fighter("b", **fields)), "attack:power-claws:b"), "pass", 95, 1)


def test_the_winner_is_asked_to_help_until_the_loser_dies():
    result, left = dying(), []
    assert (result["scene"]["winner"], own_options(result)) == ("a", ["aid:b", "pass"])
    while result["scene"]["prompt"]:
        left.append(json.loads(who(result, "b")["character"]["document"])["sheet"]["abilities"]["endurance"])
        result = play(result, "pass")
    assert left == ["Typical (6)", "Poor (4)", "Feeble (2)", "Shift 0 (0)"]
    assert states(result, "b") == ["DEAD"]


def test_aid_ends_it():
    result = play(dying(), "aid:b", 4)
    assert (result["scene"]["prompt"], states(result, "b")[0]) == (None, "UNCONSCIOUS")
    patient = {"document": who(result, "b")["character"]["document"]}
    awake = [call("faserip.heal", character=patient, hours=hours)["character"]["status"]["canAct"] for hours in (3, 4)]
    assert awake == [False, True]


def test_the_dying_may_spend_karma():
    result = play(play(dying(karma=250), "pass"), "pass")
    assert (asked(result), list(options(result))) == ((2, "b", "CHOICE"), ["pass", "karma:hold-on", "karma:feat"])
    result = play(play(play(result, "karma:hold-on"), "pass"), "karma:feat", 51, 3)
    assert (result["scene"]["prompt"], meters(result, "b")["Karma"]) == (None, 0)


def test_someone_knocked_out_wakes_while_their_side_fights_on():
    result = start(fighter("a"), fighter("b", health=5, base={"health": 70}, auto=True), fighter("c", side="b"))
    result = play(result, "attack:blunt:b", 36, 76, 1)
    result = play(play(play(result, "pass", *A_FIRST), "pass"), "pass", 46, *A_FIRST)
    assert (result["scene"]["round"], who(result, "b")["standing"], meters(result, "b")["Health"]) == (3, True, 10)


def test_a_recovery_comes_after_ten_quiet_rounds():
    result = play(play(start(fighter("a"), fighter("b")), "attack:blunt:b"), "pass", 36)
    health = {}
    while result["scene"]["round"] < 13:
        health[result["scene"]["round"]] = meters(result, "b")["Health"]
        result = act(result, "pass", rolls=A_FIRST)
    assert (health[11], health[12]) == (50, 60)


@pytest.mark.parametrize("seed", range(40))
def test_an_attack_is_the_single_operations(seed):
    chance = random.Random(seed)
    attacker, target = chance.sample(CASTS["faserip"], 2)
    cast = [combatant("faserip", "a", "a", attacker | {"karma": 0}), combatant("faserip", "b", "b", target, auto=True)]
    begun = start(*cast, rolls=[10, 1], maxRounds=1)
    option = chance.choice([each for each in options(begun).values() if each["action"] == "attack"])
    more = {"armorPiercing": chance.choice([0, 5])} | ({"areasMoved": 4} if "charge" in option["id"] else {})
    fields = {"action": "CHARGING"} if "charge" in option["id"] else {}
    if "power" in option["id"]:
        name, _, kind = option["label"].partition("(")[2].partition(")")[0].partition(", ")
        fields = {"power": name, "action": kind}
    fields |= {"attacker": cast[0]["character"], "target": cast[1]["character"]}
    plain = {"areasMoved": 1} if "areasMoved" in more else {}
    assert option["chance"] == call("faserip.attackOdds", **fields | plain)["odds"]["success"]

    shift = chance.randint(-1, 3)
    single = call("faserip.attack", **fields | more, columnShift=shift, seed=str(seed))
    played = act(begun, option["id"], shift=shift, input=more, seed=str(seed))
    dice = single["dice"]["rolls"]
    assert played["dice"]["rolls"][: len(dice)] == dice
    assert played["events"][0]["success"] is single["hit"]
    assert f" on {single['feat']['rank']['text']}" in played["events"][0]["detail"]
    assert played["events"][0]["damage"] == (single["wound"] and single["wound"]["taken"])
    if single["wound"] and single["wound"]["remaining"]:
        assert who(played, "b")["character"]["document"] == single["target"]["document"]


def test_a_fault_in_the_input_is_refused_before_the_target_is_asked():
    result = start(fighter("a", powers=GUN, talents=[{"name": "Guns", "shift": 1}]), fighter("b"))
    error = refusal("scene.act", scene=kept(result), option="attack:power-rifle:b", input={"talents": ["Law"]})
    assert error.field == "input.talents.0"
    result = play(result, "attack:power-rifle:b", input={"talents": ["Guns"], "distance": "7 areas"})
    assert "on Poor (4) after -2CS" in said(play(result, "pass", 1))[0]


def test_an_imported_character_fights_with_the_powers_that_sound_like_attacks():
    names = ["Fire Generation", "Force Bolts", "Resistance to Energy Blasts", "Tracking", "Mental Blast"]
    powers = [*({"name": name, "rank": "Am"} for name in names), {"name": "Claws"}, {"name": "Body Armor"}]
    imported = combatant(
        "faserip", "a", "a", {"name": "A", "abilities": ABILITIES, "powers": powers, "notes": "Tall.\nShy."}
    )
    result = start(imported, fighter("b", abilities={"psyche": "Un"}))
    attacks = [id for id in options(result) if id.startswith("attack:")]
    assert attacks == [
        "attack:power-force-bolts:b",
        "attack:blunt:b",
        "attack:power-fire-generation:b",
        "attack:power-mental-blast:b",
        "attack:charge:b",
    ]
    assert any("Claws and Body Armor" in step for step in result["steps"])
    assert edit(result, changes=[{"combatant": id, "auto": True} for id in "ab"], seed="1")["scene"]["winner"]


def test_passing_conditions_move_from_the_sheet_into_the_scene():
    result = start(fighter("a", conditions=["STUNNED"]), fighter("b", conditions=["HELD"]))
    assert (asked(result), own_options(result), states(result, "a")) == ((1, "b", "ACTION"), ["escape", "pass"], [])
    assert "conditions" not in who(result, "b")["character"]["document"]


def test_simulated_chances_agree_with_an_exact_calculation():
    """Either's first hit wins. A hits on 65 rolls and has +2 to initiative, and B hits on 50."""
    a_hits, b_hits = Fraction(65, 100), Fraction(50, 100)
    totals = [(1 if a == 1 else a + 2, b) for a, b in product(range(1, 11), repeat=2)]
    a_first = sum(Fraction(1, 2) if a == b else a > b for a, b in totals) / Fraction(100)
    exact = float(a_hits * (a_first + (1 - a_first) * (1 - b_hits)) / (1 - (1 - a_hits) * (1 - b_hits)))
    cast = [
        fighter("a", health=20, abilities={"intuition": "Rm"}),
        fighter("b", health=20, abilities={"fighting": "Ty"}),
    ]
    result = call("scene.simulate", combatants=cast, fights=2000, seed="exact")
    assert abs(result["sides"][0]["chance"] - exact) < 3 * sqrt(exact * (1 - exact) / 2000)
