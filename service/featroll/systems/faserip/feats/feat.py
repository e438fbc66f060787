"""The FEAT operations."""

from featroll.core.characters import Character
from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Count
from featroll.core.operation import Result, RolledResult, RollingInput, mutation, query
from featroll.core.text import fold
from featroll.mechanics.participants import Participant
from featroll.systems.faserip.feats.acting import (
    AbilityInput,
    Shifts,
    ability_name,
    rank_of,
    shifted,
    usual_ability,
    whose,
)
from featroll.systems.faserip.feats.attempt import Attempt, line_up, line_up_resources
from featroll.systems.faserip.feats.karma import KarmaCosts, costs_of, declare_karma, karma_costs, pay_karma
from featroll.systems.faserip.feats.reports import (
    Chances,
    Feat,
    chances_fields,
    feat_fields,
    feat_in_words,
)
from featroll.systems.faserip.feats.results import CHECKS, Action
from featroll.systems.faserip.feats.universal import Color, Roll, Thresholds, read_column
from featroll.systems.faserip.ranks import TYPICAL, Rank, RankText
from featroll.systems.faserip.sheet import Sheet
from featroll.systems.faserip.status import check_alive, check_can_act, hindrance, note_conditions, stopped_by

# Someone who cannot act still resists poison, or an attack on their mind.
_RESISTED_WITH = ("endurance", "psyche")


class FeatOddsInput(Shifts, AbilityInput):
    """A FEAT to work out the odds of."""

    intensity: RankText | None = None
    """The rank to beat. With none, any color succeeds. With an `action`, falling short has White's effect."""
    assume_typical: bool = False
    """The Judge's option: a FEAT with no stated intensity is against Typical."""
    action: Action | None = None
    """The column of the Effects Table to read. It always rolls, and a character uses its ability unless told."""
    force_roll: bool = False
    """The Judge asks for a roll, even if the FEAT would be automatic."""
    impossible_rule: bool = False
    """The optional rule: an intensity more than one rank above is impossible."""
    karma: Count = 0
    """Karma to add to the roll, 10 or more. It is charged to the character."""
    blindsided: bool = False
    """The actor is taken unawares, and so can spend no Karma."""
    resource_feat: bool = False
    """Roll it as a Resource FEAT, with `intensity` as the cost. The ability `resources` implies this."""


class FeatInput(FeatOddsInput, RollingInput):
    """A FEAT to make."""


class FeatOddsResult(Chances, Result):
    """A FEAT's exact odds."""


class FeatResult(Feat, RolledResult):
    """How a FEAT turned out."""

    karma_costs: KarmaCosts | None
    """What each color costs from this roll. Null when no die was rolled, or when the FEAT takes no Karma."""
    character: Character[Sheet] | None
    """The character afterward, when they spent Karma."""


def _on_resources(given: FeatOddsInput) -> bool:
    return given.resource_feat or fold(given.ability or "") == "resources"


def _takes_no_karma(given: FeatOddsInput) -> str | None:
    return "a Resource FEAT" if _on_resources(given) else "a blindsided roll" if given.blindsided else None


def _hindrance(judge: Judge, sheet: Sheet | None, ability: str | None, action: Action | None) -> int:
    """The shift that a character's conditions give a FEAT, once they are known to allow it."""
    check_alive(sheet)
    on = fold(ability or "")
    if action in CHECKS or (action is None and on in _RESISTED_WITH and sheet and stopped_by(sheet)):
        note_conditions(judge, sheet)
        return 0
    escaping = action is Action.ESCAPING
    check_can_act(sheet, moves=not escaping and (action is not None or on in ("fighting", "agility")))
    return 0 if on == "resources" else hindrance(judge, sheet, escaping=escaping)


def _line_up(given: FeatOddsInput, judge: Judge, sheet: Sheet | None) -> tuple[Attempt, str]:
    """The FEAT, and what it is in words."""
    usual = None
    if _on_resources(given):
        usual = "resources"
        if given.action:
            raise InvalidInput("A Resource FEAT has no column on the Effects Table.", "action")
    elif given.action:
        usual = usual_ability(judge, given.action)
    own, ability = rank_of(judge, given, usual), given.ability or usual
    more = _hindrance(judge, sheet, "resources" if _on_resources(given) else ability, given.action)
    column = shifted(judge, own, given, sheet, more, given.action)
    karma = declare_karma(judge, given.karma, sheet, barred=_takes_no_karma(given))
    intensity = given.intensity
    if intensity is None and given.assume_typical:
        judge.note("No intensity is stated, and the Judge makes it Typical.")
        intensity = TYPICAL
    words = f"{whose(sheet, ability_name(sheet, ability))} at {column}" if sheet and ability else str(column)
    words += f" against {intensity}" if intensity else ""
    if intensity and _on_resources(given):
        return line_up_resources(judge, column.rank, intensity, force_roll=given.force_roll), words
    attempt = line_up(
        judge,
        column.rank,
        intensity,
        given.action,
        karma,
        force_roll=given.force_roll,
        impossible_rule=given.impossible_rule,
    )
    return attempt, words


@mutation(example={"rank": "Remarkable", "intensity": "Excellent", "action": "BLUNT", "rolls": [72]})
def feat(given: FeatInput, judge: Judge) -> FeatResult:
    """Roll a FEAT on the Universal Table, and read the Effects Table if an action is named."""
    sheet = Participant.of(judge, given.character).sheet
    attempt, words = _line_up(given, judge, sheet)
    made = attempt.roll(judge)
    return FeatResult(
        **feat_fields(made),
        karma_costs=None if _takes_no_karma(given) else costs_of(judge, made),
        character=judge.keep(pay_karma(sheet, made.karma_spent)) if sheet and made.karma_spent else None,
        **judge.report_roll(f"{words}: {feat_in_words(made)}."),
    )


@query(example={"rank": "Good", "intensity": "Excellent", "columnShift": 1})
def feat_odds(given: FeatOddsInput, judge: Judge) -> FeatOddsResult:
    """Work out the color that a FEAT needs and its exact odds, without rolling."""
    attempt, words = _line_up(given, judge, Participant.of(judge, given.character).sheet)
    return FeatOddsResult(**chances_fields(attempt), **judge.report(f"{words}: {attempt.odds.success:.0%} to succeed."))


class KarmaCostInput(Shifts, AbilityInput):
    """A roll that has been made, and the rank that it was made on."""

    roll: Roll
    """The d100, before any Karma."""


class KarmaCostResult(Result):
    """What it would cost to better a roll."""

    rank: Rank
    """The rank whose column is read, after every shift."""
    color: Color
    """The color of the roll as it stands."""
    thresholds: Thresholds
    """Where the colors start."""
    karma_costs: KarmaCosts
    """What each color costs. Send one as `karma`, with this roll in `rolls`."""


@query(example={"rank": "Good", "roll": 41})
def karma_cost(given: KarmaCostInput, judge: Judge) -> KarmaCostResult:
    """Work out the Karma that it takes to lift a roll to each color."""
    sheet, own = Participant.of(judge, given.character).sheet, rank_of(judge, given)
    rank = shifted(judge, own, given, sheet, _hindrance(judge, sheet, given.ability, None)).rank
    thresholds = read_column(judge, rank)
    color, costs = thresholds.color_of(given.roll), karma_costs(judge, thresholds, given.roll)
    judge.note("On the {} column, {} is {}.", rank.name, given.roll, color.label)
    prices = ", ".join(f"{name.title()} costs {cost}" for name, cost in costs if cost)
    summary = f"{given.roll} on {rank} is {color.label}{': ' + prices if prices else ''}."
    return KarmaCostResult(rank=rank, color=color, thresholds=thresholds, karma_costs=costs, **judge.report(summary))
