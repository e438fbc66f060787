"""The states of a fight, and what they let a combatant do."""

from featroll.core.judge import Judge
from featroll.mechanics.figures import look_up
from featroll.mechanics.ranks import HIGHEST_NUMBER
from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Fighter, StateKind
from featroll.systems.faserip.combat.defenses import UNDEFENDED, Defense, Evasion
from featroll.systems.faserip.figures import COMBAT
from featroll.systems.faserip.ranks import RANKS
from featroll.systems.faserip.sheet import Condition, Sheet
from featroll.systems.faserip.status import called, hindrance

Battle = Fight[Sheet]
Combatant = Fighter[Sheet]

STUNNED, HELD, PARTIALLY_HELD = "STUNNED", "HELD", "PARTIALLY_HELD"
DODGING, EVADING, EXPOSED, BLOCKING, OPENING = "DODGING", "EVADING", "EXPOSED", "BLOCKING", "OPENING"
OUT_COLD, HOLDING_ON, RECOVERING = "OUT_COLD", "HOLDING_ON", "RECOVERING"

HOLDS = (HELD, PARTIALLY_HELD)
DEFENSES = (DODGING, EVADING, EXPOSED, BLOCKING)
LASTING = (Condition.UNCONSCIOUS, Condition.DYING, Condition.DEAD)

_THIS_ROUND = "until the end of the round"
STATES = {
    STUNNED: StateKind("Stunned", "until they have lost a turn"),
    HELD: StateKind("Held by {other}", "until they escape"),
    PARTIALLY_HELD: StateKind("Partially held by {other}", "until they escape"),
    DODGING: StateKind("Dodging: ranged attacks and charges are at {amount:+}CS", _THIS_ROUND),
    EVADING: StateKind("Evading {other}", _THIS_ROUND),
    EXPOSED: StateKind("Failed to evade {other}, whose close attacks are at least Green", _THIS_ROUND),
    BLOCKING: StateKind("Blocking for {amount} points of armor", _THIS_ROUND),
    OPENING: StateKind("Has {amount:+}CS on an attack on {other}", "until they make it"),
    OUT_COLD: StateKind("Cannot try to wake", _THIS_ROUND),
    HOLDING_ON: StateKind("Loses no more Endurance", _THIS_ROUND),
    RECOVERING: StateKind("Will have a Recovery if they go unhurt", _THIS_ROUND),
    Condition.UNCONSCIOUS.value: StateKind("Unconscious", "until they wake", lasting=True),
    Condition.DYING.value: StateKind("Dying", "until they are aided", lasting=True),
    Condition.DEAD.value: StateKind("Dead", "for good", lasting=True),
}


def is_standing(fighter: Combatant) -> bool:
    """Passing conditions left the sheet when it was admitted, so any that it still has are lasting."""
    return fighter.sheet.health != 0 and not fighter.sheet.conditions


def is_dying(fighter: Combatant) -> bool:
    return Condition.DYING in fighter.sheet.conditions and Condition.DEAD not in fighter.sheet.conditions


def is_out_cold(fighter: Combatant) -> bool:
    """Unconscious, and no worse."""
    return not is_standing(fighter) and all(each is Condition.UNCONSCIOUS for each in fighter.sheet.conditions)


def can_move(fighter: Combatant) -> bool:
    return is_standing(fighter) and not is_in(fighter, (STUNNED, HELD))


def is_in(fighter: Combatant, names: tuple[str, ...]) -> bool:
    return any(state.name in names for state in fighter.states)


def name(fighter: Combatant) -> str:
    return called(fighter.sheet)


def has_turn_to_come(fight: Battle, fighter: Combatant) -> bool:
    return any(turn.combatant == fighter.id for turn in fight.turns_to_come)


def own_shift(judge: Judge, fighter: Combatant, *, escaping: bool = False) -> int:
    """The shift that a combatant's sheet and states give their actions."""
    return hindrance(judge, fighter.sheet) + state_shift(judge, fighter, escaping=escaping)


def state_shift(judge: Judge, fighter: Combatant, *, escaping: bool = False) -> int:
    shift = 0
    if fighter.state(PARTIALLY_HELD) and not escaping:
        shift -= look_up(judge, COMBAT, "partial-hold")
    if fighter.state(DODGING):
        shift -= look_up(judge, COMBAT, "while-dodging")
    return shift


def defense_against(target: Combatant, attacker: Combatant) -> Defense:
    if not is_in(target, DEFENSES) or not can_move(target):
        return UNDEFENDED
    dodge, block = target.state(DODGING), target.state(BLOCKING)
    evasion = Evasion.AUTOHIT if target.state(EXPOSED, attacker) else None
    return Defense(
        dodge=min(max(dodge.amount, -100), 100) if dodge else None,
        evasion=Evasion.EVADED if target.state(EVADING, attacker) else evasion,
        block=RANKS.of(min(max(block.amount, 0), HIGHEST_NUMBER)) if block else None,
    )


def held_by(fight: Battle, holder: Combatant) -> list[Combatant]:
    return [each for each in fight.fighters if any(s.other == holder.id and s.name in HOLDS for s in each.states)]


def let_go(fight: Battle, holder: Combatant) -> None:
    for victim in held_by(fight, holder):
        victim.lose(*HOLDS, other=holder)
        fight.tell("release", holder, f"{name(holder)} lets go of {name(victim)}.", target=victim)
