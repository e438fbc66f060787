"""A hero between fights."""

import json
import re

from playwright.sync_api import expect

from tests.console.cast import CINDER, KESTREL
from tests.console.fighting import GAUNT, HERON, Table, keep, kept_documents, kept_sheet
from tests.console.visitor import PHONE
from tests.support.programs import ROOT


def test_a_hero_is_rolled_up_with_the_players_choices(visit):
    player = visit("faserip/characters", **PHONE)
    player.press("Roll up a hero")
    player.fill({"Name": "Marsh Light"})
    player.press("Robot")
    player.press("Public")
    player.fill({"Powers 1": "Flight"})
    for box in player.page.get_by_label(re.compile(r"^Powers [2-9]")).all():
        box.clear()
    player.page.locator(".fight-question").click()
    while not player.page.get_by_text("The hero is ready.").count():
        asked = player.page.locator(".fight-question").inner_text()
        player.press("Next")
        expect(player.page.locator(".fight-question")).not_to_have_text(asked)
    player.page.reload()
    player.press("Keep this hero")
    expect(player.card("Sheet")).to_contain_text("Flight")
    (sheet,) = player.kept_sheets("faserip")
    assert (sheet["name"], sheet["origin"], sheet["popularity"]) == ("Marsh Light", "Robot", 0 + 10)


def test_a_late_preview_does_not_bring_back_the_hero_from_before_a_choice(visit):
    player, held = visit("faserip/characters"), []

    def answer(route):
        fields = route.request.post_data_json | {"seed": "tern"}  # an Altered Human, who has an ability to raise
        if fields["name"] == "Marsh Light" and "origin" not in fields:
            held.append((route, fields))
        else:
            route.continue_(post_data=json.dumps(fields))

    player.page.route("**/create-character", answer)
    player.press("Roll up a hero")
    expect(player.card("The hero so far")).to_contain_text("Altered Human")
    with player.page.expect_request("**/create-character"):
        player.fill({"Name": "Marsh Light"})
    player.press("Robot")
    expect(player.card("The hero so far")).to_contain_text("Robot")
    player.card("The hero so far").evaluate("card => (card.dataset.old = true)")
    route, fields = held.pop()
    route.continue_(post_data=json.dumps(fields))
    expect(player.page.locator("[data-old]")).to_have_count(0)
    expect(player.card("The hero so far")).to_contain_text("Robot")
    expect(player.page.locator(".fight-question")).to_have_text("Is their identity secret or public?")


def test_a_sheet_heals_advances_and_shops(visit):
    hurt = CINDER | {"karma": 500, "health": 40, "base": {"health": 100}, "resources": "Amazing"}
    player = visit().keep("faserip", hurt).go("faserip/characters")
    upkeep = player.card("Between fights")
    for chore, values in [("Heal", {"Hours": "2"}), ("Advance", {"Raise": "Fighting", "To the number": "31"})]:
        player.press(chore)
        player.fill(values, upkeep)
        player.press(chore, upkeep.locator("form"))
        expect(upkeep.locator("form[aria-busy]")).to_have_count(0)
    player.field("From the price list").fill("great sw")
    player.page.get_by_role("option", name="Great Sword").click()
    player.press("Buy")
    expect(player.card("Sheet")).to_contain_text("WeaponsGreat Sword")
    (sheet,) = player.kept_sheets("faserip")
    assert (sheet["karma"], sheet["abilities"]["fighting"]) == (500 - 10 * 30, "Remarkable (31)")
    assert sheet["health"] in (40 + 2 * 10, 40 + 2 * 10 + 1)  # Endurance an hour, and the point of Fighting


def test_a_debt_says_what_is_left_and_a_lost_loan_asks_no_more(visit):
    jet = {"label": "Jet", "amount": "Incredible", "payments": 3, "paid": 2, "dueDay": 40}
    judge = visit().keep("nth", KESTREL | {"day": 45, "debts": [jet]}).go("nth/characters")
    expect(judge.card("Debt: Jet")).to_contain_text("1 of 3 payments left")
    expect(judge.card("Debt: Jet")).to_contain_text("due on day 40, and is 5 days late")
    expect(judge.card("Debt: Jet")).not_to_contain_text("Incredible (55) owed")

    van = {"label": "Van", "amount": "Excellent", "dueDay": 30}
    judge.keep("faserip", CINDER | {"resources": "Typical", "day": 0, "debts": [van]}).go("faserip/characters")
    judge.press("Pass time and heal")
    judge.fill({"Days": "65"})
    judge.field("Days").press("Enter")
    due = judge.group("Next").get_by_role("button", name="Van")
    expect(due).to_have_count(2)
    due.first.click()
    expect(judge.group("Next").get_by_role("group", name="Odds")).to_contain_text("%")
    judge.fill({"Your own dice": "1"}, judge.group("Next"))
    judge.press("Roll")
    expect(due).to_have_count(0)
    expect(judge.card("Sheet")).not_to_contain_text(re.compile("debt-1|Highest closed"))


def test_wounds_show_in_the_line_up_and_a_won_fight_pays_once(visit):
    judge = visit("faserip/fight")
    keep(judge, "faserip", HERON | {"health": 30, "base": {"health": 80}}, GAUNT)
    before = kept_documents(judge, "faserip")
    table = Table(judge)
    table.pick(Heroes=["Iron Heron"], Villains=["Gaunt"])
    judge.fill({"They play themselves": False}, judge.card("Villains"))
    expect(judge.card("Heroes")).to_contain_text("Health 30 of 80")
    judge.fill({"Everyone starts at full Health": True})
    table.start()
    expect(table.meter("Iron Heron")).to_have_text("80")
    assert kept_documents(judge, "faserip") == before
    table.press("Undo")

    judge.fill({"Everyone starts at full Health": False})
    table.start()
    table.edit("Gaunt", {"Add a state": "Dying"})
    expect(table.ending).to_have_text("Victory for Heroes!")
    table.press("Finish the fight")
    award = judge.group("Iron Heron").get_by_role("button", name="Karma")
    award.click()
    judge.press("Do it")
    expect(judge.group("Iron Heron")).to_contain_text("Saved Iron Heron")
    assert kept_sheet(judge, "faserip", "Iron Heron")["karma"] == 18 + 30  # Gaunt's best rank is Remarkable
    judge.page.reload()
    expect(table.ending).to_have_text("Victory for Heroes!")
    expect(award).to_have_count(0)


def test_a_long_sheet_shows_no_bookkeeping_and_prints_on_one_page(visit):
    sheet = json.loads((ROOT / "tests/fixtures/documents/faserip-1.json").read_text("utf-8"))["sheet"]
    powers = [{"name": f"Power {number}", "rank": "Good"} for number in range(60)]
    judge = visit().keep("faserip", sheet | {"powers": powers, "notes": "One\nTwo"}).go("faserip/characters")
    assert judge.page.locator(".notes").inner_text() == "One\nTwo"
    expect(judge.card("Sheet")).not_to_contain_text(re.compile("Body armor|Highest closed|Toward health|Client"))
    assert len(re.findall(rb"/Type /Page\b", judge.page.pdf(format="Letter"))) == 1


def test_a_roster_opened_under_characters_is_imported_in_its_charset(visit):
    judge = visit("faserip/characters")
    text = "Name,F,A,S,E,R,I,P\n{},Rm,Gd,Ex,Gd,Gd,Gd,Gd\n".format("Иван")
    file = {"name": "team.csv", "mimeType": "text/csv", "buffer": text.encode("koi8-r")}
    judge.field("A sheet, a backup or a roster").set_input_files(file)
    expect(judge.card("Result")).to_contain_text("Remarkable")
    judge.fill({"The file's charset": "Cyrillic (KOI8-R)"})
    judge.press("Keep Иван")
    expect(judge.card("Result")).to_contain_text("Kept Иван.")
