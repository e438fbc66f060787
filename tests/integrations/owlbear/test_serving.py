import pytest
from playwright.sync_api import expect
from starlette.applications import Starlette

import featroll
from tests.console.visitor import PHONE
from tests.integrations.owlbear.table import GAUNT, MARSH_LIGHT, token
from tests.support.programs import eventually
from tests.support.servers import serving

KEY = "a-key-for-the-tests"


def paths_in(manifest):
    return [manifest["icon"], manifest["background_url"], manifest["action"]["icon"], manifest["action"]["popover"]]


@pytest.mark.parametrize("cors_origins", [["*"], ["https://vtt.example"]])
def test_owlbear_may_fetch_and_frame_what_the_manifest_names_with_no_key(cors_origins):
    with serving(api_keys=[KEY], cors_origins=cors_origins) as client:
        client.headers["origin"] = "https://www.owlbear.rodeo"
        for path in ["/owlbear/manifest.json", *paths_in(client.get("/owlbear/manifest.json").json())]:
            response = client.get(path)
            assert response.status_code == 200
            assert response.headers.get_list("access-control-allow-origin") == ["*"]
        assert "frame-ancestors https://www.owlbear.rodeo;" in response.headers["content-security-policy"]
        assert client.get("/owlbear/%2e%2e/settings.py").json()["code"] == "NOT_FOUND"


def test_the_manifest_names_its_files_under_a_proxys_prefix(service):
    manifest = service.get("/owlbear/manifest.json", headers={"x-forwarded-prefix": "/rules/"}).json()
    assert all(path.startswith("/rules/owlbear/") for path in paths_in(manifest))
    refused = service.get("/owlbear/manifest.json", headers={"x-forwarded-prefix": "//elsewhere.example"})
    assert "X-Forwarded-Prefix" in refused.json()["detail"]


def test_it_works_under_a_prefix_with_a_key_and_house_rules(new_table, host_url, tmp_path):
    (tmp_path / "ours.toml").write_text("format = 1\n")
    site = Starlette()
    settings = {"api_keys": [KEY], "owlbear_origins": [host_url], "house_rules": tmp_path, "access_log": False}
    site.mount("/rules", featroll.create_app(**settings))
    with serving(host_app=site) as client:
        table = new_table(client.base_url.join("/rules"))
        judge = table.seat("Jo", "GM").open()
        judge.press("Cancel")
        expect(judge.alert).to_contain_text("needs an API key")
        judge.press("Try again")
        judge.field("API key").fill(KEY)
        judge.press("Use this key")
        judge.field("House rules").select_option("ours")
        eventually(lambda: "ours" in str(judge.host("look")["metadata"]))
        judge.shut()
        judge.open()
        with judge.page.expect_request("**/rules/v1/chat/roll") as sent:
            expect(judge.roll("amazing rolled 63")).to_contain_text("Amazing (60)")
        assert sent.value.post_data_json["houseRules"] == "ours"
        judge.enter_phrase()
        judge.host("place", [token("Knight"), token("Ogre", GAUNT), token("Troll", MARSH_LIGHT)])
        judge.select("Ogre", "Troll")
        judge.go("Fight")
        with judge.page.expect_request("**/rules/v1/scene/start") as sent:
            judge.press("Start the fight")
        expect(judge.question).to_be_visible()
        assert sent.value.post_data_json["houseRules"] == "ours"
        judge.select("Knight")
        judge.go("Character")
        judge.field("Paste a character").fill("Wisp\nFighting: Good\nAgility: Good")
        judge.press("Read it")
        judge.press("Put on the selected tokens")
        expect(judge.region("Wisp (Knight)")).to_be_visible()
        assert KEY not in str(judge.host("look"))


def test_it_fits_a_phone_and_follows_owlbears_theme_not_the_systems(new_table):
    long_name = token("W" * 80, GAUNT)
    judge, _ = new_table(color_scheme="light", **PHONE).judge_and_player(long_name, fight=True)
    judge.select("Knight", long_name["id"])
    expect(judge.button("Add to the fight")).to_be_visible()
    judge.go("Roll")
    judge.roll("agility # " + "W" * 150)
    for tab in ("Roll", "Character", "Fight"):
        judge.go(tab)
        assert judge.sideways_scroll == 0
    expect(judge.popover.locator("body")).to_have_css("background-color", "rgb(27, 30, 41)")
    judge.page.emulate_media(color_scheme="dark")
    judge.page.evaluate("host.wear('LIGHT')")
    expect(judge.popover.locator("body")).to_have_css("background-color", "rgb(255, 253, 248)")


def test_outside_owlbear_the_page_says_what_to_paste(table):
    page = table.context.new_page()
    page.goto(f"{table.service_url}/owlbear/popover.html")
    expect(page.locator("code")).to_have_text(f"{table.service_url}/owlbear/manifest.json")
