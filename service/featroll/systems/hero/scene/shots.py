"""Making an attack: declaring it, the target's chance to abort, and the roll."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from featroll.core.judge import Judge
from featroll.scenes.prompts import Decision, Move, PromptKind
from featroll.systems.hero.checks import Check
from featroll.systems.hero.combat.combat_values import Stance, attack_values, range_modifier
from featroll.systems.hero.combat.reach import check_reach
from featroll.systems.hero.figures import METERS_PER_INCH
from featroll.systems.hero.mental.minds import to_reach
from featroll.systems.hero.results import with_modifier
from featroll.systems.hero.scene.actions import pay
from featroll.systems.hero.scene.attacks import AnyAttack, Situation
from featroll.systems.hero.scene.holding_back import DiceUsed
from featroll.systems.hero.scene.kits import Contender
from featroll.systems.hero.scene.states import Aborted, Controlled, Dodging


class Shot(NamedTuple):
    """An attack on a foe, with the range and the Judge's changes to OCV and to DCV."""

    attack: AnyAttack
    user: Contender
    foe: Contender
    ocv_modifier: int = 0
    dcv_modifier: int = 0
    inches: float = 0

    def check(self, judge: Judge, stance: Stance) -> Check:
        """With no notes to take, the same figures are worked out only once."""
        user, foe = self.user.kit, self.foe.kit
        if judge.takes_notes or self.ocv_modifier or self.dcv_modifier or self.inches:
            return self._work_out(judge, stance)
        key = (Check, user.ecv, foe.ecv) if self.attack.mental else (Check, user.ocv, foe.dcv, stance)
        return user.powers.keep(key, lambda: self._work_out(judge, stance))

    def _work_out(self, judge: Judge, stance: Stance) -> Check:
        user, foe = self.user.kit, self.foe.kit
        if self.attack.mental:
            return to_reach(judge, user.ecv + self.ocv_modifier, foe.ecv)
        ocv, dcv = user.ocv + self.ocv_modifier, foe.dcv + self.dcv_modifier
        return attack_values(judge, ocv, dcv, stance, self.inches).check

    def afresh(self) -> "Shot | None":
        """The shot as it was declared, after a prompt. None if the Judge has taken its power or its END away."""
        user, foe, plan = self.user.afresh(), self.foe.afresh(), self.attack.plan
        armed = plan.weapon is None or plan.weapon in user.hero.sheet.powers
        can_be_made = armed and plan.end <= user.spare_end and self.attack.reaches(user, foe)
        return self._replace(user=user, foe=foe) if can_be_made else None


def declare(user: Contender, foe: Contender, attack: AnyAttack, decision: Decision[Any]) -> Shot:
    if given := decision.given(DiceUsed):
        attack = attack.as_chosen(user.spare_end, given)
    if not isinstance(given, Situation):
        return Shot(attack, user, foe, decision.shift)
    inches = given.range_inches or 0
    check_reach(user.hero, attack.plan.weapon, inches, "input.rangeInches")
    return Shot(attack, user, foe, decision.shift, given.dcv_modifier, inches)


def make_attack(shot: Shot) -> bool:
    """False if it could not be made after all."""
    if not shot.foe.fighter.auto and not shot.attack.mental and _may_abort(shot.foe):
        _offer_abort(shot)
        if (fresh := shot.afresh()) is None:
            shot.user.tell(
                "pass", "{} can no longer attack with {}.", shot.user.name, shot.attack.label, target=shot.foe
            )
            return False
        shot = fresh
    attack, user, foe, fight = shot.attack, shot.user, shot.foe, shot.user.fight
    pay(user, attack.plan.end)
    judge = fight.rolling(user.fighter)
    roll = shot.check(judge, foe.stance).roll(judge, "attack roll")
    if fight.narrated:
        shift = with_modifier(shot.ocv_modifier + range_modifier(fight.silent_judge, shot.inches))
        user.tell(
            "attack",
            "{} attacks {} with {}{}, for {:,} END: {}. {}.",
            user.name,
            foe.name,
            attack.label,
            shift,
            attack.plan.end,
            roll,
            "Hit" if roll.success else "Miss",
            target=foe,
            success=roll.success,
            power=attack.power,
            distance=shot.inches * METERS_PER_INCH or None,
        )
    if roll.success:
        attack.hit(user, foe)
        foe.reel()
    return True


def _may_abort(foe: Contender) -> bool:
    """Nobody aborts in a Segment in which they have already had a Phase."""
    fighter, position = foe.fighter, foe.fight.position
    if foe.condition or not foe.kit.phases or fighter.has(Aborted, Dodging, Controlled):
        return False
    return (fighter.id, foe.fight.turn.number) not in position.order[: position.index]


def _offer_abort(shot: Shot) -> None:
    user, foe = shot.user, shot.foe
    question = f"{user.name} attacks {foe.name} with {shot.attack.label}. Does {foe.name} abort to Dodge?"
    if foe.fight.ask(foe.fighter, PromptKind.REACTION, question, _reactions(shot)).move.value:
        foe.fighter.gain(Dodging())
        foe.fighter.gain(Aborted())
        foe.tell("dodge", "{} aborts their next Phase to Dodge.", foe.name, target=user, states=[Dodging, Aborted])


def _reactions(declared: Shot) -> Iterator[Move[bool]]:
    if (shot := declared.afresh()) is None or not _may_abort(shot.foe):
        yield Move("pass", "", "pass", False)  # the only move, so nobody is asked
        return
    judge, stance = shot.foe.fight.silent_judge, shot.foe.stance
    standing, dodging = (1 - shot.check(judge, each).odds for each in (stance, stance._replace(dodging=True)))
    yield Move("pass", "Keep the next Phase", "pass", False, chance=standing)
    yield Move("dodge", "Abort the next Phase to Dodge", "dodge", True, chance=dodging)
