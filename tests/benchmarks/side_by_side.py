"""featroll beside other GraphQL servers, each on one core and doing the same FEAT.

python -m tests.benchmarks.side_by_side [--rounds 15] [--seconds 2] [--only NAME ...]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from tests.benchmarks import loads
from tests.benchmarks.measuring import SERVER_CORE, hardware, memory_mb, write_load, wrk
from tests.support.calls import call
from tests.support.programs import eventually, free_port, listening, npm_install, require
from tests.support.servers import Process, RedisServer, client_for, environment

PEERS = Path(__file__).with_name("peers")
UVICORN = [sys.executable, "-m", "uvicorn", "--lifespan", "off", "--log-level", "error", "--no-access-log"]
UVICORN += ["--no-server-header", "--no-proxy-headers", "--app-dir", str(PEERS)]
BARE, GRAPHQL, REST = "bare ASGI", "featroll GraphQL", "featroll REST"
ONE, SNAPSHOT, HUNDRED = "one FEAT", "on a snapshot", "100 FEATs"
COMMANDS = {
    BARE: [*UVICORN, "bare:app"],
    "stock Strawberry": [*UVICORN, "stock_strawberry:app"],
    "Apollo Server": ["node", "apollo.js"],
    "GraphQL Yoga": ["node", "yoga.js"],
    "Mercurius JIT": ["node", "mercurius.js"],
}


@contextmanager
def peer(command, **variables):
    port = free_port()
    env = environment() | variables | {"PORT": str(port), "UVICORN_PORT": str(port), "NODE_ENV": "production"}
    with subprocess.Popen([*SERVER_CORE, *command], cwd=PEERS, env=env) as process:
        try:
            eventually(lambda: listening(port) or process.poll() is not None, 60)
            assert process.poll() is None, f"{command[-1]} did not start"
            yield port, process.pid
        finally:
            process.kill()


def assert_same_answers(servers, inputs):
    """Given the same dice, every GraphQL server must give featroll's answer, field for field."""
    path, body = loads.as_graphql([each | {"rolls": [1 + n % 100]} for n, each in enumerate(inputs)])
    answers = {}
    for name, (port, _) in servers.items():
        if not name.startswith((BARE, REST)):
            with client_for(port) as client:
                answers[name] = client.post(path, json=body).json()
    assert "errors" not in answers[GRAPHQL]
    assert [name for name, answer in answers.items() if answer != answers[GRAPHQL]] == []


def start_servers(stack, folder, only):
    cache = stack.enter_context(RedisServer())
    os.sched_setaffinity(cache.process.pid, {1})
    ours = stack.enter_context(Process(SERVER_CORE, redis_url=cache.url))
    servers = dict.fromkeys((GRAPHQL, REST), (ours.port, ours.process.pid))
    tables = {"ranks": call("nth.ranks")["ranks"], "columns": call("nth.universalTable")["columns"]}
    (folder / "tables.json").write_text(json.dumps(tables))
    for name, command in COMMANDS.items():
        if name == BARE or only is None or name in only:
            servers[name] = stack.enter_context(peer(command, TABLES=str(folder / "tables.json"), REDIS_URL=cache.url))
    saved = [ours.client.post("/v1/nth/save-character", json={"sheet": each}).json() for each in loads.sheets(50)]
    return servers, [each["character"] for each in saved]


def plan_runs(servers, characters, folder):
    plain, on_snapshots = loads.feats(5000), loads.feats_on(characters, 5000)
    assert_same_answers(servers, plain[:50] + on_snapshots[:50])
    runs = {}
    for load, inputs, size in ((ONE, plain, 1), (SNAPSHOT, on_snapshots, 1), (HUNDRED, plain, 100)):
        for name, (port, _) in servers.items():
            if name != BARE or load == ONE:
                file, form = folder / f"{name} {load}", loads.as_rest if name.startswith(REST) else loads.as_graphql
                path = write_load(file, [form(group) for group in loads.grouped(inputs, size)])
                runs[name, load] = (f"http://127.0.0.1:{port}", path, file, 0 if name == BARE else size)
    return runs


def report(figures, servers):
    def rate(name, load):
        return median(each[0] for each in figures[name, load])

    def ratio(top, bottom):
        """Round by round, so that a slow spell of the machine touches both."""
        return median(a[0] / b[0] for a, b in zip(figures[top], figures[bottom], strict=True))

    def cell(name, load):
        if (name, load) not in figures:
            return ""
        return f"{rate(name, load):,.0f} ({median(each[1] for each in figures[name, load]):.1f})"

    print(f"Requests a second (p99 in ms), medians. {hardware()}.\n")
    print(f"| server | {ONE} | share of bare | {SNAPSHOT} | {HUNDRED} | MB |\n|{' --- |' * 6}")
    for name in sorted(servers, key=lambda name: -rate(name, ONE)):
        share, memory = ratio((name, ONE), (BARE, ONE)), memory_mb(servers[name][1])
        cells = (name, cell(name, ONE), f"{share:.2f}", cell(name, SNAPSHOT), cell(name, HUNDRED), f"{memory:.0f}")
        print(f"| {' | '.join(cells)} |")
    for name in [name for name in servers if name not in COMMANDS]:
        print(f"\n{name}: a snapshot runs at {ratio((name, SNAPSHOT), (name, ONE)):.2f} of a plain FEAT,", end=" ")
        print(f"and 100 FEATs at {100 * ratio((name, HUNDRED), (name, ONE)):.1f} times the single rate per FEAT.")
    for name in [name for name in COMMANDS if name in servers and name != BARE]:
        one, hundred = (ratio((GRAPHQL, load), (name, load)) for load in (ONE, HUNDRED))
        print(f"{GRAPHQL} is {one:.2f} times {name} for {ONE}, and {hundred:.2f} times for {HUNDRED}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--seconds", type=int, default=2)
    parser.add_argument("--only", nargs="*", choices=COMMANDS, help="the peers to run, besides bare ASGI")
    options = parser.parse_args()
    require("node")
    npm_install(PEERS)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        servers, characters = start_servers(stack, folder, options.only)
        runs, figures = plan_runs(servers, characters, folder), defaultdict(list)
        for round_ in range(options.rounds + 1):
            for key, run in runs.items():
                measured = wrk(*run, options.seconds)
                if round_:  # the first only warms caches and JITs
                    figures[key].append(measured)
        report(figures, servers)


if __name__ == "__main__":
    main()
