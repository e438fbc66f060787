"""Where a request's time goes, with no network: the best of many runs of each stage, in microseconds.

python -m tests.benchmarks.stages
"""

import asyncio
from contextlib import redirect_stderr
from functools import partial
from os import devnull
from pathlib import Path
from time import perf_counter

import orjson
import uvloop

from featroll.api.graphql.queries import prepare
from featroll.api.server import tuned_app
from featroll.core.budget import Budget
from featroll.core.dice import Cup
from featroll.core.judge import HouseRules, Judge
from featroll.core.validation import validate
from featroll.runner.house_rules import Houses
from featroll.runner.registry import find_operation
from featroll.runner.runner import Runner
from featroll.settings import Settings
from tests.benchmarks import loads

SETTINGS, FEAT, INPUTS = Settings(), find_operation("nth.feat"), loads.feats(100)


async def best(runs):
    """Each run's least time in microseconds. They take turns, so that a slow spell of the machine spares none."""
    times = {name: [] for name in runs}
    for _ in range(500):
        for name, run in runs.items():
            started = perf_counter()
            if asyncio.iscoroutine(outcome := run()):
                await outcome
            times[name].append(perf_counter() - started)
    return {name: min(each) * 1e6 for name, each in times.items()}


def sender(app, requests):
    bodies = [{"type": "http.request", "body": orjson.dumps(body)} for _, body in requests]
    headers = [(b"host", b"x"), (b"content-type", b"application/json"), (b"content-length", b"99")]
    scope = {"type": "http", "method": "POST", "path": requests[0][0], "headers": headers, "query_string": b""}

    async def send(message):
        assert message.get("status", 200) == 200

    async def receive(body):
        return body

    async def run():
        await asyncio.gather(*(app(dict(scope), partial(receive, body), send) for body in bodies))

    return run


async def main():
    app, house, budget = tuned_app(SETTINGS), HouseRules(), Budget(Settings(max_dice=10**9))
    runner = Runner(SETTINGS, Houses())
    _, body = loads.as_graphql(INPUTS)
    plan, raw = prepare(body["query"], None, SETTINGS).plan, orjson.dumps(body)
    calls, given = plan.calls(body["variables"]), [validate(FEAT.input, each) for each in INPUTS]
    for call, each in zip(calls, given, strict=True):
        call.answer = FEAT.rule(each, Judge(Cup(), house, {}, budget, runner))
    answer = [call.root.project(call.answer) for call in calls]
    stages = {
        "parse the JSON": lambda: orjson.loads(raw),
        "check the variables": lambda: plan.calls(body["variables"]),
        "validate the input": lambda: [validate(FEAT.input, each) for each in INPUTS],
        "run the rule": lambda: [FEAT.rule(each, Judge(Cup(), house, {}, budget, runner)) for each in given],
        "project the result": lambda: [call.root.project(call.answer) for call in calls],
        "write the JSON": lambda: orjson.dumps(answer),
    }
    for transport, form in (("GraphQL", loads.as_graphql), ("REST", loads.as_rest)):
        for size in (1, 100):
            requests = [form(group) for group in loads.grouped(INPUTS, size)]
            stages[f"the whole app, {transport}, {size} a request"] = sender(app, requests)
    print("| stage | µs a FEAT |\n| --- | --- |")
    for name, time in (await best(stages)).items():
        print(f"| {name} | {time / len(INPUTS):.1f} |")
    await app.close()


if __name__ == "__main__":
    with Path(devnull).open("w") as nowhere, redirect_stderr(nowhere):  # the access log is on, as shipped
        uvloop.run(main())
