"""HERO's figures for the battlefield."""

from featroll.core.text import figure
from featroll.mechanics.figures import look_up
from featroll.scenes.fighters import Fighter
from featroll.scenes.ground.rules import Ground, Pace, Threat, Unit
from featroll.scenes.scenery import Hazard, Thing
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.combat.collisions import falling_speed, hazard_blow, landing, toughness_of
from featroll.systems.hero.figures import BATTLEFIELD, ENDURANCE, METERS_PER_INCH, REACH, ROLLS
from featroll.systems.hero.powers.moves import LEAP, Gait, best_gait
from featroll.systems.hero.scene.arsenal import attacks_of
from featroll.systems.hero.scene.contenders import Contender, contender
from featroll.systems.hero.scene.impacts import suffer
from featroll.systems.hero.scene.kits import Kit
from featroll.systems.hero.scene.states import Entangled, Grabbed, HalfPhase, Prone
from featroll.systems.hero.scene.things import throwing_meters
from featroll.systems.hero.scene.ties import let_go, tidy, wall_maker
from featroll.systems.hero.scene.worth import plain_odds, worth_of_hit
from featroll.systems.hero.sheet import Sheet

_VERBS = {"Running": "runs", LEAP: "leaps", "Teleportation": "teleports"}
_ON_FOOT = Pace(METERS_PER_INCH)  # with no map and nobody aloft, all that counts is that they can move
_TRACE = 0.05
_EASY_SIGHT = 100  # meters within which a mentalist likes to keep a foe


class Inch(Unit):
    def words(self, meters: float) -> str:
        """As players write it, since "3 inches" would read as a very short way."""
        return f'{figure(round(meters / self.meters, 1))}"'


class HeroGround(Ground[Sheet]):
    unit = Inch("inch", "inches", METERS_PER_INCH, 'inch|inches|in|"|hex|hexes')

    def _meters(self, key: str) -> float:
        return look_up(self.fight.silent_judge, BATTLEFIELD, key) * METERS_PER_INCH

    @property
    def reach(self) -> float:
        return look_up(self.fight.silent_judge, REACH, "handInches") * METERS_PER_INCH

    @property
    def flying_height(self) -> float:
        return self._meters("flyingInches" if self.fight.position.mapped else "unmappedFlyingInches")

    def pace(self, fighter: Fighter[Sheet]) -> Pace:
        user = contender(self.fight, fighter)
        kit = user.kit
        if (fighter.states or kit.wall) and (fighter.has(Entangled, Grabbed) or wall_maker(user)):
            return Pace()
        if not self.fight.position.mapped and not kit.in_flight and not any(each.at.z for each in self.fight.fighters):
            return _ON_FOOT
        pace = kit.keep(Pace, lambda: _full_pace(kit))
        run, fly = _paid_for(user, kit.on_foot), _paid_for(user, kit.in_flight) if kit.in_flight else 0
        if fighter.has(HalfPhase):
            return pace._replace(run=min(run, pace.run * pace.part), fly=min(fly, pace.fly * pace.part), leap=0, part=0)
        return pace if (run, fly) == pace[:2] else pace._replace(run=run, fly=fly)

    def threat(self, attacker: Fighter[Sheet], target: Fighter[Sheet]) -> Threat:
        user, foe = contender(self.fight, attacker).kit, contender(self.fight, target).kit
        return user.keep((Threat, foe), lambda: _threat(user, foe))

    def stays_aloft(self, flier: Fighter[Sheet]) -> bool:
        """Flight stops with its owner, as any power that costs END does. Hovering moves no inches, so it is free."""
        user = contender(self.fight, flier)
        flight = user.kit.in_flight
        return bool(flight and not user.condition and (user.hero.end_left > 0 or not flight.tiring))

    def has_moved(self, fighter: Fighter[Sheet], meters: float) -> None:
        let_go(contender(self.fight, fighter))
        tidy(self.fight)

    def drop(self, fallen: float) -> float:
        """In one Segment. `phases.pass_time` sees to the others."""
        return falling_speed(self.fight.silent_judge, fallen / METERS_PER_INCH + 1) * METERS_PER_INCH

    def land(self, fighter: Fighter[Sheet], fallen: float) -> None:
        blow = landing(self.fight.silent_judge, fallen / METERS_PER_INCH)
        suffer(contender(self.fight, fighter), blow, f"hits the ground from {self.unit.words(fallen)} up", "fall")
        fighter.gain(Prone())

    def throwing_range(self, fighter: Fighter[Sheet], thing: Thing) -> float:
        return throwing_meters(contender(self.fight, fighter).kit, thing.weight)

    def check_material(self, material: str) -> None:
        toughness_of(self.fight.silent_judge, material)

    def check_intensity(self, intensity: str) -> None:
        hazard_blow(intensity)

    def suffer(self, fighter: Fighter[Sheet], hazard: Hazard) -> None:
        blow, kind = hazard_blow(hazard.intensity)
        suffer(contender(self.fight, fighter), blow, f"is caught in {hazard}", "hazard", kind)


def _full_pace(kit: Kit) -> Pace:
    judge, foot, flight = kit.judge, kit.on_foot, kit.in_flight
    half, climb, up = (look_up(judge, BATTLEFIELD, f"{key}Percent") / 100 for key in ("halfMove", "climb", "leapUp"))
    leap = best_gait(kit.hero, LEAP)
    return Pace(
        run=foot.inches * METERS_PER_INCH,
        fly=flight.inches * METERS_PER_INCH if flight else 0,
        leap=leap.inches * METERS_PER_INCH * up if leap else 0,
        part=min(half, 1),
        climb=climb,
        run_power=foot.label,
        fly_power=flight.label if flight else None,
        verb=_VERBS[foot.name],
    )


def _paid_for(user: Contender, gait: Gait) -> float:
    """The meters of a move that they have the END for."""
    most = user.free_end * look_up(user.kit.judge, ENDURANCE, "inchesPerEnd") if gait.tiring else gait.inches
    return min(gait.inches, most) * METERS_PER_INCH


def _threat(user: Kit, foe: Kit) -> Threat:
    """What the foe gets back after each Segment 12 comes off. A trace is left, since a gang's blows add up."""
    full = max(foe.hero.value(Characteristic.STUN), 1)
    regained = foe.hero.value(Characteristic.REC) / max(len(user.phases), 1)
    # Someone Desolidified who has to turn solid to fight can be waited for.
    returns = foe.desolid and not any(each.affects_solid for each in foe.hero.sheet.powers)
    usable = (each for each in attacks_of(user) if each.can_touch(foe, desolid=False) or (returns and not each.mental))
    worths = {each: worth_of_hit(each, user, foe) * plain_odds(each, user, foe) for each in usable}
    shares = {each: max(worth - regained, worth * _TRACE) / full for each, worth in worths.items()}
    near = max(shares.values(), default=0)
    shot = max((each for each in shares if each.ranged and shares[each]), key=shares.__getitem__, default=None)
    if shot is None:
        return Threat(near)
    easy = _EASY_SIGHT if shot.mental else look_up(user.judge, ROLLS, "freeRangeInches") * METERS_PER_INCH
    return Threat(near, shares[shot], min(easy, shot.meters), shot.meters)
