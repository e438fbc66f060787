"""Apollo Client and urql from npm, set up by the code in the docs, against the service."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from featroll.runner.registry import find_operation, rulebook
from tests.support.calls import by_rest, call, whole_query
from tests.support.programs import ROOT, npm_install, require

HERE = Path(__file__).parent
PAGE = (ROOT / "docs/graphql-clients.md").read_text("utf-8")
APOLLO, MERGING, URQL, BATCHING = re.findall(r"```js\n(.*?)```", PAGE, re.DOTALL)
both_clients = pytest.mark.parametrize("setup", [APOLLO, URQL], ids=["apollo", "urql"])
DEBTS = "query($id: String!) { nthCharacter(input: {snapshot: $id}) { character {sheet {debts { debtId amount }}} } }"
SAVE = whole_query(find_operation("nth.saveCharacter")).replace(" id: ", " ")


def drive(client, setup, *rounds):
    """What a new client gives for each request. Its warnings are failures."""
    npm_install(HERE)
    service = f"const SERVICE = {json.dumps(str(client.base_url).rstrip('/'))};\n"
    job = {"setup": service + setup, "rounds": [each if type(each) is list else [each] for each in rounds]}
    command = [require("node"), "--conditions=development", HERE / "drive.js"]
    done = subprocess.run(command, input=json.dumps(job), capture_output=True, encoding="utf-8", timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def first_debt_read_again(client, setup):
    """Kestrel's debt from the cache, after Moth's debt with the same id was fetched."""
    asks = []
    for name, amount in (("Kestrel", "Good (25)"), ("Moth", "Excellent (35)")):
        saved = by_rest(client, "nth.saveCharacter", {"sheet": {"name": name, "debts": [{"amount": amount}]}})
        asks.append({"query": DEBTS, "variables": {"id": saved["character"]["snapshot"]}})
    *_, again = drive(client, setup, *asks, asks[0] | {"cached": True})
    (debt,) = again["nthCharacter"]["character"]["sheet"]["debts"]
    return debt["debtId"], debt["amount"]


@both_clients
def test_a_debt_stays_with_its_character(client, setup):
    assert first_debt_read_again(client, setup) == ("debt-1", "Good (25)")


@both_clients
def test_a_combatant_stays_with_their_scene(client, setup):
    start = "sceneStart(input: $%s) { scene { combatants { combatantId name } } }"
    query = f"mutation($a: SceneStartInput!, $b: SceneStartInput!) {{ a: {start % 'a'} b: {start % 'b'} }}"

    def fight(name):
        sheet = rulebook("faserip").sheet.example | {"name": name}
        return {"game": "faserip", "combatants": [{"id": n, "side": n, "character": {"sheet": sheet}} for n in "xy"]}

    (both,) = drive(client, setup, {"query": query, "variables": {"a": fight("Kestrel"), "b": fight("Moth")}})
    assert [both[key]["scene"]["combatants"][0]["name"] for key in "ab"] == ["Kestrel 1", "Moth 1"]


@both_clients
def test_a_table_stays_with_its_game(client, setup):
    nth, faserip = ({"query": f"{{ {game}Tables {{ tables {{ tableId source }} }} }}"} for game in ("nth", "faserip"))
    *_, again = drive(client, setup, nth, faserip, nth | {"cached": True})
    expected = [(table["id"], table["source"]) for table in call("nth.tables")["tables"]]
    assert [(table["tableId"], table["source"]) for table in again["nthTables"]["tables"]] == expected


@pytest.mark.parametrize("setup", [MERGING, URQL], ids=["apollo", "urql"])
def test_two_queries_for_one_result_both_stay_cached(client, setup):
    name, number = (
        {"query": f'{{ nthRank(input: {{rank: "Good (25)"}}) {{ rank {{ {field} }} }} }}'}
        for field in ("name", "number")
    )
    *_, first, second = drive(client, setup, name, number, name | {"cached": True}, number | {"cached": True})
    assert (first["nthRank"]["rank"]["name"], second["nthRank"]["rank"]["number"]) == ("Good", 25)


@both_clients
def test_a_hundred_fragments_on_one_object(client, setup):
    spreads = " ".join(f"...F{n}" for n in range(100))
    fragments = " ".join(f"fragment F{n} on NthRankResult {{ rank {{ name }} }}" for n in range(100))
    (answer,) = drive(client, setup, {"query": f'{{ nthRank(input: {{rank: "Good"}}) {{ {spreads} }} }} {fragments}'})
    assert answer["nthRank"]["rank"]["name"] == "Good"


@pytest.mark.parametrize("served", ["client", "strawberry_client"])
def test_a_returned_character_goes_back_in(request, served):
    """Apollo hands on every `__typename` that it asked for, and Graphcache none."""
    client, sheet = (
        request.getfixturevalue(served),
        {"name": "Kestrel", "attributes": {"agility": "Good"}, "debts": [{"id": "rent", "amount": "Good"}]},
    )
    (saved,) = drive(client, APOLLO, {"query": SAVE, "variables": {"input": {"sheet": sheet}}})
    character = saved["nthSaveCharacter"]["character"]
    assert character["sheet"]["debts"][0]["__typename"] == "NthDebt"
    assert character["sheet"]["debts"][0]["debtId"] == "rent"
    feat = 'mutation($who: NthCharacterInput) { nthFeat(input: {character: $who, ability: "agility"}) { summary } }'
    again, rolled = drive(
        client,
        APOLLO,
        {"query": SAVE, "variables": {"input": {"sheet": character["sheet"]}}},
        {"query": feat, "variables": {"who": character}},
    )
    assert again["nthSaveCharacter"]["character"]["document"] == character["document"]
    assert rolled["nthFeat"]["summary"].startswith("Kestrel's agility, Good (25)")


def feat(roll, rank="Good"):
    query = "mutation($input: NthFeatInput!) { nthFeat(input: $input) { roll } }"
    return {"query": query, "variables": {"input": {"rank": rank, "rolls": [roll]}}}


def test_a_batch_answers_each_request_in_its_place(client):
    *rolled, misspelt, invalid = drive(
        client, BATCHING, [*map(feat, range(1, 99)), feat(1, "Goood"), {"query": "{ nothing }"}]
    )
    assert [each["nthFeat"]["roll"] for each in rolled] == list(range(1, 99))
    assert "Goood" in misspelt["error"]
    assert "nothing" in invalid["error"]


def test_a_batch_past_the_limit_is_refused_whole(client):
    answers = drive(client, BATCHING.replace("batchMax: 100", "batchMax: 101"), [feat(50)] * 101)
    assert ["MAX_OPERATIONS" in each["error"] for each in answers] == [True] * 101


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (HERE / "package-lock.json").read_text()
