"""HERO's odds queries at the cap of 200 dice. The slowest must take under 100 ms. Nothing in them is cached."""

from statistics import median
from time import perf_counter

from featroll import Rules

RUNS = 25
VICTIM = {"defense": 30, "resistantDefense": 15, "constitution": 600, "currentStun": 900}
KNOCKBACK = {"knockback": True, "knockbackConditions": ["MARTIAL", "UNDERWATER", "CLINGING"]}
MINDS = {"damage": "199½d6", "ego": 30, "targetEgo": 20}
QUERIES = {
    "to hit": ("attackOdds", {"ocv": 9, "dcv": 7, "rangeInches": 40}),
    "12d6 normal": ("damageOdds", {"damage": "12d6", "defense": 20, "constitution": 23}),
    "200d6 normal, knockback": ("damageOdds", {"damage": "200d6", **VICTIM, **KNOCKBACK}),
    "199½d6+1 killing": ("damageOdds", {"damage": "199½d6+1", "kind": "KILLING", **VICTIM}),
    "199½d6+1 killing, knockback": ("damageOdds", {"damage": "199½d6+1", "kind": "KILLING", **VICTIM, **KNOCKBACK}),
    "199½d6 EGO Attack": (
        "mentalAttackOdds",
        {"power": "EGO Attack", **MINDS, "mentalDefense": 9, "constitution": 600},
    ),
    "199½d6 rescue": ("freeVictimOdds", {"power": "Mind Control", **MINDS, "originalRoll": 700}),
    "199½d6 Drain of END": ("adjustmentOdds", {"power": "Drain", "damage": "199½d6", "trait": "END"}),
}


def main():
    rules = Rules()
    print(f"{f'{RUNS} runs each':32} {'median':>10} {'slowest':>10}")
    for label, (operation, fields) in QUERIES.items():
        seconds = []
        for _ in range(RUNS + 1):
            started = perf_counter()
            rules.call(f"hero.{operation}", fields)
            seconds.append(perf_counter() - started)
        del seconds[0]  # it loaded the game and built its models
        print(f"{label:32} {median(seconds) * 1000:7.1f} ms {max(seconds) * 1000:7.1f} ms", flush=True)


if __name__ == "__main__":
    main()
