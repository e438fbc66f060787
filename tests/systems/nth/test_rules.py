"""The rules, called as other rules call them: with no input model and no document."""

from featroll.systems.nth.combat.blows import Tactics, land, plan_attack
from featroll.systems.nth.combat.weapons import Weapon
from featroll.systems.nth.feats.actor import Actor
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.injury.checks import line_up_check, suffer
from featroll.systems.nth.injury.harm import Guard
from featroll.systems.nth.injury.recovery import Care, rest
from featroll.systems.nth.injury.tracks import SIDES, Track
from featroll.systems.nth.ranks import RANKS
from featroll.systems.nth.sheet import Sheet
from tests.support.judges import judge_with

GOOD, POOR, BODY = RANKS.parse("Good"), RANKS.parse("Poor"), SIDES[Track.HEALTH]
SLAG = Sheet(name="Slag", attributes={"endurance": "Good"}, health=60)


def test_an_attack():
    judge = judge_with(71)  # the lowest Yellow at +2CS
    plan = plan_attack(judge, Weapon(), RANKS.parse("Remarkable"), Tactics(set_panels=2), lambda _: (Actor(GOOD), GOOD))
    feat = plan.attacker.line_up(judge, plan.intensity, Action.ATTACK).roll(judge)
    landing = land(judge, feat, SLAG, plan.damage.number, Guard(POOR))
    assert landing.injury.sheet.health.number == 60 - (40 - 15)
    assert (landing.extras, landing.extra_count) == (["STUN", "SLAM", "KILL"], 1)


def test_a_check():
    judge = judge_with(50)  # White at No Shift, which costs two ranks
    feat = line_up_check(judge, Actor(GOOD), Action.KILL, POOR, actions_taken=2).roll(judge)
    check = suffer(judge, SLAG, BODY, Action.KILL, feat)
    assert (check.dying, check.sheet.attributes.endurance, check.sheet.conditions) == (True, POOR, ["DYING"])


def test_a_recovery():
    sheet, feats = rest(judge_with(), SLAG.with_score("health", POOR), 600, Care())
    assert (feats, sheet.health.number) == ([], 15 + 25)
