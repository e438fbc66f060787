"""Discord's part, played on loopback with real signatures."""

import itertools
import json
import re
import subprocess
import sys
import time

import pytest
from nacl.signing import SigningKey

from featroll.api.app import App
from featroll.core.errors import BadConfiguration
from featroll.settings import read_settings
from tests.support.servers import environment, serving

KEY = SigningKey(bytes(range(32)))
PUBLIC = KEY.verify_key.encode().hex()
ANA, BO = "18446744073709551615", "80351110224678912"
IDS = itertools.count(1)


@pytest.fixture(scope="module")
def service():
    with serving(discord_public_key=PUBLIC, api_keys="not-for-discord", rate_limit="1/day") as client:
        yield client


def signed(body, key=KEY, age=0):
    timestamp = str(int(time.time()) - age)
    return {
        "x-signature-timestamp": timestamp,
        "x-signature-ed25519": key.sign(timestamp.encode() + body).signature.hex(),
    }


def units(text):
    return len(text.encode("utf-16-le")) // 2


def send(service, interaction):
    """The answer's data, once it is known to be within Discord's limits."""
    body = json.dumps({"id": str(next(IDS))} | interaction).encode()
    response = service.post("/discord", content=body, headers=signed(body))
    assert response.status_code == 200, response.text
    answer = response.json()
    assert answer["type"] == (8 if interaction["type"] == 4 else 4)
    data = answer["data"]
    if answer["type"] == 4:
        assert data["allowed_mentions"] == {"parse": []}
        assert units(data.get("content", "")) <= 2000
        for embed in data.get("embeds", ()):
            sizes = [
                units(text) for text in (embed["title"], embed["description"], embed.get("footer", {}).get("text", ""))
            ]
            assert all(size <= most for size, most in zip([*sizes, sum(sizes)], (256, 4096, 2048, 6000), strict=True))
        assert all(0 < len(row["components"]) <= 5 for row in data.get("components", ()))
        assert all(units(label) <= 80 and units(name) <= 100 for label, name in buttons(data).items())
    return data


def command(service, kind=2, **options):
    listed = [{"name": name, "value": value} for name, value in options.items()]
    return send(service, {"type": kind, "member": {"user": {"id": ANA}}, "data": {"name": "roll", "options": listed}})


def buttons(message):
    return {each["label"]: each["custom_id"] for row in message.get("components", ()) for each in row["components"]}


def press(service, message, label, user=ANA):
    return send(
        service, {"type": 3, "user": {"id": user}, "message": message, "data": {"custom_id": buttons(message)[label]}}
    )


def test_only_a_fresh_true_signature_is_admitted(service):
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


def test_a_roll_is_a_card_in_its_color(service):
    message = command(service, text="remarkable vs good rolled 72")
    (embed,) = message["embeds"]
    assert "flags" not in message
    assert embed["description"].startswith("**Remarkable (40) against Good (25): rolled 72")
    assert embed["color"] == 0xF2C318


@pytest.mark.parametrize("label", ["Haymaker", "A very long swing 🎲 " * 12])
@pytest.mark.parametrize("secret", [False, True])
def test_a_button_keeps_its_game_die_label_and_secrecy_for_whoever_rolled(service, label, secret):
    first = command(service, text=f"amazing blunt +1cs rolled 38 # {label}", game="faserip", secret=secret)
    second = press(service, first, "Spend 13 Karma for Yellow")
    assert re.search("rolled 38.*Yellow.*Slam", second["embeds"][0]["description"])
    assert second["embeds"][0]["title"] == first["embeds"][0]["title"]
    assert first.get("flags") == second.get("flags") == (64 if secret else None)
    other = press(service, first, "Spend 13 Karma for Yellow", BO)
    assert (other["flags"], other["content"]) == (64, "This button is for whoever made the roll.")


def test_what_does_not_fit_is_cut_and_said(service):
    message = command(service, text="amazing rolled 2 # " + "*" * 1900, game="faserip")
    assert len(buttons(message)) == 1
    assert message["embeds"][0]["description"].count("too long for the button") == 2
    assert command(service, text="help attack")["embeds"][0]["description"].endswith("…")


def test_users_text_stays_text(service):
    title = command(service, text="good # @everyone <@1> **x** [a](https://b.example) ||c||")["embeds"][0]["title"]
    assert title == r"\@everyone \<\@1\> \*\*x\*\* \[a\](https\://b.example) \|\|c\|\|"
    assert r"\@here" in command(service, text="@here")["content"]


def test_refusals_go_only_to_the_caller(service):
    refusal = command(service, text="amazzing vs good")
    assert (refusal["flags"], refusal["content"]) == (64, '"amazzing" is not a rank. Did you mean Amazing vs good?')
    for interaction in (
        {"type": 2},
        {"type": 2, "data": {"name": "roll"}},
        {"type": 2, "data": {"name": "feat"}},
        {"type": 2, "data": {"name": "roll", "options": [{"name": "text", "value": 5}]}},
        {"type": 3, "data": {"custom_id": "something else"}},
        {"type": 3, "user": {"id": ANA}, "data": {"custom_id": f"0 {ANA} p nth@0"}},
        {"type": 5},
    ):
        assert send(service, interaction)["flags"] == 64


def test_an_interaction_that_comes_twice_rolls_once(service):
    options = [{"name": "text", "value": "20d6"}, {"name": "game", "value": "hero"}]
    one, again, other = (
        send(service, {"type": 2, "id": n, "data": {"name": "roll", "options": options}}) for n in "778"
    )
    assert one == again != other


def test_autocomplete(service):
    assert command(service, 4, text="amazing vs torn")["choices"][0]["value"] == "amazing vs tornado"
    assert len(command(service, 4, text="amazing vs ")["choices"]) == 25
    assert command(service, 4, text="", game="hero")["choices"][0]["value"] == "11-"
    assert send(service, {"type": 4})["choices"]
    assert command(service, 4, text="good # " + "x" * 100) == command(service, 4, game="chess") == {"choices": []}


def test_the_settings(client):
    assert client.post("/discord", content=b"{}").status_code == 404
    with serving(discord_public_key=f" {PUBLIC.upper()}\n", discord_game="HERO") as served:
        assert "12 STUN" in command(served, text="3d6 rolled 1 5 6")["embeds"][0]["description"]
    with pytest.raises(BadConfiguration, match="64 hex"):
        read_settings(discord_public_key=PUBLIC[1:])
    with pytest.raises(BadConfiguration, match="FEATROLL_DISCORD_GAME"):
        App(read_settings(discord_public_key=PUBLIC, discord_game="chess"))


def test_the_signature_library_is_loaded_only_with_a_key():
    script = "import sys, featroll, featroll.cli.discord; featroll.create_app(); print('nacl' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], env=environment(), text=True) == "False\n"
