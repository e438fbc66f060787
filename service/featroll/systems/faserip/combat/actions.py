"""What the actions of a fight share: who acts, their FEAT, and the start of their result."""

from typing import NamedTuple

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge, RolledReport
from featroll.core.model import Count, Name
from featroll.core.operation import RolledResult, RollingInput
from featroll.mechanics.aftermath import AftermathFields
from featroll.mechanics.participants import Participant
from featroll.systems.faserip.combat.defenses import UNDEFENDED, Defense, dodge_shift, line_up_against, with_block
from featroll.systems.faserip.feats.acting import Shifted, Shifts, acting_rank, shifted, usual_ability, whose
from featroll.systems.faserip.feats.aftermath import Aftermath, Consequence, Consequences
from featroll.systems.faserip.feats.attempt import FeatRoll
from featroll.systems.faserip.feats.karma import KarmaCosts, costs_of, declare_karma, pay_karma
from featroll.systems.faserip.feats.reports import Feat, feat_report, roll_in_words
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.follow_up import FollowUp
from featroll.systems.faserip.form import form_of, rank_for
from featroll.systems.faserip.injury.armor import NO_ARMOR
from featroll.systems.faserip.ranks import Rank, RankText
from featroll.systems.faserip.sheet import Condition, Sheet
from featroll.systems.faserip.status import called, check_can_act, hindrance, stopped_by


class ActionInput(Shifts, RollingInput):
    rank: RankText | None = None
    """The rank that is rolled, in place of a character."""
    character: CharacterInput[Sheet] | None = None
    """The character who acts, in place of `rank`."""
    ability: Name | None = None
    """Which of the character's ranks is rolled. Without it, the one that the action uses."""
    karma: Count = 0
    """Karma to add to the roll, 10 or more. It is charged to the character."""


class ActionResult(Consequences, RolledResult):
    feat: Feat
    """The FEAT."""
    karma_costs: KarmaCosts | None
    """What each color costs from its roll. Null when no die was rolled."""
    character: Character[Sheet] | None
    """The character afterward, when one was given."""


class ActionFields(AftermathFields[Consequence, FollowUp], RolledReport):
    feat: Feat
    karma_costs: KarmaCosts | None
    character: Character[Sheet] | None


class Taken(NamedTuple):
    """An action whose FEAT has been rolled. `own` is the rank before any shift, and `sheet` has paid its Karma."""

    feat: FeatRoll
    own: Rank
    column: Shifted
    sheet: Sheet | None


def take_action(judge: Judge, given: ActionInput, action: Action, against: Defense = UNDEFENDED) -> Taken:
    actor, escaping = Participant.of(judge, given.character), action is Action.ESCAPING
    own = acting_rank(judge, actor, given.rank, given.ability, usual_ability(judge, action))
    if actor.sheet and actor.sheet.powers and not given.ability:
        own = rank_for(judge, form_of(judge, actor.sheet), action) or own
    check_can_act(actor.sheet, moves=not escaping)
    more = hindrance(judge, actor.sheet, escaping=escaping) + dodge_shift(judge, against, action)
    with_block(judge, NO_ARMOR, against, action)  # says that a Block does not help
    column = shifted(judge, own, given, actor.sheet, more, action)
    attempt = line_up_against(judge, column.rank, action, against, declare_karma(judge, given.karma, actor.sheet))
    feat = attempt.roll(judge, f"{action.label} FEAT")
    return Taken(feat, own, column, actor.sheet and pay_karma(actor.sheet, feat.karma_spent))


def action_fields(judge: Judge, taken: Taken, after: Aftermath, what: str, outcome: str) -> ActionFields:
    roll = roll_in_words(taken.feat) if taken.feat.roll else "evaded"
    return {
        **after.fields(),
        "feat": feat_report(taken.feat),
        "karma_costs": costs_of(judge, taken.feat),
        "character": judge.keep(taken.sheet) if taken.sheet else None,
        **judge.report_roll(f"{whose(taken.sheet, what)} at {taken.column}: {roll}; {outcome}."),
    }


def defense_of(target: Sheet | None, given: Defense | None) -> Defense:
    """The `targetDefense` of a call, if the target is in any state to keep it up."""
    if given is None or given == UNDEFENDED:
        return UNDEFENDED
    if target and (stopped_by(target) or Condition.HELD in target.conditions):
        condition = stopped_by(target) or Condition.HELD
        raise RuleViolation(f"{called(target)} is {condition.lower()}, and cannot defend.", "targetDefense")
    return given
