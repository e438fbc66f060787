"""From 0 Health to waking or death."""

from collections.abc import Iterable
from enum import auto
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.core.model import Choice
from featroll.mechanics.figures import look_up
from featroll.mechanics.powers.model import Mode
from featroll.systems.faserip.feats.attempt import FeatRoll, line_up
from featroll.systems.faserip.feats.karma import pay_karma
from featroll.systems.faserip.figures import INJURY
from featroll.systems.faserip.injury.body import Body, with_body
from featroll.systems.faserip.injury.checks import after_loss, lose_a_rank
from featroll.systems.faserip.injury.healing import ROUNDS_AN_HOUR
from featroll.systems.faserip.known_powers import KnownPower, strongest
from featroll.systems.faserip.ranks import Rank
from featroll.systems.faserip.sheet import Condition, Sheet


class LastEffort(Choice):
    """Karma that a dying character spends. HOLD_ON puts off the loss for a round. FEAT buys a roll to stop dying."""

    HOLD_ON = auto()
    FEAT = auto()


class DyingRound(NamedTuple):
    body: Body
    karma_spent: int = 0
    feat: FeatRoll | None = None
    is_spared: bool = False  # by Immortality, which costs all their Karma


def rounds_unconscious(judge: Judge) -> int:
    return judge.roll(look_up(judge, INJURY, "knockout-die"), "rounds unconscious")


def cost_of(judge: Judge, effort: LastEffort) -> int:
    return look_up(judge, INJURY, "karma-to-hold-on" if effort is LastEffort.HOLD_ON else "karma-for-a-feat")


def round_of_dying(
    judge: Judge, body: Body, endurance: Rank, effort: LastEffort | None = None, powers: Iterable[KnownPower] = ()
) -> DyingRound:
    spent, feat = cost_of(judge, effort) if effort else 0, None
    if effort is LastEffort.HOLD_ON:
        judge.note("{} Karma holds off the loss for this round.", spent)
        return DyingRound(body, spent)
    if effort is LastEffort.FEAT:
        feat = line_up(judge, endurance).roll(judge, "Endurance FEAT")
        if feat.success:
            return DyingRound(stabilized(body), spent, feat)
    endurance, fate = lose_a_rank(judge, endurance)
    if fate is Condition.DEAD and (power := strongest(powers, Mode.IMMORTALITY)):
        judge.note("{} keeps them at Shift 0 Endurance instead.", power.used(judge).name)
        return DyingRound(stabilized(body._replace(endurance=endurance)), spent, feat, is_spared=True)
    return DyingRound(after_loss(body, endurance, fate) if fate else stabilized(body), spent, feat)


def after_dying(sheet: Sheet, played: DyingRound) -> Sheet:
    sheet = pay_karma(with_body(sheet, played.body), played.karma_spent)
    return sheet.but(karma=0, advancement_fund=None) if played.is_spared else sheet


def stabilized(body: Body, rounds: int = 0) -> Body:
    """No longer dying, but unconscious for at least `rounds`."""
    rest = body.rest.but(until_waking=rounds, knocked_out=body.is_hurt)
    return body._replace(rest=rest).now(Condition.UNCONSCIOUS, no_longer=(Condition.DYING,))


def senseless(body: Body, rounds: int) -> Body:
    """Put out by a power, with no Health lost. They wake with no FEAT when the time is up."""
    return body._replace(rest=body.rest.but(until_waking=max(rounds, body.rest.until_waking))).now(
        Condition.UNCONSCIOUS
    )


def give_aid(judge: Judge, body: Body) -> tuple[Body, int]:
    """The patient afterward, and the hours that they stay unconscious."""
    hours = judge.roll(look_up(judge, INJURY, "aid-die"), "hours unconscious")
    judge.note("Any aid stops the loss of Endurance, and takes no FEAT.")
    return stabilized(body, hours * ROUNDS_AN_HOUR), hours


def can_wake(body: Body) -> bool:
    """Someone at Shift 0 Endurance would wake with no Health, and so must heal first."""
    return not body.rest.until_waking and bool(body.health or body.endurance_number)


def awake(body: Body) -> Body:
    """Someone who wakes from 0 Health has their Endurance number."""
    body = body if body.health else body.healed_by(body.endurance_number)
    return body._replace(rest=body.rest.but(knocked_out=body.is_hurt)).now(no_longer=(Condition.UNCONSCIOUS,))
