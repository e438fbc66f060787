"""One request's budget: the size of its answer, its time, and the bodies that it may send."""

import gzip
import json
import logging

import pytest
from graphql import parse

from featroll.api.graphql import endpoint, plans
from featroll.api.graphql.weighing import Selection, Weight
from featroll.api.logs import AccessLog, JsonFormatter
from featroll.api.work import Desk, Work
from featroll.core import validation
from featroll.core.limits import Limits
from featroll.core.shapes import type_name
from featroll.runner.local import LocalRunner
from featroll.runner.registry import find_operation
from featroll.settings import Settings
from tests.support.calls import every_field
from tests.support.servers import serving

JSON = {"Content-Type": "application/json"}
GZIP = JSON | {"Content-Encoding": "gzip"}
MODERN = {"Accept": "application/graphql-response+json"}
FEAT = b'{"rank": "Good", "rolls": [51]}'
ROSTER = "Name,F,A,S,E,R,I,P,Notes\n" + f"Marsh Light,Gd,Ex,Ty,Rm,Rm,Ty,Gd,{'x' * 1000}\n" * 400


@pytest.fixture(scope="module")
def terse():
    with serving(max_answer_bytes=20_000) as client:
        yield client


def aliased(field, count):
    return " ".join(f"a{n}: {field}" for n in range(count))


def test_a_batch_keeps_the_results_that_fit_and_runs_no_more(terse, client):
    size = len(client.get("/v1/nth/ranks").content)
    calls = [{"op": "nth.ranks"}] * 50 + [{"op": "nth.feat", "input": {"rank": "Good"}}]
    results = terse.post("/v1/batch", json={"calls": calls}).json()["results"]
    fitting = 20_000 // size
    assert ["result" in each for each in results] == [True] * fitting + [False] * (51 - fitting)
    assert all("MAX_ANSWER_BYTES" in each["error"]["detail"] for each in results[fitting:])


@pytest.mark.parametrize("directive", ["", "summary @include(if: true)"], ids=["plan", "Strawberry"])
@pytest.mark.parametrize(
    "selection", [aliased("ranks { name __typename }", 20), f"ranks {{ {'k' * 1000}: name }}"], ids=len
)
def test_an_answer_that_aliases_multiply_is_refused_unbuilt(terse, monkeypatch, selection, directive):
    built = []
    monkeypatch.setattr(plans.Plan, "_projection", lambda *_: built.append)
    answer = terse.post("/graphql", json={"query": f"{{ nthRanks {{ {selection} {directive} }} }}"}).json()
    assert (answer["data"], built) == ({"nthRanks": None}, [])
    assert "MAX_ANSWER_BYTES" in answer["errors"][0]["message"]


@pytest.mark.parametrize("name", ["nth.ranks", "nth.feat", "nth.movement", "hero.damageOdds", "faserip.import"])
def test_the_weight_of_a_result_is_the_size_of_its_json(client, name):
    operation = find_operation(name)
    fields = operation.example | ({"rolls": [51], "seed": None} if operation.rolls else {})
    selection = f"{{ again: summary __typename {every_field(operation.result)[1:]}"
    kind = "mutation" if operation.mutation else "query"
    query = f"{kind}($i: {type_name(operation.input, as_input=True)}!) {{ a: {operation.field}(input: $i)"
    query = f"{query} {selection} }}" if fields else f"{{ a: {operation.field} {selection} }}"
    answer = client.post("/graphql", json={"query": query, "variables": {"i": fields}})
    assert "errors" not in answer.json()
    weight = Weight(Work(None, Desk(Settings(), None)), 10**9)
    nodes = parse(query).definitions[0].selection_set.selections
    weight.add(LocalRunner(None, Limits()).run(operation, fields), Selection(operation.result, nodes, {}, {}))
    assert weight.size == len(answer.content) - len('{"data":{"a":}}')


@pytest.mark.parametrize("directive", ["", "@include(if: true)"])
def test_introspection_counts_toward_the_answer(terse, directive):
    query = f"{{ __schema {{ types {{ {'k' * 1000}: name }} }} ... {directive} {{ __typename }} }}"
    for text in (query, query.partition("...")[0] + "}"):
        assert "MAX_ANSWER_BYTES" in terse.post("/graphql", json={"query": text}).text


def test_a_lone_import_may_have_a_larger_answer(terse):
    assert len(terse.post("/v1/faserip/import", content=ROSTER).content) > 20_000


@pytest.mark.parametrize("plans", [True, False])
def test_either_executor_stops_at_the_work_limit(plans):
    with serving(max_work_seconds=1e-9, graphql_plans=plans) as client:
        answer = client.post("/graphql", json={"query": f"{{ {aliased('nthRanks { summary }', 100)} }}"}).json()
        assert (bool(answer["data"]["a0"]), answer["data"]["a99"]) == (True, None)
        if not plans:
            wide = f"{{ nthRanks {{ ranks {{ {aliased('name', 20)} }} }} }}"
            assert "MAX_WORK_SECONDS" in client.post("/graphql", json={"query": wide}).text
        queries = [{"query": f"{{ nothing{n} }}"} for n in range(2)]
        assert "Validating" in client.post("/graphql", json=queries).json()["errors"][0]["message"]


def test_an_import_has_a_time_limit_of_its_own():
    with serving(max_work_seconds=1e-9) as client:
        assert client.post("/v1/faserip/import", content=ROSTER).status_code == 200
    with serving(max_import_seconds=1e-9) as client:
        assert "MAX_IMPORT_SECONDS" in client.post("/v1/faserip/import", content=ROSTER).text


def test_an_invalid_query_is_validated_once(client, monkeypatch):
    prepare, texts = endpoint.prepare, []
    monkeypatch.setattr(endpoint, "prepare", lambda text, *rest: texts.append(text) or prepare(text, *rest))
    answers = client.post("/graphql", json=[{"query": "{ neverSeenBefore }"}] * 100).json()
    assert (len(texts), [list(each) for each in answers]) == (1, [["errors"]] * 100)


def test_a_list_that_is_refused_whole_is_plain_json():
    one = {"query": "{ __typename }"}
    with serving(api_keys="key") as client:
        for headers, status in ((MODERN, 401), (MODERN | {"X-API-Key": "key"}, 413)):
            refused = client.post("/graphql", json=[one] * 101, headers=headers)
            assert (refused.status_code, refused.headers["content-type"]) == (status, "application/json; charset=utf-8")
        assert "graphql-response" in client.post("/graphql", json=one, headers=MODERN).headers["content-type"]


@pytest.mark.parametrize("path", ["/v1/faserip/import", "/v1/scene/act", "/v1/batch", "/graphql"])
@pytest.mark.parametrize(
    "filler", [",".join(f'"{n}":1' for n in range(140_000)), '"a":[' + "[]," * 99_999 + "1]"], ids=len
)
def test_only_text_may_make_a_body_large(client, path, filler):
    refused = client.post(path, content=f'{{"text":"a",{filler}}}', headers=JSON)
    assert (refused.status_code, "over 131,072 values" in refused.text) == (413, True)


def test_escapes_in_an_imports_text_are_not_taken_for_its_end(client):
    text = ROSTER.replace("xx", 'x"').replace("Marsh", "Marsh\\") + ",,,,,,,,\n" * 20_000
    assert client.post("/v1/faserip/import", json={"text": text}).status_code == 200


def test_only_a_few_unknown_keys_are_worded(client, monkeypatch):
    explain, counts = validation.explain, []
    monkeypatch.setattr(validation, "explain", lambda e, model: counts.append(e.error_count()) or explain(e, model))
    sheet = {"name": "K"} | {str(n): 0 for n in range(20_000)}
    assert client.post("/v1/nth/save-character", json={"sheet": sheet}).json()["field"] == "sheet.0"
    assert counts[0] < 200


def test_a_gzipped_body_is_read_like_any_other(client):
    query = json.dumps({"query": "{ nthRanks { summary } }"}).encode()
    for path, body in (("/v1/nth/feat", FEAT), ("/graphql", query), ("/v1/faserip/import", ROSTER.encode())):
        headers = JSON if body.startswith(b"{") else {}
        zipped = client.post(path, content=gzip.compress(body), headers=headers | {"Content-Encoding": "gzip"})
        assert (zipped.status_code, zipped.content) == (200, client.post(path, content=body, headers=headers).content)


@pytest.mark.parametrize(
    ("path", "body", "headers", "status", "cause"),
    [
        ("/v1/nth/feat", gzip.compress(b" " * 300_000), GZIP, 413, "MAX_BODY_BYTES"),
        ("/graphql", gzip.compress(b" " * 9_000_000, 1), GZIP, 413, "MAX_IMPORT_BYTES"),
        ("/v1/nth/feat", gzip.compress(b"\\" * 2_000_000), GZIP, 413, "MAX_BODY_BYTES"),
        ("/v1/nth/import", gzip.compress(b" " * 9_000_000, 1), GZIP, 413, "MAX_IMPORT_BYTES"),
        ("/v1/nth/feat", gzip.compress(FEAT)[:-4], GZIP, 400, "cut short"),
        ("/v1/nth/feat", gzip.compress(FEAT) * 2, GZIP, 400, "after its end"),
        ("/v1/nth/feat", FEAT, GZIP, 400, "not gzipped"),
        ("/v1/nth/import", gzip.compress(FEAT), {}, 400, "Content-Encoding: gzip"),
        ("/v1/nth/feat", FEAT, {"Content-Encoding": "br"}, 415, "is br"),
        ("/v1/nth/feat", FEAT, {"Content-Encoding": "UTF-8"}, 200, "GREEN"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_encoding_is_read_within_the_limits_or_refused_by_name(client, path, body, headers, status, cause):
    response = client.post(path, content=body, headers=headers)
    assert (response.status_code, cause in response.text) == (status, True)


def test_the_log_escapes_what_could_drive_a_terminal(capsys):
    text, log = "/é\x7f\x85\x9b\u2028\u202e\u2066\u200f", AccessLog()
    log._requests.append((0, b"id", "GET", text, 404, 0, text))
    log.flush()
    line = capsys.readouterr().err.removesuffix("\n")
    assert line.isprintable()
    assert json.loads(line)["path"] == json.loads(line)["client"] == text
    assert JsonFormatter().format(logging.makeLogRecord({"msg": text})).isprintable()
