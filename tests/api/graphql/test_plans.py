"""A plan must answer exactly as Strawberry does."""

import json

import pytest
from graphql import get_introspection_query
from hypothesis import given, settings
from hypothesis import strategies as st

from featroll.api.graphql.queries import prepare
from featroll.contract.ids import graphql_members
from featroll.core.dice import Cup
from featroll.core.shapes import Shape, members, type_name
from featroll.runner.registry import all_operations
from featroll.settings import Settings
from tests.support.inputs import near

SETTINGS = Settings()
# `character` is left out: it depends on what each server happens to have cached.
OPERATIONS = [operation for operation in all_operations() if operation.name not in ("character", "tables")]
ODD_VALUES = st.sampled_from([None, True, 5, 5.0, 2**31, "x", "general", [], [[1]], {}])
SCALARS = {"boolean": "Boolean", "integer": "Int", "number": "Float", "string": "String", "json": "JSON"}


def type_of(shape):
    if shape.kind == "array":
        return f"[{type_of(shape.of)}!]"
    return SCALARS.get(shape.kind) or type_name(shape.of, as_input=True)


class Writer:
    """Writes one random request: aliases, fragments, repeats, literals, variables and defaults."""

    def __init__(self, draw):
        self.draw = draw
        self.fragments, self.declared, self.variables = [], [], {}

    def one_in(self, count):
        return self.draw(st.integers(1, count)) == count

    def selection(self, model):
        parts = []
        fields = graphql_members(model)
        for key in self.draw(st.lists(st.sampled_from([*fields, "__typename"]), min_size=1, max_size=4)):
            shape = fields[key].shape.item if key in fields else None
            field = f"{key} {self.selection(shape.of)}" if shape and shape.kind == "object" else key
            parts.append(self.wrapped(f"as_{key}: {field}" if self.one_in(4) else field, type_name(model)))
        return "{ " + " ".join(parts) + " }"

    def wrapped(self, field, on):
        if self.one_in(8):
            return f"... {self.draw(st.sampled_from(['', f'on {on}']))} {{ {field} }}"
        if self.one_in(8):
            self.fragments.append(f"fragment F{len(self.fragments)} on {on} {{ {field} }}")
            return f"...F{len(self.fragments) - 1} " * self.draw(st.integers(1, 2))
        return field

    def value(self, value, shape):
        if not self.one_in(4):
            return self.literal(value, shape, self.value)
        name = f"v{len(self.declared)}"
        has_default = self.one_in(3)
        ending = f" = {self.constant(value, shape)}" if has_default else "!"
        self.declared.append(f"${name}: {type_of(shape)}{'' if shape.nullable and self.one_in(3) else ending}")
        if not self.one_in(3 if has_default else 25):
            self.variables[name] = self.spoilt(value) if self.one_in(10) else value
        return f"${name}"

    def spoilt(self, value):
        if isinstance(value, dict) and value:
            key = self.draw(st.sampled_from([*value, "unknown"]))
            return value | {key: self.spoilt(value.get(key))}
        return self.draw(ODD_VALUES)

    def constant(self, value, shape):
        return self.literal(value, shape, self.constant)

    def literal(self, value, shape, inner):
        if shape.kind == "object":
            fields = members(shape.of)
            return "{" + ", ".join(f"{key}: {inner(item, fields[key].shape)}" for key, item in value.items()) + "}"
        if shape.kind == "array":
            return (
                "["
                + ", ".join(
                    self.constant(item, shape.of) if not self.one_in(20) else inner(item, shape.of) for item in value
                )
                + "]"
            )
        return value if shape.kind == "enum" else json.dumps(value)


@st.composite
def requests(draw):
    writer, mutation = Writer(draw), draw(st.booleans())
    root, roots = "Mutation" if mutation else "Query", []
    for number in range(draw(st.integers(1, 3))):
        operation = draw(st.sampled_from([each for each in OPERATIONS if each.mutation is mutation]))
        fields = draw(st.just(operation.example) | near(operation.input, operation.example))
        argument = writer.value(fields, Shape("object", operation.input))
        for _ in range(2 if writer.one_in(6) else 1):
            call = f"call{number}: {operation.field}(input: {argument}) {writer.selection(operation.result)}"
            roots.append(writer.wrapped(call, root))
        if writer.one_in(6):
            roots.append("__typename")
    declared = f"({', '.join(writer.declared)})" if writer.declared else ""
    query = f"{root.lower()} {declared} {{\n" + "\n".join(roots) + "\n} " + " ".join(writer.fragments)
    return {"query": query, "variables": writer.variables}


def both(client, strawberry_client, request):
    headers = {"Accept": "application/graphql-response+json", "X-Request-Id": "same"}
    planned, plain = (each.post("/graphql", json=request, headers=headers) for each in (client, strawberry_client))
    assert planned.status_code == plain.status_code
    # Dumped again, so that the order of keys counts and 1 differs from 1.0.
    assert json.dumps(planned.json()) == json.dumps(plain.json())
    return planned.json()


@pytest.fixture
def loaded_dice(monkeypatch):
    """Dice that the caller leaves to chance fall the same way on both servers."""
    start = Cup.__init__
    monkeypatch.setattr(Cup, "__init__", lambda cup, supplied=None, seed=None: start(cup, supplied, seed or "same"))


def test_generated_queries_get_the_same_answers(client, strawberry_client, loaded_dice):
    seen = []

    @settings(max_examples=400)
    @given(requests())
    def compare(request):
        answer = both(client, strawberry_client, request)
        if prepare(request["query"], None, SETTINGS).plan:
            seen.append(tuple(answer))

    compare()
    assert seen.count(("data",)) > 50
    assert {("data", "errors"), ("errors",)} < set(seen)


@pytest.mark.parametrize("selection", ["{ dice { rolls { value } } }", "{ roll color }", "{ color dice { unused } }"])
def test_int_overflow_is_reported_alike_without_rolling_again(client, strawberry_client, monkeypatch, selection):
    record, rolled = Cup.record, []

    def overflowing(cup):
        rolled.append(cup)
        dice = record(cup)
        return dice.model_copy(
            update={"unused": [2**31], "rolls": [dice.rolls[0].model_copy(update={"value": -(2**40)})]}
        )

    monkeypatch.setattr(Cup, "record", overflowing)
    query = f'mutation {{ nthFeat(input: {{rank: "Good", rolls: [50]}}) {selection} }}'
    answer = both(client, strawberry_client, {"query": query})
    assert [error["extensions"]["code"] for error in answer.get("errors", [])] == ["INTERNAL"] * ("dice" in selection)
    assert len(rolled) == 2


@pytest.mark.parametrize(
    "query",
    [
        "{ nthRanks { summary @skip(if: true) steps } }",
        "{ nthRanks { ... @include(if: false) { summary } steps } }",
        '{ __type(name: "NthRank") { name } nthRanks { steps } }',
    ],
)
def test_directives_and_introspection_are_left_to_strawberry(client, strawberry_client, query):
    prepared = prepare(query, None, SETTINGS)
    assert prepared.plan is prepared.introspection is None
    assert list(both(client, strawberry_client, {"query": query})["data"]["nthRanks"]) == ["steps"]


@pytest.mark.parametrize(
    ("query", "variables", "kept"),
    [
        (get_introspection_query(), None, True),
        ('{ __typename a: __type(name: "NthRank") { name } b: __type(name: "Nothing") { name } }', None, True),
        ("query($name: String!) { __type(name: $name) { name } }", {"name": "NthRank"}, False),
        ("{ __schema { queryType { name } } ... { nthRanks { steps } } }", None, False),
    ],
    ids=["standard", "aliases", "variables", "a call in a fragment"],
)
def test_an_answer_is_kept_only_when_the_schema_alone_decides_it(client, strawberry_client, query, variables, kept):
    assert bool(prepare(query, None, SETTINGS).introspection) == kept
    assert "errors" not in both(client, strawberry_client, {"query": query, "variables": variables})


def test_a_setting_turns_plans_off():
    query = "{ nthRanks { summary } }"
    assert prepare(query, None, SETTINGS).plan
    assert prepare(query, None, Settings(graphql_plans=False)).plan is None
