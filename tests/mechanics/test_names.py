import pytest

from featroll.mechanics.armor import is_armor_name, is_force_field_name
from featroll.mechanics.names import Names

NAMES = Names(
    (name, name)
    for name in ("lightning", "throwing knife", "energy touch", "blast", "{energy} blast", "{mind} blast", "{make} axe")
)


@pytest.mark.parametrize(
    ("name", "meaning"),
    [
        ("LIGHTNING", "lightning"),
        ("Lightning (3 a day) [Rm]", "lightning"),
        ("Throwing-Knives x2", "throwing knife"),
        ("EnergyTouches", "energy touch"),
        ("Fire Blasts", "{energy} blast"),
        ("Fireblast", "{energy} blast"),
        ("Bio-Electric Energy Blast", "{energy} blast"),
        ("Blast (Mental)", "{mind} blast"),
        ("Blast (left hand)", "blast"),
        ("Twin Battle-Axes", "{make} axe"),
        ("Lightning Speed", None),
        ("Speed (Lightning)", None),
        ("Healing Blast", None),
        ("Resistance to Fire Blasts", None),
        ("Fire Blast Immunity", None),
        ("Relax", None),
        ("(?)", None),
    ],
)
def test_only_a_whole_name_or_a_whole_pattern_counts(name, meaning):
    assert NAMES.find(name) == meaning


@pytest.mark.parametrize(
    ("name", "armor", "field"),
    [
        ("Body-Armour", True, False),
        ("Natural Body Armor", True, False),
        ("Clay Shell (Body Armor)", True, False),
        ("Body Armor vs. Physical and Magic", True, False),
        ("Forcefields", False, True),
        ("Force Field Generation", False, True),
        ("Sonic Force Field (personal)", False, True),
        ("Force Field with air supply", False, True),
        ("Body Armor Creation", False, False),
        ("Negate Body Armor", False, False),
        ("Armor Piercing", False, False),
        ("Force Field vs. Magic", False, False),
        ("Force Field (against psionics)", False, False),
        ("Force Field Detection", False, False),
        ("Phasing (Force Fields)", False, False),
    ],
)
def test_what_protects(name, armor, field):
    assert (is_armor_name(name), is_force_field_name(name)) == (armor, field)
