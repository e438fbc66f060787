"""Actors in the shapes of public game systems, with nothing configured. The character is invented."""

import json

import pytest

from tests.importing.test_documents import NUMBERS, SYSTEMS
from tests.integrations.foundry.window import FEAT, actor
from tests.support.calls import call

SHAPES = {name: {"system": system, "items": items} for name, (system, items, _) in SYSTEMS.items()}
SHAPES["bare values under attributes"] = {
    "system": {
        "attributes": {name: {"value": number} for name, number in NUMBERS.items()},
        "health": {"value": 90, "min": 0, "max": 100},
        "resources": {"value": 10},
    },
    "items": [{"name": "Ember Bolt", "type": "power", "system": {"powerRank": "Incredible", "powerType": ""}}],
}
RESOURCES = {name: expected.get("resources") for name, (*_, expected) in SYSTEMS.items()}
RESOURCES["bare values under attributes"] = "Good (10)"


def test_each_public_system_rolls_and_fights(foundry):
    foundry.use_system("faserip")
    foundry.run("host.become('gm')")
    for name, shape in SHAPES.items():
        warden = {"name": "Kiln Warden", **shape}
        foundry.select(warden)
        for ability, rank in [("Strength", "Remarkable (30)"), ("Ember Bolt", "Incredible (40)")]:
            assert f"{ability} at {rank}: rolled 50" in foundry.card(f"/feat {ability}", 50)["summary"], name
        if RESOURCES[name]:
            card = foundry.card("/feat resources vs Excellent")
            assert (card["roll"], f"at {RESOURCES[name]} against" in card["summary"]) == ("Impossible", True), name
        foundry.select(warden | {"token": {"disposition": 1}}, warden)
        assert foundry.card("/fight without map", 9, 1)["question"] == "What does Kiln Warden's token 1 do?", name
        assert "Health 90/100" in foundry.texts("facts")[-1], name


@pytest.mark.parametrize(
    ("system", "chosen", "rank"),
    [
        (["msh-faserip", "Marvel Super Heroes (FASERIP)"], "auto", "Remarkable"),
        (["msh", "Marvel FASERIP"], "auto", "Remarkable"),
        (["faserip-nth", "FASERIP Nth Edition"], "auto", "Great"),
        (["worldbuilding", "Simple World-Building"], "auto", "Great"),
        (["faserip", "FASERIP"], "nth", "Great"),
    ],
)
def test_the_game_follows_the_worlds_system_unless_it_is_set(foundry, system, chosen, rank):
    foundry.use_system(*system)
    foundry.configure(system=chosen)
    assert foundry.card("/feat 30", 50)["summary"].startswith(f"{rank} (30)")


def test_whatever_has_a_rank_can_be_rolled(foundry):
    for game, held, ability, rank in [
        ("nth", actor(abilities={"fighting": 25, "agility": 25, "strength": "Amazing"}), "Strength", "Amazing"),
        ("nth", actor(powers=[("Glow", {"rank": "Good"})]), "Glow", "Good"),
        ("faserip", actor(abilities=NUMBERS | {"luck": {"rank": "Pr", "value": 4}}), "Luck", "Poor"),
        ("faserip", actor(primaryAbilities={"wits": 20}), "Wits", "Excellent"),
    ]:
        foundry.configure(system=game)
        foundry.select(held)
        card = foundry.card(f"/feat {ability.lower()}", 50)
        assert (card["title"], rank in card["summary"]) == (f"{ability} FEAT", True)
        foundry.load_dice(50)
        assert foundry.run(f"async ability => (await {FEAT}({{ability}})).result.rank.name", ability) == rank
    assert "fighting" in foundry.refusal("/feat fighting")


def test_a_token_that_is_no_character_still_rolls_a_rank(foundry):
    foundry.select(actor("Van", speed="Good"))
    assert foundry.card("/feat Good", 50)["roll"] == "50"
    assert "Van's sheet has no abilities that featroll can read" in foundry.refusal("/feat agility")


def test_a_feat_that_the_sheet_forbids_is_not_rolled(foundry):
    foundry.use_system("faserip")
    for points, karma, objection in [
        ({"health": {"value": 0, "max": 100}}, 0, "Marsh Light is unconscious"),
        ({"karma": 5}, 20, "has 5 Karma, not 20"),
    ]:
        foundry.select(actor(abilities=NUMBERS, **points))
        assert objection in foundry.refusal(f"/feat agility karma={karma}")
        assert foundry.run(f"karma => {FEAT}({{ability: 'agility', karma}})", karma) is None
        assert objection in foundry.errors()[-1]
    assert foundry.run("host.rolled.length") == 0


def test_karma_is_charged_in_each_public_system(foundry):
    foundry.use_system("faserip")
    by_hand = []
    for name, shape in SHAPES.items():
        foundry.select({"name": name, "owner": "ann", **shape})
        before = foundry.actor_of(f"{name}'s token")
        if foundry.card("/feat agility karma 10", 50)["note"] == f"Mark the change to {name}'s Karma by hand.":
            by_hand.append(name)
            assert foundry.actor_of(f"{name}'s token") == before
        else:
            [sheet] = call("faserip.import", text=json.dumps(foundry.actor_of(f"{name}'s token")))["sheets"]
            assert sheet["karma"] == 26 - 10, name
    assert by_hand == [name for name, shape in SHAPES.items() if "karma" not in json.dumps(shape)]
    ledger = foundry.actor_of("attributes beside the abilities's token")["system"]["karma"]["history"]
    assert [entry["amount"] for entry in ledger] == [-10]

    foundry.select(actor(abilities=NUMBERS, karma={"value": 30, "max": 0}))
    foundry.load_dice(50)
    foundry.run(f"{FEAT}({{ability: 'agility', karma: 12}})")
    foundry.card("/feat good karma 10", 50, 50)
    foundry.run(f"{FEAT}({{rank: 'Good', karma: 10}})")
    assert "take the Karma off by hand" in foundry.last_card()["note"]
    assert foundry.actor_of("Marsh Light's token")["system"]["karma"] == {"value": 30 - 12 - 10, "max": 0}


def test_a_players_blow_is_marked_on_its_target_by_the_gms_client(table):
    _, ann, _ = table
    ann.use_system("faserip")
    ann.select(actor(abilities={"fighting": 50, "strength": 30}))
    health = {"resources": {"health": {"value": 60, "max": 60}}, "healthByForm": {"b": 60}, "currentFormId": "b"}
    ann.target(actor("Gaunt", abilities=NUMBERS, **health) | {"owner": None, "observer": "ann"})
    ann.card("/feat attack attacker=marsh target=gaunt action=blunt", 30)  # Green, for Strength's 30
    system = ann.actor_of("Gaunt's token")["system"]
    assert (system["resources"]["health"], system["healthByForm"]) == ({"value": 30, "max": 60}, {"b": 30})
    ann.run("game.users.activeGM.active = false")
    assert "by hand. That needs the GM" in ann.card("/feat attack attacker=marsh target=gaunt action=blunt", 30)["note"]


def test_the_values_in_play_are_read_and_not_the_stored_ones(foundry):
    foundry.use_system("faserip")
    foundry.select(actor(abilities=NUMBERS))
    foundry.run("""() => {
        const { actor } = canvas.tokens.controlled[0];
        const stored = structuredClone(actor.system);
        Object.defineProperty(actor.system, "toJSON", { value: () => stored });
        Object.assign(actor.system.abilities, { strength: 75 });
        actor.system.derived = { owner: actor, whole: actor.system, tags: new Set(["hot"]) };
    }""")
    assert "Strength at Monstrous (75)" in foundry.card("/feat strength", 50)["summary"]


def test_a_rank_that_is_picked_out_of_a_description_says_so(foundry):
    foundry.use_system("faserip")
    foundry.select(actor(abilities=NUMBERS, powers=[("Flight", {"description": "<p>She flies at Good speed.</p>"})]))
    assert "is not plainly given, and is taken to be Good" in foundry.card("/feat flight", 50)["note"]
