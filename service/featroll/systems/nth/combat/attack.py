"""The attack operations."""

from enum import auto
from typing import NamedTuple

from featroll.core.errors import InvalidInput, RuleViolation, at_most_one, need
from featroll.core.judge import Judge
from featroll.core.model import Choice, Count, Model
from featroll.core.operation import Result, RollingInput, mutation, query
from featroll.core.text import counted, one_line
from featroll.mechanics.quantities import WeightText
from featroll.mechanics.unused import refuse_unused
from featroll.systems.nth.characters import kept, sheet_of
from featroll.systems.nth.combat.aiming import Ranging, check_throw, shot_at
from featroll.systems.nth.combat.blows import Tactics, land, landing_in_words, plan_attack, through_cover
from featroll.systems.nth.combat.contest import OffenseInput, OffenseResult, attacker_might, contest_of
from featroll.systems.nth.combat.hits import Blow, Hit, damage_of, might_of, report_hit, weapon_in
from featroll.systems.nth.combat.riders import after_damage, take_effect
from featroll.systems.nth.combat.splitting import Targets
from featroll.systems.nth.combat.weapons import Weapon, why_unusable
from featroll.systems.nth.feats.aftermath import Aftermath
from featroll.systems.nth.feats.attempt import Attempt, Chances, Tally, chance_fields, name_of, told
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.feats.talents import training_of
from featroll.systems.nth.follow_up import Who
from featroll.systems.nth.injury.harm import Guard, Wound, hurt, wound_in_words
from featroll.systems.nth.injury.protection import Protection, guard_of
from featroll.systems.nth.ranks import USELESS, Rank, RankText, number_of
from featroll.systems.nth.sheet import Aiming, Sheet
from featroll.systems.nth.world.movement import YARDS_PER_AREA
from featroll.systems.nth.world.weights import weigh


class Reach(Choice):
    """How an attack is aimed: CLOSE by Fighting, RANGED by Shoot, and SIGHT by Observe at any distance."""

    CLOSE = auto()
    RANGED = auto()
    SIGHT = auto()


class AttackOddsInput(Ranging, Blow, Protection, OffenseInput):
    """An attack to work out the odds of. A Dodge's shift, or any other, goes in `columnShift`."""

    reach: Reach | None = None
    """How it is aimed, unless the power has `aimedWith`. Without it, as the power's name says, or else CLOSE."""
    range: RankText | None = None
    """With `distance`: the rank of the weapon's range. Without it, the rank of the damage."""
    set_panels: Tally = 0
    """Panels spent Setting, at +1 column each, up to +5."""
    pull: Tally = 0
    """Ranks by which to pull the punch. They come off both the damage and the rank that is rolled."""
    targets: Targets = 1
    """How many targets share the attack. It splits both ranks; make one call for each target."""
    rank_blocks: Tally | None = None
    """With `targets`: the Blocks of the rolled rank that go into this target. Without it, an even share."""
    damage_blocks: Tally | None = None
    """With `targets`: the Blocks of the damage that go into this target. Without it, an even share."""
    weight: WeightText | None = None
    """What is thrown weighs this much, with its unit. Might less the weight is the farthest that it can go."""
    weight_rank: RankText | None = None
    """The same as a rank, in place of `weight`."""
    might: RankText | None = None
    """With `rank`, for a throw: the attacker's Might."""
    improvised_throw: bool = False
    """Whether it is a thrown weapon that was not made for that: -3 columns. Give its Body as `damage`."""
    autohit: bool = False
    """Whether a failed Block or Catch lets it hit automatically. It must be in range, and rolls for its degree."""
    cover_body: RankText | None = None
    """The Body or material strength of any cover that the target is behind."""
    cover_health: Count | None = None
    """The Health that the cover has left. Only damage past its Body and its Health goes through."""


class AttackInput(AttackOddsInput, RollingInput):
    """An attack to make. A Dodge's shift, or any other, goes in `columnShift`."""


class Strike(Model):
    damage: Rank
    """The rank of a hit's damage, after splitting, pulling and point-blank range."""
    point_blank: bool
    """Whether it is a ranged attack at point-blank range."""
    cover_health: int | None
    """The Health that the cover is left with, when it was given."""


class _Plan(NamedTuple):
    """A call's attack, resolved into the values that the rules take."""

    attempt: Attempt
    damage: Rank
    attacker: Sheet | None
    target: Sheet | None
    guard: Guard
    weapon: Weapon
    point_blank: bool


_AIMING = {Reach.CLOSE: Aiming.FIGHTING, Reach.RANGED: Aiming.SHOOT, Reach.SIGHT: Aiming.OBSERVE}
_RANGED_ONLY = ("distance", "brace", "range", "improvised_throw", "weight", "weight_rank", "might")


def _weapon(given: AttackOddsInput, judge: Judge, attacker: Sheet | None) -> Weapon:
    """The sheet's `aimedWith` comes before the call's `reach`, and that before what a name suggests."""
    weapon = weapon_in(judge, given, attacker)
    power = weapon.power
    if given.reach and not (power and power.aimed_with):
        weapon = weapon._replace(aimed_with=_AIMING[given.reach])
    elif power:
        aimed = f"{power.name} is aimed with {weapon.aimed_with.label}"
        if weapon.is_zone:
            raise RuleViolation(f"{aimed}, so it covers a Zone. Call `avoidZone` for each one in it.", "power")
        reach = next(each for each in Reach if _AIMING[each] is weapon.aimed_with)
        if given.reach not in (None, Reach.CLOSE, reach):
            raise InvalidInput(f"{aimed}, so its `reach` is {reach}.", "reach")
        judge.note("{}.", aimed)
    if attacker and (why := why_unusable(weapon, attacker.conditions)):
        raise RuleViolation(f"{attacker.name} is {why}.", "attacker")
    return weapon


def _is_bound_by_might(given: AttackOddsInput, judge: Judge, attacker: Sheet | None) -> bool:
    """Whether it is a throw whose range is known. One that is out of that range is refused."""
    at_most_one(weight=given.weight, weightRank=given.weight_rank)
    weight = weigh(judge, given.weight) if given.weight else given.weight_rank
    if weight or given.might or (given.improvised_throw and might_of(judge, attacker)):
        check_throw(judge, attacker_might(judge, given.might, attacker), weight or USELESS, given.distance)
        if not given.range:
            refuse_unused(given, ("brace",), "on a throw, which has no penalty for range")
        return True
    if given.improvised_throw and given.distance:
        judge.note("No Might is known, so the limit that it sets on a throw is not checked.")
    return False


def _plan(given: AttackOddsInput, judge: Judge) -> _Plan:
    sheet = sheet_of(judge, given.attacker)
    weapon = _weapon(given, judge, sheet)
    if weapon.aimed_with is not Aiming.SHOOT:
        refuse_unused(given, _RANGED_ONLY, "unless `reach` is RANGED")
    if given.targets == 1:
        refuse_unused(given, ("rank_blocks", "damage_blocks"), "with only one target")
    if given.range:
        need(given.distance, "distance", "with a range")
    if given.cover_body:
        need(given.cover_health, "coverHealth", "with `coverBody`")
    damage = damage_of(judge, given, sheet, weapon)
    thrown = _is_bound_by_might(given, judge, sheet)
    if weapon.areas is not None and given.distance and given.distance.yards > weapon.areas * YARDS_PER_AREA:
        raise RuleViolation(f"{weapon.name} reaches only {counted(weapon.areas, 'Area')}.", "distance")
    shot = shot_at(judge, given.distance, given.range or (None if thrown or weapon.areas else damage), given.brace)
    tactics = Tactics(
        shot=shot,
        targets=given.targets,
        pull=given.pull,
        set_panels=given.set_panels,
        improvised_throw=given.improvised_throw,
        rank_blocks=given.rank_blocks,
        damage_blocks=given.damage_blocks,
    )
    weapon = weapon._replace(held=True) if thrown else weapon
    plan = plan_attack(judge, weapon, damage, tactics, lambda used: contest_of(judge, given, used.action, used)[:2])
    autohit = given.autohit and not plan.out_of_range
    attempt = plan.attacker.line_up(judge, plan.intensity, Action.ATTACK, autohit=autohit)
    target = sheet_of(judge, given.target)
    guard = guard_of(judge, given, target, Who.TARGET, weapon.harm)
    return _Plan(attempt, plan.damage, plan.attacker.sheet, target, guard, weapon, shot.point_blank)


def _attacks(given: AttackOddsInput, plan: _Plan) -> str:
    return f"attacks {name_of(plan.target, 'the target')}" + (
        f" with {one_line(named, 40)}" if (named := plan.weapon.name or given.power) else ""
    )


def _past_cover(given: AttackOddsInput, judge: Judge, damage: Rank) -> tuple[int, int | None]:
    points = number_of(damage, "damage")
    if given.cover_health is None:
        return points, None
    return through_cover(judge, points, given.cover_body, given.cover_health)


class AttackResult(Strike, Hit, OffenseResult):
    """How an attack turned out."""


@mutation(example={"rank": "Remarkable", "intensity": "Good", "damage": "Excellent", "armor": "Poor", "rolls": [72]})
def attack(given: AttackInput, judge: Judge) -> AttackResult:
    """Attack a target: roll to hit, deal the damage through cover and armor, and offer any Extras."""
    plan, after = _plan(given, judge), Aftermath()
    feat = plan.attempt.roll(judge, "attack FEAT")
    after.read(Who.ATTACKER, feat)
    weapon, attacker, target, cover_health = plan.weapon, plan.attacker, plan.target, given.cover_health
    landing, outcome = None, landing_in_words(feat, None)
    if feat.success and weapon.hurts:
        damage, cover_health = _past_cover(given, judge, plan.damage)
        training = training_of(judge, attacker) if attacker and not weapon.power else None
        landing = land(judge, feat, target, damage, plan.guard, weapon.track, training)
        target, outcome = landing.injury.sheet, landing_in_words(feat, landing)
        attacker = after_damage(judge, after, Who.TARGET, weapon, landing.injury, attacker)
    hit = report_hit(after, Who.TARGET, landing, might_of(judge, attacker))
    if feat.success and not weapon.hurts:
        hit, target, outcome = take_effect(judge, after, Who.TARGET, weapon, plan.damage, target, plan.guard)
    return AttackResult(
        **hit,
        damage=plan.damage,
        point_blank=plan.point_blank,
        cover_health=cover_health,
        feat=feat,
        attacker=kept(judge, attacker),
        target=kept(judge, target),
        **after.report(judge, told(name_of(attacker, "The attacker"), _attacks(given, plan), feat, outcome)),
    )


class AttackOddsResult(Strike, Chances, Result):
    """An attack's exact odds. Green is a plain hit, Yellow adds one Extra, and Red two."""

    wound: Wound
    """What a hit would do."""
    expected_damage: float
    """The damage taken, on average over hits and misses."""


@query(example={"rank": "Remarkable", "intensity": "Good", "damage": "Excellent", "armor": "Poor"})
def attack_odds(given: AttackOddsInput, judge: Judge) -> AttackOddsResult:
    """Work out an attack's exact odds and what a hit would do, without rolling."""
    plan = _plan(given, judge)
    judge.note("The rest supposes that it hits.")
    damage, cover_health = _past_cover(given, judge, plan.damage)
    damage *= plan.weapon.hurts
    wound, chance = hurt(judge, plan.target, damage, plan.guard, plan.weapon.track).wound, plan.attempt.odds.success
    summary = f"If {name_of(plan.attacker, 'the attacker')} {_attacks(given, plan)} at {plan.attempt.column:+}CS"
    outcome = f", for {wound_in_words(wound, plan.weapon.track)}" if plan.weapon.hurts else ", which does no damage"
    return AttackOddsResult(
        **chance_fields(plan.attempt),
        damage=plan.damage,
        point_blank=plan.point_blank,
        cover_health=cover_health,
        wound=wound,
        expected_damage=round(chance * 100) * wound.taken / 100,
        **judge.report(f"{summary}: {chance:.0%} to hit{outcome}."),
    )
