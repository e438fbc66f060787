"""The powers and weapons on a sheet that the rules can use."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from featroll.core.errors import FeatrollError
from featroll.core.judge import Judge
from featroll.mechanics.powers import effects
from featroll.mechanics.powers.effects import Stunt
from featroll.mechanics.powers.model import CLOSE_COLUMNS, AttackColumn, Effect, Mode, PowerKind, WeaponKind
from featroll.systems.nth.powers.table import POWERS, effect_of, power_figure
from featroll.systems.nth.powers.wording import AIMED
from featroll.systems.nth.ranks import RANKS, Rank, rank_of
from featroll.systems.nth.sheet import Power, Sheet, Weapon, size

# The powers whose rank may be rolled in place of an attribute or a score, or for an action.
_STAND_INS = {
    "might": (Mode.GROWTH, Mode.STRENGTH),
    "initiative": (Mode.COMBAT_SENSE, Mode.INITIATIVE),
    "dodge": (Mode.COMBAT_SENSE,),
    "block": (Mode.COMBAT_SENSE,),
    "zone": (Mode.COMBAT_SENSE,),
    "escape": (Mode.COMBAT_SENSE, Mode.PHASED),
    "stun": (Mode.GROWTH,),
    "slam": (Mode.GROWTH,),
    "kill": (Mode.RECOVERY,),
}


class Known(NamedTuple):
    """A power, a stunt or a weapon, as a power at the rank that it works at. A scene's options use its `id`."""

    id: str
    power: Power
    effect: Effect
    stunt: str | None = None
    areas: int | None = None  # the range that a weapon's sheet states

    @property
    def rank(self) -> Rank:
        return self.power.rank


class Powers:
    """All that someone can use just now."""

    def __init__(self, known: Iterable[Known] = ()) -> None:
        self.known = list(known)
        by_rank = sorted(self.known, key=lambda each: size(each.rank))
        self.modes = {each.effect.mode: each for each in by_rank if each.effect.mode}

    def best(self, judge: Judge, *modes: Mode) -> Known | None:
        """The strongest that works in one of those ways, cited."""
        best = None
        for mode in modes if self.modes else ():
            if mode in self.modes and (best is None or size(self.modes[mode].rank) > size(best.rank)):
                best = self.modes[mode]
        if best:
            judge.cite(POWERS, best.effect)
        return best

    def of_kind(self, *kinds: PowerKind) -> list[Known]:
        return [each for each in self.known if each.effect.kind in kinds]

    def in_place_of(self, judge: Judge, use: str, rank: Rank | None) -> Rank | None:
        """`rank`, or that of a better power that may stand in for it."""
        better = self.best(judge, *_STAND_INS[use]) if use in _STAND_INS else None
        if better is None or (rank and size(rank) >= size(better.rank)):
            return rank
        judge.note("{} is used for {}, at {}.", better.power.name, use.title(), better.rank)
        return better.rank


NO_POWERS = Powers()


def powers_of(judge: Judge, sheet: Sheet | None, at: str = "character") -> Powers:
    """A sheet's powers, its mastered stunts and its weapons. `at` is the input that holds it."""
    if sheet is None or not (sheet.powers or sheet.weapons):
        return NO_POWERS
    found = []
    for n, power in enumerate(sheet.powers):
        try:
            if effect := effect_of(judge, power):
                found.append(Known(f"power{n}", _as_it_works(power, effect), effect))
            for number, stunt in enumerate(stunts_of(judge, power) if power.stunts else ()):
                if is_mastered(judge, stunt):
                    found.append(as_stunt(n, power, number, stunt))
        except FeatrollError as error:
            raise error.under(f"{at}.sheet.powers.{n}") from None
    return Powers([*found, *_weapons(judge, sheet, Powers(found))] if sheet.weapons else found)


def _as_it_works(power: Power, effect: Effect) -> Power:
    return power.but(rank=RANKS.shift(power.rank, effect.shift)) if effect.shift else power


def stunts_of(judge: Judge, power: Power) -> list[Stunt]:
    return effects.stunts_of(judge.house, POWERS, power, effect_of(judge, power))


def is_mastered(judge: Judge, stunt: Stunt) -> bool:
    return stunt.tries > 0 and stunt.tries >= power_figure(judge, "stunt-mastered-tries")


def as_stunt(n: int, power: Power, number: int, stunt: Stunt) -> Known:
    """What a sheet states of a power's aim and track is not true of its stunts."""
    bare = Power(name=power.name, rank=power.rank)
    return Known(f"power{n}.{number}", _as_it_works(bare, stunt.effect), stunt.effect, stunt.name)


def _weapons(judge: Judge, sheet: Sheet, powers: Powers) -> Iterator[Known]:
    might = powers.in_place_of(judge, "might", sheet.attributes.might)
    for n, weapon in enumerate(sheet.weapons):
        if (effect := _effect_of_weapon(judge, weapon)) and (rank := _damage_of(judge, weapon, effect, might)):
            power = Power(name=weapon.name, rank=rank, held=True)
            yield Known(f"weapon{n}", power, effect, areas=weapon.range)


def _effect_of_weapon(judge: Judge, weapon: Weapon) -> Effect | None:
    """By its `column`, or else its name. One that states only its damage is swung, or shot if it has a range."""
    named = Power(name=weapon.name, rank=RANKS[0], damage_type=weapon.damage_type)
    effect = effects.effect_of(judge.house, POWERS, named)
    if effect and effect.kind in AIMED and not weapon.column:
        return effect
    if weapon.damage is None and not weapon.column:
        return None
    column = weapon.column or (AttackColumn.SHOOTING if weapon.range else AttackColumn.BLUNT)
    return effects.effect_of(judge.house, POWERS, named, effects.Stated(PowerKind.ATTACK, column))


def _damage_of(judge: Judge, weapon: Weapon, effect: Effect, might: Rank | None) -> Rank | None:
    if weapon.damage is not None:
        return rank_of(weapon.damage)
    if effect.column in CLOSE_COLUMNS:
        return might and RANKS.shift(might, power_figure(judge, "hand-weapon-ranks"))
    is_missile = effect.weapon in (WeaponKind.BOW, WeaponKind.THROWN)
    return rank_of(power_figure(judge, "missile-damage" if is_missile else "gun-damage"))
