"""How long a command takes from start to finish. A roll must take under a second."""

import shlex
import subprocess
import sys
from statistics import median
from time import perf_counter

from featroll.cli.flags import as_arguments
from featroll.runner.registry import all_systems
from tests.support.servers import Process, environment

RUNS = 15


def measure(label, arguments):
    seconds = []
    for _ in range(RUNS + 1):
        started = perf_counter()
        subprocess.run([sys.executable, *arguments], env=environment(), stdout=subprocess.DEVNULL, check=True)
        seconds.append(perf_counter() - started)
    del seconds[0]  # it may have compiled bytecode
    print(f"{label:44} {median(seconds) * 1000:6.0f} ms {max(seconds) * 1000:6.0f} ms", flush=True)


def main():
    print(f"{f'{RUNS} runs each':44} {'median':>9} {'slowest':>9}")
    measure("Python alone", ["-c", "pass"])
    for line in ("--version", "--help", "nth universal-table"):
        measure(f"featroll {line}", ["-m", "featroll", *shlex.split(line)])
    for system in all_systems():
        rolling = [operation for operation in system.operations.values() if operation.rolls]
        roll = system.operations.get("feat", rolling[0])
        words = [system.name, roll.slug, *as_arguments(roll, roll.example)]
        measure(f"featroll {system.name} {roll.slug}", ["-m", "featroll", *words])
    with Process(access_log=False) as server:
        measure("featroll nth feat --url", ["-m", "featroll", "nth", "feat", "--rank", "Good", "--url", server.url])


if __name__ == "__main__":
    main()
