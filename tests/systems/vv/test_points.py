import pytest

from featroll.systems.vv.sheet import Sheet
from tests.support.calls import assert_has, call, refusal

HERO = {"sheet": Sheet.example}
LOST = {"hitPoints": 30, "fatiguePoints": 10, "woundPoints": 4}


@pytest.mark.parametrize(("damage", "wounds"), [(0, 0), (12, 0), (13, 1), (20, 8)])
def test_each_point_above_the_threshold_is_a_wound(damage, wounds):
    cost = call("vv.takeDamage", endurance=12, damage=damage)["cost"]
    assert cost == {"hitPoints": damage, "woundPoints": wounds, "fatiguePoints": 0}


def test_hits_add_up_but_each_meets_the_threshold_alone():
    first = call("vv.takeDamage", character=HERO, damage=10)["character"]
    second = call("vv.takeDamage", character={"snapshot": first["snapshot"]}, damage=10)
    assert second["left"] == {"hitPoints": -5, "fatiguePoints": 13, "woundPoints": 12}


def test_damage_is_kept_even_when_the_full_hit_points_are_unknown():
    result = call("vv.takeDamage", character={"sheet": {"name": "A", "attributes": {"endurance": 9}}}, damage=11)
    assert result["left"] == {"hitPoints": None, "fatiguePoints": None, "woundPoints": 7}
    assert result["character"]["sheet"]["lost"]["hitPoints"] == 11


@pytest.mark.parametrize(("cost", "fatigue"), [(0, 0), (4, 0), (5, 1), (14, 2)])
def test_fatigue_is_a_fifth_of_the_power_cost(cost, fatigue):
    assert call("vv.fatigueCost", powerCost=cost)["fatiguePoints"] == fatigue
    assert call("vv.spendFatigue", character=HERO, powerCost=cost)["left"]["fatiguePoints"] == 13 - fatigue
    assert call("vv.spendFatigue", character=HERO, fatiguePoints=cost)["left"]["fatiguePoints"] == 13 - cost


@pytest.mark.parametrize(
    ("rest", "fatigue", "hits", "wounds"),
    [
        ({"minutes": 4}, 0, 0, 0),
        ({"minutes": 5}, 1, 0, 0),
        ({"minutes": 14}, 3, 0, 0),
        ({"minutes": 59}, 10, 0, 0),
        ({"hours": 1, "minutes": 60}, 10, 3, 0),
        ({"days": 6, "hours": 23}, 10, 30, 0),
        ({"weeks": 1, "days": 7}, 10, 30, 3),
        ({"weeks": 50}, 10, 30, 4),
    ],
)
def test_each_kind_heals_on_its_own_clock(rest, fatigue, hits, wounds):
    result = call("vv.heal", healingRate=1.5, lost=LOST, **rest)
    assert result["healed"] == {"fatiguePoints": fatigue, "hitPoints": hits, "woundPoints": wounds}
    assert {name: result["lost"][name] + result["healed"][name] for name in LOST} == LOST


def test_resting_for_the_time_given_heals_a_character_just_fully():
    hurt = {"sheet": Sheet.example | {"lost": LOST}}
    minutes = 60 + int(call("vv.heal", character=hurt, hours=1)["minutesToFull"])
    assert minutes == 2 * 7 * 24 * 60
    assert call("vv.heal", character=hurt, minutes=minutes - 1)["lost"]["woundPoints"] == 2
    healed = call("vv.heal", character=hurt, minutes=minutes)
    assert_has(healed, {"minutesToFull": 0.0, "character": call("vv.saveCharacter", **HERO)["character"]})
    assert call("vv.heal", healingRate=0, lost=LOST, weeks=9)["minutesToFull"] is None


def test_healing_names_what_it_lacks():
    sheet = Sheet.example | {"healingScore": None}
    assert refusal("vv.heal", character={"sheet": sheet}, hours=1).field == "character.sheet.healingScore"
    assert refusal("vv.heal", healingRate=2, hours=1).field == "lost"
    assert refusal("vv.heal", character=HERO, lost=LOST).field == "lost"
