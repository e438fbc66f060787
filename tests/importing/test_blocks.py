"""What surrounds the abilities in a stat block: names, totals, powers and prose."""

import json
from pathlib import Path

import pytest

from tests.support.calls import assert_has, call, refusal

SAMPLES = Path(__file__).with_name("samples")
STATS = "F Rm30\nA Ex20\nS In40\nE Am50\nR Ty6\nI Gd10\nP Gd10\n"


def imported(text, game="faserip"):
    return call(f"{game}.import", text=text)


def powers(sheet):
    return {power["name"]: power["rank"] and power["rank"].split(" (")[0] for power in sheet["powers"]}


def problems(result):
    return [(each["field"], each["value"], each["severity"]) for each in result["problems"]]


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("labelled.txt", {"name": "Marsh Light", "health": 66, "karma": 46, "resources": "Poor (4)", "popularity": -5}),
        (
            "letters.txt",
            {
                "name": "CINDER JACK",
                "abilities": {"strength": "Incredible (40)", "psyche": "Good (10)"},
                "health": 140,
                "karma": 26,
                "powers": [{"name": "Fire Generation", "rank": "Amazing (50)"}, {"rank": "Excellent (20)"}],
            },
        ),
        (
            "two-columns.txt",
            {
                "name": "Tidewater",
                "origin": "Altered Human",
                "abilities": {"fighting": "Excellent (16)", "agility": "Remarkable (26)", "psyche": "Typical (6)"},
                "health": 78,
                "popularity": 10,
                "resources": "Typical (6)",
                "powers": [{"name": "Water Control", "rank": "Amazing (46)"}, {"name": "Swimming"}],
            },
        ),
    ],
)
def test_the_samples(file, expected):
    assert_has(imported((SAMPLES / file).read_text()), {"sheets": [expected], "problems": []})


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_the_samples_in_one_paste(between):
    texts = [(SAMPLES / file).read_text().strip() for file in ("letters.txt", "two-columns.txt", "labelled.txt")]
    assert imported(between.join(texts))["sheets"] == [imported(text)["sheets"][0] for text in texts]


@pytest.mark.parametrize(
    ("line", "name", "rank", "severity"),
    [
        ("Flight: Rm", "Flight", "Remarkable", None),
        ("- **Flight** (Remarkable): up to 15 areas.", "Flight", "Remarkable", None),
        ("1. Flight - RM (30). She glides.", "Flight", "Remarkable", None),
        ("Flight-Rm30", "Flight", "Remarkable", None),
        ("Flight (30)", "Flight", "Remarkable", None),
        ("| Flight | Remarkable | 30 |", "Flight", "Remarkable", None),
        ("### Force Field [Incredible 40]", "Force Field", "Incredible", None),
        ("Body Armor: Ex protection vs. physical, Mn vs. heat", "Body Armor", "Excellent", "WARNING"),
        ("Health Drain (Rm 30): by touch.", "Health Drain", "Remarkable", None),
        ("Hyper Strength Shift X", "Hyper Strength", "Shift X", None),
        ("Power Absorption: CL1000", "Power Absorption", "Class 1000", None),
        ("Movement: Gd", "Movement", "Good", None),
        ("Ageless", "Ageless", None, None),
        ("Ageless: he has a good memory for dates.", "Ageless", None, None),
        ("Flame: he hurls fire of Amazing intensity.", "Flame", "Amazing", "WARNING"),
        ("Amazing Flight", "Flight", "Amazing", "WARNING"),
        ("Rage: In a fight he grows.", "Rage", None, "WARNING"),
        ("Body Armor: Mn protection vs. Energy, Am protection vs. Physical", "Body Armor", "Amazing", "WARNING"),
        ("Body Armor: In protection vs. Physical", "Body Armor", "Incredible", None),
        ("Body Armour", "Body Armour", None, "WARNING"),
        ("Flight (Excellent: 20)", "Flight", "Excellent", None),
        ("Flight: 72, Remarkable. Rank number 30.", "Flight", "Remarkable", None),
        ("P17/Regeneration: Good (10)", "P17/Regeneration", "Good", None),
        ("Growth 30", "Growth", "Remarkable", "WARNING"),
        ("Flight\nShe flies at Remarkable speed.\nHot air.", "Flight", "Remarkable", "WARNING"),
        ("Blast: Am, 8 areas", "Blast", "Amazing", None),
        ("Resistance: Fire: Am", "Resistance: Fire", "Amazing", None),
        ("Resistance: Fire (Am)", "Resistance: Fire", "Amazing", None),
        ("Flight\nRank: Remarkable\nShe glides.", "Flight", "Remarkable", None),
        ("Flight: Rm\nDescription: she glides.", "Flight", "Remarkable", None),
        ("Choke: she fills the lungs, causing Rm damage.", "Choke", "Remarkable", "WARNING"),
        ("Armor: he has Good or Excellent protection.", "Armor", None, "WARNING"),
        ("Claws: Aw", "Claws", None, "ERROR"),
        ("Growth: Rm/In", "Growth", None, "ERROR"),
    ],
)
def test_a_power(line, name, rank, severity):
    result = imported(f"Wisp\n{STATS}Known Powers:\n{line}\nLimitation: not in water.\nSwimming: Gd")
    assert powers(result["sheets"][0]) == {name: rank, "Swimming": "Good"}
    assert {problem["severity"] for problem in result["problems"]} == {severity} - {None}


def test_sections():
    result = imported(
        f"WISP\nIda Fen\nReal Name: Ida Fen\nIdentity: Secret\n\n{STATS}H 140\nK 26\nR Pr\nP 5\n"
        "Powers: Flight Rm, Body Armor (Ex); Claws: Gd, which retract. Talents: Martial Arts A, B, Wrestling (+2CS)\n"
        "History\nLaw: +1CS on Reason\n\nEquipment:\nLantern: Ty\n"
        "Contacts: The Harbor Patrol, Dr. Quill (physician, retired), and Mrs. Finch\n\n"
        "History:\nA good guide. I am told that her strength is remarkable.\nShe left town"
    )
    talents = {"Martial Arts A": None, "Martial Arts B": None, "Wrestling": 2, "History": None, "Law": 1}
    expected = {
        "name": "WISP",
        "identity": "Ida Fen",
        "resources": "Poor (4)",
        "popularity": 5,
        "talents": [{"name": name, "shift": shift} for name, shift in talents.items()],
        "contacts": ["The Harbor Patrol", "Dr. Quill (physician, retired)", "Mrs. Finch"],
    }
    assert_has(result, {"sheets": [expected], "problems": [{"field": "notes", "value": "Lantern: Ty"}]})
    assert result["sheets"][0]["notes"].splitlines() == [
        "Ida Fen",
        "Identity: Secret",
        "Claws: Gd, which retract.",
        "Law: +1CS on Reason",
        "Equipment:",
        "Lantern: Ty",
        "History:",
        "A good guide. I am told that her strength is remarkable.",
        "She left town",
    ]
    assert powers(result["sheets"][0]) == {"Flight": "Remarkable", "Body Armor": "Excellent", "Claws": "Good"}


@pytest.mark.parametrize(
    "name", ["Fighting Falcon", "Karma Chameleon", "Pop Star", "Captain Amazing", "E-Man", "Unit 7"]
)
@pytest.mark.parametrize("before", ["", "Powers:\nFlight: Am\n", "Talents:\nLaw\n", "Flight Am\n\n"])
def test_a_name_that_looks_like_something_else(name, before):
    result = imported(f"Wisp\n{STATS}{before}{name}\n{STATS}")
    assert [sheet["name"] for sheet in result["sheets"]] == ["Wisp", name]
    assert (len(result["sheets"][0]["powers"] + result["sheets"][0]["talents"]), problems(result)) == (bool(before), [])


def test_a_doubtful_name_is_reported():
    assert problems(imported(f"Wisp\nIda Fen\n{STATS}")) == [("name", "Wisp", "WARNING")]


def test_unreadable_values_with_no_colon():
    result = imported("Wisp\nF Aw\nA Ex\nS *\nE Am\nR N/\nI CL\nP Gd\nResources Wealthy")
    assert [(value, severity) for _, value, severity in problems(result)] == [
        (value, "ERROR") for value in ("Aw", "*", "N/", "CL", "Wealthy")
    ]
    assert_has(result["sheets"], [{"abilities": {"agility": "Excellent (20)", "fighting": None}, "health": None}])


def test_a_remark_is_dropped_but_a_second_value_is_not_chosen_between():
    result = imported("Wisp\n" + STATS.replace("In40", "In (lifts a bus)").replace("Am50", "Gd (Amazing in armor)"))
    assert_has(result["sheets"][0]["abilities"], {"strength": "Incredible (40)", "endurance": None})
    assert [severity for _, _, severity in problems(result)] == ["ERROR", "WARNING"]


def test_stated_totals_are_kept_and_missing_ones_worked_out():
    result = imported(f"Wisp\n{STATS}Karma: 300")
    assert_has(result["sheets"], [{"health": 140, "karma": 300}])
    assert problems(result) == [("karma", "300", "WARNING")]
    assert "26" in result["problems"][0]["message"]


def test_another_form_is_reported_and_changes_nothing():
    result = imported(
        f"Wisp\n{STATS}Powers:\nWolf Form: Rm. As a wolf she has:\nF A S E\nAm Am Am Am\nTalents: Tracking"
    )
    assert_has(result["sheets"], [{"abilities": {"fighting": "Remarkable (30)"}, "talents": [{"name": "Tracking"}]}])
    assert [(value, severity) for _, value, severity in problems(result)] == [("Am", "WARNING")] * 4


def test_a_row_that_is_a_value_short_is_not_lined_up_by_guess():
    result = imported("Wisp\nF A S E R I P\nGd Ty Ty Gd Ty Ty")
    assert set(result["sheets"][0]["abilities"].values()) == {None}
    assert problems(result) == [("abilities.fighting", "Gd Ty Ty Gd Ty Ty", "ERROR")]


def test_ranks_of_two_words_and_a_second_header():
    text = "Wisp\nF A S E R I P\nGd Ty S0 Fb Fb Shift X Class 1000\nHealth Karma Resources Popularity\n18 1152 Pr 4 -1"
    abilities = {"strength": "Shift 0 (0)", "intuition": "Shift X (150)", "psyche": "Class 1000 (1000)"}
    sheet = {"abilities": abilities, "resources": "Poor (4)", "popularity": -1}
    assert_has(imported(text), {"sheets": [sheet], "problems": []})


def test_a_foundry_actor():
    abilities = {"fighting": {"rank": "Good", "value": 12}, "agility": {"rank": "shift_x", "number": 0}, "strength": 6}
    abilities |= {"endurance": {"rank": "Good", "value": 30}, "reason": "Ty", "intuition": 6, "psyche": [1]}
    scores = {"health": {"value": 50, "max": 198}, "karma": {"value": 7, "max": 0}, "resources": {"rank": "Poor"}}
    scores["popularity"] = {"hero": {"value": 10, "isNegative": True}, "secretId": {"value": 0}}
    items = [
        {"name": "Flight", "type": "power", "system": {"rank": "Amazing", "value": 46}},
        {"name": "Wrestling", "type": "talent", "system": {"bonus": "+2CS"}},
        {"name": "Dr. Quill", "type": "contact"},
        {"name": "Lantern", "type": "equipment", "system": {"rank": "Good"}},
    ]
    actor = {"name": "Wisp", "system": {"abilities": abilities, "attributes": scores}, "items": items}
    result = imported(json.dumps([{"name": "A van", "system": {"speed": 10}}, actor], indent=2))
    expected = {
        "abilities": {"fighting": "Good (12)", "agility": "Shift X (150)", "endurance": None, "psyche": None},
        "health": 50,
        "base": {"health": 198},
        "karma": 7,
        "resources": "Poor (4)",
        "popularity": -10,
        "powers": [{"name": "Flight", "rank": "Amazing (46)"}],
        "talents": [{"name": "Wrestling", "shift": 2}],
        "contacts": ["Dr. Quill"],
    }
    assert_has(result["sheets"], [expected])
    assert [(each["row"], each["field"]) for each in result["problems"]] == [
        (2, "abilities.endurance"),
        (2, "abilities.psyche"),
        (1, None),
        (2, "notes"),
    ]


def test_broken_json_says_where():
    assert "line 2, column 1" in refusal("faserip.import", text='{"name": "Wisp",\n').detail


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Hello. I am a good person.",
        "A 4 legged friend",
        "Name,F,A,S,E,R,I,P",
        "Item,Price\nLantern,5",
        "Fighting: a measure of raw combat ability\nAgility: a measure of nimbleness and aim",
        '{"a": 1, "r": 2}',
        "[]",
    ],
)
@pytest.mark.parametrize(("game", "header"), [("faserip", "F A S E R I P"), ("nth", "F A M E S W O R C")])
def test_no_character_is_an_error_that_says_what_was_expected(text, game, header):
    error = refusal(f"{game}.import", text=text)
    assert (error.code, error.field) == ("INVALID_INPUT", "text")
    assert header in error.detail


NTH = {
    "fighting": "Great (30)",
    "agility": "Remarkable (40)",
    "might": "Good (26)",
    "endurance": "Excellent (35)",
    "shoot": "Typical (20)",
    "will": "Stunning (45)",
    "observe": "Excellent (35)",
    "reason": "Typical (20)",
    "cunning": "Shift AA (400)",
}


@pytest.mark.parametrize(
    "text",
    [
        "Kestrel\n" + "\n".join(f"{name}: {rank}" for name, rank in NTH.items()) + "\nHealth: 80 Sanity: Amazing",
        "Kestrel\nF A M E S W O R C\nGt Rm 26 Ex Ty St Ex Ty AA\nHealth 80\nSanity 60",
        f"Name,{','.join(NTH)},Health,Sanity\nKestrel,{','.join(NTH.values())},80,Am",
        json.dumps({"name": "Kestrel", "system": {"attributes": NTH, "health": {"value": 80}, "sanity": 60}}),
    ],
)
def test_nth_reads_its_own_attributes_and_ranks(text):
    sheet = {"name": "Kestrel", "attributes": NTH, "health": "Shocking (80)", "sanity": "Amazing (60)"}
    assert_has(imported(text, "nth"), {"sheets": [sheet], "problems": []})


def test_nth_lists():
    text = (
        "Kestrel\nMight Gd\nWill Gt\nDrama Points: 3\nPowers:\nGust: Am\nAgeless\nDistinctions: Sky pirate; Owes a debt"
    )
    result = imported(text, "nth")
    powers = [{"name": "Gust", "rank": "Amazing (60)"}]
    assert_has(result["sheets"], [{"dramaPoints": 3, "powers": powers, "distinctions": ["Sky pirate", "Owes a debt"]}])
    assert ("powers", "Ageless", "WARNING") in problems(result)
    assert result["sheets"][0]["notes"] == "Power with no rank: Ageless"


@pytest.mark.parametrize(
    "text",
    [
        "Powers: Flight (Rm) Body Armor (Ex)",
        "Powers: Flight: Rm   Body Armor: Ex",
        "Powers:\nFlight Rm30 Body Armor Ex20",
        "Powers:\nFlight Rm 30 lets her soar\nBody Armor\tEx\tkeeps her safe",
        "Flight Rm\nAlignment: Good\nBody Armor Ex\n\nWhat do you all think?\nLooks Good",
    ],
)
def test_powers_with_no_punctuation_between_them(text):
    sheet = imported(f"Wisp\n{STATS}{text}")["sheets"][0]
    assert powers(sheet) == {"Flight": "Remarkable", "Body Armor": "Excellent"}


@pytest.mark.parametrize(
    "text",
    [
        "## Powers\n### Flight\n**Rank:** Remarkable\n### Claws\nGood\n## Talents\n- Martial Arts A & B\n## Story",
        "Mutant Powers:\nFlight Rm\nClaws Gd\n\nSkills & Talents\nMartial Arts A, B",
        "| Power | Rank |\n|---|---|\n| Flight | Rm (30) |\n| Claws | Gd |\n\nTalents: Martial Arts A and B",
        "Karma (R+I+P): 26Known Powers: Flight: Rm airspeed, 15 areas. Claws: Gd Edge Talents: Martial Arts A, B",
        "Powers: Flight (Rm) and Claws (Gd)\nTalents: Martial Arts A, B",
    ],
)
def test_lists_under_any_heading(text):
    result = imported(f"Wisp\n{STATS}{text}")
    assert_has(
        result, {"sheets": [{"talents": [{"name": "Martial Arts A"}, {"name": "Martial Arts B"}]}], "problems": []}
    )
    assert powers(result["sheets"][0]) == {"Flight": "Remarkable", "Claws": "Good"}


def test_another_form_has_its_own_sheet_and_leaves_the_lists_to_the_first():
    result = imported(f"Wisp\n{STATS}\nHuman Form:\nF A S E R I P\nTy Ty Ty Ty Ty Gd Gd\n\nPowers:\nFlight: Am")
    forms = [{"powers": [{"name": "Flight"}], "health": 140}, {"name": "Wisp (Human Form)", "powers": [], "health": 24}]
    assert_has(result, {"sheets": forms, "problems": [{"field": "name", "sheetIndex": 1}]})


def test_a_line_of_powers_is_not_a_row_of_ranks():
    result = imported("Wisp\nF A S E R I P\nGd Ex Ty Rm Rm Ty Gd\nPowers:\nFlight Gd, Claws Ex, Bite Rm, Tail Gd")
    assert [list(powers(sheet)) for sheet in result["sheets"]] == [["Flight", "Claws", "Bite", "Tail"]]


def test_a_sentence_is_not_cut_into_talents():
    result = imported(f"Wisp\n{STATS}Talents: She is a pilot, and can pick locks.")
    assert result["sheets"][0]["talents"] == []
    assert problems(result) == [("talents", "She is a pilot, and can pick locks.", "WARNING")]


@pytest.mark.parametrize("name", ["K-9", "Rip", "Thug #1", "Doctor Aurelius Q. Fen the Third, Master of the Deep"])
def test_unusual_names(name):
    result = imported(f"Wisp\n{STATS}\n{name}\n{STATS}")
    assert_has(result, {"sheets": [{"karma": 26}, {"name": name}], "problems": []})
