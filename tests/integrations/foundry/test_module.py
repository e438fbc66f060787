"""`/feat` and the macro API."""

import re

import pytest

from tests.integrations.foundry.window import FEAT, MARKUP, actor, in_both_versions
from tests.support.calls import call
from tests.support.programs import ROOT
from tests.support.servers import serving


@in_both_versions
def test_foundry_rolls_and_the_card_gives_the_color_and_effect(foundry):
    card = foundry.card("/feat Rm vs Good +2 -1cs action=attack # Left hook, x=1 vs +3", 72)
    result = call("nth.feat", rank="Rm", intensity="Good", columnShift=1, action="ATTACK", rolls=[72])
    assert card == {
        "title": "FEAT",
        "label": "Left hook, x=1 vs +3",
        "roll": "72",
        "color": result["color"].title(),
        "outcome": result["meaning"]["label"],
        "summary": result["summary"],
        "note": 'It rests on reconstructed or unconfirmed values in "Universal Table".',
        "question": None,
    }
    assert foundry.page.locator(".featroll-step").all_text_contents() == result["steps"]
    assert foundry.run("host.rolled") == [{"formula": "1d100", "allowInteractive": True}]
    assert foundry.run("host.messages.map(message => message.rolls.map(roll => roll.total))") == [[72]]


def test_the_world_chooses_the_game(foundry):
    foundry.configure(system="faserip")
    card = foundry.card("/feat Gd karma=20 action=blunt", 56)
    assert (card["roll"], card["color"], card["outcome"]) == ("56", "Yellow", "Slam")
    assert "nobody paid the 20 Karma" in card["note"]
    assert foundry.page.locator(".featroll-band").evaluate("band => getComputedStyle(band).backgroundColor") == (
        "rgb(245, 209, 48)"
    )
    assert foundry.card("/FEAT Shift X vs. Class 1000", 80)["outcome"] == "Failure"
    assert foundry.card("/feat In vs Ty forceRoll=true", 30)["color"] == "White"


@in_both_versions
def test_a_quoted_value_may_have_spaces_and_curled_quotes(foundry):
    expected = call("nth.feat", rank="36", intensityName="cobra venom", rolls=[50])["summary"]
    for command in ('/feat 36 intensityName="cobra venom"', "/feat\xa036  intensityName=“cobra venom”"):
        assert foundry.card(command, 50)["summary"] == expected


def test_a_feat_that_needs_no_die_rolls_none(foundry):
    foundry.configure(system="faserip")
    assert foundry.card("/feat In vs Ty")["roll"] == "Automatic"
    assert foundry.card("/feat Ex vs In impossibleRule=true")["roll"] == "Impossible"
    foundry.configure(system="nth")
    assert foundry.card("/feat Unearthly vs Feeble +5")["outcome"] == "Success"
    assert foundry.run("host.rolled") == []
    assert foundry.run("host.messages.some(message => message.sound || message.rolls.length)") is False


@in_both_versions
def test_other_messages_pass_through(foundry):
    for text in ("/feather", "a /feat Good", "/fighter"):
        foundry.type(text)
    assert foundry.page.locator("#chat-log > li").all_text_contents() == ["/feather", "a /feat Good", "/fighter"]


def test_each_shape_of_actor_is_read(foundry):
    foundry.configure(system="faserip")
    for system, rank in [
        ({"abilities": {"agility": {"rank": "Remarkable", "value": 28}}}, "Remarkable (28)"),
        ({"abilities": {"agility": {"rank": "incredible", "number": 0}}}, "Incredible (40)"),
        ({"abilities": {"agility": {"rank": "shift_x", "number": 160}}}, "Shift X (160)"),
        ({"abilities": {"agility": {"rank": "Class 1000", "value": "1000"}}}, "Class 1000 (1000)"),
        ({"abilities": {"agility": {"rank": "Beyond", "value": 9999}}}, "Beyond"),
        ({"abilities": {"agility": {"rank": "", "value": 8}}}, "Good (8)"),
        ({"abilities": {"agility": 16}}, "Excellent (16)"),
        ({"abilities": {"agility": 0}}, "Shift 0 (0)"),
        ({"primaryAbilities": {"agility": {"rank": "Ty", "value": 6}}}, "Typical (6)"),
    ]:
        foundry.select(actor(**system))
        card = foundry.card("/feat agility", 50)
        assert card["title"] == "Agility FEAT"
        assert card["summary"].startswith(f"Marsh Light's Agility at {rank}:")
    assert foundry.run("host.messages[0].speaker.alias") == "Marsh Light's token"


def test_a_power_and_the_users_own_character(foundry):
    foundry.configure(system="faserip")
    foundry.run("actor => { game.user.character = actor }", actor(powers=[("Fog Bank", {"rank": "Am", "value": 50})]))
    card = foundry.card("/feat fog bank vs Amazing", 56)
    assert (card["title"], card["color"], card["outcome"]) == ("Fog Bank FEAT", "Yellow", "Success")


def test_resources_are_rolled_on_their_own_bands(foundry):
    foundry.configure(system="faserip")
    foundry.select(actor(abilities={"resources": 10}))
    assert foundry.card("/feat resources vs Excellent")["roll"] == "Impossible"


def test_a_mistake_is_named_before_any_die_is_rolled(foundry):
    for command, message in [
        ("/feat", "Say what to roll"),
        ("/feat Good vs", "needs a rank on each side"),
        ("/feat Remarkible", 'featroll: "Remarkible" is not a rank. Did you mean Remarkable?'),
        ("/feat agility", "select a token"),
        ("/feat Good action=dance", "`action`: "),
        ("/feat Good +1 columnShift=2", "`columnShift` is given twice"),
        ("/feat Good rank=Poor", "`rank` is given twice"),
        ("/feat Good seed=lucky", 'cannot set "seed"'),
        ("/feat Good rolls=100", 'cannot set "rolls"'),
    ]:
        assert message in foundry.refusal(command)


def test_a_fault_on_the_token_is_named(foundry):
    foundry.configure(system="faserip")
    abilities = {"agility": {"rank": "Good", "value": 30}, "reason": {"rank": "", "number": 0}}
    foundry.select(actor(abilities=abilities, powers=[("Glow", {"rank": "Gd"}), ("GLOW", {"rank": "Ex"})]))
    assert "names Good, but 30 is Remarkable" in foundry.refusal("/feat agility")
    assert 'could be "Marsh Light Glow" or "Marsh Light GLOW"' in foundry.refusal("/feat glow")
    assert 'nor an ability or a power that "Marsh Light" has' in foundry.refusal("/feat Law")
    for ability, message in [
        ("agility", "names Good, but 30 is Remarkable"),
        ("glow", "has 2 abilities or powers"),
        ("Law", 'no ability or power called "Law". Choose from'),
    ]:
        assert foundry.run(f"ability => {FEAT}({{ability}})", ability) is None
        assert message in foundry.errors()[-1]
    foundry.select(actor(), actor())
    assert "just one token" in foundry.refusal("/feat agility")


def test_text_stays_text(foundry):
    foundry.select(actor(MARKUP, powers=[(MARKUP, {"rank": "Good"})]))
    assert foundry.card(f"/feat Good # {MARKUP}", 50)["label"] == MARKUP
    foundry.load_dice(50, 50)
    foundry.run(f"ability => {FEAT}({{ability}})", MARKUP)
    foundry.run(f"sheet => {FEAT}({{character: {{sheet}}, ability: 'health'}})", {"name": MARKUP, "health": "Good"})
    assert foundry.page.locator(".featroll-title").nth(1).text_content() == f"{MARKUP} FEAT"
    assert MARKUP in foundry.page.locator(".featroll-steps").last.text_content()
    assert MARKUP[:50] in foundry.refusal("/feat nothing")
    assert foundry.page.locator("body a, body img").count() == 0

    # The host does enrich what is merely escaped.
    foundry.run("ChatMessage.create({content: '&#91;&#91;1d6]]'})")
    assert foundry.page.locator("body a").count() == 1


@in_both_versions
@pytest.mark.parametrize(
    ("mode", "readers"),
    [("public", ["ann", "bob", "gm"]), ("gm", ["ann", "gm"]), ("blind", ["gm"]), ("self", ["ann"])],
)
def test_only_those_who_may_see_a_result_do(foundry, mode, readers):
    foundry.run("mode => host.chooseMode(mode)", mode)
    foundry.type("/feat Good # rolled", 100)
    foundry.type("/feat Unearthly vs Feeble +5 # unrolled")
    logs = {user: foundry.log_seen_by(user) for user in ("ann", "bob", "gm")}
    for secret in ("100", "Red", "Automatic", "unrolled"):
        assert [user for user, log in logs.items() if secret in log] == readers
    assert foundry.run("host.rolled") == [{"formula": "1d100", "allowInteractive": mode != "blind"}]


@in_both_versions
def test_a_mode_that_does_not_take_is_never_public(foundry):
    foundry.run("host.chooseMode('secret')")
    assert "is not a mode" in foundry.refusal("/feat Good")
    foundry.run("host.chooseMode('gm'); ChatMessage.applyMode = ChatMessage.applyRollMode = () => {}; null")
    assert "nothing was posted" in foundry.refusal("/feat Unearthly vs Feeble +5")


def test_a_macro_gets_the_result_unless_it_is_blind(foundry):
    foundry.load_dice(100, 100, 100)
    roll = f"async ([actor, mode]) => (await {FEAT}({{ability: 'might'}}, {{actor, mode}})).result"
    hero = actor(abilities={"might": "Good"})
    assert foundry.run(roll, [hero, "gm"])["rank"] == call("nth.feat", rank="Good", rolls=[100])["rank"]
    assert foundry.run(roll, [hero, "blind"]) is None
    foundry.run("host.become('gm')")
    assert foundry.run(roll, [hero, "blind"])["color"] == "RED"
    assert foundry.run(f"{FEAT}({{ability: 'might'}})") is None
    assert foundry.errors() == ['featroll: To roll an ability called "might", select a token that has it.']


def test_a_macro_can_call_any_operation(foundry):
    attempt = "given => game.modules.get('featroll').api.call('nth.featOdds', given).catch(error => error.problem.code)"
    assert foundry.run(attempt, {"rank": "Good"}) == call("nth.featOdds", rank="Good")
    assert foundry.run(attempt, {"rank": "Goof"}) == "INVALID_INPUT"


def test_the_page_works_as_written(foundry):
    page = (ROOT / "docs/foundry.md").read_text("utf-8")
    foundry.select(
        actor(abilities={"agility": 20, "fighting": 20}, karma=40, powers=[("Wind Control", {"rank": "Amazing"})])
    )
    examples = re.findall(r"^\| `(/feat .+?)` \| (\w+) \|", page, re.M)
    assert len(examples) >= 4
    for command, game in examples:
        for system in {"Nth": ["nth"], "Advanced": ["faserip"], "either": ["nth", "faserip"]}[game]:
            foundry.configure(system=system)
            assert foundry.card(command, 61)["roll"] == "61"
    foundry.configure(system="nth")
    foundry.load_dice(100)
    foundry.run("async () => {" + re.search(r"```js\n(.*?)```", page, re.S)[1] + "}")
    assert (foundry.errors(), foundry.run("host.messages.at(-1).whisper")) == ([], ["gm"])


def test_house_rules_are_a_world_setting(foundry, tmp_path):
    (tmp_path / "harsh.toml").write_text('format = 1\n[nth.universal-table]\n"0" = { red = 101 }\n')
    with serving(house_rules=tmp_path) as service:
        foundry.configure(url=service.base_url)
        assert foundry.card("/feat Typical", 100)["color"] == "Red"
        foundry.configure(houseRules="harsh")
        assert foundry.card("/feat Typical", 100)["color"] == "Yellow"


def test_the_key_is_sent_and_stays_out_of_the_world(foundry):
    with serving(api_keys=["open-sesame"]) as service:
        foundry.configure(url=service.base_url)
        assert "needs a valid API key" in foundry.refusal("/feat Good")
        foundry.configure(apiKey="open\N{EN DASH}sesame")
        assert "stray character" in foundry.refusal("/feat Good")
        foundry.configure(apiKey=" open-sesame ")
        foundry.type("/feat Good", 100)
    assert "Red" in foundry.log_seen_by("ann")
    shared = foundry.run("JSON.stringify([host.stored.world, host.messages])")
    assert "featroll.url" in shared
    assert "sesame" not in shared


@pytest.mark.parametrize("mode", ["public", "blind"])
def test_a_die_is_not_lost_when_the_second_call_fails(foundry, mode):
    foundry.run("mode => host.chooseMode(mode)", mode)
    with serving(rate_limit="1/hour") as service:
        foundry.configure(url=service.base_url)
        foundry.type("/feat Good", 57)
    [error] = foundry.errors()
    assert "per hour" in error
    assert ("You rolled 57." in error) == (mode == "public")


def test_a_short_rate_limit_is_waited_out(foundry):
    with serving(rate_limit="1/second") as service:
        foundry.configure(url=service.base_url)
        assert foundry.card("/feat Good", 57)["roll"] == "57"
    assert foundry.run("host.rolled.length") == 1


def test_any_line_is_played_and_typed_dice_are_in_plain_view(foundry):
    card = foundry.card("/feat throw 4 tons with uncanny")
    thrown = call("nth.throw", might="Uncanny", weight="4 tons")
    assert (card["title"], card["summary"], card["color"]) == ("throw 4 tons with uncanny", thrown["summary"], None)
    assert foundry.card("/feat good rolled 00 # Honest")["note"] == "The line gave the die: 00."
    assert foundry.run("host.rolled") == []
    foundry.type("/feat help")
    assert [user for user in ("ann", "bob") if "Operations:" in foundry.log_seen_by(user)] == ["ann"]


@in_both_versions
def test_a_button_keeps_the_die_and_counts_what_was_paid(foundry):
    foundry.use_system("faserip")
    foundry.select(actor(abilities={"fighting": 50, "agility": 10}, karma=60))
    # Amazing is Yellow from 56 and Red from 91.
    foundry.type("/feat fighting # Haymaker", 38)
    offered = ["Spend 18 Karma for Yellow", "Spend 53 Karma for Red"]
    for user, buttons in [("bob", []), ("gm", offered), ("ann", offered)]:
        foundry.log_seen_by(user)
        assert foundry.buttons() == buttons
    foundry.select()
    foundry.press("Spend 18")
    assert foundry.buttons() == ["Spend 35 more Karma for Red"]
    foundry.run("{ const button = document.querySelector('button'); button.click(); button.click() }")
    foundry.page.locator("#chat-log > li").nth(2).wait_for()
    assert (foundry.texts("color"), foundry.texts("roll")) == (["Green", "Yellow", "Red"], ["38"] * 3)
    assert foundry.texts("label") == ["Haymaker"] * 3
    assert foundry.actor_of("Marsh Light's token")["system"]["karma"] == 60 - 53
    assert (foundry.errors(), foundry.run("host.rolled.length")) == ([], 1)
    assert foundry.run("host.messages.map(message => message.speaker.alias)") == ["Marsh Light's token"] * 3
    assert "abilities" not in foundry.run("JSON.stringify(host.messages)")


@pytest.mark.parametrize(("mode", "readers"), [("gm", ["ann", "gm"]), ("blind", ["gm"])])
def test_a_button_tells_only_those_who_saw_its_card(foundry, mode, readers):
    foundry.use_system("faserip")
    foundry.run("mode => host.chooseMode(mode)", mode)
    foundry.type("/feat amazing", 38)
    assert bool(foundry.buttons()) == (mode == "gm")
    foundry.run("host.become('gm'); host.chooseMode('public')")
    foundry.press("Spend 53")
    assert [user for user in ("ann", "bob", "gm") if "Red" in foundry.log_seen_by(user)] == readers


def test_a_target_is_offered_its_check_if_its_sheet_may_be_seen(foundry):
    foundry.use_system("faserip")
    for user, offered in [("ann", False), ("gm", True)]:
        foundry.log_seen_by(user)
        foundry.select(actor(abilities={"fighting": 50, "agility": 10}))
        foundry.target(actor("Gaunt", abilities={"endurance": 20, "agility": 10}) | {"owner": None})
        assert foundry.card("/feat blunt", 100)["outcome"] == "Stun"
        assert any("Gaunt" in label for label in foundry.buttons()) == offered
    foundry.press("", 1, 3)
    assert foundry.errors() == []
    assert foundry.last_card()["summary"].startswith("Gaunt's Stun check at Excellent (20): rolled 1, White")
