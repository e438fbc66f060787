"""Advancement, its fund, a team's Karma pool, and buying by the price lists."""

import doctest
import re

import pytest

from featroll import Rules
from tests.support.calls import assert_has, call, refusal
from tests.support.programs import ROOT

ABILITIES = dict.fromkeys(("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche"), "Good")
LOWEST_NUMBERS = (1, 3, 5, 8, 16, 26, 36, 46, 63, 88, 126, 176, 351)


def hero(**more):
    powers = [{"name": "Flight", "rank": "Feeble (1)"}]
    sheet = {"name": "Tern", "abilities": ABILITIES, "karma": 5000, "resources": "Feeble (1)", "powers": powers}
    return {"sheet": sheet | more}


@pytest.mark.parametrize(("trait", "each", "crest"), [("flight", 20, 500), ("Resources", 10, 200)])
@pytest.mark.parametrize("to", [2, 3, 15, 16, 100, 999])
def test_a_raise_costs_what_its_points_do_one_at_a_time(trait, each, crest, to):
    slowly = sum(each * number + crest * (number + 1 in LOWEST_NUMBERS) for number in range(1, to))
    assert call("faserip.advanceCost", character=hero(), trait=trait, to=to)["cost"] == slowly


@pytest.mark.parametrize(
    ("sheet", "wanted", "cost"),
    [
        ({"popularity": -2}, {"trait": "popularity", "to": 3}, 10 + 10 + 10 + 10 + 20),
        ({"origin": "Robot"}, {"newPower": {"name": "Claws", "rank": "Ex (16)"}}, 3160),
        ({}, {"newTalent": {"name": "Law"}}, 1000),
        ({}, {"newTalent": {"name": "Law", "fromHero": True}}, 2000),
        ({"talents": [{"name": "Student"}]}, {"newTalent": {"name": "Law"}}, 800),
        ({"talents": [{"name": "Languages"}]}, {"newTalent": {"name": "Welsh", "isLanguage": True}}, 500),
        ({}, {"newTalent": {"name": "Welsh", "isLanguage": True}}, 1000),
        ({}, {"newContact": {"name": "The mayor", "resources": "Remarkable"}}, 800),
        ({}, {"newContact": {"name": "An imp", "resources": "Remarkable", "otherDimension": True}}, 1600),
    ],
)
def test_other_costs(sheet, wanted, cost):
    result = call("faserip.advance", character=hero(**sheet), **wanted)
    assert (result["cost"], result["character"]["sheet"]["karma"]) == (cost, 5000 - cost)
    assert all(new["name"] in result["character"]["document"] for new in wanted.values() if isinstance(new, dict))


@pytest.mark.parametrize(
    ("before", "health", "full"),
    [({}, 42, None), ({"health": 50}, 52, None), ({"health": 7, "base": {"health": 40}}, 9, 42)],
)
def test_health_follows_an_ability(before, health, full):
    sheet = call("faserip.advance", character=hero(**before), trait="strength", to=12)["character"]["sheet"]
    assert (sheet["health"], sheet["base"]["health"]) == (health, full)


def test_karma_by_its_formula_does_not_grow_by_being_spent():
    poor = hero(karma=None, abilities=ABILITIES | {"reason": "Feeble (1)"})
    assert call("faserip.advance", character=poor, trait="reason", to=2)["character"]["sheet"]["karma"] == 21 - 10


@pytest.mark.parametrize(
    ("sheet", "wanted", "code", "field"),
    [
        ({}, {"trait": "reason", "to": 9}, "INVALID_INPUT", "to"),
        ({}, {"trait": "reason", "to": 10}, "INVALID_INPUT", "to"),
        ({}, {"trait": "reason"}, "INVALID_INPUT", "to"),
        ({}, {"trait": "raeson", "to": 11}, "INVALID_INPUT", "trait"),
        ({}, {"newTalent": {"name": "Law"}, "to": 11}, "INVALID_INPUT", "to"),
        ({}, {"newPower": {"name": "Claws"}}, "INVALID_INPUT", "newPower.rank"),
        ({}, {"newPower": {"name": "Zap", "rank": "Gd", "actsAs": "Zop"}}, "INVALID_INPUT", "newPower.actsAs"),
        ({}, {"newPower": {"name": "flight", "rank": "Gd"}}, "RULE_VIOLATION", "newPower.name"),
        ({}, {"newTalent": {"name": "Student"}}, "RULE_VIOLATION", "newTalent.name"),
        ({}, {"trait": "reason", "to": 1000}, "RULE_VIOLATION", "to"),
        ({"base": {"endurance": "Ex"}}, {"trait": "endurance", "to": 21}, "RULE_VIOLATION", "trait"),
    ],
)
def test_what_is_refused(sheet, wanted, code, field):
    error = refusal("faserip.advance", character=hero(**sheet), **wanted)
    assert (error.code, error.field) == (code, field)


def test_a_cost_always_fits_a_graphql_integer():
    error = refusal("faserip.advanceCost", character=hero(popularity=1), trait="popularity", to=1_000_000)
    assert error.code == "RULE_VIOLATION"


def test_too_little_karma_says_how_much_is_lacking():
    wanted = {"character": hero(karma=30), "trait": "reason", "to": 11}
    assert "70 is lacking" in refusal("faserip.advance", **wanted).detail
    assert call("faserip.advanceCost", **wanted)["lacking"] == 70


def test_a_fund_pays_for_its_purpose_alone_and_outlasts_a_killing():
    saver = call("faserip.fundAdvancement", character=hero(), karma=150, purpose="Reason")["character"]
    assert refusal("faserip.fundAdvancement", character=saver, karma=1, purpose="newPower").field == "purpose"
    killer = call("faserip.awardKarma", character=saver, killed=True)["character"]
    assert refusal("faserip.advance", character=killer, trait="psyche", to=11).code == "RULE_VIOLATION"
    raised = call("faserip.advance", character=killer, trait="reason", to=11)
    assert_has(raised["character"]["sheet"], {"karma": 0, "advancementFund": {"karma": 50}})
    both = call("faserip.advance", character=saver, trait="reason", to=12)
    assert_has(both, {"fromFund": 150, "character": {"sheet": {"karma": 5000 - 210, "advancementFund": None}}})


def pooled(character, action, pool=None, **more):
    result = call("faserip.karmaPool", character=character, action=action, pool=pool or {}, **more)
    return result["character"], result["pool"]


def test_a_pool_pays_for_rolls_and_losses_but_no_advancement():
    _, pool = pooled(hero(name="Auk", talents=[{"name": "Leadership"}]), "JOIN", karma=300)
    tern, pool = pooled(hero(karma=30), "JOIN", pool)
    assert pool == {"karma": 350, "members": ["Auk", "Tern"], "leader": "Auk"}
    assert call("faserip.awardKarma", character=tern, points=-40, pool=pool)["pool"]["karma"] == 340
    assert call("faserip.awardKarma", character=tern, killed=True, pool=pool)["pool"]["karma"] == 0
    tern, pool = pooled(tern, "DRAW", pool, karma=100)
    assert call("faserip.advanceCost", character=tern, trait="reason", to=11)["available"] == 30
    tern = call("faserip.feat", character=tern, ability="agility", karma=20, rolls=[10])["character"]
    assert_has(tern["sheet"], {"karma": 110, "karmaFromPool": 80})
    tern, pool = pooled(tern, "LEAVE", pool)
    assert (tern["sheet"]["karma"], pool["karma"]) == (110 + 100, 150)
    assert refusal("faserip.karmaPool", character=tern, action="DRAW", karma=1, pool=pool).field == "pool"


def test_a_leader_makes_no_karma_by_coming_and_going():
    leader, pool = pooled(hero(talents=[{"name": "Leadership"}]), "JOIN", karma=10)
    leader, pool = pooled(leader, "LEAVE", pool)
    assert (leader["sheet"]["karma"], pool["karma"]) == (5000, 0)


def test_prices_are_searched_by_any_name():
    found = call("faserip.prices", query="revolver")["items"][0]
    assert_has(found, {"name": "Handgun", "price": {"name": "Typical"}})
    assert found["description"] == "6 Shooting damage, range 3 areas, 6 shots"
    assert_has(
        call("faserip.prices", query="cottage")["items"], [{"price": {"name": "Good"}, "rent": {"name": "Poor"}}]
    )
    assert refusal("faserip.purchase", resources="Am", item="handgnu").suggestions[0] == "Handgun"
    assert call("faserip.purchase", resources="Am", item="handgun", blackMarket=True)["cost"]["name"] == "Good"


def test_bought_gear_works_in_the_next_fight():
    buyer = hero(resources="Monstrous")
    for item in ("flak jacket", "rifle", "rifle"):
        buyer = call("faserip.purchase", character=buyer, item=item)["character"]
    assert [weapon["name"] for weapon in buyer["sheet"]["weapons"]] == ["Rifle", "Rifle 2"]
    assert call("faserip.attack", rank="Good", damage=16, target=buyer, rolls=[60])["wound"]["taken"] == 6
    foe = {"id": "foe", "side": "b", "auto": True, "character": hero(name="Post")}
    scene = call(
        "scene.start", combatants=[{"id": "me", "side": "a", "character": buyer}, foe], game="faserip", rolls=[10, 1]
    )
    assert any("Rifle" in option["label"] for option in scene["scene"]["prompt"]["options"])


def test_forfeited_gear_leaves_the_sheet():
    owner = hero(resources="Typical", weapons=[{"name": "Shotgun"}])
    bought = call("faserip.purchase", character=owner, item="Shotgun", onCredit=True)
    assert len(bought["character"]["sheet"]["weapons"]) == 2
    missed = call("faserip.payDebt", character=bought["character"], debtId=bought["debtId"], rolls=[1])
    assert [weapon["name"] for weapon in missed["character"]["sheet"]["weapons"]] == ["Shotgun"]


def test_a_house_adds_to_the_price_list(tmp_path):
    (tmp_path / "default.toml").write_text(
        '[faserip.prices]\nCape = { category = "GOODS", price = "Fe", armor = "Pr" }'
    )
    bought = Rules(house_rules=tmp_path).faserip.purchase(character=hero(resources="Rm"), item="cape")
    assert bought.character.sheet.powers[-1].rank.name == "Poor"


def test_the_page_that_follows_a_hero_runs():
    session = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/faserip-careers.md").read_text(), re.DOTALL))
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, {}, "careers", None, 0))
    assert tried and not failed
