import pytest

from featroll import Rules
from tests.support.calls import refusal
from tests.systems.nth.book import EVEN, by_color, column, effects, follow, hero, nth, steps

DUEL = {"attacker": hero(might="Remarkable"), "target": hero("Slag", armor="Feeble")}
SHOT = {**EVEN, "damage": "Good", "reach": "RANGED"}
EXPOSED = [("ATTACKER", 1, "ATTACKS_ON_ACTOR")]


def test_an_attack_by_color():
    results = by_color("attack", **DUEL)
    assert column(results, "hit") == [False, False, True, True, True]
    assert column(results, "target", "sheet", "health") == ["Amazing (60)"] * 2 + ["Great (30)"] * 3
    assert column(results, "extraCount") == [0, 0, 0, 1, 2]
    assert effects(results[0]) == EXPOSED
    assert steps(results[4]["extras"]) == [
        ("nth.resist", "TARGET", "NOW", {"action": "STUN", "track": "HEALTH", "intensity": "Great (30)"}),
        (
            "nth.resist",
            "TARGET",
            "NOW",
            {"action": "SLAM", "track": "HEALTH", "intensity": "Great (30)", "might": "Remarkable (40)"},
        ),
        ("nth.resist", "TARGET", "END_OF_PAGE", {"action": "KILL", "track": "HEALTH"}),
    ]
    resisted = [follow(extra, results[4]["target"], rolls=[50, 10]) for extra in results[4]["extras"]]
    assert column(resisted, "feat", "column") == [-1, -1, 5]


def test_no_extra_follows_a_harmless_hit_or_a_felling_one():
    harmless = nth("attack", **DUEL, armor="Amazing", rolls=[100])
    assert (harmless["wound"]["taken"], harmless["extras"], harmless["extraCount"]) == (0, [], 0)
    felling = nth("attack", **DUEL, damage="Stellar", rolls=[100])
    assert (felling["wound"]["agony"]["number"], felling["target"]["sheet"]["conditions"]) == (50, ["DYING"])
    assert felling["extras"] == []
    assert column(felling["followUps"], "input", "action") == ["KILL"]


@pytest.mark.parametrize(
    ("fields", "shift", "damage"),
    [
        ({"distance": "5 areas"}, 0, "Good"),
        ({"distance": "56 yards"}, -1, "Good"),
        ({"distance": "10 areas"}, -4, "Good"),
        ({"distance": "10 areas", "range": "Remarkable"}, -1, "Good"),
        ({"distance": "10 areas", "brace": "EARLIER"}, -2, "Good"),
        ({"distance": "10 areas", "brace": "THIS_PANEL"}, -3, "Good"),
        ({"distance": "6 areas", "brace": "EARLIER"}, 0, "Good"),
        ({"distance": "5.5 yards"}, 0, "Great"),
        ({"distance": "5.6 yards"}, 0, "Good"),
        ({"setPanels": 3}, 3, "Good"),
        ({"setPanels": 9, "distance": "10 areas", "brace": "EARLIER"}, 3, "Good"),
        ({"pull": 2}, -2, "Poor"),
        ({"targets": 2}, -2, "Poor"),
        ({"improvisedThrow": True}, -3, "Good"),
    ],
)
def test_what_shifts_an_attack(fields, shift, damage):
    odds = nth("attackOdds", **SHOT, **fields)
    assert (odds["column"], odds["damage"]["name"]) == (shift, damage)


@pytest.mark.parametrize(
    ("fields", "rank", "intensity"),
    [
        ({}, "Excellent", "Typical"),
        ({"reach": "CLOSE"}, "Great", "Poor"),
        ({"reach": "RANGED"}, "Excellent", "Typical"),
        ({"reach": "RANGED", "distance": "2 m"}, "Great", "Poor"),
        ({"reach": "SIGHT", "targetAbility": "will"}, "Remarkable", "Good"),
        ({"ability": "beam", "intensity": "Useless"}, "Amazing", "Useless"),
    ],
)
def test_reach_picks_the_abilities(fields, rank, intensity):
    attacker = hero(fighting="Gt", shoot="Ex", observe="Rm", powers=[{"name": "Beam", "rank": "Amazing"}])
    odds = nth("attackOdds", attacker=attacker, target=hero(fighting="Pr", agility="Ty"), power="beam", **fields)
    assert (odds["rank"]["name"], odds["intensity"]["name"]) == (rank, intensity)


@pytest.mark.parametrize("fields", [{}, {"autohit": True}, {"columnShift": 12}, {"columnShift": -12}, {"pull": 3}])
def test_attack_odds_equal_a_count_over_every_roll(fields):
    odds = nth("attackOdds", **DUEL, **fields)
    results = [nth("attack", **DUEL, **fields, rolls=[roll]) for roll in range(1, 101)]
    wounds = [result["wound"] for result in results if result["hit"]]
    assert odds["odds"]["success"] == len(wounds) / 100
    assert odds["odds"]["red"] == column(results, "extraCount").count(2) / 100
    assert odds["expectedDamage"] == sum(column(wounds, "taken")) / 100
    assert all(wound == odds["wound"] for wound in wounds)


def test_an_autohit_lands_even_from_off_the_table():
    assert nth("attack", **DUEL, autohit=True, columnShift=-20, rolls=[1])["feat"]["effect"] == "HIT"


@pytest.mark.parametrize(("health", "left", "taken"), [(30, 5, 0), (25, 0, 0), (5, 0, 10)])
def test_only_damage_past_the_covers_body_and_health_gets_through(health, left, taken):
    result = nth("attack", **DUEL, coverBody="Poor", coverHealth=health, rolls=[51])
    assert (result["coverHealth"], result["wound"]["taken"]) == (left, taken)


def test_a_sheets_armor_guards_health_only_and_a_power_may_guard_sanity():
    target = hero(armor="Amazing", powers=[{"name": "Lucky Charm", "rank": "Feeble"}])
    blast = {**EVEN, "target": target, "damage": "Great", "track": "SANITY", "rolls": [51]}
    assert nth("attack", **blast)["target"]["sheet"]["sanity"] == "Typical (20)"
    assert nth("attack", **blast, armorPower="lucky charm")["target"]["sheet"]["sanity"] == "Great (30)"


def test_a_zone_is_escaped_only_on_yellow_or_red():
    results = by_color("avoidZone", character=hero(), attacker=hero("Slag"), damage="Great")
    assert column(results, "wound", "taken") == [30, 30, 30, None, None]
    assert column(results, "extraCount") == [2, 1, 0, 0, 0]
    assert not nth("avoidZone", **EVEN, columnShift=10, damage="Great", rolls=[1])["hit"]


def test_dodge_and_dive():
    assert column(by_color("dodge", character=hero(), attacker=hero("Slag")), "attackShift") == [1, 0, -2, -4, -6]
    dive = nth("diveForCover", **EVEN, distance="7.5 yards", rolls=[61])
    assert (dive["feat"]["column"], effects(dive)) == (
        -2,
        [("CHARACTER", "PRONE"), ("CHARACTER", -2, "ATTACKS_ON_ACTOR")],
    )


def test_block():
    results = by_color("block", **EVEN)
    assert column(results, "blocked") == [False, False, True, True, True]
    assert column(results, "autohit") == [True, True, False, False, False]
    assert [effects(each) for each in results[2:]] == [[], *([("CHARACTER", n, "NEXT_BLOCK")] for n in (1, 2))]


@pytest.mark.parametrize(
    ("catching", "expected"),
    [
        ("OBJECT", [[], [], [], [], []]),
        ("MISSILE", [[], [("CHARACTER", 1, "ATTACKS_ON_ACTOR")], [], [], []]),
        ("FRIEND", [[], [], [], [("TARGET", -2, "NEXT_FEAT")], []]),
        ("FOE", [[], [], [], [("TARGET", "PARTLY_HELD")], [("TARGET", "HELD")]]),
    ],
)
def test_catch(catching, expected):
    results = by_color("catch", **EVEN, catching=catching, catchBy=catching in ("FRIEND", "FOE"))
    assert [effects(each) for each in by_color("catch", **EVEN, catching=catching)[2:]] == [[]] * 3
    assert [effects(each) for each in results] == expected
    assert [(each["autohit"], each["caught"], each["harmed"]) for each in results] == [
        (True, False, False),
        (False, False, False),
        (False, True, True),
        *[(False, True, False)] * 2,
    ]
    assert results[4]["mayThrow"] == (catching in ("OBJECT", "MISSILE"))


def test_grab():
    results = by_color("grab", **DUEL)
    assert [each["disarmed"] + each["taken"] + each["ready"] for each in results] == [0, 0, 1, 2, 3]
    assert effects(results[0]) == [("ATTACKER", 1, "TARGETS_ATTACKS_ON_ACTOR")]


def test_grapple():
    results = by_color("grapple", **DUEL)
    assert column(results, "hold") == ["NONE", "NONE", "PARTIAL", "FULL", "FULL"]
    assert column(results, "freeAttack") == [False] * 4 + [True]
    assert column(by_color("grapple", **DUEL, hold="PARTIAL"), "hold") == ["PARTIAL"] * 3 + ["FULL"] * 2
    assert [nth("grapple", **EVEN, limbs=n, rolls=[50])["feat"]["column"] for n in (1, 2, 3, 4)] == [-2, 0, 1, 2]


def test_escape():
    results = by_color("escape", **EVEN)
    assert column(results, "hold") == ["FULL", "FULL", "PARTIAL", "NONE", "NONE"]
    assert effects(results[0]) == [("CHARACTER", -1, "NEXT_ESCAPE"), ("CHARACTER", "HELD")]
    assert column(results, "reversed") == [False] * 4 + [True]
    assert column(by_color("escape", **EVEN, hold="PARTIAL"), "hold") == ["PARTIAL"] * 2 + ["NONE"] * 3


@pytest.mark.parametrize(("ranged", "blunder"), [(False, [("ATTACKER", "PRONE")]), (True, EXPOSED)])
def test_trip(ranged, blunder):
    results = by_color("trip", **DUEL, ranged=ranged)
    assert [effects(each) for each in results] == [blunder, [], *[[("TARGET", "PRONE")]] * 3]


def test_a_ram_does_might_plus_areas_and_rebounds_off_armor():
    rammer = hero(might="Remarkable", armor=4)
    results = by_color("ram", attacker=rammer, target=DUEL["target"], areasPerPage=6.5)
    assert effects(results[0]) == [("ATTACKER", "PRONE")]
    assert column(results, "wound", "taken") == [None, None, 36, 36, 36]
    assert column(results, "attacker", "sheet", "health") == ["Amazing (60)"] * 2 + ["Incredible (54)"] * 3
    assert (results[4]["extraCount"], column(results[4]["extras"], "input", "action")) == (2, ["STUN", "SLAM"])
    bare = {**EVEN, "might": "Poor", "areasPerPage": 5, "rolls": [51]}
    assert nth("ram", **bare)["rebound"] is None
    assert nth("ram", **bare, armor="Beyond")["rebound"]["taken"] == 20


def test_a_shove_goes_as_far_as_a_throw():
    shove = {**EVEN, "might": "Amazing", "weightRank": "Typical"}
    assert column(by_color("shove", **shove), "areas") == [0, 0, 20, 20, 20]
    held = nth("shove", **shove, hold="PARTIAL", into="Poor", rolls=[51, 41])
    assert (held["yards"], held["secondFeat"]["column"], held["secondFeat"]["success"]) == (440, 2, True)


def test_a_house_file_changes_the_usual_ability_and_drops_its_caveat(tmp_path):
    (tmp_path / "default.toml").write_text('[nth.usual-abilities]\nranged-attack-against = { ability = "might" }\n')
    fields = {"rank": "Good", "target": hero(might="Poor"), "damage": "Good", "reach": "RANGED"}
    ours, theirs = nth("attackOdds", **fields), Rules(house_rules=tmp_path).call("nth.attackOdds", fields)
    assert (ours["column"], ours["caveats"]) == (0, ["universal-table", "usual-abilities"])
    assert (theirs["column"], theirs["caveats"]) == (2, ["universal-table"])


@pytest.mark.parametrize(
    ("operation", "fields", "code", "field"),
    [
        ("attack", EVEN, "INVALID_INPUT", "damage"),
        ("attack", DUEL | {"reach": "RANGED"}, "INVALID_INPUT", "damage"),
        ("attack", DUEL | {"distance": "3 m"}, "INVALID_INPUT", "distance"),
        ("attack", SHOT | {"brace": "EARLIER"}, "INVALID_INPUT", "distance"),
        ("attack", DUEL | {"damage": "Beyond"}, "RULE_VIOLATION", "damage"),
        ("attack", DUEL | {"pull": 6}, "RULE_VIOLATION", "pull"),
        ("attack", DUEL | {"armorPower": "Shell"}, "INVALID_INPUT", "armorPower"),
        ("attack", DUEL | {"coverBody": "Good"}, "INVALID_INPUT", "coverHealth"),
        ("attack", DUEL | {"intensity": "Good", "targetAbility": "will"}, "INVALID_INPUT", "targetAbility"),
        ("attack", DUEL | {"target": hero(health=None)}, "INVALID_INPUT", "target.sheet.health"),
        ("attack", DUEL | {"attacker": hero(might=None)}, "INVALID_INPUT", "attacker.sheet.attributes.might"),
        ("attack", DUEL | {"attacker": hero(conditions=["UNCONSCIOUS"])}, "RULE_VIOLATION", "attacker"),
        ("dodge", EVEN | {"attacker": hero()}, "INVALID_INPUT", "attacker"),
        ("escape", EVEN | {"hold": "NONE"}, "RULE_VIOLATION", "hold"),
        ("ram", EVEN | {"areasPerPage": 3}, "INVALID_INPUT", "might"),
        ("ram", DUEL | {"attacker": hero(health=None), "areasPerPage": 3}, "INVALID_INPUT", "attacker.sheet.health"),
    ],
)
def test_refusals_come_before_any_die(operation, fields, code, field):
    error = refusal(f"nth.{operation}", **fields, rolls=[])
    assert (error.code, error.field) == (code, field)


def test_a_failed_block_or_catch_and_a_red_grapple_say_which_attack_follows():
    blocks = by_color("block", **EVEN)
    assert [steps(each["followUps"]) for each in blocks] == [
        [("nth.attack", "ATTACKER", "NOW", {"autohit": True})]
    ] * 2 + [[]] * 3
    assert nth("attack", **DUEL, **blocks[0]["followUps"][0]["input"], rolls=[1])["hit"]
    (shot,) = nth("catch", **EVEN, catching="MISSILE", rolls=[1])["followUps"]
    assert shot["input"] == {"autohit": True, "reach": "RANGED"}
    *others, (free,) = column(by_color("grapple", **DUEL), "followUps")
    assert (others, free["optional"]) == ([[]] * 4, True)
    assert nth("attack", **DUEL, **free["input"], rolls=[50])["feat"]["column"] == 5


def armed(**power):
    return hero(fighting="Gt", shoot="Ex", observe="Rm", powers=[{"name": "Zap", "rank": "Poor", **power}])


@pytest.mark.parametrize(("aim", "rank"), [("FIGHTING", "Great"), ("SHOOT", "Excellent"), ("OBSERVE", "Remarkable")])
def test_a_power_is_rolled_with_the_attribute_that_aims_it(aim, rank):
    result = nth("attack", attacker=armed(aimedWith=aim, track="SANITY"), power="zap", target=hero(), rolls=[60])
    assert (result["feat"]["rank"]["name"], result["target"]["sheet"]["sanity"]) == (rank, "Excellent (35)")


@pytest.mark.parametrize(
    ("target", "track", "taken"),
    [
        ({"powers": [{"name": "body armour (scales)", "rank": "Poor"}]}, "HEALTH", 20),
        ({"powers": [{"name": "Body Armor", "rank": "Poor"}], "armor": "Typical"}, "HEALTH", 15),
        ({"powers": [{"name": "Body Armor", "rank": "Poor"}], "armor": "Feeble"}, "HEALTH", 20),
        ({"powers": [{"name": "Body Armor", "rank": "Poor"}]}, "SANITY", 35),
        ({"powers": [{"name": "Body Armor", "rank": "Poor", "use": "OTHER"}]}, "HEALTH", 35),
        ({"powers": [{"name": "Calm", "rank": "Poor", "use": "ARMOR", "track": "SANITY"}]}, "SANITY", 20),
    ],
)
def test_the_best_armor_on_a_sheet_protects_unasked(target, track, taken):
    assert nth("damage", character=hero(**target), damage=35, track=track)["taken"] == taken


def test_a_throw_goes_as_far_as_might_less_weight_and_no_farther():
    throw = {"attacker": hero(might=27), "reach": "RANGED", "damage": "Pathetic", "intensity": "Good"}
    assert nth("attackOdds", **throw, weight="100 lb", distance="12 areas")["column"] == 0  # 27 less Poor's 15
    assert nth("attackOdds", **throw, improvisedThrow=True, distance="27 areas")["column"] == -3
    for fields, field in [
        ({"weight": "100 lb", "distance": "13 areas"}, "distance"),
        ({"improvisedThrow": True, "distance": "28 areas"}, "distance"),
        ({"weightRank": "Great"}, "weight"),
    ]:
        error = refusal("nth.attackOdds", **throw, **fields)
        assert (error.code, error.field) == ("RULE_VIOLATION", field)


def test_an_attack_may_be_split_unevenly():
    split = nth("split", rank="Remarkable", targets=3, blocks=[4, 2, 2])
    assert column(split["shares"], "name") == ["Good", "Poor", "Poor"]  # the book: two Blocks are Poor
    odds = nth("attackOdds", **EVEN, damage="Remarkable", targets=2, rankBlocks=1, damageBlocks=6)
    assert (odds["rank"]["name"], odds["damage"]["name"]) == ("Feeble", "Excellent")


@pytest.mark.parametrize(
    ("operation", "fields", "code", "field"),
    [
        ("split", {"rank": "Good", "targets": 2, "blocks": [3, 3]}, "RULE_VIOLATION", "blocks"),
        ("split", {"rank": "Good", "targets": 3, "blocks": [1, 1]}, "INVALID_INPUT", "blocks"),
        ("attackOdds", DUEL | {"targets": 2, "rankBlocks": 6}, "RULE_VIOLATION", "rankBlocks"),
        ("attackOdds", DUEL | {"damageBlocks": 2}, "INVALID_INPUT", "damageBlocks"),
        ("attackOdds", SHOT | {"weight": "1 lb"}, "INVALID_INPUT", "might"),
        ("attackOdds", {"attacker": armed(aimedWith="CUNNING"), "power": "Zap"}, "RULE_VIOLATION", "power"),
        (
            "attackOdds",
            {"attacker": armed(aimedWith="SHOOT"), "power": "Zap", "reach": "SIGHT"},
            "INVALID_INPUT",
            "reach",
        ),
        (
            "avoidZone",
            {"rank": "Good", "attacker": armed(aimedWith="SHOOT"), "power": "Zap"},
            "RULE_VIOLATION",
            "power",
        ),
        ("saveCharacter", armed(aimedWith="SHOOT", use="ARMOR"), "INVALID_INPUT", "sheet.powers.0.aimedWith"),
        ("catch", EVEN | {"catchBy": True}, "INVALID_INPUT", "catchBy"),
    ],
)
def test_refusals_of_splits_throws_and_powers(operation, fields, code, field):
    error = refusal(f"nth.{operation}", **fields)
    assert (error.code, error.field) == (code, field)
