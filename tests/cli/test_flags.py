import json

import pytest

from tests.support.calls import call


def test_the_throw_that_the_book_works_out(featroll):
    ran = featroll('nth throw --might Uncanny --weight "4 tons"')
    assert (ran.status, ran.err) == (0, "")
    assert "\n  areas        30\n" in ran.out


@pytest.mark.parametrize(
    ("flags", "fields"),
    [
        ("--column-shift -2", {"columnShift": -2}),
        ("--column-shift=-2", {"columnShift": -2}),
        ("--column-shift +2", {"columnShift": 2}),
        ("--action trip-ranged", {"action": "TRIP_RANGED"}),
        ("--action Trip_Ranged", {"action": "TRIP_RANGED"}),
        ("--negative-success", {"negativeSuccess": True}),
        ("--negative-success TRUE", {"negativeSuccess": True}),
        ("--negative-success=false", {}),
        ("--negative-success false", {}),
        ("--no-negative-success", {}),
        ("--rolls 4,5", {"rolls": [30, 4, 5]}),
        ("--rolls '04, 5' --rolls 6", {"rolls": [30, 4, 5, 6]}),
        ("--rolls [4,5]", {"rolls": [30, 4, 5]}),
        ("""--input '{"rank": "Amazing", "invokes": 1}'""", {"invokes": 1}),
    ],
)
def test_flags_give_fields(featroll, flags, fields):
    expected = call("nth.feat", **{"rank": "Good", "rolls": [30]} | fields)
    assert featroll(f"nth feat --rank Good --rolls 30 {flags} --json").json == expected


def test_a_list_of_ranks_splits_only_where_that_is_certain(featroll):
    assert featroll("nth price --ranks '50, 100' --json").json == call("nth.price", ranks=[50, 100])
    assert "one value or two" in featroll("nth price --ranks 50,100").err


def test_common_flags_may_come_first(featroll, url):
    assert featroll(f"--json --url {url} nth rank --rank ex").json["rank"]["name"] == "Excellent"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_whole_input_comes_from_a_file_in_any_encoding(featroll, tmp_path, encoding):
    (tmp_path / "in.json").write_text('{"sheet": {"name": "Zoë"}}', encoding)
    assert featroll("nth save-character --input in.json --json").json["summary"] == "Saved Zoë."


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("nht feat", 'no game "nht". `featroll --help` lists them. Did you mean nth?'),
        ("nth payDebt", "Did you mean pay-debt?"),
        ("nth --rank Good feat", "No such option '--rank'"),
        ("nth feat --rnak Good", "Did you mean --rank?"),
        ("nth feat --rank Amazzing", '--rank: "Amazzing" is not a rank. Did you mean Amazing?'),
        ("nth feat --rank", "'--rank' requires an argument"),
        ("nth feat --rank --seed 1", "--rank: It needs a value"),
        ("nth feat --rank Good --rank Poor", "--rank: It is given twice."),
        ("nth feat", "Give --rank or --character."),
        ("nth rank", "--rank: This flag is required."),
        ("nth feat --rank Good --action atack", "Did you mean attack?"),
        ("nth feat --rank Good --column-shift two", "--column-shift: Should be a whole number."),
        ("nth feat --rank Good --rolls 5,,6", "--rolls (value 2): Should be a whole number."),
        ("nth feat --rank Good --negative-success=maybe", "--negative-success: Should be true or false."),
        ("nth feat --rank 5 --intensity 5 --intensity-name x", "only one of --intensity or --intensity-name"),
        ("nth feat --rank Good --seed \udcff", "--seed: The value is not valid text"),
        ("nth feat --rank Good --api-key k", "--api-key: A key is for a server"),
        ("nth rank --rank Good --write k.json", 'no flag "--write"'),
        ("nth throw --might Good --weight 4 tons", '"tons" has no flag of its own. Put quotes'),
        ("nth feat --input missing.json", '--input: The file "missing.json" cannot be read'),
        ("nth feat --input .", '--input: The file "." cannot be read'),
        ("nth feat --input [1]", "--input: Should be a JSON object."),
        ("nth feat --input {rank", "--input: The value is not valid JSON"),
        ("nth feat --input -", "--input: Standard input is empty."),
        ("""nth feat --input '{"rnak": 1}'""", '--input (rnak): There is no field "rnak". Did you mean rank?'),
        ("""nth feat --input '{"rank": "x?"}'""", "--input (rank): "),
        ("nth rank --rank Good --house-rules ours", "Set FEATROLL_HOUSE_RULES"),
        ("serve --prot 1", "Did you mean --port?"),
    ],
)
def test_a_mistake_is_one_line_that_names_its_flag(featroll, line, said):
    ran = featroll(line)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert said in ran.err


@pytest.mark.parametrize("remote", [False, True])
def test_with_json_an_error_is_json(featroll, url, remote):
    ran = featroll(f"nth feat --rank Good --rolls [] --json --url '{url if remote else ''}'")
    error = json.loads(ran.err)
    assert (ran.status, ran.out) == (1, "")
    assert [error[key] for key in ("code", "field", "flag", "sides")] == ["MORE_ROLLS_NEEDED", "rolls", "--rolls", 100]


def test_help_is_a_success_only_when_asked_for(featroll):
    for line in ("--help", "-h", "help", "nth -h", "help nth feat", "nth feat --rank Good --help", "serve --help"):
        ran = featroll(line)
        assert (ran.status, ran.out[:15], ran.err) == (0, "Usage: featroll", "")
    for line in ("", "nth"):
        ran = featroll(line)
        assert (ran.status, ran.out, ran.err[:15]) == (2, "", "Usage: featroll")


def test_house_rules_apply_in_process(featroll, tmp_path, monkeypatch):
    (tmp_path / "default.toml").write_text("[nth.movement]\nAmazing = { areas = 18 }")
    (tmp_path / "fast.toml").write_text("[nth.movement]\nAmazing = { areas = 19 }")
    monkeypatch.setenv("FEATROLL_HOUSE_RULES", str(tmp_path))
    assert featroll("nth movement --rank Amazing --json").json["areasPerPage"] == 18
    assert featroll("nth movement --rank Amazing --house-rules fast --json").json["areasPerPage"] == 19
    (tmp_path / "fast.toml").write_text("[nth.movment]")
    ran = featroll("nth movement --rank Amazing")
    assert (ran.status, "fast.toml" in ran.err) == (2, True)


def test_limits_are_the_servers_variables(featroll, monkeypatch):
    monkeypatch.setenv("FEATROLL_MAX_IMPORT_BYTES", "10")
    assert "the limit is 10 (FEATROLL_MAX_IMPORT_BYTES)" in featroll("nth feat --input -", stdin=" " * 11).err
    monkeypatch.setenv("FEATROLL_MAX_IMPORT_BYTES", "lots")
    assert featroll("nth ranks").err.startswith("featroll: FEATROLL_MAX_IMPORT_BYTES: ")
