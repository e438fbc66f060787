import pytest

from featroll import FeatrollError, Rules
from tests.support.calls import by_graphql, by_rest, call
from tests.support.programs import ROOT
from tests.support.servers import serving

# Never change this fixture: it stands for the files that users have written.
FOLDER = ROOT / "tests/fixtures/house-rules"
HOUSE = {"houseRules": "format-1"}


@pytest.fixture(scope="module")
def rules():
    return Rules(FOLDER)


def test_replaced_values_apply_and_carry_no_caveat(rules):
    speed = rules.call("nth.movement", HOUSE | {"rank": "Amazing"})
    assert (speed["areasPerPage"], speed["caveats"]) == (18, [])
    feat = rules.call("nth.feat", HOUSE | {"rank": "Typical", "rolls": [50]})
    assert (feat["color"], feat["odds"]["success"], feat["caveats"]) == ("GREEN", 0.51, [])
    for fields, rank in (
        ({"weight": "200 lb"}, "Typical"),
        ({"name": "tightrope"}, "Spectacular"),
        ({"name": "campfire"}, "Feeble"),
    ):
        found = rules.call("nth.intensity", HOUSE | fields)
        assert (found["rank"]["name"], found["caveats"]) == (rank, [])


def test_what_is_not_replaced_keeps_its_value_and_caveat(rules):
    speed = rules.call("nth.movement", HOUSE | {"rank": "Fantastic"})
    assert (speed["areasPerPage"], speed["caveats"]) == (21, ["movement"])
    partly = rules.call("nth.featOdds", HOUSE | {"rank": "Good"})
    assert partly["thresholds"] == {"blue": 1, "green": 45, "yellow": 76, "red": 96}
    assert partly["caveats"] == ["universal-table"]


def test_a_set_applies_only_when_named(rules):
    assert rules.call("nth.feat", HOUSE | {"rank": "Typical", "rolls": [50]})["success"]
    assert not rules.call("nth.feat", {"rank": "Typical", "rolls": [50]})["success"]


def test_the_default_set_applies_when_none_is_named(tmp_path):
    (tmp_path / "default.toml").write_text("nth.movement.Amazing.areas = 19")
    (tmp_path / "By The Book.TOML").write_text("")
    (tmp_path / "._default.toml").write_bytes(b"\x00\x05")
    (tmp_path / "notes.txt").write_text("not a set")
    with serving(house_rules=tmp_path) as client:
        assert by_rest(client, "nth.movement", {"rank": "Am"})["areasPerPage"] == 19
        assert by_graphql(client, "nth.movement", {"rank": "Am", "houseRules": "by the book"})["areasPerPage"] == 17
        error = by_rest(client, "nth.movement", {"rank": "Am", "houseRules": "defalt"})["error"]
        assert (error["code"], error["field"], error["suggestions"]) == ("INVALID_INPUT", "houseRules", ["default"])
        assert client.get("/").json()["houseRules"] == ["by the book", "default"]


def test_tables_gives_what_is_in_force(rules):
    ours, theirs = call("nth.tables"), rules.call("nth.tables", HOUSE)
    assert ours["version"] == rules.call("nth.tables")["version"] != theirs["version"]
    movement = next(table for table in theirs["tables"] if table["id"] == "movement")
    assert movement["rows"][11:14] == [
        {"key": "Incredible", "status": "PRINTED", "values": {"areas": 14}},
        {"key": "Amazing", "status": "HOUSE", "values": {"areas": 18}},
        {"key": "Fantastic", "status": "RECONSTRUCTED", "values": {"areas": 21}},
    ]
    assert (movement["status"], theirs["houseRules"]) == ("RECONSTRUCTED", "format-1")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_files_as_editors_save_them(tmp_path, encoding, newline):
    text = '# Zoë\n[nth.intensities.fire-cafe]\nlabel = "Café fire"\ncategory = "fire"\nrank = "gd"\n'
    (tmp_path / "default.toml").write_bytes(text.replace("\n", newline).encode(encoding))
    assert Rules(tmp_path).nth.intensity(name="café fire").rank.name == "Good"


@pytest.mark.parametrize(
    ("text", "report"),
    [
        ("[nht.movement]", 'nht: There is no game "nht". Did you mean nth?'),
        ("[nth.movment]", 'nth.movment: There is no table "movment". Did you mean movement?'),
        ("nth.movement.Amazzing.areas = 18", 'nth.movement.Amazzing: There is no row "Amazzing". Did you mean Amazing'),
        ("nth.movement.Amazing.area = 18", 'nth.movement.Amazing.area: There is no field "area". Did you mean areas?'),
        ("nth.movement.Amazing = 18", "nth.movement.Amazing: A row is a table of values, from: areas."),
        ("nth.movement.Amazing.areas = nan", "nth.movement.Amazing.areas: "),
        ("nth.movement.Amazing.areas = 13", 'nth.movement.Amazing: `areas` overlaps the row "Incredible"'),
        ("[nth.movement]\nAmazing.areas = 18\namazing.areas = 19", 'The row "Amazing" is given twice.'),
        ('nth.lifting.Good.upTo = "250 lb"', 'nth.lifting.Good: `upTo` overlaps the row "Typical"'),
        ("nth.universal-table.0.yellow = 40", "nth.universal-table.0: The colors overlap"),
        ("nth.universal-table.1.green = 45", 'nth.universal-table.1: There is no row "1".'),
        ("nth.ranks.Good.number = 26", "nth.ranks: This table cannot be changed"),
        ("nth = 3", "nth: This should be a section"),
        ("format = 2", "format: This release reads format 1."),
        ("[nth.movement", "line 1"),
    ],
)
def test_a_fault_is_reported_with_file_and_key(tmp_path, text, report):
    (tmp_path / "ours.toml").write_text(text + "\n")
    with pytest.raises(FeatrollError) as raised:
        Rules(tmp_path)
    assert str(raised.value).startswith(f"{tmp_path / 'ours.toml'}: ")
    assert report in str(raised.value)


def test_a_missing_folder_is_reported(tmp_path):
    with pytest.raises(FeatrollError, match="cannot be read"):
        Rules(tmp_path / "absent")
