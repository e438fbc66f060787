"""The rules of an attack: aiming it, and what it does when it lands."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.text import counted
from featroll.scenes.words import Line, Words
from featroll.systems.nth.combat.aiming import Shot
from featroll.systems.nth.combat.splitting import share_of
from featroll.systems.nth.combat.weapons import Weapon
from featroll.systems.nth.feats.actor import Actor
from featroll.systems.nth.feats.attempt import Feat
from featroll.systems.nth.feats.results import Action, Effect
from featroll.systems.nth.feats.talents import Training, jarring_of
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.injury.harm import Guard, Injury, hurt, possible_extras, stopped_by, wound_in_words
from featroll.systems.nth.injury.protection import UNTOUCHABLE
from featroll.systems.nth.ranks import RANKS, Rank, class_steps, number_of
from featroll.systems.nth.sheet import Sheet, Track


class Tactics(NamedTuple):
    """The choices that go into an attack."""

    shot: Shot = Shot()
    targets: int = 1
    pull: int = 0
    set_panels: int = 0
    improvised_throw: bool = False
    rank_blocks: int | None = None
    damage_blocks: int | None = None


class PlannedAttack(NamedTuple):
    """An attack that is ready to roll, and the damage of a hit. Nothing makes one that is `out_of_range` hit."""

    weapon: Weapon
    attacker: Actor
    intensity: Rank
    damage: Rank
    out_of_range: bool = False


class Landing(NamedTuple):
    """A hit. The attacker chooses `extra_count` of its `extras`."""

    injury: Injury
    extras: list[Action]
    extra_count: int


def plan_attack(
    judge: Judge, weapon: Weapon, damage: Rank, tactics: Tactics, contest: Callable[[Weapon], tuple[Actor, Rank]]
) -> PlannedAttack:
    """`contest` gives who rolls for a weapon and what they roll against, from a call's input or from a fight."""
    if tactics.shot.point_blank:
        weapon = weapon._replace(point_blank=True)
    attacker, intensity = contest(weapon)
    if tactics == _PLAIN:
        return PlannedAttack(weapon, attacker, intensity, damage)
    attacker, damage = _with_tactics(judge, attacker, damage, tactics, weapon.hurts)
    too_far = (
        tactics.shot.shift < 0 and attacker.line_up(judge.copy(judge.cup, takes_notes=False), intensity).impossible
    )
    if too_far:
        judge.note("The range puts it off the table, so it cannot hit, whatever the target does.")
    return PlannedAttack(weapon, attacker, intensity, damage, too_far)


_PLAIN = Tactics()


def _with_tactics(judge: Judge, attacker: Actor, damage: Rank, tactics: Tactics, hurts: bool) -> tuple[Actor, Rank]:
    """Split the attack, pull it, and then add every shift. It gives the attacker and the damage as they then stand."""
    rank = share_of(judge, attacker.rank, tactics.targets, tactics.rank_blocks, "rankBlocks")
    rank = _pulled(judge, rank, tactics.pull)
    damage = share_of(judge, damage, tactics.targets, tactics.damage_blocks, "damageBlocks")
    damage = _pulled(judge, damage, tactics.pull)
    if tactics.shot.point_blank and hurts:
        damage = RANKS.shift_noted(judge, damage, figure_of(judge, "point-blank-damage"))
    shifts = [
        (tactics.shot.shift, "Range"),
        (set_bonus(judge, tactics.set_panels), "Setting"),
        (-tactics.improvised_throw * figure_of(judge, "improvised-throw"), "A weapon not made for throwing"),
    ]
    return attacker._replace(rank=rank, shifts=(*attacker.shifts, *shifts)), damage


def set_bonus(judge: Judge, panels: int) -> int:
    return min(panels * figure_of(judge, "set-per-panel"), figure_of(judge, "set-limit"))


def _pulled(judge: Judge, rank: Rank, ranks: int) -> Rank:
    if ranks and (class_steps(rank) or ranks > rank.index):
        raise RuleViolation(f"{rank.name} cannot be lowered by {ranks}.", "pull")
    return RANKS.shift_noted(judge, rank, -ranks)


def through_cover(judge: Judge, damage: int, body: Rank | None, health: int) -> tuple[int, int]:
    """The damage that gets past cover, and the Health that the cover is left with."""
    past_body = damage - stopped_by(body, damage)
    through, left = max(past_body - health, 0), max(health - past_body, 0)
    judge.note("The cover lets {} damage through, and is left with {} Health.", through, left)
    return through, left


def land(
    judge: Judge,
    feat: Feat,
    target: Sheet | None,
    damage: int,
    guard: Guard,
    track: Track = Track.HEALTH,
    training: list[Training] | None = None,
) -> Landing:
    """Deal the damage of an attack or a Ram whose FEAT has succeeded. `training` is that behind a bare blow."""
    injury = hurt(judge, target, damage, guard, track)
    if training and guard is not UNTOUCHABLE:
        injury = injury._replace(jarring=jarring_of(training, injury.wound))
    extras, count = (feat.meaning.extras, feat.meaning.extra_count) if feat.meaning else ([], 0)
    return with_extras(injury, extras, count)


def with_extras(injury: Injury, extras: Iterable[Action], count: int) -> Landing:
    possible = possible_extras(injury, extras) if count else []
    return Landing(injury, possible, min(count, len(possible)))


def ramming_damage(judge: Judge, might: Rank, areas: float, field: str) -> int:
    damage = number_of(might, field) + int(areas)
    judge.note("Might {} and {} of movement make {} damage.", might.number, counted(int(areas), "whole Area"), damage)
    return damage


def rebound_on(judge: Judge, rammer: Sheet | None, stopped: int, guard: Guard) -> Injury:
    """What a target's armor stopped of a Ram comes back on whoever made it."""
    judge.note("The {} that the armor stopped rebounds on the attacker.", stopped)
    return hurt(judge, rammer, stopped, guard)


def landing_in_words(feat: Feat, landing: Landing | None) -> Line:
    if landing is None:
        blunder = {Effect.EXPOSED: ", which leaves them Exposed", Effect.PRONE: ", which leaves them prone"}
        return "A miss" + (blunder.get(feat.effect, "") if feat.effect else "")
    return Words("A hit{}", harm_in_words(landing))


def harm_in_words(landing: Landing) -> Words:
    """`, with 1 Extra, for 15 damage`"""
    extras = f", with {counted(landing.extra_count, 'Extra')}" if landing.extra_count else ""
    return Words("{}, for {}", extras, wound_in_words(landing.injury.wound, landing.injury.track))


def ram_in_words(feat: Feat, landing: Landing | None, rebound: Injury | None) -> Line:
    hit = landing_in_words(feat, landing)
    return Words("{}. The rebound does {}", hit, wound_in_words(rebound.wound)) if rebound else hit
