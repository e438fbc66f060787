import hashlib

import pytest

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
