"""The contract files: generated from the declarations, served under /schema and committed in schema/."""

from collections.abc import Callable
from functools import partial

import orjson
from graphql import GraphQLObjectType, is_introspection_type
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from featroll.contract.graphql import build_schema
from featroll.contract.openapi import build_openapi
from featroll.core.model import Model
from featroll.core.shapes import members
from featroll.runner.registry import contents, game_names, rulebook, topic_names


def contract_files() -> dict[str, Callable[[], bytes]]:
    """What makes each file, by its name."""
    return {
        "schema.graphql": lambda: (build_schema(None).as_str() + "\n").encode(),
        "openapi.json": lambda: _pretty(build_openapi()),
        "cache-policy.json": _cache_policy,
        **{f"{name}.sheet.json": partial(_sheet_schema, name) for name in game_names()},
    }


def openapi_parts() -> dict[str, Callable[[], bytes]]:
    """The same for each game's and topic's own OpenAPI document. They repeat the whole one, so are not committed."""
    return {f"{name}.openapi.json": partial(_openapi_part, name) for name in topic_names()}


def _openapi_part(name: str) -> bytes:
    return _pretty(build_openapi(contents(name)))


def _cache_policy() -> bytes:
    """Options for Apollo's InMemoryCache, whose names also serve urql's Graphcache. No result is an entity."""
    schema = build_schema(None)._schema
    names = sorted(
        name
        for name, kind in schema.type_map.items()
        if isinstance(kind, GraphQLObjectType)
        and not is_introspection_type(kind)
        and kind not in (schema.query_type, schema.mutation_type)
    )
    return _pretty({"typePolicies": {name: {"keyFields": False, "merge": True} for name in names}})


class _Described(GenerateJsonSchema):
    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        written = super().model_schema(schema)
        model: type[Model] = schema["cls"]
        for key, member in members(model).items():
            written["properties"][key]["description"] = member.description
        return written


def _sheet_schema(game: str) -> bytes:
    system = rulebook(game)
    about = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": f"{system.title} sheet"}
    return _pretty(about | system.sheet.model_json_schema(schema_generator=_Described) | about)


def _pretty(document: object) -> bytes:
    return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
