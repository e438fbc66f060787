"""What a combatant's sheet and states let them do."""

from featroll.core.judge import Judge
from featroll.mechanics.figures import look_up
from featroll.mechanics.ranks import HIGHEST_NUMBER
from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Fighter
from featroll.systems.faserip.combat.defenses import UNDEFENDED, Defense, Evasion
from featroll.systems.faserip.figures import COMBAT
from featroll.systems.faserip.ranks import RANKS
from featroll.systems.faserip.scene.states import (
    DEFENSES,
    HOLDS,
    OUT_OF_IT,
    Blocking,
    Controlled,
    Dodging,
    Evading,
    Exposed,
    Held,
    PartiallyHeld,
    Shielded,
    Snared,
    Stunned,
)
from featroll.systems.faserip.sheet import Condition, Sheet
from featroll.systems.faserip.status import hindrance

Battle = Fight[Sheet]
Combatant = Fighter[Sheet]


def is_standing(fighter: Combatant) -> bool:
    """Passing conditions left the sheet when it was admitted, so any that it still has are lasting."""
    return is_awake(fighter) and not (fighter.states and fighter.has(*OUT_OF_IT))


def is_awake(fighter: Combatant) -> bool:
    return fighter.sheet.health != 0 and not fighter.sheet.conditions


def is_dying(fighter: Combatant) -> bool:
    return Condition.DYING in fighter.sheet.conditions and Condition.DEAD not in fighter.sheet.conditions


def is_out_cold(fighter: Combatant) -> bool:
    """Unconscious, and no worse."""
    return not is_awake(fighter) and all(each is Condition.UNCONSCIOUS for each in fighter.sheet.conditions)


def can_move(fighter: Combatant) -> bool:
    return is_standing(fighter) and not fighter.has(Stunned, Held, Snared)


def has_turn_to_come(fight: Battle, fighter: Combatant) -> bool:
    return any(turn.combatant == fighter.id for turn in fight.turns_to_come)


def own_shift(judge: Judge, fighter: Combatant, *, escaping: bool = False) -> int:
    """The shift that a combatant's sheet and states give their actions."""
    return hindrance(judge, fighter.sheet) + state_shift(judge, fighter, escaping=escaping)


def state_shift(judge: Judge, fighter: Combatant, *, escaping: bool = False) -> int:
    shift = 0
    if fighter.state(PartiallyHeld) and not escaping:
        shift -= look_up(judge, COMBAT, "partial-hold")
    if fighter.state(Dodging):
        shift -= look_up(judge, COMBAT, "while-dodging")
    return shift


def defense_against(target: Combatant, attacker: Combatant) -> Defense:
    if not target.has(*DEFENSES) or not can_move(target):
        return UNDEFENDED
    dodge, block = target.state(Dodging), target.state(Blocking)
    evasion = Evasion.AUTOHIT if target.state(Exposed, attacker) else None
    return Defense(
        dodge=min(max(dodge.shift, -100), 100) if dodge else None,
        evasion=Evasion.EVADED if target.state(Evading, attacker) else evasion,
        block=RANKS.of(min(max(block.armor, 0), HIGHEST_NUMBER)) if block else None,
    )


def held_by(fight: Battle, holder: Combatant, *, by_hand: bool = False) -> list[Combatant]:
    return [
        each
        for each in fight.fighters
        for state in each.states
        if isinstance(state, HOLDS) and state.holder == holder.id and not (by_hand and state.grip)
    ]


def let_go(fight: Battle, holder: Combatant, *, minds: bool = False) -> None:
    """With `minds`, all else that they keep up by their will ends too: control, and a field around another."""
    for victim in held_by(fight, holder):
        victim.lose(*HOLDS, other=holder)
        fight.tell("release", holder, "{} lets go of {}.", holder, victim, target=victim)
    for victim in fight.fighters if minds else ():
        victim.lose(Shielded, other=holder)
        if victim.states and victim.state(Controlled, holder):
            victim.lose(Controlled, other=holder)
            fight.tell("release", holder, "{} is free of {}'s control.", victim, holder, target=victim)
