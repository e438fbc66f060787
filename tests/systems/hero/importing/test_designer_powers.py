"""Powers in Hero Designer files. Each cost is worked out beside its case."""

import pytest

from tests.support.calls import assert_has
from tests.systems.hero.importing.files import adder, cost_of, hdc, imported, modifier, power, said, tag

ED, ZERO_END = {"INPUT": "ED"}, modifier("REDUCEDEND", 0.5, OPTIONID="ZERO")
EXACT = [
    (power("ENERGYBLAST", 10, INPUT="PD"), 50, {"power": "Energy Blast", "amount": 10, "damageType": "PHYSICAL"}),
    (power("DRAIN", 2, modifier("RANGED", 0.5), INPUT="STR"), 30, {"ranged": True}),
    (power("RKA", 2, modifier("NORANGE", -0.5), **ED), 30, {"ranged": False}),
    (power("RKA", 2, adder("PLUSONEPIP", 5), **ED), 30 + 5, {"dice": "2d6+1", "damageType": "ENERGY"}),
    (power("HKA", 1, adder("PLUSONEHALFDIE", 10), **ED), 15 + 10, {"dice": "1½d6"}),
    (power("RKA", 2, adder("MINUSONEPIP", 10), **ED), 30 + 10, {"dice": "3d6-1"}),
    (power("RKA", 4, modifier("INCREASEDSTUNMULTIPLIER", 0, LEVELS=2), **ED), 60 * 1.5, {"stunMultiplierBonus": 2}),
    (
        power("HANDTOHANDATTACK", 6, modifier("HANDTOHANDATTACK", -0.5)),
        30,
        {"limitations": 0, "damageType": "PHYSICAL"},
    ),
    (power("EGOATTACK", 2, modifier("CONTINUOUS", 1), ZERO_END), 20 * 2.5, {"duration": "CONSTANT", "zeroEnd": True}),
    (power("HEALING", 1, modifier("PERSISTENT", 0.5), modifier("CONTINUOUS", 1)), 25, {"duration": "PERSISTENT"}),
    (power("SUCCOR", 4), 20, {"power": "Succor"}),
    (power("DRAIN", 2, modifier("DELAYEDRETURNRATE", 0.5), INPUT="Dex"), 30, {"fadeLevels": 2, "traits": ["DEX"]}),
    (
        power("AID", 2, modifier("VARIABLEEFFECT", 2), INPUT="STR, FORCEFIELD and Ice Lance"),
        20 * 3,
        {"scope": "WHOLE_GROUP", "advantages": 0, "traits": ["STR", "Force Field", "Ice Lance"]},
    ),
    (power("TRANSFER", 2, INPUT="EGO -&gt; END"), 30, {"traits": ["EGO"], "into": "END"}),
    (power("ABSORPTION", 3, INPUT="STR ", OPTIONID="ENERGY"), 15, {"damageType": "ENERGY", "traits": ["STR"]}),
    (power("MINDCONTROL", 8, INPUT="Animal"), 40, {"mindClasses": ["ANIMAL"]}),
    (power("FLASH", 4, OPTIONID="SIGHTGROUP"), 20, {"option": "targeting"}),
    (power("DARKNESS", 3, OPTIONID="HEARINGGROUP"), 15, {"option": "other"}),
    (power("TRANSFORM", 2, OPTIONID="MAJOR"), 30, {"option": "major"}),
    (power("MINDLINK", BASECOST=10, OPTIONID="GROUP"), 10, {"option": "related group"}),
    (
        power("DAMAGEREDUCTION", BASECOST=30, OPTIONID="LVL50RESISTANT", INPUT="Physical"),
        30,
        {"option": "50% resistant", "against": "PHYSICAL"},
    ),
    (power("ARMOR", 14, PDLEVELS=8, EDLEVELS=6), 21, {"pd": 8, "ed": 6, "turnedOn": None}),
    (power("FORCEFIELD", 20, PDLEVELS=10, EDLEVELS=10), 20, {"turnedOn": True}),
    (power("FORCEWALL", 8, PDLEVELS=4, EDLEVELS=4), 20, {"turnedOn": None}),
    (power("FLIGHT", 10, adder("IMPROVEDNONCOMBAT", 0, LEVELS=2, LVLCOST=5, LVLVAL=1)), 20 + 10, {"doublings": 2}),
    (power("ENDURANCERESERVE", 100, power("ENDURANCERESERVEREC", 5)), 10 + 5, {"amount": 100, "recovery": 5}),
    (power("FTL", 3, BASECOST=10), 10 + 6, {"amount": 3}),
    (power("EXTRADIMENSIONALMOVEMENT", BASECOST=25), 25, {"adders": 5}),
    (power("DUPLICATION", POINTS=200), 40, {"amount": 200}),
    (power("KBRESISTANCE", 4), 8, {"power": "Knockback Resistance"}),
    (power("TUNNELING", 2), 10, {"power": "Tunnelling"}),
    (power("NIGHTVISION", BASECOST=5, ALIAS="Nightvision"), 5, {"power": "Enhanced Senses", "name": "Nightvision"}),
    (power("LIFESUPPORT", 0, adder("IMMUNITY", 10, adder("FLU", 2), SELECTED="NO"), adder("COLD", 2)), 4, {}),
]
REPORTED = [
    (power("RKA", 2, modifier("ARMORPIERCING", 0, LEVELS=1), **ED), 45, {}, None),
    (power("POWERDEFENSE", 8, modifier("HARDENED", 0, LEVELS=2)), 12, {}, None),
    (
        power("RKA", 2, modifier("AOE", 1, adder("DOUBLEAREA", 0, LEVELS=2, LVLCOST=0.25, LVLVAL=1)), **ED),
        75,
        {},
        "AOE",
    ),
    (power("RKA", 2, modifier("VARIABLEADVANTAGE", 0.5, LEVELS=2), **ED), 45, {}, "whose rate is not known"),
    (power("RKA", 2, modifier("CHARGES", -0.5), **ED), 30, {"zeroEnd": True, "limitations": 0.5}, "CHARGES"),
    (
        power("FLIGHT", 5, modifier("SIDEEFFECTS", -0.5, modifier("AUTOMATIC", 1))),
        10,
        {"limitations": 1},
        "SIDEEFFECTS",
    ),
    (power("AID", 2, adder("MAX", 0, LEVELS=6, LVLCOST=1, LVLVAL=2), INPUT="CON"), 20 + 3, {"adders": 3}, "MAX"),
    (power("DRAIN", 2, modifier("VARIABLEEFFECT", 0.5), INPUT="STR, DEX"), 30, {"scope": None}, "VARIABLEEFFECT"),
    (power("FORCEFIELD", 15, PDLEVELS=5, EDLEVELS=5, MDLEVELS=5), 15, {"pd": 5}, "its Mental Defense"),
    (power("ARMOR", 10), 0, {"pd": 0}, "assigns only 0"),
    (power("ARMOR", 2, PDLEVELS=2, AFFECTS_TOTAL="No"), 3, {"turnedOn": False}, "turned off"),
    (power("INVISIBILITY", BASECOST=10, OPTIONID="HEARINGGROUP"), 20, {}, "10 higher in the catalog"),
    (power("ENERGYBLAST", 2, INPUT="Flash Defense"), 10, {"damageType": None}, "physical or energy"),
    (power("DRAIN", 2), 20, {"traits": None}, "what it works on"),
]


@pytest.mark.parametrize(("xml", "active_points", "fields", "report"), [(*each, None) for each in EXACT] + REPORTED)
def test_a_power(xml, active_points, fields, report):
    sheet, problems = imported(hdc(xml))
    (owned,) = sheet["powers"]
    assert_has(owned, fields)
    assert cost_of(owned)["activePoints"] == active_points
    if report:
        assert report in said(problems)
        assert {problem["field"] for problem in problems} == {"powers.0"}
    else:
        assert problems == []


@pytest.mark.parametrize(
    ("xml", "severity", "cause"),
    [
        (power("FINDWEAKNESS", BASECOST=10, NAME="Lost"), "WARNING", 'The catalog has no "FINDWEAKNESS"'),
        (tag("SKILL", XMLID="FLIGHT", NAME="Lost"), "WARNING", "The catalog has no"),
        (power("FLIGHT", "ten", NAME="Lost"), "ERROR", 'LEVELS is "ten", which is no number'),
        (power("FLIGHT", 2.5, NAME="Lost"), "ERROR", "no whole number"),
        (tag("RUNNING", LEVELS=-2, NAME="Lost"), "ERROR", "`amount`"),
        (power("RKA", 900, NAME="Lost"), "ERROR", "The most"),
        (power("FLIGHT", 5, modifier("ODD", 0.3), NAME="Lost"), "ERROR", "`advantages`"),
        (power("DAMAGEREDUCTION", OPTIONID="LVL50NORMAL", NAME="Lost"), "ERROR", "Physical, Energy or Mental"),
        (power("TRANSFORM", 1, NAME="Lost"), "ERROR", "cosmetic, minor or major"),
    ],
)
def test_what_no_sheet_can_hold_is_kept_and_reported(xml, severity, cause):
    sheet, (problem,) = imported(hdc(xml, power("GLIDING", 3)))
    assert [each["power"] for each in sheet["powers"]] == ["Gliding"]
    assert sheet["notes"].startswith("Lost: ")
    assert (problem["severity"], cause in problem["message"]) == (severity, True)


def test_slots_take_their_frameworks_modifiers():
    shared = modifier("FOCUS", -1), modifier("PERSONALIMMUNITY", 0.25, PRIVATE="Yes")
    sheet, problems = imported(
        hdc(
            power("RKA", 2, modifier("NORANGE", -0.5), PARENTID=7, **ED),
            tag("MULTIPOWER", *shared, ID=7, BASECOST=50, NAME="Staff"),
            power("ARMOR", 4, PDLEVELS=4, PARENTID=7),
            power("POWERDEFENSE", 5, PARENTID=7),
            tag("VPP", modifier("COSMIC", 2), ID=8, LEVELS=30),
            power("FLIGHT", 5, PARENTID=8),
        )
    )
    rka, armor, special, flight = sheet["powers"]
    assert_has(rka, {"framework": "MULTIPOWER", "frameworkName": "Staff", "limitations": 1.5, "advantages": 0})
    assert (armor["turnedOn"], special["framework"], special["limitations"]) == (False, None, 1)
    assert_has(flight, {"framework": "VARIABLE_POWER_POOL", "advantages": 0})
    assert "Special Power may not" in said(problems)
    assert "Staff: Multipower, 50 points (Focus, -1; " in sheet["notes"]


def test_two_elemental_controls_stay_apart():
    controls = [tag("ELEMENTAL_CONTROL", ID=each, ALIAS="Elemental Control") for each in (1, 2)]
    sheet, _ = imported(hdc(*controls, power("FLIGHT", 5, PARENTID=1), power("GLIDING", 5, PARENTID=2)))
    assert [each["frameworkName"] for each in sheet["powers"]] == ["Elemental Control", "Elemental Control (2)"]


def test_a_compound_power_gives_its_parts_each_with_a_name():
    parts = power("HKA", 1, **ED), power("FLASH", 2, OPTIONID="SIGHTGROUP"), tag("PRE", LEVELS=5)
    sheet, _ = imported(
        hdc(power("COMPOUNDPOWER", 0, *parts, NAME="Sun Blade"), power("FLIGHT", 1), power("FLIGHT", 2))
    )
    assert [each["name"] for each in sheet["powers"]] == ["Sun Blade", "Sun Blade (2)", None, "Flight (2)"]
    assert sheet["characteristics"]["presence"] == 15


def test_running_bought_twice_is_joined_unless_it_differs():
    bought = tag("RUNNING", LEVELS=2)
    sheet, problems = imported(hdc(tag("RUNNING", LEVELS=5, NAME="Sprint"), scores=bought))
    assert ([each["amount"] for each in sheet["powers"]], problems, "Sprint" in sheet["notes"]) == ([7], [], True)
    sheet, problems = imported(hdc(tag("RUNNING", ZERO_END, LEVELS=5), scores=bought))
    assert [each["amount"] for each in sheet["powers"]] == [2, 5]
    assert "does not add the inches" in said(problems)


def test_powers_past_a_sheets_limit_are_kept_in_the_notes():
    sheet, (problem,) = imported(hdc(*(power("FLIGHT", 1, NAME=f"Wing {number}") for number in range(101))))
    assert (len(sheet["powers"]), problem["severity"], "Wing 100" in sheet["notes"]) == (100, "ERROR", True)


@pytest.mark.parametrize(
    ("shape", "inches", "active"), [("NORMAL", 1, 60), ("NORMAL", 3, 80), ("CONE", 3, 70), ("LINE", 3, 60)]
)
def test_an_explosion_costs_a_quarter_for_each_inch_beyond_its_shapes_own(shape, inches, active):
    explosion = modifier("EXPLOSION", 0.5, LEVELS=inches, OPTIONID=shape)
    sheet, problems = imported(hdc(power("ENERGYBLAST", 8, explosion, INPUT="ED")))
    assert cost_of(sheet["powers"][0])["activePoints"] == active
    assert "rate is not known" not in said(problems)


def test_equipment_that_is_not_carried_does_nothing():
    armor = power("ARMOR", 6, PDLEVELS=3, EDLEVELS=3)
    suit = power("COMPOUNDPOWER", 0, armor, tag("STR", XMLID="STR", LEVELS=10), CARRIED="No")
    sheet, problems = imported(hdc(rest=tag("EQUIPMENT", suit, power("ARMOR", 2, PDLEVELS=2, CARRIED="No"))))
    assert [each["turnedOn"] for each in sheet["powers"]] == [False, False]
    assert sheet["characteristics"]["strength"] == 10
    assert said(problems).count("not carried") == 3


def test_several_of_one_power_are_reported():
    assert 'QUANTITY is "4"' in said(imported(hdc(power("RKA", 1, INPUT="ED", QUANTITY=4)))[1])
