"""Whole fights in a channel, with two players and a Judge."""

import itertools
import json
import re

import pytest
from starlette.applications import Starlette

from tests.support.calls import call
from tests.support.discord import ANA, BO, JUDGE, buttons, standing_in, text_of
from tests.support.servers import serving

CHANNELS = itertools.count(100)
BLOCK = b"Marsh Light\nF A S E R I P\nRm Ex Rm Rm Gd Ty Gd\nKarma: lots\n"
SUGGESTED, CHOOSE = "Judge: suggested move", "Choose in secret"


@pytest.fixture(scope="module")
def served():
    with standing_in() as stand_in:
        yield stand_in


@pytest.fixture
def discord(served):
    served.channel = str(next(CHANNELS))
    served.public_history.clear()
    return served


def later(discord, act, only_for=None):
    """The card that follows an answer."""
    start = len(discord.messages)

    def cards():
        return [each for each in discord.messages[start:] if each["embeds"] and each["only_for"] == only_for]

    act()
    discord.wait(cards)
    return cards()[0]


def begun(discord, game="faserip", foes=None, **options):
    lobby = discord.command(JUDGE, "fight start", game=game, **options)
    discord.press(ANA, lobby, "Tinder Jane")
    discord.command(BO, "fight join", character="bollard")
    lobby = later(discord, lambda: discord.command(JUDGE, "fight add", **foes or {"character": "Soldier", "count": 2}))
    return discord.press(JUDGE, lobby, "Begin")


def decider(card):
    return re.match(r"<@(\d+)>", card["content"])[1]


def on_a_players_turn(discord, card):
    while decider(card) == JUDGE:
        discord.press(JUDGE, card, SUGGESTED)
    return card


@pytest.mark.parametrize("game", ["faserip", "nth", "hero", "aberrant"])
def test_a_whole_fight(discord, game):
    card, deciders = begun(discord, game, {"character": "Old Bollard"}), []
    while "is over" not in card["content"]:
        deciders.append(user := decider(card))
        assert len(deciders) < 400
        if user != JUDGE and len(deciders) < 30:
            discord.press(user, card, next(iter(buttons(card))))
        elif user == JUDGE and deciders.count(JUDGE) == 1:
            choice = later(discord, lambda: discord.press(JUDGE, card, CHOOSE), JUDGE)  # noqa: B023
            assert buttons(card) == {}
            card = later(discord, lambda: discord.press(JUDGE, choice, next(iter(buttons(choice)))))  # noqa: B023
            assert buttons(choice) == {}
        else:
            discord.press(JUDGE, card, SUGGESTED)
    assert set(deciders) == {ANA, BO, JUDGE}
    scene = call("scene.show", scene={"document": discord.wait_for_file(JUDGE)[1]})["scene"]
    assert (scene["over"], f"won by {scene['winner']}" in card["content"]) == (True, True)
    assert list(buttons(card)) == ["My character", "Judge: file"]
    discord.press(BO, card, "My character")
    assert discord.wait_for_file(BO) == ("old-bollard-1.json", scene["combatants"][1]["character"]["document"])


def test_the_channel_sees_no_secret_of_a_foe(discord):
    abilities = dict.fromkeys(
        ["fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche"], "In 43"
    )
    sheet = {"name": "Gaunt", "abilities": abilities, "health": 977, "karma": 0, "notes": "Fears bees"}
    sheet["powers"] = [{"name": "Secret Trump", "rank": "Feeble"}]
    card = begun(discord, foes={"file": json.dumps(sheet).encode()})
    for _ in range(12):
        if SUGGESTED in buttons(card):
            discord.press(JUDGE, card, SUGGESTED)
    seen = "\n".join(discord.public_history)
    assert "Gaunt" in seen
    assert not re.findall(r"Incredible|Health [789]\d\d|bees|Secret Trump|scene_|faserip_", seen)


def test_someone_hidden_is_not_named(discord):
    discord.command(JUDGE, "fight start", game="faserip")
    assert discord.command(JUDGE, "fight add", character="Madame Hush", hidden=True)["only_for"] == JUDGE
    lobby = discord.command(ANA, "fight join", character="Thug")
    assert "Hush" not in lobby["embeds"][0]["description"]


def test_a_prompt_is_only_for_its_player_or_the_judge(discord):
    card = on_a_players_turn(discord, begun(discord))
    before, other = text_of(card), ANA if decider(card) == BO else BO
    for user, label in ((other, next(iter(buttons(card)))), (decider(card), SUGGESTED), (ANA, "Judge: file")):
        refusal = discord.press(user, card, label)
        assert (refusal["only_for"], "Judge" in refusal["content"], text_of(card)) == (user, True, before)
    for command, options in (("end", {}), ("save", {}), ("add", {"character": "Thug"})):
        assert "for the Judge" in discord.command(ANA, f"fight {command}", **options)["content"]
    assert text_of(discord.press(JUDGE, card, next(iter(buttons(card))))) != before


def test_a_second_press_plays_nothing(discord):
    card = on_a_players_turn(discord, begun(discord))
    old, user, label = discord.command(BO, "fight show"), decider(card), next(iter(buttons(card)))
    discord.press(user, card, label)
    discord.press(user, old, label)
    assert (text_of(old), buttons(old)) == (text_of(card), buttons(card))


def test_players_on_two_sides_choose_in_secret(discord):
    discord.command(JUDGE, "fight start", game="faserip")
    discord.command(ANA, "fight join", character="Thug")
    card = discord.press(JUDGE, discord.command(BO, "fight join", character="Soldier", side="rivals"), "Begin")
    user = decider(card)
    assert "Health" not in text_of(card)
    choice = later(discord, lambda: discord.press(user, card, CHOOSE), user)
    assert text_of(choice).count("Health") == 1
    assert buttons(later(discord, lambda: discord.press(user, choice, next(iter(buttons(choice))))))


def test_an_expired_fight_goes_on_from_its_file(discord):
    card = on_a_players_turn(discord, begun(discord))
    discord.command(JUDGE, "fight save")
    _, document = discord.wait_for_file(JUDGE)
    for cache in (discord.store._steps, discord.store._saved):
        cache.clear()
        assert "/fight resume" in text_of(discord.press(JUDGE, card, SUGGESTED))
    resumed = later(discord, lambda: discord.command(JUDGE, "fight resume", file=document.encode()))
    assert (resumed["content"], list(buttons(resumed))) == (card["content"], list(buttons(card)))
    assert "is over" in discord.command(JUDGE, "fight end")["content"]
    assert json.loads(discord.wait_for_file(JUDGE)[1])["over"]


def test_a_late_comer_joins_from_a_stat_block_and_gives_orders(discord):
    begun(discord)
    assert "Marsh Light" in text_of(discord.command(ANA, "fight join", file=BLOCK))
    discord.wait(lambda: "lots" in discord.messages[-1]["content"])
    discord.command(ANA, "fight orders", react="NEVER")
    discord.command(JUDGE, "fight save")
    everyone = call("scene.show", scene={"document": discord.wait_for_file(JUDGE)[1]})["scene"]["combatants"]
    assert [each["orders"]["react"] for each in everyone] == ["NEVER", "ASK", "BEST", "BEST", "NEVER"]


def test_a_rolled_hero_fights_a_gang_on_a_map(discord):
    discord.command(ANA, "hero", name="Night Heron")
    _, document = discord.wait_for_file(None)
    discord.command(JUDGE, "fight start", game="faserip", apart="1 area")
    discord.command(ANA, "fight join", file=document.encode())
    lobby = later(discord, lambda: discord.command(JUDGE, "fight add", character="Bystander", count=40, auto=True))
    card = discord.press(JUDGE, lobby, "Begin")
    assert "Night Heron" in text_of(card)
    assert "Bystander 40" in text_of(card) or "more than fit" in text_of(card)


def test_each_fault_is_named(discord):
    def said(user, command, **options):
        refusal = discord.command(user, f"fight {command}", **options)
        assert refusal["only_for"] == user
        return text_of(refusal)

    assert "/fight start" in said(ANA, "join", character="Thug")
    assert "no rules for a whole fight" in said(JUDGE, "start", game="vv")
    assert "far" in said(JUDGE, "start", game="aberrant", apart="far")
    lobby = discord.command(JUDGE, "fight start", game="faserip")
    assert discord.choices("fight join", character="off") == ["Police Officer"]
    assert "two sides" in text_of(discord.press(JUDGE, lobby, "Begin"))
    assert "attach" in said(ANA, "join")
    assert "Thug" in said(ANA, "join", character="Thgu")
    assert "several" in said(ANA, "join", file=BLOCK + b"\n" + BLOCK.replace(b"Marsh", b"Fen"))
    assert "too large" in said(ANA, "join", file=b" " * (2**20 + 1))
    assert "nth" in said(ANA, "join", file=b'{"format": 1, "system": "nth", "sheet": {"name": "Kestrel"}}')
    assert "scene" in said(JUDGE, "resume", file=BLOCK)
    assert "not begun" in said(JUDGE, "save")


def test_a_file_is_fetched_only_from_discord(discord, monkeypatch):
    discord.command(JUDGE, "fight start", game="faserip")
    with serving(host_app=Starlette()) as elsewhere:
        monkeypatch.setattr(discord, "url", f"http://127.0.0.1:{elsewhere.base_url.port}")
        assert "not kept by Discord" in text_of(discord.command(ANA, "fight join", file=BLOCK))
