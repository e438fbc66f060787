"""Every case in cases/, through every layer.

A case is one JSON line: `name`, `op`, `input`, and either `expect` (fields that the result must have) or `error`
(its code, and with `field` the input that it must blame).
"""

import json
from pathlib import Path

import pytest

from tests.support.calls import assert_has, by_graphql, by_library, by_rest

CASES = [
    json.loads(line)
    for file in sorted(Path(__file__).with_name("cases").glob("*.jsonl"))
    for line in file.read_text("utf-8").splitlines()
    if line
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['op']}: {case['name']}")
def test_case(case, client, strawberry_client):
    operation, fields = case["op"], case["input"]
    expected = case.get("expect") or {"error": {"code": case["error"]} | {k: case[k] for k in case.keys() & {"field"}}}
    assert_has(by_library(operation, fields), expected, "library")
    assert_has(by_rest(client, operation, fields), expected, "REST")
    assert_has(by_graphql(client, operation, fields), expected, "GraphQL")
    assert_has(by_graphql(strawberry_client, operation, fields), expected, "Strawberry")
