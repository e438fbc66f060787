"""Nth Edition fights, worked out by hand. On No Shift, Green starts at 51, Yellow at 81 and Red at 98."""

from itertools import product
from math import sqrt

import pytest

from tests.scenes.playing import CASTS, act, combatant, edit, kept, meters, options, states, who
from tests.support.calls import call, refusal
from tests.systems.nth.book import color_of

SHEETS = {sheet["name"]: sheet for sheet in CASTS["nth"]}
DOCKHAND = SHEETS["Dockhand"]  # Good (25) at everything, with 60 Health
TWIN = DOCKHAND | {"name": "Stevedore"}
LUCKY = DOCKHAND | {"dramaPoints": 2, "distinctions": ["Salt in the veins", "Owes nobody"]}


def start(*sheets, sides="ab", rolls=(9, 1), auto="b", calm="", **fields):
    """The combatants are a, b, c and so on, and `sides` has a letter for each. The `calm` never react."""
    cast = [
        combatant("nth", id, side, sheet, auto=id in auto, orders={"react": "NEVER" if id in calm else "ASK"})
        for id, side, sheet in zip("abcd", sides, sheets, strict=False)
    ]
    return call("scene.start", combatants=cast, rolls=list(rolls), **fields)


def play(result, option, *rolls, **fields):
    """Play an option, which must use just those dice."""
    result = act(result, option, rolls=list(rolls), **fields)
    assert result["dice"]["unused"] == []
    return result


def asked(result):
    prompt = result["scene"]["prompt"]
    return result["scene"]["round"], prompt["combatant"], prompt["kind"]


def chance(result, option):
    return options(result)[option]["chance"]


def sheet_of(result, id):
    return call("nth.saveCharacter", document=who(result, id)["character"]["document"])["character"]["sheet"]


def with_state(result, id, name, **more):
    return edit(result, changes=[{"combatant": id, "setStates": [{"name": name, **more}]}], rolls=[])


def test_a_duel_worked_out_by_hand():
    rolls = [
        *(7, 3, 81, 60),  # a hits with an Extra, and b's Green Stun FEAT costs them their Panel
        *(2, 9, 2, 46),  # b blunders, so a hits at +1CS
        *(5, 5, 4, 8, 51, 51),  # a tie is rolled off; both hit, and b is Taken Out with 15 Agony
        45,  # Kill at +2CS is Green, which costs a rank
        10,  # a tries First Aid, and fails
        76,  # at +1CS it is Yellow, so b is stable
    ]
    result = start(DOCKHAND, TWIN, rolls=rolls, auto="ab")
    assert (result["scene"]["winner"], result["scene"]["prompt"], result["dice"]["unused"]) == ("a", None, [])
    assert meters(result, "a")["Health"] == 35
    assert meters(result, "b") == {"Health": 0, "Health Agony": 15, "Sanity": 50, "Endurance": 20}
    assert states(result, "b") == ["TAKEN_OUT"]
    assert [event["action"] for event in result["events"]] == [
        *("initiative", "attack", "stun", "skip"),
        *("initiative", "attack", "attack") * 2,
        *("end", "kill", "firstAid", "kill"),
    ]
    fallen = {"document": who(result, "b")["character"]["document"]}
    assert call("nth.heal", character=fallen, hours=1)["character"]["status"]["canAct"]


@pytest.mark.parametrize(
    ("attacker", "option", "fields", "further"),
    [
        ("Dockhand", "attack:strike", {}, {"pull": 1}),
        ("Slag", "attack:power1", {"power": "Molten Touch"}, {"coverBody": "Feeble", "coverHealth": 5}),
        ("Kestrel", "attack:power0", {"power": "Wind Lance"}, {"distance": "9 areas", "talents": ["Aerial Boxing"]}),
        (
            "Kestrel",
            "attack:power0",
            {"power": "Wind Lance"},
            {"distance": "2 m", "distinctions": ["Eyes like a hawk"]},
        ),
        ("Madame Vesper", "attack:power0", {"power": "Dread"}, {"boosts": 1}),
        ("Slag", "ram", {}, {"areasPerPage": 4}),
    ],
)
def test_a_scenes_attack_is_the_single_operations(attacker, option, fields, further):
    target = TWIN | {"health": 200, "powers": [{"name": "Body Armor", "rank": "Feeble"}]}
    sides = {"attacker": {"sheet": SHEETS[attacker]}, "target": {"sheet": target}}
    result, id, operation = start(SHEETS[attacker], target, auto=""), f"{option}:b", option.partition(":")[0]
    if operation == "attack":
        assert chance(result, id) == call("nth.attackOdds", **sides, **fields)["odds"]["success"]
    single = call(f"nth.{operation}", **sides, **fields, **further, columnShift=2, rolls=[50])
    result = play(play(result, id, shift=2, input=further), "pass", 50)
    while not any(event["action"] == operation for event in result["events"]):
        result = play(result, "pass")
    assert single["hit"]
    assert single["summary"] in [event["detail"] for event in result["events"]]
    for id, side in (("a", "attacker"), ("b", "target")):
        assert who(result, id)["character"]["document"] == single[side]["document"]


def test_a_dodge_out_of_turn_costs_the_next_panel_and_lasts_until_they_act():
    result = play(start(DOCKHAND, TWIN, auto="a", rolls=[1, 9]), "pass")
    assert (asked(result), list(options(result))) == ((1, "b", "REACTION"), ["pass", "dodge", "block"])
    # Green is -2CS, where 60 misses. In Page 2 b's Panel is spent, and 60 misses again.
    result = play(result, "dodge", 51, 60, *(1, 9), 60, *(1, 9))
    assert (asked(result), meters(result, "b")["Health"], states(result, "b")) == ((3, "b", "ACTION"), 60, [])


def test_a_defense_does_not_pass_off_its_own_chance_as_that_of_the_attack_failing():
    result = play(start(DOCKHAND, TWIN, auto="a", rolls=[1, 9]), "pass")
    assert {option["id"]: option["chanceOf"] for option in result["scene"]["prompt"]["options"]} == {
        "pass": "that the attack fails",
        "dodge": "that the Dodge succeeds",
        "block": "that the Block succeeds",
    }


def test_a_block_earns_a_shift_for_the_next_and_a_failed_one_is_an_autohit():
    result = play(play(start(DOCKHAND, TWIN, TWIN, sides="abb", rolls=[9, 5, 1], auto="bc"), "block"), "block", 98)
    assert (list(options(result)), chance(result, "block")) == (["pass", "block"], 0.6)
    result = play(play(result, "block", 40), "pass", 1, *(9, 5, 1))
    assert (asked(result), meters(result, "a")["Health"]) == ((2, "a", "ACTION"), 35)


def test_setting_builds_to_five_columns_and_any_other_action_ends_it():
    result = start(DOCKHAND, TWIN, auto="")
    for _ in range(5):
        result = play(play(result, "set:b"), "pass", 9, 1)
    assert (chance(result, "attack:strike:b"), "set:b" in options(result)) == (0.75, False)
    assert "SET" not in states(play(result, "block"), "a")


def test_a_hold_from_the_grapple_to_the_escape():
    result = play(play(start(DOCKHAND, TWIN, auto=""), "grapple:b"), "pass", 98)
    assert (asked(result), chance(result, "attack:strike:b")) == ((1, "a", "CHOICE"), 0.75)  # against Useless
    result = play(result, "attack:strike:b", 26)
    assert (meters(result, "b")["Health"], list(options(result))) == (35, ["escape", "feat", "pass", "concede"])
    result = play(play(result, "escape", 1), "pass", 1, 9)
    assert chance(result, "escape") == 0.45  # Gripped
    result = play(result, "escape", 56)
    assert "PARTLY_HELD" in states(result, "b")
    assert "PARTLY_HELD" not in states(play(result, "block", 9, 1), "b")  # a has let go


def test_a_trip_costs_a_column_until_they_stand():
    result = play(play(start(DOCKHAND, TWIN, auto=""), "trip:b"), "pass", 51)
    assert (chance(result, "attack:strike:a"), "ram:a" in options(result)) == (0.45, False)
    assert chance(play(result, "stand", 1, 9), "attack:strike:a") == 0.5


def test_a_push_raises_an_attribute_once_and_then_lowers_it():
    result = play(start(DOCKHAND | {"dramaPoints": 1}, TWIN, auto=""), "push:might")
    assert list(options(result)) == ["attack:strike:b", "ram:b", "shove:b", "feat"]
    result = play(play(result, "attack:strike:b", 81), "pass", 51)  # Yellow is two ranks, so Might is Excellent
    assert (meters(result, "b")["Health"], meters(result, "a")["Drama Points"]) == (25, 0)
    labels = []
    for _ in range(3):
        result = play(result, "pass", 9, 1)
        labels.append(options(result)["attack:strike:b"]["label"])
        result = play(result, "pass")
    assert labels == [f"Strike Stevedore, for {damage} damage" for damage in (15, 15, 25)]


def test_invokes_come_after_the_roll_and_only_while_they_could_matter():
    result = play(start(LUCKY, TWIN), "attack:strike:b", 31)
    assert "rolled 31" in result["scene"]["prompt"]["question"]
    assert list(options(result)) == ["pass", "invoke:distinction0", "invoke:distinction1", "negative-success"]
    result = play(play(result, "invoke:distinction1"), "invoke:distinction0")  # Green from 31 at +4CS
    assert (meters(result, "b")["Health"], meters(result, "a")["Drama Points"]) == (35, 0)
    assert list(options(play(start(LUCKY, TWIN), "attack:strike:b", 30))) == ["pass", "negative-success"]


def test_a_foe_invokes_against_the_roll_and_pays_the_roller():
    result = play(start(TWIN | {"dramaPoints": 1}, LUCKY, rolls=[1, 9]), "pass", 55)
    result = play(result, "invoke:distinction0")
    assert (
        meters(result, "a")["Health"],
        meters(result, "a")["Drama Points"],
        meters(result, "b")["Drama Points"],
    ) == (60, 0, 3)


def test_a_negative_success_costs_a_complication():
    result = play(play(start(DOCKHAND, TWIN), "attack:strike:b", 1), "negative-success")
    (complication,) = sheet_of(result, "a")["complications"]
    assert (meters(result, "b")["Health"], complication["slot"], "EXPOSED" in states(result, "a")) == (
        35,
        "MAJOR_PHYSICAL",
        False,
    )


def test_extras_and_a_stun_that_runs_its_course():
    result = play(start(DOCKHAND, TWIN), "attack:strike:b", 98)
    assert list(options(result)) == ["extra:stun-slam", "extra:stun-kill", "extra:slam-kill", "pass"]
    result = play(result, "extra:stun-slam", 50, 2, 51, *(9, 1))  # Stunned for 2 Panels, and Slammed
    assert states(result, "b") == ["PRONE", "STUNNED"]
    result = play(result, "pass", 9, 1)
    assert asked(play(result, "pass")) == (3, "a", "REACTION")


def test_a_kill_is_resisted_when_the_page_ends_and_acting_hinders_it():
    result = play(play(start(DOCKHAND, TWIN), "attack:strike:b", 81), "extra:kill")
    result = play(result, "pass", 10, 30, *(9, 1))  # b misses; Good against Useless is +5CS, less one, so 30 is White
    assert (meters(result, "b")["Endurance"], states(result, "b"), who(result, "b")["standing"]) == (
        15,
        ["DYING"],
        True,
    )


def test_a_knocked_out_ally_wakes_by_their_own_roll_or_by_first_aid():
    result = start(DOCKHAND, TWIN, TWIN, sides="abb", rolls=[9, 5, 1], auto="b")
    result = play(play(result, "attack:strike:b", 81), "extra:stun", 1)
    assert (who(result, "b")["standing"], chance(result, "first-aid:b")) == (False, 0.75)
    assert who(play(result, "first-aid:b", 26, *(9, 5, 1)), "b")["standing"]
    assert who(play(result, "pass", 51, *(9, 5, 1)), "b")["standing"]
    assert not who(play(result, "pass", 50, *(9, 1)), "b")["standing"]


def test_the_winner_may_save_a_dying_foe():
    result = play(start(DOCKHAND, TWIN | {"health": 25}), "attack:strike:b", 51, 26)
    assert (result["scene"]["winner"], list(options(result))) == ("a", ["first-aid:b", "feat", "pass"])
    result = play(result, "first-aid:b", 31)
    assert (result["scene"]["prompt"], states(result, "b")) == (None, ["TAKEN_OUT"])


def test_an_attack_on_sanity_can_break_someone():
    result = start(SHEETS["Madame Vesper"], TWIN | {"sanity": 10})
    result = play(result, "attack:power0:b", 36, 1)  # 35 damage leaves 25 Agony, and the Kill FEAT by Will is Blue
    assert (states(result, "b"), meters(result, "b")["Health"]) == (["BROKEN", "TAKEN_OUT"], 60)


def test_everyone_in_a_zone_rolls_to_get_clear_unless_they_cannot_move():
    result = start(SHEETS["Thunderhead"], TWIN, TWIN, sides="abb", rolls=[9, 5, 1], auto="")
    result = with_state(result, "c", "STUNNED", amount=1)
    assert [chance(result, f"attack:power0:{id}") for id in "bc"] == [0.91, 1]  # Yellow from 92 at -3CS
    result = play(play(result, "attack:power0:b", 92, input={"also": ["c"]}), "pass")
    assert (meters(result, "b")["Health"], meters(result, "c")["Health"]) == (60, 30)


def test_a_sheet_like_an_imported_one_fights_with_the_powers_that_sound_like_attacks():
    names = ["Flight", "Energy Blasts", "Claws", "Resistance to Lightning", "Mental Blast", "Body Armor"]
    sheet = {"name": "Imported", "attributes": DOCKHAND["attributes"], "base": {"health": 60}, "notes": "Pasted."}
    sheet["powers"] = [{"name": name, "rank": "Poor"} for name in names]
    result = start(sheet, DOCKHAND, rolls=[10, 1])
    assert [id for id in options(result) if id.startswith("attack:power")] == [f"attack:power{n}:b" for n in (1, 2, 4)]
    assert "powers" in result["caveats"]
    uses = [each["use"] for each in who(result, "a")["powers"]]
    assert uses == ["ACTION", "ACTION", "ACTION", "PASSIVE", "ACTION", "PASSIVE"]
    assert edit(result, changes=[{"combatant": "a", "auto": True}], seed="a")["scene"]["winner"]


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"health": None}, "health"),
        ({"health": "Beyond"}, "health"),
        ({"attributes": {"fighting": "Good", "might": "Good"}}, "attributes.endurance"),
        ({"attributes": {"fighting": "Good", "endurance": "Good"}}, "attributes.might"),
    ],
)
def test_a_sheet_that_cannot_fight_is_told_what_it_lacks(changes, field):
    cast = [combatant("nth", "a", "a", DOCKHAND), combatant("nth", "b", "b", TWIN | changes)]
    assert refusal("scene.start", combatants=cast).field == f"combatants.1.character.sheet.{field}"


@pytest.mark.parametrize(
    ("further", "field"),
    [
        ({"talents": ["Judo"]}, "talents.0"),
        ({"pull": 9}, "pull"),
        ({"distance": "3 m"}, "distance"),
        ({"coverBody": "Good"}, "coverHealth"),
    ],
)
def test_further_input_that_cannot_be_is_refused_before_any_die(further, field):
    scene = kept(start(DOCKHAND, TWIN))
    assert (
        refusal("scene.act", scene=scene, option="attack:strike:b", input=further, rolls=[]).field == f"input.{field}"
    )


def test_simulated_chances_agree_with_the_exact_ones():
    """One hit decides it. Fighter 0 is at +1CS and fighter 1 at -1CS, and a Blue exposes whoever rolled it."""

    def rest_of_page(order, exposed):
        if not order:
            return wins[exposed]
        me, chance = order[0], 0
        for roll in range(1, 101):
            color = color_of(1 - 2 * me + exposed[1 - me], roll)
            if color in ("BLUE", "WHITE"):
                after = tuple(color == "BLUE" if n == me else exposed[n] for n in (0, 1))
                chance += rest_of_page(order[1:], after) / 100
            else:
                chance += (me == 0) / 100
        return chance

    wins = dict.fromkeys(product((False, True), repeat=2), 0.5)
    for _ in range(6):  # each Page leaves a quarter of the doubt
        wins = {each: (rest_of_page((0, 1), each) + rest_of_page((1, 0), each)) / 2 for each in wins}
    frail = DOCKHAND | {"health": 25}
    better = frail | {"attributes": frail["attributes"] | {"fighting": "Great"}}
    cast = [combatant("nth", "a", "a", better), combatant("nth", "b", "b", frail)]
    result, exact = call("scene.simulate", combatants=cast, fights=1500, seed="exact"), wins[False, False]
    assert abs(result["sides"][0]["chance"] - exact) < 3.5 * sqrt(exact * (1 - exact) / result["fights"])
