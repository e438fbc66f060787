"""Pushing an ability past its rank."""

from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.operation import mutation
from featroll.core.text import counted, one_line
from featroll.mechanics.participants import Participant
from featroll.scenes.words import Line, Secret, Words
from featroll.systems.nth.characters import kept, own, sheet_of
from featroll.systems.nth.drama.points import point_cost, with_drama_points
from featroll.systems.nth.feats.aftermath import ActionResult, Aftermath
from featroll.systems.nth.feats.attempt import Feat, Tally, name_of, shift_of, told
from featroll.systems.nth.feats.effort import with_effort
from featroll.systems.nth.feats.inputs import ActionInput, Against, acting_rank, stated_intensity
from featroll.systems.nth.feats.results import Action, ShiftTarget
from featroll.systems.nth.follow_up import Who
from featroll.systems.nth.ranks import RANKS, Rank, RankText, class_steps
from featroll.systems.nth.status import check_able


def pushed_by(judge: Judge, rank: Rank, feat: Feat, most: int | None = None) -> Rank:
    """A rank after a FEAT on the Push column, raised by no more than `most` ranks."""
    rolled = max(shift_of(feat), 0)
    return RANKS.shift_noted(judge, rank, rolled if most is None else min(rolled, most))


def push_in_words(rank: Rank, pushed: Rank) -> Line:
    if not (bonus := pushed.index - rank.index):
        return "Nothing is gained"
    raised = Words("{} up{}", counted(bonus, "rank"), Secret(", at {},", pushed.name))
    return Words("It is {} for one FEAT, and then as far down for {}", raised, counted(bonus, "Page"))


class PushInput(Against, ActionInput):
    """An ability to push, and the intensity that it will face. Shifts and Invokes go to the Endurance FEAT."""

    endurance: RankText | None = None
    """With `rank`: the Endurance to roll."""
    max_bonus: Tally | None = None
    """The most ranks to take, since the after-cost matches them. Without it, all that are rolled."""


class PushResult(ActionResult):
    """How a Push turned out."""

    bonus: int
    """The ranks gained for the coming FEAT. The ability is then as many ranks down, for as many Pages."""
    pushed_rank: Rank
    """The ability, for the coming FEAT."""
    spent_rank: Rank
    """The ability, for `bonus` Pages after that."""
    drama_points_spent: int
    """What the Push cost. A character's sheet has been charged."""


@mutation(example={"rank": "Remarkable", "endurance": "Excellent", "intensity": "Stunning", "rolls": [90]})
def push(given: PushInput, judge: Judge) -> PushResult:
    """Spend a Drama Point and roll Endurance to raise an ability for one FEAT, at a cost afterward."""
    rank, sheet, cost = acting_rank(judge, given), sheet_of(judge, given.character), point_cost(judge)
    check_able(sheet, "character")
    if class_steps(rank):
        raise RuleViolation(f"{rank.name} does not shift, so it cannot be pushed.", "ability" if sheet else "rank")
    actor = with_effort(
        judge,
        given,
        Participant.of(judge, given.character).bare_or_own("endurance", given.endurance, own("endurance")),
        sheet,
    )
    sheet = actor.sheet and with_drama_points(judge, actor.sheet, -cost)
    feat = actor.line_up(judge, stated_intensity(judge, given), Action.PUSH).roll(judge, "Push FEAT")
    pushed = pushed_by(judge, rank, feat, given.max_bonus)
    bonus, after = pushed.index - rank.index, Aftermath()
    after.shift(Who.CHARACTER, -bonus, ShiftTarget.PUSHED_ABILITY, bonus)
    gained = push_in_words(rank, pushed)
    return PushResult(
        bonus=bonus,
        pushed_rank=pushed,
        spent_rank=RANKS.shift(rank, -bonus),
        drama_points_spent=cost,
        feat=feat,
        character=kept(judge, sheet),
        **after.report(judge, told(name_of(sheet), f"Pushes {one_line(given.ability or rank.name, 40)}", feat, gained)),
    )
