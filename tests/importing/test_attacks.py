"""Attacks, weapons and types of damage, from what a description or an item's keys say."""

import json

import pytest

from tests.support.calls import assert_has, call

BLOCK = "Tallow Jack\nF A S E R I P\nGd Ex Rm In Ty Gd Gd\n"
ROSTER = "Name,F,A,S,E,R,I,P,{}\nTallow Jack,Gd,Ex,Rm,In,Ty,Gd,Gd,"
ABILITIES = dict.fromkeys(["fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche"], "Good")


def sheet_of(text, game="faserip"):
    return call(f"{game}.import", text=text)["sheets"][0]


def actor(*items, **system):
    return json.dumps({"name": "Tallow Jack", "system": {"abilities": ABILITIES, **system}, "items": items})


def each_layout(heading, name, description):
    yield f"{BLOCK}{heading}:\n{name}: {description}"
    yield f"{BLOCK}{heading}: {name} - {description}"
    yield ROSTER.format(heading) + f"\"{{'{name}': '{description}'}}\""
    yield actor({"name": name, "type": heading.lower().rstrip("s"), "system": {"description": f"<p>{description}</p>"}})


def stated(item):
    return {key: value for key, value in item.items() if value and key not in ("name", "rank")}


@pytest.mark.parametrize(
    ("name", "description", "expected"),
    [
        ("Tusks", "Rm Edge", {"attack": "EDGED"}),
        ("Tusks", "Am material, Rm Edged damage", {"attack": "EDGED"}),
        ("Tusks", "up to Rm Blunt or Edge", {"attack": "BLUNT"}),
        ("Tusks", "He gores a foe and inflicts Rm edged damage.", {"attack": "EDGED"}),
        ("Tusks", "Remarkable (30) edged attack", {"attack": "EDGED"}),
        ("Slivers", "Rm Thrown Edge, 4 areas", {"attack": "THROWING_EDGED"}),
        ("Wax Balls", "Rm Blunt, up to 3 areas", {"attack": "THROWING_BLUNT"}),
        ("Seeds", "Rm Shooting", {"attack": "SHOOTING"}),
        ("Energy Blast", "Rm Force or Energy", {"attack": "FORCE"}),
        ("Wick", "Rm Fire, 5 areas", {"attack": "ENERGY", "damageType": "fire"}),
        ("Eye Beams", "Rm Electrical", {"damageType": "electricity"}),
        ("Resistance", "Rm vs. Heat and Flame", {"damageType": "fire"}),
        (
            "Resistances",
            "Rm resistance to Cold and Acid, but not to Fire",
            {"actsAs": "Resistance to Cold and Corrosive"},
        ),
        ("Invulnerability", "Rm protection vs. Cold", {"damageType": "cold"}),
        ("Energy Absorption", "May absorb up to Rm electrical energy", {"damageType": "electricity"}),
        ("Wick Sense", "Rm Energy Detection", {}),
        ("Wax Bubble", "Acts as Rm Force Field", {"actsAs": "Force Field Generation"}),
        ("Kite Cloak", "Rm airspeed", {"actsAs": "Flight"}),
        ("Wick Sense", "He can see through Rm Invisibility", {}),
        ("Wax Shell", "He can absorb up to Rm Energy", {}),
        ("Stare", "Rm force of will", {}),
        ("Telekinesis", "Rm Force", {}),
        ("Flight", "Rm airspeed, and the jets inflict Gd Energy", {}),
        ("Resistance to Cold", "Rm, though fire hurts him", {}),
    ],
)
def test_what_a_description_says_of_a_power(name, description, expected):
    for text in each_layout("Powers", name, description):
        [power] = sheet_of(text)["powers"]
        assert (power["name"], power["rank"], stated(power)) == (name, "Remarkable (30)", expected), text


@pytest.mark.parametrize("line", ["Tusks Rm Edge", "Tusks (Rm Edge)", "Tusks (Rm): edged attack", "Tusks Rm30 Edged"])
def test_the_column_may_follow_a_rank_in_the_name(line):
    expected = [{"name": "Tusks", "rank": "Remarkable (30)", "attack": "EDGED"}, {"name": "Flight", "attack": None}]
    assert_has(sheet_of(f"{BLOCK}Powers:\n{line}\nFlight Gd")["powers"], expected)


def test_a_type_that_is_only_mentioned_is_not_stopped():
    [power] = sheet_of(f"{BLOCK}Powers:\nInvulnerability: Cannot be killed by non-magical means.")["powers"]
    assert stated(power) == {}


@pytest.mark.parametrize(
    ("name", "description", "expected"),
    [
        ("Glass Knife", "In material, Ex Edge", {"damage": 20, "column": "EDGED"}),
        ("Wax Gun", "(x2) Gd Shooting, 3 areas", {"damage": 10, "column": "SHOOTING", "range": 3}),
        ("Snuffer", "Ex Electrical", {"damage": 20, "column": "ENERGY", "damageType": "electricity"}),
        ("Snuffer", "12 points of blunt damage", {"damage": 12, "column": "BLUNT"}),
        ("Sword", "Am material", {}),
        ("Handgun", "An heirloom of the family", {}),
        ("Handgun", "Ex", {"damage": 20}),
        ("Crossbow", "Ex (16), 5 areas", {"damage": 16, "range": 5}),
        ("Heat Beam", "Am", {"damage": 50, "column": "ENERGY"}),
        ("Lantern", "Gd light", None),
        ("Camera", "Gd material", None),
        ("Net", "Weighted at the rim.", None),
        ("Battery", "Stores up to Un Energy", None),
        ("Self-Destruct", "Un Energy", None),
    ],
)
def test_equipment_gives_weapons(name, description, expected):
    for text in each_layout("Equipment", name, description):
        sheet = sheet_of(text)
        wanted = [] if expected is None else [(name, expected)]
        assert ([(each["name"], stated(each)) for each in sheet["weapons"]], sheet["powers"]) == (wanted, []), text
        assert description in sheet["notes"]


@pytest.mark.parametrize(
    "text",
    [
        f"{BLOCK}Weapons/Gear: a sword, Rope and Handgun",
        f"{BLOCK}Powers: None\n\nStandard Equipment:\n- sword\n- Rope\n- Handgun",
        ROSTER.format("Weapons & Gear") + "sword; Rope; Handgun",
        ROSTER.format("Gear") + "\"['sword', 'Rope', 'Handgun']\"",
        actor(weapons=[{"name": "sword"}, {"name": "Handgun"}], gear=["Rope"]),
    ],
)
def test_a_usual_weapon_needs_only_its_name(text):
    sheet = sheet_of(text)
    assert [each["name"] for each in sheet["weapons"]] == ["sword", "Handgun"]
    assert "Rope" in sheet["notes"]


def test_a_weapon_in_a_history_is_not_carried():
    assert sheet_of(f"{BLOCK}History:\nSword: Rm Edge")["weapons"] == []


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"isAttackPower": True, "battleEffectsColumn": "TE"}, {"attack": "THROWING_EDGED"}),
        ({"battleEffectsColumn": "Fo", "damageType": "energy-sound"}, {"attack": "FORCE", "damageType": "sonic"}),
        ({"isAttackPower": False, "battleEffectsColumn": "En"}, {"attack": "NONE"}),
        ({"isAttackPower": True, "damageType": "physical-edged"}, {"attack": "EDGED"}),
        ({"isAttackPower": True, "description": "Rm Shooting"}, {"attack": "SHOOTING"}),
        ({"attackType": "ranged-force"}, {"attack": "FORCE"}),
        ({"attackType": "throwing-blunt"}, {"attack": "THROWING_BLUNT"}),
        ({"effectType": "damage", "attackType": "melee"}, {"attack": "BLUNT"}),
        (
            {"effectType": "damage", "attackType": "ranged", "damageType": "fire"},
            {"attack": "ENERGY", "damageType": "fire"},
        ),
        ({"effectType": "damage", "attackType": "psyche"}, {"actsAs": "Psionic Attack"}),
        ({"effectType": "heal-health", "attackType": "none"}, {"actsAs": "Healing"}),
        ({"isForceField": True, "isAttackPower": False}, {"actsAs": "Force Field Generation"}),
        ({"isForceField": False, "battleEffectsColumn": ""}, {}),
    ],
)
def test_what_a_foundry_powers_keys_say(keys, expected):
    [power] = sheet_of(actor({"name": "Wick", "type": "power", "system": {"rank": "Remarkable", **keys}}))["powers"]
    assert stated(power) == expected


@pytest.mark.parametrize(
    ("name", "keys"), [("Wick", {"isAttackPower": True}), ("Fire Generation", {"effectType": "none"})]
)
def test_a_guess_or_a_surprise_is_a_warning(name, keys):
    problems = call("faserip.import", text=actor(powers=[{"name": name, "rank": "Rm", **keys}]))["problems"]
    assert [(each["severity"], each["value"]) for each in problems] == [("WARNING", name)]


@pytest.mark.parametrize(
    ("name", "keys", "expected"),
    [
        ("Mind Control", {"isAttackPower": True}, {}),
        ("Paralyzing Touch", {"isAttackPower": False}, {}),
        ("Resistance", {"effectType": "none", "resistanceType": "cold"}, {"damageType": "cold"}),
        ("Resistance", {"isAttackPower": False, "description": "vs. Heat"}, {"attack": "NONE", "damageType": "fire"}),
    ],
)
def test_a_flag_takes_nothing_from_a_power_of_another_kind(name, keys, expected):
    assert stated(sheet_of(actor(powers=[{"name": name, "rank": "Rm", **keys}]))["powers"][0]) == expected


def test_foundrys_weapons():
    poker = {"category": "weapon", "rank": "Typical", "damage": "15", "damageType": "EA", "range": ""}
    listed = [
        {"name": "Wax Thrower", "type": "ranged", "damage": "Excellent", "range": "4 areas", "equipped": True},
        {"name": "Candle", "type": "thrown", "damage": "Typical"},
    ]
    lamp = {"name": "Lamp", "type": "equipment", "system": {"category": "gear", "rank": "Typical", "damage": ""}}
    sheet = sheet_of(actor({"name": "Poker", "type": "equipment", "system": poker}, lamp, weapons=listed))
    assert {each["name"]: stated(each) for each in sheet["weapons"]} == {
        "Poker": {"damage": 15, "column": "EDGED"},
        "Wax Thrower": {"damage": 20, "range": 4, "column": "SHOOTING"},
        "Candle": {"damage": 6, "column": "THROWING_BLUNT"},
    }


def test_a_sheet_of_our_own_keeps_its_powers_and_weapons():
    powers = [{"name": "Rime Lance", "rank": "Am", "actsAs": "Ice Generation", "damageType": "cold"}]
    weapons = [{"name": "Snuffer", "damage": 12, "range": 2, "column": "FORCE", "damageType": "sonic"}, {"name": "Bow"}]
    written = {"name": "Tallow Jack", "abilities": ABILITIES, "powers": powers, "weapons": weapons}
    saved = call("faserip.saveCharacter", sheet=written)["character"]["sheet"]
    read = sheet_of(json.dumps(saved))
    assert (read["powers"], read["weapons"], read["notes"]) == (saved["powers"], saved["weapons"], None)


def test_the_nth_edition_reads_the_same_in_its_own_terms():
    powers = "Tusks: Rm Edge\nWick: Gt Fire, 3 areas\nResistance: Gd vs. Cold\nExplosion: Gd Force"
    stats = "Kestrel\nF A M E S W O R C\nGt Rm Gd Ex Ty Gd Ex Ty Gd\nHealth: 80"
    sheet = sheet_of(f"{stats}\nPowers:\n{powers}\nEquipment: Sword, Rope, Wax Gun (Gt Shooting, 2 areas)", "nth")
    assert list(map(stated, sheet["powers"])) == [
        {"aimedWith": "FIGHTING"},
        {"aimedWith": "SHOOT", "damageType": "fire"},
        {"damageType": "cold"},
        {},
    ]
    assert list(map(stated, sheet["weapons"])) == [{}, {"damage": 30, "range": 2, "column": "SHOOTING"}]


@pytest.mark.parametrize(
    ("game", "stats"), [("faserip", BLOCK), ("nth", "Kestrel\nF A M E S W O R C\n" + "Gd " * 9 + "\nHealth: 80\n")]
)
def test_what_is_imported_is_offered_in_a_fight(game, stats):
    sheet = sheet_of(f"{stats}Powers:\nWick: Rm Edge\nWeapons/Gear:\nWax Thrower: Gd Shooting, 3 areas\nSword", game)
    cast = [{"id": id, "side": id, "character": {"sheet": sheet}} for id in "ab"]
    options = call("scene.start", game=game, combatants=cast, rolls=[9, 1])["scene"]["prompt"]["options"]
    labels = " ".join(option["label"] for option in options)
    assert [name for name in ("Wick", "Wax Thrower", "Sword") if name not in labels] == []
