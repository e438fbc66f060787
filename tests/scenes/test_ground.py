"""The battlefield that every game shares, played in Aberrant.

Its Speed is Strength + Dexterity + 5 yards beside an action, and twice that in place of one. A blow reaches 2 yards.
"""

from math import dist

import pytest

from tests.scenes.playing import act, edit, from_stock, meters, options, place_of, states, stock, until_action, who
from tests.support.calls import call, refusal

YARD = 0.9144
WALKER = {"attributes": {"strength": 2, "dexterity": 3, "stamina": 3, "wits": 2, "composure": 2}}  # Speed 10
TAXI = {"id": "taxi", "name": "a taxi", "weight": "2 tons", "material": "steel"}
FIRE = {"id": "fire", "name": "the fire", "intensity": "3 dice"}


def one(id, side, name="Alley Wren", changes=WALKER, **more):
    return from_stock("aberrant", id, side, name, changes, **more)


def start(*combatants, **fields):
    """The first combatant's first turn."""
    result = call("scene.start", game="aberrant", combatants=list(combatants), seed="1", **fields)
    for n in range(50):
        prompt = result["scene"]["prompt"]
        if prompt["combatant"] == combatants[0]["id"]:
            return result
        result = act(result, "pass", seed=str(n))
    pytest.fail("they never had a turn")


def wins(*combatants, **fields):
    result = call("scene.simulate", game="aberrant", combatants=list(combatants), fights=100, seed="1", **fields)
    return result["sides"][0]["chance"]


def at(x, y=0, z=0):
    return {"x": x, "y": y, "z": z}


def test_a_scene_has_a_map_only_when_it_is_given_a_distance_or_a_place():
    plain = start(one("a", "A"), one("b", "B"))["scene"]
    assert (plain["mapped"], plain["combatants"][0]["at"], plain["unit"]["name"]) == (False, None, "yard")
    assert place_of(start(one("a", "A"), one("b", "B"), apart="100 yards"), "b") == (91.44, 0, 0)
    assert start(one("a", "A", at=at(3)), one("b", "B"))["scene"]["mapped"]


def test_three_sides_begin_equally_far_apart():
    result = start(one("a", "A"), one("b", "B"), one("c", "C"), apart="50 m")
    gaps = [dist(place_of(result, one), place_of(result, other)) for one, other in ("ab", "bc", "ca")]
    assert gaps == pytest.approx([50] * 3, abs=0.02)


def test_brawlers_far_apart_are_offered_no_attack_close_in_and_win_half_each():
    pair = one("a", "A"), one("b", "B")
    result = start(*pair, apart="300 m")
    first = result["scene"]["prompt"]["options"][0]
    assert not any(option["action"] == "attack" for option in options(result).values())
    assert (first["action"], first["distance"], first["to"]["x"]) == ("move", 300, round(20 * YARD, 2))
    assert 0.35 < wins(*pair, apart="300 m") < 0.65


def test_an_attack_makes_the_part_move_that_it_needs():
    result = start(one("a", "A"), one("b", "B", auto=True, orders={"react": "NEVER"}, at=at(300)), apart="1 m")
    result = edit(result, changes=[{"combatant": "a", "at": at(0)}, {"combatant": "b", "at": at(10)}])
    assert options(result)["attack:brawl:b"]["to"] == at(round(10 - 2 * YARD, 2))


def test_a_part_move_leaves_an_action_and_a_longer_one_does_not():
    result = start(one("a", "A", at=at(0)), one("b", "B", at=at(100)))
    near = act(result, "move:toward:b", input={"to": at(0, 9)})
    assert (place_of(near, "a"), near["scene"]["round"], near["scene"]["prompt"]["combatant"]) == ((0, 9, 0), 1, "a")
    assert options(near)["move:toward:b"]["reach"] == pytest.approx(20 * YARD - 9)
    far = act(result, "move:toward:b", input={"to": at(0, 10)})
    assert far["scene"]["prompt"]["combatant"] == "b"


@pytest.mark.parametrize(
    ("to", "field", "words"),
    [
        (at(0, 19), "input.to", "too far"),
        (at(0, 0, 2), "input.to.z", "cannot fly"),
        (at(0, 0, -1), "input.to.z", "below ground"),
        ({"x": 1}, "input.to.y", ""),
    ],
)
def test_a_move_that_cannot_be_made_is_refused(to, field, words):
    result = start(one("a", "A", at=at(0)), one("b", "B", at=at(100)))
    error = refusal("scene.act", scene={"document": result["scene"]["document"]}, option="move:away", input={"to": to})
    assert error.field == field
    assert words in error.detail


@pytest.mark.parametrize(
    ("second", "fields", "field"),
    [
        ({"at": at(float("inf"))}, {}, "combatants.1.at.x"),
        ({"at": at(0, 0, -2)}, {}, "combatants.1.at.z"),
        ({"count": 100}, {}, "combatants.1.count"),
        ({"role": "BYSTANDER"}, {}, "combatants"),
        ({}, {"apart": "40"}, "apart"),
        ({}, {"things": [TAXI | {"material": "stele"}]}, "things.0.material"),
        ({}, {"things": [TAXI | {"weight": "2"}]}, "things.0.weight"),
        ({}, {"things": [TAXI | {"id": "a"}]}, "things.0.id"),
        ({}, {"hazards": [FIRE | {"intensity": "Amazing"}]}, "hazards.0.intensity"),
        ({}, {"hazards": [FIRE], "apart": "9 m"}, "hazards.0.radius"),
    ],
)
def test_bad_ground_names_its_field(second, fields, field):
    combatants = [one("a", "A"), one("b", "B", **second)]
    assert refusal("scene.start", game="aberrant", combatants=combatants, **fields).field == field


@pytest.mark.parametrize(("yards", "dice"), [(20, 7), (40, 5), (80, 3), (160, 1), (161, None)])
def test_the_distance_picks_the_range_band(yards, dice):
    """Dexterity 3, Firearms 2 and a +2 weapon, at 0, -2, -4 and -6."""
    gun = {"skills": [{"name": "Firearms", "dots": 2}], "weapons": [{"name": "Gun", "bonus": 2, "kind": "FIREARM"}]}
    result = start(one("a", "A", changes=WALKER | gun), one("b", "B", "Thug", {}), apart=f"{yards} yards")
    result = edit(result, changes=[{"combatant": "a", "setStates": [{"name": "PRONE"}]}])
    shot = options(result).get("attack:weapon0:b")
    assert (shot and shot["chance"]) == (dice and pytest.approx(1 - 0.7**dice))


def test_cover_hinders_a_shot_until_its_owner_moves():
    def shot(result):
        return options(result).get("attack:weapon0:b", {}).get("chance")

    pair = one("a", "A", "Soldier", {}), one("b", "B", "Thug", {})
    clear = start(*pair, apart="15 m")
    partial, full = (edit(clear, changes=[{"combatant": "b", "cover": cover}]) for cover in ("PARTIAL", "FULL"))
    assert 1 - shot(partial) == pytest.approx((1 - shot(clear)) / 0.7**2)
    assert shot(full) is None
    assert shot(edit(full, changes=[{"combatant": "b", "at": at(14)}])) == shot(clear)


def test_breaking_a_thing_takes_away_the_cover_that_it_gave():
    crate = {"id": "crate", "weight": "10 kg", "material": "wood", "at": at(5)}
    result = start(one("a", "A", at=at(0)), one("b", "B", "Old Bollard", {}, at=at(8)), things=[crate])
    result = act(result, "move:behind:crate")
    assert (who(result, "a")["cover"], place_of(result, "a")) == ("PARTIAL", (5, 0, 0))
    result = act(until_action(act(result, "pass"), "b"), "break:crate", seed="1")  # 9 automatic successes
    assert (result["scene"]["things"], who(result, "a")["cover"]) == ([], "NONE")


def test_only_the_mighty_are_offered_a_car_and_it_lands_where_it_was_thrown():
    taxi, foe = TAXI | {"at": at(1)}, one("b", "B", at=at(3), auto=True)
    assert "throw:taxi:b" not in options(start(one("a", "A", at=at(0)), foe, things=[taxi]))
    result = start(one("a", "A", "Old Bollard", {"willpower": 0}, at=at(0)), foe, things=[taxi])
    aim = who(result, "b")["at"]
    assert act(result, "throw:taxi:b", seed="1")["scene"]["things"][0]["at"] == aim


@pytest.mark.parametrize(("ground", "least"), [({"apart": "40 m"}, 0.9), ({}, 0.75)])
def test_a_flier_with_a_blast_beats_an_equal_with_neither(ground, least):
    gifts = {"flight": 20, "weapons": [{"name": "Bolt", "kind": "FIREARM"}]}
    gifts["skills"] = [*stock("aberrant")["Alley Wren"]["skills"], {"name": "Firearms", "dots": 2}]
    assert wins(one("a", "A", changes=WALKER | gifts), one("b", "B"), **ground) >= least


def test_a_flier_who_is_knocked_out_falls_and_someone_on_a_roof_does_not():
    high = at(0, 0, round(12 * YARD, 2))
    cast = [one("a", "A", at=at(90)), one("b", "B", changes=WALKER | {"flight": 9}, at=high), one("c", "B", at=high)]
    result = start(*cast)
    assert ("FLYING" in states(result, "b"), "FLYING" in states(result, "c")) == (True, False)
    result = edit(result, changes=[{"combatant": id, "setStates": [{"name": "INCAPACITATED"}]} for id in "bc"])
    while result["scene"]["prompt"]:
        result = act(result, "pass")
    assert (place_of(result, "b")[2], place_of(result, "c")[2]) == (0, high["z"])
    assert meters(result, "c")["Health"] - meters(result, "b")["Health"] == 12 // 3


def test_a_friend_who_falls_can_be_caught():
    flier = WALKER | {"flight": 9}
    result = start(one("a", "A", at=at(5)), one("f", "A", changes=flier, at=at(0, 0, 20)), one("b", "B", at=at(90)))
    down = [{"name": "INCAPACITATED"}, {"name": "FALLING"}]
    result = edit(result, changes=[{"combatant": "f", "setStates": down}])
    assert result["scene"]["prompt"]["options"][0]["id"] == "rescue:f"
    caught = act(result, "rescue:f")
    assert (place_of(caught, "f"), meters(caught, "f")) == ((0, 0, 0), meters(result, "f"))


@pytest.mark.parametrize("ground", [{"radius": "5 m", "at": at(0)}, {}])
def test_a_hazard_hurts_those_who_stay_and_the_suggested_move_steps_out(ground):
    result = start(one("a", "A"), one("b", "B"), hazards=[FIRE | ground | {"intensity": "30"}])
    assert result["scene"]["prompt"]["options"][0]["id"] == "move:out:fire"
    result, hurt = act(result, "move:out:fire"), []
    while result["scene"]["round"] == 1 and result["scene"]["prompt"]:
        result = act(result, "pass", seed="1")
        hurt += [event["combatant"] for event in result["events"] if event["action"] == "hazard"]
    assert hurt == ["b"]


def test_foes_walk_around_a_fire_to_meet():
    fire = FIRE | {"radius": "40 m", "at": at(50)}
    cast = [one("a", "A", at=at(0), auto=True), one("b", "B", at=at(100), auto=True)]
    result = call("scene.start", game="aberrant", combatants=cast, hazards=[fire], seed="1")
    assert result["scene"]["winner"]
    assert "hazard" not in {event["action"] for event in result["events"]}


def test_a_hostage_takes_no_turn_is_no_target_and_does_not_keep_the_fight_going():
    cast = [
        one("a", "A", "Old Bollard", {}),
        one("b", "B", "Thug", {}),
        one("h", "B", "Bystander", {}, role="BYSTANDER"),
    ]
    result = start(*cast)
    assert "h" not in [turn["combatant"] for turn in result["scene"]["order"]]
    assert [option["action"] for option in options(result).values() if option["target"] == "h"] == ["rescue"]
    assert "RESCUED" in states(act(result, "rescue:h"), "h")
    whole = call("scene.start", game="aberrant", combatants=[each | {"auto": True} for each in cast], seed="1")
    assert (whole["scene"]["winner"], who(whole, "h")["health"]) == ("A", "UNHURT")


def test_a_won_fight_goes_on_until_those_in_a_fire_are_out():
    trapped = one("h", "A", "Bystander", {}, role="BYSTANDER", at=at(60))
    fire = FIRE | {"radius": "4 m", "at": at(60), "intensity": "1"}
    result = start(one("a", "A", at=at(0)), trapped, one("b", "B", at=at(-5)), hazards=[fire])
    result = edit(result, changes=[{"combatant": "b", "setStates": [{"name": "INCAPACITATED"}]}])
    assert (result["scene"]["over"], result["scene"]["prompt"]["combatant"]) == (True, "a")
    result = edit(result, changes=[{"combatant": "a", "auto": True}], seed="1")
    assert (result["scene"]["prompt"], states(result, "h")) == (None, ["RESCUED"])


@pytest.mark.parametrize(("option", "state"), [("flee", "FLED"), ("concede", "CONCEDED")])
def test_leaving_loses_the_fight_unhurt_and_the_judge_can_bring_them_back(option, state):
    result = act(start(one("a", "A"), one("b", "B")), option)
    gone = who(result, "a")
    assert (result["scene"]["winner"], gone["standing"], gone["health"]) == ("B", False, "UNHURT")
    assert not edit(result, changes=[{"combatant": "a", "clearStates": [state]}], seed="1")["scene"]["over"]


def test_a_delay_moves_a_turn_once():
    cast = [one("a", "A"), one("b", "B"), one("c", "B")]
    result = call("scene.start", game="aberrant", combatants=cast, rolls=[9, 5, 1])
    for wait, order in (({}, "abca"), ({"after": "b"}, "abac")):
        later = act(result, "delay", input=wait)
        assert "".join(turn["combatant"] for turn in later["scene"]["order"]) == order
    assert "delay" not in options(act(later, "pass"))


def test_a_gang_is_numbered_and_offered_once_and_any_of_them_can_be_picked():
    result = start(one("a", "A", changes=WALKER | {"willpower": 0}), one("t", "B", "Thug", {}, count=10, auto=True))
    assert [(each["id"], each["name"]) for each in result["scene"]["combatants"][1:3]] == [
        ("t-1", "Thug 1"),
        ("t-2", "Thug 2"),
    ]
    (blow,) = (option for id, option in options(result).items() if id.startswith("attack:brawl:"))
    assert {blow["target"], *(each["target"] for each in blow["alike"])} == {f"t-{n}" for n in range(1, 11)}
    assert act(result, blow["alike"][5]["id"], seed="1")["events"][0]["target"] == blow["alike"][5]["target"]


def test_balance_finds_the_count_that_simulate_agrees_is_closest():
    hero, thug = one("a", "A"), one("t", "B", "Thug", {})
    fields = {"game": "aberrant", "fights": 30, "seed": "1"}
    result = call("scene.balance", combatants=[hero, thug], vary="t", **fields)
    near = range(max(result["count"] - 1, 1), result["count"] + 2)
    odds = {n: call("scene.simulate", combatants=[hero, thug | {"count": n}], **fields)["sides"][1] for n in near}
    assert abs(odds[result["count"]]["chance"] - 0.5) == min(abs(each["chance"] - 0.5) for each in odds.values())
    assert all(each["chance"] == odds[each["count"]]["chance"] for each in result["tried"] if each["count"] in odds)
    assert refusal("scene.balance", combatants=[hero, thug], vary="tt", **fields).field == "vary"


def test_the_shares_in_a_summary_add_up():
    cast = [one(id, id) for id in "abc"]
    summary = call("scene.simulate", game="aberrant", combatants=cast, fights=7, seed="1", apart="10 m")["summary"]
    assert sum(int(word.strip("%,.")) for word in summary.split() if "%" in word) == 100


def test_someone_rested_comes_in_whole():
    down = WALKER | {"damage": 8, "incapacitated": True}
    result = start(one("a", "A", changes=down, rested=True), one("b", "B"))
    assert who(result, "a")["health"] == "UNHURT"


def test_an_edit_moves_and_takes_away_things_and_hazards():
    result = start(one("a", "A"), one("b", "B"), apart="9 m", things=[TAXI], hazards=[FIRE | {"radius": "1 m"}])
    scene = edit(result, things=[TAXI | {"at": at(4)}], remove=["fire"])["scene"]
    assert ([thing["at"] for thing in scene["things"]], scene["hazards"]) == ([at(4)], [])
