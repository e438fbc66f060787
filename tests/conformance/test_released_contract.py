"""Nothing in schema/released/ may break unless the changelog names it. `scripts/release` moves that baseline on."""

import json

import pytest

from tests.support.compatibility import graphql_breaks, openapi_breaks, unannounced
from tests.support.programs import ROOT

RELEASED = ROOT / "schema/released"
CHANGELOG = (ROOT / "CHANGELOG.md").read_text("utf-8")


def test_the_graphql_schema_breaks_only_what_the_changelog_names(client):
    now = client.get("/schema/schema.graphql").text
    breaks = graphql_breaks((RELEASED / "schema.graphql").read_text("utf-8"), now)
    assert unannounced(breaks, CHANGELOG, "GraphQL") == []


def test_the_openapi_document_breaks_only_what_the_changelog_names(client):
    now = client.get("/schema/openapi.json").json()
    breaks = openapi_breaks(json.loads((RELEASED / "openapi.json").read_bytes()), now)
    assert unannounced(breaks, CHANGELOG, "REST") == []


@pytest.mark.parametrize(
    ("changelog", "passes"),
    [
        ("## Unreleased|### What you must change|- Drop\n  `Query.b`.", True),
        ("## Unreleased|### What you must change|- In REST, drop `Query.a`.\n- In GraphQL, drop `Query.b`.", True),
        ("## Unreleased|### What you must change|- In REST, drop `Query.b`.", False),
        ("## Unreleased|### What you must change|- Drop `Query`, `b` and `Query.bb`.", False),
        ("## Unreleased|### What you must change|### What you gain|- `Query.b` is gone.", False),
        ("## Unreleased|## 1.1.0|### What you must change|- Drop `Query.b`.", False),
    ],
)
def test_only_an_unreleased_upgrade_step_lets_a_break_through(changelog, passes):
    breaks = graphql_breaks("type Query { a: Int, b: Int }", "type Query { a: Int }")
    assert (unannounced(breaks, f"# Changelog|{changelog}".replace("|", "\n\n"), "GraphQL") == []) == passes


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
    assert any(graphql_breaks(schema, schema.replace(old, new))) == breaks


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
