"""Making a hero. Expected values are the book's tables, written out here a second time."""

from collections import Counter

import pytest

from featroll import Rules
from tests.support.calls import RULES, assert_has, call, refusal

# Altered, all Good, Typical Resources, 2 of 4 powers, 1 of 6 talents, no contacts.
PLAIN = [1, *[30] * 7, 30, 1, 1, 1]
FLIGHT, ARMOR, GUNS = [12, 1, 20], [95, 1, 20], [1, 1]


def made(rolls=None, **fields):
    result = call("faserip.createCharacter", name="Test", rolls=rolls, **fields)
    assert result["dice"]["unused"] == []
    return result


def hero(rolls=None, **fields):
    return made(rolls, **fields)["character"]["sheet"]


def names(entries):
    return [each["name"] for each in entries]


def test_a_hi_tech_hero_buys_extras():
    rolls = [77, 50, 85, 20, 41, 90, 12, 97, 15, 50, 5, *FLIGHT, *ARMOR, 60, 4, 20, *GUNS, 30, 2, 70, 10]
    sheet = hero(rolls, identity="PUBLIC", extraPowers=1, extraTalents=1)
    assert_has(sheet, {"health": 37, "karma": 67, "resources": "Feeble (1)", "popularity": 20})
    assert sheet["abilities"]["reason"] == "Incredible (36)"
    assert [len(sheet[each]) for each in ("powers", "talents", "contacts")] == [3, 3, 1]
    error = refusal("faserip.createCharacter", name="T", rolls=rolls, extraPowers=1, extraTalents=1, extraContacts=1)
    assert (error.code, error.field) == ("RULE_VIOLATION", "extraContacts")


def test_an_alien():
    sheet = hero([98, 96, 10, 81, 70, 35, 41, 21, 90, 18, 1, 95, *FLIGHT, *ARMOR, *GUNS])
    assert_has(sheet, {"origin": "Alien", "health": 136, "karma": 29, "resources": "Excellent (16)"})
    assert (len(sheet["powers"]), len(sheet["contacts"])) == (2, 1)


def test_it_asks_for_each_die_by_name():
    rolls, asked = [], []
    for roll in [*PLAIN, *FLIGHT, *ARMOR, *GUNS]:
        wanted = refusal("faserip.createCharacter", name="Test", rolls=rolls).extras
        asked.append(f"{wanted['purpose']} d{wanted['sides']}")
        rolls.append(roll)
    assert asked[:3] == ["origin d100", "Fighting d100", "Agility d100"]
    assert asked[8:10] == ["Resources d100", "number of powers d100"]
    assert asked[12:15] == ["power's category d100", "power in its category d10", "power's rank d100"]
    assert asked[-2:] == ["talent's category d100", "talent in its category d10"]


def test_what_is_chosen_takes_no_die_and_is_no_longer_open():
    chosen = {"origin": "altered human", "raisedAbility": "psyche", "identity": "public", "talents": ["law"]}
    result = made([*PLAIN[1:], 100, 1], powers=["absorption (cold)", "flight"], **chosen)
    assert result["choices"] == []
    powers = [{"damageType": "cold", "rank": "Monstrous (63)"}, {"name": "Flight", "rank": "Feeble (1)"}]
    assert_has(result["character"]["sheet"], {"powers": powers, "abilities": {"psyche": "Excellent (16)"}})


def test_a_seeds_other_dice_stay_when_a_choice_is_made():
    first = made(seed="stay")
    for choice in first["choices"]:
        answer = choice["chosen"][:1] if choice["field"] in ("powers", "talents", "contacts") else choice["chosen"][0]
        assert hero(seed="stay", **{choice["field"]: answer}) == first["character"]["sheet"]


@pytest.mark.parametrize(
    ("dice", "powers"),
    [
        ([*FLIGHT, 12, 2, *ARMOR], {"Flight": "Good (8)", "Body Armor": "Good (8)"}),  # Flight twice
        ([*FLIGHT, 75, 2, *ARMOR], {"Flight": "Good (8)", "Body Armor": "Good (8)"}),  # two slots, and one is left
        ([75, 2, 20], {"Image Generation": "Good (8)"}),
        ([45, 4, 20, 1], {"Plasticity": "Good (8)", "Elongation": "Feeble (1)"}),
        ([12, 7, 1, 12, 4, 99], {"Lightning Speed": "Excellent (16)", "Leaping": "Monstrous (63)"}),
    ],
)
def test_slots_and_lowest_ranks(dice, powers):
    assert {each["name"]: each["rank"] for each in hero([*PLAIN, *dice, *GUNS])["powers"]} == powers


def test_raise_lowest_ability_counts_toward_health():
    sheet = hero([*PLAIN, 45, 8, 20, *FLIGHT, *GUNS])  # the origin has raised Fighting to 16
    assert_has(sheet, {"abilities": {"agility": "Remarkable (28)"}, "health": 16 + 28 + 8 + 8})


def test_talents_bring_resources_and_contacts():
    sheet = hero([*PLAIN, *FLIGHT, *ARMOR, 50, 5])
    assert (names(sheet["talents"]), sheet["resources"], len(sheet["contacts"])) == (
        ["Business/Finance"],
        "Good (8)",
        1,
    )


@pytest.mark.parametrize(
    ("fields", "code", "field"),
    [
        ({"origin": "Mutent"}, "INVALID_INPUT", "origin"),
        ({"powers": ["Flihgt"]}, "INVALID_INPUT", "powers.0"),
        ({"powers": ["Flight", "True Flight"]}, "INVALID_INPUT", "powers.1"),
        ({"powers": ["Resistance"]}, "INVALID_INPUT", "powers.0"),
        ({"powers": ["Extra Body Parts (wheels)"]}, "INVALID_INPUT", "powers.0"),
        ({"powers": ["Mind Control", "Flight"]}, "RULE_VIOLATION", "powers"),
        ({"talents": ["Gnus"]}, "INVALID_INPUT", "talents.0"),
        ({"talents": ["Medicine"]}, "RULE_VIOLATION", "talents"),
        ({"contacts": ["A reporter"]}, "RULE_VIOLATION", "contacts"),
        ({"extraPowers": 3}, "RULE_VIOLATION", "extraPowers"),
    ],
)
def test_a_bad_choice_is_refused(fields, code, field):
    error = refusal("faserip.createCharacter", name="Test", rolls=[*PLAIN, *FLIGHT, *ARMOR, *GUNS], **fields)
    assert (error.code, error.field) == (code, field)


def test_a_choice_that_the_origin_has_no_use_for_is_reported():
    assert "raisedAbility" in made(seed="x", origin="Robot", raisedAbility="PSYCHE")["warnings"][0]


def test_a_house_can_change_the_odds(tmp_path):
    (tmp_path / "default.toml").write_text('[faserip.origins]\n"Altered Human" = { upTo = 0 }')
    created = Rules(house_rules=tmp_path).faserip.create_character(
        name="T", rolls=[*PLAIN, *[20, 1, 20], *FLIGHT, *ARMOR, *GUNS]
    )
    assert created.character.sheet.origin == "Mutant"


def spread(*tops):
    """How many faces of a d100 each row has."""
    return [top - below for below, top in zip((0, *tops), tops, strict=False) if top > below]


def faces(outcome):
    return list(Counter(map(outcome, range(1, 101))).values())


@pytest.mark.parametrize(
    ("origin", "tops"),
    [
        ("Mutant", (5, 10, 20, 40, 60, 80, 96, 100)),
        ("Hi-Tech", (5, 10, 40, 80, 95, 100)),
        ("Robot", (5, 10, 15, 40, 50, 70, 90, 98, 100)),
        ("Alien", (10, 20, 30, 40, 60, 70, 80, 95, 100)),
    ],
)
def test_every_face_gives_its_columns_rank(origin, tops):
    def fighting(roll):
        rolls = [roll, *[30] * 7, 1, 1, 1, 20, 20, *[20] * ("Mutant" in origin)]
        powers = ["Flight", "Claws", *["Growth"] * ("Mutant" in origin)]
        fields = {"origin": origin, "rollResources": True, "powers": powers, "talents": ["Law"]}
        return hero(rolls, **fields)["abilities"]["fighting"]

    assert faces(fighting) == spread(*tops)


def test_seeded_heroes_come_as_often_as_the_tables_say():
    """Each count is within four standard deviations. The first power and talent are never rolled again."""
    heroes = [RULES.faserip.create_character(name="T", seed=str(n)).character.sheet for n in range(600)]
    shares = [
        *(
            (sum(each.origin == origin for each in heroes), share)
            for origin, share in {
                "Altered Human": 0.3,
                "Mutant": 0.3,
                "Hi-Tech": 0.3,
                "Robot": 0.05,
                "Alien": 0.05,
            }.items()
        ),
        (sum(each.powers[0].name.startswith("Resistance") for each in heroes), 0.05),
        (sum(each.powers[0].name.startswith("Extra Body Parts") for each in heroes), 0.15 * 0.3),
        (sum(each.powers[0].name == "Body Armor" for each in heroes), 0.1 * 0.3),
        (sum(each.powers[0].name.endswith("Manipulation") for each in heroes), 0.15),
    ]
    for count, share in shares:
        assert abs(count - 600 * share) < 4 * (600 * share * (1 - share)) ** 0.5
    assert all(each.contacts for each in heroes if each.origin == "Hi-Tech")


def test_every_face_gives_its_resources_and_counts():
    def rolled(at, roll):
        rolls = [*PLAIN[:at], roll, *PLAIN[at + 1 :]]
        more = [*FLIGHT, *ARMOR, 60, 4, 20, 60, 5, 20, 60, 6, 20][
            : 3 * (2 + (at == 9) * sum(roll > n for n in (20, 60, 90)))
        ]
        return hero([*rolls, *more, *GUNS])

    assert faces(lambda roll: rolled(8, roll)["resources"]) == spread(15, 50, 70, 85, 95, 100)
    assert faces(lambda roll: len(rolled(9, roll)["powers"])) == spread(20, 60, 90, 100)
    assert faces(lambda roll: len(rolled(11, roll)["contacts"])) == spread(20, 60, 90, 100)


def test_the_book_has_121_powers_and_none_is_unknown_in_a_scene():
    (choice,) = (each for each in made([*PLAIN, *FLIGHT, *ARMOR, *GUNS])["choices"] if each["field"] == "powers")
    assert len({name.partition(" (")[0] for name in choice["options"]}) == 121
    everyone = [hero(seed=name, powers=[name]) for name in choice["options"]]
    for start in range(0, len(everyone), 20):
        combatants = [
            {"id": f"h{at}", "side": f"side{at % 2}", "character": {"sheet": sheet}}
            for at, sheet in enumerate(everyone[start : start + 20])
        ]
        scene = call("scene.start", game="faserip", combatants=combatants, seed="x")["scene"]
        uses = [(power["name"], power["use"]) for each in scene["combatants"] for power in each["powers"]]
        assert len(uses) >= len(combatants)
        assert [name for name, use in uses if use == "UNKNOWN"] == []
