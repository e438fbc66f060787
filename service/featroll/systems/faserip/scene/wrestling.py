"""Holds in a scene."""

from featroll.core.judge import Judge
from featroll.systems.faserip.combat.blows import Blow, Target, wound_from
from featroll.systems.faserip.combat.defenses import UNDEFENDED, line_up_against
from featroll.systems.faserip.combat.wrestling import FREED_BY, hold_damage
from featroll.systems.faserip.combat.wrestling import HOLDS as HOLD_FROM
from featroll.systems.faserip.feats.acting import Shifted, shift_rank
from featroll.systems.faserip.feats.attempt import Attempt
from featroll.systems.faserip.feats.reports import roll_in_words
from featroll.systems.faserip.feats.results import Action, Effect
from featroll.systems.faserip.injury.reports import wound_in_words
from featroll.systems.faserip.injury.wounds import Harm
from featroll.systems.faserip.ranks import RANKS
from featroll.systems.faserip.scene.combatants import (
    Battle,
    Combatant,
    can_move,
    defense_against,
    is_standing,
    let_go,
    own_shift,
)
from featroll.systems.faserip.scene.defending import react
from featroll.systems.faserip.scene.injuries import knock_out_if_spent, suffer
from featroll.systems.faserip.scene.kit import kit_of, rank_for
from featroll.systems.faserip.scene.rolling import roll_feat
from featroll.systems.faserip.scene.states import DEFENSES, HOLDS, Held, Opening, PartiallyHeld
from featroll.systems.faserip.sheet import Condition


def line_up_wrestling(
    judge: Judge, fighter: Combatant, target: Combatant | None, shift: int
) -> tuple[Shifted, Attempt]:
    """A grapple on `target`, or with none an escape."""
    action = Action.GRAPPLING if target else Action.ESCAPING
    shift += own_shift(judge, fighter, escaping=target is None) + (fighter.get(Opening, target).shift if target else 0)
    column = shift_rank(judge, rank_for(judge, fighter.sheet, action) or RANKS[0], shift)
    return column, line_up_against(
        judge, column.rank, action, defense_against(target, fighter) if target else UNDEFENDED
    )


def grapple(fight: Battle, fighter: Combatant, target: Combatant, shift: int) -> None:
    react(fight, target, fighter, Action.GRAPPLING, "a grapple")
    column, attempt = line_up_wrestling(fight.judge, fighter, target, shift)
    fighter.lose(Opening, other=target)
    feat = roll_feat(fight, fighter, attempt, "Grappling FEAT")
    hold = HOLD_FROM.get(feat.effect or Effect.MISS) if can_move(fighter) and is_standing(target) else None
    state = (Held if hold is Condition.HELD else PartiallyHeld) if hold else None
    outcome = f"{roll_in_words(feat)}; {f'{target} is {hold.label.lower()}' if hold else 'no new hold'}"
    fight.tell(
        "grapple",
        fighter,
        "{}'s Grapple on {} at {}: {}.",
        fighter,
        target,
        column,
        outcome if feat.roll else "evaded",
        target=target,
        success=bool(hold),
        color=feat.color if feat.roll else None,
        states=[state],
    )
    if state:
        target.lose(*HOLDS, other=fighter)
        let_go(fight, fighter)  # of anyone else
        target.gain(state(fighter.id))
    if state is Held:
        target.lose(*DEFENSES)
        let_go(fight, target)


def escape(fight: Battle, fighter: Combatant, shift: int) -> bool:
    """Try to get out of every hold at once. True on a Reverse, which leaves them an action."""
    column, attempt = line_up_wrestling(fight.judge, fighter, None, shift)
    feat = roll_feat(fight, fighter, attempt, "Escaping FEAT")
    free, reverse = feat.effect in FREED_BY, feat.effect is Effect.REVERSE
    if free:
        fighter.lose(*HOLDS)
    outcome = "free, with an action to spare" if reverse else "free" if free else "still held"
    fight.tell(
        "escape",
        fighter,
        "{}'s Escape at {}: {}; {}.",
        fighter,
        column,
        roll_in_words(feat),
        outcome,
        success=free,
        color=feat.color,
    )
    return reverse


def squeeze_wound(fight: Battle, judge: Judge, holder: Combatant, victim: Combatant) -> Harm:
    blow = Blow(Action.GRAPPLING, hold_damage(judge, holder.sheet.abilities.strength or RANKS[0]))
    return wound_from(judge, blow, Target(victim.sheet.points("health"), kit_of(fight, victim).armor))


def squeeze(fight: Battle, holder: Combatant, victim: Combatant) -> None:
    wound = squeeze_wound(fight, fight.judge, holder, victim)
    suffer(fight, victim, wound)
    fight.tell(
        "squeeze",
        holder,
        "{} squeezes {}: {}.",
        holder,
        victim,
        wound_in_words(wound),
        target=victim,
        success=True,
        damage=wound.taken,
    )
    knock_out_if_spent(fight, victim, wound, Blow(Action.GRAPPLING, wound.dealt))
