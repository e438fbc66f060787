"""What a turn is made of."""

from enum import StrEnum, auto
from typing import NamedTuple

from featroll.mechanics.figures import look_up
from featroll.mechanics.powers.model import Mode
from featroll.scenes.points import Point
from featroll.scenes.scenery import Thing
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.figures import COMBAT
from featroll.systems.faserip.known_powers import KnownPower
from featroll.systems.faserip.scene.combatants import Battle, Combatant
from featroll.systems.faserip.scene.kit import Weapon
from featroll.systems.faserip.scene.things import Wrecker


class Verb(StrEnum):
    """An option's `action`, and the start of its id."""

    ATTACK = auto()
    ATTACKS = auto()
    GRAPPLE = auto()
    SQUEEZE = auto()
    RELEASE = auto()
    ESCAPE = auto()
    THROW = auto()
    BREAK = auto()
    DODGE = auto()
    EVADE = auto()
    BLOCK = auto()
    POWER = auto()
    STUNT = auto()
    HEAL = auto()
    AID = auto()
    FEAT = auto()
    PASS = auto()


WRESTLES = {Verb.GRAPPLE: Action.GRAPPLING, Verb.ESCAPE: Action.ESCAPING}
DEFENDS = {Verb.DODGE: Action.DODGING, Verb.EVADE: Action.EVADING, Verb.BLOCK: Action.BLOCKING}


class Act(NamedTuple):
    """`spot` is where it is done from. `number` is how many attacks are tried for, or which stunt."""

    verb: Verb
    target: Combatant | None = None
    weapon: Weapon | None = None
    spot: Point | None = None
    number: int = 0
    power: KnownPower | None = None
    thing: Thing | None = None
    hurled: Combatant | None = None
    tool: Wrecker | None = None


class SoFar(NamedTuple):
    """What has already happened in this turn. `several` is the shift of one of several attacks."""

    squeezed: bool = False
    reversed: bool = False
    several: int | None = None
    switched: tuple[Mode | None, ...] = ()
    stunted: bool = False

    def shift(self, fight: Battle) -> int:
        """The shift that it gives an attack."""
        return (self.several or 0) - (look_up(fight.silent_judge, COMBAT, "after-reverse") if self.reversed else 0)
