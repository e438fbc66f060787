"""A combatant as a scene sees them."""

from math import ceil
from typing import Any, cast

from featroll.scenes.fight import Fight
from featroll.scenes.fighters import DelayedTurn, Fighter
from featroll.scenes.ground.rules import Ground
from featroll.scenes.points import SLACK
from featroll.scenes.rules import RuledFight
from featroll.scenes.states import State
from featroll.systems.hero.combat.combat_values import Stance
from featroll.systems.hero.figures import METERS_PER_INCH, SECONDS_PER_TURN
from featroll.systems.hero.hero import Condition, Hero
from featroll.systems.hero.powers.pricing import movement_end
from featroll.systems.hero.scene.kits import kit_for
from featroll.systems.hero.scene.names import short
from featroll.systems.hero.scene.states import (
    Awed,
    Blocking,
    Cowed,
    Deflecting,
    Dodging,
    Entangled,
    Grabbed,
    Guarding,
    HalfPhase,
    Prone,
    Recovering,
    Rushing,
    Stunned,
)
from featroll.systems.hero.sheet import Sheet


class Contender:
    """A fighter with their character as it stands. Change them with `become`.

    The rules read being Stunned from a sheet, but it is a passing state. So `hero` has it, and the fighter's `sheet`
    leaves it to their states.
    """

    __slots__ = ("condition", "dying", "fight", "fighter", "hero", "kit", "sheet", "standing", "states")

    def __init__(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> None:
        self.fight = fight
        self.fighter = fighter
        self.kit = kit_for(fight, fighter.id, fighter.sheet)
        hero = Hero(fight.judge, fighter.sheet, known=self.kit.hero.known)
        self.become(hero.with_points(stunned=True) if fighter.state(Stunned) else hero)

    def become(self, hero: Hero) -> None:
        if hero.known is not self.kit.hero.known:
            self.kit = kit_for(self.fight, self.fighter.id, hero.sheet)
            hero = Hero(self.fight.judge, hero.sheet, known=self.kit.hero.known)
        self.hero = hero
        self.condition = hero.condition
        self.dying = hero.sheet.body_taken > 0 and hero.dying
        self.standing = self.condition is None or not hero.senseless
        fighter, sheet = self.fighter, hero.sheet
        if sheet.stunned:
            sheet = hero.with_points(stunned=False).sheet
            if self.condition is Condition.DEAD:
                self.hero = Hero(hero.judge, sheet, known=hero.known)
            elif not fighter.state(Stunned):
                fighter.gain(Stunned())
        if fighter.states and not self.hero.sheet.stunned:
            fighter.lose(Stunned)
        self.sheet, self.states = sheet, fighter.states
        fighter.sheet = sheet

    def is_current(self, fighter: Fighter[Sheet]) -> bool:
        """Whether it still stands for that fighter, whose sheet or states may have been changed from outside."""
        if self.fighter is not fighter or self.sheet is not fighter.sheet:
            return False
        return fighter.states is self.states or self.hero.sheet.stunned == bool(fighter.state(Stunned))

    def afresh(self) -> "Contender":
        """Them after a prompt, at which the Judge may have changed anything."""
        return contender(self.fight, self.fighter)

    def called(self, id: str) -> "Contender":
        return contender(self.fight, self.fight.fighter(id))

    def other(self, state: State) -> "Contender | None":
        """The other combatant whom one of their states concerns."""
        return self.called(state.other) if state.other else None

    @property
    def ground(self) -> Ground[Sheet]:
        return cast("Ground[Sheet]", cast("RuledFight[Sheet]", self.fight).ground)

    @property
    def second(self) -> int:
        """The time now, counted from the start of the first Turn."""
        return (self.fight.round - 1) * SECONDS_PER_TURN + self.fight.turn.number

    @property
    def is_hurried(self) -> bool:
        """Whether half of their Phase is gone."""
        return bool(self.fighter.moved) or self.fighter.has(HalfPhase)

    @property
    def is_waiting(self) -> bool:
        """Whether they have put off a Phase that is still to come."""
        return any(
            isinstance(turn, DelayedTurn) and turn.combatant == self.fighter.id for turn in self.fight.turns_to_come
        )

    @property
    def has_free_hands(self) -> bool:
        return not (self.kit.desolid or self.fighter.has(Entangled, Grabbed))

    @property
    def free_end(self) -> int:
        """The END for a Phase, once the powers that are on have had theirs. A flier keeps 1, or they would fall."""
        return max(self.hero.end_left - self.kit.upkeep - self.fighter.flying, 0)

    def end_for_moving(self, more: float = 0) -> int:
        """For this Phase's move, and so many meters more. With no map it is free."""
        meters, kit = self.fighter.moved + more - SLACK, self.kit
        if meters <= 0 or not self.fight.position.mapped:
            return 0
        flight = kit.in_flight
        gait = flight if flight and (self.fighter.flying or flight.inches > kit.on_foot.inches) else kit.on_foot
        return movement_end(kit.judge, ceil(meters / METERS_PER_INCH)) if gait.tiring else 0

    def spare_after(self, meters: float) -> int:
        """The END that would be left for an action after moving so much farther."""
        return max(self.free_end - self.end_for_moving(meters), 0)

    @property
    def spare_end(self) -> int:
        return self.spare_after(0) if self.fighter.moved else self.free_end

    def is_kept(self, kind: type[State]) -> bool:
        """Whether the Judge has set a state to last beyond this Turn."""
        state = self.fighter.state(kind)
        return bool(state and state.last_round and state.last_round > self.fight.round)

    def shake_off(self, *kinds: type[State]) -> None:
        for state in self.fighter.states:
            if type(state) in kinds and not self.is_kept(type(state)):
                self.fighter.lose(type(state))

    def reel(self) -> None:
        """Take on the passing states that follow from lost points."""
        if self.condition:
            self.fighter.lose(Dodging, Deflecting, Blocking, Guarding)
        if not self.standing:
            self.fighter.gain(Prone())

    @property
    def name(self) -> str:
        return short(self.hero.name)

    @property
    def stance(self) -> Stance:
        if not self.fighter.states:
            return Stance(self.condition)
        kinds = [type(state) for state in self.fighter.states]
        return Stance(
            self.condition,
            dodging=Dodging in kinds and not self.condition,
            prone=Prone in kinds,
            recovering=Recovering in kinds,
            halved=Rushing in kinds or Awed in kinds,
            entangled=Entangled in kinds,
            grabbed=Grabbed in kinds,
            cowed=Cowed in kinds,
        )

    def tell(self, action: str, template: str, *values: object, target: "Contender | None" = None, **data: Any) -> None:
        self.fight.tell(action, self.fighter, template, *values, target=target.fighter if target else None, **data)


def contender(fight: Fight[Sheet], fighter: Fighter[Sheet]) -> Contender:
    known: Contender | None = fight.memo.get(fighter.id)
    if known is None or not known.is_current(fighter):
        known = fight.memo[fighter.id] = Contender(fight, fighter)
    return known
