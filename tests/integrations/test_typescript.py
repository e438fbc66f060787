"""The TypeScript example: generated from schema/, type-checked, and run against the service."""

import os
import subprocess

import pytest

from tests.scenes.playing import CASTS, FIGHTS
from tests.support.calls import call
from tests.support.programs import ROOT, npm_install, require
from tests.support.servers import serving

pytestmark = pytest.mark.long

EXAMPLE = ROOT / "integrations/typescript"


def npm_run(*arguments, **environment):
    command = [require("npm"), "run", "--silent", *map(str, arguments)]
    done = subprocess.run(command, cwd=EXAMPLE, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()


@pytest.fixture(scope="module")
def expected():
    npm_install(EXAMPLE)
    npm_run("build")
    chance = call("nth.featOdds", rank="Good", intensity="Good")["odds"]["success"]
    effect = call("nth.feat", rank="Remarkable", action="ATTACK", rolls=[100])["effect"]
    return [
        f"Chance of success: {chance}",
        f"Kestrel rolled 100: RED, {effect}",
        "INVALID_INPUT in rank: try Remarkable",
    ]


@pytest.mark.parametrize("example", ["rest", "graphql"])
def test_the_example_runs(example, expected, client):
    assert npm_run(example, str(client.base_url).rstrip("/")) == expected


@pytest.mark.parametrize("example", ["rest", "graphql"])
def test_the_example_sends_a_key(example, expected):
    with serving(api_keys=["open-sesame"]) as locked:
        assert npm_run(example, str(locked.base_url).rstrip("/"), API_KEY="open-sesame") == expected


@pytest.mark.parametrize("game", CASTS)
def test_the_fight_example_plays_any_game_to_its_end(game, expected, client):
    *events, last = npm_run("fight", str(client.base_url).rstrip("/"), FIGHTS / f"{game}.json")
    assert last in (f"Winner of the {game} fight: {side}" for side in ("heroes", "villains", "null"))
    assert len(events) > 8


def test_the_players_example_shows_a_villains_looks_and_not_their_points(expected, client):
    lines = npm_run("player", str(client.base_url).rstrip("/"), FIGHTS / "faserip.json", "heroes")
    assert lines[-1].startswith("Winner: ")
    looks = [line.split(": ")[1].split(",")[0] for line in lines if line.startswith("  Cinder Jack: ")]
    assert set(looks) <= {"UNHURT", "HURT", "BADLY_HURT", "DOWN"}
    assert len(looks) == sum(line.startswith("  Iron Heron: Health ") for line in lines)
    assert not any("Amazing" in line for line in lines)


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (EXAMPLE / "package-lock.json").read_text()
