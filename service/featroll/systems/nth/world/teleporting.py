"""Teleporting, and arriving inside something."""

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import exactly_one, need
from featroll.core.judge import Judge
from featroll.core.operation import Input, Result, mutation
from featroll.core.text import counted
from featroll.mechanics.participants import Participant
from featroll.systems.nth.characters import kept, own, sheet_of
from featroll.systems.nth.feats.aftermath import ActionResult, Aftermath, Consequences
from featroll.systems.nth.feats.attempt import counts_as, name_of, told
from featroll.systems.nth.feats.inputs import ActionInput, able_actor
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.figures import degree_of, figure_of
from featroll.systems.nth.follow_up import When, Who
from featroll.systems.nth.injury.follow_ups import resistance
from featroll.systems.nth.injury.harm import Wound, wound_in_words
from featroll.systems.nth.injury.protection import Protection, deal_damage
from featroll.systems.nth.ranks import USELESS, RankText, number_of
from featroll.systems.nth.sheet import Condition, Sheet, Track
from featroll.systems.nth.status import note_states
from featroll.systems.nth.world.movement import YARDS_PER_AREA, Distance, rank_reaching


class TeleportInput(ActionInput):
    """Who teleports, by which power, and how far."""

    distance: Distance | None = None
    """How far, with its unit. Its rank on the Movement Table is the intensity."""
    intensity: RankText | None = None
    """The rank of the distance, in place of `distance`."""
    sickness: bool = False
    """Whether this jump risks Teleport Sickness. The book's trigger is lost, so the Judge says."""


class TeleportResult(ActionResult):
    """Where a teleport landed."""

    scatter_areas: int
    """How many Areas from the mark they appear. The Judge picks the direction."""
    may_act: bool
    """Whether they may take a second action in this Panel."""


@mutation(example={"rank": "Remarkable", "distance": "100 yards", "rolls": [30, 4]})
def teleport(given: TeleportInput, judge: Judge) -> TeleportResult:
    """Teleport, with the distance as the intensity. A miss scatters by one or two d10 of Areas."""
    exactly_one(distance=given.distance, intensity=given.intensity)
    actor, after = able_actor(judge, given), Aftermath()
    if given.distance:
        intensity = rank_reaching(judge, given.distance.yards / YARDS_PER_AREA, "distance")
    else:
        intensity = need(given.intensity, "intensity")
    feat = actor.line_up(judge, intensity, Action.GENERAL).roll(judge, "teleport FEAT")
    dice = degree_of(judge, "teleport-scatter", counts_as(feat))
    scatter = sum(judge.roll_many(dice, figure_of(judge, "scatter-die"), "scatter"))
    if given.sickness:
        after.then(
            resistance(Who.CHARACTER, Action.STUN, Track.HEALTH, intensity).but(reason="Resist Teleport Sickness")
        )
    may_act = bool(feat.benefit and degree_of(judge, "teleport-action", feat.color))
    outcome = f"They appear {counted(scatter, 'Area')} off the mark" if scatter else "They appear on the mark"
    outcome += ", and may act again" if may_act else ""
    jump = f"teleports {given.distance}" if given.distance else "teleports"
    return TeleportResult(
        scatter_areas=scatter,
        may_act=may_act,
        feat=feat,
        character=kept(judge, actor.sheet),
        **after.report(judge, told(name_of(actor.sheet), jump, feat, outcome)),
    )


class TeleportInsideInput(Input):
    """A teleporter, and what they appeared in: an object with a `body`, or someone living."""

    character: CharacterInput[Sheet] | None = None
    """The teleporter, in place of `endurance`."""
    endurance: RankText | None = None
    """The teleporter's Endurance, in place of a character."""
    body: RankText | None = None
    """The object's Body."""
    target: CharacterInput[Sheet] | None = None
    """The living target, in place of `body`."""
    target_endurance: RankText | None = None
    """The living target's Endurance, in place of `target`."""


class TeleportInsideResult(Consequences, Result):
    """What merging did to both. The Kill FEATs recur each Panel, until an `escape` by the power parts them."""

    wound: Wound
    """The damage to the teleporter."""
    target_wound: Wound
    """The damage to the object or target."""
    character: Character[Sheet] | None
    """The teleporter afterward, when one was given."""
    target: Character[Sheet] | None
    """The target afterward, when one was given."""


@mutation(example={"endurance": "Excellent", "body": "Great"})
def teleport_inside(given: TeleportInsideInput, judge: Judge) -> TeleportInsideResult:
    """Appear inside an object or a person. Each does the other damage, which no armor stops."""
    exactly_one(body=given.body, target=given.target, targetEndurance=given.target_endurance)
    endurance = Participant.of(judge, given.character).bare_or_own("endurance", given.endurance, own("endurance"))
    own_number = number_of(endurance, "character" if given.character else "endurance")
    sheet, target, after = sheet_of(judge, given.character), sheet_of(judge, given.target), Aftermath()
    solid = target.score("endurance", "target") if target else given.body or need(given.target_endurance, "target")
    field = "body" if given.body else "target" if target else "targetEndurance"
    note_states(judge, sheet)
    note_states(judge, target)
    judge.note("No armor protects from the inside.")
    unarmored = Protection(armor=USELESS)
    wound, sheet = deal_damage(judge, after, Who.CHARACTER, sheet, number_of(solid, field), unarmored)
    target_wound, target = deal_damage(judge, after, Who.TARGET, target, own_number, unarmored)
    for who, each in {Who.CHARACTER: sheet, **({} if given.body else {Who.TARGET: target})}.items():
        if not (each and Condition.DEAD in each.conditions):
            after.then(resistance(who, Action.KILL, Track.HEALTH).but(when=When.NOW))
    host = name_of(target, "an object" if given.body else "someone")
    summary = (
        f"{name_of(sheet, 'The teleporter')} appears inside {host} and takes {wound_in_words(wound)}. "
        f"{name_of(target, 'The object' if given.body else 'The other')} takes {wound_in_words(target_wound)}."
    )
    return TeleportInsideResult(
        wound=wound,
        target_wound=target_wound,
        character=kept(judge, sheet),
        target=kept(judge, target),
        **after.fields(),
        **judge.report(summary),
    )
