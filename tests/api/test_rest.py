import hashlib
import json

import pytest

from featroll.core.judge import Judge
from tests.support.calls import by_graphql
from tests.support.servers import serving

ORIGIN = {"Origin": "https://vtt.example"}


def test_a_query_works_as_get_with_an_etag(client):
    url = "/v1/nth/price?ranks=Ex&ranks=55&massProduced=true&shift=%2B1"
    first = client.get(url)
    assert (
        first.json()
        == client.post("/v1/nth/price", json={"ranks": ["Ex", 55], "massProduced": True, "shift": 1}).json()
    )
    assert first.json()["cost"]["name"] == "Remarkable"
    again = client.get(url, headers={"If-None-Match": first.headers["etag"]})
    assert (again.status_code, again.content) == (304, b"")
    assert client.head(url).headers["etag"] == first.headers["etag"]


def test_a_get_that_reads_a_snapshot_has_no_etag(client):
    saved = client.post("/v1/nth/save-character", json={"sheet": {"name": "K", "attributes": {"might": "Good"}}})
    response = client.get("/v1/nth/movement", params={"character": saved.json()["character"]["snapshot"]})
    assert response.json()["areasPerPage"] == 5
    assert ("etag" in response.headers, response.headers["cache-control"]) == (False, "no-store")


def test_a_roll_is_never_cached_or_made_by_get(client):
    assert client.post("/v1/nth/feat", json={"rank": "Good"}).headers["cache-control"] == "no-store"
    refused = client.get("/v1/nth/feat?rank=Good")
    assert (refused.status_code, refused.headers["allow"]) == (405, "POST, OPTIONS")


def test_enum_values_are_read_in_any_case(client):
    assert client.get("/v1/nth/movement?rank=Good&mode=swim_unaided").json()["areasPerPage"] == 2.5


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("rank=Good&rank=Poor", "rank"),
        ("rank=Good&shift=1.5", "shift"),
        ("rank=Good&shfit=1", "shfit"),
        ("rank=", "rank"),
    ],
)
def test_a_bad_parameter_is_blamed(client, query, field):
    problem = client.get(f"/v1/nth/rank?{query}").json()
    assert (problem["status"], problem["field"]) == (422, field)


@pytest.mark.parametrize(
    ("extra", "field", "suggestions"),
    [
        ({"intensty": "Good"}, "intensty", ["intensity", "intensityName"]),
        ({"column_shift": 1}, "column_shift", ["columnShift"]),
        ({"action": "DOGE"}, "action", ["DODGE"]),
        ({"columnShift": True}, "columnShift", None),
        ({"columnShift": "1"}, "columnShift", None),
        ({"intensity": True}, "intensity", None),
        ({"intensity": 1_000_001}, "intensity", None),
        ({"negativeSuccess": 1}, "negativeSuccess", None),
        ({"character": {"snapshot": "nth_1"}, "intensity": 5.5}, "intensity", None),
        ({"character": {"sheet": {"name": "K"}}}, "character", None),
    ],
)
def test_bad_input_is_a_problem_that_names_the_field(client, extra, field, suggestions):
    response = client.post("/v1/nth/feat", json={"rank": "Good"} | extra)
    problem = response.json()
    assert (response.status_code, response.headers["content-type"]) == (422, "application/problem+json")
    assert (problem["code"], problem["field"]) == ("INVALID_INPUT", field)
    assert problem.get("suggestions", [])[:1] == (suggestions or [])[:1]


def test_a_field_in_the_url_is_not_dropped_from_a_post(client):
    assert client.post("/v1/nth/feat?seed=x", json={"rank": "Good"}).json()["field"] == "seed"


def test_an_unknown_route_suggests_a_known_one(client):
    problem = client.post("/v1/nth/payDebt", json={}).json()
    assert (problem["status"], problem["code"], problem["suggestions"][0]) == (404, "NOT_FOUND", "/v1/nth/pay-debt")


def test_the_index_lists_every_route(client):
    nth = next(system for system in client.get("/").json()["systems"] if system["name"] == "nth")
    assert nth["operations"]["nth.payDebt"] == "/v1/nth/pay-debt"
    assert client.get("/healthz").json() == {"status": "ok"}
    assert client.get("/readyz").json() == {"status": "ok", "cache": {"kind": "memory", "available": True}}


@pytest.mark.parametrize(("accepted", "zipped"), [("gzip, br", True), ("identity", False), ("br", False)])
def test_a_contract_file_is_zipped_for_those_who_take_it(client, accepted, zipped):
    response = client.get("/schema/openapi.json", headers={"Accept-Encoding": accepted})
    assert (response.json()["openapi"], "content-encoding" in response.headers) == ("3.0.3", zipped)


def test_a_batch_answers_in_order_and_one_failure_leaves_the_rest(client):
    feat = {"op": "nth.feat", "input": {"rank": "Good"}}
    own = [feat | {"input": {"rank": "Good"} | dice} for dice in ({"rolls": [7]}, {"seed": "mine"})]
    calls = [feat, {"op": "nth.faet"}, feat, *own, {"op": "nth.rank", "input": {"rank": "?"}}, {"op": "nth.ranks"}]
    results = client.post("/v1/batch", json={"seed": "round", "calls": calls}).json()["results"]

    def d100(seed):
        return 1 + int(hashlib.sha256(f"{seed}:0".encode()).hexdigest(), 16) % 100

    assert [results[n]["result"]["roll"] for n in (0, 2, 3, 4)] == [d100("round/0"), d100("round/2"), 7, d100("mine")]
    assert (results[1]["error"]["field"], results[1]["error"]["suggestions"][0]) == ("op", "nth.feat")
    assert (results[5]["error"]["code"], results[5]["error"]["field"]) == ("INVALID_INPUT", "rank")
    assert len(results[6]["result"]["ranks"]) == 44


def test_a_batch_may_use_a_snapshot_that_it_saves(client, strawberry_client):
    save = {"op": "nth.saveCharacter", "input": {"sheet": {"name": "Only Here", "attributes": {"might": "Good"}}}}
    snapshot = by_graphql(strawberry_client, save["op"], save["input"])["character"]["snapshot"]
    use = {"op": "nth.movement", "input": {"character": {"snapshot": snapshot}}}
    before, _, after = client.post("/v1/batch", json={"calls": [use, save, use]}).json()["results"]
    assert (before["error"]["code"], after["result"]["areasPerPage"]) == ("SNAPSHOT_NOT_FOUND", 5)


@pytest.mark.parametrize("path", ["/v1/nth/feat", "/graphql", "/nowhere"])
def test_cors_covers_preflights_and_errors(client, path):
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type,authorization"}
    preflight = client.options(path, headers=ORIGIN | asking)
    assert preflight.status_code == 204
    assert "POST" in preflight.headers["access-control-allow-methods"]
    assert preflight.headers["access-control-allow-headers"] == "content-type,authorization"
    failed = client.post(path, content="{", headers=ORIGIN)
    assert failed.is_client_error
    assert preflight.headers["access-control-allow-origin"] == failed.headers["access-control-allow-origin"] == "*"


def test_cors_origins_can_be_listed():
    with serving(cors_origins="https://VTT.example/, http://localhost:30000") as client:
        allowed = client.get("/healthz", headers=ORIGIN).headers
        assert (allowed["access-control-allow-origin"], allowed["vary"]) == ("https://vtt.example", "Origin")
        assert (
            "access-control-allow-origin" not in client.get("/healthz", headers={"Origin": "https://x.example"}).headers
        )


def test_a_bug_gives_a_request_id_and_no_traceback(client, strawberry_client, monkeypatch, caplog):
    monkeypatch.setattr(Judge, "report", lambda *_: 1 / 0)
    response = client.get("/v1/nth/ranks", headers=ORIGIN)
    assert (response.status_code, response.headers["access-control-allow-origin"]) == (500, "*")
    errors = [response.json(), *(by_graphql(each, "nth.ranks", {})["error"] for each in (client, strawberry_client))]
    assert {error["code"] for error in errors} == {"INTERNAL"}
    assert "division" not in str(errors)
    assert errors[0]["requestId"] == response.headers["x-request-id"]
    logged = [(record.request_id, record.exc_info[0]) for record in caplog.records]
    assert logged == [(error["requestId"], ZeroDivisionError) for error in errors]


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "text/plain;charset=UTF-8", None])
def test_an_import_takes_its_json_input_whatever_the_content_type(client, kind):
    roster = "Name,F,A,S,E,R,I,P\nMarsh Light,Gd,Ex,Ty,Rm,Rm,Ty,Gd\n"
    for body in (json.dumps({"text": roster}), roster):
        answer = client.post("/v1/faserip/import", content=body, headers={"Content-Type": kind} if kind else {})
        assert [sheet["name"] for sheet in answer.json()["sheets"]] == ["Marsh Light"]
