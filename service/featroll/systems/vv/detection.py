"""Noticing things."""

from itertools import pairwise
from typing import Annotated

from pydantic import Field

from featroll.core.errors import InvalidInput, RuleViolation, at_most_one, need
from featroll.core.judge import Judge
from featroll.core.model import Name, Shift
from featroll.core.operation import RollingInput, mutation, query
from featroll.core.text import counted, one_line
from featroll.systems.vv.charts import LADDER, Sides
from featroll.systems.vv.checks import Check, CheckOddsResult, CheckResult
from featroll.systems.vv.sheet import Multiple, Score, Sense, find
from featroll.systems.vv.subject import Subject, SubjectInput


class DetectOddsInput(SubjectInput):
    """Who may notice something, with which sense, and how hard it is."""

    intelligence: Score | None = None
    """Intelligence, the score to check against."""
    die: Sides
    """The sides of the die that the difficulty calls for, before `situation` and the sense move it."""
    ladder: Annotated[list[Sides], Field(min_length=2, max_length=50)] | None = None
    """Your group's dice, easiest first. Needed when the die moves, unless the house has a `dice-ladder`."""
    situation: Shift = 0
    """The steps up the ladder for darkness, noise and the like. Negative makes it easier."""
    sense: Name | None = None
    """A sense on the character's sheet, in place of `senseMultiple` and `dangerSense`."""
    sense_multiple: Multiple | None = None
    """How many times keener than normal the sense is. Double is one step down the ladder, triple is two."""
    danger_sense: bool = False
    """Whether the sense is Danger Sense, which no situation hinders."""
    danger: bool = True
    """Whether the thing to notice is a danger. Danger Sense finds nothing else."""


class DetectInput(DetectOddsInput, RollingInput):
    """A detection check to roll."""


def _sense(subject: Subject, given: DetectOddsInput) -> Sense:
    if not given.sense:
        return Sense(name="Sense", multiple=given.sense_multiple or 1, danger_sense=given.danger_sense)
    at_most_one(sense=given.sense, senseMultiple=given.sense_multiple, dangerSense=given.danger_sense or None)
    return find(need(subject.sheet, "character", "to look up `sense`").senses, given.sense, "sense")


def _stepped(judge: Judge, given: DetectOddsInput, steps: int) -> int:
    if given.ladder and any(low >= high for low, high in pairwise(given.ladder)):
        raise InvalidInput("List the dice from the fewest sides to the most, each once.", "ladder")
    if not steps:
        return given.die
    ladder = given.ladder or [row.sides for row in judge.rows(LADDER).values()]
    need(ladder or None, "ladder", "to move the die: the source does not print one, and no house chart gives it")
    if given.die not in ladder:
        raise InvalidInput(f"A d{given.die} is not on the ladder.", "die")
    wanted = ladder.index(given.die) + steps
    reached = min(max(wanted, 0), len(ladder) - 1)
    judge.note("The d{} becomes a d{}{}.", given.die, ladder[reached], ", where the ladder ends" * (reached != wanted))
    return ladder[reached]


def _check(judge: Judge, given: DetectOddsInput) -> Check:
    subject = Subject(judge, given)
    subject.check_can_act()
    intelligence, sense, steps = subject.need("intelligence"), _sense(subject, given), given.situation
    judge.note("Detection is checked against Intelligence {}.", intelligence)
    if sense.danger_sense and not given.danger:
        raise RuleViolation("Danger Sense detects only danger.", "danger")
    if sense.danger_sense and steps > 0:
        judge.note("The situation does not hinder Danger Sense.")
        steps = 0
    elif steps:
        judge.note("The situation makes it {} {}.", counted(abs(steps), "step"), "harder" if steps > 0 else "easier")
    if keener := sense.multiple - 1:
        judge.note("A sense {} times as keen makes it {} easier.", sense.multiple, counted(keener, "step"))
    what = "a detection check" + (f" with {one_line(sense.name, 60)}" if given.sense else "")
    return Check("detection check", _stepped(judge, given, steps - keener), intelligence, subject.name, what)


_EXAMPLE = {"intelligence": 14, "die": 40, "senseMultiple": 2, "ladder": [12, 20, 40, 120]}


@mutation(example=_EXAMPLE | {"rolls": [11]})
def detect(given: DetectInput, judge: Judge) -> CheckResult:
    """Roll to notice something, with any heightened sense or Danger Sense."""
    return _check(judge, given).roll(judge).result(judge)


@query(example=_EXAMPLE)
def detect_odds(given: DetectOddsInput, judge: Judge) -> CheckOddsResult:
    """Give the exact odds of noticing something, without rolling."""
    return _check(judge, given).odds(judge)
