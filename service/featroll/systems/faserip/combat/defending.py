"""The operations that defend: dodging, evading and blocking."""

from featroll.core.judge import Judge
from featroll.core.operation import mutation
from featroll.mechanics.figures import look_up
from featroll.systems.faserip.combat.actions import ActionInput, ActionResult, action_fields, take_action
from featroll.systems.faserip.combat.defenses import Defense, defense_from, defense_in_words
from featroll.systems.faserip.feats.aftermath import Aftermath, Consequence
from featroll.systems.faserip.feats.results import Action, ShiftTarget
from featroll.systems.faserip.figures import COMBAT
from featroll.systems.faserip.follow_up import Who


class DefendInput(ActionInput):
    """Who defends."""


class DefendResult(ActionResult):
    """How a defense turned out."""

    defense: Defense
    """Send it as `targetDefense` with this round's attacks on them. An Evade counts against only one foe."""


def _defend(given: DefendInput, judge: Judge, action: Action, what: str) -> DefendResult:
    taken, after = take_action(judge, given, action), Aftermath()
    meaning, defense = taken.feat.meaning, defense_from(taken.feat, taken.own)
    if meaning and meaning.shift:
        after.effects.append(
            Consequence(who=Who.CHARACTER, shift=meaning.shift, applies_to=meaning.applies_to, rounds=1)
        )
    if action is Action.DODGING:
        shift = -look_up(judge, COMBAT, "while-dodging")
        after.effects.append(Consequence(who=Who.CHARACTER, shift=shift, applies_to=ShiftTarget.OWN_ACTIONS, rounds=1))
        judge.note("A dodger may take one other action this round, at {:+}CS, but may not charge.", shift)
    else:
        judge.note("They make no attack this round.")
    outcome = defense_in_words(defense, taken.feat)
    return DefendResult(defense=defense, **action_fields(judge, taken, after, what, outcome))


@mutation(example={"rank": "Remarkable", "rolls": [70]})
def dodge(given: DefendInput, judge: Judge) -> DefendResult:
    """Roll Agility to shift this round's ranged attacks and charges down."""
    return _defend(given, judge, Action.DODGING, "Dodge")


@mutation(example={"rank": "Remarkable", "rolls": [70]})
def evade(given: DefendInput, judge: Judge) -> DefendResult:
    """Roll Fighting to avoid one close foe's attacks this round, and perhaps find an opening."""
    return _defend(given, judge, Action.EVADING, "Evade")


@mutation(example={"rank": "Amazing", "rolls": [40]})
def block(given: DefendInput, judge: Judge) -> DefendResult:
    """Roll Strength to count it as armor this round."""
    return _defend(given, judge, Action.BLOCKING, "Block")
