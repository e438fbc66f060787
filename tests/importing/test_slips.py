"""What is easily misread is read rightly, or else is reported."""

import json

import pytest

from featroll.core.text import decode, looks_garbled
from tests.support.calls import call

BLOCK = "Tallow Jack\nF A S E R I P\nGd Ex Rm In Ty Gd Gd\n"
HEADER = "Name,F,A,S,E,R,I,P"
ROW = "Tallow Jack,Gd,Ex,Rm,In,Ty,Gd,Gd"
NUMBERS = {"fighting": 10, "agility": 20, "strength": 30, "endurance": 40, "reason": 6, "intuition": 10, "psyche": 10}


def imported(text, game="faserip"):
    result = call(f"{game}.import", text=text)
    return result["sheets"][-1], [(each["severity"], each["field"]) for each in result["problems"]]


def powers_of(sheet):
    return [(each["name"], each["rank"] and each["rank"].split(" (")[0]) for each in sheet["powers"]]


@pytest.mark.parametrize(
    "line",
    [
        "Earth Control (Remarkible)",
        "Earth Control [Amzing]",
        "Earth Control (Excelent 20)",
        "Earth Control (Godo)",
        "Earth Control (Rn)",
        "Earth Control (Por)",
        "Earth Control (Shift Q)",
        "Earth Control (+1)",
        "Earth Control Monsterous",
        "Earth Control Incredable (40)",
        "Earth Control (Remarkible): moves stone",
        "Earth Control: Remarkible, within 3 areas",
        "Earth Control: +1",
    ],
)
def test_a_power_keeps_its_name_and_a_rank_that_is_none_is_an_error(line):
    sheet, problems = imported(f"{BLOCK}Powers:\n{line}")
    assert (powers_of(sheet), problems) == ([("Earth Control", None)], [("ERROR", "powers.0.rank")])


@pytest.mark.parametrize("name", ["Control (Wood)", "Touch (Gold)", "Weather (Tropical)", "Sight (UV)", "Re-power"])
def test_a_word_that_is_only_like_a_rank_stays_in_the_name(name):
    assert powers_of(imported(f"{BLOCK}Powers: {name}")[0]) == [(name, None)]
    assert powers_of(imported(f"{BLOCK}Powers:\n{name}: Gd")[0]) == [(name, "Good")]


@pytest.mark.parametrize(
    ("description", "rank"),
    [
        ("Am, 5 points a round", "Amazing (50)"),
        ("Gd, 12 darts", "Good (10)"),
        ("Gd; 8 charges", "Good (10)"),
        ("Am 5 points a round", "Amazing (50)"),
        ("Rm 28 protection", "Remarkable (28)"),
        ("It gives him In Flight.", "Incredible (40)"),
        ("She has Am control over wax.", "Amazing (50)"),
        ("Grants Am Telepathy", "Amazing (50)"),
        ("he flies with In maneuverability", "Incredible (40)"),
        ("It works, In addition, under water", None),
        ("In Atlantis he is at home", None),
        ("He sings I Am The Night", None),
        ("Re-lights any lamp", None),
        ("Re-power", None),
        ("Un-does any knot", None),
        ("Ex-soldiers trust him", None),
        ("Good-looking to a fault", None),
        ("Ex-rank flames", "Excellent (20)"),
        ("Remarkably quiet steps", None),
    ],
)
def test_the_rank_in_a_description(description, rank):
    for text in (f"{BLOCK}Powers:\nKindle: {description}", f"{HEADER},Powers\n{ROW},\"{{'Kindle': '{description}'}}\""):
        sheet, problems = imported(text)
        assert [(each["name"], each["rank"]) for each in sheet["powers"]] == [("Kindle", rank)], text
        assert "ERROR" not in dict(problems)


@pytest.mark.parametrize(
    ("columns", "row"),
    [
        ("", "Gd,Rm,In,Ty,Pr,Fe"),
        (",Resources,Popularity", "Gd,Rm,In,Ty,Pr,Fe,Am,10"),
        (",Health,Karma", "Gd,Rm,In,Ty,Pr,Fe,86,56"),
        (",Health,Karma,Powers", "Gd,Rm,In,Ty,Pr,Fe,86,56,Flight Rm"),
        (",Powers", "Gd,Rm,In,Ty,Pr,Fe,Body Armor Rm"),
    ],
)
@pytest.mark.parametrize("separator", ",;\t")
def test_a_row_that_has_slid_is_an_error_and_gives_no_wrong_ability(columns, row, separator):
    sheet, problems = imported(f"{HEADER}{columns}\nRed Fox,{row}".replace(",", separator))
    assert (sheet["name"], set(sheet["abilities"].values())) == ("Red Fox", {None})
    assert problems == [("ERROR", "abilities.fighting")]
    assert "Pr" in sheet["notes"]


@pytest.mark.parametrize(
    ("columns", "row", "field"),
    [
        (",Resources", "Gd,Rm,In,Ty,Pr,Fe,Am", "resources"),
        (",Health,Karma", "10,30,40,6,4,2,50,86", "karma"),
        (",Health,Karma", "Gd,Rm,In,Ty,Pr,Fe,Am", None),
        (",Health,Karma,Powers,Notes", "Gd,Rm,In,Ty,Pr,Fe,Am,86,56", None),
    ],
)
def test_a_row_that_ends_early_is_an_error_only_if_it_could_have_slid(columns, row, field):
    sheet, problems = imported(f"{HEADER}{columns}\nRed Fox,{row}")
    assert (sheet["abilities"]["psyche"], problems) == ("Amazing (50)", [("ERROR", field)] if field else [])


@pytest.mark.parametrize("row", ["Ty,Ty,Ty,Ty,,18,5", "6,6,6,6,4,4,4", "Ty,Ty,Ty,Ty,Ty,Ty,Ty"])
def test_a_nameless_row_is_its_own_character(row):
    first, second = call("faserip.import", text=f"{HEADER}\n{ROW}\n,{row}")["sheets"]
    assert (first["abilities"]["fighting"], second["abilities"]["fighting"]) == ("Good (10)", "Typical (6)")


def test_a_row_of_rank_numbers_still_completes_the_row_above():
    [sheet] = call("faserip.import", text=f"{HEADER}\n{ROW}\n,8,16,26,36,5,8,8")["sheets"]
    assert sheet["abilities"]["agility"] == "Excellent (16)"


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u2009", "&nbsp;", "\u00ad "])
def test_any_space_is_a_space(space):
    text = f"{BLOCK}Real Name: Corin Vask\nKnown Powers: Body Armor (Shift X)\nMax Health: 100"
    assert imported(text.replace("Real ", f"Real{space}").replace("n P", f"n{space}P")) == imported(text)
    if space != "&nbsp;":
        assert imported(text.replace(" ", space)) == imported(text)


@pytest.mark.parametrize(
    ("columns", "cells", "expected"),
    [
        ("Powers (lost)", "Flight Rm", {"powers": []}),
        ("Powers (stunts)", "Flight Rm", {"powers": []}),
        ("Talents [former],Talents", "Law,Guns", {"talents": [{"name": "Guns", "shift": None, "appliesTo": None}]}),
        ("Karma,Karma (spent)", "30,500", {"karma": 30}),
        ("Karma (this session),Karma", "500,30", {"karma": 30}),
        ("Karma (lifetime)", "500", {"karma": None}),
        ("Karma (R+I+P)", "26", {"karma": 26}),
        ("Health (max),Health (current)", "100,40", {"health": 40, "base": {"health": 100, "endurance": None}}),
        ("Strength (in armor)", "Am", {"health": 100}),
    ],
)
def test_a_remark_in_a_columns_head_is_heeded(columns, cells, expected):
    sheet, _ = imported(f"{HEADER},{columns}\n{ROW},{cells}")
    assert {key: sheet[key] for key in expected} == expected


def test_a_remark_that_is_not_understood_is_reported():
    sheet, problems = imported(f"{HEADER},Powers (by night)\n{ROW},Flight Rm")
    assert (powers_of(sheet), problems) == ([("Flight", "Remarkable")], [("WARNING", None)])


@pytest.mark.parametrize(
    "heading",
    [
        "Weapons/Gear: Kept in the attic.",
        "Weapons & Equipment:",
        "EQUIPMENT / VEHICLES",
        "Gadgets and Gear:",
        "Weaknesses/Limitations:",
        "History/Background: Born at sea.",
        "Items/Gadgets:",
        "Allies/Enemies: none to speak of",
        "Powers (lost):",
        "Former Powers:",
    ],
)
def test_a_compound_heading_ends_the_powers(heading):
    sheet, _ = imported(f"{BLOCK}Powers:\nGliding: Good\n{heading}\nLantern: Good light")
    assert powers_of(sheet) == [("Gliding", "Good")]
    assert heading in sheet["notes"]


def test_a_compound_heading_opens_its_first_list():
    sheet, _ = imported(f"{BLOCK}Karma (spent): 500\nKarma: 26\nPowers/Abilities: Gliding Gd\nTalents/Skills: Law")
    assert (sheet["karma"], powers_of(sheet), len(sheet["talents"])) == (26, [("Gliding", "Good")], 1)


def test_a_score_may_have_a_word_beside_its_label():
    sheet, _ = imported(f"{BLOCK}Health (max): 100\nHealth (current): 40\nKarma Pool: 500\nKarma: 26")
    assert (sheet["health"], sheet["base"]["health"], sheet["karma"]) == (40, 100, 26)
    assert sheet["notes"] == "Karma Pool: 500"


@pytest.mark.parametrize("health", [-5, {"value": -5, "max": 100}, {"value": 0}])
def test_someone_below_no_health_is_down(health):
    sheet, _ = imported(json.dumps({"name": "Tallow Jack", "system": {"abilities": NUMBERS, "health": health}}))
    assert (sheet["health"], sheet["base"]["health"]) == (0, 100)
    assert not call("faserip.saveCharacter", sheet=sheet)["character"]["status"]["canAct"]


def test_in_the_nth_edition_what_is_below_no_health_is_agony():
    sheet, problems = imported("Kestrel\nF A M E S W O R C\nGt Rm Gd Ex Ty Gd Ex Ty Gd\nHealth: -5", "nth")
    assert (sheet["health"], sheet["healthAgony"], problems) == ("Useless (0)", "Pathetic (5)", [("WARNING", "health")])


def test_roll20s_repeating_sections_are_lists():
    values = NUMBERS | {
        "repeating_Powers_-Qa1_Power_Name": "Flight",
        "repeating_powers_-Qa2_powername": "Claws",
        "repeating_Powers_-Qa1_Power": 20,
        "repeating_powers_-Qa2_power_rank": "Rm",
        "repeating_Talents_-Qb-1_Talent": "Law",
        "repeating_contacts_-Qc1_name": "City Hall",
    }
    attribs = [{"name": name, "current": value, "max": "", "id": "-Qz9"} for name, value in values.items()]
    sheet, problems = imported(json.dumps({"character": {"name": "Tallow Jack", "attribs": attribs}}))
    assert (powers_of(sheet), problems) == ([("Flight", "Excellent"), ("Claws", "Remarkable")], [])
    assert (sheet["talents"][0]["name"], sheet["contacts"], sheet["notes"]) == ("Law", ["City Hall"], None)


def test_a_column_gets_one_remark_and_errors_come_first():
    rows = "".join(f"{ROW},Flight Rm\n" for _ in range(30))
    result = call("faserip.import", text=f"{HEADER},Extra\n{rows}Wisp,Aw,Gd,Gd,Gd,Gd,Gd,Gd,")
    assert [(each["severity"], each["row"]) for each in result["problems"]] == [("ERROR", 32), ("WARNING", 2)]
    assert '"Extra"' in result["problems"][1]["message"]
    assert "not read as it is written" in result["steps"][-1]


def test_warnings_cannot_crowd_out_an_error(monkeypatch):
    monkeypatch.setattr("featroll.importing.shared.drafts.MOST_PROBLEMS", 5)
    result = call("faserip.import", text=f"{HEADER},H\n" + f"{ROW},1\n" * 9 + "Wisp,Aw,Gd,Gd,Gd,Gd,Gd,Gd,")
    assert [each["severity"] for each in result["problems"]] == ["ERROR", *["WARNING"] * 4]
    assert result["problemCount"] == 10


@pytest.mark.parametrize(
    ("name", "charset"),
    [
        ("Иван", "cp1251"),
        ("Ян", "koi8-r"),
        ("Łukasz", "cp1250"),
        ("Michał", "cp1250"),
        ("Zoë", "mac-roman"),
        ("Renée", "mac-roman"),
        ("Señor Faro", "cp850"),
        ("鉄腕の炎", "euc-jp"),
        ("カゲ", "shift-jis"),
        ("Zoë", "utf-8"),
    ],
)
def test_a_name_in_the_wrong_charset_is_reported(name, charset):
    garbled = decode(name.encode(charset), "cp1252")
    assert imported(BLOCK.replace("Tallow Jack", garbled))[1] == [("WARNING", "name")]


def test_a_name_with_accents_is_not():
    names = ["Zoë", "Señor Faro", "João Conceição", "Þórður", "“Doc” Éa", "Иван", "Šárka", "Who?", "Mäkelä", "H³"]
    assert list(filter(looks_garbled, names)) == []
