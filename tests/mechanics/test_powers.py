"""From a sheet's power to its row, under our table and a house's."""

import pytest

from featroll import FeatrollError, Rules
from featroll.core.judge import NO_HOUSE_RULES
from featroll.mechanics.powers.damage import DamageType
from featroll.mechanics.powers.effects import effect_of, stunts_of
from featroll.runner.house_rules import Houses
from featroll.systems.faserip.powers import POWERS, stated_by
from featroll.systems.faserip.sheet import Power
from featroll.systems.nth.powers.table import POWERS as NTH_POWERS
from tests.support.calls import assert_has, call, refusal


def effect(name, house=NO_HOUSE_RULES, **stated):
    power = Power(name=name, **stated)
    return effect_of(house, POWERS, power, stated_by(power))


def figures(name, **stated):
    return effect(name, **stated).model_dump(mode="json")


def test_every_name_finds_its_own_row():
    for key, row in POWERS.rows.items():
        assert row.description
        for name in (key, *(other for other in row.other_names if "{" not in other)):
            assert effect(name).name == key, name


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Fireblasts", {"column": "ENERGY", "damageType": "fire", "aim": "AGILITY", "status": "RECONSTRUCTED"}),
        ("Fire Generation (3 a day)", {"name": "Fire Generation", "status": "PRINTED"}),
        ("Sonic Beam", {"column": "FORCE", "damageType": "sonic"}),
        ("Adamantium Claws", {"column": "EDGED", "reach": "TOUCH", "aim": "FIGHTING"}),
        ("Blast (Mental)", {"name": "Psionic Attack", "save": "PSYCHE", "aim": "SIGHT"}),
        ("Resistance to Heat, Cold, Aging and Diseases", {"stops": ["fire", "cold", "disease"], "mode": None}),
        ("Immune to Poison", {"stops": ["toxin"], "mode": "INVULNERABLE"}),
        ("Invulnerability to Physical and Energy", {"stops": ["physical", "energy"], "mode": None}),
        ("Absorbtion (Electrical)", {"kind": "ABSORPTION", "stops": ["electricity"]}),
        ("Limited Teleportaton", {"name": "Teleportation"}),
        ("Control of Weather", {"name": "Weather Control"}),
        ("Flight/Levitation", {"name": "Flight"}),
        ("Body-Armour", {"kind": "ARMOR"}),
        ("Natural Body Armor", {"kind": "ARMOR"}),
        ("Clay Shell (Body Armor)", {"kind": "ARMOR"}),
        ("Body Armor vs. Physical and Magic", {"kind": "ARMOR", "stops": []}),
        ("Forcefields", {"kind": "FIELD"}),
        ("Sonic Force Field (personal)", {"kind": "FIELD"}),
        ("Force Field with air supply", {"kind": "FIELD"}),
        ("Force Field vs. Magic", {"kind": "RESISTANCE", "stops": ["magic"]}),
        ("Phasing (Force Fields)", {"name": "Phasing"}),
    ],
)
def test_a_name_finds(name, expected):
    assert_has(figures(name), expected)


@pytest.mark.parametrize(
    "name",
    [
        *("Healing Blast", "Flight (Others)", "Sword Mastery", "Laser Sight", "Fire and Smoke Signals", "(?)"),
        *("Body Armor Creation", "Negate Body Armor", "Armor Piercing", "Force Field (against psionics)"),
        *("Force Field Detection", "Resistance to Falling", "Degeneration", "Fight", "Strength Absorption"),
    ],
)
def test_a_name_that_only_holds_a_known_word_finds_nothing(name):
    assert effect(name) is None


def test_what_the_sheet_states_comes_first():
    assert_has(figures("Flight", acts_as="ice generation"), {"name": "Ice Generation", "damageType": "cold"})
    assert_has(figures("Fire Generation", attack="EDGED"), {"column": "EDGED", "reach": "TOUCH", "damageType": "fire"})
    assert_has(figures("Flight", attack="FORCE"), {"kind": "ATTACK", "name": None, "reach": "RANGE"})
    assert figures("Fire Generation", damage_type="frost")["damageType"] == "cold"
    assert figures("Claws", body_armor=True)["kind"] == "ARMOR"
    assert effect("Claws", attack="NONE") is None
    assert effect("Invulnerability").lacks_damage_type
    assert figures("Invulnerability", damage_type="acid")["stops"] == ["corrosive"]


@pytest.mark.parametrize(
    ("name", "harm", "is_energy", "stops"),
    [
        ("Resistance to Fire", "fire", True, True),
        ("Resistance to Fire", None, True, False),
        ("Resistance to Energy", "fire", True, True),
        ("Resistance to Energy", None, False, False),
        ("True Invulnerability", None, False, True),
        ("True Invulnerability", "magic", True, False),
        ("Resistance to Physical Attacks", "toxin", None, False),
    ],
)
def test_what_a_resistance_stops(name, harm, is_energy, stops):
    assert effect(name).stops_harm(harm and DamageType(harm), is_energy=is_energy) is stops


def test_a_stunt_is_another_row_at_a_shift():
    own = [{"name": "ice armor", "tries": 4}, {"name": "Snow blind", "actsAs": "Blinding Flash", "shift": -2}]
    power = Power(name="Ice Generation", stunts=own)
    stunts = {each.name: each for each in stunts_of(NO_HOUSE_RULES, POWERS, power, effect(power.name))}
    armor, blind, shards = stunts["Ice armor"], stunts["Snow blind"], stunts["Ice shards"]
    assert (armor.effect.kind, armor.effect.shift, armor.tries) == ("ARMOR", -1, 4)
    assert (blind.effect.state, blind.effect.shift, blind.tries) == ("BLIND", -2, 0)
    assert (shards.effect.column, shards.effect.damage_type) == ("THROWING_EDGED", "cold")


@pytest.mark.parametrize(
    ("stated", "field", "suggested"),
    [
        ({"actsAs": "Ice Genration"}, "actsAs", "Ice Generation"),
        ({"damageType": "fier"}, "damageType", "fire"),
        ({"stunts": [{"name": "Loop"}]}, "stunts.0.name", "Flaming body"),
        ({"stunts": [{"name": "Loop", "actsAs": "Flihgt"}]}, "stunts.0.actsAs", "Flight"),
    ],
)
def test_a_name_that_is_in_no_row_is_refused_with_suggestions(stated, field, suggested):
    sheet = {"name": "Ember", "powers": [{"name": "Fire Generation", "rank": "Good", **stated}]}
    error = refusal("faserip.saveCharacter", sheet=sheet)
    assert (error.code, error.field, error.suggestions[0]) == ("INVALID_INPUT", f"sheet.powers.0.{field}", suggested)
    assert refusal("faserip.attack", rank="Good", target={"sheet": sheet}).field == f"target.sheet.powers.0.{field}"
    joining = [{"id": side, "side": side, "character": {"sheet": sheet}} for side in "ab"]
    assert refusal("scene.start", game="faserip", combatants=joining).field.endswith(f"powers.0.{field}")


def test_the_table_is_searched():
    assert call("faserip.powers", query="Plasma Bolts")["powers"][0]["name"] == "Energy Generation"
    assert [power["name"] for power in call("faserip.powers", kind="SIZE")["powers"]] == [
        "Elongation",
        "Growth",
        "Shrinking",
    ]
    assert call("nth.powers", query="Flight")["caveats"] == ["powers"]


def house(tmp_path, text):
    (tmp_path / "default.toml").write_text(text)
    return Houses(tmp_path).default


def test_a_house_adds_a_power_that_attacks(tmp_path):
    house(tmp_path, '[faserip.powers]\nThorns = { kind = "ATTACK", column = "THROWING_EDGED", shift = -1 }')
    sheet = {
        "name": "Briar",
        "abilities": {"agility": "Gd"},
        "powers": [{"name": "Spite", "rank": "Rm", "actsAs": "thorns"}],
    }
    fields = {"attacker": {"sheet": sheet}, "power": "Spite", "target": {"sheet": {"name": "Post", "health": 50}}}
    assert Rules(house_rules=tmp_path).call("faserip.attack", fields | {"rolls": [50]})["wound"]["taken"] == 20
    assert refusal("faserip.attack", **fields).field == "attacker.sheet.powers.0.actsAs"


def test_a_row_that_a_house_gives_another_kind_keeps_its_names(tmp_path):
    ours = house(tmp_path, '[faserip.powers]\n"psionic attack" = { kind = "ATTACK", column = "FORCE" }')
    assert_has(effect("Mind Blast", ours).model_dump(), {"column": "FORCE", "save": None, "status": "HOUSE"})


@pytest.mark.parametrize(
    ("text", "blamed"),
    [
        ('[faserip.powers]\nZap = { kind = "ATTACK" }', "faserip.powers.Zap.column"),
        ('[faserip.powers]\nZap = { kind = "SIZE", mode = "FLIGHT" }', "faserip.powers.Zap.mode"),
        ('[faserip.powers]\nFlight = { column = "FORCE" }', "faserip.powers.Flight.column"),
        ('[faserip.powers]\nFlight = { stunts = [{ name = "A", actsAs = "B" }] }', "Flight.stunts.0.actsAs"),
        ('[faserip.attack-powers]\ngoo = { attack = "GOO" }', "faserip.attack-powers.goo.attack"),
        ("[nth.power-names]\ngoo = { held = true }", "nth.power-names.goo.use"),
        ('[nth.powers]\nGun = { catchIntensity = "Quick" }', "nth.powers.Gun.catchIntensity"),
    ],
)
def test_a_bad_row_stops_the_start(text, blamed, tmp_path):
    with pytest.raises(FeatrollError, match=blamed):
        house(tmp_path, text)


@pytest.mark.parametrize(
    ("row", "name", "column"),
    [
        ('goo = { attack = "FORCE" }', "Sticky Goo Spray", "FORCE"),
        ('goo = { attack = "FORCE" }', "Resistance to Goo", None),
        ('lightning = { attack = "FORCE" }', "Lightning Bolts", "FORCE"),
        ('lightning = { attack = "FORCE" }', "Lightning Speed", None),
        ('sword = { attack = "BLUNT" }', "Wooden Sword", "BLUNT"),
        ('claw = { attack = "NONE" }', "Bone Claws", None),
        ('toy = { attack = "NONE" }', "Gun (toy)", None),
        ('mental = { attack = "ENERGY" }', "Mental Blast", "ENERGY"),
        ('blast = { attack = "FORCE" }', "Mental Blast", None),
        ('shield = { attack = "THROWING_BLUNT" }', "Round Shield", "THROWING_BLUNT"),
        ('telekinesis = { attack = "FORCE" }', "Telekinesis", "FORCE"),
        ('sound = { attack = "FORCE" }', "Sound Manipulation", "FORCE"),
    ],
)
def test_a_file_for_the_former_attack_powers_still_works(row, name, column, tmp_path):
    found = effect(name, house(tmp_path, f"[faserip.attack-powers]\n{row}"))
    assert (found and found.column) == column


@pytest.mark.parametrize(
    ("row", "name", "expected"),
    [
        ('goo = { use = "ATTACK", aimedWith = "CUNNING" }', "Sticky Goo", {"kind": "ATTACK", "area": True}),
        (
            'wail = { use = "ATTACK", aimedWith = "OBSERVE", track = "SANITY" }',
            "Sad Wail",
            {"aim": "SIGHT", "damageType": "mental"},
        ),
        (
            'whip = { use = "ATTACK", aimedWith = "FIGHTING", held = true }',
            "Bull Whip",
            {"reach": "TOUCH", "weapon": "BLUNT"},
        ),
        ('gun = { catchIntensity = "Good" }', "Hand Gun", {"weapon": "GUN", "catchIntensity": "Good (25)"}),
        ("sword = { held = false }", "Long Sword", {"reach": "TOUCH", "weapon": None}),
        ('breath = { aimedWith = "CUNNING" }', "Fire Breath", {"area": True}),
        ('"mind blast" = { track = "HEALTH" }', "Mind Blast", {"aim": "SIGHT", "damageType": None}),
        ('"force field" = { use = "ARMOR" }', "Force Field Generation", {"kind": "ARMOR", "stops": []}),
        ('resistance = { use = "ARMOR" }', "Resistance to Fire", {"kind": "ARMOR", "stops": []}),
        ('"iron will" = { use = "ARMOR", track = "SANITY" }', "Iron Will", {"kind": "ARMOR", "stops": ["mental"]}),
        ('"body armor" = { use = "OTHER" }', "Natural Armor", {"kind": "JUDGED"}),
        ('touch = { use = "OTHER" }', "Death Touch", {"kind": "JUDGED"}),
    ],
)
def test_a_file_for_the_former_power_names_still_works(row, name, expected, tmp_path):
    found = effect_of(house(tmp_path, f"[nth.power-names]\n{row}"), NTH_POWERS, Power(name=name))
    assert_has(found.model_dump(mode="json"), expected)


def test_a_former_row_plays_in_an_attack(tmp_path):
    house(tmp_path, '[nth.power-names]\nbubble = { use = "ARMOR" }')
    target = {"name": "Post", "health": 100, "powers": [{"name": "Soap Bubble", "rank": "Good"}]}
    fields = {"character": {"sheet": target}, "damage": 40}  # Good armor stops 25
    assert Rules(house_rules=tmp_path).call("nth.damage", fields)["character"]["sheet"]["health"].endswith("(85)")
