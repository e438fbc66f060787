"""One suite for both stores."""

import asyncio
import time

import pytest

from featroll.core.errors import CacheUnavailable
from featroll.settings import Settings
from featroll.snapshots.link import Link
from featroll.snapshots.memory import MemoryStore
from featroll.snapshots.redis import RedisStore


@pytest.fixture(params=["memory", "redis"])
def open_store(request):
    """Gives a store with some expiry, and a way to run its coroutines."""
    links = []
    server = request.getfixturevalue("redis_server") if request.param == "redis" else None
    with asyncio.Runner() as runner:

        def opened(ttl=60):
            if server is None:
                return MemoryStore(ttl), runner.run
            links.append(Link(server.url, Settings(redis_timeout=10)))
            return RedisStore(links[-1], ttl), runner.run

        yield opened
        for link in links:
            runner.run(link.close())


def test_it_returns_what_was_put_in_the_order_asked(open_store):
    store, run = open_store()
    run(store.put({"a": b"first", "b": "Zoë".encode()}, {}))
    assert run(store.fetch(["b", "missing", "a"])) == ["Zoë".encode(), None, b"first"]
    assert run(store.reachable())


def test_a_snapshot_expires_unless_it_is_used(open_store):
    store, run = open_store(ttl=1.5)
    run(store.put({"used": b"1", "unused": b"2"}, {"used step": b"3", "unused step": b"4"}))
    for _ in range(8):
        time.sleep(0.2)
        assert run(store.fetch(["used", "used step"])) == [b"1", b"3"]
    assert run(store.fetch(["unused", "unused step"])) == [None, None]


def test_concurrent_callers_each_get_their_own(open_store):
    store, run = open_store()

    async def round_trip(number):
        await store.put({f"key{number}": b"%d" % number}, {})
        return await store.fetch([f"key{number}"])

    async def all_at_once():
        return await asyncio.gather(*map(round_trip, range(500)))

    assert run(all_at_once()) == [[b"%d" % number] for number in range(500)]


def test_the_memory_store_drops_the_least_recently_used_when_full():
    store = MemoryStore(60, max_bytes=25_000)
    asyncio.run(store.put({"a": b"a" * 10_000, "b": b"b" * 10_000}, {}))
    asyncio.run(store.fetch(["a"]))
    asyncio.run(store.put({"c": b"c" * 10_000}, {}))
    assert [bool(found) for found in asyncio.run(store.fetch(["a", "b", "c"]))] == [True, False, True]
    with pytest.raises(CacheUnavailable):
        asyncio.run(store.put({"d": b"d" * 30_000}, {}))
