"""Running one request's calls on a server, whose snapshots are in a store that must be waited for."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from featroll.core.errors import CacheUnavailable, FeatrollError, LimitExceeded
from featroll.core.judge import Stored
from featroll.core.limits import KIB
from featroll.core.operation import Operation
from featroll.runner.calls import Call, as_refusal, documents_of
from featroll.runner.runner import Runner
from featroll.runner.sheets import Sheets
from featroll.runner.work import QUICK, Refused, Work
from featroll.snapshots import Store

# Writes a call's result into the answer, and counts it toward the answer's limit.
Render = Callable[[Call, Work], None]

_USUAL_SECONDS = 0.00005  # of a call
_SLOW_SECONDS = 0.001
# An operation's next call may be short however long its last was, so it is never ranked with the very long.
_MOST_EXPECTED = 5 * QUICK
_SECONDS_A_BYTE = 0.0000002  # of a document to open, or a text to import
_LARGE_IMPORT = 16 * KIB
_FETCHED_AT_ONCE = 100
_SWELLING = 8  # a document that is held as objects usually takes about this many times its bytes


class StoredRunner:
    def __init__(self, runner: Runner, store: Store, sheet_cache_bytes: int) -> None:
        self._runner = runner
        self._store = store
        self._sheets = Sheets(store.ttl, sheet_cache_bytes)
        self._slow: dict[Operation, float] = {}

    async def run(self, calls: Sequence[Call], work: Work, render: Render) -> None:
        """Give each call its answer, in order, and render it. One call's failure leaves the others alone.

        The calls of each turn share one round trip to fetch and one to store.
        """
        run = _Run(self._runner, self._sheets, self._slow, calls, work, render)
        for call in calls:
            if call.operation.upload:
                text = call.data.get(call.operation.upload) if type(call.data) is dict else None
                size = len(text) if type(text) is str else 0
                run.least_seconds = max(run.least_seconds, size * _SECONDS_A_BYTE)
                if size > _LARGE_IMPORT:
                    await work.wait_to_import(size)
            if call.operation.upload or call.operation.may_be_long:
                run.least_seconds = max(run.least_seconds, QUICK / 5)  # never on the event loop
        while run.unread or run.ready or run.unstored:
            fetched = await self._fetch(run, work) if run.wanted else 0
            if run.unstored:
                await self._keep(run.unstored)
                run.stored, run.unstored = run.unstored, []
            expected = run.expected_seconds() + fetched * _SECONDS_A_BYTE
            await work.do(expected, run.advance, expected)

    async def _fetch(self, run: "_Run", work: Work) -> int:
        """Fetch the documents that a run wants, and give their size."""
        wanted, total = list(run.wanted), 0
        run.wanted.clear()
        while wanted and run.cache_is_up:
            some, wanted = wanted[:_FETCHED_AT_ONCE], wanted[_FETCHED_AT_ONCE:]
            try:
                documents = await self._store.fetch(some)
            except CacheUnavailable:
                run.cache_is_up = False
                break
            size = sum(len(each) for each in documents if each)
            _hold_documents(work, size)
            run.fetched += zip(some, documents, strict=True)
            total += size
        return total

    async def _keep(self, calls: Sequence[Call]) -> None:
        try:
            await self._store.put(*documents_of(calls))
        except CacheUnavailable as error:
            for call in calls:
                if call.operation.needs_cache:
                    call.answer = error
            return
        for call in calls:
            call.show_snapshots()


def _hold_documents(work: Work, size: int) -> None:
    try:
        work.hold_objects(size * _SWELLING)
    except LimitExceeded as error:
        raise Refused(error) from None


class _Run:
    """A request's calls, each waiting for its next stage. A turn at a time keeps few of them in memory as objects."""

    def __init__(
        self,
        runner: Runner,
        cache: Sheets,
        slow: dict[Operation, float],
        calls: Sequence[Call],
        work: Work,
        render: Render,
    ) -> None:
        self.unread = deque(calls)
        self.ready: list[Call] = []
        self.unstored: list[Call] = []
        self.stored: list[Call] = []
        self.wanted: dict[str, None] = {}
        self.fetched: list[tuple[str, bytes | None]] = []
        self.cache_is_up = True
        self.least_seconds = _USUAL_SECONDS * len(calls)
        self._held: frozenset[str] = frozenset()  # the snapshots that its calls have made
        self._sheets: dict[str, Stored] = {}
        self._runner = runner
        self._cache = cache
        self._slow = slow
        self._work = work
        self._render = render

    def expected_seconds(self) -> float:
        """About how long its next turn will take."""
        if not (self.unread or self.ready):
            return _USUAL_SECONDS * len(self.stored)
        if not self._slow:
            return self.least_seconds
        return max(self.least_seconds, *(self._slow.get(call.operation, 0) for call in (*self.ready, *self.unread)))

    def advance(self, expected: float) -> None:
        """Go on until the store is needed or the turn is over."""
        work = self._work
        while self.stored:
            self._finish(self.stored.pop(0))
        while self.fetched:
            snapshot, document = self.fetched.pop()
            self._sheets |= self._cache.opened([snapshot], [document])
            work.seconds_used()
        if self._slow and self.expected_seconds() > 2 * expected:
            return  # its operation turned out to be slow while it waited, so it queues again
        if not self.ready:
            while self.unread:
                self._read(self.unread.popleft())
                if self.unread and work.turn_is_over():
                    break
        while self.ready and not self.wanted:
            self._answer(self.ready.pop(0))
            if self.ready and work.turn_is_over():
                break

    def _read(self, call: Call) -> None:
        operation, before = call.operation, self._work.seconds
        self._runner.read(call, self._work)
        if self._work.seconds - before > _SLOW_SECONDS:
            self._note_if_slow(operation, before)
        self.ready.append(call)
        for _, snapshot in call.reads:
            if not operation.needs_cache and (sheet := self._cache.recent(snapshot)):
                self._sheets[snapshot] = sheet
            elif operation.may_read(snapshot) and snapshot not in self._sheets:
                self.wanted[snapshot] = None

    def _answer(self, call: Call) -> None:
        work, before = self._work, self._work.seconds
        if call.operation.may_be_long:  # others like it may be waiting, and should not wait for its end to learn
            work.on_long = partial(self._expect, call.operation, _MOST_EXPECTED)
        self._runner.apply(call, self._sheets, work, cache_is_up=self.cache_is_up)
        call.given = None
        if call.made:
            _hold_documents(work, sum(len(each.document) for each in call.made if each.snapshot not in self._held))
            self._held |= {each.snapshot for each in call.made}
            self.unstored.append(call)
        else:
            self._finish(call)
        if not self._note_if_slow(call.operation, before) and self._slow:
            seconds = self._slow.pop(call.operation, 0)
            if seconds > _SLOW_SECONDS:
                self._slow[call.operation] = seconds * 0.7

    def _finish(self, call: Call) -> None:
        call.made = ()
        if not isinstance(call.answer, FeatrollError):
            try:
                self._render(call, self._work)
            except Exception as error:
                call.answer = as_refusal(error)

    def _note_if_slow(self, operation: Operation, before: float) -> bool:
        """Remember a slow call, so that the operation's next few stay off the event loop."""
        seconds = self._work.seconds_used() - before
        if seconds < _SLOW_SECONDS:
            return False
        self._expect(operation, seconds)
        return True

    def _expect(self, operation: Operation, seconds: float) -> None:
        # One slow call may be the first, or a collection, so the estimate takes a few to grow.
        earlier = self._slow.get(operation, QUICK / 5 if operation.may_be_long else _SLOW_SECONDS)
        self._slow[operation] = min(seconds, 3 * earlier, _MOST_EXPECTED if operation.may_be_long else 2 * QUICK)
