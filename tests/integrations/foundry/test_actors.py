"""Actors in the shapes of public game systems, with nothing configured. The character is invented."""

import pytest

from tests.importing.test_documents import NUMBERS, SYSTEMS
from tests.integrations.foundry.window import FEAT, actor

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
        assert foundry.card("/fight", 9, 1)["question"] == "What does Kiln Warden's token 1 do?", name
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
    assert "nor an ability or a power" in foundry.refusal("/feat fighting")


def test_a_token_that_is_no_character_still_rolls_a_rank(foundry):
    foundry.select(actor("Van", speed="Good"))
    assert foundry.card("/feat Good", 50)["roll"] == "50"
    assert "Van's sheet has no abilities that featroll can read" in foundry.refusal("/feat agility")


def test_health_and_karma_do_not_stop_a_feat_but_are_named(foundry):
    foundry.use_system("faserip")
    for points, line, total, objection in [
        ({"health": {"value": 0, "max": 0}}, "agility", "rolled 50,", "Marsh Light is unconscious"),
        ({"karma": 5}, "agility karma=20", "rolled 50 and spent 20", "The sheet has 5 Karma, not 20"),
    ]:
        foundry.select(actor(abilities=NUMBERS, **points))
        card = foundry.card(f"/feat {line}", 50)
        assert (total in card["summary"], objection in card["note"], foundry.buttons()) == (True, True, [])
    assert foundry.run("host.rolled.length") == 2
    assert "has 5 Karma" in foundry.refusal("/feat attack attacker=marsh target=marsh action=blunt karma=20")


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
