"""Someone as they are just now: their sheet, with the powers that they have switched on."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.tables import Row, Table, check_keys
from featroll.core.text import quoted
from featroll.mechanics.powers.model import Mode
from featroll.systems.faserip import GAME
from featroll.systems.faserip.feats.results import RESULTS_TABLE, Action
from featroll.systems.faserip.known_powers import KnownPower, known, known_powers, points_of, strongest
from featroll.systems.faserip.ranks import RANKS, Rank
from featroll.systems.faserip.sheet import Sheet

SWITCHED = (Mode.INVISIBLE, Mode.PHASED, Mode.GROWTH, Mode.SHRINKING)
_SENSED = (Action.DODGING, Action.EVADING, Action.BLOCKING, Action.ESCAPING)


class SizeRow(Row):
    growth: Annotated[int, Field(ge=0, le=18)]
    shrinking: Annotated[int, Field(ge=0, le=18)]


SIZE = Table(GAME, "size", SizeRow, lambda rows: check_keys(rows, RANKS.names))


class Form(NamedTuple):
    """`sheet` has the Strength that they now use, so its Health is not to be read. `size` is the shift to hit them."""

    sheet: Sheet
    powers: tuple[KnownPower, ...]
    invisible: bool = False
    phased: bool = False
    size: int = 0
    blind: bool = False

    def sees(self, other: "Form | None") -> bool:
        hindered = self.blind or (other is not None and other.invisible)
        return not hindered or strongest(self.powers, Mode.SEES_UNSEEN) is not None


def form_of(
    judge: Judge,
    sheet: Sheet,
    on: Collection[Mode] = (),
    *,
    blind: bool = False,
    powers: Iterable[KnownPower] | None = None,
) -> Form:
    """`powers` takes the place of the sheet's, for someone who has lost or gained some."""
    working = tuple(known_powers(judge, sheet) if powers is None else powers)
    if not working and not on:
        return Form(sheet, working, blind=blind)
    size = 0
    if Mode.GROWTH in on and (growth := strongest(working, Mode.GROWTH)):
        size = judge.read(SIZE, growth.rank.name).growth
    elif Mode.SHRINKING in on and (shrinking := strongest(working, Mode.SHRINKING)):
        size = -judge.read(SIZE, shrinking.rank.name).shrinking
    might = strongest(working, Mode.STRENGTH, *({Mode.GROWTH} & {*on}))
    if (strength := in_place_of(judge, sheet.abilities.strength, might, "Strength")) is not sheet.abilities.strength:
        sheet = sheet.but(abilities=sheet.abilities.but(strength=strength))
    return Form(sheet, working, Mode.INVISIBLE in on, Mode.PHASED in on, size, blind)


def switched_on(judge: Judge, sheet: Sheet, names: Sequence[str], at: str, field: str) -> list[Mode]:
    """What the powers that a call names do while they are on. `at` is the input that holds the sheet."""
    modes = []
    for position, name in enumerate(names):
        sheet.ability(name, at, f"{field}.{position}")
        power = sheet.power(name)
        found = power and known(judge, power)
        if not found or found.effect.mode not in SWITCHED:
            detail = f"{quoted(name)} is not switched on. Only Invisibility, Phasing, Growth and Shrinking are."
            raise InvalidInput(detail, f"{field}.{position}")
        modes.append(found.used(judge).effect.mode or Mode.GROWTH)
    if Mode.GROWTH in modes and Mode.SHRINKING in modes:
        raise InvalidInput("Nobody can grow and shrink at once.", field)
    return modes


def in_place_of(judge: Judge, own: Rank | None, power: KnownPower | None, ability: str) -> Rank | None:
    """A power that may replace an ability does so when it is the higher."""
    if power is None or (own and points_of(own) >= power.points):
        return own
    judge.note("{} at {} takes the place of {}.", power.name, power.rank, ability)
    return power.used(judge).rank


def rank_for(judge: Judge, form: Form, action: Action) -> Rank | None:
    """What an action is rolled on, if the sheet has it."""
    ability = judge.read(RESULTS_TABLE, action).ability
    own: Rank | None = getattr(form.sheet.abilities, ability.lower())
    if form.powers and action in _SENSED:
        return in_place_of(judge, own, strongest(form.powers, Mode.COMBAT_SENSE), ability.label)
    return own
