"""What a power's or a talent's name makes of an attack, and how far a power reaches."""

import pytest

from featroll import Rules
from tests.support.calls import by_library, call, refusal

ABILITIES = {"fighting": "Pr", "agility": "Ex", "strength": "Gd", "endurance": "Gd"}


def ember(power="Fire Generation", **more):
    return {"sheet": {"name": "Ember", "abilities": ABILITIES, "powers": [{"name": power, "rank": "Rm"}], **more}}


@pytest.mark.parametrize(
    ("name", "column"),
    [("Fire Generation", "Energy"), ("Lightning Bolts", "Energy"), ("Bone Claws", "Edged"), ("Sonic Blast", "Force")],
)
def test_a_known_name_gives_the_column(name, column):
    assert any(
        f"on the {column}" in step for step in call("faserip.attackOdds", attacker=ember(name), power=name)["steps"]
    )


@pytest.mark.parametrize(
    "name",
    [
        *("Lightning Speed", "X-Ray Vision", "Healing Touch", "Tractor Beam", "Force Field Generation"),
        *("Resistance to Fire", "Healing Ray", "Blast Immunity", "Sword Mastery", "Laser Sight"),
    ],
)
def test_a_word_in_a_name_makes_no_attack(name):
    assert refusal("faserip.attack", attacker=ember(name), power=name).field == "action"
    assert call("faserip.attack", attacker=ember(name), power=name, action="FORCE", rolls=[60])["hit"]


@pytest.mark.parametrize(("row", "name"), [("lightning", "Lightning Bolt"), ("goo", "Sticky Goo Spray")])
def test_a_word_that_a_house_has_changed_or_added_counts(row, name, tmp_path):
    (tmp_path / "default.toml").write_text(f'[faserip.attack-powers]\n{row} = {{ attack = "FORCE" }}')
    odds = Rules(house_rules=tmp_path).call("faserip.attackOdds", {"attacker": ember(name), "power": name})
    assert f"{name} attacks on the Force column." in odds["steps"]


@pytest.mark.parametrize(("areas", "rank"), [(8, "Excellent"), (9, "Good"), (13, "Shift 0"), (14, None), (4000, None)])
def test_a_power_reaches_until_its_aim_is_at_shift_0(areas, rank):
    """A Remarkable power has 8 areas, and Excellent Agility is five columns above Shift 0."""
    fields = {"attacker": ember(), "power": "Fire Generation", "distance": f"{areas} areas", "rolls": [1]}
    result = by_library("faserip.attack", fields)
    assert result["feat"]["rank"]["name"] == rank if rank else result["error"]["field"] == "distance"
    reach = call("faserip.powerRange", character=ember(), ability="Fire Generation", distance=f"{areas} areas")
    assert reach["inRange"] is bool(rank)


@pytest.mark.parametrize(
    ("talent", "given", "rank"),
    [
        ({"name": "Prizefighter", "shift": 2, "appliesTo": ["BLUNT"]}, {}, "Good"),
        ({"name": "Prizefighter", "shift": 2, "appliesTo": ["BLUNT"]}, {"talents": []}, "Poor"),
        ({"name": "Martial Arts A, B and E"}, {}, "Typical"),
        ({"name": "Martial Arts B", "appliesTo": []}, {}, "Poor"),
        ({"name": "Martial Arts Biography"}, {}, "Poor"),
    ],
)
def test_a_talent_applies_by_itself(talent, given, rank):
    attacker = ember(talents=[talent])
    assert call("faserip.attack", attacker=attacker, rolls=[1], **given)["feat"]["rank"]["name"] == rank
    assert call("faserip.feat", character=attacker, action="BLUNT", rolls=[1], **given)["rank"]["name"] == rank
