"""Aiming an attack: from where, at what range, and with what chance."""

from math import dist, radians, tan
from typing import Any, NamedTuple

from featroll.core.errors import InvalidInput, RuleViolation
from featroll.core.judge import Judge
from featroll.core.text import figure, nearest, quoted
from featroll.mechanics.figures import look_up
from featroll.mechanics.unused import unwanted
from featroll.scenes.fighters import Cover
from featroll.scenes.ground.moving import cover_against, spot_for
from featroll.scenes.points import Point
from featroll.scenes.prompts import Decision
from featroll.systems.hero.checks import Check
from featroll.systems.hero.combat.areas import hex_dcv
from featroll.systems.hero.combat.combat_values import Stance, attack_values
from featroll.systems.hero.combat.senses import CLEAR, Sensing, Sight, perception_check
from featroll.systems.hero.figures import BATTLEFIELD, METERS_PER_INCH
from featroll.systems.hero.mental.minds import to_reach
from featroll.systems.hero.scene.attacks import AnyAttack, Caught, Situation
from featroll.systems.hero.scene.contenders import Contender, contender
from featroll.systems.hero.scene.hindrances import Placed
from featroll.systems.hero.scene.holding_back import DiceUsed
from featroll.systems.hero.scene.states import Entangled, Grabbed, Guarding
from featroll.systems.hero.scene.ties import holder_of, sensing
from featroll.systems.hero.sheet import AreaShape

_CONE_SPREAD = tan(radians(30))  # a cone's three sides are equal


class Shot(NamedTuple):
    """An attack on a foe from `spot`. The modifiers are the Judge's and that of cover, and `guard` is levels on DCV."""

    attack: AnyAttack
    user: Contender
    foe: Contender
    spot: Point
    inches: float = 0
    ocv_modifier: int = 0
    dcv_modifier: int = 0
    guard: int = 0
    also: tuple[str, ...] = ()

    @property
    def at_hex(self) -> bool:
        return self.attack.plan.area is not None or isinstance(self.attack, Placed)

    @property
    def sight(self) -> Sight:
        of_target, of_attacker = sensing(self.user, self.foe), sensing(self.foe, self.user)
        return CLEAR if of_target is of_attacker is Sensing.SEEN else Sight(of_target, of_attacker, self.attack.ranged)

    @property
    def ocv(self) -> int:
        own = self.user.kit.ecv if self.attack.mental else self.user.kit.ocv
        return own + self.attack.skill - self.guard + self.ocv_modifier

    @property
    def may_listen(self) -> bool:
        """Whether they have the half Phase that it takes to locate a foe whom they cannot see."""
        return not self.user.is_hurried and self.spot == self.user.fighter.at

    def check(self, judge: Judge, stance: Stance, sight: Sight, guard: int = 0) -> Check:
        """`guard` is more DCV for the foe. With no notes to take, the same figures are worked out only once."""
        foe, ocv, states = self.foe, self.ocv, self.foe.fighter.states
        if self.attack.mental:
            return self.user.kit.powers.keep((Check, ocv, foe.kit.ecv), lambda: to_reach(judge, ocv, foe.kit.ecv))
        if self.at_hex:
            dcv, stance, sight = hex_dcv(judge, self.inches), Stance(), sight._replace(of_attacker=Sensing.SEEN)
        else:
            dcv = foe.kit.dcv + guard + (foe.fighter.get(Guarding).dcv if states else 0)
        dcv, held = dcv + self.dcv_modifier, self.user.fighter.has(Grabbed)

        def work_out() -> Check:
            return attack_values(judge, ocv, dcv, stance, self.inches, sight, grabbed=held).check

        if judge.takes_notes:
            return work_out()
        return self.user.kit.powers.keep((Check, ocv, dcv, stance, sight, held, -(-self.inches // 1)), work_out)

    @property
    def odds(self) -> float:
        """The chance to hit, with that of first locating a foe who cannot be seen."""
        judge, stance, sight = self.user.kit.judge, self.foe.stance, self.sight
        odds = self.check(judge, stance, sight).odds
        if sight.of_target is not Sensing.UNSEEN or not self.may_listen:
            return odds
        heard = perception_check(judge, self.user.kit.hero).odds
        return odds + heard * (self.check(judge, stance, sight._replace(of_target=Sensing.LOCATED)).odds - odds)

    def caught(self, center: Point, off: float = 0) -> list[Caught]:
        """Everyone whom the area affects. With no map, that is those who were named, `off` inches from its center."""
        area, user, fight = self.attack.plan.area, self.user, self.user.fight
        assert area
        if not fight.position.mapped:
            inside = [Caught(each, off) for each in (self.foe, *map(user.called, self.also)) if area.covers(off)]
        else:
            found = ((each, self._inches_into(center, each.at)) for each in fight.fighters if each.present)
            inside = [Caught(contender(fight, each), inches) for each, inches in found if area.covers(inches)]
        spared = None if self.attack.ranged else user
        return [each for each in inside if each.victim is not spared and self._affects(each.victim)]

    def _affects(self, victim: Contender) -> bool:
        return not victim.hero.dead and self.attack.works_on(self.user, victim)

    def _inches_into(self, center: Point, point: Point) -> float:
        """A Cone or a Line points away from its maker. It starts at its target, or with no range at their hand."""
        area = self.attack.plan.area
        if area is None or area.shape not in (AreaShape.CONE, AreaShape.LINE):
            return dist(center, point) / METERS_PER_INCH
        start = center if self.attack.ranged else self.spot.toward(center, METERS_PER_INCH)
        along, off = point.beside(start, start.away_from(self.spot, 100))
        width = METERS_PER_INCH / 2 + (along * _CONE_SPREAD if area.shape is AreaShape.CONE else 0)
        return max(along, 0) / METERS_PER_INCH if along >= -METERS_PER_INCH / 2 and off <= width else area.inches

    def afresh(self) -> "Shot | None":
        """The shot as it was declared, after a prompt. None if the Judge has taken its power or its END away."""
        user, foe, plan = self.user.afresh(), self.foe.afresh(), self.attack.plan
        armed = plan.weapon is None or plan.weapon in user.hero.sheet.powers
        can_be_made = armed and plan.end <= user.spare_end and self.attack.works_on(user, foe)
        return self._replace(user=user, foe=foe) if can_be_made else None


def aim(user: Contender, foe: Contender, attack: AnyAttack, spot: Point | None = None) -> Shot | None:
    """The shot that they could make in this Phase, after a half move if it needs one. None if there is none."""
    if not attack.works_on(user, foe):
        return None
    fighter, target = user.fighter, foe.fighter
    if fighter.states and not attack.mental:
        holder = holder_of(user)
        if fighter.has(Entangled) or (holder and holder is not foe):
            return None
    if attack.mental and sensing(user, foe) is not Sensing.SEEN:
        return None
    mapped = user.fight.position.mapped
    if not mapped and spot is None and fighter.at.z == target.at.z and target.cover is Cover.NONE:
        return Shot(attack, user, foe, fighter.at)
    if (spot := spot or spot_for(user.ground, fighter, target, attack.meters)) is None:
        return None
    cover = cover_against(user.ground, spot, target) if attack.ranged else Cover.NONE
    if spot != fighter.at:
        attack = attack.within(end := user.spare_after(dist(fighter.at, spot)))
        if attack.is_empty or attack.plan.end > end:
            return None
    if cover is Cover.FULL:
        return None
    meters = min(dist(spot, target.at), attack.meters) if mapped else 0
    shot = Shot(attack, user, foe, spot, round(meters / METERS_PER_INCH, 1))
    is_hindered = cover is Cover.PARTIAL and not attack.mental and not shot.at_hex
    return shot._replace(ocv_modifier=-look_up(user.kit.judge, BATTLEFIELD, "coverOcvPenalty")) if is_hindered else shot


def declare(shot: Shot, decision: Decision[Any]) -> Shot:
    """The shot with the Judge's modifier, and whatever else the caller said of it."""
    user, attack = shot.user, shot.attack
    if decision.shift:
        shot = shot._replace(ocv_modifier=shot.ocv_modifier + decision.shift)
    if given := decision.given(DiceUsed):
        shot = shot._replace(attack=attack.as_chosen(user.spare_end, given))
    if not isinstance(given, Situation):
        return shot
    if user.fight.position.mapped:
        unwanted("on a map, which gives it", **{"input.rangeInches": given.range_inches, "input.also": given.also})
    if attack.plan.area is None:
        unwanted("for an attack with no area", **{"input.also": given.also})
    if (inches := given.range_inches or shot.inches) * METERS_PER_INCH > attack.meters + 1:
        reach = figure(attack.meters / METERS_PER_INCH)
        detail = f'{user.name}\'s {attack.name} reaches {reach}", and the target is {figure(inches)}" away.'
        raise RuleViolation(detail, "input.rangeInches")
    if (guard := given.levels_to_dcv or 0) > attack.levels:
        raise RuleViolation(f"{user.name} has {attack.levels} levels with {attack.name}.", "input.levelsToDcv")
    others = [each.id for each in user.fight.fighters if each.present and each is not shot.foe.fighter]
    for id in (each for each in given.also or () if each not in others):
        raise InvalidInput(f"{quoted(id)} is not another combatant here.", "input.also", nearest(id, others))
    return shot._replace(inches=inches, dcv_modifier=given.dcv_modifier, guard=guard, also=tuple(given.also or ()))
