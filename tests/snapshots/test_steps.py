"""However long a fight goes on, its steps leave saved characters in the cache."""

from functools import partial

import pytest

from featroll import Rules
from featroll.runner.registry import rulebook
from featroll.snapshots.memory import MemoryStore
from tests.support.calls import by_rest
from tests.support.servers import RedisServer, serving

SHEET = rulebook("faserip").sheet.example | {"notes": "n" * 20_000}


def fight_past(send, steps):
    """Save two characters, of whom one then fights. Each step caches about 80 kB that no other step has."""
    idle, fighter = (
        send("faserip.saveCharacter", {"sheet": SHEET | {"name": name}})["character"]["snapshot"]
        for name in ("Idle", "Heron")
    )

    def step(number, heron):
        thug = {"sheet": SHEET | {"name": f"Thug {number}"}}
        combatants = [{"id": "heron", "side": "a", "character": heron}, {"id": "thug", "side": "b", "character": thug}]
        return send("scene.start", {"game": "faserip", "combatants": combatants, "seed": "1"})["scene"]

    first = step(0, {"snapshot": fighter})
    for number in range(1, steps):
        last = step(number, {"sheet": SHEET | {"name": f"Heron {number}"}})

    def name_of(snapshot):
        return send("faserip.character", {"snapshot": snapshot})["character"]["sheet"]["name"]

    assert (name_of(idle), name_of(fighter)) == ("Idle", "Heron")
    assert name_of(last["combatants"][1]["character"]["snapshot"]) == f"Thug {steps - 1}"
    assert send("scene.show", {"scene": {"snapshot": last["snapshot"]}})["scene"]["document"] == last["document"]
    return first


def test_in_the_library(monkeypatch):
    monkeypatch.setattr("featroll.runner.local.MemoryStore", partial(MemoryStore, max_bytes=300_000))
    fight_past(Rules().call, 10)


def test_in_a_servers_memory():
    with serving(memory_store_bytes=300_000) as client:
        first = fight_past(partial(by_rest, client), 10)
        assert client.post("/v1/scene/show", json={"scene": {"snapshot": first["snapshot"]}}).status_code == 404


@pytest.mark.parametrize("policy", ["allkeys-lru", "noeviction"])
def test_in_redis(policy):
    with (
        RedisServer("--maxmemory", "6mb", "--maxmemory-policy", policy) as cache,
        serving(redis_url=cache.url, redis_timeout=10) as client,
    ):
        fight_past(partial(by_rest, client), 100)
        assert cache.admin.info("stats")["evicted_keys"] == 0
        kept = sum(map(cache.admin.strlen, cache.admin.keys("featroll:step:*")))
        assert kept == pytest.approx(3 * 2**20, rel=0.05)


def test_a_redis_without_scripts_still_keeps_steps():
    with RedisServer("--rename-command", "EVAL", "") as cache, serving(redis_url=cache.url, redis_timeout=10) as client:
        fight_past(partial(by_rest, client), 2)
