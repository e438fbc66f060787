import json

import pytest

from tests.support.calls import call

ROSTER = "Name,Fighting,Strength\nZoë,Good,Excellent\nMarsh Light,Poor,Typical\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_or_a_pipe_is_imported_in_any_encoding(featroll, url, tmp_path, encoding):
    expected = call("faserip.import", text=ROSTER)
    assert [sheet["name"] for sheet in expected["sheets"]] == ["Zoë", "Marsh Light"]
    (tmp_path / "roster.csv").write_bytes(data := ROSTER.encode(encoding))
    assert featroll("faserip import roster.csv --json").json == expected
    assert featroll(f"faserip import --json --url {url} roster.csv").json == expected
    assert featroll("faserip import - --json", stdin=data).json == expected
    assert featroll("faserip import --json", stdin=data).json == expected


def test_an_imported_sheet_can_be_piped_or_written(featroll, tmp_path):
    imported = featroll("faserip import --json --write sheets.0=zoe.json", stdin=ROSTER).out
    feat = "faserip feat-odds --ability fighting --json --character"
    assert featroll(f"{feat} zoe.json").json["rank"]["name"] == "Good"
    assert featroll(f"{feat} -#sheets.1", stdin=imported).json["rank"]["name"] == "Poor"
    assert json.loads((tmp_path / "zoe.json").read_text())["system"] == "faserip"
    assert "To pick one, give --write sheets.0=FILE" in featroll("faserip import --write one.json", stdin=ROSTER).err


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("", "Name the file to read"),
        ("missing.csv", '"missing.csv" cannot be read'),
        ("roster.csv roster.csv", "given twice"),
        ("roster.csv --text Zoë", "only one of FILE"),
        ("roster.csv --write sheets.0=roster.csv", "it is the file being imported"),
    ],
)
def test_a_mistake_leaves_the_roster_alone(featroll, tmp_path, flags, said):
    (tmp_path / "roster.csv").write_text(ROSTER, "utf-8")
    ran = featroll(f"faserip import {flags}", terminal=True)
    assert (ran.status, (tmp_path / "roster.csv").read_text("utf-8")) == (2, ROSTER)
    assert said in ran.err
