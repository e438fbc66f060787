"""What GraphQL clients need of the service: no `id` in a query, results that go back in, and overlapping fragments."""

import re

import pytest
from graphql import GraphQLObjectType, build_schema, get_named_type

from featroll.api.graphql.queries import prepare
from featroll.core.model import Json, Model
from featroll.core.validation import as_declared
from featroll.runner.registry import all_rulebooks, find_operation, rulebook
from featroll.settings import Settings
from tests.support.calls import by_graphql, by_rest, whole_query


def saved_with_typenames(client, system):
    query = whole_query(find_operation(f"{system.name}.saveCharacter"))
    head, call, selection = query.partition("(input: $input)")
    query = head + call + selection.replace("{", "{ __typename").replace(" id: ", " ")
    answer = client.post("/graphql", json={"query": query, "variables": {"input": {"sheet": system.sheet.example}}})
    return answer.json()["data"][f"{system.name}SaveCharacter"]["character"]


@pytest.fixture(params=["rest", "plans", "strawberry"])
def send(request, client, strawberry_client):
    by = by_rest if request.param == "rest" else by_graphql
    return lambda operation, **fields: by(
        strawberry_client if request.param == "strawberry" else client, operation, fields
    )


@pytest.mark.parametrize("system", all_rulebooks(), ids=lambda system: system.name)
def test_a_sheet_goes_back_in_with_its_typenames(client, send, system):
    character = saved_with_typenames(client, system)
    again = send(f"{system.name}.saveCharacter", sheet=character["sheet"])
    assert again["character"]["document"] == character["document"]


def test_a_whole_character_goes_back_in(client, send):
    character = saved_with_typenames(client, next(each for each in all_rulebooks() if each.name == "nth"))
    feat = {"ability": "agility", "rolls": [50]}
    whole = send("nth.feat", character=character, **feat)
    assert whole["summary"] == send("nth.feat", character={"document": character["document"]}, **feat)["summary"]


@pytest.mark.parametrize(("debt", "field"), [({"amount": "Goood"}, "amount"), ({"amount": "Good", "__id": 1}, "__id")])
def test_a_fault_beside_a_typename_is_the_one_named(send, debt, field):
    sheet = {"__typename": "NthSheet", "name": "Kestrel", "debts": [{"__typename": "NthDebt", **debt}]}
    assert send("nth.saveCharacter", sheet=sheet)["error"]["field"] == f"sheet.debts.0.{field}"


def test_one_object_stands_for_a_list_with_its_typename_too(client):
    sheet = {"name": "Kestrel", "debts": {"__typename": "NthDebt", "label": "Rent", "amount": "Good"}}
    saved = by_graphql(client, "nth.saveCharacter", {"sheet": sheet})
    assert [debt["label"] for debt in saved["character"]["sheet"]["debts"]] == ["Rent"]


def test_no_query_reaches_a_field_called_id(client):
    schema = build_schema(client.get("/schema/schema.graphql").text)
    reached, waiting = set(), [schema.query_type]
    while waiting:
        if isinstance(kind := waiting.pop(), GraphQLObjectType) and kind not in reached:
            reached.add(kind)
            waiting += (get_named_type(field.type) for field in kind.fields.values())
    assert schema.type_map["NthDebt"] in reached
    assert [kind.name for kind in reached if kind.fields.keys() & {"id", "_id"}] == []
    assert all("id" in schema.type_map[name].fields for name in ("SceneCombatant", "SceneOption"))


@pytest.mark.parametrize("game", ["nth", "faserip"])
@pytest.mark.parametrize(
    "ids",
    [
        {"debtId": "rent"},
        {"id": "rent"},
        {"id": "rent", "debtId": "rent"},
        {"id": None, "debtId": "rent"},
        {"id": "rent", "debtId": None},
    ],
    ids=str,
)
def test_a_debt_keeps_its_id_by_either_name(send, game, ids):
    sheet = rulebook(game).sheet.example | {"debts": [{"amount": "Good"} | ids]}
    saved = send(f"{game}.saveCharacter", sheet=sheet)["character"]
    assert [debt["id"] for debt in saved["sheet"]["debts"]] == ["rent"]
    combatants = [{"id": side, "side": side, "character": {"sheet": sheet}} for side in "ab"]
    scene = send("scene.start", game=game, combatants=combatants, seed="1")["scene"]
    assert scene["combatants"][0]["character"]["document"] == saved["document"]


def test_a_debt_cannot_have_two_ids(send):
    sheet = {"name": "Kestrel", "debts": [{"id": "rent", "debtId": "loan", "amount": "Good"}]}
    error = send("nth.saveCharacter", sheet=sheet)["error"]
    assert (error["field"], "disagree" in error["detail"]) == ("sheet.debts.0.debtId", True)


def test_typenames_do_not_cost_a_query_its_plan():
    plan = prepare(whole_query(find_operation("nth.saveCharacter")), None, Settings()).plan
    assert len(plan.calls({"input": {"sheet": {"__typename": "NthSheet", "name": "Kestrel"}}})) == 1


def test_free_json_keeps_a_key_called_typename():
    class Holder(Model):
        anything: Json

    marked = {"__typename": "Holder", "anything": {"__typename": "kept"}}
    assert as_declared(marked, Holder) == {"anything": {"__typename": "kept"}}


def test_the_cache_policy_has_every_result_type(client):
    types = set(re.findall(r"^type (\w+)", client.get("/schema/schema.graphql").text, re.MULTILINE))
    policies = client.get("/schema/cache-policy.json").json()["typePolicies"]
    assert {name for name, policy in policies.items() if policy["keyFields"] is False} == types - {"Query", "Mutation"}


def faults(selection):
    return [error["message"] for error in prepare(f"{{ nthRanks {{ {selection} }} }}", None, Settings()).errors]


def test_fragments_share_a_field_until_the_comparisons_run_out():
    # 436 fields make 94,830 pairs and 437 make 95,266, where 10,000 fields, each one of 20, make 95,000.
    assert faults("... { __typename } " * 436) == []
    assert "MAX_FIELD_REPEATS" in faults("... { __typename } " * 437)[0]


@pytest.mark.parametrize(
    "selection",
    [
        "__typename " * 21,
        "... { k: summary } " * 21,
        "... { summary(a: 1) } " * 21,
        "".join(f"... {{ a{n}: summary }} " for n in range(21)),
        "".join(f"a{n}: ranks {{ name again: name }} " for n in range(11)),
        "... { ranks { ... { " + " ".join(f"f{n}" for n in range(2000)) + " } } } " + "... { ranks { name } } " * 100,
    ],
    ids=["side by side", "one alias", "arguments", "many aliases", "aliases within aliases", "one wide object"],
)
def test_fragments_do_not_hide_a_costly_repeat(selection):
    assert "MAX_FIELD_REPEATS" in faults(selection)[0]
