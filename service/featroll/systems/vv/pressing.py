"""Max press, and doubling it."""

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.operation import RollingInput, mutation, query
from featroll.mechanics.quantities import WeightText
from featroll.systems.vv.charts import CARRYING, constant
from featroll.systems.vv.checks import Check, CheckOddsResult, CheckResult
from featroll.systems.vv.derived import Load, load
from featroll.systems.vv.points import CostResult, in_words, pay
from featroll.systems.vv.sheet import Points, Score
from featroll.systems.vv.subject import Subject, SubjectInput


class EffortInput(SubjectInput):
    willpower: Score | None = None
    """Willpower, which the effort is checked against."""
    strength: Score | None = None
    """Strength, for the facet, or for a house chart to find the weights by."""
    strength_facet: bool = False
    """Whether a power facet lets Strength be checked in place of Willpower. The higher is used."""


def press_check(subject: Subject, *, double: bool = False) -> Check:
    facet = subject.own("strength_facet")
    if not (facet or subject.sheet or subject.own("strength") is None or subject.judge.rows(CARRYING)):
        raise InvalidInput("`strength` counts only with `strengthFacet`, or with a house chart.", "strength")
    name = "strength" if facet and subject.need("strength") >= (subject.own("willpower") or 0) else "willpower"
    subject.judge.note("The effort is checked against {} {}.", name.title(), subject.need(name))
    die = constant(subject.judge, "doublePressDie" if double else "maxPressDie")
    return Check(f"{name.title()} check", die, subject.need(name), subject.name, f"a {name.title()} check")


class MaxPressOddsInput(EffortInput):
    """An effort to reach max press, or to double it."""

    double: bool = False
    """Whether to try for twice the max press, at a cost in Hit and Wound Points too."""


class MaxPressInput(MaxPressOddsInput, RollingInput):
    """An effort to make. `rolls` are read as the check, then a doubling's Fatigue and Hit Point dice."""

    max_press: WeightText | None = None
    """Max press, with its unit."""


class MaxPressResult(CheckResult, CostResult):
    """How an effort went. It costs the same whether or not it succeeds."""

    pressed: Load | None
    """The weight pressed. Null on a failure."""


@mutation(example={"maxPress": "700 lb", "willpower": 18, "double": True, "rolls": [17, 5, 8]})
def max_press(given: MaxPressInput, judge: Judge) -> MaxPressResult:
    """Roll to reach max press, or to double it, and pay the cost."""
    subject = Subject(judge, given)
    subject.check_can_act()
    weight = load(subject.need("max_press").pounds * (2 if given.double else 1))
    attempt = press_check(subject, double=given.double).roll(judge)
    if given.double:
        die = constant(judge, "doublePressCostDie")
        cost = Points(
            fatigue_points=judge.roll(die, "Fatigue Points") + constant(judge, "doublePressFatigue"),
            hit_points=judge.roll(die, "Hit Points"),
            wound_points=constant(judge, "doublePressWounds"),
        )
    else:
        cost = Points(fatigue_points=constant(judge, "maxPressFatigue"))
    judge.note("Pass or fail, the effort costs {}.", in_words(cost))
    outcome = "presses" if attempt.success else "fails to press"
    return MaxPressResult(
        **attempt.fields,
        pressed=weight if attempt.success else None,
        **pay(subject, cost),
        **judge.report_roll(f"{subject.name} {outcome} {weight} ({attempt.in_brief}), and loses {in_words(cost)}."),
    )


@query(example={"willpower": 18, "strength": 30, "strengthFacet": True})
def max_press_odds(given: MaxPressOddsInput, judge: Judge) -> CheckOddsResult:
    """Give the exact odds of reaching max press, or of doubling it, without rolling."""
    subject = Subject(judge, given)
    subject.check_can_act()
    return press_check(subject, double=given.double).odds(judge)
