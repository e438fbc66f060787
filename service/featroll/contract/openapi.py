"""The OpenAPI document.

It is OpenAPI 3.0, whose `nullable` every generator reads. 3.1 needs `anyOf: [X, null]`, and Swift's drops such fields.
"""

from typing import Any

from featroll.contract.ids import graphql_members
from featroll.contract.rest import STATUSES, BatchInput, has_get
from featroll.core.flat import flat_members, is_character
from featroll.core.model import Choice, Json, Model
from featroll.core.operation import Operation
from featroll.core.rulebook import Contents
from featroll.core.shapes import Member, Shape, describe, members, own_id, type_name
from featroll.runner.registry import all_contents, all_operations
from featroll.version import __version__

_REFUSALS = {
    400: ("Unparsable", "The request does not parse."),
    401: ("Unauthenticated", "The server has API keys, and none of them was sent."),
    404: ("SnapshotNotFound", "A snapshot is unknown or has expired."),
    413: ("LimitExceeded", "The request is past a limit."),
    422: ("Refused", "The input is wrong, the rules forbid it, or more rolls are needed."),
    429: ("RateLimited", "The rate limit is used up. See Retry-After."),
    500: ("Internal", "A bug in featroll."),
    503: ("CacheUnavailable", "The call needs the snapshot cache, which is down, or the server is busy."),
}
_UPLOAD_TYPES = ("text/plain", "text/csv")


def build_openapi(only: Contents | None = None) -> Json:
    """The whole document, or with `only` that of one game or topic, which has just the schemas that it uses."""
    schemas = _Schemas()
    operations = only.operations.values() if only else all_operations()
    paths = {operation.path: _path_item(operation, schemas) for operation in operations}
    tags = [{"name": each.name, "description": each.title} for each in ([only] if only else all_contents())]
    fixed = {"Problem": _FIXED_SCHEMAS["Problem"]} if only else _FIXED_SCHEMAS
    if not only:
        paths["/v1/batch"] = {"post": _batch(schemas)}
        tags.append({"name": "batch", "description": "Many calls in one request"})
    problem = {"application/problem+json": {"schema": _ref("Problem")}}
    return {
        "openapi": "3.0.3",
        "info": {
            "title": "featroll",
            "version": __version__,
            "description": "Resolves the rules of superhero tabletop games. An unofficial fan tool.",
            "license": {"name": "MIT"},
        },
        "servers": [{"url": "/"}],
        "tags": tags,
        "security": [{}, {"bearer": []}, {"apiKey": []}],
        "paths": paths,
        "components": {
            "schemas": dict(sorted((schemas.named | fixed).items())),
            "responses": {name: {"description": text, "content": problem} for name, text in _REFUSALS.values()},
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer"},
                "apiKey": {"type": "apiKey", "in": "header", "name": "X-API-Key"},
            },
        },
    }


def _ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


class _Schemas:
    """Names each model and enum once. A model that goes both in and out gets a schema for each."""

    def __init__(self) -> None:
        self.named: dict[str, Json] = {}

    def ref(self, kind: type[Model | Choice], as_input: bool) -> Json:
        name = type_name(kind, as_input=as_input)
        if name in _FIXED_SCHEMAS:
            raise TypeError(f"Rename {kind.__module__}.{kind.__name__}: OpenAPI already has a schema called {name}")
        if name not in self.named:
            body = self._object(kind, as_input) if issubclass(kind, Model) else {"type": "string", "enum": list(kind)}
            self.named[name] = {"description": describe(kind)} | body
        return _ref(name)

    def _object(self, model: type[Model], as_input: bool) -> Json:
        fields = members(model)
        schema: Json = {
            "type": "object",
            "properties": {key: self._field(fields[key], as_input) for key in fields},
        }
        if "id" in fields and not as_input and "id" not in graphql_members(model):
            schema["properties"]["id"]["x-graphql-name"] = own_id(model)
        if required := [key for key, member in fields.items() if member.required or not as_input]:
            schema["required"] = required
        # Results may gain fields, so only inputs are closed.
        return schema | ({"additionalProperties": False} if as_input else {})

    def _field(self, member: Member, as_input: bool) -> Json:
        schema = self.of(member.shape, as_input)
        if "$ref" in schema:  # 3.0 ignores whatever stands beside a $ref
            schema = {"allOf": [schema]}
        if member.shape.nullable:
            schema["nullable"] = True
        if as_input and member.default not in (None, [], {}):
            schema["default"] = member.default
        return {"description": member.description} | schema

    def of(self, shape: Shape, as_input: bool) -> Json:
        if shape.kind in ("object", "enum"):
            return self.ref(shape.of, as_input)
        if shape.kind == "json":
            return {"type": "object", "additionalProperties": True}
        schema: Json = {"type": shape.kind} | (_bounds(shape) if as_input else {})
        if shape.kind == "array":
            schema["items"] = self.of(shape.of, as_input)
        elif shape.kind == "number":
            schema["format"] = "double"
        elif shape.of:
            schema |= {"format": shape.of.format, "example": shape.of.example}
        return schema


def _bounds(shape: Shape) -> Json:
    size = "Items" if shape.kind == "array" else "Length"
    names = {"ge": "minimum", "gt": "minimum", "le": "maximum", "lt": "maximum", "pattern": "pattern"}
    names |= {"min_length": f"min{size}", "max_length": f"max{size}"}
    exclusive = {"gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}
    bounds = {names[key]: value for key, value in shape.bounds.items()}
    return bounds | {name: True for key, name in exclusive.items() if key in shape.bounds}


def _path_item(operation: Operation, schemas: _Schemas) -> Json:
    common: Json = {
        "tags": [operation.system],
        "x-mutation": operation.mutation,
        "summary": operation.description.partition("\n")[0],
        "description": operation.description,
        "responses": _responses(describe(operation.result), schemas.ref(operation.result, False)),
    }
    content = {"application/json": {"schema": schemas.ref(operation.input, True), "example": operation.example}}
    if operation.upload:
        content |= {media: {"schema": {"type": "string"}} for media in _UPLOAD_TYPES}
    required = any(member.required for member in members(operation.input).values())
    item = {
        "post": {
            "operationId": operation.field,
            **common,
            "requestBody": {"required": required, "content": content},
        }
    }
    if has_get(operation):
        parameters = [_parameter(member, operation, schemas) for member in flat_members(operation.input).values()]
        item["get"] = {"operationId": operation.field + "Get", **common, "parameters": parameters}
        item["get"]["responses"] = common["responses"] | {"304": {"description": "The ETag still holds."}}
    return item


def _parameter(member: Member, operation: Operation, schemas: _Schemas) -> Json:
    parameter = {
        "name": member.key,
        "in": "query",
        "required": member.required,
        "description": member.description,
    }
    if is_character(member.shape.item):
        one: Json = {"type": "string"}
        schema = {"type": "array", "items": one} if member.shape.kind == "array" else one
        return parameter | {"description": member.description + " Here, a snapshot id.", "schema": schema}
    example = {"example": operation.example[member.key]} if member.key in operation.example else {}
    return parameter | {"schema": schemas.of(member.shape, True)} | example


def _responses(description: str, schema: Json) -> Json:
    refusals = {str(status): {"$ref": f"#/components/responses/{name}"} for status, (name, _) in _REFUSALS.items()}
    return {"200": {"description": description, "content": {"application/json": {"schema": schema}}}} | refusals


def _batch(schemas: _Schemas) -> Json:
    example = {"seed": "round-3", "calls": [{"op": "nth.feat", "input": {"rank": "Good"}}]}
    content = {"application/json": {"schema": schemas.ref(BatchInput, True), "example": example}}
    return {
        "operationId": "batch",
        "tags": ["batch"],
        "summary": "Run many calls in one request.",
        "description": describe(BatchInput),
        "requestBody": {"required": True, "content": content},
        "responses": _responses("Each call's outcome.", _ref("BatchResult")),
    }


def _described(description: str, kind: str, **more: Any) -> Json:
    return {"description": description, "type": kind, **more}


_FIXED_SCHEMAS = {
    "Problem": _described(
        "A refusal, as RFC 9457 has it.",
        "object",
        required=["type", "title", "status", "code", "detail"],
        properties={
            "type": _described("Always `about:blank`: go by `code`.", "string"),
            "title": _described("The HTTP status in words.", "string"),
            "status": _described("The HTTP status.", "integer"),
            "code": _described(f"One of {', '.join(STATUSES)}. More may be added.", "string"),
            "detail": _described("The cause, in plain text.", "string"),
            "field": _described("The input to blame, as a dotted path.", "string"),
            "suggestions": _described("What may have been meant.", "array", items={"type": "string"}),
            "sides": _described("With MORE_ROLLS_NEEDED: the die to roll next.", "integer"),
            "count": _described("With MORE_ROLLS_NEEDED: how many of it.", "integer"),
            "purpose": _described("With MORE_ROLLS_NEEDED: what it is for.", "string"),
            "combatant": _described("With MORE_ROLLS_NEEDED in a scene: who should roll it.", "string"),
            "soFar": _described(
                "With MORE_ROLLS_NEEDED in a scene: the summary of each event that came before this throw.",
                "array",
                items={"type": "string"},
            ),
            "requestId": _described("With INTERNAL: the id that finds the fault in the server's log.", "string"),
        },
    ),
    "BatchOutcome": _described(
        "One call's result, or else its error.",
        "object",
        properties={
            "result": _described("What the operation's own route returns.", "object", additionalProperties=True),
            "error": {"description": "Why the call failed.", "allOf": [_ref("Problem")]},
        },
    ),
    "BatchResult": _described(
        "A batch's outcomes.",
        "object",
        required=["results"],
        properties={"results": _described("One for each call, in order.", "array", items=_ref("BatchOutcome"))},
    ),
}
