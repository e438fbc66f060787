"""Cached plans. Every result is a plain tree, so a known query is: read the variables, call, project.

A plan must answer exactly as Strawberry would, and leaves to it whatever it cannot: see `Unplanned`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import orjson
from graphql import (
    DocumentNode,
    FieldNode,
    GraphQLError,
    GraphQLSchema,
    OperationDefinitionNode,
    SelectionSetNode,
    Undefined,
)

from featroll.api.graphql.errors import located
from featroll.api.graphql.inputs import INT, Build, Unplanned, input_builder, variables_reader
from featroll.api.graphql.weighing import Known, Selection, collect, fragments_of, weigh
from featroll.api.work import Work
from featroll.contract.ids import graphql_members
from featroll.core.model import Json, Model
from featroll.core.operation import Operation
from featroll.core.shapes import Shape, type_name
from featroll.runner.calls import Call
from featroll.runner.registry import operation_named, topic_of_field

Project = Callable[[Any], Any]


@dataclass(frozen=True, slots=True)
class _Root:
    key: str
    nodes: list[FieldNode]
    operation: Operation
    build: Build
    project: Project
    selection: Selection


class PlannedCall(Call):
    root: _Root


def render_planned(call: Call, work: Work) -> None:
    """Pick the fields that were asked for. A result with a number that Int cannot hold is left as it is."""
    assert isinstance(call, PlannedCall)
    root = call.root
    if root.selection.has_aliases:
        weigh(call.answer, root.selection, work)
    try:
        rendered = orjson.dumps(root.project(call.answer))
    except Unplanned:
        return
    if not root.selection.has_aliases:
        work.add_to_answer(len(rendered))
    call.settle(rendered)


def _operation_of(field: str) -> Operation | None:
    topic = topic_of_field(field)
    return operation_named(topic, field[len(topic)].lower() + field[len(topic) + 1 :]) if topic else None


def _has_directives(selection_sets: Iterable[SelectionSetNode | None]) -> bool:
    nodes = (node for selections in selection_sets if selections for node in selections.selections)
    return any(node.directives or _has_directives([getattr(node, "selection_set", None)]) for node in nodes)


class Plan:
    """A validated operation, ready to run. Raises Unplanned for introspection and directives."""

    def __init__(self, schema: GraphQLSchema, document: DocumentNode, operation: OperationDefinitionNode) -> None:
        self._fragments = fragments_of(document)
        if _has_directives([operation.selection_set, *self._fragments.values()]):
            raise Unplanned
        self._read_variables = variables_reader(schema, operation)
        self._blank: Json = {}
        self.roots: list[_Root] = []
        self._projections: dict[tuple[object, ...], Project] = {}
        known: Known = {}
        root_type: Any = schema.get_root_type(operation.operation)
        for key, nodes in collect([operation.selection_set], self._fragments).items():
            name, arguments = nodes[0].name.value, nodes[0].arguments
            self._blank[key] = root_type.name if name == "__typename" else None
            if called := _operation_of(name):
                kind = root_type.fields[name].args["input"].type
                build = input_builder(arguments[0].value, kind) if arguments else lambda variables: {}
                selection = Selection(called.result, nodes, self._fragments, known)
                project = self._projection(called.result, nodes)
                self.roots.append(_Root(key, nodes, called, build, project, selection))
            elif name != "__typename":
                raise Unplanned

    def calls(self, variables: Json) -> list["PlannedCall"]:
        """The calls to run. If this raises Unplanned, no die has been rolled."""
        variables = self._read_variables(variables)
        calls = []
        for root in self.roots:
            data = root.build(variables)
            calls.append(call := PlannedCall(root.operation, {} if data is Undefined else data))
            call.root, call.wants_steps = root, root.selection.has_steps
        return calls

    def answer(self, calls: list["PlannedCall"]) -> Json:
        """The response to calls that have run. Raises Unplanned if one could not be rendered."""
        data, errors = self._blank.copy(), []
        for call in calls:
            root = call.root
            if call.rendered:
                data[root.key] = orjson.Fragment(call.rendered)
            elif refusal := call.refusal:
                errors.append(located(refusal, GraphQLError("", root.nodes, path=[root.key])))
            else:
                raise Unplanned
        return {"data": data, "errors": errors} if errors else {"data": data}

    def _projection(self, model: type[Model], nodes: list[FieldNode]) -> Project:
        """Calls that spread the same fragment share one projection."""
        fields = collect((node.selection_set for node in nodes), self._fragments)
        key = (model, *(id(node) for same in fields.values() for node in same))
        if key not in self._projections:
            self._projections[key] = self._new_projection(model, fields)
        return self._projections[key]

    def _new_projection(self, model: type[Model], fields: dict[str, list[FieldNode]]) -> Project:
        blank: Json = {}
        plain: list[tuple[str, str]] = []
        integers: list[tuple[str, str]] = []
        converted: list[tuple[str, str, Project]] = []
        for key, same in fields.items():
            member = graphql_members(model).get(same[0].name.value)
            blank[key] = None if member else type_name(model)
            if member and member.shape.kind == "integer":
                integers.append((key, member.name))
            elif member and (convert := self._converter(member.shape, same)):
                converted.append((key, member.name, convert))
            elif member:
                plain.append((key, member.name))

        def project(result: Model) -> Json:
            values, answer = result.__dict__, blank.copy()
            for key, name in plain:
                answer[key] = values[name]
            for key, name in integers:
                value = answer[key] = values[name]
                if value and not -0x3FFFFFFF < value < 0x3FFFFFFF:  # the usual case needs no call
                    _int(value)
            for key, name, convert in converted:
                if (value := values[name]) is not None:
                    answer[key] = convert(value)
            return answer

        return project

    def _converter(self, shape: Shape, nodes: list[FieldNode]) -> Project | None:
        """What a value needs before it is JSON, if anything."""
        if shape.kind == "object":
            return self._projection(shape.of, nodes)
        if shape.kind == "array":
            each = self._converter(shape.of, nodes)
            return each and (lambda items: [None if item is None else each(item) for item in items])
        if shape.kind == "integer":
            return _int
        return str if shape.kind == "string" and shape.of else None


def _int(value: int) -> int:
    if value not in INT:
        raise Unplanned
    return value
