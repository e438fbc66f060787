import json
import re
import secrets

import pytest
from playwright.sync_api import expect

from tests.integrations.owlbear.table import BUBBLES, CHARACTER, FIGHT, GAUNT, MARSH_LIGHT, PHRASE, STORED, token
from tests.support.calls import call
from tests.support.programs import ROOT, eventually

METERS_PER_PIXEL = 5 * 0.3048 / 150


def stored_fight(person):
    return person.opened(person.host("look")["scene"].get(FIGHT))


def scene_of(judge):
    return call("scene.show", scene={"document": stored_fight(judge)["document"]})["scene"]


def fighter(judge, token_id):
    return next(each for each in scene_of(judge)["combatants"] if each["id"] == token_id)


def documents_in(person):
    views = person.host("look")["scene"][FIGHT]["views"]
    return [each["character"]["document"] for view in views for each in view["combatants"] if "character" in each]


def take(person, option):
    """Press the option, or the first if a player's view leaves it out."""
    asked = person.question.element_handle()
    options = person.popover.locator(".fight-option")
    wanted = person.popover.locator(f'[data-option="{option}"]')
    (wanted if wanted.count() else options).first.dispatch_event("click")
    asked.wait_for_element_state("hidden")


def character(name, for_players, **sheet):
    document = call("faserip.saveCharacter", sheet={"name": name, "karma": 0} | sheet)["character"]["document"]
    return GAUNT | {"name": name, "document": document, "forPlayers": for_players}


def test_two_players_and_the_judge_fight_to_the_end_and_the_tokens_keep_their_wounds(table):
    # Few points and hard blows keep the fight short, whatever the dice.
    strong = dict.fromkeys(["fighting", "agility", "strength", "endurance", "intuition"], "Unearthly")
    thug = character("Thug", False, abilities=strong, health=7, notes="Afraid of moths.")
    judge, ann = table.judge_and_player(
        token("Knight", MARSH_LIGHT, createdUserId="id-Ann"),
        token("Elf", character("Wren", True, abilities=strong, health=9), createdUserId="id-Bo"),
        token("Imp", thug, position={"x": 6000, "y": 0}),
        token("Orc", thug, position={"x": 6000, "y": 300}),
        token("Tree"),
    )
    bo = table.seat("Bo").open()
    judge.host("permit", ["CHARACTER_UPDATE", "CHARACTER_OWNER_ONLY"])
    judge.select("Knight", "Elf", "Imp", "Orc", "Tree")
    for person in (judge, ann, bo):
        person.go("Fight")
    expect(judge.text("Left out, with no character to play: Tree.")).to_be_visible()
    judge.field("Thug (Imp)").get_by_label("Auto").uncheck()
    judge.press("Start the fight")
    names = ["Marsh Light", "Wren", "Thug (Imp)", "Thug (Orc)"]
    expect(ann.popover.locator(".fight-combatant .who > b")).to_have_text(names)
    for person, meters in [(ann, 1), (bo, 1), (judge, 4)]:
        expect(person.popover.locator("[data-meter=Health]")).to_have_count(meters)

    readable = ""
    while prompt := (scene := scene_of(judge))["prompt"]:
        decider = {"Knight": ann, "Elf": bo}.get(prompt["decidedBy"], judge)
        for person in {ann, bo} - {decider}:
            expect(person.question).to_contain_text("Waiting for")
            expect(person.popover.locator(".fight-option")).to_have_count(0)
        expect(
            decider.popover.locator(f"[data-move='{scene['move']}']:not([aria-busy=true]) .fight-prompt")
        ).to_be_visible()
        take(decider, prompt["options"][0]["id"])
        readable += json.dumps(ann.host("look"))

    expect(bo.question).to_have_text(f"Victory for {scene['winner']}!" if scene["winner"] else re.compile("no winner"))
    room = judge.host("look")
    told = [each["summary"] for sent in room["broadcasts"] for each in sent["data"].get("events", [])]
    assert room["writers"] == ["Jo"]
    for secret in ["moths", "fighters", "snapshot", "scene_", "detail", '"full": 7,', PHRASE]:
        assert secret not in readable
    assert told
    assert not any("Unearthly" in summary for summary in told)
    expect(judge.popover.locator(".fight-events", has_text="Unearthly").first).to_be_attached()

    judge.press("Close the fight")
    expect(ann.text("The Judge has not started a fight.")).to_be_visible()
    for each, name in zip(scene["combatants"], ["Marsh Light", "Wren", "Thug", "Thug"], strict=True):
        assert judge.sheet(each["id"]) == json.loads(each["character"]["document"])["sheet"] | {"name": name}
        item, [health, *_] = judge.item(each["id"]), each["meters"]
        assert [item["position"][axis] * METERS_PER_PIXEL for axis in "xy"] == pytest.approx(
            [each["at"][axis] for axis in "xy"], abs=0.02
        )
        bubble = {"health": health["current"], "max health": health["full"]} if name != "Thug" else None
        assert item["metadata"].get(BUBBLES) == bubble


def test_a_room_in_format_1_opens_whole_and_is_sealed_for_the_judge_on_any_device(table):
    judge, player = table.judge_and_player(fight=True, phrase=False)
    expect(judge.meter("Gaunt", "Health")).to_have_text("70")
    expect(player.text("once the Judge has entered a phrase")).to_be_visible()
    judge.field("Phrase").fill("short")
    judge.press("Use it")
    expect(judge.alert).to_contain_text("at least 12 characters")
    judge.enter_phrase()
    expect(player.question).to_contain_text("What does Marsh Light do?")
    assert "sheet" not in json.dumps(player.host("look")["items"][1])
    assert judge.opened(judge.metadata("Ogre")[CHARACTER]).items() >= (GAUNT | {"format": 2}).items()
    assert judge.metadata("Knight")[CHARACTER] == MARSH_LIGHT
    assert scene_of(judge) == call("scene.show", scene={"document": STORED["scene"][FIGHT]["document"]})["scene"]

    judge.host("leave")
    judge.page.close()
    player.popover.locator(".fight-option").first.click()
    expect(player.alert).to_contain_text("That needs the Judge")
    elsewhere = table.seat("Jo's phone", "GM").open()
    elsewhere.field("Phrase").fill("not the phrase at all")
    elsewhere.press("Open")
    expect(elsewhere.alert).to_have_text("That phrase opens nothing here.")
    expect(elsewhere.meter("Gaunt", "Health")).to_have_count(0)
    elsewhere.enter_phrase()
    expect(elsewhere.meter("Gaunt", "Health")).to_have_text("70")
    take(elsewhere, "pass")
    assert scene_of(elsewhere)["move"] == 1


def test_only_the_judge_can_hand_a_fighter_to_the_players(table):
    judge, player = table.judge_and_player(fight=True)
    expect(player.question).to_be_visible()
    sealed = judge.metadata("Ogre")[CHARACTER]
    player.host("place", [token("Ogre", MARSH_LIGHT)])
    take(judge, "pass")
    assert [json.loads(each)["sheet"]["name"] for each in documents_in(player)] == ["Marsh Light"]

    judge.host("place", [token("Ogre", sealed)])
    judge.select("Ogre")
    judge.go("Character")
    judge.field("Players may see and play it").check()
    eventually(lambda: len(documents_in(player)) == 2)
    judge.field("Players may see and play it").uncheck()
    eventually(lambda: len(documents_in(player)) == 1)


def test_a_room_in_format_2_opens_whole(table):
    stored = json.loads((ROOT / "tests/fixtures/owlbear/format-2.json").read_text())
    judge = table.seat("Jo", "GM")
    judge.host("place", [token(name) | {"metadata": metadata} for name, metadata in stored["tokens"].items()])
    judge.host("OBR_ROOM_SET_METADATA", {"update": stored["room"]})
    judge.host("OBR_SCENE_SET_METADATA", {"update": stored["scene"]})
    judge.open().enter_phrase()
    expect(judge.meter("Gaunt", "Health")).to_have_text("70")
    assert judge.opened(judge.metadata("Ogre")[CHARACTER])["document"] == GAUNT["document"]


def test_the_scene_follows_the_tokens(table):
    judge, player = table.judge_and_player(token("Ogre", GAUNT, position={"x": 300, "y": 0}, visible=False))
    judge.select("Knight", "Ogre")
    judge.go("Fight")
    player.go("Fight")
    judge.field("Gaunt (Ogre)").get_by_label("Auto").uncheck()
    judge.host("measure", {"multiplier": 1, "unit": "pace"})
    judge.press("Start the fight")
    expect(judge.alert).to_contain_text("1pace, is no length")
    judge.host("measure", {"unit": "area"})
    judge.press("Start the fight")
    expect(player.popover.locator(".fight-combatant")).to_have_count(1)
    assert "Gaunt" not in json.dumps(player.host("look"))
    area = scene_of(judge)["unit"]["meters"]
    assert fighter(judge, "Ogre")["at"]["x"] == pytest.approx(2 * area, abs=0.02)

    judge.host("place", [judge.item("Ogre") | {"position": {"x": 0, "y": 450}, "visible": True}])
    expect(player.popover.locator(".fight-combatant")).to_have_count(2)
    assert fighter(judge, "Ogre")["at"] == pytest.approx({"x": 0, "y": 3 * area, "z": 0}, abs=0.02)
    player.text("Standing orders").click()
    player.field("Marsh Light reacts").select_option("BEST")
    eventually(lambda: fighter(judge, "Knight")["orders"]["react"] == "BEST")


def test_any_one_of_a_gang_can_be_attacked(table):
    abilities = dict.fromkeys(["fighting", "agility", "strength", "endurance"], "Good")
    quick = character("Wren", True, abilities=abilities | {"intuition": "Unearthly"}, health=1000)
    gang = [
        token(f"thug-{number}", character("Thug", False, abilities=abilities)) | {"name": "Thug"} for number in "123"
    ]
    judge, player = table.judge_and_player(token("Elf", quick), *gang)
    judge.select("Elf", *(each["id"] for each in gang))
    judge.go("Fight")
    judge.press("Start the fight")
    expect(judge.question).to_be_visible()
    while (prompt := scene_of(judge)["prompt"])["kind"] != "ACTION":
        expect(judge.popover.locator("[aria-busy=true]")).to_have_count(0)
        take(judge, prompt["options"][0]["id"])
    assert any(option["alike"] for option in prompt["options"])
    for number in "123":
        expect(player.popover.locator(f'[data-option$="thug-{number}"]').first).to_contain_text(f"Thug {number}")


def test_the_rooms_permissions_and_limits_are_heeded(table):
    # Notes that do not compress take several broadcasts to reach the Judge.
    long = character("Wren", True, abilities={"agility": "Excellent"}, karma=46, notes=secrets.token_urlsafe(14_000))
    judge, player = table.judge_and_player(token("Elf", long))
    judge.host("permit", [])
    judge.host("limit", {"OBR_SCENE_ITEMS_UPDATE_ITEMS": 2, "OBR_BROADCAST_SEND_MESSAGE": 1})
    player.select("Elf")
    player.roll("agility karma 13 rolled 58")
    assert judge.sheet("Elf")["karma"] == 33
    player.go("Character")
    player.press("Take it off")
    player.press("Yes, take it off")
    expect(player.alert).to_contain_text("The room's permissions do not let you change Elf.")
    judge.host("permit", ["CHARACTER_UPDATE", "CHARACTER_OWNER_ONLY"])
    expect(player.region("Elf")).to_contain_text("This character is another player's.")

    filler = 16_000 - len(json.dumps(judge.host("look")["metadata"] | {"other": ""}, separators=(",", ":")))
    judge.host("OBR_ROOM_SET_METADATA", {"update": {"other": "x" * filler}})
    judge.field("Game").select_option("aberrant")  # a letter longer than faserip
    expect(judge.alert).to_contain_text("That would not fit.")
    expect(judge.field("Game")).to_have_value("faserip")


def test_a_stored_fight_opens_and_takes_rolls_and_the_judges_changes(table):
    judge, player = table.judge_and_player(token("Troll", GAUNT), fight=True)
    expect(player.question).to_contain_text("What does Marsh Light do?")
    player.select("Knight")
    player.go("Roll")
    player.roll("agility karma 13 rolled 58")
    expect(judge.meter("Marsh Light", "Karma")).to_have_text("33")

    judge.text("Change a combatant").click()
    judge.field("Who").select_option("Ogre")
    judge.field("State").select_option("STUNNED")
    judge.field("Rounds").fill("3")
    judge.press("Set it")
    expect(judge.popover.locator(".fight-states")).to_have_text("Stunned, until the end of round 3")
    judge.press("Undo")
    expect(judge.popover.locator(".fight-states")).to_have_count(0)
    expect(judge.question).to_contain_text("What does Marsh Light do?")
    expect(judge.meter("Marsh Light", "Karma")).to_have_text("33")

    judge.select("Troll")
    judge.press("Add to the fight")
    expect(judge.meter("Gaunt (Troll)", "Health")).to_have_text("70")
    judge.text("Change a combatant").click()
    judge.press("Take out of the fight")
    expect(judge.meter("Marsh Light", "Karma")).to_have_count(0)
    assert judge.sheet("Knight")["karma"] == 33
    judge.press("Discard the fight")
    judge.press("Yes, discard the fight")
    eventually(lambda: stored_fight(judge) is None)
    assert judge.opened(judge.metadata("Ogre")[CHARACTER])["document"] == GAUNT["document"]


def test_what_follows_a_fight_is_offered_once_it_is_closed(table):
    abilities = {"fighting": 30, "agility": 10, "strength": 10, "endurance": 10}
    judge, player = table.judge_and_player(
        token("Elf", character("Wren", True, abilities=abilities, health=20, base={"health": 60}))
    )
    down = character("Thug", False, abilities=abilities, health=0, conditions=["DEAD"])
    judge.host("place", [token("Imp", down)])
    judge.select("Elf", "Imp")
    judge.go("Fight")
    judge.press("Start the fight")
    expect(judge.question).to_have_text("Victory for Heroes!")
    judge.press("Close the fight")
    judge.press("1 hour of healing for Wren")
    expect(player.cards).to_have_count(1)
    assert judge.sheet("Elf")["health"] == 20 + 10  # Endurance's number in an hour
    assert judge.metadata("Elf")[BUBBLES] == {"health": 30, "max health": 60}


def test_a_move_takes_its_modifier_and_is_dropped_if_another_came_first(table):
    judge, player = table.judge_and_player(fight=True)
    held = []
    judge.page.route("**/v1/scene/act", lambda route: held.append(route))
    player.press("Raise the modifier")
    with judge.page.expect_request("**/v1/scene/act") as sent:
        player.popover.locator(".fight-option").first.click()
    assert sent.value.post_data_json["shift"] == 1
    judge.popover.locator("[data-suggested]").click()
    held[0].continue_()
    expect(judge.alert).to_have_text("Someone else moved first, so this was not played.")
    assert (scene_of(judge)["move"], len(held)) == (1, 1)


def test_a_shut_popover_is_told_of_its_turn_and_a_broken_fight_can_be_discarded(table):
    judge, player = table.judge_and_player(fight=True)
    expect(player.question).to_be_visible()
    fight, broken = (
        judge.host("look")["scene"][FIGHT],
        STORED["scene"][FIGHT] | {"document": "{}", "waitingFor": "Ogre"},
    )
    player.shut()
    judge.host("OBR_SCENE_SET_METADATA", {"update": {FIGHT: broken}})
    expect(judge.alert).to_be_visible()
    judge.press("Discard the fight")
    judge.press("Yes, discard the fight")
    expect(judge.text("Select two or more tokens")).to_be_visible()
    player.page.evaluate("host.notifications = []")
    judge.host("OBR_SCENE_SET_METADATA", {"update": {FIGHT: fight}})
    player.page.wait_for_function("host.notifications.join() === 'The fight is waiting for Marsh Light.'")


def test_copies_of_a_token_are_told_apart_and_get_their_sheets_back_whole_in_every_game(table):
    judge = table.seat("Jo", "GM").open()
    judge.go("Fight")
    for game in ("nth", "faserip", "hero", "aberrant"):
        document = (ROOT / f"tests/fixtures/documents/{game}-1.json").read_text("utf-8").strip()
        name = json.loads(document)["sheet"]["name"]
        character = MARSH_LIGHT | {"game": game, "name": name, "document": document}
        names, back = judge.page.frame("popover").evaluate(
            """async character => {
                const { named, labelled } = await import("./names.js");
                const tokens = ["Orc", "Orc", "Chief"].map((name) => ({ name, character }));
                const names = tokens.map((token) => labelled(token, tokens, []) ?? null);
                const document = await named(character.game, character.document, names[2]);
                return [names, await named(character.game, document, character.name)];
            }""",
            character,
        )
        assert (names, back) == ([None, None, f"{name} (Chief)"], document)
