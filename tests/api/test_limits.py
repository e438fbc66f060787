import json
import socket

import pytest
from graphql import get_introspection_query

from featroll.systems.nth.feats.attempt import Feat
from tests.support.calls import by_graphql, by_rest, every_field
from tests.support.hostile import FEAT, NOT_QUITE_JSON, PAST_A_LIMIT
from tests.support.servers import serving

JSON = {"Content-Type": "application/json"}


def error_in(response):
    body = response.json()
    return body["errors"][0]["extensions"] if "errors" in body else body


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit_is_a_refusal_that_names_it(client, name):
    path, body, limit = PAST_A_LIMIT[name]
    response = client.post(path, content=body.encode(), headers=JSON)
    assert error_in(response)["code"] == "LIMIT_EXCEEDED"
    assert limit in error_in(response)["detail"]
    assert response.status_code == 413 or path == "/graphql"


@pytest.mark.parametrize("junk", NOT_QUITE_JSON, ids=lambda junk: str(junk[:12]))
def test_no_input_gives_a_500_or_a_long_echo(client, junk):
    query = b'"mutation($n: Int!, $input: NthFeatInput!) { a: nthFeat(input: $input) { roll }'
    query += b' b: nthFeat(input: {invokes: $n}) { roll } }"'
    for path, body in [
        *((path, junk) for path in ("/v1/nth/feat", "/v1/batch", "/graphql")),
        ("/v1/nth/feat", b'{"rank": "Good", "columnShift": %s}' % junk),
        ("/v1/nth/rank", b'{"rank": %s}' % junk),
        ("/v1/nth/movement", b'{"rank": "Good", "mode": %s}' % junk),
        ("/v1/nth/save-character", b'{"sheet": %s}' % junk),
        ("/v1/batch", b'{"calls": [%s]}' % junk),
        ("/graphql", b'{"query": %s}' % junk),
        ("/graphql", b'{"query": %s, "variables": {"n": %s, "input": %s}}' % (query, junk, junk)),
        ("/graphql", json.dumps({"query": f"{{ nthRank(input: {{shift: {junk.decode('latin1')}}}) }}"}).encode()),
    ]:
        response = client.post(path, content=body, headers=JSON)
        assert error_in(response)["code"] in ("INVALID_INPUT", "LIMIT_EXCEEDED"), body[:200]
        assert response.status_code < 500
        assert len(response.content) < 20_000


@pytest.mark.parametrize("target", ["/v1/nth/rank?rank=%ff", "/graphql?query=%ff", "/%ff%00", "/graphql?variables=%7B"])
def test_a_url_that_does_not_decode_is_refused(client, target):
    assert client.get(target).status_code in (400, 404)


@pytest.mark.parametrize("framing", ["Content-Length: 1000000000", "Transfer-Encoding: chunked"])
def test_an_oversized_body_is_refused_before_its_end(client, framing):
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=20) as connection:
        connection.sendall(f"POST /v1/nth/feat HTTP/1.1\r\nHost: x\r\n{framing}\r\n\r\n".encode())
        if "chunked" in framing:
            connection.sendall((b"10000\r\n" + b" " * 0x10000 + b"\r\n") * 5)
        with connection.makefile("rb") as reply:
            answer = reply.read()  # to the end, so the server has also hung up
    assert answer.startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize("opening", [b"GET /healthz HTTP/1.1\r\nX-Long: ", b"GET /"])
def test_an_endless_head_is_refused(client, opening):
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=20) as connection:
        connection.sendall(opening)
        with pytest.raises(ConnectionError):
            for _ in range(2000):
                connection.sendall(b"x" * 0x10000)


@pytest.mark.parametrize("chunked", [False, True])
def test_graphql_takes_a_large_import_wherever_its_query_stands(client, chunked):
    roster = "Name,F,A,S,E,R,I,P,Notes\n" + f"Marsh Light,Gd,Ex,Ty,Rm,Rm,Ty,Gd,{'x' * 1000}\n" * 400
    query = "query($text: String!) { faseripImport(input: {text: $text}) { sheets { name } } }"
    body = json.dumps({"variables": {"text": roster}, "query": query})
    answer = client.post("/graphql", content=iter([body.encode()]) if chunked else body, headers=JSON)
    assert len(answer.json()["data"]["faseripImport"]["sheets"]) == 400


def test_the_standard_introspection_query_fits(client):
    query = get_introspection_query(specified_by_url=True, directive_is_repeatable=True, input_value_deprecation=True)
    assert client.post("/graphql", json={"query": query}).json()["data"]["__schema"]["queryType"]["name"] == "Query"


@pytest.mark.parametrize(
    ("selection", "fragment"),
    [
        ("{ ...All }", f"fragment All on NthFeatResult {{ summary steps {every_field(Feat)[1:]}"),
        (
            "{ color success roll column summary steps caveats odds { success blue white green yellow red } "
            "thresholds { blue green yellow red } dice { source rolls { sides value purpose } unused } }",
            "",
        ),
    ],
    ids=["by fragment", "written out"],
)
def test_100_aliased_feats_fit(client, selection, fragment):
    aliases = " ".join(f'roll{n}: nthFeat(input: {{rank: "Good", rolls: [{n}]}}) {selection}' for n in range(1, 101))
    answer = client.post("/graphql", json={"query": f"mutation {{ {aliases} }} {fragment}"}).json()
    assert [feat["roll"] for feat in answer["data"].values()] == list(range(1, 101))


@pytest.mark.parametrize("plans", [True, False])
def test_dice_are_counted_across_a_request(plans):
    with serving(max_dice=2, graphql_plans=plans) as client:
        results = client.post("/v1/batch", json={"calls": [{"op": "nth.feat", "input": {"rank": "Good"}}] * 3}).json()
        assert ["MAX_DICE" in str(each) for each in results["results"]] == [False, False, True]
        query = f"mutation {{ a: {FEAT} {{ roll }} b: {FEAT} {{ roll }} c: {FEAT} {{ roll }} }}"
        (error,) = client.post("/graphql", json={"query": query}).json()["errors"]
        assert (error["path"], error["extensions"]["code"]) == (["c"], "LIMIT_EXCEEDED")


def test_a_request_that_has_used_its_time_runs_no_more_calls():
    with serving(max_work_seconds=1e-9) as client:
        first, *_, last = client.post("/v1/batch", json={"calls": [{"op": "nth.ranks"}] * 100}).json()["results"]
        assert len(first["result"]["ranks"]) == 44
        assert "MAX_WORK_SECONDS" in last["error"]["detail"]


def test_an_operator_can_tighten_strings_lists_and_integers():
    with serving(max_string_length=10, max_list_length=2, max_integer=50) as client:
        assert by_rest(client, "nth.feat", {"rank": "Remarkable", "rolls": [50, 1]})["roll"] == 50
        for extra, field in (({"seed": "x" * 11}, "seed"), ({"rolls": [1] * 3}, "rolls"), ({"rolls": [51]}, "rolls.0")):
            error = by_graphql(client, "nth.feat", {"rank": "Good"} | extra)["error"]
            assert (error["code"], error["field"]) == ("LIMIT_EXCEEDED", field)
