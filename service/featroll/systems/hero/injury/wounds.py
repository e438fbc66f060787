"""What time and care do to the injured."""

from typing import NamedTuple

from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.text import counted
from featroll.mechanics.figures import look_up
from featroll.systems.hero.adjustments.fading import faded
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.checks import Check, check_against
from featroll.systems.hero.endurance.recoveries import came_round, recovers_each_turn, take_recoveries
from featroll.systems.hero.figures import INJURY, SECONDS_PER_TURN
from featroll.systems.hero.hero import Hero

MOST_DAYS = 100_000
_SECONDS_PER_DAY = 86_400


class TurnEnd(NamedTuple):
    """The STUN and END that came back, the BODY that was lost, and the character afterward."""

    stun: int
    end: int
    body_lost: int
    hero: Hero

    def in_words(self, before: Hero) -> str:
        back = [f"{points:,} {name}" for points, name in ((self.stun, "STUN"), (self.end, "END")) if points]
        words = [f"gets back {' and '.join(back)}"] if back else []
        if before.sheet.adjustments:
            left = sum(abs(each.points) for each in self.hero.sheet.adjustments)
            words.append(f"has {counted(left, 'point')} of adjustments left to fade")
        if self.body_lost:
            words.append(f"bleeds {self.body_lost:,} BODY to {self.hero.body_left:,}")
        return (", and ".join(words) or "gets nothing back") + came_round(before, self.hero)


def after_segment_12(judge: Judge, hero: Hero) -> TurnEnd:
    """A living character's free Recovery, then the fading of their adjustments, and then their bleeding."""
    if recovers_each_turn(judge, hero):
        stun, end, hero = take_recoveries(judge, hero)
    else:
        judge.note("At {:,} STUN, {} gets no Recovery.", hero.stun_left, hero.name)
        stun = end = 0
    if hero.sheet.adjustments:
        hero = hero.but(adjustments=faded(judge, hero.sheet.adjustments, SECONDS_PER_TURN))
    return TurnEnd(stun, end, *bleed(judge, hero))


def bleed(judge: Judge, hero: Hero) -> tuple[int, Hero]:
    """The BODY that a Turn costs someone who is dying, and the character afterward."""
    if not hero.dying:
        return 0, hero
    lost = look_up(judge, INJURY, "bodyLostPerTurn")
    judge.note("{} is dying, and loses {:,} BODY.", hero.name, lost)
    return lost, hero.with_points(body_taken=hero.sheet.body_taken + lost)


def own_paramedics(judge: Judge, medic: Hero | None) -> int:
    return (medic and medic.sheet.paramedics) or look_up(judge, INJURY, "everymanParamedics")


def paramedics_check(judge: Judge, patient: Hero, skill: int, modifier: int = 0) -> Check:
    penalty = -patient.body_left // look_up(judge, INJURY, "bodyPerParamedicsPenalty")
    judge.note(
        "Paramedics is {} or less, with {:+} for {:,} BODY and {:+} besides.",
        skill,
        -penalty,
        patient.body_left,
        modifier,
    )
    return check_against(judge, skill - penalty + modifier)


def days_to_heal(judge: Judge, hero: Hero) -> int:
    """The rest that is enough to heal all their BODY, for someone who has any REC."""
    days = -(-hero.sheet.body_taken * look_up(judge, INJURY, "daysToHealRec") // hero.unadjusted(Characteristic.REC))
    return min(days, MOST_DAYS)


def rest(judge: Judge, hero: Hero, days: int) -> Hero:
    """A character after whole days of rest. They heal by their unadjusted REC, so a rest may be split at will."""
    sheet = hero.sheet
    hero.check_alive()
    if hero.dying:
        raise RuleViolation(f"{hero.name} is dying, and cannot rest until `stabilize` stops the bleeding.", hero.at)
    unaided = hero.but(adjustments=[])
    if unaided.dying or unaided.dead:
        raise RuleViolation(f"Only an adjustment keeps {hero.name} from dying. Let it `fade` first.", hero.at)
    wounds, rested = sheet.body_taken, 0
    if wounds:
        rec, month = hero.unadjusted(Characteristic.REC), look_up(judge, INJURY, "daysToHealRec")
        judge.note(
            "{} heals {:,} BODY in {} days, and had rested {}.",
            hero.name,
            rec,
            month,
            counted(sheet.days_healing, "day"),
        )
        rested = sheet.days_healing + days
        wounds = max(wounds - (rec * rested // month - rec * sheet.days_healing // month), 0)
        rested = rested % month if wounds else 0
    judge.note("A day is long enough to get back all STUN and END.")
    return hero.but(
        stun_taken=0,
        end_spent=0,
        stunned=False,
        body_taken=wounds,
        days_healing=rested,
        healed_today=None,
        stabilized=sheet.stabilized and wounds > 0,
        adjustments=faded(judge, sheet.adjustments, days * _SECONDS_PER_DAY),
    )
