"""A model's fields as plain data: what the GraphQL schema, OpenAPI and the command line are all built from."""

import inspect
from dataclasses import dataclass, field, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from featroll.core.descriptions import description_of
from featroll.core.game import topic_of
from featroll.core.model import Choice, Model, Written

Kind = Literal["boolean", "integer", "number", "string", "enum", "object", "array", "json"]
_SCALARS: dict[Any, Kind] = {bool: "boolean", int: "integer", float: "number", str: "string"}
_BOUNDS = ("ge", "gt", "le", "lt", "min_length", "max_length", "pattern")


@dataclass(frozen=True)
class Shape:
    kind: Kind
    of: Any = None  # an enum's or object's class; an array's item Shape; a string's Written, if it has one
    nullable: bool = False
    bounds: dict[str, Any] = field(default_factory=dict)

    @property
    def item(self) -> "Shape":
        """What is left inside any lists."""
        return self.of.item if self.kind == "array" else self


@dataclass(frozen=True)
class Member:
    name: str  # in Python
    key: str  # in the API
    shape: Shape
    required: bool
    default: Any  # as JSON; None for an object, whose own fields carry the defaults
    model: type[Model] = field(compare=False)
    described_as: str | None = field(default=None, compare=False)

    @property
    def description(self) -> str:
        return self.described_as or description_of(self.model, self.name)


@cache
def members(model: type[Model]) -> dict[str, Member]:
    """A model's fields by their names in the API, its own ahead of those that every input, result or sheet has."""
    if not model.__pydantic_fields_complete__:
        model.model_rebuild()
    last = {name for base in model.__mro__ if issubclass(base, Model) for name in base.listed_last}
    ordered = sorted(model.model_fields.items(), key=lambda pair: pair[0] in last)
    return {member.key: member for member in (_member(model, name, info) for name, info in ordered)}


def _member(model: type[Model], name: str, info: FieldInfo) -> Member:
    shape = _shape(info.annotation, info.metadata)
    default = None
    if not info.is_required() and shape.kind != "object":
        default = to_jsonable_python(info.get_default(call_default_factory=True), fallback=str)
    return Member(name, info.alias or name, shape, info.is_required(), default, model)


def _shape(annotation: Any, notes: list[Any]) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if written := next((note for note in notes if isinstance(note, Written)), None):
        return Shape("string", written, bounds={"max_length": written.max_length})
    if origin is Annotated:
        inner = [part for note in arguments[1:] for part in getattr(note, "metadata", [note])]
        return _shape(arguments[0], inner + notes)
    if origin in (Union, UnionType) and len(arguments) == 2 and arguments[1] is NoneType:
        return replace(_shape(arguments[0], notes), nullable=True)
    bounds = {key: getattr(note, key) for note in notes for key in _BOUNDS if getattr(note, key, None) is not None}
    if origin is list:
        return Shape("array", _shape(arguments[0], []), bounds=bounds)
    if origin is dict:
        return Shape("json")
    if annotation in _SCALARS:
        return Shape(_SCALARS[annotation], bounds=bounds)
    if inspect.isclass(annotation) and issubclass(annotation, Choice | Model):
        return Shape("enum" if issubclass(annotation, Choice) else "object", annotation)
    raise TypeError(f"{annotation} cannot be a field: see featroll.core.model")


def type_name(kind: type, *, as_input: bool = False) -> str:
    """A class's name in the schemas: the Nth game's `Sheet` is `NthSheet`, or `NthSheetInput`."""
    topic, name = topic_of(kind), kind.__name__.partition("[")[0]
    if topic and name.removesuffix("Input") != topic.name.capitalize():  # a Scene is not a SceneScene
        name = topic.name.capitalize() + name
    return name.removesuffix("Input") + "Input" if as_input and issubclass(kind, Model) else name


def own_id(model: type[Model]) -> str:
    """The name that a model's `id` has in GraphQL: `debtId` for a `Debt`."""
    name = model.__name__.partition("[")[0]
    return model.id_in_graphql or f"{name[0].lower()}{name[1:]}Id"


def describe(thing: Any) -> str:
    """A class's or rule's own docstring, with each paragraph on one line."""
    origin = getattr(thing, "__pydantic_generic_metadata__", {}).get("origin")
    text = inspect.cleandoc((origin or thing).__doc__ or "")
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))
