import json

import pytest

from tests.support.calls import call, refusal

SHEET = {"name": "Kestrel", "attributes": {"might": "Good"}}
DOCUMENT = '{"format":1,"sheet":{"attributes":{"might":"Good (25)"},"name":"Kestrel"},"system":"nth"}'


def saved(**form):
    return call("nth.saveCharacter", **form)["character"]


def test_the_document_is_canonical_and_leaves_defaults_out():
    spelled_out = {"powers": [], "base": {"might": None}, "attributes": {"will": None, "might": 25}, "name": "Kestrel"}
    assert saved(sheet=spelled_out) == saved(sheet=SHEET)
    assert saved(sheet=SHEET)["document"] == DOCUMENT


def test_a_document_that_was_reformatted_keeps_its_id():
    assert saved(document=json.dumps(json.loads(DOCUMENT), indent=2)) == saved(sheet=SHEET)


@pytest.mark.parametrize("forms", [["snapshot"], ["sheet"], ["document"], ["snapshot", "sheet", "document"]])
def test_any_form_of_a_character_serves(forms):
    character = {form: saved(sheet=SHEET)[form] for form in forms}
    assert call("nth.throw", character=character, weightRank="Poor")["areas"] == 10


@pytest.mark.parametrize(
    ("character", "field"),
    [
        ({}, "character"),
        ({"sheet": {"name": "Other"}, "document": DOCUMENT}, "character.document"),
        ({"document": "[]"}, "character.document"),
        ({"document": "[" * 5000}, "character.document"),
        ({"document": DOCUMENT.replace('"nth"', '"hero"')}, "character.document"),
        ({"document": DOCUMENT.replace('"format":1', '"format":2')}, "character.document"),
        ({"document": DOCUMENT.replace("Good (25)", "Goood")}, "character.document.sheet.attributes.might"),
        ({"sheet": {"name": "Kestrel"}}, "character.sheet.attributes.might"),
        ({"sheet": {"name": " "}}, "character.sheet.name"),
    ],
)
def test_a_bad_character_is_blamed(character, field):
    error = refusal("nth.throw", character=character, weightRank="Poor")
    assert (error.code, error.field) == ("INVALID_INPUT", field)


def test_a_change_leaves_the_old_snapshot_alone():
    before = saved(sheet={"name": "Kestrel", "resources": "Incredible"})
    after = call("nth.purchase", character={"snapshot": before["snapshot"]}, cost="Good", rolls=[90])["character"]
    assert call("nth.character", snapshot=before["snapshot"])["character"]["sheet"]["resources"] == "Incredible (55)"
    assert call("nth.character", snapshot=after["snapshot"])["character"]["sheet"]["resources"] == "Great (30)"


def test_a_name_is_kept_whole_but_cannot_break_a_summary():
    name = "<b>Kes\ntrel</b>\x1b[31m\u2028" + "!" * 170
    result = call("nth.saveCharacter", sheet={"name": name})
    assert result["character"]["sheet"]["name"] == name
    assert result["summary"].startswith("Saved <b>Kes trel</b> [31m !")


def test_a_sheet_that_would_outgrow_its_bounds_is_refused():
    sheet = {"name": "Kestrel", "debts": [{"amount": "Poor"}] * 100}
    assert refusal("nth.purchase", character={"sheet": sheet}, cost="Good", onCredit=True).code == "LIMIT_EXCEEDED"
