"""The processes that long work runs in."""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
import weakref
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import IO, Any, TypeVar, cast

from featroll.api.http import ServerBusy

T = TypeVar("T")


class Process:
    """Another Python, which makes one call at a time.

    It is a plain subprocess, so that it starts under any host. `multiprocessing` and anyio run the host's main script
    again, the first cannot start from Hypercorn's workers, and the second not from every event loop on Windows.
    """

    def __init__(self, set_up: Callable[[], None]) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._thread = ThreadPoolExecutor(1)
        self._started = self._thread.submit(self._ask, set_up)
        self._stopped = False
        self._end = weakref.finalize(self, _end, self._child)  # a mounted app is never told to shut down

    @property
    def alive(self) -> bool:
        return not self._stopped and self._child.poll() is None

    async def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """Cancelling this ends the process, unless it is still starting."""
        try:
            await asyncio.shield(asyncio.wrap_future(self._started))
            try:
                return await asyncio.wrap_future(self._thread.submit(self._ask, partial(function, *arguments)))
            except asyncio.CancelledError:
                self.stop()
                raise
        except (EOFError, OSError, pickle.UnpicklingError):
            self.stop()
            raise ServerBusy("The process that was working on this request has died.") from None

    def _ask(self, call: Callable[[], T]) -> T:
        _send(call, cast(IO[bytes], self._child.stdin))
        return cast(T, pickle.load(cast(IO[bytes], self._child.stdout)))

    def stop(self) -> None:
        if not self._stopped:
            self._stopped = True
            self._child.kill()
            self._thread.submit(self._end)
            self._thread.shutdown(wait=False)


def _end(child: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), child:  # leaving this closes its pipes and waits for it
        child.kill()


def _send(value: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()


def _answer_calls() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and the server decides what to finish
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # a plugin may print
    with suppress(EOFError, BrokenPipeError):  # the server has gone
        while True:
            _send(pickle.load(sys.stdin.buffer)(), answers)


class Pool:
    """Up to `size` processes, each started when it is first needed, and up to `waiting` requests that wait for one."""

    def __init__(self, size: int, waiting: int, set_up: Callable[[], None]) -> None:
        self.requests = 0
        self._most = size + waiting
        self._set_up = set_up
        self._turns = asyncio.Semaphore(size)
        self._idle: list[Process] = []

    @asynccontextmanager
    async def process(self) -> AsyncIterator[Process]:
        if self.requests >= self._most:
            raise ServerBusy("Other long requests have filled the server (FEATROLL_POOL_QUEUE).")
        self.requests += 1
        try:
            async with self._turns:
                while self._idle and not self._idle[-1].alive:
                    self._idle.pop().stop()
                process = self._idle.pop() if self._idle else Process(self._set_up)
                try:
                    yield process
                finally:
                    self._idle.append(process)
        finally:
            self.requests -= 1

    def close(self) -> None:
        while self._idle:
            self._idle.pop().stop()


if __name__ == "__main__":
    _answer_calls()
