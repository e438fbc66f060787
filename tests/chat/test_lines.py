"""How lines are read."""

import pytest

from tests.chat.party import PARTY, refused, roll
from tests.support.calls import call, refusal

FIRST, SECOND = "first", "second"
GOOD = {"rank": "good", "intensity": "good"}

READINGS = [
    ("nth", "Good VS. Ex (36) +2 -1CS", "feat", {"rank": "Good", "intensity": "Ex (36)", "columnShift": 1}),
    ("nth", "-1 good +3 cs against good", "feat", GOOD | {"columnShift": 2}),
    ("nth", "+1 cs", "feat", {"rank": "cs", "columnShift": 1}),
    ("nth", "Shift X v Class 1000", "feat", {"rank": "Shift X", "intensity": "Class 1000"}),
    ("nth", "invoke 2 good vs good trip ranged", "feat", GOOD | {"invokes": 2, "action": "TRIP_RANGED"}),
    ("nth", "attack good vs good", "feat", GOOD | {"action": "ATTACK"}),
    ("nth", "good vs cobra venom resist", "feat", {"rank": "good", "intensityName": "cobra venom", "action": "RESIST"}),
    ("nth", "agi", "feat", {"character": FIRST, "ability": "Agility"}),
    ("nth", "re", "feat", {"rank": "re"}),
    ("nth", "rea", "feat", {"character": FIRST, "ability": "Reason"}),
    ("nth", "th wi", "feat", {"character": SECOND, "ability": "Will"}),
    ("nth", "@2 might", "feat", {"character": SECOND, "ability": "Might"}),
    ("nth", "feat ABILITY=might", "feat", {"character": FIRST, "ability": "might"}),
    ("nth", "odds kes wind c", "featOdds", {"character": FIRST, "ability": "Wind Control"}),
    ("nth", "throw 80 kg with thug", "throw", {"character": SECOND, "weight": "80 kg"}),
    ("nth", "throw 1 ton with wind control", "throw", {"might": "Amazing (60)", "weight": "1 ton"}),
    ("nth", "speed amazing swim unaided", "movement", {"rank": "amazing", "mode": "SWIM_UNAIDED"}),
    ("nth", "buy good on credit with ex", "purchase", {"resources": "ex", "cost": "good", "onCredit": True}),
    ("nth", "buy poor", "purchase", {"character": FIRST, "cost": "poor"}),
    ("nth", "intensity cobra venom", "intensity", {"name": "cobra venom"}),
    ("nth", "power range rank=good", "powerRange", {"rank": "good"}),
    ("nth", "attack attacker=kes target=thug", "attack", {"attacker": FIRST, "target": SECOND}),
    ("faserip", "cinder jack fighting blunt", "feat", {"character": FIRST, "ability": "Fighting", "action": "BLUNT"}),
    ("faserip", "thug throwing edged", "feat", {"character": SECOND, "action": "THROWING_EDGED"}),
    ("faserip", "karma control karma 10", "feat", {"character": FIRST, "ability": "Karma Control", "karma": 10}),
    ("faserip", "throw 200 lbs with rm", "throw", {"strength": "rm"}),
    ("hero", "2½d6 killing", "damage", {"damage": "2½d6", "kind": "KILLING"}),
    ("hero", "2d6K +1 knockback", "damage", {"damage": "2d6+1", "kind": "KILLING", "knockback": True}),
    ("hero", "ocv 8 dcv 6 -2 prone", "attack", {"ocv": 8, "dcv": 6, "ocvModifier": -2, "prone": True}),
    ("hero", "thug dex +1", "characteristicRoll", {"character": SECOND, "characteristic": "DEX", "modifier": 1}),
    ("hero", "dex 18", "characteristicRoll", {"value": 18}),
    ("aberrant", "rote 7 9-again", "pool", {"pool": 7, "again": 9, "rote": True}),
    ("aberrant", "7-2 no-again +1", "pool", {"pool": 7, "modifier": -1, "noAgain": True}),
    ("aberrant", "thug str+br + 2", "pool", {"character": SECOND, "traits": ["Strength", "Brawl"], "modifier": 2}),
    # What the Foundry module's /feat has always read.
    ("nth", "agility -1 # Under the girder", "feat", {"character": FIRST, "ability": "Agility", "columnShift": -1}),
    (
        "nth",
        "wind_control action=attack invokes=1",
        "feat",
        {"character": FIRST, "ability": "Wind Control", "action": "attack", "invokes": 1},
    ),
    ("nth", "Good intensityName=“cobra venom”", "feat", {"rank": "Good", "intensityName": "cobra venom"}),
    ("nth", "ward against fire vs 36", "feat", {"character": FIRST, "ability": "Ward against Fire", "intensity": "36"}),
    *(
        ("nth", name, "feat", {"character": FIRST, "ability": name})
        for name in ("Speed", "Dodge", "Help", "Throw Voice")
    ),
    ("faserip", "force field", "feat", {"character": FIRST, "ability": "Force Field"}),
    ("faserip", '"Shift X" forceRoll=TRUE', "feat", {"rank": "Shift X", "forceRoll": True}),
    ("faserip", "resources vs good", "feat", {"character": FIRST, "ability": "Resources", "intensity": "good"}),
]


@pytest.mark.parametrize(("game", "text", "operation", "fields"), READINGS, ids=[each[1] for each in READINGS])
def test_a_line_is_its_operation(game, text, operation, fields):
    people = dict(zip((FIRST, SECOND), PARTY[game], strict=True))
    expected = {key: people[value] if value in (FIRST, SECOND) else value for key, value in fields.items()}
    played = roll(game, text)
    assert played["operation"] == f"{game}.{operation}"
    assert {key: value for key, value in played["input"].items() if key != "rolls"} == expected
    direct = call(played["operation"], **played["input"])
    assert [direct[key] for key in ("summary", "steps", "caveats")] == [
        played["card"]["outcome"],
        played["result"]["steps"],
        played["caveats"],
    ]


@pytest.mark.parametrize(
    ("game", "text", "said", "suggested"),
    [
        ("nth", "amazzing vs good", '"amazzing"', "Amazing"),
        ("nth", "good vs tornadoe", '"tornadoe"', "Tornado"),
        ("nth", "good vs goood", '"goood"', "Good"),
        ("nth", "good atack", '"atack"', "attack"),
        ("nth", "agility !!!", "!!!", None),
        ("nth", "wind", '"wind"', "Kestrel Wind Blast"),
        ("nth", "thug agilty", '"agilty"', "Agility"),
        ("nth", "Good (10)", "10 is Feeble", "Good (25)"),
        ("nth", "good vs", "each side", None),
        ("nth", "good karma 10", '"karma"', None),
        ("nth", "good +1 columnShift=1", "twice", None),
        ("nth", "good colunmShift=1", '"colunmShift"', "columnShift"),
        ("nth", "good seed=x", "rolled 38", None),
        ("nth", "good rolled 0", '"0"', None),
        ("nth", "good paid 1", "paid", None),
        ("nth", "agility paid 1", "charges nothing", None),
        ("nth", 'agility distinctions="Old Debts" paid 2 rolled 38', "whole line costs, which is 1", None),
        ("nth", "spend-drama-points character=kestrel paid 1 rolled 38", "a roll that has been made", None),
        ("faserip", "agility karma 10 paid 11 rolled 38", "whole line costs, which is 10", None),
        ("faserip", "agility karma 10 paid 10", "a roll that has been made", None),
        ("faserip", "agility karma 10 paid 999999999 rolled 38", "cannot have paid", None),
        ("faserip", "agility karma 10 paid -61 rolled 38", "cannot have paid", None),
        ("nth", "speed good +1", '"+1"', None),
        ("nth", "character snapshot=nth_0", "snapshot", None),
        ("nth", 'good "vs good', "never closed", None),
        ("nth", "# only a label", "what to roll", None),
        ("faserip", "force", '"force"', "Cinder Jack Force Field"),
        ("faserip", "throw 3 bananas with good", "bananas", None),
        ("hero", "3d6 normal killing", "not both", None),
        ("hero", "3d6 +1cs", "+1cs", None),
        ("hero", "ocv 8 vs dcv 6 quickly", '"quickly"', None),
        ("hero", "ocv 8 vs dcv 6 rolled 11", '"11"', None),
        ("aberrant", "7 rotte", '"rotte"', "rote"),
        ("aberrant", "st + brawl", '"st"', "Stamina"),
        ("aberrant", "7 +", "plus sign", None),
        ("vv", "chek", '"chek"', "check"),
    ],
)
def test_no_word_is_dropped_or_guessed(game, text, said, suggested):
    error = refused(game, text)
    assert (error.code, error.field) == ("INVALID_INPUT", "text")
    assert said in error.detail
    assert suggested is None or suggested in error.suggestions


def test_zeros_are_the_highest_faces():
    assert roll("nth", "good rolled 00")["result"]["roll"] == 100
    assert roll("nth", "good rolled 07")["result"]["roll"] == 7
    assert roll("aberrant", "2 rolled 0 3, 8")["input"]["rolls"] == [10, 3, 8]


def test_the_call_supplies_the_dice_that_the_line_lacks():
    error = refused("hero", "3d6 rolled 6", rolls=[])
    assert (error.code, error.field, error.extras["count"], error.extras["sides"]) == (
        "MORE_ROLLS_NEEDED",
        "rolls",
        2,
        6,
    )
    played = roll("hero", "3d6 rolled 6", rolls=[1, 2, 3])
    assert (played["result"]["stun"], played["dice"]["unused"]) == (9, [3])
    assert refused("hero", "3d6", rolls=[7]).field == "rolls.0"
    assert "The roll of 5 was not needed." in roll("nth", "good rolled 50 5")["card"]["lines"]


def test_a_label_is_never_read():
    played = roll("nth", 'good # vs amazing +5 "karma=3\n\x1b[0m')
    assert (played["input"].keys(), played["card"]["title"]) == ({"rank", "rolls"}, 'vs amazing +5 "karma=3 [0m')


def test_characters_say_the_game_and_come_back_by_their_place():
    snapshot = call("nth.saveCharacter", **PARTY["nth"][1])["character"]["snapshot"]
    twins = [{"snapshot": snapshot}, PARTY["nth"][1]]
    (hurt,) = call("chat.roll", text="damage character=@2 damage=good", characters=twins)["characters"]
    assert hurt["index"] == 1
    assert call("nth.character", snapshot=hurt["snapshot"])["character"]["sheet"]["health"].endswith("(80)")
    assert call("chat.roll", text="might", characters=[hurt])["characters"] == []
    assert "(@2)" in refusal("chat.roll", text="damage character=thug damage=good", characters=twins).detail
    assert refusal("chat.roll", text="good").field == "game"
    assert refusal("chat.roll", game="hero", text="3d6", characters=twins).field == "characters.0"


@pytest.mark.parametrize("game", ["nth", "faserip", "hero", "aberrant"])
def test_every_example_in_help_plays(game):
    examples = [line.partition(": ")[0] for line in roll(game, "help", [])["card"]["lines"][:-4]]
    assert len(examples) >= 4
    assert all(roll(game, text, [])["operation"] for text in examples)


def test_a_game_with_no_forms_has_its_operations():
    assert "check-odds" in roll("vv", "HELP")["card"]["lines"][-1]
    assert roll("vv", "help check")["card"]["title"] == "vv.check"
    first = call("chat.suggest", game="vv", text="check-o")["suggestions"][0]
    assert roll("vv", first["text"])["operation"] == "vv.checkOdds"


@pytest.mark.parametrize(
    ("game", "text", "first"),
    [
        ("nth", "amazing vs torn", "amazing vs tornado"),
        ("nth", "amazing vs cobra v", "amazing vs cobra venom"),
        ("nth", "wind", "Wind Control"),
        ("nth", "good vs good", "good vs good"),
        ("nth", "throw 4 tons with unc", "throw 4 tons with uncanny"),
        ("faserip", "amazing blu", "amazing blunt"),
        ("hero", "2d6 kil", "2d6 killing"),
        ("aberrant", "brawl + st", "brawl + Strength"),
    ],
)
def test_suggestions_finish_the_line(game, text, first):
    found = call("chat.suggest", game=game, text=text, characters=PARTY[game], limit=3)["suggestions"]
    assert found[0]["text"] == first
    assert all(roll(game, each["text"])["operation"] for each in found)


def test_a_large_party_does_not_crowd_out_what_follows_an_ability():
    found = call("chat.suggest", text="agility ", characters=PARTY["nth"] * 10, limit=50)["suggestions"]
    assert {"agility dodge", "agility vs good"} <= {each["text"].lower() for each in found}


def test_a_suggestion_gives_odds_and_never_a_roll():
    (found,) = call("chat.suggest", game="nth", text="good vs good", limit=1)["suggestions"]
    assert "50% to succeed" in found["label"]
