"""A combatant's Phase, the end of a Segment, and the end of a Turn."""

from featroll.scenes.prompts import PromptKind
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.endurance.recoveries import recover_from_stunned, recovers_in_phases
from featroll.systems.hero.hero import Condition
from featroll.systems.hero.injury.wounds import TurnEnd, after_segment_12, bleed
from featroll.systems.hero.mental.minds import breakout_check
from featroll.systems.hero.scene.actions import drop_unaffordable, pay, recover, switch_off
from featroll.systems.hero.scene.kits import Contender
from featroll.systems.hero.scene.options import options
from featroll.systems.hero.scene.states import Aborted, Controlled, Dodging, Prone, Recovering, Stunned


def begin_phase(user: Contender) -> None:
    """Lower a Dodge, try to break out of a Mental Power, and stand up."""
    fighter = user.fighter
    if fighter.state(Aborted):
        return
    user.shake_off(Dodging)
    if user.standing and (hold := fighter.state(Controlled)) and hold.last_round is None:
        judge = user.fight.rolling(fighter)
        roll = breakout_check(judge, user.hero.value(Characteristic.EGO), hold.margin).roll(judge, "breakout roll")
        if roll.success:
            fighter.lose(Controlled)
        outcome = "Breaks out" if roll.success else "Still held"
        user.tell("breakout", "{}'s breakout roll: {}. {}.", user.name, roll, outcome, success=roll.success)
    if fighter.state(Prone) and can_act(user) and not user.is_kept(Prone):
        fighter.lose(Prone)
        user.tell("stand", "{} stands up.", user.name)


def can_act(user: Contender) -> bool:
    fighter = user.fighter
    return not user.condition and not fighter.has(Aborted, Controlled)


def take_phase(user: Contender) -> None:
    fight, fighter = user.fight, user.fighter
    drop_unaffordable(user)
    if not can_act(user):
        _lose_phase(user)
        return
    question = "" if fighter.auto else f"Segment {fight.turn.number}: what does {user.name} do?"
    switched: list[str] = []
    while True:
        decision = fight.ask(fighter, PromptKind.ACTION, question, options(user, switched))
        # Switching a power takes no time, but leaving Growth takes STUN and BODY with it.
        if not decision.move.value(decision) or user.afresh().condition:
            return


def _lose_phase(user: Contender) -> None:
    fight, fighter = user.fight, user.fighter
    aborted, hold = fighter.state(Aborted), fighter.state(Controlled)
    user.shake_off(Aborted)
    if hold and hold.last_round:
        user.shake_off(Controlled)
    if not user.standing:
        if user.condition is Condition.KNOCKED_OUT and not fight.over and recovers_in_phases(fight.judge, user.hero):
            if user.hero.sheet.stunned:
                _clear_head(user)
            else:
                recover(user)
        return
    if aborted:
        user.tell("pass", "{} has already spent this Phase, by aborting it.", user.name)
    elif user.condition:
        _clear_head(user)
    else:
        user.tell("pass", "{} is held by a Mental Power, and does nothing.", user.name)
    pay(user)


def _clear_head(user: Contender) -> None:
    if user.is_kept(Stunned):
        user.tell("pass", "{} is still Stunned.", user.name)
        return
    user.become(recover_from_stunned(user.fight.judge, user.hero))
    user.tell("recover", "{} spends the Phase recovering from being Stunned.", user.name)


def end_segment(user: Contender) -> None:
    user.shake_off(Recovering)
    # Leaving Growth can knock them out, which stops more powers.
    while user.kit.tiring and (user.condition or user.hero.end_left <= 0) and (stopping := user.hero.stopping()):
        switch_off(user, stopping, f"on being {user.condition.in_words}" if user.condition else "for want of END")


def end_turn(user: Contender) -> None:
    fight, before = user.fight, user.hero
    if user.condition is Condition.DEAD:
        return
    # Once the fight is won the fallen stay down, whatever a Recovery or fading would do.
    if fight.over and not user.standing:
        turn = TurnEnd(0, 0, *bleed(fight.judge, before))
    else:
        turn = after_segment_12(fight.judge, before)
    user.become(turn.hero)
    if fight.narrated and turn.hero.sheet != before.sheet:
        user.tell(
            "bleed" if turn.body_lost else "recover", "After Segment 12, {} {}.", user.name, turn.in_words(before)
        )
    if user.condition:  # fading or bleeding may have felled them
        end_segment(user)
