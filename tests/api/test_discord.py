"""Discord's part, played on loopback with real signatures."""

import asyncio
import json
import re
import subprocess
import sys
import time

import pytest
from nacl.signing import SigningKey

from featroll.api.app import App
from featroll.api.discord import endpoint
from featroll.core.errors import BadConfiguration
from featroll.settings import read_settings
from tests.support.calls import call
from tests.support.discord import ANA, BO, PUBLIC, buttons, signed, standing_in, text_of
from tests.support.servers import environment


@pytest.fixture(scope="module")
def discord():
    with standing_in(api_keys="not-for-discord", rate_limit="1/day") as stand_in:
        yield stand_in


def roll(discord, text, **options):
    return discord.command(ANA, "roll", text=text, **options)


def test_only_a_fresh_true_signature_is_admitted(discord):
    service = discord.replicas[0]
    ping = b'{"type": 1}'
    assert service.post("/discord", content=ping, headers=signed(ping)).json() == {"type": 1}
    for headers in (
        {},
        {"authorization": "Bearer not-for-discord"},
        signed(b'{"type":1}'),
        signed(ping, SigningKey(bytes(32))),
        signed(ping, age=400),
        signed(ping, age=-400),
        signed(ping) | {"x-signature-timestamp": str(int(time.time()) - 9)},
        signed(ping) | {"x-signature-ed25519": "zz" * 64},
    ):
        assert service.post("/discord", content=ping, headers=headers).status_code == 401
    assert service.post("/discord", content=b"[", headers=signed(b"[")).status_code == 400


def test_a_roll_is_a_card_in_its_color(discord):
    message = roll(discord, "remarkable vs good rolled 72")
    (embed,) = message["embeds"]
    assert message["only_for"] is None
    assert embed["description"].startswith("**Remarkable (40) against Good (25): rolled 72")
    assert embed["color"] == 0xF2C318


@pytest.mark.parametrize("label", ["Haymaker", "A very long swing 🎲 " * 12])
@pytest.mark.parametrize("secret", [False, True])
def test_a_button_keeps_its_game_die_and_label_and_is_then_taken_away(discord, label, secret):
    card = roll(discord, f"amazing blunt +1cs rolled 38 # {label}", game="faserip", secret=secret)
    title = card["embeds"][0]["title"]
    if not secret:
        other = discord.press(BO, card, "Spend 13 Karma for Yellow")
        assert (other["only_for"], other["content"]) == (BO, "This button is for whoever made the roll.")
    assert discord.press(ANA, card, "Spend 13 Karma for Yellow") is card
    assert re.search("rolled 38.*Yellow.*Slam", card["embeds"][0]["description"])
    assert re.search("rolled 38.*Green", card["content"])
    assert (card["embeds"][0]["title"], card["only_for"]) == (title, ANA if secret else None)
    assert list(buttons(card)) == ["Spend 35 more Karma for Red"]


def test_a_second_press_rolls_nothing(discord):
    card = roll(discord, "ocv 9 vs dcv 1 for 12d6 rolled 3 3 3", game="hero")
    (name,) = buttons(card).values()
    assert "STUN" in text_of(discord.press(ANA, card, "Roll 12d6"))
    again = discord.send(ANA, {"type": 3, "data": {"custom_id": name}}, card)
    assert (buttons(card), again["content"]) == ({}, "This button has been used. Type the roll again.")


def test_what_does_not_fit_is_cut_and_said(discord):
    message = roll(discord, "amazing rolled 2 # " + "*" * 1900, game="faserip")
    assert len(buttons(message)) == 1
    assert message["embeds"][0]["description"].count("too long for the button") == 2


@pytest.mark.parametrize(("game", "text"), [("nth", "help"), ("nth", "help attack"), ("aberrant", "help attack")])
def test_help_is_whole(discord, game, text):
    lines, start = call("chat.roll", game=game, text=text)["card"]["lines"], len(discord.messages)
    roll(discord, text, game=game)
    discord.wait(lambda: lines[-1] in "".join(map(text_of, discord.messages[start:])))
    shown = "".join(map(text_of, discord.messages[start:]))
    assert all(line in shown for line in lines)


def test_users_text_stays_text(discord):
    title = roll(discord, "good # @everyone <@1> **x** [a](https://b.example) ||c||")["embeds"][0]["title"]
    assert title == r"\@everyone \<\@1\> \*\*x\*\* \[a\](https\://b.example) \|\|c\|\|"
    assert r"\@here" in roll(discord, "@here")["content"]


def test_refusals_go_only_to_the_caller(discord):
    refusal = roll(discord, "amazzing vs good")
    assert (refusal["only_for"], refusal["content"]) == (ANA, '"amazzing" is not a rank. Did you mean Amazing vs good?')
    for interaction in (
        {"type": 2},
        {"type": 2, "data": {"name": "roll"}},
        {"type": 2, "data": {"name": "feat"}},
        {"type": 2, "data": {"name": "fight"}},
        {"type": 2, "data": {"name": "roll", "options": [{"name": "text", "value": 5}]}},
        {"type": 3, "data": {"custom_id": "something else"}},
        {"type": 3, "data": {"custom_id": f"0 {ANA} p nth@0"}},
        {"type": 3, "data": {"custom_id": f"fight {'0' * 16} 0 play 0"}},
        {"type": 5},
    ):
        refusal = discord.send(ANA, interaction)
        assert (refusal["only_for"], "bug" in refusal["content"]) == (ANA, False)


def test_an_interaction_that_comes_twice_rolls_once_on_any_replica(discord):
    data = {"name": "roll", "options": [{"name": "text", "value": "20d6"}]}
    one, again, other_id, other_token = (
        text_of(discord.send(ANA, {"type": 2, "id": id, "token": token, "data": data}))
        for id, token in ("7a", "7a", "8a", "7b")
    )
    assert one == again
    assert len({one, other_id, other_token}) == 3


def test_autocomplete(discord):
    assert discord.choices("roll", text="amazing vs torn")[0] == "amazing vs tornado"
    assert len(discord.choices("roll", text="amazing vs ")) == 25
    assert discord.choices("roll", text="", game="hero")[0] == "11-"
    assert discord.choices("roll")
    assert discord.choices("roll", text="good # " + "x" * 100) == discord.choices("roll", game="chess") == []


@pytest.mark.parametrize("game", ["faserip", "vv"])
def test_hero_gives_a_card_and_a_file(discord, game):
    card = discord.command(ANA, "hero", name='Night "Owl" Heron', game=game)
    name, document = discord.wait_for_file(None)
    sheet = call(f"{game}.saveCharacter", document=document)["character"]["sheet"]
    assert (name, sheet["name"], card["embeds"][0]["title"]) == ("night-owl-heron.json", *['Night "Owl" Heron'] * 2)


def test_a_secret_hero_has_a_secret_file(discord):
    discord.command(ANA, "hero", name="Wisp", origin="mutant", secret=True)
    assert json.loads(discord.wait_for_file(ANA)[1])["sheet"]["origin"] == "Mutant"


def test_a_message_is_sent_again_when_discord_is_not_ready_or_asks_for_a_pause(discord):
    discord.refusals += [404, 429]
    roll(discord, "stock thug")
    assert discord.wait_for_file(None)[0] == "thug.json"


def test_a_slow_answer_is_deferred(discord, monkeypatch):
    async def slow(asking):
        await asyncio.sleep(0.05)
        return await quick(asking)

    quick = endpoint._reply
    monkeypatch.setattr(endpoint, "_reply", slow)
    monkeypatch.setattr(endpoint, "IN_TIME", 0)
    refusal = roll(discord, "amazzing")
    discord.wait(lambda: "not a rank" in text_of(refusal))
    waiting = roll(discord, "amazing rolled 38", game="faserip")
    discord.wait(lambda: buttons(discord.messages[-1]) and waiting["content"])
    card = discord.messages[-1]
    assert (refusal["only_for"], waiting["content"], card["only_for"]) == (ANA, "Done.", None)
    discord.press(ANA, card, "Spend 18 Karma for Yellow")
    discord.wait(lambda: "Spend 18 Karma for Yellow" not in buttons(card))


def test_the_settings(client):
    assert client.post("/discord", content=b"{}").status_code == 404
    with standing_in(discord_public_key=f" {PUBLIC.upper()}\n", discord_game="HERO") as stand_in:
        assert "12 STUN" in text_of(roll(stand_in, "3d6 rolled 1 5 6"))
    with pytest.raises(BadConfiguration, match="64 hex"):
        read_settings(discord_public_key=PUBLIC[1:])
    with pytest.raises(BadConfiguration, match="tokens are sent there"):
        read_settings(discord_api_url="discord")
    with pytest.raises(BadConfiguration, match="FEATROLL_DISCORD_GAME"):
        App(read_settings(discord_public_key=PUBLIC, discord_game="chess"))


def test_the_signature_library_is_loaded_only_with_a_key():
    script = "import sys, featroll, featroll.cli.discord; featroll.create_app(); print('nacl' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], env=environment(), text=True) == "False\n"
