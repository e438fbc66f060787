"""The processes that long work runs in."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager, suppress
from threading import Thread
from typing import Any, TypeVar

from featroll.api.http import ServerBusy

T = TypeVar("T")


class Process:
    """An executor of its own, since one that loses a process fails all of its jobs.

    It is spawned, which works alike on every system and under any event loop. anyio's needs a loop with subprocesses,
    and uvicorn does not always choose one on Windows.
    """

    def __init__(self, set_up: Callable[[], None]) -> None:
        self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _begin, (set_up,))
        self._pid = self._executor.submit(os.getpid)
        self.alive = True

    async def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """Cancelling this ends the process, unless it is still starting."""
        try:
            await asyncio.shield(asyncio.wrap_future(self._pid))
            try:
                return await asyncio.wrap_future(self._executor.submit(function, *arguments))
            except asyncio.CancelledError:
                self.stop()
                raise
        except BrokenProcessPool:
            self.alive = False
            raise ServerBusy("The process that was working on this request has died.") from None

    def stop(self) -> None:
        if self.alive and self._pid.done() and not self._pid.exception():
            with suppress(OSError):
                os.kill(self._pid.result(), signal.SIGTERM)
        self.alive = False
        self._executor.shutdown(wait=False)


def _begin(set_up: Callable[[], None]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and the server decides what to finish
    Thread(target=_end_with_the_server, daemon=True).start()
    set_up()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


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
                process = self._idle.pop() if self._idle else Process(self._set_up)
                try:
                    yield process
                finally:
                    self._idle += [process] * process.alive
        finally:
            self.requests -= 1

    def close(self) -> None:
        while self._idle:
            self._idle.pop().stop()
