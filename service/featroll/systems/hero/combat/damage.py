"""The damage operations."""

from featroll.core.errors import LimitExceeded
from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.core.operation import Result, RolledResult, RollingInput, mutation, query
from featroll.core.text import figure
from featroll.mechanics.odds import Ways
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.bounds import Points
from featroll.systems.hero.combat.blow_inputs import Clash, DamageOddsInput, read_clash
from featroll.systems.hero.combat.blows import land, weakened
from featroll.systems.hero.combat.maneuvers import rebound
from featroll.systems.hero.combat.screens import Screen
from featroll.systems.hero.combat.victims import HarmOdds, HarmResult, harm_fields
from featroll.systems.hero.endurance.spending import turn_off
from featroll.systems.hero.figures import METERS_PER_INCH
from featroll.systems.hero.odds import Distribution, distribution

_MOST_DICE_SCREENED = 50


class DamageInput(DamageOddsInput, RollingInput):
    """A blow that has hit. Its dice are read in this order: whole dice, half die, STUN multiplier, knockback."""

    inches_from_center: Points | None = None
    """How far the target is from the center of an attacker's Explosion."""


class Knockback(Model):
    """How far a blow sends its target."""

    inches: int
    """The distance in game inches."""
    meters: int
    """The distance in meters."""
    knocked_down: bool
    """Whether they lose their footing: by any knockback, or by a result of just zero."""


class KnockbackOdds(Model):
    """The exact odds of knockback."""

    inches: Distribution
    """The distance in game inches."""
    knockdown_chance: float
    """The chance that they are knocked down or back."""


class DamageResult(HarmResult, RolledResult):
    """What a blow did."""

    stun: int
    """The STUN rolled."""
    body: int
    """The BODY rolled."""
    stun_multiplier: int | None
    """What killing BODY was multiplied by. Null for normal damage."""
    stun_taken: int
    """The STUN that got past defenses."""
    body_taken: int
    """The BODY that got past defenses."""
    body_left: int | None
    """Their BODY afterward. Null without a `target`."""
    dying: bool | None
    """Whether they are at 0 BODY or below, and losing more each Turn. Null without a `target`."""
    dead: bool | None
    """Whether they are dead. Null without a `target`."""
    knockback: Knockback | None
    """The knockback, if it was asked for, and no Force Wall or Entangle still stood."""
    wall_broken: bool | None
    """Whether it broke the target's Force Wall, which is then off. Null if they had none on."""
    entangle_body: int | None
    """The BODY that is left of the `entangle`. Null without one."""


class DamageOddsResult(HarmOdds, Result):
    """The exact odds of a blow that has hit."""

    stun_taken: Distribution
    """The STUN that gets past defenses. With no defense, the STUN rolled."""
    body_taken: Distribution
    """The BODY that gets past defenses. With no defense, the BODY rolled."""
    knockback: KnockbackOdds | None
    """The knockback, if it was asked for."""


def _classes_lost(given: DamageInput, clash: Clash) -> int:
    area = clash.plan.area if clash.plan else None
    if area is None or not area.fades:
        unwanted("except for an attacker's Explosion", inchesFromCenter=given.inches_from_center)
        return 0
    return area.classes_lost(given.inches_from_center or 0)


def _knockback(result: int) -> Knockback:
    inches = max(result, 0)
    return Knockback(inches=inches, meters=inches * METERS_PER_INCH, knocked_down=result >= 0)


def _knockback_odds(results: Ways) -> KnockbackOdds:
    return KnockbackOdds(
        inches=distribution(results.map(lambda result: max(result, 0))),
        knockdown_chance=results.chance(lambda result: result >= 0),
    )


@mutation(
    example={
        "damage": "2½d6",
        "kind": "KILLING",
        "defense": 12,
        "resistantDefense": 6,
        "constitution": 18,
        "rolls": [4, 5, 3, 4],
    }
)
def damage(given: DamageInput, judge: Judge) -> DamageResult:
    """Roll normal or killing damage, and take it through defenses to Stunning, knockout and knockback."""
    clash = read_clash(given, judge)
    lost = _classes_lost(given, clash)
    rolled = weakened(judge, clash.blow.roll(judge), lost)
    hit = land(judge, rolled, clash.guard, clash.victim, clash.footing, clash.screens)
    target, after, title = clash.victim.hero, hit.harm.hero, clash.title
    broken = hit.screens[0] is None if clash.wall else None
    held = (hit.screens[-1] or Screen(0, 0)).body if given.entangle else None
    if broken and after and clash.wall:
        after = turn_off(after, clash.wall)
    if given.velocity_inches is not None:
        own = rebound(judge, rolled.stun), rebound(judge, rolled.body)
        judge.note("The attacker's own PD meets {:,} STUN and {:,} BODY, which are for you to apply.", *own)
    wall = "" if broken is None else " The Force Wall " + ("breaks." if broken else "holds.")
    entangle = "" if held is None else f" The Entangle has {held:,} BODY left." if held else " The Entangle breaks."
    return DamageResult(
        stun=hit.rolled.stun,
        body=hit.rolled.body,
        stun_multiplier=hit.rolled.multiplier,
        stun_taken=hit.stun_taken,
        body_taken=hit.body_taken,
        body_left=target.body_left - hit.body_taken if target else None,
        dying=after.dying if after else None,
        dead=after.dead if after else None,
        knockback=None if hit.knockback is None else _knockback(hit.knockback),
        wall_broken=broken,
        entangle_body=held,
        **harm_fields(judge, hit.harm._replace(hero=after)),
        **judge.report_roll(f"{title}: {hit}.{wall}{entangle}"),
    )


@query(example={"damage": "4d6", "defense": 6, "constitution": 10, "currentStun": 15})
def damage_odds(given: DamageOddsInput, judge: Judge) -> DamageOddsResult:
    """Work out the exact distribution of damage and the chances to Stun and knock out, without rolling."""
    blow, defenses, victim, stance, title, _, screens, _ = read_clash(given, judge)
    if screens and blow.dice.whole > _MOST_DICE_SCREENED:
        detail = f"Behind a Force Wall or an Entangle, odds are worked out for at most {_MOST_DICE_SCREENED} dice."
        raise LimitExceeded(detail, "damage")
    stun, body = blow.odds_through(judge, screens)
    taken = stun.map(defenses.stun.lets_through)
    stun_taken, body_taken = distribution(taken), distribution(body.map(defenses.body.lets_through))
    stun_chance = victim.stun_chance(taken)
    to_stun = "" if stun_chance is None else f", {stun_chance:.1%} to Stun"
    summary = f"{title}: {figure(stun_taken.mean)} STUN and {figure(body_taken.mean)} BODY on average{to_stun}."
    return DamageOddsResult(
        stun_chance=stun_chance,
        knockout_chance=victim.knockout_chance(taken),
        stun_taken=stun_taken,
        body_taken=body_taken,
        knockback=_knockback_odds(stance.odds(body)) if stance else None,
        **judge.report(summary),
    )
