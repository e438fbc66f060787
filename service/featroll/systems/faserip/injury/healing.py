"""Getting better: a Recovery after a fight, Health by the hour, and Endurance by the week."""

from collections.abc import Sequence
from typing import NamedTuple

from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.text import counted
from featroll.mechanics.figures import look_up
from featroll.mechanics.powers.model import Mode
from featroll.systems.faserip.figures import HEALING, POWER_RULES
from featroll.systems.faserip.injury.body import Body, body_of, with_body
from featroll.systems.faserip.known_powers import KnownPower, known_powers, strongest
from featroll.systems.faserip.ranks import RANKS
from featroll.systems.faserip.sheet import Condition, Sheet
from featroll.systems.faserip.status import called, check_alive

ROUNDS_AN_HOUR = 600
ROUNDS_A_DAY = 24 * ROUNDS_AN_HOUR


def why_no_recovery(body: Body) -> str | None:
    """What rules out a Recovery, if anything does."""
    if body.health == 0 or body.rest.knocked_out or {Condition.UNCONSCIOUS, Condition.DYING} & {*body.conditions}:
        return "There is no Recovery after a knockout: `heal` instead."
    if body.rest.until_recovery:
        return f"The next Recovery is {counted(body.rest.until_recovery, 'round')} away: pass the time with `heal`."
    return None if body.is_hurt else "They are at full Health, and have nothing to recover."


def recovered(judge: Judge, body: Body) -> Body:
    wait = look_up(judge, HEALING, "recovery-days") * ROUNDS_A_DAY
    judge.note("A Recovery brings back the Endurance number, {}, as far as full Health.", body.endurance_number)
    return body.healed_by(body.endurance_number)._replace(rest=body.rest.but(until_recovery=wait))


def rest(judge: Judge, sheet: Sheet, rounds: int, *, care: bool = False) -> Sheet:
    """A sheet after `rounds` without damage. The dying and the dead are refused."""
    check_alive(sheet)
    if Condition.DYING in sheet.conditions:
        raise RuleViolation(f"{called(sheet)} is dying: call `aid` or `loseEndurance` before time passes.", "character")
    return with_body(sheet, rested(judge, body_of(sheet), rounds, care=care, powers=list(known_powers(judge, sheet))))


class _Pace(NamedTuple):
    """How fast someone heals. Health comes back every `period` rounds: `points`, or `times` the Endurance number."""

    for_ranks: int
    period: int
    times: int
    points: int | None = None


def _pace(judge: Judge, body: Body, care: bool, powers: Sequence[KnownPower]) -> _Pace:
    for_ranks = look_up(judge, HEALING, "care-for-ranks") if care and body.ranks_lost else 1
    if body.ranks_lost and (power := strongest(powers, Mode.RECOVERY)):
        for_ranks = max(for_ranks, look_up(judge, POWER_RULES, "recovery-pace"))
        judge.note("{} speeds the return of Endurance.", power.used(judge).name)
    if not body.is_hurt:
        return _Pace(for_ranks, 1, 0)
    if power := strongest(powers, Mode.REGENERATION):
        judge.note("{} speeds healing.", power.used(judge).name)
        return _Pace(for_ranks, look_up(judge, POWER_RULES, "regeneration-rounds"), 1)
    if power := strongest(powers, Mode.SOLAR):
        judge.note("{} speeds healing, if the time is spent in sunlight.", power.used(judge).name)
        return _Pace(for_ranks, look_up(judge, POWER_RULES, "solar-rounds"), 1, power.points)
    times = look_up(judge, HEALING, "care-for-health") if care else 1
    return _Pace(for_ranks, look_up(judge, HEALING, "hours-to-heal") * ROUNDS_AN_HOUR, times)


def rested(judge: Judge, body: Body, rounds: int, *, care: bool = False, powers: Sequence[KnownPower] = ()) -> Body:
    """Time passes in order, since each rank of Endurance that comes back makes Health heal faster."""
    if not rounds:
        return body
    if fading := body.rest.until_fading:
        body = body.faded() if rounds >= fading else body._replace(rest=body.rest.but(until_fading=fading - rounds))
    left, pace = rounds, _pace(judge, body, care, powers)
    while left and body.ranks_lost:
        body, spent = _toward_next_rank(judge, body, left, pace)
        left -= spent
    body = _mended(judge, body, left, pace)
    until_waking = max(body.rest.until_waking - rounds, 0)
    progress = body.rest.but(
        until_waking=until_waking,
        until_recovery=max(body.rest.until_recovery - rounds, 0),
        knocked_out=body.rest.knocked_out and body.is_hurt,
    )
    wakes = not until_waking and body.health != 0
    body = body._replace(rest=progress).now(no_longer=(Condition.STUNNED, *[Condition.UNCONSCIOUS] * wakes))
    for condition in body.conditions:
        judge.note("They are still {}.", condition.label.lower())
    return body


def _toward_next_rank(judge: Judge, body: Body, rounds: int, pace: _Pace) -> tuple[Body, int]:
    """The body when its next rank of Endurance is back or the time is up, and the rounds that this took."""
    to_go = look_up(judge, HEALING, "days-per-rank") * ROUNDS_A_DAY - body.rest.toward_endurance
    needed = max(-(-to_go // pace.for_ranks), 1)
    body = _mended(judge, body, min(needed, rounds), pace)
    if rounds < needed or body.endurance is None:
        progress = body.rest.toward_endurance + rounds * pace.for_ranks
        return body._replace(rest=body.rest.but(toward_endurance=progress)), rounds
    endurance = body.full_endurance if body.ranks_lost == 1 else RANKS[body.endurance.index + 1]
    judge.note("Endurance comes back to {}.", endurance)
    return body._replace(endurance=endurance, rest=body.rest.but(toward_endurance=0)), needed


def _mended(judge: Judge, body: Body, rounds: int, pace: _Pace) -> Body:
    if not body.is_hurt or not rounds:
        return body
    if body.endurance is None:
        judge.note("The sheet has no Endurance, so no Health comes back.")
        return body
    times, spare = divmod(body.rest.toward_health + rounds, pace.period)
    rate = body.endurance_number * pace.times if pace.points is None else pace.points
    hours, odd = divmod(pace.period, ROUNDS_AN_HOUR)
    after = body.healed_by(times * rate)
    judge.note(
        "At {} for each {}, Health comes to {}.",
        rate,
        counted(pace.period, "round") if odd else counted(hours, "hour"),
        after.health,
    )
    knocked_out = after.is_hurt and (body.rest.knocked_out or body.health == 0)
    return after._replace(rest=body.rest.but(toward_health=spare if after.is_hurt else 0, knocked_out=knocked_out))
