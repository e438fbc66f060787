"""Combat Skill Levels, martial arts, and the modifiers that play, in a Hero Designer file."""

import pytest

from tests.support.calls import assert_has
from tests.systems.hero.importing.files import adder, hdc, imported, modifier, power, said, tag


def maneuver(name, effect, ocv="+0", dcv="+0", dc=0):
    figures = {"OCV": ocv, "DCV": dcv, "DC": dc, "EFFECT": effect, "CATEGORY": "Hand To Hand", "BASECOST": "4.0"}
    return tag("MANEUVER", XMLID="MANEUVER", ALIAS=name, DISPLAY=name, **figures)


def levels(count, option, words=""):
    return tag("SKILL", XMLID="COMBAT_LEVELS", LEVELS=count, OPTIONID=option, OPTION_ALIAS=words)


def test_martial_arts():
    arts = (
        tag("EXTRADC", XMLID="EXTRADC", LEVELS=2),
        maneuver("Offensive Strike", "[NORMALDC] Strike", "-2", "+1", 4),
        maneuver("Killing Strike", "[KILLINGDC]", "-2", dc=4),
        maneuver("Martial Dodge", "Dodge, Affects All Attacks, Abort", "--", "+5"),
        maneuver("Martial Throw", "[NORMALDC] +v/5, Target Falls", dcv="+1"),
        maneuver("Nerve Strike", "[NNDDC]", dc=4),
    )
    sheet, problems = imported(hdc(rest=tag("MARTIALARTS", *arts)))
    expected = [
        {"name": "Offensive Strike", "kind": "STRIKE", "ocv": -2, "dcv": 1, "damageClasses": 6},
        {"kind": "KILLING_STRIKE", "damageClasses": 3},
        {"kind": "DODGE", "dcv": 5, "damageClasses": 0},
        {"kind": "STRIKE", "fells": True},
    ]
    assert_has(sheet["maneuvers"], expected)
    assert [each["value"].partition(",")[0] for each in problems] == ["Martial Throw", "Nerve Strike"]
    assert "Offensive Strike, -2 OCV, +1 DCV, +4 DC, normal damage Strike, Hand To Hand, 4 points" in sheet["notes"]


def test_combat_skill_levels():
    skills = levels(2, "HTHRANGED"), levels(3, "SINGLE", "with Ember Bolt"), levels(1, "TIGHT", "with any three")
    sheet, problems = imported(hdc(power("RKA", 2, NAME="Ember Bolt", INPUT="ED"), rest=tag("SKILLS", *skills)))
    found = [(each["levels"], each["kind"] or each["attacks"]) for each in sheet["combatLevels"]]
    assert found == [(2, "HAND_TO_HAND"), (2, "RANGED"), (3, ["Ember Bolt"])]
    assert (len(problems), "not clear what these levels cover" in said(problems)) == (1, True)


@pytest.mark.parametrize(
    ("xml", "fields"),
    [
        (power("ENTANGLE", 3, modifier("AOE", 0.5, OPTIONID="HEX")), {"area": "ONE_HEX", "advantages": 0.5}),
        (power("RKA", 2, modifier("ARMORPIERCING", 0, LEVELS=1), INPUT="PD"), {"armorPiercing": True}),
        (power("ARMOR", 2, modifier("HARDENED", 0, LEVELS=1), PDLEVELS=2), {"hardened": True}),
        (power("RADAR", BASECOST=15), {"targeting": True}),
        (power("FLASHDEFENSE", 5, OPTIONID="HEARINGGROUP"), {"otherSense": True}),
        (power("HEALING", 2, INPUT="BODY"), {"traits": ["BODY"]}),
        (power("MISSILEDEFLECTION", 0, adder("REFLECTION", 20), BASECOST=20), {"reflects": True, "adders": 20}),
    ],
)
def test_what_plays_needs_no_warning(xml, fields):
    sheet, problems = imported(hdc(xml))
    assert_has(sheet["powers"][0], fields)
    assert problems == []
