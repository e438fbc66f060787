"""The service against a real Redis that is stopped, paused, filled, flushed and restarted."""

import asyncio
from contextlib import ExitStack

import httpx
import pytest
import trustme

from tests.support.calls import by_graphql, by_rest
from tests.support.programs import eventually, free_port
from tests.support.servers import Process, RedisServer, serving

SHEET = {"name": "Kestrel", "attributes": {"might": "Good"}, "resources": "Incredible"}


def save(client, name="Kestrel"):
    return client.post("/v1/nth/save-character", json={"sheet": SHEET | {"name": name}})


def snapshot_of(client, name="Kestrel"):
    return save(client, name).json()["character"]["snapshot"]


def throw(client, **character):
    return client.post("/v1/nth/throw", json={"character": character, "weightRank": "Poor"})


def fetch(client, snapshot):
    return client.get("/v1/nth/character", params={"snapshot": snapshot})


def assert_degraded(client, snapshot):
    for response in (save(client), fetch(client, snapshot), throw(client, snapshot=snapshot)):
        assert (response.status_code, response.json()["code"]) == (503, "CACHE_UNAVAILABLE")
    assert by_graphql(client, "nth.character", {"snapshot": snapshot})["error"]["code"] == "CACHE_UNAVAILABLE"
    assert throw(client, sheet=SHEET, snapshot=snapshot).json()["areas"] == 10
    bought = by_rest(client, "nth.purchase", {"character": {"sheet": SHEET}, "cost": "Good", "rolls": [90]})
    assert bought["character"]["snapshot"] is None
    assert "Great (30)" in bought["character"]["document"]
    ready = client.get("/readyz")
    assert (ready.status_code, ready.json()["status"], ready.json()["cache"]["available"]) == (200, "degraded", False)


def assert_recovers(client):
    eventually(lambda: client.get("/readyz").json()["status"] == "ok")
    assert throw(client, snapshot=snapshot_of(client)).json()["areas"] == 10


@pytest.fixture
def served(redis_server):
    with serving(redis_url=redis_server.url) as client:
        yield client


def test_a_snapshot_saved_on_one_instance_is_used_on_another(served, redis_server):
    with serving(redis_url=redis_server.url) as second:
        assert throw(second, snapshot=snapshot_of(served)).json()["areas"] == 10


def test_keys_have_the_prefix_and_an_expiry_that_use_renews(redis_server):
    redis_server.admin.set("someone else's", "data")
    with serving(redis_url=redis_server.url, redis_prefix="mine:", snapshot_ttl=4) as client:
        snapshot = snapshot_of(client)
        key = f"mine:snapshot:{snapshot}"
        assert sorted(redis_server.admin.keys()) == [key.encode(), b"someone else's"]
        assert 0 < redis_server.admin.pttl(key) <= 4000
        assert throw(client, snapshot=snapshot).status_code == 200  # now it is parsed and held in the process
        redis_server.admin.pexpire(key, 2000)
        eventually(lambda: throw(client, snapshot=snapshot).raise_for_status() and redis_server.admin.pttl(key) > 2000)


def test_a_recently_used_snapshot_is_not_read_again(served, redis_server):
    snapshot = snapshot_of(served)
    calls = [{"op": "nth.throw", "input": {"character": {"snapshot": snapshot}, "weight": "1 lb"}}] * 50
    for _ in range(10):
        assert all("result" in each for each in served.post("/v1/batch", json={"calls": calls}).json()["results"])
    assert redis_server.admin.info("commandstats")["cmdstat_getex"]["calls"] < 10


def test_down_and_restarted(served, redis_server):
    snapshot = snapshot_of(served)
    redis_server.kill()
    assert_degraded(served, snapshot)
    redis_server.start()
    assert_recovers(served)


def test_a_restart_between_calls_goes_unnoticed(served, redis_server):
    snapshot = snapshot_of(served)
    redis_server.kill()
    redis_server.start()
    assert fetch(served, snapshot).json()["code"] == "SNAPSHOT_NOT_FOUND"


def test_hung(served, redis_server):
    snapshot = snapshot_of(served)
    redis_server.pause()
    served.timeout = 5  # redis-py on its own would wait a minute
    assert_degraded(served, snapshot)
    redis_server.resume()
    assert_recovers(served)


def test_a_late_reply_is_never_taken_for_another(served, redis_server):
    first, second = snapshot_of(served, "First"), snapshot_of(served, "Second")
    redis_server.pause()
    assert fetch(served, first).status_code == 503
    redis_server.resume()
    assert_recovers(served)
    assert fetch(served, second).json()["character"]["sheet"]["name"] == "Second"


def test_it_starts_while_redis_is_away():
    port = free_port()
    with serving(redis_url=f"redis://127.0.0.1:{port}") as client:
        assert_degraded(client, "nth_" + "0" * 32)
        with RedisServer(port=port):
            assert_recovers(client)


def test_full(served, redis_server):
    snapshot = snapshot_of(served)
    redis_server.admin.config_set("maxmemory", 1)
    assert save(served, "Another").json()["code"] == "CACHE_UNAVAILABLE"
    assert fetch(served, snapshot).status_code == 200
    redis_server.admin.config_set("maxmemory", 0)
    assert save(served, "Another").status_code == 200


def test_flushed(served, redis_server):
    character = save(served).json()["character"]
    redis_server.admin.flushall()
    problem = throw(served, snapshot=character["snapshot"]).json()
    assert (problem["status"], problem["code"], problem["field"]) == (404, "SNAPSHOT_NOT_FOUND", "character.snapshot")
    again = served.post("/v1/nth/save-character", json={"document": character["document"]})
    assert again.json()["character"] == character


@pytest.mark.parametrize("damage", ["empty", "binary", "another character", "another type"])
def test_a_corrupt_entry_is_a_miss(served, redis_server, damage):
    snapshot, other = snapshot_of(served), save(served, "Impostor").json()["character"]["document"]
    key = f"featroll:snapshot:{snapshot}"
    redis_server.admin.delete(key)
    if damage == "another type":
        redis_server.admin.lpush(key, "x")
    else:
        redis_server.admin.set(key, {"empty": b"", "binary": b"\xff\x00{", "another character": other}[damage])
    assert fetch(served, snapshot).json()["code"] == "SNAPSHOT_NOT_FOUND"
    assert fetch(served, snapshot_of(served)).json()["character"]["sheet"]["name"] == "Kestrel"


def test_300_concurrent_requests_all_succeed(redis_server):
    async def round_trip(client, name):
        saved = await save(client, name)
        return (await fetch(client, saved.json()["character"]["snapshot"])).json()["character"]["sheet"]["name"]

    async def all_at_once(url, names):
        # A client each, as httpx's own pool slows to a crawl at this size.
        clients = [httpx.AsyncClient(base_url=url, timeout=60, trust_env=False, verify=False) for _ in names]
        try:
            return await asyncio.gather(*map(round_trip, clients, names))
        finally:
            await asyncio.gather(*(client.aclose() for client in clients))

    names = [f"Clone {number}" for number in range(300)]
    with Process(redis_url=redis_server.url) as server:
        assert asyncio.run(all_at_once(server.url, names)) == names


def test_a_password_and_tls_work_and_are_never_logged(tmp_path):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
    tls = ["--tls-cert-file", tmp_path / "server.pem", "--tls-key-file", tmp_path / "server.pem"]
    options = ["--requirepass", "s3cret/word", "--tls-port", port, "--tls-auth-clients", "no", *tls]
    url = f"rediss://:s3cret%2Fword@127.0.0.1:{port}/2?ssl_ca_certs={tmp_path / 'ca.pem'}"
    with RedisServer(*options) as cache, Process(redis_url=url, log_level="debug") as server:
        assert_recovers(server.client)
        with serving(redis_url=url.replace("word", "wrong")) as locked_out:
            assert save(locked_out).status_code == 503
        with serving(redis_url=url.partition("?")[0]) as distrustful:
            assert save(distrustful).status_code == 503
        cache.kill()
        assert "s3cret" not in save(server.client).text + server.client.get("/readyz").text
        server.stop()
        assert "Redis is unavailable" in server.log()
        assert "s3cret" not in server.log()


def test_a_cluster_of_three_serves_and_recovers():
    with ExitStack() as stack:
        buses = [free_port() for _ in range(3)]
        nodes = [stack.enter_context(RedisServer("--cluster-enabled", "yes", "--cluster-port", bus)) for bus in buses]
        for node, slots in zip(nodes, [(0, 5460), (5461, 10922), (10923, 16383)], strict=True):
            node.admin.execute_command("CLUSTER ADDSLOTSRANGE", *slots)
            node.admin.execute_command("CLUSTER MEET", "127.0.0.1", nodes[0].port, buses[0])
        eventually(lambda: all(node.admin.execute_command("CLUSTER INFO")["cluster_state"] == "ok" for node in nodes))
        client = stack.enter_context(serving(redis_url=nodes[0].url, redis_cluster=True, rate_limit="9000/minute"))

        def batch(operation, inputs):
            calls = [{"op": operation, "input": each} for each in inputs]
            return client.post("/v1/batch", json={"calls": calls}).json()["results"]

        def save_all():
            return batch("nth.saveCharacter", [{"sheet": {"name": name}} for name in names])

        names = [f"Clone {number}" for number in range(60)]
        snapshots = [{"snapshot": each["result"]["character"]["snapshot"]} for each in save_all()]
        assert [each["result"]["character"]["sheet"]["name"] for each in batch("nth.character", snapshots)] == names
        assert all(node.admin.dbsize() for node in nodes)

        for fail, mend in ((nodes[1].pause, nodes[1].resume), (nodes[2].kill, nodes[2].start)):
            fail()
            assert {each["error"]["code"] for each in batch("nth.character", snapshots)} == {"CACHE_UNAVAILABLE"}
            mend()
            eventually(lambda: all("result" in each for each in save_all()))
