import json

from playwright.sync_api import expect

from tests.integrations.owlbear.table import BUBBLES, CHARACTER, MARSH_LIGHT, another_site, token
from tests.support.programs import ROOT, eventually

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
DOCUMENTS = ROOT / "tests/fixtures/documents"


def test_a_player_picks_a_roll_and_spends_karma_and_everyone_sees(table):
    judge, player = table.judge_and_player()
    player.select("Knight")
    expect(player.field("Roll as").locator("option")).to_have_text(["No character", "Marsh Light (Knight)"])
    player.press("Agility")
    player.press("dodging")
    player.press("Raise the modifier")
    expect(player.text("Remarkable (30) after +1CS")).to_be_visible()
    player.press("Roll", player.popover.locator("form"))
    expect(judge.cards.locator(".chat-title")).to_have_text(["+1 Agility dodging"])

    # Excellent is Yellow from 71, so a roll of 58 is 13 short.
    player.roll("agility rolled 58")
    player.press("Spend 13 Karma for Yellow", player.cards.first)
    expect(judge.cards).to_have_count(3)
    expect(judge.cards.first).to_contain_text("Ann")
    expect(judge.cards.first.get_by_role("article")).to_have_attribute("data-color", "yellow")
    expect(judge.cards.get_by_role("button")).to_have_count(0)
    assert judge.sheet("Knight")["karma"] == 46 - 13
    assert judge.metadata("Knight")["another/extension"] == 1
    player.page.reload()
    player.page.wait_for_function("window.host")
    player.open()
    expect(player.cards).to_have_count(3)
    expect(player.cards.nth(1).get_by_role("button")).to_have_count(0)


def test_a_secret_roll_and_its_buttons_stay_out_of_the_broadcast_until_shown(new_table, host_url):
    judge, player = new_table(host=another_site(host_url)).judge_and_player()
    expect(player.field("Secret")).to_be_hidden()
    player.roll("help")
    player.shut()
    judge.field("Secret").check()
    judge.roll("excellent rolled 58 # ambush")
    judge.field("Secret").uncheck()
    judge.press("Spend 13 Karma for Yellow")
    expect(judge.text("Only you can see this.")).to_have_count(2)
    assert judge.host("look")["broadcasts"] == []
    judge.press("Show everyone", judge.cards.first)
    expect(judge.text("Only you can see this.")).to_have_count(1)
    player.page.wait_for_function("host.badge === '1' && host.notifications[0]?.startsWith('Jo: Excellent')")
    player.open()
    expect(player.cards).to_have_count(2)
    expect(player.cards.first).to_contain_text("ambush")
    player.page.wait_for_function("host.badge === undefined")


def test_refusals_name_their_cause_and_lose_nothing(table):
    judge, player = table.judge_and_player()
    player.select("Knight")
    player.type("amazng")
    expect(player.text("Did you mean Amazing")).to_be_visible()
    expect(player.field("Line")).to_have_value("amazng")

    judge.host("refuse", ["OBR_SCENE_ITEMS_UPDATE_ITEMS", "OBR_BROADCAST_SEND_MESSAGE"])
    player.roll("agility rolled 58")
    player.press("Spend 13 Karma for Yellow")
    expect(player.alert).to_have_text("Owlbear Rodeo would not change the token: Not allowed.")
    expect(player.button("Spend 13 Karma for Yellow")).to_be_visible()
    expect(player.cards).to_have_count(1)
    judge.host("refuse", [])
    player.press("Show everyone")
    expect(judge.cards).to_have_count(1)

    judge.host("setReady", False)
    expect(player.field("Roll as").locator("option")).to_have_text(["No character"])
    expect(player.roll("good rolled 99")).to_contain_text("Red")


def test_what_others_send_or_store_stays_text(table):
    odd = [
        token("Named", MARSH_LIGHT | {"name": MARKUP}, text={"plainText": MARKUP}),
        token("Newer", MARSH_LIGHT | {"format": 3}),
        token("Broken", MARSH_LIGHT | {"game": "../batch"}),
        token("Number", 7),
    ]
    judge, player = table.judge_and_player(*odd)
    card = {"title": MARKUP, "outcome": MARKUP, "color": '"><b>', "lines": [MARKUP]}
    forged = {"id": "a", "by": "Jo", "made": "{}", "card": card | {"buttons": [{"label": "Press", "text": "good"}]}}
    junk = [None, 5, {"id": "b", "card": card | {"lines": [{}]}}, {"id": "c", "fight": "1", "events": [None]}]
    for data in [*junk, forged, forged]:
        player.host("OBR_BROADCAST_SEND_MESSAGE", {"channel": "featroll/log", "data": data})
    expect(judge.cards.locator(".chat-outcome")).to_have_text([MARKUP])
    expect(judge.cards.locator(".byline b")).to_have_text("Ann")
    expect(judge.cards.get_by_role("button")).to_have_count(0)
    judge.select("Named", "Newer", "Broken", "Number")
    judge.go("Character")
    expect(judge.region(MARKUP)).to_be_visible()
    expect(judge.region("Newer")).to_contain_text("saved by a newer featroll")
    expect(judge.text("This character is damaged")).to_have_count(2)
    expect(judge.popover.locator("img")).to_have_count(0)


def test_long_cards_and_fights_fit_the_broadcast(table):
    page = table.context.new_page()
    page.goto(f"{table.service_url}/owlbear/popover.html")
    lines = [f"{number} {'龍' * 300}" for number in range(60)]
    card, moves = page.evaluate(
        """async lines => {
            const { cardMessage, eventMessages } = await import("./messages.js");
            const card = { title: "\\0".repeat(2000), outcome: "\\0".repeat(9000), color: null, lines };
            return [cardMessage("1", card), eventMessages("1", lines.map((summary) => ({ summary })))];
        }""",
        lines,
    )
    assert all(len(json.dumps(message, ensure_ascii=False).encode()) < 16_000 for message in [card, *moves])
    assert "too long to send" in card["card"]["lines"][-1]
    assert [event["summary"] for move in moves for event in move["events"]] == lines


def test_characters_come_from_a_paste_a_file_or_a_document(table):
    judge, player = table.judge_and_player(token("Imp"), token("Elf"))
    roster = "Name;F;A;S;E;R;I;P\r\nZoë;Gd;Ex;Ty;Rm;Aw;Ty;Gd\r\nTin Sentry;Rm;Ex;Un;Un;Ty;Ty;Ty\r\n"
    judge.go("Character")
    file = {"name": "roster.csv", "mimeType": "text/csv", "buffer": roster.encode("utf-16")}
    judge.field("Or open a file").set_input_files(file)
    expect(judge.region("Found Zoë")).to_contain_text('"Aw" is not a rank.')
    judge.press("Put on the selected tokens", judge.region("Found Zoë"))
    expect(judge.alert).to_have_text("Select a token on the map first.")
    judge.select("Imp")
    judge.press("Put on the selected tokens", judge.region("Found Zoë"))
    expect(judge.region("Zoë (Imp)")).to_be_visible()
    stored = judge.metadata("Imp")[CHARACTER]
    assert stored == {"game": "faserip", "forPlayers": False, "sealed": stored["sealed"], "format": 2}
    assert judge.sheet("Imp")["abilities"]["endurance"] == "Remarkable (30)"

    player.go("Character")
    player.select("Imp")
    expect(player.region("Imp")).to_have_text("ImpThis character is the Judge's.")
    document = (DOCUMENTS / "aberrant-1.json").read_text("utf-8").strip()
    player.field("Paste a character").fill(document)
    player.press("Read it")
    player.press("Put on the selected tokens")
    expect(player.alert).to_contain_text("of the Judge's")
    judge.field("Players may see and play it").check()
    player.region("Zoë (Imp)").get_by_text("Sheet").click()
    expect(player.region("Zoë (Imp)")).to_contain_text("Remarkable (30)")
    player.press("Put on the selected tokens")
    player.press("Yes, replace")
    eventually(lambda: judge.metadata("Imp")[CHARACTER].get("document") == document)
    player.go("Roll")
    expect(player.roll("strength + brawl")).to_contain_text("Zoë Breakwater")

    judge.press("Take it off")
    judge.press("Yes, take it off")
    expect(judge.region("Imp")).to_contain_text("no character yet")
    assert judge.metadata("Imp").keys() - {BUBBLES} == {"another/extension"}

    judge.field("Game").select_option("vv")
    expect(player.field("Game")).to_have_value("vv")
    judge.go("Roll")
    judge.roll("roll-attributes name=Lamplighter")
    judge.press("Put this character on a token")
    judge.press("Put on the selected tokens", judge.region("Found Lamplighter"))
    expect(judge.region("Lamplighter (Imp)")).to_be_visible()
