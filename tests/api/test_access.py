from tests.support.programs import eventually
from tests.support.servers import serving

RANKS = "/v1/nth/ranks"
TYPENAME = {"query": "{ __typename }"}


def statuses(client, count, **headers):
    return [client.get(RANKS, headers=headers).status_code for _ in range(count)]


def test_keys_guard_the_operations_and_the_metrics():
    with serving(api_keys="first-key, second-key") as client:
        for headers in ({"Authorization": "Bearer first-key"}, {"X-API-Key": "second-key"}):
            assert client.get(RANKS, headers=headers).status_code == 200
        for headers in ({}, {"X-API-Key": "first"}, {"Authorization": "Basic first-key"}, {"X-API-Key": b"\xff"}):
            refused = client.get(RANKS, headers=headers)
            assert (refused.status_code, refused.json()["code"]) == (401, "UNAUTHENTICATED")
            assert (refused.headers["www-authenticate"], refused.headers["access-control-allow-origin"]) == (
                "Bearer",
                "*",
            )
        graphql = client.post("/graphql", json=TYPENAME, headers={"Accept": "text/html"})
        assert (graphql.status_code, graphql.json()["errors"][0]["extensions"]["code"]) == (401, "UNAUTHENTICATED")
        assert client.get("/graphql", params=TYPENAME).status_code == client.get("/metrics").status_code == 401


def test_probes_preflights_and_pages_need_no_key():
    with serving(api_keys="key", rate_limit="1/hour") as client:
        assert {client.get(path).status_code for path in ("/healthz", "/readyz", "/", "/schema/schema.graphql")} == {
            200
        }
        assert client.options(RANKS).status_code == 204
        assert "GraphiQL" in client.get("/graphql", params=TYPENAME, headers={"Accept": "text/html"}).text


def test_the_rate_limit_says_when_to_retry_and_then_lets_up():
    with serving(rate_limit="3/hour") as client:
        assert statuses(client, 4) == [200, 200, 200, 429]
        refused = client.get(RANKS)
        assert refused.json()["code"] == "RATE_LIMITED"
        assert 3500 < int(refused.headers["retry-after"]) <= 3600
    with serving(rate_limit="1/second") as client:
        eventually(lambda: statuses(client, 1) == [429])
        eventually(lambda: statuses(client, 1) == [200])


def test_each_key_has_its_own_limit_and_guesses_share_one():
    with serving(rate_limit="2/hour", api_keys="bot,table") as client:
        assert statuses(client, 3, **{"X-API-Key": "bot"}) == [200, 200, 429]
        assert [statuses(client, 1, **{"X-API-Key": f"guess{n}"})[0] for n in range(3)] == [401, 401, 429]
        assert statuses(client, 2, **{"X-API-Key": "table"}) == [200, 200]


def test_a_forwarded_address_counts_only_from_a_trusted_proxy():
    def from_each(client, *addresses):
        return [statuses(client, 1, **{"X-Forwarded-For": address})[0] for address in addresses]

    with serving(rate_limit="1/hour") as client:
        assert from_each(client, "192.0.2.1", "192.0.2.2") == [200, 429]
    with serving(rate_limit="1/hour", trusted_proxies="127.0.0.0/8") as client:
        assert from_each(client, "192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.2") == [200, 200, 429]
        assert from_each(client, "2001:db8::1", "2001:db8::2", "2001:db8:1::1") == [200, 429, 200]


def test_replicas_share_the_limit_and_keep_their_own_when_redis_hangs(redis_server, monkeypatch):
    monkeypatch.setattr("featroll.api.access._PATIENCE", 0.4)  # so that a busy machine is not taken for a hung Redis
    settings = {"rate_limit": "4/hour", "redis_url": redis_server.url, "api_keys": "secret-a,secret-b"}
    with serving(**settings) as first, serving(**settings) as second:
        assert first.get("/readyz").json()["status"] == second.get("/readyz").json()["status"] == "ok"
        key = {"X-API-Key": "secret-a"}
        assert statuses(first, 3, **key) + statuses(second, 3, **key) == [200, 200, 200, 200, 429, 429]
        (counter,) = redis_server.admin.keys()
        assert b"secret" not in counter
        assert 0 < redis_server.admin.ttl(counter) <= 3600
        redis_server.pause()
        assert statuses(first, 5, **{"X-API-Key": "secret-b"}) == [200, 200, 200, 200, 429]
