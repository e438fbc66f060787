"""The forms that are built from the schema, and the calls copied from them."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from featroll.runner.registry import all_rulebooks
from tests.console.visitor import PHONE
from tests.support.programs import require

pytestmark = pytest.mark.long

SYSTEMS = {system.name: system for system in all_rulebooks()}
FILLED_IN = (
    """[...document.querySelectorAll("main :is(input[type=text], textarea)")].flatMap((box) => box.value || [])"""
)
# A camelCase name, raw JSON, or a chance as a fraction.
API_WORDS = re.compile(r'\b[a-z]+[A-Z][a-z]+\b|\{"|(?:ODDS|CHANCE|SUCCESS|GREEN)\s+0\.\d')

# One trip to the browser for each operation, where a locator for each step would take minutes in all.
RUN_AND_COPY = """async (dice) => {
    const seen = async (selector) => {
        while (!document.querySelector(selector)) await new Promise((resolve) => setTimeout(resolve, 5));
        return document.querySelector(selector);
    };
    const copy = (what) => {
        document.querySelector(`[aria-label="Copy as ${what}"]`).click();
        return document.querySelector(".copier pre").textContent;
    };
    const labeled = (tag, text) => [...document.querySelectorAll(tag)].find((each) => each.textContent === text);
    labeled("button", "Example").click();
    for (const [title, text] of Object.entries(dice)) {
        const { control } = labeled("label", title);
        if (control.value) return [`${title} is preset`];
        control.value = text;
    }
    document.querySelector("button.primary").click();
    const shown = await seen(".summary, [role=alert]");
    if (shown.role) return [shown.textContent];
    const words = document.querySelector("main .columns").innerText;
    return [shown.textContent, words, ...["result JSON", "curl", "GraphQL"].map(copy)];
}"""


def without_sheets(value):
    """A result as the copied GraphQL selects it: a character is its snapshot and its document."""
    if isinstance(value, list):
        return [without_sheets(item) for item in value]
    if not isinstance(value, dict):
        return value
    left_out = ("sheet", "status") if "document" in value else ()
    return {key: without_sheets(item) for key, item in value.items() if key not in left_out}


@pytest.mark.parametrize("game", SYSTEMS)
def test_every_form_runs_its_example_on_a_phone_and_its_copies_run_too(visit, client, game):
    require("curl")
    operations = SYSTEMS[game].operations
    client.post(operations["saveCharacter"].path, json=operations["saveCharacter"].example).raise_for_status()
    judge = visit(game, **PHONE)
    for name, operation in operations.items():
        # An empty box of dice means that the service rolls, so the form has no way to send an empty list of them.
        example = {key: value for key, value in operation.example.items() if (key, value) != ("rolls", [])}
        expected = client.post(operation.path, json=example).json()
        dice = {"Your own dice": " ".join(map(str, example["rolls"]))} if "rolls" in example else {}
        dice |= {"Seed": example["seed"]} if "seed" in example else {}
        judge.go(f"{game}/operations/{name}")
        assert judge.page.evaluate(FILLED_IN) == [], name
        summary, *copies = judge.page.evaluate(RUN_AND_COPY, dice)
        assert summary == expected["summary"], name
        words, result, curl, graphql = copies
        assert json.loads(result) == expected, name
        assert name == "tables" or API_WORDS.findall(words) == [], name
        if expected.get("dice", {}).get("source") == "RANDOM":  # it rolled nothing, and its copy says so
            expected = client.post(operation.path, json=operation.example).json()
        assert json.loads(subprocess.run(["sh", "-c", curl], capture_output=True, check=True).stdout) == expected, name
        aliased = re.sub(r"\b(table|entry)Id\b(?!:)|\bdebtId(?= label| amount)", r"id: \g<0>", graphql)
        answer = client.post("/graphql", json={"query": aliased}).json()
        assert answer == {"data": {operation.field: without_sheets(expected)}}, name
        assert judge.sideways_scroll == 0, name


@pytest.mark.parametrize(("game", "slug"), [("hero", "attack"), ("aberrant", "pool"), ("vv", "check")])
def test_other_games_open_on_their_main_roll(visit, game, slug):
    judge = visit(game)
    assert judge.page.evaluate(FILLED_IN) == []
    judge.press("Example")
    with judge.page.expect_response(f"**/v1/{game}/{slug}") as rolled:
        judge.press("Roll")
    answer = rolled.value.json()
    assert answer["dice"]["source"] == "RANDOM"
    expect(judge.card("Result")).to_contain_text(answer["summary"])

    require("curl")
    printed = subprocess.run(["sh", "-c", judge.copy("curl")], capture_output=True, check=True).stdout
    (answered,) = judge.server.post("/graphql", json={"query": judge.copy("GraphQL")}).json()["data"].values()
    for copied in (json.loads(printed), answered):
        assert (copied["summary"], copied["dice"]["rolls"]) == (answer["summary"], answer["dice"]["rolls"])


def test_a_list_grows_and_shrinks(visit):
    judge = visit("nth/operations/price")
    for number, rank in enumerate(["Good", "Poor", "Amazing"], 1):
        judge.press("Add to ranks")
        judge.fill({f"Ranks {number}": rank})
    judge.press("Remove Ranks 2")
    with judge.page.expect_response("**/v1/nth/price") as priced:
        judge.press("Run")
    assert priced.value.request.post_data_json == {"ranks": ["Good", "Amazing"]}
    assert priced.value.ok


def test_a_refusal_uses_the_forms_own_words(visit):
    judge = visit("hero/operations/attack")
    judge.page.get_by_text("More options").click()
    judge.fill({"OCV": "8", "DCV": "6", "Range inches": "7", "Range meters": "14"})
    judge.press("Run")
    expect(judge.page.get_by_role("alert")).to_contain_text("Give only one of “Range inches” or “Range meters”")
    judge.fill({"Range inches": "", "Range meters": "", "Your own dice": "3"})
    judge.press("Run")
    expect(judge.page.get_by_role("alert")).to_contain_text("Roll 2d6 more")
    judge.fill({"DCV": "8", "Your own dice": "3 3 3"})
    judge.press("Run")
    expect(judge.card("Result")).to_contain_text("Odds62.5%")


@pytest.mark.parametrize(
    ("pool", "dice", "marked"), [("4", "0 7 8 1 9", ["10", "8", "9"]), ("0", "0 9", ["10"])], ids=["pool", "chance die"]
)
def test_aberrants_successful_dice_are_marked(visit, pool, dice, marked):
    judge = visit("aberrant")
    judge.fill({"Pool": pool, "Your own dice": dice})
    judge.press("Roll")
    expect(judge.page.get_by_role("img", name="a success")).to_have_text(marked)
