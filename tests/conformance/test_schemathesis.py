import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from featroll import systems
from tests.support.servers import Process

CONFIG = Path(__file__).with_name("schemathesis.toml")
HOOKS = {"SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("schemathesis_hooks.py"))}
# Walking the boundary of every field takes minutes, so only CI does it.
PHASES = "examples,coverage,fuzzing" if os.environ.get("CI") else "examples,fuzzing"


@pytest.fixture(scope="module")
def server():
    with Process(access_log=False) as process:
        yield process


def schemathesis(folder, *arguments, **env):
    command = [Path(sys.executable).with_name("schemathesis"), "--no-color", "--config-file", CONFIG, "run", *arguments]
    run = subprocess.run(command, cwd=folder, env=os.environ | env, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-8000:] + run.stderr[-2000:]


def with_integer_ranks(schema):
    """REST takes an integer for a rank. The document says only `string`, since generators stumble on unions."""
    if schema.get("format") != "rank":
        return schema
    return {"anyOf": [schema, {"type": "integer"}]}


@pytest.mark.parametrize("tag", [*systems.NAMES, "batch"])
def test_rest_passes_every_check(server, tmp_path, tag):
    document = json.loads(server.client.get("/schema/openapi.json").text, object_hook=with_integer_ranks)
    (tmp_path / "openapi.json").write_text(json.dumps(document))
    schemathesis(
        tmp_path, "openapi.json", "--url", server.url, "--checks", "all", "--include-tag", tag, "--phases", PHASES
    )


def test_graphql_gives_no_server_error(server, tmp_path):
    schemathesis(tmp_path, f"{server.url}/graphql", "--checks", "not_a_bug", **HOOKS)
    assert "Internal error" not in server.log()
