"""The FEAT operations."""

from featroll.core.characters import Character
from featroll.core.judge import Judge
from featroll.core.operation import Input, Result, RolledResult, RollingInput, mutation, query
from featroll.core.text import fold, one_line
from featroll.systems.nth.characters import kept, sheet_of
from featroll.systems.nth.feats.attempt import Attempt, Chances, Feat, chance_fields, name_of, outcome_in_words
from featroll.systems.nth.feats.effort import Effort, with_effort
from featroll.systems.nth.feats.inputs import Ability, Against, acting_rank, stated_intensity
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.feats.talents import ATTACK_AIMED_WITH, MANEUVERS
from featroll.systems.nth.sheet import Sheet, TalentUse
from featroll.systems.nth.status import check_able, check_free, is_helpless, why_unable

# A FEAT on these columns may be something that happens to a character, who then need not be able to act.
_NOT_ACTIONS = (None, Action.GENERAL, Action.RESIST, Action.STUN, Action.SLAM, Action.KILL, Action.RECOVER)


class FeatOddsInput(Against, Effort, Ability, Input):
    """A FEAT to work out the odds of. Distinctions are checked against the sheet, but not charged to it."""

    action: Action | None = None
    """The column of the Results Table to read. With one, a FEAT off the table still rolls for its degree."""


class FeatInput(FeatOddsInput, RollingInput):
    """A FEAT to make."""


class FeatOddsResult(Chances, Result):
    """A FEAT's exact odds."""


class FeatResult(Feat, RolledResult):
    """How a FEAT turned out."""

    character: Character[Sheet] | None
    """The character afterward, when Distinctions were Invoked by name. Otherwise null: nothing changed."""


def _use_of(given: FeatOddsInput) -> TalentUse | None:
    """The kind of FEAT that its column shows it to be, so that Talents help it as they help the action itself."""
    if given.action is Action.ATTACK:
        aiming = fold(given.ability or "")
        return next((use for each, use in ATTACK_AIMED_WITH.items() if each.lower() == aiming), None)
    return MANEUVERS.get(given.action.lower().removesuffix("_ranged")) if given.action else None


def _line_up(given: FeatOddsInput, judge: Judge) -> tuple[Attempt, Sheet | None]:
    """The FEAT, and the actor's sheet if it was charged."""
    rank, intensity = acting_rank(judge, given), stated_intensity(judge, given)
    sheet = sheet_of(judge, given.character)
    if given.action not in _NOT_ACTIONS:
        check_able(sheet, "character")
        if given.action not in (Action.ESCAPE, Action.PUSH):
            check_free(judge, sheet, "character", given.ability)
    elif sheet and (is_helpless(sheet) or why_unable(sheet)):
        judge.note("{} is not free to act, so this stands only as a FEAT to resist or to recover.", sheet.name)
    actor = with_effort(judge, given, rank, sheet, use=_use_of(given) if sheet else None)
    return actor.line_up(judge, intensity, given.action), None if actor.sheet is sheet else actor.sheet


def _matchup(given: FeatOddsInput, judge: Judge, attempt: Attempt) -> str:
    sheet, action = sheet_of(judge, given.character), attempt.action
    whose = f"{name_of(sheet)}'s {one_line(given.ability or '', 40)}, " if sheet else ""
    column = f", on the {action.label} column" if action and action is not Action.GENERAL else ""
    return f"{whose}{attempt.rank.text} against {attempt.intensity.text}{column}"


@mutation(example={"rank": "Remarkable", "intensity": "Good", "action": "ATTACK", "rolls": [72]})
def feat(given: FeatInput, judge: Judge) -> FeatResult:
    """Roll a FEAT on the Universal Table, and read the Results Table if an action is named."""
    attempt, charged = _line_up(given, judge)
    made = attempt.verdict(judge, attempt.die(judge))
    summary = f"{_matchup(given, judge, attempt)}: {outcome_in_words(made)}."
    return FeatResult(
        **chance_fields(attempt),
        color=made.color,
        success=made.success,
        roll=made.roll,
        cost=made.cost,
        benefit=made.benefit,
        effect=made.effect,
        meaning=made.meaning,
        character=kept(judge, charged),
        **judge.report_roll(summary),
    )


@query(example={"rank": "Good", "intensity": "Excellent", "invokes": 1})
def feat_odds(given: FeatOddsInput, judge: Judge) -> FeatOddsResult:
    """Work out a FEAT's column and exact odds, without rolling."""
    attempt = _line_up(given, judge)[0]
    summary = f"{_matchup(given, judge, attempt)}: {attempt.odds.success:.0%} to succeed at {attempt.column:+}CS."
    return FeatOddsResult(**chance_fields(attempt), **judge.report(summary))
