"""The odds queries, against icepool and against every way that the dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import Die, d6

from tests.systems.hero.table import hero, someone

HALF = Die([1, 1, 2, 2, 3, 3])


def assert_same(distribution, die):
    die = die.simplify()
    total, left, expected = die.denominator(), die.denominator(), []
    for value, ways in die.items():
        expected.append({"value": value, "chance": ways / total, "atLeast": left / total})
        left -= ways
    assert distribution["outcomes"] == expected
    assert distribution["mean"] == float(die.mean())
    assert (distribution["minimum"], distribution["maximum"]) == (die.min_outcome(), die.max_outcome())


def less(die, defense):
    return die.map(lambda value: max(value - defense, 0))


@pytest.mark.parametrize("difference", range(-12, 12))
def test_to_hit(difference):
    hits = sum(sum(dice) == 3 or 18 > sum(dice) <= 11 + difference for dice in product(range(1, 7), repeat=3))
    assert hero("attackOdds", ocv=difference, dcv=0)["odds"] == hits / 216


@pytest.mark.parametrize(
    ("text", "whole", "half", "pips"), [("12d6", 12, 0, 0), ("7½d6-1", 7, 1, -1), ("1 pip", 0, 0, 1)]
)
def test_normal_damage(text, whole, half, pips):
    odds = hero("damageOdds", damage=text, defense=6, constitution=20, currentStun=35, knockback=True)
    stun = less(whole @ d6 + half @ HALF + pips, 6)
    body = whole @ Die([0, 1, 1, 1, 1, 2]) + half @ Die([0, 0, 0, 1, 1, 1])
    assert_same(odds["stunTaken"], stun)
    assert_same(odds["bodyTaken"], less(body, 6))
    assert_same(odds["knockback"]["inches"], less(body - 2 @ d6, 0))
    assert odds["stunChance"] == float(stun.probability(">", 20))
    assert odds["knockoutChance"] == float(stun.probability(">=", 35))
    assert odds["knockback"]["knockdownChance"] == float((body - 2 @ d6).probability(">=", 0))


@pytest.mark.parametrize("whole", [0, 4, 199])
def test_killing_damage_up_to_the_cap(whole):
    odds = hero("damageOdds", damage=f"{whole}.5d6", kind="KILLING", defense=20, resistantDefense=8, constitution=23)
    body = HALF
    for _ in range(whole):
        body += d6
    stun = less(body * Die([1, 1, 2, 3, 4, 5]), 20)
    assert_same(odds["stunTaken"], stun)
    assert_same(odds["bodyTaken"], less(body, 8))
    assert odds["stunChance"] == float(stun.probability(">", 23))


@pytest.mark.parametrize(
    ("dice", "blow"),
    [
        (3, {"damage": "2½d6+1", "defense": 2, "damageReduction": 25}),
        (3, {"damage": "1½d6", "kind": "KILLING", "defense": 5, "resistantDefense": 2, "damageReduction": 50}),
        (2, {"damage": "1d6-1", "kind": "KILLING", "defense": 5}),
    ],
)
def test_the_odds_are_those_of_the_rolls(dice, blow):
    blow = blow | {"constitution": 7, "currentStun": 10}
    rolled = [hero("damage", **blow, rolls=list(each)) for each in product(range(1, 7), repeat=dice)]
    odds = hero("damageOdds", **blow)
    for taken in ("stunTaken", "bodyTaken"):
        assert_same(odds[taken], Die(Counter(each[taken] for each in rolled)))
    assert odds["stunChance"] == sum(each["stunned"] for each in rolled) / len(rolled)
    assert odds["knockoutChance"] == sum(each["knockedOut"] for each in rolled) / len(rolled)


def test_mental_odds():
    minds = {"ego": 18, "targetEgo": 14, "mentalDefense": 5}  # ECV 6 against 5: 12 or less
    hit, effect = Fraction(160, 216), less(10 @ d6, 5)
    odds = hero("mentalAttackOdds", **minds, power="Telepathy", damage="10d6", level="EGO_PLUS_20")
    assert_same(odds["effect"], effect)
    assert odds["effectChance"] == float(effect.probability(">=", 34))
    assert odds["successChance"] == float(hit * effect.probability(">=", 34))
    odds = hero("mentalAttackOdds", **minds, power="EGO Attack", damage="10d6", constitution=28)
    assert odds["stunChance"] == float(effect.probability(">", 28))
    odds = hero("freeVictimOdds", ego=18, targetEgo=14, power="Mind Control", damage="12d6", originalRoll=40)
    assert odds["successChance"] == float(hit * (12 @ d6).probability(">", 40))


def test_roll_odds():
    assert hero("breakoutOdds", ego=15, margin=14)["odds"] == 0.5
    assert hero("characteristicRollOdds", character=someone(presence=13), characteristic="PRE")["odds"] == 160 / 216


def test_adjustment_odds():
    odds = hero("adjustmentOdds", power="Drain", damage="4d6", trait="Armor", powerDefense=5)
    points = less(4 @ d6, 5) // 2
    assert_same(odds["points"], points)
    assert_same(odds["change"], -(points * 2 // 3))
