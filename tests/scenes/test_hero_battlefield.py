"""HERO on the battlefield. An inch is 2 m, and a plain sheet has CV 3, PD 2, 20 STUN and 20 END."""

import pytest

from tests.scenes.hero_fights import FIELD, HIT, MISS, NO_KNOCKBACK, chances, play, sheet, strike, twin, up
from tests.scenes.playing import act, combatant, edit, from_stock, meters, options, states, who
from tests.support.calls import call, refusal

BLAST, FLIGHT = {"power": "EB", "amount": 8}, {"power": "Flight", "amount": 20}
CAR = {"id": "car", "weight": "2 tons", "material": "steel", "at": {"x": 0, "y": 2}}


def at(inches, up=0, aside=0):
    return {"at": {"x": inches * 2, "y": aside * 2, "z": up * 2}}


def mapped(*placed, **fields):
    """Each is a sheet with its place. `a` and `c` are against `b` and `d`."""
    cast = [
        combatant("hero", id, "odd" if n % 2 else "even", each | {"name": id.upper()}, **place)
        for n, (id, (each, place)) in enumerate(zip("abcd", placed, strict=False))
    ]
    return call("scene.start", combatants=cast, rolls=[], **fields)


def first(*powers, **more):
    return sheet(*powers, **{"dexterity": 11} | more), at(0)


def inches(result, id):
    return tuple(who(result, id)["at"][axis] / 2 for axis in "xyz")


def offered(result, action):
    return [id for id, each in options(result).items() if each["action"] == action]


@pytest.mark.parametrize(("moved", "end"), [(6, 2), (5, 1)])
def test_a_move_costs_an_end_for_each_five_inches_begun(moved, end):
    result = play(mapped(first(), (sheet(), at(20))), "move:toward:b", input={"to": at(moved)["at"]})
    assert (inches(result, "a"), meters(result, "a")["END"]) == ((moved, 0, 0), 20 - end)


def test_a_half_move_leaves_an_attack():
    assert offered(mapped(first(), (sheet(), at(4.1))), "attack") == ["attack:MOVE_THROUGH:b"]
    result = strike(mapped(first(), (sheet(), at(4))), "attack:STR:b", *MISS)
    assert (inches(result, "a"), meters(result, "a")["END"]) == ((3, 0, 0), 18)


@pytest.mark.parametrize(("height", "reached"), [(3, True), (3.5, False)])
def test_a_leap_of_four_inches_goes_two_upward(height, reached):
    assert ("attack:STR:b" in options(mapped(first(strength=20), (sheet(FLIGHT), at(0, height))))) == reached


@pytest.mark.parametrize(("doublings", "flown"), [(0, 40), (4, 640)])
def test_non_combat_flight_costs_the_same_end_and_half_their_dcv(doublings, flown):
    result = mapped(
        first(FLIGHT | {"doublings": doublings}), (sheet({"power": "RKA", "amount": 12}, endurance=90), at(flown + 4))
    )
    result = play(result, "move:rush:b")
    assert (inches(result, "a")[0], meters(result, "a")["END"]) == (flown, 16)
    assert options(result)["attack:killing-attack-rka:a"]["chance"] == 160 / 216  # OCV 3 against half of DCV 4


def test_a_force_field_still_protects_against_the_wall():
    astron = sheet(FIELD, pd=10, stun=34), at(1)
    wall = {"id": "wall", "material": "brick"} | at(5)
    result = mapped(first(strength=60), astron, things=[wall])
    result = strike(result, "attack:STR:b", *HIT, *[5] * 12, 3, 3, *[4] * 6)
    assert [each["damage"] for each in result["events"] if each["damage"]] == [40, 4]
    assert (inches(result, "b")[0], result["scene"]["things"][0]["damage"]) == (5, 6 - 5)
    assert "turnedOn" not in who(result, "b")["character"]["document"]


def test_range_and_cover_count_against_all_but_a_mental_power():
    shooter = first(BLAST, {"power": "EGO Attack", "amount": 1}, dexterity=24)

    def ways(cover):
        found = options(mapped(shooter, (sheet(dexterity=18), at(17) | {"cover": cover})))
        return [
            round(found[id]["chance"] * 216) for id in ("attack:energy-blast:b", "attack:ego-attack:b") if id in found
        ]

    assert (ways("NONE"), ways("PARTIAL"), ways("FULL")) == ([35, 135], [10, 135], [])


def test_a_flier_is_knocked_back_with_one_die_and_falls_when_stunned():
    result = mapped(first({"power": "EB", "amount": 12}), (sheet(FLIGHT, dexterity=12, stun=90), at(0.5, 3)))
    result = play(result, "pass")
    result = strike(result, "attack:energy-blast:b", *HIT, *[2] * 12, 3, 4, 4, 4)
    assert inches(result, "b") == (0.5 + 9, 0, 0)
    assert [each["damage"] for each in result["events"] if each["damage"]] == [24 - 2, 12 - 2]


def test_a_long_fall_gathers_speed_to_thirty_inches():
    result = mapped(
        first(endurance=99),
        (sheet(FLIGHT, body=99), at(9, 200)),
        (sheet(dexterity=8), at(-2)),
        (sheet(dexterity=5), at(40)),
    )
    result, events = edit(result, changes=[{"combatant": "b", "meters": [{"name": "STUN", "current": -50}]}]), []
    while inches(result, "b")[2]:
        events += (result := act(result, "pass", rolls=[1] * 30))["events"]
    falls = [each for each in events if each["action"] == "fall"]
    assert [each["distance"] / 2 for each in falls if each["distance"]] == [5, 10, 15, 20, 25, 30, 30, 30, 30]
    assert falls[-1]["damage"] == 30 - 2


@pytest.mark.parametrize(("away", "thrown"), [(24, True), (25, False)])
def test_a_throw_goes_as_far_as_the_operation_says(away, thrown):
    crate = {"id": "crate", "weight": "100 kg"} | at(0)
    assert bool(offered(mapped(first(strength=40), (sheet(), at(away)), things=[crate]), "throw")) == thrown


def test_only_the_strong_are_offered_a_car_and_it_does_their_strength():
    assert offered(mapped(first(strength=25), (sheet(), at(4)), things=[CAR]), "throw") == []
    result = mapped(first(strength=50), (sheet(stun=90, constitution=30), at(4)), things=[CAR])
    result = strike(result, "throw:car:b", *HIT, *[2] * 10, *NO_KNOCKBACK)
    assert (meters(result, "b")["STUN"], result["scene"]["things"][0]["at"]["x"]) == (90 - 18, 8)


def test_a_wall_breaks_by_its_defense_and_body():
    result = mapped(first(strength=35), (sheet(), at(30)), things=[{"id": "wall", "material": "DEF 5, BODY 3"} | at(1)])
    result = play(result, "break:wall", *[3] * 7)
    assert result["scene"]["things"][0]["damage"] == 2
    assert play(play(result, "pass"), "break:wall", 1, *[3] * 6)["scene"]["things"] == []


def test_a_held_foe_is_thrown_at_another():
    result = mapped(
        first(strength=20, speed=4), (sheet(), at(1)), (sheet(dexterity=8), at(-9)), (sheet(dexterity=5), at(4))
    )
    result = play(strike(result, "attack:GRAB:b", *HIT), "pass")
    result = strike(result, "throw:HELD/b:d", *HIT, *[3] * 4, *NO_KNOCKBACK)
    assert ([meters(result, id)["STUN"] for id in "bd"], inches(result, "b")[0]) == ([10, 10], 3)


def test_a_move_through_adds_the_speed_and_hurts_its_maker():
    result = mapped(first({"power": "Running", "amount": 6}), (sheet(stun=90, constitution=40), at(13)))
    assert options(result)["attack:MOVE_THROUGH:b"]["chance"] == 108 / 216  # OCV 4 - 2 against DCV 3
    result = strike(result, "attack:MOVE_THROUGH:b", *HIT, *[3] * 6, *NO_KNOCKBACK)
    assert [meters(result, "b")["STUN"], meters(result, "a")["STUN"]] == [90 - 16, 20 - (9 - 2)]


def test_someone_knocked_far_back_has_to_come_back():
    result = mapped(first(strength=60), (sheet(pd=70, constitution=30), at(1)))
    result = strike(result, "attack:STR:b", *HIT, *[6] * 12, 2, 2, *[1] * 10)
    assert (up(result), inches(result, "b")[0], offered(result, "attack")) == (("b", 1, 12), 21, [])
    assert inches(play(result, "move:toward:a"), "b")[0] == 21 - 3  # standing up took half of the Phase


@pytest.mark.parametrize(("area", "caught"), [("RADIUS", "bc"), ("LINE", "bd"), ("CONE", "bcd"), ("ONE_HEX", "b")])
def test_an_area_catches_friends_too(area, caught):
    bomber = first(BLAST | {"area": area, "advantages": 1}, dexterity=20)
    result = mapped(bomber, (sheet(dexterity=15), at(4)), (sheet(dexterity=12), at(6, aside=1)), (sheet(), at(10)))
    result = act(result, "attack:energy-blast:b", rolls=[*HIT, *[1] * 8, *NO_KNOCKBACK * 3])
    assert "".join(id for id in "abcd" if meters(result, id)["STUN"] < 20) == caught


def test_darkness_stays_where_it_was_put_and_blocks_a_line_through_it():
    dark = {"power": "Darkness", "amount": 2, "option": "targeting"}
    result = mapped(first(dark), (sheet({"power": "EGO Attack", "amount": 1}), at(4)))
    result = play(result, "attack:darkness:b", *HIT)

    def from_there(place):
        moved = edit(result, changes=[{"combatant": "b", **place}])
        return states(moved, "b"), "attack:ego-attack:a" in options(moved)

    assert [from_there(each) for each in (at(5), at(9), at(4, aside=9))] == [
        (["IN_DARKNESS"], False),
        ([], False),
        ([], True),
    ]


def test_a_hazard_hurts_at_the_end_of_the_turn_and_is_left():
    fire = {"id": "fire", "radius": "3 m", "intensity": "1d6 killing"} | at(0)
    result = mapped(first(), (sheet(), at(30)), hazards=[fire])
    assert next(iter(options(result))) == "move:out:fire"
    assert meters(play(play(result, "pass"), "pass", 3, 2), "a")["BODY"] == 7


@pytest.mark.parametrize(
    ("scenery", "field"),
    [
        ({"things": [{"id": "x", "material": "stel"}]}, "things.0.material"),
        ({"hazards": [{"id": "x", "radius": "3 m", "intensity": "Good"} | at(0)]}, "hazards.0.intensity"),
    ],
)
def test_bad_scenery_is_blamed(scenery, field):
    cast = [combatant("hero", id, id, {"name": id}) for id in "ab"]
    assert refusal("scene.start", combatants=cast, apart='5"', **scenery).field == field


def test_two_brawlers_far_apart_close_in_and_are_even():
    assert offered(mapped(first(), (sheet(), at(150))), "attack") == []
    one, other = chances(twin(strength=40), twin(strength=40), fights=80, apart="300 m")
    assert (one + other, abs(one - 0.5) < 0.15) == (1, True)


@pytest.mark.parametrize("ground", [{}, {"apart": "20 m"}])
def test_a_flier_with_a_blast_beats_an_equal_with_neither(ground):
    assert chances(twin(BLAST, FLIGHT, strength=40), twin(strength=40), **ground)[0] >= 0.9


def test_a_hostage_is_never_caught_by_the_suggestion_and_can_be_carried_clear():
    bomber = first(BLAST | {"area": "RADIUS", "advantages": 1}, strength=30, endurance=60)
    result = mapped(bomber, (sheet(), at(4)), (sheet(), at(4, aside=1) | {"role": "BYSTANDER"}))
    assert "attack:energy-blast:b" in options(result)
    assert meters(play(result, "rescue:c"), "c")["STUN"] == 20
    for n in range(60):
        if result["scene"]["prompt"]:
            result = act(result, next(iter(options(result))), seed=str(n))
    assert (result["scene"]["winner"], meters(result, "c")["STUN"], states(result, "c")) == ("even", 20, [])


def test_balance_finds_how_many_police_officers_are_a_fair_fight():
    cast = [
        combatant("hero", "a", "A", twin(strength=30) | {"name": "A"}),
        from_stock("hero", "cop", "B", "Police Officer"),
    ]
    result = call("scene.balance", game="hero", combatants=cast, vary="cop", fights=20, seed="fair")
    tried = {each["count"]: each["chance"] for each in result["tried"]}
    assert result["count"] > 1
    assert tried[min(tried)] < 0.5 <= tried[max(tried)]
