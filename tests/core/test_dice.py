import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from featroll.core.dice import Cup
from featroll.core.errors import InvalidInput, MoreRollsNeeded
from tests.support.calls import call, refusal


@given(st.text(), st.lists(st.integers(1, 1000), max_size=5))
def test_a_seeded_die_follows_the_published_formula(seed, dice):
    cup = Cup(seed=seed)
    for position, sides in enumerate(dice):
        digest = hashlib.sha256(f"{seed}:{position}".encode()).hexdigest()
        assert cup.roll(sides, "test") == 1 + int(digest, 16) % sides
    assert cup.record().source == "SEEDED"


@pytest.mark.parametrize("sides", [2, 6, 100, 120, 1000])
def test_random_dice_are_fair(sides):
    cup, each = Cup(), 60
    counts = [0] * sides
    for _ in range(sides * each):
        counts[cup.roll(sides, "test") - 1] += 1
    assert all(counts)
    # Fair dice pass this all but about once in a billion runs.
    assert sum((count - each) ** 2 / each for count in counts) < sides + 9 * sides**0.5 + 40
    assert min(die.value for die in cup.record().rolls) == 1


def test_supplied_dice_are_read_in_order_and_spares_come_back():
    cup = Cup([3, 100, 7])
    assert [cup.roll(6, "first"), cup.roll(100, "second")] == [3, 100]
    assert cup.record().model_dump() == {
        "source": "SUPPLIED",
        "rolls": [{"sides": 6, "value": 3, "purpose": "first"}, {"sides": 100, "value": 100, "purpose": "second"}],
        "unused": [7],
    }


def test_too_few_dice_says_what_to_roll():
    with pytest.raises(MoreRollsNeeded) as raised:
        Cup([]).roll(6, "damage", 3)
    assert raised.value.extras == {"sides": 6, "count": 3, "purpose": "damage"}


def test_a_face_that_the_die_lacks_is_blamed():
    with pytest.raises(InvalidInput) as raised:
        Cup([7]).roll(6, "damage")
    assert raised.value.field == "rolls.0"


ANY_JSON = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3), st.lists)


@given(st.lists(st.integers(-2, 102), max_size=2) | ANY_JSON.filter(lambda value: value is not None))
def test_any_rolls_give_a_feat_or_a_refusal(rolls):
    usable = type(rolls) is list and rolls and all(type(n) is int and 1 <= n <= 1000 for n in rolls) and rolls[0] <= 100
    if usable:
        assert call("nth.feat", rank="Good", rolls=rolls)["roll"] == rolls[0]
    else:
        assert refusal("nth.feat", rank="Good", rolls=rolls).field.startswith("rolls")
