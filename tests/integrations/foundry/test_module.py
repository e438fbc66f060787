import json
import re
import socket

import pytest

from featroll import __version__
from tests.support.calls import call
from tests.support.programs import ROOT, free_port
from tests.support.servers import serving

MODULE = ROOT / "integrations/foundry"
FEAT = "game.modules.get('featroll').api.feat"
MARKUP = '<img src=x onerror="window.ran=1"> [[1d6]] @UUID[Actor.a]{b} &Ref[c] &amp; https://a.example www.a.example'


def actor(name="Marsh Light", powers=(), **system):
    items = [{"type": "power", "name": power, "system": held} for power, held in powers]
    return {"name": name, "system": system, "items": [*items, {"type": "talent", "name": "Law", "system": {}}]}


def test_the_manifest_has_the_service_version():
    assert json.loads((MODULE / "module.json").read_text())["version"] == __version__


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
        "caveats": f"Uses reconstructed or unconfirmed values: {', '.join(result['caveats'])}.",
    }
    assert foundry.page.locator(".featroll-step").all_text_contents() == result["steps"]
    assert foundry.run("host.rolled") == [{"formula": "1d100", "allowInteractive": True}]
    assert foundry.run("host.messages.map(message => message.rolls.map(roll => roll.total))") == [[72]]


def test_the_world_chooses_the_game(foundry):
    foundry.configure(system="faserip")
    card = foundry.card("/feat Gd karma=20 action=blunt", 56)
    assert (card["roll"], card["color"], card["outcome"], card["caveats"]) == ("56", "Yellow", "Slam", None)
    assert foundry.page.locator(".featroll-band").evaluate("band => getComputedStyle(band).backgroundColor") == (
        "rgb(245, 209, 48)"
    )
    assert foundry.card("/FEAT Shift X vs. Class 1000", 80)["outcome"] == "Failure"
    assert foundry.card("/feat In vs Ty forceRoll=true", 30)["color"] == "White"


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


def test_other_messages_pass_through(foundry):
    for text in ("/feather", "a /feat Good"):
        foundry.type(text)
    assert foundry.page.locator("#chat-log > li").all_text_contents() == ["/feather", "a /feat Good"]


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
        assert (card["title"], card["summary"].partition(":")[0]) == ("Agility FEAT", rank)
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
        ("/feat", "Type /feat RANK"),
        ("/feat Good vs", "Type /feat RANK"),
        ("/feat Remarkible", 'rank: "Remarkible" is not a rank. Did you mean Remarkable?'),
        ("/feat agility", "select a token"),
        ("/feat Good action=dance", "action: "),
        ("/feat Good +1 columnShift=2", "columnShift is given twice"),
        ("/feat Good rank=Poor", "just one rank or ability"),
        ("/feat Good seed=lucky", "Foundry rolls the dice"),
        ("/feat Good rolls=100", "Foundry rolls the dice"),
    ]:
        assert message in foundry.refusal(command)


def test_a_fault_on_the_token_is_named(foundry):
    foundry.configure(system="faserip")
    abilities = {"agility": {"rank": "Good", "value": 30}, "reason": {"rank": "", "number": 0}}
    foundry.select(actor(abilities=abilities, powers=[("Glow", {"rank": "Gd"}), ("GLOW", {"rank": "Ex"})]))
    assert "names Good, but 30 is Remarkable" in foundry.refusal("/feat agility")
    assert "Marsh Light's Reason has no rank" in foundry.refusal("/feat reason")
    assert "has 2 abilities or powers" in foundry.refusal("/feat glow")
    assert 'no ability or power called "Law". Choose from Agility, Reason, Glow, GLOW.' in foundry.refusal("/feat Law")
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
    assert MARKUP in foundry.refusal("/feat nothing")
    assert foundry.page.locator("body a, body img").count() == 0

    # The host does enrich what is merely escaped.
    foundry.run("ChatMessage.create({content: '&#91;&#91;1d6]]'})")
    assert foundry.page.locator("body a").count() == 1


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


def test_a_mode_that_does_not_take_is_never_public(foundry):
    foundry.run("host.chooseMode('secret')")
    assert "is not a mode" in foundry.refusal("/feat Good")
    foundry.run("host.chooseMode('gm'); ChatMessage.applyMode = ChatMessage.applyRollMode = () => {}; null")
    assert "nothing was posted" in foundry.refusal("/feat Unearthly vs Feeble +5")


def test_a_macro_gets_the_result_unless_it_is_blind(foundry):
    foundry.load_dice(100, 100, 100)
    roll = f"async ([actor, mode]) => (await {FEAT}({{ability: 'might'}}, {{actor, mode}})).result"
    hero = actor(abilities={"might": "Good"})
    assert foundry.run(roll, [hero, "gm"]) == call("nth.feat", rank="Good", rolls=[100])
    assert foundry.run(roll, [hero, "blind"]) is None
    foundry.run("host.become('gm')")
    assert foundry.run(roll, [hero, "blind"])["color"] == "RED"
    assert foundry.run(f"{FEAT}({{ability: 'might'}})") is None
    assert foundry.errors() == ['featroll: To roll an ability called "might", select a token that has it.']


def test_a_macro_can_call_any_operation(foundry):
    attempt = "given => game.modules.get('featroll').api.call('nth.featOdds', given).catch(error => error.problem.code)"
    assert foundry.run(attempt, {"rank": "Good"}) == call("nth.featOdds", rank="Good")
    assert foundry.run(attempt, {"rank": "Goof"}) == "INVALID_INPUT"


def test_the_readme_works_as_written(foundry):
    readme = (MODULE / "README.md").read_text()
    foundry.select(actor(abilities={"agility": 20}, powers=[("Wind Control", {"rank": "Amazing"})]))
    examples = re.findall(r"^\| `(/feat .+?)` \| (\w+) \|", readme, re.M)
    assert len(examples) >= 4
    for command, game in examples:
        for system in {"Nth": ["nth"], "Advanced": ["faserip"], "either": ["nth", "faserip"]}[game]:
            foundry.configure(system=system)
            assert foundry.card(command, 61)["roll"] == "61"
    foundry.configure(system="nth")
    foundry.load_dice(100)
    foundry.run("async () => {" + re.search(r"```js\n(.*?)```", readme, re.S)[1] + "}")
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


def test_a_service_that_cannot_be_reached_is_named(foundry, host_url):
    for url in ("", "rules.example"):
        foundry.configure(url=url)
        assert "must set the Service URL" in foundry.refusal("/feat Good")
    foundry.configure(url=(nobody := f"http://127.0.0.1:{free_port()}"))
    assert f"Cannot reach the service at {nobody}." in foundry.refusal("/feat Good")
    foundry.configure(url=host_url)
    assert "not as featroll does" in foundry.refusal("/feat Good")
    with serving(cors_origins=["https://elsewhere.example"]) as service:
        foundry.configure(url=service.base_url)
        assert f"FEATROLL_CORS_ORIGINS allows {host_url}" in foundry.refusal("/feat Good")


def test_a_silent_service_is_given_up_on(foundry):
    foundry.run("() => { const real = AbortSignal.timeout; AbortSignal.timeout = ms => real(ms / 100) }")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        foundry.configure(url=f"http://127.0.0.1:{silent.getsockname()[1]}")
        assert "no answer in 10 seconds" in foundry.refusal("/feat Good")


@pytest.mark.parametrize("mode", ["public", "blind"])
def test_a_die_is_not_lost_when_the_second_call_fails(foundry, mode):
    foundry.run("mode => host.chooseMode(mode)", mode)
    with serving(rate_limit="1/hour") as service:
        foundry.configure(url=service.base_url)
        foundry.type("/feat Good", 57)
    [error] = foundry.errors()
    assert "per hour" in error
    assert ("You rolled 57." in error) == (mode == "public")
