"""What a combatant may do in their Phase, as things stand."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from math import dist
from typing import Any

from featroll.scenes.ground.impacts import a_few
from featroll.scenes.ground.moves import Deed, Moves
from featroll.scenes.ground.moving import spot_for, way_to_meet
from featroll.scenes.points import SLACK, Point
from featroll.scenes.prompts import Move
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.combat.maneuvers import move_through
from featroll.systems.hero.combat.plans import Plan, plan_use
from featroll.systems.hero.combat.reach import reach_of
from featroll.systems.hero.combat.senses import touches
from featroll.systems.hero.dice import MOST_DICE
from featroll.systems.hero.effects.healing import pools_healed
from featroll.systems.hero.figures import METERS_PER_INCH
from featroll.systems.hero.powers.catalog import Duration
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.scene import moves
from featroll.systems.hero.scene.adjusting import adjusters
from featroll.systems.hero.scene.arsenal import attacks_within, blows_among, grab_in
from featroll.systems.hero.scene.attacks import AnyAttack
from featroll.systems.hero.scene.blows import BlowAttack, Charge, ThrownThing
from featroll.systems.hero.scene.contenders import Contender, contender
from featroll.systems.hero.scene.hindrances import WallAttack
from featroll.systems.hero.scene.holding_back import within
from featroll.systems.hero.scene.holds import ThrownFoe
from featroll.systems.hero.scene.kits import Kit
from featroll.systems.hero.scene.moves import Play
from featroll.systems.hero.scene.obstacles import Obstacle, entangle_on, wall_around
from featroll.systems.hero.scene.parrying import defenses_of, is_free_to_defend
from featroll.systems.hero.scene.shots import Shot, aim
from featroll.systems.hero.scene.states import Diverted, Entangled, Grabbed, HasSpoken, Walled
from featroll.systems.hero.scene.things import aim_throw, breakable, person_weight, throwing_meters, throws
from featroll.systems.hero.scene.ties import darknesses, held_by, holder_of, is_walled_off, wall_maker
from featroll.systems.hero.scene.worth import phases_to_break
from featroll.systems.hero.sheet import OwnedPower

# The kinds of lasting power that change anything in a scene by being on.
SWITCHED = (Kind.DEFENSE, Kind.SIZE, Kind.ABSORPTION, Kind.CONCEALMENT, Kind.PHASING, Kind.SENSE)
_LEAST_RUN_UP = 3  # inches, for a Move Through


class Options:
    """`switched` has the powers that were already switched in this Phase."""

    def __init__(self, user: Contender, switched: list[str]) -> None:
        self.user, self.switched = user, switched
        self.fight, self.kit, self.spare = user.fight, user.kit, user.spare_end
        self.mapped = self.fight.position.mapped
        self.foes = [contender(self.fight, each) for each in self.fight.foes(user.fighter)]
        if user.fighter.states and (diverted := user.fighter.state(Diverted)):
            self.foes = [each for each in self.foes if each.fighter.id != diverted.other] or self.foes

    def all(self) -> Iterator[Move[Any]]:
        user = self.user
        yield from self.ways_out()
        yield from self.holds()
        yield from (moves.attack(shot) for foe in self.foes for shot in self.shots_at(foe, self.attacks))
        yield from self.breaking()
        yield from self.help()
        yield from self.first_aid()
        yield from (moves.guard(user, each) for each in defenses_of(self.kit) if is_free_to_defend(user))
        if self.may_overawe:
            yield moves.overawe(user, self.foes)
        if self.can_recover:
            yield moves.rest(user)
        yield from (moves.turn_on(user, plan, self.switched) for plan in self.powers_off())
        yield from (moves.turn_off(user, power, self.switched) for power in self.powers_on())
        if self.mapped:
            yield from self.out_of_darkness()
            yield from filter(None, (moves.rush(user, foe) for foe in self.nearest_first()[:1]))
        yield moves.feat(user)
        yield moves.do_nothing(user)

    @cached_property
    def attacks(self) -> list[AnyAttack]:
        return attacks_within(self.kit, self.spare)

    @cached_property
    def throws(self) -> list[tuple[ThrownThing, Point]]:
        return throws(self.user)

    def nearest_first(self) -> list[Contender]:
        return sorted(self.foes, key=lambda foe: dist(self.user.fighter.at, foe.fighter.at))

    def shots_at(self, foe: Contender, attacks: list[AnyAttack]) -> Iterator[Shot]:
        yield from filter(None, (aim(self.user, foe, each) for each in attacks))
        if self.fight.position.things:
            yield from filter(None, (aim_throw(self.user, foe, *each) for each in self.throws))
        if self.mapped and not self.user.fighter.stands_fast and (charge := self._charge(foe)):
            yield charge

    def _charge(self, foe: Contender) -> Shot | None:
        """A Move Through, at the speed of the ground that they really cover."""
        user, ground, kit = self.user, self.user.ground, self.kit
        pace = ground.pace(user.fighter)
        way = way_to_meet(user.fighter, pace, foe.fighter, short=ground.reach)
        inches = round(dist(user.fighter.at, way.to) / METERS_PER_INCH)
        arrives = dist(way.to, foe.fighter.at) <= ground.reach + SLACK
        if user.is_hurried or inches < _LEAST_RUN_UP or not arrives or (pace.verb == "teleports" and not way.flies):
            return None

        def work_out() -> Charge:
            return Charge("MOVE_THROUGH", plan_use(kit.hero, None, maneuver=move_through(kit.judge, inches)))

        return aim(user, foe, kit.keep((Charge, inches), work_out), way.to)

    def _best_blow_on(self, inside: Contender) -> Iterator[Move[Play]]:
        """Their best blow against a Force Wall around someone, or else against an Entangle on them."""
        user, found = self.user, []
        for blow in blows_among(self.attacks) if inside is user or user.has_free_hands else ():
            held = entangle_on(inside)
            own = Obstacle(held, inside) if held else None
            wall = wall_around(inside, blow.strike)
            obstacle = (own or wall) if inside is user else (wall or own)
            spot = self._spot_by(inside, blow.meters, blow.plan.end)
            if obstacle and obstacle.maker is not user and spot and not blow.plan.maneuver:
                found.append((phases_to_break(self.kit, blow, obstacle.screen), obstacle, blow, spot))
        if found and not self.kit.desolid and (inside is user or not wall_maker(user)):
            yield moves.break_out(user, *min(found, key=lambda each: each[0])[1:])

    def _spot_by(self, other: Contender, meters: float, end: int) -> Point | None:
        user = self.user
        spot = spot_for(user.ground, user.fighter, other.fighter, meters)
        return spot if spot and end <= user.spare_after(dist(user.fighter.at, spot)) else None

    def ways_out(self) -> Iterator[Move[Play]]:
        user = self.user
        if not user.fighter.has(Entangled, Grabbed, Walled):
            return
        for power in (each for each in user.hero.sheet.powers if each.power.name == "Teleportation"):
            if (end := 0 if power.zero_end else 1) <= self.spare:
                yield moves.teleport(user, power, end)
        yield from self._best_blow_on(user)
        holder, punch = holder_of(user), next((each for each in blows_among(self.attacks) if each.id == "STR"), None)
        if holder and punch and (grab := grab_in(holder.kit, user.fighter.get(Grabbed).attack)):
            yield moves.escape(user, holder, punch, grab)

    def holds(self) -> Iterator[Move[Play]]:
        """What they can do to a foe whom they have Grabbed."""
        user = self.user
        for foe in held_by(user):
            grab = grab_in(self.kit, foe.fighter.get(Grabbed).attack)
            blow = grab.squeeze() if grab else None
            if blow is None or blow.plan.end > self.spare or foe not in self.foes or not user.has_free_hands:
                continue
            yield moves.crush(user, foe, blow)
            if meters := throwing_meters(self.kit, person_weight(self.kit), blow):
                yield moves.hurl(user, foe, blow, round(meters / METERS_PER_INCH))
                yield from self._throws_of(foe, blow, meters)

    def _throws_of(self, held: Contender, blow: BlowAttack, meters: float) -> Iterator[Move[Play]]:
        id, start = held.fighter.id, held.fighter.at
        missile = ThrownFoe(f"HELD/{id}", blow.plan, what=held.name, range=meters, most_dice=MOST_DICE, thrown=id)
        for foe in self.foes:
            gap = dist(start, foe.fighter.at) if self.mapped else abs(start.z - foe.fighter.at.z)
            if foe is not held and gap <= meters and (shot := aim(self.user, foe, missile, self.user.fighter.at)):
                yield moves.attack(shot)

    def breaking(self) -> Iterator[Move[Play]]:
        user = self.user
        for other in (each for each in self._present() if each is not user):
            if wall_maker(other) or (other.fighter.has(Entangled) and self._is_friend(other)):
                yield from self._best_blow_on(other)
        plain = [each for each in blows_among(self.attacks) if not each.plan.maneuver]
        if self.fight.position.things and plain and user.has_free_hands and not wall_maker(user):
            blow = max(plain, key=lambda each: each.plan.dice.mean * (3.5 if each.strike.blow.killing else 1))
            for thing, spot in a_few(breakable(user, self.foes, blow)):
                if blow.plan.end <= user.spare_after(dist(user.fighter.at, spot)):
                    yield moves.break_thing(user, thing, blow, spot)

    def _present(self) -> Iterator[Contender]:
        return (contender(self.fight, each) for each in self.fight.fighters if each.present)

    def _is_friend(self, other: Contender) -> bool:
        return self.fight.side_of(other.fighter) == self.fight.side_of(self.user.fighter)

    @cached_property
    def friends(self) -> list[Contender]:
        """The living on their side, themselves among them."""
        return [each for each in self._present() if self._is_friend(each) and not each.hero.dead]

    def _spot_to_help(self, friend: Contender, plan: Plan[OwnedPower]) -> Point | None:
        user, solid = self.user, {"user_desolid": self.kit.desolid, "target_desolid": friend.kit.desolid}
        if friend is not user and (is_walled_off(user, friend) or not touches(plan.weapon, **solid)):
            return None
        meters = reach_of(plan.hero, plan.weapon) * METERS_PER_INCH
        return self._spot_by(friend, meters, plan.end) if plan.dice.mean > 0 else None

    def healings(self) -> Iterator[tuple[Contender, Plan[OwnedPower], Point]]:
        for power in (each for each in self.kit.of_kind(Kind.HEALING) if pools_healed(each) != []):
            plan = within(plan_use(self.kit.hero, power), self.spare)
            for friend in self.friends:
                sheet = friend.hero.sheet
                hurt = sheet.stun_taken or sheet.body_taken or (sheet.end_spent and power.traits)
                if hurt and (spot := self._spot_to_help(friend, plan)):
                    yield friend, plan, spot

    def shelters(self) -> Iterator[tuple[Contender, WallAttack]]:
        for wall in (each for each in self.attacks if isinstance(each, WallAttack) and not self.kit.wall):
            for friend in self.friends if wall.plan.label not in self.switched else ():
                gap = dist(self.user.fighter.at, friend.fighter.at) if self.mapped else 0
                if gap <= wall.meters and not wall_maker(friend):
                    yield friend, wall

    def help(self) -> Iterator[Move[Play]]:
        user = self.user
        for aid in (replace(each, plan=within(each.plan, self.spare)) for each in adjusters(self.kit, "Aid")):
            for friend in (each for each in self.friends if aid.works_on(user, each)):
                if spot := self._spot_to_help(friend, aid.plan):
                    yield moves.aid(user, friend, aid, spot)
        yield from (moves.mend(user, *each) for each in self.healings())
        yield from (moves.shelter(user, *each) for each in self.shelters())

    def dying(self) -> list[Contender]:
        """Their own side first."""
        return sorted((each for each in self._present() if each.dying), key=lambda each: not self._is_friend(each))

    def first_aid(self) -> Iterator[Move[Play]]:
        user = self.user
        for patient in self.dying() if not user.fighter.has(Entangled, Grabbed) else ():
            if spot := spot_for(user.ground, user.fighter, patient.fighter):
                yield moves.first_aid(user, patient, spot)

    def out_of_darkness(self) -> Iterator[Move[Deed]]:
        user = self.user
        around = (dark for _, dark in darknesses(self.fight) if dark.holds(user.fighter.at))
        return filter(None, (Moves(user.ground, user.fighter).out_of(dark) for dark in around))

    @property
    def may_overawe(self) -> bool:
        return bool(self.foes) and not self.user.fighter.has(HasSpoken)

    @property
    def can_recover(self) -> bool:
        """A Recovery takes a whole Phase."""
        user, sheet = self.user, self.user.hero.sheet
        has_lost = sheet.stun_taken > 0 or sheet.end_spent > 0
        return has_lost and not user.is_hurried and user.hero.value(Characteristic.REC) > 0

    def powers_off(self) -> Iterator[Plan[OwnedPower]]:
        """Each power that they can turn on, at as much of its strength as they have the END for."""
        plans = (within(each, self.spare) for each in powers_off(self.kit) if each.label not in self.switched)
        return (each for each in plans if each.end <= self.spare and each.part != 0)

    def powers_on(self) -> list[OwnedPower]:
        """Each power that is worth turning off: one that costs END, or that has a drawback."""
        paid, awkward = (
            [power.label for power, _ in self.kit.kept_up],
            (Kind.SIZE, Kind.PHASING, Kind.WALL, Kind.DARKNESS),
        )
        on = (each for each in self.kit.hero.sheet.powers if each.is_on and each.label not in self.switched)
        return [each for each in on if each.label in paid or each.kind in awkward]


def powers_off(kit: Kit) -> list[Plan[OwnedPower]]:
    """Each power that is worth turning on, at full strength."""

    def work_out() -> list[Plan[OwnedPower]]:
        lasting = (each for each in kit.hero.sheet.powers if each.lasts is not Duration.INSTANT and not each.is_on)
        return [plan_use(kit.hero, each) for each in lasting if each.kind in SWITCHED and not each.other_sense]

    return kit.powers.keep(powers_off, work_out)
