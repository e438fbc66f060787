"""A combatant's turn."""

from collections.abc import Iterator
from itertools import chain

from featroll.core.text import counted
from featroll.scenes.prompts import Move, PromptKind
from featroll.systems.faserip.combat.multiple import attacks_earned, line_up_several
from featroll.systems.faserip.feats.acting import shift_rank
from featroll.systems.faserip.feats.reports import roll_in_words
from featroll.systems.faserip.scene.attacks import attack
from featroll.systems.faserip.scene.combatants import Battle, Combatant, can_move, is_standing, own_shift
from featroll.systems.faserip.scene.defending import defend
from featroll.systems.faserip.scene.details import BlowDetails, Details, talents_in
from featroll.systems.faserip.scene.injuries import aid
from featroll.systems.faserip.scene.options import DEFENDS, WRESTLES, Act, SoFar, Verb, legal_acts, move_of, suggested
from featroll.systems.faserip.scene.rolling import roll_feat
from featroll.systems.faserip.scene.states import HOLDS, Blocking, Evading, Exposed, Stunned
from featroll.systems.faserip.scene.wrestling import escape, grapple, squeeze

_NOTHING_YET = SoFar()


def take_turn(fight: Battle, fighter: Combatant) -> None:
    if not is_standing(fighter):
        return
    if stun := fighter.state(Stunned):
        fight.tell("stunned", fighter, "{} is stunned, and loses the turn.", fighter)
        if stun.last_round is None:
            fighter.lose(Stunned)
    elif fighter.has(Evading, Exposed, Blocking):
        fight.tell("pass", fighter, "{} has spent the round defending.", fighter)
    else:
        _act(fight, fighter, _NOTHING_YET)


def _moves(fight: Battle, fighter: Combatant, so_far: SoFar) -> Iterator[Move[Act]]:
    for act in chain([suggested(fight, fighter, so_far)], legal_acts(fight, fighter, so_far)):
        yield move_of(fight, fighter, act, so_far)


def _choose(fight: Battle, fighter: Combatant, so_far: SoFar) -> tuple[Act, int, Details | None]:
    if fighter.auto:
        return suggested(fight, fighter, so_far), 0, None
    question = f"What does {fighter} do?" if so_far.several is None else f"Whom does {fighter} attack?"
    decision = fight.ask(fighter, PromptKind.ACTION, question, _moves(fight, fighter, so_far))
    return decision.move.value, decision.shift, decision.given(Details)


def _act(fight: Battle, fighter: Combatant, so_far: SoFar) -> None:
    """Play one action. A Dodge, a squeeze, letting go and a Reverse each leave them another."""
    (verb, target, weapon, attacks), shift, details = _choose(fight, fighter, so_far)
    if weapon and target:
        blow = details if isinstance(details, BlowDetails) else None
        attack(fight, fighter, target, weapon, shift + so_far.shift(fight), blow)
        return
    shift += talents_in(fight, details, fighter, DEFENDS.get(verb) or WRESTLES.get(verb))
    if verb in DEFENDS:
        defend(fight, fighter, DEFENDS[verb], target, shift)
        if verb is Verb.DODGE:
            _act_again(fight, fighter, so_far)
    elif verb is Verb.ATTACKS:
        _attack_several_times(fight, fighter, attacks, shift)
    elif verb is Verb.ESCAPE:
        if escape(fight, fighter, shift):
            _act_again(fight, fighter, so_far._replace(reversed=True))
    elif target is None:
        fight.tell("pass", fighter, "{} does nothing.", fighter)
    elif verb is Verb.GRAPPLE:
        grapple(fight, fighter, target, shift)
    elif verb is Verb.AID:
        aid(fight, fighter, target)
    elif verb is Verb.SQUEEZE:
        squeeze(fight, fighter, target)
        if fight.foes(fighter):
            _act_again(fight, fighter, so_far._replace(squeezed=True))
    else:
        target.lose(*HOLDS, other=fighter)
        fight.tell("release", fighter, "{} lets go of {}.", fighter, target, target=target)
        _act(fight, fighter, so_far)


def _act_again(fight: Battle, fighter: Combatant, so_far: SoFar) -> None:
    """The Judge may have stopped them at a prompt since their turn began."""
    if can_move(fighter) and not fighter.leaving:
        _act(fight, fighter, so_far)


def _attack_several_times(fight: Battle, fighter: Combatant, wanted: int, shift: int) -> None:
    judge = fight.judge
    column = shift_rank(judge, fighter.sheet.score("fighting"), shift + own_shift(judge, fighter))
    feat = roll_feat(fight, fighter, line_up_several(judge, column.rank, wanted), "Fighting FEAT")
    count, each = attacks_earned(judge, feat, wanted)
    outcome = f"{roll_in_words(feat)}; {counted(count, 'attack')} at {each:+}CS"
    fight.tell(
        "attacks",
        fighter,
        "{}'s Fighting FEAT for {} attacks at {}: {}.",
        fighter,
        wanted,
        column,
        outcome,
        success=feat.success,
        color=feat.color,
    )
    for _ in range(count):
        if fight.foes(fighter):
            _act_again(fight, fighter, SoFar(several=each))
