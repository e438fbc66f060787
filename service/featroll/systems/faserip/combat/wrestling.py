"""Wrestling: grappling, escaping and grabbing."""

from featroll.core.characters import CharacterInput
from featroll.core.judge import Judge
from featroll.core.operation import mutation
from featroll.mechanics.figures import look_up
from featroll.mechanics.participants import Participant
from featroll.systems.faserip.combat.actions import ActionInput, ActionResult, action_fields, defense_of, take_action
from featroll.systems.faserip.combat.defenses import Defense
from featroll.systems.faserip.feats.aftermath import Aftermath, Consequence
from featroll.systems.faserip.feats.attempt import line_up
from featroll.systems.faserip.feats.reports import roll_in_words
from featroll.systems.faserip.feats.results import Action, Effect, ShiftTarget
from featroll.systems.faserip.feats.talents import Knack, has_knack
from featroll.systems.faserip.figures import COMBAT, TALENTS
from featroll.systems.faserip.follow_up import When, Who, follow_up
from featroll.systems.faserip.ranks import RANKS, Rank, RankText
from featroll.systems.faserip.sheet import Condition, Sheet
from featroll.systems.faserip.status import called, check_alive, stopped_by

HOLDS = {Effect.PARTIAL: Condition.PARTIALLY_HELD, Effect.HOLD: Condition.HELD}
FREED_BY = (Effect.ESCAPE, Effect.REVERSE)


def hold_damage(judge: Judge, strength: Rank, holder: Sheet | None) -> int:
    """What a Hold may deal each round, before armor. Beyond has no number, so it deals none by rule."""
    if has_knack(judge, holder, Knack.STRONG_HOLD):
        strength = RANKS.shift(strength, look_up(judge, TALENTS, "usual"))
    return min((strength.number or 0) * look_up(judge, COMBAT, "hold-damage"), 1_000_000)


class GrappleInput(ActionInput):
    """Who wrestles whom."""

    target: CharacterInput[Sheet] | None = None
    """The one whom they go for."""
    target_defense: Defense | None = None
    """The `defense` that the target's `evade` returned this round."""


class GrappleResult(ActionResult):
    """How a grapple turned out. A hold passes, so it is in `effects` and not on the target's sheet."""

    hold: Condition | None
    """HELD or PARTIALLY_HELD. Null on a miss."""


@mutation(example={"rank": "Incredible", "rolls": [95]})
def grapple(given: GrappleInput, judge: Judge) -> GrappleResult:
    """Roll Strength to hold someone."""
    target, after = Participant.of(judge, given.target).sheet, Aftermath()
    check_alive(target, "target")
    taken = take_action(judge, given, Action.GRAPPLING, defense_of(target, given.target_defense))
    hold, outcome = HOLDS.get(taken.feat.effect or Effect.MISS), "no hold"
    if hold is Condition.HELD:
        outcome = "a full Hold"
        after.effects.append(Consequence(who=Who.TARGET, condition=hold))
        if damage := hold_damage(judge, taken.own, taken.sheet):
            reason = "The Hold's damage, each round that it lasts"
            after.offer(follow_up("faserip.damage", Who.TARGET, When.NEXT_PAGE, reason, damage=damage))
    elif hold:
        shift = -look_up(judge, COMBAT, "partial-hold")
        outcome = f"a Partial Hold, so the target acts at {shift:+}CS"
        after.effects.append(
            Consequence(who=Who.TARGET, condition=hold, shift=shift, applies_to=ShiftTarget.OWN_ACTIONS)
        )
    if hold and not (target and stopped_by(target)):
        after.offer(follow_up("faserip.escape", Who.TARGET, When.NEXT_PAGE, "An escape, as their next action"))
    what = f"Grapple on {called(target)}" if target else "Grapple"
    return GrappleResult(hold=hold, **action_fields(judge, taken, after, what, outcome))


class EscapeInput(ActionInput):
    """Who tries to get out of a hold."""


class EscapeResult(ActionResult):
    """How an escape turned out. One that succeeds takes any hold off the sheet."""

    escaped: bool
    """Whether they are free."""


@mutation(example={"rank": "Remarkable", "rolls": [70]})
def escape(given: EscapeInput, judge: Judge) -> EscapeResult:
    """Roll Strength to get out of a hold."""
    taken, after = take_action(judge, given, Action.ESCAPING), Aftermath()
    escaped = taken.feat.effect in FREED_BY
    outcome = "free" if escaped else "still held"
    if not escaped:
        after.offer(follow_up("faserip.escape", Who.CHARACTER, When.NEXT_PAGE, "Another try, as their next action"))
    elif taken.sheet:
        conditions = [each for each in taken.sheet.conditions if each not in HOLDS.values()]
        taken = taken._replace(sheet=taken.sheet.but(conditions=conditions))
    if taken.feat.effect is Effect.REVERSE:
        shift = -look_up(judge, COMBAT, "after-reverse")
        outcome = f"free, and may grapple back or take another action at {shift:+}CS"
        after.effects.append(Consequence(who=Who.CHARACTER, shift=shift, applies_to=ShiftTarget.OWN_ACTIONS, rounds=1))
        after.offer(
            follow_up("faserip.grapple", Who.CHARACTER, When.NOW, "A grapple on the one who held them, with no shift")
        )
    return EscapeResult(escaped=escaped, **action_fields(judge, taken, after, "Escape", outcome))


class GrabInput(GrappleInput):
    """Who snatches something, and from whom."""

    target_strength: RankText | None = None
    """The Strength of whoever has it, in place of `target`. A Take works only on someone who is no stronger."""
    material: RankText | None = None
    """The thing's material strength, on which a Break rolls a second FEAT. White damages it."""


class GrabResult(ActionResult):
    """How a grab turned out."""

    taken: bool
    """Whether they have the thing."""
    damaged: bool | None
    """Whether it broke or went off. Null after a Break when no `material` was given, which leaves it to the Judge."""


@mutation(example={"rank": "Remarkable", "targetStrength": "Good", "rolls": [40]})
def grab(given: GrabInput, judge: Judge) -> GrabResult:
    """Roll Strength to take something from someone's hands."""
    owner, after = Participant.of(judge, given.target, "target"), Aftermath()
    strength = owner.bare_or_own(
        "targetStrength", given.target_strength, lambda sheet: sheet.score("strength", "target")
    )
    made = take_action(judge, given, Action.GRABBING, defense_of(owner.sheet, given.target_defense))
    effect = made.feat.effect or Effect.MISS
    taken, outcome = effect is not Effect.MISS, "has it" if effect is not Effect.MISS else "misses it"
    damaged = None if effect is Effect.BREAK else False
    resists = not (owner.sheet and stopped_by(owner.sheet))
    if effect is Effect.TAKE and resists and made.own.index - strength.index < look_up(judge, COMBAT, "take-lead"):
        taken, outcome = False, f"gets a grip, but cannot take it from {strength.name} Strength"
    if effect is Effect.BREAK:
        outcome = "has it, but may have broken it or set it off"
        if given.material:
            material = line_up(judge, given.material).roll(judge, "material strength")
            damaged = not material.success
            outcome = f"has it, {'but it breaks or goes off' if damaged else 'unharmed'} ({roll_in_words(material)})"
    what = f"Grab from {called(owner.sheet)}" if owner.sheet else "Grab"
    return GrabResult(taken=taken, damaged=damaged, **action_fields(judge, made, after, what, outcome))
