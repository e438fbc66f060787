"""What must hold for every operation of every game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from featroll import FeatrollError
from featroll.core.characters import Kept
from featroll.core.operation import RolledResult
from featroll.core.shapes import describe, members, type_name
from featroll.core.tables import DOUBTFUL
from featroll.runner.registry import all_operations, all_rulebooks
from tests.support.calls import RULES, by_graphql, by_library, by_rest
from tests.support.inputs import near, objects
from tests.support.programs import ROOT

pytestmark = pytest.mark.long

SYSTEMS = {system.name: system for system in all_rulebooks()}
every_operation = pytest.mark.parametrize("operation", all_operations(), ids=lambda operation: operation.id)
every_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=lambda system: system.name)


def reachable(kind):
    """A model or enum, and all those inside it."""
    yield kind
    for member in members(kind).values() if hasattr(kind, "model_fields") else ():
        if member.shape.item.kind in ("object", "enum"):
            yield from reachable(member.shape.item.of)


def fields_in(model):
    return [
        (kind, member)
        for kind in reachable(model)
        if hasattr(kind, "model_fields")
        for member in members(kind).values()
    ]


def integers_in(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from integers_in(item)
    elif type(value) is int:
        yield value


@every_operation
def test_its_example_gives_one_answer_by_every_route(operation, client, strawberry_client):
    if operation.needs_cache:
        saved = (f"{operation.system}.saveCharacter", {"sheet": SYSTEMS[operation.system].sheet.example})
        by_library(*saved), by_rest(client, *saved), by_rest(strawberry_client, *saved)
    answer = by_library(operation.id, operation.example)
    assert "error" not in answer
    assert answer["summary"]
    assert answer["steps"]
    assert by_rest(client, operation.id, operation.example) == answer
    assert by_graphql(client, operation.id, operation.example) == answer
    assert by_graphql(strawberry_client, operation.id, operation.example) == answer


@every_operation
def test_everything_is_described(operation):
    assert operation.description
    for model in (operation.input, operation.result):
        assert [kind.__name__ for kind in reachable(model) if not describe(kind)] == []
        assert [f"{kind.__name__}.{member.name}" for kind, member in fields_in(model) if not member.description] == []


@every_operation
def test_every_input_is_bounded(operation):
    for kind, member in fields_in(operation.input):
        for shape in (member.shape, member.shape.item):
            where = f"{kind.__name__}.{member.name}"
            if shape.kind in ("integer", "number"):
                assert shape.bounds.keys() & {"ge", "gt"}, where
                assert shape.bounds.keys() & {"le", "lt"}, where
            elif shape.kind in ("string", "array") and member.key != operation.upload:
                assert "max_length" in shape.bounds, where


@every_operation
def test_it_is_a_mutation_just_when_it_rolls_or_stores(operation):
    only_shows = operation.name in ("character", "view")
    stores = not only_shows and any(issubclass(kind, Kept) for kind in reachable(operation.result))
    assert operation.mutation == (operation.rolls or stores or "seed" in members(operation.input))
    assert operation.rolls == issubclass(operation.result, RolledResult)


@every_operation
@settings(max_examples=60)
@given(data=st.data())
def test_any_input_gives_a_sound_result_or_a_known_error(operation, data):
    fields = data.draw(near(operation.input, operation.example))
    if operation.rolls:
        fields = {key: value for key, value in fields.items() if key != "rolls"} | {
            "seed": str(data.draw(st.integers(0, 99)))
        }
    try:
        result = RULES.call(operation.id, fields)
    except FeatrollError as error:
        if error.code == "INTERNAL":
            raise error.__cause__ from None
        assert error.field or error.code != "INVALID_INPUT", error.detail
        return
    assert len(result["summary"]) < 300
    assert all(line.isprintable() for line in (result["summary"], *result["steps"]))
    games = SYSTEMS.values() if operation.any_game else [SYSTEMS[operation.system]]
    assert set(result["caveats"]) <= {table for game in games for table in game.tables}
    assert all(abs(number) < 2**31 for number in integers_in(result))


def test_no_two_types_share_a_name():
    named = {}
    for operation in all_operations():
        for model, as_input in ((operation.input, True), (operation.result, False)):
            for kind in reachable(model):
                assert named.setdefault(type_name(kind, as_input=as_input), kind) is kind


@every_system
def test_every_table_gives_its_source_and_any_method(system):
    folder = ROOT / "service/featroll/systems" / system.name / "tables"
    assert {file.stem for file in folder.iterdir()} == system.tables.keys()
    for table in system.tables.values():
        assert table.file.source
        assert table.file.method or not DOUBTFUL & {row.status for row in table.rows.values()}, table.id


@every_system
@settings(max_examples=60)
@given(data=st.data())
def test_a_sheet_survives_a_round_trip(system, data):
    sheet = data.draw(objects(system.sheet) | near(system.sheet, system.sheet.example))
    save = f"{system.name}.saveCharacter"
    answer = by_library(save, {"sheet": sheet})
    if "error" in answer:
        assert answer["error"]["code"] in ("INVALID_INPUT", "RULE_VIOLATION")
        return
    character = answer["character"]
    assert RULES.call(save, {"document": character["document"]})["character"] == character
    assert RULES.call(save, {"sheet": character["sheet"]})["character"] == character
    assert RULES.call(f"{system.name}.character", {"snapshot": character["snapshot"]})["character"] == character
