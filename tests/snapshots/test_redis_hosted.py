"""Redis as a provider runs it: far away, behind a name that moves, and with commands taken out."""

import pytest

from featroll.api.engine import open_store
from featroll.core.errors import BadConfiguration
from featroll.runner.registry import find_operation
from featroll.settings import read_settings
from tests.snapshots.calls import assert_degraded, assert_recovers, fetch, save, snapshot_of, status, warnings
from tests.support.programs import eventually, free_port
from tests.support.proxy import Proxy
from tests.support.servers import RedisServer, serving


def ranks(client, times):
    return [client.get("/v1/nth/ranks").status_code for _ in range(times)]


@pytest.mark.parametrize(("first_call", "answer"), [(status, "degraded"), (lambda it: save(it).status_code, 503)])
def test_it_leaves_a_primary_that_became_a_replica(redis_server, caplog, first_call, answer):
    with RedisServer() as second, Proxy(redis_server.port) as name, serving(redis_url=name.url) as client:
        second.follow(redis_server)
        snapshot = snapshot_of(client)
        eventually(second.admin.dbsize)
        second.promote()
        redis_server.follow(second)
        assert first_call(client) == answer
        assert_degraded(client, snapshot)

        name.target = second.port
        assert_recovers(client)
        assert fetch(client, snapshot).json()["character"]["sheet"]["name"] == "Kestrel"
    (warning,) = warnings(caplog)
    assert "READONLY" in warning


def test_it_connects_when_that_takes_longer_than_a_round_trip_may(tls):
    port = free_port()
    # TCP, TLS, HELLO and SELECT are at least four round trips of 150 ms, and one alone is allowed 450.
    with (
        RedisServer(*tls.options(port), password="word"),
        Proxy(port, round_trip=0.15) as far,
        serving(redis_url=f"valkeys://:word@127.0.0.1:{far.port}/2?{tls.query}") as client,
    ):
        assert_recovers(client)


def test_it_does_without_getex():
    with RedisServer("--rename-command", "GETEX", "") as cache, serving(redis_url=cache.url) as client:
        snapshot = snapshot_of(client)
        (key,) = cache.admin.keys()
        cache.admin.expire(key, 60)
        assert fetch(client, snapshot).status_code == 200
        assert cache.admin.ttl(key) > 86_000


def test_the_commands_that_the_manual_lists_are_enough(redis_server, caplog):
    commands = ["+get", "+set", "+pexpire", "+eval", "+pttl", "+incr", "+info", "+zadd", "+zrange", "+zremrangebyscore"]
    redis_server.admin.config_set("maxmemory", "100mb")
    redis_server.admin.execute_command("ACL SETUSER", "rules", "on", ">word", "~featroll:*", *commands)
    with serving(redis_url=redis_server.url.replace("//", "//rules:word@"), rate_limit="1000/hour") as client:
        assert_recovers(client)
        assert client.post("/v1/scene/start", json=find_operation("scene.start").example).json()["scene"]["snapshot"]
        eventually(lambda: ranks(client, 1) and int(redis_server.admin.get("featroll:rate:client:127.0.0.1")) > 2)
    assert warnings(caplog) == []


@pytest.mark.parametrize("url", ["redis://{}?decode_responses=True", "valkey://{}/1", "redis://{}?protocol=2"])
def test_a_url_shared_with_another_program(redis_server, url):
    with serving(redis_url=url.format(f"127.0.0.1:{redis_server.port}")) as client:
        assert fetch(client, snapshot_of(client, "Zoë")).json()["character"]["sheet"]["name"] == "Zoë"


def test_a_count_has_its_expiry_though_its_caller_stopped_waiting(redis_server):
    with Proxy(redis_server.port) as far, serving(redis_url=far.url, rate_limit="2/hour") as client:
        eventually(lambda: status(client) == "ok")
        far.round_trip = 0.15  # three times the limiter's patience
        assert ranks(client, 1) == [200]
        (key,) = eventually(redis_server.admin.keys)
        assert 0 < redis_server.admin.ttl(key) <= 3600


@pytest.mark.parametrize("expiry", [None, 86_400])
def test_a_count_that_would_outlast_its_window_starts_again(redis_server, monkeypatch, expiry):
    monkeypatch.setattr("featroll.api.access._PATIENCE", 5)
    key = "featroll:rate:client:127.0.0.1"
    redis_server.admin.set(key, 5000, ex=expiry)
    with serving(redis_url=redis_server.url, rate_limit="2/hour") as client:
        eventually(lambda: status(client) == "ok")
        assert ranks(client, 3) == [200, 200, 429]
    assert redis_server.admin.get(key) == b"3"
    assert 0 < redis_server.admin.ttl(key) <= 3600


def test_without_scripts_a_worker_counts_alone_and_says_so(caplog):
    with (
        RedisServer("--rename-command", "EVAL", "") as cache,
        serving(redis_url=cache.url, rate_limit="2/hour") as client,
    ):
        eventually(lambda: status(client) == "ok")
        assert ranks(client, 3) == [200, 200, 429]
        assert status(client) == "ok"
    assert warnings(caplog) == ["Redis refuses EVAL (ERR). This is logged once an hour at most."]


@pytest.mark.parametrize(
    ("settings", "report"),
    [
        ({"redis_url": "redis://:hunter2@127.0.0.1?colour=red"}, "FEATROLL_REDIS_URL"),
        ({"redis_sentinels": "127.0.0.1"}, "the primary's name"),
        ({"redis_sentinels": "127.0.0.1", "redis_url": "redis://:hunter2@127.0.0.1:6379"}, "no port"),
        ({"redis_sentinels": "127.0.0.1", "redis_url": "redis://main", "redis_cluster": True}, "cannot go with"),
        ({"redis_sentinels": "redis://:hunter2@127.0.0.1", "redis_url": "redis://main"}, "hosts and ports"),
        ({"redis_sentinels": "127.0.0.1:99999", "redis_url": "redis://main"}, "hosts and ports"),
        ({"redis_sentinel_password": "hunter2"}, "needs FEATROLL_REDIS_SENTINELS"),
    ],
)
def test_a_bad_setting_stops_the_start(settings, report):
    with pytest.raises(BadConfiguration, match=report) as refusal:
        open_store(read_settings(**settings))
    assert "hunter2" not in str(refusal.value)


def test_sentinels_are_read_from_the_environment(monkeypatch):
    monkeypatch.setenv("FEATROLL_REDIS_SENTINELS", "127.0.0.1:5000, localhost,[::1]:5001")
    addresses = read_settings(redis_url="redis://main").redis_sentinels
    assert addresses == [("127.0.0.1", 5000), ("localhost", 26379), ("::1", 5001)]
