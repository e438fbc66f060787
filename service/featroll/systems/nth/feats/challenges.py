"""Overcoming an obstacle, creating an Advantage, and working together."""

from enum import auto
from typing import Annotated

from pydantic import Field

from featroll.core.errors import FeatrollError
from featroll.core.judge import Judge
from featroll.core.model import Choice, Model, Shift
from featroll.core.operation import mutation
from featroll.core.text import counted
from featroll.systems.nth.characters import kept, sheet_of
from featroll.systems.nth.drama.points import point_cost, with_drama_points
from featroll.systems.nth.feats.actor import Actor
from featroll.systems.nth.feats.aftermath import ActionResult, Aftermath
from featroll.systems.nth.feats.attempt import Extent, Feat, Shifts, Tally, name_of, told
from featroll.systems.nth.feats.effort import Effort, Names, with_effort
from featroll.systems.nth.feats.inputs import Ability, ActionInput, Against, able_actor, acting_rank, stated_intensity
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.feats.universal import Color
from featroll.systems.nth.figures import degree_of, figure_of
from featroll.systems.nth.follow_up import When, Who, follow_up
from featroll.systems.nth.injury.tracks import SIDES
from featroll.systems.nth.ranks import RANKS, Rank, RankText
from featroll.systems.nth.status import check_able, check_free


class BenefitKind(Choice):
    """What a major benefit can be spent on. DISPEL removes the obstacle for everyone, for good."""

    DISPEL = auto()
    BOOST = auto()
    GIFTED_BOOST = auto()
    FREE_INVOKES = auto()
    LATER_FREE_INVOKES = auto()


class Benefit(Model):
    """One way to take a major benefit."""

    kind: BenefitKind
    """What it is."""
    count: int
    """How many of it, to pass to a later FEAT as `boosts` or `invokes`."""


class OvercomeResult(ActionResult):
    """Whether an obstacle was got past."""

    overcome: bool
    """Whether the character is past it."""
    benefits: list[Benefit]
    """On Red, the benefits to choose one from. The book's list for Yellow is lost."""


def dispels(feat: Feat) -> bool:
    """Whether an Overcome can remove its obstacle for good."""
    return feat.benefit is Extent.MAJOR


def try_to_overcome(
    judge: Judge, actor: Actor, intensity: Rank, shifts: Shifts = (), does: str = "tries to Overcome"
) -> OvercomeResult:
    """An Overcome FEAT, with its benefits or its price."""
    attempt = actor.line_up(judge, intensity, Action.GENERAL, shifts)
    feat, after, benefits = attempt.roll(judge, "Overcome FEAT"), Aftermath(), {}
    if dispels(feat):
        benefits = dict.fromkeys(BenefitKind, 1)
        benefits[BenefitKind.FREE_INVOKES] = figure_of(judge, "benefit-invokes-now")
        benefits[BenefitKind.LATER_FREE_INVOKES] = figure_of(judge, "benefit-invokes-later")
    for side in SIDES.values() if feat.cost else ():
        slot = side.major if feat.cost is Extent.MAJOR else side.minor
        step = follow_up(
            "nth.complication", Who.CHARACTER, When.NOW, f"Pay with a {slot.label} Complication", slot=slot
        )
        after.then(step.but(optional=True))
    return OvercomeResult(
        overcome=feat.success,
        benefits=[Benefit(kind=kind, count=count) for kind, count in benefits.items()],
        feat=feat,
        character=kept(judge, actor.sheet),
        **after.report(
            judge,
            told(name_of(actor.sheet), does, feat, "They get past" if feat.success else "They are stopped"),
        ),
    )


class OvercomeInput(Against, ActionInput):
    """An obstacle, and who tries to get past it."""

    worn_down: Tally = 0
    """Ranks off the intensity: one for each earlier try at undoing a changed Distinction, or each day of tuning."""


@mutation(example={"rank": "Remarkable", "intensityName": "burning warehouse", "rolls": [96]})
def overcome(given: OvercomeInput, judge: Judge) -> OvercomeResult:
    """Get past an obstacle, a mob or a Distinction. Red can remove it for good."""
    actor = able_actor(judge, given)
    intensity = RANKS.shift_noted(judge, stated_intensity(judge, given), -given.worn_down)
    return try_to_overcome(judge, actor, intensity)


class Advantage(Model):
    """A Scene Distinction that someone tried to create or discover."""

    created: bool
    """Whether it is in play. Others must Overcome the FEAT's intensity to get past it."""
    free_invokes: int
    """Times that it can be Invoked for nothing, as `invokes`. After that, name it in `sceneDistinctions`."""
    opposing_free_invokes: int
    """Free Invokes of it that the opposition gets, as the price of a Negative Success."""


def gain_advantage(judge: Judge, actor: Actor, intensity: Rank) -> tuple[Advantage, Feat]:
    attempt = actor.line_up(judge, intensity, Action.GENERAL)
    feat = attempt.roll(judge, "Create an Advantage FEAT")
    return advantage_from(judge, feat), feat


def advantage_from(judge: Judge, feat: Feat) -> Advantage:
    color = feat.color if feat.success else Color.GREEN
    own, theirs = (degree_of(judge, key, color) for key in ("advantage-invokes", "advantage-opposing-invokes"))
    return Advantage(created=feat.success, free_invokes=own, opposing_free_invokes=theirs)


def advantage_in_words(made: Advantage) -> str:
    return f"An Advantage with {counted(made.free_invokes, 'free Invoke')}" if made.created else "No Advantage"


class CreateAdvantageInput(Against, ActionInput):
    """An Advantage to create, at the intensity that foes will have to Overcome, or to discover, at the Judge's."""


class CreateAdvantageResult(Advantage, ActionResult):
    """How an attempt at an Advantage turned out."""


@mutation(example={"rank": "Excellent", "intensity": "Good", "rolls": [71]})
def create_advantage(given: CreateAdvantageInput, judge: Judge) -> CreateAdvantageResult:
    """Create or discover an Advantage: a Scene Distinction, with free Invokes on a good roll."""
    actor = able_actor(judge, given)
    made, feat = gain_advantage(judge, actor, stated_intensity(judge, given))
    gained = advantage_in_words(made)
    report = Aftermath().report(judge, told(name_of(actor.sheet), "tries to Create an Advantage", feat, gained))
    return CreateAdvantageResult(
        created=made.created,
        free_invokes=made.free_invokes,
        opposing_free_invokes=made.opposing_free_invokes,
        feat=feat,
        character=kept(judge, actor.sheet),
        **report,
    )


class Supporter(Ability):
    """Someone who helps, by Creating an Advantage."""

    talents: Names | None = None
    """Talents on their sheet that apply."""
    column_shift: Shift = 0
    """Columns added to their FEAT."""
    intensity: RankText | None = None
    """The intensity of their Advantage. Without it, Typical."""
    negative_success: bool = False
    """Whether they take a failure as a success, which gives the opposition free Invokes."""


class CombinedFeatInput(Against, ActionInput):
    """A FEAT, and those who help with it."""

    supporters: Annotated[list[Supporter], Field(min_length=1, max_length=20)]
    """The supporters. They roll first, in this order."""
    paid_invokes: Tally = 0
    """The most Advantages with no free Invoke that the actor will pay a Drama Point to Invoke."""


class Support(Advantage):
    """What a supporter brought."""

    feat: Feat
    """Their FEAT."""


class CombinedFeatResult(ActionResult):
    """How a FEAT with help turned out."""

    supports: list[Support]
    """Each supporter's Advantage, in the order given."""
    free_invokes_used: int
    """Free Invokes that went into the FEAT: one from each Advantage that had any."""
    drama_points_spent: int
    """What Invoking the other Advantages cost. A character's sheet has been charged."""


def _supporter(judge: Judge, given: Supporter) -> Actor:
    sheet = sheet_of(judge, given.character)
    check_able(sheet, "character")
    check_free(judge, sheet, "character", given.ability)
    effort = Effort(talents=given.talents, column_shift=given.column_shift, negative_success=given.negative_success)
    return with_effort(judge, effort, acting_rank(judge, given), sheet)


def _support(judge: Judge, supporter: Actor, intensity: Rank) -> Support:
    made, feat = gain_advantage(judge, supporter, intensity)
    return Support(
        created=made.created,
        free_invokes=made.free_invokes,
        opposing_free_invokes=made.opposing_free_invokes,
        feat=feat,
    )


@mutation(example={"rank": "Good", "intensity": "Amazing", "supporters": [{"rank": "Great"}], "rolls": [75, 80]})
def combined_feat(given: CombinedFeatInput, judge: Judge) -> CombinedFeatResult:
    """Make a FEAT with help: each supporter Creates an Advantage, and the actor Invokes them."""
    actor, intensity = able_actor(judge, given), stated_intensity(judge, given)
    supporters = []
    for n, each in enumerate(given.supporters):
        try:
            supporters.append((_supporter(judge, each), stated_intensity(judge, Against(intensity=each.intensity))))
        except FeatrollError as error:
            raise error.under(f"supporters.{n}") from None
    supports = [_support(judge, supporter, against) for supporter, against in supporters]

    # No Distinction may be Invoked twice in a FEAT, so a second free Invoke is left for later.
    free = sum(support.free_invokes > 0 for support in supports)
    paid = min(given.paid_invokes, sum(support.created and not support.free_invokes for support in supports))
    spent, sheet = paid * point_cost(judge), actor.sheet
    if sheet and spent:
        sheet = with_drama_points(judge, sheet, -spent)
    help_given = ((free + paid) * figure_of(judge, "invoke"), "Invoking the supporters' Advantages")
    attempt = actor.line_up(judge, intensity, Action.GENERAL, [help_given])
    feat = attempt.roll(judge)
    helped = f"Invokes {counted(free + paid, 'Advantage')} from their supporters"
    return CombinedFeatResult(
        supports=supports,
        free_invokes_used=free,
        drama_points_spent=spent,
        feat=feat,
        character=kept(judge, sheet),
        **Aftermath().report(judge, told(name_of(sheet), helped, feat, "Success" if feat.success else "Failure")),
    )
