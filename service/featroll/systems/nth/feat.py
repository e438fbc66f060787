"""The FEAT operations."""

from featroll.core.characters import CharacterInput
from featroll.core.errors import at_most_one, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Name
from featroll.core.operation import Input, Result, RolledResult, RollingInput, mutation, query
from featroll.systems.nth.attempt import Attempt, Chances, Feat, Modifiers, line_up, outcome_in_words
from featroll.systems.nth.intensities import named_intensity
from featroll.systems.nth.ranks import TYPICAL, Rank, RankText
from featroll.systems.nth.results import Action
from featroll.systems.nth.sheet import Sheet


class AbilityInput(Input):
    """A rank, given bare or as a character's ability."""

    rank: RankText | None = None
    """The rank to use, in place of a character."""
    character: CharacterInput[Sheet] | None = None
    """The character who acts, in place of a rank."""
    ability: Name | None = None
    """Which of the character's ranks to use: an attribute, `resources`, or a power by name."""

    def acting_rank(self, judge: Judge, usual_ability: str | None = None) -> Rank:
        exactly_one(rank=self.rank, character=self.character)
        at_most_one(rank=self.rank, ability=self.ability)
        if self.character is None:
            return need(self.rank, "rank")
        sheet, ability = (
            judge.sheet(self.character),
            need(self.ability or usual_ability, "ability", "with a character"),
        )
        rank = sheet.ability(ability)
        judge.note(f"{sheet.name}'s {ability} is {rank.text}.")
        return rank


class FeatOddsInput(Modifiers, AbilityInput):
    """A FEAT to work out the odds of."""

    intensity: RankText | None = None
    """The rank to beat. With no intensity at all, the rules make it Typical."""
    intensity_name: Name | None = None
    """An entry in the catalog, such as `cobra venom`, in place of `intensity`."""
    action: Action | None = None
    """The column of the Results Table to read. With one, a FEAT off the table still rolls for its degree."""
    negative_success: bool = False
    """Take a failure as a success with a cost. It does not rescue an impossible FEAT, and the odds ignore it."""


class FeatInput(FeatOddsInput, RollingInput):
    """A FEAT to make."""


class FeatOddsResult(Chances, Result):
    """A FEAT's exact odds."""


class FeatResult(Feat, RolledResult):
    """How a FEAT turned out."""


def _line_up(given: FeatOddsInput, judge: Judge) -> Attempt:
    rank = given.acting_rank(judge)
    at_most_one(intensity=given.intensity, intensityName=given.intensity_name)
    if given.intensity_name:
        intensity = named_intensity(judge, given.intensity_name, "intensityName")
    elif given.intensity:
        intensity = given.intensity
    else:
        intensity = TYPICAL
        judge.note("No intensity is stated, so it is Typical.")
    return line_up(judge, rank, intensity, given, given.action)


@mutation(example={"rank": "Remarkable", "intensity": "Good", "action": "ATTACK", "rolls": [72]})
def feat(given: FeatInput, judge: Judge) -> FeatResult:
    """Roll a FEAT on the Universal Table, and read the Results Table if an action is named."""
    made = _line_up(given, judge).roll(judge, negative_success=given.negative_success)
    summary = f"{made.rank.text} against {made.intensity.text}: {outcome_in_words(made)}."
    return FeatResult(**vars(made), **judge.report_roll(summary))


@query(example={"rank": "Good", "intensity": "Excellent", "invokes": 1})
def feat_odds(given: FeatOddsInput, judge: Judge) -> FeatOddsResult:
    """Work out a FEAT's column and exact odds, without rolling."""
    chances = _line_up(given, judge).chances
    summary = f"{chances.rank} against {chances.intensity}: {chances.odds.success:.0%} to succeed."
    return FeatOddsResult(**vars(chances), **judge.report(summary))
