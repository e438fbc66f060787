"""Nothing in schema/released/ may break. `scripts/release` moves that baseline forward."""

import json

import pytest

from tests.support.compatibility import graphql_breaks, openapi_breaks
from tests.support.programs import ROOT

RELEASED = ROOT / "schema/released"


def test_the_graphql_schema_breaks_nothing_released(client):
    now = client.get("/schema/schema.graphql").text
    assert graphql_breaks((RELEASED / "schema.graphql").read_text("utf-8"), now) == []


def test_the_openapi_document_breaks_nothing_released(client):
    now = client.get("/schema/openapi.json").json()
    assert list(openapi_breaks(json.loads((RELEASED / "openapi.json").read_bytes()), now)) == []


@pytest.mark.parametrize(
    ("old", "new", "breaks"),
    [
        ("b: Int!", "c: Int!", True),
        ("b: Int!", "b: Int", True),
        ("n: Int", "n: Int, m: Int!", True),
        ("b: Int!", "b: Int!, c: Int", False),
        ("n: Int", "n: Int, m: Int", False),
    ],
)
def test_the_graphql_check_tells_a_break_from_an_addition(old, new, breaks):
    schema = "type Query { a(input: In): Int, b: Int! } input In { n: Int }"
    assert bool(graphql_breaks(schema, schema.replace(old, new))) == breaks


@pytest.mark.parametrize(
    ("path", "value", "breaks"),
    [
        ("paths /v1/nth/feat", None, True),
        ("paths /v1/nth/throw get", None, True),
        ("paths /v1/nth/throw get parameters", [], True),
        ("paths /v1/nth/feat post operationId", "roll", True),
        ("NthFeatInput properties invokes", None, True),
        ("NthFeatInput properties invokes maximum", 5, True),
        ("NthFeatInput properties invokes default", 1, True),
        ("NthFeatInput properties seed nullable", False, True),
        ("NthFeatInput properties rolls items minimum", 2, True),
        ("NthFeatInput required", ["rank"], True),
        ("NthFeatResult properties column type", "string", True),
        ("NthFeatResult properties column nullable", True, True),
        ("NthFeatResult required", [], True),
        ("NthColor enum", ["RED"], True),
        ("NthFeatInput properties invokes maximum", 5000, False),
        ("NthFeatInput properties luck", {"type": "integer"}, False),
        ("NthFeatResult properties luck", {"type": "integer"}, False),
        ("NthFeatResult properties roll nullable", False, False),
    ],
)
def test_the_openapi_check_tells_a_break_from_an_addition(path, value, breaks):
    old, new = (json.loads((RELEASED / "openapi.json").read_bytes()) for _ in range(2))
    *steps, last = path.split()
    place = new if steps[0] == "paths" else new["components"]["schemas"]
    for step in steps:
        place = place[step]
    if value is None:
        del place[last]
    else:
        place[last] = value
    assert bool(list(openapi_breaks(old, new))) == breaks
