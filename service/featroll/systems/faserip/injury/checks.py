"""The Stun, Slam and Kill checks."""

from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.mechanics.figures import look_up
from featroll.systems.faserip.feats.attempt import Attempt, FeatRoll
from featroll.systems.faserip.feats.karma import pay_karma
from featroll.systems.faserip.feats.results import Action, Effect
from featroll.systems.faserip.figures import INJURY
from featroll.systems.faserip.injury.body import Body, body_of, with_body
from featroll.systems.faserip.ranks import RANKS, Rank
from featroll.systems.faserip.sheet import Condition, Sheet
from featroll.systems.faserip.world.movement import LAND_SPEED

_EDGED_OR_SHOOTING = (Action.EDGED, Action.THROWING_EDGED, Action.SHOOTING)
_LONGEST_STUN = 10


class CheckRoll(NamedTuple):
    """A check that has been made. `endurance` is what is left afterward, and `fate` is DYING or DEAD."""

    action: Action
    feat: FeatRoll
    endurance: Rank
    rounds: int | None = None
    areas: int | None = None
    endurance_lost: bool = False
    fate: Condition | None = None


def make_check(
    judge: Judge, attempt: Attempt, endurance: Rank, cause: Action | None = None, strength: Rank | None = None
) -> CheckRoll:
    """Roll a check, and any die that its result calls for. `cause` and `strength` are the attack's."""
    feat = attempt.roll(judge, f"{(attempt.action or Action.STUN).label} check")
    return settle_check(judge, feat, endurance, cause, strength)


def settle_check(
    judge: Judge, feat: FeatRoll, endurance: Rank, cause: Action | None = None, strength: Rank | None = None
) -> CheckRoll:
    """What a check's FEAT comes to."""
    action, effect = feat.attempt.action or Action.STUN, feat.effect
    rounds = areas = None
    if action is Action.STUN:
        long = effect is Effect.ONE_TO_TEN_ROUNDS
        rounds = judge.roll(_LONGEST_STUN, "rounds stunned") if long else int(effect is Effect.ONE_ROUND)
    elif action is Action.SLAM and effect is not Effect.GRAND_SLAM:
        areas = int(effect is Effect.ONE_AREA)
    elif action is Action.SLAM and strength:
        areas = judge.read(LAND_SPEED, strength.name).areas
        judge.note("A Grand Slam carries as far as {} Strength read as land speed.", strength.name)
    lost = effect is Effect.ENDURANCE_LOSS or (
        effect is Effect.LOSS_IF_EDGED_OR_SHOOTING and cause in _EDGED_OR_SHOOTING
    )
    endurance, fate = lose_a_rank(judge, endurance) if lost else (endurance, None)
    return CheckRoll(action, feat, endurance, rounds, areas, lost, fate)


def lose_a_rank(judge: Judge, endurance: Rank) -> tuple[Rank, Condition | None]:
    """The Endurance that one loss leaves, and whether they are then dying or dead."""
    ranks = look_up(judge, INJURY, "endurance-loss")
    if not ranks:
        return endurance, None
    if endurance.index < ranks:
        judge.note("Endurance falls below Shift 0, which is death.")
        return RANKS[0], Condition.DEAD
    judge.note(
        "Endurance falls from {} to {}, and goes on falling.", endurance.name, RANKS.names[endurance.index - ranks]
    )
    return RANKS[endurance.index - ranks], Condition.DYING


def after_loss(body: Body, endurance: Rank, fate: Condition | None) -> Body:
    if fate is None:
        return body
    rest = body.rest.but(toward_endurance=0) if body.rest.toward_endurance else body.rest
    return body._replace(endurance=endurance, rest=rest).now(fate, no_longer=(Condition.DYING,))


def after_check(sheet: Sheet, check: CheckRoll) -> Sheet:
    """The sheet with Karma paid and any Endurance lost."""
    sheet = pay_karma(sheet, check.feat.karma_spent)
    return with_body(sheet, after_loss(body_of(sheet), check.endurance, check.fate)) if check.fate else sheet
