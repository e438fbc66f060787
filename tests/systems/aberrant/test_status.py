import random

import pytest

from featroll.runner.registry import all_rulebooks
from featroll.systems.aberrant.sheet import Sheet
from tests.support.calls import assert_has, by_library, call, refusal

UP = {"sheet": Sheet.example}
DOWN = {"sheet": Sheet.example | {"name": "Skerry", "damage": 9, "incapacitated": True}}
ACTIONS = {
    "attack": "attacker",
    "attackOdds": "attacker",
    "pool": "character",
    "poolOdds": "character",
    "throwDistanceRoll": "character",
    "throwDistanceOdds": "character",
}


def test_every_operation_that_rolls_is_an_action_or_initiative():
    book = next(book for book in all_rulebooks() if book.name == "aberrant")
    assert {name for name, operation in book.operations.items() if operation.rolls} <= {*ACTIONS, "initiative"}


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("operation", "actor"), ACTIONS.items())
def test_nobody_who_cannot_act_does(operation, actor, seed):
    chance = random.Random(seed)
    fields = {"modifier": chance.randint(-5, 5), "willpower": chance.random() < 0.5, "rote": chance.random() < 0.5}
    if actor == "attacker":
        fields |= {"kind": chance.choice(["BRAWL", "ARMED", "FIREARM", "THROWN"]), "target": UP}
    elif operation.startswith("pool"):
        fields |= {"traits": [chance.choice(["Stamina", "Wits"]), chance.choice(["Brawl", "Strength"])]}
    else:
        fields |= {"objectSize": chance.randint(0, 3)}
    sheet = Sheet.example | {"damage": chance.randint(0, 9)}
    assert "error" not in by_library(f"aberrant.{operation}", fields | {actor: {"sheet": sheet}})
    error = refusal(f"aberrant.{operation}", **fields, **{actor: {"sheet": sheet | {"incapacitated": True}}})
    assert (error.code, error.field) == ("RULE_VIOLATION", actor)


@pytest.mark.parametrize(("amount", "falls"), [(8, False), (9, True), (30, True)])
def test_damage_that_marks_the_last_box_incapacitates(amount, falls):
    hurt = call("aberrant.takeDamage", character=UP, amount=amount)
    assert (hurt["character"]["sheet"]["incapacitated"], "full-track" in hurt["caveats"]) == (falls, falls)


def test_the_storyteller_may_keep_someone_up_with_a_full_track():
    up = {"sheet": Sheet.example | {"damage": 9}}
    assert call("aberrant.poolOdds", character=up, traits=["Strength"])["pool"] == 4 - 3
    assert call("aberrant.takeDamage", character=up, amount=0)["character"]["status"]["canAct"]


def test_the_incapacitated_have_no_defense_and_no_reactions():
    assert call("aberrant.attackOdds", kind="BRAWL", attacker=UP, target=DOWN)["pool"] == 4 + 3
    assert call("aberrant.poolOdds", pool=5, target=DOWN, resistanceTrait="DEFENSE")["pool"] == 5
    for field in ("dodge", "targetWillpower"):
        assert refusal("aberrant.attack", kind="BRAWL", attacker=UP, target=DOWN, **{field: True}).field == field
    resisting = {"target": DOWN, "resistanceTrait": "STAMINA", "resistanceWillpower": True}
    assert refusal("aberrant.pool", pool=5, **resisting).field == "resistanceWillpower"


def test_the_incapacitated_still_roll_to_resist():
    result = call("aberrant.pool", character=DOWN, traits=["Stamina"], rolls=[8])
    assert_has(result, {"success": True, "character": {"status": {"canAct": False, "condition": "INCAPACITATED"}}})
    assert refusal("aberrant.pool", character=DOWN, traits=["Stamina"], willpower=True).field == "willpower"


def test_the_incapacitated_have_no_place_in_the_queue():
    result = call("aberrant.initiative", combatants=[{"character": DOWN}, {"character": UP}], rolls=[10, 1])
    assert result["summary"] == "Initiative: Breakwater (7), Skerry (cannot act)."
    assert refusal("aberrant.initiative", combatants=[{"character": DOWN, "yieldTo": 1}]).code == "RULE_VIOLATION"


@pytest.mark.parametrize("total", range(12))
def test_splitting_healing_never_changes_what_it_heals(total):
    whole = call("aberrant.heal", character=DOWN, amount=total)["character"]
    assert (whole["sheet"]["damage"], whole["status"]["canAct"]) == (max(9 - total, 0), total > 0)
    for first in range(total + 1):
        part = call("aberrant.heal", character=DOWN, amount=first)["character"]
        assert call("aberrant.heal", character={"sheet": part["sheet"]}, amount=total - first)["character"] == whole


def test_what_a_sheet_holds_in_vain_is_said_to_be_ignored():
    assert "Mega-Strength 2 is not counted" in " ".join(
        call("aberrant.poolOdds", character=UP, traits=["Strength"])["steps"]
    )
    tough = {"sheet": Sheet.example | {"megaAttributes": {"stamina": 1}}}
    assert "Mega-Stamina 1 is not counted" in " ".join(call("aberrant.health", character=tough)["steps"])


def test_summaries_name_who_did_what():
    target = {"sheet": Sheet.example | {"name": "Skerry"}}
    fields = {"kind": "ARMED", "attacker": UP, "weapon": "boat HOOK", "target": target, "modifier": -4}
    assert call("aberrant.attack", **fields, rolls=[8, 2])["summary"] == (
        "Breakwater swings at Skerry with Boat hook, at -4: a hit for 7 damage, with 7 successes on 2 dice [8 2], "
        "6 of them automatic. 2 of 9 Health left, -1 to pools."
    )
    fields = {"character": UP, "traits": ["wits", "brawl"], "target": target, "resistanceTrait": "STAMINA"}
    assert call("aberrant.pool", **fields, rolls=[3])["summary"] == (
        "Breakwater rolls Wits + Brawl against Skerry's Stamina: 0 successes on 1 die [3]."
    )
