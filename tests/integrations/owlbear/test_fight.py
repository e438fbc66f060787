import json

from playwright.sync_api import expect

from tests.integrations.owlbear.table import CHARACTER, FIGHT, GAUNT, MARSH_LIGHT, token
from tests.support.programs import ROOT, eventually


def stored_fight(person):
    return person.host("look")["scene"].get(FIGHT)


def take_suggestion(person):
    asked = person.question.element_handle()
    person.popover.locator("[data-suggested]").click()
    asked.wait_for_element_state("hidden")


def test_a_player_and_the_judge_fight_to_the_end_and_the_tokens_keep_their_wounds(table, service):
    # Few points and hard blows keep the fight short, whatever the dice.
    strong = dict.fromkeys(["fighting", "agility", "strength", "endurance", "intuition"], "Unearthly")
    sheet = {"name": "Thug", "abilities": strong, "health": 5, "karma": 0}
    document = service.post("/v1/faserip/save-character", json={"sheet": sheet}).json()["character"]["document"]
    thug = GAUNT | {"name": "Thug", "document": document}
    judge, player = table.judge_and_player(token("Imp", thug), token("Orc", thug), token("Tree"))
    judge.select("Knight", "Imp", "Orc", "Tree")
    judge.go("Fight")
    player.go("Fight")
    expect(judge.text("Left out, with no character to play: Tree.")).to_be_visible()
    judge.field("Thug (Imp)").get_by_label("Auto").uncheck()
    judge.press("Start the fight")
    expect(player.popover.locator(".fight-combatant .who > b")).to_have_text(
        ["Marsh Light", "Thug (Imp)", "Thug (Orc)"]
    )
    expect(player.popover.locator("[data-meter=Health]")).to_have_count(1)
    expect(judge.popover.locator("[data-meter=Health]")).to_have_count(3)

    while waiting_for := (fight := stored_fight(judge)).get("waitingFor"):
        scene = service.post("/v1/scene/show", json={"scene": {"document": fight["document"]}}).json()["scene"]
        decider = player if waiting_for == "Knight" else judge
        expect(decider.question).to_contain_text(scene["prompt"]["question"])
        if decider is judge:
            expect(player.question).to_have_text("Waiting for Thug (Imp).")
            expect(player.popover.locator(".fight-option")).to_have_count(0)
        take_suggestion(decider)

    scene = service.post("/v1/scene/show", json={"scene": {"document": fight["document"]}}).json()["scene"]
    expect(player.question).to_have_text(f"Victory for {scene['winner']}!")
    events = judge.popover.locator(".fight-events li")
    expect(events).to_have_count(sum(len(message["events"]) for message in judge.host("look")["broadcasts"]))
    expect(player.popover.locator(".fight-events li")).to_have_text(events.all_text_contents())
    judge.press("Close the fight")
    expect(player.text("The Judge has not started a fight.")).to_be_visible()
    for each, name in zip(scene["combatants"], ["Marsh Light", "Thug", "Thug"], strict=True):
        assert judge.sheet(each["id"]) == json.loads(each["character"]["document"])["sheet"] | {"name": name}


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
    assert judge.metadata("Ogre")[CHARACTER] == GAUNT


def test_a_move_takes_its_modifier_and_is_dropped_if_another_came_first(table):
    judge, player = table.judge_and_player(fight=True)
    held = []
    player.page.route("**/v1/scene/act", lambda route: held.append(route))
    player.press("Raise the modifier")
    with player.page.expect_request("**/v1/scene/act") as sent:
        player.popover.locator("[data-suggested]").click()
    assert sent.value.post_data_json["shift"] == 1
    take_suggestion(judge)
    judges = stored_fight(judge)
    held[0].continue_()
    expect(player.alert).to_have_text("Someone else moved first, so this was not played.")
    assert stored_fight(judge) == judges


def test_a_shut_popover_is_told_of_its_turn_and_a_broken_fight_can_be_discarded(table):
    judge, player = table.judge_and_player(fight=True)
    fight = stored_fight(judge)
    player.shut()
    judge.host("OBR_SCENE_SET_METADATA", {"update": {FIGHT: fight | {"document": "{}", "waitingFor": "Ogre"}}})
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
