"""Building an item, kit-bashing one, and repairing one."""

from enum import auto

from featroll.core.errors import exactly_one
from featroll.core.judge import Judge
from featroll.core.model import Choice
from featroll.core.operation import mutation
from featroll.core.text import counted
from featroll.mechanics.unused import refuse_unused
from featroll.systems.nth.characters import kept
from featroll.systems.nth.feats.aftermath import ActionResult, Aftermath
from featroll.systems.nth.feats.attempt import Extent, counts_as, name_of, told
from featroll.systems.nth.feats.challenges import Advantage, gain_advantage
from featroll.systems.nth.feats.inputs import ActionInput, able_actor
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.figures import degree_of, figure_of
from featroll.systems.nth.follow_up import When, Who, follow_up
from featroll.systems.nth.money.pricing import Item, plain_cost
from featroll.systems.nth.ranks import RankText, standard_number


class Work(Choice):
    """The kind of job. A KIT_BASH takes no days and lasts one Scene. For a REPAIR, describe only the broken piece."""

    BUILD = auto()
    KIT_BASH = auto()
    REPAIR = auto()


class BuildInput(Item, ActionInput):
    """Who builds, and what. The item is given by its `intensity`, by its Blocks or by its `ranks`."""

    intensity: RankText | None = None
    """The item's cost before any market shift, as `construct` gives it."""
    work: Work = Work.BUILD
    """The kind of job."""
    factory: bool = False
    """Whether it is made in a factory, which takes hours rather than days."""


class BuildResult(ActionResult):
    """How a job turned out."""

    works: bool
    """Whether the item works."""
    days: int | None = None
    """The days that it took, whether or not it works. Null in a factory, and for a kit-bash."""
    hours: int | None = None
    """The hours that it took in a factory."""
    improvement: int = 0
    """Ranks to share out among the item's attributes and powers."""
    flaw: int = 0
    """The column shift to all of its abilities, after a Negative Success."""
    fails_after_pages: int | None = None
    """The Pages that it lasts, when it was built at a major cost."""
    advantage: Advantage | None = None
    """For a kit-bash: the Advantage that the gadget is."""


@mutation(example={"rank": "Incredible", "blocks": 20, "abilities": 3, "rolls": [65]})
def build(given: BuildInput, judge: Judge) -> BuildResult:
    """Build, kit-bash or repair an item with a Reason FEAT, and say how long it took and how well it works."""
    exactly_one(intensity=given.intensity, blocks=given.blocks, ranks=given.ranks)
    if given.intensity:
        refuse_unused(given, ("abilities", "bonuses"), "with `intensity`")
    intensity, after = given.intensity or plain_cost(judge, given), Aftermath()
    actor = able_actor(judge, given, "build")
    if given.work is Work.KIT_BASH:
        refuse_unused(given, ("factory",), "on a kit-bash")
        gadget, feat = gain_advantage(judge, actor, intensity)
        made = f"It is an Advantage with {counted(gadget.free_invokes, 'free Invoke')}" if feat.success else "It fails"
        report = after.report(judge, told(name_of(actor.sheet), "kit-bashes a gadget", feat, made))
        return BuildResult(
            works=feat.success, advantage=gadget, feat=feat, character=kept(judge, actor.sheet), **report
        )

    time = standard_number(intensity, "intensity")
    attempt = actor.line_up(judge, intensity, Action.GENERAL)
    feat = attempt.roll(judge, "construction FEAT")
    lasts = judge.roll(figure_of(judge, "breakdown-die"), "Pages until it fails") if feat.cost is Extent.MAJOR else None
    if feat.cost is Extent.MINOR:
        reason, ability = "Fine-tune it, with `wornDown` for the days spent", "reason" if given.character else None
        tuning = follow_up("nth.overcome", Who.CHARACTER, When.LATER, reason, ability=ability, intensity=intensity)
        after.then(tuning.but(optional=True))
    took = counted(time, "hour" if given.factory else "day")
    improvement = degree_of(judge, "build-improvement", counts_as(feat))
    flaw = -figure_of(judge, "build-flaw") if feat.cost else 0
    outcome = f"After {took}, it {'works' if feat.success else 'does not work'}"
    outcome += f", {counted(improvement, 'rank')} better than planned" if improvement else ""
    outcome += f", at {flaw:+}CS" if flaw else ""
    outcome += f", and fails in {counted(lasts, 'Page')}" if lasts else ""
    return BuildResult(
        works=feat.success,
        days=None if given.factory else time,
        hours=time if given.factory else None,
        improvement=improvement,
        flaw=flaw,
        fails_after_pages=lasts,
        feat=feat,
        character=kept(judge, actor.sheet),
        **after.report(judge, told(name_of(actor.sheet), f"{given.work.lower()}s an item", feat, outcome)),
    )
