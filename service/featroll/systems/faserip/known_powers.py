"""The powers on a sheet that the rules can use: those with a rank and a row."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.mechanics.figures import look_up
from featroll.mechanics.powers.effects import Stunt
from featroll.mechanics.powers.model import Effect, Mode, PowerKind
from featroll.systems.faserip.figures import POWER_RULES
from featroll.systems.faserip.powers import POWERS, effect_of, stunts_of
from featroll.systems.faserip.ranks import RANKS, Rank
from featroll.systems.faserip.sheet import Power, Sheet

# Beyond has no number, and is more than any blow can deal.
EVERYTHING = 10**9
_INVULNERABLE = RANKS.parse("Class 1000")
_NEED_NO_RANK = (Mode.IMMORTALITY, Mode.INVISIBLE, Mode.PHASED, Mode.REGENERATION, Mode.SEES_UNSEEN)


class KnownPower(NamedTuple):
    """`rank` is the one that it works at. A `stunt` goes by the name of the power that makes it."""

    name: str
    effect: Effect
    rank: Rank
    stunt: str | None = None

    @property
    def points(self) -> int:
        return points_of(self.rank)

    def used(self, judge: Judge) -> "KnownPower":
        """Itself, once a result is known to rest on its row."""
        judge.cite(POWERS, self.effect)
        return self


def points_of(rank: Rank) -> int:
    return EVERYTHING if rank.number is None else rank.number


def working_rank(effect: Effect, own: Rank | None) -> Rank | None:
    """None for a power that cannot work without a rank, and has none."""
    if effect.mode is Mode.INVULNERABLE and own is None:
        return _INVULNERABLE
    rank = own or (RANKS[0] if effect.mode in _NEED_NO_RANK else None)
    return rank and RANKS.shift(rank, effect.shift)


def known(judge: Judge, power: Power) -> KnownPower | None:
    effect = effect_of(judge, power)
    rank = effect and working_rank(effect, power.rank)
    return KnownPower(power.name, effect, rank) if effect and rank else None


def as_stunt(power: Power, rank: Rank, stunt: Stunt) -> KnownPower:
    return KnownPower(power.name, stunt.effect, RANKS.shift(rank, stunt.effect.shift), stunt.name)


def is_mastered(judge: Judge, stunt: Stunt) -> bool:
    return stunt.tries > 0 and stunt.tries >= look_up(judge, POWER_RULES, "tries-to-master")


def known_powers(judge: Judge, sheet: Sheet) -> Iterator[KnownPower]:
    """Each that works, and each stunt that has been mastered."""
    for power in sheet.powers:
        if found := known(judge, power):
            yield found
        elif (effect := effect_of(judge, power)) and effect.kind in (PowerKind.ARMOR, PowerKind.FIELD):
            judge.note("{} has no rank, so it is ignored.", power.name)
        if power.stunts and power.rank:
            mastered = (stunt for stunt in stunts_of(judge, power) if is_mastered(judge, stunt))
            yield from (as_stunt(power, power.rank, stunt) for stunt in mastered)


def strongest(powers: Iterable[KnownPower], *modes: Mode) -> KnownPower | None:
    """The one with the highest rank, of those in any of `modes` if some are given."""
    best = None
    for power in powers:
        if (not modes or power.effect.mode in modes) and (best is None or power.points > best.points):
            best = power
    return best
