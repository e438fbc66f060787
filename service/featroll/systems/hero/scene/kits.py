"""A combatant as a scene sees them, with the figures that it has already worked out."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Fighter
from featroll.scenes.states import State
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.characteristics.speed import phases_of
from featroll.systems.hero.checks import combat_value
from featroll.systems.hero.combat.combat_values import Stance, own_dcv, own_ocv
from featroll.systems.hero.endurance.spending import holds_a_mind
from featroll.systems.hero.hero import Condition, Hero
from featroll.systems.hero.powers.catalog import Category
from featroll.systems.hero.scene.names import short
from featroll.systems.hero.scene.states import Dodging, Prone, Recovering, Stunned
from featroll.systems.hero.sheet import OwnedPower, Sheet

T = TypeVar("T")

# Drains can give a long simulation ever more kits, so the memo is emptied at this size.
_MOST_KITS = 1000


class Kit:
    """The figures that damage and END do not change. Switching a power, or an adjustment, calls for another kit.

    `hero` may have other points than the combatant now has, and takes no notes. `powers` is the kit that they would
    have if no characteristic were adjusted. What depends on their powers alone is kept there, and so survives a Drain.
    """

    def __init__(self, hero: Hero, powers: "Kit | None" = None) -> None:
        self.powers = powers or self
        self.hero = hero
        self.judge = hero.judge
        self._kept: dict[Hashable, Any] = {}

    def keep(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Something that depends on this kit and on `key` alone."""
        if key not in self._kept:
            self._kept[key] = work_out()
        value: T = self._kept[key]
        return value

    def forget(self) -> None:
        self._kept.clear()

    @cached_property
    def ocv(self) -> int:
        return own_ocv(self.judge, self.hero)

    @cached_property
    def dcv(self) -> int:
        return own_dcv(self.judge, self.hero)

    @cached_property
    def ecv(self) -> int:
        return combat_value(self.judge, self.hero.value(Characteristic.EGO))

    @cached_property
    def phases(self) -> list[int]:
        return phases_of(self.judge, self.hero.value(Characteristic.SPD))

    def end_for(self, power: OwnedPower) -> int:
        """The END for a Phase of a power at full strength, or at as much of it as is on."""
        return self.hero.cost(power, self.hero.as_used(power)).end_cost

    @cached_property
    def tiring(self) -> list[OwnedPower]:
        """The powers that are on, and might stop when their owner is helpless or out of END."""
        return [power for power in self.hero.sheet.powers if power.is_on and self.hero.is_tiring(power)]

    @cached_property
    def kept_up(self) -> list[tuple[OwnedPower, int]]:
        """Each power that costs END in every Phase. A scene has no map, so nobody pays for moving."""
        if self.powers is not self:
            return self.powers.kept_up
        paid = (each for each in self.tiring if each.power.row.category is not Category.MOVEMENT)
        return [(power, end) for power in paid if not holds_a_mind(power) and (end := self.end_for(power))]

    @cached_property
    def upkeep(self) -> int:
        return sum(end for _, end in self.kept_up)


class Contender:
    """A fighter with their character as it stands. Change them with `become`.

    The rules read being Stunned from a sheet, but it is a passing state. So `hero` has it, and the fighter's `sheet`
    leaves it to their states.
    """

    __slots__ = ("condition", "dying", "fight", "fighter", "hero", "kit", "sheet", "standing", "states")

    def __init__(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> None:
        self.fight = fight
        self.fighter = fighter
        self.kit = _kit(fight, fighter.id, fighter.sheet)
        hero = Hero(fight.judge, fighter.sheet, known=self.kit.hero.known)
        self.become(hero.with_points(stunned=True) if fighter.state(Stunned) else hero)

    def become(self, hero: Hero) -> None:
        if hero.known is not self.kit.hero.known:
            self.kit = _kit(self.fight, self.fighter.id, hero.sheet)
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

    @property
    def spare_end(self) -> int:
        """The END for an action, once the powers that are on have had theirs."""
        return max(self.hero.end_left - self.kit.upkeep, 0)

    def is_kept(self, kind: type[State]) -> bool:
        """Whether the Judge has set a state to last beyond this Turn."""
        state = self.fighter.state(kind)
        return bool(state and state.last_round and state.last_round > self.fight.round)

    def shake_off(self, kind: type[State]) -> None:
        if self.fighter.states and not self.is_kept(kind):
            self.fighter.lose(kind)

    def reel(self) -> None:
        """Take on the passing states that follow from lost points."""
        if self.condition:
            self.fighter.lose(Dodging)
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
        return Stance(self.condition, Dodging in kinds and not self.condition, Prone in kinds, Recovering in kinds)

    def tell(self, action: str, template: str, *values: object, target: "Contender | None" = None, **data: Any) -> None:
        self.fight.tell(action, self.fighter, template, *values, target=target.fighter if target else None, **data)


def contender(fight: Fight[Sheet], fighter: Fighter[Sheet]) -> Contender:
    known: Contender | None = fight.memo.get(fighter.id)
    if known is None or not known.is_current(fighter):
        known = fight.memo[fighter.id] = Contender(fight, fighter)
    return known


def _kit(fight: Fight[Sheet], fighter_id: str, sheet: Sheet) -> Kit:
    net: dict[tuple[Characteristic | None, str | None], int] = {}
    for each in sheet.adjustments:
        net[each.characteristic, each.power] = net.get((each.characteristic, each.power), 0) + each.points
    switches = tuple((power.turned_on, power.amount_used) for power in sheet.powers)
    # Play never replaces `characteristics`, so that object stands for the sheet as bought. The kit keeps it alive.
    key = (fighter_id, id(sheet.characteristics), switches, frozenset(net.items()))
    kits: dict[Hashable, Kit] = fight.memo.setdefault(Kit, {})
    if kit := kits.get(key):
        return kit
    if len(kits) >= _MOST_KITS:
        for old in kits.values():
            old.forget()
        kits.clear()
    hero, of_powers = Hero(fight.silent_judge, sheet), [each for each in sheet.adjustments if each.power]
    powers = None if of_powers == sheet.adjustments else _kit(fight, fighter_id, hero.but(adjustments=of_powers).sheet)
    kit = kits[key] = Kit(hero, powers)
    return kit
