"""Every cell of every table, against the figures as the game prints them."""

from fractions import Fraction

import pytest

from featroll import FeatrollError, Rules
from tests.support.calls import assert_has, call, refusal

# rank, number, range, Green, Yellow, Red, foot, land, air, throw, power range, pounds. `?` marks the unconfirmed.
PRINTED = """
Shift 0    |    0 |    0 |    0 | 66 | 95 | 100 | 0 |    0 |   0 |  0 |        0 |        0
Feeble     |    2 |    1 |    2 | 61 | 91 | 100 | 1 |    1 |   2 |  1 |        0 |       50
Poor       |    4 |    3 |    4 | 56 | 86 | 100 | 2 |    2 |   4 |  1 |        1 |      100
Typical    |    6 |    5 |    7 | 51 | 81 |  98 | 2 |    3 |   6 |  1 |        2 |      200
Good       |   10 |    8 |   15 | 46 | 76 |  98 | 2 |    4 |   8 |  2 |        4 |      400
Excellent  |   20 |   16 |   25 | 41 | 71 |  95 | 2 |    5 |  10 |  3 |        6 |      800
Remarkable |   30 |   26 |   35 | 36 | 66 |  95 | 3 |    6 |  15 |  4 |        8 |     2000
Incredible |   40 |   36 |   45 | 31 | 61 |  91 | 3 |    7 |  20 |  5 |       10 |    20000
Amazing    |   50 |   46 |   62 | 26 | 56 |  91 | 3 |    8 |  25 |  6 |       20 |   100000
Monstrous  |   75 |   63 |   87 | 21 | 51 |  86 | 3 |    9 |  30 |  7 |       40 |   160000
Unearthly  |  100 |   88 |  125 | 16 | 46 |  86 | 3 |   10 |  40 |  8 |       60 |   200000
Shift X    |  150 |  126 |  175 | 11 | 41 |  81 | 3 |   12 |  50 | 10 |       80 |  500000?
Shift Y    |  200 |  176 |  350 |  7 | 41 |  81 | 3 |   14 | 100 | 15 |      160 | 1000000?
Shift Z    |  500 |  351 |  999 |  4 | 36 |  76 | 3 |   16 | 200 | 20 |      400 | 2000000?
Class 1000 | 1000 | 1000 | 2999 |  2 | 36 |  76 | 3 |  32? |   - |  - |     4000 |        -
Class 3000 | 3000 | 3000 | 4999 |  2 | 31 |  71 | 3 |  50? |   - |  - |   400000 |        -
Class 5000 | 5000 | 5000 |    - |  2 | 26 |  66 | 3 | 100? |   - |  - | 40000000 |        -
Beyond     |    - |    - |    - |  2 | 21 |  61 | 3 |    - |   - |  - |        - |        -
"""
HEADS = "number low high green yellow red foot land air throw power pounds"
CELLS = {
    name: dict(zip(HEADS.split(), cells, strict=True))
    for name, *cells in ([cell.strip() for cell in line.split("|")] for line in PRINTED.strip().splitlines())
}
RANKS = {
    name: {head: None if cell == "-" else int(cell.rstrip("?")) for head, cell in row.items()}
    for name, row in CELLS.items()
}
COLORS = ["WHITE", "GREEN", "YELLOW", "RED"]
EFFECTS = {
    "BLUNT": "FIGHTING MISS HIT SLAM STUN",
    "EDGED": "FIGHTING MISS HIT STUN KILL",
    "SHOOTING": "AGILITY MISS HIT BULLSEYE KILL",
    "THROWING_EDGED": "AGILITY MISS HIT STUN KILL",
    "THROWING_BLUNT": "AGILITY MISS HIT HIT STUN",
    "ENERGY": "AGILITY MISS HIT BULLSEYE KILL",
    "FORCE": "AGILITY MISS HIT BULLSEYE STUN",
    "GRAPPLING": "STRENGTH MISS MISS PARTIAL HOLD",
    "GRABBING": "STRENGTH MISS TAKE GRAB BREAK",
    "ESCAPING": "STRENGTH MISS MISS ESCAPE REVERSE",
    "CHARGING": "ENDURANCE MISS HIT SLAM STUN",
    "DODGING": "AGILITY NONE MINUS_2CS MINUS_4CS MINUS_6CS",
    "EVADING": "FIGHTING AUTOHIT EVASION PLUS_1CS PLUS_2CS",
    "BLOCKING": "STRENGTH MINUS_6CS MINUS_4CS MINUS_2CS PLUS_1CS",
    "CATCHING": "AGILITY AUTOHIT MISS DAMAGE CATCH",
    "STUN": "ENDURANCE ONE_TO_TEN_ROUNDS ONE_ROUND NO NO",
    "SLAM": "ENDURANCE GRAND_SLAM ONE_AREA STAGGER NO",
    "KILL": "ENDURANCE ENDURANCE_LOSS LOSS_IF_EDGED_OR_SHOOTING NO NO",
}
every_rank = pytest.mark.parametrize("rank", RANKS)


def color_of(rank, roll):
    return COLORS[sum(roll >= RANKS[rank][color] for color in ("green", "yellow", "red"))]


def test_the_ranks_in_order():
    listed = call("faserip.ranks")["ranks"]
    assert [(each["name"], each["number"]) for each in listed] == [(name, row["number"]) for name, row in RANKS.items()]
    assert all(
        call("faserip.rank", rank=each[form])["rank"] == each for each in listed for form in ("text", "abbreviation")
    )


@pytest.mark.parametrize("rank", list(RANKS)[:-1])
def test_both_ends_of_each_range(rank):
    low, high = RANKS[rank]["low"], RANKS[rank]["high"]
    for number in (low, 1_000_000 if high is None else high):
        assert_has(
            call("faserip.rank", rank=number), {"rank": {"name": rank, "number": number}, "low": low, "high": high}
        )


SPELLINGS = {
    "Incredible (40)": "INCREDIBLE(40)|INC|In",
    "Good (10)": "Good [10]|Go|gd",
    "Good (8)": "Good 8",
    "Remarkable (30)": "RM (30)|Re",
    "Typical (6)": "Ty6",
    "Feeble (2)": "Fb|Fe",
    "Shift 0 (0)": "Sh0|S0|Shift-0|0",
    "Shift X (150)": "Sh-X|SX|shift_x|ShX150",
    "Class 1000 (1000)": "CL1000|C1000|class_1000|Class 1,000",
    "Beyond": "Bey",
}


@pytest.mark.parametrize(
    ("typed", "text"), [(typed, text) for text, all_ in SPELLINGS.items() for typed in all_.split("|")]
)
def test_spellings(typed, text):
    assert call("faserip.rank", rank=typed)["rank"]["text"] == text


@pytest.mark.parametrize("typed", ["*", "N/A", "N/", "CL", "Aw", "0/80", "Stunning", "Good (30)", "Class 2000", "-1"])
def test_an_unknown_rank_is_never_typical(typed):
    error = refusal("faserip.feat", rank=typed)
    assert (error.code, error.field) == ("INVALID_INPUT", "rank")


@every_rank
def test_every_roll_on_every_column(rank):
    colors = [color_of(rank, roll) for roll in range(1, 101)]
    assert [call("faserip.feat", rank=rank, rolls=[roll])["color"] for roll in range(1, 101)] == colors
    column = call("faserip.universalTable")["columns"][list(RANKS).index(rank)]
    odds = {color.lower(): colors.count(color) / 100 for color in COLORS}
    thresholds = {color: RANKS[rank][color] for color in ("green", "yellow", "red")}
    assert_has(column, {"rank": {"name": rank}, "low": RANKS[rank]["low"], "thresholds": thresholds, "odds": odds})


@pytest.mark.parametrize("action", EFFECTS)
def test_every_effect(action):
    ability, *effects = EFFECTS[action].split()
    cells = [{"ability": ability, "color": color, "effect": each} for color, each in zip(COLORS, effects, strict=True)]
    assert_has(call("faserip.resultsTable", action=action)["cells"], cells)
    character = {"sheet": {"name": "Wisp", "abilities": {ability.lower(): "Good"}}}
    made = [call("faserip.feat", character=character, action=action, rolls=[roll]) for roll in (45, 46, 76, 98)]
    assert [each["effect"] for each in made] == effects
    assert [each["success"] for each in made] == [False] + [effect != "MISS" for effect in effects[1:]]


def test_what_effects_mean():
    meanings = {(cell["action"], cell["color"]): cell["meaning"] for cell in call("faserip.resultsTable")["cells"]}
    assert len(meanings) == 72
    assert_has(meanings["DODGING", "YELLOW"], {"label": "-4CS", "shift": -4, "appliesTo": "ATTACKS_ON_ACTOR"})
    assert_has(meanings["EVADING", "RED"], {"shift": 2, "appliesTo": "NEXT_ATTACK"})
    assert_has(meanings["BLOCKING", "WHITE"], {"shift": -6, "appliesTo": "STRENGTH_AS_ARMOR"})
    assert_has(meanings["EDGED", "RED"], {"shift": None, "extras": ["KILL"]})
    assert_has(meanings["STUN", "WHITE"], {"label": "One to Ten Rounds", "extras": []})


@every_rank
@pytest.mark.parametrize(("mode", "head"), [("FOOT", "foot"), ("GROUND", "land"), ("FLIGHT", "air")])
def test_every_speed(rank, mode, head):
    areas, moved = RANKS[rank][head], call("faserip.movement", rank=rank, mode=mode)
    assert (moved["areasPerRound"], moved["mph"]) == (areas, areas and areas * 15)
    assert moved["caveats"] == ["land-speed"] * ("?" in CELLS[rank][head])
    if areas:
        assert_has(moved, {"yardsPerRound": areas * 44, "metersPerRound": areas * 40.2336, "kph": areas * 24.14016})


def test_speeds_with_no_figure():
    labels = [call("faserip.movement", rank=rank, mode="FLIGHT")["label"] for rank in list(RANKS)[-4:]]
    assert labels == ["interplanetary", "near light speed", "teleportation", None]


@every_rank
def test_every_range_lift_and_leap(rank):
    row = RANKS[rank]
    assert_has(call("faserip.throw", strength=rank), {"areas": row["throw"], "inRange": None, "caveats": []})
    assert_has(call("faserip.powerRange", rank=rank), {"areas": row["power"], "caveats": ["power-range"]})
    lifted = {"pounds": row["pounds"], "caveats": ["lifting"] * ("?" in CELLS[rank]["pounds"])}
    assert_has(call("faserip.lift", strength=rank), lifted)
    leap = {"feet": row["number"], "caveats": ["leaping"] * rank.startswith("Class")}
    assert_has(call("faserip.leap", strength=row["high"] or rank), leap)


@pytest.mark.parametrize("at", range(13))
def test_each_weight_ends_where_the_next_begins(at):
    names = list(RANKS)
    pounds = RANKS[names[at]]["pounds"]
    weighed = [call("faserip.lift", strength="Gd", weight=f"{each} lb") for each in (pounds, pounds + Fraction(1, 2))]
    assert [each["weightRank"]["name"] for each in weighed] == names[at : at + 2]


def test_house_rules_change_results_and_drop_caveats(tmp_path):
    (tmp_path / "ours.toml").write_text(
        "[faserip.feat-limits]\nautomatic = { value = 3 }\n[faserip.power-range]\nGood = { areas = 5 }\n"
    )
    rules = Rules(house_rules=tmp_path)
    feat = {"rank": "Incredible", "intensity": "Good"}
    assert not rules.call("faserip.featOdds", feat)["automatic"]
    assert rules.call("faserip.featOdds", feat | {"houseRules": "ours"})["automatic"]
    assert_has(rules.call("faserip.powerRange", {"rank": "Good", "houseRules": "ours"}), {"areas": 5, "caveats": []})


@pytest.mark.parametrize(
    "change",
    [
        "universal-table.Good = { green = 80 }",
        "land-speed.Good = { areas = 99 }",
        "feat-limits.automatic = { value = 0 }",
        "resources.green = { value = 9 }",
        'initiative."+2" = { value = 5 }',
    ],
)
def test_a_house_table_out_of_order_is_refused(tmp_path, change):
    (tmp_path / "default.toml").write_text(f"[faserip]\n{change}\n")
    with pytest.raises(FeatrollError, match=change.partition(".")[0]):
        Rules(house_rules=tmp_path)
