"""What a fighter's states do to their ranks and FEATs."""

from typing import cast

from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Fighter, Footing
from featroll.scenes.ground.rules import Ground
from featroll.scenes.rules import RuledFight
from featroll.scenes.states import State
from featroll.systems.nth.combat.contest import defends_at_useless
from featroll.systems.nth.combat.holds import Hold
from featroll.systems.nth.feats.attempt import Feat, Shifts
from featroll.systems.nth.feats.results import ShiftTarget
from featroll.systems.nth.ranks import RANKS, TYPICAL, USELESS, Rank
from featroll.systems.nth.scene.states import (
    LOSES_PANELS,
    PUSHED,
    Dodging,
    Exposed,
    ExposedTo,
    Gripped,
    Held,
    NextFeat,
    PartlyHeld,
    Prone,
    Snared,
    Transformed,
)
from featroll.systems.nth.sheet import Sheet
from featroll.systems.nth.status import prone_shift, why_out

NthFight = Fight[Sheet]
NthFighter = Fighter[Sheet]

IN_A_HOLD: dict[Hold, type[Held | PartlyHeld]] = {Hold.FULL: Held, Hold.PARTIAL: PartlyHeld}


def attribute(fighter: NthFighter, name: str) -> Rank | None:
    """One of their attributes, as a Push has raised it or left it lowered."""
    rank: Rank | None = getattr(fighter.sheet.attributes, name)
    if rank and fighter.states and name in PUSHED and (pushed := fighter.get(PUSHED[name]).ranks):
        return RANKS.shift(rank, pushed)
    return rank


def defense(target: NthFighter, name: str) -> Rank:
    """The intensity that a target puts up. One that the sheet does not state is Typical, as any intensity is."""
    if defends_at_useless(target.sheet, name, held=target.has(Held, Snared, Transformed)):
        return USELESS
    return attribute(target, name) or TYPICAL


def is_out(fighter: NthFighter) -> bool:
    return why_out(fighter.sheet) is not None or (bool(fighter.states) and fighter.has(Transformed))


def can_act(fighter: NthFighter) -> bool:
    return not (is_out(fighter) or fighter.has(*LOSES_PANELS))


def can_move(fighter: NthFighter) -> bool:
    """Whether they are free to Dodge, to Block or to leave a Zone."""
    return can_act(fighter) and not fighter.has(Held, Snared)


def own_shifts(fight: NthFight, fighter: NthFighter) -> Shifts:
    """The shifts on whatever FEAT they make next."""
    shifts = []
    for state in fighter.states:
        if type(state) is Prone:
            shifts.append(prone_shift(fight.judge))
        elif type(state) is NextFeat:
            shifts.append((state.shift, "A shift to their next FEAT"))
    return shifts


def shifts_against(target: NthFighter, attacker: NthFighter) -> Shifts:
    shifts = []
    for state in target.states:
        if type(state) is Exposed or (type(state) is ExposedTo and state.foe == attacker.id):
            shifts.append((state.shift, "The target is Exposed"))
        elif type(state) is Dodging and can_move(target):
            shifts.append((state.shift, "The target is Dodging"))
    return shifts


def hold_of(fight: NthFight, fighter: NthFighter) -> tuple[Hold, NthFighter | None]:
    """The hold that they are in, and who has it, if that is someone in the fight."""
    if fighter.states and fighter.state(Snared):
        return Hold.FULL, None
    for hold, kind in IN_A_HOLD.items() if fighter.states else ():
        if state := fighter.state(kind):
            return hold, fight.fighter(state.other) if state.other else None
    return Hold.NONE, None


def ruled(fight: NthFight) -> RuledFight[Sheet]:
    return cast("RuledFight[Sheet]", fight)


def ground_of(fight: NthFight) -> Ground[Sheet]:
    return cast("Ground[Sheet]", cast("RuledFight[Sheet]", fight).ground)


def put_in_hold(fighter: NthFighter, hold: Hold, holder: NthFighter | None) -> None:
    fighter.lose(Held, PartlyHeld)
    if hold is Hold.NONE:
        fighter.lose(Gripped)
    else:
        fighter.gain(IN_A_HOLD[hold](holder.id if holder else None))


def held_by(fight: NthFight, holder: NthFighter) -> list[NthFighter]:
    return [
        each for each in fight.fighters if each.states and (each.state(Held, holder) or each.state(PartlyHeld, holder))
    ]


def knock_down(fighter: NthFighter) -> bool:
    """Someone in the air has no ground to lie on."""
    if fighter.footing is Footing.FIRM:
        fighter.gain(Prone())
    return fighter.footing is Footing.FIRM


def let_go(fight: NthFight, holder: NthFighter, keeping: NthFighter | None = None) -> None:
    """End every hold that someone has, but for the one on `keeping`."""
    for each in held_by(fight, holder):
        if each is not keeping:
            put_in_hold(each, Hold.NONE, None)
            fight.tell("release", holder, "{} lets go of {}.", holder, each, target=each)


def take_up_shift(fighter: NthFighter, feat: Feat, target: NthFighter | None = None) -> None:
    """Turn the shift in a FEAT's cell of the Results Table into a state of whoever rolled it."""
    if feat.meaning and feat.meaning.shift and (kind := _STATE_FOR.get(feat.meaning.applies_to)):
        fighter.gain(kind.given(feat.meaning.shift, target.id if target else None, None))


_STATE_FOR: dict[ShiftTarget | None, type[State]] = {
    ShiftTarget.ATTACKS_ON_ACTOR: Exposed,
    ShiftTarget.TARGETS_ATTACKS_ON_ACTOR: ExposedTo,
    ShiftTarget.NEXT_FEAT: NextFeat,
    ShiftTarget.NEXT_ESCAPE: Gripped,
}
