"""A combatant's Phase, the end of a Segment, and the end of a Turn."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from featroll.scenes.fighters import Footing
from featroll.scenes.ground.perils import fall
from featroll.scenes.ground.turns import ask_action
from featroll.scenes.prompts import Move
from featroll.scenes.words import Secret
from featroll.systems.hero.endurance.recoveries import came_round, recover_from_stunned, recovers_in_phases
from featroll.systems.hero.hero import Condition
from featroll.systems.hero.injury.wounds import TurnEnd, after_segment_12, bleed
from featroll.systems.hero.scene import moves
from featroll.systems.hero.scene.actions import drop_unaffordable, pay, recover, switch_off
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.minds import try_breakout
from featroll.systems.hero.scene.options import Options
from featroll.systems.hero.scene.policy import suggested
from featroll.systems.hero.scene.states import (
    MIND_HOLDS,
    Aborted,
    Awed,
    Blocking,
    Controlled,
    Cowed,
    Deflecting,
    Dodging,
    Entangled,
    Flashed,
    Guarding,
    HalfPhase,
    Hesitating,
    Located,
    Prone,
    Recovering,
    Rushing,
    Stunned,
)
from featroll.systems.hero.scene.ties import let_go, tidy

_UNTIL_THEIR_PHASE = (Dodging, Guarding, Deflecting, Blocking, Rushing, Located, HalfPhase)
_KEEP_A_HOLD = ("squeeze", "throw", "turnOn", "turnOff", "presence")


def begin_phase(user: Contender) -> None:
    """Lower their guard, try to break out of a Mental Power, and stand up."""
    fighter = user.fighter
    if fighter.state(Aborted):
        return
    user.shake_off(*_UNTIL_THEIR_PHASE)
    if user.standing and fighter.has(*MIND_HOLDS):
        try_breakout(user)
    if not can_act(user):
        return
    if fighter.state(Hesitating):
        user.shake_off(Hesitating)
        fighter.gain(HalfPhase())
    if fighter.state(Prone) and not user.is_kept(Prone) and not fighter.has(Entangled):
        fighter.lose(Prone)
        user.tell("stand", "{} {}.", user.name, "stands up" if fighter.footing is Footing.FIRM else "rights themselves")
        if user.fight.position.mapped:  # with no map, the half Phase that it takes costs them nothing
            fighter.gain(HalfPhase())


def can_act(user: Contender) -> bool:
    return not user.condition and not user.fighter.has(Aborted, Controlled, Awed, Cowed)


def take_phase(user: Contender) -> None:
    fight, fighter = user.fight, user.fighter
    drop_unaffordable(user)
    if not can_act(user):
        _lose_phase(user)
        return
    question = "" if fight.is_auto(fighter) else f"Segment {fight.turn.number}: what does {user.name} do?"
    switched: list[str] = []
    while True:
        decision = ask_action(user.ground, fighter, question, lambda: _offered(user, switched))
        if decision is None:
            _after_ready_made(user.afresh())
            return
        if decision.move.action not in _KEEP_A_HOLD or decision.move.thing:
            let_go(user.afresh())
        # Switching a power takes no time, but leaving Growth takes STUN and BODY with it.
        if not decision.move.value(decision) or user.afresh().condition:
            return


def _offered(user: Contender, switched: list[str]) -> Iterator[Move[Any]]:
    tidy(user.fight)  # the Judge may have moved someone out of Darkness, or felled a holder
    can = Options(user.afresh(), switched)
    yield suggested(can)
    if can.fight.over:
        yield from can.first_aid()
        yield from (moves.mend(can.user, *each) for each in can.healings())
        yield moves.do_nothing(can.user)
    else:
        yield from can.all()


def _after_ready_made(user: Contender) -> None:
    """A Phase that is only put off is paid for when it comes."""
    if not user.is_waiting:
        let_go(user)
        pay(user)


def _lose_phase(user: Contender) -> None:
    fight, fighter = user.fight, user.fighter
    aborted, hold, awed = fighter.state(Aborted), fighter.state(Controlled), fighter.has(Awed, Cowed)
    user.shake_off(Aborted, Awed, Cowed)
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
        user.tell("pass", "{} is {}, and does nothing.", user.name, "shaken" if awed else "held by a Mental Power")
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


def pass_time(user: Contender, segments: int, falls: int) -> None:
    """Let a Flash wear off through some Segments, and a fall go on through `falls` of them."""
    fighter = user.fighter
    if fighter.states and (flash := fighter.state(Flashed)) and flash.last_round is None:
        fighter.lose(Flashed)
        if flash.segments > segments:
            fighter.gain(replace(flash, segments=flash.segments - segments))
        elif user.standing:
            user.tell("recover", "{} can see again.", user.name)
    for _ in range(falls):
        if fighter.footing is not Footing.FALLING:
            break
        fall(user.ground, fighter)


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
        action, change = "bleed" if turn.body_lost else "recover", came_round(before, turn.hero)
        figures = turn.in_words(before).removesuffix(change)
        if turn.body_lost or turn.hero.condition is not before.condition:
            seen = "bleeds" if turn.body_lost else "worsens" if turn.hero.senseless else "comes round"
            worse = change if turn.hero.condition else ""
            user.tell(action, "After Segment 12, {} {}{}{}.", user.name, seen, worse, Secret(" ({})", figures))
        elif turn.stun or before.sheet.adjustments:
            user.tell(action, "After Segment 12, {} takes a Recovery{}.", user.name, Secret(" ({}{})", figures, change))
    if user.condition:  # fading or bleeding may have felled them
        end_segment(user)
