"""HERO fights worked out by hand."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt

import pytest

from tests.scenes.hero_fights import BLAST, FIELD, HIT, MISS, NO_KNOCKBACK, play, sheet, start, strike, up
from tests.scenes.playing import CASTS, act, edit, kept, meters, options, states, two_sides, who
from tests.support.calls import call, refusal
from tests.support.programs import ROOT


def test_being_stunned_lives_in_the_scene_and_not_on_the_sheet():
    result = start(sheet(dexterity=12), sheet(dexterity=11, state={"stunned": True}), sheet())
    assert states(result, "b") == ["STUNNED"]
    assert "stunned" not in who(result, "b")["character"]["document"]
    assert options(result)["attack:STR:b"]["chance"] == 181 / 216  # OCV 4 against half of DCV 4 hits on 13 or less
    cleared = edit(result, changes=[{"combatant": "b", "clearStates": ["STUNNED"]}])
    assert up(play(cleared, "pass")) == ("b", 1, 12)
    result = play(result, "pass")
    assert (up(result), states(result, "b")) == (("c", 1, 12), [])


@pytest.mark.parametrize(("strength", "first"), [(20, "attack:STR:b"), (10, "attack:rifle:b")])
def test_a_killing_attack_is_suggested_only_if_it_does_twice_as_much(strength, first):
    """With no resistant defense, 2d6 killing averages 7 x 8/3 STUN. Past PD 2, the punches average 12 and 5."""
    result = start(sheet({"power": "RKA", "name": "Rifle", "dice": "2d6"}, strength=strength, dexterity=11), sheet())
    assert next(iter(options(result))) == first


@pytest.mark.parametrize(("spent", "first"), [(14, "turnOn:force-field"), (15, "attack:STR:b")])
def test_a_defense_is_suggested_only_if_it_can_be_kept_up_for_a_turn(spent, first):
    """Two Phases of a 2 END field and a 1 END punch take 6 of their 20 END."""
    result = start(sheet(FIELD | {"turnedOn": False}, dexterity=11, state={"endSpent": spent}), sheet())
    assert next(iter(options(result))) == first


def test_a_whole_duel():
    result = start(sheet(strength=20, dexterity=20), sheet(dexterity=14, speed=3))
    assert up(result) == ("a", 1, 12)
    assert options(result)["attack:STR:b"]["chance"] == 181 / 216  # OCV 7 against DCV 5 hits on 13 or less
    # 14 STUN and 4 BODY, less PD 2, is more than CON 10. Knockback is 4 - 3.
    result = strike(result, "attack:STR:b", 4, 4, 5, 6, 5, 2, 1, 1, 2)
    # B's Phase goes on recovering from being Stunned, and then both take the free Recovery.
    assert [each["action"] for each in result["events"]] == ["attack", "damage", "recover", "recover"]
    assert (meters(result, "a")["END"], meters(result, "b")) == (20, {"STUN": 12, "BODY": 8, "END": 20})
    assert (up(result), states(result, "b")) == (("a", 2, 4), ["PRONE"])
    assert options(result)["attack:STR:b"]["chance"] == 206 / 216  # prone, DCV 3
    result = strike(result, "attack:STR:b", *MISS)
    assert (up(result), states(result, "b")) == (("b", 2, 4), [])
    result = play(result, "recover")
    assert (up(result), meters(result, "b")["STUN"]) == (("a", 2, 8), 16)
    result = strike(result, "attack:STR:b", *HIT, 5, 5, 4, 4, *NO_KNOCKBACK)
    assert (result["scene"]["winner"], result["scene"]["prompt"]) == ("even", None)
    assert meters(result, "b") == {"STUN": 0, "BODY": 6, "END": 20}
    assert who(result, "b")["character"]["status"]["condition"] == "KNOCKED_OUT"


def test_the_order_is_that_of_the_single_operation():
    result = start(sheet(speed=5), sheet(speed=3), sheet(dexterity=30, speed=2), rolls=[1, 6])
    assert [each["combatant"] for each in result["scene"]["order"]] == ["c", "b", "a"]
    result = play(play(play(result, "pass"), "pass"), "pass", 4, 2)
    group = [{"character": {"document": who(result, id)["character"]["document"]}} for id in "abc"]
    alone = call("hero.initiative", combatants=group, rolls=[4, 2])["order"]
    assert [(each["label"], each["combatant"]) for each in result["scene"]["order"]] == [
        (f"Segment {each['segment']}", "abc"[each["index"]]) for each in alone
    ]


def test_aborting_to_dodge_costs_the_next_phase_and_lasts_through_it():
    asked = play(start(sheet(dexterity=11, speed=4), sheet()), "attack:STR:b")
    assert {id: each["chance"] for id, each in options(asked).items()} == pytest.approx(
        {"pass": 56 / 216, "dodge": 135 / 216}
    )
    result = play(asked, "dodge", 3, 3, 4)
    assert (up(result), states(result, "b"), meters(result, "b")["STUN"]) == (("a", 2, 3), ["DODGING"], 20)
    assert options(result)["attack:STR:b"]["chance"] == 81 / 216
    result = play(play(result, "pass"), "pass")
    assert (up(result), states(result, "b")) == (("b", 2, 6), [])


def test_nobody_aborts_after_acting_in_the_segment():
    result = play(start(sheet(), sheet(dexterity=11)), "pass")
    assert play(result, "attack:STR:b", *MISS)["events"][0]["action"] == "attack"


def test_a_force_field_is_paid_for_drops_with_its_owner_and_is_raised_again():
    result = start(sheet(FIELD, dexterity=11, recovery=0, stun=90), sheet({"power": "EB", "amount": 6}))
    result = play(result, "pass")
    assert meters(result, "a")["END"] == 18
    result = strike(result, "attack:energy-blast:a", *HIT, *[4] * 6, *NO_KNOCKBACK)
    assert (meters(result, "a")["STUN"], states(result, "a")) == (78, [])
    assert [each["action"] for each in result["events"]].count("turnOff") == 1
    result = play(result, "pass")
    assert (up(result), next(iter(options(result)))) == (("a", 2, 12), "turnOn:force-field")
    result = play(result, "turnOn:force-field")
    assert up(result) == ("a", 2, 12)
    assert not [id for id in options(result) if id.startswith("turn")]
    assert meters(strike(result, "attack:STR:b", *MISS), "a")["END"] == 15


def test_end_limits_the_options():
    tired = sheet({"power": "EB", "amount": 10}, FIELD, dexterity=11, state={"endSpent": 14})
    result = start(tired, sheet())
    assert [*options(result)][:2] == [BLAST, "attack:STR:b"]
    assert next(iter(options(start(tired | {"endSpent": 16}, sheet())))) == "recover"
    assert "(9d6 normal, energy) on B, for 4 END" in options(result)[BLAST]["label"]  # 45 points round down to 4 END
    assert "(10d6" in options(play(result, "turnOff:force-field"))[BLAST]["label"]
    result = play(result, "recover")
    assert (meters(result, "a")["END"], states(result, "a")) == (10, ["RECOVERING"])
    assert options(result)["attack:STR:a"]["chance"] == 160 / 216  # OCV 3 against half of DCV 4


@pytest.mark.parametrize(
    ("power", "spent", "given", "used", "end_left"),
    [
        ({"power": "EB", "amount": 10}, 0, {"damage": "4d6"}, "4d6", 18),
        ({"power": "EB", "amount": 10}, 18, {"rangeInches": 250}, "5d6", 0),
        ({"power": "RKA", "dice": "3d6-1"}, 17, {}, "2d6", 0),
        ({"power": "HA", "amount": 4}, 17, {}, "7d6", 0),  # 2 END for the power leaves 1, which pays for 15 STR
        ({"power": "HA", "amount": 4}, 17, {"damage": "2d6"}, "7d6", 0),
        ({"power": "HA", "amount": 4}, 17, {"strengthUsed": 20}, "7d6", 0),
        ({"power": "Mind Control", "amount": 8}, 19, {}, "3d6", 0),
        ({"power": "Drain", "amount": 4, "traits": ["STR"]}, 0, {"damage": "1d6"}, "1d6", 19),
    ],
)
def test_a_power_is_held_back_by_choice_or_to_the_end_that_is_left(power, spent, given, used, end_left):
    result = start(sheet(power | {"name": "P"}, strength=30, dexterity=11, state={"endSpent": spent}), sheet())
    result = strike(result, "attack:p:b", *MISS, input=given)
    assert (f"with P ({used}" in result["events"][0]["detail"], meters(result, "a")["END"]) == (True, end_left)


def test_an_aid_and_a_force_field_are_held_back_too():
    healer = sheet({"power": "Aid", "amount": 3, "traits": ["STR"]}, FIELD | {"turnedOn": False}, dexterity=11)
    result = start(healer, sheet())
    assert len(play(result, "aid:aid:a", 6, input={"damage": "1d6"})["dice"]["rolls"]) == 1
    result = play(play(result, "turnOn:force-field", input={"amountUsed": 10}), "pass")
    assert meters(result, "a")["END"] == 19
    result = strike(result, "attack:STR:a", *HIT, 6, 6, *NO_KNOCKBACK)
    assert "5 STUN taken" in result["events"][1]["summary"]  # 12, less PD 2 and half of the field's 10
    tired = start(healer | {"endSpent": 19}, sheet())
    assert options(tired)["turnOn:force-field"]["label"] == "Turn on Force Field at 15 of 20, for 1 END a Phase"


@pytest.mark.parametrize(
    ("option", "given"),
    [
        (BLAST, {"damage": "10d6"}),
        (BLAST, {"rangeInches": 251}),
        ("attack:STR:b", {"strengthUsed": 40}),
        ("attack:STR:b", {"rangeInches": 2}),
        ("turnOn:force-field", {"amountUsed": 40}),
    ],
)
def test_nobody_uses_more_than_their_end_pays_for_or_reaches_farther_than_they_can(option, given):
    powers = {"power": "EB", "amount": 10}, {"power": "Force Field", "pd": 40}
    result = start(sheet(*powers, strength=40, dexterity=11, state={"endSpent": 17}), sheet())
    error = refusal("scene.act", scene=kept(result), option=option, input=given)
    assert (error.code, error.field) == ("RULE_VIOLATION", f"input.{next(iter(given))}")


def test_a_force_field_goes_off_when_fading_fells_the_last_foe():
    aided = {"stunTaken": 29, "adjustments": [{"characteristic": "STUN", "points": 10}]}
    result = play(play(start(sheet(dexterity=11), sheet(FIELD, state=aided)), "pass"), "pass")
    assert (result["scene"]["winner"], meters(result, "b")["STUN"]) == ("even", 0)
    assert "turnedOn" not in who(result, "b")["character"]["document"]


def test_a_stalemate_is_played_to_its_last_turn():
    result = call("scene.start", **json.loads((ROOT / "tests/scenes/stalemate.json").read_bytes()))
    result, pauses = edit(result, changes=[{"combatant": "me", "auto": True}], seed="auto"), 0
    while result["scene"]["prompt"]:
        assert list(options(result)) == ["continue"]
        result = act(result, "continue", seed=str(pauses := pauses + 1))
    assert (result["scene"]["over"], result["scene"]["round"], pauses > 0) == (True, 100, True)


def test_an_aid_wakes_a_friend_and_then_fades():
    healer = sheet({"power": "Aid", "amount": 2, "traits": ["STUN"]}, dexterity=20)
    result = start(healer, sheet(dexterity=15), sheet(state={"stunTaken": 22}))
    result = play(result, "aid:aid:c", 6, 6)
    assert (who(result, "c")["standing"], meters(result, "c")["STUN"]) == (True, 10)
    result = play(play(result, "pass"), "pass")
    assert meters(result, "c")["STUN"] == 10 + 4 - 5


def test_absorption_feeds_on_its_own_kind_of_damage():
    sponge = {"power": "Absorption", "amount": 2, "traits": ["STUN"], "damageType": "ENERGY", "turnedOn": True}
    before = start(sheet({"power": "EB", "amount": 2}, dexterity=11), sheet(sponge))
    assert meters(strike(before, "attack:STR:b", *HIT, 6, 2, *NO_KNOCKBACK), "b")["STUN"] == 14
    assert meters(strike(before, "attack:energy-blast:b", *HIT, 6, 2, *NO_KNOCKBACK, 4, 4), "b")["STUN"] == 14 + 3


def test_mind_control_holds_until_a_breakout():
    mentalist = sheet({"power": "Mind Control", "amount": 6}, dexterity=11)
    assert "attack:mind-control:b" not in options(start(mentalist, sheet(state={"mindClass": "MACHINE"})))
    # 36 is 6 over EGO + 20, so breaking out needs 10 or less.
    result = play(start(mentalist, sheet()), "attack:mind-control:b", *HIT, *[6] * 6, 4, 4, 3)
    assert (up(result), states(result, "b")) == (("a", 2, 6), ["CONTROLLED"])
    result = play(result, "pass")  # the next roll is a Turn after the first, at +1
    assert (up(result), states(result, "b")) == (("a", 2, 12), ["CONTROLLED"])
    result = play(result, "pass", 4, 4, 3)
    assert (up(result), states(result, "b")) == (("b", 2, 12), [])


@pytest.mark.parametrize(("taken", "left"), [(30, -2), (31, -7), (41, -21)])
def test_the_deeper_the_knockout_the_fewer_the_recoveries(taken, left):
    result = start(sheet(dexterity=20), sheet(dexterity=15), sheet(state={"stunTaken": taken}))
    assert meters(play(play(result, "pass"), "pass"), "c")["STUN"] == left


def test_play_goes_on_for_the_dying():
    gunner = sheet({"power": "RKA", "amount": 3}, dexterity=11, state={"paramedics": 12})
    result = strike(start(gunner, sheet()), "attack:killing-attack-rka:b", *HIT, 6, 6, 5, 3, 6, 6, 6)
    assert (result["scene"]["winner"], meters(result, "b")) == ("even", {"STUN": -14, "BODY": -8, "END": 20})
    assert {id: each["chance"] for id, each in options(result).items()} == {"stabilize:b": 56 / 216, "pass": None}
    saved = play(result, "stabilize:b", 2, 3, 3)
    assert (saved["scene"]["prompt"], "STABILIZED" in states(saved, "b")) == (None, True)
    for _ in range(4):
        result = play(result, "pass")
    assert (result["scene"]["prompt"], states(result, "b")[0], meters(result, "b")["BODY"]) == (None, "DEAD", -10)


def test_the_judge_can_stun_but_not_knock_out():
    result = start(sheet(dexterity=11), sheet())
    stunned = edit(result, changes=[{"combatant": "a", "setStates": [{"name": "STUNNED"}]}])
    assert up(stunned) == ("b", 1, 12)
    changes = [{"combatant": "a", "setStates": [{"name": "KNOCKED_OUT"}]}]
    assert refusal("scene.edit", scene=kept(result), changes=changes).field == "changes.0.setStates.0.name"


def test_bad_input_is_blamed():
    result = start(sheet(dexterity=11), sheet())
    error = refusal("scene.act", scene=kept(result), option="attack:STR:b", input={"strengthUsed": 11})
    assert (error.code, error.field) == ("RULE_VIOLATION", "input.strengthUsed")
    thief = {"name": "Thief", "powers": [{"power": "Transfer", "amount": 1, "traits": ["STR"], "into": "Flight"}]}
    error = refusal("scene.start", combatants=two_sides("hero", [{"name": "Anyone"}, thief]))
    assert (error.field, "Thief" in error.detail) == ("combatants.1.character.sheet.powers.0.into", True)


def test_a_sheet_that_states_little_can_fight_and_hears_what_is_left_out():
    powers = [{"power": name, "amount": 8} for name in ("Energy Blast", "Drain", "Suppress")]
    imported = {"name": "Kiln Warden", "notes": "Hunted, 8-", "powers": powers}
    result = call("scene.start", combatants=two_sides("hero", [imported, {"name": "Anyone"}], auto=True), seed="a")
    assert result["scene"]["winner"] == "even"
    assert "The scene does not use Kiln Warden's Drain or Suppress." in result["steps"]


def test_simulated_chances_agree_with_an_exact_calculation():
    """Any hit that does STUN ends this duel, so only the order of the Phases and the chance of each matter."""
    frail = {"stun": 1, "body": 100, "recovery": 0, "endurance": 1000}
    a, b = sheet(dexterity=12, speed=2, pd=8, **frail), sheet(dexterity=9, speed=3, pd=6, **frail)
    three, two = (Counter(map(sum, product(range(1, 7), repeat=count))) for count in (3, 2))
    # Each needs to hit, and then to roll more than the PD on 2d6.
    hits = {"a": (12, 6), "b": (10, 8)}
    wins = {
        id: Fraction(sum(three[n] for n in range(target + 1)), 216)
        * Fraction(sum(two[n] for n in range(pd + 1, 13)), 36)
        for id, (target, pd) in hits.items()
    }
    chance, going = Fraction(0), Fraction(1)
    for id in "ab" + "babab" * 30:
        chance, going = chance + going * wins[id] * (id == "a"), going * (1 - wins[id])
    firm = [{"power": "Knockback Resistance", "amount": 5}]
    cast = two_sides("hero", [each | {"name": "Glass", "powers": firm} for each in (a, b)])
    result = call("scene.simulate", combatants=cast, fights=800, seed="exact")
    assert abs(result["sides"][0]["chance"] - chance) < 3.5 * sqrt(chance * (1 - chance) / result["fights"])


def test_the_cast_fights_to_an_end_by_itself():
    result = call("scene.simulate", combatants=two_sides("hero", CASTS["hero"]), fights=10, seed="all")
    assert result["draws"] == 0
