"""Queries that Strawberry runs. It runs each twice: to learn its calls, and then to word their results.

So the calls run as a plan's do, under the same budget.
"""

from collections.abc import Callable, Mapping
from typing import Any

from graphql import DocumentNode, get_operation_ast
from pydantic_core import to_json
from strawberry import Schema
from strawberry.types import ExecutionResult

from featroll.api.graphql.weighing import Known, Selection, collect, fragments_of, weigh
from featroll.api.work import Refused, Work
from featroll.contract.graphql import Context
from featroll.core.errors import LimitExceeded
from featroll.core.model import Json
from featroll.core.operation import Operation
from featroll.runner.calls import Answer, Call

# Calls that finished in time would be lost if their answer could not be written, so that may run over.
_OVERRUN = 1.5
_FIELDS_AT_ONCE = 200
_SWELLING = 6  # a result takes about this many times the bytes of its JSON
_INTROSPECTED_BYTES = 60  # of a field in memory


class Meter:
    """Middleware that keeps an execution within its budget. Introspection has no result to weigh, so it is counted."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._fields = self._introspected = self._size = 0

    def resolve(self, resolver: Callable[..., Any], parent: Any, info: Any, /, **arguments: Any) -> Any:
        value = resolver(parent, info, **arguments)
        if info.parent_type.name.startswith("__"):
            self._introspected += 1
            self._size += len(str(info.path.key)) + len('"":null,') + (len(value) if type(value) is str else 0)
        self._fields += 1
        if not self._fields % _FIELDS_AT_ONCE:
            self._charge()
        return value

    def _charge(self) -> None:
        try:
            self._work.check_time(_OVERRUN)
            if self._introspected:
                self._work.add_to_answer(self._size)
                self._work.hold(self._size + self._introspected * _INTROSPECTED_BYTES)
        except LimitExceeded as error:
            raise Refused(error) from None
        self._introspected = self._size = 0


class Execution:
    """One request's run of a valid query."""

    def __init__(
        self, schema: Schema, text: str, document: DocumentNode, name: str | None, variables: Json, work: Work
    ) -> None:
        self.calls: dict[str, Call] = {}  # by response key
        self._schema = schema
        self._text = text
        self._document = document
        self._name = name
        self._variables = variables
        self._work = work
        self._selections: dict[Call, Selection] = {}

    def find_calls(self) -> ExecutionResult:
        """Fill `calls`. If there are none, the result is the whole answer."""
        operation, fragments = get_operation_ast(self._document, self._name), fragments_of(self._document)
        assert operation
        roots = collect([operation.selection_set], fragments)
        known: Known = {}

        def note(key: str, called: Operation, data: Json) -> None:
            call = self.calls[key] = Call(called, data)
            self._selections[call] = Selection(called.result, roots[key], fragments, known)

        return self._execute(note)

    def weigh(self, call: Call, work: Work) -> None:
        """Strawberry needs the result itself, so that is held until every call has run."""
        work.hold(weigh(call.answer, self._selections[call], work).memory)
        if not call.operation.upload:  # an import has limits of its own
            work.hold(len(to_json(call.answer)) * _SWELLING)

    def answer(self, answers: Mapping[str, Answer]) -> ExecutionResult:
        """A root field that `answers` lacks is null."""
        return self._execute(lambda key, called, data: answers.get(key))

    def _execute(self, run: Callable[[str, Operation, Json], Answer | None]) -> ExecutionResult:
        context = Context(self._document, run, Meter(self._work).resolve)
        return self._schema.execute_sync(self._text, self._variables, context, None, self._name)
