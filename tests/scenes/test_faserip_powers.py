"""Powers in Advanced Set fights, worked out by hand from the tables."""

import json
import random
import re

import pytest

from tests.scenes.playing import act, kept, meters, options, states, who
from tests.scenes.test_faserip import A_FIRST, ABILITIES, B_FIRST, asked, fighter, play, said, start
from tests.support.calls import call, refusal

MIND = {"psyche": "Gd", "reason": "Gd"}


def powered(id, *powers, **fields):
    """Health is 70 and a punch does 20, on Remarkable. Agility, Endurance and Psyche are Good."""
    listed = [{"name": name, "rank": rank} for name, rank in powers]
    return fighter(id, powers=listed, **fields | {"abilities": MIND | fields.get("abilities", {})})


@pytest.mark.parametrize(
    "power",
    ["Force Field", "Invisibility", "Mind Control", "Paralyzing Touch", "Ensnaring Missile", "Telekinesis", "Growth"],
)
def test_a_twin_with_an_amazing_power_clearly_wins(power):
    result = call("scene.simulate", combatants=[powered("a", (power, "Am")), powered("b")], fights=150, seed="twins")
    assert result["sides"][0]["low"] > 0.7


def test_a_twin_with_tracking_stays_even():
    result = call("scene.simulate", combatants=[powered("a", ("Tracking", "Am")), powered("b")], fights=200, seed="t")
    assert result["sides"][0]["low"] < 0.5 < result["sides"][0]["high"]


def test_each_power_has_its_use_and_a_sentence():
    names = ("Fire Generation", "Body Armor", "Tracking", "Zany Hat", "Invulnerability")
    result = start(powered("a", *((name, "Am") for name in names)), powered("b"))
    powers = who(result, "a")["powers"]
    assert [each["use"] for each in powers] == ["ACTION", "PASSIVE", "OUT_OF_COMBAT", "UNKNOWN", "UNKNOWN"]
    assert powers[0]["note"] == "It attacks one foe within 20 areas, on the Energy column, for 50 fire damage."


def test_any_power_can_be_rolled_for_the_judge():
    begun = start(powered("a", ("Zany Hat", "Ex")), powered("b"))
    result = play(begun, "feat", 71, input={"ability": "zany hat", "intensity": "Excellent"})
    assert (result["events"][0]["success"], result["events"][0]["power"]) == (True, "Zany Hat")
    assert "Endurance FEAT" in said(play(begun, "feat", 1))[0]
    assert refusal("scene.act", scene=kept(begun), option="feat", input={"ability": "Hat"}).field == "input.ability"


def test_a_field_is_breached_by_a_rounds_attacks_together_and_raised_again():
    cast = [powered("a", auto=True), powered("c", side="a"), powered("b", ("Force Field", "Rm"))]
    result = play(start(*cast), "pass", 36)  # A's blow does nothing alone, but is worth making beside C's
    assert meters(result, "b")["Health"] == 70
    result = play(play(result, "attack:blunt:b"), "pass", 36)
    assert (meters(result, "b")["Health"], "FIELD_DOWN" in states(result, "b")) == (60, True)
    assert "FIELD_DOWN" not in states(play(result, "power:force-field", *B_FIRST), "b")


def test_a_field_around_a_friend_spares_them_the_breaching_blow_and_shakes_its_maker():
    cast = [powered("a", ("Force Field", "Gd")), powered("c", side="a"), powered("b")]
    result = play(play(play(start(*cast), "power:force-field:c"), "pass"), "attack:blunt:c", 36, 97, 5, *A_FIRST)
    assert (meters(result, "c")["Health"], states(result, "c"), who(result, "a")["standing"]) == (70, [], False)


def test_someone_controlled_fights_their_friends_until_they_save():
    cast = [powered("a", ("Mind Control", "Gd")), powered("b", auto=True), powered("c", side="b", auto=True)]
    result = play(start(*cast), "attack:power-mind-control:b", 75, 75)
    prompt = result["scene"]["prompt"]
    assert (prompt["combatant"], prompt["decidedBy"], prompt["options"][0]["id"]) == ("b", "a", "attack:blunt:c")
    result = play(play(result, "attack:blunt:c", 36, 1, *A_FIRST), "pass", 76, 1, 1, *A_FIRST)
    assert "CONTROLLED" not in states(result, "b")


def test_someone_paralyzed_comes_round_with_no_feat():
    cast = [powered("a", ("Paralyzing Touch", "Am")), powered("b", auto=True), powered("c", side="b")]
    result = play(start(*cast), "attack:power-paralyzing-touch:b", 36, 97, 1)
    assert (who(result, "b")["standing"], meters(result, "b")["Health"]) == (False, 70)
    assert who(play(result, "pass", *A_FIRST), "b")["standing"]


def test_a_snare_holds_until_a_strength_feat_or_a_friend_breaks_it():
    cast = [powered("a", ("Webbing", "Ex")), powered("b"), powered("c", side="b")]
    result = play(play(start(*cast), "attack:power-webbing:b"), "pass", 46)
    assert (options(result)["escape"]["chance"], "attack:blunt:a" in options(result)) == (0.3, False)
    result = play(play(result, "escape", 70), "break:snare:b", 71, *A_FIRST)
    assert "SNARED" not in states(result, "b")


def test_telekinesis_holds_and_squeezes_with_its_own_rank():
    result = play(start(powered("a", ("Telekinesis", "In")), powered("b")), "grapple:power-telekinesis:b", 91)
    result = play(play(result, "pass", *A_FIRST), "squeeze:b")
    assert meters(result, "b")["Health"] == 30


def test_the_invisible_blindside_and_are_hard_to_hit():
    result = play(start(powered("a", ("Invisibility", "Gd")), powered("b")), "power:invisibility")
    assert options(result)["attack:blunt:b"]["chance"] == 0.75
    result = play(result, "attack:blunt:b", 1)
    assert (asked(result), options(result)["attack:blunt:a"]["chance"]) == ((1, "b", "ACTION"), 0.45)


def test_phasing_slips_a_hold_and_leaves_no_blow():
    result = play(play(start(powered("a"), powered("b", ("Phasing", "Gd"))), "grapple:b"), "pass", 95)
    result = play(result, next(iter(options(result))))
    assert states(result, "b") == ["PHASED"]
    assert not [id for id in options(result) if id.startswith(("attack", "grapple"))]


def test_a_nullifier_takes_armor_and_a_thief_takes_a_blast():
    victim = powered("b", ("Body Armor", "Ex"), ("Laser", "Am"), auto=True)
    result = start(powered("a", ("Nullifying Power", "Am"), ("Power Absorption", "Rm")), victim)
    nullified = play(result, "attack:power-nullifying-power:b", 1, 5, 1, *A_FIRST)
    assert options(nullified)["attack:blunt:b"]["label"].endswith("for 20 damage")
    robbed = play(result, "attack:power-power-absorption:b", 36, 1, 5, 1, *A_FIRST)
    assert options(robbed)["attack:power-laser:b"]["label"].endswith("for 30 damage")


def test_what_is_reflected_can_be_thrown_back():
    result = start(powered("a", ("Laser", "Am")), powered("b", ("Energy Reflection", "Gd")))
    result = play(play(result, "attack:power-laser:b"), "pass", 46)
    assert options(result)["attack:power-energy-reflection:a"]["label"].endswith("for 50 damage")


def test_acid_burns_on_and_regeneration_waits_for_rest():
    cast = [powered("a", ("Acid Spray", "Rm")), powered("b", ("Regeneration", "Gd"), rest={"untilRecovery": 99})]
    result, health = play(play(start(*cast), "attack:power-acid-spray:b"), "pass", 46), {}
    while result["scene"]["round"] < 15:
        health[result["scene"]["round"]] = meters(result, "b")["Health"]
        result = act(result, "pass", rolls=A_FIRST)
    assert [health[round] for round in (2, 3, 4, 13, 14)] == [40, 30, 26, 26, 36]


def test_a_healer_is_suggested_to_wake_a_friend_once():
    cast = [powered("a", ("Healing", "Ex")), powered("c", side="a", health=0, base={"health": 70}), powered("b")]
    result = start(*cast)
    assert next(iter(options(result))) == "heal:c"
    result = play(play(result, "heal:c", 46), "pass", *A_FIRST)
    assert (meters(result, "c")["Health"], "heal:c" in options(result)) == (20, False)


def test_a_stunt_costs_karma_and_is_then_an_attack():
    result = start(powered("a", ("Force Field", "Am"), karma=100), powered("b", auto=True))
    id = "stunt:force-field-force-bolt"
    assert options(result)[id]["chance"] == 0.1
    result = play(result, id, 91)
    assert meters(result, "a")["Karma"] == 0
    assert options(result)["attack:stunt-force-bolt:b"]["label"].endswith("for 40 damage")


def test_a_crossbow_fires_every_other_round():
    result = start(fighter("a", weapons=[{"name": "Crossbow"}]), fighter("b", auto=True))
    result = play(result, "attack:weapon-crossbow:b", 1, 1, *A_FIRST)
    assert "attack:weapon-crossbow:b" not in options(result)
    assert "attack:weapon-crossbow:b" in options(play(result, "pass", 1, *A_FIRST))


def test_a_finished_fight_has_calls_that_are_ready_to_send():
    cast = [fighter("a", auto=True, abilities={"strength": "Am"}), fighter("b", health=50, auto=True)]
    result = start(*cast, rolls=[*B_FIRST, 36, 36, 99, 3])
    calls = [(each["combatant"], each["operation"]) for each in result["scene"]["followUps"]]
    assert calls == [
        ("a", "faserip.awardKarma"),
        ("a", "faserip.recover"),
        ("a", "faserip.heal"),
        ("b", "faserip.heal"),
    ]
    answers = [call(each["operation"], **each["input"]) for each in result["scene"]["followUps"]]
    assert (answers[0]["change"], answers[1]["healed"]) == (30, 10)


RANK = re.compile(r"\b(Feeble|Poor|Typical|Good|Excellent|Remarkable|Incredible|Amazing|Monstrous|Shift 0)\b|leaving")


def rolled(chance, id, rows):
    ranks = ["Ty", "Gd", "Ex", "Rm", "In", "Am"]
    sheet = {
        "abilities": {name: chance.choice(ranks) for name in (*ABILITIES, *MIND)},
        "karma": chance.choice([0, 400]),
        "weapons": [{"name": chance.choice(["Knife", "Shotgun", "Stun Pistol", "Flamethrower", "Crossbow"])}],
    }
    powers = [(name, chance.choice(ranks)) for name in chance.sample(rows, 6)]
    return powered(id, *powers, side="xy"[ord(id) % 2], auto=chance.random() < 0.3, **sheet)


@pytest.mark.parametrize("seed", range(6))
def test_under_random_play_with_any_power_every_option_is_accepted_and_no_rank_is_told(seed):
    chance = random.Random(seed)
    rows = call("faserip.powers")["powers"]
    names = [row["name"] for row in rows if row["kind"] not in ("JUDGED", "OUT_OF_COMBAT")]
    ground = {"things": [{"id": "car", "name": "a car", "weight": "700 lb", "material": "steel"}]}
    if seed % 2:
        ground = {"apart": "30 m", "things": [ground["things"][0] | {"at": {"x": 9, "y": 0}}]}
        ground["hazards"] = [{"id": "f", "name": "fire", "at": {"x": 0, "y": 5}, "radius": "8 m", "intensity": "Gd"}]
    cast = [rolled(chance, id, names) for id in "abcd"]
    result = call("scene.start", combatants=cast, maxRounds=6, seed=str(seed), **ground)
    for move in range(1000):
        assert not RANK.search(json.dumps([event["summary"] for event in result["events"]]))
        assert all(each["at"]["z"] >= 0 for each in result["scene"]["combatants"] if each["at"])
        if not result["scene"]["prompt"]:
            return
        offered = [id for id in options(result) if id not in ("flee", "concede")]
        result = act(result, offered[0] if chance.random() < 0.3 else chance.choice(offered), seed=f"{seed}/{move}")
    pytest.fail("the fight never ended")
