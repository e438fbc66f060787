"""Spending experience."""

import pytest

from tests.support.calls import refusal
from tests.systems.hero.table import again, blame, current, hero, someone

LANCE = {"power": "Energy Blast", "name": "Lance", "amount": 8, "advantages": 0.5, "limitations": 1}
FIELD = {"power": "Force Field", "pd": 10, "ed": 5}
POWERS = LANCE, FIELD, {"power": "Invisibility"}, {"power": "Life Support", "baseCost": 5}
VESPER = someone(*POWERS, state={"experience": 30}, strength=20, dexterity=23, pd=10, speed=5)


@pytest.mark.parametrize(
    ("wanted", "cost"),
    [
        ({"trait": "STR", "to": 25}, 5),
        ({"trait": "constitution", "to": 13}, 6),
        ({"trait": "dex", "to": 26}, 9 - 3),  # the tenths of SPD that it gives were already paid for
        ({"trait": "SPD", "to": 6}, 10),
        ({"trait": "lance", "to": 12}, 45 - 30),  # 90 and 60 Active Points, at half price
        ({"trait": "Force Field", "to": 21}, 6),
        ({"trait": "Force Field", "ed": 9}, 4),
        ({"trait": "Life Support", "to": 10}, 5),
        ({"newPower": {"power": "Flight", "amount": 10, "limitations": 0.25}}, 16),
    ],
)
def test_an_advance_costs_what_it_adds_to_the_character(wanted, cost):
    result = hero("advance", character=VESPER, **wanted)
    assert (result["cost"], hero("advanceCost", character=VESPER, **wanted)["cost"]) == (cost, cost)
    assert result["character"]["sheet"]["experience"] == 30 - cost
    totals = [hero("characterCost", character=each)["totalPoints"] for each in (VESPER, again(result["character"]))]
    assert totals[1] - totals[0] == cost


def test_figured_characteristics_rise_with_their_source():
    now = current(hero("advance", character=VESPER, trait="STR", to=30)["character"])
    assert (now["PD"], now["REC"], now["STUN"], now["SPD"]) == (10 + 2, 6 + 2, 10 + 15 + 5, 5)


def test_too_little_experience_says_how_much_is_lacking():
    error = refusal("hero.advance", character=VESPER, trait="EGO", to=30)
    assert (error.code, "lacks 10" in error.detail) == ("RULE_VIOLATION", True)
    assert hero("advanceCost", character=VESPER, trait="EGO", to=30)["lacking"] == 10


@pytest.mark.parametrize(
    ("wanted", "field"),
    [
        ({"trait": "STR", "to": 20}, "to"),
        ({"trait": "STR"}, "to"),
        ({"trait": "SPD", "to": 13}, "to"),
        ({"trait": "Lance", "to": 7}, "to"),
        ({"trait": "Lance", "pd": 7}, "pd"),
        ({"trait": "Force Field", "pd": 9, "ed": 20}, "pd"),
        ({"trait": "Invisibility", "to": 2}, "trait"),
        ({"trait": "Lanse", "to": 9}, "trait"),
        ({"newPower": FIELD}, "newPower.name"),
    ],
)
def test_bad_input_is_blamed(wanted, field):
    assert blame("advance", character=VESPER, **wanted) == ("INVALID_INPUT", field)
