"""Rosters as spreadsheets save them, and what becomes of a bad cell."""

import csv
import io
from pathlib import Path

import pytest

from tests.support.calls import assert_has, call

SAMPLES = Path(__file__).with_name("samples")
ROSTER = (SAMPLES / "roster.csv").read_text("utf-8")
HEADER = "Name,F,A,S,E,R,I,P"
RANKS = "Gd,Ex,Ty,Rm,Rm,Ty,Gd"


def imported(text):
    return call("faserip.import", text=text)


def numbers(sheet):
    return [rank and int(rank.split("(")[1][:-1]) for rank in sheet["abilities"].values()]


def problems(result):
    return [
        (each["row"], each["sheetIndex"], each["field"], each["value"], each["severity"]) for each in result["problems"]
    ]


def rewritten(change=lambda rows: rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(change(list(csv.reader(io.StringIO(ROSTER)))))
    return file.getvalue()


def test_the_sample_roster():
    result = imported(ROSTER)
    assert [numbers(sheet) for sheet in result["sheets"]] == [
        [10, 20, 6, 30, 30, 6, 10],
        [40, 40, 20, 30, 10, 10, 10],
        [20, 4, 150, 100, 2, 6, 20],
    ]
    expected = [
        {"name": "Marsh Light", "identity": None, "health": 66, "karma": 46, "resources": "Poor (4)", "popularity": -5},
        {"name": "Señor Faro", "identity": "Faro, the elder", "health": 130, "karma": 30, "popularity": 10},
        {"name": "Old Granite", "health": 274, "karma": 28, "resources": None, "popularity": None},
    ]
    assert_has(result, {"sheets": expected, "problems": [], "problemCount": 0})


def test_a_bad_cell_is_reported_and_its_row_kept():
    result = imported((SAMPLES / "roster-with-faults.csv").read_text())
    assert problems(result) == [
        (2, 0, "popularity", "0/80", "ERROR"),
        (3, 1, "abilities.reason", "N/A", "ERROR"),
        (3, 1, "abilities.intuition", "N/A", "ERROR"),
        (3, 1, "abilities.psyche", "N/A", "ERROR"),
        (3, 1, "karma", "N/A", "ERROR"),
        (3, 1, "resources", "N/A", "ERROR"),
        (4, 2, "abilities.reason", "Aw", "ERROR"),
        (2, 0, "health", "70", "WARNING"),
    ]
    assert [(sheet["health"], sheet["karma"]) for sheet in result["sheets"]] == [(70, 46), (250, None), (44, None)]
    assert numbers(result["sheets"][2]) == [20, 2, 2, 20, None, 2, 2]


LONG = "name real_name FIGHTING Agility Strength Endurance Reason Intuition Psyche Health Karma Resources Popularity"
SAVED = {
    "semicolons": rewritten(delimiter=";"),
    "tabs": rewritten(delimiter="\t"),
    "bars": rewritten(delimiter="|"),
    "all quoted": rewritten(quoting=csv.QUOTE_ALL),
    "old Mac lines": rewritten(lineterminator="\r"),
    "columns reversed": rewritten(lambda rows: [row[::-1] for row in rows]),
    "long headers": rewritten(lambda rows: [LONG.split(), *rows[1:]]),
    "R and P twice": ROSTER.replace("Res,Pop", "R,P"),
    "a break in a header": ROSTER.replace("Name,Identity,F,", 'Name,Identity,"Fighting\n(F)",'),
    "extra columns": rewritten(lambda rows: [["Issue", *row, "Notes\non, two lines"] for row in rows]),
    "a title": "The Harbor campaign,,,\nExported today\n\n" + ROSTER,
    "empty rows": ROSTER.replace("\n", "\n,,,,,,,,,,,,\n\n"),
    "the header again": ROSTER.replace("\nOld", "\n" + ROSTER.splitlines()[0] + "\nOld"),
    "padding": rewritten(lambda rows: [[f" {cell} " for cell in row] for row in rows]),
    "trailing separators": ROSTER.replace("-5\n", "-5,,\n"),
    "short rows": ROSTER.replace("28,,", "28"),
    "sideways": rewritten(lambda rows: zip(*rows, strict=True)),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_it_is_saved(way):
    result = imported(SAVED[way])
    if way in ("extra columns", "a title"):
        assert ("Issue" if way == "extra columns" else "Exported today") in result["sheets"][0]["notes"]
        result["sheets"] = [sheet | {"notes": None} for sheet in result["sheets"]]
    assert (result["sheets"], result["problems"]) == (imported(ROSTER)["sheets"], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("kind", ["text/csv", "text/plain"])
def test_the_file_as_the_body(client, encoding, kind):
    body = ROSTER.replace("\n", "\r\n").encode(encoding)
    assert client.post("/v1/faserip/import", content=body, headers={"content-type": kind}).json() == imported(ROSTER)


@pytest.mark.parametrize("cell", ["*", "N/A", "N/", "CL", "Aw", "0/80", "Rm/In", "Good (30)", "Stunning", "-3", "7.5"])
def test_what_is_no_rank_is_never_guessed(cell):
    result = imported(f"{HEADER}\nWisp,{cell},Ex,Ty,Rm,Rm,Ty,Gd")
    assert numbers(result["sheets"][0]) == [None, 20, 6, 30, 30, 6, 10]
    assert problems(result) == [(2, 0, "abilities.fighting", cell, "ERROR")]


@pytest.mark.parametrize(
    ("cell", "popularity"),
    [
        *[(cell, 1250) for cell in ("1,250", "1 250", "1250.0", "1250,00", "1.25E+03", "+1250", '="1250"')],
        *[(cell, -5) for cell in ("-5", "\u22125", "5-", "'-5")],
        ("Good", 10),
        ("Good [12]", 12),
        *[(cell, None) for cell in ("1.000", "(5)", "12.5", "#REF!", "NaN", "about 5", "10 (0 unmasked)", "2000000")],
    ],
)
def test_numbers(cell, popularity):
    result = imported(f"{HEADER},Pop\nWisp,{RANKS},".replace(",", ";") + cell)
    assert result["sheets"][0]["popularity"] == popularity
    assert problems(result) == ([(2, 0, "popularity", cell, "ERROR")] if popularity is None else [])


def test_rows_are_numbered_as_the_spreadsheet_shows_them():
    result = imported(f'Title\n{HEADER}\n"Two\nLines",{RANKS}\n\nWisp,Aw,Ex,Ty,Rm,Rm,Ty,Gd')
    assert [sheet["name"] for sheet in result["sheets"]] == ["Two Lines", "Wisp"]
    assert problems(result) == [(5, 1, "abilities.fighting", "Aw", "ERROR")]


@pytest.mark.parametrize("header", [HEADER, HEADER + ",Notes"])
def test_a_row_that_has_slid_is_not_read_into_the_wrong_columns(header):
    row = f"Faro, the elder,{RANKS}" + "," * header.endswith("Notes")
    result = imported(f"{header}\n{row}\nWisp,{RANKS}")
    assert [numbers(sheet) for sheet in result["sheets"]] == [[None] * 7, [10, 20, 6, 30, 30, 6, 10]]
    assert problems(result) == [(2, 0, "abilities.fighting", row, "ERROR")]


def test_an_unclosed_quote_swallows_no_rows():
    result = imported(f'{HEADER}\n"Wisp,{RANKS}\nMote,{RANKS}')
    assert [sheet["name"] for sheet in result["sheets"]] == ["Wisp", "Mote"]
    assert [problem[0] for problem in problems(result)] == [2]


def test_rows_that_make_no_character_are_reported():
    result = imported(f"{HEADER},H\nVillains,,,,,,,,\nWisp,{RANKS},66\nTotal,,,,,,,,66\nLoner")
    assert [sheet["name"] for sheet in result["sheets"]] == ["Wisp"]
    assert [(row, value) for row, _, _, value, _ in problems(result)] == [
        (2, "Villains"),
        (4, "Total, 66"),
        (5, "Loner"),
    ]


def test_a_row_with_no_name_is_given_one():
    result = imported(f"{HEADER}\n,{RANKS}")
    assert result["sheets"][0]["name"] == "Character 1"
    assert problems(result) == [(2, 0, "name", None, "WARNING")]


@pytest.mark.parametrize(
    ("columns", "cells"),
    [
        ("Powers", '"Flight Rm, Claws (Ex)"'),
        ("Powers", '"Flight: Remarkable\nClaws: Excellent"'),
        ("Power 1,Power 1 Rank,Power 2,Rank", "Flight,Rm,Claws,20"),
        ("Powers,Power Ranks", '"Flight, Claws","Rm, Ex"'),
        ("Powers", "\"{'Flight': 'Rm airspeed', '-Claws': 20}\""),
        ("Powers", "\"[('Flight', 'Rm'), ('Claws', 'Ex')]\""),
        ("Powers", "\"['Flight: Rm', 'Claws (Ex)']\""),
        ("Powers", '"[{""name"": ""Flight"", ""rank"": 30}, {""name"": ""Claws"", ""rank"": ""Ex""}]"'),
        ("Powers,Powers_Rank", "\"{'Flight': '', 'Claws': 'Ex'}\",\"{'Flight': 'Rm;', 'Claws': 'Ex;'}\""),
    ],
)
def test_lists_in_cells(columns, cells):
    sheet = imported(f"{HEADER},{columns},Talents,Contacts\nWisp,{RANKS},{cells},Law; Pilot,None")["sheets"][0]
    assert_has(
        sheet["powers"], [{"name": "Flight", "rank": "Remarkable (30)"}, {"name": "Claws", "rank": "Excellent (20)"}]
    )
    assert ([talent["name"] for talent in sheet["talents"]], sheet["contacts"]) == (["Law", "Pilot"], [])


def test_other_columns_go_to_the_notes():
    result = imported(f"{HEADER},Issue,Vehicle\nWisp,{RANKS},4,\"{{'Speed': 'Rm'}}\"")
    assert result["sheets"][0]["notes"] == "Issue: 4\nVehicle: Speed: Rm"
    assert problems(result) == [(2, 0, "notes", "Vehicle: Speed: Rm", "WARNING")]
    assert 'These columns go to the notes: "Issue" and "Vehicle".' in result["steps"]


def test_a_scripted_list_with_curly_quotes_is_read_and_a_broken_one_is_reported():
    result = imported(
        f'{HEADER},Talents,Contacts\nWisp,{RANKS},"[\u2018Law\u2019, \u2018Pilot\u2019]","[\'City Hall\', \'Fi"'
    )
    sheet = {"talents": [{"name": "Law"}, {"name": "Pilot"}], "contacts": [], "notes": "Contacts: ['City Hall', 'Fi"}
    assert_has(result, {"sheets": [sheet], "problems": [{"field": "contacts"}]})
