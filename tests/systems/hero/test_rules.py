"""The rules can be called on their own values, with no input model and no document."""

from featroll.systems.hero.checks import to_hit
from featroll.systems.hero.combat.blows import Blow, land
from featroll.systems.hero.combat.defenses import guard
from featroll.systems.hero.combat.harm import Victim
from featroll.systems.hero.combat.knockback import footing
from featroll.systems.hero.dice import DiceCode
from featroll.systems.hero.endurance.recoveries import take_recoveries
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.mental.minds import breakout_check
from featroll.systems.hero.sheet import Sheet
from tests.support.judges import judge_with


def test_an_attack_from_the_roll_to_the_knockback():
    judge = judge_with(4, 4, 5, 6, 6, 5, 3, 1, 2)
    assert to_hit(judge, 8, 6).roll(judge, "attack roll") == (13, 13, True)
    hit = land(
        judge,
        Blow(DiceCode(4)).roll(judge),
        guard(judge, 4),
        Victim.bare(judge, 15, 30),
        footing(judge, 0, killing=False),
    )
    assert (hit.stun_taken, hit.body_taken, hit.knockback) == (16, 2, 3)
    assert (hit.harm.stunned, hit.harm.stun_left) == (True, 14)


def test_a_breakout_roll():
    judge = judge_with(4, 4, 4)
    assert breakout_check(judge, 15, 7).roll(judge, "breakout roll") == (12, 11, False)


def test_a_recovery():
    judge = judge_with()
    stun, end, after = take_recoveries(judge, Hero(judge, Sheet(name="Vesper", stun_taken=9, end_spent=3)))
    assert (stun, end, after.stun_left, after.end_left) == (4, 3, 15, 20)
