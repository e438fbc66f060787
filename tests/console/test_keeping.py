"""Nothing that the browser keeps is lost: not to another tab, a change of view, an import or a new release."""

import json

from playwright.sync_api import expect

from tests.console.cast import CINDER, KESTREL, SENTRY
from tests.console.visitor import PHONE
from tests.support.programs import ROOT
from tests.support.servers import serving

# What users have stored. Never change or remove these.
FIXTURES = ROOT / "tests/fixtures/console"
RELEASED = json.loads((FIXTURES / "storage-1.json").read_text("utf-8"))
ROSTERS = {key.rpartition(".")[2]: json.loads(text) for key, text in RELEASED.items() if ".characters." in key}


def health(judge):
    return [sheet["health"] for sheet in judge.kept_sheets("faserip")]


def documents(judge):
    stored = judge.page.evaluate("({...localStorage})")
    return sorted(kept["document"] for key in stored if ".characters." in key for kept in json.loads(stored[key]))


def test_what_the_released_console_stored_opens_whole(visit, tmp_path):
    (tmp_path / "ours.toml").write_text("format = 1\n")
    with serving(house_rules=tmp_path, api_keys=[json.loads(RELEASED["featroll.key"])]) as server:
        items = [{"name": name, "value": value} for name, value in RELEASED.items()]
        origin = {"origin": str(server.base_url).rstrip("/"), "localStorage": items}
        judge = visit(server=server, storage_state={"origins": [origin]})
        expect(judge.field("Game")).to_have_value("faserip")
        expect(judge.field("House rules")).to_have_value("ours")
        for game, roster in ROSTERS.items():
            for kept in roster:
                judge.go(f"{game}/characters/{kept['id']}")
                expect(judge.card("Sheet").get_by_role("heading", level=2)).to_have_text(kept["name"])
                expect(judge.card("Debt: Radio")).to_have_count(kept["document"].count("Radio") and 1)
                judge.press("Edit")
                judge.press("Keep character")
                expect(judge.card("Sheet")).to_be_visible()
        assert documents(judge) == sorted(kept["document"] for roster in ROSTERS.values() for kept in roster)
        twins = judge.go("nth/characters").page.get_by_role("link", name="Kestrel")
        expect(twins).to_have_text(["Kestrel", "Kestrel (2)"])


def test_a_backup_holds_every_game_and_opens_whole(visit, tmp_path):
    judge = visit("vv/characters/new")
    judge.field("A sheet, a backup or a roster").set_input_files(FIXTURES / "backup-1.json")
    expect(judge.card("Open a file")).to_contain_text("Kept Lamplighter.")
    everyone = sorted(kept["document"] for roster in ROSTERS.values() for kept in roster)
    assert documents(judge) == everyone
    with judge.page.expect_download() as download:
        judge.press("Back up all")
    backup = json.loads(download.value.path().read_text("utf-8"))
    assert sorted(entry["document"] for entry in backup["characters"]) == everyone

    backup["characters"] += [{"game": "nth", "name": "Torn", "document": "{"}, {"game": "caper"}]
    (tmp_path / "torn.json").write_text(json.dumps(backup), "utf-8-sig")
    judge.field("A sheet, a backup or a roster").set_input_files(tmp_path / "torn.json")
    expect(judge.page.get_by_role("alert")).to_contain_text(["Torn was left out", 'no game "caper"'])
    assert documents(judge) == everyone


def test_a_change_in_another_tab_is_never_overwritten_unasked(visit):
    judge = visit().keep("faserip", SENTRY).go("faserip/characters")
    other = judge.other_tab().go("faserip/operations/damage")

    def hurt(damage):
        other.fill({"Character": "Tin Sentry", "Damage": damage})
        other.press("Run")
        expect(other.card("Result")).to_contain_text(f"Saved Tin Sentry: Health 100 → {100 - int(damage)}")

    judge.press("Edit")
    judge.field("Health").first.fill("95")
    hurt("20")
    judge.press("Keep character")
    expect(judge.page.get_by_role("alert")).to_contain_text("Tin Sentry has changed since")
    assert health(judge) == [80]
    judge.press("Save anyway")
    expect(judge.card("Sheet")).to_contain_text("Health95")

    other.page.wait_for_function("() => localStorage['featroll.characters.faserip'].includes(':95')")
    other.press("Undo")
    other.press("Keep the newer sheet")
    assert health(other) == [95]
    other.press("Run")
    expect(judge.card("Sheet")).to_contain_text("Health75")


def test_drafts_outlast_a_change_of_view_and_a_reload(visit):
    judge = visit().keep("nth", KESTREL).go("nth/characters/new")
    judge.fill({"Name": "Half Done", "Drama points": "thr"})
    judge.go("nth/characters/0").press("Edit")
    judge.fill({"Drama points": "7"})
    judge.go("nth/import").fill({"Stat blocks or a roster": "Marsh Light"})
    judge.page.reload()
    expect(judge.field("Stat blocks or a roster")).to_have_value("Marsh Light")
    judge.go("nth/characters/new")
    expect(judge.field("Name")).to_have_value("Half Done")
    judge.go("nth/characters/0")
    expect(judge.field("Drama points")).to_have_value("7")
    judge.press("Cancel")
    expect(judge.card("Sheet")).to_contain_text("Drama Points2")


def test_a_deletion_is_undone(visit):
    judge = visit().keep("faserip", CINDER, SENTRY).go("faserip/characters/1")
    before = documents(judge)
    judge.page.once("dialog", lambda dialog: dialog.accept())
    judge.press("Delete")
    expect(judge.card("Sheet")).to_contain_text("Cinder Jack")
    judge.press("Undo")
    expect(judge.card("Sheet")).to_contain_text("Tin Sentry")
    assert documents(judge) == before


def test_two_hundred_are_imported_found_and_corrected(visit):
    def roster(strength):
        rows = [f"Goon {number},Gd,Gd,{strength if number == 137 else 'Gd'},Gd,Ty,Ty,Ty" for number in range(200)]
        text = "\r\n".join(["Name,F,A,S,E,R,I,P", *rows])
        return {"name": "goons.csv", "mimeType": "text/csv", "buffer": text.encode("utf-8-sig")}

    judge = visit("faserip/import", **PHONE)
    judge.field("A file of characters").set_input_files(roster("Gd"))
    judge.press("Keep all 200")
    judge.page.get_by_role("link", name="Open the sheets").click()
    expect(judge.card("Sheet").get_by_role("heading", level=2)).to_be_in_viewport()
    judge.page.go_back()
    expect(judge.card("Result")).to_contain_text("Saved 200 characters.")

    judge.field("A file of characters").set_input_files(roster("Am"))
    expect(judge.card("Result")).not_to_contain_text("Saved 200 characters.")
    judge.press("Keep all 200")
    expect(judge.card("Result")).to_contain_text("Goon 137 is already kept, with a different sheet.")
    judge.press("Replace")
    assert len(judge.kept_sheets("faserip")) == 200
    judge.go("faserip/characters").fill({"Find a character": "137 goon"})
    judge.page.get_by_role("link", name="Goon").click()
    expect(judge.card("Sheet")).to_contain_text("StrengthAmazing (50)")
