"""A roll is made once and paid for once, and leads on to the next."""

import pytest
from playwright.sync_api import expect

from tests.console.cast import CINDER, KESTREL, SENTRY, SLAG
from tests.console.visitor import PHONE


def verdict(judge):
    return judge.card("Result").get_by_role("status").first


def kept(judge, game, field):
    return [sheet.get(field) for sheet in judge.kept_sheets(game)]


def test_karma_goes_on_the_same_die_and_is_charged_once(visit):
    judge = visit(**PHONE).keep("faserip", CINDER | {"karma": 60}).go("faserip/feat")
    judge.fill({"Character": "Cinder Jack"})
    judge.fill({"Ability": "Strength", "Your own d100": "38"})  # Amazing is Yellow from 56, and Red from 91
    judge.press("Roll")
    expect(judge.group("On the same die").get_by_role("button")).to_have_text(
        ["Spend 18 for Yellow", "Spend 53 for Red"]
    )
    judge.press("Spend 18 for Yellow")
    expect(verdict(judge)).to_have_text("56YellowSuccess · 38 + 18 Karma")
    judge.press("Spend 35 more for Red")
    expect(verdict(judge)).to_have_text("91RedSuccess · 38 + 53 Karma")
    assert kept(judge, "faserip", "karma") == [7]
    judge.press("Undo")
    assert kept(judge, "faserip", "karma") == [60]

    judge.fill({"Your own d100": "38"})
    judge.press("Roll")
    expect(verdict(judge)).to_have_text("38GreenSuccess")
    judge.fill({"Karma": "13"})
    judge.press("Add to the 38 instead")
    expect(verdict(judge)).to_contain_text("38 + 13 Karma")
    judge.fill({"Your own d100": "00"})
    judge.press("Roll")
    expect(verdict(judge)).to_have_text("100RedSuccess")
    assert kept(judge, "faserip", "karma") == [47]
    expect(judge.card("Recent rolls").get_by_role("listitem")).to_have_count(3)

    judge.fill({"Your own d100": "38"})
    judge.press("Roll")
    expect(judge.group("On the same die").get_by_role("button")).to_have_text(["Spend 18 for Yellow"])
    judge.fill({"Karma": "10"})
    with judge.page.expect_request("**/faserip/feat") as rolled:
        judge.press("Roll")
    assert "rolls" not in rolled.value.post_data_json


def test_a_spend_that_was_undone_is_not_charged_with_the_next(visit):
    judge = visit().keep("faserip", CINDER | {"karma": 60}).go("faserip/feat")
    judge.fill({"Character": "Cinder Jack"})
    judge.fill({"Ability": "Strength", "Your own d100": "38", "Karma": "18"})
    judge.press("Roll")
    for press, shown, karma in [("Undo", "38GreenSuccess", 60), ("Redo", "56YellowSuccess · 38 + 18 Karma", 42)]:
        judge.press(press)
        expect(verdict(judge)).to_have_text(shown)
        assert kept(judge, "faserip", "karma") == [karma]
    judge.press("Undo")
    expect(judge.group("On the same die").get_by_role("button")).to_have_text(
        ["Spend 18 for Yellow", "Spend 53 for Red"]
    )
    judge.fill({"Karma": "10"})
    judge.press("Add to the 38 instead")
    expect(verdict(judge)).to_contain_text("38 + 10 Karma")
    assert kept(judge, "faserip", "karma") == [50]


def test_a_hero_power_that_names_no_damage_type_has_its_button(visit):
    blaster = {"name": "Arc", "powers": [{"power": "Energy Blast", "amount": 4}]}
    judge = visit().keep("hero", blaster, {"name": "Post", "characteristics": {"ed": 5, "pd": 1}}).go("hero/roll")
    judge.fill({"Attacker": "Arc", "Target": "Post", "Your own dice": "1 2 3"})
    judge.press("Roll")
    judge.press("Damage: Energy Blast")
    judge.fill({"Your own dice": "3 3 3 3 6 6"}, judge.group("Damage"))
    judge.press("Roll", judge.group("Damage"))
    expect(judge.group("Damage")).to_contain_text("Saved Post")
    assert kept(judge, "hero", "stunTaken") == [None, 12 - 5]


def test_an_invoke_goes_on_the_same_die(visit):
    judge = visit().keep("nth", KESTREL).go("nth/feat")
    judge.fill({"Rank": "Good", "Intensity": "Good", "Your own d100": "33"})  # Green is from 51, less 5 a column
    judge.press("Roll")
    judge.press("Invoke 2 times for Green")
    expect(verdict(judge)).to_contain_text("33Green")
    judge.fill({"Character": "Kestrel", "Your own d100": "45"})
    expect(judge.field("Ability")).to_have_value("Fighting")
    judge.press("Roll")
    judge.press("Invoke Never backs down for Green")
    expect(verdict(judge)).to_contain_text("45Green")
    assert kept(judge, "nth", "dramaPoints") == [1]


def test_an_attack_that_karma_improves_does_its_damage_once(visit):
    judge = visit().keep("faserip", CINDER | {"karma": 90}, SENTRY).go("faserip/operations/attack")
    judge.press("Example")
    judge.fill({"Attacker": "Cinder Jack", "Target": "Tin Sentry", "Action": "Blunt", "Your own dice": "40"})
    judge.press("Run")
    expect(judge.card("Result")).to_contain_text("Saved Tin Sentry: Health 100 → 50")
    judge.press("Spend 26 for Yellow")  # a Slam, whose check needs a die that was never rolled
    expect(judge.card("Result")).to_contain_text("Slam check")
    assert (kept(judge, "faserip", "karma")[0], kept(judge, "faserip", "health")) == (64, [100, 50])
    judge.press("Undo")
    assert (kept(judge, "faserip", "karma")[0], kept(judge, "faserip", "health")) == (90, [100, 100])


def test_willpower_is_spent_on_one_roll_and_saved_from_an_order_of_play(visit):
    nova = {"name": "Flicker", "attributes": {"dexterity": 3, "composure": 2}, "willpower": 3}
    judge = visit().keep("aberrant", nova).go("aberrant/operations/initiative")
    judge.press("Add to combatants")
    judge.fill({"Character": "Flicker", "Willpower": True})
    for die in ("4", "5"):
        judge.fill({"Your own dice": die})
        judge.press("Run")
        expect(judge.card("Result").locator(".die")).to_have_text(die)
        assert kept(judge, "aberrant", "willpower") == [2]


@pytest.mark.parametrize("by", ["mouse", "finger"])
def test_a_double_press_is_one_press(visit, by):
    judge = visit(**PHONE).keep("nth", KESTREL).go("nth/characters")
    judge.fill({"Item": "Jet", "Cost": "Excellent", "On credit": True})
    buy = judge.page.get_by_role("button", name="Buy")
    if by == "mouse":
        buy.click()
        expect(judge.card("Debt: Jet")).to_be_visible()
        buy.hover()
        judge.page.mouse.down(click_count=2)
        judge.page.mouse.up(click_count=2)
    else:
        buy.evaluate(DOUBLE_TAP)
    expect(judge.page.locator("form[aria-busy]")).to_have_count(0)
    assert [len(debts) for debts in kept(judge, "nth", "debts")] == [1]


# The first tap has been answered by the time of the second, which the phone does not count as a second.
DOUBLE_TAP = """async (button) => {
    const taps = [1, 2].map(() => new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
    for (const tap of taps) {
        button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, pointerType: "touch" }));
        button.dispatchEvent(tap);
        while (button.form.ariaBusy) await new Promise((resolve) => setTimeout(resolve, 5));
    }
}"""


def test_extras_are_buttons_and_only_as_many_as_were_won(visit):
    judge = visit(**PHONE).keep("nth", KESTREL, SLAG).go("nth/operations/attack")
    judge.fill({"Attacker": "Kestrel", "Target": "Slag", "Your own dice": "90"})
    judge.press("Run")
    extras = judge.group("Extras: choose 1")
    expect(extras.get_by_role("button")).to_have_count(3)
    extras.get_by_role("button", name="Stun").click()
    judge.fill({"Your own dice": "99"}, extras)
    judge.press("Roll", extras)
    expect(extras.locator(".summary")).to_contain_text("Slag")
    expect(extras.get_by_role("button", name="Slam")).to_have_count(0)
    assert judge.sideways_scroll == 0


def test_a_follow_up_with_no_character_asks_for_a_rank(visit):
    judge = visit("faserip/operations/attack")
    judge.page.get_by_text("More options").click()
    judge.fill({"Action": "Blunt", "Rank": "Remarkable", "Strength": "Amazing", "Your own dice": "99"})
    judge.press("Run")
    judge.press("The Stun check")
    judge.fill({"Rank": "Good", "Your own dice": "30 4"}, judge.group("Next"))
    judge.press("Roll")
    expect(judge.group("Next")).to_contain_text("stunned for 4 rounds")
