import pytest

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
