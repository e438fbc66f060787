import pytest
from hypothesis import given
from hypothesis import strategies as st

from featroll.core.errors import MoreRollsNeeded
from tests.support.calls import call, refusal
from tests.systems.nth.book import EVEN, by_color, column, effects, follow, hero, nth, steps

BOTH_TRACKS = pytest.mark.parametrize(
    ("track", "attribute", "failing", "finished"),
    [("HEALTH", "endurance", "DYING", "DEAD"), ("SANITY", "will", "BREAKING", "BROKEN")],
)


@pytest.mark.parametrize(
    ("damage", "taken", "remaining", "agony"), [(10, 0, 30, None), (44, 29, 1, None), (45, 30, 0, 0), (60, 45, 0, 15)]
)
def test_damage_through_armor(damage, taken, remaining, agony):
    for victim in ({"current": 30, "armor": "Poor"}, {"character": hero(health=30, armor="Poor")}):
        result = nth("damage", **victim, damage=damage)
        assert (result["taken"], result["remaining"]["number"]) == (taken, remaining)
        assert (result["agony"] and result["agony"]["number"], result["takenOut"]) == (agony, agony is not None)
        assert len(result["followUps"]) == (agony is not None)


@BOTH_TRACKS
def test_from_a_felling_blow_to_death(track, attribute, failing, finished):
    felled = nth("damage", character=hero(health=50), damage=65, track=track)
    assert felled["character"]["sheet"]["conditions"] == [failing]
    again = nth("damage", character=felled["character"], damage=10, track=track)
    assert (again["agony"]["number"], again["followUps"]) == (25, [])

    character, step, course = again["character"], felled["followUps"], []
    while step:
        result = follow(step[0], character, rolls=[45])
        character, step = result["character"], result["followUps"]
        course.append((result["feat"]["column"], result["rank"]["name"], result["dying"], result["dead"]))
    assert course == [(0, "Poor", True, False), (-2, "Pathetic", True, False), (-4, "Useless", False, True)]
    assert (character["sheet"]["conditions"], character["sheet"]["base"][attribute]) == ([finished], "Good (25)")
    assert refusal("nth.heal", character=character, what=track, hours=1).code == "RULE_VIOLATION"


def test_bare_follow_ups_carry_what_a_sheet_would():
    (step,) = nth("damage", current=10, agony=None, damage=35)["followUps"]
    (step,) = call(step["operation"], **step["input"], rank="Good", rolls=[51])["followUps"]
    assert step["input"] == {"action": "KILL", "track": "HEALTH", "intensity": "Good (25)", "base": "Good (25)"}
    assert call(step["operation"], **step["input"], rank="Typical", rolls=[100])["rank"]["name"] == "Good"


def test_kill_by_color():
    results = by_color("resist", action="KILL", character=hero(base={"endurance": "Great (31)"}), intensity="Good")
    assert column(results, "rank", "number") == [0, 15, 20, 25, 31]
    assert column(results, "character", "sheet", "conditions") == [["DEAD"], ["DYING"], ["DYING"], [], []]
    assert [("effects" in each["caveats"]) for each in results] == [False, True, True, False, False]
    assert nth("resist", action="KILL", **EVEN, rolls=[100])["rank"]["name"] == "Good"
    assert nth("resist", action="KILL", **EVEN, actionsTaken=2, rolls=[50])["feat"]["column"] == -2


def test_stun_by_color_and_waking():
    results = by_color("resist", [4], action="STUN", character=hero(), intensity="Good")
    states = [[("CHARACTER", "UNCONSCIOUS")], [("CHARACTER", "STUNNED", 4)], [("CHARACTER", "DAZED", 1)]]
    assert [effects(each) for each in results] == [*states, [], [("CHARACTER", 1, "NEXT_FEAT")]]
    out, (step,) = results[0]["character"], results[0]["followUps"]
    assert steps([step]) == [("nth.wake", "CHARACTER", "NEXT_PAGE", {"intensity": "Good (25)", "track": "HEALTH"})]
    assert follow(step, out, rolls=[50])["followUps"] == [step]
    awake = follow(step, out, rolls=[51])
    assert (awake["followUps"], awake["character"]["sheet"]["conditions"]) == ([], [])


def test_a_stun_rolls_a_die_for_its_length():
    with pytest.raises(MoreRollsNeeded, match="d10"):
        nth("resist", action="STUN", **EVEN, rolls=[30])
    result = nth("resist", action="STUN", **EVEN, rolls=[30, 4])
    assert result["effects"][0]["pages"] == 4
    assert (result["dice"]["unused"], result["caveats"]) == ([], ["states", "universal-table"])


def test_the_services_own_dice_roll_a_stuns_length():
    results = [nth("resist", action="STUN", **EVEN, seed=str(n)) for n in range(8)]
    stunned = [each for each in results if each["feat"]["effect"] == "STUNNED"]
    assert stunned
    assert all(each["effects"][0]["pages"] == each["dice"]["rolls"][1]["value"] for each in stunned)


def test_an_impossible_waking_is_not_asked_for_again():
    result = nth("wake", rank="Poor", intensity="Stellar")
    assert (result["awake"], result["followUps"]) == (False, [])


def test_slam_by_color():
    results = by_color("resist", action="SLAM", **EVEN, might="Incredible")
    assert column(results, "knockbackYards") == [154, 154, 11, None, None]
    assert [("CHARACTER", "PRONE") in effects(each) for each in results] == [True] * 3 + [False] * 2
    assert [column(each["followUps"], "input", "action") for each in results] == [["STUN"], [], [], [], []]


def test_first_aid_stabilizes_and_wakes():
    patient = hero("Slag", endurance="Poor", base={"endurance": "Rm"}, conditions=["UNCONSCIOUS", "DYING"])
    results = by_color("firstAid", character=hero(), target=patient)
    assert column(results, "target", "sheet", "conditions") == [["UNCONSCIOUS", "DYING"]] * 2 + [[]] * 3


@BOTH_TRACKS
@given(damage=st.integers(1, 200), pages=st.integers(0, 6000))
def test_healing_pays_off_agony_first_and_stops_at_the_base(track, attribute, failing, finished, damage, pages):
    hurt = nth("damage", character=hero(health=50, **{attribute: 37}), damage=damage, track=track)["character"]["sheet"]
    healed = nth("heal", character={"sheet": hurt | {"conditions": []}}, what=track, pages=pages)
    net = min(50 - damage + 37 * pages // 600, 50)
    assert (healed["current"]["number"], healed["agony"]["number"]) == (max(net, 0), max(-net, 0))
    assert healed["full"] == (net == 50) == (healed["character"]["sheet"]["base"][track.lower()] is None)


@pytest.mark.parametrize("what", ["ENDURANCE", "WILL"])
def test_ranks_come_back_on_the_recover_column(what):
    weak = {"what": what, "current": "Good", "base": "Excellent (36)", "agony": "Good"}
    assert column(by_color("heal", **weak, days=13, columnShift=-5), "current", "number") == [20, 25, 30, 36, 36]
    assert nth("heal", **weak, days=6, rolls=[])["healed"] == 0
    cared_for = nth("heal", **weak, days=9, underCare=True, columnShift=-5, rolls=[51, 10, 46, 99])
    assert column(cared_for["feats"], "column") == [0, 1, 1]
    assert (cared_for["healed"], cared_for["full"], cared_for["dice"]["unused"]) == (2, True, [99])


def test_complications_fill_four_slots_and_then_grow():
    character = hero()
    slots = ["MINOR_PHYSICAL", "MAJOR_PHYSICAL", "MINOR_PSYCHOLOGICAL", "MAJOR_PSYCHOLOGICAL"]
    for slot in reversed(slots):
        result = nth("complication", character=character, slot=slot, label=slot.lower())
        assert (result["grew"], result["columnShift"]) == (False, -4 if "MAJOR" in slot else -2)
        character = result["character"]
    for slot, prevented in zip(slots, (None, None, 7, 3), strict=True):
        character = nth("complication", character=character, slot=slot, prevented=prevented)["character"]
    held = [(each["label"].upper(), each["intensity"]) for each in character["sheet"]["complications"]]
    assert held == list(zip(slots, ["Good (25)", "Good (25)", "Good (27)", "Excellent (35)"], strict=True))


@pytest.mark.parametrize(("ranks", "out"), [(14, False), (15, True)])
def test_a_complication_past_nine_ranks_takes_a_character_out(ranks, out):
    result = nth("complication", character=hero(initiative=5), slot="MAJOR_PHYSICAL", prevented=ranks)
    (turn,) = nth("initiative", combatants=[{"character": result["character"]}], rolls=[1])["order"]
    assert (result["takenOut"], turn["canAct"]) == (out, not out)


def test_harm_can_be_diverted_into_a_complication():
    hit = nth("damage", character=hero(), damage=30, armor=5, divert=99)
    assert (hit["diverted"], hit["remaining"]["number"]) == (25, 60)
    assert follow(hit["followUps"][0], hit["character"])["intensity"]["number"] == 25
    killed = nth("resist", action="KILL", character=hero(), intensity="Good", divert=1, rolls=[50])
    assert killed["rank"]["name"] == "Typical"
    taken = follow(killed["followUps"][0], killed["character"])
    assert (taken["slot"], taken["intensity"]["name"]) == ("MAJOR_PHYSICAL", "Pathetic")


def test_complications_heal_like_scores_and_leave_the_sheet():
    held = [{"slot": "MINOR_PSYCHOLOGICAL", "intensity": "Great"}, {"slot": "MAJOR_PHYSICAL", "intensity": "Good"}]
    character = hero(will="Typical", complications=held)
    assert nth("heal", character=character, what="MINOR_PSYCHOLOGICAL", hours=1)["current"]["number"] == 10
    assert column(by_color("heal", character=character, what="MAJOR_PHYSICAL", days=7), "healed") == [-1, 0, 1, 2, 3]
    character = nth("heal", character=character, what="MINOR_PSYCHOLOGICAL", hours=2)["character"]
    character = nth("heal", character=character, what="MAJOR_PHYSICAL", days=30, rolls=[100, 100])["character"]
    assert character["sheet"]["complications"] == []


@pytest.mark.parametrize(
    ("operation", "fields", "code", "field"),
    [
        ("damage", {"damage": 5}, "INVALID_INPUT", "character"),
        ("resist", {"action": "STUN", "rank": "Good"}, "INVALID_INPUT", "intensity"),
        ("resist", {"action": "STUN", **EVEN, "actionsTaken": 1}, "INVALID_INPUT", "actionsTaken"),
        ("resist", {"action": "KILL", "character": hero(conditions=["DEAD"])}, "RULE_VIOLATION", "character"),
        ("heal", {"character": hero()}, "INVALID_INPUT", "pages"),
        ("heal", {"character": hero(), "hours": 1, "underCare": True}, "INVALID_INPUT", "underCare"),
        ("heal", {"character": hero(), "hours": 1, "what": "MINOR_PHYSICAL"}, "INVALID_INPUT", "what"),
        ("heal", {"character": hero(conditions=["DYING"]), "hours": 1}, "RULE_VIOLATION", "character"),
        ("heal", {"current": 5, "rank": "Good", "hours": 1}, "INVALID_INPUT", "base"),
        (
            "saveCharacter",
            hero(complications=[{"slot": "MINOR_PHYSICAL", "intensity": 5}] * 2),
            "INVALID_INPUT",
            "sheet.complications.1.slot",
        ),
    ],
)
def test_refusals(operation, fields, code, field):
    error = refusal(f"nth.{operation}", **fields)
    assert (error.code, error.field) == (code, field)


BOUNDLESS = hero(might="Beyond", endurance="Beyond", resources=5, base={"health": "Beyond", "resources": "Beyond"})


@pytest.mark.parametrize(
    ("operation", "fields", "field"),
    [
        ("attack", {"attacker": BOUNDLESS}, "attacker"),
        ("ram", {"attacker": BOUNDLESS, "areasPerPage": 1}, "attacker"),
        ("fall", {"character": BOUNDLESS, "pages": 1, "strength": "Good"}, "character"),
        ("teleportInside", {"character": BOUNDLESS, "body": "Good"}, "character"),
        ("heal", {"character": BOUNDLESS, "hours": 1}, "character"),
        ("recoverResources", {"character": BOUNDLESS, "rate": 1}, "character"),
    ],
)
def test_a_beyond_on_a_sheet_is_blamed_on_the_character(operation, fields, field):
    error = refusal(f"nth.{operation}", **fields)
    assert (error.code, error.field) == ("RULE_VIOLATION", field)


def test_beyond_is_never_worn_down():
    assert nth("damage", current="Beyond", damage=9000)["remaining"]["name"] == "Beyond"
    assert nth("damage", current=5, armor="Beyond", damage=9000)["taken"] == 0
