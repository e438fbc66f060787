"""The requests that the benchmarks send. All are seeded, and all stay on the Universal Table."""

import random

from featroll.systems.nth.ranks import RANKS

FIELDS = "color success roll column thresholds { blue green yellow red } odds { success } summary steps caveats"
ONE = f"mutation($input: NthFeatInput!) {{ nthFeat(input: $input) {{ {FIELDS} }} }}"
ATTRIBUTES = ("fighting", "agility", "might", "endurance", "shoot", "will", "observe", "reason", "cunning")


def _spelt(chance, index):
    rank = RANKS[index]
    return chance.choice([rank.name, rank.abbreviation.lower(), f"{rank.abbreviation} ({rank.number + 1})"])


def _against(chance, index):
    return {"intensity": _spelt(chance, index + chance.randint(-6, 6)), "columnShift": chance.randint(-2, 2)}


def feats(count):
    chance = random.Random(1)
    indexes = [chance.randint(7, 21) for _ in range(count)]
    return [{"rank": _spelt(chance, index)} | _against(chance, index) for index in indexes]


def sheets(count):
    chance = random.Random(2)
    return [
        {
            "name": f"Kestrel {number}",
            "attributes": {name: RANKS[chance.randint(7, 21)].name for name in ATTRIBUTES},
            "resources": "Good",
            "powers": [{"name": name, "rank": "Amazing"} for name in ("Flight", "Wind Control", "Keen Sight")],
            "distinctions": ["Never lands twice in one place"],
        }
        for number in range(count)
    ]


def feats_on(characters, count):
    chance = random.Random(3)
    picks = [(chance.choice(characters), chance.choice(ATTRIBUTES)) for _ in range(count)]
    return [
        {"character": {"snapshot": character["snapshot"]}, "ability": ability}
        | _against(chance, RANKS.parse(character["sheet"]["attributes"][ability]).index)
        for character, ability in picks
    ]


def as_graphql(inputs):
    if len(inputs) == 1:
        return "/graphql", {"query": ONE, "variables": {"input": inputs[0]}}
    variables = {f"i{number}": each for number, each in enumerate(inputs)}
    declared = " ".join(f"${name}: NthFeatInput!" for name in variables)
    calls = " ".join(f"{name}: nthFeat(input: ${name}) {{ ...F }}" for name in variables)
    query = f"mutation({declared}) {{ {calls} }} fragment F on NthFeatResult {{ {FIELDS} }}"
    return "/graphql", {"query": query, "variables": variables}


def as_rest(inputs):
    if len(inputs) == 1:
        return "/v1/nth/feat", inputs[0]
    return "/v1/batch", {"calls": [{"op": "nth.feat", "input": each} for each in inputs]}


def grouped(inputs, size):
    return [inputs[start : start + size] for start in range(0, len(inputs), size)]
