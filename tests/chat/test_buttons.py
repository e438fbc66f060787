"""Every button plays, keeps its die, and charges once."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from featroll import FeatrollError
from tests.chat.party import PARTY, SHEETS, roll, saved
from tests.support.calls import call


def buttons(result):
    return {button["label"]: button["text"] for button in result["card"]["buttons"]}


def sheet(character):
    return json.loads(character["document"])["sheet"]


def test_karma_is_charged_once_however_often_it_is_raised():
    first = roll("faserip", "fighting blunt +1cs # Haymaker", rolls=[38])
    assert buttons(first)["Spend 13 Karma for Yellow"] == "fighting blunt +1cs karma 13 rolled 38 # Haymaker"
    second = roll("faserip", buttons(first)["Spend 13 Karma for Yellow"], rolls=[])
    party = saved(PARTY["faserip"], second)
    assert (second["color"], sheet(party[0])["karma"]) == ("YELLOW", 60 - 13)
    third = roll("faserip", buttons(second)["Spend 35 more Karma for Red"], party, rolls=[])
    assert (third["color"], third["card"]["title"]) == ("RED", "Haymaker")
    assert sheet(saved(party, third)[0])["karma"] == 60 - 48
    check = roll("faserip", buttons(third)["Stun check for Thug"], party, rolls=[99])
    assert (check["operation"], check["input"]["character"]) == ("faserip.resist", party[1])


def test_karma_is_not_offered_beyond_the_purse_or_for_a_color_that_fails():
    assert list(buttons(roll("faserip", "agility", rolls=[2]))) == [
        "Spend 24 Karma for Green",
        "Spend 54 Karma for Yellow",
    ]
    assert [label.split()[-1] for label in buttons(roll("faserip", "good vs good", [], rolls=[2]))] == ["Yellow", "Red"]


@pytest.mark.parametrize(("text", "payer"), [("good", 0), ("thug good", 1), ("good punch", 0)])
def test_karma_on_a_bare_rank_is_charged_once(text, payer):
    # These sheets state no Karma, so it is the sum of three abilities.
    abilities = dict.fromkeys(["reason", "intuition", "psyche"], "Remarkable")
    party = [{"sheet": {"name": name, "abilities": abilities}} for name in ("Wisp", "Thug")]
    first = roll("faserip", f"{text} 10 karma", party, rolls=[40])
    party = saved(party, first)
    assert sheet(party[payer])["karma"] == 90 - 10
    second = roll("faserip", buttons(first)["Spend 26 more Karma for Yellow"], party, rolls=[])
    assert sheet(saved(party, second)[payer])["karma"] == 90 - 36


def test_karma_with_no_speaker_is_nobodys():
    assert any("nobody paid" in line for line in roll("faserip", "good karma 10", [], rolls=[40])["card"]["lines"])


def test_no_button_has_a_newline():
    party = [{"sheet": SHEETS["nth"][0] | {"distinctions": ["Old\nDebts"]}}]
    assert buttons(roll("nth", "agility", party, rolls=[40]))["Invoke Old Debts"].isprintable()


def test_each_distinction_costs_one_drama_point():
    party = PARTY["nth"]
    played = roll("nth", "agility vs monstrous +6cs", rolls=[12])
    for label, left in (("Invoke Old Debts", 1), ("Invoke Eyes of a Hawk", 0)):
        played = roll("nth", buttons(played)[label], party, rolls=[])
        party = saved(party, played)
        assert (sheet(party[0])["dramaPoints"], played["result"]["roll"]) == (left, 12)
    ((label, text),) = buttons(played).items()
    last = roll("nth", text, party, rolls=[])
    assert label.startswith("Negative Success")
    assert (last["success"], last["characters"], last["result"]["column"]) == (True, [], played["result"]["column"])


def test_a_point_earned_by_a_roll_is_not_earned_again_by_its_button():
    first = roll("nth", 'agility vs monstrous +6cs invokedAgainst="Old Debts"', rolls=[12])
    party = saved(PARTY["nth"], first)
    assert sheet(party[0])["dramaPoints"] == 2 + 1
    second = roll("nth", buttons(first)["Invoke Eyes of a Hawk"], party, rolls=[])
    assert sheet(saved(party, second)[0])["dramaPoints"] == 2 + 1 - 1


def test_a_bare_rank_is_offered_the_invoke_that_helps():
    assert buttons(roll("nth", "good vs good", [], rolls=[50])) == {
        "Invoke for Green": "good vs good invoke 1 rolled 50",
        "Negative Success, at a minor cost": "good vs good negativeSuccess=true rolled 50",
    }


def test_a_blow_that_landed_is_never_played_again():
    hit = roll("nth", "attack attacker=kestrel target=thug", rolls=[90])
    party = saved(PARTY["nth"], hit)
    assert party[1] != PARTY["nth"][1]
    assert {roll("nth", text, party)["operation"] for text in buttons(hit).values()} == {"nth.resist"}


def test_a_check_with_no_character_to_make_it_says_what_to_type():
    lines = roll("nth", "attack rank=am intensity=gd damage=rm", [], rolls=[90])["card"]["lines"]
    typed = next(line for line in lines if "Resist Stun" in line).partition("type: ")[2]
    assert roll("nth", typed.replace("RANK", "good"), [])["input"]["action"] == "STUN"


def test_a_hero_hit_offers_its_damage():
    line = "ocv 8 vs dcv 6 for 2d6 killing # Claws"
    assert buttons(roll("hero", line, rolls=[4, 4, 5])) == {"Roll 2d6 killing": "2d6 killing # Claws"}
    assert buttons(roll("hero", line, rolls=[6, 6, 5])) == {}
    hit = roll("hero", "attack attacker=bastion target=thug", rolls=[1, 1, 1])
    assert len(roll("hero", buttons(hit)["Damage: Arc"])["dice"]["rolls"]) == 8


@pytest.mark.parametrize(
    "power", ["Energy Blast", "Killing Attack (HKA)", "Killing Attack (RKA)", "Hand-to-Hand Attack"]
)
def test_a_hero_power_with_only_its_dice_has_a_damage_button(power):
    party = [{"sheet": {"name": "Bastion", "powers": [{"power": power, "amount": 3}]}}, PARTY["hero"][1]]
    hit = roll("hero", "attack attacker=bastion target=thug", party, rolls=[1, 1, 1])
    assert roll("hero", buttons(hit)[f"Damage: {power}"], party)["operation"] == "hero.damage"


_COMMON = 'odds help rolled paid 0 00 1 7 38 -2 +1 +1cs + - # " = @2 thug vs with character=@1 target=thug x=[ x={} é'
_COMMON += " /r 2x d100 to the at punch shoot dodge lift initiative heal throw raise stock power 3 days damage"
WORDS = {
    "nth": "good amazing agility wind kestrel attack attacker=kestrel invoke throw speed buy on credit tons tornado "
    "intensity resist distinctions=old negativeSuccess=true ability=might",
    "faserip": "good fighting cinder blunt edged stun karma 13 throw speed buy lbs resources force attack attacker=@1",
    "hero": "ocv dcv 3d6 ½d6 killing k for dex bastion knockback attack attacker=@1 damage",
    "aberrant": "strength brawl 9-again rote willpower no-again str+br 5-1 pool",
    "vv": "check tables derive",
}
OPENINGS = {
    "nth": ["agility vs amazing", "good", "attack attacker=@1 target=@2", "buy good", "grapple attacker=@1 target=@2"],
    "faserip": ["fighting edged", "good vs good", "attack attacker=@1 target=@2 action=blunt", "endurance stun"],
    "hero": ["ocv 8 vs dcv 6 3d6", "attack attacker=@1 target=@2", "12d6 target=thug damageType=energy"],
    "aberrant": ["7", "strength + brawl"],
    "vv": [""],
}


@pytest.mark.parametrize("game", WORDS)
@settings(max_examples=200)
@given(data=st.data())
def test_any_text_gives_a_card_whose_buttons_play_or_a_coded_error(game, data):
    words = st.sampled_from(f"{WORDS[game]} {_COMMON}".split()) | st.text(max_size=4)
    opening = data.draw(st.sampled_from(["", "", *OPENINGS[game]]))
    text = " ".join([opening, *data.draw(st.lists(words, max_size=2 if opening else 6))])
    try:
        played = roll(game, text, seed=str(data.draw(st.integers(0, 999))))
    except FeatrollError as error:
        if error.code == "INTERNAL":
            raise error.__cause__ from None
        assert error.field == "text"
        return
    party = saved(PARTY[game], played)
    for label, line in buttons(played).items():
        pressed = roll(game, line, party)
        if label.startswith(("Spend", "Invoke", "Negative")):
            assert pressed["input"]["rolls"][:1] in (played["input"]["rolls"][:1], [])
            assert pressed["input"].get("columnShift") == played["input"].get("columnShift")


@pytest.mark.parametrize("game", WORDS)
@settings(max_examples=25)
@given(data=st.data())
def test_any_text_gives_suggestions_that_play(game, data):
    typed = " ".join(data.draw(st.lists(st.sampled_from(f"{WORDS[game]} {_COMMON}".split()), max_size=3)))
    text = typed[: data.draw(st.integers(0, len(typed)))]
    for each in call("chat.suggest", game=game, text=text, characters=PARTY[game], limit=3)["suggestions"]:
        assert roll(game, each["text"])["card"]["outcome"]
