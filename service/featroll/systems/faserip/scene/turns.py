"""A combatant's turn."""

from collections.abc import Iterator
from typing import Any

from featroll.core.text import counted
from featroll.scenes.ground.impacts import throw_thing
from featroll.scenes.ground.moves import Moves
from featroll.scenes.ground.turns import ask_action
from featroll.scenes.points import SLACK, Point
from featroll.scenes.prompts import Decision, Move
from featroll.systems.faserip.combat.multiple import attacks_earned, line_up_several, rank_for_several
from featroll.systems.faserip.feats.acting import shift_rank
from featroll.systems.faserip.ranks import RANKS
from featroll.systems.faserip.scene import legal
from featroll.systems.faserip.scene.acts import DEFENDS, WRESTLES, Act, SoFar, Verb
from featroll.systems.faserip.scene.attacks import attack
from featroll.systems.faserip.scene.combatants import Battle, Combatant, is_standing, own_shift
from featroll.systems.faserip.scene.defending import defend
from featroll.systems.faserip.scene.details import BlowDetails, Details, talents_in
from featroll.systems.faserip.scene.feats import FeatDetails, try_feat
from featroll.systems.faserip.scene.footing import Footwork
from featroll.systems.faserip.scene.injuries import start_regenerating
from featroll.systems.faserip.scene.kit import kit_of
from featroll.systems.faserip.scene.options import move_of
from featroll.systems.faserip.scene.powers import heal, try_stunt, use_power
from featroll.systems.faserip.scene.recovering import aid
from featroll.systems.faserip.scene.rolling import roll_feat
from featroll.systems.faserip.scene.states import HOLDS, Blended, Blocking, Evading, Exposed, Regenerating, Stunned
from featroll.systems.faserip.scene.tactics import suggested
from featroll.systems.faserip.scene.things import throw_foe, try_to_break
from featroll.systems.faserip.scene.wording import at_rank, roll_words
from featroll.systems.faserip.scene.wrestling import escape, grapple, squeeze

_NOTHING_YET = SoFar()


def take_turn(ground: Footwork, fighter: Combatant) -> None:
    fight = ground.fight
    if not is_standing(fighter):
        return
    if stun := fighter.state(Stunned):
        fight.tell("stunned", fighter, "{} is stunned, and loses the turn.", fighter)
        if stun.last_round is None:
            fighter.lose(Stunned)
    elif fighter.has(Evading, Exposed, Blocking):
        fight.tell("pass", fighter, "{} has spent the round defending.", fighter)
    else:
        _act(ground, fighter, _NOTHING_YET)


def _moves(ground: Footwork, fighter: Combatant, so_far: SoFar) -> Iterator[Move[Any]]:
    best = suggested(ground, fighter, so_far)
    if best.verb is Verb.AID and best.target and not best.spot:
        first: Move[Any] | None = Moves(ground, fighter).toward(best.target)
    else:
        first = move_of(ground, fighter, best, so_far)
    yield first or move_of(ground, fighter, Act(Verb.PASS), so_far) or Move("pass", "Pass", "pass", Act(Verb.PASS))
    moves = (move_of(ground, fighter, act, so_far) for act in legal.legal_acts(ground, fighter, so_far))
    yield from filter(None, moves)


def _act(ground: Footwork, fighter: Combatant, so_far: SoFar) -> None:
    """Play one action, and then any other that it leaves them."""
    fight, start = ground.fight, fighter.at

    def moves() -> Iterator[Move[Any]]:
        nonlocal start
        start = fighter.at  # a ready-made move or the Judge may have changed it
        yield from _moves(ground, fighter, so_far)

    question = ""
    if fight.narrated:
        question = f"What does {fighter} do?" if so_far.several is None else f"Whom does {fighter} attack?"
    decision = ask_action(ground, fighter, question, moves, roams=so_far.several is None and not fight.over)
    if decision is None:
        return
    was_blended, verb = fighter.has(Blended), decision.move.value.verb
    if fighter.has(Stunned):  # by the way that they got there
        return
    left = _play(ground, fighter, decision, so_far, start)
    if fighter.states and verb is not Verb.PASS:
        fighter.lose(*[Blended] * was_blended)
        if fighter.has(Regenerating):
            start_regenerating(fight, fighter)
    if left:
        _act_again(ground, fighter, left)


def _play(ground: Footwork, fighter: Combatant, chosen: Decision[Act], so_far: SoFar, start: Point) -> SoFar | None:
    """Gives the turn so far, if it goes on. A Dodge, a squeeze, a switch, a stunt and a Reverse leave an action."""
    fight, act, shift = ground.fight, chosen.move.value, chosen.shift
    verb, target, weapon = act.verb, act.target, act.weapon
    if weapon and verb is not Verb.GRAPPLE:
        _strike(ground, fighter, act, shift + so_far.shift(fight), chosen.given(BlowDetails), start)
        return None
    if chosen.input or not weapon:
        shift += talents_in(fight, chosen.given(Details), fighter, DEFENDS.get(verb) or WRESTLES.get(verb))
    match verb:
        case Verb.DODGE | Verb.EVADE | Verb.BLOCK:
            defend(fight, fighter, DEFENDS[verb], target, shift)
            return so_far if verb is Verb.DODGE else None
        case Verb.ATTACKS:
            _attack_several_times(ground, fighter, act.number, shift)
        case Verb.ESCAPE if escape(fight, fighter, shift):
            fighter.moved = fighter.moved or SLACK  # too late to delay
            return so_far._replace(reversed=True)
        case Verb.SQUEEZE if target:
            squeeze(fight, fighter, target)
            fighter.moved = fighter.moved or SLACK
            return so_far._replace(squeezed=True) if fight.foes(fighter) else None
        case Verb.RELEASE if target:
            target.lose(*HOLDS, other=fighter)
            fight.tell("release", fighter, "{} lets go of {}.", fighter, target, target=target)
            return so_far
        case Verb.POWER if act.power and use_power(fight, fighter, act.power, target, on=bool(act.number)):
            return so_far._replace(switched=(*so_far.switched, act.power.effect.mode))
        case Verb.STUNT if try_stunt(fight, fighter, act.number, shift):
            return so_far._replace(stunted=True)
        case _:
            _finish_with(fight, fighter, act, shift, chosen.given(FeatDetails))
    return None


def _finish_with(fight: Battle, fighter: Combatant, act: Act, shift: int, details: FeatDetails | None) -> None:
    match act.verb:
        case Verb.GRAPPLE if act.target:
            grapple(fight, fighter, act.target, shift, act.weapon)
        case Verb.BREAK if act.tool:
            try_to_break(fight, fighter, act.tool, act.thing or act.target or fighter, shift)
        case Verb.HEAL if act.target and act.power:
            heal(fight, fighter, act.target, act.power)
        case Verb.AID if act.target:
            aid(fight, fighter, act.target)
        case Verb.FEAT:
            try_feat(fight, fighter, details or FeatDetails(), shift)
        case Verb.PASS if not fighter.moved:
            fight.tell("pass", fighter, "{} does nothing.", fighter)


def _strike(
    ground: Footwork, fighter: Combatant, act: Act, shift: int, details: BlowDetails | None, start: Point
) -> None:
    if act.hurled and act.weapon:
        throw_foe(ground, fighter, act.hurled, act.weapon, act.target, shift, details)
    elif act.target and act.weapon:
        if act.thing:
            throw_thing(ground.fight, act.thing, act.target.at)
        attack(ground, fighter, act.target, act.weapon, shift, details, start)


def _act_again(ground: Footwork, fighter: Combatant, so_far: SoFar) -> None:
    """The Judge may have stopped them at a prompt since their turn began."""
    if is_standing(fighter) and fighter.present and not fighter.has(Stunned):
        _act(ground, fighter, so_far)


def _attack_several_times(ground: Footwork, fighter: Combatant, wanted: int, shift: int) -> None:
    fight, judge, form = ground.fight, ground.fight.judge, kit_of(ground.fight, fighter).form
    column = shift_rank(judge, rank_for_several(judge, form) or RANKS[0], shift + own_shift(judge, fighter))
    feat = roll_feat(fight, fighter, line_up_several(judge, column.rank, wanted), "Fighting FEAT")
    count, each = attacks_earned(judge, form, feat.success, wanted)
    outcome = f"{roll_words(feat)}; {counted(count, 'attack')} at {each:+}CS"
    fight.tell(
        "attacks",
        fighter,
        "{}'s Fighting FEAT for {} attacks{}: {}.",
        fighter,
        wanted,
        at_rank(column),
        outcome,
        success=feat.success,
        color=feat.color,
    )
    for _ in range(count):
        if fight.foes(fighter):
            _act_again(ground, fighter, SoFar(several=each))
