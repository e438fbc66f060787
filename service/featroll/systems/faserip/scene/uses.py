"""What each power on a sheet does in a scene, in a sentence."""

from functools import lru_cache

from featroll.core.judge import HouseRules
from featroll.core.text import counted, listed
from featroll.mechanics.powers import effects
from featroll.mechanics.powers.damage import DamageType
from featroll.mechanics.powers.effects import Stated
from featroll.mechanics.powers.model import Effect, Mode, PowerKind, Reach
from featroll.scenes import results
from featroll.scenes.results import PowerUse
from featroll.systems.faserip.known_powers import working_rank
from featroll.systems.faserip.powers import POWERS, stated_by
from featroll.systems.faserip.ranks import Rank
from featroll.systems.faserip.sheet import Power
from featroll.systems.faserip.world.ranges import POWER_RANGE

_PASSIVE = (PowerKind.ARMOR, PowerKind.FIELD, PowerKind.RESISTANCE, PowerKind.ABSORPTION, PowerKind.BOOST)
_PASSIVE_MODES = (Mode.ELONGATION, Mode.REGENERATION, Mode.IMMORTALITY, Mode.CLIMBING, Mode.SWIMMING)
_AFTERWARD = {
    Mode.SOLAR: "It heals between fights, in `heal`.",
    Mode.RECOVERY: "It brings back lost Endurance between fights, in `heal`.",
}
# Where a scene plays a power otherwise than its row describes it.
_HERE = {
    Mode.LEVITATION: "It lifts them out of reach, and drifts at their walking pace.",
    Mode.GLIDING: "From a height, it glides at the air speed of its rank, but cannot climb.",
    Mode.CLIMBING: "It takes them up a wall far enough to strike a low flier.",
    Mode.SWIMMING: "A hazard of water, such as a flood, does them no harm.",
    Mode.DIGGING: "It moves them at the land speed of its rank.",
    Mode.BLENDING: "It takes an action, and leaves them unseen until they move or act.",
    Mode.LUCK: "Their rolls to hit read the higher die as the tens.",
}
_BY_HAND = "roll it with the option `feat`, and the Judge says what comes of it."


def use_of(house: HouseRules, power: Power) -> results.Power:
    has_own_stunts = bool(power.stunts)
    return _use(house, power.name, power.rank, power.acts_as, power.damage_type, stated_by(power), has_own_stunts)


@lru_cache(maxsize=4096)
def _use(
    house: HouseRules,
    name: str,
    rank: Rank | None,
    acts_as: str | None,
    damage_type: DamageType | None,
    stated: Stated,
    has_own_stunts: bool,
) -> results.Power:
    bare = Power.model_construct(name=name, acts_as=acts_as, damage_type=damage_type)
    effect = effects.effect_of(house, POWERS, bare, stated)
    use, note = _part_played(house, effect, rank, has_own_stunts)
    return results.Power(name=name, acts_as=effect.name if effect else None, use=use, note=note)


def _part_played(house: HouseRules, effect: Effect | None, own: Rank | None, has_stunts: bool) -> tuple[PowerUse, str]:
    has_stunts = own is not None and (has_stunts or bool(effect and effect.stunts))
    if has_stunts and (effect is None or effect.kind in (PowerKind.JUDGED, PowerKind.OUT_OF_COMBAT)):
        return PowerUse.ACTION, "Only its stunts have a part in a fight."
    if effect and effect.kind is PowerKind.OUT_OF_COMBAT:
        return PowerUse.OUT_OF_COMBAT, "It has no part in a fight."
    if effect and effect.mode in _AFTERWARD:
        return PowerUse.OUT_OF_COMBAT, _AFTERWARD[effect.mode]
    if effect is None or effect.kind is PowerKind.JUDGED:
        return (
            PowerUse.UNKNOWN,
            f"No rule here plays it: {_BY_HAND if own else 'give it a rank to roll it as a `feat`.'}",
        )
    if effect.lacks_damage_type:
        return PowerUse.UNKNOWN, "It does nothing until its `damageType` says what it stops."
    if (rank := working_rank(effect, own)) is None:
        return PowerUse.UNKNOWN, "It does nothing until it has a rank."
    is_passive = (effect.kind in _PASSIVE and effect.mode is not Mode.FINDS_WEAKNESS) or effect.mode in _PASSIVE_MODES
    return PowerUse.PASSIVE if is_passive else PowerUse.ACTION, _in_words(house, effect, rank)


def _in_words(house: HouseRules, effect: Effect, rank: Rank) -> str:
    points = "all" if rank.number is None else f"{rank.number:,}"
    if effect.kind is PowerKind.ATTACK and effect.column:
        harm = f" {effect.damage_type}" if effect.damage_type else ""
        column, whom = effect.column.label, "everyone in an area" if effect.area else "one foe"
        return f"It attacks {whom} {_reach(house, effect, rank)}, on the {column} column, for {points}{harm} damage."
    if effect.kind in (PowerKind.RESISTANCE, PowerKind.ARMOR) and effect.stops:
        harms = listed(map(str, effect.stops), "and")
        return f"It guards against {harms} harm: it stops {points} points, and its rank may make the save."
    if effect.kind is PowerKind.ARMOR:
        return f"It is Body Armor, and stops {points} points of a physical attack."
    return (effect.mode and _HERE.get(effect.mode)) or effect.description or f"It works as {effect.name}."


def _reach(house: HouseRules, effect: Effect, rank: Rank) -> str:
    if effect.reach is not Reach.RANGE:
        return {Reach.TOUCH: "by touch", Reach.THROWN: "within a throw"}.get(effect.reach or Reach.TOUCH, "nearby")
    areas = house.rows(POWER_RANGE)[rank.name].areas
    return "at any range" if areas is None else f"within {counted(areas, 'area')}" if areas else "by touch"
