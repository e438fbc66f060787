"""Turning a query's text into something that can run, once."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import orjson
from cachetools import LRUCache
from graphql import (
    ASTValidationRule,
    DocumentNode,
    FieldNode,
    GraphQLError,
    GraphQLSchema,
    OperationDefinitionNode,
    OperationType,
    execute_sync,
    get_operation_ast,
    specified_rules,
    validate,
)

from featroll.api.graphql.errors import MOST_ERRORS, coded, formatted, located
from featroll.api.graphql.inputs import Unplanned
from featroll.api.graphql.limits import parse_within
from featroll.api.graphql.plans import Plan
from featroll.api.graphql.unplanned import Meter
from featroll.api.http import HttpError, Unparsable
from featroll.api.work import Work
from featroll.contract.graphql import build_schema
from featroll.core.errors import FeatrollError, InvalidInput
from featroll.core.model import Json
from featroll.core.text import quoted
from featroll.runner.registry import topic_of_field
from featroll.settings import Settings


@dataclass(slots=True)
class Query:
    """One operation of a document. It has a `document` if it is valid, and `errors` if it is not."""

    text: str
    name: str | None
    errors: list[Json] = field(default_factory=list)
    document: DocumentNode | None = None
    topic: str | None = None  # the one game, or scenes or chat, whose part of the schema is enough for it
    mutation: bool = False
    plan: Plan | None = None
    introspection: bytes | None = None  # its `data`, if it asks only about the schema, which never changes
    fields: int = 0  # with fragments expanded
    size: int = 0  # about how many bytes it holds on to


def prepare(text: str, name: str | None, settings: Settings, work: Work | None = None) -> Query:
    """With `work`, long validation moves to the pool, and introspection keeps to its budget."""
    query = Query(text, name)
    query.size = 1000 + 4 * (len(text) + len(name or ""))
    try:
        document, fields = parse_within(text, settings)
        operation = get_operation_ast(document, name)
        query.mutation = bool(operation and operation.operation is OperationType.MUTATION)
        query.topic = _only_topic(document)
        schema = _schema(query.topic, work)
        faults = validate(schema, document, _rules(work), max_errors=MOST_ERRORS)
        if faults and query.topic:  # only the whole schema can word them
            query.topic, schema = None, _schema(None, work)
            faults = validate(schema, document, _rules(work), max_errors=MOST_ERRORS)
        if faults:
            query.errors = [located(coded(fault, document), fault) for fault in faults]
            query.size += 4000 * len(faults)
            return query
        if operation is None:
            cause = f"There is no operation {quoted(name)}." if name else "Say which operation to run."
            raise InvalidInput(cause, "operationName")
    except GraphQLError as error:
        query.errors = [located(coded(error), error)]
    except FeatrollError as error:
        query.errors = [formatted(error)]
    else:
        query.document, query.fields = document, fields
        if settings.graphql_plans:
            try:
                query.plan = Plan(schema, document, operation)
            except Unplanned:
                query.introspection = _introspect(schema, document, operation, name, work)
        query.size += 32_000 + 500 * document.token_count + 300 * fields
        query.size += len(query.introspection or b"")
    return query


def _schema(topic: str | None, work: Work | None) -> GraphQLSchema:
    return (work.uncharged(lambda: build_schema(topic)) if work else build_schema(topic))._schema


def _only_topic(document: DocumentNode) -> str | None:
    """Loading every game takes a second, and most queries call on only one."""
    operations = [each for each in document.definitions if isinstance(each, OperationDefinitionNode)]
    roots = [root for each in operations for root in each.selection_set.selections]
    names = {root.name.value if isinstance(root, FieldNode) else "" for root in roots} - {"__typename"}
    topics = set(map(topic_of_field, names))
    return topics.pop() if len(topics) == 1 else None


def _rules(work: Work | None) -> list[type[ASTValidationRule]]:
    class WatchesTheTime(ASTValidationRule):
        def enter_field(self, *_: object) -> None:
            if work:
                work.seconds_used()

    return [WatchesTheTime, *specified_rules]


def _introspect(
    schema: GraphQLSchema,
    document: DocumentNode,
    operation: OperationDefinitionNode,
    name: str | None,
    work: Work | None,
) -> bytes | None:
    roots = operation.selection_set.selections
    if operation.variable_definitions or not all(
        isinstance(root, FieldNode) and root.name.value.startswith("__") for root in roots
    ):
        return None
    before = work.answer_bytes if work else 0
    result = execute_sync(schema, document, operation_name=name, middleware=[Meter(work)] if work else None)
    if work:
        work.answer_bytes = before  # it is counted each time that it is sent
    return None if result.errors else orjson.dumps(result.data)


class PersistedQueryNotFound(HttpError):
    """Apollo's clients look for this very message, and then send the query."""

    code = "PERSISTED_QUERY_NOT_FOUND"
    status = 200

    def __init__(self) -> None:
        super().__init__("PersistedQueryNotFound")


def persisted_text(texts: LRUCache[str, str], extension: Any, text: str | None) -> str:
    """The query that Apollo's `extensions.persistedQuery` stands for. With `text` too, remember it by its SHA-256."""
    digest = extension.get("sha256Hash") if isinstance(extension, dict) else None
    if not isinstance(digest, str) or extension.get("version") != 1:
        raise Unparsable("Should be version 1, with a `sha256Hash`.", "extensions.persistedQuery")
    if text is None:
        if (known := texts.get(digest.lower())) is None:
            raise PersistedQueryNotFound
        return known
    if hashlib.sha256(text.encode()).hexdigest() != digest.lower():
        raise Unparsable("This is not the query's hash.", "extensions.persistedQuery.sha256Hash")
    with suppress(ValueError):  # larger than the whole cache
        texts[digest.lower()] = text
    return text
