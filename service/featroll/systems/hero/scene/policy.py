"""The suggested move: what a sensible player would do with this sheet. `targets.py` picks its attack, by `worth.py`.

Where to stand is the same in every game, and `scenes/ground/tactics.py` may put a move ahead of this one.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import dist
from typing import Any

from featroll.mechanics.figures import look_up
from featroll.scenes.ground.moves import Moves
from featroll.scenes.prompts import Move
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.combat.plans import Plan
from featroll.systems.hero.effects.healing import mends, pools_healed, worth_of_roll
from featroll.systems.hero.effects.presence import Impression
from featroll.systems.hero.figures import INJURY
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.scene import moves
from featroll.systems.hero.scene.arsenal import attacks_of, blows_among
from featroll.systems.hero.scene.attacks import AnyAttack
from featroll.systems.hero.scene.blows import BlowAttack
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.hindrances import WallAttack
from featroll.systems.hero.scene.kits import Kit
from featroll.systems.hero.scene.obstacles import entangle_on
from featroll.systems.hero.scene.options import Options, powers_off
from featroll.systems.hero.scene.presence import chance_to_shake
from featroll.systems.hero.scene.shots import Shot
from featroll.systems.hero.scene.states import Entangled, Grabbed, InDarkness, Walled
from featroll.systems.hero.scene.targets import FAIR_CHANCE, LONG_SHOT, Choice, best_attack
from featroll.systems.hero.scene.ties import wall_maker
from featroll.systems.hero.scene.worth import (
    HOPELESS,
    chance_to_break_wall,
    phases_to_break,
    pulled,
)
from featroll.systems.hero.sheet import OwnedPower

_MOST_OF_IT = 0.75


def suggested(can: Options) -> Move[Any]:
    user = can.user
    if can.fight.over:
        return _tend_the_dying(can)
    if can.may_overawe and _would_shake(can):
        return moves.overawe(user, can.foes)
    best = best_attack(can, user.hero.value(Characteristic.END))
    if user.fighter.states and (move := _get_free(can, best)):
        return move
    if best and best.shot.attack.plan.end > can.spare:
        full, best = best.worth, best_attack(can, can.spare)
        if (best is None or best.worth < full * _MOST_OF_IT) and user.hero.sheet.end_spent and can.can_recover:
            return moves.rest(user)
    return (
        _switch(can, best)
        or _heal(can, best)
        or _wall(can, best)
        or next(can.holds(), None)
        or (_strike(best.shot, len(can.foes)) if best else _with_no_attack(can))
    )


def _strike(shot: Shot, foes: int) -> Move[Any]:
    """A blow that could kill a frail foe is pulled, to no more than it takes to keep them down for the fight."""
    attack, foe = shot.attack, shot.foe
    if (
        type(attack) is not BlowAttack
        or attack.plan.dice.whole < foe.hero.body_left
        or foe.fighter.has(Entangled, Walled)
    ):
        return moves.attack(shot)
    depth = look_up(foe.kit.judge, INJURY, "phaseRecoveryDepth") + 1 if foes > 1 else 0
    if (lighter := pulled(attack, foe.kit, foe.hero.stun_left + depth)) is None:
        return moves.attack(shot)
    return replace(moves.attack(shot._replace(attack=lighter)), tactical=True)


def _tend_the_dying(can: Options) -> Move[Any]:
    user, dying = can.user, can.dying()
    healing = (moves.mend(user, *each) for each in can.healings() if each[0].dying and _healed(*each[:2]) > 0)
    walks = (Moves(user.ground, user.fighter).toward(each.fighter) for each in dying if can.mapped)
    found = next(healing, None) or next(can.first_aid(), None) or next(filter(None, walks), None)
    return found or (moves.rest(user) if dying and not user.free_end and can.can_recover else moves.do_nothing(user))


def _would_shake(can: Options) -> bool:
    """It is free, but they get only one. Hesitation matters only where there is ground to cover."""
    effect = Impression.HESITATING if can.mapped else Impression.AWED
    return any(chance_to_shake(can.kit, foe.kit, effect) > LONG_SHOT and not foe.condition for foe in can.foes)


def _get_free(can: Options, best: Choice | None) -> Move[Any] | None:
    """They give up once an Entangle is hopeless, unless a friend is left to cut them out."""
    user, fighter = can.user, can.user.fighter
    if fighter.has(InDarkness) and can.mapped and can.kit.needs_sight and not fighter.moved:
        return next(can.out_of_darkness(), None)
    if not fighter.has(Entangled, Grabbed, Walled) or (best and best.shot.attack.mental):
        return None
    if mist := next((each for each in can.powers_off() if each.power.kind is Kind.PHASING), None):
        return moves.turn_on(user, mist, can.switched)
    way = max(can.ways_out(), key=lambda move: 1 if move.chance is None else move.chance, default=None)
    if way and way.chance is None:
        return way
    if held := entangle_on(user):
        phases = (phases_to_break(can.kit, each, held) for each in blows_among(attacks_of(can.kit)))
        helpers = (each for each in can.friends if each.standing and not each.fighter.bystander)
        if min(phases, default=HOPELESS) >= HOPELESS and all(each.fighter.has(Entangled) for each in helpers):
            return Moves(user.ground, fighter).concede()
    if can.spare < max((each.plan.end for each in blows_among(attacks_of(can.kit))), default=0) and can.can_recover:
        return moves.rest(user)
    return None if best and way and way.action == "escape" and (way.chance or 0) < FAIR_CHANCE else way


def _switch(can: Options, best: Choice | None) -> Move[Any] | None:
    """Turn on what helps, if they can keep it up through a Turn, and drop what is in their own way."""
    user, kit = can.user, can.kit
    if best is None and (kit.desolid or kit.wall):
        in_the_way = [each for each in can.powers_on() if each.kind is Kind.PHASING or each is kit.wall]
        if in_the_way and (kit.desolid or wall_maker(user) is user or len(can.foes) == 1):
            return moves.turn_off(user, in_the_way[0], can.switched)
    elif best and kit.wall and not best.shot.attack.mental and (wall_maker(user) or wall_maker(best.shot.foe)) is user:
        return moves.turn_off(user, kit.wall, can.switched)
    for plan in powers_off(kit) if best else ():
        assert best
        a_turn = (kit.upkeep + plan.end + best.shot.attack.plan.end) * len(kit.phases)
        lasts = not plan.end or (plan.end + best.shot.attack.plan.end <= can.spare and a_turn <= user.hero.end_left)
        if lasts and plan.label not in can.switched and _helps(plan, best.shot):
            return moves.turn_on(user, plan, can.switched)
    return None


def _helps(plan: Plan[OwnedPower], shot: Shot) -> bool:
    power, weapon = plan.power, shot.attack.plan.weapon
    if power.kind is Kind.PHASING:
        return bool(weapon and weapon.affects_solid)
    if power.kind is Kind.CONCEALMENT:
        return shot.foe.kit.needs_sight
    if power.power.name == "Growth":  # it costs DCV, and pays only if its STR makes their best blow
        return plan.power.units + _punch_dice(shot.user.kit) >= shot.attack.plan.dice.whole
    return power.kind is not Kind.ABSORPTION or bool(power.traits)


def _punch_dice(kit: Kit) -> int:
    return next((each.plan.dice.whole for each in attacks_of(kit) if each.id == "STR"), 0)


def _healed(friend: Contender, plan: Plan[OwnedPower]) -> float:
    """What an average roll is worth. Waking a friend, or saving their life, is worth much more than its points."""
    judge, dice = friend.kit.judge, plan.dice
    back = mends(judge, friend.hero, worth_of_roll(judge, pools_healed(plan.power), int(dice.mean), dice.whole))
    wakes = friend.hero.stun_left <= 0 < friend.hero.stun_left + back.stun
    saves = friend.dying and friend.hero.body_left + back.body > 0
    return (
        back.stun * (friend.standing or wakes) + back.body + (wakes or saves) * friend.hero.value(Characteristic.STUN)
    )


def _heal(can: Options, best: Choice | None) -> Move[Any] | None:
    """A day has only one good roll for each friend, so they wait until most of it would count."""
    if not can.kit.of_kind(Kind.HEALING):
        return None
    friend, plan, spot = max(can.healings(), key=lambda each: _healed(*each[:2]), default=(None, None, None))
    if friend is None or plan is None or spot is None:
        return None
    enough = max(best.worth if best else 0, float(plan.dice.mean) * _MOST_OF_IT)
    return moves.mend(can.user, friend, plan, spot) if _healed(friend, plan) > enough else None


def _wall(can: Options, best: Choice | None) -> Move[Any] | None:
    """A mentalist fights from inside a Force Wall. Anyone else shuts one of several foes in it."""
    if best is None or can.kit.wall or not can.kit.of_kind(Kind.WALL):
        return None
    for wall in (each for each in can.attacks if isinstance(each, WallAttack) and each.plan.label not in can.switched):
        power = wall.plan.power
        if (wall.plan.end + best.shot.attack.plan.end + can.kit.upkeep) * len(can.kit.phases) > can.user.hero.end_left:
            continue
        stopped = [foe for foe in can.foes if chance_to_break_wall(foe.kit, power.pd or 0, power.ed or 0) < FAIR_CHANCE]
        stopped = [foe for foe in stopped if not any(each.mental for each in attacks_of(foe.kit))]
        minds = [each for each in can.attacks if each.mental and each.can_touch(best.shot.foe.kit, desolid=False)]
        if stopped and any(each.mean_stun(best.shot.foe.kit) >= 1 for each in minds) and not wall_maker(can.user):
            return moves.shelter(can.user, can.user, wall)
        if shot := next(_shots_with(can, wall, [foe for foe in stopped if foe is not best.shot.foe]), None):
            return moves.attack(shot)
    return None


def _shots_with(can: Options, attack: AnyAttack, foes: list[Contender]) -> Iterator[Shot]:
    return (shot for foe in foes for shot in can.shots_at(foe, [attack]) if shot.attack is attack)


def _with_no_attack(can: Options) -> Move[Any]:
    """Free a friend, catch their breath, or hurry toward a foe who is far off. A pass lets the ground find a way."""
    user = can.user
    friends = [each.fighter for each in can.friends if each.fighter.states]
    for freeing in can.breaking() if friends else ():
        if freeing.target in friends and (freeing.chance or 0) > LONG_SHOT:
            return freeing
    winded = can.spare < max((each.plan.end for each in attacks_of(can.kit)), default=0) + can.mapped
    if winded and user.hero.sheet.end_spent and can.can_recover:
        return moves.rest(user)
    foes = (each for each in can.nearest_first() if user.ground.threat(user.fighter, each.fighter).near)
    foe = next(foes, None) if can.mapped else None
    return (foe and _from_far_off(user, foe)) or moves.do_nothing(user)


def _from_far_off(user: Contender, foe: Contender) -> Move[Any] | None:
    """Someone who shoots lets a brawler come to them. Anyone else hurries, while that leaves them out of reach."""
    ground, fighter = user.ground, user.fighter
    mine, theirs, pace = (
        ground.threat(fighter, foe.fighter),
        ground.threat(foe.fighter, fighter),
        ground.pace(foe.fighter),
    )
    speed = max(pace.run, pace.fly)
    is_coming = (foe.fighter.moved or user.fight.round == 1) and speed and theirs.near and not theirs.far
    if mine.far >= mine.near and is_coming and dist(fighter.at, foe.fighter.at) > speed and not fighter.flying:
        return moves.hold_ground(user)
    if (rush := moves.rush(user, foe)) is None or rush.to is None:
        return None
    is_safe = not any(hazard.holds(rush.to) for hazard in user.fight.position.hazards)
    return rush if is_safe and dist(rush.to, foe.fighter.at) > speed + ground.reach else None
