"""Checks: a die rolled at or under a score."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TypedDict

from featroll.core.errors import at_most_one, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Name, Shift
from featroll.core.operation import Result, RolledResult, RollingInput, mutation, query
from featroll.core.text import one_line
from featroll.systems.vv.charts import Sides
from featroll.systems.vv.sheet import Attribute, Score, Sheet, find
from featroll.systems.vv.subject import Subject, SubjectInput


class CheckOddsResult(Result):
    """The exact odds of a check."""

    die: int
    """The sides of the die."""
    target: int
    """The highest roll that succeeds."""
    chance: float
    """The chance of success."""


class CheckResult(CheckOddsResult, RolledResult):
    """How a check went."""

    roll: int
    """What the die showed."""
    success: bool
    """Whether it was at or under the target."""


class CheckFields(TypedDict):
    die: int
    target: int
    chance: float


class AttemptFields(CheckFields):
    roll: int
    success: bool


@dataclass(frozen=True)
class Check:
    """`purpose` names the die for a caller who rolls it. `who` and `what` are for the summary."""

    purpose: str
    die: int
    target: int
    who: str
    what: str

    @property
    def chance(self) -> Fraction:
        return Fraction(min(max(self.target, 0), self.die), self.die)

    @property
    def fields(self) -> CheckFields:
        return {"die": self.die, "target": self.target, "chance": float(self.chance)}

    def odds(self, judge: Judge) -> CheckOddsResult:
        judge.note("The check succeeds on {} of the d{}'s faces.", self.chance * self.die, self.die)
        summary = f"{float(self.chance):.1%} to roll {self.target} or under on a d{self.die}."
        return CheckOddsResult(**self.fields, **judge.report(summary))

    def roll(self, judge: Judge) -> "Attempt":
        attempt = Attempt(self, judge.roll(self.die, self.purpose))
        judge.note("{}.", attempt)
        return attempt


@dataclass(frozen=True)
class Attempt:
    check: Check
    roll: int

    @property
    def success(self) -> bool:
        return self.roll <= self.check.target

    @property
    def fields(self) -> AttemptFields:
        return {**self.check.fields, "roll": self.roll, "success": self.success}

    def result(self, judge: Judge) -> CheckResult:
        return CheckResult(**self.fields, **judge.report_roll(f"{self}."))

    @property
    def in_brief(self) -> str:
        return f"{self.roll} on a d{self.check.die}, needing {self.check.target} or less"

    def __str__(self) -> str:
        check, outcome = self.check, "passes" if self.success else "fails"
        return f"{check.who} {outcome} {check.what}: {self.in_brief}"


class CareerInput(SubjectInput):
    score: Score | None = None
    """The score to check against, in place of one on a sheet."""
    career: Name | None = None
    """The character's Career, Hobby or Control to check against."""
    bonus: Shift | None = None
    """The attribute bonus that applies, in place of `bonusFrom`."""
    bonus_from: Attribute | None = None
    """The attribute whose bonus the character adds."""
    modifier: Shift = 0
    """Anything else that is added to the score."""


def target_of(subject: Subject, given: CareerInput, score: int | None = None) -> int:
    """The score with its bonus and modifier. Without `score`, it is the Career's."""
    if score is None:
        exactly_one(score=given.score, career=given.career)
        score = given.score or 0
        if given.career:
            score = find(need(subject.sheet, "character", "to look up `career`").careers, given.career, "career").score
    bonus = given.bonus or 0
    if given.bonus_from:
        exactly_one(bonus=given.bonus, bonusFrom=given.bonus_from)
        need(subject.sheet, "character", "to look up `bonusFrom`")
        bonus = subject.need(f"{given.bonus_from.lower()}_bonus")
    target = score + bonus + given.modifier
    subject.judge.note(
        "A score of {}, a bonus of {:+} and a modifier of {:+} make {}.", score, bonus, given.modifier, target
    )
    return target


def check_in_words(kind: str, given: CareerInput, attribute: Attribute | None = None) -> str:
    against = attribute.label if attribute else one_line(given.career or "", 60)
    return kind + (f" against {against}" if against else "") + (f" at {given.modifier:+}" if given.modifier else "")


class DifficultyInput(CareerInput):
    die: Sides
    """The sides of the die that the difficulty calls for."""


class CheckOddsInput(DifficultyInput):
    """A check against a score, a Career or an attribute."""

    attribute: Attribute | None = None
    """The character's attribute to check against, in place of `score` or `career`."""


class CheckInput(CheckOddsInput, RollingInput):
    """A check to roll."""


class InventInput(DifficultyInput, RollingInput):
    """An attempt to invent something, with a Career or Hobby that suits it."""


def _checker(judge: Judge, given: CareerInput) -> Subject:
    if not given.bonus_from:  # else a bare score may take the character's bonus
        at_most_one(score=given.score, character=given.character)
    return Subject(judge, given)


def _check(judge: Judge, given: CheckOddsInput) -> Check:
    exactly_one(score=given.score, career=given.career, attribute=given.attribute)
    subject, score = _checker(judge, given), None
    if given.attribute:
        need(subject.sheet, "character", "to look up `attribute`")
        score = subject.need(given.attribute.lower())
    # A body resists poison and the like whether or not its owner can act.
    if given.attribute is not Attribute.ENDURANCE:
        subject.check_can_act()
    what = check_in_words("a check", given, given.attribute)
    return Check("check", given.die, target_of(subject, given, score), subject.name, what)


_EXAMPLE = {"character": {"sheet": Sheet.example}, "career": "Electrician", "bonusFrom": "INTELLIGENCE", "die": 20}


@mutation(example=_EXAMPLE | {"rolls": [15]})
def check(given: CheckInput, judge: Judge) -> CheckResult:
    """Roll a Career, Hobby or attribute check."""
    return _check(judge, given).roll(judge).result(judge)


@query(example={"score": 12, "bonus": 2, "die": 20})
def check_odds(given: CheckOddsInput, judge: Judge) -> CheckOddsResult:
    """Give the exact odds of a check or an invention, without rolling."""
    return _check(judge, given).odds(judge)


@mutation(example=_EXAMPLE | {"die": 40, "rolls": [22]})
def invent(given: InventInput, judge: Judge) -> CheckResult:
    """Roll to invent something: a Career or Hobby check, with no inventing points."""
    subject = _checker(judge, given)
    subject.check_can_act()
    what = check_in_words("an inventing check", given)
    return Check("inventing check", given.die, target_of(subject, given), subject.name, what).roll(judge).result(judge)
