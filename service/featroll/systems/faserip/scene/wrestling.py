"""Holds in a scene."""

from featroll.core.judge import Judge
from featroll.mechanics.ranks import HIGHEST_NUMBER
from featroll.systems.faserip.combat.blows import Blow, wound_from
from featroll.systems.faserip.combat.defenses import UNDEFENDED, line_up_against
from featroll.systems.faserip.combat.planning import sight_and_size_shift
from featroll.systems.faserip.combat.wrestling import FREED_BY, hold_damage
from featroll.systems.faserip.combat.wrestling import HOLDS as HOLD_FROM
from featroll.systems.faserip.feats.acting import Shifted, shift_rank
from featroll.systems.faserip.feats.attempt import Attempt, line_up
from featroll.systems.faserip.feats.results import Action, Effect
from featroll.systems.faserip.form import rank_for
from featroll.systems.faserip.injury.wounds import Harm
from featroll.systems.faserip.known_powers import points_of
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
from featroll.systems.faserip.scene.injuries import knock_out_if_spent, suffer, target_of
from featroll.systems.faserip.scene.kit import Weapon, kit_of
from featroll.systems.faserip.scene.rolling import roll_feat
from featroll.systems.faserip.scene.states import DEFENSES, HOLDS, Held, Opening, PartiallyHeld, Shielded, Snared
from featroll.systems.faserip.scene.wording import against, at_rank, roll_words, wound_words
from featroll.systems.faserip.sheet import Condition


def line_up_wrestling(
    fight: Battle, judge: Judge, fighter: Combatant, target: Combatant | None, shift: int, mind: Weapon | None = None
) -> tuple[Shifted, Attempt]:
    """A grapple on `target`, which Telekinesis may make, or with none an escape. A snare takes a plain FEAT."""
    action, form = Action.GRAPPLING if target else Action.ESCAPING, kit_of(fight, fighter).form
    shift += own_shift(judge, fighter, escaping=target is None)
    if target:
        shift += fighter.get(Opening, target).shift + sight_and_size_shift(judge, form, kit_of(fight, target).form)
    elif snare := fighter.state(Snared):
        column = shift_rank(judge, form.sheet.abilities.strength or RANKS[0], shift)
        return column, line_up(judge, column.rank, RANKS.of(min(max(snare.material, 0), HIGHEST_NUMBER)))
    own = mind.means.rank if mind and mind.means else rank_for(judge, form, action)
    column, defense = shift_rank(judge, own or RANKS[0], shift), UNDEFENDED
    if target and not mind:
        defense = defense_against(target, fighter)
    return column, line_up_against(judge, column.rank, action, defense)


def grapple(fight: Battle, fighter: Combatant, target: Combatant, shift: int, mind: Weapon | None) -> None:
    if not mind and kit_of(fight, target).form.sees(kit_of(fight, fighter).form):
        react(fight, target, fighter, Action.GRAPPLING, "a grapple")
    column, attempt = line_up_wrestling(fight, fight.judge, fighter, target, shift, mind)
    fighter.lose(Opening, other=target)
    feat = roll_feat(fight, fighter, attempt, "Grappling FEAT")
    hold = HOLD_FROM.get(feat.effect or Effect.MISS) if can_move(fighter) and is_standing(target) else None
    state = (Held if hold is Condition.HELD else PartiallyHeld) if hold else None
    outcome = f"{roll_words(feat)}; {f'{target} is {hold.label.lower()}' if hold else 'no new hold'}"
    fight.tell(
        "grapple",
        fighter,
        "{}'s Grapple{} on {}{}: {}.",
        fighter,
        f" by {mind.name}" if mind else "",
        target,
        at_rank(column),
        outcome if feat.roll else "evaded",
        target=target,
        success=bool(hold),
        color=feat.color if feat.roll else None,
        power=mind.power if mind else None,
        states=[state],
    )
    if state:
        target.lose(*HOLDS, other=fighter)
        let_go(fight, fighter)  # of anyone else
        target.gain(state(fighter.id, min(points_of(mind.means.rank), HIGHEST_NUMBER) if mind and mind.means else 0))
    if state is Held:
        target.lose(*DEFENSES)
        let_go(fight, target)


def escape(fight: Battle, fighter: Combatant, shift: int) -> bool:
    """Try to get out of every hold at once. True on a Reverse, which leaves them an action."""
    column, attempt = line_up_wrestling(fight, fight.judge, fighter, None, shift)
    feat = roll_feat(fight, fighter, attempt, "Escaping FEAT")
    free, reverse = feat.effect in FREED_BY if attempt.action else feat.success, feat.effect is Effect.REVERSE
    if free:
        fighter.lose(*(HOLDS if attempt.action else [Snared]))
    outcome = (
        "free, with an action to spare"
        if reverse
        else "free"
        if free
        else "still held"
        if attempt.action
        else "still snared"
    )
    fight.tell(
        "escape",
        fighter,
        "{}'s Escape{}{}: {}; {}.",
        fighter,
        at_rank(column),
        against(attempt.intensity),
        roll_words(feat),
        outcome,
        success=free,
        color=feat.color,
    )
    return reverse


def squeeze_wound(fight: Battle, judge: Judge, holder: Combatant, victim: Combatant) -> Harm:
    sheet, grip = kit_of(fight, holder).form.sheet, min(victim.get(Held, holder).grip, HIGHEST_NUMBER)
    strength = RANKS.of(grip) if grip > 0 else sheet.abilities.strength or RANKS[0]
    blow = Blow(Action.GRAPPLING, hold_damage(judge, strength, None if grip > 0 else sheet))
    return wound_from(judge, blow, target_of(fight, victim))


def squeeze(fight: Battle, holder: Combatant, victim: Combatant) -> None:
    wound = squeeze_wound(fight, fight.judge, holder, victim)
    wound = wound._replace(on_field=0, breached=False) if victim.has(Shielded) else wound
    suffer(fight, victim, wound)
    fight.tell(
        "squeeze",
        holder,
        "{} squeezes {}: {}.",
        holder,
        victim,
        wound_words(wound),
        target=victim,
        success=True,
        damage=wound.taken,
    )
    knock_out_if_spent(fight, victim, wound, Blow(Action.GRAPPLING, wound.dealt))
