"""What each kind of power, weapon and talent does in the single operations, worked out by hand from the tables."""

import pytest

from tests.support.calls import call, refusal
from tests.systems.faserip.people import again, next_calls, someone

# Green, Yellow and Red start at 46, 76 and 98 on Good; 41, 71 and 95 on Excellent; and 36, 66 and 95 on Remarkable.
# `someone` has Excellent Fighting, Remarkable Agility and Endurance, Typical Strength, Good Psyche, and 86 Health.


def having(*powers, **fields):
    listed = [{"name": each[0], "rank": each[1]} if isinstance(each, tuple) else each for each in powers]
    return someone(powers=listed, **fields)


def column(attacker, **fields):
    return call("faserip.attackOdds", attacker=attacker, **fields)["rank"]["name"]


@pytest.mark.parametrize(
    ("powers", "harm", "taken"),
    [
        ([("Resistance to Fire", "Rm")], {"damageType": "fire"}, 30),
        ([("Resistance to Fire", "Rm")], {"damageType": "cold"}, 60),
        ([("Resistance to Fire", "Rm")], {}, 60),
        ([("Resistance to Fire", "Rm"), ("Body Armor", "Rm")], {"damageType": "fire"}, 20),
        ([{"name": "Invulnerability to Cold"}], {"damageType": "frost"}, 0),
        ([("Invulnerability to Cold", "Rm")], {"damageType": "frost"}, 30),
        ([("True Invulnerability", "Am")], {"cause": "EDGED"}, 10),
        ([("True Invulnerability", "Am")], {"damageType": "magic"}, 60),
        ([("Body Armor", "Am")], {"damageType": "toxin"}, 60),
        ([("Energy Reflection", "Gd")], {"cause": "ENERGY"}, 0),
    ],
)
def test_what_gets_through(powers, harm, taken):
    assert call("faserip.damage", character=having(*powers), damage=60, **harm)["taken"] == taken


def test_a_power_has_its_own_damage_type():
    fields = {"attacker": having(("Fire Generation", "Am")), "power": "Fire Generation"}
    wound = call("faserip.attackOdds", **fields, target=having(("Resistance to Heat", "Ex")))["wound"]
    assert wound["taken"] == 30


@pytest.mark.parametrize(
    ("damage", "earlier", "taken", "breached"), [(75, 0, 0, False), (76, 0, 1, True), (40, 50, 15, True)]
)
def test_a_force_field_holds_its_number_in_a_round(damage, earlier, taken, breached):
    shielded = having(("Force Field", "Mn"))
    result = call("faserip.damage", character=shielded, damage=damage, cause="ENERGY", fieldDamage=earlier)
    assert (result["taken"], result["breached"]) == (taken, breached)


def test_absorbed_health_stands_above_the_full_value_and_fades():
    sponge = having({"name": "Absorption", "rank": 48, "damageType": "electricity"}, health=100)
    struck = call("faserip.damage", character=sponge, damage=48, damageType="lightning")
    assert (struck["remaining"], struck["character"]["status"]["meters"][0]["full"]) == (148, 100)
    twice = call("faserip.damage", character=again(struck["character"]), damage=60, damageType="lightning")
    assert (twice["remaining"], twice["returnable"]) == (136, 12)
    rests = [call("faserip.heal", character=again(twice["character"]), rounds=rounds)["health"] for rounds in (9, 10)]
    assert rests == [136, 100]


def test_a_paralyzing_touch_is_a_hit_and_then_a_save():
    fields = {"attacker": having(("Paralyzing Touch", "Rm")), "power": "Paralyzing Touch", "target": someone("Bob")}
    assert call("faserip.attack", **fields, rolls=[40])["save"] is None
    assert call("faserip.attack", **fields, rolls=[99, 66])["target"]["status"]["canAct"]
    result = call("faserip.attack", **fields, rolls=[41, 65, 4])
    assert (result["wound"]["taken"], result["effects"][0]["rounds"], next_calls(result)) == (0, 4, ["heal"])
    rested = [call("faserip.heal", character=again(result["target"]), rounds=rounds) for rounds in (3, 4)]
    assert [each["character"]["status"]["canAct"] for each in rested] == [False, True]


@pytest.mark.parametrize(
    ("power", "target", "saves_on"),
    [
        ("Psionic Attack", someone(), "Good"),
        ("Psionic Attack", having(("Psi-Screen", "In")), "Incredible"),
        ("Psionic Attack", having(("Force Field", "Ex")), "Excellent"),
        ("Psionic Attack", having(("Telepathy", "Am")), "Amazing"),
        ("Mind Control", having(("Force Field", "Ex")), "Good"),
        ("Mind Control", someone(talents=[{"name": "Resist Domination"}]), "Excellent"),
        ("Emotion Control", having(("Resistance to Emotion Attacks", "Mn")), "Monstrous"),
        ("Poison", having(("Resistance to Toxins", "Am")), "Amazing"),
    ],
)
def test_what_makes_the_save(power, target, saves_on):
    odds = call("faserip.attackOdds", attacker=having((power, "Rm")), power=power, target=target)
    assert odds["save"]["rank"]["name"] == saves_on


@pytest.mark.parametrize(
    ("power", "guard", "spared"),
    [
        ("Paralyzing Touch", ("Force Field", "Rm"), True),
        ("Paralyzing Touch", ("Force Field", "Ex"), False),
        ("Pheromones", ("Force Field", "Fe"), True),
        ("Light Manipulation", ("Protected Senses", "In"), True),
        ("Light Manipulation", ("Protected Senses", "Rm"), False),
    ],
)
def test_what_needs_no_save(power, guard, spared):
    odds = call("faserip.attackOdds", attacker=having((power, "Rm")), power=power, target=having(guard))
    assert odds["save"]["automatic"] is spared


def test_any_force_field_keeps_acid_off():
    fields = {"attacker": having(("Corrosive Missile", "Am")), "power": "Corrosive Missile"}
    assert call("faserip.attackOdds", **fields, target=having(("Force Field", "Fe")))["wound"]["taken"] == 0


def test_mind_control_takes_no_roll_to_hit_and_reaches_one_area():
    fields = {"attacker": having(("Mind Control", "Am")), "power": "Mind Control", "target": someone("Bob")}
    result = call("faserip.attack", **fields, rolls=[97], distance="1 area")
    assert (result["hit"], result["effects"][0]["inflicted"], result["dice"]["unused"]) == (True, "CONTROLLED", [])
    assert refusal("faserip.attack", **fields, distance="2 areas").field == "distance"
    assert refusal("faserip.attack", **fields, damage=5).field == "damage"


def test_a_snare_is_broken_by_strength():
    result = call("faserip.attack", attacker=having(("Webbing", "In")), power="Webbing", target=someone(), rolls=[36])
    assert result["effects"][0]["condition"] == "HELD"
    assert result["followUps"][0]["input"] == {"ability": "strength", "intensity": "Incredible (40)"}


def test_a_drain_moves_no_more_than_the_target_has():
    leech = having(("Health-Drain Touch", "Am"), health=10, base={"health": 86})
    target = having(("Body Armor", "Am"), health=30)
    result = call("faserip.attack", attacker=leech, power="Health-Drain Touch", target=target, rolls=[41])
    assert (result["attacker"]["sheet"]["health"], result["target"]["sheet"]["health"]) == (40, 0)


def test_acid_burns_for_two_more_rounds():
    result = call("faserip.attack", attacker=having(("Acid Spray", "Am")), power="Acid Spray", rolls=[36])
    assert [step["input"]["damage"] for step in result["followUps"]] == [30, 10]


@pytest.mark.parametrize(
    ("mine", "theirs", "rank"),
    [
        ("Invisibility", None, "Incredible"),
        (None, "Invisibility", "Feeble"),
        (None, "Growth", "Incredible"),
        ("Shrinking", None, "Incredible"),
        (None, "Shrinking", "Typical"),
        ("Shrinking", "Shrinking", "Excellent"),
    ],
)
def test_what_is_switched_on_shifts_the_attack(mine, theirs, rank):
    both = having(("Invisibility", "Gd"), ("Growth", "Am"), ("Shrinking", "Am"))
    assert column(both, target=both, using=[mine] * bool(mine), targetUsing=[theirs] * bool(theirs)) == rank


def test_growth_is_strength_and_phasing_is_no_blow_either_way():
    both = having(("Growth", "Am"), ("Phasing", "Gd"), ("Tracking", "Gd"))
    assert call("faserip.attackOdds", attacker=both, using=["growth"])["wound"]["dealt"] == 50
    assert call("faserip.attackOdds", attacker=both, target=both, targetUsing=["Phasing"])["wound"]["taken"] == 0
    assert refusal("faserip.attack", attacker=both, using=["Phasing"]).code == "RULE_VIOLATION"
    assert refusal("faserip.attack", attacker=both, using=["Tracking"]).field == "using.0"


def test_luck_reads_the_higher_die_as_the_tens():
    lucky = having(("Probability Manipulation", "Gd"))
    hits = sum(int("".join(sorted(f"{roll:02}", reverse=True))) >= 41 for roll in range(1, 100)) + 1
    assert call("faserip.attackOdds", attacker=lucky)["odds"]["success"] == hits / 100
    assert call("faserip.attack", attacker=lucky, rolls=[17])["feat"]["color"] == "YELLOW"


def test_extra_attacks_and_combat_sense_stand_in():
    quick = having(("Extra Attacks", "In"), ("Combat Sense", "Am"))
    tries = [call("faserip.multipleAttacks", attacker=quick, rolls=[roll]) for roll in (31, 30)]
    assert [(each["attacks"], each["columnShift"]) for each in tries] == [(2, -1), (1, 0)]
    assert call("faserip.dodge", character=quick, rolls=[1])["feat"]["rank"]["name"] == "Amazing"
    assert call("faserip.initiative", combatants=[{"character": quick}], rolls=[5])["order"][0]["total"] == 9


@pytest.mark.parametrize(
    ("powers", "time", "health"),
    [([("Regeneration", "Ty")], 25, 70), ([("Solar Regeneration", "In")], 199, 50), ([], 25, 10)],
)
def test_healing_by_a_power(powers, time, health):
    patient = having(*powers, health=10, base={"health": 86})
    assert call("faserip.heal", character=patient, rounds=time)["health"] == health


def test_recovery_gives_a_rank_a_day_and_immortality_stops_at_shift_0():
    weak = having(("Recovery", "Gd"), base={"endurance": "Am"})
    assert call("faserip.heal", character=weak, days=1)["endurance"]["name"] == "Incredible"
    undying = having({"name": "Immortality"}, abilities={"endurance": "Shift 0"}, conditions=["DYING"])
    spared = call("faserip.loseEndurance", character=undying, rolls=[3])["character"]
    assert (spared["status"]["condition"], spared["sheet"]["karma"]) == ("UNCONSCIOUS", 0)


@pytest.mark.parametrize(("roll", "karma", "healed", "left"), [(36, 300, 40, 300), (35, 300, 40, 260), (35, 5, 5, 0)])
def test_healing_another_costs_karma_on_a_failure(roll, karma, healed, left):
    patient = someone("Bob", health=0, base={"health": 86})
    result = call("faserip.healOther", character=having(("Healing", "In"), karma=karma), target=patient, rolls=[roll])
    assert (result["healed"], result["character"]["sheet"]["karma"]) == (healed, left)
    assert result["target"]["status"]["canAct"]


@pytest.mark.parametrize(
    ("tries", "needed", "karma"),
    [(0, "RED", 200), (1, "YELLOW", 200), (3, "YELLOW", 200), (4, "GREEN", 200), (10, "GREEN", 200), (11, None, 300)],
)
def test_a_stunt_gets_easier(tries, needed, karma):
    stunt = {"power": "Telekinesis", "stunt": "Telekinetic bolt"}
    mover = having({"name": "Telekinesis", "rank": "Am", "stunts": [{"name": "Telekinetic bolt", "tries": tries}]})
    result = call("faserip.powerStunt", character=mover, **stunt, seed="s")
    sheet = result["character"]["sheet"]
    assert (result["needed"], sheet["karma"]) == (needed, karma)
    assert sheet["powers"][0]["stunts"][0]["tries"] == min(tries + 1, 11)
    assert call("faserip.attackOdds", attacker=mover, **stunt)["wound"]["dealt"] == 40


ARSENAL = [{"name": name} for name in ("Rifle", "Bow", "Sword", "Katana", "Club", "Knife")]


@pytest.mark.parametrize(
    ("talents", "attack", "rank"),
    [
        ([], {"weapon": "Rifle", "distance": "5 areas"}, "Poor"),
        (["Guns"], {"weapon": "Rifle"}, "Incredible"),
        (["Guns", "Marksman"], {"weapon": "Rifle", "distance": "5 areas"}, "Incredible"),
        (["Guns"], {"weapon": "Bow"}, "Excellent"),
        (["Bows"], {"weapon": "Bow"}, "Incredible"),
        (["Sharp Weapons", "Weapons Master"], {"weapon": "Sword"}, "Remarkable"),
        (["Sharp Weapons"], {"power": "Claws"}, "Excellent"),
        (["Weapons Specialist (Sword)", "Sharp Weapons"], {"weapon": "Sword"}, "Incredible"),
        (["Weapons Specialist (Sword)"], {"weapon": "Knife"}, "Excellent"),
        (["Oriental Weapons"], {"weapon": "Katana"}, "Remarkable"),
        (["Oriental Weapons"], {"weapon": "Sword"}, "Excellent"),
        (["Thrown Weapons"], {"weapon": "Knife", "action": "THROWING_EDGED"}, "Incredible"),
        (["Martial Arts B"], {"weapon": "Club"}, "Excellent"),
        (["Blunt Weapons"], {}, "Excellent"),
        (["All Martial Arts", "Martial Arts B"], {}, "Remarkable"),
    ],
)
def test_weapons_and_their_talents(talents, attack, rank):
    fighter = having(("Claws", "Gd"), weapons=ARSENAL, talents=[{"name": name} for name in talents])
    assert column(fighter, **attack) == rank


def test_a_weapons_range_is_a_hard_limit():
    fields = {"attacker": someone(weapons=ARSENAL), "weapon": "rifle"}
    assert call("faserip.attackOdds", **fields, distance="10 areas")["wound"]["dealt"] == 10
    assert refusal("faserip.attack", **fields, distance="11 areas").field == "distance"
    assert refusal("faserip.attack", **fields | {"weapon": "Rifel"}).suggestions == ["Rifle"]


def test_the_martial_arts():
    master = someone(talents=[{"name": "All Martial Arts"}, {"name": "Wrestling"}])
    hold = call("faserip.grapple", character=master, rolls=[99])
    assert (hold["feat"]["rank"]["name"], hold["followUps"][0]["input"]["damage"]) == ("Remarkable", 10)
    assert call("faserip.initiative", combatants=[{"character": master}], rolls=[5])["order"][0]["total"] == 6
    for guard, checks in (("Body Armor", True), ("Force Field", False)):
        result = call("faserip.attack", attacker=master, target=having((guard, "Am")), rolls=[99, 99])
        assert (result["wound"]["taken"], result["check"] is not None) == (0, checks)
