"""The one kind of model, and the building blocks of its fields.

A field may be a bool, int, float, str, `Choice`, `Model`, a value that is `Written` as text, a list of one of
these, or any of them `| None`. The docstring under a field is its description in every schema.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import core_schema

from featroll.core.errors import InvalidInput, LimitExceeded


def camel(name: str) -> str:
    """A Python name as the API spells it. A trailing underscore only dodges a keyword."""
    first, *rest = name.rstrip("_").split("_")
    return first + "".join(word.capitalize() for word in rest)


class Model(BaseModel):
    """Frozen, strict about types, and camelCase in the API. Its lists are shared: never change one."""

    listed_last: ClassVar[Collection[str]] = ()  # fields that schemas and forms put after a subclass's own
    id_in_graphql: ClassVar[str | None] = None  # what GraphQL calls its `id`, if not `debtId` for a `Debt`

    model_config = ConfigDict(
        frozen=True,
        strict=True,
        extra="forbid",
        allow_inf_nan=False,
        alias_generator=camel,
        validate_by_name=True,
        serialize_by_alias=True,
        defer_build=True,
    )

    def but(self, **changes: Any) -> Self:
        """A copy with `changes`, checked like any other, so that a changed sheet can be read back."""
        return type(self)(**(self.__dict__ | changes))


class Choice(StrEnum):
    """An enum whose members are declared with `auto()`, and read in any case."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> str:
        return name

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, str):
            return None
        return cls.__members__.get(re.sub("[ -]", "_", value.upper()))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> core_schema.CoreSchema:
        # A member is its own text, so pydantic need not call into Python for its value.
        as_text = core_schema.simple_ser_schema("str")
        return core_schema.enum_schema(cls, list(cls), sub_type="str", strict=False, serialization=as_text)

    @cached_property
    def label(self) -> str:
        """`GRAND_SLAM` as `Grand Slam`."""
        return self.replace("_", " ").title()


@dataclass(frozen=True)
class Written:
    """Marks a value that travels as the text people write: `Annotated[Rank, Written(Rank, parse, ...)]`.

    `parse` raises InvalidInput, and `str(value)` must parse back to an equal value.
    """

    kind: type
    parse: Callable[[str], Any]
    format: str
    example: str
    takes_integers: bool = False
    max_length: int = 100

    def _validate(self, value: object) -> object:
        if type(value) is str:
            if len(value) > self.max_length:
                raise LimitExceeded(f"Too long: the limit is {self.max_length} characters.")
            return self.parse(value)
        if isinstance(value, self.kind):
            return value
        if self.takes_integers and type(value) is int:
            return self.parse(str(value) if abs(value) < 10**18 else "9" * 18)
        raise InvalidInput(f'Write the {self.format} as text, such as "{self.example}".')

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        as_text = core_schema.plain_serializer_function_ser_schema(str)
        return core_schema.no_info_plain_validator_function(self._validate, serialization=as_text)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        kind = ["string", "integer"] if self.takes_integers else "string"
        return {"type": kind, "maxLength": self.max_length, "examples": [self.example]}


Name = Annotated[str, Field(min_length=1, max_length=200, pattern=r"\S")]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Positive = Annotated[int, Field(ge=1, le=1_000_000)]
Signed = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Shift = Annotated[int, Field(ge=-100, le=100)]
Json = dict[str, Any]
