"""One call through each layer. Each gives the API's JSON: the result, or {"error": ...}."""

import pytest

from featroll import FeatrollError, Rules
from featroll.contract.ids import graphql_members
from featroll.core.shapes import members, own_id, type_name
from featroll.runner.registry import find_operation

RULES = Rules()


def call(operation, /, **fields):
    """The result of an operation, as JSON. Fields have their API names."""
    return RULES.call(operation, fields)


def refusal(operation, /, **fields):
    """The error that an operation raises."""
    with pytest.raises(FeatrollError) as raised:
        RULES.call(operation, fields)
    assert raised.value.code != "INTERNAL", repr(raised.value.__cause__)
    return raised.value


def by_library(operation, fields):
    try:
        return RULES.call(operation, fields)
    except FeatrollError as error:
        return {"error": error.as_dict()}


def by_rest(client, operation, fields):
    response = client.post(find_operation(operation).path, json=fields)
    if response.status_code == 200:
        return response.json()
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return {"error": {key: value for key, value in response.json().items() if key not in ("type", "title", "status")}}


def by_graphql(client, operation, fields):
    found = find_operation(operation)
    answer = client.post("/graphql", json={"query": whole_query(found), "variables": {"input": fields}}).json()
    return {"error": answer["errors"][0]["extensions"]} if "errors" in answer else answer["data"][found.field]


def whole_query(operation):
    kind, input_type = "mutation" if operation.mutation else "query", type_name(operation.input, as_input=True)
    return f"{kind}($input: {input_type}!) {{ {operation.field}(input: $input) {every_field(operation.result)} }}"


def every_field(model):
    """A selection whose answer is REST's, since an alias gives each field its name there."""
    fields = []
    for key, member in members(model).items():
        field = key if key in graphql_members(model) else f"{key}: {own_id(model)}"
        fields.append(f"{field} {every_field(member.shape.item.of)}" if member.shape.item.kind == "object" else field)
    return "{ " + " ".join(fields) + " }"


def assert_has(actual, expected, path="result"):
    """`actual` has all that `expected` lists. An absent object is written {"field": null}."""
    if isinstance(expected, dict) and actual is None:
        assert all(value is None for value in expected.values()), f"{path} is null"
    elif isinstance(expected, dict):
        for key, value in expected.items():
            assert key in actual, f"{path} has no {key}: {actual}"
            assert_has(actual[key], value, f"{path}.{key}")
    elif isinstance(expected, list):
        assert len(actual) == len(expected), f"{path}: {actual}"
        for position, (item, wanted) in enumerate(zip(actual, expected, strict=True)):
            assert_has(item, wanted, f"{path}.{position}")
    elif isinstance(expected, float):
        assert actual == pytest.approx(expected, rel=1e-5), path
    else:
        assert actual == expected, f"{path}: {actual!r}, not {expected!r}"
        assert isinstance(actual, bool) == isinstance(expected, bool), path
