"""Imported armor protects, under each of its names and flags."""

import json

import pytest

from tests.scenes.playing import act, combatant, meters
from tests.support.calls import call

# Remarkable is 30 in the Advanced Set and 40 in the Nth Edition.
STOPS = {"faserip": 30, "nth": 40}
PUNCH = {"faserip": "attack:blunt:b", "nth": "attack:strike:b"}
ARMOR_NAMES = ["Armor", "Body Resistance", "Dermal Armor", "Armored Skin", "Dense Flesh", "Thick Hide", "Tough Skin"]
HEAD = "Kiln Warden\nFighting Good\nAgility Good\nEndurance Good\nReason Good\nHealth 100\n"


def actor(*items, **system):
    abilities = dict.fromkeys(["fighting", "agility", "endurance", "reason"], "Good")
    return json.dumps(
        {"name": "Kiln Warden", "system": {"abilities": abilities, "health": 100, **system}, "items": items}
    )


def item(name, kind, **system):
    return {"name": name, "type": kind, "system": system}


ARMORED = [
    *(f"{HEAD}Powers:\n{name}: Rm" for name in ARMOR_NAMES),
    HEAD + "BODY ARMOUR - Remarkable",
    HEAD + "Body Armor: Fired clay gives her Remarkable protection.",
    HEAD + "Powers: Clay Shell (Body Armor): Rm",
    HEAD + "Powers:\nBody Armor: Gd\nBody Armor: Rm",
    HEAD + "Equipment:\nBattle Armor: Rm",
    HEAD + "Talents:\nPottery\nBody Armor (Rm)",
    HEAD + "Powers:\nRocky Hide: Provides Remarkable Body Armor.",
    HEAD + "Powers:\nIron Skin (Remarkable): acts as body armor",
    HEAD + "Powers:\nArmored Costume: Rm",
    HEAD + "Powers:\nClay Armour: Rm",
    HEAD + "Powers:\nBODY ARMOR. Her scales are Remarkable armor.",
    HEAD + "Powers:\nBody Armor: Am material, Rm protection",
    HEAD + "Equipment:\nClay Vest: Rm protection vs. Physical",
    HEAD + "Equipment:\nThick Hide: Rm",
    "Name,F,A,E,Reason,Health,Gear\nKiln Warden,Gd,Gd,Gd,Gd,100,{'Vest': 'Rm protection vs. Physical'}",
    "Name,F,A,E,Reason,Health,Armor\nKiln Warden,Gd,Gd,Gd,Gd,100,Rm;",
    "Name,F,A,E,Reason,Health,body_armour\nKiln Warden,Gd,Gd,Gd,Gd,100,\"{'Physical': 'Rm', 'Energy': 'Gd'}\"",
    actor(armor={"physical": "Remarkable", "energy": "Good"}),
    "Name,F,A,E,Reason,Health,Armor\nKiln Warden,Gd,Gd,Gd,Gd,100,Rm",
    "Name,F,A,E,Reason,Health,Powers\nKiln Warden,Gd,Gd,Gd,Gd,100,{'Body Armour:All': 'Rm protection'}",
    "Name,F,A,E,Reason,Health,Equipment\nKiln Warden,Gd,Gd,Gd,Gd,100,{'Armor': 'Rm protection'}",
    actor(item("Clay Shell", "power", rank="remarkable", bodyArmor=True)),
    actor(item("Apron", "equipment", rank="remarkable", number=0, bodyArmor=True)),
    actor(item("Apron", "armor", rank="remarkable", equipped=True)),
    actor(item("Apron", "equipment", category="armor", rank="Typical", value=6, protection="Remarkable")),
    actor(item("Apron", "equipment", equipmentType="armor", armor={"protectionRank": "remarkable"})),
    actor(defense={"bodyArmor": "Remarkable"}),
]
UNARMORED = [
    HEAD + "Powers:\nArmor Piercing: Rm",
    HEAD + "Powers:\nBody Armor",
    HEAD + "Powers:\nClaws: They cut through Remarkable body armor.",
    HEAD + "Powers:\nIgnore Armor: Rm",
    HEAD + "Powers:\nGlaze: Rm protection vs. Heat",
    HEAD + "Equipment:\nKiln Lid Shield: Rm protection vs. Physical",
    HEAD + "Equipment:\nClay Armor: Rm material",
    HEAD + "Vehicles:\nArmor: Rm",
    actor(item("Clay Shell", "power", bodyArmor=True)),
    actor(item("Apron", "armor", rank="remarkable", equipped=False)),
    actor(item("Poker", "equipment", equipmentType="weapon", armor={"protection": 6, "protectionRank": "typical"})),
]


def health_after_50(game, text):
    sheet = call(f"{game}.import", text=text)["sheets"][0]
    health = call(f"{game}.damage", character={"sheet": sheet}, damage=50)["character"]["sheet"]["health"]
    return health if game == "faserip" else int(health.split("(")[1][:-1])


@pytest.mark.parametrize("game", STOPS)
def test_armor_stops_its_number(game):
    assert [text for text in ARMORED if health_after_50(game, text) != 50 + STOPS[game]] == []


@pytest.mark.parametrize("game", STOPS)
def test_what_is_not_worn_armor_stops_nothing(game):
    assert [text for text in UNARMORED if health_after_50(game, text) != 50] == []


@pytest.mark.parametrize("game", STOPS)
def test_armor_with_no_rank_is_a_warning(game):
    problems = call(f"{game}.import", text=HEAD + "Powers:\nBody Armor")["problems"]
    assert [each["severity"] for each in problems if "stops no damage" in each["message"]] == ["WARNING"]


@pytest.mark.parametrize(
    ("game", "attacker", "health"),
    [
        ("faserip", "Brute\nF A S E R I P\nGd Gd In Gd Gd Gd Gd\nKarma 0", {"Excellent": 80, "": 60}),
        ("nth", "Brute\nF A M E S W O R C\nGd Gd Rm Gd Gd Gd Gd Gd Gd\nHealth 60", {"Excellent": 95, "": 60}),
    ],
    ids=["faserip", "nth"],
)
@pytest.mark.parametrize("rank", ["Excellent", ""])
def test_an_imported_character_takes_the_right_damage_in_a_scene(game, attacker, health, rank):
    """A punch does 40. Excellent armor stops 20 of it in the Advanced Set, and 35 in the Nth Edition."""
    stats = attacker.replace("Brute", "Kiln Warden").replace("\nHealth 60", "")
    sheets = call(f"{game}.import", text=f"{attacker}\n\n{stats}\nHealth 100\nPowers:\nBody Armour {rank}")["sheets"]
    cast = [combatant(game, id, id, sheet) for id, sheet in zip("ab", sheets, strict=True)]
    result = call("scene.start", combatants=cast, rolls=[9, 1])
    result = act(act(result, PUNCH[game]), "pass", rolls=[60])  # no defense, and a Green hit
    assert meters(result, "b")["Health"] == health[rank]
