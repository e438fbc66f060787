"""One call of an operation, and its answer."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from featroll.core.errors import FeatrollError, LimitExceeded
from featroll.core.judge import NewSnapshot
from featroll.core.operation import Operation, Result
from featroll.core.validation import explain

Answer = Result | FeatrollError

_PAST_A_BOUND = frozenset({"too_long", "string_too_long", "less_than_equal", "greater_than_equal"})


class Call:
    """An operation with its raw input. `seed` applies only when the input brings no dice of its own."""

    answer: Answer
    wants_steps = True
    given: Any = None  # the input, once it has passed validation
    reads: Sequence[tuple[str, str]] = ()  # the field and id of each snapshot that it names
    made: Sequence[NewSnapshot] = ()
    rendered = b""  # its result as JSON, once that has taken the place of `answer`

    def __init__(self, operation: Operation, data: Any, seed: str | None = None) -> None:
        self.operation = operation
        self.data = data
        self.seed = seed

    def settle(self, rendered: bytes) -> None:
        """Keep only the result's JSON, which takes a fraction of the memory."""
        self.rendered = rendered
        del self.answer

    @property
    def refusal(self) -> FeatrollError | None:
        return self.answer if not self.rendered and isinstance(self.answer, FeatrollError) else None

    def show_snapshots(self) -> None:
        """Give what it returns their ids, for when the store holds them."""
        for each in self.made:
            each.shown.__dict__["snapshot"] = each.snapshot  # frozen, but nobody has seen it yet


def documents_of(call: Call) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """What a call has made for the store: characters to save, or else what came of a scene's step."""
    documents = {each.snapshot: each.document.encode() for each in call.made}
    return ({}, documents) if call.operation.system == "scene" else (documents, {})


def as_refusal(error: Exception) -> FeatrollError:
    """Any failure as a coded error. A bug is INTERNAL, with the original as its cause."""
    if isinstance(error, FeatrollError):
        if error.__cause__ is None:  # its frames would keep the whole input alive
            error.__traceback__ = error.__context__ = None
        return error
    if isinstance(error, ValidationError) and error.errors()[0]["type"] in _PAST_A_BOUND:
        # A rule would have pushed a sheet past what a sheet can hold.
        return LimitExceeded(f"The result would not fit its field: {explain(error)}")
    bug = FeatrollError("This is a bug in featroll, not a fault in the request.")
    bug.__cause__ = error
    return bug
