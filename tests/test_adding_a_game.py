"""The tutorial's own code blocks, dropped into a copy of the project with no other edit."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.support import servers
from tests.support.calls import assert_has
from tests.support.programs import ROOT

PAGE = (ROOT / "docs/adding-a-game.md").read_text("utf-8")
FILES = dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = tmp_path_factory.mktemp("project")
    for folder in ("service", "tests"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "pyproject.toml", copy)
    for name, text in FILES.items():
        path = copy / name
        assert not path.exists(), f"the tutorial edits {name}"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
    return copy


@pytest.fixture(autouse=True)
def _run_the_copy(project, monkeypatch):
    monkeypatch.setattr(servers, "ROOT", project)


def test_the_game_is_served_over_rest_and_graphql():
    path, body = re.search(r"curl -s localhost:8000(\S+).*?-d '(.*?)'", PAGE, re.DOTALL).groups()
    (mutation,) = re.findall(r"```graphql\n(.*?)```", PAGE, re.DOTALL)
    expected = {"total": 6, "success": True}
    with servers.Process() as served:
        client = served.client
        assert_has(client.post(path, json=json.loads(body)).json(), expected)
        assert client.post("/graphql", json={"query": mutation}).json() == {"data": {"caperPullStunt": expected}}
        assert path in client.get("/schema/openapi.json").json()["paths"]
        assert [table["id"] for table in client.get("/v1/caper/tables").json()["tables"]] == ["risks"]
        saved = client.post("/v1/caper/save-character", json={"sheet": {"name": "Wren", "nerve": 5}}).json()
        stunt = {"risk": "SAFE", "character": {"snapshot": saved["character"]["snapshot"]}, "rolls": [1]}
        assert_has(client.post(path, json=stunt).json(), expected)


def test_the_game_passes_its_case_and_the_tests_that_every_game_gets(project):
    shared = ["tests/test_cases.py", "tests/test_operations.py", "tests/test_stored_formats.py"]
    command = [sys.executable, "-m", "pytest", "-v", "-k", "caper", *shared]
    run = subprocess.run(command, cwd=project, env=servers.environment(), capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stdout + run.stderr
    assert all(re.search(rf"{file}::.*caper.* PASSED", run.stdout) for file in shared), run.stdout
