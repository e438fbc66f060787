"""HERO's powers in a scene: first worked out by hand, and then between twins of whom one has the power."""

import pytest

from tests.scenes.hero_fights import HIT, MISS, NO_KNOCKBACK, chances, play, sheet, start, strike, twin, up
from tests.scenes.playing import act, edit, kept, meters, options, states, who
from tests.support.calls import call, refusal

BLAST = {"power": "EB", "amount": 8}
RADAR = {"power": "Enhanced Senses", "baseCost": 15, "targeting": True}
DEFLECTION = {"power": "Missile Deflection", "option": "any ranged"}


def first(*powers, **more):
    """Someone with CV 4, who acts before a plain foe, and has END to spare."""
    return sheet(*powers, **{"dexterity": 11, "endurance": 200} | more)


def attacks(result):
    return [id for id in options(result) if id.startswith("attack")]


def test_an_entangle_holds_until_its_body_is_broken():
    result = start(first({"power": "Entangle", "amount": 2}), sheet(strength=20))
    result = strike(result, "attack:entangle:b", *HIT, 6, 3)
    assert (up(result), states(result, "b"), attacks(result)) == (("b", 1, 12), ["ENTANGLED"], [])
    result = play(result, "break:entangle:STR:b", 3, 3, 3, 3)  # 4 BODY, less 2 DEF, leaves 1 of 3
    assert options(result)["attack:STR:b"]["chance"] == 206 / 216  # OCV 4 against DCV 0
    result = play(play(result, "pass"), "break:entangle:STR:b", 3, 3, 3, 3)  # twice the BODY that was left
    assert (up(result), "attack:STR:a" in options(result), "recover" in options(result)) == (("b", 2, 6), True, False)


def test_someone_who_can_never_break_an_entangle_gives_up():
    result = strike(start(first({"power": "Entangle", "amount": 6}), sheet()), "attack:entangle:b", *HIT, *[3] * 6)
    assert next(iter(options(result))) == "concede"


def test_a_flash_blinds_for_its_segments():
    flash = {"power": "Flash", "amount": 8, "option": "targeting"}
    result = start(first(flash), sheet({"power": "Flash Defense", "amount": 1}, BLAST))
    result = strike(result, "attack:flash:b", *HIT, *[3] * 8)  # 7 Segments: 12, and then 1 to 6
    # A PER roll of 11 or less makes OCV 3 into 2, and otherwise it is 0. The DCV is 4.
    assert options(result)["attack:energy-blast:a"]["chance"] == pytest.approx((135 * 81 + 81 * 35) / 216**2)
    result = play(result, "pass")
    assert (up(result), options(result)["attack:STR:b"]["chance"]) == (("a", 2, 6), 181 / 216)  # at half of DCV 3
    assert states(play(play(result, "pass"), "pass"), "b") == []


@pytest.mark.parametrize(("senses", "ways"), [((), 181), ((RADAR,), 160)])
def test_invisibility_halves_the_dcv_of_a_foe_who_goes_by_sight(senses, ways):
    result = play(start(first({"power": "Invisibility"}), sheet(*senses)), "turnOn:invisibility")
    assert options(result)["attack:STR:b"]["chance"] == ways / 216


def test_darkness_stops_a_mentalist_until_it_is_dropped():
    dark = {"power": "Darkness", "amount": 2, "option": "targeting"}
    result = play(start(first(dark), sheet({"power": "EGO Attack", "amount": 1})), "attack:darkness:b", *HIT)
    assert (states(result, "b"), "attack:ego-attack:a" in options(result)) == (["IN_DARKNESS"], False)
    assert states(play(play(result, "pass"), "turnOff:darkness"), "b") == []


def test_desolidification_leaves_only_the_mind_in_reach():
    result = play(
        start(first({"power": "Desolidification"}), sheet({"power": "EGO Attack", "amount": 1})),
        "turnOn:desolidification",
    )
    assert (attacks(result), attacks(play(result, "pass"))) == ([], ["attack:ego-attack:a"])


def test_a_force_wall_takes_a_blow_whole_or_breaks():
    walled = play(start(first({"power": "Force Wall", "pd": 2}), sheet()), "protect:force-wall:a")
    assert meters(strike(walled, "attack:STR:a", *HIT, 5, 5), "a")["STUN"] == 20
    broken = strike(walled, "attack:STR:a", *HIT, 6, 6, *NO_KNOCKBACK)
    assert "8 STUN taken. The Force Wall around A breaks." in broken["events"][1]["summary"]
    assert "turnedOn" not in who(broken, "a")["character"]["document"]


def test_telekinesis_grabs_and_squeezes_until_the_grip_is_matched():
    result = strike(start(first({"power": "TK", "amount": 15}), sheet()), "attack:telekinesis/grab:b", *HIT)
    result = play(result, "escape", 3, 3, 3, 3, 3)
    assert (states(result, "b"), next(iter(options(result)))) == (["GRABBED"], "squeeze:b")
    result = play(result, "squeeze:b", 3, 3, 3)
    assert meters(result, "b")["STUN"] == 20 - (9 - 2)
    assert states(play(result, "escape", 6, 3, 3, 3, 3), "b") == []


def test_healing_wakes_a_friend_and_is_suggested():
    result = start(
        first({"power": "Healing", "amount": 3}, dexterity=20), sheet(dexterity=15), sheet(state={"stunTaken": 24})
    )
    assert next(iter(options(result))) == "heal:healing:c"
    result = play(result, "heal:healing:c", 4, 4, 4)
    assert (who(result, "c")["standing"], meters(result, "c")["STUN"]) == (True, 8)


def test_a_deflected_shot_is_sent_back():
    asked = play(
        start(first({"power": "EB", "amount": 3}), sheet(DEFLECTION | {"reflects": True})), "attack:energy-blast:b"
    )
    assert options(asked)["deflect"]["chance"] == pytest.approx(1 - 160 / 216 * (1 - 108 / 216))
    result = play(asked, "deflect", *HIT, 3, 3, 4, *HIT, 3, 3, 3, *NO_KNOCKBACK)
    assert [each["damage"] for each in result["events"] if each["target"] == "a" and each["damage"]] == [9 - 2]
    assert meters(result, "b")["STUN"] == 20
    assert "deflect" not in options(play(start(first(), sheet(DEFLECTION)), "attack:STR:b"))


def test_an_explosion_is_rolled_once_for_all_whom_it_catches():
    bomb = {"power": "EB", "amount": 3, "area": "EXPLOSION", "advantages": 0.5}
    result = start(first(bomb, dexterity=20), sheet(dexterity=15), sheet(dexterity=12), sheet())
    # A miss by 1 lands 1" off, where the 6 is lost.
    result = play(result, "attack:energy-blast:b", 5, 5, 6, 6, 4, 3, *NO_KNOCKBACK * 2, input={"also": ["c"]})
    assert [meters(result, id)["STUN"] for id in "bcd"] == [15, 15, 20]


def test_armor_piercing_does_what_the_operation_says():
    armored = sheet({"power": "Armor", "ed": 10})
    result = strike(
        start(first(BLAST | {"armorPiercing": True}), armored), "attack:energy-blast:b", *HIT, *[2] * 8, 6, 6
    )
    assert meters(result, "b")["STUN"] == 20 - (16 - 6)


def test_a_mind_that_is_turned_fights_for_its_master():
    mentalist = first({"power": "Mind Control", "amount": 8}, dexterity=20)
    before = start(mentalist, sheet(dexterity=15), sheet(dexterity=12), sheet())
    assert states(play(before, "attack:mind-control/serve:b", *HIT, 4, *[5] * 7), "b") == []  # 39 is short of EGO + 30
    result = play(before, "attack:mind-control/serve:b", *HIT, *[5] * 8, *MISS)
    prompt = result["scene"]["prompt"]
    assert (prompt["combatant"], prompt["decidedBy"], states(result, "b")) == ("b", "a", ["COMMANDED"])
    assert {id.rpartition(":")[2] for id in attacks(result)} == {"d"}
    diverted = play(before, "attack:mind-control/divert:b", *HIT, *[3] * 8, *MISS)
    assert {id.rpartition(":")[2] for id in attacks(diverted)} == {"c"}


def test_a_presence_attack_takes_no_time_and_is_made_once():
    result = play(start(first(presence=30), sheet()), "presence", *[5] * 6, shift=1)
    assert (up(result), states(result, "b"), "presence" in options(result)) == (("a", 1, 12), ["AWED"], False)
    result = play(result, "pass")
    assert (up(result), states(result, "b")) == (("a", 2, 6), [])


def test_levels_and_a_maneuver_move_both_combat_values():
    kick = {"name": "Kick", "ocv": -2, "dcv": 1, "damageClasses": 2}
    result = start(first(state={"maneuvers": [kick], "combatLevels": [{"levels": 3, "kind": "MARTIAL"}]}), sheet())
    assert options(result)["attack:kick:b"]["chance"] == 181 / 216
    after = strike(result, "attack:kick:b", 4, 4, 4, input={"levelsToDcv": 2})
    assert options(after)["attack:STR:a"]["chance"] == 35 / 216  # OCV 3 against DCV 4 + 1 + 2
    error = refusal("scene.act", scene=kept(result), option="attack:STR:b", input={"levelsToDcv": 1})
    assert error.field == "input.levelsToDcv"


def test_each_power_says_what_it_does_and_an_unknown_one_can_be_rolled():
    odd = [{"power": "Transform", "amount": 2, "option": "major"}, {"power": "Telepathy", "amount": 2}]
    result = start(first(BLAST, {"power": "Armor", "pd": 2}, *odd), sheet())
    assert [each["use"] for each in who(result, "a")["powers"]] == ["ACTION", "PASSIVE", "UNKNOWN", "OUT_OF_COMBAT"]
    after = play(result, "feat", 4, 4, 5, input={"trait": "Transform", "intensity": 2})  # 9 + 30/5 - 2
    assert (after["events"][0]["success"], meters(after, "a")["END"]) == (True, 197)
    assert refusal("scene.act", scene=kept(result), option="feat", input={"trait": "Transfrom"}).field == "input.trait"


def test_the_judge_can_set_each_state_and_play_goes_on():
    before = start(first(dexterity=20), sheet(dexterity=15), sheet(dexterity=12), sheet())
    figures = {"CONTROLLED", "COMMANDED", "DIVERTED", "GUARDING", "ENTANGLED", "FLASHED"}
    others = {"CONTROLLED", "COMMANDED", "DIVERTED", "GRABBED", "WALLED", "IN_DARKNESS", "LOCATED"}
    for name in sorted(set(before["scene"]["stateNames"]) - {"KNOCKED_OUT", "DYING", "STABILIZED", "DEAD"}):
        state = {"name": name, "amount": 3 if name in figures else None, "other": "b" if name in others else None}
        result = edit(before, changes=[{"combatant": "a", "setStates": [state]}], seed=name)
        assert act(result, next(iter(options(result))), seed=name)["scene"]["prompt"]


def test_a_blow_that_could_kill_is_pulled():
    suggested = next(iter(options(start(first({"power": "EB", "amount": 14}), sheet())).values()))
    # 22 or more comes up 74.3% of the time on 7d6, and 90.9% on 8d6.
    assert (suggested["id"], "8d6" in suggested["label"]) == ("attack:energy-blast/pulled:b", True)


def test_what_follows_a_fight_mends_everything():
    result = strike(start(first(BLAST), sheet()), "attack:energy-blast:b", *HIT, *[4] * 8, *NO_KNOCKBACK)
    mended = {each["operation"]: call(each["operation"], **each["input"]) for each in result["scene"]["followUps"]}
    assert (mended["hero.recover"]["stunLeft"], mended["hero.heal"]["bodyLeft"]) == (20, 10)


SOLID = BLAST | {"affectsSolid": True}
MIND = {"power": "EGO Attack", "amount": 3}  # weaker than the blast, so it counts only from behind a Force Wall


@pytest.mark.parametrize(
    ("gifted", "plain"),
    [
        (twin(BLAST, {"power": "Force Field", "pd": 10, "ed": 10}), twin(BLAST)),
        (twin(BLAST, {"power": "Entangle", "amount": 8}), twin(BLAST)),
        (twin(BLAST, {"power": "Flash", "amount": 12, "option": "targeting"}), twin(BLAST)),
        (twin(BLAST, RADAR, {"power": "Darkness", "amount": 3, "option": "targeting"}), twin(BLAST)),
        (twin(BLAST, {"power": "Invisibility"}), twin(BLAST)),
        (twin(SOLID, {"power": "Desolidification"}), twin(SOLID)),
        (twin(BLAST, MIND, {"power": "Force Wall", "pd": 10, "ed": 10, "zeroEnd": True}), twin(BLAST)),
        (twin(BLAST, {"power": "Telekinesis", "amount": 60}), twin(BLAST)),
        (twin(BLAST, {"power": "Mind Control", "amount": 14}), twin(BLAST)),
        (twin(BLAST, {"power": "Growth", "amount": 9}), twin(BLAST)),
        (twin(BLAST | {"armorPiercing": True}, ed=20), twin(BLAST, ed=20)),
        (twin(BLAST | {"area": "ONE_HEX"}, dexterity=29), twin(BLAST, dexterity=29)),
        (twin(BLAST, {"power": "Healing", "amount": 10, "zeroEnd": True}, ed=20), twin(BLAST, ed=20)),
        (
            twin(
                BLAST,
                DEFLECTION | {"reflects": True},
                state={"combatLevels": [{"levels": 3, "attacks": ["Missile Deflection"]}]},
            ),
            twin(BLAST),
        ),
        (twin(BLAST, state={"combatLevels": [{"levels": 4, "kind": "ALL"}]}), twin(BLAST)),
        (twin(strength=30, state={"maneuvers": [{"name": "Kick", "dcv": 2, "damageClasses": 2}]}), twin(strength=30)),
    ],
)
def test_the_twin_with_the_power_clearly_wins(gifted, plain):
    assert chances(gifted, plain)[0] >= 0.7


def test_a_power_with_no_part_in_a_fight_changes_nothing():
    assert chances(twin(BLAST, {"power": "Telepathy", "amount": 12}), twin(BLAST)) == chances(twin(BLAST), twin(BLAST))
