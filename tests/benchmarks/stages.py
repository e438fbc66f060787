"""Where a request's time goes, with no network: the best of many runs of each stage, in microseconds.

python -m tests.benchmarks.stages
"""

import asyncio
import gc
from contextlib import redirect_stderr
from os import devnull
from pathlib import Path
from time import perf_counter

import orjson

from featroll.api.app import App
from featroll.api.graphql.queries import prepare
from featroll.core.dice import Cup
from featroll.core.judge import Budget, HouseRules, Judge
from featroll.core.validation import validate
from featroll.runner.registry import find_operation
from featroll.settings import Settings
from tests.benchmarks import loads

SETTINGS, FEAT, INPUTS = Settings(), find_operation("nth.feat"), loads.feats(100)


async def best(run, count):
    times = []
    for _ in range(150):
        started = perf_counter()
        if asyncio.iscoroutine(outcome := run()):
            await outcome
        times.append(perf_counter() - started)
    return min(times) / count * 1e6


def sender(app, requests):
    bodies = [{"body": orjson.dumps(body)} for _, body in requests]
    headers = [(b"host", b"x"), (b"content-type", b"application/json"), (b"content-length", b"99")]
    scope = {"type": "http", "method": "POST", "path": requests[0][0], "headers": headers, "query_string": b""}

    async def send(message):
        assert message.get("status", 200) == 200

    async def run():
        for body in bodies:

            async def receive(body=body):
                return body

            await app(scope, receive, send)
        await asyncio.sleep(0)  # the access log writes from the event loop

    return run


async def main():
    app, house, budget = App(SETTINGS), HouseRules(), Budget(Settings(max_dice=10**9))
    gc.freeze()
    _, body = loads.as_graphql(INPUTS)
    plan, raw = prepare(body["query"], None, SETTINGS).plan, orjson.dumps(body)
    calls, given = plan.calls(body["variables"]), [validate(FEAT.input, each) for each in INPUTS]
    for call, each in zip(calls, given, strict=True):
        call.outcome = FEAT.rule(each, Judge(Cup(), house, {}, budget))
    answer = plan.answer(calls)
    stages = {
        "parse the JSON": lambda: orjson.loads(raw),
        "check the variables": lambda: plan.calls(body["variables"]),
        "validate the input": lambda: [validate(FEAT.input, each) for each in INPUTS],
        "run the rule": lambda: [FEAT.rule(each, Judge(Cup(), house, {}, budget)) for each in given],
        "project the result": lambda: plan.answer(calls),
        "write the JSON": lambda: orjson.dumps(answer),
    }
    print("| stage | µs a FEAT |\n| --- | --- |")
    for name, run in stages.items():
        print(f"| {name} | {await best(run, 100):.1f} |")
    for transport, form in (("GraphQL", loads.as_graphql), ("REST", loads.as_rest)):
        for size in (1, 100):
            run = sender(app, [form(group) for group in loads.grouped(INPUTS, size)])
            print(f"| the whole app, {transport}, {size} a request | {await best(run, 100):.1f} |")
    await app.close()


if __name__ == "__main__":
    with Path(devnull).open("w") as nowhere, redirect_stderr(nowhere):  # the access log is on, as shipped
        asyncio.run(main())
