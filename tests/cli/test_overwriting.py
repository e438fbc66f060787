"""No command loses what a file holds: not another character, a fight, an import, or a change made meanwhile."""

import json
import shutil

import pytest

from featroll.cli import command
from tests.cli.conftest import Stream
from tests.support.calls import call
from tests.support.programs import ROOT

HEAD = "Name,F,A,S,E,R,I,P,Powers\n"
HERON = "Iron Heron,Am,Gd,In,Ex,Ty,Ty,Ty,Body Armor Am\n"
GAUNT = "Gaunt,Pr,Pr,Pr,Pr,Ty,Ty,Ty,\n"  # 16 Health and 18 Karma, and no way through that armor
HIT = "faserip attack --action blunt --rolls 30,99"
PLAY = "scene play --side a=heron.json --side b=gaunt.json --seed s"
TO_THE_END = "\n" * 100


@pytest.fixture(autouse=True)
def files(featroll, tmp_path):
    (tmp_path / "roster.csv").write_text(HEAD + HERON + GAUNT)
    imported = featroll("faserip import roster.csv --json --write sheets.0=heron.json --write sheets.1=gaunt.json")
    (tmp_path / "all.json").write_text(imported.out)
    (tmp_path / "one.json").write_text(featroll("faserip import --json", stdin=HEAD + GAUNT).out)
    (tmp_path / "export.json").write_text('{"name": "Gaunt", "type": "npc", "items": []}')
    featroll("""nth save-character --sheet '{"name": "Gaunt"}' --write nth.json""")
    assert featroll(f"{PLAY} --save fight.json", stdin="quit\n").status == 0


def folder(path):
    return {each.name: each.read_bytes() for each in path.iterdir()}


def sheet(path):
    return json.loads(path.read_text())["sheet"]


def award_karma(path):
    path.write_text(call("faserip.saveCharacter", sheet=sheet(path) | {"karma": 500})["character"]["document"])


def before_each_call(monkeypatch, act):
    usual = command._call_here

    def interrupted(operation, *given, **more):
        act(operation.id)
        return usual(operation, *given, **more)

    monkeypatch.setattr(command, "_call_here", interrupted)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (f"{HIT} --attacker all.json#sheets.0 --target all.json#sheets.1 --write target=all.json", "whole output"),
        (f"{HIT} --attacker heron.json --target one.json --write target=one.json", "whole output"),
        (f"{HIT} --attacker heron.json --target gaunt.json --write target=roster.csv", "something else"),
        (f"{HIT} --attacker heron.json --target gaunt.json --write target=export.json", "something else"),
        (f"{HIT} --attacker heron.json --target gaunt.json --write target=fight.json", "a saved fight"),
        (f"{HIT} --attacker heron.json --target gaunt.json --write target=nth.json", 'character "Gaunt"'),
        ("faserip save-character --document gaunt.json --write heron.json", 'character "Iron Heron"'),
        ("faserip import roster.csv --write sheets.0=new.json --write sheets.1=heron.json", "Nothing was written"),
        ("faserip import roster.csv --write sheets.0=roster.csv --overwrite", "being imported"),
        ("roll agi karma 10 --game faserip --character one.json --write-back", "own file"),
        ("scene play --game faserip --side a=heron.json --side b=one.json --write-back", "own file"),
        (f"{PLAY} --save fight.json", "a saved fight"),
        (f"{PLAY} --save all.json", "whole output"),
        (f"{PLAY} --save nth.json", 'character "Gaunt"'),
        (f"{PLAY} --save heron.json --overwrite", "a combatant comes from it"),
        (f"{PLAY} --save fight.json --overwrite=false", "does not take a value"),
        (f"{PLAY} --write-back=false", "does not take a value"),
        ("scene play --resume fight.json --save heron.json", 'character "Iron Heron"'),
    ],
)
def test_a_file_that_holds_something_else_is_left_alone(featroll, tmp_path, line, said):
    before = folder(tmp_path)
    ran = featroll(line, stdin=TO_THE_END)
    assert ran.status != 0
    assert said in ran.err
    assert folder(tmp_path) == before


def test_a_character_replaces_themselves_in_any_form_and_anything_when_told(featroll, tmp_path):
    saved = featroll("faserip save-character --document gaunt.json --json").json
    for held in (json.dumps(saved), json.dumps(saved["character"]), json.dumps(saved["character"]["sheet"]), ""):
        (tmp_path / "g.json").write_text(held)
        assert featroll(f"{HIT} --attacker heron.json --target gaunt.json --write target=g.json").status == 0
        assert sheet(tmp_path / "g.json")["health"] == 0
    assert featroll("faserip save-character --document gaunt.json --write all.json --overwrite").status == 0
    assert sheet(tmp_path / "all.json")["name"] == "Gaunt"
    assert featroll(f"{PLAY} --save roster.csv --overwrite", stdin="quit\n").status == 0
    assert (tmp_path / "roster.csv").read_text() == (tmp_path / "fight.json").read_text()


@pytest.mark.parametrize(
    "line",
    [
        "faserip feat --character gaunt.json --ability agility --karma 10 --rolls 50 --write gaunt.json",
        "roll agi karma 10 rolled 50 --character gaunt.json --write-back",
    ],
)
def test_a_change_made_during_a_call_is_kept(featroll, tmp_path, monkeypatch, line):
    before_each_call(monkeypatch, lambda _: award_karma(tmp_path / "gaunt.json"))
    ran = featroll(line)
    assert (ran.status, sheet(tmp_path / "gaunt.json")["karma"]) == (1, 500)
    assert json.loads(ran.err.splitlines()[1])["sheet"]["karma"] == 18 - 10


def test_an_earlier_command_in_a_pipe_may_write_the_same_file(featroll, tmp_path, monkeypatch):
    class Pipe:
        def read(self, _):
            award_karma(tmp_path / "gaunt.json")
            return (tmp_path / "gaunt.json").read_bytes()

    with monkeypatch.context() as patch:
        patch.setattr(Stream, "buffer", Pipe())
        patch.setattr(Stream, "text", lambda _: "")
        ran = featroll("faserip feat --character - --ability agility --karma 10 --rolls 50 --write gaunt.json")
    assert (ran.status, sheet(tmp_path / "gaunt.json")["karma"]) == (0, 490)


@pytest.mark.parametrize("line", [PLAY, "scene play --resume fight.json --seed s"])
def test_a_change_made_during_a_fight_is_kept_and_so_are_the_wounds(featroll, tmp_path, monkeypatch, line):
    before_each_call(monkeypatch, lambda id: id == "scene.act" and award_karma(tmp_path / "gaunt.json"))
    (tmp_path / "gaunt.fight-1.json").write_text("taken")
    ran = featroll(f"{line} --write-back", stdin=TO_THE_END)
    assert ran.status == 1
    assert '"gaunt.json" was changed outside the fight' in ran.err
    assert (sheet(tmp_path / "gaunt.json")["karma"], sheet(tmp_path / "gaunt.json")["health"]) == (500, 16)
    assert sheet(tmp_path / "gaunt.fight-2.json")["health"] == 0
    assert (tmp_path / "gaunt.fight-1.json").read_text() == "taken"


def test_a_resumed_fight_is_written_back_from_a_folder_that_has_moved(featroll, tmp_path):
    moved = tmp_path / "moved"
    moved.mkdir()
    for name in ("fight.json", "fight.json.files", "heron.json", "gaunt.json"):
        shutil.move(tmp_path / name, moved)
    assert call("scene.show", scene={"document": (moved / "fight.json").read_text()})["scene"]["round"] == 1
    award_karma(moved / "heron.json")  # the fight leaves him unhurt, so there is nothing to write over this
    line = "scene play --resume moved/fight.json --save moved/fight.json --write-back"
    assert line.removeprefix("scene play") in featroll(f"{line} --seed s", stdin="\nquit\n").out
    ran = featroll(f"{line} --seed s", stdin=TO_THE_END)
    assert (ran.status, ran.err) == (0, "")
    assert (sheet(moved / "gaunt.json")["health"], sheet(moved / "heron.json")["karma"]) == (0, 500)


def test_a_fight_saved_with_no_record_finds_its_files_by_name(featroll, tmp_path):
    (tmp_path / "fight.json.files").unlink()
    (tmp_path / "heron.json").unlink()
    ran = featroll("scene play --resume fight.json --write-back --seed s", stdin=TO_THE_END)
    assert (ran.status, sheet(tmp_path / "gaunt.json")["health"]) == (0, 0)
    assert "Iron Heron has no file of their own" in ran.out
    (tmp_path / "gaunt.json").unlink()
    assert "No combatant" in featroll("scene play --resume fight.json --write-back").err


def test_a_record_of_format_1_is_read(featroll, tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/saved-fight-1", tmp_path / "old")
    assert featroll("scene play --resume old/fight.json --write-back --seed s", stdin=TO_THE_END).status == 0
    assert sheet(tmp_path / "old/cast/gaunt.json")["health"] == 0


def test_a_saved_fight_that_another_terminal_has_played_on_is_kept(featroll, tmp_path, monkeypatch):
    before_each_call(monkeypatch, lambda id: id == "scene.act" and (tmp_path / "fight.json").write_text("theirs"))
    ran = featroll("scene play --resume fight.json --save fight.json --seed s", stdin=TO_THE_END)
    assert (ran.status, (tmp_path / "fight.json").read_text()) == (1, "theirs")
    assert call("scene.show", scene={"document": ran.err.splitlines()[1]})["scene"]["game"] == "faserip"
