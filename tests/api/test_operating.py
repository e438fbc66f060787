"""The server as a process: settings, logs, metrics and shutdown."""

import socket
import subprocess
import sys

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.programs import eventually, listening
from tests.support.servers import Process, client_for, environment


@pytest.mark.parametrize(
    ("settings", "report"),
    [
        ({"port": "eighty"}, "FEATROLL_PORT"),
        ({"workers": 2}, "FEATROLL_WORKERS above 1 needs FEATROLL_REDIS_URL"),
        ({"rate_limit": "lots"}, "600/minute"),
        ({"redis_url": "http://:hunter2@cache"}, "FEATROLL_REDIS_URL"),
        ({"redis_url": "redis://:hunter2/x@127.0.0.1"}, "FEATROLL_REDIS_URL"),
        ({"redis_url": "redis://:hunter2@127.0.0.1?socket_timeout=soon"}, "FEATROLL_REDIS_URL"),
        ({"api_keys": "hunter2,,"}, "FEATROLL_API_KEYS"),
        ({"cors_origins": "vtt.example"}, "FEATROLL_CORS_ORIGINS"),
        ({"trusted_proxies": "the proxy"}, "FEATROLL_TRUSTED_PROXIES"),
        ({"house_rules": "no-such-folder"}, "no-such-folder"),
        ({}, "cannot listen"),
    ],
)
def test_a_bad_setting_is_one_line(settings, report):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        env = environment(**{"port": taken.getsockname()[1]} | settings)
        run = subprocess.run(
            [sys.executable, "-m", "featroll", "serve"], env=env, capture_output=True, text=True, timeout=60
        )
    (line,) = run.stderr.splitlines()
    assert (run.returncode, report in line, "hunter2" in line) == (2, True, False)


def test_logs_are_json_with_a_request_id_and_no_secret():
    with Process(api_keys="hunter2", wrokers=2) as server:
        mine = server.client.get(
            "/v1/nth/ranks?search=private", headers={"X-API-Key": "hunter2", "X-Request-Id": "r-1"}
        )
        theirs = server.client.get("/a%0A%22b" + "c" * 5000, headers={"X-API-Key": "hunter3", "X-Request-Id": 'a "b'})
        server.stop()
        lines = server.log_lines()
        assert not any(secret in server.log() for secret in ("hunter", "private"))
    first, second = (line for line in lines if line["message"] == "request")
    assert (first["requestId"], first["path"], first["status"]) == (mine.headers["x-request-id"], "/v1/nth/ranks", 200)
    assert first["requestId"] == "r-1"
    assert second["requestId"] == theirs.headers["x-request-id"] != 'a "b'
    assert second["path"] == '/a\n"b' + "c" * 95
    assert any("FEATROLL_WROKERS is not a setting" in line["message"] for line in lines)


@pytest.mark.parametrize("workers", [1, 2])
def test_metrics_count_every_workers_operations(redis_server, workers):
    with Process(workers=workers, redis_url=redis_server.url) as server:
        eventually(lambda: server.log().count("startup complete") == workers, 60)
        for number in range(30):
            with client_for(server.port) as client:  # a new connection, for either worker to take
                client.post("/v1/nth/feat", json={"rank": "Good"})
                client.post("/graphql", json={"query": 'mutation { nthFeat(input: {rank: "Bad"}) { roll } }'})
                client.post(
                    "/v1/batch", json={"calls": [{"op": "nth.feat", "input": {"rank": 5}}, {"op": f"x{number}"}] * 2}
                )
                client.get(f"/scan/{number}")
        text = server.client.get("/metrics").text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]

    def values(name, *labels):
        return {tuple(each.labels[label] for label in labels): each.value for each in samples if each.name == name}

    assert values("featroll_operations_total", "operation", "code") == {
        ("nth.feat", "OK"): 90,
        ("nth.feat", "INVALID_INPUT"): 30,
    }
    assert values("featroll_request_seconds_count", "route", "status") == {
        ("/v1/nth/feat", "200"): 30,
        ("/graphql", "200"): 30,
        ("/v1/batch", "200"): 30,
        ("other", "404"): 30,
    }


def test_shutdown_finishes_a_request_in_flight():
    body = b'{"rank": "Good", "rolls": [77]}'
    head = b"POST /v1/nth/feat HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n" % len(body)
    with Process() as server, socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(head)
        assert b"100 Continue" in connection.recv(100)
        server.process.terminate()
        eventually(lambda: not listening(server.port))
        connection.sendall(body)
        with connection.makefile("rb") as reply:
            assert b'"roll":77' in reply.read()
        server.process.wait(30)
        assert server.log_lines()[-1]["level"] == "info"
