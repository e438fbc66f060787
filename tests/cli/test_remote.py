import json
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from featroll.cli import remote
from featroll.settings import unknown_variables
from tests.support.servers import serving

RANK = "nth rank --rank Good"


@contextmanager
def answering(reply):
    """A server that gives these bytes to any request, and the paths that it was asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(self.path)
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.wfile.write(reply)

        do_GET = do_POST  # noqa: N815

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_the_key_comes_from_a_flag_or_the_environment(featroll, monkeypatch):
    with serving(api_keys=["sésame"]) as client:
        monkeypatch.setenv("FEATROLL_URL", f"{client.base_url}/")
        refused = featroll(RANK)
        assert (refused.status, "give --api-key, or set FEATROLL_CLIENT_KEY" in refused.err) == (1, True)
        assert featroll(f"{RANK} --url ''").status == 0
        assert featroll(f"{RANK} --api-key sésame").status == 0
        monkeypatch.setenv("FEATROLL_CLIENT_KEY", "sésame\n")
        assert featroll(RANK).status == 0
        assert featroll(f"{RANK} --api-key wrong").status == 1
        assert featroll(f"{RANK} --api-key", "a\nb").err.startswith("featroll: --api-key: ")
        assert unknown_variables() == []


@pytest.mark.parametrize("flags", ["--rank Amazzing", "--rank Good --action atack", "", "--rank Good --rolls 101"])
def test_a_servers_refusal_reads_as_it_does_in_process(featroll, url, flags):
    here = featroll(f"nth feat {flags}")
    assert here.status == 2
    assert featroll(f"nth feat {flags} --url {url}") == here


def test_a_server_that_is_down_or_silent(featroll, monkeypatch):
    monkeypatch.setattr(remote, "PATIENCE", 0.1)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{ours.getsockname()[1]}"
        ran = featroll(f"{RANK} --url {url}")
        assert (ran.status, ran.err) == (3, f"featroll: The server at {url} cannot be reached: Connection refused.\n")
        ours.listen()
        assert "no answer in 0.1 seconds" in featroll(f"{RANK} --url {url}").err


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (b"HTTP/1.0 200 OK\r\n\r\n<html>", "status 200, and not as featroll does"),
        (b'HTTP/1.0 200 OK\r\n\r\n{"summary": 1}', "status 200, and not as featroll does"),
        (b"HTTP/1.0 502 Bad Gateway\r\n\r\n", "status 502"),
        (b"HTTP/1.0 302 Found\r\nLocation: /elsewhere\r\n\r\n", "redirects to /elsewhere"),
        (b"SSH-2.0\r\n", "did not give a whole HTTP answer"),
        (b"", "did not give a whole HTTP answer"),
    ],
)
def test_something_else_at_the_address(featroll, reply, said):
    with answering(reply) as (url, asked):
        ran = featroll(f"{RANK} --url {url}/rules")
    assert (ran.status, ran.out, asked) == (3, "", ["/rules/v1/nth/rank"])
    assert said in ran.err


def test_a_newer_servers_fields_are_shown_as_text(featroll):
    result = {"summary": "\x1b[2Ja", "steps": ["\x07"], "caveats": ["new\x1b"], "newField": [[{"\x1b": "\x9bx"}]]}
    with answering(b"HTTP/1.0 200 OK\r\n\r\n" + json.dumps(result).encode()) as (url, _):
        shown = featroll(f"{RANK} --url {url}").out
    assert "new field" in shown
    assert shown.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    "form", ["{}", "ftp://{}", "http://me:secret@{}", "http://{}x", "http://{}/a b", "http://{}?a"]
)
def test_a_bad_url_is_refused_before_any_request(featroll, form):
    with answering(b"") as (url, asked):
        ran = featroll(f"{RANK} --url", form.format(url.removeprefix("http://")))
    assert (ran.status, asked, "secret" in ran.err) == (2, [], False)
    assert ran.err.startswith("featroll: --url: ")
