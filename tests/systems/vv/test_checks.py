import pytest

from featroll.systems.vv.sheet import Sheet
from tests.support.calls import assert_has, call, refusal

SENSES = [{"name": "Hearing", "multiple": 3}, {"name": "Prickling neck", "dangerSense": True}]
HERO = {"sheet": Sheet.example | {"senses": SENSES, "careers": [{"name": "Martial Artist", "score": 10}]}}
LADDER = [8, 12, 20, 40, 120]


@pytest.mark.parametrize(("attribute", "target"), [("AGILITY", 11), ("INTELLIGENCE", 12), ("WILLPOWER", 13)])
def test_the_sources_example_of_one_career_with_three_bonuses(attribute, target):
    """Moving quietly, naming a fighting style and meditating."""
    fields = {"character": HERO, "career": "martial artist", "bonusFrom": attribute, "die": 20}
    for operation in ("vv.check", "vv.invent"):
        assert call(operation, **fields, rolls=[target])["success"]
        assert not call(operation, **fields, rolls=[target + 1])["success"]


@pytest.mark.parametrize(
    ("operation", "fields", "die", "wins"),
    [
        ("check", {"score": 12, "bonus": 2, "modifier": -5, "die": 20}, 20, 9),
        ("check", {"score": 30, "die": 20}, 20, 20),
        ("check", {"score": 1, "bonus": -3, "die": 12}, 12, 0),
        ("check", {"character": HERO, "attribute": "WILLPOWER", "die": 40}, 40, 18),
        ("detect", {"intelligence": 14, "die": 40, "senseMultiple": 2, "ladder": LADDER}, 20, 14),
        ("sprint", {"character": HERO, "career": "Martial Artist", "bonusFrom": "ENDURANCE"}, 20, 10),
        ("sprint", {"character": HERO, "career": "Martial Artist"}, 20, 13),
        ("maxPress", {"character": HERO}, 40, 18),
        ("maxPress", {"character": HERO, "double": True}, 120, 18),
    ],
)
def test_odds_equal_a_count_of_the_faces(operation, fields, die, wins):
    results = [call(f"vv.{operation}", **fields, rolls=[face, 1, 1]) for face in range(1, die + 1)]
    assert [result["success"] for result in results] == [True] * wins + [False] * (die - wins)
    assert_has(call(f"vv.{operation}Odds", **fields), {"die": die, "chance": wins / die})


@pytest.mark.parametrize(
    ("fields", "die"),
    [
        ({}, 40),
        ({"senseMultiple": 2}, 20),  # the source's double hearing
        ({"senseMultiple": 3}, 12),  # and its triple hearing
        ({"sense": "hearing"}, 12),
        ({"senseMultiple": 9}, 8),
        ({"situation": 1}, 120),
        ({"situation": 5}, 120),
        ({"situation": 1, "sense": "Hearing"}, 20),
        ({"situation": 1, "sense": "Prickling neck"}, 40),
        ({"situation": 3, "dangerSense": True, "senseMultiple": 2}, 20),
        ({"situation": -1, "dangerSense": True}, 20),
    ],
)
def test_senses_and_the_situation_move_the_die(fields, die):
    assert_has(call("vv.detectOdds", character=HERO, die=40, ladder=LADDER, **fields), {"die": die, "target": 16})


@pytest.mark.parametrize(
    ("operation", "fields", "code", "field"),
    [
        ("check", {"die": 20}, "INVALID_INPUT", "score"),
        ("check", {"score": 9}, "INVALID_INPUT", "die"),
        ("check", {"die": 20, "career": "Cook"}, "INVALID_INPUT", "character"),
        ("check", {"die": 20, "score": 9, "bonusFrom": "AGILITY"}, "INVALID_INPUT", "character"),
        ("check", {"die": 20, "score": 9, "character": HERO}, "INVALID_INPUT", "character"),
        ("invent", {"die": 20, "character": HERO, "career": "Cook"}, "INVALID_INPUT", "career"),
        (
            "check",
            {"die": 20, "score": 9, "character": {"sheet": {"name": "A"}}, "bonusFrom": "AGILITY"},
            "INVALID_INPUT",
            "character.sheet.bonuses.agility",
        ),
        ("detect", {"intelligence": 9, "die": 20, "senseMultiple": 2}, "INVALID_INPUT", "ladder"),
        ("detect", {"intelligence": 9, "die": 20, "ladder": [20, 12]}, "INVALID_INPUT", "ladder"),
        ("detect", {"intelligence": 9, "die": 30, "ladder": LADDER, "situation": 1}, "INVALID_INPUT", "die"),
        ("detect", {"intelligence": 9, "die": 20, "dangerSense": True, "danger": False}, "RULE_VIOLATION", "danger"),
        ("sprint", {"character": HERO, "score": 9, "bonusFrom": "AGILITY"}, "RULE_VIOLATION", "bonusFrom"),
        ("sprint", {"score": 9}, "INVALID_INPUT", "endurance"),
        ("sprint", {"score": 9, "endurance": 9, "baseMph": 40}, "INVALID_INPUT", "baseMph"),
        ("maxPress", {"willpower": 9}, "INVALID_INPUT", "maxPress"),
        ("maxPressOdds", {"willpower": 9, "strengthFacet": True}, "INVALID_INPUT", "strength"),
        ("maxPressOdds", {"willpower": 9, "strength": 30}, "INVALID_INPUT", "strength"),
    ],
)
def test_a_bad_check_is_refused(operation, fields, code, field):
    error = refusal(f"vv.{operation}", **fields)
    assert (error.code, error.field) == (code, field)


def test_a_sprint_doubles_any_speed_for_a_point_a_turn():
    run = call("vv.sprint", character=HERO, score=10, turns=3, rolls=[1])
    assert_has(run, {"mph": 12.0, "windedMinutes": 0, "cost": {"fatiguePoints": 3}, "left": {"fatiguePoints": 10}})
    assert call("vv.sprint", baseMph=45.5, score=10, rolls=[10])["mph"] == 91
    failed = call("vv.sprint", endurance=13, score=10, turns=3, rolls=[11])
    assert_has(failed, {"mph": 6.5, "windedMinutes": 1, "cost": {"fatiguePoints": 0}})


@pytest.mark.parametrize(("roll", "pounds"), [(18, 700.0), (19, None)])
def test_max_press_costs_the_same_pass_or_fail(roll, pounds):
    single = call("vv.maxPress", character=HERO, rolls=[roll])
    assert_has(single, {"pressed": {"pounds": pounds}, "cost": {"fatiguePoints": 4, "hitPoints": 0, "woundPoints": 0}})
    double = call("vv.maxPress", character=HERO, double=True, rolls=[roll, 12, 7])
    assert_has(double["pressed"], {"pounds": pounds and 2 * pounds})
    assert double["character"]["sheet"]["lost"] == {"fatiguePoints": 16, "hitPoints": 7, "woundPoints": 1}
    assert double["left"] == {"fatiguePoints": -3, "hitPoints": 8, "woundPoints": 11}
    assert [die["sides"] for die in double["dice"]["rolls"]] == [120, 12, 12]


@pytest.mark.parametrize(("strength", "willpower", "target"), [(30, 12, 30), (10, 12, 12), (30, None, 30)])
def test_the_facet_lets_strength_be_checked(strength, willpower, target):
    assert call("vv.maxPressOdds", strength=strength, willpower=willpower, strengthFacet=True)["target"] == target
