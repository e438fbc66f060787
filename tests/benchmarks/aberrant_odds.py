"""Aberrant's odds queries at the cap of 200 dice. Nothing is cached, so each call does the whole calculation.

python -m tests.benchmarks.aberrant_odds
"""

import json
from statistics import median
from time import perf_counter

from featroll import Rules

RUNS = 50
WIDEST = {"again": 8, "rote": True}
TARGET = {"name": "Harbor Golem", "attributes": {"dexterity": 0, "wits": 0, "stamina": 100}, "size": 100}
ATTACK = {"kind": "ARMED", "attribute": 100, "skill": 100, "durability": 100, "target": {"sheet": TARGET}}
QUERIES = [
    *[
        (f"poolOdds, {again}-again{', rote' * rote}", "poolOdds", {"pool": 200, "again": again, "rote": rote})
        for rote in (False, True)
        for again in (10, 9, 8)
    ],
    ("attackOdds, 8-again, rote", "attackOdds", ATTACK | WIDEST),
    (
        "throwDistanceOdds, 8-again, rote",
        "throwDistanceOdds",
        {"megaStrength": 100, "athletics": 100, "objectSize": 0} | WIDEST,
    ),
]


def milliseconds(rules, operation, fields):
    started = perf_counter()
    result = rules.call(f"aberrant.{operation}", fields)
    json.dumps(result)
    elapsed = perf_counter() - started
    assert result["pool"] == 200
    return elapsed * 1000


def main():
    rules = Rules()
    rules.call("aberrant.tables")  # a server loads the game before its first request
    print(f"200 dice, from input to JSON text, in ms over {RUNS} runs. The first also builds the operation's models.")
    print(f"{'query':34}{'first':>8}{'median':>8}{'worst':>8}")
    for label, operation, fields in QUERIES:
        first, *times = (milliseconds(rules, operation, fields) for _ in range(RUNS + 1))
        print(f"{label:34}{first:8.1f}{median(times):8.1f}{max(times):8.1f}")


if __name__ == "__main__":
    main()
