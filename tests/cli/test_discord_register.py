"""`featroll discord register`, always against a stand-in on loopback."""

import pytest
from starlette.applications import Starlette
from starlette.responses import JSONResponse, RedirectResponse
from starlette.routing import Route

from tests.support.discord import USER_AGENT, check_commands
from tests.support.servers import serving

TOKEN = "invented.token"


@pytest.fixture
def discord(featroll, monkeypatch):
    """Runs the command against the stand-in. `installed` has each list of commands that it took."""
    installed = []

    async def commands(request):
        if request.headers["authorization"] != f"Bot {TOKEN}":
            return JSONResponse({"message": "401: Unauthorized"}, 401)
        if request.path_params["id"] != "42":
            return RedirectResponse("/api/v10/applications/42/commands")
        assert USER_AGENT.match(request.headers["user-agent"])
        installed.append(await request.json())
        check_commands(installed[-1])
        return JSONResponse(installed[-1])

    monkeypatch.setenv("FEATROLL_DISCORD_TOKEN", TOKEN + "\n")
    with serving(
        host_app=Starlette(routes=[Route("/api/v10/applications/{id}/commands", commands, methods=["PUT"])])
    ) as api:

        def register(flags):
            return featroll(f"discord register --api-url http://127.0.0.1:{api.base_url.port}/api/v10 {flags}")

        register.installed = installed
        yield register


def test_it_installs_the_commands(discord):
    ran = discord("--application-id 42")
    assert (ran.status, ran.err) == (0, "")
    assert "client_id=42&scope=applications.commands" in ran.out
    ((command, fight, hero),) = discord.installed
    assert (fight["name"], hero["name"]) == ("fight", "hero")
    text, game, secret = command["options"]
    assert [each["name"] for each in (command, text, game, secret)] == ["roll", "text", "game", "secret"]
    assert all(0 < len(each["description"]) <= 100 for each in (command, text, game, secret))
    assert (text["required"], text["autocomplete"], secret["type"]) == (True, True, 5)
    assert {"nth", "faserip", "hero", "aberrant", "vv"} <= {choice["value"] for choice in game["choices"]}


def test_each_fault_is_named_and_the_token_never_shown(discord, monkeypatch):
    assert "--application-id" in discord("").err
    assert "status 307" in discord("--application-id 7").err
    monkeypatch.setenv("FEATROLL_DISCORD_TOKEN", "wrong.secret")
    ran = discord("--application-id 42")
    assert (ran.status, "page Bot" in ran.err, "wrong.secret" in ran.err) == (1, True, False)
    monkeypatch.delenv("FEATROLL_DISCORD_TOKEN")
    assert "Set FEATROLL_DISCORD_TOKEN" in discord("--application-id 42").err
    assert discord.installed == []
