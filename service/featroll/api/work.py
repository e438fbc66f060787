"""One try at a request. It waits for nothing, so it runs alike on the event loop and in a process of the pool.

Rules are pure, and nobody has seen a try's dice. So one that lacks a snapshot, or takes too long, is simply made again.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response

from featroll.api.logs import report_bug
from featroll.core.budget import Budget
from featroll.core.errors import CacheUnavailable, FeatrollError
from featroll.core.judge import Stored
from featroll.core.limits import MIB
from featroll.runner.calls import Call, as_refusal, documents_of
from featroll.runner.house_rules import Houses
from featroll.runner.runner import Runner
from featroll.runner.sheets import Sheets
from featroll.settings import Settings

SWELLING = 8  # a document that is held as objects takes about this many times its bytes
_LARGEST_SHORT_ANSWER = 2 * MIB


class Stopped(BaseException):
    """Ends a try. It is no Exception, so neither a rule nor GraphQL can take it for one call's error."""


class TooLong(Stopped):
    """This is work for the pool."""


class NeedsSnapshots(Stopped):
    """Its `args` are their ids."""


class Refused(Stopped):
    """Its one argument is the error that refuses the whole request."""


class Desk:
    """What one process keeps between requests."""

    def __init__(self, settings: Settings, houses: Houses) -> None:
        self.settings = settings
        self.runner = Runner(settings, houses)
        self.sheets = Sheets(settings.snapshot_ttl, settings.sheet_cache_bytes)
        self.queries: LRUCache[Any, Any] = LRUCache(settings.query_cache_bytes, lambda query: query.size)
        self.persisted: LRUCache[str, str] = LRUCache(settings.persisted_query_bytes, lambda text: 400 + 4 * len(text))


@dataclass(slots=True)
class Job:
    """A request as a try sees it, with what earlier tries have learnt of the store."""

    handler: Callable[[Request, bytes, "Work"], Response]
    request: Request
    body: bytes
    documents: dict[str, bytes | None] = field(default_factory=dict)
    can_fetch: bool = True
    can_store: bool = True


@dataclass(slots=True)
class Done:
    """An answer that holds once its documents are stored. `outcomes` counts the calls by operation and code."""

    answer: Response | FeatrollError
    outcomes: dict[tuple[str, str], int]
    documents: tuple[dict[str, bytes], dict[str, bytes]] | None


def render_whole(call: Call, work: "Work") -> None:
    """A result with all its fields, as REST gives it."""
    rendered = to_json(call.answer)
    work.add_to_answer(len(rendered))
    call.settle(rendered)


class Work(Budget):
    """On the event loop, `is_patient` says whether a try may go on after so many seconds."""

    favored = False  # it is the one that may have longer
    _object_bytes = 0

    def __init__(self, job: Job, desk: Desk, is_patient: Callable[["Work", float], bool] | None = None) -> None:
        Budget.__init__(self, desk.settings)
        self.desk = desk
        self.job = job
        self._is_patient = is_patient
        self._sheets: dict[str, Stored] = {}
        self._outcomes: dict[tuple[str, str], int] = {}
        self._documents: tuple[dict[str, bytes], dict[str, bytes]] | None = None

    def attempt(self) -> Done:
        """Raises TooLong or NeedsSnapshots."""
        job = self.job
        try:
            return Done(job.handler(job.request, job.body, self), self._outcomes, self._documents)
        except Refused as refused:
            return Done(refused.args[0], {}, None)
        except Exception as error:
            report_bug(refusal := as_refusal(error), job.request)
            return Done(refusal, self._outcomes, None)

    def time_has_passed(self, seconds: float) -> None:
        if self._is_patient and (self.answer_bytes > _LARGEST_SHORT_ANSWER or not self._is_patient(self, seconds)):
            raise TooLong

    def run(self, calls: Sequence[Call], render: Callable[[Call, "Work"], None] = render_whole) -> None:
        """Give each call its answer, in order, and render it. One call's failure leaves the others alone."""
        runner, wanted = self.desk.runner, []
        for call in calls:
            if call.operation.always_long and self._is_patient:
                raise TooLong
            runner.read(call)
            if call.reads:
                wanted += self._open_snapshots(call)
        if wanted:
            raise NeedsSnapshots(*wanted)
        for call in calls:
            runner.apply(call, self._sheets, self, cache_is_up=self.job.can_fetch)
            if call.made:
                self._keep(call)
            if not isinstance(call.answer, FeatrollError):
                try:
                    render(call, self)
                except Exception as error:
                    call.answer = as_refusal(error)
            if refusal := call.refusal:
                report_bug(refusal, self.job.request)
            outcome = call.operation.id, refusal.code if refusal else "OK"
            self._outcomes[outcome] = self._outcomes.get(outcome, 0) + 1

    def _open_snapshots(self, call: Call) -> list[str]:
        """Open those that are at hand, and give the others."""
        job, cache, wanted = self.job, self.desk.sheets, []
        for _, snapshot in call.reads:
            if not call.operation.may_read(snapshot):
                continue
            if not call.operation.needs_cache and (sheet := self._sheets.get(snapshot) or cache.recent(snapshot)):
                self._sheets[snapshot] = sheet
            elif snapshot in job.documents:
                self._sheets |= cache.opened([snapshot], [job.documents[snapshot]])
                self.seconds_used()
            elif job.can_fetch:
                wanted.append(snapshot)
        return wanted

    def _keep(self, call: Call) -> None:
        if self.job.can_store:
            call.show_snapshots()
            self._documents = self._documents or ({}, {})
            for kept, new in zip(self._documents, documents_of(call), strict=True):
                self.hold(SWELLING * sum(len(document) for id, document in new.items() if id not in kept))
                kept |= new
        elif call.operation.needs_cache:
            call.answer = CacheUnavailable()
        call.made = ()

    def hold(self, size: int) -> None:
        """Count the memory of objects that a request can multiply."""
        self._object_bytes += size
        if self._object_bytes > self.limits.max_bytes_in_flight:
            raise Refused(self.limits.exceeded("max_bytes_in_flight", "The request needs too many bytes of memory"))
