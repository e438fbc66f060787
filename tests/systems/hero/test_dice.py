import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from featroll.core.errors import InvalidInput
from featroll.systems.hero.dice import DiceCode, parse_dice

WRITTEN = {
    DiceCode(2, True): ["2.5d6", "2½d6", "2 ½ D6", "2 1/2d6", "2-1/2d6", "2d6+½d6", "2d6 + 1/2d6", "2d6+1d3", "2.50d6"],
    DiceCode(0, True): ["½d6", "1/2d6", ".5d6", "0.5d6", "d3", "1d3", "1\u20442d6"],
    DiceCode(3, pips=1): ["3D6+1", " 3d6 + 1 ", "3d+1", "3d6+1 pip"],
    DiceCode(2, pips=-1): ["2d6-1", "2d6\u22121"],
    DiceCode(1): ["d6", "1d6", "1D6+0"],
    DiceCode(0, pips=1): ["1 pip", "0d6+1"],
    DiceCode(199, True, 200): ["199.5d6+200"],
}


@pytest.mark.parametrize(("text", "dice"), [(text, dice) for dice, texts in WRITTEN.items() for text in texts])
def test_dice_as_people_write_them(text, dice):
    assert parse_dice(text) == dice


@pytest.mark.parametrize(
    "text",
    [
        "",
        "3",
        "d",
        "3d8",
        "3d66",
        "2d3",
        "d36",
        "21/2d6",
        "2.25d6",
        "2,5d6",
        "-1d6",
        "-1/2d6",
        "201d6",
        "200.5d6",
        "3d6+201",
        "3d6+",
        "3d6+2d6",
        "2½d6+½d6",
        "²d6",
        "٣d6",
    ],
)
def test_what_is_not_dice(text):
    with pytest.raises(InvalidInput):
        parse_dice(text)


PIECES = [*"0123456789", "d6", "D", "d3", "½", "1/2", ".5", "+", "-", " ", "pip", "200", "\n", "/", "9" * 30]


@settings(max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_any_text_is_dice_that_read_back_or_is_refused(text):
    try:
        dice = parse_dice(text)
    except InvalidInput:
        return
    assert dice.whole + dice.half <= 200
    assert parse_dice(str(dice)) == dice


@given(st.builds(DiceCode, st.integers(0, 199), st.booleans(), st.integers(-200, 200)))
def test_all_dice_read_back(dice):
    assert parse_dice(str(dice)) == dice
