"""The operations that bring back Health and Endurance."""

from typing import Annotated

from pydantic import Field

from featroll.core.characters import Character
from featroll.core.errors import InvalidInput, RuleViolation, need
from featroll.core.judge import Judge
from featroll.core.model import Count
from featroll.core.operation import Input, Result, mutation
from featroll.core.text import counted, listed
from featroll.mechanics.participants import Participant
from featroll.systems.faserip.injury.body import Body
from featroll.systems.faserip.injury.healing import ROUNDS_A_DAY, ROUNDS_AN_HOUR, recovered, rested, why_no_recovery
from featroll.systems.faserip.injury.patients import Patient, PatientInput, patient_of
from featroll.systems.faserip.ranks import Rank, RankText
from featroll.systems.faserip.sheet import Condition, Points, Sheet

_HURT = {"sheet": Sheet.example | {"health": 20, "base": {"health": 140}}}


class RecoverInput(PatientInput, Input):
    """Someone who has gone ten rounds since they were last damaged."""

    health: Points | None = None
    """With `endurance`: their Health now."""
    full_health: Points | None = None
    """With `endurance`: their Health when unhurt."""


class HealInput(RecoverInput):
    """Who heals, and for how long. The rounds, hours and days are added together."""

    rounds: Count = 0
    """Time that passes, in rounds of 6 seconds."""
    hours: Annotated[int, Field(ge=0, le=8784)] = 0
    """Time that passes, in hours."""
    days: Annotated[int, Field(ge=0, le=3660)] = 0
    """Time that passes, in days."""
    under_care: bool = False
    """Whether they rest in bed under medical care. Health then heals twice as fast, and Endurance a rank a day."""
    full_endurance: RankText | None = None
    """With `endurance`: their Endurance before any was lost."""


class HealResult(Result):
    """What was healed."""

    healed: int
    """The Health that came back."""
    health: int
    """Health afterward."""
    endurance: Rank
    """Endurance afterward."""
    full: bool
    """Whether there is nothing left to heal."""
    character: Character[Sheet] | None
    """The character afterward, when one was given."""


def _patient(given: RecoverInput, judge: Judge, full_endurance: Rank | None = None) -> Patient:
    patient = patient_of(judge, given)
    Participant(patient.sheet).refuse_beside_sheet(
        health=given.health, fullHealth=given.full_health, fullEndurance=full_endurance
    )
    if patient.sheet:
        patient.sheet.points("health")  # refuses a sheet whose Health is unknown
        need(patient.body.full_health, "character.sheet.base.health", "to know how far they heal")
        if not patient.body.is_hurt:
            judge.note("They are at full Health, since the sheet has no higher `base.health`.")
        return patient
    health, full = (
        need(given.health, "health", "with `endurance`"),
        need(given.full_health, "fullHealth", "with `endurance`"),
    )
    if full < health:
        raise InvalidInput("This cannot be less than `health`.", "fullHealth")
    if full_endurance and full_endurance.index < patient.endurance.index:
        raise InvalidInput("This cannot be lower than `endurance`.", "fullEndurance")
    return patient._replace(body=Body(patient.endurance, full_endurance or patient.endurance, health, full))


def _result(judge: Judge, patient: Patient, body: Body, how: str) -> HealResult:
    health, endurance = body.health or 0, body.endurance or patient.endurance
    healed = health - (patient.body.health or 0)
    ranks = f", and Endurance is back to {endurance.name}" if endurance != patient.endurance else ""
    out = "; still unconscious" if not health or Condition.UNCONSCIOUS in body.conditions else ""
    return HealResult(
        healed=healed,
        health=health,
        endurance=endurance,
        full=not body.is_hurt and not body.ranks_lost,
        character=patient.kept(judge, body),
        **judge.report(f"{patient.name} regains {healed} Health {how}, to {health} of {body.full_health}{ranks}{out}."),
    )


@mutation(example={"character": _HURT})
def recover(given: RecoverInput, judge: Judge) -> HealResult:
    """Take the day's one Recovery: the Endurance number in Health, ten rounds after the last damage."""
    patient = _patient(given, judge)
    if reason := why_no_recovery(patient.body):
        raise RuleViolation(reason, "character" if patient.sheet else "health")
    return _result(judge, patient, recovered(judge, patient.body), "by a Recovery")


@mutation(example={"character": _HURT, "hours": 2})
def heal(given: HealInput, judge: Judge) -> HealResult:
    """Let time pass: Health comes back by the hour and Endurance by the week, and the unconscious wake."""
    patient = _patient(given, judge, given.full_endurance)
    patient.refuse_unless(
        Condition.DYING not in patient.body.conditions, "is dying: call `aid` or `loseEndurance` first."
    )
    spans = [counted(n, unit) for n, unit in ((given.days, "day"), (given.hours, "hour"), (given.rounds, "round")) if n]
    if not spans:
        raise InvalidInput("Give the time that passes, in `rounds`, `hours` or `days`.", "hours")
    rounds = given.rounds + given.hours * ROUNDS_AN_HOUR + given.days * ROUNDS_A_DAY
    judge.note("The time that passes is {}.", counted(rounds, "round"))
    body = rested(judge, patient.body, rounds, care=given.under_care, powers=patient.powers(judge))
    return _result(judge, patient, body, f"in {listed(spans, 'and')}")
