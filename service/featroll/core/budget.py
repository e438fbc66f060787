"""What one request has used: dice, steps, processor time, and the bytes of its answer."""

import sys
from collections.abc import Callable
from time import perf_counter, thread_time
from typing import TypeVar

from featroll.core.errors import LimitExceeded
from featroll.core.limits import Limits

T = TypeVar("T")

# The processor's clock takes ten times as long to read as the wall's, so it is read only this often.
_BETWEEN_READINGS = 0.001


class Budget:
    """One request's use of its limits, across all its calls.

    Time is the processor's, so waiting costs nothing. It runs from the first check, since what comes before that is
    bounded by the request's size. Loading a game is not the request's own work, and is left out.
    """

    # Most requests change few of these, so they start on the class.
    _modules = dice = calls = simulated_steps = answer_bytes = 0
    time_limit = "max_work_seconds"  # the one that the latest call is under: imports and simulations have their own
    on_progress: Callable[[int, int], None] | None = None
    _clock = _next_reading = 0.0

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._seconds: dict[str, float] = {}

    def seconds_used(self) -> float:
        """The time so far under the present limit."""
        if (now := perf_counter()) >= self._next_reading:
            self._next_reading = now + _BETWEEN_READINGS
            self._read_clock()
        return self._seconds.get(self.time_limit, 0.0)

    def _read_clock(self) -> None:
        self._clock, before = thread_time(), self._clock
        self._modules, loaded = len(sys.modules), self._modules
        if before and self._modules == loaded:
            self._seconds[self.time_limit] = self._seconds.get(self.time_limit, 0.0) + self._clock - before
            self.time_has_passed(sum(self._seconds.values()))

    def uncharged(self, load: Callable[[], T]) -> T:
        """Load something that later requests will share."""
        self._read_clock()
        loaded = load()
        self._clock = thread_time()
        return loaded

    def time_has_passed(self, seconds: float) -> None:
        """A server moves long work elsewhere from here."""

    def check_time(self, allowance: float = 1) -> None:
        """Refuse to go on past `allowance` times the limit."""
        if self.seconds_used() > allowance * getattr(self.limits, self.time_limit):
            raise self.limits.exceeded(self.time_limit, "The work took too many seconds")

    def begin_call(self, time_limit: str) -> None:
        """The first call always begins. A later one is refused if the time or the answer has been used up."""
        self.calls += 1
        if time_limit != self.time_limit:
            self._read_clock()
            self.time_limit = time_limit
        if self.calls > 1:
            if self.seconds_used() > getattr(self.limits, time_limit):
                raise self.limits.exceeded(time_limit, "The earlier calls took too many seconds")
            if self.answer_bytes > self.limits.max_answer_bytes:
                raise self.limits.exceeded("max_answer_bytes", "The answer would have too many bytes")

    def answer_room(self) -> int:
        """How many more bytes the answer may have."""
        most = self.limits.most_import_answer_bytes if self._is_one_import() else self.limits.max_answer_bytes
        return most - self.answer_bytes

    def add_to_answer(self, size: int) -> None:
        """Count a part of the answer. One that does not fit is refused, and so is every call after it."""
        self.answer_bytes += size
        if self.answer_bytes > self.limits.max_answer_bytes and self.answer_room() < 0:
            raise self._answer_too_large()

    def _is_one_import(self) -> bool:
        return self.time_limit == "max_import_seconds" and self.calls == 1

    def _answer_too_large(self) -> LimitExceeded:
        if self._is_one_import() and self.limits.most_import_answer_bytes > self.limits.max_answer_bytes:
            return self.limits.exceeded("max_import_bytes", "The answer would have over six times an import's bytes")
        return self.limits.exceeded("max_answer_bytes", "The answer would have too many bytes")
