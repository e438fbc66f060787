"""The figures that a scene has already worked out for a sheet."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

from featroll.scenes.fight import Fight
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.characteristics.speed import phases_of
from featroll.systems.hero.checks import combat_value
from featroll.systems.hero.combat.combat_values import own_dcv, own_ocv
from featroll.systems.hero.combat.screens import wall_on
from featroll.systems.hero.combat.senses import is_desolid, is_invisible, needs_sight
from featroll.systems.hero.endurance.spending import holds_a_mind
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.powers.catalog import Category
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.powers.moves import LEAP, Gait, best_gait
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
        self.invisible, self.desolid, self.needs_sight = is_invisible(hero), is_desolid(hero), needs_sight(hero)
        self.wall = wall_on(hero)
        self.darkness = next((each for each in self.of_kind(Kind.DARKNESS) if each.is_on), None)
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

    def of_kind(self, kind: Kind) -> list[OwnedPower]:
        return self._by_kind.get(kind, [])

    @cached_property
    def _by_kind(self) -> dict[Kind | None, list[OwnedPower]]:
        found: dict[Kind | None, list[OwnedPower]] = {}
        for power in self.hero.sheet.powers:
            found.setdefault(power.kind, []).append(power)
        return found

    @cached_property
    def on_foot(self) -> Gait:
        gait = best_gait(self.hero, "Running", LEAP, "Teleportation")
        assert gait  # everyone can run
        return gait

    @cached_property
    def in_flight(self) -> Gait | None:
        gait = best_gait(self.hero, "Flight") if self.of_kind(Kind.MOVEMENT) else None
        return gait if gait and gait.inches else None

    def end_for(self, power: OwnedPower) -> int:
        """The END for a Phase of a power at full strength, or at as much of it as is on."""
        return self.hero.cost(power, self.hero.as_used(power)).end_cost

    @cached_property
    def tiring(self) -> list[OwnedPower]:
        """The powers that are on, and might stop when their owner is helpless or out of END."""
        return [power for power in self.hero.sheet.powers if power.is_on and self.hero.is_tiring(power)]

    @cached_property
    def kept_up(self) -> list[tuple[OwnedPower, int]]:
        """Each power that costs END in every Phase. Movement and Telekinesis are paid for as they are used."""
        if self.powers is not self:
            return self.powers.kept_up
        paid = (
            each
            for each in self.tiring
            if each.power.row.category is not Category.MOVEMENT and each.kind is not Kind.TELEKINESIS
        )
        return [(power, end) for power in paid if not holds_a_mind(power) and (end := self.end_for(power))]

    @cached_property
    def upkeep(self) -> int:
        return sum(end for _, end in self.kept_up)


def kit_for(fight: Fight[Sheet], fighter_id: str, sheet: Sheet) -> Kit:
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
    powers = (
        None if of_powers == sheet.adjustments else kit_for(fight, fighter_id, hero.but(adjustments=of_powers).sheet)
    )
    kit = kits[key] = Kit(hero, powers)
    return kit
