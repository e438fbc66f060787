"""Requests side by side. Long work here goes on until it is told to end, so no test depends on how fast anything is."""

import json
import socket
import threading
import time
from contextlib import contextmanager

import pytest
from featroll.runner.lanes import Lane, Room

from featroll.api.app import App
from featroll.core.budget import Budget
from featroll.core.limits import MIB, Limits
from featroll.runner.registry import find_operation
from featroll.settings import Settings
from tests.support.programs import eventually
from tests.support.servers import serving


@contextmanager
def worker(**settings):
    app = App(Settings(access_log=False, max_work_seconds=600, **settings))
    with serving(host_app=app) as client:
        yield client, app.engine.lanes


def sent(client, path, body, missing=0):
    """A connection that has sent a request, and reads nothing."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect(("127.0.0.1", client.base_url.port))
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\nContent-Length: {len(body) + missing}"
    connection.sendall(head.encode() + b"\r\n\r\n" + body)
    return connection


@contextmanager
def replaced(name, rule):
    operation = find_operation(name)
    real = operation.rule
    operation.__dict__["rule"] = rule
    try:
        yield operation
    finally:
        operation.__dict__["rule"] = real


def short_requests_are_answered(client):
    query = f'mutation {{ f{time.monotonic_ns()}: nthFeat(input: {{rank: "Good"}}) {{ color @include(if: true) }} }}'
    assert "color" in client.post("/graphql", json={"query": query}).text
    assert "color" in client.post("/v1/nth/feat", json={"rank": "Good"}).json()
    assert client.post("/v1/scene/act", json=find_operation("scene.act").example).status_code == 200


@pytest.mark.parametrize("name", ["scene.simulate", "faserip.import"])
def test_endless_work_gives_way_and_stops_when_its_client_leaves(name):
    running = set()

    def endless(given, judge):
        running.add(judge)
        try:
            while True:
                judge.check_time()
        finally:
            running.remove(judge)

    with (
        worker() as (client, lanes),
        replaced(name, endless) as operation,
        replaced("scene.act", lambda given, judge: judge.report("Done.")),
    ):
        connections = [sent(client, operation.path, operation.example) for _ in range(3)]
        try:
            eventually(lambda: len(running) == 3)
            short_requests_are_answered(client)
            assert len(running) == 3
        finally:
            for connection in connections:
                connection.close()
        eventually(lambda: not (running or lanes.long.taken or lanes.quick.taken or lanes.room.held))


def test_a_slow_operation_leaves_the_event_loop():
    threads, real = [], find_operation("nth.ranks").rule

    def slow(given, judge):
        threads.append(threading.current_thread().name)
        end = time.thread_time() + 0.01
        while time.thread_time() < end:
            pass
        return real(given, judge)

    with worker() as (client, _), replaced("nth.ranks", slow):
        for _ in range(3):
            client.get("/v1/nth/ranks").raise_for_status()
    assert [name.startswith("featroll") for name in threads] == [False, True, True]


def test_an_operation_that_was_long_queues_further_back(monkeypatch):
    ranks, join = [], Lane.join
    monkeypatch.setattr(
        Lane, "join", lambda lane, seconds, ticket: ranks.append(seconds) or join(lane, seconds, ticket)
    )

    def long(given, judge):
        while judge.share_of_time_used() < 0.05 / 600:
            pass
        return judge.report("Done.")

    with worker() as (client, _), replaced("scene.simulate", long) as operation:
        firsts = []
        for _ in range(2):
            ranks.clear()
            client.post(operation.path, json=operation.example).raise_for_status()
            firsts.append(ranks[0])
    assert firsts[1] > 2 * firsts[0]


def test_waiting_costs_a_request_nothing():
    budget = Budget(Limits(max_work_seconds=0.03))
    budget.start_clock()
    time.sleep(0.06)
    assert budget.seconds_used() < 0.03


def test_bodies_in_flight_fill_the_worker_only_for_large_requests():
    with (
        worker(max_bytes_in_flight=MIB) as (client, lanes),
        replaced("scene.act", lambda given, judge: judge.report("Done.")),
    ):
        large = {"text": "Wisp\nF Gd A Ex S Ty E Rm R Rm I Ty P Gd\n" + " " * 100_000}
        with sent(client, "/v1/faserip/import", b" " * MIB, missing=1):
            eventually(lambda: lanes.room.held == MIB)
            busy = client.post("/v1/faserip/import", json=large)
            assert (busy.status_code, busy.json()["code"], busy.headers["retry-after"]) == (503, "SERVER_BUSY", "1")
            busy = client.post("/graphql", json={"query": "{ __typename }", "variables": large})
            assert (busy.status_code, busy.json()["errors"][0]["extensions"]["code"]) == (503, "SERVER_BUSY")
            short_requests_are_answered(client)
        eventually(lambda: lanes.room.held == 0)
        assert client.post("/v1/faserip/import", json=large).status_code == 200


def test_an_unread_answer_stays_counted_until_its_client_leaves():
    with worker() as (client, lanes):
        sheet = {"name": "K", "distinctions": [f"{n}" + '"' * 195 for n in range(100)]}
        snapshot = client.post("/v1/nth/save-character", json={"sheet": sheet}).json()["character"]["snapshot"]
        batch = {"calls": [{"op": "nth.character", "input": {"snapshot": snapshot}}] * 100}
        size = len(client.post("/v1/batch", json=batch).content)
        with sent(client, "/v1/batch", batch) as connection:
            assert connection.recv(12) == b"HTTP/1.1 200"
            assert lanes.room.held == pytest.approx(size, rel=0.01)
        eventually(lambda: lanes.room.held == 0)


def test_a_lane_takes_the_shortest_first_but_starves_none():
    lane, order = Lane(), []
    assert lane.join(0, 0).done()
    for ticket, seconds in enumerate([9, 5, 4, 3, 2, 1]):
        lane.join(seconds, ticket).add_done_callback(lambda turn, seconds=seconds: order.append(seconds))
    lane.join(0, 7).cancel()
    for _ in range(7):
        lane.leave()
    assert (order, lane.taken) == ([1, 2, 3, 9, 4, 5], False)


def test_large_requests_leave_room_for_smaller_ones_and_a_lone_one_always_fits():
    room = Room(16 * MIB)
    assert room.change(0, 20 * MIB)
    assert room.change(20 * MIB, 10 * MIB)
    assert [room.change(0, size * MIB) for size in (3, 2, 2, 2, 1)] == [False, True, True, True, False]
