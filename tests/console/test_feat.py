import re

import pytest
from playwright.sync_api import expect

from tests.support.servers import serving

PLUS_ONE = {"Rank": "Remarkable", "Intensity": "Excellent"}


def odds(judge):
    return judge.page.get_by_role("group", name="Odds")


def roll(judge, die):
    judge.fill({"Your own d100": die})
    judge.press("Roll")


def test_the_odds_come_before_the_roll_with_their_colors_named(visit):
    judge = visit()
    judge.field("Rank").click()
    judge.page.get_by_role("option", name="Good 25").click()
    judge.fill({"Intensity": "Good", "Action": "Attack"})
    expect(odds(judge)).to_contain_text("50% to succeed")
    colors = ["Blue3%1.3Exposed", "White47%4.50Miss", "Green30%51.80Hit", "Yellow17%81.97Extra", "Red3%98.100Double"]
    expect(odds(judge).get_by_role("listitem")).to_have_text([re.compile(color) for color in colors])
    widths = odds(judge).locator(".bar span").evaluate_all("all => all.map(one => one.getBoundingClientRect().width)")
    assert [round(100 * width / sum(widths)) for width in widths] == [3, 47, 30, 17, 3]


def test_a_typed_roll_lights_its_cell_and_shows_steps_and_caveat(visit):
    judge = visit("nth/feat")
    judge.fill({"Rank": "Good", "Intensity": "Good"})
    judge.press("Raise Column shift")
    roll(judge, "76")
    assert judge.lit_cell == ["+1", "76\N{EN DASH}80", "Yellow, rolled 76"]
    result = judge.card("Result")
    expect(result.get_by_role("status")).to_contain_text("76YellowSuccess")
    expect(result).to_contain_text("A roll of 76 is Yellow.")
    result.get_by_text("Caveat: Universal Table (reconstructed)").click()
    expect(result.get_by_text("the colors are lost")).to_be_visible()

    expect(judge.field("Your own d100")).to_have_value("")
    with judge.page.expect_response("**/v1/nth/feat") as rolled:
        judge.press("Roll")
    answer = rolled.value.json()
    assert answer["dice"]["source"] == "RANDOM"
    expect(judge.card("Recent rolls").get_by_role("listitem")).to_have_count(2)
    assert judge.lit_cell[2] == f"{answer['color'].title()}, rolled {answer['roll']}"

    judge.fill({"Rank": "Poor"})
    expect(judge.page.locator("td[aria-current]")).to_have_count(0)


@pytest.mark.parametrize(("game", "count"), [("nth", 19), ("faserip", 18)])
def test_every_cell_is_the_color_that_the_api_gives(visit, client, game, count):
    table = visit(f"{game}/feat").page.get_by_role("table", name="Universal Table")
    rows = table.evaluate("t => [...t.tBodies[0].rows].map(r => [...r.cells].map(c => c.ariaLabel ?? c.textContent))")
    drawn = {}
    for heading, *cells in rows:
        ends = [int(end) for end in re.findall(r"\d+", heading)]
        drawn |= dict.fromkeys(range(ends[0], ends[-1] + 1), cells)
    columns = [column["thresholds"] for column in client.get(f"/v1/{game}/universal-table").json()["columns"]]
    assert len(columns) == count

    def color(die, starts):
        passed = [name for name in ("red", "yellow", "green") if die >= starts[name]]
        return passed[0].title() if passed else "Blue" if die <= starts.get("blue", 0) else "White"

    assert drawn == {die: [color(die, starts) for starts in columns] for die in range(1, 101)}


def test_off_the_table(visit):
    judge = visit("nth/feat")
    judge.fill({"Rank": "Monstrous", "Intensity": "Feeble"})
    judge.press("Roll")
    expect(judge.card("Result").get_by_role("status")).to_have_text("GreenAutomatic · Success")
    expect(judge.page.locator("td[aria-current]")).to_have_count(0)
    judge.fill({"Action": "Attack"})
    roll(judge, "1")
    assert judge.lit_cell == ["+9", "1", "Green, rolled 1"]


def test_the_advanced_set_reads_by_rank_and_adds_karma(visit):
    judge = visit()
    judge.page.get_by_label("Game").select_option("faserip")
    judge.fill({"Karma": "10", "Rank": "Good", "Intensity": "Good"})
    expect(odds(judge)).to_contain_text("35% to succeedNeeds Yellow")
    expect(odds(judge)).not_to_contain_text("Blue")
    roll(judge, "68")
    assert judge.lit_cell == ["Gd", "76\N{EN DASH}80", "Yellow, rolled 78"]
    expect(judge.card("Result")).to_contain_text("68 + 10 Karma")


def test_a_refusal_stands_by_its_field_and_offers_the_mend(visit):
    judge = visit("nth/feat")
    judge.fill({"Intensity": "Excellent", "Rank": "Remarkabel"})
    expect(judge.field("Rank")).to_have_attribute("aria-invalid", "true")
    expect(odds(judge)).not_to_contain_text("%")
    judge.press("Remarkable")
    expect(odds(judge)).to_contain_text("55% to succeed")
    expect(judge.page.get_by_role("alert")).to_have_count(0)
    for name, text in (("Your own d100", "101"), ("Column shift", "two")):
        judge.fill({name: text})
        judge.press("Roll")
        expect(judge.field(name)).to_have_attribute("aria-invalid", "true")
        expect(judge.field(name)).to_be_focused()
        judge.fill({name: ""})


def test_by_keyboard_alone(visit):
    judge = visit("nth/feat")
    keys = judge.page.keyboard

    def tab_to(target, key="Tab"):
        for _ in range(25):
            keys.press(key)
            if target.evaluate("node => node === document.activeElement"):
                assert target.evaluate("node => getComputedStyle(node).outlineStyle") == "solid"
                return
        pytest.fail("Tab never reached it")

    tab_to(judge.field("Rank"))
    keys.type("exce")
    expect(judge.page.get_by_role("listbox").get_by_role("option")).to_have_count(1)
    keys.press("ArrowDown")
    keys.press("Enter")
    expect(judge.field("Rank")).to_have_value("Excellent")
    tab_to(judge.field("Intensity"))
    keys.type("ex")
    tab_to(judge.field("Column shift"))
    keys.press("ArrowDown")
    tab_to(judge.field("Your own d100"))
    keys.type("56\n")
    assert judge.lit_cell == ["\N{MINUS SIGN}1", "56\N{EN DASH}60", "Green, rolled 56"]
    tab_to(judge.page.get_by_role("link", name="Intensities"), "Shift+Tab")
    keys.press("Enter")
    expect(judge.page.get_by_role("main")).to_be_focused()
    keys.press("Tab")
    expect(judge.field("Search")).to_be_focused()


def test_house_rules_change_the_table_and_drop_the_caveat(visit, tmp_path):
    house = 'format = 1\n[nth.universal-table]\n"+1" = { blue = 1, green = 44, yellow = 76, red = 96 }\n'
    (tmp_path / "ours.toml").write_text(house)
    with serving(house_rules=tmp_path) as server:
        judge = visit("nth/feat", server)
        judge.fill(PLUS_ONE)
        expect(judge.card("Result")).to_contain_text("Caveat")
        judge.fill({"House rules": "ours"})
        judge.page.reload()
        judge.fill(PLUS_ONE)
        roll(judge, "44")
        assert judge.lit_cell == ["+1", "44\N{EN DASH}45", "Green, rolled 44"]
        expect(judge.card("Result")).not_to_contain_text("Caveat")
        assert '"houseRules":"ours"' in judge.copy("curl")
        expect(judge.card("Result")).to_contain_text(re.compile("“ours” changed this result. Without them: .*White"))
        judge.fill({"Intensity": "Remarkable"})
        roll(judge, "44")
        assert judge.lit_cell[2] == "White, rolled 44"
        judge.page.wait_for_load_state("networkidle")
        expect(judge.card("Result")).not_to_contain_text("changed this result")


def test_an_advanced_set_action_drops_the_last_feats_terms(visit):
    judge = visit().keep("faserip", {"name": "Marsh Light", "abilities": {"fighting": "Good", "reason": "Amazing"}})
    judge.go("faserip/feat").fill({"Character": "Marsh Light"})
    expect(judge.field("Ability")).to_have_value("Fighting")
    judge.fill({"Ability": "Reason", "Intensity": "Monstrous", "Action": "Blunt"})
    expect(odds(judge)).to_contain_text("55% to succeed")
    expect(judge.field("Ability")).to_have_value("Fighting")
    roll(judge, "50")
    expect(judge.card("Result").get_by_role("status")).to_have_text("50Green: HitSuccess")
    judge.fill({"Intensity": "Good"})
    expect(odds(judge).get_by_role("listitem").filter(has_text="Green")).to_contain_text("Miss")


def test_the_legends_ranges_allow_for_karma(visit):
    judge = visit("faserip/feat")
    judge.fill({"Rank": "Remarkable", "Karma": "20"})  # the column's colors start at 36, 66 and 95
    colors = ["White15%1.15$", "Green30%16.45$", "Yellow29%46.74$", "Red26%75.100$"]
    expect(odds(judge).get_by_role("listitem")).to_have_text([re.compile(color) for color in colors])
