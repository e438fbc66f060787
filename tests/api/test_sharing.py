"""Requests side by side. Long work here goes on until it is told to end, so no test depends on how fast anything is."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from featroll.api.app import App
from featroll.api.http import ServerBusy
from featroll.api.room import Room
from featroll.core.budget import Budget
from featroll.core.limits import MIB, Limits
from featroll.runner.registry import find_operation
from featroll.settings import Settings
from tests.support.programs import eventually, free_port, listening
from tests.support.servers import Process, client_for, environment, serving

SIMULATE = "/v1/scene/simulate"
BRIEF = find_operation("scene.simulate").example
ENDLESS = BRIEF | {"fights": 1_000_000}
NO_LIMITS = {"max_simulation_steps": 10**12, "max_simulation_seconds": 600}


@contextmanager
def worker(**settings):
    app = App(Settings(access_log=False, **NO_LIMITS | settings))
    with serving(host_app=app) as client:
        yield client, app.engine


def pool_of(server):
    """The ids of a server's pool processes."""
    tasks = Path(f"/proc/{server.process.pid}/task")
    return {int(pid) for children in tasks.glob("*/children") for pid in children.read_text().split()}


def at_work(server):
    """Those of them that are not waiting for a call."""
    return {pid for pid in pool_of(server) if "State:\tR" in Path(f"/proc/{pid}/status").read_text()}


def sent(client, path, body, missing=0):
    """A connection that has sent a request, and reads nothing."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect(("127.0.0.1", client.base_url.port))
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\nContent-Length: {len(body) + missing}"
    connection.sendall(head.encode() + b"\r\n\r\n" + body)
    return connection


def short_requests_are_answered(client):
    query = f'mutation {{ f{time.monotonic_ns()}: nthFeat(input: {{rank: "Good"}}) {{ color @include(if: true) }} }}'
    assert "color" in client.post("/graphql", json={"query": query}).text
    assert "color" in client.post("/v1/nth/feat", json={"rank": "Good"}).json()
    assert client.post("/v1/scene/act", json=find_operation("scene.act").example).status_code == 200


def test_a_full_pool_refuses_long_work_only_and_empties_when_clients_leave():
    with worker(pool_size=1, pool_queue=1) as (client, engine):
        with sent(client, SIMULATE, ENDLESS), sent(client, SIMULATE, ENDLESS):
            eventually(lambda: engine.pool.requests == 2)
            busy = client.post(SIMULATE, json=BRIEF)
            assert (busy.status_code, busy.json()["code"], busy.headers["retry-after"]) == (503, "SERVER_BUSY", "1")
            # A request that loads a game may be taken for long work once, on a slow machine.
            eventually(lambda: "color" in client.post("/v1/nth/feat", json={"rank": "Good"}).json())
        eventually(lambda: engine.pool.requests == 0)
        assert client.post(SIMULATE, json=BRIEF).json()["complete"]


def test_the_life_of_a_pool_process():
    with Process(pool_size=1, shutdown_seconds=1, **NO_LIMITS) as server, ThreadPoolExecutor(1) as other_user:
        client = server.client

        def begin_endless_work():
            first = client.post(SIMULATE, json=BRIEF).json()
            eventually(lambda: not at_work(server))
            answer = other_user.submit(client.post, SIMULATE, json=ENDLESS)
            return first, answer, eventually(lambda: at_work(server)).pop()

        assert pool_of(server) == set()
        first, answer, pid = begin_endless_work()
        os.kill(pid, signal.SIGKILL)
        assert (answer.result().status_code, "has died" in answer.result().text) == (503, True)

        assert client.post(SIMULATE, json=BRIEF).json() == first
        eventually(lambda: not at_work(server))
        with sent(client, SIMULATE, ENDLESS):
            eventually(lambda: at_work(server))
        eventually(lambda: not pool_of(server))

        _, answer, pid = begin_endless_work()
        server.stop()
        assert (answer.result().status_code, answer.result().json()["code"]) == (503, "SERVER_BUSY")
        eventually(lambda: not Path(f"/proc/{pid}").exists())


def test_a_host_whose_script_has_no_main_guard_gets_its_long_work_done(tmp_path):
    port, script = free_port(), tmp_path / "host.py"
    script.write_text(
        "import featroll, starlette.applications, uvicorn\n"
        "site = starlette.applications.Starlette()\n"
        "site.mount('/rules', featroll.create_app(access_log=False))\n"
        f"uvicorn.run(site, port={port}, log_level='error')\n"
    )
    with subprocess.Popen([sys.executable, script], env=environment()) as host, client_for(port) as client:
        try:
            eventually(lambda: listening(port))
            assert client.post(f"/rules{SIMULATE}", json=BRIEF).json()["fights"] == BRIEF["fights"]
        finally:
            host.terminate()


def test_waiting_costs_a_request_nothing():
    budget = Budget(Limits(max_work_seconds=0.03))
    budget.seconds_used()
    time.sleep(0.06)
    assert budget.seconds_used() < 0.03


def test_bodies_in_flight_fill_the_worker_only_for_large_requests():
    with worker(max_bytes_in_flight=MIB) as (client, engine):
        large = {"text": "Wisp\nF Gd A Ex S Ty E Rm R Rm I Ty P Gd\n" + " " * 100_000}
        with sent(client, "/v1/faserip/import", b" " * MIB, missing=1):
            eventually(lambda: engine.room.held == MIB)
            busy = client.post("/v1/faserip/import", json=large)
            assert (busy.status_code, busy.json()["code"], busy.headers["retry-after"]) == (503, "SERVER_BUSY", "1")
            busy = client.post("/graphql", json={"query": "{ __typename }", "variables": large})
            assert (busy.status_code, busy.json()["errors"][0]["extensions"]["code"]) == (503, "SERVER_BUSY")
            short_requests_are_answered(client)
        eventually(lambda: engine.room.held == 0)
        assert client.post("/v1/faserip/import", json=large).status_code == 200


def test_an_unread_answer_stays_counted_until_its_client_leaves():
    with worker() as (client, engine):
        sheet = {"name": "K", "distinctions": [f"{n}" + '"' * 195 for n in range(100)]}
        snapshot = client.post("/v1/nth/save-character", json={"sheet": sheet}).json()["character"]["snapshot"]
        batch = {"calls": [{"op": "nth.character", "input": {"snapshot": snapshot}}] * 100}
        size = len(client.post("/v1/batch", json=batch).content)
        with sent(client, "/v1/batch", batch) as connection:
            assert connection.recv(12) == b"HTTP/1.1 200"
            assert engine.room.held == pytest.approx(size, rel=0.01)
        eventually(lambda: engine.room.held == 0)


def test_large_requests_leave_room_for_smaller_ones_and_a_lone_one_always_fits():
    room, first = Room(16 * MIB), {}
    room.hold(first, 20 * MIB)
    room.hold(first, 10 * MIB)
    with pytest.raises(ServerBusy):
        room.hold({}, 3 * MIB)
    for _ in range(3):
        room.hold({}, 2 * MIB)
    with pytest.raises(ServerBusy):
        room.hold({}, MIB)
