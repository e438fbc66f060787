"""What an attack is worth to a sensible player, in STUN: what it takes from the foe, or keeps them from dealing."""

from bisect import bisect_left

from featroll.mechanics.figures import look_up
from featroll.mechanics.odds import Ways, pool
from featroll.scenes.prompts import KILLING_WORTH
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.checks import to_hit
from featroll.systems.hero.combat.blows import Blow
from featroll.systems.hero.combat.plans import plan_use
from featroll.systems.hero.combat.screens import Screen
from featroll.systems.hero.combat.strikes import strength_dice
from featroll.systems.hero.dice import DiceCode
from featroll.systems.hero.effects.entangles import entangle_defense
from featroll.systems.hero.effects.flashes import own_flash_defense
from featroll.systems.hero.figures import MENTAL, SECONDS_PER_TURN
from featroll.systems.hero.mental.minds import breakout_check
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.scene.arsenal import attacks_of, blows_among
from featroll.systems.hero.scene.attacks import AnyAttack
from featroll.systems.hero.scene.blows import BlowAttack
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.hindrances import DarknessAttack, DrainAttack, FlashAttack
from featroll.systems.hero.scene.holds import Grab, Snare
from featroll.systems.hero.scene.kits import Kit
from featroll.systems.hero.scene.minds import DIVERT, SERVE, MindAttack
from featroll.systems.hero.scene.parrying import Defense
from featroll.systems.hero.scene.shots import Shot
from featroll.systems.hero.sheet import DamageType

HOPELESS = 12  # Phases of struggle, past which an Entangle has ended someone's fight
# Rough shares of a Phase's damage: what a blind or held foe no longer deals, and what more they take.
_SPOILED, _EXPOSED = 0.6, 0.35
_DRAIN_WORTH = 0.3  # of a point, for a trait other than STUN
_FIRM_GRIP = 4  # dice more than the foe's STR
_PHASES_HELD = 2
_VERY_LIKELY = 0.8


def plain_odds(attack: AnyAttack, user: Kit, foe: Kit) -> float:
    """The chance to hit, face to face."""
    own, theirs = (user.ecv, foe.ecv) if attack.mental else (user.ocv, 3 if attack.plan.area else foe.dcv)
    return to_hit(user.judge, own + attack.skill, theirs).odds


def stun_a_phase(user: Kit, foe: Kit) -> float:
    """The STUN that their best attack takes from a foe, misses included."""

    def work_out() -> float:
        usable = (each for each in attacks_of(user) if each.can_touch(foe, desolid=False))
        return max((stun * plain_odds(each, user, foe) for each in usable if (stun := each.mean_stun(foe))), default=0)

    return user.keep((stun_a_phase, foe), work_out)


def body_odds(kit: Kit, blow: Blow) -> Ways:
    return kit.powers.keep((body_odds, blow), lambda: blow.body_odds(kit.judge))


def phases_to_break(kit: Kit, attack: BlowAttack, screen: Screen) -> float:
    odds = body_odds(kit, attack.strike.blow)
    if screen.body is None:
        return 1 / max(odds.chance(lambda body: body > screen.defense), 1e-6)
    return max(screen.body / max(odds.map(lambda body: max(body - screen.defense, 0)).mean, 1e-6), 1)


def slips_bonds(kit: Kit) -> bool:
    return any(each.kind is Kind.PHASING or each.power.name == "Teleportation" for each in kit.hero.sheet.powers)


def chance_to_break_wall(foe: Kit, pd: int, ed: int) -> float:
    """With their best blow."""

    def chance(attack: BlowAttack) -> float:
        return 1 / phases_to_break(foe, attack, Screen(pd if attack.strike.damage_type is DamageType.PHYSICAL else ed))

    return foe.keep((chance_to_break_wall, pd, ed), lambda: max(map(chance, blows_among(attacks_of(foe))), default=0))


def worth_of_hit(attack: AnyAttack, user: Kit, foe: Kit) -> float:
    """On a foe who is not yet hindered."""
    if isinstance(attack, BlowAttack):
        return attack.mean_stun(foe) * (KILLING_WORTH if attack.strike.blow.killing else 1)
    if isinstance(attack, DrainAttack):
        points = max(float(attack.plan.dice.mean) - attack.adjuster.aim(foe).power_defense, 0)
        return attack.mean_stun(foe) or (points * _DRAIN_WORTH if attack.adjuster.aim(foe).traits else 0)
    if isinstance(attack, MindAttack):
        return _worth_of_hold(attack, user, foe) if attack.holds else attack.mean_stun(foe)
    if isinstance(attack, Snare):
        return _worth_of_snare(attack, user, foe)
    if isinstance(attack, Grab):
        return _worth_of_grab(attack, user, foe)
    if isinstance(attack, FlashAttack) and foe.needs_sight:
        defense = own_flash_defense(foe.hero)
        segments = body_odds(user, Blow(attack.plan.dice)).map(lambda body: max(body - defense, 0)).mean
        return _worth_of_blinding(user, foe, segments)
    if isinstance(attack, DarknessAttack) and foe.needs_sight and not user.needs_sight:
        return _worth_of_blinding(user, foe, SECONDS_PER_TURN)
    return 0


def _worth_of_blinding(user: Kit, foe: Kit, segments: float) -> float:
    theirs, mine = (segments * len(each.phases) / SECONDS_PER_TURN for each in (foe, user))
    return theirs * _SPOILED * stun_a_phase(foe, user) + max(mine - 1, 0) * _EXPOSED * stun_a_phase(user, foe)


def _whole_fight(foe: Kit) -> int:
    return foe.hero.value(Characteristic.STUN)


def _worth_of_hold(attack: MindAttack, user: Kit, foe: Kit) -> float:
    """One that outlasts the first breakout roll lasts a Turn, and often a minute."""
    blow = attack.blow_on(foe)
    needed = blow.needed or 0
    if attack.order is DIVERT or blow.barrier.lets_through(6 * blow.dice.whole + 3) < needed:
        return 0
    ego, per_step = foe.hero.value(Characteristic.EGO), look_up(foe.judge, MENTAL, "pointsPerBreakout")
    steps = foe.powers.keep(blow, lambda: blow.odds().map(lambda effect: max((effect - needed) // per_step, -1)))
    lasts = sum(
        chance * (1 - breakout_check(foe.judge, ego, step * per_step).odds)
        for step, chance, _ in steps.rows()
        if step >= 0
    )
    lost = 2 * len(foe.phases) * max(stun_a_phase(foe, user), 1)
    return lasts * (lost + _whole_fight(foe) if attack.order is SERVE else lost)


def _worth_of_snare(attack: Snare, user: Kit, foe: Kit) -> float:
    if slips_bonds(foe) or any(each.mental for each in attacks_of(foe)):
        return 0
    screen = Screen(entangle_defense(user.judge, attack.plan.dice), max(attack.plan.dice.whole, 1))
    phases = min((phases_to_break(foe, each, screen) for each in blows_among(attacks_of(foe))), default=HOPELESS)
    return _whole_fight(foe) if phases >= HOPELESS else (phases - 0.5) * stun_a_phase(foe, user)


def _worth_of_grab(attack: Grab, user: Kit, foe: Kit) -> float:
    """A squeeze never misses, so a strong grip is the answer to a nimble foe."""
    theirs = strength_dice(foe.judge, foe.hero.value(Characteristic.STR))
    if attack.plan.dice.whole < theirs.whole + _FIRM_GRIP or slips_bonds(foe):
        return 0
    gained = attack.squeeze().mean_stun(foe) - stun_a_phase(user, foe)
    return gained * _PHASES_HELD if gained > 0 else 0


def pulled(attack: BlowAttack, foe: Kit, wanted: int) -> BlowAttack | None:
    """A punch or a blast in the fewest dice that very likely do the STUN wanted. None if that spares them no BODY."""
    plan, guard = attack.plan, attack.guard_of(foe)
    is_plain = not (attack.strike.blow.killing or plan.maneuver or plan.area or (plan.power and plan.strength))
    if not is_plain or (plan.power and plan.power.kind is not Kind.BLOW) or plan.dice.whole <= guard.body.defense:
        return None

    def is_enough(dice: int) -> bool:
        return pool(dice).chance(lambda stun: guard.stun.lets_through(stun) >= wanted) >= _VERY_LIKELY

    def work_out() -> BlowAttack | None:
        dice = bisect_left(range(plan.dice.whole), True, 1, key=is_enough)
        if dice >= plan.dice.whole:
            return None
        held_back = (DiceCode(dice), None) if plan.power else (None, dice * plan.strength // plan.dice.whole)
        return BlowAttack(f"{attack.id}/pulled", plan_use(plan.hero, plan.weapon, *held_back))

    return foe.keep((pulled, attack, wanted), work_out)


def has_ally(user: Contender) -> bool:
    fight, side = user.fight, user.fight.side_of(user.fighter)
    others = (each for each in fight.contenders if each is not user.fighter and fight.side_of(each) == side)
    return any(map(fight.is_standing, others))


def is_worth_aborting(shot: Shot, defense: Defense) -> bool:
    """Parrying alone never wins, so it takes an ally to do the hitting, or a reflected attack."""
    foe, attack, reflects = shot.foe, shot.attack, bool(defense.power and defense.power.reflects)
    if not (reflects or has_ally(foe)):
        return False
    back = attack.mean_stun(shot.user.kit) * plain_odds(attack, foe.kit, shot.user.kit) if reflects else 0
    turned = shot.odds * defense.check(foe.kit.judge, shot).odds
    return turned * (attack.mean_stun(foe.kit) + back) > stun_a_phase(foe.kit, shot.user.kit)
