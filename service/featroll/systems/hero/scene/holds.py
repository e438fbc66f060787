"""Entangles and Grabs: making them, using them and getting out of them."""

from dataclasses import dataclass

from featroll.scenes.ground.moving import put
from featroll.scenes.points import Point
from featroll.scenes.words import Secret
from featroll.systems.hero.combat.blows import Blow
from featroll.systems.hero.combat.plans import plan_use
from featroll.systems.hero.effects.entangles import leaves_half_phase, roll_entangle
from featroll.systems.hero.figures import METERS_PER_INCH
from featroll.systems.hero.scene.actions import pay
from featroll.systems.hero.scene.attacks import AnyAttack, Attack
from featroll.systems.hero.scene.blows import BlowAttack, Hurl
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.impacts import REBOUND, take
from featroll.systems.hero.scene.names import short
from featroll.systems.hero.scene.obstacles import Obstacle, entangle, entangle_on
from featroll.systems.hero.scene.states import Entangled, Grabbed, HalfPhase, Prone, Walled
from featroll.systems.hero.sheet import OwnedPower


@dataclass(frozen=True, eq=False)
class Snare(Attack[OwnedPower]):
    def hit(self, user: Contender, foe: Contender) -> None:
        before = entangle_on(foe)
        held = roll_entangle(user.fight.rolling(user.fighter), self.plan.dice, before)
        entangle(foe, held)
        if held is None or held == before:
            user.tell("effect", "{}'s {} does not hold {}.", user.name, self.words, foe.name, target=foe, success=False)
            return
        figures = Secret("{:,} DEF and ", held.defense), held.body
        told = {"success": True, "power": self.power, "states": [Entangled]}
        user.tell(
            "effect",
            "{}'s {} holds {} fast, with {}{:,} BODY.",
            user.name,
            self.words,
            foe.name,
            *figures,
            target=foe,
            **told,
        )


@dataclass(frozen=True, eq=False)
class Grab(AnyAttack):
    """With STR, a martial maneuver or Telekinesis. Its dice are the grip, and `place` is its place among theirs."""

    place: int = 0

    @property
    def name(self) -> str:
        return f"Grab by {short(self.plan.label)}" if self.plan.weapon else super().name

    @property
    def figures(self) -> str:
        return f"{self.plan.dice} to hold on"

    def works_on(self, user: Contender, foe: Contender) -> bool:
        return not foe.fighter.has(Grabbed, Entangled) and not user.fighter.has(Grabbed) and super().works_on(user, foe)

    def hit(self, user: Contender, foe: Contender) -> None:
        foe.fighter.gain(Grabbed(user.fighter.id, self.place))
        user.tell("effect", "{} has hold of {}.", user.name, foe.name, target=foe, success=True, states=[Grabbed])

    def squeeze(self) -> BlowAttack:
        """A maneuver's dice are only for holding on."""
        return BlowAttack(self.id, plan_use(self.plan.hero, self.plan.weapon))


def squeeze(user: Contender, foe: Contender, attack: BlowAttack) -> None:
    pay(user, attack.plan.end)
    user.tell("squeeze", "{} squeezes {}.", user.name, foe.name, target=foe, power=attack.power)
    attack.land(user, foe, attack.strike.blow.roll(user.fight.rolling(user.fighter)), None)
    foe.reel()


def slam(user: Contender, foe: Contender, attack: BlowAttack, inches: int) -> None:
    """Throw a held foe as far as they will go."""
    pay(user, attack.plan.end)
    _let_fly(foe, foe.fighter.at.away_from(user.fighter.at, inches * METERS_PER_INCH))
    far = f' {inches:,}"' if user.fight.position.mapped else " to the ground"
    told = {"power": attack.power, "states": [Prone], "distance": inches * METERS_PER_INCH}
    user.tell("throw", "{} throws {}{}.", user.name, foe.name, far, target=foe, **told)
    take(foe, attack.strike.blow.roll(user.fight.rolling(user.fighter)), "lands hard", "damage")


def _let_fly(thrown: Contender, to: Point) -> None:
    thrown.fighter.lose(Grabbed)
    thrown.fighter.gain(Prone())
    if thrown.fight.position.mapped:
        put(thrown.fighter, to.at_height(0))


@dataclass(frozen=True, eq=False, kw_only=True)
class ThrownFoe(Hurl):
    """One foe thrown at another. The one who is thrown takes the damage whether or not it hits."""

    thrown: str

    def hit(self, user: Contender, foe: Contender) -> None:
        rolled, missile = self.strike.blow.roll(user.fight.rolling(user.fighter)), user.called(self.thrown)
        _let_fly(missile, foe.fighter.at.toward(user.fighter.at, METERS_PER_INCH))
        self.land(user, foe, rolled, user.fighter.at)
        take(missile, rolled, REBOUND, "damage")

    def missed(self, user: Contender, foe: Contender) -> None:
        missile = user.called(self.thrown)
        _let_fly(missile, foe.fighter.at.toward(user.fighter.at, METERS_PER_INCH))
        take(missile, self.strike.blow.roll(user.fight.rolling(user.fighter)), "lands hard", "damage")


def struggle(user: Contender, holder: Contender, own: BlowAttack, grip: Blow) -> None:
    """The BODY on their STR must at least match that of the grip."""
    pay(user, own.plan.end)
    mine = own.strike.blow.roll(user.fight.rolling(user.fighter)).body
    theirs = grip.roll(user.fight.rolling(holder.fighter)).body
    if free := mine >= theirs:
        user.fighter.lose(Grabbed)
    outcome, figures = (
        "breaks free of" if free else "cannot break free of",
        Secret(", with {:,} BODY against {:,}", mine, theirs),
    )
    user.tell("escape", "{} {} {}{}.", user.name, outcome, holder.name, figures, target=holder, success=free)


def strike_obstacle(user: Contender, obstacle: Obstacle, attack: BlowAttack) -> bool:
    """It needs no attack roll. True if they burst out with enough force to keep a half Phase."""
    body = attack.strike.blow.roll(user.fight.rolling(user.fighter)).body
    left = obstacle.screen.after(body)
    is_own = obstacle.inside is user and obstacle.maker is None
    goes_on = is_own and not user.is_hurried and leaves_half_phase(user.kit.judge, obstacle.screen, body)
    pay(user, attack.plan.end, goes_on=goes_on)
    outcome = obstacle.become(left) + (", and they have a half Phase left" if goes_on else "")
    told = {"success": left is None, "power": attack.power}
    what = "their Entangle" if is_own else obstacle
    line = "{} strikes {} with {}{}. It {}."
    user.tell(
        "break",
        line,
        user.name,
        what,
        attack.means,
        Secret(", for {:,} BODY", body),
        outcome,
        target=obstacle.inside,
        **told,
    )
    if goes_on:
        user.fighter.gain(HalfPhase())
    return goes_on


def teleport_out(user: Contender, power: OwnedPower, end: int) -> None:
    pay(user, end)
    user.fighter.lose(Entangled, Grabbed, Walled)
    user.tell("escape", "{} teleports free.", user.name, success=True, power=power.label)
