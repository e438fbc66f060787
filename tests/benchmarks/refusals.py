"""The CPU that the server spends on each hostile request, and how long calls take while Redis is hung.

python -m tests.benchmarks.refusals
"""

from pathlib import Path
from statistics import median
from time import perf_counter

from tests.benchmarks.measuring import hardware
from tests.support.hostile import NOT_QUITE_JSON, PAST_A_LIMIT
from tests.support.servers import Process, RedisServer


def cpu_ms(pid):
    return sum(int(file.read_text().split()[0]) for file in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e6


def cost(server, path, body):
    """The median of five, in ms of the server's CPU."""
    costs = []
    for _ in range(5):
        before = cpu_ms(server.process.pid)
        server.client.post(path, content=body, headers={"Content-Type": "application/json"})
        costs.append(cpu_ms(server.process.pid) - before)
    return median(costs)


def wait_ms(server, path, body):
    started = perf_counter()
    server.client.post(path, json=body)
    return (perf_counter() - started) * 1000


def main():
    print(hardware())
    with RedisServer() as cache, Process(redis_url=cache.url, rate_limit="100000/minute") as server:
        costs = {name: cost(server, path, body.encode()) for name, (path, body, _) in PAST_A_LIMIT.items()}
        for junk in NOT_QUITE_JSON:
            costs[f"malformed {junk[:12]}"] = max(cost(server, path, junk) for path in ("/v1/nth/feat", "/graphql"))
        for name in sorted(costs, key=costs.get, reverse=True)[:8]:
            print(f"{costs[name]:6.1f} ms of CPU: {name}")
        cache.pause()
        calls = {"feat": {"rank": "Good"}, "save-character": {"sheet": {"name": "Kestrel"}}}
        waits = [(name, wait_ms(server, f"/v1/nth/{name}", body)) for _ in range(50) for name, body in calls.items()]
        for name in calls:
            times = [ms for each, ms in waits if each == name]
            print(f"Redis hung, {name}: median {median(times):.1f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
