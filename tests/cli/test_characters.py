"""Reading characters in every form, and writing them without losing one."""

import errno
import json
import os

import pytest

THROW = "nth throw --weight '4 tons' --json --character"
BUY = "nth purchase --cost Good --rolls 50 --character kestrel.json"


def resources(path):
    return json.loads(path.read_text())["sheet"]["resources"]


@pytest.fixture
def saved(featroll, kestrel):
    return featroll("nth save-character --document kestrel.json --json").json


def test_every_form_is_read_from_a_file_a_pipe_or_the_flag(featroll, saved, tmp_path):
    character = saved["character"]
    forms = [saved, character, character["sheet"], {"sheet": character["sheet"]}, json.loads(character["document"])]
    for form in map(json.dumps, [*forms, character["document"]]):
        (tmp_path / "form#1.json").write_text(form, "utf-16")
        assert featroll(f"{THROW} form#1.json").json["areas"] == 30
        assert featroll(f"{THROW} -", stdin=form).json["areas"] == 30
        assert featroll("nth save-character --json --sheet -", stdin=form).json == saved
    for form in map(json.dumps, forms):
        assert featroll(THROW, form).json["areas"] == 30


def test_a_snapshot_id_needs_a_server(featroll, saved, url):
    snapshot = saved["character"]["snapshot"]
    assert "--character: Snapshots live on a server" in featroll(f"{THROW.replace('--json', '')} {snapshot}").err
    assert snapshot in featroll(f"nth save-character --document kestrel.json --url {url}").out
    assert snapshot not in featroll("nth save-character --document kestrel.json").out
    assert featroll(f"{THROW} {snapshot} --url {url}").json["areas"] == 30


def test_one_of_several_characters_is_picked_by_name(featroll, saved):
    weak = featroll("""nth save-character --json --sheet '{"name": "Wren", "attributes": {"might": 50}}'""").json
    both = json.dumps({"summary": "", "steps": [], "attacker": saved["character"], "target": weak["character"]})
    assert featroll(f"{THROW} -#attacker", stdin=both).json["areas"] == 30
    assert featroll(f"{THROW} -#target", stdin=both).json["areas"] == 5
    assert "holds attacker and target. To pick one, add #attacker" in featroll(f"{THROW} -", stdin=both).err
    assert json.loads(featroll(f"{THROW} -#traget", stdin=both).err)["suggestions"] == ["target"]


@pytest.mark.parametrize(
    ("piped", "said"),
    [
        ("Saved Kestrel.", "Give the command before it --json."),
        ('{"summary": "", "steps": [], "character": null}', "--character: The result holds no character"),
        ("[]", "--character: This is not a character"),
        ('{"system": "chess", "format": 1, "sheet": {}}', '--character (document): This character is for "chess"'),
        ('{"name": "K", "attributes": {"might": "Goood"}}', "--character (sheet.attributes.might): "),
        ('{"system": 1, "format": ' + "[" * 500 + "]" * 500 + "}", "--character: The JSON is nested too deeply"),
    ],
    ids=range(6),
)
def test_a_bad_character_is_explained(featroll, piped, said):
    ran = featroll("nth throw --weight 1kg --character -", stdin=piped)
    assert ran.status == 2
    assert said in ran.err


def test_standard_input_is_read_for_one_flag(featroll, kestrel):
    assert "given twice" in featroll("nth throw --character - --input -", stdin=kestrel.read_text()).err


def test_the_changed_character_replaces_its_file(featroll, kestrel, tmp_path):
    kestrel.chmod(0o600)
    (tmp_path / "link.json").symlink_to(kestrel)
    result = featroll(f"{BUY} --write link.json --write character=copy.json --json").json
    assert kestrel.read_text() == result["character"]["document"] + "\n" == (tmp_path / "copy.json").read_text()
    assert resources(kestrel) == "Great (30)"
    assert kestrel.stat().st_mode & 0o777 == 0o600
    assert sorted(path.name for path in tmp_path.iterdir()) == ["copy.json", "kestrel.json", "link.json"]


def test_a_character_that_did_not_change_is_written_as_it_came(featroll, kestrel, tmp_path):
    result = featroll("nth feat --character kestrel.json --ability might --write copy.json --json").json
    assert result["character"] is None
    assert (tmp_path / "copy.json").read_text() == kestrel.read_text()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (f"{BUY} --seed both --write kestrel.json", "only one of --rolls or --seed"),
        ("nth purchase --cost Good --resources Good --write kestrel.json", "Nothing was written."),
        (f"{BUY} --write kestrel.json --write nowhere/k.json", "its folder does not exist"),
        (f"{BUY} --write kestrel.json --write .", "not a plain file"),
        (f"{BUY} --write -", "not a plain file"),
        (f"{BUY} --write kestrel.json --write ./kestrel.json", "given twice"),
        (f"{BUY} --write charcter=kestrel.json", "Did you mean character?"),
        (f"{BUY} --write kestrel.json --write character.0=other.json", "Nothing was written."),
        ("aberrant attack --write kestrel.json", "Say which character: attacker=FILE or target=FILE."),
        (
            "aberrant attack --attacker kestrel.json --target other.json --write target=kestrel.json",
            "it holds the attacker, not the target",
        ),
    ],
)
def test_a_failure_leaves_the_file_alone(featroll, kestrel, line, said):
    ran = featroll(line)
    assert ran.status != 0
    assert said in ran.err
    assert resources(kestrel) == "Incredible (55)"


def test_a_full_disk_loses_neither_the_old_character_nor_the_new(featroll, kestrel, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    ran = featroll(f"{BUY} --write kestrel.json")
    complaint, document = ran.err.splitlines()
    assert (ran.status, list(tmp_path.iterdir()), resources(kestrel)) == (1, [kestrel], "Incredible (55)")
    assert "is as it was: No space left on device" in complaint
    assert json.loads(document)["sheet"]["resources"] == "Great (30)"
    assert "Great (30)" in ran.out
