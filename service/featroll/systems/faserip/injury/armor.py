"""What stands between a blow and its target: armor, a force field, a Block, and resistances."""

from collections.abc import Iterable
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.mechanics.figures import look_up
from featroll.mechanics.powers.damage import DamageType
from featroll.mechanics.powers.model import Mode, PowerKind
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.figures import COMBAT, POWER_RULES
from featroll.systems.faserip.form import Form
from featroll.systems.faserip.known_powers import EVERYTHING, KnownPower, points_of, strongest
from featroll.systems.faserip.ranks import Rank

UNEARTHLY_HARM = (DamageType.MENTAL, DamageType.EMOTION, DamageType.MAGIC)
"""What reaches someone who is phased."""

_ENERGIES = (DamageType.ENERGY, DamageType.FIRE, DamageType.ELECTRICITY, DamageType.RADIATION, DamageType.LIGHT)
_BREATHED = (DamageType.TOXIN, DamageType.DISEASE)
_WARDS = (PowerKind.RESISTANCE, PowerKind.ABSORPTION, PowerKind.ARMOR)


class Armor(NamedTuple):
    """Someone's protection. `other` is any other power that a caller names, which stops its whole number.

    Each of the `wards` works against only some kinds of harm.
    """

    body: Rank | None = None
    field: Rank | None = None
    other: Rank | None = None
    block: Rank | None = None
    wards: tuple[KnownPower, ...] = ()
    phased: bool = False


NO_ARMOR = Armor()


class Guard(NamedTuple):
    """The most that each protection takes off one blow, in the order in which the blow meets them."""

    absorbed: int = 0
    reflected: int = 0
    resisted: int = 0
    body: int = 0
    field: int = 0
    field_holds: int = 0  # in one round


def armor_worn(judge: Judge, form: Form) -> Armor:
    """Their best Body Armor, their best Force Field, and all their wards."""
    if not form.powers:
        return Armor(phased=form.phased)
    body = strongest(each for each in form.powers if each.effect.kind is PowerKind.ARMOR and not each.effect.stops)
    field = strongest(each for each in form.powers if each.effect.kind is PowerKind.FIELD)
    wards = tuple(each for each in form.powers if each.effect.kind in _WARDS and each.effect.stops)
    body_rank, field_rank = (each.used(judge).rank if each else None for each in (body, field))
    return Armor(body_rank, field_rank, wards=wards, phased=form.phased)


def ward_against(
    armor: Armor, kind: PowerKind, harm: DamageType | None, *, is_energy: bool | None = None
) -> KnownPower | None:
    wards: Iterable[KnownPower] = (each for each in armor.wards if each.effect.kind is kind)
    return strongest(each for each in wards if each.effect.stops_harm(harm, is_energy=is_energy))


def guard_against(
    judge: Judge, armor: Armor, cause: Action | None, harm: DamageType | None = None, piercing: int = 0
) -> Guard:
    """A Block adds to Body Armor. `piercing` and an armor's own weakness do not add up: the larger applies."""
    if armor.phased and harm not in UNEARTHLY_HARM:
        judge.note("It passes through someone who is phased.")
        return Guard(resisted=EVERYTHING)
    energy = cause is Action.ENERGY or (cause is None and harm in _ENERGIES)
    body = field = 0
    if armor.body and harm is not DamageType.MENTAL and not (cause is None and harm in _BREATHED):
        weakness = look_up(judge, COMBAT, "armor-against-energy") if energy else 0
        body = _stops(judge, "Body Armor", armor.body, max(weakness, piercing))
    elif armor.other:
        body = _stops(judge, "Armor", armor.other, piercing)
    if armor.wards and (ward := ward_against(armor, PowerKind.ARMOR, harm, is_energy=energy)):
        body = max(body, _stops(judge, ward.name, ward.used(judge).rank, piercing))
    if armor.block:
        body += _stops(judge, "A Block", armor.block, 0)
    if armor.field:
        weakness = 0 if energy else look_up(judge, COMBAT, "field-against-the-rest")
        field = _stops(judge, "A Force Field", armor.field, max(weakness, piercing))
    guard = Guard(body=body, field=field, field_holds=points_of(armor.field) if armor.field else 0)
    return _with_wards(judge, guard, armor, harm, energy) if armor.wards else guard


def _with_wards(judge: Judge, guard: Guard, armor: Armor, harm: DamageType | None, energy: bool) -> Guard:
    if ward := ward_against(armor, PowerKind.RESISTANCE, harm, is_energy=energy):
        guard = guard._replace(resisted=_stops(judge, ward.name, ward.used(judge).rank, 0))
    ward = ward_against(armor, PowerKind.ABSORPTION, harm, is_energy=energy)
    if ward and ward.used(judge).effect.mode is Mode.REFLECTING:
        guard = guard._replace(reflected=look_up(judge, POWER_RULES, "most-reflected"))
        judge.note("{} turns up to {} points.", ward.name, guard.reflected)
    elif ward:
        guard = guard._replace(absorbed=ward.points)
        judge.note("{} of {} absorbs up to its number.", ward.name, ward.rank)
    return guard


def _stops(judge: Judge, what: str, rank: Rank, less: int) -> int:
    points = max(points_of(rank) - less, 0)
    judge.note("{} of {} stops {} here.", what, rank, "everything" if rank.number is None else points)
    return points
