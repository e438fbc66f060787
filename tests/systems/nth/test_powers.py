"""Powers in the single operations. Everyone is Good, so on No Shift Green starts at 51, Yellow at 81 and Red at 98."""

import pytest

from featroll import Rules
from tests.support.calls import call, refusal

ATTRIBUTES = ["fighting", "agility", "might", "endurance", "shoot", "will", "observe", "reason", "cunning"]


def plain(name, *powers, **more):
    """A power is its name, which makes it Amazing (60), or a name with a rank and any other fields."""
    written = [(each, "Amazing") if isinstance(each, str) else each for each in powers]
    listed = [{"name": each[0], "rank": each[1], **(each[2] if each[2:] else {})} for each in written]
    attributes = {each: more.pop(each, "Good") for each in ATTRIBUTES}
    return {"name": name, "attributes": attributes, "health": 100, "sanity": 100, "powers": listed} | more


def attack(attacker, target, *rolls, operation="attack", **fields):
    sides = {"attacker": {"sheet": attacker}, "target": {"sheet": target}}
    return call(f"nth.{operation}", **sides, **fields, **({"rolls": list(rolls)} if rolls else {}))


def taken(*powers, damage=50, **fields):
    return call("nth.damage", character={"sheet": plain("Bob", *powers)}, damage=damage, **fields)


@pytest.mark.parametrize(
    ("powers", "kind", "left"),
    [
        ([("Resistance to Fire and Heat", "Great")], "fire", 20),
        ([("Resistance to Fire and Heat", "Great")], "cold", 50),
        ([("Resistance to Fire and Heat", "Great"), ("Body Armor", "Poor")], "fire", 5),
        ([("Ember Skin", "Great", {"actsAs": "Resistance", "damageType": "fire"})], "flame", 20),
        ([("Invulnerability to Cold", "Class 1000")], "cold", 0),
        ([("Invulnerability to Cold", "Great")], "cold", 20),
        ([("True Invulnerability", "Great")], None, 20),
        ([("True Invulnerability", "Great")], "magic", 50),
        ([("Body Armor", "Great")], "electricity", 20),  # this edition has no weaker figure against energy
        ([("Body Armor", "Poor"), ("Force Field", "Great")], None, 20),  # the better of the two
        ([("Force Field", "Great", {"use": "OTHER"})], None, 50),
    ],
)
def test_what_stops_damage_of_a_type(powers, kind, left):
    assert taken(*powers, damageType=kind)["taken"] == left


@pytest.mark.parametrize(
    ("earlier", "through", "breached"), [(0, 0, False), (10, 0, False), (11, 1, True), (61, 50, False)]
)
def test_a_field_is_breached_by_more_than_its_number_in_a_page(earlier, through, breached):
    result = taken("Force Field", fieldDamage=earlier)
    assert (result["taken"], result["breached"], "powers" in result["caveats"]) == (through, breached, True)


def test_absorption_heals_no_further_than_full_health():
    sponge = plain("Bob", ("Fire Absorption", "Great"), health=90, base={"health": 100})
    result = call("nth.damage", character={"sheet": sponge}, damage=35, damageType="fire")
    assert (result["healed"], result["taken"], result["remaining"]["number"]) == (10, 5, 95)


def test_only_mental_and_magic_harm_touches_the_phased():
    assert [taken(phased=True, damageType=kind)["taken"] for kind in (None, "fire", "magic")] == [0, 0, 50]


def test_an_attack_is_made_of_what_its_row_says():
    caster = plain("Ann", ("Frost Lance", "Amazing", {"actsAs": "Ice Generation"}))
    target = plain("Bob", ("Resistance to Cold", "Great"))
    assert attack(caster, target, 51, power="Frost Lance")["wound"]["taken"] == 30
    assert attack(caster, target, 51, power="Frost Lance", damageType="fire")["wound"]["taken"] == 60


@pytest.mark.parametrize(
    ("mine", "theirs", "column"),
    [
        (["Invisibility"], [], 2),
        ([], ["Invisibility"], -4),
        (["Radar Sense"], ["Invisibility"], 0),
        (["Invisibility"], ["Combat Sense"], 0),
        ([], [("Growth", "Excellent")], 1),
        ([], [("Growth", "Remarkable")], 2),
        (["Shrinking"], [("Shrinking", "Monstrous")], -1),
        (["Cosmic Awareness"], [], 1),
        ([], ["Probability Manipulation"], -1),
        (["Tracking"], ["Blending"], 0),
    ],
)
def test_powers_that_shift_a_blow(mine, theirs, column):
    assert attack(plain("Ann", *mine), plain("Bob", *theirs), operation="attackOdds")["column"] == column


def test_a_power_stands_in_for_a_lower_rank():
    giant, seer = {"sheet": plain("Ann", "Growth")}, {"sheet": plain("Ann", "Combat Sense")}
    assert attack(giant["sheet"], plain("Bob"), 51)["wound"]["taken"] == 60
    assert call("nth.throw", character=giant, weight="2 tons")["areas"] == 60 - 45
    assert call("nth.dodge", character=seer, intensity="Good", rolls=[50])["feat"]["column"] == 7
    assert call("nth.initiative", combatants=[{"character": seer}], rolls=[1])["order"][0]["base"] == 12


@pytest.mark.parametrize(
    ("power", "guard", "rolls", "inflicted"),
    [
        ("Paralyzing Touch", [], (51, 85), "UNCONSCIOUS"),  # Good against Amazing is -7CS: Green from 86
        ("Paralyzing Touch", [], (51, 86), None),
        ("Mind Control", [], (26, 85), "CONTROLLED"),  # it has only to see them: +5CS
        ("Mind Control", ["Psi-Screen"], (26, 51), None),
        ("Light Manipulation", [], (26, 85), "BLIND"),
        ("Nullifier Missile", [], (51, 85), "POWERLESS"),
    ],
)
def test_an_affliction_does_no_damage_and_is_resisted(power, guard, rolls, inflicted):
    result = attack(plain("Ann", power), plain("Bob", *guard), *rolls, power=power)
    assert (result["hit"], result["wound"], result["inflicted"], result["dice"]["unused"]) == (
        True,
        None,
        inflicted,
        [],
    )
    assert result["target"]["status"]["canAct"] is (inflicted != "UNCONSCIOUS")


def test_a_gas_is_avoided_as_a_zone_and_then_resisted():
    sides = {"attacker": {"sheet": plain("Ann", "Knockout Gas")}, "character": {"sheet": plain("Bob")}}
    assert call("nth.avoidZone", **sides, power="Knockout Gas", rolls=[80, 85])["inflicted"] == "UNCONSCIOUS"
    assert not call("nth.avoidZone", **sides, power="Knockout Gas", rolls=[81])["hit"]


def test_a_snare_holds_and_acid_burns_on():
    snared = attack(plain("Ann", "Webbing"), plain("Bob"), 51, power="Webbing")
    assert ([each["condition"] for each in snared["effects"]], snared["wound"]) == (["HELD"], None)
    assert snared["followUps"][0]["input"] == {"intensity": "Amazing (60)"}
    burnt = attack(plain("Ann", "Acid Spray"), plain("Bob"), 51, power="Acid Spray")
    assert [each["input"]["damage"] for each in burnt["followUps"]] == ["Spectacular (50)", "Remarkable (40)"]


def test_a_drain_gives_what_it_takes():
    leech = plain("Ann", "Health-Drain Touch", health=10, base={"health": 100})
    result = attack(leech, plain("Bob", armor="Feeble"), 51, power="Health-Drain Touch")
    assert [result[side]["status"]["meters"][0]["current"] for side in ("attacker", "target")] == [60, 50]


def test_the_healing_powers():
    hurt = {"health": 10, "base": {"health": 100}}
    mending = {"sheet": plain("Bob", ("Regeneration", "Great"), **hurt)}
    assert call("nth.heal", character=mending, pages=10)["healed"] == 30
    dying = {"sheet": plain("Bob", **hurt | {"health": 0}, healthAgony=15, conditions=["DYING"])}
    healed = call("nth.healOther", character={"sheet": plain("Ann", "Healing")}, target=dying, rolls=[11])["target"]
    assert (healed["sheet"]["health"], healed["sheet"]["conditions"]) == ("Stunning (45)", [])
    assert refusal("nth.healOther", character=mending, target=dying).code == "RULE_VIOLATION"
    weak = plain("Bob", "Recovery", endurance="Poor", base={"endurance": "Good"})
    assert len(call("nth.heal", character={"sheet": weak}, what="ENDURANCE", days=1, rolls=[50])["feats"]) == 1


@pytest.mark.parametrize(("powers", "dead"), [([], True), (["Immortality"], False)])
def test_the_immortal_do_not_die(powers, dead):
    result = call("nth.resist", character={"sheet": plain("Bob", *powers)}, action="KILL", rolls=[1])
    assert (result["dead"], result["dying"]) == (dead, False)


@pytest.mark.parametrize(("tries", "lowest"), [(0, 71), (1, 41), (4, 11)])
def test_a_stunt_gets_easier_with_each_try(tries, lowest):
    """Amazing against Typical is +8CS: Green from 11, Yellow from 41 and Red from 71."""
    power = ("Fire Generation", "Amazing", {"stunts": [{"name": "Fiery flight", "tries": tries}]})
    fields = {"character": {"sheet": plain("Ann", power, dramaPoints=1)}, "power": power[0], "stunt": "fiery flight"}
    failed, worked = (call("nth.powerStunt", **fields, rolls=[roll]) for roll in (lowest - 1, lowest))
    assert (failed["works"], worked["works"], worked["actsAs"]) == (False, True, "Flight")
    sheet = failed["character"]["sheet"]
    assert (sheet["dramaPoints"], sheet["powers"][0]["stunts"][0]["tries"]) == (0, tries + 1)


def test_a_stunt_attacks_at_its_shift_and_a_mastered_one_protects():
    assert (
        attack(plain("Ann", "Force Field"), plain("Bob"), 51, power="Force Field", stunt="Force bolt")["wound"]["taken"]
        == 55
    )
    assert taken(("Fire Generation", "Great", {"stunts": [{"name": "Flaming body", "tries": 11}]}))["taken"] == 30


@pytest.mark.parametrize(
    ("weapon", "talents", "column", "damage"),
    [
        ({"name": "Sword"}, ["Sharp Weapons"], 1, 30),
        ({"name": "Sword"}, ["Sharp Weapons", "Weapons Specialist", "Martial Arts B"], 2, 30),
        ({"name": "Handgun"}, ["Guns", "Bows"], 1, 25),
        ({"name": "Nail driver", "damage": 12, "range": 3}, ["Marksman"], 1, 12),
        (None, ["Martial Arts B"], 1, 25),
        (None, ["Martial Arts A", "Martial Arts C", "Guns"], 0, 25),
    ],
)
def test_weapons_and_their_talents(weapon, talents, column, damage):
    armed = plain("Ann", weapons=[weapon] if weapon else [], talents=[{"name": name} for name in talents])
    result = attack(armed, plain("Bob"), operation="attackOdds", weapon=weapon and weapon["name"])
    assert (result["column"], result["wound"]["taken"]) == (column, damage)


@pytest.mark.parametrize(
    ("talent", "armor", "intensities"),
    [("Boxing", 25, []), ("Martial Arts D", 25, ["Good (25)"] * 2), ("Martial Arts A", 0, ["Excellent (35)"] * 2)],
)
def test_martial_arts_that_stun_and_slam(talent, armor, intensities):
    extras = attack(plain("Ann", talents=[{"name": talent}]), plain("Bob", armor=armor), 81)["extras"]
    assert [each["input"]["intensity"] for each in extras if each["input"]["action"] != "KILL"] == intensities


@pytest.mark.parametrize(
    ("changes", "fields", "field"),
    [
        ({"powers": [{"name": "X", "rank": "Gd", "actsAs": "Flihgt"}]}, {}, "attacker.sheet.powers.0.actsAs"),
        ({}, {"damageType": "fier"}, "damageType"),
        ({"weapons": [{"name": "Sword"}]}, {"weapon": "Swrod"}, "weapon"),
        (plain("Ann", "Force Field"), {"power": "Force Field", "stunt": "Force blot"}, "stunt"),
    ],
)
def test_a_slip_is_refused_with_suggestions(changes, fields, field):
    error = refusal("nth.attack", attacker={"sheet": plain("Ann") | changes}, target={"sheet": plain("Bob")}, **fields)
    assert (error.code, error.field, bool(error.suggestions)) == ("INVALID_INPUT", field, True)


def test_the_table_speaks_of_this_game_and_a_house_can_add_to_it(tmp_path):
    (found,) = call("nth.powers", query="Healing Factor", limit=1)["powers"]
    assert (found["name"], found["status"], "Pages" in found["description"]) == ("Regeneration", "RECONSTRUCTED", True)
    (tmp_path / "ours.toml").write_text(
        '[nth.powers]\n"Thorn Volley" = { kind = "ATTACK", column = "SHOOTING", shift = 1 }'
    )
    sides = {"attacker": {"sheet": plain("Ann", "Thorn Volley")}, "target": {"sheet": plain("Bob")}}
    result = Rules(house_rules=tmp_path).call("nth.attackOdds", sides | {"power": "Thorn Volley", "houseRules": "ours"})
    assert result["wound"]["taken"] == 65
