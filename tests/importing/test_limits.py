"""Any text gives sheets that can be saved, or a known error, and no more work than the limits allow."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from featroll import FeatrollError
from tests.importing.test_layouts import BLOCKS, WHOLE
from tests.support.calls import call, refusal
from tests.support.servers import serving

HEADER = "Name,F,A,S,E,R,I,P\n"
ROW = "Wisp,Gd,Ex,Ty,Rm,Rm,Ty,Gd\n"
BLOCK = "Wisp\nF Gd A Ex S Ty E Rm R Rm I Ty P Gd\n"
ACTOR = json.dumps({"name": "Wisp", "system": {"abilities": {"fighting": 10, "agility": 20}}}) + "\n"


def test_ten_thousand_rows_are_read_and_one_more_is_refused():
    assert len(call("faserip.import", text=HEADER + ROW * 10_000)["sheets"]) == 10_000
    error = refusal("faserip.import", text=HEADER + ROW * 10_001)
    assert (error.code, error.field) == ("LIMIT_EXCEEDED", "text")
    assert "10,000 (FEATROLL_MAX_IMPORT_ROWS)" in error.detail


def test_too_many_bytes():
    assert "FEATROLL_MAX_IMPORT_BYTES" in refusal("faserip.import", text=" " * (8 * 1024 * 1024 + 1)).detail


def test_the_limits_are_settings():
    with serving(max_import_rows=3, max_import_bytes=2000) as client:

        def status(text):
            return client.post("/v1/faserip/import", content=text, headers={"content-type": "text/plain"}).status_code

        for head, one in ((HEADER, ROW), ("", BLOCK), ("", BLOCK.replace(" A", "\nA")), ("", ACTOR)):
            assert (status(head + one * 3), status(head + one * 4)) == (200, 413)
        for filler in ("\n" * 151, "F " * 241, "Talents: " + "Law, " * 91, " " * 2000):
            assert status(BLOCK + filler) == 413


def test_an_actor_sent_as_json_is_the_file_itself(client):
    def post(body):
        return client.post("/v1/faserip/import", content=body, headers={"content-type": "application/json"}).json()

    expected = call("faserip.import", text=ACTOR)
    assert post(ACTOR) == post(f"[{ACTOR}]") == post(json.dumps({"text": ACTOR})) == expected
    assert post(json.dumps({"txt": ACTOR}))["suggestions"] == ["text"]


def test_problems_are_bounded_and_counted():
    result = call("faserip.import", text=HEADER + "Wisp,Gd,*,*,*,*,*,*\n" * 2000)
    assert (len(result["problems"]), result["problemCount"]) == (10_000, 12_000)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a":' * 100_000, "nested too deeply"),
        (HEADER + 'a","b\n' * 500, "never close"),
        (HEADER + "," * 200_000, "Row 2 is too long"),
        ("F" * 1_000_000, "No character"),
    ],
    ids=["deep", "quotes", "wide", "long"],
)
def test_hostile_text_is_refused_with_its_cause(text, cause):
    assert cause in refusal("faserip.import", text=text).detail


def test_the_rest_of_a_huge_line_is_reported():
    result = call("faserip.import", text=BLOCK + "word " * 100_000)
    assert [(problem["row"], len(problem["value"])) for problem in result["problems"]] == [(3, 200)]


@pytest.mark.parametrize("letter", ["x", "\U0001f525", "\\"])
def test_the_largest_character_can_still_be_saved(letter):
    long = "N" + letter * 300
    lists = "".join(f"{heading}:\n" + f"{long}: Gd\n" * 150 for heading in ("Powers", "Talents", "Contacts"))
    result = call("faserip.import", text=f"Name: {long}\nReal Name: {long}\nOrigin: {long}\n{BLOCK[5:]}{lists}")
    assert any("no room" in problem["message"] for problem in result["problems"])
    assert call("faserip.saveCharacter", sheet=result["sheets"][0])["character"]["sheet"] == result["sheets"][0]


PIECES = [
    *'\n\n\n,,;\t|"*:()[]{}-=#/ ',
    *["Name", "Powers", "Talents:", "Health", "Pop", "F", "P", "Gd", "Beyond", "1000000", "-1", "N/A", "FASERIP"],
    *["\u202e", "\x00", "\u0130", "\u017f", "\u00b2", "\u0663", "\u00a0", "\r", "\x1c", "&#0;", "&#10;", "null"],
    *[HEADER, ROW, BLOCK, ACTOR, "F A S E R I P\n"],
]
TEXTS = [*(f"Wisp\n{block}\nPowers: Flight (Rm), Claws: Gd" for block in BLOCKS.values()), *WHOLE.values()]


@pytest.mark.parametrize("game", ["faserip", "nth"])
@settings(max_examples=400)
@given(
    text=st.sampled_from(TEXTS),
    edits=st.lists(st.tuples(st.integers(0, 300), st.integers(0, 5), st.sampled_from(PIECES)), max_size=8),
)
def test_any_text_gives_sheets_that_can_be_saved_or_a_known_error(game, text, edits):
    for at, cut, piece in edits:
        at %= len(text) + 1
        text = text[:at] + piece + text[at + cut :]
    try:
        result = call(f"{game}.import", text=text)
    except FeatrollError as error:
        if error.code != "INVALID_INPUT":
            raise error.__cause__ or error from None
        return
    for sheet in result["sheets"]:
        assert call(f"{game}.saveCharacter", sheet=sheet)["character"]["sheet"] == sheet
    for problem in result["problems"]:
        assert len(f"{problem['message']} {problem['value']}".splitlines()) == 1
