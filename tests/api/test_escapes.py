"""What the service gave goes back in, however the client's JSON library escapes it."""

import json
import re

import pytest

from featroll.runner.registry import find_operation, rulebook
from tests.support.calls import call, whole_query


def like_dotnet(value):
    """System.Text.Json writes six bytes for a quote, a `<` and every letter outside ASCII. Go does so for a `<`."""
    return re.sub(r"\\.", lambda escape: escape[0].replace('"', "u0022"), json.dumps(value)).replace("<", r"\u003C")


@pytest.fixture(params=["rest", "batch", "plans", "strawberry"])
def send(request, client, strawberry_client):
    def post(served, path, body):
        return served.post(path, content=like_dotnet(body), headers={"Content-Type": "application/json"}).json()

    def by_route(name, **fields):
        operation = find_operation(name)
        if request.param == "rest":
            return post(client, operation.path, fields)
        if request.param == "batch":
            return post(client, "/v1/batch", {"calls": [{"op": name, "input": fields}]})["results"][0]["result"]
        body = {"variables": {"input": fields}, "query": whole_query(operation)}
        answer = post(client if request.param == "plans" else strawberry_client, "/graphql", body)
        assert "errors" not in answer
        return answer["data"][operation.field]

    return by_route


def character(notes):
    """One that comes as both a sheet and a document, as a returned one does."""
    return call("faserip.saveCharacter", sheet=rulebook("faserip").sheet.example | {"notes": notes})["character"]


@pytest.mark.parametrize(("letter", "count"), [("Ж", 10), ('"', 25), ("<", 50)])
def test_a_scene_of_sheets_with_full_notes_starts_and_goes_on(send, letter, count):
    noted = character(letter * 20_000)
    combatants = [{"id": f"c{n}", "side": "ab"[n % 2], "character": noted} for n in range(count)]
    scene = send("scene.start", combatants=combatants, seed="1")["scene"]
    option = scene["prompt"]["options"][0]["id"]
    scene = send("scene.act", scene={"document": scene["document"]}, option=option, seed="2")["scene"]
    notes = [json.loads(each["character"]["document"])["sheet"]["notes"] for each in scene["combatants"]]
    assert notes == [letter * 20_000] * count


def test_a_chat_line_takes_twenty_such_sheets(send):
    assert send("chat.roll", text="agility", characters=[character("Ж" * 20_000)] * 20, rolls=[100])["color"] == "RED"


def test_any_other_operation_takes_its_characters(send):
    noted = character("\U0001f985" * 15_000)
    assert send("faserip.feat", character=noted, ability="agility", rolls=[100])["color"] == "RED"
    assert send("faserip.attack", attacker=noted, target=noted, seed="1")["summary"]
