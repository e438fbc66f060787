"""Dodging, evading and blocking in a scene, on a combatant's own turn or in answer to an attack."""

from collections.abc import Iterator

from featroll.mechanics.ranks import HIGHEST_NUMBER
from featroll.scenes.prompts import Move, PromptKind
from featroll.scenes.words import Secret, Words
from featroll.systems.faserip.combat.defenses import BLOCKED, DODGED, EVADED, Evasion, defense_from, defense_in_words
from featroll.systems.faserip.feats.acting import shift_rank
from featroll.systems.faserip.feats.attempt import line_up
from featroll.systems.faserip.feats.reports import roll_in_words
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.form import rank_for
from featroll.systems.faserip.ranks import RANKS
from featroll.systems.faserip.scene.combatants import Battle, Combatant, can_move, has_turn_to_come, own_shift
from featroll.systems.faserip.scene.details import Details, talents_in
from featroll.systems.faserip.scene.kit import kit_of
from featroll.systems.faserip.scene.rolling import roll_feat
from featroll.systems.faserip.scene.states import DEFENSES, Blocking, Controlled, Dodging, Evading, Exposed, Opening
from featroll.systems.faserip.scene.wording import at_rank

VERBS = {Action.DODGING: "dodge", Action.EVADING: "evade", Action.BLOCKING: "block"}
_WORKS_AGAINST = {Action.DODGING: DODGED, Action.EVADING: EVADED, Action.BLOCKING: BLOCKED}


def chance_to_defend(fight: Battle, fighter: Combatant, action: Action) -> float | None:
    """The chance of Green or better. None when the sheet lacks the ability."""
    judge = fight.silent_judge
    rank = rank_for(judge, kit_of(fight, fighter).form, action)
    shift = own_shift(judge, fighter) + talents_in(fight, None, fighter, action)
    return line_up(judge, RANKS.shift(rank, shift), None, action).odds.success if rank else None


def _may_react(fight: Battle, target: Combatant) -> bool:
    """The book has defenses declared before anyone acts, so only someone whose turn is still to come may take one."""
    return can_move(target) and not target.has(*DEFENSES, Controlled) and has_turn_to_come(fight, target)


def _reactions(fight: Battle, target: Combatant, attack: Action) -> Iterator[Move[Action | None]]:
    yield Move("pass", "Make no defense", "pass", None)
    if not _may_react(fight, target):
        return
    for action, verb in VERBS.items():
        if attack in _WORKS_AGAINST[action] and (chance := chance_to_defend(fight, target, action)) is not None:
            cost = "and act at a penalty" if action is Action.DODGING else "in place of acting"
            move: Move[Action | None] = Move(verb, f"{verb.title()}, {cost}", verb, action, None, chance, True, Details)
            move.chance_of, move.open_odds = "of Green or better", True
            yield move


def react(fight: Battle, target: Combatant, attacker: Combatant, attack: Action, what: str) -> None:
    if target.auto or not _may_react(fight, target):
        return
    question = f"{attacker} goes for {target} ({what}). Does {target} defend?"
    decision = fight.ask(target, PromptKind.REACTION, question, _reactions(fight, target, attack))
    if decision.move.value:
        shift = decision.shift + talents_in(fight, decision.given(Details), target, decision.move.value)
        defend(fight, target, decision.move.value, attacker, shift)


def defend(fight: Battle, fighter: Combatant, action: Action, foe: Combatant | None, shift: int) -> None:
    judge, now = fight.rolling(fighter), fight.round
    own = rank_for(judge, kit_of(fight, fighter).form, action) or RANKS[0]
    column = shift_rank(judge, own, shift + own_shift(judge, fighter))
    feat = roll_feat(fight, fighter, line_up(judge, column.rank, None, action), f"{action.label} FEAT")
    before = fighter.states
    defense, what = defense_from(feat, own), VERBS[action].title()
    if defense.block:
        fighter.gain(Blocking(HIGHEST_NUMBER if defense.block.number is None else defense.block.number, last_round=now))
    elif defense.evasion and foe:
        what += f" of {foe}"
        fighter.gain((Exposed if defense.evasion is Evasion.AUTOHIT else Evading)(foe.id, last_round=now))
        if feat.meaning and feat.meaning.shift:
            fighter.gain(Opening(feat.meaning.shift, foe.id, last_round=now + 1))
    else:
        fighter.gain(Dodging(defense.dodge or 0, last_round=now))
    if not can_move(fighter):  # the Judge has felled them while they weighed their Karma
        fighter.lose(*DEFENSES)
    fight.tell(
        VERBS[action],
        fighter,
        "{}'s {}{}: {}; {}.",
        fighter,
        what,
        at_rank(column),
        roll_in_words(feat),
        Words("blocks{}", Secret(" as {} armor", defense.block)) if defense.block else defense_in_words(defense, feat),
        target=foe,
        success=feat.success,
        color=feat.color,
        states=[type(state) for state in fighter.states if state not in before],
    )
