"""How fast a fighter can go, and how far their attacks reach. Distances are in meters."""

from fractions import Fraction
from math import dist

from featroll.mechanics.figures import figures, look_up
from featroll.mechanics.powers.model import Mode
from featroll.mechanics.quantities import METERS_PER_YARD, Length
from featroll.scenes.ground.rules import Pace
from featroll.scenes.points import MOST_METERS, Point
from featroll.systems.nth import GAME
from featroll.systems.nth.combat.aiming import Shot, range_of, shot_at
from featroll.systems.nth.combat.weapons import Weapon
from featroll.systems.nth.feats.universal import EDGE
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.powers.known import Known
from featroll.systems.nth.ranks import RANKS, USELESS, Rank
from featroll.systems.nth.scene.fighters import NthFight, NthFighter
from featroll.systems.nth.scene.kit import kit_of, rank_for
from featroll.systems.nth.scene.states import HOLDS, Prone
from featroll.systems.nth.sheet import Aiming
from featroll.systems.nth.world.movement import MOVEMENT, YARDS_PER_AREA, acceleration, top_speed

BATTLEFIELD = figures(GAME, "battlefield", never_zero=("reach-yards", "-areas", "-divisor", "-climb"))
YARD = float(METERS_PER_YARD)
AREA = YARDS_PER_AREA * YARD

FLIES = (Mode.FLIGHT, Mode.GLIDING, Mode.LEVITATION)
_AT_ONCE = (Mode.RUNNING, Mode.TELEPORTING)  # they need no run-up
_VERBS = {
    Mode.RUNNING: "runs",
    Mode.LEAPING: "bounds",
    Mode.SWINGING: "swings",
    Mode.DIGGING: "tunnels",
    Mode.TELEPORTING: "teleports",
}
_STILL, _NO_MAP = Pace(), Pace(AREA)
_NO_SHOT = Shot()


def field_figure(fight: NthFight, key: str) -> int:
    return look_up(fight.silent_judge, BATTLEFIELD, key)


def meters_of(fight: NthFight, rank: Rank) -> float:
    """A rank's Areas on the Movement Table."""
    key = ("meters", rank.index)
    meters: float = fight.memo.get(key) or fight.memo.setdefault(key, float(top_speed(fight.silent_judge, rank)) * AREA)
    return meters


def pace_of(fight: NthFight, fighter: NthFighter) -> Pace:
    if fighter.states and fighter.has(*HOLDS, Prone):
        return _STILL
    if fight.position.mapped or (fighter.sheet.powers and kit_of(fight, fighter).powers.modes):
        return free_pace(fight, fighter)
    return _NO_MAP  # nobody walks anywhere, so the result rests on no speed


def free_pace(fight: NthFight, fighter: NthFighter) -> Pace:
    """Speed grows each Page from that of the last. Up to half of top speed is a Free Action."""
    judge, powers = fight.silent_judge, kit_of(fight, fighter).powers
    might = rank_for(fight, fighter, "might") or USELESS
    runs, flies = powers.best(judge, *_VERBS), powers.best(judge, Mode.FLIGHT) or powers.best(judge, *FLIES)
    runs = runs if runs and runs.rank.index >= might.index else None
    top_run, top_fly = meters_of(fight, runs.rank if runs else might), _air_speed(fight, flies) if flies else 0.0
    gained = fighter.momentum + float(acceleration(fighter.sheet.attributes.endurance or USELESS)) * AREA
    run, fly = top_run if runs and runs.effect.mode in _AT_ONCE else min(top_run, gained), min(top_fly, gained)
    return Pace(
        run=run,
        fly=fly,
        leap=_leap(fight, fighter, might),
        part=min(max(top_run, top_fly) / figure_of(judge, "free-move-divisor") / max(run, fly), 1.0),
        climb=field_figure(fight, "gliding-climb") if flies and flies.effect.mode is Mode.GLIDING else 1.0,
        run_power=runs.power.name if runs else None,
        fly_power=flies.power.name if flies else None,
        verb=_VERBS[runs.effect.mode] if runs and runs.effect.mode else "moves",
    )


def _air_speed(fight: NthFight, power: Known) -> float:
    floats = power.effect.mode is Mode.LEVITATION
    return field_figure(fight, "levitation-areas") * AREA if floats else meters_of(fight, power.rank)


def _leap(fight: NthFight, fighter: NthFighter, might: Rank) -> float:
    modes = kit_of(fight, fighter).powers.modes
    heights = [might.index * field_figure(fight, "leap-feet") * YARD / 3 if fight.position.mapped else 0.0]
    for mode, unit in ((Mode.LEAPING, YARD), (Mode.SWINGING, YARD), (Mode.CLIMBING, YARD / 3)) if modes else ():
        heights += [_number(modes[mode].rank) * unit] if mode in modes else []
    return max(*heights, meters_of(fight, modes[Mode.TELEPORTING].rank) if Mode.TELEPORTING in modes else 0.0)


def _number(rank: Rank) -> float:
    return MOST_METERS if rank.number is None else rank.number


def arms_reach(fight: NthFight, fighter: NthFighter) -> float | None:
    """None for that of an ordinary blow."""
    stretch = kit_of(fight, fighter).powers.modes.get(Mode.ELONGATION)
    return max(_number(stretch.rank), field_figure(fight, "reach-yards")) * YARD if stretch else None


def range_of_weapon(fight: NthFight, weapon: Weapon, rank: Rank) -> tuple[float, float]:
    """How far an attack that is not a close one goes with no penalty, and how far it goes at all."""
    if weapon.areas is not None:
        return weapon.areas * AREA, weapon.areas * AREA
    if weapon.aimed_with is Aiming.OBSERVE:
        return MOST_METERS, MOST_METERS
    reach = range_of(fight.silent_judge, rank)
    if weapon.is_zone:
        radius = meters_of(fight, reach) / field_figure(fight, "zone-divisor")
        return radius, radius
    return meters_of(fight, reach), _areas_unseen(fight, RANKS.shift(reach, EDGE)) * AREA


def _areas_unseen(fight: NthFight, rank: Rank) -> float:
    """A bound on the search for targets, which no result rests on."""
    return fight.silent_judge.rows(MOVEMENT)[rank.name].areas


def shot_from(fight: NthFight, spot: Point, target: NthFighter, weapon: Weapon, rank: Rank) -> Shot:
    """What the distance on a map does to an attack, by the rule of `powerRange`."""
    if not fight.position.mapped or weapon.aimed_with is not Aiming.SHOOT:
        return _NO_SHOT
    meters, judge = dist(spot, target.at), fight.silent_judge
    if AREA < meters <= range_of_weapon(fight, weapon, rank)[0]:
        return _NO_SHOT
    yards, power = round(meters / YARD, 1), rank if weapon.areas is None else None
    key = ("shot", yards, power and power.index)
    shot: Shot | None = fight.memo.get(key)
    if shot is None:
        shot = fight.memo[key] = shot_at(judge, Length(Fraction(str(yards)), f"{yards} yards"), power)
    return shot
