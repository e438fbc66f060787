"""What a sheet brings to a fight, with the powers that are switched on, lost or borrowed just now."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

from featroll.core.errors import InvalidInput, RuleViolation
from featroll.core.judge import Judge
from featroll.core.text import fold
from featroll.mechanics.powers.effects import Stunt
from featroll.mechanics.powers.model import CLOSE_COLUMNS, Mode, PowerKind
from featroll.scenes.states import State
from featroll.systems.faserip.combat.blows import THROWN
from featroll.systems.faserip.combat.means import AIMED, Means, of_known, of_weapon, plain_attack
from featroll.systems.faserip.combat.planning import Attack, plan_attack
from featroll.systems.faserip.combat.reach import areas_reached, areas_unhindered, ignores_range
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.form import Form, form_of
from featroll.systems.faserip.injury.armor import Armor, armor_worn
from featroll.systems.faserip.known_powers import KnownPower, as_stunt, known, known_powers, strongest
from featroll.systems.faserip.powers import stunts_of
from featroll.systems.faserip.scene.combatants import Battle, Combatant
from featroll.systems.faserip.scene.states import (
    SWITCHES,
    Blended,
    Blind,
    Borrowing,
    Charged,
    FieldDown,
    Phased,
    Powerless,
    Sapped,
    Shielded,
    Stunting,
)
from featroll.systems.faserip.sheet import Power, Sheet
from featroll.systems.faserip.world.movement import METERS_PER_AREA

_SHAPING = frozenset(
    {*SWITCHES.values(), Blended, Blind, Borrowing, Charged, FieldDown, Powerless, Sapped, Shielded, Stunting}
)
_LASTING = _SHAPING - {Blind, Charged, FieldDown, Phased, Powerless}
_STUNTS_A_POWER = 100
_LAST_SLOT = 38  # a saved state holds only so large a number, so any later weapons share one


@dataclass(frozen=True, eq=False)
class Weapon:
    """One way to attack. `key` is its part of an option's id.

    It has no penalty up to `range` meters, and stops at `limit`. Both are 0 for one that is made by touch.
    """

    key: str
    name: str
    action: Action
    means: Means | None = None
    range: float = 0.0
    limit: float = 0.0
    slot: int = 0  # a bit of its own for a weapon on the sheet, shared by its blow and its throw

    @property
    def power(self) -> str | None:
        return self.means.name if self.means and self.key.startswith(("power", "stunt")) else None

    @property
    def leaves_the_hand(self) -> bool:
        """A knife or a club that is thrown is gone. Weapons that are made for throwing come in numbers."""
        gear = self.means.gear if self.means else None
        return gear is not None and gear.column in CLOSE_COLUMNS and self.action in THROWN


_FISTS = Weapon("blunt", Action.BLUNT.label, Action.BLUNT)
_CHARGE = Weapon("charge", Action.CHARGING.label, Action.CHARGING)


@dataclass(frozen=True, eq=False)
class Kit:
    """The points on `sheet` may be out of date. `idle` holds a force field that is down."""

    judge: Judge
    sheet: Sheet
    form: Form
    armor: Armor
    idle: KnownPower | None = None
    charge_held: int = 0

    def power(self, *modes: Mode) -> KnownPower | None:
        return strongest(self.form.powers, *modes) if self.form.powers else None

    @cached_property
    def by_key(self) -> dict[str, Weapon]:
        """Whether the sheet has all that one of these needs is found when it is planned."""
        found: dict[str, Weapon] = {"blunt": _FISTS}
        for position, (key, means, slot) in enumerate(self._means()):
            own_key = f"{key}.{position}" if key in found else key
            found[own_key] = self.weapon(own_key, means, slot)
        return found | {"charge": _CHARGE}

    @cached_property
    def weapons(self) -> tuple[Weapon, ...]:
        """Bare hands come first, and the charge is left out."""
        return tuple(weapon for key, weapon in self.by_key.items() if key != "charge")

    @cached_property
    def telekinesis(self) -> Weapon | None:
        lifting = (each for each in self.weapons if each.means and each.means.effect.kind is PowerKind.TELEKINESIS)
        return max(lifting, key=lambda each: each.range, default=None)

    def weapon(self, key: str, means: Means, slot: int = 0) -> Weapon:
        abilities = self.form.sheet.abilities
        limit = areas_reached(self.judge, means, abilities.agility, abilities.strength)
        free = limit if ignores_range(self.judge, self.sheet, means) else areas_unhindered(self.judge, means, limit)
        return Weapon(key, means.title, means.action, means, free * METERS_PER_AREA, limit * METERS_PER_AREA, slot)

    def can_use(self, weapon: Weapon) -> bool:
        with suppress(InvalidInput, RuleViolation):
            plan_attack(self.judge, self.form, Attack(weapon.means, weapon.action, talents=()))
            return True
        return False

    def _means(self) -> Iterator[tuple[str, Means, int]]:
        for power in self.form.powers:
            if power.effect.kind in AIMED:
                yield key_of(power), of_known(power), 0
        for position, weapon in enumerate(self.sheet.weapons):
            for suffix, thrown in (("", False), ("-thrown", True)):
                if means := of_weapon(self.judge, weapon, thrown=thrown):
                    yield slug("weapon", weapon.name) + suffix, means, 1 << min(position, _LAST_SLOT)
        if self.charge_held > 0:
            store = strongest(each for each in self.armor.wards if each.effect.kind is PowerKind.ABSORPTION)
            if store:
                yield key_of(store), Means(store.name, plain_attack(), store.rank, damage=self.charge_held), 0


@lru_cache(maxsize=2048)
def slug(kind: str, name: str) -> str:
    return "-".join([kind, *fold(name)[:40].split()])


def key_of(power: KnownPower) -> str:
    return slug("stunt", power.stunt) if power.stunt else slug("power", power.name)


def kit_of(fight: Battle, fighter: Combatant, *, as_usual: bool = False) -> Kit:
    """It is worked out once, and again only when their sheet has changed in more than its points.

    `as_usual` leaves out the states that will soon pass.
    """
    sheet, states = fighter.sheet, fighter.states
    key: Hashable = ("kit", fighter.id)
    if states and (states := tuple([s for s in states if type(s) in (_LASTING if as_usual else _SHAPING)])):
        key = (key, *[(type(s), s.terms(), *[getattr(s, name) for name in s.more_fields]) for s in states])
    kit: Kit | None = fight.memo.get(key)
    if kit is None or (kit.sheet is not sheet and _differ(kit.sheet, sheet)):
        kit = fight.memo[key] = _kit(fight, fighter, {type(state): state for state in states})
    return kit


def _differ(old: Sheet, new: Sheet) -> bool:
    same_gear = old.powers == new.powers and old.talents == new.talents and old.weapons == new.weapons
    return old.abilities is not new.abilities or not same_gear


def _kit(fight: Battle, fighter: Combatant, states: dict[type[State], State]) -> Kit:
    judge, sheet = fight.silent_judge, fighter.sheet
    if not states:
        form = form_of(judge, sheet)
        return Kit(judge, sheet, form, armor_worn(judge, form))
    powers = list(_powers_in_hand(fight, fighter, has_own=Powerless not in states))
    fields = [each for each in powers if each.effect.kind is PowerKind.FIELD] if FieldDown in states else []
    powers = [each for each in powers if each not in fields]
    if (shield := fighter.state(Shielded)) and shield.maker and Shielded in states:
        powers = [each for each in powers if each.effect.kind is not PowerKind.FIELD]
        powers += filter(None, [projected_field(known_powers(judge, fight.fighter(shield.maker).sheet))])
    on = [mode for mode, kind in SWITCHES.items() if kind in states] + [Mode.INVISIBLE] * (Blended in states)
    form = form_of(judge, sheet, on, blind=Blind in states, powers=powers)
    held = states[Charged].terms()[0] if Charged in states else 0
    return Kit(judge, sheet, form, armor_worn(judge, form), strongest(fields), min(held, 1_000_000))


def _powers_in_hand(fight: Battle, fighter: Combatant, *, has_own: bool) -> Iterator[KnownPower]:
    judge, sheet = fight.silent_judge, fighter.sheet
    lost = {state.position for state in fighter.states if isinstance(state, Sapped)}
    kept = sheet.but(powers=[each for n, each in enumerate(sheet.powers) if n not in lost]) if lost else sheet
    yield from (each for each in known_powers(judge, kept) if has_own or not is_inborn(each))
    if has_own and (stunting := fighter.state(Stunting)):
        for number, power, stunt in numbered_stunts(judge, sheet):
            if number == stunting.number and power.rank:
                yield as_stunt(power, power.rank, stunt)
    thief = strongest(known_powers(judge, sheet), Mode.POWERS)
    if has_own and thief and (loan := fighter.state(Borrowing)) and loan.lender:
        theirs = fight.fighter(loan.lender).sheet.powers
        if 0 <= loan.position < len(theirs) and (taken := known(judge, theirs[loan.position])):
            yield taken._replace(rank=thief.rank) if taken.points > thief.points else taken


def projected_field(powers: Iterable[KnownPower]) -> KnownPower | None:
    return strongest(each for each in powers if each.effect.kind is PowerKind.FIELD and each.effect.reach)


def is_inborn(power: KnownPower) -> bool:
    return not (power.effect.weapon or power.effect.worn)


def numbered_stunts(judge: Judge, sheet: Sheet) -> Iterator[tuple[int, Power, Stunt]]:
    """Each stunt that they could try, with the number by which a state holds it."""
    for position, power in enumerate(sheet.powers):
        for at, stunt in enumerate(stunts_of(judge, power) if power.rank else ()):
            yield position * _STUNTS_A_POWER + at, power, stunt
