import json
import subprocess

import pytest
from playwright.sync_api import expect

from tests.console.visitor import PHONE
from tests.support.programs import ROOT, require

MARKUP = """<img src=x onerror="alert(1)"><b>O'Hara</b> `id` $(id) &amp;"""


def buy(judge, values):
    judge.fill(values, judge.card("Buy something"))
    judge.press("Buy")


def pay(judge, item, die):
    judge.fill({"Your own d100": die}, judge.card(f"Debt: {item}"))
    judge.press("Pay")


def test_a_character_buys_things_and_pays_off_a_debt(visit):
    judge = visit()
    judge.keep_example("nth", Resources="Incredible")
    buy(judge, {"Item": "Jammer", "Cost": "Good", "Your own d100": "50"})
    expect(judge.card("Sheet")).to_contain_text("ResourcesGreat (30)")
    judge.press("Undo", judge.card("Result"))
    expect(judge.card("Sheet")).not_to_contain_text("ResourcesGreat (30)")
    buy(judge, {"Item": "Jet", "Cost": "Excellent", "On credit": True})
    expect(judge.card("Debt: Jet")).to_contain_text("1 of 1 payment left")

    judge.page.reload()
    judge.fill({"Payments": "2"}, judge.card("Debt: Jet"))
    expect(judge.card("Debt: Jet")).to_contain_text("2 payments at Good (25)")
    pay(judge, "Jet", "1")
    expect(judge.card("Result")).to_contain_text("misses a payment")
    pay(judge, "Jet", "90")
    expect(judge.card("Debt: Jet")).to_contain_text("1 of 2 payments left")
    pay(judge, "Jet", "90")
    expect(judge.card("Result")).to_contain_text("the debt is settled")
    expect(judge.card("Debt: Jet")).to_have_count(0)
    (sheet,) = judge.kept_sheets("nth")
    assert (sheet["resources"], sheet.get("debts")) == ("Incredible (55)", None)


def test_an_advanced_set_character_repays_a_loan(visit):
    judge = visit()
    judge.keep_example("faserip", Resources="Poor")
    buy(judge, {"Item": "Van", "Cost": "Amazing"})
    expect(judge.card("Result")).to_contain_text("cannot reach above Resources")
    buy(judge, {"Item": "Radio", "Cost": "Feeble", "On credit": True})
    expect(judge.card("Debt: Radio")).to_contain_text("2 monthly payments")
    pay(judge, "Radio", "99")
    expect(judge.card("Debt: Radio")).to_contain_text("1 of 2 payments left")
    pay(judge, "Radio", "99")
    expect(judge.card("Result")).to_contain_text("the loan is repaid")
    assert "debts" not in judge.kept_sheets("faserip")[0]


def test_a_kept_character_makes_feats_moves_and_throws(visit):
    judge = visit()
    judge.keep_example("faserip", Name="Tin Sentry", Karma="40")
    judge.press("Fire Generation")
    expect(judge.field("Rank")).to_be_hidden()
    judge.fill({"Karma": "15", "Your own d100": "50"})
    judge.press("Roll")
    assert judge.lit_cell[::2] == ["Am", "Yellow, rolled 65"]
    assert judge.kept_sheets("faserip")[0]["karma"] == 25
    judge.go("faserip/movement")
    judge.fill({"Character": "Tin Sentry"}, judge.card("Throw"))
    expect(judge.card("Throw")).to_contain_text("Tin Sentry")
    expect(judge.card("Throw")).to_contain_text("Yards220")


def test_a_sheet_is_written_mended_downloaded_deleted_and_opened(visit, tmp_path):
    judge = visit("nth/characters")
    judge.fill({"Name": "Marsh Light"})
    judge.press("Add to powers")
    power = judge.page.get_by_role("group", name="Powers 1")
    judge.fill({"Name": "Glow", "Rank": "Dazzling"}, power)
    judge.press("Keep character")
    expect(judge.field("Rank", power)).to_have_attribute("aria-invalid", "true")
    judge.fill({"Rank": "Good"}, power)
    judge.press("Keep character")
    judge.press("Edit")
    judge.fill({"Drama points": "3"})
    judge.press("Keep character")
    with judge.page.expect_download() as download:
        judge.press("Download")
    sheet = {"name": "Marsh Light", "dramaPoints": 3, "powers": [{"name": "Glow", "rank": "Good (25)"}]}
    assert judge.kept_sheets("nth") == [sheet]

    judge.page.once("dialog", lambda dialog: dialog.accept())
    judge.press("Delete")
    assert judge.kept_sheets("nth") == []
    (tmp_path / "newer.json").write_text(json.dumps({"format": 99, "system": "nth", "sheet": sheet}))
    judge.field("A sheet, a backup or a roster").set_input_files(tmp_path / "newer.json")
    expect(judge.page.get_by_role("alert")).to_contain_text("reads formats up to")
    judge.field("A sheet, a backup or a roster").set_input_files(download.value.path())
    judge.page.get_by_role("link", name="Open the sheet").click()
    expect(judge.card("Sheet")).to_contain_text("Glow")
    assert judge.kept_sheets("nth") == [sheet]


def test_editing_a_sheet_that_uses_every_field_loses_nothing(visit, client):
    judge = visit(**PHONE)
    for file in sorted((ROOT / "tests/fixtures/documents").glob("*.json")):
        game = json.loads(file.read_text())["system"]
        saved = client.post(f"/v1/{game}/save-character", json={"document": file.read_text()}).json()["character"]
        judge.page.evaluate("localStorage.clear()")
        judge.go(f"{game}/characters/new").field("A sheet, a backup or a roster").set_input_files(file)
        judge.page.get_by_role("link", name="Open the sheet").click()
        expect(judge.card("Sheet")).to_be_visible()
        assert judge.sideways_scroll == 0, file.name
        judge.press("Edit")
        judge.press("Keep character")
        expect(judge.card("Sheet")).to_be_visible()
        assert json.loads(saved["document"])["sheet"] in judge.kept_sheets(game), file.name


def test_full_storage_is_reported_and_the_form_keeps_its_values(visit):
    judge = visit("nth/characters")
    judge.page.evaluate(
        """() => {
            for (let size = 1 << 22, n = 0; size; n++) {
                try { localStorage.setItem(n, "x".repeat(size)); } catch { size >>= 1; }
            }
        }"""
    )
    judge.fill({"Name": "Marsh Light"})
    judge.press("Keep character")
    expect(judge.page.get_by_role("alert")).to_contain_text("storage is full")
    expect(judge.field("Name")).to_have_value("Marsh Light")


def test_markup_in_a_name_stays_text(visit, client):
    judge = visit()
    judge.keep_example("nth", Name=MARKUP)
    buy(judge, {"Item": MARKUP, "Cost": "Good", "On credit": True})
    expect(judge.card("Sheet").get_by_role("heading", level=2)).to_have_text(MARKUP)
    expect(judge.page.get_by_role("link", name=MARKUP, exact=True)).to_be_visible()
    expect(judge.card(f"Debt: {MARKUP}")).to_be_visible()
    expect(judge.page.locator("main img")).to_have_count(0)

    require("curl")
    printed = subprocess.run(["sh", "-c", judge.copy("curl")], capture_output=True, check=True).stdout
    answered = client.post("/graphql", json={"query": judge.copy("GraphQL")}).json()["data"]["nthPurchase"]
    for result in (json.loads(printed), answered):
        sheet = json.loads(result["character"]["document"])["sheet"]
        assert sheet["name"] == sheet["debts"][0]["label"] == MARKUP

    judge.go("nth/feat")
    judge.fill({"Character": MARKUP})
    expect(judge.card("Result")).to_contain_text(f"{MARKUP}'s Fighting")
    expect(judge.page.locator("main img")).to_have_count(0)


@pytest.mark.parametrize("game", ["nth", "faserip", "hero"])
def test_the_example_stat_block_is_imported(visit, game):
    judge = visit(f"{game}/import")
    judge.press("Paste an example")
    with judge.page.expect_response(f"**/v1/{game}/import") as read:
        judge.press("Read it")
    name = read.value.json()["sheets"][0]["name"]
    assert judge.kept_sheets(game) == []
    judge.press(f"Keep {name}")
    judge.page.get_by_role("link", name="Open the sheet").click()
    expect(judge.card("Sheet")).to_contain_text(name)


def test_a_roster_is_imported_with_its_faults_shown(visit):
    judge = visit("faserip/import")
    rows = ["Name,F,A,S,E,R,I,P", "<i>Tin Sentry</i>,Rm,Ex,Un,Un,Aw,Gd,Gd", "Marsh Light,Gd,Ex,Ty,Rm,Rm,Ty,Gd"]
    judge.fill({"Stat blocks or a roster": "\n".join(rows)})
    judge.press("Read it")
    expect(judge.page.get_by_role("row").filter(has_text="Aw")).to_contain_text("<i>Tin Sentry</i>")
    judge.press("Keep all 2")
    expect(judge.card("Result")).to_contain_text("Kept Marsh Light.")
    assert {sheet["name"] for sheet in judge.kept_sheets("faserip")} == {"<i>Tin Sentry</i>", "Marsh Light"}
