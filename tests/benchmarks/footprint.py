"""Time to start, memory at rest, and how time and memory grow with the calls in a request.

python -m tests.benchmarks.footprint
"""

import tracemalloc
from statistics import median
from time import perf_counter

import uvloop

from featroll.api.server import tuned_app
from featroll.runner.registry import all_operations
from featroll.settings import Settings
from tests.benchmarks import loads
from tests.benchmarks.measuring import SERVER_CORE, hardware, memory_mb
from tests.benchmarks.stages import best, sender
from tests.support.calls import by_graphql, by_rest
from tests.support.servers import Process, RedisServer


def starting(redis_url):
    """Seconds from launch to the first REST and GraphQL rolls, and MB after every operation has run both ways."""
    started = perf_counter()
    with Process(SERVER_CORE, redis_url=redis_url) as server:
        times = []
        for form in (loads.as_rest, loads.as_graphql):
            path, body = form(loads.feats(1))
            assert "rolled" in server.client.post(path, json=body).text
            times.append(perf_counter() - started)
        for operation in all_operations():
            by_rest(server.client, operation.id, operation.example)
            by_graphql(server.client, operation.id, operation.example)
        return *times, memory_mb(server.process.pid)


async def growth():
    app = tuned_app(Settings(access_log=False))
    sizes, forms = (10, 25, 50, 100), (loads.as_graphql, loads.as_rest)
    runs = {(size, form): sender(app, [form(loads.feats(size))]) for size in sizes for form in forms}
    times = await best(runs)
    print("| calls | GraphQL µs | GraphQL KB | REST µs | REST KB |\n| --- | --- | --- | --- | --- |")
    for size in sizes:
        cells = [size]
        for form in forms:
            cells.append(round(times[size, form]))
            tracemalloc.start()
            await runs[size, form]()
            cells.append(tracemalloc.get_traced_memory()[1] // 1024)
            tracemalloc.stop()
        print(f"| {' | '.join(map(str, cells))} |")
    await app.close()


def main():
    print(hardware())
    with RedisServer() as cache:
        rest, graphql, memory = map(median, zip(*(starting(cache.url) for _ in range(5)), strict=True))
    print(f"First roll after {rest:.2f} s by REST and {graphql:.2f} s by GraphQL.")
    print(f"{memory:.0f} MB once all {len(all_operations())} operations have run.\n")
    uvloop.run(growth())


if __name__ == "__main__":
    main()
