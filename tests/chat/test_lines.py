"""How lines are read."""

import json

import pytest

from featroll import Rules
from tests.chat.party import PARTY, SHEETS, refused, roll, saved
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
    ("faserip", "ex-20", "feat", {"rank": "ex-20"}),
    ("faserip", "!roll gd+1cs+20 karma", "feat", {"rank": "gd", "columnShift": 1, "karma": 20}),
    (
        "faserip",
        "amazing to hold on vs good, down 2",
        "feat",
        {"rank": "amazing", "intensity": "good", "columnShift": -2},
    ),
    ("faserip", "strength (good)", "feat", {"rank": "good"}),
    ("faserip", "I punch the thug", "attack", {"attacker": FIRST, "target": SECOND, "action": "BLUNT"}),
    ("faserip", "blunt thug", "attack", {"attacker": FIRST, "target": SECOND, "action": "BLUNT"}),
    ("faserip", "thug kicks jack", "attack", {"attacker": SECOND, "target": FIRST, "action": "BLUNT"}),
    ("faserip", "dodging thug", "dodge", {"character": FIRST}),
    ("faserip", "stun thug", "feat", {"character": SECOND, "action": "STUN"}),
    ("faserip", "grapple rank=good", "grapple", {"rank": "good"}),
    ("faserip", "heal thug 2 days", "heal", {"character": SECOND, "days": 2}),
    ("faserip", "lift 4 tons", "feat", {"character": FIRST, "ability": "Strength", "intensity": "Incredible (40)"}),
    ("faserip", "buy a bicycle", "purchase", {"character": FIRST, "item": "bicycle"}),
    ("faserip", "price of a handgun", "prices", {"query": "handgun"}),
    ("faserip", "power flight", "powers", {"query": "flight"}),
    ("faserip", "cost to raise agi to monstrous", "advanceCost", {"character": FIRST, "trait": "Agility", "to": 63}),
    ("faserip", "cost of new talent Law", "advanceCost", {"character": FIRST, "newTalent": {"name": "Law"}}),
    (
        "faserip",
        "fund 10 karma for agility",
        "fundAdvancement",
        {"character": FIRST, "karma": 10, "purpose": "agility"},
    ),
    ("faserip", "/r roll up The Owl", "createCharacter", {"name": "The Owl"}),
    ("nth", "wind blast at thug", "attack", {"attacker": FIRST, "target": SECOND, "power": "Wind Blast"}),
    ("nth", "block thug", "block", {"character": FIRST, "attacker": SECOND}),
    ("hero", "stealth 13- -2", "skillRoll", {"target": 13, "modifier": -2}),
    ("hero", "grab thug", "attack", {"attacker": FIRST, "target": SECOND, "power": "Grab"}),
    ("hero", "shoot thug", "attack", {"attacker": FIRST, "target": SECOND, "power": "Arc"}),
    ("hero", "cost to raise dex to 21", "advanceCost", {"character": FIRST, "trait": "dex", "to": 21}),
    ("aberrant", "strength brawl", "pool", {"character": FIRST, "traits": ["Strength", "Brawl"]}),
    ("vv", "d20 vs 14 +1", "check", {"score": 14, "die": 20, "modifier": 1}),
    ("vv", "new hero Lamp", "createCharacter", {"name": "Lamp"}),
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
    people = dict(zip((FIRST, SECOND), PARTY[game], strict=False))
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
        ("nth", "amazzing vs good", '"amazzing"', "Amazing vs good"),
        ("nth", "good vs tornadoe", '"tornadoe"', "good vs Tornado"),
        ("nth", "good vs goood", '"goood"', "good vs Good"),
        ("nth", "good atack", '"atack"', "good attack"),
        ("nth", "agility !!!", "!!!", None),
        ("nth", "wind", '"wind"', "Kestrel Wind Blast"),
        ("nth", "thug agilty", '"agilty"', "thug Agility"),
        ("nth", "Good (10)", "10 is Feeble", "Good (25)"),
        ("nth", "good vs", "each side", None),
        ("nth", "good karma 10", '"karma"', None),
        ("nth", "good +1 columnShift=1", "twice", None),
        ("nth", "good colunmShift=1", '"colunmShift"', "good columnShift=1"),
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
        ("aberrant", "7 rotte", '"rotte"', "7 rote"),
        ("aberrant", "st + brawl", '"st"', "Stamina + brawl"),
        ("aberrant", "7 +", "plus sign", None),
        ("vv", "chek score=9 die=20", '"chek"', "check score=9 die=20"),
        ("vv", "14", "one die", "14 d20"),
        ("faserip", "/r amazzing+2 to lift it # Heave", '"amazzing"', "/r Amazing+2 to lift it # Heave"),
        ("faserip", "amazzing vs excelent", '"excelent"', "Amazing vs Excellent"),
        ("faserip", "punch thgu +1", '"thgu"', "punch Thug +1"),
        ("faserip", "punch cinder", "cannot be the target", None),
        ("faserip", "amazing to jump vs goood", '"goood"', "amazing to jump vs Good"),
        ("faserip", "raise agility to amazzing", "what number", None),
        ("faserip", "21x good", "20x", None),
        ("faserip", "3x speed good", "rolls no dice", "speed good"),
        ("faserip", "300d6", "1 to 200 dice", None),
        ("nth", "throw 4t with uncanny", "two ways", "throw 4 tons with uncanny"),
        (
            "hero",
            "characteristic-roll character=@2",
            "is needed",
            "characteristic-roll character=@2 characteristic=STR",
        ),
        ("nth", "roll up a hero", "no rules", "stock thug"),
        ("hero", "ocv 8 vs dcv 6 for 12d6 quickly", "12d6 quickly", None),
    ],
)
def test_no_word_is_dropped_or_guessed(game, text, said, suggested):
    error = refused(game, text)
    assert (error.code, error.field) == ("INVALID_INPUT", "text")
    assert said in error.detail
    assert suggested is None or suggested in error.suggestions
    assert error.suggestions
    assert all(roll(game, line)["card"] for line in error.suggestions)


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


@pytest.mark.parametrize("game", PARTY)
@pytest.mark.parametrize("is_alone", [True, False])
def test_every_example_in_help_plays(game, is_alone):
    party = [] if is_alone else PARTY[game]
    *examples, operations = roll(game, "/r help", party[::-1])["card"]["lines"]
    assert len(examples) >= 8
    assert "save-character" in operations
    assert all(roll(game, line.partition(": ")[0], party[::-1])["card"] for line in examples)


def test_help_with_an_operation_starts_with_a_line_that_plays():
    example = roll("vv", "help detect")["card"]["lines"][0].partition(": ")[0]
    assert roll("vv", example)["operation"] == "vv.detect"


@pytest.mark.parametrize(
    ("game", "text", "rolls", "total"),
    [("nth", "d%", [100], 100), ("hero", "1d20 - 1d4 + 2", [9, 3], 8), ("aberrant", "d10 +5", [4], 9)],
)
def test_plain_dice_are_added_up(game, text, rolls, total):
    played = roll(game, text, rolls=rolls)
    assert played["result"]["total"] == call(played["operation"], **played["input"])["total"] == total


def test_each_of_several_rolls_is_paid_for_until_the_purse_is_empty():
    played = roll("faserip", "4x good karma 25", rolls=[10, 20, 30, 40])
    assert [each["roll"] for each in played["results"]] == [10, 20]
    assert played["dice"]["unused"] == [30, 40]
    assert [json.loads(each["document"])["sheet"]["karma"] for each in played["characters"]] == [60 - 25 - 25]
    assert any("stops after 2 rolls" in line for line in played["card"]["lines"])


def test_a_purpose_is_the_label_and_stays_on_the_buttons():
    card = roll("faserip", "amazing to lift the bus +1", rolls=[30])["card"]
    assert card["title"] == "to lift the bus"
    assert card["buttons"][0]["text"] == "amazing +1 karma 21 rolled 30 # to lift the bus"


def test_a_name_with_a_number_is_no_modifier():
    party = [PARTY["faserip"][0], {"sheet": SHEETS["faserip"][1] | {"name": "X-9"}}]
    assert "columnShift" not in roll("faserip", "punch x-9", party)["input"]


def test_a_verb_asks_which_of_two_powers():
    sheet = SHEETS["hero"][0] | {"powers": [{"power": "Energy Blast", "name": n, "amount": 8} for n in ("Arc", "Ray")]}
    error = refused("hero", "shoot thug", characters=[{"sheet": sheet}, PARTY["hero"][1]])
    assert error.suggestions == ['shoot thug with "Arc"', 'shoot thug with "Ray"']


def test_one_stock_character_comes_back_to_keep():
    (made,) = roll("nth", "stock old bollard")["characters"]
    assert (made["index"], json.loads(made["document"])["sheet"]["name"]) == (None, "Old Bollard")


def test_a_card_shows_names():
    card = roll("nth", "nth.resist action=STUN character=@2 intensity=good")["card"]
    assert card["title"] == "resist action=STUN character=Thug intensity=good"
    assert "universal-table" not in card["lines"][-1]


def test_a_card_says_when_house_rules_changed_it(tmp_path):
    (tmp_path / "kind.toml").write_text("[hero.rolls]\nattackBase = { value = 13 }\n")
    rules = Rules(house_rules=tmp_path)

    def said(text):
        card = rules.chat.roll(game="hero", text=text, house_rules="kind").card
        return [line for line in card.lines if "house rules" in line]

    (note,) = said("ocv 5 vs dcv 5 rolled 4,4,4")
    assert '"kind" changed this' in note
    assert "needing 11 or less" in note
    assert said("dex 18") == []


@pytest.mark.parametrize("game", ["nth", "faserip", "hero", "aberrant"])
def test_the_first_suggestions_are_the_speakers_own_rolls(game):
    for each in call("chat.suggest", game=game, text="", characters=PARTY[game], limit=3)["suggestions"]:
        played = roll(game, each["text"])
        assert (played["input"]["character"], bool(played["dice"]["rolls"])) == (PARTY[game][0], True)


@pytest.mark.parametrize(
    ("game", "text", "first"),
    [
        ("nth", "amazing vs torn", "amazing vs tornado"),
        ("nth", "amazing vs cobra v", "amazing vs cobra venom"),
        ("nth", "wind", "Wind Control"),
        ("nth", "good vs good", "good vs good"),
        ("nth", "throw 4 tons with unc", "throw 4 tons with uncanny"),
        ("faserip", "amazzing+2 vs good", "Amazing+2 vs good"),
        ("faserip", "pun", "punch Thug"),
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


@pytest.mark.parametrize("game", ["faserip", "nth"])
def test_healing_and_stunts_are_the_games_own_operations(game):
    stunted = next(each for each in call(f"{game}.powers")["powers"] if each["stunts"])
    powers = [{"name": name, "rank": "Amazing"} for name in ("Healing", stunted["name"])]
    healer = {"sheet": SHEETS[game][0] | {"powers": powers} | ({"karma": 500} if game == "faserip" else {})}
    party = saved([healer, PARTY[game][1]], roll(game, "thug takes 10 damage", [healer, PARTY[game][1]]))
    assert roll(game, "heal thug", party)["operation"] == f"{game}.healOther"
    tried = roll(game, f"stunt {stunted['stunts'][0]} with {stunted['name']}", party)
    assert tried["operation"] == f"{game}.powerStunt"
