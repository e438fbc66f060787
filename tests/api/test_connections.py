"""Keep-alive, pipelining, deadlines and closing, on a bare socket and with each parser."""

import json
import re
import socket
import time
from http.client import parse_headers

import pytest

from featroll.api.protocol import PARSERS, best_parser
from featroll.settings import Settings
from tests.support.programs import eventually
from tests.support.servers import serving

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"


@pytest.fixture(scope="module", params=PARSERS)
def parser(request):
    return request.param


@pytest.fixture(scope="module")
def client(parser):
    with serving(parser) as served:
        yield served


@pytest.fixture(scope="module")
def hasty(parser):
    with serving(parser, max_read_seconds=0.3, max_head_bytes=2000) as served:
        yield served


def connect(client):
    return socket.create_connection(("127.0.0.1", client.base_url.port), timeout=20)


def counted(client, route):
    """The statuses that the metrics hold for a route."""
    return re.findall(rf'_count{{route="{route}",status="(\d+)"', client.get("/metrics").text)


def feat(roll, header="X-Other: 1"):
    body = json.dumps({"rank": "Good", "rolls": [roll]})
    head = f"POST /v1/nth/feat HTTP/1.1\r\nHost: x\r\nOrigin: https://vtt.example\r\nX-Request-Id: r-1\r\n{header}"
    return f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


def response(reply):
    assert reply.readline() == b"HTTP/1.1 200 OK\r\n"
    headers = {name.lower(): value for name, value in parse_headers(reply).items()}
    assert headers.pop("date").endswith("GMT")
    return headers, json.loads(reply.read(int(headers["content-length"])))


def test_an_answer_is_the_same_alone_pipelined_or_last_on_its_connection(client):
    with (
        connect(client) as connection,
        connection.makefile("rb") as reply,
    ):
        connection.sendall(feat(61))
        alone = headers, body = response(reply)
        assert (body["roll"], headers["access-control-allow-origin"], headers["x-request-id"]) == (61, "*", "r-1")

        connection.sendall(feat(61) + feat(2) + feat(3))
        assert response(reply) == alone
        assert [response(reply)[1]["roll"] for _ in range(2)] == [2, 3]

        connection.sendall(feat(61, "Connection: close"))
        assert response(reply) == (headers | {"connection": "close"}, body)
        assert reply.read() == b""


def test_an_idle_connection_outlasts_the_time_to_send_and_takes_pipelined_requests(hasty):
    request = b"HEAD /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
    with connect(hasty) as connection, connection.makefile("rb") as reply:
        connection.sendall(request)
        time.sleep(0.6)
        connection.sendall(request * 2 + request.replace(b"Host: x", b"Host: x\r\nConnection: close"))
        assert reply.read().count(b"HTTP/1.1 200 OK") == 4


def test_a_post_that_offers_http_2_keeps_its_body(client):
    offer = "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABkAAQAAP__"
    with connect(client) as connection, connection.makefile("rb") as reply:
        for roll in (61, 7):
            connection.sendall(feat(roll, offer))
            assert response(reply)[1]["roll"] == roll


@pytest.mark.parametrize("path", ["/v1/faserip/import", "/v1/nth/ranks", "/v1/batch", "/graphql"])
@pytest.mark.parametrize("framing", ["Content-Length: 999\r\n\r\n", "Transfer-Encoding: chunked\r\n\r\n3e7\r\n"])
def test_half_a_body_is_never_run(client, path, framing):
    half = "Name,F,A,S,E,R,I,P\nMarsh Light,Gd,Ex,Ty,Rm,Rm,Ty,Gd\n" if "import" in path else "{}"
    before = client.get("/metrics").text
    with connect(client) as connection:
        connection.sendall(
            f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n{framing}{half}".encode()
        )
    count = re.compile(rf'_count{{route="{path}".*').findall
    eventually(lambda: count(client.get("/metrics").text) != count(before))
    assert counted(client, path) == ["499"]


@pytest.mark.parametrize(
    "partial", [b"", b"GET /hea", b"POST /v1/nth/feat HTTP/1.1\r\nHost: x\r\nContent-Length: 10\r\n\r\n{"]
)
def test_a_request_that_never_arrives_is_dropped(hasty, partial):
    with connect(hasty) as connection:
        connection.sendall(partial)
        assert connection.recv(100) == b""


def test_a_later_request_has_a_deadline_too(hasty):
    with connect(hasty) as connection, connection.makefile("rb") as reply:
        connection.sendall(HEALTH)
        response(reply)
        connection.sendall(b"GET /hea")
        assert reply.read() == b""


def test_a_head_has_the_limit_that_is_set(parser, client):
    with serving(parser, max_head_bytes=2000) as strict, connect(strict) as connection:
        connection.sendall(b"GET /" + b"x" * 3000)
        with connection.makefile("rb") as reply:
            assert reply.read()[:12] in (b"", b"HTTP/1.1 400")
    assert client.get("/graphql", params={"query": "{__typename}" + " " * 16_000}).status_code == 200
    assert client.get("/healthz", headers={"Cookie": "x" * 16_000}).status_code == 200


def test_by_default_a_head_may_have_16_kib():
    with serving() as client:
        assert client.get("/graphql", params={"query": "{__typename}" + " " * 15_000}).status_code == 200
        assert client.get("/healthz", headers={"Cookie": "x" * 15_000}).status_code == 200
        assert client.get("/healthz", headers={"Cookie": "x" * 17_000}).status_code in (400, 431)


def test_zttp_serves_only_a_limit_that_it_can_reach():
    assert best_parser(Settings(max_head_bytes=16_384)) == ("zttp" if "zttp" in PARSERS else "h11")
    assert best_parser(Settings(max_head_bytes=16_385)) == "h11"


def test_the_limit_on_a_head_can_be_raised():
    with serving(max_head_bytes=200_000) as client:
        assert client.get("/healthz", headers={"Cookie": "x" * 150_000}).status_code == 200
        assert client.get("/graphql", params={"query": "{__typename}" + " " * 60_000}).status_code == 200


def test_a_client_that_pipelines_and_never_reads_is_dropped(hasty):
    requests = b"GET /v1/nth/ranks HTTP/1.1\r\nHost: x\r\n\r\n" * 25_000
    with connect(hasty) as connection, pytest.raises(ConnectionError):
        for _ in range(64):  # megabytes, so more than any socket's buffers hold
            connection.sendall(requests)
    assert hasty.get("/healthz").status_code == 200
