"""How fast and how far a combatant goes on the battlefield, by the tables that `movement`, `leap` and `lift` read."""

from abc import ABC
from functools import cached_property

from featroll.core.judge import Judge
from featroll.core.tables import Table
from featroll.mechanics.figures import look_up
from featroll.mechanics.powers.model import Mode
from featroll.mechanics.quantities import METERS_PER_YARD
from featroll.scenes.fighters import Fighter
from featroll.scenes.ground.rules import Ground, Pace, Unit
from featroll.systems.faserip.figures import BATTLEFIELD
from featroll.systems.faserip.known_powers import KnownPower
from featroll.systems.faserip.ranks import Rank
from featroll.systems.faserip.scene.combatants import Combatant, can_move, held_by, is_standing
from featroll.systems.faserip.scene.kit import Kit, kit_of
from featroll.systems.faserip.scene.states import Dodging, PartiallyHeld, Snared, Stunned
from featroll.systems.faserip.sheet import Sheet
from featroll.systems.faserip.world.movement import AIR_SPEED, FOOT_SPEED, LAND_SPEED, METERS_PER_AREA, AreasRow
from featroll.systems.faserip.world.ranges import POWER_RANGE
from featroll.systems.faserip.world.strength import LEAPING

_METERS_PER_FOOT = float(METERS_PER_YARD / 3)
_FARTHEST = 1_000_000  # areas, where a table gives no figure
_SHEER = 1000.0  # the cost of climbing, for someone who can only glide
_HELD_FAST = Pace()
FLYING = (Mode.FLIGHT, Mode.LEVITATION, Mode.GLIDING)


class Footwork(Ground[Sheet], ABC):
    """The half of the battlefield that attacks rest on. `Battlefield` adds the half that rests on attacks."""

    unit = Unit("area", "areas", METERS_PER_AREA, "area")

    @property
    def judge(self) -> Judge:
        return self.fight.silent_judge

    def _feet(self, key: str) -> float:
        return look_up(self.judge, BATTLEFIELD, key) * _METERS_PER_FOOT

    @cached_property
    def reach(self) -> float:
        return self._feet("reach")

    @property
    def flying_height(self) -> float:
        return self._feet("flying-height")

    @property
    def floor(self) -> float:
        return self._feet("floor-height")

    def arms_reach(self, fighter: Combatant) -> float | None:
        """None for the usual reach."""
        power = kit_of(self.fight, fighter).power(Mode.ELONGATION) if fighter.sheet.powers else None
        return power and max(power.used(self.judge).points * float(METERS_PER_YARD), self.reach)

    def pace(self, fighter: Fighter[Sheet]) -> Pace:
        fight = self.fight
        if not can_move(fighter) or fighter.has(PartiallyHeld) or held_by(fight, fighter, by_hand=True):
            return _HELD_FAST
        kit = kit_of(fight, fighter)
        key = ("pace", kit, fighter.at.z > 0)
        if key not in fight.memo:
            fight.memo[key] = self._top_pace(kit, is_high=fighter.at.z > 0)
        top: tuple[Pace, float] = fight.memo[key]
        pace, gain = top
        if pace.fly:  # a flier gains their walking pace in each round
            pace = pace._replace(fly=min(pace.fly, fighter.momentum + gain))
        return pace._replace(run=pace.run / 2, fly=pace.fly / 2, part=1.0) if fighter.has(Dodging) else pace

    def walk(self, kit: Kit) -> float:
        return self._meters(FOOT_SPEED, kit.sheet.score("endurance"))

    def _top_pace(self, kit: Kit, *, is_high: bool) -> tuple[Pace, float]:
        walk, judge = self.walk(kit), self.judge
        pace = Pace(run=walk, leap=self._leap(kit.form.sheet.abilities.strength))
        for power in kit.form.powers:
            mode, run = power.effect.mode, 0.0
            if mode in (Mode.RUNNING, Mode.SWINGING, Mode.DIGGING):
                run = self._meters(LAND_SPEED, power.used(judge).rank)
            elif mode is Mode.TELEPORTING:
                run = self._meters(POWER_RANGE, power.used(judge).rank)
            elif mode is Mode.LEAPING:
                pace = pace._replace(leap=max(pace.leap, run := self._leap(power.used(judge).rank)))
            elif mode is Mode.CLIMBING:
                floors = self._meters(LAND_SPEED, power.used(judge).rank) / METERS_PER_AREA
                pace = pace._replace(leap=max(pace.leap, floors * self.floor * pace.part))
            elif mode in FLYING and (is_high or mode is not Mode.GLIDING):
                pace = self._with_flight(pace, power.used(judge), walk)
            if run > pace.run:
                pace = pace._replace(run=run, run_power=power.name, verb=_VERBS.get(mode, "moves"))
        return pace, max(walk, METERS_PER_AREA)

    def _with_flight(self, pace: Pace, power: KnownPower, walk: float) -> Pace:
        mode = power.effect.mode
        speed = walk if mode is Mode.LEVITATION else self._meters(AIR_SPEED, power.rank)
        if pace.fly and (speed <= pace.fly or mode is Mode.GLIDING):
            return pace
        climb = METERS_PER_AREA / (look_up(self.judge, BATTLEFIELD, "floors-to-an-area") * self.floor)
        return pace._replace(fly=speed, fly_power=power.name, climb=_SHEER if mode is Mode.GLIDING else climb)

    def _meters(self, table: Table[AreasRow], rank: Rank) -> float:
        areas = self.judge.read(table, rank.name).areas
        return min(_FARTHEST if areas is None else areas, _FARTHEST) * METERS_PER_AREA

    def _leap(self, rank: Rank | None) -> float:
        rows = self.judge.rows(LEAPING)
        if rank is None:
            return 0.0
        return self.judge.read(LEAPING, rank.name if rank.name in rows else list(rows)[-1]).feet * _METERS_PER_FOOT

    def stays_aloft(self, flier: Fighter[Sheet]) -> bool:
        """Someone who is held, or is holding, hangs where they are."""
        is_able = is_standing(flier) and not flier.has(Stunned, Snared)
        return is_able and kit_of(self.fight, flier).power(*FLYING) is not None

    def drop(self, fallen: float) -> float:
        floor, so_far = self.floor, 0.0
        for key in ("first-fall", "second-fall", "third-fall"):
            meters = look_up(self.judge, BATTLEFIELD, key) * floor
            if fallen < so_far + meters / 2:
                return meters
            so_far += meters
        return look_up(self.judge, BATTLEFIELD, "fastest-fall") * floor


_VERBS: dict[Mode | None, str] = {
    Mode.RUNNING: "races",
    Mode.SWINGING: "swings",
    Mode.DIGGING: "tunnels",
    Mode.TELEPORTING: "teleports",
    Mode.LEAPING: "leaps",
}
