import json
import re

import pytest

from featroll.runner.registry import all_operations
from tests.support.calls import call

STYLE = re.compile("\x1b\\[[0-9;]*m")
NASTY = "K\x1b]0;title\x07\x1b[2J\x9b31m\x7f\u202e\r\nSteps"


@pytest.mark.parametrize(
    "system", [operation.system for operation in all_operations() if operation.name == "universalTable"]
)
def test_the_universal_table_letters_every_roll_as_its_odds_say(featroll, system):
    shown = featroll(f"{system} universal-table").out
    rolls = []
    for first, last, letters in re.findall(r"^ *(\d+)(?:-(\d+))? +([BWGYR ]+)$", shown, re.MULTILINE):
        assert int(first) == len(rolls) + 1
        rolls += [letters.split()] * (int(last or first) - int(first) + 1)
    for drawn, column in zip(zip(*rolls, strict=True), call(f"{system}.universalTable")["columns"], strict=True):
        shares = [(color, column["odds"].get(color, 0)) for color in ("blue", "white", "green", "yellow", "red")]
        assert "".join(drawn) == "".join(color[0].upper() * round(share * 100) for color, share in shares)
    assert len(re.search("Roll (.*)", shown)[1].split()) == len(rolls[0])
    assert re.search("W +White +G +Green +Y +Yellow +R +Red", shown)
    assert max(len(line) for line in shown.partition("\nSteps")[0].splitlines()[1:]) <= 80


def test_color_is_for_terminals(featroll, monkeypatch):
    def colored(terminal):
        return "\x1b" in featroll("nth universal-table", terminal=terminal).out

    assert "48;5;160m R \x1b[0m" in featroll("nth universal-table", terminal=True).out
    assert not colored(terminal=False)
    monkeypatch.setenv("TERM", "dumb")
    assert not colored(terminal=True)
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert colored(terminal=False)
    monkeypatch.setenv("NO_COLOR", "1")
    assert not colored(terminal=True)


def test_a_roll_shows_its_values_and_dice(featroll):
    lines = [" ".join(line.split()) for line in featroll("nth feat --rank Typical --rolls 51,7").out.splitlines()]
    wanted = {"rank Typical (20)", "column 0", "color GREEN", "success yes", "dice d100: 51 (FEAT), supplied"}
    assert wanted | {"unused rolls 7", "universal-table (Universal Table)"} <= set(lines)


def test_odds_are_never_rounded_to_a_certainty(featroll):
    shown = featroll("aberrant pool-odds --pool 40").out  # it fails when all 40 dice show 7 or less
    assert f" {1 - 0.7**40:.9f}"[:-1] in shown


def test_a_list_is_a_table_where_it_fits(featroll, monkeypatch):
    assert re.search(r"\n +poison-nerve-gas +Nerve gas +POISON", featroll("nth intensities --search gas").out)
    monkeypatch.setenv("COLUMNS", "40")
    assert re.search(r"\n +- id +poison-nerve-gas\n +label +Nerve gas", featroll("nth intensities --search gas").out)


@pytest.mark.parametrize(
    "words",
    [
        ["nth", "save-character", "--sheet", json.dumps({"name": NASTY, "powers": [{"name": NASTY, "rank": 5}]})],
        ["nth", "save-character", "--json", "--sheet", json.dumps({"name": NASTY})],
        ["nth", "save-character", "--sheet", json.dumps({NASTY: 1})],
        ["nth", "save-character", "--sheet", NASTY],
        ["nth", "purchase", "--resources", "5", "--cost", "50", "--on-credit", "--label", NASTY],
        ["nth", "feat", "--json", "--rank", NASTY],
        ["nth", "feat", f"--{NASTY}"],
        [NASTY],
    ],
    ids=range(8),
)
def test_a_users_control_characters_never_reach_the_terminal(featroll, words):
    ran = featroll("", *words, terminal=True)
    shown = STYLE.sub("", ran.out + ran.err)
    assert "title" in shown
    assert shown.replace("\n", "").isprintable()
    assert shown.count("\nSteps") <= 1


def test_json_on_a_terminal_is_the_same_value(featroll):
    sheet = {"name": NASTY + "é🦅\U000e0001"}
    shown = featroll("nth save-character --json --sheet", json.dumps(sheet), terminal=True)
    assert shown.json == call("nth.saveCharacter", sheet=sheet)
