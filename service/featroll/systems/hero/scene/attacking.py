"""Making an attack: the target's chance to abort, the roll, and whom it hits."""

from collections.abc import Iterator
from math import cos, radians, sin

from featroll.scenes.points import Point
from featroll.scenes.prompts import ATTACK_FAILS, Move, PromptKind
from featroll.scenes.words import Secret, Words
from featroll.systems.hero.checks import Roll
from featroll.systems.hero.combat.areas import scatter
from featroll.systems.hero.combat.combat_values import range_modifier
from featroll.systems.hero.combat.maneuvers import GRAB, MOVE_THROUGH
from featroll.systems.hero.combat.senses import Sensing, perception_check
from featroll.systems.hero.figures import METERS_PER_INCH
from featroll.systems.hero.results import with_modifier
from featroll.systems.hero.scene.actions import pay
from featroll.systems.hero.scene.blows import BlowAttack, Hurl
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.hindrances import Placed
from featroll.systems.hero.scene.names import roll_in_words
from featroll.systems.hero.scene.parrying import Defense, defend, defenses_of, is_free_to_defend, parry
from featroll.systems.hero.scene.shots import Shot
from featroll.systems.hero.scene.states import (
    Aborted,
    Awed,
    Blocking,
    Controlled,
    Cowed,
    Deflecting,
    Dodging,
    Guarding,
    Located,
)
from featroll.systems.hero.scene.ties import sensing
from featroll.systems.hero.scene.worth import is_worth_aborting

_VERBS = {"punch": "throws a punch at", GRAB: "grabs at", MOVE_THROUGH: "charges at"}


def make_attack(shot: Shot) -> bool:
    """False if it could not be made after all."""
    if (not shot.foe.fighter.auto or len(defenses_of(shot.foe.kit)) > 1) and _may_abort(shot):
        _offer_abort(shot)
        if (fresh := shot.afresh()) is None:
            user = shot.user
            user.tell("pass", "{} can no longer attack with {}.", user.name, shot.attack.means, target=shot.foe)
            return False
        shot = fresh
    attack, user = shot.attack, shot.user
    if sensing(user, shot.foe) is Sensing.UNSEEN and shot.may_listen:
        _listen(user, shot.foe)
    pay(user, attack.plan.end)
    if guard := shot.guard + (attack.plan.maneuver.dcv if attack.plan.maneuver else 0):
        user.fighter.gain(Guarding(guard))
    roll = _roll(shot)
    if attack.plan.area:
        _cover_area(shot, roll)
    elif not roll.success:
        attack.missed(user, shot.foe)
    elif shot.foe.fighter.states and (parried := parry(shot)):
        attack.missed(user, shot.foe)
        _reflect(shot, parried)
    else:
        attack.hit(user, shot.foe)
        shot.foe.reel()
    return True


def _roll(shot: Shot, *, reflected: bool = False) -> Roll:
    attack, user, foe, fight = shot.attack, shot.user, shot.foe, shot.user.fight
    judge, sight = fight.rolling(user.fighter), shot.sight
    roll = shot.check(judge, foe.stance, sight).roll(judge, "attack roll")
    if not fight.narrated:
        return roll
    shift = with_modifier(shot.ocv_modifier + (0 if attack.mental else range_modifier(user.kit.judge, shot.inches)))
    blindly = "" if sight.of_target is Sensing.SEEN else " blindly"
    if reflected:
        deed = Words("sends {} back at {}{}", attack.name, foe.name, shift)
    elif isinstance(attack, Hurl):
        deed = Words("throws {}{} at {}{}", attack.words, blindly, foe.name, shift)
    elif isinstance(attack, Placed):
        deed = Words("aims {}{} at {}{}", attack.words, blindly, foe.name, shift)
    elif attack.name in _VERBS and not attack.power:
        deed = Words("{} {}{}{}{}", _VERBS[attack.name], foe.name, blindly, Secret(" ({})", attack.figures), shift)
    else:
        deed = Words("attacks {}{} with {}{}", foe.name, blindly, attack.means, shift)
    user.tell(
        attack.action,
        "{} {}{}: {}. {}.",
        user.name,
        deed,
        "" if reflected else Secret(", for {:,} END", attack.plan.end),
        roll_in_words(roll),
        "Hit" if roll.success else "Miss",
        target=foe,
        success=roll.success,
        power=attack.power,
        distance=shot.inches * METERS_PER_INCH or None,
    )
    return roll


def _listen(user: Contender, foe: Contender) -> None:
    judge = user.fight.rolling(user.fighter)
    roll = perception_check(judge, user.hero).roll(judge, "PER roll")
    if roll.success:
        user.fighter.gain(Located(foe.fighter.id))
    outcome = "Located" if roll.success else "Not located"
    line = "{} listens for {}: {}. {}."
    user.tell("perceive", line, user.name, foe.name, roll_in_words(roll), outcome, target=foe, success=roll.success)


def _cover_area(shot: Shot, roll: Roll) -> None:
    user, center, off = shot.user, shot.foe.fighter.at, 0
    if not roll.success:
        off = scatter(-roll.margin, shot.inches)
        if user.fight.position.mapped:
            angle, meters = radians(60 * user.fight.rolling(user.fighter).roll(6, "scatter")), off * METERS_PER_INCH
            center = center.toward(Point(center.x + cos(angle), center.y + sin(angle), center.z), meters)
        user.tell("scatter", "It lands {} off.", f'{off:,}"', distance=off * METERS_PER_INCH)
    caught = shot.caught(center, off)
    if caught or isinstance(shot.attack, Placed):
        shot.attack.hit_area(user, caught, center)
    for each in caught:
        each.victim.reel()


def _reflect(shot: Shot, defense: Defense) -> None:
    attack = shot.attack
    if not (defense.power and defense.power.reflects and type(attack) is BlowAttack):
        return
    back = Shot(attack, shot.foe, shot.user, shot.foe.fighter.at, shot.inches, guard=attack.skill - defense.ocv)
    if attack.works_on(back.user, back.foe) and _roll(back, reflected=True).success:
        attack.hit(back.user, back.foe)
        back.foe.reel()


def _may_abort(shot: Shot) -> bool:
    """Nobody aborts in a Segment in which they have already had a Phase, or against an attack that is unseen."""
    foe = shot.foe
    fighter, position = foe.fighter, foe.fight.position
    if shot.attack.mental or shot.at_hex or foe.condition or not foe.kit.phases or not is_free_to_defend(foe):
        return False
    if fighter.has(Aborted, Dodging, Deflecting, Blocking, Controlled, Awed, Cowed):
        return False
    has_acted = (fighter.id, foe.fight.turn.number) in position.order[: position.index]
    return not has_acted and not foe.is_waiting and sensing(foe, shot.user) is not Sensing.UNSEEN


def _offer_abort(shot: Shot) -> None:
    user, foe = shot.user, shot.foe
    line = "{} attacks {} with {}. Does {} abort to a defense?"
    question = Words(line, user.name, foe.name, shot.attack.means, foe.name)
    if defense := foe.fight.ask(foe.fighter, PromptKind.REACTION, question, _reactions(shot)).move.value:
        defend(foe.afresh(), defense, user)


def _reactions(declared: Shot) -> Iterator[Move[Defense | None]]:
    if (shot := declared.afresh()) is None or not _may_abort(shot):
        yield Move("pass", "", "pass", None)  # the only move, so nobody is asked
        return
    judge, stance, sight = shot.foe.kit.judge, shot.foe.stance, shot.sight
    old_guard = shot.foe.fighter.get(Guarding).dcv

    def move(defense: Defense) -> Move[Defense | None]:
        dodging = defense.state is Dodging
        hits = shot.check(judge, stance._replace(dodging=dodging), sight, defense.dcv - old_guard).odds
        fails = 1 - hits * (1 if dodging else 1 - defense.check(judge, shot).odds)
        label, power = f"Abort the next Phase to {defense.name}", defense.power.label if defense.power else None
        return Move(defense.id, label, defense.id, defense, chance=fails, chance_of=ATTACK_FAILS, power=power)

    useful = [each for each in defenses_of(shot.foe.kit) if each.meets(shot)]
    yield from (move(each) for each in useful[1:] if is_worth_aborting(shot, each))
    missed = 1 - shot.check(judge, stance, sight).odds
    yield Move("pass", "Keep the next Phase", "pass", None, chance=missed, chance_of=ATTACK_FAILS)
    yield from map(move, useful)
