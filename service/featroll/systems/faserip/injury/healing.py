"""Getting better: a Recovery after a fight, Health by the hour, and Endurance by the week."""

from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.text import counted
from featroll.mechanics.figures import look_up
from featroll.systems.faserip.figures import HEALING
from featroll.systems.faserip.injury.body import Body, body_of, with_body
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
    return with_body(sheet, rested(judge, body_of(sheet), rounds, care=care))


def rested(judge: Judge, body: Body, rounds: int, *, care: bool = False) -> Body:
    """Time passes in order, since each rank of Endurance that comes back makes Health heal faster."""
    if not rounds:
        return body
    left = rounds
    while left and body.ranks_lost:
        body, spent = _toward_next_rank(judge, body, left, care)
        left -= spent
    body = _mended(judge, body, left, care)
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


def _toward_next_rank(judge: Judge, body: Body, rounds: int, care: bool) -> tuple[Body, int]:
    """The body when its next rank of Endurance is back or the time is up, and the rounds that this took."""
    pace = look_up(judge, HEALING, "care-for-ranks") if care else 1
    to_go = look_up(judge, HEALING, "days-per-rank") * ROUNDS_A_DAY - body.rest.toward_endurance
    needed = max(-(-to_go // pace), 1)
    body = _mended(judge, body, min(needed, rounds), care)
    if rounds < needed or body.endurance is None:
        return body._replace(rest=body.rest.but(toward_endurance=body.rest.toward_endurance + rounds * pace)), rounds
    endurance = body.full_endurance if body.ranks_lost == 1 else RANKS[body.endurance.index + 1]
    judge.note("Endurance comes back to {}.", endurance)
    return body._replace(endurance=endurance, rest=body.rest.but(toward_endurance=0)), needed


def _mended(judge: Judge, body: Body, rounds: int, care: bool) -> Body:
    if not body.is_hurt or not rounds:
        return body
    if body.endurance is None:
        judge.note("The sheet has no Endurance, so no Health comes back.")
        return body
    period = look_up(judge, HEALING, "hours-to-heal") * ROUNDS_AN_HOUR
    times, spare = divmod(body.rest.toward_health + rounds, period)
    rate = body.endurance_number * (look_up(judge, HEALING, "care-for-health") if care else 1)
    after = body.healed_by(times * rate)
    judge.note("At {} for each {}, Health comes to {}.", rate, counted(period // ROUNDS_AN_HOUR, "hour"), after.health)
    knocked_out = after.is_hurt and (body.rest.knocked_out or body.health == 0)
    return after._replace(rest=body.rest.but(toward_health=spare if after.is_hurt else 0, knocked_out=knocked_out))
