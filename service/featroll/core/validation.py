"""Reading plain data into a model, with any fault as one error that names its field."""

from functools import cache
from itertools import islice
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from featroll.core.errors import FeatrollError, InvalidInput, LimitExceeded
from featroll.core.model import Model
from featroll.core.shapes import Shape, members, own_id
from featroll.core.text import nearest, quoted

M = TypeVar("M", bound=Model)

_PLAIN_WORDS = {
    "missing": "This field is required.",
    "model_type": "Should be an object.",
    "dict_type": "Should be an object.",
    "list_type": "Should be a list.",
    "int_type": "Should be a whole number.",
    "float_type": "Should be a number.",
    "bool_type": "Should be true or false.",
    "string_type": "Should be text.",
    "string_too_short": "Should not be blank.",
    "string_pattern_mismatch": "Should not be blank.",
}


def validate(model: type[M], data: Any, *, by_name: bool = False) -> M:
    """`data` as a `model`. Fields go by their API names, and with `by_name` by their Python names too."""
    try:
        return model.__pydantic_validator__.validate_python(as_declared(data, model), by_name=by_name)  # type: ignore[no-any-return]
    except ValidationError as error:
        raise explain(error, model) from None
    except RecursionError:  # an enum quotes what it refuses
        raise InvalidInput("A list or object is nested deep inside a field that takes one of a few words.") from None


def as_declared(value: Any, model: type[Model]) -> Any:
    """An object, or a list of them, without GraphQL's marks: `__typename`, and `debtId` for an `id`.

    An object with far too many keys keeps only enough to be refused, since wording each refusal is slow.
    """
    plain, inner = _fields_of(model)
    if type(value) is list:
        return [as_declared(item, model) if type(item) is dict else item for item in value]
    if type(value) is not dict or plain.issuperset(value):
        return value
    fields = {
        key: as_declared(item, inner[key]) if key in inner else item
        for key, item in islice(value.items(), 2 * (len(plain) + len(inner)) + 10)  # a field may have two names
        if key != "__typename"
    }
    if "id" in plain and (other := own_id(model)) in fields and other not in plain:
        if fields[other] is None:
            del fields[other]
        elif fields.get("id") in (None, fields[other]):
            fields["id"] = fields.pop(other)
    return fields


@cache
def _fields_of(model: type[Model]) -> tuple[frozenset[str], dict[str, type[Model]]]:
    """The fields that hold no model, and the model in each of the others. Free JSON keeps every key."""
    inner = {key: each.shape.item.of for key, each in members(model).items() if each.shape.item.kind == "object"}
    return frozenset(members(model).keys() - inner), inner


def explain(error: ValidationError, model: type[Model] | None = None) -> FeatrollError:
    """The most telling of pydantic's complaints, as our own error."""
    faults = error.errors(include_url=False)
    # A misspelt field is also a missing one, and the misspelling is the cause.
    fault = next((fault for fault in faults if fault["type"] != "missing"), faults[0])
    return _explain(fault, model).under(".".join(map(str, fault["loc"])))


def _explain(fault: ErrorDetails, model: type[Model] | None) -> FeatrollError:
    kind, context, path = fault["type"], fault.get("ctx", {}), fault["loc"]
    if isinstance(cause := context.get("error"), FeatrollError):
        return cause
    if kind in ("string_too_long", "too_long"):
        unit = "items" if kind == "too_long" else "characters"
        return LimitExceeded(f"Too long: the limit is {context['max_length']:,} {unit}.")
    if kind == "extra_forbidden":
        parent = _shape_at(model, path[:-1])
        known = members(parent.of) if parent and parent.kind == "object" else ()
        if parent and "id" in known and path[-1] == own_id(parent.of):
            return InvalidInput(f"`id` and `{path[-1]}` disagree: send only the one you mean.")
        return InvalidInput(f"There is no field {quoted(path[-1])}.", suggestions=nearest(str(path[-1]), known))
    if kind == "enum":
        shape = _shape_at(model, path)
        close = nearest(fault["input"], shape.of) if shape and isinstance(fault["input"], str) else []
        return InvalidInput(f"Should be {context['expected']}.", suggestions=[str(name) for name in close])
    return InvalidInput(_PLAIN_WORDS.get(kind) or fault["msg"].replace("Input should", "Should") + ".")


def _shape_at(model: type[Model] | None, path: tuple[int | str, ...]) -> Shape | None:
    shape = Shape("object", model) if model else None
    for step in path:
        if shape and shape.kind == "array":
            shape = shape.of
        elif shape and shape.kind == "object" and step in members(shape.of):
            shape = members(shape.of)[step].shape
        else:
            return None
    return shape
