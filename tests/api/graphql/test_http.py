import hashlib

import pytest
from graphql import get_introspection_query

from tests.support.servers import serving

MODERN = {"Accept": "application/graphql-response+json"}
FEAT = "mutation($input: NthFeatInput!) { nthFeat(input: $input) { roll } }"


def test_one_failed_field_leaves_the_others(client):
    query = '{ a: nthRank(input: {rank: "Amazzing"}) { summary } b: nthRank(input: {rank: "ex"}) { rank { text } } }'
    response = client.post("/graphql", json={"query": query}, headers=MODERN)
    assert (response.status_code, response.json()["data"]) == (
        200,
        {"a": None, "b": {"rank": {"text": "Excellent (35)"}}},
    )
    (error,) = response.json()["errors"]
    assert (error["path"], error["locations"]) == (["a"], [{"line": 1, "column": 3}])
    assert error["extensions"]["suggestions"] == ["Amazing"]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"query": "{"}, None),
        ({"query": ""}, None),
        ({"query": "{ nope }"}, None),
        ({"query": "subscription { nope }"}, None),
        ({"query": "{ ...A } fragment A on Query { ...A }"}, None),
        ({"query": "query A { __typename } query B { __typename }"}, "operationName"),
        ({"query": "query A { __typename }", "operationName": "B"}, "operationName"),
        ({"query": FEAT}, "input"),
        ({"query": FEAT, "variables": {"input": {"rolls": [1, True]}}}, "rolls.1"),
        ({"query": FEAT, "variables": {"input": {"rnak": "Good"}}}, "rnak"),
        ({"query": FEAT, "variables": {"input": {"character": {"sheet": {}}}}}, "character.sheet.name"),
        ({"query": 'mutation { nthFeat(input: {rolls: [1, "2"]}) { roll } }'}, "rolls.1"),
        ({"query": "mutation { nthFeat(input: {character: {shet: {}}}) { roll } }"}, "character.shet"),
    ],
)
def test_a_request_error_has_a_code_and_the_status_that_its_media_type_asks(client, body, field):
    legacy, modern = client.post("/graphql", json=body), client.post("/graphql", json=body, headers=MODERN)
    assert (legacy.status_code, modern.status_code) == (200, 400)
    assert legacy.json() == modern.json()
    assert "data" not in modern.json()
    extensions = modern.json()["errors"][0]["extensions"]
    assert (extensions["code"], extensions.get("field")) == ("INVALID_INPUT", field)


def test_get_runs_queries_but_not_mutations(client):
    query = "query($r: String!) { nthRank(input: {rank: $r}) { rank { index } } }"
    answer = client.get("/graphql", params={"query": query, "variables": '{"r": "In"}'}).json()
    assert answer == {"data": {"nthRank": {"rank": {"index": 11}}}}
    refused = client.get("/graphql", params={"query": FEAT})
    assert (refused.status_code, refused.headers["allow"]) == (405, "POST")


def test_a_browser_gets_graphiql(client):
    assert "GraphiQL" in client.get("/graphql", headers={"Accept": "text/html,*/*"}).text


def test_a_repeated_roll_is_rolled_again(client):
    body = {"query": FEAT, "variables": {"input": {"rank": "Good"}}}
    assert len({client.post("/graphql", json=body).json()["data"]["nthFeat"]["roll"] for _ in range(20)}) > 1


def test_automatic_persisted_queries(client):
    query = FEAT + " # persisted"
    extensions = {"persistedQuery": {"version": 1, "sha256Hash": hashlib.sha256(query.encode()).hexdigest()}}

    def send(roll, **more):
        body = {"extensions": extensions, "variables": {"input": {"rank": "Good", "rolls": [roll]}}}
        return client.post("/graphql", json=body | more)

    assert send(1, query=FEAT).status_code == 400  # not that query's hash
    (unknown,) = send(1).json()["errors"]
    assert (unknown["message"], unknown["extensions"]["code"]) == (
        "PersistedQueryNotFound",
        "PERSISTED_QUERY_NOT_FOUND",
    )
    assert send(2, query=query).json() == {"data": {"nthFeat": {"roll": 2}}}
    assert send(3).json() == {"data": {"nthFeat": {"roll": 3}}}
    assert send(4, extensions={"persistedQuery": {"version": 2}}).status_code == 400


@pytest.mark.parametrize("rest", ["*; q=.2, */*; q=.2", "*/*; q=0.2"])
def test_javas_default_accept_header_gets_json(client, rest):
    java = {"Accept": f"text/html, image/gif, image/jpeg, {rest}"}
    answer = client.get("/graphql", params={"query": "{ __typename }"}, headers=java)
    assert answer.json() == {"data": {"__typename": "Query"}}
    assert client.get("/", headers=java).json()["name"] == "featroll"


def rolling(roll):
    return {"query": FEAT, "variables": {"input": {"rank": "Good", "rolls": [roll]}}}


def test_a_list_of_requests_is_answered_in_order_and_one_failure_leaves_the_rest(client, strawberry_client):
    unknown = {"extensions": {"persistedQuery": {"version": 1, "sha256Hash": "0"}}}
    for each in (client, strawberry_client):
        response = each.post("/graphql", json=[rolling(7), {"query": "{"}, unknown, {}, rolling(9)], headers=MODERN)
        first, *failed, last = response.json()
        assert (response.status_code, first, last) == (200, *({"data": {"nthFeat": {"roll": n}}} for n in (7, 9)))
        codes = [answer["errors"][0]["extensions"]["code"] for answer in failed]
        assert codes == ["INVALID_INPUT", "PERSISTED_QUERY_NOT_FOUND", "INVALID_INPUT"]
    assert [client.post("/graphql", json=body).status_code for body in ([], [1], [[rolling(1)]])] == [400] * 3


def test_a_list_of_requests_shares_the_limits_of_one(client):
    two = {"query": "{ a: nthRanks { summary } ...B } fragment B on Query { b: nthRanks { summary } __typename }"}
    assert len(client.post("/graphql", json=[two] * 50).json()) == 50
    for batch, limit in [
        ([two] * 50 + [rolling(1)], "MAX_OPERATIONS"),
        ([{"query": "{ __typename }"}] * 101, "MAX_OPERATIONS"),
        ([{"query": get_introspection_query()}] * 10, "MAX_INTROSPECTION_FIELDS"),
        ([{"query": "{ __typename }", "padding": "x" * 5_000_000}] * 2, "MAX_IMPORT_BYTES"),
    ]:
        refused = client.post("/graphql", json=batch)
        assert (refused.status_code, limit in refused.text) == (413, True)
    with serving(max_dice=2) as strict:
        answers = strict.post("/graphql", json=[{"query": FEAT, "variables": {"input": {"rank": "Good"}}}] * 3).json()
        assert ["MAX_DICE" in str(answer) for answer in answers] == [False, False, True]
