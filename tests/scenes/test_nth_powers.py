"""Powers in Nth Edition fights. Everyone is Good, so on No Shift Green starts at 51, Yellow at 81 and Red at 98."""

import pytest

from tests.scenes.playing import act, combatant, meters, options, states, who
from tests.scenes.test_nth import asked, chance, play, start, with_state
from tests.support.calls import call
from tests.systems.nth.test_powers import plain

BOB = plain("Bob")


def wins(sheet, foe, fights=100, **fields):
    cast = [combatant("nth", "a", "a", sheet), combatant("nth", "b", "b", foe)]
    return call("scene.simulate", combatants=cast, fights=fights, seed="twins", **fields)["sides"][0]["chance"]


def first(result):
    return next(iter(options(result)))


def lines(result):
    return [event["summary"] for event in result["events"]]


@pytest.mark.parametrize(
    "power",
    ["Force Field", "Invisibility", "Mind Control", "Paralyzing Touch", "Ensnaring Missile", "Telekinesis", "Growth"],
)
def test_an_amazing_power_wins_against_a_twin(power):
    assert wins(plain("Ann", power, health=60), plain("Bob", health=60)) >= 0.75


def test_tracking_leaves_twins_even():
    assert 0.4 <= wins(plain("Ann", "Tracking", health=60), plain("Bob", health=60), 200) <= 0.6


def test_each_power_has_its_use_and_a_sentence():
    sheet = plain("Ann", "Fire Breath", "Body Armor", "Slowed Aging", "Juggling", "Resistance", "Mind Control")
    del sheet["attributes"]["observe"]
    powers = who(start(sheet, BOB), "a")["powers"]
    assert [each["use"] for each in powers] == ["ACTION", "PASSIVE", "OUT_OF_COMBAT", "UNKNOWN", "UNKNOWN", "UNKNOWN"]
    assert powers[0]["actsAs"] == "Fire Generation"
    assert [
        word in each["note"] for word, each in zip(("`feat`", "`damageType`", "Observe"), powers[3:], strict=True)
    ] == [True] * 3


def test_every_power_that_bears_on_a_fight_is_used_as_its_note_says():
    rows = [each for each in call("nth.powers")["powers"] if each["kind"] not in ("OUT_OF_COMBAT", "JUDGED")]
    for batch in (rows[:60], rows[60:]):
        sheet = plain("Ann", *((each["name"], "Good", {"damageType": "fire"}) for each in batch))
        result = start(sheet, BOB, rolls=(10, 1))
        offered = {option["power"] for option in options(result).values()}
        for power in who(result, "a")["powers"]:
            assert power["use"] in ("ACTION", "PASSIVE") or power["name"] == "Swimming", power
        aimed = [
            each["name"] for each in batch if each["kind"] in ("ATTACK", "AFFLICTION", "SNARE", "DRAIN", "CONTROL")
        ]
        assert set(aimed) <= offered


@pytest.mark.parametrize(
    "power", ["Fire Generation", "Claws", "Psionic Attack", "Paralyzing Touch", "Health-Drain Touch"]
)
@pytest.mark.parametrize(
    "guard", ["Resistance to Fire", "Force Field", "Invisibility", "Growth", "Psi-Screen", "Energy Absorption"]
)
def test_a_scene_and_a_single_attack_agree_from_bare_sheets(power, guard):
    ann, bob = plain("Ann", power, "Shrinking"), plain("Bob", (guard, "Great"), health=70, base={"health": 100})
    single = call("nth.attack", attacker={"sheet": ann}, target={"sheet": bob}, power=power, rolls=[62, 50])
    begun = start(ann, bob, plain("Cy"), sides="abb", rolls=(9, 1, 5), auto="b")
    result = act(begun, "attack:power0:b", rolls=[62, 50])
    assert chance(begun, "attack:power0:b") == single["feat"]["odds"]["success"]
    assert who(result, "b")["character"]["status"] == single["target"]["status"]


def test_a_pages_damage_adds_up_to_breach_a_field_and_a_panel_restores_it():
    cast = plain("Ann", ("Force Field", "Remarkable")), BOB, plain("Cy")
    result = start(*cast, sides="abb", auto="", rolls=(1, 9, 5))
    result = play(play(result, "attack:strike:a"), "pass", 51)
    assert meters(result, "a")["Health"] == 100
    result = play(play(result, "attack:strike:a"), "pass", 51)
    assert (meters(result, "a")["Health"], states(result, "a"), first(result)) == (90, ["FIELD_DOWN"], "field")
    assert "FIELD_DOWN" not in states(play(result, "field", 9, 5, 1), "a")


def test_a_field_covers_a_friend():
    result = play(
        start(plain("Ann", "Force Field"), BOB, plain("Cy"), sides="aba", auto="c", rolls=(9, 5, 1)), "shield:c"
    )
    result = act(result, "attack:strike:c", rolls=[51, 30, 9, 5, 1])
    assert (result["events"][0]["success"], meters(result, "c")["Health"]) == (True, 100)


def test_a_controlled_foe_acts_for_the_controller_until_they_shake_it_off():
    result = start(plain("Ann", "Mind Control"), BOB, plain("Cy"), sides="abb", auto="bc", calm="a", rolls=(9, 5, 1))
    result = play(result, "attack:power0:b", 26, 85)
    prompt = result["scene"]["prompt"]
    assert (prompt["combatant"], prompt["decidedBy"], first(result)) == ("b", "a", "attack:strike:c")
    result = play(result, "attack:strike:c", 51, 30, 85, 9, 5, 1)  # Bob hits Cy, Cy misses, and Bob fails at -7CS
    assert (meters(result, "c")["Health"], "CONTROLLED" in states(result, "b")) == (75, True)
    result = play(play(result, "pass"), "pass", 30, 81, 9, 5, 1)  # the second try is at -6CS
    assert "CONTROLLED" not in states(result, "b")


def test_a_snare_holds_until_it_is_escaped_or_a_friend_breaks_it():
    result = start(plain("Ann", ("Webbing", "Great")), BOB, plain("Cy"), sides="abb", auto="", rolls=(9, 5, 1))
    result = play(play(result, "attack:power0:b"), "pass", 51)
    assert (first(result), chance(result, "escape"), "attack:strike:a" in options(result)) == ("escape", 0.45, False)
    assert "SNARED" not in states(play(result, "escape", 56), "b")
    assert "SNARED" not in states(play(play(result, "pass"), "break:b", 56, 9, 5, 1), "b")


def test_someone_blinded_attacks_as_if_their_foe_were_invisible():
    result = start(plain("Ann", "Light Manipulation"), plain("Bob", "Psionic Attack"), auto="")
    result = play(play(play(result, "attack:power0:b"), "pass", 26, 85), "pass")
    assert (asked(result)[1], chance(result, "attack:strike:a"), "attack:power0:a" in options(result)) == (
        "b",
        0.3,
        False,
    )


def test_drained_powers_pass_to_whoever_took_them():
    result = start(plain("Ann", ("Power Absorption", "Great")), plain("Bob", "Laser", "Body Armor"), calm="a")
    result = play(result, "attack:power0:b", 51, 55, 30, 55, 9, 1)  # Bob can only punch, and stays drained
    assert meters(play(result, "attack:power0@b:b", 51, 30, 55, 9, 1), "b")["Health"] == 100 - 30


def test_blows_pass_through_the_phased_until_they_strike():
    result = start(plain("Ann", "Phasing", "Psionic Attack"), plain("Bob", sanity=200), auto="")
    assert first(result) == "phase"
    result = play(result, "phase")
    assert not {"attack:strike:a", "grapple:a", "ram:a"} & options(result).keys()
    result = play(result, "pass", 9, 1)
    assert "PHASED" in states(play(result, "attack:power1:b"), "a")
    assert "PHASED" not in states(play(result, "attack:strike:b"), "a")


def test_regeneration_and_acid_work_as_the_page_ends():
    result = start(plain("Ann", ("Acid Spray", "Great")), plain("Bob", "Regeneration"), calm="a")
    result = play(result, "attack:power0:b", 51, 30, 9, 1)
    assert meters(result, "b")["Health"] == 100 - 30 + 6
    for left in (76 - 20 + 6, 62 - 10 + 6, 58 + 6):
        result = play(result, "pass", 30, 9, 1)
        assert meters(result, "b")["Health"] == left


def test_extra_attacks_follow_a_feat_and_are_a_column_harder():
    result = play(start(plain("Ann", "Extra Attacks"), BOB, calm="a"), "attack:strike:b", 51, 31)  # +4CS: Green from 31
    assert (asked(result), chance(result, "attack:strike:b")) == ((1, "a", "ACTION"), 0.45)
    assert meters(play(result, "attack:strike:b", 56, 30, 9, 1), "b")["Health"] == 50


def test_energy_is_sent_back():
    result = play(
        start(plain("Ann", ("Laser", "Great")), plain("Bob", "Energy Reflection"), calm="a"),
        "attack:power0:b",
        51,
        51,
        30,
        9,
        1,
    )
    assert (meters(result, "a")["Health"], meters(result, "b")["Health"]) == (70, 100)


def test_a_healer_is_told_to_raise_a_fallen_friend_once():
    fallen = plain("Cy", health=0, base={"health": 100})
    result = start(plain("Ann", "Healing"), BOB, fallen, sides="aba", auto="bc")
    assert first(result) == "heal:c"
    result = play(result, "heal:c", 11, 30, 9, 5, 1)
    assert (meters(result, "c")["Health"], who(result, "c")["standing"], "heal:c" in options(result)) == (
        60,
        True,
        False,
    )


def test_a_stunt_costs_a_drama_point_and_then_lasts():
    result = play(start(plain("Ann", "Force Field", dramaPoints=1), BOB), "stunt")
    assert chance(result, "stunt:power0.0") == 0.3  # Red from 71 at +8CS
    result = play(result, "stunt:power0.0", 71)
    assert (asked(result), meters(result, "a")["Drama Points"]) == ((1, "a", "ACTION"), 0)
    assert options(result)[first(result)]["label"] == "Attack Bob with Force Field (Force bolt), for 55 damage"


def test_the_judge_may_set_an_affliction_that_stays():
    result = with_state(start(plain("Ann", "Laser"), BOB, calm="a"), "a", "POWERLESS")
    assert "attack:power0:b" not in options(play(result, "pass", 30, 9, 1))


def test_a_public_line_has_no_rank_and_no_points_left():
    result = play(start(plain("Ann", "Laser"), BOB, auto=""), "attack:power0:b")
    assert result["scene"]["prompt"]["question"] == "Ann attacks Bob with Laser. How does Bob defend?"
    (event,) = play(result, "pass", 51)["events"]
    assert event["summary"] == "Ann attacks Bob with Laser: rolled 51, Green. A hit, for 60 damage."
    assert event["detail"] == (
        "Ann attacks Bob with Laser (Good against Good): rolled 51 at +0CS, Green. "
        "A hit, for 60 damage, leaving 40 Health."
    )


def test_the_follow_ups_of_a_fight_heal_everything():
    cast = [combatant("nth", id, id, plain(id), auto=True) for id in "ab"]
    heals = [
        each
        for each in call("scene.start", combatants=cast, seed="1")["scene"]["followUps"]
        if each["operation"] == "nth.heal"
    ]
    assert heals
    for each in heals:
        assert call("nth.heal", **each["input"])["full"]
        assert not call("nth.heal", **each["input"] | {"hours": each["input"]["hours"] - 1})["full"]
