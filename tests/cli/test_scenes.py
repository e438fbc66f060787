import json
import re

import pytest

from featroll.cli import fights
from tests.support.calls import call

# One success is one damage, so eight dice against three health boxes seldom need a second blow.
BRUISER = {
    "name": "Bruiser",
    "attributes": {"strength": 5, "dexterity": 2, "stamina": 4, "wits": 2, "composure": 2},
    "skills": [{"name": "Brawl", "dots": 4}],
    "size": 5,
}
CLERK = {"name": "Clerk\x1b[2J", "attributes": dict.fromkeys(BRUISER["attributes"], 1), "size": 2}
CLERK["skills"] = [{"name": "Brawl", "dots": 0}]
SIDES = "--side heroes=bruiser.json --side villains=clerk.json"


@pytest.fixture(autouse=True)
def documents(tmp_path):
    made = {}
    for name, sheet in (("bruiser", BRUISER), ("clerk", CLERK)):
        made[name] = call("aberrant.saveCharacter", sheet=sheet)["character"]["document"]
        (tmp_path / f"{name}.json").write_text(made[name])
    return made


def test_pressing_enter_plays_a_fight_and_the_sheets_are_written_back(featroll, tmp_path):
    ran = featroll(f"scene play {SIDES} --auto villains --seed a --write-back", stdin="\n" * 50)
    assert (ran.status, ran.err) == (0, "")
    assert "won by heroes" in ran.out
    assert "\x1b" not in ran.out
    clerk = call("aberrant.saveCharacter", document=(tmp_path / "clerk.json").read_text())["character"]
    assert clerk["status"]["canAct"] is False


def test_a_slip_or_an_undo_loses_nothing_and_a_saved_fight_goes_on(featroll, tmp_path):
    straight = featroll(f"scene play {SIDES} --seed b --save straight.json", stdin="quit\n")
    wandering = featroll(f"scene play {SIDES} --seed b --save wandering.json", stdin="99\n1 x\n1 far=1\n1\nundo\nq\n")
    assert (straight.status, wandering.status) == (0, 0)
    assert len(wandering.err.splitlines()) == 3
    assert (tmp_path / "wandering.json").read_text() == (tmp_path / "straight.json").read_text()
    assert "The fight is over" in featroll("scene play --resume straight.json", stdin="\n" * 200).out


def test_one_commands_output_is_the_next_ones_scene(featroll, documents):
    started = featroll(f"scene start {SIDES} --side villains=clerk.json --seed c --json")
    scene = started.json["scene"]
    assert [each["id"] for each in scene["combatants"]] == ["bruiser", "clerk", "clerk-2"]
    expected = call("scene.act", scene={"document": scene["document"]}, option="pass", seed="d")
    assert featroll("scene act --scene - --option pass --seed d --json", stdin=started.out).json == expected


def test_a_view_shows_only_its_own_sides_points(featroll):
    started = featroll(f"scene start {SIDES} --seed c --json")
    shown = featroll("scene view --scene - --side villains", stdin=started.out).out
    assert re.search(r"Bruiser +unhurt", shown)
    assert "Health 3/3" in shown


def test_a_simulation_has_no_time_limit_here_and_ends_in_a_chart(featroll, monkeypatch):
    monkeypatch.setenv("FEATROLL_MAX_WORK_SECONDS", "0.000001")
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr(fights, "_SECONDS_BETWEEN_REPORTS", 0)
    ran = featroll(f"scene simulate {SIDES} --fights 40 --seed e", terminal=True)
    assert "Played 40 of 40 fights" in ran.err
    bar, chance = re.search(r"heroes +([#.]{30}) +([\d.]+)%", ran.out).groups()
    assert bar.count("#") == round(float(chance) * 0.3) > 25


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("scene play", "--side: Say who fights"),
        ("scene play --side bruiser.json", "should be a side and a character"),
        (f"scene play {SIDES} --auto vilains", "Did you mean villains?"),
        (f"scene play {SIDES} --side villains=clerk.json --write-back", "not one character's own file"),
        ("scene start --side a=bruiser.json --side b=blank.json", "--side b=blank.json (character.sheet."),
    ],
)
def test_a_fault_names_its_flag(featroll, tmp_path, line, message):
    (tmp_path / "blank.json").write_text(json.dumps({"name": "Blank"}))
    ran = featroll(line)
    assert ran.status == 2
    assert message in ran.err
