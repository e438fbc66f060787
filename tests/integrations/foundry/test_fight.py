"""`/fight`, in which ann and bob own a hero each, and the GM runs the villains."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.integrations.foundry.window import MARKUP, actor, in_both_versions
from tests.support.calls import call
from tests.support.servers import serving

OPTIONS = ".featroll-options"
SEEDED_DICE = "{ let seed = 7; host.die = sides => 1 + (seed = seed * 48271 % 2147483647) % sides; null }"
METERS_PER_PIXEL = 5 * 0.3048 / 100
SHEETS = {
    "faserip": {"abilities": {"fighting": 30, "agility": 10, "strength": 30, "endurance": 10}, "karma": 40},
    "nth": {"attributes": {"fighting": "Amazing", "might": "Good", "endurance": "Good"}},
}


def token(name, disposition=-1, owner=None, game="faserip", place=None, **more):
    system = SHEETS[game] | {"health": {"value": 60, "max": 60}} | more
    return actor(name, **system) | {
        "owner": owner,
        "token": {"name": name, "disposition": disposition, **(place or {})},
    }


def start(gm, *faces, game="faserip", tokens=None, command="/fight without map"):
    gm.configure(system=game)
    gm.run("host.become('gm')")
    gm.run(SEEDED_DICE)
    gm.select(*tokens or [token("Heron", 1, "ann", game), token("Gaunt", game=game)])
    return gm.card(command, *faces)


def kept(gm):
    [fight] = gm.run("game.settings.get('featroll', 'fights')").values()
    return fight


def fighter(gm, name):
    return next(each for each in kept(gm)["scene"]["combatants"] if each["name"] == name)


def caught_up(gm, *players):
    """Wait until each client's card shows the move that the GM's scene is at."""
    move = "Object.values(game.settings.get('featroll', 'fights'))[0].scene.move"
    shown = "host.messages.findLast(each => each.flags.featroll?.fight).flags.featroll.fight.move"
    gm.page.wait_for_function(f"{shown} === {move}")
    for player in players:
        player.page.wait_for_function(f"move => {shown} >= move", arg=gm.run(move))


@pytest.mark.parametrize("game", SHEETS)
def test_two_players_and_the_gm_fight_to_the_end_on_one_card(table, game):
    gm, ann, bob = table
    tokens = [
        token("Heron", 1, "ann", game, {"x": 1000, "y": 1000}),
        token("Wren", 1, "bob", game, {"x": 1000, "y": 1200}),
        token("Gaunt", game=game, place={"x": 4000, "y": 1100}, health={"value": 57, "max": 57}),
    ]
    start(gm, game=game, tokens=tokens, command="/fight")
    gm.press("Auto", within="Gaunt")
    owners = {fighter(gm, "Heron")["id"]: (ann, bob), fighter(gm, "Wren")["id"]: (bob, ann)}
    while prompt := kept(gm)["scene"]["prompt"]:
        caught_up(gm, ann, bob)
        decider, other = owners[prompt["decidedBy"]]
        assert other.buttons() == []
        suggested = prompt["options"][0]["id"]
        seen = call("scene.view", scene={"document": kept(gm)["scene"]["document"]}, side="heroes")["view"]["prompt"]
        decider.press(next((each for each in seen["options"] if each["id"] == suggested), seen["options"][0])["label"])
        assert gm.errors() + decider.errors() == []
    caught_up(gm, ann, bob)

    fight = kept(gm)
    assert ann.last_card()["question"] == f"The {fight['scene']['winner']} have won."
    assert ann.texts("event") == [event["summary"] for event in fight["events"] if event["summary"]]
    assert gm.texts("event") == [event["detail"] for event in fight["events"]]
    assert ann.run("host.messages.length") == 1
    for each in fight["scene"]["combatants"]:
        own = ann.actor_of(each["name"])
        assert own["system"]["health"]["value"] == each["meters"][0]["current"]
        assert each["standing"] or own["statuses"]
        x, y = ann.run("name => Object.values(host.token(name).getCenterPoint())", each["name"])[:2]
        on_canvas = [min(max(each["at"][axis] / METERS_PER_PIXEL, 50), 5950) for axis in "xy"]
        assert [x, y] == pytest.approx(on_canvas, abs=3)

    received = bob.run("host.received.join()")
    secrets = [event["detail"] for event in fight["events"] if event["detail"] != event["summary"]]
    assert secrets
    for secret in ["document", "snapshot", "scene_", "sheet", '"full":57', *secrets]:
        assert secret not in received


@in_both_versions
def test_only_the_owner_and_the_gm_decide_and_see_the_points(table):
    gm, ann, bob = table
    assert start(gm, 9, 1)["question"] == "What does Heron do?"
    caught_up(gm, ann, bob)
    for user, decides, points in [(gm, True, 2), (bob, False, 0), (ann, True, 1)]:
        log = user.page.text_content("#chat-log")
        assert (bool(user.buttons(OPTIONS)), log.count("Health 60/60")) == (decides, points)
        assert ("End the fight" in log) == (user is gm)
    assert bob.last_card()["question"] == "Waiting for Heron."

    # Remarkable hits from 36, and Incredible from 31.
    ann.page.fill(".featroll-shift input", "1")
    ann.press("Attack Gaunt (Blunt)")
    assert ann.buttons() == []
    caught_up(gm)
    gm.press(next(each["label"] for each in kept(gm)["scene"]["prompt"]["options"] if each["action"] == "pass"), 31)
    while kept(gm)["scene"]["prompt"]["kind"] == "CHOICE":
        gm.press("")
    assert gm.actor_of("Gaunt")["system"]["health"]["value"] == 30
    while gm.actor_of("Gaunt")["system"]["health"]["value"] == 30:
        gm.press("Undo")
    assert "Health 60/60" in gm.texts("facts")[1]


def test_a_move_is_refused_if_it_is_stale_or_anothers(table):
    gm, ann, bob = table
    start(gm, 9, 1)
    heron, fight = fighter(gm, "Heron")["id"], kept(gm)
    ask = """([id, move, combatant]) => game.users.activeGM.query("featroll.fight",
        { name: "act", id, move, input: { combatant, option: "pass" }, user: game.user.id })"""
    assert "Only a token's owner" in bob.run(ask, [fight["id"], 0, heron])["refusal"]
    twice = ann.run(f"given => Promise.all([1, 2].map(() => ({ask})(given)))", [fight["id"], 0, heron])
    assert twice == [{}, {"refusal": "The fight has moved on, so that was not played."}]
    assert ann.run(ask, [fight["id"], 1, heron]) == {"refusal": "The fight is waiting for someone else."}
    assert kept(gm)["scene"]["move"] == 1


def test_the_scene_follows_tokens_walls_and_actors(table):
    gm, ann, _ = table
    gm.run("Object.assign(canvas.scene.grid, { distance: 0.1, units: 'Areas' })")
    gm.run("host.walls.push({ x: 900, top: 0, bottom: 550 })")
    places = [{"x": 0, "y": 500}, {"x": 1000, "y": 500}, {"x": 1000, "y": 100}, {"x": 1000, "y": 2000, "hidden": True}]
    villains = [token(name, place=place) for name, place in zip(["Gaunt", "Moth", "Lurker"], places[1:], strict=True)]
    start(gm, 9, 1, tokens=[token("Heron", 1, "ann", place=places[0]), *villains], command="/fight")
    area = kept(gm)["scene"]["unit"]["meters"]
    assert fighter(gm, "Gaunt")["at"]["x"] - fighter(gm, "Heron")["at"]["x"] == pytest.approx(area, abs=0.02)
    assert [fighter(gm, name)["cover"] for name in ("Gaunt", "Moth", "Lurker")] == ["PARTIAL", "FULL", "NONE"]
    caught_up(gm, ann)
    assert "Lurker" not in ann.run("host.received.join()")

    with ann.changing():
        gm.run("host.token('Gaunt').update({ y: 1500 })")
    assert (fighter(gm, "Gaunt")["cover"], fighter(gm, "Gaunt")["at"]["y"]) == (
        "NONE",
        pytest.approx(1.55 * area, abs=0.02),
    )
    with ann.changing():
        gm.run("host.token('Lurker').update({ hidden: false })")
    assert ann.texts("facts")[-1] == "Lurker (villains), unhurt"
    ann.run("host.token('Heron').actor.update({ 'system.health.value': 12 })")
    expect(ann.page.locator(".featroll-facts").first).to_contain_text("Health 12/60")
    gm.run("host.token('Moth').delete()")
    expect(ann.page.locator(".featroll-facts")).to_have_count(3)

    ann.page.get_by_text("Standing orders").click()
    with ann.changing():
        ann.page.get_by_label("Heron reacts").select_option("NEVER")
    assert (fighter(gm, "Heron")["orders"], gm.errors()) == ({"react": "NEVER", "spend": "ASK"}, [])


def test_the_gm_adds_tokens_and_ends_the_fight_whose_card_follows_the_chat(foundry):
    start(foundry, 9, 1)
    foundry.press("Add the selected")
    assert "not in the fight yet" in foundry.errors()[-1]
    foundry.select(token("Gaunt", resources="Wealthy"), token(MARKUP, 0))
    foundry.press("Add the selected")
    assert 'resources: "Wealthy" is not a rank' in foundry.last_card()["note"]
    names = [facts.partition(", ")[0] for facts in foundry.texts("facts")]
    assert names == ["Heron (heroes)", "Gaunt (villains)", "Gaunt 2 (villains)", f"{MARKUP} (neutrals)"]
    assert foundry.page.locator("body a, body img").count() == 0
    assert "Wealthy" not in foundry.run("JSON.stringify(host.messages)")
    foundry.type("Enough!")
    foundry.page.get_by_text("End the fight").click()
    expect(foundry.page.locator("#chat-log > li")).to_have_text(["Enough!", re.compile("over, with no winner")])


def test_what_follows_a_fight_is_marked_on_the_actor_once(foundry):
    start(foundry, 9, 1, tokens=[token("Heron", 1, "ann", health={"value": 20, "max": 60}), token("Gaunt")])
    foundry.press("End the fight")
    [healing] = [each["reason"] for each in kept(foundry)["scene"]["followUps"] if each["operation"] == "faserip.heal"]
    foundry.run("host.token('Heron').actor.update({ 'system.health.value': 25 })")
    foundry.press(healing)
    expect(foundry.page.get_by_role("button", name=healing)).to_have_count(0)
    assert "1 hour" in healing
    assert foundry.actor_of("Heron")["system"]["health"]["value"] == 25 + 10  # Endurance's number in an hour


def test_a_fight_that_cannot_start_says_why(foundry):
    foundry.use_system("faserip")
    assert "Only the GM" in foundry.refusal("/fight")
    foundry.run("host.become('gm'); canvas.scene.grid.units = 'paces'")
    heron = token("Heron", 1)
    for tokens, command, message in [
        ([], "/fight", "two sides or more"),
        ([token("Heron"), token("Gaunt")], "/fight", "A token's side is its Disposition"),
        ([heron, token("Gaunt")], "/fight now", "type just /fight"),
        ([heron, token("Gaunt")], "/fight", '"paces", is no length'),
        ([heron, actor("Van", speed="Good")], "/fight", "Van's token has no abilities"),
        (
            [heron, token("Wisp", abilities={"fighting": 6, "strength": 6})],
            "/fight",
            "Wisp's sheet.abilities.endurance",
        ),
    ]:
        foundry.select(*tokens)
        assert message in foundry.refusal(command)


def test_a_private_card_stays_private_when_it_is_updated(table):
    gm, ann, _ = table
    gm.run("host.chooseMode('gm')")
    start(gm, 9, 1)
    gm.run("host.chooseMode('public')")
    gm.press("Dodge")
    caught_up(gm, ann)
    assert "Heron" not in ann.run("host.received.join()")
    gm.select()
    gm.run("host.chooseMode('gm')")
    gm.type("/feat good vs good rolled 38")
    gm.press("Spend")
    ann.page.wait_for_function("host.messages.length === 3")
    assert ann.page.locator("#chat-log > li:visible").count() == 0


def test_a_move_that_fails_on_its_way_keeps_its_die(foundry, client):
    start(foundry, 9, 1)
    with serving(rate_limit="1/hour") as service:
        foundry.configure(url=service.base_url)
        foundry.press("Dodge", 57)
    assert "You rolled 57." in foundry.errors()[-1]
    foundry.configure(url=client.base_url)
    foundry.press("Dodge", 99)
    assert "rolled 57" in " ".join(foundry.texts("event"))


def test_a_card_that_holds_its_own_scene_goes_on(foundry):
    start(foundry, 9, 1)
    old = {"id": "old", "step": 3} | {name: kept(foundry)["scene"][name] for name in ("document", "prompt")}
    card = {"content": '<div class="featroll-card"></div>', "flags": {"featroll": {"fight": old}}}
    foundry.run("card => void ChatMessage.create(JSON.parse(card))", json.dumps(card))
    foundry.press("Go on with this fight")
    assert foundry.last_card()["question"] == "What does Heron do?"
