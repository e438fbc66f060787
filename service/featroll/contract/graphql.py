"""The Strawberry schema, generated from the operations' models."""

from collections.abc import Callable, Iterator
from dataclasses import MISSING, dataclass
from functools import cache
from typing import Any

import strawberry
from graphql import DocumentNode, GraphQLError, get_named_type, get_operation_ast, type_from_ast
from strawberry.annotation import StrawberryAnnotation
from strawberry.extensions import SchemaExtension
from strawberry.scalars import JSON
from strawberry.types.base import StrawberryList, StrawberryObjectDefinition, StrawberryOptional
from strawberry.types.field import StrawberryField

from featroll.contract.ids import graphql_members
from featroll.core.errors import FeatrollError
from featroll.core.model import Choice, Json, Model
from featroll.core.operation import Operation, Result
from featroll.core.shapes import Member, Shape, describe, members, type_name
from featroll.core.validation import as_declared
from featroll.runner.registry import all_operations, contents, find_operation

_SCALARS: dict[str, Any] = {"boolean": bool, "integer": int, "number": float, "string": str, "json": JSON}
_INPUT_MODELS: dict[str, type[Model]] = {}  # by type name, filled as the schema is built


@dataclass(frozen=True)
class Context:
    """One execution. `run(response key, operation, input)` gives a root field's outcome.

    Every field is resolved through `resolve`, which is graphql-core's kind of middleware.
    """

    document: DocumentNode
    run: Callable[[str, Operation, Json], Result | FeatrollError | None]
    resolve: Callable[..., Any]


class _AlreadyChecked(SchemaExtension):
    """The endpoint has parsed and validated the document, within its limits, and cached it."""

    def on_operation(self) -> Iterator[None]:
        execution = self.execution_context
        execution.graphql_document, execution.validation_rules = execution.context.document, ()
        yield


class _WithoutTypenames(SchemaExtension):
    """A client sends back an object as it got it, and GraphQL allows no input field called `__typename`."""

    def on_operation(self) -> Iterator[None]:
        execution = self.execution_context
        operation = get_operation_ast(execution.context.document, execution.operation_name)
        variables = dict(execution.variables or {})
        for node in (operation and operation.variable_definitions) or ():
            name, kind = node.variable.name.value, get_named_type(type_from_ast(execution.schema._schema, node.type))
            if name in variables and kind and (model := _INPUT_MODELS.get(kind.name)):
                variables[name] = as_declared(variables[name], model)
        execution.variables = variables
        yield


class _Metered(SchemaExtension):
    def resolve(self, _next: Callable[..., Any], root: Any, info: Any, *args: Any, **kwargs: Any) -> Any:
        return info.context.resolve(_next, root, info, **kwargs)


class _Schema(strawberry.Schema):
    def process_errors(self, errors: list[GraphQLError], execution_context: Any = None) -> None:
        """Refusals are answers, not faults to log."""


@cache
def build_schema(topic: str | None, /) -> strawberry.Schema:
    """The part that runs one topic's operations, or with None the whole. Nobody reads a part, so it is undescribed."""
    operations = contents(topic).operations.values() if topic else all_operations()

    def root(name: str, description: str, *, mutation: bool) -> type:
        # GraphQL allows no empty type, and scenes have no query.
        own = [each for each in operations if each.mutation is mutation] or [find_operation("nth.ranks")]
        return _define(name, description, [_root_field(each, topic is None) for each in own], is_input=False)

    return _Schema(
        query=root("Query", "The operations that neither roll nor store.", mutation=False),
        mutation=root("Mutation", "The operations that roll dice or store a character.", mutation=True),
        extensions=[_AlreadyChecked, _WithoutTypenames, _Metered],
    )


def _root_field(operation: Operation, described: bool) -> StrawberryField:
    def resolve(info: strawberry.Info[Context], input: Json) -> Any:
        outcome = info.context.run(str(info.path.key), operation, input)
        if isinstance(outcome, FeatrollError):
            raise outcome
        return outcome

    resolve.__annotations__ |= {
        "input": _object(operation.input, True, described),
        "return": _object(operation.result, False, described) | None,
    }
    if not any(member.required for member in members(operation.input).values()):
        resolve.__defaults__ = ({},)
    field: StrawberryField = strawberry.field(resolver=resolve, name=operation.field, description=operation.description)
    field.python_name = operation.field
    return field


@cache
def _object(model: type[Model], as_input: bool, described: bool) -> Any:
    fields = [_field(member, as_input, described) for member in graphql_members(model, as_input=as_input).values()]
    name = type_name(model, as_input=as_input)
    if as_input:
        _INPUT_MODELS[name] = model
    return _define(name, describe(model), fields, is_input=as_input)


def _define(name: str, description: str, fields: list[StrawberryField], *, is_input: bool) -> type:
    """A type with no dataclass behind it: results are pydantic's own objects, and inputs stay dictionaries."""
    kind: Any = type(name, (dict,), {})
    for field in fields:
        field.origin = kind
    kind.__strawberry_definition__ = StrawberryObjectDefinition(
        name=name,
        description=description,
        fields=fields,
        origin=kind,
        is_input=is_input,
        from_input=(lambda _kind, value, _context: value) if is_input else None,
        is_interface=False,
        interfaces=[],
        extend=False,
        directives=(),
        is_type_of=None,
        resolve_type=None,
    )
    return kind  # type: ignore[no-any-return]


def _field(member: Member, as_input: bool, described: bool) -> StrawberryField:
    return StrawberryField(
        python_name=member.key if as_input else member.name,  # an input may have one field by two names
        graphql_name=member.key,
        type_annotation=StrawberryAnnotation(_type(member.shape, as_input, described)),
        description=member.description if described else None,
        default=_default(member) if as_input else MISSING,
    )


def _default(member: Member) -> Any:
    if member.required or (member.shape.nullable and member.default is None):
        return MISSING
    if member.shape.kind == "enum":
        return member.shape.of(member.default)
    return {} if member.shape.kind == "object" else member.default


def _type(shape: Shape, as_input: bool, described: bool) -> Any:
    if shape.kind == "array":
        kind: Any = StrawberryList(_type(shape.of, as_input, described))
    elif shape.kind == "object":
        kind = _object(shape.of, as_input, described)
    else:
        kind = _enum(shape.of) if shape.kind == "enum" else _SCALARS[shape.kind]
    return StrawberryOptional(kind) if shape.nullable else kind


@cache
def _enum(choice: type[Choice]) -> Any:
    return strawberry.enum(choice, name=type_name(choice), description=describe(choice)).__strawberry_definition__  # type: ignore[attr-defined]
