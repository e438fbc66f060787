"""The blow that a character strikes: with STR alone, with a power, or with a power that STR adds to."""

from dataclasses import dataclass

from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.text import counted
from featroll.mechanics.figures import look_up
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.combat.blows import CLASSES_PER_DIE, Blow
from featroll.systems.hero.combat.maneuvers import is_martial
from featroll.systems.hero.dice import MOST_DICE, DiceCode
from featroll.systems.hero.figures import STRENGTH
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.powers.catalog import DamageKind
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.powers.pricing import end_for_points
from featroll.systems.hero.sheet import DamageType, OwnedPower
from featroll.systems.hero.training import Maneuver, ManeuverKind

HAND_ATTACK, HKA = "Hand-to-Hand Attack", "Killing Attack (HKA)"


@dataclass(frozen=True)
class Strike:
    """`strength` is the STR that goes into it. `assumed` says that the sheet does not state its `damage_type`."""

    label: str
    blow: Blow
    damage_type: DamageType
    strength: int = 0
    assumed: bool = False
    martial: bool = False

    def strength_end(self, judge: Judge) -> int:
        end = end_for_points(judge, self.strength)
        if end:
            judge.note("Using {:,} STR costs {:,} END.", self.strength, end)
        return end


def punch(judge: Judge, hero: Hero, strength: int | None = None) -> Strike:
    """A blow with STR alone, or with less than all of it."""
    used = _strength_within(judge, hero, strength, MOST_DICE)
    dice = strength_dice(judge, used)
    judge.note("{:,} STR does {}.", used, dice)
    return Strike("STR", Blow(dice), DamageType.PHYSICAL, used)


def strike_by(judge: Judge, hero: Hero, maneuver: Maneuver, strength: int | None = None) -> Strike:
    """A blow with STR and a maneuver. For a Grab, its dice are those of the grip."""
    added = min(maneuver.damage_classes, MOST_DICE)
    if killing := maneuver.kind is ManeuverKind.KILLING_STRIKE:
        dice, used = _killing_with_strength(judge, _killing_dice(added), _strength(hero, strength))
    else:
        used = _strength_within(judge, hero, strength, MOST_DICE - added)
        own = strength_dice(judge, used)
        dice = DiceCode(own.whole + added, own.half)
    judge.note("{} with {:,} STR does {}.", maneuver.name, used, dice)
    return Strike(maneuver.name, Blow(dice, killing), DamageType.PHYSICAL, used, martial=is_martial(hero, maneuver))


def damage_type_of(power: OwnedPower) -> DamageType:
    return power.damage_type or (DamageType.ENERGY if power.power.name == "Energy Blast" else DamageType.PHYSICAL)


def strike_with(judge: Judge, hero: Hero, power: OwnedPower, strength: int | None = None) -> Strike:
    """A blow with a power that does damage, and which is already at the strength that it is used at."""
    kind, dice, used = power.power.row.damage, power.rolled, 0
    if power.power.name == HAND_ATTACK:
        used = _strength_within(judge, hero, strength, MOST_DICE - dice.whole - dice.half)
        added = strength_dice(judge, used)
        carried, half = divmod(dice.half + added.half, 2)
        dice = DiceCode(dice.whole + added.whole + carried, bool(half), dice.pips)
    elif power.power.name == HKA:
        dice, used = _killing_with_strength(judge, dice, _strength(hero, strength))
    else:
        unwanted(f"for {power.power}, which STR does not add to", strengthUsed=strength)
    if lifts := power.kind is Kind.TELEKINESIS:
        dice = strength_dice(judge, min(power.units, MOST_DICE * look_up(judge, STRENGTH, "strengthPerDie")))
    if used:
        judge.note("{:,} STR adds to {}, which makes {}.", used, power.rolled, dice)
    blow = Blow(dice, kind is DamageKind.KILLING, power.stun_multiplier_bonus or 0, power.armor_piercing)
    return Strike(power.label, blow, damage_type_of(power), used, assumed=power.damage_type is None and not lifts)


def _strength(hero: Hero, wanted: int | None) -> int:
    strength = hero.stated(Characteristic.STR)
    if wanted is not None and wanted > strength:
        raise RuleViolation(f"{hero.name} has only {strength:,} STR.", "strengthUsed")
    return strength if wanted is None else wanted


def _strength_within(judge: Judge, hero: Hero, wanted: int | None, most_dice: int) -> int:
    strength, most = _strength(hero, wanted), most_dice * look_up(judge, STRENGTH, "strengthPerDie")
    if strength > most:
        judge.note("A roll has at most {} dice, so only {:,} STR is used.", MOST_DICE, most)
    return min(strength, most)


def strength_dice(judge: Judge, strength: int) -> DiceCode:
    whole, left = divmod(strength, look_up(judge, STRENGTH, "strengthPerDie"))
    return DiceCode(whole, left > 0 and left >= look_up(judge, STRENGTH, "strengthForHalfDie"))


def _killing_with_strength(judge: Judge, dice: DiceCode, strength: int) -> tuple[DiceCode, int]:
    """The dice, and the STR that it took. The Damage Classes of a die are a pip, a half die and the whole."""
    per = look_up(judge, STRENGTH, "strengthPerDamageClass")
    own = dice.whole * CLASSES_PER_DIE + 2 * dice.half + dice.pips
    added = strength // per
    if added:
        most = min(own * look_up(judge, STRENGTH, "mostAddedPercent") // 100, MOST_DICE * CLASSES_PER_DIE - own)
        if added > most:
            added = max(most, 0)
            judge.note("STR can add at most {} to {}.", counted(added, "Damage Class", "Damage Classes"), dice)
    if not added:
        return dice, 0
    return _killing_dice(own + added), added * per


def _killing_dice(classes: int) -> DiceCode:
    whole, part = divmod(classes, CLASSES_PER_DIE)
    return DiceCode(whole, half=part == 2, pips=int(part == 1))
